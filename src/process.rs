//! Runs programs under limits, and measures them.
//!
//! Programs are started by a launcher: a second, idle `judge` process. The kernel counts a parent's
//! memory into its child's peak, so only a small parent gives a true figure. A launcher also
//! outlives the judge just long enough to end the program, however the judge itself ended.

pub mod launcher;
#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(not(unix), path = "process/portable.rs")]
mod os;

use crate::text::{printable, shell_word};
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

pub const MAX_OUTPUT_MIB: u64 = 64;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program(pub Vec<OsString>);

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self(vec![path.into()])
    }

    pub fn with(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self(self.0.iter().cloned().chain(arguments.into_iter().map(Into::into)).collect())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(shell_word).collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
}

impl Limits {
    /// For checkers, generators and brute forces.
    pub const HELPER: Self =
        Self { cpu: Duration::from_secs(10), wall: Duration::from_secs(10), memory_kib: 2 << 20 };

    pub fn new(time_ms: u32, memory_mb: u32) -> Self {
        let cpu = Duration::from_millis(time_ms.into());
        // The margin lets a program with a tiny limit start on a busy machine.
        let wall = cpu * 3 + Duration::from_millis(200);
        Self { cpu, wall, memory_kib: u64::from(memory_mb) << 10 }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Of all the program's processes together.
    pub cpu: Duration,
    /// The peak resident memory of its largest process.
    pub memory_kib: u64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    Signal(String),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}

impl End {
    pub fn describe(&self, limits: Limits) -> String {
        match self {
            Self::Exit(status) => format!("ended with exit status {status}"),
            Self::Signal(name) => format!("was killed by {name}"),
            Self::CpuLimit => format!("took more than {} ms of CPU time", limits.cpu.as_millis()),
            Self::WallLimit => format!("was still running after {} ms", limits.wall.as_millis()),
            Self::MemoryLimit => format!("took more than {} MiB", limits.memory_kib >> 10),
            Self::OutputLimit => format!("printed more than {MAX_OUTPUT_MIB} MiB"),
        }
    }
}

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
