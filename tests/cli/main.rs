//! The programs, run as users run them.

mod examples;
mod judge_builds;
mod judge_bundle;
mod judge_case_files;
mod judge_checkers;
mod judge_exec;
mod judge_import;
mod judge_interactive;
mod judge_limits;
mod judge_new;
mod judge_processes;
mod judge_programs;
mod judge_run;
mod judge_settings;
mod judge_show;
mod judge_spec;
mod judge_steps;
mod judge_stress_scripts;
mod judge_test;
mod judge_watch;
mod layout_compete;
mod layout_compete_import;
mod layout_loose;
mod layout_package;
mod links;
mod samples;
mod solutions;
#[path = "../support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the sweeps use the rest")]
mod support;
mod textbooks;
#[cfg(windows)]
mod windows;
mod workspace_archive;
mod workspace_library;
mod workspace_names;
mod workspace_order;
mod workspace_start;
