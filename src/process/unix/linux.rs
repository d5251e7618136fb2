//! Running processes, as `/proc` shows them.

use crate::process::Usage;
use libc::pid_t;
use std::fs;
use std::time::Duration;

pub const MAXRSS_PER_KIB: u64 = 1;

/// Makes this process the parent of any descendant whose own parent ends, so that none escapes.
pub fn adopt_orphans() {
    // SAFETY: this option takes no pointer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

/// All descendants of the launcher, parents first.
pub fn processes(_program: pid_t) -> Vec<pid_t> {
    let mut found = children(std::process::id() as pid_t);
    let mut visited = 0;
    while let Some(&parent) = found.get(visited) {
        found.extend(children(parent));
        visited += 1;
    }
    found
}

fn children(parent: pid_t) -> Vec<pid_t> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|pid| pid.parse().ok()).collect()
}

pub fn usage(pid: pid_t) -> Option<Usage> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // Field 2, the name, may hold anything. The numbers are those of proc_pid_stat(5).
    let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let (ticks, resident_pages) = ((14..=17).map(field).sum::<Option<u64>>()?, field(24)?);
    // SAFETY: it takes no pointer.
    let setting = |name| unsafe { libc::sysconf(name) } as u64;
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK)),
        memory_kib: resident_pages * setting(libc::_SC_PAGESIZE) / 1024,
    })
}
