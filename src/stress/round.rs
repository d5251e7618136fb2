//! One input: making it, and playing it.

use super::cast::{Actor, Cast};
use crate::cases::{Pair, encoding};
use crate::files::rename;
use crate::harness::{Attempt, Outcome, Verdict};
use crate::process::{End, Finished, Job, Launcher, Limits, Stream, tail};
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a generator is called with.
#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u32,
    pub size: usize,
}

impl Draw {
    /// It depends on nothing that has happened, so any core can play any round.
    pub fn of_round(seed: u64, round: u64, size: usize) -> Self {
        let start = fastrand::Rng::with_seed(seed).u64(..);
        // Contestants' generators read it into an `int`.
        Self { seed: fastrand::Rng::with_seed(start.wrapping_add(round)).u32(..1 << 31), size }
    }
}

#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    /// The brute force's, if there is one.
    pub answer: Option<Vec<u8>>,
    pub output: Vec<u8>,
    pub outcome: Outcome,
    pub end: End,
    /// Where it crashed, as far as it said.
    place: Option<String>,
}

impl Failure {
    /// A crash on an input that shrinking has broken is not the failure that we are after.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_crash = self.end == other.end && self.place == other.place;
        self.outcome.verdict == other.outcome.verdict
            && (self.outcome.verdict != Verdict::RuntimeError || is_same_crash)
    }
}

pub enum Round {
    Passed,
    /// By the brute force.
    Refused(Finished),
    Failed(Box<Failure>),
}

/// Plays rounds on one core.
pub struct Player {
    pub cast: Arc<Cast>,
    pub launcher: Launcher,
}

impl Player {
    pub fn new(cast: &Arc<Cast>) -> Result<Self> {
        Ok(Self { cast: cast.clone(), launcher: Launcher::start()? })
    }

    /// The file of a valid input.
    pub fn generate(&mut self, draw: Draw) -> Result<PathBuf> {
        let (Actor { program, name, .. }, Draw { seed, size }) = (&self.cast.generator, draw);
        let call = program.with([seed.to_string(), size.to_string()]);
        let run = self.launcher.run("generator", &call, None, Limits::HELPER)?;
        ensure!(
            run.end == End::Exit(0),
            "with seed {seed} and size {size}, {name} {}",
            what_happened(&run)
        );
        self.expect_valid(&run.stdout, draw)?;
        Ok(run.stdout)
    }

    pub fn expect_valid(&mut self, input: &Path, Draw { seed, size }: Draw) -> Result<()> {
        let Some(objection) = self.objection(input)? else { return Ok(()) };
        bail!(
            "on what {} makes of seed {seed} and size {size}, {objection}",
            self.cast.generator.name
        )
    }

    /// What the validator has against `input`.
    pub fn objection(&mut self, input: &Path) -> Result<Option<String>> {
        let Some(Actor { program, name, .. }) = &self.cast.validator else { return Ok(None) };
        let run = self.launcher.run("validator", program, Some(input), Limits::HELPER)?;
        Ok((!matches!(run.end, End::Exit(0 | 42)))
            .then(|| format!("{name} {}", what_happened(&run))))
    }

    pub fn write_down(&self, name: &str, text: &[u8]) -> Result<PathBuf> {
        let file = self.launcher.scratch(name);
        let _ = fs::remove_file(&file);
        fs::write(&file, text)?;
        Ok(file)
    }

    /// A failure's input and answer as files, which last until the next call.
    pub fn pair_of(&self, Failure { input, answer, .. }: &Failure) -> Result<Pair> {
        let answer = answer.as_ref().map(|text| self.write_down("again.out", text)).transpose()?;
        Ok(Pair { input: self.write_down("again.in", input)?, answer })
    }

    /// The brute force's run, whose `stdout` is its answer. Where the problem names files, it may
    /// use those or the streams.
    pub fn answer(&mut self, input: &Path) -> Result<Option<Finished>> {
        let Some(brute) = &self.cast.brute else { return Ok(None) };
        let limits = Limits { output_mib: self.cast.trial.limits.output_mib, ..Limits::HELPER };
        let job = self.launcher.job("brute", &brute.program, limits);
        let input = &encoding::without_mark(input, self.launcher.scratch("brute.in"))?;
        let job = self.cast.trial.with_input(&self.launcher, job, input)?;
        let file = job.output_file.clone().map(PathBuf::from);
        let run = self.launcher.perform(Job { stdin: Stream::file(input), ..job })?;
        file.filter(|file| file.is_file()).map_or(Ok(()), |file| rename(file, &run.stdout))?;
        Ok(Some(run))
    }

    pub fn play(&mut self, input: &Path) -> Result<Round> {
        match self.answer(input)? {
            Some(run) if run.end != End::Exit(0) => Ok(Round::Refused(run)),
            run => self.judge(&Pair { input: input.into(), answer: run.map(|run| run.stdout) }),
        }
    }

    pub fn judge(&mut self, pair: &Pair) -> Result<Round> {
        let Attempt { outcome, end, output, stderr, .. } =
            self.cast.trial.attempt(&mut self.launcher, pair)?;
        if outcome.verdict.passes() {
            return Ok(Round::Passed);
        }
        let (input, answer) =
            (fs::read(&pair.input)?, pair.answer.as_ref().map(fs::read).transpose()?);
        let (output, place) = (fs::read(output).unwrap_or_default(), crash_place(&tail(&stderr)));
        Ok(Round::Failed(Box::new(Failure { input, answer, output, outcome, end, place })))
    }

    /// Runs both programs again, and tells whether the solution does as it did. A brute force that
    /// does not is an error.
    pub fn is_repeatable(&mut self, failure: &Failure) -> Result<bool> {
        let pair = self.pair_of(failure)?;
        let mut is_steady = true;
        for _ in 0..2 {
            if let Some((run, brute)) = self.answer(&pair.input)?.zip(self.cast.brute.as_ref()) {
                // It may give another right answer, where there are several.
                let is_same = fs::read(&run.stdout).ok() == failure.answer
                    || self.cast.trial.verdict_on(&mut self.launcher, &pair, &run.stdout)?.passes();
                ensure!(
                    run.end == End::Exit(0) && is_same,
                    "{} disagrees with itself on this input, so nothing was saved",
                    brute.name
                );
            }
            is_steady &= matches!(self.judge(&pair)?, Round::Failed(again)
                if again.is_like(failure) && (again.output == failure.output || !again.end.is_own()));
        }
        Ok(is_steady)
    }
}

pub fn what_happened(run: &Finished) -> String {
    [vec![run.end.describe(Limits::HELPER)], tail(&run.stderr)].concat().join("\n  ")
}

/// The place that Rust, Python, `assert` or a sanitizer gives, without the values that it names.
fn crash_place(said: &[String]) -> Option<String> {
    said.iter().rev().find_map(|line| {
        let rust = line.split_once(" panicked at ").map(|it| it.1.to_owned());
        let error = || said.last().and_then(|it| it.split(':').next()).unwrap_or_default();
        let python =
            line.trim_start().starts_with("File \"").then(|| format!("{line} {}", error()));
        let c = [": Assertion ", ": runtime error: "].iter().find_map(|it| line.split_once(it));
        let thrown = line.strip_prefix("terminate called after throwing");
        rust.or(python).or(c.map(|it| it.0).or(thrown).map(str::to_owned))
    })
}
