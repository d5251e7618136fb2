//! `judge new`.

use super::Status;
use crate::layout;
use crate::programs::own_command;
use crate::scaffold::{Description, add_kit, add_problem};
use crate::text::shown;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::{Result, ensure};
use std::io::{Write, stdout};

/// Add a problem that builds at once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge new two_sum")]
pub struct New {
    /// The name of its folder and its binary
    name: String,
    /// Give it a kit, also if the problem is there already
    #[arg(long)]
    kit: bool,
}

impl New {
    pub fn perform(&self) -> Result<Status> {
        let name = &self.name;
        let root = layout::workspace_root(&std::env::current_dir()?, "new")?;
        let lock = &mut WorkspaceLock::take(&root)?;
        ensure!(
            !self.kit || lock.workspace.can_have_kits(),
            "a kit needs `frontier-judge = {{ git = \"URL\", default-features = false }}` and `anyhow = \"1\"` under \
             [dev-dependencies] in problems/Cargo.toml; a gen.py and a brute.py need nothing"
        );
        let is_there = lock
            .workspace
            .expect_problem(name)
            .and_then(|()| lock.workspace.expect_folder(name))
            .is_ok();
        let is_new = !(self.kit && is_there);
        let mut made =
            if is_new { add_problem(lock, name, &Description::plain(name))? } else { Vec::new() };
        if self.kit && (!is_new || lock.workspace.kit_of(name).is_none()) {
            made.extend(add_kit(lock, name)?);
        }
        made.iter().try_for_each(|path| writeln!(stdout(), "made {}", shown(path)))?;
        writeln!(
            stdout(),
            "added {name}{} to problems/Cargo.toml",
            if is_new { "" } else { "_kit" }
        )?;
        if is_new {
            writeln!(
                stdout(),
                "Put NAME.in and NAME.out in testdata/{name}, then run `{} test {name}`.",
                own_command()
            )?;
        }
        Ok(Status::Passed)
    }
}
