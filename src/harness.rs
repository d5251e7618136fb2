//! Judges programs on cases: the one harness behind `cargo test`, `judge test` and the rest.

pub mod cases;
mod compare;
mod diff;
mod pool;
pub mod report;
pub mod samples;
mod trial;

pub use pool::judge_all;
pub use trial::{Outcome, Trial, Verdict};

use crate::process::Program;
use crate::workspace::cargo::{self, Profile};
use crate::workspace::{Mode, Problem, Workspace};
use anyhow::Result;

/// How a workspace's `solution` is judged in one mode. It builds the kit if that is the checker.
pub fn trial_for(
    workspace: &Workspace,
    profile: Profile,
    (problem, mode): (&Problem, &Mode),
    solution: &Program,
) -> Result<Trial> {
    let checker = match mode.settings.checker.as_deref() {
        Some("kit") => {
            Some(cargo::build_kit(workspace, profile, &problem.name, mode)?.with(["check"]))
        }
        Some(path) => Some(Program::new(problem.folder.join(path))),
        None => None,
    };
    let mut repeat = Program::new("cargo").with(["run", "--bin", &problem.name]);
    if profile == Profile::Release {
        repeat = repeat.with(["--release"]);
    }
    if !mode.is_default {
        repeat = repeat.with(["--"]).with(mode.arguments());
    }
    Ok(Trial {
        program: solution.with(mode.arguments()),
        repeat,
        limits: mode.settings.limits(),
        tolerance: mode.settings.float_tolerance,
        checker,
    })
}
