//! `judge run`, which judges any command on a folder of cases. It knows no problem, so all of its
//! settings come from flags.

use super::watch::repeat_on_save;
use super::{Status, help};
use crate::cargo::{CargoPackage, Profile};
use crate::cases::{self, SkippedCases};
use crate::harness::report::{Group, judge_and_print};
use crate::harness::{Referee, RepeatCommand, Trial};
use crate::layout::package_around;
use crate::process::Program;
use crate::programs::{runnable, source_extension};
use crate::settings::{RefereeSource, Settings};
use crate::watch::WatchList;
use anyhow::{Result, ensure};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Judge any program on the cases in a folder
///
/// This works anywhere, with nothing set up. Cases in subfolders of DIR are counted, but not run.
#[derive(clap::Args)]
#[command(after_help = help::footer(
    &["judge run cases -- solve.cpp", "judge run --time-limit-ms 1000 cases -- python3 solve.py"],
    &[help::CASE],
))]
pub struct Run {
    /// Print each case's result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Build a source with overflow checks, assertions and a backtrace, and allow ten times the
    /// time limit
    #[arg(long)]
    debug: bool,
    /// Keep running, and judge again whenever you save a source or a case
    #[arg(long)]
    watch: bool,
    /// The folder with the cases
    dir: PathBuf,
    /// The program to judge, and its arguments. It may be a source file: .rs, .cpp, .cc, .c or .py
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    settings: Settings,
}

impl Run {
    pub fn execute(&self) -> Result<Status> {
        if self.watch {
            repeat_on_save(|watched| self.judge_once(watched))
        }
        self.judge_once(&mut WatchList::default())
    }

    /// Builds and judges the program, and adds the files that the result depends on to `watched`.
    fn judge_once(&self, watched: &mut WatchList) -> Result<Status> {
        // These are added before anything can fail, so that `--watch` notices the user's fix.
        watched.sources.extend(self.named_files());
        watched.roots.insert(self.dir.clone());

        let cases = cases::in_nonempty_folder(&self.dir)?;
        let trial = self.build_trial()?;
        watched.sources.extend(trial.sources().cloned());
        let group = Group { origin: None, trial, cases };
        let all_passed = judge_and_print(&[group], &SkippedCases::below(&self.dir), self.json)?;
        Ok(Status::passed_if(all_passed))
    }

    /// The existing files among the command's words, the checker and the interactor.
    fn named_files(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.command.iter().map(PathBuf::from).collect();
        for RefereeSource(path) in self.settings.checker.iter().chain(&self.settings.interactor) {
            paths.push(path.clone());
        }
        paths.retain(|path| path.is_file());
        paths
    }

    /// Builds the program, and any checker and interactor.
    fn build_trial(&self) -> Result<Trial> {
        let settings = &self.settings;
        ensure!(
            !settings.lacks_interactor(),
            "these cases are interactive, so they need `--interactor FILE`"
        );
        let build_referee = |RefereeSource(file): &RefereeSource| {
            Referee::of_file(file, settings, package_for(file).as_ref(), self.profile())
        };
        let mut trial = Trial::new(self.build_program()?, settings.clone(), self.profile())?;
        trial.checker = settings.checker.as_ref().map(build_referee);
        trial.interactor = settings.interactor.as_ref().map(build_referee);
        // `PROGRAM < CASE.in` repeats a run only if the program reads its input that way.
        if settings.interactor.is_none() && !settings.uses_named_files() {
            trial.repeat = Some(RepeatCommand::WithInput(trial.program.clone()));
        }
        Ok(trial)
    }

    fn profile(&self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Release }
    }

    /// The command to judge. If its first word is a source, that is built.
    fn build_program(&self) -> Result<Program> {
        let first = Path::new(&self.command[0]);
        let program = if first.is_file() && source_extension(first).is_some() {
            runnable(first, package_for(first).as_ref(), self.profile())?
        } else if first.components().count() > 1 {
            Program::new(self.absolute_if_needed(first.as_os_str()))
        } else {
            // A bare name, such as `python3`, is looked for in `PATH`.
            Program::new(first)
        };
        let arguments = self.command[1..].iter().map(|word| self.absolute_if_needed(word));
        Ok(program.with(arguments))
    }

    /// With `--input-file` or `--output-file`, each case runs in a fresh folder, where the
    /// `solve.py` of `python3 solve.py` would not be found. So a word that names a file is then
    /// made absolute, unless it names the input or the output file, which do lie in the fresh
    /// folder.
    fn absolute_if_needed(&self, word: &OsStr) -> OsString {
        let Settings { input_file, output_file, .. } = &self.settings;
        let is_input_or_output =
            input_file.iter().chain(output_file).any(|name| word == name.0.as_str());
        if self.settings.uses_named_files()
            && !is_input_or_output
            && Path::new(word).is_file()
            && let Ok(absolute) = std::path::absolute(word)
        {
            return absolute.into();
        }
        word.to_owned()
    }
}

/// The cargo package whose crates `file` may use. Only a Rust source has one.
fn package_for(file: &Path) -> Option<Arc<CargoPackage>> {
    package_around(file).filter(|_| source_extension(file) == Some("rs"))
}
