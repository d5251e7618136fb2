//! Runs a solution on a case as often as the checker or the interactor asks.
//!
//! Nearly every case takes one pass. In a multi-pass problem, a Kattis validator accepts the
//! output and writes another input, on which the solution is then started afresh.

use super::protocol::Feedback;
use super::{Attempt, Outcome, Trial, Verdict};
use crate::cases::{Pair, encoding};
use crate::files::rename;
use crate::process::{Job, Launcher, Record, Usage};
use crate::text::excerpt;
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// The default of the problem package format.
const DEFAULT_VALIDATION_PASSES: u32 = 2;

impl Trial {
    /// The attempt of the last pass. `job` is the solution's, and its limits hold for each pass.
    pub fn run_passes(
        &self,
        launcher: &mut Launcher,
        job: &Job,
        pair: &Pair,
        record: Record,
    ) -> Result<Attempt> {
        let mut pair = encoding::pair_without_marks(launcher, pair)?;
        self.clear_feedback(launcher)?;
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
            if pass >= self.settings.validation_passes.map_or(DEFAULT_VALIDATION_PASSES, u32::from)
            {
                let fault = format!(
                    "the validator asks for pass {}: if the problem has that many, raise `validation_passes`",
                    pass + 1
                );
                attempt.outcome = Outcome { usage: highest, ..Outcome::broken(fault) };
                return Ok(attempt);
            }
            // The file must be gone before the next pass, or it would ask for yet another.
            pair.input = launcher.scratch("pass.in");
            rename(next_input, &pair.input)?;
            pass += 1;
        }
    }

    /// The launcher's feedback folder may be left from another problem, if this one has none.
    fn next_input(&self, launcher: &Launcher) -> Option<PathBuf> {
        if self.settings.follows_kattis() { Feedback::of(launcher).next_input() } else { None }
    }

    /// Leaves nothing of an earlier case for a Kattis validator to find.
    pub(super) fn clear_feedback(&self, launcher: &Launcher) -> Result<()> {
        if self.settings.follows_kattis() {
            Feedback::clear(launcher)?;
        }
        Ok(())
    }
}

/// The input of a later pass is in no file of the user's, so the report shows it.
fn describe_pass(pass: u32, pair: &Pair) -> Result<Vec<String>> {
    let mut lines = vec![format!("that was in pass {pass}, whose input was:")];
    for line in excerpt(&fs::read(&pair.input)?, 8) {
        lines.push(format!("  {line}"));
    }
    Ok(lines)
}
