//! Runs a solution on the largest inputs of a spec: once for its time, and once for overflows.
//!
//! There is one input for each *shape*, which is a way to fill the largest sizes, such as "random",
//! "ascending" or "a path".

use super::spec_file::SpecFile;
use crate::cargo::Profile;
use crate::cases::{Case, Contents, Pair};
use crate::files::{digest, replace_own_file};
use crate::harness::{Outcome, Setup, Trial, Verdict};
use crate::process::Launcher;
use crate::spec::{DrawnInput, Shape};
use crate::text::display_path;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::path::PathBuf;

/// The run ends after this many time-outs. The user knows enough by then, and each further one would
/// take the whole time limit.
const MAX_TIME_OUTS: usize = 2;
/// The run with overflow checks may take this many times the time limit. Its time does not count, but it
/// must not run for ever.
const CHECKED_SLOWDOWN: u32 = 10;

/// What became of one input, which is one row of the report.
#[derive(Clone)]
pub struct LargestRow {
    /// Such as `largest-3`. A kept input has this name.
    pub case: String,
    /// The name of its shape.
    pub shape: String,
    pub outcome: Outcome,
}

/// Tries the shapes of a spec, one for each call of [`next_row`](Self::next_row).
pub struct LargestRun<'a> {
    file: &'a SpecFile,
    /// The solution as it is normally built.
    timed: Trial,
    /// The solution with overflow checks. There is none for a script or a ready executable, nor if
    /// `timed` has the checks already.
    checked: Option<Trial>,
    launcher: Launcher,
    /// Where the slowest input and the failed ones are kept.
    folder: PathBuf,
    /// The shapes that have not been tried.
    shapes: std::vec::IntoIter<Shape>,
    /// The digests of the inputs so far. Two shapes may give the same input, as "ascending" and "random"
    /// do for a single number, and it is tried only once.
    tried_inputs: HashSet<String>,
    /// The row that has taken longest, and its input.
    slowest: Option<(LargestRow, Vec<u8>)>,
    /// The largest values of each input so far, without its text.
    drawn: Vec<DrawnInput>,
    time_outs: usize,
}

impl<'a> LargestRun<'a> {
    /// Builds the solution.
    pub fn new(setup: Setup, file: &'a SpecFile) -> Result<Self> {
        let timed = trial_without_checker(setup)?;
        let mut checked = None;
        if setup.can_check_overflow() && setup.profile == Profile::Release {
            let mut trial = trial_without_checker(Setup { profile: Profile::Checked, ..setup })?;
            trial.limits.cpu *= CHECKED_SLOWDOWN;
            trial.limits.wall *= CHECKED_SLOWDOWN;
            checked = Some(trial);
        }
        let label = setup.problem.label(setup.mode);
        Ok(Self {
            file,
            timed,
            checked,
            launcher: Launcher::start()?,
            folder: setup.problem.scratch_folder()?.join("largest").join(label),
            shapes: file.spec.shapes().into_iter(),
            tried_inputs: HashSet::new(),
            slowest: None,
            drawn: Vec::new(),
            time_outs: 0,
        })
    }

    /// Tries the next input. Returns `None` when all have been tried, or too many have timed out.
    pub fn next_row(&mut self) -> Result<Option<LargestRow>> {
        while self.time_outs < MAX_TIME_OUTS
            && let Some(shape) = self.shapes.next()
        {
            let mut drawn = self
                .file
                .spec
                .draw_largest(&shape)
                .map_err(|error| self.file.error_with_path(&error))?;
            let input = std::mem::take(&mut drawn.input);
            self.drawn.push(drawn);
            if self.tried_inputs.insert(digest(&input)) {
                return self.try_input(shape, input).map(Some);
            }
        }
        Ok(None)
    }

    fn try_input(&mut self, shape: Shape, input: Vec<u8>) -> Result<LargestRow> {
        let pair = Pair { input: self.launcher.write_scratch("largest.in", &input)?, answer: None };
        let mut outcome = self.timed.attempt(&mut self.launcher, &pair)?.outcome;
        let mut failed_trial = &self.timed;
        if outcome.verdict.passes()
            && let Some(checked) = &self.checked
        {
            let with_checks = checked.attempt(&mut self.launcher, &pair)?.outcome;
            if with_checks.verdict == Verdict::RuntimeError {
                // The time and the memory that are shown stay those of the normal build.
                outcome = Outcome { usage: outcome.usage, ..with_checks };
                outcome.details[0].insert_str(0, "with overflow checks, ");
                failed_trial = checked;
            }
        }
        if outcome.verdict == Verdict::TimeLimit {
            self.time_outs += 1;
        }

        let case = format!("largest-{}", self.tried_inputs.len());
        let mut row = LargestRow { case, shape: shape.name, outcome };
        if !row.outcome.verdict.passes() {
            let command = self.keep(&row.case, &input, failed_trial)?;
            row.outcome.details.push(format!("repeat: {command}"));
        }
        let time = row.outcome.usage.cpu;
        if self.slowest.as_ref().is_none_or(|(slowest, _)| slowest.outcome.usage.cpu < time) {
            self.slowest = Some((row.clone(), input));
        }
        Ok(row)
    }

    /// Keeps the slowest input, and returns its row and the command that repeats it.
    pub fn keep_slowest(&self) -> Result<Option<(&LargestRow, String)>> {
        let Some((row, input)) = &self.slowest else { return Ok(None) };
        Ok(Some((row, self.keep(&row.case, input, &self.timed)?)))
    }

    /// How many shapes were left out after the time-outs.
    pub fn shapes_left(&self) -> usize {
        self.shapes.len()
    }

    /// The most that the size called `name` has been in any input, if the spec's other rules kept it
    /// below its upper end. For example, `[1..=9; n] distinct` keeps n to 9 whatever its range is.
    pub fn shortfall(&self, name: &str) -> Option<i128> {
        // A shape that was left out might have reached the end.
        if self.shapes_left() > 0 {
            return None;
        }
        let (reached, upper_end) = self
            .drawn
            .iter()
            .filter_map(|drawn| self.file.spec.highest_value_and_upper_end(name, drawn))
            .max()?;
        (reached < upper_end).then_some(reached)
    }

    /// Writes an input to the scratch folder, and returns the command that runs `trial` on it.
    fn keep(&self, case: &str, input: &[u8], trial: &Trial) -> Result<String> {
        let path = self.folder.join(format!("{case}.in"));
        replace_own_file(&path, input)
            .with_context(|| format!("cannot write {}", display_path(&path)))?;
        let case = Case::new(case.to_owned(), Contents::Files(Pair { input: path, answer: None }));
        Ok(trial.repeat.as_ref().map(|repeat| repeat.line(&case)).unwrap_or_default())
    }
}

/// Builds the solution. There is no answer for a checker to go by, so the trial has no checker, and only
/// an interactor judges the output.
fn trial_without_checker(setup: Setup) -> Result<Trial> {
    let trial = Trial { checker: None, ..setup.trial(&setup.solution()?)? };
    trial.check_referees()?;
    Ok(trial)
}
