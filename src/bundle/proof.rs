//! Runs a bundle on its cases.

use crate::cases::Case;
use crate::harness::report::write_row;
use crate::harness::{Attempt, Trial, Verdict, judge_all};
use crate::process::{Launcher, Program};
use crate::text::counted;
use anyhow::{Result, ensure};

pub struct Proof<'a> {
    /// Its program is the bundle.
    pub trial: Trial,
    pub cases: &'a [Case],
    /// Cargo's build of the solution, in the bundle's mode.
    pub cargo_build: Program,
}

/// The names of the cases that a bundle fails.
#[derive(Default)]
pub struct Failures<'a> {
    /// There it prints what cargo's build prints.
    pub with_same_output: Vec<&'a str>,
    /// There the two builds get the same verdict, but have no whole outputs to compare.
    pub not_compared: Vec<&'a str>,
}

enum Evidence {
    SameOutput,
    SameVerdictOnly,
}

impl Proof<'_> {
    /// Any failure is an error unless `is_forced`, and then too if the bundle does on some case what
    /// cargo's build does not.
    pub fn failures(&self, is_forced: bool) -> Result<Failures<'_>> {
        let jobs: Vec<_> = self.cases.iter().map(|case| (&self.trial, case)).collect();
        let mut verdicts = vec![Verdict::Accepted; jobs.len()];
        judge_all(&jobs, |index, outcome| {
            verdicts[index] = outcome.verdict;
            if !outcome.verdict.passes() {
                write_row(&mut anstream::stderr(), &self.cases[index].name, &outcome)?;
            }
            Ok(())
        })?;
        let mut failures = Failures::default();
        if verdicts.iter().all(|&verdict| verdict == Verdict::Accepted) {
            return Ok(failures);
        }
        let mut launcher = Launcher::start()?;
        for (case, verdict) in self.cases.iter().zip(verdicts) {
            if verdict == Verdict::Accepted && !is_forced {
                continue;
            }
            match self.compare_with_cargo(&mut launcher, case)? {
                _ if verdict.passes() => {}
                Evidence::SameOutput => failures.with_same_output.push(&case.name),
                Evidence::SameVerdictOnly => failures.not_compared.push(&case.name),
            }
        }
        ensure!(
            is_forced || failures.count() == 0,
            "it fails {} of {}, as cargo's build does; `--force` writes it all the same",
            failures.count(),
            counted(self.cases.len(), "case")
        );
        Ok(failures)
    }

    /// It is an error if the two builds differ.
    fn compare_with_cargo(&self, launcher: &mut Launcher, case: &Case) -> Result<Evidence> {
        let Ok(pair) = &case.pair(launcher) else { return Ok(Evidence::SameVerdictOnly) };
        let mut behaviour = |program: &Program| -> Result<_> {
            let trial = Trial { program: program.clone(), ..self.trial.for_case(case)? };
            let Attempt { outcome, end, output, .. } = trial.attempt(launcher, pair)?;
            // How far a program got before it was stopped is chance.
            let is_whole = end.is_own() && trial.interactor.is_none();
            Ok((outcome.verdict, is_whole.then(|| (end, std::fs::read(output).ok()))))
        };
        let own = behaviour(&self.trial.program)?;
        let cargos = behaviour(&self.cargo_build)?;
        ensure!(
            own == cargos,
            "on case {} it does not print what cargo's build prints (a `repeat` line runs cargo's build, not the bundle)",
            case.name
        );
        Ok(if own.1.is_some() { Evidence::SameOutput } else { Evidence::SameVerdictOnly })
    }
}

impl Failures<'_> {
    pub fn count(&self) -> usize {
        self.with_same_output.len() + self.not_compared.len()
    }
}
