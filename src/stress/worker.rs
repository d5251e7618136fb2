//! Tries one input at a time: on the validator, the brute force and the solution.

use super::failure::Failure;
use super::helper::{Helper, what_happened};
use super::programs::StressPrograms;
use crate::cases::{Pair, encoding};
use crate::files::rename;
use crate::process::{End, Finished, Job, Launcher, Limits, Stream};
use crate::spec::Draw;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What became of one input.
pub enum Round {
    Passed,
    /// The validator does not take what a spec has drawn. This is its objection.
    Invalid(String),
    /// The brute force gave no answer.
    Refused(Finished),
    Failed(Box<Failure>),
}

/// It works on one core.
pub struct Worker {
    pub programs: Arc<StressPrograms>,
    pub launcher: Launcher,
}

impl Worker {
    pub fn start(programs: &Arc<StressPrograms>) -> Result<Self> {
        Ok(Self { programs: programs.clone(), launcher: Launcher::start()? })
    }

    pub fn draw(&mut self, draw: Draw) -> Result<PathBuf> {
        self.programs.generator.draw(&mut self.launcher, draw)
    }

    /// What the validator has against a drawn input. A spec cannot state every rule, so there an
    /// objection is to be expected. A program should draw only valid inputs, so there it is an error.
    pub fn objection_to_draw(&mut self, input: &Path, draw: Draw) -> Result<Option<String>> {
        match self.objection(input)? {
            Some(objection) if self.programs.generator.spec().is_none() => bail!(
                "on what {} makes of seed {} and size {}, {objection}",
                self.programs.generator.name(),
                draw.seed,
                draw.size
            ),
            objection => Ok(objection),
        }
    }

    /// What the validator has against `input`.
    pub fn objection(&mut self, input: &Path) -> Result<Option<String>> {
        let Some(Helper { program, name, .. }) = &self.programs.validator else { return Ok(None) };
        let run = self.launcher.run("validator", program, Some(input), Limits::HELPER)?;
        Ok((!matches!(run.end, End::Exit(0 | 42)))
            .then(|| format!("{name} {}", what_happened(&run))))
    }

    /// The brute force's run, whose `stdout` is its answer. Where the problem names files, it may
    /// use those or the streams.
    pub fn answer(&mut self, input: &Path) -> Result<Option<Finished>> {
        let StressPrograms { brute: Some(brute), trial, .. } = &*self.programs else {
            return Ok(None);
        };
        let limits = Limits { output_mib: trial.limits.output_mib, ..Limits::HELPER };
        let job = self.launcher.job("brute", &brute.program, limits);
        let input = &encoding::without_mark(input, self.launcher.scratch("brute.in"))?;
        let job = trial.with_input(&self.launcher, job, input)?;
        let file = job.output_file.clone().map(PathBuf::from);
        let run = self.launcher.perform(Job { stdin: Stream::file(input), ..job })?;
        if let Some(file) = file.filter(|file| file.is_file()) {
            rename(file, &run.stdout)?;
        }
        Ok(Some(run))
    }

    /// Runs the brute force, and then the solution.
    pub fn try_input(&mut self, input: &Path) -> Result<Round> {
        match self.answer(input)? {
            Some(run) if run.end != End::Exit(0) => Ok(Round::Refused(run)),
            run => self.judge(&Pair { input: input.into(), answer: run.map(|run| run.stdout) }),
        }
    }

    pub fn judge(&mut self, pair: &Pair) -> Result<Round> {
        let attempt = self.programs.trial.attempt(&mut self.launcher, pair)?;
        if attempt.outcome.verdict.passes() {
            return Ok(Round::Passed);
        }
        Ok(Round::Failed(Box::new(Failure::new(pair, attempt)?)))
    }

    /// Runs both programs again, and tells whether the solution does as it did. A brute force that
    /// does not is an error.
    pub fn is_repeatable(&mut self, failure: &Failure) -> Result<bool> {
        let pair = self.pair_of(failure)?;
        let mut is_steady = true;
        for _ in 0..2 {
            if let Some((run, brute)) = self.answer(&pair.input)?.zip(self.programs.brute.as_ref())
            {
                // It may give another right answer, where there are several.
                let is_same = fs::read(&run.stdout).ok() == failure.answer
                    || self
                        .programs
                        .trial
                        .verdict_on(&mut self.launcher, &pair, &run.stdout)?
                        .passes();
                ensure!(
                    run.end == End::Exit(0) && is_same,
                    "{} disagrees with itself on this input, so nothing was saved",
                    brute.name
                );
            }
            // The user would wait the whole time limit for each further run.
            if !failure.is_time_out() {
                is_steady &= matches!(self.judge(&pair)?, Round::Failed(again)
                    if again.is_like(failure) && (again.output == failure.output || !again.end.is_own()));
            }
        }
        Ok(is_steady)
    }

    /// The end of the dialogue on a failure's input, under a title. It is empty with no interactor.
    pub fn dialogue(&mut self, failure: &Failure) -> Result<Vec<String>> {
        let pair = self.pair_of(failure)?;
        self.programs.trial.dialogue(&mut self.launcher, &pair)
    }

    /// A failure's input and answer as files, which last until the next call.
    fn pair_of(&self, Failure { input, answer, .. }: &Failure) -> Result<Pair> {
        let answer = answer.as_ref().map(|text| self.launcher.write_scratch("again.out", text));
        Ok(Pair {
            input: self.launcher.write_scratch("again.in", input)?,
            answer: answer.transpose()?,
        })
    }
}
