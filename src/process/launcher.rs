//! The launcher's own end: takes requests from the judge, and watches each program until it ends.

use super::limits::MAX_OUTPUT_MIB;
use super::os::Supervisor;
use super::{End, Limits, Reply, Request, Usage, receive, send};
use crate::text::{shell_word, shown};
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

pub fn serve() -> Result<()> {
    let mut supervisor = Supervisor::new()?;
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let (mut requests, mut replies) = (io::stdin().lock(), io::stdout().lock());
    // A judge that has gone needs no reply.
    let mut is_heard = send(&mut replies, &scratch.path().as_os_str()).is_ok();
    while is_heard && let Some(request) = receive(&mut requests)? {
        let reply: Reply = run(&mut supervisor, &request).map_err(|error| format!("{error:#}"));
        is_heard = send(&mut replies, &reply).is_ok();
    }
    Ok(())
}

/// All three streams are files, so no program can block on a pipe or keep the judge waiting on one.
fn run(supervisor: &mut Supervisor, request: &Request) -> Result<(End, Usage)> {
    let Request { program, input, limits, .. } = request;
    let stdin = match input.as_ref().map(Path::new) {
        Some(path) => {
            File::open(path).with_context(|| format!("cannot read {}", shown(path)))?.into()
        }
        None => Stdio::null(),
    };
    let (stdout, stderr) =
        (fresh_file(request.stdout.as_ref())?, fresh_file(request.stderr.as_ref())?);
    let mut command = program.command();
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let started = supervisor.start(&mut command, *limits);
    started.with_context(|| format!("cannot run {}", shell_word(&program.0[0])))?;

    let end = watch(supervisor, *limits, &stdout, &stderr);
    let usage = supervisor.stop_all();
    let end = match end? {
        // It may have passed a limit since the last tick.
        end @ (End::Exit(_) | End::Signal(_)) => {
            limit_passed(usage, *limits, &stdout).unwrap_or(end)
        }
        stopped => stopped,
    };
    Ok((end, usage))
}

fn watch(supervisor: &mut Supervisor, limits: Limits, stdout: &File, stderr: &File) -> Result<End> {
    let start = Instant::now();
    loop {
        if let Some(end) = supervisor.wait(TICK) {
            return Ok(end);
        }
        if let Some(end) = limit_passed(supervisor.usage(), limits, stdout) {
            return Ok(end);
        }
        if start.elapsed() > limits.wall {
            return Ok(End::WallLimit);
        }
        // Debug text is no fault, but it must not fill the disk. Only its tail is ever shown.
        if is_overlong(stderr) {
            let _ = stderr.set_len(0);
        }
        ensure!(!supervisor.is_orphaned(), "the judge has gone");
    }
}

fn limit_passed(usage: Usage, limits: Limits, stdout: &File) -> Option<End> {
    if usage.memory_kib > limits.memory_kib {
        Some(End::MemoryLimit)
    } else if is_overlong(stdout) {
        Some(End::OutputLimit)
    } else {
        (usage.cpu > limits.cpu).then_some(End::CpuLimit)
    }
}

fn is_overlong(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT_MIB << 20)
}

fn fresh_file(path: &Path) -> io::Result<File> {
    // Truncating instead would make ext4 write the new contents straight to disk.
    let _ = fs::remove_file(path);
    File::options().append(true).create_new(true).open(path)
}
