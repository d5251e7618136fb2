//! Supervision on Linux and macOS: a program is a process group, measured by the kernel.

#[cfg(not(target_os = "macos"))]
mod linux;
#[cfg(target_os = "macos")]
mod macos;

#[cfg(not(target_os = "macos"))]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;

use super::supervisor::{Activity, Side, Streams, Supervisor};
use super::{End, Job, Stream, Usage};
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

/// The file where each program enters its id, for the judge to end it if the launcher cannot.
const ID_FILE: &str = "running";

/// A program, with all the processes that it starts.
struct Family {
    first: Pid,
    end: Option<End>,
    /// Of the processes that have ended.
    spent: Usage,
}

pub struct UnixSupervisor {
    judge: Option<Pid>,
    id_file: Arc<File>,
    /// A byte arrives whenever a child ends.
    child_signals: UnixStream,
    is_told_to_stop: Arc<AtomicBool>,
    /// By side.
    families: [Option<Family>; 2],
    has_children: bool,
}

impl Supervisor for UnixSupervisor {
    /// A program of several processes can seem idle at one look.
    const LOOKS_UNTIL_IDLE: u32 = 3;

    /// A terminal sends Ctrl-C to one process group, so the launcher gets a group of its own.
    fn shield_from_ctrl_c(launcher: &mut Command) {
        launcher.process_group(0);
    }

    fn stop_abandoned_programs(scratch: &Path) {
        let ids = std::fs::read(scratch.join(ID_FILE)).unwrap_or_default();
        for &id in ids.as_chunks().0 {
            if let Some(group) = Pid::from_raw(i32::from_ne_bytes(id)) {
                let _ = process::kill_process_group(group, Signal::KILL);
            }
        }
    }

    fn new(scratch: &Path) -> Result<Self> {
        let id_file = File::options().append(true).create(true).open(scratch.join(ID_FILE))?;
        system::adopt_orphans();
        let (child_signals, handler) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, handler)?;
        let is_told_to_stop = Arc::default();
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&is_told_to_stop))?;
        }
        Ok(Self {
            judge: process::getppid(),
            id_file: id_file.into(),
            child_signals,
            is_told_to_stop,
            families: [None, None],
            has_children: false,
        })
    }

    fn start(&mut self, side: Side, job: &Job, streams: Streams) -> Result<()> {
        let limits = job.limits;
        // The kernel's own limit on time ends what outlives both the judge and the launcher.
        let seconds = limits.cpu.as_secs().saturating_add(3);
        let wanted = [
            (Resource::Stack, limits.stack_kib() << 10),
            (Resource::Core, 0),
            (Resource::Cpu, seconds),
        ];
        let allowed = wanted.map(|(resource, wanted)| {
            let maximum = process::getrlimit(resource).maximum;
            (resource, Rlimit { current: Some(wanted.min(maximum.unwrap_or(u64::MAX))), maximum })
        });
        let id_file = self.id_file.clone();
        // Every page that this touches counts into the program's memory, so it does little.
        let prepare = move || {
            for (resource, limit) in allowed {
                let _ = process::setrlimit(resource, limit);
            }
            system::end_with_parent();
            let _ = rustix::io::write(
                &id_file,
                &process::getpid().as_raw_nonzero().get().to_ne_bytes(),
            );
            Ok(())
        };
        // Only the judge's own process group may read the terminal, so a program that has it joins that.
        let has_terminal = job.stdin == Stream::Judges || job.stdout == Stream::Judges;
        let mut command = job.command(job.program.executable(), streams);
        let group =
            if has_terminal { process::getpgid(self.judge)?.as_raw_nonzero().get() } else { 0 };
        // SAFETY: the closure makes system calls only: it takes no lock and allocates nothing.
        let child = unsafe { command.pre_exec(prepare) }.process_group(group).spawn()?;
        self.families[side as usize] =
            Some(Family { first: Pid::from_child(&child), end: None, spent: Usage::default() });
        self.has_children = true;
        Ok(())
    }

    fn wait(&mut self, timeout: Duration) -> bool {
        let _ = self.child_signals.set_read_timeout(Some(timeout));
        let _ = self.child_signals.read(&mut [0; 64]);
        self.reap()
    }

    fn end(&self, side: Side) -> Option<End> {
        self.families[side as usize].as_ref()?.end.clone()
    }

    fn usage(&self, side: Side) -> Usage {
        let spent = self.families[side as usize].as_ref().map_or(Usage::default(), |it| it.spent);
        self.processes(side).into_iter().filter_map(system::usage).fold(spent, add)
    }

    fn activity(&mut self, side: Side) -> Activity {
        self.processes(side).into_iter().map(system::activity).max().unwrap_or(Activity::Waiting)
    }

    fn stop(&self, side: Side) {
        let Some(family) = &self.families[side as usize] else { return };
        let _ = process::kill_process_group(family.first, Signal::KILL);
        // Some may have left the group.
        for pid in self.processes(side) {
            let _ = process::kill_process(pid, Signal::KILL);
        }
    }

    fn stop_all(&mut self) -> Usage {
        // macOS lets no process adopt orphans, so some can be left although the launcher has no child.
        if cfg!(target_os = "macos") {
            self.stop_both();
        }
        while self.has_children {
            self.stop_both();
            self.wait(Duration::from_millis(1));
        }
        let _ = self.id_file.set_len(0);
        let [solution, _] = std::mem::take(&mut self.families);
        solution.map_or(Usage::default(), |family| family.spent)
    }

    fn is_dismissed(&self) -> bool {
        process::getppid() != self.judge || self.is_told_to_stop.load(Ordering::Relaxed)
    }
}

impl UnixSupervisor {
    fn stop_both(&self) {
        self.stop(Side::Solution);
        self.stop(Side::Interactor);
    }

    /// The interactor's are those of its group. All others are the solution's, if there is one.
    fn processes(&self, side: Side) -> Vec<Pid> {
        let Some(family) = &self.families[side as usize] else { return Vec::new() };
        let mut found = system::processes(family.first);
        found.extend(
            Some(family.first).filter(|first| family.end.is_none() && !found.contains(first)),
        );
        if let [Some(_), Some(interactor)] = &self.families {
            let is_interactors = |pid| {
                pid == interactor.first || process::getpgid(Some(pid)) == Ok(interactor.first)
            };
            found.retain(|&pid| is_interactors(pid) == (side == Side::Interactor));
        }
        found
    }

    /// Collects the children that have ended, and tells whether there were any.
    fn reap(&mut self) -> bool {
        let mut has_reaped = false;
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, and `wait4` gets valid places to write to.
            let (pid, used) = unsafe {
                let mut used: libc::rusage = std::mem::zeroed();
                (libc::wait4(-1, &mut status, libc::WNOHANG, &mut used), used)
            };
            self.has_children = pid >= 0;
            let Some(pid) = Pid::from_raw(pid.max(0)) else { return has_reaped };
            has_reaped = true;
            let is_interactor = self.families[1].as_ref().is_some_and(|it| it.first == pid);
            if let Some(family) = &mut self.families[usize::from(is_interactor)] {
                let cpu = duration(used.ru_utime) + duration(used.ru_stime);
                let memory_kib = used.ru_maxrss as u64 / system::MAXRSS_PER_KIB;
                family.spent = add(family.spent, Usage { cpu, memory_kib });
                if pid == family.first {
                    family.end = Some(end_of(ExitStatus::from_raw(status)));
                }
            }
        }
    }
}

/// All the processes below `root`, given a way to list the children of one.
fn descendants(root: Pid, children: impl Fn(Pid) -> Vec<Pid>) -> Vec<Pid> {
    let mut found = children(root);
    let mut visited = 0;
    while let Some(&parent) = found.get(visited) {
        found.extend(children(parent));
        visited += 1;
    }
    found
}

fn add(a: Usage, b: Usage) -> Usage {
    Usage { cpu: a.cpu + b.cpu, memory_kib: a.memory_kib.max(b.memory_kib) }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn end_of(status: ExitStatus) -> End {
    match status.code() {
        Some(code) => End::Exit(code),
        None => {
            let name = status.signal().and_then(signal_hook::low_level::signal_name);
            End::Killed(name.map_or_else(|| status.to_string(), str::to_owned))
        }
    }
}
