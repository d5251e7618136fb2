//! `judge remove`, which takes a problem out of a workspace without deleting its files.

use super::{Status, help};
use crate::layout;
use crate::scaffold::remove_problem;
use crate::text::display_path;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::Result;
use std::io::{Write, stdout};

/// Take a problem out of the workspace, and move it and its cases to problems/.removed/
#[derive(clap::Args)]
#[command(after_help = help::footer(&["judge remove abc300_c"], &[help::WORKSPACE, help::CASE]))]
pub struct Remove {
    /// The problem's full name
    name: String,
}

impl Remove {
    pub fn execute(&self) -> Result<Status> {
        let name = &self.name;
        let root = layout::workspace_root(&std::env::current_dir()?, "remove")?;
        let moved_to = remove_problem(&mut WorkspaceLock::take(&root)?, name)?;
        match moved_to {
            Some(path) => {
                writeln!(stdout(), "removed {name}; its files are in {}", display_path(&path))?
            }
            None => writeln!(stdout(), "removed {name}")?,
        }
        Ok(Status::Passed)
    }
}
