//! Resumes the main thread of a new process, and finds out what a program's threads are doing.

use crate::process::supervisor::Activity;
use crate::win32::own;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::Child;
use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::Threading::{OpenThread, ResumeThread, THREAD_SUSPEND_RESUME};
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION as Thread,
};

/// The values of `ThreadState` in which a thread runs or could: ready, running, standby, in
/// transition and deferred ready.
const RUNNABLE: [u32; 5] = [1, 2, 3, 6, 7];
/// The `WaitReason` of a thread that is blocked in reading or writing a pipe or a file.
const EXECUTIVE: u32 = 0;
/// The `WaitReason` of a thread that is in `Sleep`.
const DELAY_EXECUTION: u32 = 4;

/// Starts a process that was created suspended. The standard library keeps no handle of the main
/// thread, so that thread has to be looked up.
pub fn resume(process: &Child) -> io::Result<()> {
    let threads = threads_of(&[process.id()])?;
    let first = threads.first().ok_or_else(|| io::Error::other("the new process has no thread"))?;
    let id = first.ClientId.UniqueThread as u32;
    // SAFETY: the result is a new handle or null.
    let thread = unsafe { own(OpenThread(THREAD_SUSPEND_RESUME, 0, id)) }?;
    // SAFETY: the handle is open.
    match unsafe { ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// What the processes with these ids are doing, taken together.
///
/// `last_cpu_ticks` keeps the CPU time of their threads from one call to the next. If that time has
/// changed, they have worked between the two calls, and count as working.
pub fn activity(processes: &[u32], last_cpu_ticks: &mut i64) -> Activity {
    let Ok(threads) = threads_of(processes) else { return Activity::Working };
    // The first two reserved fields are the kernel time and the user time, as Microsoft's
    // specification MS-TSTS documents.
    let cpu_ticks: i64 =
        threads.iter().map(|thread| thread.Reserved1[0] + thread.Reserved1[1]).sum();
    let has_worked = cpu_ticks != *last_cpu_ticks;
    *last_cpu_ticks = cpu_ticks;
    if has_worked { Activity::Working } else { activity_of(&threads) }
}

fn activity_of(threads: &[Thread]) -> Activity {
    // Only two wait reasons are of use. Under the others, a wait for a timer looks the same as a
    // wait for a child. But a program with no thread blocked on a pipe cannot be waiting for the
    // other side of the dialogue, so it counts as sleeping.
    let waits_for = |reason| threads.iter().any(|thread| thread.WaitReason == reason);
    if threads.iter().any(|thread| RUNNABLE.contains(&thread.ThreadState)) {
        Activity::Working
    } else if waits_for(EXECUTIVE) && !waits_for(DELAY_EXECUTION) {
        Activity::Waiting
    } else {
        Activity::Sleeping
    }
}

fn threads_of(processes: &[u32]) -> io::Result<Vec<Thread>> {
    let list = list_of_all_processes()?;
    let mut threads = Vec::new();
    let mut entry = list.as_ptr().cast::<SYSTEM_PROCESS_INFORMATION>();
    loop {
        // SAFETY: the list is a chain of process records, each followed by its threads' records.
        // Nothing promises that they are aligned.
        unsafe {
            let process = entry.read_unaligned();
            if processes.contains(&(process.UniqueProcessId as u32)) {
                let first_thread = entry.add(1).cast::<Thread>();
                for index in 0..process.NumberOfThreads as usize {
                    threads.push(first_thread.add(index).read_unaligned());
                }
            }
            if process.NextEntryOffset == 0 {
                return Ok(threads);
            }
            entry = entry.byte_add(process.NextEntryOffset as usize);
        }
    }
}

/// The system's records of all processes and threads, as raw memory. The buffer consists of `u64`s,
/// because the system wants it aligned.
fn list_of_all_processes() -> io::Result<Vec<u64>> {
    let mut bytes: u32 = 1 << 20;
    loop {
        let mut list = vec![0u64; bytes as usize / 8];
        // SAFETY: the call writes no more than this many bytes.
        let status = unsafe {
            NtQuerySystemInformation(
                SystemProcessInformation,
                list.as_mut_ptr().cast(),
                bytes,
                &mut 0,
            )
        };
        match status {
            0.. => return Ok(list),
            STATUS_INFO_LENGTH_MISMATCH => bytes *= 2,
            _ => {
                return Err(io::Error::other(format!("cannot list processes: status {status:#x}")));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_waits_only_if_it_is_blocked_on_a_pipe_and_nothing_else_will_wake_it() {
        let thread =
            |state, reason| Thread { ThreadState: state, WaitReason: reason, ..Thread::default() };
        let [reading, sleeping, joining, pooled] = [0, 4, 6, 15].map(|reason| thread(5, reason));
        let preempted = thread(1, 0);
        for (threads, wanted) in [
            (&[reading, pooled][..], Activity::Waiting),
            (&[joining, reading], Activity::Waiting),
            (&[reading, sleeping], Activity::Sleeping),
            (&[joining, pooled], Activity::Sleeping),
            (&[reading, preempted], Activity::Working),
        ] {
            assert_eq!(activity_of(threads), wanted);
        }
    }
}
