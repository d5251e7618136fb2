//! Runs a solution on a case as often as the checker or the interactor asks.
//!
//! Nearly every case takes one pass. In a multi-pass problem, a Kattis *validator* (that format's
//! word for a checker or an interactor) accepts the output and writes another input. The solution
//! is then started afresh on that input.

use super::explain::titled_excerpt;
use super::protocol::FeedbackFolder;
use super::{Attempt, Outcome, Trial, Verdict};
use crate::cases::{Pair, encoding};
use crate::files::rename;
use crate::process::{Job, Launcher, Recording, Usage};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// The default of the Kattis problem package format.
const DEFAULT_VALIDATION_PASSES: u32 = 2;

impl Trial {
    /// Runs the solution's `job` once for each pass, each time with the job's full limits. Returns
    /// the attempt of the last pass, with the highest time and memory of any pass.
    pub fn run_passes(
        &self,
        launcher: &mut Launcher,
        job: &Job,
        pair: &Pair,
        record: Recording,
    ) -> Result<Attempt> {
        let mut pair = encoding::pair_without_marks(launcher, pair)?;
        self.clear_feedback(launcher)?;
        let max_passes =
            self.settings.validation_passes.map_or(DEFAULT_VALIDATION_PASSES, u32::from);
        let mut highest = Usage::default();
        let mut pass = 1;
        loop {
            let mut attempt = match &self.interactor {
                Some(interactor) => {
                    self.interact(launcher, interactor, job.clone(), &pair, record)?
                }
                None => self.run_alone(launcher, job.clone(), &pair)?,
            };
            highest.cpu = highest.cpu.max(attempt.outcome.usage.cpu);
            highest.memory_kib = highest.memory_kib.max(attempt.outcome.usage.memory_kib);
            attempt.outcome.usage = highest;
            attempt.pass = pass;

            if attempt.outcome.verdict != Verdict::Accepted {
                if pass > 1 {
                    attempt.outcome.details.extend(describe_pass(pass, &pair)?);
                }
                return Ok(attempt);
            }
            let Some(next_input) = self.next_input(launcher) else { return Ok(attempt) };
            if pass >= max_passes {
                let reason = format!(
                    "the validator asks for pass {}: if the problem has that many, raise `validation_passes`",
                    pass + 1
                );
                attempt.outcome = Outcome { usage: highest, ..Outcome::broken(reason) };
                return Ok(attempt);
            }
            // The file is moved out of the feedback folder. If it stayed there, it would count as a
            // request for yet another pass.
            pair.input = launcher.scratch("pass.in");
            rename(next_input, &pair.input)?;
            pass += 1;
        }
    }

    /// The input of a further pass, if the validator has asked for one.
    fn next_input(&self, launcher: &Launcher) -> Option<PathBuf> {
        // Under another protocol nothing clears the feedback folder, so it may hold files that are
        // left from another problem.
        if !self.settings.follows_kattis() {
            return None;
        }
        FeedbackFolder::of(launcher).next_input()
    }

    /// Empties the feedback folder, so that a Kattis validator finds nothing of an earlier case.
    pub(super) fn clear_feedback(&self, launcher: &Launcher) -> Result<()> {
        if self.settings.follows_kattis() {
            FeedbackFolder::clear(launcher)?;
        }
        Ok(())
    }
}

/// The input of a later pass is in no file of the user's, so the report shows it.
fn describe_pass(pass: u32, pair: &Pair) -> Result<Vec<String>> {
    let title = format!("that was in pass {pass}, whose input was:");
    Ok(titled_excerpt(&title, &fs::read(&pair.input)?))
}
