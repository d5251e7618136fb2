//! A command line as a value that can be cloned, extended, printed and sent to a launcher.
//!
//! A program that the judge has built is *pinned*: it runs from a private copy of its executable.
//! So a long `judge stress` keeps running the same build, even if `judge test` rebuilds the file.

use crate::files::LockedFolder;
use crate::shell;
use crate::text::display_path;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// The program's path, and then its arguments.
    words: Vec<OsString>,
    environment: Vec<(String, OsString)>,
    /// The private copy of a pinned program, which is run instead of the first word.
    pinned_file: Option<OsString>,
    /// The folder of `pinned_file`. It is deleted when the last program that uses it is dropped.
    #[serde(skip)]
    _pinned_folder: Option<Arc<LockedFolder>>,
    /// The files that the program was built from, as far as they are known.
    #[serde(skip)]
    sources: Arc<[PathBuf]>,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self {
            words: vec![path.into()],
            environment: Vec::new(),
            pinned_file: None,
            _pinned_folder: None,
            sources: Arc::default(),
        }
    }

    /// The same program with further arguments.
    pub fn with(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.words.extend(arguments.into_iter().map(Into::into));
        program
    }

    /// The same program with a further environment variable.
    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    pub fn with_sources(self, sources: Vec<PathBuf>) -> Self {
        Self { sources: sources.into(), ..self }
    }

    /// Pins the program in a new temporary folder beside its executable.
    pub fn pinned(self) -> Result<Self> {
        let folder = LockedFolder::new_in(&self.path().with_file_name(""))?;
        self.pinned_in(&Arc::new(folder))
    }

    /// Pins the program in `folder`, which programs with different file names may share.
    pub fn pinned_in(self, folder: &Arc<LockedFolder>) -> Result<Self> {
        let file = folder.path().join(self.path().file_name().unwrap_or_default());
        link_or_copy(self.path(), &file)
            .with_context(|| format!("cannot copy {}", display_path(self.path())))?;
        Ok(Self { pinned_file: Some(file.into()), _pinned_folder: Some(folder.clone()), ..self })
    }

    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    pub fn arguments(&self) -> &[OsString] {
        &self.words[1..]
    }

    /// The path that the user knows the program by, even if it is pinned.
    pub fn path(&self) -> &Path {
        self.words[0].as_ref()
    }

    /// The judge's own copy of the executable. Every program that the judge has built has one.
    pub(super) fn pinned_file(&self) -> Option<&Path> {
        self.pinned_file.as_ref().map(Path::new)
    }

    /// The file that is actually run.
    pub(super) fn executable(&self) -> &Path {
        self.pinned_file().unwrap_or(self.path())
    }

    pub fn command(&self) -> Command {
        self.command_from(self.executable())
    }

    /// The command that runs `executable` with this program's arguments and variables.
    pub(super) fn command_from(&self, executable: &Path) -> Command {
        let mut command = Command::new(executable);
        command.args(self.arguments()).envs(self.environment.iter().cloned());
        command
    }
}

/// A hard link is as good as a copy here. Cargo and the judge's cache never write into an old
/// executable but replace it with a new file, so the link keeps the old contents.
fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    // Windows may refuse to replace a file while a link to it is running.
    if cfg!(unix) {
        match fs::hard_link(from, to) {
            // Some file systems, such as exFAT, have no hard links.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {}
            linked => return linked,
        }
    }
    fs::copy(from, to).map(drop)
}

/// Prints the command line, quoted so that the user can paste it into a shell.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&shell::quote_program(self.path()))?;
        for argument in self.arguments() {
            write!(f, " {}", shell::quote(argument))?;
        }
        Ok(())
    }
}
