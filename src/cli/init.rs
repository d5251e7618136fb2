//! `judge init`, which makes a new workspace.

use super::{Status, help};
use crate::text::display_path;
use anyhow::Result;
use std::io::{Write, stdout};
use std::path::PathBuf;

/// Make a workspace for your own problems
///
/// The workspace is a cargo project with a folder for each solution in problems/, and their inputs
/// and answers in testdata/. It starts with a template for new solutions, an empty library for your
/// own code, and a copy of Frontier's search library. Add problems with `judge import` or
/// `judge new`.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, after_help = help::footer(&["judge init contests"], &[]))]
pub struct Init {
    /// Where to make it: a new or empty folder
    dir: PathBuf,
}

impl Init {
    pub fn execute(&self) -> Result<Status> {
        crate::scaffold::init(&self.dir)?;
        writeln!(
            stdout(),
            "made a workspace in {}\nThere, run `judge import` or `judge new NAME`.",
            display_path(&self.dir)
        )?;
        Ok(Status::Passed)
    }
}
