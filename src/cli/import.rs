//! `judge import`.

use super::{Status, complain, note, warn};
use crate::import::{Imported, Task, import, server};
use crate::text::{counted, printable, shown};
use crate::workspace::Workspace;
use anyhow::Result;
use std::collections::HashMap;
use std::io::{Write, stdout};

/// Take problems and their samples from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge import\nThen press the extension's button on a problem's or a contest's page."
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
                report(&task, &import(&root, &task)?, *count)
            });
            if let Err(error) = imported {
                complain(&error);
            }
        }
        Ok(Status::Passed)
    }
}

fn report(task: &Task, imported: &Imported, number_in_batch: usize) -> Result<()> {
    let Imported { name, choices, folder, samples } = imported;
    let progress = if task.batch.size > 1 {
        format!("[{number_in_batch}/{}] ", task.batch.size)
    } else {
        String::new()
    };
    let title = printable(task.name.as_bytes(), 80);
    let added =
        counted(samples.added, if task.interactive { "new dialogue" } else { "new sample" });
    let mut text = format!("{progress}{title}: problems/{name}, {added}\n");
    if let Some(choices) = choices {
        let mut chosen: Vec<_> =
            choices.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        chosen.retain(|line| !line.contains("_limit_"));
        chosen.extend(
            (!task.interactive && !choices.contains_key("compare"))
                .then(|| "compared by lines".into()),
        );
        text += &format!("  {}\n", printable(chosen.join(", ").as_bytes(), 400));
    }
    stdout().write_all(text.as_bytes())?;
    if task.interactive && choices.is_some() {
        note(format!(
            "  {name} is interactive: its samples are in {}, and testing it takes an interactor",
            shown(folder)
        ));
    }
    if choices.is_some() {
        for warning in task.impossible_limits() {
            warn(format!("{name}: {warning}"));
        }
    }
    for path in &samples.disputed {
        warn(format!(
            "a sample has come with another answer than {}, which is left as it is",
            shown(path)
        ));
    }
    Ok(())
}
