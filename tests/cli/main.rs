//! The programs, run as users run them.

mod judge_test;
mod samples;
mod solutions;
mod support;
