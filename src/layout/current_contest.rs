//! The current contest is the one whose problem the user has last imported, tested, run, stressed
//! or bundled. It is kept in a file, whose time tells when that was.

use super::edits::edited_last;
use super::{Entry, Layout};
use crate::files::{digest, make_build_folder, replace_own_file};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

pub struct CurrentContest {
    pub name: String,
    pub since: SystemTime,
}

/// `None` if none is remembered, or that contest has no problem any more.
pub fn recall(layout: &dyn Layout) -> Option<CurrentContest> {
    let path = file_of(layout).ok()?;
    let name = fs::read_to_string(&path).ok()?;
    layout.entries().iter().find(|entry| entry.contest_name() == Some(&name))?;
    Some(CurrentContest { name, since: path.metadata().ok()?.modified().ok()? })
}

/// The current contest, and the one that was edited last if that was later.
pub fn in_progress(layout: &dyn Layout) -> Vec<String> {
    let current = recall(layout);
    let mut names = Vec::new();
    if let Some((entry, time)) =
        edited_last(layout.entries().iter().filter(|it| it.contest.is_some()))
        && current.as_ref().is_none_or(|current| time > current.since)
    {
        names.extend(entry.contest_name().map(str::to_owned));
    }
    names.extend(current.map(|current| current.name));
    names
}

/// Makes the contest of `entry` the current one, if it has a contest.
pub fn remember(layout: &dyn Layout, entry: &Entry) {
    let Some(name) = entry.contest_name() else { return };
    let save = || {
        let path = file_of(layout)?;
        if let Some(target) = path.ancestors().nth(2) {
            make_build_folder(target)?;
        }
        replace_own_file(&path, name.as_bytes())
    };
    // The command can do its job without this, and `bundle` asks when it is in doubt.
    let _ = save();
}

/// Several layouts may share a target folder, so each has a file of its own.
fn file_of(layout: &dyn Layout) -> Result<PathBuf> {
    let root = layout.root().canonicalize()?;
    Ok(layout.scratch_folder()?.join(format!("contest-{}", digest(root))))
}
