//! Runs every pair in `testdata/` against the real binary, each as a named test.

use frontier_judge::internal::{Sample, samples};
use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use std::process::ExitCode;

fn main() -> anyhow::Result<ExitCode> {
    let as_test = |Sample { name, is_ignored, run }| {
        let run = || run().map_err(|error| format!("{error:#}").into());
        Trial::test(name, run).with_ignored_flag(is_ignored)
    };
    // Cargo starts a test in its package's folder, which is the workspace's root.
    let samples = samples(&std::env::current_dir()?, Path::new(env!("CARGO_BIN_EXE_judge")))?;
    let tests = samples.into_iter().map(as_test).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), tests).exit_code())
}
