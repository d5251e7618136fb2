//! Runs the programs of a stress test on one input at a time.

use super::failure::Failure;
use super::helper::describe_end;
use super::programs::StressPrograms;
use crate::cases::{Pair, encoding};
use crate::files::rename;
use crate::process::{End, FinishedRun, Job, Launcher, Limits, Stream};
use crate::spec::DrawRequest;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many times the programs are run again to confirm a failure.
const REPEATS: usize = 2;

/// What became of one input.
pub enum InputResult {
    Passed,
    /// The validator has rejected what a spec drew, with this message.
    Invalid(String),
    /// The brute force gave no answer in this run.
    Refused(FinishedRun),
    Failed(Box<Failure>),
}

/// Runs one program at a time. Each core has a worker of its own.
pub struct Worker {
    pub programs: Arc<StressPrograms>,
    pub launcher: Launcher,
}

impl Worker {
    pub fn start(programs: &Arc<StressPrograms>) -> Result<Self> {
        Ok(Self { programs: programs.clone(), launcher: Launcher::start()? })
    }

    /// Draws one input, and returns its file. The next draw overwrites that file.
    pub fn draw(&mut self, draw: DrawRequest) -> Result<PathBuf> {
        self.programs.generator.draw(&mut self.launcher, draw)
    }

    /// Runs the validator, if there is one, and returns a message if it rejects `input`.
    pub fn validate(&mut self, input: &Path) -> Result<Option<String>> {
        let Some(validator) = &self.programs.validator else { return Ok(None) };
        let run =
            self.launcher.run("validator", &validator.program, Some(input), Limits::HELPER)?;
        // A testlib validator accepts with 0, and a Kattis one with 42.
        if matches!(run.end, End::Exit(0 | 42)) {
            return Ok(None);
        }
        Ok(Some(format!("{} {}", validator.name, describe_end(&run))))
    }

    /// Like [`validate`](Self::validate), for the input that the generator has made of `draw`. A spec
    /// cannot state every rule, so some of its inputs are expected to be rejected. A program should
    /// draw only valid inputs, so for a program a rejection is an error.
    pub fn validate_drawn(&mut self, input: &Path, draw: DrawRequest) -> Result<Option<String>> {
        let Some(rejection) = self.validate(input)? else { return Ok(None) };
        let generator = &self.programs.generator;
        if generator.spec().is_none() {
            let DrawRequest { seed, size, .. } = draw;
            bail!(
                "{} made an invalid input with seed {seed} and size {size}: {rejection}",
                generator.name()
            );
        }
        Ok(Some(rejection))
    }

    /// Runs the brute force, if there is one. The `stdout` of the result is its answer. If the problem
    /// has an `input_file` or an `output_file`, the brute force may use either those or the streams.
    pub fn run_brute(&mut self, input: &Path) -> Result<Option<FinishedRun>> {
        let Some(brute) = &self.programs.brute else { return Ok(None) };
        let trial = &self.programs.trial;
        let limits = Limits { output_mib: trial.limits.output_mib, ..Limits::HELPER };
        let job = self.launcher.job("brute", &brute.program, limits);
        let input = &encoding::without_mark(input, self.launcher.scratch("brute.in"))?;
        let job = trial.with_input(&self.launcher, job, input)?;
        let output_file = job.output_file.clone().map(PathBuf::from);
        let run = self.launcher.run_job(Job { stdin: Stream::file(input), ..job })?;
        if let Some(output_file) = output_file
            && output_file.is_file()
        {
            rename(output_file, &run.stdout)?;
        }
        Ok(Some(run))
    }

    /// Runs the brute force, and then judges the solution by its answer.
    pub fn try_input(&mut self, input: &Path) -> Result<InputResult> {
        let answer = match self.run_brute(input)? {
            Some(run) if run.end != End::Exit(0) => return Ok(InputResult::Refused(run)),
            Some(run) => Some(run.stdout),
            None => None,
        };
        self.judge(&Pair { input: input.into(), answer })
    }

    /// Runs the solution on a pair. The result is `Passed` or `Failed`.
    pub fn judge(&mut self, pair: &Pair) -> Result<InputResult> {
        let attempt = self.programs.trial.attempt(&mut self.launcher, pair)?;
        if attempt.outcome.verdict.passes() {
            return Ok(InputResult::Passed);
        }
        Ok(InputResult::Failed(Box::new(Failure::new(pair, attempt)?)))
    }

    /// Runs both programs again, and returns whether the solution fails in the same way each time. It
    /// is an error if the brute force changes its answer.
    pub fn is_repeatable(&mut self, failure: &Failure) -> Result<bool> {
        let pair = self.write_pair(failure)?;
        let mut is_repeatable = true;
        for _ in 0..REPEATS {
            self.check_brute_repeats(&pair, failure)?;
            // After a time-out, the user would wait the whole time limit for each further run.
            if !failure.is_time_out() && !self.solution_repeats(&pair, failure)? {
                is_repeatable = false;
            }
        }
        Ok(is_repeatable)
    }

    fn check_brute_repeats(&mut self, pair: &Pair, failure: &Failure) -> Result<()> {
        let Some(run) = self.run_brute(&pair.input)? else { return Ok(()) };
        let StressPrograms { brute: Some(brute), trial, .. } = &*self.programs else {
            return Ok(());
        };
        // Where several answers are right, the brute force may give another of them.
        let agrees = fs::read(&run.stdout).ok() == failure.answer
            || trial.verdict_on(&mut self.launcher, pair, &run.stdout)?.passes();
        ensure!(
            run.end == End::Exit(0) && agrees,
            "{} disagrees with itself on this input, so nothing was saved",
            brute.name
        );
        Ok(())
    }

    fn solution_repeats(&mut self, pair: &Pair, failure: &Failure) -> Result<bool> {
        let InputResult::Failed(again) = self.judge(pair)? else { return Ok(false) };
        // How much a program has printed when it is stopped at a limit is a matter of chance.
        let was_stopped = !again.end.is_natural();
        Ok(again.reproduces(failure) && (was_stopped || again.output == failure.output))
    }

    /// The last lines of the dialogue on a failure's input, after one line with a title. There are no
    /// lines if the problem has no interactor.
    pub fn dialogue(&mut self, failure: &Failure) -> Result<Vec<String>> {
        let pair = self.write_pair(failure)?;
        self.programs.trial.dialogue(&mut self.launcher, &pair)
    }

    /// Writes a failure's input and answer to files. The next call overwrites them.
    fn write_pair(&self, failure: &Failure) -> Result<Pair> {
        let input = self.launcher.write_scratch("again.in", &failure.input)?;
        let answer = match &failure.answer {
            Some(answer) => Some(self.launcher.write_scratch("again.out", answer)?),
            None => None,
        };
        Ok(Pair { input, answer })
    }
}
