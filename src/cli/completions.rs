//! `judge completions`.

use super::{Arguments, Status};
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::Write;

/// Print a script that completes these commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(judge completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn perform(&self) -> Result<Status> {
        // Straight to standard output, it would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "judge", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(Status::Passed)
    }
}
