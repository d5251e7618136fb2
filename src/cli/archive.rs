//! `judge archive`.

use super::Status;
use crate::layout::names::begins;
use crate::layout::{self, Entry, Layout, WorkspaceLayout, current_contest};
use crate::text::counted;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::Result;
use std::io::{Write, stdout};

/// Take past contests out of what cargo and your editor check; the judge still serves them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge archive\n  judge archive --restore abc300")]
pub struct Archive {
    /// Problems, contests, or beginnings of names [default: every contest but the current one]
    names: Vec<String>,
    /// Put them back [default: all that are archived]
    #[arg(long)]
    restore: bool,
}

impl Archive {
    pub fn perform(&self) -> Result<Status> {
        let root = layout::workspace_root(&std::env::current_dir()?, "archive")?;
        let mut lock = WorkspaceLock::take(&root)?;
        let layout = WorkspaceLayout::open(&root)?;
        let mut names = Vec::new();
        for entry in self.chosen(&layout)? {
            if lock.workspace.is_archived(&entry.name) == self.restore
                && !names.contains(&&*entry.name)
            {
                names.push(entry.name.as_str());
            }
        }
        if !names.is_empty() {
            lock.change_manifest(|manifest| manifest.set_archived(&names, !self.restore))?;
        }
        let active = layout.entries().iter().filter(|it| !lock.workspace.is_archived(&it.name));
        writeln!(
            stdout(),
            "{} {}; cargo now checks {}",
            if self.restore { "restored" } else { "archived" },
            counted(names.len(), "problem"),
            counted(active.count(), "problem")
        )?;
        Ok(Status::Passed)
    }

    fn chosen<'a>(&self, layout: &'a WorkspaceLayout) -> Result<Vec<&'a Entry>> {
        let entries = layout.entries().iter();
        if self.names.is_empty() && self.restore {
            return Ok(entries.collect());
        }
        if self.names.is_empty() {
            let kept = current_contest::in_progress(layout);
            let is_past = |entry: &&Entry| {
                entry.contest_name().is_some_and(|it| !kept.iter().any(|name| name == it))
            };
            return Ok(entries.filter(is_past).collect());
        }
        let mut chosen = Vec::new();
        for typed in &self.names {
            let is_exact = |it: &&Entry| it.name == *typed || it.contest_name() == Some(typed);
            let mut found: Vec<_> = entries.clone().filter(is_exact).collect();
            if found.is_empty() {
                found = entries.clone().filter(|entry| begins(&entry.name, typed)).collect();
            }
            if found.is_empty() {
                return Err(layout.no_such_problem(typed));
            }
            chosen.extend(found);
        }
        Ok(chosen)
    }
}
