//! What the judge asks of a launcher, and what it hears back.

use super::supervisor::Streams;
use super::{End, Limits, Program, Usage};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// One program's run. Paths are `OsString`s, which serde takes even if they are not UTF-8.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub limits: Limits,
    pub stdin: Stream,
    pub stdout: Stream,
    pub stderr: Stream,
    /// Where it runs, if not where the judge does.
    pub folder: Option<OsString>,
    /// A file that the output limit holds for too.
    pub output_file: Option<OsString>,
}

impl Job {
    /// The command that runs it from `executable`, which is the program's own file or a copy.
    pub(super) fn command(&self, executable: &Path, [stdin, stdout, stderr]: Streams) -> Command {
        let mut command = self.program.command_from(executable);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Stream {
    Null,
    File(OsString),
    /// The judge's own, which takes an attached launcher.
    Judges,
}

impl Stream {
    pub fn file(path: &Path) -> Self {
        Self::File(path.into())
    }

    /// Empty unless it is a file.
    pub fn path(&self) -> PathBuf {
        if let Self::File(path) = self { path.into() } else { PathBuf::new() }
    }
}

/// Two jobs, whose standard input and output are each other's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Meeting {
    pub solution: Job,
    pub interactor: Job,
    pub approval: Approval,
    pub record: Record,
}

/// The ends of an interactor after which the solution may finish, since its own end still counts.
#[derive(Clone, Serialize, Deserialize)]
pub struct Approval {
    pub statuses: Vec<i32>,
    /// With this text on its standard error, any status will do.
    pub text: Option<String>,
}

/// What becomes of the dialogue. Listening in takes a relay, which doubles a question's time.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Record {
    Nothing,
    LastLines,
    /// All of it goes to the judge's standard output.
    Aloud,
}

/// How a meeting went.
#[derive(Serialize, Deserialize)]
pub struct Conversation {
    pub solution: End,
    pub usage: Usage,
    pub interactor: End,
    /// The interactor ended before it could learn that the solution had.
    pub is_unprompted: bool,
    pub last_lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Alone(Box<Job>),
    Joined(Box<Meeting>),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    NotStarted { is_interactor: bool, reason: String },
    Ran(End, Usage),
    Met(Conversation),
}
