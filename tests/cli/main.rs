//! The programs, run as users run them.

mod itertools_examples;
mod judge_bundle;
mod judge_test;
mod samples;
mod solutions;
mod support;
