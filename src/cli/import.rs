//! `judge import`.

use super::{Status, complain, note, warn};
use crate::import::{Task, server};
use crate::text::{counted, printable};
use crate::workspace::Workspace;
use anyhow::Result;
use std::collections::HashMap;
use std::io::{Write, stdout};

/// Take problems and their samples from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cargo judge import\nThen press the extension's button on a problem's or a contest's page."
)]
pub struct Import {
    /// The port on localhost; the extension also posts to 10043 and 1327
    #[arg(long, value_name = "P", default_value_t = 27121)]
    port: u16,
}

impl Import {
    pub fn perform(&self) -> Result<Status> {
        let root = Workspace::find()?.root;
        let (port, tasks) = server::listen(self.port)?;
        note(format!("listening on localhost:{port} for Competitive Companion; Ctrl-C stops"));
        let mut arrived = HashMap::new();
        for task in tasks {
            let imported = task.and_then(|task| {
                let count = arrived.entry(task.batch.id.clone()).or_insert(0);
                *count += 1;
                import(&Workspace::open(&root)?, &task, *count)
            });
            if let Err(error) = imported {
                complain(&error);
            }
        }
        Ok(Status::Passed)
    }
}

fn import(workspace: &Workspace, task: &Task, number_in_batch: usize) -> Result<()> {
    let (name, samples) = task.import(workspace)?;
    let progress = if task.batch.size > 1 {
        format!("[{number_in_batch}/{}] ", task.batch.size)
    } else {
        String::new()
    };
    let title = printable(task.name.as_bytes(), 80);
    if task.interactive {
        warn(format!("{name} is interactive, which the judge cannot test"));
    }
    Ok(writeln!(
        stdout(),
        "{progress}{title}: problems/{name}, {}",
        counted(samples, "new sample")
    )?)
}
