//! The code that runs in the launcher process. It takes requests from the judge, starts each
//! program, and polls the program until it ends or passes a limit.
//!
//! This file runs a single program. `interaction` runs a solution with an interactor, and `relay`
//! has the pipes between those two.

mod interaction;
mod relay;

use super::inherited_streams::JudgeStreams;
use super::job::{Reply, Request};
use super::supervisor::{Side, Streams, Supervisor, SystemSupervisor};
use super::{End, Job, Limits, StartError, Stream, Usage, receive, send};
use crate::shell;
use crate::text::display_path;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// The argument that makes `judge` a launcher.
pub const ARGUMENT: &str = "__launcher";

/// How often a running program is checked against its limits.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The launcher's main function. It serves requests until the judge closes its input or ends.
pub fn serve() -> Result<()> {
    // Any further arguments follow the executable's name and `ARGUMENT`.
    let judge_streams = JudgeStreams::from_numbers(std::env::args().skip(2))?;
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mut runner = Runner { supervisor: SystemSupervisor::new(scratch.path())?, judge_streams };

    // Sending fails if the judge has ended. That is no error, since nobody needs the reply then.
    let mut is_judge_listening = send(&mut io::stdout(), &scratch.path().as_os_str()).is_ok();
    while is_judge_listening && let Some(request) = receive(&mut io::stdin().lock())? {
        let result = match request {
            Request::Single(job) => runner.run(&job),
            Request::Interactive(job) => {
                interaction::run(&mut runner, &job).map(Reply::Interactive)
            }
        };
        // After an error, a program may still be running.
        runner.supervisor.kill_all();
        let reply = match result {
            Ok(reply) => reply,
            Err(error) => match error.downcast() {
                Ok(StartError { is_interactor, reason }) => {
                    Reply::NotStarted { is_interactor, reason }
                }
                Err(_) if runner.supervisor.must_exit() => break,
                Err(error) => return Err(error),
            },
        };
        is_judge_listening = send(&mut io::stdout(), &reply).is_ok();
    }
    Ok(())
}

/// Starts programs, and checks them against their limits.
struct Runner {
    supervisor: SystemSupervisor,
    /// Only an attached launcher has these.
    judge_streams: Option<JudgeStreams>,
}

/// The pipes that connect a program with the other side of a dialogue.
struct Pipes {
    stdin: Stdio,
    stdout: Stdio,
}

impl Runner {
    /// Runs a single program. None of its streams is a pipe that the launcher would have to serve,
    /// so the program can neither block on one nor keep the judge waiting.
    fn run(&mut self, job: &Job) -> Result<Reply> {
        self.start(Side::Solution, job, None)?;
        let start = Instant::now();
        let end = loop {
            self.wait(POLL_INTERVAL, &[job])?;
            let is_past_wall_limit = start.elapsed() > job.limits.wall;
            if let Some(end) = self.end_of(Side::Solution, job) {
                break end;
            }
            if is_past_wall_limit {
                break End::WallLimit;
            }
        };
        let (end, usage) = self.finish(job, end);
        Ok(Reply::Single(end, usage))
    }

    /// Starts the job's program, or fails with a [`StartError`]. If there are `pipes`, they take
    /// the place of the job's standard input and output.
    fn start(&mut self, side: Side, job: &Job, pipes: Option<Pipes>) -> Result<(), StartError> {
        let result = self.open_streams(job, pipes).and_then(|streams| {
            self.supervisor
                .start(side, job, streams)
                .with_context(|| format!("cannot run {}", shell::quote(job.program.path())))
        });
        result.map_err(|error| StartError {
            is_interactor: side == Side::Interactor,
            reason: format!("{error:#}"),
        })
    }

    fn open_streams(&self, job: &Job, pipes: Option<Pipes>) -> Result<Streams> {
        let Pipes { stdin, stdout } = match pipes {
            Some(pipes) => pipes,
            None => Pipes { stdin: self.open_stdin(job)?, stdout: self.open_stdout(job)? },
        };
        let stderr = match &job.stderr {
            Stream::Null => Stdio::null(),
            // The launcher's own standard error is the judge's.
            Stream::Inherited => Stdio::inherit(),
            Stream::File(path) => create_output_file(path.as_ref())?.into(),
        };
        Ok(Streams { stdin, stdout, stderr })
    }

    fn open_stdin(&self, job: &Job) -> Result<Stdio> {
        Ok(match &job.stdin {
            Stream::Null => Stdio::null(),
            Stream::Inherited => self.attached_streams().stdin.try_clone()?.into(),
            Stream::File(path) => File::open(path)
                .with_context(|| format!("cannot read {}", display_path(path.as_ref())))?
                .into(),
        })
    }

    fn open_stdout(&self, job: &Job) -> Result<Stdio> {
        Ok(match &job.stdout {
            Stream::Null => Stdio::null(),
            Stream::Inherited => self.attached_streams().stdout.try_clone()?.into(),
            Stream::File(path) => create_output_file(path.as_ref())?.into(),
        })
    }

    fn attached_streams(&self) -> &JudgeStreams {
        self.judge_streams.as_ref().expect("only an attached launcher gets such a job")
    }

    /// Waits until a process ends, for `timeout` at most. An error means that the launcher must
    /// exit.
    fn wait(&mut self, timeout: Duration, running_jobs: &[&Job]) -> Result<()> {
        let has_process_ended = self.supervisor.wait(timeout);
        if !has_process_ended {
            for job in running_jobs {
                empty_if_too_long(&job.stderr.path());
            }
        }
        ensure!(!self.supervisor.must_exit(), "the launcher was told to stop");
        Ok(())
    }

    /// How the program has ended, or else the limit that it has passed. The caller must check the
    /// limit on wall-clock time.
    fn end_of(&self, side: Side, job: &Job) -> Option<End> {
        self.supervisor.end(side).or_else(|| exceeded_limit(self.supervisor.usage(side), job))
    }

    /// Kills all processes that are left, and returns the solution's final end and usage.
    fn finish(&mut self, job: &Job, end: End) -> (End, Usage) {
        let usage = self.supervisor.kill_all();
        match exceeded_limit(usage, job) {
            // The solution passed a limit after the last poll, and then ended by itself.
            Some(limit) if end.is_natural() => (limit, usage),
            _ => (end, usage),
        }
    }
}

/// The file is opened for appending, so that [`empty_if_too_long`] can truncate it while it is
/// written.
fn create_output_file(path: &Path) -> io::Result<File> {
    // Truncating the old file instead would make ext4 write the new contents straight to disk.
    let _ = fs::remove_file(path);
    File::options().append(true).create_new(true).open(path)
}

/// Standard error has no limit, because debug text is not a fault. It must not fill the disk,
/// though, and only its last lines are ever shown.
fn empty_if_too_long(stderr: &Path) {
    if is_longer_than(stderr, Limits::HELPER.output_mib) {
        let _ = File::create(stderr);
    }
}

/// The limit on memory, output or CPU time that the job has passed, checked in that order.
fn exceeded_limit(usage: Usage, job: &Job) -> Option<End> {
    let mut outputs = job.output_file.iter().map(Into::into).chain([job.stdout.path()]);
    if usage.memory_kib > job.limits.memory_kib {
        Some(End::MemoryLimit)
    } else if outputs.any(|path| is_longer_than(&path, job.limits.output_mib)) {
        Some(End::OutputLimit)
    } else if usage.cpu > job.limits.cpu {
        Some(End::CpuLimit)
    } else {
        None
    }
}

fn is_longer_than(path: &Path, mebibytes: u64) -> bool {
    path.metadata().is_ok_and(|file| file.len() > mebibytes << 20)
}
