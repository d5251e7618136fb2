//! `judge list`, which shows the problems, their modes and their listings.

use super::{Status, help, report_error};
use crate::layout;
use crate::problem::Problem;
use crate::problem::config::{Listing, Provenance};
use crate::text::{counted, printable};
use anstyle::Style;
use anyhow::{Result, anyhow};
use std::io::Write;

const BOLD: Style = Style::new().bold();

/// List the problems, and how many cases each has
///
/// If a problem has several modes, or has listings, those are shown too.
#[derive(clap::Args)]
#[command(after_help = help::footer(
    &["judge list abc300"],
    &[help::CASE, help::MODE, help::LISTING],
))]
pub struct List {
    /// List only the problems whose name, title or web address contains this text
    pattern: Option<String>,
}

impl List {
    pub fn execute(&self) -> Result<Status> {
        let layout = layout::find(&std::env::current_dir()?)?;
        let mut status = Status::Passed;
        let pattern = self.pattern.as_deref().unwrap_or_default().to_lowercase();
        let has_pattern = |text: &str| text.to_lowercase().contains(&pattern);
        for entry in layout.entries() {
            let Provenance { title, url } = layout.provenance(entry);
            let is_wanted = has_pattern(&entry.name)
                || title.as_deref().is_some_and(has_pattern)
                || url.as_deref().is_some_and(has_pattern);
            if !is_wanted {
                continue;
            }
            let title = title.unwrap_or_default();
            match layout.problem(entry).and_then(|problem| describe_problem(&problem, &title)) {
                Ok(text) => anstream::stdout().write_all(text.as_bytes())?,
                Err(error) => {
                    report_error(&error);
                    status = Status::Error;
                }
            }
        }
        for (_, fault) in layout.load_errors() {
            report_error(&anyhow!("{fault}"));
            status = Status::Error;
        }
        Ok(status)
    }
}

/// One line for a problem with a single mode and no listing. Any other problem also gets a line for
/// each mode and for each listing.
fn describe_problem(problem: &Problem, title: &str) -> Result<String> {
    let name = format!("{BOLD}{}{BOLD:#}", printable(problem.name.as_bytes(), usize::MAX));
    let title = if title.is_empty() {
        String::new()
    } else {
        format!("  {}", printable(title.as_bytes(), 80))
    };
    if let [mode] = problem.modes.as_slice()
        && mode.listings.is_empty()
    {
        let cases = counted(mode.cases.list()?.len(), "case");
        return Ok(format!("{name} ({cases}){title}\n"));
    }

    let mut text = format!("{name}{title}\n");
    for mode in &problem.modes {
        let cases = counted(mode.cases.list()?.len(), "case");
        text += &format!("  {} ({cases})\n", mode.name);
        for (id, listing) in &mode.listings {
            let status = problem.judges.get(listing.judge())?.status();
            let row = format!("    {id:26} {status:21} {}", describe_listing(listing));
            text += &printable(row.trim_end().as_bytes(), usize::MAX);
            text.push('\n');
        }
    }
    Ok(text)
}

/// Such as `CSES 1193 Labyrinth, 1000 ms, 512 MB`.
fn describe_listing(listing: &Listing) -> String {
    let parts = [
        listing.title.clone(),
        listing.time_limit_ms.map(|limit| format!("{limit} ms")),
        listing.memory_limit_mb.map(|limit| format!("{limit} MB")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
