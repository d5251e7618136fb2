//! Confirms a failure, and looks for a smaller input that fails in the same way.
//!
//! If a spec accepts the input, the spec shrinks it by its structure. Otherwise the format is unknown:
//! the generator is first asked for smaller inputs, and then [`cuts`] edits the text. Shrinking runs on
//! a thread of its own, so that Ctrl-C can end the wait and still save the best result so far.

use super::cuts;
use super::failure::Failure;
use super::run::draw_of_round;
use super::worker::{InputResult, Worker};
use crate::interrupt::Interrupt;
use crate::spec::{DrawRequest, ShrinkTester};
use anyhow::{Error, Result};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

// Unless the programs are slow, these counts end the shrinking before the clock does. A seed then
// always gives the same result.
const MAX_DRAWS: usize = 600;
const MAX_DRAWS_PER_SIZE: usize = 100;
const MAX_CANDIDATES: usize = 4000;

const TIME_FOR_DRAWS: Duration = Duration::from_secs(4);
const TOTAL_TIME: Duration = Duration::from_secs(10);
/// A `TLE` gets less, since each step that succeeds takes the whole time limit, and gains little.
const TOTAL_TIME_FOR_TIME_OUT: Duration = Duration::from_secs(2);

/// The result of shrinking.
pub struct ShrinkResult {
    /// The smallest failure whose input is known to be valid.
    pub failure: Failure,
    /// A smaller failure whose input may be invalid.
    pub hint: Option<Failure>,
    /// Whether the solution fails in the same way each time.
    pub is_repeatable: bool,
    /// The error that has ended the shrinking early, if one has.
    pub error: Option<Error>,
}

/// How far shrinking has come.
pub enum ShrinkProgress {
    Started,
    /// The time so far, and the length of the smallest input in bytes.
    Reached(Duration, usize),
}

/// Checks that the failure `first` happens again, and if so shrinks it. `draw` made its input, and is
/// `None` if it is not to be shrunk. Ctrl-C ends the shrinking with the best result so far.
pub fn confirm_and_shrink(
    worker: &mut Worker,
    first: &Failure,
    draw: Option<DrawRequest>,
    interrupt: &Interrupt,
    mut progress: impl FnMut(ShrinkProgress),
) -> Result<ShrinkResult> {
    let is_repeatable = worker.is_repeatable(first)?;
    let mut result =
        ShrinkResult { failure: first.clone(), hint: None, is_repeatable, error: None };
    let Some(draw) = draw else { return Ok(result) };
    if !is_repeatable {
        return Ok(result);
    }

    progress(ShrinkProgress::Started);
    let shared = SharedState { valid: first.clone(), hint: None, is_stopped: false };
    let shared = Arc::new(Mutex::new(shared));
    let shrinker = Shrinker::new(Worker::start(&worker.programs)?, first, &shared);
    let report = |elapsed| {
        let state = lock(&shared);
        let smallest = state.hint.as_ref().unwrap_or(&state.valid);
        progress(ShrinkProgress::Reached(elapsed, smallest.input.len()));
    };
    result.error = interrupt.wait_for(move || shrinker.run(draw), report).err();
    {
        let mut state = lock(&shared);
        state.is_stopped = true;
        result.failure = state.valid.clone();
        result.hint = state.hint.clone();
    }
    if result.failure.input != first.input {
        result.is_repeatable = worker.is_repeatable(&result.failure)?;
    }
    Ok(result)
}

/// What the shrinking thread shares with the thread that waits for it.
struct SharedState {
    /// The smallest failure whose input is known to be valid.
    valid: Failure,
    /// A smaller failure whose input may be invalid.
    hint: Option<Failure>,
    /// Tells the shrinking thread to end, since nobody waits for it any more.
    is_stopped: bool,
}

fn lock(shared: &Mutex<SharedState>) -> MutexGuard<'_, SharedState> {
    shared.lock().expect("no round panics")
}

/// Tries smaller inputs, which are called *candidates*, and keeps those that still fail.
struct Shrinker {
    worker: Worker,
    shared: Arc<Mutex<SharedState>>,
    /// The smallest failure so far, whether or not its input is known to be valid.
    smallest: Failure,
    /// Whether a candidate that fails is known to be valid. If it is not, it becomes only the hint.
    are_candidates_valid: bool,
    start: Instant,
    hasher: RandomState,
    /// The hashes of the candidates that have been tried.
    tried: HashSet<u64>,
    /// An error from [`ShrinkTester::still_fails`], which cannot return one.
    error: Option<Error>,
}

impl Shrinker {
    fn new(worker: Worker, first: &Failure, shared: &Arc<Mutex<SharedState>>) -> Self {
        Self {
            worker,
            shared: shared.clone(),
            smallest: first.clone(),
            are_candidates_valid: true,
            start: Instant::now(),
            hasher: RandomState::new(),
            tried: HashSet::new(),
            error: None,
        }
    }

    fn run(mut self, draw: DrawRequest) -> Result<()> {
        let programs = self.worker.programs.clone();
        let mut spec = programs.generator.spec_that_accepts(&self.smallest.input);
        if spec.is_none() && self.draw_smaller(draw)? {
            spec = programs.generator.spec_that_accepts(&self.smallest.input);
        }

        let input = self.smallest.input.clone();
        self.are_candidates_valid = spec.is_some() || programs.can_validate();
        self.tried.insert(self.hasher.hash_one(&input[..]));
        match spec {
            Some(spec) => spec.shrink(&input, &mut self),
            None => cuts::shrink(&input, &mut self),
        }
        match self.error {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// Whether shrinking may go on, in a stage that ends `limit` after the start.
    fn has_time(&self, limit: Duration) -> bool {
        let limit = if self.smallest.is_time_out() { TOTAL_TIME_FOR_TIME_OUT } else { limit };
        self.start.elapsed() < limit && !lock(&self.shared).is_stopped
    }

    /// Tries more of the generator's inputs, with sizes from 1 up to that of `draw`, and returns whether
    /// a smaller one failed. Where the format is unknown, only these inputs are sure to be valid.
    fn draw_smaller(&mut self, draw: DrawRequest) -> Result<bool> {
        let count = MAX_DRAWS.min(MAX_DRAWS_PER_SIZE * draw.size);
        let mut has_shrunk = false;
        for round in 0..count {
            if !self.has_time(TIME_FOR_DRAWS) {
                break;
            }
            let size = 1 + round * draw.size / count;
            let smaller_draw = draw_of_round(draw.seed, round as u64, size);
            // An error of the generator only ends this stage, so that the failure still gets shrunk.
            let Ok(input) = self.worker.draw(smaller_draw) else { break };
            let is_smaller = input.metadata()?.len() < self.smallest.input.len() as u64;
            if is_smaller && self.keep_if_it_fails(&input)? {
                has_shrunk = true;
            }
        }
        Ok(has_shrunk)
    }

    /// Makes `input` the smallest if the validator takes it and it fails in the same way. Returns
    /// whether it did.
    fn keep_if_it_fails(&mut self, input: &Path) -> Result<bool> {
        if self.worker.validate(input)?.is_some() {
            return Ok(false);
        }
        let InputResult::Failed(failure) = self.worker.try_input(input)? else { return Ok(false) };
        if !failure.reproduces(&self.smallest) {
            return Ok(false);
        }
        self.smallest = *failure;
        let mut state = lock(&self.shared);
        if self.are_candidates_valid {
            state.valid = self.smallest.clone();
        } else {
            state.hint = Some(self.smallest.clone());
        }
        Ok(true)
    }
}

impl ShrinkTester for Shrinker {
    fn still_fails(&mut self, input: &[u8]) -> bool {
        let is_new = self.tried.insert(self.hasher.hash_one(input));
        if !is_new {
            return false;
        }
        let file = self.worker.launcher.write_scratch("cut.in", input);
        match file.and_then(|file| self.keep_if_it_fails(&file)) {
            Ok(fails) => fails,
            Err(error) => {
                self.error = Some(error);
                false
            }
        }
    }

    fn is_done(&self) -> bool {
        self.error.is_some() || self.tried.len() > MAX_CANDIDATES || !self.has_time(TOTAL_TIME)
    }
}
