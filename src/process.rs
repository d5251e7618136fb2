//! Runs programs under limits, and measures them.
//!
//! Programs are started by a launcher: a second, idle `judge` process. Unix counts a parent's memory
//! into its child's peak, so only a small parent gives a true figure. Each of the two ends the
//! program if the other is ended. What depends on the system is behind the trait [`Supervisor`].
//!
//! An error from this module means that a program did not start, or that the launcher is gone.
//! Whatever a program does once it runs is an [`End`].

mod job;
pub mod launcher;
mod lent_streams;
mod limits;
mod pool;
mod program;
mod supervisor;
mod tail;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use job::{Approval, Conversation, Job, Meeting, Record, Stream};
pub use limits::{End, Limits, Usage};
pub use pool::on_each_core;
pub use program::Program;
pub use tail::tail;

use anyhow::{Context, Result, bail};
use job::{Reply, Request};
use lent_streams::LentStreams;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;
use supervisor::{Supervisor, SystemSupervisor};

/// A finished run. Its files last until the launcher's next run in the same role.
pub struct Finished {
    pub end: End,
    pub usage: Usage,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
}

/// The error for a program that did not start.
#[derive(Debug)]
pub struct NotStarted {
    pub is_interactor: bool,
    reason: String,
}

impl fmt::Display for NotStarted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for NotStarted {}

/// The judge's end of a launcher, which runs one job or one meeting at a time.
pub struct Launcher {
    process: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

fn own_executable() -> Result<&'static PathBuf> {
    // Asked again after cargo has replaced the file, the system would name the deleted one.
    static JUDGE: LazyLock<io::Result<PathBuf>> = LazyLock::new(std::env::current_exe);
    JUDGE.as_ref().context("cannot find the judge's own executable")
}

impl Launcher {
    /// Starts a launcher from this process's own executable.
    pub fn start() -> Result<Self> {
        Self::start_from(own_executable()?)
    }

    pub fn start_from(judge: &Path) -> Result<Self> {
        Self::spawn(Command::new(judge).arg(launcher::ARGUMENT))
    }

    /// One whose programs can have [`Stream::Judges`].
    pub fn attached() -> Result<Self> {
        let lent = LentStreams::new()?;
        Self::spawn(Command::new(own_executable()?).arg(launcher::ARGUMENT).args(lent.numbers()))
    }

    fn spawn(command: &mut Command) -> Result<Self> {
        SystemSupervisor::shield_from_ctrl_c(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut process = command.spawn().context("cannot start a launcher")?;
        let mut replies = BufReader::new(process.stdout.take().expect("it is piped"));
        let scratch: OsString = receive(&mut replies)?.context("the launcher did not start")?;
        Ok(Self { process, replies, scratch: scratch.into() })
    }

    /// A path in a folder that goes when the launcher does.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }

    /// Writes a file there.
    pub fn write_scratch(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let file = self.scratch(name);
        // Truncating instead would make ext4 write the new contents straight to disk.
        let _ = std::fs::remove_file(&file);
        std::fs::write(&file, contents).context("cannot write a temporary file")?;
        Ok(file)
    }

    /// An empty folder there.
    pub fn fresh_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.scratch(name);
        let _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir(&folder).context("cannot make a temporary folder")?;
        Ok(folder)
    }

    /// A job with no input, whose output goes to files that are named after `role`.
    pub fn job(&self, role: &str, program: &Program, limits: Limits) -> Job {
        let [stdout, stderr] =
            ["out", "err"].map(|kind| Stream::file(&self.scratch(role).with_extension(kind)));
        Job {
            program: program.clone(),
            limits,
            stdin: Stream::Null,
            stdout,
            stderr,
            folder: None,
            output_file: None,
        }
    }

    pub fn run(
        &mut self,
        role: &str,
        program: &Program,
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<Finished> {
        self.perform(Job {
            stdin: input.map_or(Stream::Null, Stream::file),
            ..self.job(role, program, limits)
        })
    }

    pub fn perform(&mut self, job: Job) -> Result<Finished> {
        let (stdout, stderr) = (job.stdout.path(), job.stderr.path());
        let Reply::Ran(end, usage) = self.ask(&Request::Alone(Box::new(job)))? else {
            bail!("the launcher is confused")
        };
        Ok(Finished { end, usage, stdout, stderr })
    }

    /// Runs a solution and an interactor, each reading what the other prints.
    pub fn join(&mut self, meeting: Meeting) -> Result<Conversation> {
        let Reply::Met(conversation) = self.ask(&Request::Joined(Box::new(meeting)))? else {
            bail!("the launcher is confused")
        };
        Ok(conversation)
    }

    fn ask(&mut self, request: &Request) -> Result<Reply> {
        // If it has gone, that shows below.
        let _ = send(self.process.stdin.as_mut().expect("it is piped"), request);
        match receive(&mut self.replies)? {
            Some(Reply::NotStarted { is_interactor, reason }) => {
                bail!(NotStarted { is_interactor, reason })
            }
            Some(reply) => Ok(reply),
            None => {
                SystemSupervisor::stop_abandoned_programs(&self.scratch);
                let _ = std::fs::remove_dir_all(&self.scratch);
                bail!("the launcher has stopped")
            }
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Waiting closes its input first, which tells it to clean up.
        let _ = self.process.wait();
    }
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)
}

fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> Result<Option<T>> {
    Ok(pipe.lines().next().transpose()?.map(|line| serde_json::from_str(&line)).transpose()?)
}
