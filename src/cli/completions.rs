//! `judge completions`, which prints a script for tab completion.

use super::{Arguments, Status, help};
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::Write;

/// Print a script that lets your shell complete these commands and their flags
#[derive(clap::Args)]
#[command(after_help = help::footer(&["source <(judge completions bash)"], &[]))]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn execute(&self) -> Result<Status> {
        // The script goes through a buffer, because `generate` panics if it writes to a closed
        // pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "judge", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(Status::Passed)
    }
}
