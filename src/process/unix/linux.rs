//! Finds and measures running processes on Linux, through the files in `/proc`.

use super::descendants;
use crate::process::Usage;
use crate::process::supervisor::Activity;
use rustix::process::{self, Pid, Signal};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// On Linux, `ru_maxrss` is in KiB.
pub const MAXRSS_PER_KIB: u64 = 1;

// Fields of a `stat` file, numbered as in proc_pid_stat(5).
const STATE: usize = 3;
const PARENT_ID: usize = 4;
/// The user time and the system time of the process, and then of the children that it has reaped.
const CPU_TICKS: [usize; 4] = [14, 15, 16, 17];
const RESIDENT_PAGES: usize = 24;

/// Makes this process the parent of any descendant whose own parent ends, so that none escapes.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Asks the kernel to kill this process when its parent ends, even if the parent is killed.
pub fn end_with_parent() {
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
}

/// All descendants of the launcher, whichever program they belong to.
pub fn processes(_root: Pid) -> Vec<Pid> {
    // Not every kernel is built to list the children of a process.
    if Path::new("/proc/thread-self/children").exists() {
        descendants(process::getpid(), listed_children)
    } else {
        descendants_by_search(process::getpid())
    }
}

/// The kernel lists the children of each thread apart, with a space after every id.
fn listed_children(parent: Pid) -> Vec<Pid> {
    let ids: String = thread_folders(parent)
        .filter_map(|thread| fs::read_to_string(thread.join("children")).ok())
        .collect();
    ids.split_whitespace().filter_map(parse_pid).collect()
}

/// Finds the descendants by reading the parent of every process in the system.
fn descendants_by_search(root: Pid) -> Vec<Pid> {
    struct Process {
        pid: Pid,
        parent: Pid,
    }
    let read_process = |folder: PathBuf| {
        let pid = parse_pid(folder.file_name()?.to_str()?)?;
        let parent = parse_pid(Stat::read(&folder)?.field(PARENT_ID)?)?;
        Some(Process { pid, parent })
    };
    let all: Vec<_> = paths_in("/proc".into()).filter_map(read_process).collect();
    descendants(root, |parent| {
        all.iter().filter(|process| process.parent == parent).map(|child| child.pid).collect()
    })
}

/// The CPU time of a process and of the children that it has reaped, and its memory at this moment.
pub fn usage(pid: Pid) -> Option<Usage> {
    let stat = Stat::read(&process_folder(pid))?;
    let number = |field| stat.field(field)?.parse::<u64>().ok();
    let ticks = CPU_TICKS.into_iter().map(number).sum::<Option<u64>>()?;
    let resident_pages = number(RESIDENT_PAGES)?;
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory_kib: resident_pages * rustix::param::page_size() as u64 / 1024,
    })
}

/// The activity of the process's busiest thread. A process that has ended counts as working,
/// because it is about to wake its parent.
pub fn activity(pid: Pid) -> Activity {
    let activities = thread_folders(pid).map(|folder| thread_activity(&folder));
    activities.max().unwrap_or(Activity::Working)
}

fn thread_activity(folder: &Path) -> Activity {
    // The state is `S` in a wait that a signal can interrupt, and `T` when a signal has stopped it.
    let is_blocked =
        Stat::read(folder).is_some_and(|stat| matches!(stat.field(STATE), Some("S" | "T")));
    if !is_blocked {
        return Activity::Working;
    }
    // `wchan` names the kernel function in which the thread is blocked.
    match fs::read_to_string(folder.join("wchan")) {
        Ok(function) if function.contains("nanosleep") => Activity::Sleeping,
        _ => Activity::Waiting,
    }
}

/// The text of a `stat` file, from the field [`STATE`] on. The field before that is the program's
/// name in parentheses, which may hold any bytes, even spaces and `)`.
struct Stat(String);

impl Stat {
    /// `folder` is that of a process or of a thread.
    fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let (_, after_name) = text.rsplit_once(')')?;
        Some(Self(after_name.to_owned()))
    }

    fn field(&self, number: usize) -> Option<&str> {
        self.0.split_whitespace().nth(number - STATE)
    }
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

fn process_folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_nonzero()).into()
}

fn thread_folders(pid: Pid) -> impl Iterator<Item = PathBuf> {
    paths_in(process_folder(pid).join("task"))
}

/// Errors are ignored, since a process can end at any moment and its folder then disappears.
fn paths_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    #[test]
    fn descendants_are_found_where_the_kernel_lists_no_children() {
        let script = "sh -c 'sleep 99 & echo $$ $!; wait'; true";
        let mut shell =
            Command::new("sh").args(["-c", script]).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(shell.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let started: Vec<_> = line.split(' ').filter_map(parse_pid).collect();
        let found = descendants_by_search(Pid::from_child(&shell));
        process::kill_process(started[1], Signal::KILL).unwrap();
        shell.wait().unwrap();
        assert_eq!(found, started);
    }
}
