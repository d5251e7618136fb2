//! Makes an input from a spec. A [`Style`] picks the values, and this module keeps them valid.
//!
//! Where a field turns out to be impossible, such as `1..n` with n = 1, the array element around it
//! is drawn again, and in the end the whole input. Each input is first drawn as a *dry run*, which
//! makes only one element of each array. That shows at once if it is impossible or too large.

mod arrays;
mod graphs;
mod numbers;
mod words;

pub use graphs::{GraphShape, TreeShape};
pub use numbers::uniform;

use super::expression::{Slot, Values};
use super::output::Output;
use super::syntax::{Field, Kind};
use super::variables::{CASE_CAP, LENGTH_CAP, Variable};
use super::{Spec, SpecError};
use crate::settings::MAX_INPUT_BYTES;
use fastrand::Rng;
use std::collections::HashMap;

/// How often the whole input is tried.
const MAX_ATTEMPTS: u32 = 2000;
/// The steps that may be spent on what is thrown away. They take about a tenth of a second.
const MAX_WASTED_STEPS: u64 = 10_000_000;
/// This is enough for all 200,000 cells of a grid, each once.
const MAX_WASTED_STEPS_IN_A_LARGE_INPUT: u64 = 80_000_000;

/// The choices that a spec leaves open.
pub trait Style {
    /// The longest that an array should be, or `None` for as long as it can be.
    fn size(&self) -> Option<usize>;

    /// A number in the range.
    fn number(&self, pick: &Pick, rng: &mut Rng) -> i128;

    /// A place in an alphabet of `count` characters, for this place of a word. `row` is the word's
    /// own place in its array.
    fn letter(&self, slot: Slot, count: usize, row: usize, place: usize, rng: &mut Rng) -> usize;

    /// Which of `count` options to try first.
    fn option(&self, count: usize, rng: &mut Rng) -> usize;

    /// The order of a `distinct` array.
    fn order(&self, rng: &mut Rng) -> Order;

    fn graph(&self, rng: &mut Rng) -> GraphShape;
}

/// A number that is to be picked.
pub struct Pick<'a> {
    pub slot: Slot,
    pub variable: &'a Variable,
    pub low: i128,
    pub high: i128,
    /// Its place in the innermost array, from 0, and that array's length.
    pub place: usize,
    pub length: usize,
}

pub enum Order {
    Shuffled,
    Ascending,
    Descending,
}

pub struct Drawn {
    pub input: Vec<u8>,
    /// The largest value of each slot.
    pub(super) highest: Vec<i128>,
}

enum Fault {
    /// Other values for the earlier fields may help.
    Conflict { line: usize, reason: &'static str },
    /// Nothing more is tried.
    Final(SpecError),
}

/// An array that is being drawn.
#[derive(Clone, Copy)]
struct Repeat {
    place: usize,
    length: usize,
}

struct Drawer<'a> {
    spec: &'a Spec,
    style: &'a dyn Style,
    rng: Rng,
    values: Values,
    highest: Vec<i128>,
    /// For the slots that have a `total`.
    sums: Vec<(Slot, i128)>,
    /// The values of each `distinct` member of the arrays that are being drawn, by their places.
    planned: HashMap<Slot, Vec<i128>>,
    output: Output,
    /// From the outermost to the innermost.
    repeats: Vec<Repeat>,
    is_dry_run: bool,
    /// What a dry run has counted without writing it.
    skipped_bytes: u64,
    /// How often the innermost thing that is being tried again has failed.
    failures: u32,
    wasted_steps: u64,
}

pub fn draw(spec: &Spec, style: &dyn Style, seed: u64) -> Result<Drawn, SpecError> {
    attempts(spec, style, seed, false)
}

/// Fails if a dry run shows that no input can be drawn.
pub fn check(spec: &Spec, style: &dyn Style, seed: u64) -> Result<(), SpecError> {
    attempts(spec, style, seed, true).map(drop)
}

fn attempts(
    spec: &Spec,
    style: &dyn Style,
    seed: u64,
    is_only_dry: bool,
) -> Result<Drawn, SpecError> {
    let mut seeds = Rng::with_seed(seed);
    let mut wasted_steps = 0;
    let mut first_conflict = None;
    for failures in 0..MAX_ATTEMPTS {
        let seed = seeds.u64(..);
        let mut run = |is_dry_run| {
            let mut drawer = Drawer::new(spec, style, seed, is_dry_run);
            drawer.failures = failures;
            drawer.wasted_steps = wasted_steps;
            // The size itself may be what is too small, as for five distinct words of one letter.
            let size =
                style.size().unwrap_or(0).saturating_add(failures.saturating_sub(20) as usize);
            drawer.values.slots[LENGTH_CAP] = size as i128;
            drawer.values.slots[CASE_CAP] = (size as f64).sqrt().ceil() as i128;
            let result = drawer.field(&spec.root);
            wasted_steps += drawer.values.steps() + spec.variables.len() as u64;
            result.map(|()| Drawn { input: drawer.output.bytes, highest: drawer.highest })
        };
        match run(true).and_then(|dry| if is_only_dry { Ok(dry) } else { run(false) }) {
            Ok(drawn) => return Ok(drawn),
            Err(Fault::Final(error)) => return Err(error),
            Err(Fault::Conflict { line, reason }) => {
                first_conflict.get_or_insert_with(|| unsatisfiable(line, reason));
            }
        }
        if wasted_steps > MAX_WASTED_STEPS {
            break;
        }
    }
    Err(first_conflict.expect("an attempt has failed"))
}

fn unsatisfiable(line: usize, reason: &str) -> SpecError {
    SpecError::new(line, format!("found no input that satisfies the spec, since {reason}"))
}

impl<'a> Drawer<'a> {
    fn new(spec: &'a Spec, style: &'a dyn Style, seed: u64, is_dry_run: bool) -> Self {
        Self {
            spec,
            style,
            rng: Rng::with_seed(seed),
            values: Values::new(spec.variables.len()),
            highest: vec![i128::MIN; spec.variables.len()],
            sums: Vec::new(),
            planned: HashMap::new(),
            output: Output::default(),
            repeats: Vec::new(),
            is_dry_run,
            skipped_bytes: 0,
            failures: 0,
            wasted_steps: 0,
        }
    }

    fn field(&mut self, field: &Field) -> Result<(), Fault> {
        self.values.count_steps(1);
        match &field.kind {
            Kind::Number(number) => {
                let units = self.number(&number.bounds, field.line)?;
                self.output.number(units, number.places);
            }
            Kind::Word(word) => {
                let length = self.number(&word.length, field.line)?;
                self.with_own_rng(|drawer| drawer.word(word, length, field.line))?;
            }
            Kind::Text(text) => self.output.word(text.as_bytes()),
            Kind::Tuple(members) => {
                for member in members {
                    self.field(member)?;
                }
            }
            Kind::Choice(options) => self.choice(options)?,
            Kind::Array(array) => self.with_own_rng(|drawer| drawer.array(array, field.line))?,
            Kind::Block(lines) => {
                for fields in lines {
                    for field in fields {
                        self.field(field)?;
                    }
                    self.output.end_line();
                }
            }
        }
        self.check_size(0, field.line)
    }

    /// A dry run takes fewer random numbers for an array or a word. This way it still draws the same
    /// numbers after it as the real run does.
    fn with_own_rng(
        &mut self,
        draw: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let later = self.rng.fork();
        let result = draw(self);
        self.rng = later;
        result
    }

    fn choice(&mut self, options: &[Field]) -> Result<(), Fault> {
        let count = options.len();
        let first = match self.failures {
            0 => self.style.option(count, &mut self.rng),
            _ => self.rng.usize(..count),
        };
        let mut result = Ok(());
        for option in options.iter().cycle().skip(first).take(count) {
            result = self.undo_on_conflict(|drawer| drawer.field(option));
            if !matches!(result, Err(Fault::Conflict { .. })) {
                break;
            }
        }
        result
    }

    /// Takes back what `draw` has written, if it meets a conflict.
    fn undo_on_conflict(
        &mut self,
        draw: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let length = self.output.bytes.len();
        let was_line_open = self.output.is_line_open;
        let skipped_bytes = self.skipped_bytes;
        let sums = self.sums.clone();
        let steps = self.values.steps();
        let wasted_steps = self.wasted_steps;
        let result = draw(self);
        if let Err(Fault::Conflict { line, reason }) = result {
            self.output.bytes.truncate(length);
            self.output.is_line_open = was_line_open;
            self.skipped_bytes = skipped_bytes;
            self.sums = sums;
            self.wasted_steps = wasted_steps + 10 + self.values.steps() - steps;
            // A long array that is nearly all of its distinct values needs many tries.
            if self.wasted_steps
                > (MAX_WASTED_STEPS + 50 * length as u64).min(MAX_WASTED_STEPS_IN_A_LARGE_INPUT)
            {
                return Err(Fault::Final(unsatisfiable(line, reason)));
            }
        }
        result
    }

    fn innermost(&self) -> Repeat {
        self.repeats.last().copied().unwrap_or(Repeat { place: 0, length: 1 })
    }

    fn size_so_far(&self) -> u64 {
        self.output.bytes.len() as u64 + self.skipped_bytes
    }

    /// Fails if the input, with so many more bytes, would be too large.
    fn check_size(&self, more_bytes: i128, line: usize) -> Result<(), Fault> {
        if more_bytes <= i128::from(MAX_INPUT_BYTES) - i128::from(self.size_so_far()) {
            return Ok(());
        }
        let message = format!(
            "the input would pass {} MiB here: lower a bound, or limit a sum with `total`, or a \
             product as in `w: 1..=2e5 / h`",
            MAX_INPUT_BYTES >> 20
        );
        Err(Fault::Final(SpecError::new(line, message)))
    }
}
