//! Runs programs under limits, and measures them.
//!
//! The judge does not start programs itself. It starts a *launcher*, a second `judge` process that
//! does nothing but start and watch programs. There are two reasons:
//!
//! - Unix counts a parent's memory into its child's peak, so only a small parent gives a true figure.
//! - If either the judge or the launcher is killed, the other one is left to kill the program.
//!
//! A *job* is one run of a program, with its limits and its streams. The judge holds a
//! [`Launcher`], and sends each job to the launcher's standard input as a line of JSON. The reply
//! comes back on the launcher's standard output. Each launcher has a temporary *scratch folder* for
//! the files of its jobs.
//!
//! | module | what it holds |
//! |---|---|
//! | this file, `pool` | The judge's side: one launcher, or one for each core. |
//! | `launcher` | The launcher's side, which enforces the limits. |
//! | `job`, `program`, `limits` | The values that the two sides exchange. |
//! | `inherited_streams` | How a program gets the judge's own standard input and output. |
//! | `supervisor` | The trait [`Supervisor`], which `unix` and `windows` implement. |
//! | `tail` | The last lines of a program's output, for a report. |
//!
//! An error from this module means that a program did not start, or that the launcher is gone.
//! Whatever a program does once it runs is an [`End`].

mod inherited_streams;
mod job;
pub mod launcher;
mod limits;
mod pool;
mod program;
mod supervisor;
mod tail;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use job::{InteractiveJob, InteractiveRun, Job, NonRejections, Recording, Stream};
pub use limits::{End, Limits, Usage};
pub use pool::on_each_core;
pub use program::Program;
pub use tail::tail;

use anyhow::{Context, Result, bail};
use inherited_streams::InheritableStreams;
use job::{Reply, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;
use supervisor::{Supervisor, SystemSupervisor};

const WRONG_REPLY: &str = "the judge's launcher process sent the wrong kind of reply";

/// A finished run of one program. Its files last until the launcher's next run in the same role
/// (see [`Launcher::job`]).
pub struct FinishedRun {
    pub end: End,
    pub usage: Usage,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
}

/// The error for a program that did not start.
#[derive(Debug)]
pub struct StartError {
    /// Whether that program is the interactor of an [`InteractiveJob`].
    pub is_interactor: bool,
    reason: String,
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for StartError {}

/// The judge's handle on a launcher process, which runs one `Job` or `InteractiveJob` at a
/// time.
pub struct Launcher {
    process: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

fn own_executable() -> Result<&'static PathBuf> {
    // The path is looked up only once. After cargo has replaced the file, the system would give the
    // name of the deleted file.
    static JUDGE: LazyLock<io::Result<PathBuf>> = LazyLock::new(std::env::current_exe);
    JUDGE.as_ref().context("cannot find the judge's own executable")
}

impl Launcher {
    /// Starts a launcher from this process's own executable.
    pub fn start() -> Result<Self> {
        Self::start_from(own_executable()?)
    }

    /// Starts a launcher from the executable `judge`, for a caller such as a test or a benchmark.
    pub fn start_from(judge: &Path) -> Result<Self> {
        Self::spawn(Command::new(judge).arg(launcher::ARGUMENT))
    }

    /// Starts a launcher that is attached to the judge's standard input and output, so that its
    /// jobs can use [`Stream::Inherited`] for them.
    pub fn attached() -> Result<Self> {
        let streams = InheritableStreams::new()?;
        Self::spawn(Command::new(own_executable()?).arg(launcher::ARGUMENT).args(streams.numbers()))
    }

    fn spawn(command: &mut Command) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        SystemSupervisor::shield_from_ctrl_c(command);
        let mut process = command.spawn().context("cannot start the judge's launcher process")?;
        let mut replies = BufReader::new(process.stdout.take().expect("the output is piped"));
        // A launcher's first message is the path of its scratch folder.
        let scratch: OsString =
            receive(&mut replies)?.context("the judge's launcher process did not start")?;
        Ok(Self { process, replies, scratch: scratch.into() })
    }

    /// The path of `name` in the scratch folder, which is deleted when the launcher ends.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }

    /// Writes a file in the scratch folder, and returns its path.
    pub fn write_scratch(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let file = self.scratch(name);
        // Truncating the old file instead would make ext4 write the new contents straight to disk.
        let _ = std::fs::remove_file(&file);
        std::fs::write(&file, contents).context("cannot write a temporary file")?;
        Ok(file)
    }

    /// Makes an empty folder in the scratch folder, replacing any earlier folder of that name.
    pub fn fresh_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.scratch(name);
        let _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir(&folder).context("cannot make a temporary folder")?;
        Ok(folder)
    }

    /// A job with no input, whose output goes to scratch files that are named after `role`. For
    /// the role "checker", those are `checker.out` and `checker.err`.
    pub fn job(&self, role: &str, program: &Program, limits: Limits) -> Job {
        let file = |extension| Stream::file(&self.scratch(role).with_extension(extension));
        Job {
            program: program.clone(),
            limits,
            stdin: Stream::Null,
            stdout: file("out"),
            stderr: file("err"),
            folder: None,
            output_file: None,
        }
    }

    /// Runs the [`job`](Self::job) for these arguments, with the file `input` as standard input.
    pub fn run(
        &mut self,
        role: &str,
        program: &Program,
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<FinishedRun> {
        let stdin = input.map_or(Stream::Null, Stream::file);
        self.run_job(Job { stdin, ..self.job(role, program, limits) })
    }

    /// Runs a job, and waits until all its processes have ended.
    pub fn run_job(&mut self, job: Job) -> Result<FinishedRun> {
        let stdout = job.stdout.path();
        let stderr = job.stderr.path();
        match self.request(&Request::Single(Box::new(job)))? {
            Reply::Single(end, usage) => Ok(FinishedRun { end, usage, stdout, stderr }),
            _ => bail!(WRONG_REPLY),
        }
    }

    /// Runs a solution and an interactor, each reading what the other prints.
    pub fn run_interactive(&mut self, job: InteractiveJob) -> Result<InteractiveRun> {
        match self.request(&Request::Interactive(Box::new(job)))? {
            Reply::Interactive(run) => Ok(run),
            _ => bail!(WRONG_REPLY),
        }
    }

    /// Sends a request, and waits for the reply.
    fn request(&mut self, request: &Request) -> Result<Reply> {
        // Sending fails if the launcher has died. No reply comes then, which is handled below.
        let _ = send(self.process.stdin.as_mut().expect("the input is piped"), request);
        match receive(&mut self.replies)? {
            Some(Reply::NotStarted { is_interactor, reason }) => {
                bail!(StartError { is_interactor, reason })
            }
            Some(reply) => Ok(reply),
            None => {
                SystemSupervisor::kill_abandoned_programs(&self.scratch);
                let _ = std::fs::remove_dir_all(&self.scratch);
                bail!("the judge's launcher process has stopped unexpectedly")
            }
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // `wait` first closes the launcher's input, which makes the launcher clean up and exit.
        let _ = self.process.wait();
    }
}

/// Writes a message as one line of JSON.
fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)
}

/// Reads the next message. Returns `None` if the other process has closed the pipe.
fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> Result<Option<T>> {
    match pipe.lines().next() {
        Some(line) => Ok(Some(serde_json::from_str(&line?)?)),
        None => Ok(None),
    }
}
