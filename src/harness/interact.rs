//! The verdict on a solution that talks with an interactor.
//!
//! The launcher runs the two programs, and reports how each has ended. This file decides which of
//! those two ends counts, by the table under "The verdict of a dialogue" in
//! `docs/reference/checkers.md`.

use super::protocol::Referee;
use super::single_run::answer_or_empty_file;
use super::{Attempt, Outcome, Trial, Verdict};
use crate::cases::Pair;
use crate::process::{
    End, InteractiveJob, InteractiveRun, Job, Launcher, Limits, Recording, StartError,
};
use crate::settings::Protocol;
use anyhow::Result;
use std::fs::File;

impl Trial {
    /// Runs and judges one pass of the solution's `job` with the interactor.
    pub(super) fn interact(
        &self,
        launcher: &mut Launcher,
        interactor: &Referee,
        job: Job,
        pair: &Pair,
        record: Recording,
    ) -> Result<Attempt> {
        // This is testlib's TOUT: a file that the interactor may write, for a checker to judge.
        let output = launcher.scratch("interactor.tout");
        File::create(&output)?;
        let stderr = job.stderr.path();
        let not_run = |error| {
            Attempt::new(Outcome::broken(error), End::Stopped, output.clone(), stderr.clone())
        };

        let answer = answer_or_empty_file(launcher, pair)?;
        let call = match interactor.call(launcher, &pair.input, &output, &answer) {
            Ok(call) => call,
            Err(error) => return Ok(not_run(error)),
        };
        let limits = interactor_limits(job.limits);
        let interactor_job = launcher.job("interactor", &call.program, limits);
        let interactor_stderr = interactor_job.stderr.path();
        let run = match launcher.run_interactive(InteractiveJob {
            solution: job,
            interactor: interactor_job,
            non_rejections: call.non_rejections(),
            record,
        }) {
            Ok(run) => run,
            Err(error) if is_start_error_of_interactor(&error) => return Ok(not_run(error)),
            Err(error) => return Err(error),
        };

        let mut by_interactor =
            call.outcome("interactor", &run.interactor_end, limits, None, &interactor_stderr);
        by_interactor.details.extend(self.explain_interactor_timeout(&run));
        let needs_checker = self.checker.is_some() && interactor.protocol == Protocol::Testlib;
        let outcome = match (by_interactor.verdict, self.outcome_of_end(&run.solution_end)) {
            (Verdict::Fail, _) => by_interactor,
            // The interactor rejected without knowing how the solution ended. So if the solution
            // crashed, that was a consequence of the rejection, and not its cause.
            (Verdict::WrongAnswer, _) if run.interactor_ended_before_eof => by_interactor,
            (_, Some(solution_failure)) => solution_failure,
            (Verdict::Accepted, None) if needs_checker => {
                self.check_output(launcher, pair, &output)
            }
            _ => by_interactor,
        };
        let outcome = Outcome { usage: run.solution_usage, ..outcome };
        Ok(Attempt {
            dialogue: run.last_lines,
            interactor_timed_out: Verdict::of_end(&run.interactor_end) == Some(Verdict::TimeLimit),
            ..Attempt::new(outcome, run.solution_end, output, stderr)
        })
    }

    /// A further line for the report, if the interactor ran out of time. An interactor has one
    /// limit on its whole run and one that starts when the solution ends, and the user has set
    /// neither.
    fn explain_interactor_timeout(&self, run: &InteractiveRun) -> Option<String> {
        match run.interactor_end {
            End::CpuLimit | End::WallLimit => Some(format!(
                "an interactor may take {} s plus ten times the time limit",
                Limits::HELPER.cpu.as_secs()
            )),
            End::OutlivedSolution if run.solution_end != End::Exit(0) => {
                let solution_end = run.solution_end.describe(self.limits);
                Some(format!("before that, the solution {solution_end}"))
            }
            _ => None,
        }
    }

    /// The last lines of the dialogue under a heading, or nothing if there is no dialogue.
    ///
    /// This runs the case again. Recording slows a dialogue, so the judged run is never recorded.
    pub fn dialogue(&self, launcher: &mut Launcher, pair: &Pair) -> Result<Vec<String>> {
        if self.interactor.is_none() {
            return Ok(Vec::new());
        }
        let job = launcher.job("solution", &self.program, self.limits);
        let mut lines = self.run_passes(launcher, &job, pair, Recording::LastLines)?.dialogue;
        if !lines.is_empty() {
            lines.insert(0, "the dialogue, in a second run:".into());
        }
        Ok(lines)
    }
}

/// A problem's limits apply to the solution alone. The interactor's are generous, and only there to
/// stop an interactor that would never end.
fn interactor_limits(solution_limits: Limits) -> Limits {
    let time = Limits::HELPER.cpu + 10 * solution_limits.cpu;
    Limits { cpu: time, wall: time, ..Limits::HELPER }
}

fn is_start_error_of_interactor(error: &anyhow::Error) -> bool {
    error.downcast_ref::<StartError>().is_some_and(|error| error.is_interactor)
}
