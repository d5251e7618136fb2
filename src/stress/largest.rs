//! Runs a solution on the largest inputs of a spec: once for its time, and once for overflows.

use super::spec_file::SpecFile;
use crate::cargo::Profile;
use crate::cases::{Case, Contents, Pair};
use crate::files::{digest, replace_own_file};
use crate::harness::{Outcome, Setup, Trial, Verdict};
use crate::process::Launcher;
use crate::spec::{Drawn, Shape};
use crate::text::shown;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::path::PathBuf;

/// After this many, the user knows enough, and each further one would take the whole time limit.
const MAX_TIME_OUTS: usize = 2;
/// The time of the run with overflow checks does not count. It only must not take for ever.
const CHECKED_SLOWDOWN: u32 = 10;

/// What became of one input.
#[derive(Clone)]
pub struct Row {
    /// Such as `largest-3`. A kept input has this name.
    pub case: String,
    pub shape: String,
    pub outcome: Outcome,
}

pub struct LargestRun<'a> {
    file: &'a SpecFile,
    timed: Trial,
    /// A script or a ready executable cannot be built with overflow checks.
    checked: Option<Trial>,
    launcher: Launcher,
    /// Where inputs are kept.
    folder: PathBuf,
    /// The shapes that have not been tried.
    shapes: std::vec::IntoIter<Shape>,
    /// Two shapes may give the same input, as "ascending" and "random" do for a single number.
    seen: HashSet<String>,
    /// The row that has taken longest, and its input.
    slowest: Option<(Row, Vec<u8>)>,
    /// The largest values of each input so far, without its text.
    drawn: Vec<Drawn>,
    time_outs: usize,
}

impl<'a> LargestRun<'a> {
    /// Builds the solution.
    pub fn new(setup: Setup, file: &'a SpecFile) -> Result<Self> {
        let timed = trial_without_checker(setup)?;
        let mut checked = None;
        if setup.is_compiled() && setup.profile == Profile::Release {
            let trial = checked
                .insert(trial_without_checker(Setup { profile: Profile::Checked, ..setup })?);
            trial.limits.cpu *= CHECKED_SLOWDOWN;
            trial.limits.wall *= CHECKED_SLOWDOWN;
        }
        Ok(Self {
            file,
            timed,
            checked,
            launcher: Launcher::start()?,
            folder: setup
                .problem
                .scratch_folder()?
                .join("largest")
                .join(setup.problem.label(setup.mode)),
            shapes: file.spec.shapes().into_iter(),
            seen: HashSet::new(),
            slowest: None,
            drawn: Vec::new(),
            time_outs: 0,
        })
    }

    /// Tries the next input. It is `None` when all have been tried, or too many have timed out.
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        while self.time_outs < MAX_TIME_OUTS
            && let Some(shape) = self.shapes.next()
        {
            let mut drawn =
                self.file.spec.draw_largest(&shape).map_err(|error| self.file.fault(&error))?;
            let input = std::mem::take(&mut drawn.input);
            self.drawn.push(drawn);
            if self.seen.insert(digest(&input)) {
                return self.try_input(shape, input).map(Some);
            }
        }
        Ok(None)
    }

    fn try_input(&mut self, shape: Shape, input: Vec<u8>) -> Result<Row> {
        let pair = Pair { input: self.launcher.write_scratch("largest.in", &input)?, answer: None };
        let mut outcome = self.timed.attempt(&mut self.launcher, &pair)?.outcome;
        let mut failed_trial = &self.timed;
        if let Some(checked) = self.checked.as_ref().filter(|_| outcome.verdict.passes()) {
            let with_checks = checked.attempt(&mut self.launcher, &pair)?.outcome;
            if with_checks.verdict == Verdict::RuntimeError {
                outcome = Outcome { usage: outcome.usage, ..with_checks };
                outcome.details[0].insert_str(0, "with overflow checks, ");
                failed_trial = checked;
            }
        }
        self.time_outs += usize::from(outcome.verdict == Verdict::TimeLimit);

        let mut row =
            Row { case: format!("largest-{}", self.seen.len()), shape: shape.name, outcome };
        if !row.outcome.verdict.passes() {
            let command = self.keep(&row.case, &input, failed_trial)?;
            row.outcome.details.push(format!("repeat: {command}"));
        }
        if self
            .slowest
            .as_ref()
            .is_none_or(|(slowest, _)| slowest.outcome.usage.cpu < row.outcome.usage.cpu)
        {
            self.slowest = Some((row.clone(), input));
        }
        Ok(row)
    }

    /// Keeps the slowest input, and gives its row and the command that repeats it.
    pub fn keep_slowest(&self) -> Result<Option<(&Row, String)>> {
        let Some((row, input)) = &self.slowest else { return Ok(None) };
        Ok(Some((row, self.keep(&row.case, input, &self.timed)?)))
    }

    /// How many shapes were left out after the time-outs.
    pub fn shapes_left(&self) -> usize {
        self.shapes.len()
    }

    /// The most that the size called `name` has been, if the spec's other rules kept it below its end.
    pub fn shortfall(&self, name: &str) -> Option<i128> {
        let reaches = self.drawn.iter().filter_map(|drawn| self.file.spec.reach(name, drawn));
        let (most, end) = reaches.max().filter(|_| self.shapes_left() == 0)?;
        (most < end).then_some(most)
    }

    /// Writes an input in the judge's own folder, and gives the command that runs `trial` on it.
    fn keep(&self, case: &str, input: &[u8], trial: &Trial) -> Result<String> {
        let path = self.folder.join(format!("{case}.in"));
        replace_own_file(&path, input).with_context(|| format!("cannot write {}", shown(&path)))?;
        let case = Case::new(case.to_owned(), Contents::Files(Pair { input: path, answer: None }));
        Ok(trial.repeat.as_ref().map(|repeat| repeat.line(&case)).unwrap_or_default())
    }
}

/// There is no answer for a checker to go by, so only an interactor judges the output.
fn trial_without_checker(setup: Setup) -> Result<Trial> {
    let trial = Trial { checker: None, ..setup.trial(&setup.solution()?)? };
    trial.check_referees()?;
    Ok(trial)
}
