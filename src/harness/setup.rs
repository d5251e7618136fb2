//! Makes a trial of a problem's files, its settings and the user's flags.

use super::Trial;
use super::protocol::Referee;
use super::trial::Repeat;
use crate::cargo::{self, Profile};
use crate::problem::{Mode, Problem};
use crate::process::{Limits, Program};
use crate::programs::{own_command, runnable, runnable_referee};
use crate::settings::{Helper, Protocol, Settings};
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use std::path::PathBuf;

/// Code built for a debugger is about this much slower.
const DEBUG_SLOWDOWN: u32 = 10;

// What the flags of `test`, `exec` and `stress` change. A doc comment would become their help.
#[derive(Default, clap::Args)]
pub struct Overrides {
    /// Judge this program or source in the place of main.rs
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,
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
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub mode: &'a Mode,
    pub profile: Profile,
    pub overrides: &'a Overrides,
}

impl Setup<'_> {
    pub fn settings(&self) -> Settings {
        self.overrides.settings.over(&self.mode.settings)
    }

    /// Builds the solution.
    pub fn solution(&self) -> Result<Program> {
        match &self.overrides.solution {
            Some(file) => runnable(file, Some(self.workspace), self.profile),
            None => cargo::build_solution(self.workspace, self.profile, &self.problem.name),
        }
    }

    /// The profile of all programs but the solution.
    pub fn helpers_profile(&self) -> Profile {
        if self.profile == Profile::Debug { Profile::Release } else { self.profile }
    }

    pub fn kit(&self) -> Result<Program> {
        cargo::build_kit(self.workspace, self.helpers_profile(), &self.problem.name, self.mode)
    }

    /// How `solution` is run, for those who need no verdict. It builds nothing.
    pub fn unrefereed(&self, solution: &Program) -> Result<Trial> {
        Trial::unrefereed(solution.with(self.mode.arguments()), self.settings())
    }

    /// How `solution` is judged. It builds the checker and the interactor.
    pub fn trial(&self, solution: &Program) -> Result<Trial> {
        let settings = self.settings();
        let referee = |helper: &Option<Helper>, command| match helper {
            Some(helper) if helper.is_kit() => anyhow::Ok(Some(Referee {
                program: Ok(self.kit()?.with([command])),
                protocol: Protocol::Testlib,
                validator_arguments: Vec::new(),
            })),
            _ => Ok(Referee::of_file(
                helper,
                &settings,
                Some(self.workspace),
                self.helpers_profile(),
            )),
        };
        // A kit's interactor leaves nothing for a checker to judge.
        let checker = settings
            .checker
            .clone()
            .filter(|_| !settings.interactor.as_ref().is_some_and(Helper::is_kit));
        let mut trial = Trial {
            checker: referee(&checker, "check")?,
            interactor: referee(&settings.interactor, "interact")?,
            repeat: Some(Repeat::WithPath(self.exec_command())),
            ..self.unrefereed(solution)?
        };
        if self.profile == Profile::Debug {
            let Limits { cpu, wall, .. } = trial.limits;
            trial.limits =
                Limits { cpu: cpu * DEBUG_SLOWDOWN, wall: wall * DEBUG_SLOWDOWN, ..trial.limits };
        }
        Ok(trial)
    }

    fn exec_command(&self) -> Program {
        let Overrides { solution, settings, .. } = self.overrides;
        let solution = solution.iter().flat_map(|file| ["--solution".as_ref(), file.as_os_str()]);
        let debug = (self.profile != Profile::Release).then_some("--debug");
        let command = own_command().with(["exec"]).with(self.mode.arguments()).with(debug);
        command.with(solution).with(settings.flags()).with([&self.problem.name])
    }

    /// What to say of cases that are dialogues, while there is no interactor.
    pub fn lack_of_interactor(&self) -> Option<String> {
        let (label, name) = (self.problem.label(self.mode), &self.problem.name);
        self.settings().lacks_interactor().then(|| {
            format!("{label} is interactive, so its cases were not run: write an interactor, and name it in \
                     problems/{name}/problem.toml as `interactor = \"interactor.py\"`, or `\"kit\"`")
        })
    }
}

impl Trial {
    /// For a program outside any workspace.
    pub fn standalone(program: Program, settings: Settings) -> Result<Self> {
        let referee = |helper| Referee::of_file(helper, &settings, None, Profile::Release);
        let is_plain = settings.interactor.is_none() && !settings.has_files();
        Ok(Self {
            checker: referee(&settings.checker),
            interactor: referee(&settings.interactor),
            repeat: is_plain.then(|| Repeat::WithInput(program.clone())),
            ..Self::unrefereed(program, settings.clone())?
        })
    }

    fn unrefereed(program: Program, settings: Settings) -> Result<Self> {
        if let Some((_, reason)) = settings.conflict() {
            bail!(reason);
        }
        Ok(Self {
            program,
            repeat: None,
            limits: settings.limits(),
            settings,
            checker: None,
            interactor: None,
        })
    }
}

impl Referee {
    fn of_file(
        helper: &Option<Helper>,
        settings: &Settings,
        workspace: Option<&Workspace>,
        profile: Profile,
    ) -> Option<Self> {
        let program = runnable_referee(&helper.as_ref()?.0, workspace, profile)
            .map_err(|error| format!("{error:#}"));
        let words =
            settings.output_validator_args.as_deref().unwrap_or_default().split_whitespace();
        Some(Self {
            program,
            protocol: settings.protocol.unwrap_or_default(),
            validator_arguments: words.map(str::to_owned).collect(),
        })
    }
}
