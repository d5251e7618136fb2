//! `judge largest`, which runs a solution on the largest inputs that its spec allows.
//!
//! Each input has a *shape*, such as "ascending" or "random". [`LargestRun`] makes and runs the
//! inputs, and this module prints the results.

use super::find_problem::find_problem;
use super::spec_notes::{announce_spec, remark_on_guess};
use super::{Status, help, note, warn};
use crate::harness::report::{FAILURE_STYLE, JsonLine, Origin, SUCCESS_STYLE, write_row};
use crate::harness::{Overrides, Setup, Verdict};
use crate::layout::names::Purpose;
use crate::stress::{LargestRow, LargestRun, SpecFile};
use crate::text::{counted, printable};
use anyhow::{Result, bail, ensure};
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Run a solution on the largest possible inputs, to check its speed and find overflows
///
/// The inputs are made from the problem's spec, in several shapes, such as ascending and random.
/// No answer is checked. Samples do not show how large an input can be, so give the bounds from the
/// problem's statement as NAME=MAX. They are saved in the spec.
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
#[command(override_usage = "judge largest [OPTIONS] [PROBLEM] [NAME=MAX]...")]
#[command(after_help = help::footer(
    &["judge largest c n=2e5 a=1e9"],
    &[help::PROBLEM, help::SPEC, help::CASE, help::MODE],
))]
pub struct Largest {
    /// The problem [default: .], and then any bounds. NAME=MAX sets the upper bound of the value
    /// that the spec calls NAME, and NAME=MIN..=MAX sets both of its bounds
    #[arg(value_name = "PROBLEM, NAME=MAX")]
    words: Vec<String>,
    /// The mode to run [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Print each input's result as one line of JSON
    #[arg(long)]
    json: bool,
    /// The spec to use, a .spec file [default: the problem's input.spec]
    #[arg(long = "gen", value_name = "FILE")]
    spec: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

/// The two sides of a `NAME=MAX` argument, as they were typed.
type Bound<'a> = (&'a str, &'a str);

/// A line of `--json`: the fields that `judge test` prints for a case, and the input's shape.
#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    line: JsonLine<'a>,
    shape: &'a str,
}

/// How many inputs have passed and failed.
#[derive(Default)]
struct Counts {
    passed: usize,
    failed: usize,
}

impl Largest {
    pub fn execute(&self) -> Result<Status> {
        let (typed_problem, bounds) = self.problem_and_bounds()?;
        let problem = &find_problem(typed_problem, Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        let setup = Setup::new(problem, mode, &self.overrides);
        if let Some(message) = setup.missing_interactor_message() {
            bail!(message);
        }
        let spec_file = self.prepare_spec(setup, &bounds)?;

        let mut run = LargestRun::new(setup, &spec_file)?;
        let origin = Origin::new(problem, mode);
        let mut counts = Counts::default();
        while let Some(row) = run.next_row()? {
            self.print_row(&origin, &row)?;
            if row.outcome.verdict.passes() {
                counts.passed += 1;
            } else {
                counts.failed += 1;
            }
        }

        self.print_summary(&run, &spec_file, &counts)?;
        warn_of_unreached_bounds(&run, &spec_file, &bounds);
        warn_of_guessed_bounds(setup, &spec_file, &bounds)?;
        Ok(Status::passed_if(counts.failed == 0))
    }

    /// Splits the positional arguments into the problem, if one is named, and the bounds.
    fn problem_and_bounds(&self) -> Result<(Option<&str>, Vec<Bound<'_>>)> {
        let mut problem = None;
        let mut bounds = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            // The path of a source may have a `=` in it too.
            if let Some(bound) = word.split_once('=')
                && !Path::new(word).exists()
            {
                bounds.push(bound);
            } else if index == 0 {
                problem = Some(word.as_str());
            } else {
                let word = printable(word.as_bytes(), 80);
                bail!("expected NAME=MAX, such as n=2e5, and found `{word}`");
            }
        }
        Ok((problem, bounds))
    }

    /// Finds or guesses the spec, and sets `bounds` in it. They are saved only once it is known
    /// that an input can meet them.
    fn prepare_spec(&self, setup: Setup, bounds: &[Bound]) -> Result<SpecFile> {
        ensure!(
            self.spec.as_deref().is_none_or(SpecFile::has_spec_extension),
            "`largest` needs a .spec file, since a generator program does not tell its bounds"
        );
        let mut file = SpecFile::find(setup, self.spec.as_deref())?;
        announce_spec(setup, &file)?;
        let before = file.indented_text();
        file.set_upper_ends(bounds)?;
        file.spec.check_largest().map_err(|error| file.error_with_path(&error))?;
        if file.indented_text() != before {
            file.save()?;
            note(format!("{} is now:\n{}", file.name(), file.indented_text()));
        }
        Ok(file)
    }

    fn print_row(&self, origin: &Origin, row: &LargestRow) -> Result<()> {
        let LargestRow { case, shape, outcome } = row;
        if !self.json {
            write_row(&mut anstream::stdout(), shape, outcome)?;
            return Ok(());
        }
        let json_row = JsonRow { line: JsonLine::new(Some(origin), case, outcome), shape };
        writeln!(anstream::stdout(), "{}", serde_json::to_string(&json_row)?)?;
        if outcome.verdict != Verdict::Accepted {
            write_row(&mut anstream::stderr(), shape, outcome)?;
        }
        Ok(())
    }

    /// Also saves the slowest input, so that the summary can say how to run it again.
    fn print_summary(&self, run: &LargestRun, file: &SpecFile, counts: &Counts) -> Result<()> {
        let Counts { passed, failed } = *counts;
        let style = if failed == 0 { SUCCESS_STYLE } else { FAILURE_STYLE };
        let mut summary =
            format!("\n{style}{passed} passed, {failed} failed{style:#}; no answer was checked");
        if run.shapes_left() > 0 {
            let shapes = counted(run.shapes_left(), "shape");
            summary += &format!("; {shapes} left out after two time-outs");
        }
        if let Some((row, command)) = run.keep_slowest()? {
            summary += &format!("\nthe slowest was \"{}\"; repeat: {command}", row.shape);
        }
        if failed > 0 && file.is_guess() {
            summary += &format!("\n{}", remark_on_guess(file));
        }
        if self.json {
            note(summary);
        } else {
            writeln!(anstream::stdout(), "{summary}")?;
        }
        Ok(())
    }
}

/// Warns of each bound that no input reached. For example, `n` distinct numbers below 100 keep `n`
/// far from `n=2e5`.
fn warn_of_unreached_bounds(run: &LargestRun, file: &SpecFile, bounds: &[Bound]) {
    for (name, _) in bounds {
        if let Some(reached) = run.shortfall(name) {
            warn(format!(
                "the other rules of {} kept {name} to {reached}: look for a `total`, a `distinct` \
                 or a lower end that the statement does not have",
                file.name()
            ));
        }
    }
}

/// Samples say nothing of the true bounds, so a run at their sizes shows nothing about speed.
fn warn_of_guessed_bounds(setup: Setup, file: &SpecFile, given: &[Bound]) -> Result<()> {
    let mut guessed = file.guessed_ends(setup)?;
    guessed.retain(|(name, _)| !given.iter().any(|(given_name, _)| given_name == name));
    if let Some((first_name, _)) = guessed.first() {
        let list: Vec<_> = guessed.iter().map(|(name, max)| format!("{name}={max}")).collect();
        warn(format!(
            "these upper ends are still guessed from the samples: {}. Give the statement's, as in \
             `{first_name}=2e5`.",
            list.join(" ")
        ));
    }
    Ok(())
}
