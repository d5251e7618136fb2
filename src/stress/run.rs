//! Tries numbered inputs on all cores. The failure with the lowest number counts, so the result is
//! that of trying them in order.

use super::failure::Failure;
use super::helper::what_happened;
use super::programs::StressPrograms;
use super::worker::{Round, Worker};
use crate::cases::Pair;
use crate::interrupt::Interrupt;
use crate::process::on_each_core;
use crate::spec::Draw;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

const LARGEST_SIZE: usize = 100;
/// In this many rounds the sizes go from the smallest to the largest, and then start again.
const ROUNDS_A_SWEEP: u64 = 100;
/// How many inputs and answers a kit makes in one process.
const BATCH: u64 = 25;
/// A brute force that refuses this many of a program's smallest inputs will take none.
const HOPELESS_REFUSALS: u64 = 20;
/// Most inputs of a spec may break a rule that it cannot state, so it gets more tries.
const HOPELESS_REFUSALS_OF_A_SPEC: u64 = 1000;

pub struct StressRun {
    programs: Arc<StressPrograms>,
    seed: u64,
    state: Mutex<State>,
}

/// What a run has found.
#[derive(Default)]
pub struct Tally {
    pub passed: u64,
    /// The hashes of the inputs that passed.
    pub different: HashSet<u64>,
    /// The inputs that the brute force gave no answer for.
    pub refused: Refusals,
    /// The inputs of a spec that the validator did not take.
    pub invalid: Refusals,
    /// Whether a spec's values were kept small from some round on, for the brute force's sake.
    pub has_small_values: bool,
    pub failure: Option<(Failure, Draw)>,
}

#[derive(Default)]
pub struct Refusals {
    pub count: u64,
    pub last_reason: String,
}

struct State {
    tally: Tally,
    /// The failure or the error of the round `end`.
    found: Option<Result<(Failure, Draw)>>,
    next: u64,
    /// No round from this one on is started.
    end: u64,
    /// Lowered when the brute force turns out to be too slow.
    largest_size: usize,
    /// Cleared for a kit that cannot make batches, or that answers differently in one.
    is_batching: bool,
}

/// The draw of a round depends on nothing that has happened, so any core can take any round.
pub fn draw_of_round(seed: u64, round: u64, size: usize) -> Draw {
    let start = fastrand::Rng::with_seed(seed).u64(..);
    // Contestants' generators read the seed into an `int`.
    let seed = fastrand::Rng::with_seed(start.wrapping_add(round)).u32(..1 << 31).into();
    Draw { seed, size, has_small_values: false }
}

impl StressRun {
    pub fn new(programs: &Arc<StressPrograms>, seed: u64, rounds: u64) -> Self {
        let state = State {
            tally: Tally::default(),
            found: None,
            next: 0,
            end: rounds,
            largest_size: LARGEST_SIZE,
            is_batching: programs.batch_kit.is_some(),
        };
        Self { programs: programs.clone(), seed, state: Mutex::new(state) }
    }

    /// Runs until an input fails, the rounds or the time are used up, or a signal comes. `progress`
    /// is called often with the time so far, and the number of inputs that have passed.
    pub fn search(
        self,
        time_limit: Duration,
        interrupt: &Interrupt,
        mut progress: impl FnMut(Duration, u64),
    ) -> Result<Tally> {
        let run = Arc::new(self);
        let background = run.clone();
        interrupt.wait_for(
            move || background.work_on_each_core(),
            |time| {
                let mut state = run.state();
                // The rounds before a failure must finish, and at least one must be tried.
                let tried =
                    state.tally.passed + state.tally.refused.count + state.tally.invalid.count;
                if time >= time_limit && state.found.is_none() && tried > 0 {
                    state.end = 0;
                }
                progress(time, state.tally.passed);
            },
        )?;

        let mut state = run.state();
        let mut tally = std::mem::take(&mut state.tally);
        tally.failure = state.found.take().transpose()?;
        if tally.failure.is_none() && tally.passed == 0 {
            let Tally { refused, invalid, .. } = &tally;
            ensure!(refused.count == 0, "the brute force took no input: {}", refused.last_reason);
            ensure!(invalid.count == 0, "no input of the spec was valid: {}", invalid.last_reason);
        }
        Ok(tally)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no round panics")
    }

    fn work_on_each_core(&self) -> Result<()> {
        let work = |launcher| {
            let mut worker = Worker { programs: self.programs.clone(), launcher };
            while let Some(rounds) = self.take_rounds() {
                self.try_rounds(&mut worker, rounds);
            }
        };
        on_each_core(usize::MAX, work, || Ok(()))
    }

    fn take_rounds(&self) -> Option<Range<u64>> {
        let mut state = self.state();
        let count = if state.is_batching { BATCH } else { 1 };
        let rounds = state.next..state.end.min(state.next + count);
        state.next = state.next.max(rounds.end);
        (!rounds.is_empty()).then_some(rounds)
    }

    /// Sizes grow by a factor, since most faults show on small inputs.
    fn draw(&self, round: u64) -> Draw {
        let state = self.state();
        let share = (round % ROUNDS_A_SWEEP) as f64 / (ROUNDS_A_SWEEP - 1) as f64;
        let size = (state.largest_size as f64).powf(share).round() as usize;
        Draw {
            has_small_values: state.tally.has_small_values,
            ..draw_of_round(self.seed, round, size)
        }
    }

    fn try_rounds(&self, worker: &mut Worker, rounds: Range<u64>) {
        let mut prepared = Vec::new().into_iter();
        for round in rounds.clone().take_while(|&round| round < self.state().end) {
            if prepared.len() == 0 && self.state().is_batching {
                prepared = self.batch(worker, round..rounds.end).into_iter();
            }
            let (mut draw, pair) = match prepared.next() {
                Some((draw, pair)) => (draw, Some(pair)),
                None => (self.draw(round), None),
            };
            let result = match pair {
                Some(pair) => self.try_prepared(worker, draw, &pair),
                None => self.try_draw(worker, &mut draw),
            };
            self.record(round, draw, result);
        }
    }

    fn batch(&self, worker: &mut Worker, rounds: Range<u64>) -> Vec<(Draw, Pair)> {
        let Some(kit) = &self.programs.batch_kit else { return Vec::new() };
        let draws: Vec<_> = rounds.map(|round| self.draw(round)).collect();
        // Any trouble shows again when the round is tried on its own.
        let pairs = kit.batch(&mut worker.launcher, &draws).unwrap_or_default();
        self.state().is_batching &= !pairs.is_empty();
        draws.into_iter().zip(pairs).collect()
    }

    /// It gives the round's result, and the hash of its input.
    fn try_draw(&self, worker: &mut Worker, draw: &mut Draw) -> Result<(Round, u64)> {
        let input = worker.draw(*draw)?;
        let hash = hash_of(&input)?;
        if let Some(objection) = worker.objection_to_draw(&input, *draw)? {
            return Ok((Round::Invalid(objection), hash));
        }
        let round = worker.try_input(&input)?;
        // A brute force that is too slow or too greedy may be so for the values, and not the lengths.
        let is_over_limit = matches!(&round, Round::Refused(run) if !run.end.is_own());
        if is_over_limit && self.programs.generator.spec().is_some() && !draw.has_small_values {
            draw.has_small_values = true;
            let second = self.try_draw(worker, draw)?;
            self.state().tally.has_small_values |= matches!(second.0, Round::Passed);
            return Ok(second);
        }
        Ok((round, hash))
    }

    /// A kit may keep something from one input to the next, so only a fresh process can convict.
    fn try_prepared(&self, worker: &mut Worker, draw: Draw, pair: &Pair) -> Result<(Round, u64)> {
        let hash = hash_of(&pair.input)?;
        worker.objection_to_draw(&pair.input, draw)?;
        let Round::Failed(failure) = worker.judge(pair)? else { return Ok((Round::Passed, hash)) };
        let fresh = worker.answer(&pair.input)?.and_then(|run| std::fs::read(run.stdout).ok());
        if fresh == failure.answer {
            return Ok((Round::Failed(failure), hash));
        }
        self.state().is_batching = false;
        Ok((worker.try_input(&pair.input)?, hash))
    }

    fn record(&self, round: u64, draw: Draw, result: Result<(Round, u64)>) {
        let mut state = self.state();
        let found = match result {
            Ok((Round::Passed, hash)) => {
                state.tally.passed += 1;
                state.tally.different.insert(hash);
                return;
            }
            Ok((Round::Invalid(objection), _)) => {
                state.tally.invalid.add(draw, &objection);
                return self.end_if_hopeless(&mut state);
            }
            Ok((Round::Refused(run), _)) => {
                state.tally.refused.add(draw, &format!("it {}", what_happened(&run)));
                if !run.end.is_own() {
                    state.largest_size = state.largest_size.min(draw.size * 2 / 3).max(1);
                }
                return self.end_if_hopeless(&mut state);
            }
            Ok((Round::Failed(failure), _)) => Ok((*failure, draw)),
            Err(error) => Err(error),
        };
        if state.found.is_none() || round < state.end {
            state.end = round;
            state.found = Some(found);
        }
    }

    fn end_if_hopeless(&self, state: &mut State) {
        let Tally { passed, refused, invalid, .. } = &state.tally;
        let is_of_spec = self.programs.generator.spec().is_some();
        let limit = if is_of_spec { HOPELESS_REFUSALS_OF_A_SPEC } else { HOPELESS_REFUSALS };
        if *passed == 0 && refused.count + invalid.count >= limit && state.found.is_none() {
            state.end = 0;
        }
    }
}

impl Refusals {
    fn add(&mut self, Draw { seed, size, .. }: Draw, what_happened: &str) {
        self.count += 1;
        self.last_reason = format!("with seed {seed} and size {size} {what_happened}");
    }
}

fn hash_of(input: &Path) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    std::fs::read(input)?.hash(&mut hasher);
    Ok(hasher.finish())
}
