//! `judge remove`.

use super::Status;
use crate::layout;
use crate::scaffold::remove_problem;
use crate::text::shown;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::Result;
use std::io::{Write, stdout};

/// Take a problem out of the workspace, and move it and its cases to problems/.removed/
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge remove abc300_c")]
pub struct Remove {
    /// Its exact name
    name: String,
}

impl Remove {
    pub fn perform(&self) -> Result<Status> {
        let root = layout::workspace_root(&std::env::current_dir()?, "remove")?;
        let shelter = remove_problem(&mut WorkspaceLock::take(&root)?, &self.name)?;
        let place =
            shelter.map_or(String::new(), |it| format!("; its files are in {}", shown(&it)));
        writeln!(stdout(), "removed {}{place}", self.name)?;
        Ok(Status::Passed)
    }
}
