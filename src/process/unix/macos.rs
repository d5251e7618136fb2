//! Running processes, as libproc shows them.

use crate::process::Usage;
use libc::pid_t;
use std::time::Duration;

pub const MAXRSS_PER_KIB: u64 = 1024;

/// macOS cannot, so a process that leaves the program's group escapes.
pub fn adopt_orphans() {}

/// The members of the program's process group.
pub fn processes(program: pid_t) -> Vec<pid_t> {
    let mut pids: [pid_t; 256] = [0; 256];
    // SAFETY: it writes no more than the given number of bytes.
    unsafe {
        libc::proc_listpgrppids(program, pids.as_mut_ptr().cast(), size_of_val(&pids) as i32)
    };
    pids.into_iter().filter(|&pid| pid > 0).collect()
}

#[allow(deprecated, reason = "libc points to another crate for this one call")]
pub fn usage(pid: pid_t) -> Option<Usage> {
    let mut clock = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the record is plain numbers, and is the one that this flavour fills.
    let (status, used) = unsafe {
        libc::mach_timebase_info(&mut clock);
        let mut used: libc::rusage_info_v0 = std::mem::zeroed();
        (libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V0, (&raw mut used).cast()), used)
    };
    let ticks = used.ri_user_time + used.ri_system_time;
    let cpu = Duration::from_nanos(ticks * u64::from(clock.numer) / u64::from(clock.denom));
    (status == 0).then_some(Usage { cpu, memory_kib: used.ri_resident_size / 1024 })
}
