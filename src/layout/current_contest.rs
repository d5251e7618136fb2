//! Remembers the *current contest*, so that a letter such as `c` can name a problem. It is the contest
//! whose problem the user has last imported, tested, run, stressed or bundled.
//!
//! The contest's name is kept in a file, whose modification time tells when that was.

use super::edits::latest_edit;
use super::{Entry, Layout};
use crate::files::{digest, make_build_folder, replace_own_file};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

pub struct CurrentContest {
    pub name: String,
    /// When a command last used the contest. An edit elsewhere counts only if it is later.
    pub since: SystemTime,
}

/// The current contest, or `None` if none is remembered or it has no problem any more.
pub fn load(layout: &dyn Layout) -> Option<CurrentContest> {
    let path = file_path(layout).ok()?;
    let name = fs::read_to_string(&path).ok()?;
    if !layout.entries().iter().any(|entry| entry.contest_name() == Some(&name)) {
        return None;
    }
    let since = path.metadata().ok()?.modified().ok()?;
    Some(CurrentContest { name, since })
}

/// The contests that the user may still be working on: the current one, and the one that was edited
/// last, if that edit came later.
pub fn in_progress(layout: &dyn Layout) -> Vec<String> {
    let current = load(layout);
    let contest_entries = layout.entries().iter().filter(|entry| entry.contest.is_some());
    let mut names = Vec::new();
    if let Some(edit) = latest_edit(contest_entries)
        && current.as_ref().is_none_or(|current| edit.time > current.since)
        && let Some(name) = edit.entry.contest_name()
    {
        names.push(name.to_owned());
    }
    if let Some(current) = current {
        names.push(current.name);
    }
    names
}

/// Makes the contest of `entry` the current one, if it has a contest.
pub fn remember(layout: &dyn Layout, entry: &Entry) {
    if let Some(name) = entry.contest_name() {
        // An error is ignored. The command can do its job without the file, and `bundle` asks for
        // the full name when it is in doubt.
        let _ = save(layout, name);
    }
}

fn save(layout: &dyn Layout, name: &str) -> Result<()> {
    let path = file_path(layout)?;
    // The path is like `target/judge/FILE`, and cargo may not have made `target` yet.
    if let Some(target_folder) = path.ancestors().nth(2) {
        make_build_folder(target_folder)?;
    }
    replace_own_file(&path, name.as_bytes())
}

/// Several layouts may share a scratch folder, so the file is named after the layout's root.
fn file_path(layout: &dyn Layout) -> Result<PathBuf> {
    let root = layout.root().canonicalize()?;
    Ok(layout.scratch_folder()?.join(format!("contest-{}", digest(root))))
}
