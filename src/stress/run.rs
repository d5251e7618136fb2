//! Runs the rounds of a stress test on all cores.
//!
//! Rounds are numbered from 0, and each core takes the next that nobody has. Of several failures, the
//! one with the lowest number counts, so the result is that of trying the rounds in order.

use super::failure::Failure;
use super::helper::describe_end;
use super::programs::StressPrograms;
use super::worker::{InputResult, Worker};
use crate::cases::Pair;
use crate::interrupt::Interrupt;
use crate::process::on_each_core;
use crate::spec::{DrawRequest, MAX_SIZE, SEED_LIMIT};
use anyhow::{Result, ensure};
use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

/// In this many rounds the sizes go from the smallest to the largest, and then they start again.
const ROUNDS_PER_SWEEP: u64 = 100;
/// How many inputs and answers a kit makes in one process.
const BATCH_SIZE: u64 = 25;
/// The run is given up when this many inputs have been skipped and none has passed. A brute force that
/// refuses this many of a program's smallest inputs will take none.
const MAX_SKIPS_FOR_PROGRAM: u64 = 20;
/// The same for a spec. Most of its inputs may break a rule that it cannot state, so it gets more tries.
const MAX_SKIPS_FOR_SPEC: u64 = 1000;

/// The search for a failing input, which all the cores share.
pub struct StressRun {
    programs: Arc<StressPrograms>,
    seed: u64,
    state: Mutex<State>,
}

/// What a run has found.
#[derive(Default)]
pub struct StressSummary {
    pub passed: u64,
    /// The hashes of the inputs that passed, to tell how many of them were different.
    pub input_hashes: HashSet<u64>,
    /// The inputs that the brute force gave no answer for.
    pub refused: SkippedInputs,
    /// The inputs of a spec that the validator rejected.
    pub invalid: SkippedInputs,
    /// Whether a spec's values were kept small from some round on, because the brute force exceeded its
    /// limits on large ones.
    pub has_small_values: bool,
    /// The first failure, and the draw that made its input.
    pub failure: Option<(Failure, DrawRequest)>,
}

/// Inputs that the solution was not run on.
#[derive(Default)]
pub struct SkippedInputs {
    pub count: u64,
    pub last_reason: String,
}

struct State {
    tally: StressSummary,
    /// The failure or the error of the lowest round that has had one. That round is `end_round`.
    first_failure: Option<Result<(Failure, DrawRequest)>>,
    next_round: u64,
    /// No round from this one on is started. Setting it to 0 stops the run.
    end_round: u64,
    /// The size at the end of a sweep. It is lowered when the brute force exceeds its limits.
    max_size: usize,
    /// Whether the kit makes the inputs in batches. That ends if it cannot, or if it answers
    /// differently in a batch than on its own.
    is_batching: bool,
}

/// A round that has been tried.
struct FinishedRound {
    draw: DrawRequest,
    input_hash: u64,
    result: InputResult,
}

/// The draw for a round. Its seed depends on nothing that has happened in earlier rounds, so any core
/// can take any round.
pub fn draw_of_round(seed: u64, round: u64, size: usize) -> DrawRequest {
    // The seed is mixed first, so that seeds 1 and 2 do not give the same inputs one round apart.
    let start = fastrand::Rng::with_seed(seed).u64(..);
    let seed = fastrand::Rng::with_seed(start.wrapping_add(round)).u32(..SEED_LIMIT).into();
    DrawRequest { seed, size, has_small_values: false }
}

impl StressRun {
    pub fn new(programs: &Arc<StressPrograms>, seed: u64, rounds: u64) -> Self {
        let state = State {
            tally: StressSummary::default(),
            first_failure: None,
            next_round: 0,
            end_round: rounds,
            max_size: MAX_SIZE,
            is_batching: programs.batch_kit.is_some(),
        };
        Self { programs: programs.clone(), seed, state: Mutex::new(state) }
    }

    /// Runs until an input fails, the rounds or the time are used up, or Ctrl-C comes. `progress` is
    /// called often with the time so far, and the number of inputs that have passed.
    pub fn search(
        self,
        time_limit: Duration,
        interrupt: &Interrupt,
        mut progress: impl FnMut(Duration, u64),
    ) -> Result<StressSummary> {
        let run = Arc::new(self);
        let background = run.clone();
        interrupt.wait_for(
            move || background.work_on_each_core(),
            |elapsed| {
                let mut state = run.state();
                // At least one round must be tried, however short the time.
                if elapsed >= time_limit && state.tally.passed + state.tally.skipped() > 0 {
                    state.stop_unless_failed();
                }
                progress(elapsed, state.tally.passed);
            },
        )?;

        let mut state = run.state();
        let mut tally = std::mem::take(&mut state.tally);
        tally.failure = state.first_failure.take().transpose()?;
        if tally.failure.is_none() && tally.passed == 0 {
            let StressSummary { refused, invalid, .. } = &tally;
            ensure!(
                refused.count == 0,
                "the brute force answered none of the inputs: {}",
                refused.last_reason
            );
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
            while let Some(rounds) = self.claim_rounds() {
                self.try_rounds(&mut worker, rounds);
            }
        };
        on_each_core(usize::MAX, work, || Ok(()))
    }

    /// Takes the next round, or the next batch of rounds, for one core. Returns `None` at the end.
    fn claim_rounds(&self) -> Option<Range<u64>> {
        let mut state = self.state();
        let start = state.next_round;
        if start >= state.end_round {
            return None;
        }
        let count = if state.is_batching { BATCH_SIZE } else { 1 };
        state.next_round = state.end_round.min(start + count);
        Some(start..state.next_round)
    }

    /// Within a sweep the sizes grow geometrically, since most faults show on small inputs. Half of the
    /// rounds have a size of at most 10.
    fn draw_for(&self, round: u64) -> DrawRequest {
        let state = self.state();
        let fraction = (round % ROUNDS_PER_SWEEP) as f64 / (ROUNDS_PER_SWEEP - 1) as f64;
        let size = (state.max_size as f64).powf(fraction).round() as usize;
        DrawRequest {
            has_small_values: state.tally.has_small_values,
            ..draw_of_round(self.seed, round, size)
        }
    }

    fn try_rounds(&self, worker: &mut Worker, rounds: Range<u64>) {
        let mut batch = VecDeque::new();
        for round in rounds.clone() {
            if round >= self.state().end_round {
                break;
            }
            if batch.is_empty() && self.state().is_batching {
                batch = self.make_batch(worker, round..rounds.end);
            }
            let finished = match batch.pop_front() {
                Some((draw, pair)) => self.try_batched(worker, draw, &pair),
                None => self.try_draw(worker, self.draw_for(round)),
            };
            match finished {
                Ok(finished) => self.record(round, finished),
                Err(error) => self.state().record_failure(round, Err(error)),
            }
        }
    }

    /// Has the kit make the inputs and answers for the first few of `rounds`.
    fn make_batch(&self, worker: &mut Worker, rounds: Range<u64>) -> VecDeque<(DrawRequest, Pair)> {
        let Some(kit) = &self.programs.batch_kit else { return VecDeque::new() };
        let draws: Vec<_> = rounds.map(|round| self.draw_for(round)).collect();
        // An error can be ignored, since it shows again when the round is tried on its own.
        let pairs = kit.batch(&mut worker.launcher, &draws).unwrap_or_default();
        if pairs.is_empty() {
            self.state().is_batching = false;
        }
        draws.into_iter().zip(pairs).collect()
    }

    /// Draws an input and tries it.
    fn try_draw(&self, worker: &mut Worker, draw: DrawRequest) -> Result<FinishedRound> {
        let input = worker.draw(draw)?;
        let input_hash = hash_of_file(&input)?;
        let result = match worker.validate_drawn(&input, draw)? {
            Some(rejection) => InputResult::Invalid(rejection),
            None => worker.try_input(&input)?,
        };

        // A brute force may exceed its limits because of large values, and not of long arrays. A spec
        // can keep its values small, so try that, and keep to it if it helps.
        let exceeded_limit = matches!(&result, InputResult::Refused(run) if !run.end.is_natural());
        if exceeded_limit && self.programs.generator.spec().is_some() && !draw.has_small_values {
            let retry = self.try_draw(worker, DrawRequest { has_small_values: true, ..draw })?;
            if matches!(retry.result, InputResult::Passed) {
                self.state().tally.has_small_values = true;
            }
            return Ok(retry);
        }
        Ok(FinishedRound { draw, input_hash, result })
    }

    /// Tries an input and its answer from a batch.
    fn try_batched(
        &self,
        worker: &mut Worker,
        draw: DrawRequest,
        pair: &Pair,
    ) -> Result<FinishedRound> {
        let input_hash = hash_of_file(&pair.input)?;
        // A kit is a program, so an invalid input is an error.
        worker.validate_drawn(&pair.input, draw)?;
        let mut result = worker.judge(pair)?;

        // A kit may keep state from one input of a batch to the next. So a failure counts only if the
        // brute force gives the same answer in a fresh process.
        if let InputResult::Failed(failure) = &result {
            let fresh_run = worker.run_brute(&pair.input)?;
            let fresh_answer = fresh_run.and_then(|run| std::fs::read(run.stdout).ok());
            if fresh_answer != failure.answer {
                self.state().is_batching = false;
                result = worker.try_input(&pair.input)?;
            }
        }
        Ok(FinishedRound { draw, input_hash, result })
    }

    fn record(&self, round: u64, FinishedRound { draw, input_hash, result }: FinishedRound) {
        let mut state = self.state();
        match result {
            InputResult::Passed => {
                state.tally.passed += 1;
                state.tally.input_hashes.insert(input_hash);
            }
            InputResult::Invalid(rejection) => state.tally.invalid.add(draw, &rejection),
            InputResult::Refused(run) => {
                state.tally.refused.add(draw, &format!("it {}", describe_end(&run)));
                // The brute force was stopped at a limit, so stay well below this size from here on.
                if !run.end.is_natural() {
                    state.max_size = state.max_size.min(draw.size * 2 / 3).max(1);
                }
            }
            InputResult::Failed(failure) => state.record_failure(round, Ok((*failure, draw))),
        }

        let is_spec = self.programs.generator.spec().is_some();
        let max_skips = if is_spec { MAX_SKIPS_FOR_SPEC } else { MAX_SKIPS_FOR_PROGRAM };
        if state.tally.passed == 0 && state.tally.skipped() >= max_skips {
            state.stop_unless_failed();
        }
    }
}

impl State {
    /// Keeps a round's failure or error, unless an earlier round has had one. Later rounds are dropped.
    fn record_failure(&mut self, round: u64, failure: Result<(Failure, DrawRequest)>) {
        if self.first_failure.is_none() || round < self.end_round {
            self.end_round = round;
            self.first_failure = Some(failure);
        }
    }

    /// Starts no more rounds. After a failure the rounds before it must still finish, since one of them
    /// may fail too, and the run then ends by itself.
    fn stop_unless_failed(&mut self) {
        if self.first_failure.is_none() {
            self.end_round = 0;
        }
    }
}

impl StressSummary {
    fn skipped(&self) -> u64 {
        self.refused.count + self.invalid.count
    }
}

impl SkippedInputs {
    fn add(&mut self, DrawRequest { seed, size, .. }: DrawRequest, reason: &str) {
        self.count += 1;
        self.last_reason = format!("with seed {seed} and size {size} {reason}");
    }
}

fn hash_of_file(path: &Path) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    std::fs::read(path)?.hash(&mut hasher);
    Ok(hasher.finish())
}
