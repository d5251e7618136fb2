//! Supervision on Linux and macOS: a program is a process group, measured by the kernel.

#[cfg_attr(target_os = "macos", path = "unix/macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "unix/linux.rs")]
mod system;

use super::{End, Limits, Usage};
use libc::pid_t;
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
use std::process::{Command, ExitStatus};
use std::time::Duration;

/// A terminal sends Ctrl-C to one process group, so a launcher in its own lives to clean up.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

pub struct Supervisor {
    judge: u32,
    /// A byte arrives whenever a child ends.
    child_signals: UnixStream,
    program: pid_t,
    end: Option<End>,
    /// Of the processes that have ended.
    spent: Usage,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        system::adopt_orphans();
        let (child_signals, handler) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, handler)?;
        Ok(Self {
            judge: parent_id(),
            child_signals,
            program: 0,
            end: None,
            spent: Usage::default(),
        })
    }

    pub fn start(&mut self, command: &mut Command, limits: Limits) -> io::Result<()> {
        let set_limits = move || {
            for (resource, wanted) in
                [(libc::RLIMIT_STACK, limits.memory_kib << 10), (libc::RLIMIT_CORE, 0)]
            {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: both calls get a valid `rlimit`.
                unsafe {
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
            Ok(())
        };
        // SAFETY: the closure makes system calls only: it takes no lock and allocates nothing.
        let child = unsafe { command.pre_exec(set_limits) }.process_group(0).spawn()?;
        (self.program, self.end, self.spent) = (child.id() as pid_t, None, Usage::default());
        Ok(())
    }

    /// Waits for the program's first process to end. It may return early.
    pub fn wait(&mut self, timeout: Duration) -> Option<End> {
        let _ = self.child_signals.set_read_timeout(Some(timeout));
        let _ = self.child_signals.read(&mut [0; 64]);
        while self.reap() > 0 {}
        self.end.take()
    }

    pub fn usage(&self) -> Usage {
        system::processes(self.program).into_iter().filter_map(system::usage).fold(self.spent, add)
    }

    /// Kills what is left of the program, and gives what it used in all.
    pub fn stop_all(&mut self) -> Usage {
        kill(-self.program);
        while self.reap() >= 0 {
            // These include any that left the group.
            system::processes(self.program).into_iter().for_each(kill);
            self.wait(Duration::from_millis(1));
        }
        self.spent
    }

    pub fn is_orphaned(&self) -> bool {
        parent_id() != self.judge
    }

    /// Collects one child that has ended. Gives its id, 0 if all still run, or -1 if there are none.
    fn reap(&mut self) -> pid_t {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and `wait4` gets valid places to write to.
        let (pid, used) = unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            (libc::wait4(-1, &mut status, libc::WNOHANG, &mut used), used)
        };
        if pid > 0 {
            let cpu = duration(used.ru_utime) + duration(used.ru_stime);
            let memory_kib = used.ru_maxrss as u64 / system::MAXRSS_PER_KIB;
            self.spent = add(self.spent, Usage { cpu, memory_kib });
        }
        if pid == self.program {
            self.end = Some(end_of(ExitStatus::from_raw(status)));
        }
        pid
    }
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
            End::Signal(name.map_or_else(|| status.to_string(), str::to_owned))
        }
    }
}

fn kill(pid: pid_t) {
    // SAFETY: it takes no pointer. It fails only for a process that has already gone.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}
