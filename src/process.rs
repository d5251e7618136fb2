//! Runs programs under limits, and measures them.
//!
//! Programs are started by a launcher: a second, idle `judge` process. The kernel counts a parent's
//! memory into its child's peak, so only a small parent gives a true figure. A launcher also
//! outlives the judge just long enough to end the program, however the judge itself ended.

pub mod launcher;
mod limits;
#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(not(unix), path = "process/portable.rs")]
mod os;
mod program;

pub use limits::{End, Limits, Usage};
pub use program::Program;

use crate::text::printable;
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;

#[derive(Serialize, Deserialize)]
struct Request {
    program: Program,
    input: Option<OsString>,
    stdout: OsString,
    stderr: OsString,
    limits: Limits,
}

type Reply = Result<(End, Usage), String>;

/// A finished run. Its files last until the launcher's next run in the same role.
pub struct Run {
    pub end: End,
    pub usage: Usage,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
}

/// The last lines of a run's output, fit to print.
pub fn tail(path: &Path) -> Vec<String> {
    const BYTES: u64 = 4096;
    const LINES: usize = 10;
    let mut bytes = Vec::new();
    // A tail is a courtesy: one that cannot be read is left out.
    let _ = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES)))?;
        file.read_to_end(&mut bytes)
    });
    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(LINES)..].iter().map(|line| printable(line, 200)).collect()
}

/// The judge's end of a launcher, which runs one program at a time.
pub struct Launcher {
    process: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

impl Launcher {
    /// Starts a launcher from this process's own executable.
    pub fn start() -> Result<Self> {
        // Asked again after cargo has replaced the file, the system would name the deleted one.
        static JUDGE: LazyLock<io::Result<PathBuf>> = LazyLock::new(std::env::current_exe);
        Self::start_from(JUDGE.as_ref().context("cannot find the judge's own executable")?)
    }

    pub fn start_from(judge: &Path) -> Result<Self> {
        let mut command = Command::new(judge);
        command.arg(launcher::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        os::shield_from_ctrl_c(&mut command);
        let mut process = command.spawn().context("cannot start a launcher")?;
        let mut replies = BufReader::new(process.stdout.take().expect("it is piped"));
        let scratch: OsString = receive(&mut replies)?.context("the launcher did not start")?;
        Ok(Self { process, replies, scratch: scratch.into() })
    }

    /// A path in a folder that goes when the launcher does.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }

    /// `role` names the files that catch the output. An error means that the program did not start.
    pub fn run(
        &mut self,
        role: &str,
        program: &Program,
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<Run> {
        let [stdout, stderr] = ["out", "err"].map(|kind| self.scratch(role).with_extension(kind));
        let request = Request {
            program: program.clone(),
            input: input.map(Into::into),
            stdout: stdout.clone().into(),
            stderr: stderr.clone().into(),
            limits,
        };
        send(self.process.stdin.as_mut().expect("it is piped"), &request)?;
        let reply: Reply = receive(&mut self.replies)?.context("the launcher has stopped")?;
        let (end, usage) = reply.map_err(|reason| anyhow!(reason))?;
        Ok(Run { end, usage, stdout, stderr })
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
