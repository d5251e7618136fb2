//! `judge new`.

use super::Status;
use crate::scaffold::{Description, add_problem};
use crate::text::shown;
use crate::workspace::Workspace;
use anyhow::Result;
use std::io::{Write, stdout};

/// Add a problem that builds at once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo judge new two_sum")]
pub struct New {
    /// The name of its folder and its binary
    name: String,
}

impl New {
    pub fn perform(&self) -> Result<Status> {
        let name = &self.name;
        for path in add_problem(&Workspace::find()?, name, &Description::plain(name))? {
            writeln!(stdout(), "made {}", shown(&path))?;
        }
        writeln!(stdout(), "added {name} to problems/Cargo.toml")?;
        writeln!(
            stdout(),
            "Put NAME.in and NAME.out in testdata/{name}, then run `cargo judge test {name}`."
        )?;
        Ok(Status::Passed)
    }
}
