//! The launcher's own end: takes requests from the judge, and watches each program until it ends.

mod meeting;
mod relay;

use super::job::{Reply, Request};
use super::lent_streams;
use super::supervisor::{Side, Supervisor, SystemSupervisor};
use super::{End, Job, Limits, NotStarted, Stream, Usage, receive, send};
use crate::shell;
use crate::text::shown;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// The argument that makes `judge` a launcher.
pub const ARGUMENT: &str = "__launcher";

/// How often a running program is held against its limits.
const TICK: Duration = Duration::from_millis(5);

struct Host {
    supervisor: SystemSupervisor,
    /// The judge's standard input and output, if it has lent them.
    lent: Vec<File>,
}

pub fn serve() -> Result<()> {
    let numbers = std::env::args().skip(2);
    let lent = numbers.map(|number| lent_streams::borrow(&number)).collect::<Result<_>>()?;
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mut host = Host { supervisor: SystemSupervisor::new(scratch.path())?, lent };
    // A judge that has gone needs no reply.
    let mut is_heard = send(&mut io::stdout(), &scratch.path().as_os_str()).is_ok();
    while is_heard && let Some(request) = receive(&mut io::stdin().lock())? {
        let reply = match request {
            Request::Alone(job) => host.run(&job),
            Request::Joined(meeting) => meeting::hold(&mut host, &meeting).map(Reply::Met),
        };
        host.supervisor.stop_all();
        let reply = match reply.map_err(anyhow::Error::downcast) {
            Ok(reply) => reply,
            Err(Ok(NotStarted { is_interactor, reason })) => {
                Reply::NotStarted { is_interactor, reason }
            }
            Err(Err(_)) if host.supervisor.is_dismissed() => break,
            Err(Err(error)) => return Err(error),
        };
        is_heard = send(&mut io::stdout(), &reply).is_ok();
    }
    Ok(())
}

impl Host {
    /// No stream is a pipe of ours, so no program can block on one or keep the judge waiting.
    fn run(&mut self, job: &Job) -> Result<Reply> {
        self.start(Side::Solution, job, None)?;
        let start = Instant::now();
        let end = loop {
            self.tick(TICK, &[job])?;
            let overtime = (start.elapsed() > job.limits.wall).then_some(End::WallLimit);
            if let Some(end) = self.end_of(Side::Solution, job).or(overtime) {
                break end;
            }
        };
        let (end, usage) = self.settle(job, end);
        Ok(Reply::Ran(end, usage))
    }

    /// `pipes` take the place of the job's standard input and output.
    fn start(&mut self, side: Side, job: &Job, pipes: Option<[Stdio; 2]>) -> Result<()> {
        let spawn = || -> Result<()> {
            let [stdin, stdout] = match pipes {
                Some(pipes) => pipes,
                None => [self.open(&job.stdin, 0)?, self.open(&job.stdout, 1)?],
            };
            let streams = [stdin, stdout, self.open(&job.stderr, 2)?];
            let started = self.supervisor.start(side, job, streams);
            started.with_context(|| format!("cannot run {}", shell::quote(job.program.path())))
        };
        let is_interactor = side == Side::Interactor;
        spawn().map_err(|error| NotStarted { is_interactor, reason: format!("{error:#}") })?;
        Ok(())
    }

    /// What a program gets for its stream of this number.
    fn open(&self, stream: &Stream, number: usize) -> Result<Stdio> {
        let path = stream.path();
        Ok(match (stream, number) {
            (Stream::Null, _) => Stdio::null(),
            (Stream::Judges, 2) => Stdio::inherit(),
            (Stream::Judges, _) => self.lent[number].try_clone()?.into(),
            (Stream::File(_), 0) => {
                File::open(&path).with_context(|| format!("cannot read {}", shown(&path)))?.into()
            }
            (Stream::File(_), _) => {
                // Truncating instead would make ext4 write the new contents straight to disk.
                let _ = fs::remove_file(&path);
                File::options().append(true).create_new(true).open(path)?.into()
            }
        })
    }

    /// Waits a moment, or until a process ends. An error means that the launcher must go.
    fn tick(&mut self, length: Duration, jobs: &[&Job]) -> Result<()> {
        if !self.supervisor.wait(length) {
            // Debug text is no fault, but it must not fill the disk. Only its tail is ever shown.
            let files = jobs.iter().map(|job| job.stderr.path());
            for path in files.filter(|path| is_longer(path, Limits::HELPER.output_mib)) {
                let _ = File::create(path);
            }
        }
        ensure!(!self.supervisor.is_dismissed(), "the launcher was told to stop");
        Ok(())
    }

    /// How it has ended, or the limit that it has passed, the wall clock's aside.
    fn end_of(&self, side: Side, job: &Job) -> Option<End> {
        self.supervisor.end(side).or_else(|| limit_passed(self.supervisor.usage(side), job))
    }

    /// Ends all processes. The solution may have passed a limit since the last tick.
    fn settle(&mut self, job: &Job, end: End) -> (End, Usage) {
        let usage = self.supervisor.stop_all();
        (limit_passed(usage, job).filter(|_| end.is_own()).unwrap_or(end), usage)
    }
}

fn limit_passed(usage: Usage, job: &Job) -> Option<End> {
    let mut outputs = job.output_file.iter().map(Into::into).chain([job.stdout.path()]);
    if usage.memory_kib > job.limits.memory_kib {
        Some(End::MemoryLimit)
    } else if outputs.any(|path| is_longer(&path, job.limits.output_mib)) {
        Some(End::OutputLimit)
    } else {
        (usage.cpu > job.limits.cpu).then_some(End::CpuLimit)
    }
}

fn is_longer(path: &Path, mebibytes: u64) -> bool {
    path.metadata().is_ok_and(|file| file.len() > mebibytes << 20)
}
