//! Prints outcomes, as a table or as JSON lines.

use super::{Outcome, Trial, Verdict, judge_all};
use crate::cases::{Case, SkippedCases};
use crate::problem::{Mode, Problem};
use crate::text::printable;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;
use std::io::{self, Write};

// The colours of success, of a result that needs a look, and of failure.
pub const SUCCESS_STYLE: Style = AnsiColor::Green.on_default().bold();
pub const WARNING_STYLE: Style = AnsiColor::Yellow.on_default().bold();
pub const FAILURE_STYLE: Style = AnsiColor::Red.on_default().bold();

/// Cases that are judged by the same trial.
pub struct Group {
    /// `None` under `judge run`, which knows no problem.
    pub origin: Option<Origin>,
    pub trial: Trial,
    pub cases: Vec<Case>,
}

/// The problem and the mode that a group's cases belong to.
pub struct Origin {
    pub problem: String,
    pub mode: String,
    /// What the table shows before a case's name.
    pub label: String,
}

impl Origin {
    pub fn new(problem: &Problem, mode: &Mode) -> Self {
        Self { problem: problem.name.clone(), mode: mode.name.clone(), label: problem.label(mode) }
    }
}

/// One line of `--json`. Users' programs read these fields, so their names must stay.
#[derive(Serialize)]
pub struct JsonLine<'a> {
    problem: Option<&'a str>,
    mode: Option<&'a str>,
    case: &'a str,
    verdict: &'a str,
    time_ms: u128,
    memory_kib: u64,
    points: Option<f64>,
}

impl<'a> JsonLine<'a> {
    pub fn new(origin: Option<&'a Origin>, case: &'a str, outcome: &Outcome) -> Self {
        Self {
            problem: origin.map(|origin| origin.problem.as_str()),
            mode: origin.map(|origin| origin.mode.as_str()),
            case,
            verdict: outcome.verdict.code(),
            time_ms: outcome.usage.cpu.as_millis(),
            memory_kib: outcome.usage.memory_kib,
            points: outcome.points,
        }
    }
}

/// Judges the groups, prints each case as its outcome arrives, and returns whether all passed.
/// `skipped` are the cases in subfolders, which the last line mentions as not run.
pub fn judge_and_print(groups: &[Group], skipped: &SkippedCases, as_json: bool) -> Result<bool> {
    let rows: Vec<_> =
        groups.iter().flat_map(|group| group.cases.iter().map(move |case| (group, case))).collect();
    let jobs: Vec<_> = rows.iter().map(|&(group, case)| (&group.trial, case)).collect();
    let mut out = anstream::stdout();
    let mut totals = Totals::default();
    judge_all(&jobs, |index, outcome| {
        let (group, case) = rows[index];
        totals.add(outcome.verdict);
        let name = match &group.origin {
            Some(origin) => format!("{}/{}", origin.label, case.name),
            None => case.name.clone(),
        };
        if as_json {
            let line = JsonLine::new(group.origin.as_ref(), &case.name, &outcome);
            writeln!(out, "{}", serde_json::to_string(&line)?)?;
            // The JSON has no details, and standard output must hold nothing else.
            if outcome.verdict != Verdict::Accepted {
                write_row(&mut anstream::stderr(), &name, &outcome)?;
            }
        } else {
            write_row(&mut out, &name, &outcome)?;
        }
        Ok(())
    })?;
    if !as_json {
        writeln!(out, "\n{}", totals.summary(skipped))?;
    } else if let Some(line) = skipped.describe() {
        writeln!(anstream::stderr(), "{line}")?;
    }
    Ok(totals.failed == 0)
}

/// How many cases have had each kind of verdict.
#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
    /// The cases with the verdict `RAN`, which count as passed too.
    only_ran: usize,
}

impl Totals {
    fn add(&mut self, verdict: Verdict) {
        if verdict.passes() {
            self.passed += 1;
        } else {
            self.failed += 1;
        }
        if verdict == Verdict::Ran {
            self.only_ran += 1;
        }
    }

    /// The last line of the table.
    fn summary(&self, skipped: &SkippedCases) -> String {
        let Self { passed, failed, only_ran } = *self;
        let style = if failed == 0 { SUCCESS_STYLE } else { FAILURE_STYLE };
        let mut parts = vec![format!("{style}{passed} passed, {failed} failed{style:#}")];
        if only_ran > 0 {
            parts.push(format!("{only_ran} only ran: check by eye"));
        }
        parts.extend(skipped.describe());
        parts.join("; ")
    }
}

/// Writes a case's row of the table, and the outcome's details indented below it.
pub fn write_row(out: &mut impl Write, name: &str, outcome: &Outcome) -> io::Result<()> {
    let Outcome { verdict, usage, points, details } = outcome;
    let style = verdict_style(*verdict);
    let code = verdict.code();
    let time = usage.cpu.as_millis();
    let memory = usage.memory_kib as f64 / 1024.0;
    let name = printable(name.as_bytes(), usize::MAX);
    let mut text = format!("{style}{code:4}{style:#} {time:5} ms {memory:6.1} MiB  {name}");
    if let Some(points) = points {
        text += &format!("  (points: {points})");
    }
    text += "\n";
    for line in details {
        let style = detail_style(line);
        text += &format!("     {style}{line}{style:#}\n");
    }
    out.write_all(text.as_bytes())
}

fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => SUCCESS_STYLE,
        Verdict::Ran | Verdict::Points => WARNING_STYLE,
        _ => FAILURE_STYLE,
    }
}

/// In a diff, the expected lines (`-`) are green and the printed ones (`+`) are red.
fn detail_style(line: &str) -> Style {
    if line.starts_with("- ") {
        AnsiColor::Green.on_default()
    } else if line.starts_with("+ ") {
        AnsiColor::Red.on_default()
    } else {
        Style::new()
    }
}
