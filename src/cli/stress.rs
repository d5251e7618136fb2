//! `judge stress`, which runs a solution on random inputs until it fails on one.
//!
//! The search and the shrinking are in [`crate::stress`]. This module reads the flags and starts
//! the search, and [`report`] handles its end.

mod report;

use super::find_problem::find_problem;
use super::spec_notes::announce_spec;
use super::{Status, help, note};
use crate::cargo::Profile;
use crate::harness::report::write_row;
use crate::harness::{Outcome, Overrides, Setup};
use crate::interrupt::Interrupt;
use crate::layout::names::Purpose;
use crate::spec::DrawRequest;
use crate::stress::{ProgramFlags, StressPrograms, StressRun, StressSummary};
use anyhow::{Result, bail};
use indicatif::ProgressBar;
use report::Report;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(10);

/// Run a solution on random inputs until it fails, and shrink the failing input
///
/// The inputs come from a generator, which is a program of yours or the problem's spec. Each output
/// is compared with that of a brute force: a slow solution that you trust. Without a brute force,
/// the search still finds crashes, overflows and runs that exceed a limit. A failing input is made
/// smaller, and is saved as a new case if it is known to be valid and has an answer.
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
#[command(after_help = help::footer(
    &[
        "judge stress two_sum --seconds 30",
        "judge stress c --brute slow.rs",
        "judge stress c --gen gen.py --brute brute.cpp",
    ],
    &[help::PROBLEM, help::SPEC, help::CASE, help::MODE, help::KIT],
))]
pub struct Stress {
    /// The problem to test [default: .]
    problem: Option<String>,
    /// The mode to test [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// The seed of the random inputs. The same seed finds the same first failure [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop searching after T seconds [default: 10, or no limit if --rounds is given]
    #[arg(long, value_name = "T", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Stop searching after N inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Keep the first failing input as it is, instead of looking for a smaller one
    #[arg(long)]
    no_shrink: bool,
    #[command(flatten)]
    choices: ProgramFlags,
    #[command(flatten)]
    overrides: Overrides,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Stress {
    pub fn execute(&self) -> Result<Status> {
        let problem = &find_problem(self.problem.as_deref(), Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        let setup = Setup::new(problem, mode, &self.overrides);
        if let Some(message) = setup.missing_interactor_message() {
            bail!(message);
        }
        setup.check_comparison_is_supported()?;
        let label = problem.label(mode);
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        writeln!(anstream::stdout(), "{label}: seed {seed}")?;

        let programs = Arc::new(self.build_programs(setup)?);
        if let Err(fault) = programs.trial.check_referees() {
            write_row(&mut anstream::stdout(), &label, &Outcome::broken(fault))?;
            bail!("the checker or the interactor is at fault, so no input was tried");
        }
        note_if_nothing_is_compared(setup, &programs);

        let interrupt = Interrupt::hold_only_the_first();
        let tally = self.search(&programs, seed, &interrupt)?;
        let report = Report { setup, programs: &programs, label, seed, interrupt };
        match &tally.failure {
            Some((failure, draw)) => {
                let shrink_from = if self.no_shrink { None } else { Some(*draw) };
                report.handle_failure(failure, shrink_from)
            }
            None => report.print_success(&tally),
        }
    }

    fn build_programs(&self, setup: Setup) -> Result<StressPrograms> {
        StressPrograms::build(setup, &self.choices, |generator| {
            if let Some(file) = generator.spec() {
                announce_spec(setup, file)?;
                // A spec that no input satisfies fails here, before the user has waited for a
                // build.
                file.draw(DrawRequest { seed: 0, size: 1, has_small_values: false })?;
            }
            Ok(())
        })
    }

    /// Tries inputs until one fails, a limit is reached or the user presses Ctrl-C.
    fn search(
        &self,
        programs: &Arc<StressPrograms>,
        seed: u64,
        interrupt: &Interrupt,
    ) -> Result<StressSummary> {
        let time_limit = match self.seconds {
            Some(seconds) => seconds,
            None if self.rounds.is_some() => Duration::MAX,
            None => DEFAULT_SEARCH_TIME,
        };
        let spinner = ProgressBar::new_spinner();
        let run = StressRun::new(programs, seed, self.rounds.unwrap_or(u64::MAX));
        let tally = run.search(time_limit, interrupt, |elapsed, passed| {
            spinner.set_message(format!("{} s: {passed} pass", elapsed.as_secs()));
        });
        spinner.finish_and_clear();
        tally
    }
}

/// Tells the user if the search cannot find a wrong answer, so that a pass does not mislead them.
fn note_if_nothing_is_compared(setup: Setup, programs: &StressPrograms) {
    let Some(reason) = programs.why_no_comparison() else { return };
    let has_overflow_checks =
        programs.trial.profile != Profile::Release && setup.can_check_overflow();
    let checks = if has_overflow_checks { ", with overflow checks on" } else { "" };
    note(format!(
        "{reason}, so this looks only for crashes, limits, and rejections by a checker or an \
         interactor{checks}"
    ));
}
