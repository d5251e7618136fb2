//! `judge new`, which adds a problem or a kit to a workspace.

use super::{Status, help};
use crate::layout;
use crate::programs::judge_command;
use crate::scaffold::{Description, add_kit, add_problem};
use crate::text::display_path;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::{Result, ensure};
use std::io::{Write, stdout};

/// Add a problem to the workspace, with a solution to start from and a folder for its cases
#[derive(clap::Args)]
#[command(after_help = help::footer(&["judge new two_sum"], &[help::WORKSPACE, help::CASE, help::KIT]))]
pub struct New {
    /// The problem's name, which its folder and its binary get too
    name: String,
    /// Give the problem a kit, even if the problem exists already
    #[arg(long)]
    kit: bool,
}

impl New {
    pub fn execute(&self) -> Result<Status> {
        let name = &self.name;
        let root = layout::workspace_root(&std::env::current_dir()?, "new")?;
        let lock = &mut WorkspaceLock::take(&root)?;
        ensure!(
            !self.kit || lock.workspace.can_have_kits(),
            "kits work in a clone of Frontier's repository, and this workspace lacks their library. \
             Here, put a generator, a brute force or a checker in a file of its own beside main.rs, \
             such as gen.rs or brute.py"
        );
        let exists = lock.workspace.check_problem_exists(name).is_ok()
            && lock.workspace.check_solution_exists(name).is_ok();
        let adds_only_a_kit = self.kit && exists;

        let mut made = Vec::new();
        if adds_only_a_kit {
            made.extend(add_kit(lock, name)?);
        } else {
            made.extend(add_problem(lock, name, &Description::named(name))?);
            // The user's template may have brought a kit already.
            if self.kit && lock.workspace.kit_of(name).is_none() {
                made.extend(add_kit(lock, name)?);
            }
        }

        for path in &made {
            writeln!(stdout(), "made {}", display_path(path))?;
        }
        if adds_only_a_kit {
            writeln!(stdout(), "added {name}_kit to problems/Cargo.toml")?;
        } else {
            writeln!(stdout(), "added {name} to problems/Cargo.toml")?;
            let judge = judge_command();
            writeln!(
                stdout(),
                "Put NAME.in and NAME.out in testdata/{name}, then run `{judge} test {name}`."
            )?;
        }
        Ok(Status::Passed)
    }
}
