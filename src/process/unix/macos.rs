//! Finds and measures running processes on macOS, through libproc. macOS has no `/proc`.

use super::descendants;
use crate::process::Usage;
use crate::process::supervisor::Activity;
use libc::{c_int, c_void, pid_t};
use rustix::process::{self, Pid};
use std::time::Duration;

/// By getrusage(2), `ru_maxrss` is in bytes here.
pub const MAXRSS_PER_KIB: u64 = 1024;

/// macOS lets no process adopt orphans. So a process escapes the launcher if it leaves the
/// program's process group and its parent then ends.
pub fn adopt_orphans() {}

/// macOS cannot kill a process when its parent ends. So if the launcher is killed, only the judge
/// can kill the program.
pub fn end_with_parent() {}

/// The launcher's descendants, and the orphans that are still in the program's process group.
pub fn processes(root: Pid) -> Vec<Pid> {
    let mut found =
        descendants(process::getpid(), |parent| list_pids(libc::proc_listchildpids, parent));
    for member in list_pids(libc::proc_listpgrppids, root) {
        if !found.contains(&member) {
            found.push(member);
        }
    }
    found
}

/// A function of libproc that takes the id of a process or a group, a buffer, and the buffer's
/// size. It fills the buffer with process ids, and returns their number, or -1.
type ListFunction = unsafe extern "C" fn(pid_t, *mut c_void, c_int) -> c_int;

fn list_pids(function: ListFunction, of: Pid) -> Vec<Pid> {
    let mut ids: [pid_t; 256] = [0; 256];
    let bytes = size_of_val(&ids) as c_int;
    // SAFETY: the function writes no more than the given number of bytes.
    let count = unsafe { function(of.as_raw_nonzero().get(), ids.as_mut_ptr().cast(), bytes) };
    ids.into_iter().take(count.max(0) as usize).filter_map(Pid::from_raw).collect()
}

/// The CPU time of a process and of the children that it has reaped, and its memory at this moment.
#[allow(deprecated, reason = "libc points to another crate for this one call")]
pub fn usage(pid: Pid) -> Option<Usage> {
    let pid = pid.as_raw_nonzero().get();
    let mut clock = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the call gets a valid place to write to.
    unsafe { libc::mach_timebase_info(&mut clock) };
    // SAFETY: the struct holds only numbers, so all zeros are a valid value.
    let mut used: libc::rusage_info_v1 = unsafe { std::mem::zeroed() };
    // SAFETY: `used` has the type that `RUSAGE_INFO_V1` asks for.
    let status =
        unsafe { libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V1, (&raw mut used).cast()) };
    if status != 0 {
        return None;
    }
    // A tick is a nanosecond on Intel's processors, but not on Apple's.
    let own_ticks = used.ri_user_time + used.ri_system_time;
    let ticks = own_ticks + used.ri_child_user_time + used.ri_child_system_time;
    let cpu = Duration::from_nanos(ticks * u64::from(clock.numer) / u64::from(clock.denom));
    Some(Usage { cpu, memory_kib: used.ri_resident_size / 1024 })
}

/// macOS does not show why a thread is blocked, so a sleeping process counts as waiting.
pub fn activity(pid: Pid) -> Activity {
    let pid = pid.as_raw_nonzero().get();
    // SAFETY: the struct holds only numbers, so all zeros are a valid value.
    let mut task: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
    let bytes = size_of_val(&task) as c_int;
    // SAFETY: `task` has the type that `PROC_PIDTASKINFO` asks for.
    let bytes_filled = unsafe {
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), bytes)
    };
    // The call fails for a process that has ended. Such a process counts as working, because it is
    // about to wake its parent.
    if bytes_filled == 0 || task.pti_numrunning > 0 { Activity::Working } else { Activity::Waiting }
}
