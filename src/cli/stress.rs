//! `judge stress`.

mod report;

use super::choice::choose;
use super::spec_notes::{announce, check_satisfiable};
use super::{Status, note};
use crate::cargo::Profile;
use crate::harness::report::write_row;
use crate::harness::{Outcome, Overrides, Setup};
use crate::interrupt::Interrupt;
use crate::layout::names::Purpose;
use crate::stress::{Choices, StressPrograms, StressRun};
use anyhow::{Result, bail};
use indicatif::ProgressBar;
use report::Report;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

/// Look for an input on which the solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge stress catch_cow --mode route --seconds 30\n  \
                        judge stress c --brute slow.rs\n  judge stress c --gen gen.py --brute brute.cpp")]
pub struct Stress {
    /// The problem, or its source [default: .]
    problem: Option<String>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// The same seed finds the same first failure [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How long to search [default: 10, unless --rounds is given]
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
        let label = problem.label(mode);
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        writeln!(anstream::stdout(), "{label}: seed {seed}")?;

        let programs = Arc::new(StressPrograms::gather(setup, &self.choices, |generator| {
            let Some(file) = generator.spec() else { return Ok(()) };
            announce(setup, file)?;
            check_satisfiable(file)
        })?);
        if let Err(fault) = programs.trial.check_referees() {
            write_row(&mut anstream::stdout(), &label, &Outcome::broken(fault))?;
            bail!("the checker or the interactor is at fault, so no input was tried");
        }
        if let Some(why) = programs.lack_of_comparison() {
            let is_checked = programs.trial.profile != Profile::Release && setup.is_compiled();
            let checks = if is_checked { ", with overflow checks on" } else { "" };
            note(format!(
                "{why}, so this hunts only for crashes, limits, and rejections by a checker or an interactor{checks}"
            ));
        }

        let report = Report {
            setup,
            programs: &programs,
            label,
            seed,
            interrupt: Interrupt::hold_only_the_first(),
        };
        let bar = ProgressBar::new_spinner();
        let default = if self.rounds.is_some() { Duration::MAX } else { Duration::from_secs(10) };
        let run = StressRun::new(&programs, seed, self.rounds.unwrap_or(u64::MAX));
        let tally =
            run.search(self.seconds.unwrap_or(default), &report.interrupt, |time, passed| {
                bar.set_message(format!("{} s: {passed} pass", time.as_secs()));
            });
        bar.finish_and_clear();
        let tally = tally?;
        match &tally.failure {
            Some((failure, draw)) => {
                report.failure(failure, Some(*draw).filter(|_| !self.no_shrink))
            }
            None => report.success(&tally),
        }
    }
}
