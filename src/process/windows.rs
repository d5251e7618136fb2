//! The [`Supervisor`] of Windows, where each program runs in a *job object*: a set of processes
//! that the system measures and kills together. A job object has nothing to do with our [`Job`].
//!
//! `job_object` wraps those, `stack` sets the size of a program's stack, `status` recognizes a
//! crash, and `threads` finds out whether a program is working.

mod job_object;
mod stack;
mod status;
mod threads;

use super::supervisor::{Activity, Side, Streams, Supervisor};
use super::{End, Job, Usage};
use anyhow::Result;
use job_object::JobObject;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::time::Duration;
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForMultipleObjects,
};

/// A program that has been started.
struct ProcessTree {
    root: Child,
    processes: JobObject,
    /// How the root process has ended, once `wait` has seen it end.
    end: Option<End>,
    /// The CPU time of the program's threads at the last call of `activity`.
    last_cpu_ticks: i64,
}

pub struct WindowsSupervisor {
    /// Indexed by [`Side`].
    programs: [Option<ProcessTree>; 2],
}

impl Supervisor for WindowsSupervisor {
    /// A thread that waits for the disk looks the same here as one that waits for a pipe.
    const POLLS_TO_CONFIRM_INACTIVITY: u32 = 40;

    /// A new process group ignores Ctrl-C. The launcher's programs inherit that, so it is the
    /// launcher that kills them, once the judge has ended.
    fn shield_from_ctrl_c(launcher: &mut Command) {
        launcher.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    /// The system has already killed them, when it closed the launcher's job objects.
    fn kill_abandoned_programs(_scratch: &Path) {}

    fn new(_scratch: &Path) -> Result<Self> {
        // SAFETY: no call takes a pointer, and the handles are this process's own.
        unsafe {
            // Programs inherit this mode. Without it, a crash or a missing DLL opens a dialog box.
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
            // These are the pipes to the judge, which no program may keep open.
            SetHandleInformation(io::stdin().as_raw_handle(), HANDLE_FLAG_INHERIT, 0);
            SetHandleInformation(io::stdout().as_raw_handle(), HANDLE_FLAG_INHERIT, 0);
        }
        Ok(Self { programs: [None, None] })
    }

    fn start(&mut self, side: Side, job: &Job, streams: Streams) -> Result<()> {
        let executable = match job.program.pinned_file() {
            Some(file) => stack::copy_with_stack(file, job.limits.stack_kib() << 10)?,
            None => job.program.executable().to_owned(),
        };
        let mut processes = JobObject::new()?;
        // The process starts suspended, and runs only once it is in the job object. Otherwise it
        // could start a child outside the job object.
        let mut root =
            job.command(&executable, streams).creation_flags(CREATE_SUSPENDED).spawn()?;
        if let Err(error) = processes.add(&root).and_then(|()| threads::resume(&root)) {
            let _ = root.kill();
            return Err(error.into());
        }
        self.programs[side as usize] =
            Some(ProcessTree { root, processes, end: None, last_cpu_ticks: 0 });
        Ok(())
    }

    fn wait(&mut self, timeout: Duration) -> bool {
        let running = self.programs.iter().flatten().filter(|program| program.end.is_none());
        let handles: Vec<_> = running.map(|program| program.root.as_raw_handle()).collect();
        if handles.is_empty() {
            std::thread::sleep(timeout);
        } else {
            let milliseconds = timeout.as_millis() as u32;
            // SAFETY: the list has this many handles, and all are open.
            unsafe {
                WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, milliseconds)
            };
        }

        let mut has_one_ended = false;
        for program in self.programs.iter_mut().flatten() {
            program.processes.refresh();
            if program.end.is_none()
                && let Ok(Some(status)) = program.root.try_wait()
            {
                program.end = status.code().map(status::end_of);
                has_one_ended = true;
            }
        }
        has_one_ended
    }

    fn end(&self, side: Side) -> Option<End> {
        self.programs[side as usize].as_ref()?.end.clone()
    }

    fn usage(&self, side: Side) -> Usage {
        match &self.programs[side as usize] {
            Some(program) => program.processes.usage(),
            None => Usage::default(),
        }
    }

    fn activity(&mut self, side: Side) -> Activity {
        let Some(program) = &mut self.programs[side as usize] else { return Activity::Waiting };
        threads::activity(&program.processes.ids(), &mut program.last_cpu_ticks)
    }

    fn kill(&self, side: Side) {
        if let Some(program) = &self.programs[side as usize] {
            program.processes.terminate();
        }
    }

    fn kill_all(&mut self) -> Usage {
        for program in self.programs.iter_mut().flatten() {
            program.processes.terminate_and_wait();
        }
        let usage = self.usage(Side::Solution);
        self.programs = [None, None];
        usage
    }

    /// The judge holds the other end of the launcher's input, so that pipe breaks when the judge
    /// ends. Peeking into a broken pipe fails.
    fn must_exit(&self) -> bool {
        let pipe = io::stdin().as_raw_handle();
        // SAFETY: the call is given no place to write to.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), null_mut(), null_mut()) == 0 }
    }
}
