//! Prints the end of a stress test.

use crate::cli::spec_notes::remark_on_guess;
use crate::cli::{Status, note, warn};
use crate::harness::report::{GOOD, write_row};
use crate::harness::{Setup, Verdict};
use crate::interrupt::Interrupt;
use crate::spec::Draw;
use crate::stress::{
    Failure, Progress, Saved, Shrunk, StressPrograms, Tally, Worker, confirm_and_shrink, keep, save,
};
use crate::text::{counted, excerpt, shown};
use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

pub struct Report<'a> {
    pub setup: Setup<'a>,
    pub programs: &'a Arc<StressPrograms>,
    pub label: String,
    pub seed: u64,
    pub interrupt: Interrupt,
}

impl Report<'_> {
    pub fn success(&self, tally: &Tally) -> Result<Status> {
        let Self { label, seed, .. } = self;
        let Tally { passed, refused, invalid, .. } = tally;
        let inputs = |count: u64| counted(count as usize, "input");
        if refused.count > 0 {
            warn(format!(
                "the brute force refused {}: {}",
                inputs(refused.count),
                refused.last_reason
            ));
        }
        if invalid.count > 0 {
            note(format!(
                "{} passed over as invalid; the last: {}",
                inputs(invalid.count),
                invalid.last_reason
            ));
        }
        if tally.has_small_values {
            warn("the brute force passed its limits on large values, so from then on they were kept small".into());
        }
        if let Some(file) = self.programs.generator.spec().filter(|file| file.is_guess()) {
            note(format!(
                "{} is a guess, with ranges and rules as narrow as the samples': widen them to the statement's, and try again",
                file.name()
            ));
        }
        let different = tally.different.len();
        if different == 1 && *passed > 1 {
            warn(format!("{} made the same input every time", self.programs.generator.name()));
        }
        let (news, caveat) = match self.programs.lack_of_comparison() {
            None => ("agrees with its brute force", ""),
            Some(_) if self.programs.trial.interactor.is_some() => ("did not fail", ""),
            Some(_) => ("did not fail", "; no answer was compared"),
        };
        writeln!(
            anstream::stdout(),
            "{GOOD}{label} {news}{GOOD:#} on {} (seed {seed})\n{} among them{caveat}",
            inputs(*passed),
            counted(different, "different input")
        )?;
        ensure!(!self.interrupt.has_come(), "it was stopped before its end");
        Ok(Status::Passed)
    }

    /// `draw` made the failure. It is `None` if that is not to be shrunk.
    pub fn failure(&self, first: &Failure, draw: Option<Draw>) -> Result<Status> {
        let Self { label, seed, .. } = self;
        let mut out = anstream::stdout();
        let kept = keep(self.setup, *seed, &first.input)?;
        write_row(&mut out, &format!("{label}, seed {seed}"), &first.outcome)?;
        writeln!(out, "the first failing input is kept as {}", shown(&kept))?;
        if first.outcome.verdict == Verdict::Fail {
            bail!("the checker or the interactor is at fault, so no case was saved");
        }

        let mut worker = Worker::start(self.programs)?;
        let mut line = ProgressLine::new();
        let shrunk =
            confirm_and_shrink(
                &mut worker,
                first,
                draw,
                &self.interrupt,
                |progress| match progress {
                    Progress::Started => {
                        note(format!(
                            "shrinking {}; Ctrl-C saves the best so far",
                            counted(first.input.len(), "byte")
                        ));
                    }
                    Progress::Reached(time, bytes) => {
                        line.show(time, format!("shrinking: {}", counted(bytes, "byte")))
                    }
                },
            )?;
        drop(line);
        if let Some(error) = &shrunk.error {
            warn(format!("shrinking stopped: {error:#}"));
        }
        if shrunk.failure.input != first.input {
            writeln!(out)?;
            write_row(&mut out, &format!("{label}, shrunk"), &shrunk.failure.outcome)?;
        }
        if !shrunk.is_repeatable {
            warn(
                "the solution disagrees with itself on this input, so it may pass it next time"
                    .into(),
            );
        }
        let texts = texts_of(&shrunk, &worker.dialogue(&shrunk.failure)?);
        let saved = save(self.setup, self.programs, &shrunk.failure, *seed)?;
        writeln!(out, "{texts}\n{}", self.describe(saved))?;
        Ok(Status::Failed)
    }

    fn describe(&self, saved: Saved) -> String {
        match saved {
            Saved::AsCase(files) => {
                format!(
                    "saved as {}",
                    Vec::from_iter(files.iter().map(|file| shown(file))).join(" and ")
                )
            }
            Saved::Already(place) => format!("it is a case already: {place}"),
            Saved::WithoutAnswer(path) => {
                format!("it has no answer, so it is no case; it is kept as {}", shown(&path))
            }
            Saved::FromGuess(path) => {
                let remark =
                    self.programs.generator.spec().map(remark_on_guess).unwrap_or_default();
                format!(
                    "{remark}\nUntil then no case is saved; the input is kept as {}",
                    shown(&path)
                )
            }
        }
    }
}

/// The input, the answer and the output, each under its title.
fn texts_of(Shrunk { failure, hint, .. }: &Shrunk, dialogue: &[String]) -> String {
    let mut text = String::new();
    let mut add =
        |title: &str, lines: &[String]| text += &format!("\n{title}:\n{}\n", lines.join("\n"));
    add("input", &excerpt(&failure.input, 20));
    if let Some(answer) = &failure.answer {
        add("brute force", &excerpt(answer, 20));
    }
    match dialogue {
        [title, lines @ ..] => add(title.trim_end_matches(':'), lines),
        [] => add("solution", &excerpt(&failure.output, 20)),
    }
    if let Some(hint) = hint {
        let title =
            "hint: this smaller input fails too, but may be invalid (`--validator` would tell)";
        add(title, &excerpt(&hint.input, 20));
    }
    text
}

/// A line that is overwritten at a terminal. Anywhere else it is a new line every two seconds.
struct ProgressLine {
    bar: ProgressBar,
    lines_printed: u64,
}

impl ProgressLine {
    fn new() -> Self {
        Self { bar: ProgressBar::new_spinner(), lines_printed: 0 }
    }

    fn show(&mut self, time: Duration, message: String) {
        if self.bar.is_hidden() && self.lines_printed < time.as_secs() / 2 {
            self.lines_printed = time.as_secs() / 2;
            note(message.clone());
        }
        self.bar.set_message(message);
    }
}
