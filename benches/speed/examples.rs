//! The rows that run a cargo example: each of the search library's examples against its C++ and the
//! pathfinding crate, each workload against the same program without the library, and each tuned
//! solver against its textbook solution.

use crate::prepare::{Bench, Goal, Row, jobs, ours, with_rival};
use anyhow::{Result, ensure};
use frontier_judge::internal::Program;
use std::path::Path;
use std::process::Command;

impl Bench {
    pub fn example_program(&self, name: &str) -> Result<Program> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--release", "--package=frontier", "--example", name]);
        ensure!(cargo.status()?.success(), "{name} does not compile");
        let ours = Path::new(env!("CARGO_BIN_EXE_judge")).with_file_name("examples").join(name);
        Ok(Program::new(ours))
    }

    pub fn example(&self, name: &str, inputs: &[String], ratio: f64) -> Result<Row> {
        let files = self.files(inputs)?;
        let row = Row {
            ours: jobs(&self.example_program(name)?, &files),
            baseline: jobs(&self.baseline(name)?, &files),
            // Two shortest routes need not be the same.
            lines_compared: if name == "monsters" { 2 } else { usize::MAX },
            goal: Goal::Ratio(ratio),
            ..Row::default()
        };
        with_rival(row, name)
    }

    /// `work` is a problem and the mode whose format its textbook solution reads.
    pub fn textbook(&self, work: &str, input: String) -> Result<Row> {
        let (problem, _mode) = work.split_once(' ').expect("two words");
        let files = self.files(&[input])?;
        let textbook = self.example_program(&format!("{problem}_textbook"))?;
        Ok(Row {
            ours: jobs(&ours(work)?, &files),
            baseline: jobs(&textbook, &files),
            lines_compared: usize::MAX,
            ..Row::default()
        })
    }

    pub fn workload(&self, name: &str, inputs: &[String]) -> Result<Row> {
        let files = self.files(inputs)?;
        let program = self.example_program("workloads")?;
        Ok(Row {
            ours: jobs(&program.clone().with([name]), &files),
            baseline: jobs(&program.with([format!("{name}_plain")]), &files),
            lines_compared: usize::MAX,
            goal: Goal::Ratio(1.1),
            memory_ratio: Some(1.2),
            ..Row::default()
        })
    }
}
