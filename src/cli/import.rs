//! `judge import`, which adds the problems that the browser extension Competitive Companion sends.

use super::{Status, help, note, report_error, warn};
use crate::import::{Imported, Task, server};
use crate::layout::{self, Layout, current_contest};
use crate::text::{counted, display_path, printable};
use anyhow::Result;
use std::collections::HashMap;
use std::io::{Write, stdout};
use std::path::Path;

/// Receive problems and their samples from the Competitive Companion browser extension
///
/// Start this command, and then press the extension's button on the page of a problem or a contest.
/// Each problem gets a source file to fill in, its limits, and its samples to test with. The
/// command goes on listening until you press Ctrl-C.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, after_help = help::footer(&["judge import"], &[]))]
pub struct Import {
    /// The port on localhost to listen on. If it is taken, try 10043 or 1327, which the extension
    /// also sends to
    #[arg(long, value_name = "P", default_value_t = 27121)]
    port: u16,
}

impl Import {
    pub fn execute(&self) -> Result<Status> {
        let layout = layout::find(&std::env::current_dir()?)?;
        let (port, requests) = server::listen(self.port)?;
        note(format!("listening on localhost:{port} for Competitive Companion; Ctrl-C stops"));

        // How many tasks have arrived, by the id of their batch. A contest comes as one batch.
        let mut arrived_by_batch = HashMap::new();
        for request in requests {
            let result = request.and_then(|task| {
                let arrived = arrived_by_batch.entry(task.batch.id.clone()).or_insert(0);
                *arrived += 1;
                import_task(&*layout, &task, *arrived)
            });
            if let Err(error) = result {
                report_error(&error);
            }
        }
        Ok(Status::Passed)
    }
}

fn import_task(layout: &dyn Layout, task: &Task, number_in_batch: usize) -> Result<()> {
    let imported = layout.import(task)?;
    make_contest_current(layout.root(), &imported.name)?;
    print_summary(task, &imported, number_in_batch)?;
    print_remarks(task, &imported);
    Ok(())
}

/// Makes the contest of the problem called `name` the current one.
fn make_contest_current(root: &Path, name: &str) -> Result<()> {
    // The layout is read again, since the problem may be newer than the caller's copy of it.
    let layout = layout::find(root)?;
    if let Some(entry) = layout.entries().iter().find(|entry| entry.name == name) {
        current_contest::remember(&*layout, entry);
    }
    Ok(())
}

/// Prints a line such as `[3/7] C - Sum: problems/abc300_c, 2 new samples`. For a new problem, a
/// second line shows the settings that were chosen.
fn print_summary(task: &Task, imported: &Imported, number_in_batch: usize) -> Result<()> {
    let mut text = String::new();
    if task.batch.size > 1 {
        text += &format!("[{number_in_batch}/{}] ", task.batch.size);
    }
    let title = printable(task.name.as_bytes(), 80);
    let noun = if task.interactive { "new dialogue" } else { "new sample" };
    text += &format!("{title}: {}, {}\n", imported.place, counted(imported.samples.added, noun));
    if let Some(settings) = &imported.new_settings {
        text += &format!("  {}\n", describe_settings(task, settings));
    }
    stdout().write_all(text.as_bytes())?;
    Ok(())
}

/// The limits are left out, since they come straight from the problem's page.
fn describe_settings(task: &Task, settings: &toml::Table) -> String {
    let mut parts: Vec<_> = settings
        .iter()
        .map(|(key, value)| format!("{key} = {value}"))
        .filter(|part| !part.contains("_limit_"))
        .collect();
    if !task.interactive && !settings.contains_key("compare") {
        parts.push("compared by lines".into());
    }
    printable(parts.join(", ").as_bytes(), 400)
}

/// Points out what the user has to see to.
fn print_remarks(task: &Task, imported: &Imported) {
    let name = &imported.name;
    let is_new = imported.new_settings.is_some();
    if is_new && task.interactive {
        let samples = match &imported.dialogues {
            Some(folder) => format!("its samples are in {}, and ", display_path(folder)),
            None => String::new(),
        };
        note(format!("  {name} is interactive: {samples}testing it takes an interactor"));
    }
    if is_new {
        for warning in task.warnings_about_limits() {
            warn(format!("{name}: {warning}"));
        }
    }
    for place in &imported.samples.conflicting_answers {
        warn(format!("a sample has come with another answer than {place}, which is left as it is"));
    }
}
