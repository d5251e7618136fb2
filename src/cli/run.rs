//! `judge run`.

use super::Status;
use super::watch::repeat_on_save;
use crate::cargo::{CargoPackage, Profile};
use crate::cases::{self, PassedOver};
use crate::harness::report::{Group, judge_and_print};
use crate::harness::{Referee, Repeat, Trial};
use crate::layout::package_around;
use crate::process::Program;
use crate::programs::{runnable, source_extension};
use crate::settings::{Helper, Settings};
use crate::watch::Watched;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Judge any program on the pairs directly in DIR, with no workspace
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge run --time-limit-ms 1000 cases -- python3 solve.py")]
pub struct Run {
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
    /// Build a source with overflow checks, assertions and a backtrace, and allow ten times the time
    #[arg(long)]
    debug: bool,
    /// Build and judge again on each save
    #[arg(long)]
    watch: bool,
    /// The folder with NAME.in and NAME.out (or NAME.ans)
    dir: PathBuf,
    /// The program, or its source, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    settings: Settings,
}

impl Run {
    pub fn perform(&self) -> Result<Status> {
        if self.watch {
            repeat_on_save(|watched| self.judge(watched))
        }
        self.judge(&mut Watched::default())
    }

    /// One round. It adds the files that it depends on to `watched`.
    fn judge(&self, watched: &mut Watched) -> Result<Status> {
        let settings = &self.settings;
        let helpers = settings.checker.iter().chain(&settings.interactor).map(|it| it.0.clone());
        let named = self.command.iter().map(PathBuf::from).chain(helpers);
        watched.sources.extend(named.filter(|path| path.is_file()));
        watched.roots.insert(self.dir.clone());

        let cases = cases::at_least_one(&self.dir)?;
        ensure!(
            !settings.lacks_interactor(),
            "these cases are dialogues, so they need `--interactor FILE`"
        );
        let referee = |Helper(file): &Helper| {
            Referee::of_file(file, settings, package_for(file).as_ref(), self.profile())
        };
        let mut trial = Trial::new(self.program()?, settings.clone(), self.profile())?;
        trial.checker = settings.checker.as_ref().map(referee);
        trial.interactor = settings.interactor.as_ref().map(referee);
        if settings.interactor.is_none() && !settings.has_files() {
            trial.repeat = Some(Repeat::WithInput(trial.program.clone()));
        }
        watched.sources.extend(trial.sources().cloned());
        let group = Group { origin: None, trial, cases };
        let all_passed = judge_and_print(&[group], &PassedOver::below(&self.dir), self.json)?;
        Ok(Status::passed_if(all_passed))
    }

    fn profile(&self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Release }
    }

    fn program(&self) -> Result<Program> {
        let Settings { input_file, output_file, .. } = &self.settings;
        // In a fresh folder, `solve.py` would no longer be found.
        let anchored = |word: &OsString| {
            let is_named =
                [input_file, output_file].into_iter().flatten().any(|name| *word == *name.0);
            let moves = self.settings.has_files() && !is_named && Path::new(word).is_file();
            if moves {
                std::path::absolute(word).map_or(word.clone(), Into::into)
            } else {
                word.clone()
            }
        };
        let first = Path::new(&self.command[0]);
        let program = if first.is_file() && source_extension(first).is_some() {
            runnable(first, package_for(first).as_ref(), self.profile())?
        } else if first.components().count() > 1 {
            Program::new(anchored(&self.command[0]))
        } else {
            Program::new(first)
        };
        Ok(program.with(self.command[1..].iter().map(anchored)))
    }
}

/// Only Rust has a use for the package around it.
fn package_for(file: &Path) -> Option<Arc<CargoPackage>> {
    package_around(file).filter(|_| source_extension(file) == Some("rs"))
}
