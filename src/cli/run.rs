//! `judge run`.

use super::Status;
use crate::cargo::Profile;
use crate::cases;
use crate::cases::PassedOver;
use crate::harness::Trial;
use crate::harness::report::{Group, judge_and_print};
use crate::process::Program;
use crate::programs::{runnable, source_extension};
use crate::settings::Settings;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Judge any program on the pairs directly in DIR, with no workspace
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge run --time-limit-ms 1000 cases -- python3 solve.py")]
pub struct Run {
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
    /// The folder with NAME.in and NAME.out (or NAME.ans)
    dir: PathBuf,
    /// The program, or its source, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    settings: Settings,
}

impl Run {
    pub fn perform(self) -> Result<Status> {
        let cases = cases::at_least_one(&self.dir)?;
        ensure!(
            !self.settings.lacks_interactor(),
            "these cases are dialogues, so they need `--interactor FILE`"
        );
        let trial = Trial::standalone(self.program()?, self.settings)?;
        let group = Group { origin: None, trial, cases };
        let all_passed = judge_and_print(&[group], &PassedOver::below(&self.dir), self.json)?;
        Ok(Status::passed_if(all_passed))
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
            runnable(first, None, Profile::Release)?
        } else if first.components().count() > 1 {
            Program::new(anchored(&self.command[0]))
        } else {
            Program::new(first)
        };
        Ok(program.with(self.command[1..].iter().map(anchored)))
    }
}
