//! `judge list`.

use super::{Status, complain};
use crate::layout;
use crate::problem::Problem;
use crate::problem::config::{Listing, Provenance};
use crate::text::{counted, printable};
use anstyle::Style;
use anyhow::{Result, anyhow};
use std::io::Write;

/// Show the problems, their modes and cases, and where each can be submitted
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge list abc300")]
pub struct List {
    /// Only the problems whose name, title or address holds this
    pattern: Option<String>,
}

impl List {
    pub fn perform(&self) -> Result<Status> {
        let layout = layout::find(&std::env::current_dir()?)?;
        let mut status = Status::Passed;
        let pattern = self.pattern.as_deref().unwrap_or_default().to_lowercase();
        for entry in layout.entries() {
            let Provenance { title, url } = layout.provenance(entry);
            let mut texts = [Some(&entry.name), title.as_ref(), url.as_ref()].into_iter().flatten();
            if !texts.any(|text| text.to_lowercase().contains(&pattern)) {
                continue;
            }
            let heading = title.as_deref().unwrap_or_default();
            match layout.problem(entry).and_then(|problem| describe(&problem, heading)) {
                Ok(text) => anstream::stdout().write_all(text.as_bytes())?,
                Err(error) => status = complain(&error),
            }
        }
        for (_, fault) in layout.faults() {
            status = complain(&anyhow!("{fault}"));
        }
        Ok(status)
    }
}

fn describe(problem: &Problem, heading: &str) -> Result<String> {
    const BOLD: Style = Style::new().bold();
    let name = printable(problem.name.as_bytes(), usize::MAX);
    let heading = if heading.is_empty() {
        String::new()
    } else {
        format!("  {}", printable(heading.as_bytes(), 80))
    };
    let mut text = format!("{BOLD}{name}{BOLD:#}{heading}\n");
    for mode in &problem.modes {
        let cases = mode.cases.list()?;
        if problem.modes.len() == 1 && mode.listings.is_empty() {
            return Ok(format!(
                "{BOLD}{name}{BOLD:#} ({}){heading}\n",
                counted(cases.len(), "case")
            ));
        }
        text += &format!("  {} ({})\n", mode.name, counted(cases.len(), "case"));
        for (id, listing) in &mode.listings {
            let standing = problem.judges.get(listing.judge())?.standing();
            let row = format!("    {id:26} {standing:21} {}", title(listing));
            text += &(printable(row.trim_end().as_bytes(), usize::MAX) + "\n");
        }
    }
    Ok(text)
}

fn title(listing: &Listing) -> String {
    let parts = [
        listing.title.clone(),
        listing.time_limit_ms.map(|limit| format!("{limit} ms")),
        listing.memory_limit_mb.map(|limit| format!("{limit} MB")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
