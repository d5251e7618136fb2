//! Running processes, as `/proc` shows them.

use super::descendants;
use crate::process::Usage;
use crate::process::supervisor::Activity;
use rustix::process::{self, Pid, Signal};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MAXRSS_PER_KIB: u64 = 1;

/// Makes this process the parent of any descendant whose own parent ends, so that none escapes.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Has this process killed when its parent ends, however that does.
pub fn end_with_parent() {
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
}

/// All descendants of the launcher. Not every kernel is built to list a process's children.
pub fn processes(_first: Pid) -> Vec<Pid> {
    if Path::new("/proc/thread-self/children").exists() {
        descendants(process::getpid(), listed_children)
    } else {
        descendants_by_search(process::getpid())
    }
}

fn listed_children(parent: Pid) -> Vec<Pid> {
    let lists =
        threads(parent).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(parse_pid).collect()
}

fn descendants_by_search(root: Pid) -> Vec<Pid> {
    let with_parent = |folder: PathBuf| {
        let pid = parse_pid(folder.file_name()?.to_str()?)?;
        Some((pid, parse_pid(Stat::of(&folder)?.field(4)?)?))
    };
    let all: Vec<_> = listing("/proc".into()).filter_map(with_parent).collect();
    descendants(root, |parent| all.iter().filter(|it| it.1 == parent).map(|it| it.0).collect())
}

pub fn usage(pid: Pid) -> Option<Usage> {
    let status = Stat::of(&folder_of(pid))?;
    let number = |field| status.field(field)?.parse::<u64>().ok();
    let (ticks, resident_pages) = ((14..=17).map(number).sum::<Option<u64>>()?, number(24)?);
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory_kib: resident_pages * rustix::param::page_size() as u64 / 1024,
    })
}

/// That of its busiest thread. One that has ended is about to wake its parent.
pub fn activity(pid: Pid) -> Activity {
    let of_thread = |thread: PathBuf| {
        if Stat::of(&thread).is_none_or(|status| !matches!(status.field(3), Some("S" | "T"))) {
            Activity::Working
        } else if fs::read_to_string(thread.join("wchan")).is_ok_and(|it| it.contains("nanosleep"))
        {
            Activity::Sleeping
        } else {
            Activity::Waiting
        }
    };
    threads(pid).map(of_thread).max().unwrap_or(Activity::Working)
}

/// A `stat` file after its field 2, the name, which may hold anything.
struct Stat(String);

impl Stat {
    fn of(folder: &Path) -> Option<Self> {
        let text = fs::read(folder.join("stat")).ok()?;
        Some(Self(String::from_utf8_lossy(&text).rsplit_once(')')?.1.to_owned()))
    }

    /// The numbers are those of proc_pid_stat(5).
    fn field(&self, number: usize) -> Option<&str> {
        self.0.split_whitespace().nth(number - 3)
    }
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_nonzero()).into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    listing(folder_of(pid).join("task"))
}

fn listing(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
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
        let family: Vec<_> = line.split(' ').filter_map(parse_pid).collect();
        let found = descendants_by_search(Pid::from_child(&shell));
        process::kill_process(family[1], Signal::KILL).unwrap();
        shell.wait().unwrap();
        assert_eq!(found, family);
    }
}
