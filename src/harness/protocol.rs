//! Calls checkers and interactors, and turns the way they end into an outcome.
//!
//! A *protocol* says which arguments such a program gets, and how it reports its result. `testlib`
//! and `kattis` each read one protocol's result into a [`CheckerResult`].

mod kattis;
mod testlib;

pub use kattis::FeedbackFolder;

use super::{Outcome, Verdict};
use crate::cargo::{CargoPackage, Profile};
use crate::process::{End, Launcher, Limits, NonRejections, Program, tail};
use crate::programs::runnable_checker;
use crate::settings::{Protocol, Settings};
use anyhow::{Result, anyhow};
use std::path::Path;
use std::sync::Arc;

/// A checker or an interactor.
#[derive(Clone)]
pub struct Referee {
    /// The built program, or the reason why it could not be built. Every case is `FAIL` then.
    pub program: Result<Program, String>,
    pub protocol: Protocol,
    /// The arguments that follow the three paths in Kattis's protocol.
    pub validator_arguments: Vec<String>,
}

/// One call of a checker or an interactor.
pub struct CheckerCall {
    /// The program with all its arguments.
    pub program: Program,
    /// `Some` under Kattis's protocol, and `None` under testlib's.
    feedback: Option<FeedbackFolder>,
}

/// What a checker or an interactor has reported, in terms that are the same for both protocols.
enum CheckerResult {
    Accepted {
        points: Option<f64>,
    },
    /// The program gave points that are, or may be, less than the full score.
    Partial {
        points: Option<f64>,
    },
    Rejected,
    /// The protocol has no such exit status. The hint is appended to "ended with exit status 3".
    UnknownStatus {
        hint: &'static str,
    },
    /// The program crashed, or broke the protocol in another way. The text follows "the checker" in
    /// a sentence.
    Broken(String),
}

impl Referee {
    /// Builds the referee in `file`. `profile` is the solution's, from which the referee's follows.
    pub fn of_file(
        file: &Path,
        settings: &Settings,
        package: Option<&Arc<CargoPackage>>,
        profile: Profile,
    ) -> Self {
        let program = runnable_checker(file, package, profile.for_helpers());
        let arguments = settings.output_validator_args.as_deref().unwrap_or_default();
        Self {
            program: program.map_err(|error| format!("{error:#}")),
            protocol: settings.protocol.unwrap_or_default(),
            validator_arguments: arguments.split_whitespace().map(str::to_owned).collect(),
        }
    }

    /// Prepares a call with the protocol's arguments, or fails if the referee could not be built.
    ///
    /// For a checker, `output` is the solution's output. For an interactor, it is a file that the
    /// interactor may write for a checker to judge.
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
                let feedback = FeedbackFolder::of(launcher);
                let program = program.with([input, answer, &feedback.argument()]);
                let program = program.with(&self.validator_arguments);
                CheckerCall { program, feedback: Some(feedback) }
            }
        })
    }

    /// Runs the referee as a checker of the file `output`.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        input: &Path,
        output: &Path,
        answer: &Path,
    ) -> Result<Outcome> {
        let call = self.call(launcher, input, output, answer)?;
        // A Kattis validator reads the output from standard input, and gets no path for it.
        let stdin = (self.protocol == Protocol::Kattis).then_some(output);
        let run = launcher.run("checker", &call.program, stdin, Limits::HELPER)?;
        Ok(call.outcome("checker", &run.end, Limits::HELPER, Some(&run.stdout), &run.stderr))
    }
}

impl CheckerCall {
    /// The exits by which an interactor accepts or gives points under this call's protocol.
    pub fn non_rejections(&self) -> NonRejections {
        if self.feedback.is_some() { kattis::non_rejections() } else { testlib::non_rejections() }
    }

    /// The outcome for the solution, after the call has ended with `end`.
    ///
    /// `role` is "checker" or "interactor", and `limits` are those that it ran under. `stdout` and
    /// `stderr` hold what it has printed. An interactor has no `stdout`, since the solution read
    /// that.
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
                let message = std::fs::read(stderr).unwrap_or_default();
                testlib::result(status, &String::from_utf8_lossy(&message))
            }
            _ => CheckerResult::Broken(end.describe(limits)),
        };
        let (verdict, points, summary) = match result {
            CheckerResult::Accepted { points } => {
                return Outcome { points, ..Outcome::accepted() };
            }
            CheckerResult::Partial { points } => {
                (Verdict::Points, points, "gave points instead of accepting".into())
            }
            CheckerResult::Rejected => (Verdict::WrongAnswer, None, "rejected the output".into()),
            CheckerResult::UnknownStatus { hint } => {
                (Verdict::Fail, None, end.describe(limits) + hint)
            }
            CheckerResult::Broken(reason) => (Verdict::Fail, None, reason),
        };

        let mut files = Vec::new();
        if let Some(feedback) = &self.feedback {
            files.extend(feedback.message_files());
        }
        files.extend(stdout.map(Path::to_owned));
        files.push(stderr.to_owned());
        let mut details = vec![format!("the {role} {summary}")];
        for line in files.iter().flat_map(|file| tail(file)) {
            details.push(format!("{role}: {line}"));
        }
        Outcome { points, ..Outcome::new(verdict, details) }
    }
}
