//! The verdict on a solution that talks with an interactor.

use super::protocol::Referee;
use super::trial::{Attempt, answer_of};
use super::{Outcome, Trial, Verdict};
use crate::cases::Pair;
use crate::process::{Conversation, End, Job, Launcher, Limits, Meeting, NotStarted, Record};
use crate::settings::Protocol;
use anyhow::Result;
use std::fs::File;

impl Trial {
    /// Runs the solution's `job` against the interactor, for one pass.
    pub(super) fn interact(
        &self,
        launcher: &mut Launcher,
        interactor: &Referee,
        job: Job,
        pair: &Pair,
        record: Record,
    ) -> Result<Attempt> {
        let output = launcher.scratch("interactor.tout");
        let stderr = job.stderr.path();
        let attempt = |outcome, end| Attempt::new(outcome, end, output.clone(), stderr.clone());
        let broken = |fault| Ok(attempt(Outcome::broken(fault), End::Stopped));
        File::create(&output)?;
        let call =
            match interactor.call(launcher, &pair.input, &output, &answer_of(launcher, pair)?) {
                Ok(call) => call,
                Err(fault) => return broken(fault),
            };
        // The limits are the solution's alone. These only end an interactor that never would.
        let time = Limits::HELPER.cpu + 10 * job.limits.cpu;
        let limits = Limits { cpu: time, wall: time, ..Limits::HELPER };
        let partner = launcher.job("interactor", &call.program, limits);
        let said = partner.stderr.path();
        let meeting =
            Meeting { solution: job, interactor: partner, approval: call.approval(), record };
        let talk = match launcher.join(meeting) {
            Err(fault) if fault.downcast_ref().is_some_and(|it: &NotStarted| it.is_interactor) => {
                return broken(fault);
            }
            talk => talk?,
        };

        let mut theirs = call.outcome("interactor", &talk.interactor, limits, None, &said);
        theirs.details.extend(self.explain_interactors_limit(&talk));
        let outcome = match (theirs.verdict, self.outcome_of_end(&talk.solution)) {
            (Verdict::Fail, _) => theirs,
            (Verdict::WrongAnswer, _) if talk.is_unprompted => theirs,
            (_, Some(own)) => own,
            (Verdict::Accepted, None)
                if self.checker.is_some() && interactor.protocol == Protocol::Testlib =>
            {
                self.check_output(launcher, pair, &output)
            }
            _ => theirs,
        };
        Ok(Attempt {
            dialogue: talk.last_lines,
            interactor_hung: Verdict::of_end(&talk.interactor) == Some(Verdict::TimeLimit),
            ..attempt(Outcome { usage: talk.usage, ..outcome }, talk.solution)
        })
    }

    /// An interactor has two limits on its time, and neither is a setting that the user has seen.
    fn explain_interactors_limit(&self, talk: &Conversation) -> Option<String> {
        match talk.interactor {
            End::CpuLimit | End::WallLimit => Some(format!(
                "an interactor may take {} s plus ten times the time limit",
                Limits::HELPER.cpu.as_secs()
            )),
            End::Lingered if talk.solution != End::Exit(0) => {
                Some(format!("before that, the solution {}", talk.solution.describe(self.limits)))
            }
            _ => None,
        }
    }

    /// The end of the dialogue, if there is one. It takes a run of its own, so that listening in
    /// never costs a solution time.
    pub fn dialogue(&self, launcher: &mut Launcher, pair: &Pair) -> Result<Vec<String>> {
        if self.interactor.is_none() {
            return Ok(Vec::new());
        }
        let job = launcher.job("solution", &self.program, self.limits);
        let mut lines = self.run_passes(launcher, &job, pair, Record::LastLines)?.dialogue;
        if !lines.is_empty() {
            lines.insert(0, "the dialogue, in a second run:".into());
        }
        Ok(lines)
    }
}
