//! Running processes, as libproc shows them. It takes the place of Linux's `/proc`.

use super::descendants;
use crate::process::Usage;
use crate::process::supervisor::Activity;
use libc::{c_int, c_void, pid_t};
use rustix::process::{self, Pid};
use std::time::Duration;

/// By getrusage(2), `ru_maxrss` is in bytes here.
pub const MAXRSS_PER_KIB: u64 = 1024;

/// macOS cannot, so a process escapes if it leaves the program's group and its parent then ends.
pub fn adopt_orphans() {}

/// Nor can it do this, so there a killed launcher's program is left to the judge.
pub fn end_with_parent() {}

/// The launcher's descendants, and the orphans that are still in the program's process group.
pub fn processes(first: Pid) -> Vec<Pid> {
    let mut found = descendants(process::getpid(), |parent| list(libc::proc_listchildpids, parent));
    for member in list(libc::proc_listpgrppids, first) {
        if !found.contains(&member) {
            found.push(member);
        }
    }
    found
}

/// Calls one of the functions that fill a buffer with ids and give their number, or -1.
fn list(function: unsafe extern "C" fn(pid_t, *mut c_void, c_int) -> c_int, of: Pid) -> Vec<Pid> {
    let mut ids: [pid_t; 256] = [0; 256];
    let bytes = size_of_val(&ids) as c_int;
    // SAFETY: it writes no more than the given number of bytes.
    let count = unsafe { function(of.as_raw_nonzero().get(), ids.as_mut_ptr().cast(), bytes) };
    ids.into_iter().take(count.max(0) as usize).filter_map(Pid::from_raw).collect()
}

/// The time includes that of the children that the process has waited for.
#[allow(deprecated, reason = "libc points to another crate for this one call")]
pub fn usage(pid: Pid) -> Option<Usage> {
    let pid = pid.as_raw_nonzero().get();
    let mut clock = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the record is plain numbers, and is the one that this flavour fills.
    let (status, used) = unsafe {
        libc::mach_timebase_info(&mut clock);
        let mut used: libc::rusage_info_v1 = std::mem::zeroed();
        (libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V1, (&raw mut used).cast()), used)
    };
    // A tick is a nanosecond on Intel's processors, but not on Apple's.
    let own_ticks = used.ri_user_time + used.ri_system_time;
    let ticks = own_ticks + used.ri_child_user_time + used.ri_child_system_time;
    let cpu = Duration::from_nanos(ticks * u64::from(clock.numer) / u64::from(clock.denom));
    (status == 0).then_some(Usage { cpu, memory_kib: used.ri_resident_size / 1024 })
}

/// Sleeping cannot be told from waiting here.
pub fn activity(pid: Pid) -> Activity {
    let pid = pid.as_raw_nonzero().get();
    // SAFETY: the record is plain numbers, and is the one that this flavour fills.
    let (bytes_filled, task) = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let bytes = size_of_val(&task) as c_int;
        (libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), bytes), task)
    };
    // The call fails for a process that has ended, and that is about to wake its parent.
    if bytes_filled == 0 || task.pti_numrunning > 0 { Activity::Working } else { Activity::Waiting }
}
