//! `judge import`.

use super::{Status, complain, note, warn};
use crate::import::{Imported, Task, server};
use crate::layout::{self, current_contest};
use crate::text::{counted, printable, shown};
use anyhow::Result;
use std::collections::HashMap;
use std::io::{Write, stdout};
use std::path::Path;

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
        let layout = layout::find(&std::env::current_dir()?)?;
        let (port, tasks) = server::listen(self.port)?;
        note(format!("listening on localhost:{port} for Competitive Companion; Ctrl-C stops"));
        let mut arrived = HashMap::new();
        for task in tasks {
            let imported = task.and_then(|task| {
                let count = arrived.entry(task.batch.id.clone()).or_insert(0);
                *count += 1;
                let imported = layout.import(&task)?;
                make_current(layout.root(), &imported.name)?;
                report(&task, &imported, *count)
            });
            if let Err(error) = imported {
                complain(&error);
            }
        }
        Ok(Status::Passed)
    }
}

/// Makes the contest of a problem that has just arrived the current one.
fn make_current(root: &Path, name: &str) -> Result<()> {
    let layout = layout::find(root)?;
    if let Some(entry) = layout.entries().iter().find(|entry| entry.name == name) {
        current_contest::remember(&*layout, entry);
    }
    Ok(())
}

fn report(task: &Task, imported: &Imported, number_in_batch: usize) -> Result<()> {
    let Imported { name, place, choices, dialogues, samples } = imported;
    let progress = if task.batch.size > 1 {
        format!("[{number_in_batch}/{}] ", task.batch.size)
    } else {
        String::new()
    };
    let title = printable(task.name.as_bytes(), 80);
    let added =
        counted(samples.added, if task.interactive { "new dialogue" } else { "new sample" });
    let mut text = format!("{progress}{title}: {place}, {added}\n");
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
        let kept = dialogues.as_ref().map(|it| format!("its samples are in {}, and ", shown(it)));
        note(format!(
            "  {name} is interactive: {}testing it takes an interactor",
            kept.unwrap_or_default()
        ));
    }
    if choices.is_some() {
        for warning in task.impossible_limits() {
            warn(format!("{name}: {warning}"));
        }
    }
    for place in &samples.disputed {
        warn(format!("a sample has come with another answer than {place}, which is left as it is"));
    }
    Ok(())
}
