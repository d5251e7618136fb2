//! Makes a trial of a problem's files, its settings and the user's flags.

use super::protocol::Referee;
use super::{Repeat, Trial};
use crate::cargo::{self, Profile};
use crate::cases::{Case, CaseStore};
use crate::problem::{Mode, Problem};
use crate::process::Program;
use crate::programs::{own_command, runnable, source_extension};
use crate::settings::{Helper, Protocol, Settings};
use crate::text::shown;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::Arc;

// What the flags of `test`, `exec` and `stress` change. A doc comment would become their help.
#[derive(Default, clap::Args)]
pub struct Overrides {
    /// Judge this program or source in the place of the problem's own
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,
    /// Take the cases from DIR, which is laid out like testdata/ or holds one problem's pairs
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Build with overflow checks, assertions and a backtrace, and allow ten times the time
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub settings: Settings,
}

impl Overrides {
    pub fn profile(&self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Release }
    }
}

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub problem: &'a Problem,
    pub mode: &'a Mode,
    pub profile: Profile,
    pub overrides: &'a Overrides,
}

impl<'a> Setup<'a> {
    pub fn new(problem: &'a Problem, mode: &'a Mode, overrides: &'a Overrides) -> Self {
        Self { problem, mode, profile: overrides.profile(), overrides }
    }

    /// What the user has told us, by flags and in `problem.toml`.
    fn chosen_settings(&self) -> Settings {
        self.overrides.settings.over(&self.mode.settings)
    }

    pub fn settings(&self) -> Settings {
        self.chosen_settings().over(&self.problem.base_settings)
    }

    /// The mode's store, or the one that `--cases` names.
    pub fn store(&self) -> Arc<dyn CaseStore> {
        match &self.overrides.cases {
            Some(folder) => Arc::new(self.problem.store_in(folder, self.mode)),
            None => self.mode.cases.clone(),
        }
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.store().list()?;
        // A case's own settings come from another tool's file, so the user's win over them too.
        let chosen = self.chosen_settings();
        for case in &mut cases {
            case.settings = chosen.over(&case.settings);
        }
        Ok(cases)
    }

    /// Builds the solution.
    pub fn solution(&self) -> Result<Program> {
        let package = self.problem.package.as_ref();
        match (&self.overrides.solution, &self.problem.binary) {
            (Some(file), _) => runnable(file, package, self.profile),
            (None, Some(binary)) => cargo::build(binary, self.profile),
            (None, None) => runnable(&self.problem.source, package, self.profile),
        }
    }

    /// Whether the judge compiles the solution, and so decides on its overflow checks.
    pub fn is_compiled(&self) -> bool {
        let source = self.overrides.solution.as_ref().unwrap_or(&self.problem.source);
        source_extension(source).is_some_and(|extension| extension != "py")
    }

    /// The problem's kit, set to the mode.
    pub fn kit(&self) -> Result<Program> {
        let name = &self.problem.name;
        let kit = self.problem.kit.as_ref().with_context(|| {
            format!("{name} has no kit: in a workspace of `judge init`, `judge new {name} --kit` adds one")
        })?;
        Ok(cargo::build(kit, self.profile.for_helpers())?.with(self.mode.kit_arguments()))
    }

    /// How `solution` is run, for those who need no verdict. It builds nothing.
    pub fn unrefereed(&self, solution: &Program) -> Result<Trial> {
        Trial::new(solution.with(self.mode.arguments()), self.settings(), self.profile)
    }

    /// How `solution` is judged. It builds the checker and the interactor.
    pub fn trial(&self, solution: &Program) -> Result<Trial> {
        let mut trial = self.unrefereed(solution)?;
        let Settings { checker, interactor, .. } = &trial.settings;
        // A kit's interactor leaves nothing for a checker to judge.
        if let Some(checker) = checker
            && !interactor.as_ref().is_some_and(Helper::is_kit)
        {
            trial.checker = Some(self.referee(checker, "check")?);
        }
        if let Some(interactor) = interactor {
            trial.interactor = Some(self.referee(interactor, "interact")?);
        }
        trial.repeat = Some(Repeat::WithCase(self.exec_command()));
        Ok(trial)
    }

    /// `kit_command` is what has a kit do this referee's job.
    fn referee(&self, helper: &Helper, kit_command: &str) -> Result<Referee> {
        if !helper.is_kit() {
            let package = self.problem.package.as_ref();
            return Ok(Referee::of_file(&helper.0, &self.settings(), package, self.profile));
        }
        Ok(Referee {
            program: Ok(self.kit()?.with([kit_command])),
            protocol: Protocol::Testlib,
            validator_arguments: Vec::new(),
        })
    }

    fn exec_command(&self) -> Program {
        let Overrides { solution, settings, .. } = self.overrides;
        let solution = solution.iter().flat_map(|file| ["--solution".as_ref(), file.as_os_str()]);
        let debug = (self.profile != Profile::Release).then_some("--debug");
        let command = own_command().with(["exec"]).with(self.mode.arguments()).with(debug);
        command.with(solution).with(settings.flags()).with([&self.problem.argument])
    }

    /// Fails if outputs are to be compared by a rule of another tool that we lack.
    pub fn check_rule(&self) -> Result<()> {
        let Some(rule) = self.settings().rule else { return Ok(()) };
        rule.check_support().with_context(|| self.problem.name.clone())
    }

    /// What to say of cases that are dialogues, while there is no interactor.
    pub fn lack_of_interactor(&self) -> Option<String> {
        self.settings().lacks_interactor().then(|| {
            format!(
                "{} is interactive, so its cases were not run: write an interactor, and name it in \
                 {} as `interactor = \"interactor.py\"`{}",
                self.problem.label(self.mode),
                shown(&self.problem.folder.join("problem.toml")),
                if self.problem.kit.is_some() { ", or `\"kit\"`" } else { "" }
            )
        })
    }
}
