//! Combines a problem's files, its settings and the user's flags into a [`Trial`] and its cases.

use super::protocol::Referee;
use super::{RepeatCommand, Trial};
use crate::cargo::{self, Profile};
use crate::cases::{Case, CaseStore};
use crate::problem::{Mode, Problem};
use crate::process::Program;
use crate::programs::{Language, judge_command, runnable};
use crate::settings::{Protocol, RefereeSource, Settings};
use crate::text::display_path;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::Arc;

// The flags with which `test`, `exec`, `stress` and other commands override a problem's own
// solution, cases and settings. This is not a doc comment, because clap would show one as those
// commands' help.
#[derive(Default, clap::Args)]
pub struct Overrides {
    /// Judge this program or source file instead of the problem's own solution
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,
    /// Take the cases from DIR, or from DIR/PROBLEM/ if that exists
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Build with overflow checks, assertions and a backtrace, and allow ten times the time limit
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

/// One mode of a problem, together with the user's flags. Commands ask it for the settings, the
/// cases and the built programs.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub problem: &'a Problem,
    pub mode: &'a Mode,
    /// How the solution is built. A command may choose another profile than the flags ask for.
    pub profile: Profile,
    pub overrides: &'a Overrides,
}

impl<'a> Setup<'a> {
    pub fn new(problem: &'a Problem, mode: &'a Mode, overrides: &'a Overrides) -> Self {
        Self { problem, mode, profile: overrides.profile(), overrides }
    }

    /// The settings that the user has chosen: the flags, and then `problem.toml`.
    fn chosen_settings(&self) -> Settings {
        self.overrides.settings.with_defaults_from(&self.mode.settings)
    }

    /// The settings in force: the user's, and then those from another tool's files.
    pub fn settings(&self) -> Settings {
        self.chosen_settings().with_defaults_from(&self.problem.base_settings)
    }

    /// The store of the mode's cases, or that of the folder that `--cases` names.
    pub fn store(&self) -> Arc<dyn CaseStore> {
        match &self.overrides.cases {
            Some(folder) => Arc::new(self.problem.store_in(folder, self.mode)),
            None => self.mode.cases.clone(),
        }
    }

    /// The cases of the [`store`](Self::store).
    pub fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.store().list()?;
        // A case's own settings come from another tool's file, so the user's win over them too.
        let chosen = self.chosen_settings();
        for case in &mut cases {
            case.settings = chosen.with_defaults_from(&case.settings);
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

    /// Whether the judge can build the solution with overflow checks. It can for any that it compiles.
    pub fn can_check_overflow(&self) -> bool {
        let source = self.overrides.solution.as_ref().unwrap_or(&self.problem.source);
        matches!(Language::of(source), Some(Language::Compiled(_)))
    }

    /// Builds the problem's kit, and gives it the arguments that select the mode.
    pub fn kit(&self) -> Result<Program> {
        let name = &self.problem.name;
        let kit = self.problem.kit.as_ref().with_context(|| {
            format!(
                "{name} has no kit, the kit.rs that `show` and `checker = \"kit\"` need. Kits are for \
                 problems in a clone of Frontier's repository, where `judge new {name} --kit` adds one. \
                 Elsewhere, give a checker or an interactor as a file, such as checker.py"
            )
        })?;
        Ok(cargo::build(kit, self.profile.for_helpers())?.with(self.mode.kit_arguments()))
    }

    /// A trial with no checker and no interactor, for a command that runs `solution` and needs no
    /// verdict. Nothing is built.
    pub fn trial_without_referees(&self, solution: &Program) -> Result<Trial> {
        Trial::new(solution.with(self.mode.arguments()), self.settings(), self.profile)
    }

    /// The trial that judges `solution`. This builds the checker and the interactor.
    pub fn trial(&self, solution: &Program) -> Result<Trial> {
        let mut trial = self.trial_without_referees(solution)?;
        let Settings { checker, interactor, .. } = &trial.settings;
        // A kit's interactor leaves nothing for a checker to judge.
        if let Some(checker) = checker
            && !interactor.as_ref().is_some_and(RefereeSource::is_kit)
        {
            trial.checker = Some(self.referee(checker, "check")?);
        }
        if let Some(interactor) = interactor {
            trial.interactor = Some(self.referee(interactor, "interact")?);
        }
        trial.repeat = Some(RepeatCommand::WithCase(self.exec_command()));
        Ok(trial)
    }

    /// Builds a checker or an interactor. If that is the kit, `kit_command` is the subcommand to
    /// call.
    fn referee(&self, helper: &RefereeSource, kit_command: &str) -> Result<Referee> {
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

    /// The `judge exec` command that runs the solution as this setup does, without a case.
    fn exec_command(&self) -> Program {
        let mut command = judge_command().with(["exec"]).with(self.mode.arguments());
        if self.profile != Profile::Release {
            command = command.with(["--debug"]);
        }
        if let Some(file) = &self.overrides.solution {
            command = command.with(["--solution"]).with([file]);
        }
        command.with(self.overrides.settings.flags()).with([&self.problem.argument])
    }

    /// Fails if another tool's file asks for a way to compare outputs that the judge does not
    /// support.
    pub fn check_comparison_is_supported(&self) -> Result<()> {
        let Some(rule) = self.settings().tool_comparison else { return Ok(()) };
        rule.check_support().with_context(|| self.problem.name.clone())
    }

    /// The message for an interactive problem that has no interactor, and `None` for any other.
    pub fn missing_interactor_message(&self) -> Option<String> {
        if !self.settings().lacks_interactor() {
            return None;
        }
        Some(format!(
            "{} is interactive, so its cases were not run: write an interactor, and name it in \
             {} as `interactor = \"interactor.py\"`{}",
            self.problem.label(self.mode),
            display_path(&self.problem.folder.join("problem.toml")),
            if self.problem.kit.is_some() { ", or `\"kit\"`" } else { "" }
        ))
    }
}
