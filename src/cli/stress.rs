//! `judge stress`.

mod patience;
mod saving;

use super::choice::choose;
use super::{Status, note, warn};
use crate::harness::report::{GOOD, write_row};
use crate::harness::{Outcome, Overrides, Setup, Verdict};
use crate::layout::names::Purpose;
use crate::settings::Compare;
use crate::stress::{Cast, Choices, Hunt, Player, Shrinking};
use crate::text::{counted, shown};
use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use patience::Patience;
use saving::{keep, present};
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

/// Hunt for an input on which the solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge stress catch_cow --mode route --seconds 30\n  \
                        judge stress c --gen gen.py --brute brute.cpp")]
pub struct Stress {
    /// The problem, or its source [default: .]
    problem: Option<String>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// The same seed finds the same first failure [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How long to hunt [default: 10, unless --rounds is given]
    #[arg(long, value_name = "T", value_parser = duration)]
    seconds: Option<Duration>,
    /// End after N inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Keep the first failing input as it is
    #[arg(long)]
    no_shrink: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    overrides: Overrides,
}

fn duration(seconds: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(seconds.parse()?)?)
}

impl Stress {
    pub fn perform(&self) -> Result<Status> {
        let problem = &choose(self.problem.as_deref(), Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        let setup = Setup::new(problem, mode, &self.overrides);
        if let Some(lack) = setup.lack_of_interactor() {
            bail!(lack);
        }
        setup.check_rule()?;
        let (label, seed) =
            (problem.label(mode), self.seed.unwrap_or_else(|| fastrand::u32(..).into()));
        let mut out = anstream::stdout();
        writeln!(out, "{label}: seed {seed}")?;

        let cast = Cast::gather(setup, &self.choices)?;
        if let Err(fault) = cast.trial.check_referees() {
            write_row(&mut out, &label, &Outcome::broken(fault))?;
            bail!("the checker or the interactor is at fault, so no input was tried");
        }
        let is_uncompared =
            cast.trial.settings.compare == Some(Compare::Any) && cast.trial.checker.is_none();
        let compares = cast.brute.is_some() && !is_uncompared;
        if !compares {
            let why = if cast.brute.is_none() {
                "there is no brute force"
            } else {
                "any answer may be right"
            };
            note(format!(
                "{why}, so this hunts only for crashes, limits, and rejections by a checker or an interactor"
            ));
        }
        let (hunt, patience) =
            (Arc::new(Hunt::new(cast, seed, self.rounds.unwrap_or(u64::MAX))), Patience::new()?);
        self.watch(&hunt, &patience)?;

        let mut tally = hunt.tally();
        let Some(found) = tally.found.take() else {
            ensure!(
                tally.passed > 0 || tally.refused == 0,
                "the brute force took no input: {}",
                tally.last_refusal
            );
            if tally.refused > 0 {
                warn(format!(
                    "the brute force refused {}: {}",
                    counted(tally.refused as usize, "input"),
                    tally.last_refusal
                ));
            }
            let news = if compares { "agrees with its brute force" } else { "did not fail" };
            writeln!(
                out,
                "{GOOD}{label} {news}{GOOD:#} on {} (seed {seed})",
                counted(tally.passed as usize, "input")
            )?;
            ensure!(!patience.has_run_out(), "it was stopped before its end");
            return Ok(Status::Passed);
        };
        drop(tally);

        let (first, draw) = found?;
        let kept = keep(setup, &format!("seed-{seed}"), &first.input)?;
        write_row(&mut out, &format!("{label}, seed {seed}"), &first.outcome)?;
        writeln!(out, "the first failing input is kept as {}", shown(&kept))?;
        if first.outcome.verdict == Verdict::Fail {
            bail!("the checker or the interactor is at fault, so no case was saved");
        }
        let mut player = Player::new(&hunt.cast)?;
        let mut is_steady = player.is_repeatable(&first)?;
        let shrinking = Arc::new(Shrinking::new(first.clone()));
        if is_steady && !self.no_shrink {
            note(format!(
                "shrinking {}; Ctrl-C saves the best so far",
                counted(first.input.len(), "byte")
            ));
            let (work, mut helper) = (shrinking.clone(), Player::new(&hunt.cast)?);
            let mut progress = Progress::new();
            let report = |time| {
                let best = shrinking.best();
                progress.show(
                    time,
                    format!(
                        "shrinking: {}",
                        counted(best.hint.as_ref().unwrap_or(&best.valid).input.len(), "byte")
                    ),
                )
            };
            patience
                .wait_for(move || work.run(&mut helper, draw), report)
                .unwrap_or_else(|error| warn(format!("shrinking stopped: {error:#}")));
            shrinking.call_off();
        }
        let best = shrinking.best().clone();
        if best.valid.input != first.input {
            is_steady = player.is_repeatable(&best.valid)?;
            writeln!(out)?;
            write_row(&mut out, &format!("{label}, shrunk"), &best.valid.outcome)?;
        }
        if !is_steady {
            warn(
                "the solution disagrees with itself on this input, so it may pass it next time"
                    .into(),
            );
        }
        present(setup, &mut player, &best.valid, best.hint.as_ref(), seed)?;
        Ok(Status::Failed)
    }

    fn watch(&self, hunt: &Arc<Hunt>, patience: &Patience) -> Result<()> {
        let default = if self.rounds.is_some() { Duration::MAX } else { Duration::from_secs(10) };
        let (work, bar) = (hunt.clone(), ProgressBar::new_spinner());
        let watched = patience.wait_for(
            move || work.run(),
            |time| {
                if time >= self.seconds.unwrap_or(default) {
                    hunt.call_off();
                }
                bar.set_message(format!("{} s: {} pass", time.as_secs(), hunt.tally().passed));
            },
        );
        bar.finish_and_clear();
        watched
    }
}

/// A line that overrides at a terminal, and elsewhere a line every two seconds.
struct Progress(ProgressBar, u64);

impl Progress {
    fn new() -> Self {
        Self(ProgressBar::new_spinner(), 0)
    }

    fn show(&mut self, time: Duration, message: String) {
        if self.0.is_hidden() && std::mem::replace(&mut self.1, time.as_secs() / 2) < self.1 {
            note(message.clone());
        }
        self.0.set_message(message);
    }
}
