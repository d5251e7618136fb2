//! The last check of a bundle: runs it on the problem's cases.
//!
//! If a case fails, either the solution is wrong or the bundler has changed it. To find out which,
//! the bundle is compared on that case with cargo's own build of the solution.

use crate::cases::Case;
use crate::harness::report::write_row;
use crate::harness::{Attempt, Trial, Verdict, judge_all};
use crate::process::{End, Launcher, Program};
use crate::text::counted;
use anyhow::{Result, ensure};

/// A compiled bundle, and what to check it against.
pub struct Verification<'a> {
    /// How to run and judge the bundle, which is this value's `program`.
    pub trial: Trial,
    pub cases: &'a [Case],
    /// Cargo's build of the solution, in the bundle's mode.
    pub cargo_build: Program,
}

/// The names of the cases that both the bundle and cargo's build fail.
#[derive(Default)]
pub struct Failures<'a> {
    /// The cases on which the two print the same output.
    pub with_same_output: Vec<&'a str>,
    /// The cases on which the two get the same verdict, but have no complete outputs to compare.
    pub not_compared: Vec<&'a str>,
}

impl Failures<'_> {
    pub fn count(&self) -> usize {
        self.with_same_output.len() + self.not_compared.len()
    }
}

/// How far the bundle and cargo's build were seen to agree on a case.
enum Agreement {
    SameOutput,
    SameVerdictOnly,
}

/// What one build did on one case, as far as another build can be expected to do the same.
#[derive(PartialEq)]
struct Behaviour {
    verdict: Verdict,
    /// `None` if the program talked to an interactor, or was stopped at a limit. How far it got
    /// before it was stopped is a matter of chance.
    end: Option<End>,
    /// `None` if `end` is, or if the output cannot be read.
    output: Option<Vec<u8>>,
}

impl Verification<'_> {
    /// Runs the bundle on every case, and returns the cases that it fails.
    ///
    /// Without `is_forced`, which stands for `--force`, any failure is an error. Even with it, it
    /// is an error if the bundle behaves differently from cargo's build.
    pub fn run(&self, is_forced: bool) -> Result<Failures<'_>> {
        let verdicts = self.judge_cases()?;
        let mut failures = Failures::default();
        if verdicts.iter().all(|&verdict| verdict == Verdict::Accepted) {
            return Ok(failures);
        }
        let mut launcher = Launcher::start()?;
        for (case, verdict) in self.cases.iter().zip(verdicts) {
            // A bundle that may be written despite failures is compared on all of its cases.
            if verdict == Verdict::Accepted && !is_forced {
                continue;
            }
            let agreement = self.compare_with_cargo(&mut launcher, case)?;
            if !verdict.passes() {
                match agreement {
                    Agreement::SameOutput => failures.with_same_output.push(&case.name),
                    Agreement::SameVerdictOnly => failures.not_compared.push(&case.name),
                }
            }
        }
        ensure!(
            is_forced || failures.count() == 0,
            "the bundle fails {} of {}, as cargo's build does; `--force` writes it all the same",
            failures.count(),
            counted(self.cases.len(), "case")
        );
        Ok(failures)
    }

    /// The bundle's verdict on each case. Those that fail are reported on standard error.
    fn judge_cases(&self) -> Result<Vec<Verdict>> {
        let jobs: Vec<_> = self.cases.iter().map(|case| (&self.trial, case)).collect();
        let mut verdicts = vec![Verdict::Accepted; jobs.len()];
        judge_all(&jobs, |index, outcome| {
            verdicts[index] = outcome.verdict;
            if !outcome.verdict.passes() {
                write_row(&mut anstream::stderr(), &self.cases[index].name, &outcome)?;
            }
            Ok(())
        })?;
        Ok(verdicts)
    }

    /// Runs both builds on `case`. It is an error if they behave differently.
    fn compare_with_cargo(&self, launcher: &mut Launcher, case: &Case) -> Result<Agreement> {
        let Ok(pair) = &case.pair(launcher) else { return Ok(Agreement::SameVerdictOnly) };
        let mut run = |program: &Program| -> Result<Behaviour> {
            let trial = Trial { program: program.clone(), ..self.trial.for_case(case)? };
            let Attempt { outcome, end, output, .. } = trial.attempt(launcher, pair)?;
            let verdict = outcome.verdict;
            if end.is_natural() && trial.interactor.is_none() {
                Ok(Behaviour { verdict, end: Some(end), output: std::fs::read(output).ok() })
            } else {
                Ok(Behaviour { verdict, end: None, output: None })
            }
        };
        let of_bundle = run(&self.trial.program)?;
        let of_cargo_build = run(&self.cargo_build)?;
        ensure!(
            of_bundle == of_cargo_build,
            "on case {} the bundle does not print what cargo's build prints \
             (a `repeat` line runs cargo's build, not the bundle)",
            case.name
        );
        Ok(if of_bundle.end.is_some() { Agreement::SameOutput } else { Agreement::SameVerdictOnly })
    }
}
