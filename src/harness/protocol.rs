//! How checkers and interactors are called, and what their ends mean.

mod kattis;
mod testlib;

pub use kattis::Feedback;

use super::{Outcome, Verdict};
use crate::cargo::{CargoPackage, Profile};
use crate::process::{Approval, End, Launcher, Limits, Program, tail};
use crate::programs::runnable_referee;
use crate::settings::{Protocol, Settings};
use anyhow::{Result, anyhow};
use std::path::Path;
use std::sync::Arc;

/// A checker or an interactor.
#[derive(Clone)]
pub struct Referee {
    /// Or why it could not be built, which fails each case.
    pub program: Result<Program, String>,
    pub protocol: Protocol,
    /// What follows the three paths in Kattis's protocol.
    pub validator_arguments: Vec<String>,
}

/// One call of a checker or an interactor.
pub struct CheckerCall {
    pub program: Program,
    /// Kattis's protocol has one, and testlib's has none.
    feedback: Option<Feedback>,
}

/// What a protocol makes of the way a checker or an interactor has ended.
enum CheckerResult {
    Accepted {
        points: Option<f64>,
    },
    /// It gave points that are, or may be, less than the full score.
    Partial {
        points: Option<f64>,
    },
    Rejected,
    /// The protocol has no such exit status. The hint goes on the sentence that names the status.
    UnknownStatus {
        hint: &'static str,
    },
    /// It broke the protocol in another way. The text follows "the checker" in a sentence.
    Broken(String),
}

impl Referee {
    /// Builds `file`, for a solution that is built in `profile`.
    pub fn of_file(
        file: &Path,
        settings: &Settings,
        package: Option<&Arc<CargoPackage>>,
        profile: Profile,
    ) -> Self {
        let program = runnable_referee(file, package, profile.for_helpers());
        let arguments = settings.output_validator_args.as_deref().unwrap_or_default();
        Self {
            program: program.map_err(|error| format!("{error:#}")),
            protocol: settings.protocol.unwrap_or_default(),
            validator_arguments: arguments.split_whitespace().map(str::to_owned).collect(),
        }
    }

    /// `output` is the solution's for a checker. An interactor may write it, for a checker to judge.
    pub fn call(
        &self,
        launcher: &Launcher,
        input: &Path,
        output: &Path,
        answer: &Path,
    ) -> Result<CheckerCall> {
        let program = self.program.as_ref().map_err(|reason| anyhow!("{reason}"))?;
        Ok(match self.protocol {
            Protocol::Testlib => {
                CheckerCall { program: program.with([input, output, answer]), feedback: None }
            }
            Protocol::Kattis => {
                let feedback = Feedback::of(launcher);
                let program = program.with([input, answer, &feedback.argument()]);
                let program = program.with(&self.validator_arguments);
                CheckerCall { program, feedback: Some(feedback) }
            }
        })
    }

    pub fn check(
        &self,
        launcher: &mut Launcher,
        input: &Path,
        output: &Path,
        answer: &Path,
    ) -> Result<Outcome> {
        let call = self.call(launcher, input, output, answer)?;
        let stdin = (self.protocol == Protocol::Kattis).then_some(output);
        let run = launcher.run("checker", &call.program, stdin, Limits::HELPER)?;
        Ok(call.outcome("checker", &run.end, Limits::HELPER, Some(&run.stdout), &run.stderr))
    }
}

impl CheckerCall {
    /// The ends of an interactor that are no rejection and no fault.
    pub fn approval(&self) -> Approval {
        if self.feedback.is_some() { kattis::approval() } else { testlib::approval() }
    }

    /// `role` is "checker" or "interactor", and the paths are the files of what it has printed.
    pub fn outcome(
        &self,
        role: &str,
        end: &End,
        limits: Limits,
        stdout: Option<&Path>,
        stderr: &Path,
    ) -> Outcome {
        let result = match (end, &self.feedback) {
            (&End::Exit(status), Some(feedback)) => kattis::result(status, feedback),
            (&End::Exit(status), None) => {
                let said = std::fs::read(stderr).unwrap_or_default();
                testlib::result(status, &String::from_utf8_lossy(&said))
            }
            _ => CheckerResult::Broken(end.describe(limits)),
        };
        let (verdict, points, summary) = match result {
            CheckerResult::Accepted { points } => {
                return Outcome { points, ..Outcome::new(Verdict::Accepted, Vec::new()) };
            }
            CheckerResult::Partial { points } => {
                (Verdict::Points, points, "gave points instead of accepting".into())
            }
            CheckerResult::Rejected => (Verdict::WrongAnswer, None, "rejected the output".into()),
            CheckerResult::UnknownStatus { hint } => {
                (Verdict::Fail, None, end.describe(limits) + hint)
            }
            CheckerResult::Broken(fault) => (Verdict::Fail, None, fault),
        };

        let mut files: Vec<_> = self.feedback.iter().flat_map(Feedback::message_files).collect();
        files.extend(stdout.map(Path::to_owned));
        files.push(stderr.to_owned());
        let mut details = vec![format!("the {role} {summary}")];
        for line in files.iter().flat_map(|file| tail(file)) {
            details.push(format!("{role}: {line}"));
        }
        Outcome { points, ..Outcome::new(verdict, details) }
    }
}
