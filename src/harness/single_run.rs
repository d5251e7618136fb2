//! Runs a solution once with no interactor, and judges how it ended and what it printed.

use super::compare::Comparison;
use super::{Attempt, Outcome, Trial, Verdict, explain};
use crate::cases::Pair;
use crate::process::{End, Job, Launcher, Stream};
use crate::settings::Settings;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const FLUSH_HINT: &str =
    "hint: flush after each question; `#[fastout]` and a `BufWriter` hold it back until the end";

impl Trial {
    /// Runs and judges one pass of a solution that has no interactor.
    pub(super) fn run_alone(
        &self,
        launcher: &mut Launcher,
        job: Job,
        pair: &Pair,
    ) -> Result<Attempt> {
        let job = self.with_input(launcher, job, &pair.input)?;
        let output = match &job.output_file {
            Some(file) => PathBuf::from(file),
            None => job.stdout.path(),
        };
        let run = launcher.run_job(job)?;
        let outcome = match self.outcome_of_end(&run.end) {
            Some(outcome) => outcome,
            None => self.check_output(launcher, pair, &output),
        };
        Ok(Attempt::new(Outcome { usage: run.usage, ..outcome }, run.end, output, run.stderr))
    }

    /// Gives `job` its input. If the problem has an `input_file` or an `output_file`, the job runs
    /// in a fresh folder that holds them.
    pub fn with_input(&self, launcher: &Launcher, mut job: Job, input: &Path) -> Result<Job> {
        let Settings { input_file, output_file, .. } = &self.settings;
        job.stdin = if input_file.is_none() { Stream::file(input) } else { Stream::Null };
        if self.settings.uses_named_files() {
            let folder = launcher.fresh_folder("folder")?;
            if let Some(name) = input_file {
                fs::copy(input, folder.join(&name.0))
                    .with_context(|| format!("cannot read {}", display_path(input)))?;
            }
            job.output_file = output_file.as_ref().map(|name| folder.join(&name.0).into());
            job.folder = Some(folder.into());
        }
        Ok(job)
    }

    /// The outcome of a solution that has crashed or passed a limit, and `None` for any other end.
    pub(super) fn outcome_of_end(&self, end: &End) -> Option<Outcome> {
        let verdict = Verdict::of_end(end)?;
        let mut details = vec![format!("it {}", end.describe(self.limits))];
        if *end == End::Deadlock {
            details.push(FLUSH_HINT.into());
        }
        Some(Outcome::new(verdict, details))
    }

    /// Judges the file `output` of a solution that has ended normally. With neither a checker nor
    /// an answer, any output is accepted.
    pub(super) fn check_output(
        &self,
        launcher: &mut Launcher,
        pair: &Pair,
        output: &Path,
    ) -> Outcome {
        if let Some(name) = &self.settings.output_file
            && !output.is_file()
        {
            let details = vec![format!("it wrote no file {:?}", name.0)];
            return Outcome::new(Verdict::WrongAnswer, details);
        }
        let outcome = match (&self.checker, &pair.answer) {
            (Some(checker), _) => answer_or_empty_file(launcher, pair)
                .and_then(|answer| checker.check(launcher, &pair.input, output, &answer)),
            (None, Some(answer)) => self.compare(answer, output),
            (None, None) => Ok(Outcome::accepted()),
        };
        outcome.unwrap_or_else(Outcome::broken)
    }

    fn compare(&self, answer: &Path, output: &Path) -> Result<Outcome> {
        let answer =
            fs::read(answer).with_context(|| format!("cannot read {}", display_path(answer)))?;
        let output = fs::read(output)?;
        Ok(match self.settings.tool_comparison {
            Some(rule) => explain::outcome_by_tool_comparison(rule, &answer, &output),
            None => explain::outcome(Comparison::of(&self.settings), &answer, &output),
        })
    }
}

/// Both protocols pass an answer file to a referee, so a case that has none gets an empty one.
pub(super) fn answer_or_empty_file(launcher: &Launcher, pair: &Pair) -> Result<PathBuf> {
    if let Some(answer) = &pair.answer {
        return Ok(answer.clone());
    }
    let empty = launcher.scratch("empty");
    File::create(&empty)?;
    Ok(empty)
}
