//! The [`Supervisor`] of Linux and macOS, where each program runs in a process group.
//!
//! The kernel reports the usage of a process that has ended when the launcher *reaps* it, which
//! means collecting its status with `wait4`. Running processes are found and measured differently
//! on each system, by `linux` and `macos`, which have the same items.

#[cfg(not(target_os = "macos"))]
mod linux;
#[cfg(target_os = "macos")]
mod macos;

#[cfg(not(target_os = "macos"))]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;

use super::supervisor::{Activity, Side, Streams, Supervisor};
use super::{End, Job, Limits, Stream, Usage};
use anyhow::Result;
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use std::fs::File;
use std::io::Read;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The file in the scratch folder to which each program appends the id of its root process, as the
/// four bytes of an `i32`. If the launcher dies, the judge reads there what to kill.
const PID_FILE: &str = "running";

/// A program that has been started.
struct ProcessTree {
    root: Pid,
    /// How the root process has ended, once it has been reaped.
    end: Option<End>,
    /// The usage of the processes that have been reaped.
    reaped_usage: Usage,
}

pub struct UnixSupervisor {
    /// The launcher's parent at its start. The parent changes if the judge ends.
    judge: Option<Pid>,
    pid_file: Arc<File>,
    /// A byte arrives here whenever a child ends, so reading is a way to wait with a timeout.
    child_signals: UnixStream,
    /// Set by SIGHUP, SIGINT and SIGTERM.
    has_exit_signal: Arc<AtomicBool>,
    /// Indexed by [`Side`].
    programs: [Option<ProcessTree>; 2],
    /// Whether any child is still to be reaped.
    has_children: bool,
}

impl Supervisor for UnixSupervisor {
    /// A program's processes are examined one after another. While they pass work between them, a
    /// single poll can find each one waiting.
    const POLLS_TO_CONFIRM_INACTIVITY: u32 = 3;

    /// A terminal sends Ctrl-C to one process group, so the launcher gets a group of its own.
    fn shield_from_ctrl_c(launcher: &mut Command) {
        launcher.process_group(0);
    }

    fn kill_abandoned_programs(scratch: &Path) {
        let bytes = std::fs::read(scratch.join(PID_FILE)).unwrap_or_default();
        let (ids, _) = bytes.as_chunks();
        for &id in ids {
            // A process group has the id of the process that founded it.
            if let Some(group) = Pid::from_raw(i32::from_ne_bytes(id)) {
                let _ = process::kill_process_group(group, Signal::KILL);
            }
        }
    }

    fn new(scratch: &Path) -> Result<Self> {
        let pid_file = File::options().append(true).create(true).open(scratch.join(PID_FILE))?;
        system::adopt_orphans();
        let (child_signals, handlers_end) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, handlers_end)?;
        let has_exit_signal = Arc::default();
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&has_exit_signal))?;
        }
        Ok(Self {
            judge: process::getppid(),
            pid_file: pid_file.into(),
            child_signals,
            has_exit_signal,
            programs: [None, None],
            has_children: false,
        })
    }

    fn start(&mut self, side: Side, job: &Job, streams: Streams) -> Result<()> {
        let kernel_limits = kernel_limits(job.limits);
        let pid_file = self.pid_file.clone();
        // This closure runs in the new process, between `fork` and `exec`. Every page that it
        // touches counts into the program's peak memory, so it does as little as possible.
        let before_exec = move || {
            for (resource, limit) in kernel_limits {
                let _ = process::setrlimit(resource, limit);
            }
            system::end_with_parent();
            let id = process::getpid().as_raw_nonzero().get();
            let _ = rustix::io::write(&pid_file, &id.to_ne_bytes());
            Ok(())
        };
        let mut command = job.command(job.program.executable(), streams);
        // Only the judge's process group may read the terminal, so a program that may be using the
        // terminal joins that group. Any other gets a new group, which the id 0 asks for.
        let may_use_terminal = job.stdin == Stream::Inherited || job.stdout == Stream::Inherited;
        let group =
            if may_use_terminal { process::getpgid(self.judge)?.as_raw_nonzero().get() } else { 0 };
        // SAFETY: the closure makes system calls only: it takes no lock and allocates nothing.
        let child = unsafe { command.pre_exec(before_exec) }.process_group(group).spawn()?;
        let root = Pid::from_child(&child);
        self.programs[side as usize] =
            Some(ProcessTree { root, end: None, reaped_usage: Usage::default() });
        self.has_children = true;
        Ok(())
    }

    fn wait(&mut self, timeout: Duration) -> bool {
        let _ = self.child_signals.set_read_timeout(Some(timeout));
        let _ = self.child_signals.read(&mut [0; 64]);
        self.reap()
    }

    fn end(&self, side: Side) -> Option<End> {
        self.program(side)?.end.clone()
    }

    fn usage(&self, side: Side) -> Usage {
        let Some(program) = self.program(side) else { return Usage::default() };
        let running_usages = self.processes(side).into_iter().filter_map(system::usage);
        running_usages.fold(program.reaped_usage, combine)
    }

    fn activity(&mut self, side: Side) -> Activity {
        self.processes(side).into_iter().map(system::activity).max().unwrap_or(Activity::Waiting)
    }

    fn kill(&self, side: Side) {
        let Some(program) = self.program(side) else { return };
        let _ = process::kill_process_group(program.root, Signal::KILL);
        // Some processes may have left the group.
        for pid in self.processes(side) {
            let _ = process::kill_process(pid, Signal::KILL);
        }
    }

    fn kill_all(&mut self) -> Usage {
        // macOS lets no process adopt orphans, so some can be left although the launcher has no
        // child.
        if cfg!(target_os = "macos") {
            self.kill_both();
        }
        while self.has_children {
            self.kill_both();
            self.wait(Duration::from_millis(1));
        }
        let _ = self.pid_file.set_len(0);
        let usage = self.program(Side::Solution).map(|solution| solution.reaped_usage);
        self.programs = [None, None];
        usage.unwrap_or_default()
    }

    fn must_exit(&self) -> bool {
        let has_judge_ended = process::getppid() != self.judge;
        has_judge_ended || self.has_exit_signal.load(Ordering::Relaxed)
    }
}

impl UnixSupervisor {
    fn program(&self, side: Side) -> Option<&ProcessTree> {
        self.programs[side as usize].as_ref()
    }

    fn kill_both(&self) {
        self.kill(Side::Solution);
        self.kill(Side::Interactor);
    }

    /// The program's processes that have not been reaped.
    fn processes(&self, side: Side) -> Vec<Pid> {
        let Some(program) = self.program(side) else { return Vec::new() };
        let mut pids = system::processes(program.root);
        if program.end.is_none() && !pids.contains(&program.root) {
            pids.push(program.root);
        }
        if let [Some(_), Some(_)] = &self.programs {
            pids.retain(|&pid| self.side_of(pid) == side);
        }
        pids
    }

    /// Which program a process belongs to. The interactor's processes are those in its process
    /// group, and all others are the solution's. A process that has been reaped is in no group, so
    /// this must be asked before.
    fn side_of(&self, pid: Pid) -> Side {
        let Some(interactor) = self.program(Side::Interactor) else { return Side::Solution };
        if pid == interactor.root || process::getpgid(Some(pid)) == Ok(interactor.root) {
            Side::Interactor
        } else {
            Side::Solution
        }
    }

    /// Reaps all children that have ended, and returns whether there were any.
    fn reap(&mut self) -> bool {
        let mut has_reaped = false;
        while let Some(pid) = self.find_ended_child() {
            let side = self.side_of(pid);
            let id = pid.as_raw_nonzero().get();
            let mut status = 0;
            // SAFETY: `rusage` holds only numbers, so all zeros are a valid value.
            let mut used: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: `wait4` gets valid places to write to.
            if unsafe { libc::wait4(id, &mut status, libc::WNOHANG, &mut used) } != id {
                break;
            }
            has_reaped = true;
            self.record_end(side, pid, ExitStatus::from_raw(status), &used);
        }
        has_reaped
    }

    /// Returns a child that has ended, without reaping it, and notes whether there is any child.
    fn find_ended_child(&mut self) -> Option<Pid> {
        // SAFETY: all zeros are a valid `siginfo_t`.
        let mut info: libc::siginfo_t = unsafe { std::mem::zeroed() };
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: `waitid` gets a valid place to write to.
        let result = unsafe { libc::waitid(libc::P_ALL, 0, &mut info, options) };
        // The call fails if there is no child. If all children are still running, it succeeds and
        // the id stays zero.
        self.has_children = result == 0;
        // SAFETY: `info` either describes a child or is still all zeros.
        Pid::from_raw(unsafe { info.si_pid() })
    }

    /// Adds a reaped process to its program.
    fn record_end(&mut self, side: Side, pid: Pid, status: ExitStatus, used: &libc::rusage) {
        let Some(program) = &mut self.programs[side as usize] else { return };
        let cpu = duration(used.ru_utime) + duration(used.ru_stime);
        let memory_kib = used.ru_maxrss as u64 / system::MAXRSS_PER_KIB;
        program.reaped_usage = combine(program.reaped_usage, Usage { cpu, memory_kib });
        if pid == program.root {
            program.end = Some(end_of(status));
        }
    }
}

/// The resource limits that the kernel is to set for a program, as far as the launcher's own hard
/// limits allow them.
fn kernel_limits(limits: Limits) -> [(Resource, Rlimit); 3] {
    // The launcher enforces the time limit. The kernel's slightly longer limit is for a program
    // that outlives both the judge and the launcher.
    let cpu_seconds = limits.cpu.as_secs().saturating_add(3);
    let wanted_limits = [
        (Resource::Stack, limits.stack_kib() << 10),
        // A crash writes no core dump.
        (Resource::Core, 0),
        (Resource::Cpu, cpu_seconds),
    ];
    wanted_limits.map(|(resource, wanted)| {
        let maximum = process::getrlimit(resource).maximum;
        let current = wanted.min(maximum.unwrap_or(u64::MAX));
        (resource, Rlimit { current: Some(current), maximum })
    })
}

/// All the processes below `root`, given a way to list the children of a process.
fn descendants(root: Pid, children: impl Fn(Pid) -> Vec<Pid>) -> Vec<Pid> {
    let mut found = children(root);
    let mut visited = 0;
    while let Some(&parent) = found.get(visited) {
        found.extend(children(parent));
        visited += 1;
    }
    found
}

/// The usage of two sets of processes together: times add up, and the larger peak memory counts.
fn combine(a: Usage, b: Usage) -> Usage {
    Usage { cpu: a.cpu + b.cpu, memory_kib: a.memory_kib.max(b.memory_kib) }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn end_of(status: ExitStatus) -> End {
    if let Some(code) = status.code() {
        return End::Exit(code);
    }
    match status.signal().and_then(signal_hook::low_level::signal_name) {
        Some(name) => End::Killed(name.to_owned()),
        None => End::Killed(status.to_string()),
    }
}
