//! Confirms a failure, and looks for a smaller input that fails alike.

use super::failure::Failure;
use super::run::draw_of_round;
use super::worker::{Round, Worker};
use crate::interrupt::Interrupt;
use crate::spec::{Draw, Tester};
use anyhow::{Error, Result};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Counts end it before the clock does, unless the programs are slow. Then a seed always gives the
/// same result.
const MAX_DRAWS: usize = 600;
const MAX_CUTS: usize = 4000;
const TIME_FOR_DRAWS: Duration = Duration::from_secs(4);
const TIME_IN_ALL: Duration = Duration::from_secs(10);
/// Each step that succeeds on a `TLE` takes the whole time limit, and gains little.
const TIME_FOR_A_TIME_OUT: Duration = Duration::from_secs(2);

pub struct Shrunk {
    /// The smallest failure whose input is known to be valid.
    pub failure: Failure,
    /// A smaller one that may be invalid.
    pub hint: Option<Failure>,
    /// Whether the solution fails in the same way each time.
    pub is_repeatable: bool,
    /// What has ended the shrinking early.
    pub error: Option<Error>,
}

pub enum Progress {
    Started,
    /// The time so far, and the bytes of the smallest input.
    Reached(Duration, usize),
}

/// `draw` made `first`. A signal ends the shrinking, with the best so far.
pub fn confirm_and_shrink(
    worker: &mut Worker,
    first: &Failure,
    draw: Option<Draw>,
    interrupt: &Interrupt,
    mut progress: impl FnMut(Progress),
) -> Result<Shrunk> {
    let is_repeatable = worker.is_repeatable(first)?;
    let mut shrunk = Shrunk { failure: first.clone(), hint: None, is_repeatable, error: None };
    let Some(draw) = draw.filter(|_| is_repeatable) else { return Ok(shrunk) };

    progress(Progress::Started);
    let best = Arc::new(Mutex::new(Best { valid: first.clone(), hint: None, is_stopped: false }));
    let shrinker = Shrinker::new(Worker::start(&worker.programs)?, first, &best);
    let report = |time| {
        let best = lock(&best);
        progress(Progress::Reached(time, best.hint.as_ref().unwrap_or(&best.valid).input.len()));
    };
    shrunk.error = interrupt.wait_for(move || shrinker.run(draw), report).err();
    {
        let mut best = lock(&best);
        best.is_stopped = true;
        shrunk.failure = best.valid.clone();
        shrunk.hint = best.hint.clone();
    }
    if shrunk.failure.input != first.input {
        shrunk.is_repeatable = worker.is_repeatable(&shrunk.failure)?;
    }
    Ok(shrunk)
}

/// What the shrinking thread shares with the one that waits for it.
struct Best {
    valid: Failure,
    hint: Option<Failure>,
    is_stopped: bool,
}

fn lock(best: &Mutex<Best>) -> MutexGuard<'_, Best> {
    best.lock().expect("no round panics")
}

struct Shrinker {
    worker: Worker,
    best: Arc<Mutex<Best>>,
    smallest: Failure,
    /// Whether the inputs that are being tested are known to be valid.
    are_valid: bool,
    start: Instant,
    hasher: RandomState,
    tried: HashSet<u64>,
    error: Option<Error>,
}

impl Shrinker {
    fn new(worker: Worker, first: &Failure, best: &Arc<Mutex<Best>>) -> Self {
        Self {
            worker,
            best: best.clone(),
            smallest: first.clone(),
            are_valid: true,
            start: Instant::now(),
            hasher: RandomState::new(),
            tried: HashSet::new(),
            error: None,
        }
    }

    fn run(mut self, draw: Draw) -> Result<()> {
        let programs = self.worker.programs.clone();
        if !programs.generator.validates(&self.smallest.input) {
            self.draw_smaller(draw)?;
        }
        let input = self.smallest.input.clone();
        self.are_valid = programs.generator.validates(&input) || programs.can_validate();
        self.tried.insert(self.hasher.hash_one(&input[..]));
        programs.generator.shrink(&input, &mut self);
        self.error.map_or(Ok(()), Err)
    }

    fn has_time(&self, limit: Duration) -> bool {
        let limit = if self.smallest.is_time_out() { TIME_FOR_A_TIME_OUT } else { limit };
        self.start.elapsed() < limit && !lock(&self.best).is_stopped
    }

    /// Where the format is unknown, a generator's own smaller inputs are the only ones sure to be valid.
    fn draw_smaller(&mut self, draw: Draw) -> Result<()> {
        let count = MAX_DRAWS.min(100 * draw.size);
        for number in 0..count {
            if !self.has_time(TIME_FOR_DRAWS) {
                break;
            }
            let smaller = draw_of_round(draw.seed, number as u64, 1 + number * draw.size / count);
            // The failure in hand must not be lost to a generator that slips now.
            let Ok(input) = self.worker.draw(smaller) else { break };
            if input.metadata()?.len() < self.smallest.input.len() as u64 {
                self.keep_if_it_fails(&input)?;
            }
        }
        Ok(())
    }

    fn keep_if_it_fails(&mut self, input: &Path) -> Result<bool> {
        if self.worker.objection(input)?.is_some() {
            return Ok(false);
        }
        let Round::Failed(failure) = self.worker.try_input(input)? else { return Ok(false) };
        if !failure.is_like(&self.smallest) {
            return Ok(false);
        }
        self.smallest = *failure;
        let mut best = lock(&self.best);
        if self.are_valid {
            best.valid = self.smallest.clone();
        } else {
            best.hint = Some(self.smallest.clone());
        }
        Ok(true)
    }
}

impl Tester for Shrinker {
    fn still_fails(&mut self, input: &[u8]) -> bool {
        if !self.tried.insert(self.hasher.hash_one(input)) {
            return false;
        }
        let file = self.worker.launcher.write_scratch("cut.in", input);
        file.and_then(|file| self.keep_if_it_fails(&file)).unwrap_or_else(|error| {
            self.error = Some(error);
            false
        })
    }

    fn is_done(&self) -> bool {
        self.error.is_some() || self.tried.len() > MAX_CUTS || !self.has_time(TIME_IN_ALL)
    }
}
