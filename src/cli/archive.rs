//! `judge archive`, which takes problems out of cargo's default targets, or puts them back.

use super::{Status, help};
use crate::layout::names::begins_with;
use crate::layout::{self, Entry, Layout, WorkspaceLayout, current_contest};
use crate::text::counted;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::Result;
use std::io::{Write, stdout};

/// Hide past contests from cargo and your editor, so that they have less to check
///
/// No file is moved, and `judge` still tests and bundles an archived problem. To run one with
/// cargo, add `--features archived`.
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
#[command(after_help = help::footer(
    &["judge archive", "judge archive --restore abc300"],
    &[help::CONTEST],
))]
pub struct Archive {
    /// Problems, contests, or beginnings of their names [default: every contest but the current
    /// one]
    names: Vec<String>,
    /// Undo the archiving of the named problems, or of all if none is named
    #[arg(long)]
    restore: bool,
}

impl Archive {
    pub fn execute(&self) -> Result<Status> {
        let root = layout::workspace_root(&std::env::current_dir()?, "archive")?;
        let mut lock = WorkspaceLock::take(&root)?;
        let layout = WorkspaceLayout::open(&root)?;

        let should_be_archived = !self.restore;
        let mut to_change = Vec::new();
        for entry in self.chosen_problems(&layout)? {
            let name = entry.name.as_str();
            let needs_change = lock.workspace.is_archived(name) != should_be_archived;
            if needs_change && !to_change.contains(&name) {
                to_change.push(name);
            }
        }
        if !to_change.is_empty() {
            lock.change_manifest(|manifest| manifest.set_archived(&to_change, should_be_archived))?;
        }

        let entries = layout.entries().iter();
        let active = entries.filter(|entry| !lock.workspace.is_archived(&entry.name));
        writeln!(
            stdout(),
            "{} {}; cargo now checks {}",
            if self.restore { "restored" } else { "archived" },
            counted(to_change.len(), "problem"),
            counted(active.count(), "problem")
        )?;
        Ok(Status::Passed)
    }

    /// The problems that the arguments mean, whether they are archived or not. A problem that fits
    /// two arguments is listed twice.
    fn chosen_problems<'a>(&self, layout: &'a WorkspaceLayout) -> Result<Vec<&'a Entry>> {
        if self.names.is_empty() && self.restore {
            return Ok(layout.entries().iter().collect());
        }
        if self.names.is_empty() {
            return Ok(problems_of_past_contests(layout));
        }
        let mut chosen = Vec::new();
        for typed in &self.names {
            chosen.extend(problems_named(layout, typed)?);
        }
        Ok(chosen)
    }
}

/// A problem that belongs to no contest is never among them.
fn problems_of_past_contests(layout: &WorkspaceLayout) -> Vec<&Entry> {
    let in_progress = current_contest::in_progress(layout);
    let is_past = |contest: &str| !in_progress.iter().any(|name| name == contest);
    layout.entries().iter().filter(|entry| entry.contest_name().is_some_and(is_past)).collect()
}

/// The problem or the contest called `typed`, or else all problems whose names begin with `typed`.
fn problems_named<'a>(layout: &'a WorkspaceLayout, typed: &str) -> Result<Vec<&'a Entry>> {
    let is_exact = |entry: &&Entry| entry.name == typed || entry.contest_name() == Some(typed);
    let mut found: Vec<_> = layout.entries().iter().filter(is_exact).collect();
    if found.is_empty() {
        found = layout.entries().iter().filter(|entry| begins_with(&entry.name, typed)).collect();
    }
    if found.is_empty() {
        return Err(layout.no_such_problem(typed));
    }
    Ok(found)
}
