//! Plays numbered rounds on all cores. The failure with the lowest number counts, so the result is
//! that of playing them in order.

use super::cast::Cast;
use super::round::{Draw, Failure, Player, Round, what_happened};
use crate::cases::Pair;
use crate::process::Limits;
use anyhow::Result;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

const LARGEST_SIZE: usize = 100;
/// In this many rounds the sizes go from the smallest to the largest, and then start again.
const ROUNDS_A_SWEEP: u64 = 100;
/// How many inputs and answers a kit makes in one process.
const BATCH: u64 = 25;
/// A brute force that refuses this many of the smallest inputs will take none.
const HOPELESS_REFUSALS: u64 = 20;

pub struct Hunt {
    pub cast: Arc<Cast>,
    pub seed: u64,
    tally: Mutex<Tally>,
}

#[derive(Default)]
pub struct Tally {
    pub passed: u64,
    pub refused: u64,
    pub last_refusal: String,
    /// The failure or the error of the round `end`.
    pub found: Option<Result<(Failure, Draw)>>,
    next: u64,
    /// No round from this one on is played.
    end: u64,
    /// Lowered when the brute force turns out to be too slow.
    largest_size: usize,
    /// Cleared for a kit that cannot make batches, or that answers differently in one.
    is_batching: bool,
}

impl Hunt {
    pub fn new(cast: Cast, seed: u64, rounds: u64) -> Self {
        let tally = Tally {
            end: rounds,
            largest_size: LARGEST_SIZE,
            is_batching: cast.kit.is_some(),
            ..Tally::default()
        };
        Self { cast: Arc::new(cast), seed, tally: Mutex::new(tally) }
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("no round panics")
    }

    /// Starts no further round, but for those before a failure that has been found.
    pub fn call_off(&self) {
        let mut tally = self.tally();
        if tally.found.is_none() && tally.passed + tally.refused > 0 {
            tally.end = 0;
        }
    }

    /// Returns when the rounds are played, one has failed, or it is called off.
    pub fn run(&self) -> Result<()> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let players: Vec<_> = (0..cores).map(|_| Player::new(&self.cast)).collect::<Result<_>>()?;
        std::thread::scope(|scope| {
            for mut player in players {
                scope.spawn(move || {
                    std::iter::from_fn(|| self.take_rounds())
                        .for_each(|rounds| self.play_all(&mut player, rounds))
                });
            }
        });
        Ok(())
    }

    fn take_rounds(&self) -> Option<Range<u64>> {
        let mut tally = self.tally();
        let rounds =
            tally.next..tally.end.min(tally.next + if tally.is_batching { BATCH } else { 1 });
        tally.next = tally.next.max(rounds.end);
        (!rounds.is_empty()).then_some(rounds)
    }

    /// Sizes grow by a factor, since most faults show on small inputs.
    fn draw(&self, round: u64) -> Draw {
        let share = (round % ROUNDS_A_SWEEP) as f64 / (ROUNDS_A_SWEEP - 1) as f64;
        Draw::of_round(
            self.seed,
            round,
            (self.tally().largest_size as f64).powf(share).round() as usize,
        )
    }

    fn play_all(&self, player: &mut Player, rounds: Range<u64>) {
        let mut prepared = Vec::new().into_iter();
        for round in rounds.clone().take_while(|&round| round < self.tally().end) {
            if prepared.len() == 0 && self.tally().is_batching {
                prepared = self.batch(player, round..rounds.end).unwrap_or_default().into_iter();
            }
            let (draw, played) = match prepared.next() {
                Some((draw, pair)) => (draw, self.play_prepared(player, draw, &pair)),
                None => {
                    let draw = self.draw(round);
                    (draw, player.generate(draw).and_then(|input| player.play(&input)))
                }
            };
            self.record(round, draw, played);
        }
    }

    /// The pairs of the first few of `rounds`. The kit stops early when it is slow or meets trouble,
    /// and the round that it stopped at then shows the trouble in a process of its own.
    fn batch(&self, player: &mut Player, rounds: Range<u64>) -> Result<Vec<(Draw, Pair)>> {
        let Some(kit) = &self.cast.kit else { return Ok(Vec::new()) };
        let (folder, draws) = (
            player.launcher.fresh_folder("batch")?,
            rounds.map(|round| self.draw(round)).collect::<Vec<_>>(),
        );
        let numbers = draws.iter().flat_map(|draw| [draw.seed.to_string(), draw.size.to_string()]);
        let call = kit.with(["batch"]).with([&folder]).with(numbers);
        let run = player.launcher.run("kit", &call, None, Limits::new(1000, 2048))?;
        // What its functions print themselves belongs to an input or an answer.
        let is_silent = run.stdout.metadata()?.len() == 0;
        let pair = |(number, draw): (usize, Draw)| {
            let [input, answer] = ["in", "out"].map(|kind| folder.join(format!("{number}.{kind}")));
            (is_silent && answer.exists()).then_some((draw, Pair { input, answer: Some(answer) }))
        };
        let pairs: Vec<_> = draws.into_iter().enumerate().map_while(pair).collect();
        self.tally().is_batching &= !pairs.is_empty();
        Ok(pairs)
    }

    /// A kit may keep something from one input to the next, so only a fresh process can convict.
    fn play_prepared(&self, player: &mut Player, draw: Draw, pair: &Pair) -> Result<Round> {
        player.expect_valid(&pair.input, draw)?;
        let Round::Failed(failure) = player.judge(pair)? else { return Ok(Round::Passed) };
        let fresh = player.answer(&pair.input)?.and_then(|run| std::fs::read(run.stdout).ok());
        if fresh == failure.answer {
            return Ok(Round::Failed(failure));
        }
        self.tally().is_batching = false;
        player.play(&pair.input)
    }

    fn record(&self, round: u64, draw: Draw, played: Result<Round>) {
        let mut tally = self.tally();
        let found = match played {
            Ok(Round::Passed) => return tally.passed += 1,
            Ok(Round::Refused(run)) => {
                tally.refused += 1;
                tally.last_refusal = format!(
                    "with seed {} and size {} it {}",
                    draw.seed,
                    draw.size,
                    what_happened(&run)
                );
                if !run.end.is_own() {
                    tally.largest_size = tally.largest_size.min(draw.size * 2 / 3).max(1);
                }
                if tally.passed == 0 && tally.refused >= HOPELESS_REFUSALS && tally.found.is_none()
                {
                    tally.end = 0;
                }
                return;
            }
            Ok(Round::Failed(failure)) => Ok((*failure, draw)),
            Err(error) => Err(error),
        };
        if tally.found.is_none() || round < tally.end {
            (tally.end, tally.found) = (round, Some(found));
        }
    }
}
