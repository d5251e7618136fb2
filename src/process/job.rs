//! The requests that the judge sends to a launcher, and the launcher's replies.

use super::supervisor::Streams;
use super::{End, Limits, Program, Usage};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// One run of a program. Its paths are `OsString`s, which serde accepts even if they are not UTF-8.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub limits: Limits,
    pub stdin: Stream,
    pub stdout: Stream,
    pub stderr: Stream,
    /// The program's current folder. `None` means the judge's.
    pub folder: Option<OsString>,
    /// A file that the program writes by name. The output limit applies to it too.
    pub output_file: Option<OsString>,
}

impl Job {
    /// The command that runs the job from `executable`, which is the program's own file or a copy.
    pub(super) fn command(&self, executable: &Path, streams: Streams) -> Command {
        let mut command = self.program.command_from(executable);
        command.stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

/// What a program's standard input, output or error is connected to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Stream {
    Null,
    File(OsString),
    /// The same stream of the judge. For input and output, this needs a launcher from
    /// [`Launcher::attached`](super::Launcher::attached).
    Inherited,
}

impl Stream {
    pub fn file(path: &Path) -> Self {
        Self::File(path.into())
    }

    /// The file's path, or an empty path if the stream is not a file.
    pub fn path(&self) -> PathBuf {
        if let Self::File(path) = self { path.into() } else { PathBuf::new() }
    }
}

/// Two jobs that run at once, each reading what the other prints. Pipes take the place of their
/// `stdin` and `stdout`.
#[derive(Clone, Serialize, Deserialize)]
pub struct InteractiveJob {
    pub solution: Job,
    pub interactor: Job,
    pub non_rejections: NonRejections,
    pub record: Recording,
}

/// The exits by which an interactor accepts or gives points.
///
/// After such an exit the solution may run to its end, because it can still crash or pass a limit.
/// After any other, the verdict is decided and the solution is killed.
#[derive(Clone, Serialize, Deserialize)]
pub struct NonRejections {
    pub statuses: Vec<i32>,
    /// If the interactor has printed this text on standard error, any status counts.
    pub stderr_text: Option<String>,
}

/// How much of the dialogue between a solution and its interactor is recorded.
///
/// To record anything, the launcher must relay every message, which doubles the time of a question.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Recording {
    Nothing,
    /// The end of the dialogue is returned in [`InteractiveRun::last_lines`].
    LastLines,
    /// The whole dialogue is printed on the judge's standard output, as it happens.
    Printed,
}

/// The result of an [`InteractiveJob`].
#[derive(Serialize, Deserialize)]
pub struct InteractiveRun {
    pub solution_end: End,
    pub solution_usage: Usage,
    pub interactor_end: End,
    /// Whether the interactor ended before its input was closed. If so, it cannot have been
    /// reacting to the end of the solution.
    pub interactor_ended_before_eof: bool,
    /// The end of the dialogue, under [`Recording::LastLines`].
    pub last_lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Single(Box<Job>),
    Interactive(Box<InteractiveJob>),
}

/// The reply to a [`Request`]: the variant of the same name, or `NotStarted`.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    NotStarted { is_interactor: bool, reason: String },
    Single(End, Usage),
    Interactive(InteractiveRun),
}
