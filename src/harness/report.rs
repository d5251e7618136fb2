//! Prints outcomes, as a table or as JSON lines.

use super::{Outcome, Trial, Verdict, judge_all};
use crate::cases::{Case, PassedOver};
use crate::problem::{Mode, Problem};
use crate::text::printable;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;
use std::io::{self, Write};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Cases that are judged alike.
pub struct Group {
    /// `None` under `run`, which knows no problem.
    pub origin: Option<Origin>,
    pub trial: Trial,
    pub cases: Vec<Case>,
}

pub struct Origin {
    pub problem: String,
    pub mode: String,
    pub label: String,
}

impl Origin {
    pub fn new(problem: &Problem, mode: &Mode) -> Self {
        Self { problem: problem.name.clone(), mode: mode.name.clone(), label: problem.label(mode) }
    }
}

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

/// Judges the groups and prints each case as it ends. Tells whether all passed.
pub fn judge_and_print(groups: &[Group], passed_over: &PassedOver, as_json: bool) -> Result<bool> {
    let rows: Vec<_> =
        groups.iter().flat_map(|group| group.cases.iter().map(move |case| (group, case))).collect();
    let jobs: Vec<_> = rows.iter().map(|&(group, case)| (&group.trial, case)).collect();
    let mut out = anstream::stdout();
    let (mut passed, mut unchecked) = (0, 0);
    judge_all(&jobs, |index, outcome| {
        let (group, case) = rows[index];
        passed += usize::from(outcome.verdict.passes());
        unchecked += usize::from(outcome.verdict == Verdict::Ran);
        let name = match &group.origin {
            Some(origin) => format!("{}/{}", origin.label, case.name),
            None => case.name.clone(),
        };
        if !as_json {
            return Ok(write_row(&mut out, &name, &outcome)?);
        }
        let line = JsonLine::new(group.origin.as_ref(), &case.name, &outcome);
        writeln!(out, "{}", serde_json::to_string(&line)?)?;
        if outcome.verdict != Verdict::Accepted {
            write_row(&mut anstream::stderr(), &name, &outcome)?;
        }
        Ok(())
    })?;
    let failed = rows.len() - passed;
    if !as_json {
        let style = if failed == 0 { GOOD } else { BAD };
        let mut parts = vec![format!("{style}{passed} passed, {failed} failed{style:#}")];
        if unchecked > 0 {
            parts.push(format!("{unchecked} only ran: check by eye"));
        }
        parts.extend(passed_over.describe());
        writeln!(out, "\n{}", parts.join("; "))?;
    } else if let Some(line) = passed_over.describe() {
        writeln!(anstream::stderr(), "{line}")?;
    }
    Ok(failed == 0)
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

pub fn write_row(out: &mut impl Write, name: &str, outcome: &Outcome) -> io::Result<()> {
    let Outcome { verdict, usage, points, details } = outcome;
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Ran | Verdict::Points => DOUBTFUL,
        _ => BAD,
    };
    let (code, time, memory) =
        (verdict.code(), usage.cpu.as_millis(), usage.memory_kib as f64 / 1024.0);
    let name = printable(name.as_bytes(), usize::MAX);
    let mut text = format!("{style}{code:4}{style:#} {time:5} ms {memory:6.1} MiB  {name}");
    if let Some(points) = points {
        text += &format!("  (points: {points})");
    }
    text += "\n";
    for line in details {
        let style = match line.as_bytes() {
            [b'-', b' ', ..] => AnsiColor::Green.on_default(),
            [b'+', b' ', ..] => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        text += &format!("     {style}{line}{style:#}\n");
    }
    out.write_all(text.as_bytes())
}
