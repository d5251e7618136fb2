//! The end of a stress test: either the summary of a search that found nothing, or the steps in
//! which a failing input is shown, shrunk and saved.

use crate::cli::spec_notes::remark_on_guess;
use crate::cli::{Status, note, warn};
use crate::harness::report::{SUCCESS_STYLE, write_row};
use crate::harness::{Setup, Verdict};
use crate::interrupt::Interrupt;
use crate::spec::DrawRequest;
use crate::stress::{
    Failure, SaveOutcome, ShrinkProgress, ShrinkResult, StressPrograms, StressSummary, Worker,
    confirm_and_shrink, keep_input, save_failure,
};
use crate::text::{counted, display_path, excerpt};
use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

/// How many lines of an input, an answer or an output are shown.
const EXCERPT_LINES: usize = 20;

/// What is needed to report on a search that has ended.
pub struct Report<'a> {
    pub setup: Setup<'a>,
    pub programs: &'a Arc<StressPrograms>,
    /// The problem and its mode, such as `catch_cow/route`.
    pub label: String,
    pub seed: u64,
    pub interrupt: Interrupt,
}

impl Report<'_> {
    /// Prints the summary of a search in which no input failed. It is an error all the same if
    /// Ctrl-C has cut the search short.
    pub fn print_success(&self, tally: &StressSummary) -> Result<Status> {
        self.print_caveats(tally);
        let Self { label, seed, .. } = self;
        let has_compared = self.programs.why_no_comparison().is_none();
        let has_interactor = self.programs.trial.interactor.is_some();
        let result = if has_compared { "agrees with its brute force" } else { "did not fail" };
        let caveat = if has_compared || has_interactor { "" } else { "; no answer was compared" };
        writeln!(
            anstream::stdout(),
            "{SUCCESS_STYLE}{label} {result}{SUCCESS_STYLE:#} on {} (seed {seed})\n{} among them{caveat}",
            count_inputs(tally.passed),
            counted(tally.input_hashes.len(), "different input")
        )?;
        ensure!(!self.interrupt.has_arrived(), "the search was stopped before its end");
        Ok(Status::Passed)
    }

    /// Points out whatever makes the search weaker than its number of inputs suggests.
    fn print_caveats(&self, tally: &StressSummary) {
        let StressSummary { refused, invalid, .. } = tally;
        let generator = &self.programs.generator;
        if refused.count > 0 {
            let inputs = count_inputs(refused.count);
            warn(format!("the brute force refused {inputs}: {}", refused.last_reason));
        }
        if invalid.count > 0 {
            let inputs = count_inputs(invalid.count);
            note(format!("{inputs} skipped as invalid; the last: {}", invalid.last_reason));
        }
        if tally.has_small_values {
            warn(
                "the brute force exceeded its limits on large values, so from then on they were \
                 kept small",
            );
        }
        if let Some(file) = generator.spec()
            && file.is_guess()
        {
            note(format!(
                "{} is a guess, with ranges and rules as narrow as the samples': widen them to \
                 the statement's, and try again",
                file.name()
            ));
        }
        if tally.input_hashes.len() == 1 && tally.passed > 1 {
            warn(format!("{} made the same input every time", generator.name()));
        }
    }

    /// Shows the first failure, shrinks its input, and saves the result.
    ///
    /// `shrink_from` is the seed and size from which the input was generated. With `None`, the
    /// input is left as it is.
    pub fn handle_failure(
        &self,
        first: &Failure,
        shrink_from: Option<DrawRequest>,
    ) -> Result<Status> {
        let Self { label, seed, .. } = self;
        let mut out = anstream::stdout();
        let first_input = keep_input(self.setup, *seed, &first.input)?;
        write_row(&mut out, &format!("{label}, seed {seed}"), &first.outcome)?;
        writeln!(out, "the first failing input is kept as {}", display_path(&first_input))?;
        if first.outcome.verdict == Verdict::Fail {
            bail!("the checker or the interactor is at fault, so no case was saved");
        }

        let mut worker = Worker::start(self.programs)?;
        let shrunk = self.shrink_with_progress(&mut worker, first, shrink_from)?;
        if let Some(error) = &shrunk.error {
            warn(format!("shrinking stopped: {error:#}"));
        }
        if shrunk.failure.input != first.input {
            writeln!(out)?;
            write_row(&mut out, &format!("{label}, shrunk"), &shrunk.failure.outcome)?;
        }
        if !shrunk.is_repeatable {
            warn("the solution disagrees with itself on this input, so it may pass it next time");
        }

        let excerpts = excerpts_of(&shrunk, &worker.dialogue(&shrunk.failure)?);
        let saved = save_failure(self.setup, self.programs, &shrunk.failure, *seed)?;
        writeln!(out, "{excerpts}\n{}", self.describe_saved(saved))?;
        Ok(Status::Failed)
    }

    fn shrink_with_progress(
        &self,
        worker: &mut Worker,
        first: &Failure,
        shrink_from: Option<DrawRequest>,
    ) -> Result<ShrinkResult> {
        let mut line = ProgressLine::new();
        let show_progress = |progress| match progress {
            ShrinkProgress::Started => {
                let size = counted(first.input.len(), "byte");
                note(format!("shrinking {size}; Ctrl-C saves the best so far"));
            }
            ShrinkProgress::Reached(elapsed, bytes) => {
                line.show(elapsed, format!("shrinking: {}", counted(bytes, "byte")));
            }
        };
        confirm_and_shrink(worker, first, shrink_from, &self.interrupt, show_progress)
    }

    /// Says where the failing input is, and why it has not become a case if it has not.
    fn describe_saved(&self, saved: SaveOutcome) -> String {
        match saved {
            SaveOutcome::AsCase(files) => {
                let names: Vec<_> = files.iter().map(|file| display_path(file)).collect();
                format!("saved as {}", names.join(" and "))
            }
            SaveOutcome::Already(place) => format!("this input is a case already: {place}"),
            SaveOutcome::WithoutAnswer(path) => format!(
                "this input has no answer, so it cannot be a case; it is kept as {}",
                display_path(&path)
            ),
            SaveOutcome::FromGuess(path) => {
                let spec = self.programs.generator.spec();
                let remark = spec.map(remark_on_guess).unwrap_or_default();
                let path = display_path(&path);
                format!("{remark}\nUntil then no case is saved; the input is kept as {path}")
            }
        }
    }
}

fn count_inputs(count: u64) -> String {
    counted(count as usize, "input")
}

/// The beginnings of the input, the answer and the output, each under a title.
///
/// For an interactive problem, `dialogue` takes the output's place. Its first line is its title.
fn excerpts_of(shrunk: &ShrinkResult, dialogue: &[String]) -> String {
    let section = |title: &str, lines: &[String]| format!("\n{title}:\n{}\n", lines.join("\n"));
    let failure = &shrunk.failure;
    let mut text = section("input", &excerpt(&failure.input, EXCERPT_LINES));
    if let Some(answer) = &failure.answer {
        text += &section("brute force", &excerpt(answer, EXCERPT_LINES));
    }
    text += &match dialogue {
        [title, lines @ ..] => section(title.trim_end_matches(':'), lines),
        [] => section("solution", &excerpt(&failure.output, EXCERPT_LINES)),
    };
    if let Some(hint) = &shrunk.hint {
        let title =
            "hint: this smaller input fails too, but may be invalid (`--validator` would tell)";
        text += &section(title, &excerpt(&hint.input, EXCERPT_LINES));
    }
    text
}

/// A line that is overwritten at a terminal. Anywhere else it is a new line every two seconds.
struct ProgressLine {
    bar: ProgressBar,
    /// The two-second period in which a line was last printed, counted from 0.
    last_period: u64,
}

impl ProgressLine {
    fn new() -> Self {
        Self { bar: ProgressBar::new_spinner(), last_period: 0 }
    }

    fn show(&mut self, elapsed: Duration, message: String) {
        let period = elapsed.as_secs() / 2;
        if self.bar.is_hidden() && period > self.last_period {
            self.last_period = period;
            note(&message);
        }
        self.bar.set_message(message);
    }
}
