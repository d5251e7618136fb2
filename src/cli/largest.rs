//! `judge largest`.

use super::choice::choose;
use super::spec_notes::{announce, remark_on_guess};
use super::{Status, note, warn};
use crate::harness::report::{BAD, GOOD, JsonLine, Origin, write_row};
use crate::harness::{Overrides, Setup, Verdict};
use crate::layout::names::Purpose;
use crate::stress::{LargestRun, Row, SpecFile};
use crate::text::{counted, printable};
use anyhow::{Result, bail, ensure};
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Run the solution on the largest inputs that input.spec allows, for its time and for overflows
#[derive(clap::Args)]
#[command(
    override_usage = "judge largest [OPTIONS] [PROBLEM] [NAME=MAX]...",
    after_help = "Example:\n  judge largest c n=2e5 a=1e9"
)]
pub struct Largest {
    /// The problem, or its source [default: .]. Each NAME=MAX first sets that field's upper end in the spec; NAME=MIN..=MAX sets both ends
    #[arg(value_name = "PROBLEM, NAME=MAX")]
    words: Vec<String>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Print one JSON object an input
    #[arg(long)]
    json: bool,
    /// A .spec file [default: input.spec, which is guessed if it is missing]
    #[arg(long = "gen", value_name = "FILE")]
    spec: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    line: JsonLine<'a>,
    shape: &'a str,
}

impl Largest {
    pub fn perform(&self) -> Result<Status> {
        let (typed, ends) = self.problem_and_ends()?;
        let problem = &choose(typed, Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        let setup = Setup::new(problem, mode, &self.overrides);
        if let Some(lack) = setup.lack_of_interactor() {
            bail!(lack);
        }
        let file = self.prepare_spec(setup, &ends)?;

        let mut run = LargestRun::new(setup, &file)?;
        let origin = Origin::new(problem, mode);
        let mut passed = 0;
        let mut failed = 0;
        while let Some(row) = run.next_row()? {
            self.print_row(&origin, &row)?;
            if row.outcome.verdict.passes() {
                passed += 1;
            } else {
                failed += 1;
            }
        }

        let style = if failed == 0 { GOOD } else { BAD };
        let mut summary =
            format!("\n{style}{passed} passed, {failed} failed{style:#}; no answer was checked");
        if run.shapes_left() > 0 {
            summary +=
                &format!("; {} left out after two time-outs", counted(run.shapes_left(), "shape"));
        }
        if let Some((row, command)) = run.keep_slowest()? {
            summary += &format!("\nthe slowest was \"{}\"; repeat: {command}", row.shape);
        }
        if failed > 0 && file.is_guess() {
            summary += &format!("\n{}", remark_on_guess(&file));
        }
        if self.json {
            note(summary);
        } else {
            writeln!(anstream::stdout(), "{summary}")?;
        }
        for (name, _) in &ends {
            if let Some(most) = run.shortfall(name) {
                warn(format!(
                    "the other rules of {} kept {name} to {most}: look for a `total`, a `distinct` or a lower end that the statement does not have",
                    file.name()
                ));
            }
        }
        warn_of_guessed_ends(setup, &file, &ends)?;
        Ok(Status::passed_if(failed == 0))
    }

    /// The problem as it was typed, and each name with its new upper end.
    fn problem_and_ends(&self) -> Result<(Option<&str>, Vec<End<'_>>)> {
        let mut problem = None;
        let mut ends = Vec::new();
        for word in &self.words {
            match word.split_once('=').filter(|_| !Path::new(word).exists()) {
                Some(end) => ends.push(end),
                None if problem.is_none() && ends.is_empty() => problem = Some(word.as_str()),
                None => bail!(
                    "expected NAME=MAX, such as n=2e5, and found `{}`",
                    printable(word.as_bytes(), 80)
                ),
            }
        }
        Ok((problem, ends))
    }

    /// The file is changed only once it is known that the new bounds can be met.
    fn prepare_spec(&self, setup: Setup, ends: &[End]) -> Result<SpecFile> {
        let is_spec = self.spec.as_deref().is_none_or(SpecFile::is_one);
        ensure!(is_spec, "`largest` needs a .spec file, since a program does not tell its bounds");
        let mut file = SpecFile::find(setup, self.spec.as_deref())?;
        announce(setup, &file)?;
        let before = file.listing();
        file.set_upper_ends(ends)?;
        file.spec.check_largest().map_err(|error| file.fault(&error))?;
        if file.listing() != before {
            file.save()?;
            note(format!("{} is now:\n{}", file.name(), file.listing()));
        }
        Ok(file)
    }

    fn print_row(&self, origin: &Origin, Row { case, shape, outcome }: &Row) -> Result<()> {
        if !self.json {
            return Ok(write_row(&mut anstream::stdout(), shape, outcome)?);
        }
        let row = JsonRow { line: JsonLine::new(Some(origin), case, outcome), shape };
        writeln!(anstream::stdout(), "{}", serde_json::to_string(&row)?)?;
        if outcome.verdict != Verdict::Accepted {
            write_row(&mut anstream::stderr(), shape, outcome)?;
        }
        Ok(())
    }
}

/// A field's name, and its new upper end.
type End<'a> = (&'a str, &'a str);

/// Samples say nothing of the true bounds, so a run at their sizes shows nothing about speed.
fn warn_of_guessed_ends(setup: Setup, file: &SpecFile, given: &[End]) -> Result<()> {
    let mut ends = file.guessed_ends(setup)?;
    ends.retain(|(name, _)| !given.iter().any(|(other, _)| other == name));
    if let Some((first, _)) = ends.first() {
        let list = Vec::from_iter(ends.iter().map(|(name, end)| format!("{name}={end}")));
        warn(format!(
            "these upper ends are still guessed from the samples: {}. Give the statement's, as in `{first}=2e5`.",
            list.join(" ")
        ));
    }
    Ok(())
}
