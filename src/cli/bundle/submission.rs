//! Has a bundle made, tests it on the cases, and tells the user what was and was not checked.

use super::destination::Destination;
use crate::bundle::verify::Verification;
use crate::bundle::{Bundle, BundleRequest, Compiler};
use crate::cargo::Binary;
use crate::cases::Case;
use crate::cli::{note, warn};
use crate::harness::{Setup, Trial};
use crate::text::{counted, printable};
use anyhow::Result;

/// A solution that is to be bundled, with all that its bundle must satisfy.
pub struct Submission<'a> {
    pub setup: Setup<'a>,
    pub binary: Binary,
    pub destination: Destination,
    pub cases: Vec<Case>,
    pub flags: &'a super::Bundle,
}

impl Submission<'_> {
    /// Returns the bundle's text, once it has passed every check. `rustc` is the compiler that
    /// `--rustc` names.
    pub fn make_and_test(&self, rustc: Option<Compiler>) -> Result<String> {
        let bundle = self.make(rustc)?;
        self.destination.check_size(bundle.source.len())?;
        self.test(&bundle)?;
        for warning in &bundle.warnings {
            warn(warning);
        }
        self.destination.advise(&bundle);
        Ok(bundle.source)
    }

    fn make(&self, rustc: Option<Compiler>) -> Result<Bundle> {
        let Setup { problem, mode, .. } = self.setup;
        // The bundler replaces a `modes!` call by a `main` for one mode, but only in a layout that
        // knows modes.
        let has_modes = problem.mode_folders.is_some();
        let title = if has_modes {
            format!("{}, mode {}", problem.name, mode.name)
        } else {
            problem.label(mode)
        };
        let order = BundleRequest {
            binary: &self.binary,
            mode: has_modes.then_some((problem.name.as_str(), mode.name.as_str())),
            title: &printable(title.as_bytes(), usize::MAX),
            judge: self.destination.judge(),
            rustc,
            is_compact: self.flags.compact,
        };
        order.make()
    }

    /// Runs the bundle on the cases, and prints the summary line. A failed case is an error, unless
    /// `--force` allows it.
    fn test(&self, bundle: &Bundle) -> Result<()> {
        let setup = self.setup;
        let solution = match &bundle.cargo_build {
            Some(program) => program.clone(),
            None => setup.solution()?,
        };
        let mut trial = setup.trial(&solution)?;
        trial.settings = self.destination.with_judges_comparison(&trial.settings, &self.cases);
        // An interactive problem's cases cannot be run without an interactor.
        let lacks_interactor = trial.settings.lacks_interactor();
        let cases = if lacks_interactor { &[] } else { self.cases.as_slice() };
        let cargo_build = trial.program.clone();
        let trial = Trial { program: bundle.executable.clone(), ..trial };
        let check = Verification { trial, cases, cargo_build };
        let failures = check.run(self.flags.force)?;

        let label = setup.problem.label(setup.mode);
        note(format!(
            "{label}: {}; compiled by rustc {} in edition {}; passed {}",
            describe_size(bundle),
            bundle.rustc.version,
            bundle.edition,
            counted(cases.len() - failures.count(), "case")
        ));
        if lacks_interactor {
            warn(format!("{label} has no interactor, so the bundle has never been run"));
        } else if cases.is_empty() {
            let advice = setup.store().advice();
            warn(format!("there are no cases, so the bundle has never been run: {advice}"));
        }
        if !failures.with_same_output.is_empty() {
            let names = name_cases(&failures.with_same_output);
            warn(format!("the bundle fails {names}, where it prints what cargo's build prints"));
        }
        if !failures.not_compared.is_empty() {
            let names = name_cases(&failures.not_compared);
            warn(format!(
                "the bundle fails {names}, as cargo's build does; neither has a whole output \
                 there, so nothing was compared"
            ));
        }
        Ok(())
    }
}

/// The size of a bundle, and what was done to make it that small.
fn describe_size(bundle: &Bundle) -> String {
    let mut text = format!("{} bytes", bundle.source.len());
    if !bundle.compacted.is_empty() {
        text += &format!(", with {} compacted", bundle.compacted.join(", "));
    }
    if bundle.emptied > 0 {
        text += &format!(" and {} emptied", counted(bundle.emptied, "unused function"));
    }
    text
}

/// `case a`, or `cases a, b`.
fn name_cases(names: &[&str]) -> String {
    let noun = if names.len() == 1 { "case" } else { "cases" };
    format!("{noun} {}", names.join(", "))
}
