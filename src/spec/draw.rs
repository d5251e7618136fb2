//! Draws an input from a spec. A [`Style`] picks the values, and this module keeps them valid.
//!
//! Fields are drawn from left to right. A field can turn out to be impossible with the values before
//! it, as `1..n` is with n = 1. That is called a *conflict*. After a conflict, the nearest enclosing
//! choice tries another option, or the nearest enclosing array draws its element again. If those
//! give up, the whole input is drawn again.
//!
//! Each attempt starts with a *dry run*, which draws only one element of each array and estimates
//! the rest. That shows at once if the input is plainly impossible, or too large.

mod arrays;
mod graphs;
mod numbers;
mod style;
mod words;

pub use numbers::uniform;
pub use style::{GraphShape, LetterRequest, NumberRequest, Order, Style, TreeShape};

use super::expression::{Slot, SlotValues};
use super::output::Output;
use super::syntax::{Field, FieldKind};
use super::variables::{BLOCK_COUNT_CAP, LENGTH_CAP};
use super::{Spec, SpecError};
use crate::settings::MAX_INPUT_BYTES;
use fastrand::Rng;
use std::collections::HashMap;

/// How often the whole input is attempted.
const MAX_ATTEMPTS: u32 = 2000;
/// After this many failed attempts, each further one raises the cap on lengths by 1. The cap itself
/// may be the obstacle, as it is for five distinct words if each may have only one character.
const FAILURES_BEFORE_RAISING_CAP: u32 = 20;
/// How many steps (see [`SlotValues::steps`]) may be spent on work that is thrown away. They take about
/// a tenth of a second.
const MAX_WASTED_STEPS: u64 = 10_000_000;
/// A long array that uses nearly all of its distinct values needs many tries, so each byte that is
/// already written allows this many more wasted steps.
const WASTED_STEPS_PER_BYTE: u64 = 50;
/// The most wasted steps with that allowance. They suffice to draw each of a grid's 200,000 cells once.
const MAX_WASTED_STEPS_IN_A_LARGE_INPUT: u64 = 80_000_000;
/// The steps that are counted for undoing one conflict.
const STEPS_PER_UNDO: u64 = 10;

/// An input that was drawn from a spec.
pub struct DrawnInput {
    pub input: Vec<u8>,
    /// The highest value that each slot had.
    pub(super) highest_values: Vec<i128>,
}

enum DrawError {
    /// A field is impossible, but other values for the earlier fields may help.
    Conflict { line: usize, reason: &'static str },
    /// Drawing gives up, and makes no further attempt.
    Fatal(SpecError),
}

/// How far the drawing of one array has come.
#[derive(Clone, Copy)]
struct ArrayProgress {
    /// The index of the element that is being drawn, counted from 0.
    index: usize,
    length: usize,
}

/// The state of one run through the spec, dry or real.
struct Drawer<'a> {
    spec: &'a Spec,
    style: &'a dyn Style,
    rng: Rng,
    values: SlotValues,
    highest_values: Vec<i128>,
    /// The sum so far of each slot that has a `total`.
    sums: Vec<(Slot, i128)>,
    /// The values of each `distinct` member of a tuple, one for each element of its array. They are
    /// drawn all together, before the elements.
    planned_members: HashMap<Slot, Vec<i128>>,
    output: Output,
    /// The arrays around the current field, from the outermost to the innermost.
    open_arrays: Vec<ArrayProgress>,
    is_dry_run: bool,
    /// The bytes that a dry run has counted without writing them.
    skipped_bytes: u64,
    /// How often the current array element has failed or, outside any array, the whole input. After
    /// a failure, numbers, characters and options no longer come from the style, which might make
    /// the same choice again.
    failures: u32,
    wasted_steps: u64,
}

/// Draws one input. The same spec, style and seed always give the same input.
pub fn draw(spec: &Spec, style: &dyn Style, seed: u64) -> Result<DrawnInput, SpecError> {
    retry(spec, style, seed, |attempt| {
        attempt.run(RunKind::Dry)?;
        attempt.run(RunKind::Real)
    })
}

/// Fails if dry runs alone show that no input can be drawn.
pub fn check_by_dry_run(spec: &Spec, style: &dyn Style, seed: u64) -> Result<(), SpecError> {
    retry(spec, style, seed, |attempt| attempt.run(RunKind::Dry))?;
    Ok(())
}

/// Calls `try_once` with a new seed each time, until it succeeds or the limits are reached. The
/// error then names the first conflict.
fn retry(
    spec: &Spec,
    style: &dyn Style,
    seed: u64,
    try_once: impl Fn(&mut Attempt) -> Result<DrawnInput, DrawError>,
) -> Result<DrawnInput, SpecError> {
    let mut seeds = Rng::with_seed(seed);
    let mut wasted_steps = 0;
    let mut first_conflict = None;
    for failures in 0..MAX_ATTEMPTS {
        let mut attempt = Attempt { spec, style, seed: seeds.u64(..), failures, wasted_steps };
        match try_once(&mut attempt) {
            Ok(drawn) => return Ok(drawn),
            Err(DrawError::Fatal(error)) => return Err(error),
            Err(DrawError::Conflict { line, reason }) => {
                first_conflict.get_or_insert_with(|| unsatisfiable(line, reason));
            }
        }
        wasted_steps = attempt.wasted_steps;
        if wasted_steps > MAX_WASTED_STEPS {
            break;
        }
    }
    Err(first_conflict.expect("an attempt has failed"))
}

fn unsatisfiable(line: usize, reason: &str) -> SpecError {
    SpecError::new(line, format!("found no input that satisfies the spec, since {reason}"))
}

/// One attempt at the whole input. Its dry run and its real run start from the same seed.
struct Attempt<'a> {
    spec: &'a Spec,
    style: &'a dyn Style,
    seed: u64,
    /// How many earlier attempts have failed.
    failures: u32,
    /// The steps of all runs so far, including those of earlier attempts.
    wasted_steps: u64,
}

#[derive(PartialEq)]
enum RunKind {
    Dry,
    Real,
}

impl Attempt<'_> {
    fn run(&mut self, kind: RunKind) -> Result<DrawnInput, DrawError> {
        let slot_count = self.spec.variables.len();
        let extra_length = self.failures.saturating_sub(FAILURES_BEFORE_RAISING_CAP) as usize;
        let length_cap = self.style.length_cap().unwrap_or(0).saturating_add(extra_length);
        let mut values = SlotValues::new(slot_count);
        values.slots[LENGTH_CAP] = length_cap as i128;
        values.slots[BLOCK_COUNT_CAP] = (length_cap as f64).sqrt().ceil() as i128;

        let mut drawer = Drawer {
            spec: self.spec,
            style: self.style,
            rng: Rng::with_seed(self.seed),
            values,
            highest_values: vec![i128::MIN; slot_count],
            sums: Vec::new(),
            planned_members: HashMap::new(),
            output: Output::default(),
            open_arrays: Vec::new(),
            is_dry_run: kind == RunKind::Dry,
            skipped_bytes: 0,
            failures: self.failures,
            wasted_steps: self.wasted_steps,
        };
        let result = drawer.draw_field(&self.spec.root);
        self.wasted_steps += drawer.values.steps() + slot_count as u64;
        result?;
        Ok(DrawnInput { input: drawer.output.bytes, highest_values: drawer.highest_values })
    }
}

impl Drawer<'_> {
    fn draw_field(&mut self, field: &Field) -> Result<(), DrawError> {
        let line = field.line;
        self.values.count_steps(1);
        match &field.kind {
            FieldKind::Number(number) => {
                let units = self.draw_number(&number.bounds, line)?;
                self.output.write_number(units, number.decimal_places);
            }
            FieldKind::Word(word) => {
                let length = self.draw_number(&word.length, line)?;
                self.with_own_rng(|drawer| drawer.draw_word(word, length, line))?;
            }
            FieldKind::Literal(text) => self.output.write_word(text.as_bytes()),
            FieldKind::Tuple(members) => {
                for member in members {
                    self.draw_field(member)?;
                }
            }
            FieldKind::Choice(options) => self.draw_choice(options)?,
            FieldKind::Array(array) => {
                self.with_own_rng(|drawer| drawer.draw_array(array, line))?
            }
            FieldKind::Block(lines) => {
                for fields in lines {
                    for field in fields {
                        self.draw_field(field)?;
                    }
                    self.output.end_line();
                }
            }
        }
        self.check_input_size(0, line)
    }

    /// Runs `draw` so that later fields get the same random numbers however many it takes. A dry run
    /// takes fewer for an array or a word, and must still draw the same sizes as the real run.
    fn with_own_rng(
        &mut self,
        draw: impl FnOnce(&mut Self) -> Result<(), DrawError>,
    ) -> Result<(), DrawError> {
        let rng_for_later_fields = self.rng.fork();
        let result = draw(self);
        self.rng = rng_for_later_fields;
        result
    }

    /// Tries each option at most once, starting from the one that the style picks.
    fn draw_choice(&mut self, options: &[Field]) -> Result<(), DrawError> {
        let count = options.len();
        let first = if self.failures == 0 {
            self.style.pick_option(count, &mut self.rng)
        } else {
            self.rng.usize(..count)
        };
        let mut result = Ok(());
        for option in options.iter().cycle().skip(first).take(count) {
            result = self.undo_on_conflict(|drawer| drawer.draw_field(option));
            if !matches!(result, Err(DrawError::Conflict { .. })) {
                break;
            }
        }
        result
    }

    /// Runs `draw`, and takes back what it wrote if it ends in a conflict. The conflict becomes fatal
    /// once too much work has been thrown away.
    fn undo_on_conflict(
        &mut self,
        draw: impl FnOnce(&mut Self) -> Result<(), DrawError>,
    ) -> Result<(), DrawError> {
        let byte_count = self.output.bytes.len();
        let was_line_open = self.output.is_line_open;
        let skipped_bytes = self.skipped_bytes;
        let sums = self.sums.clone();
        let steps = self.values.steps();
        let wasted_steps = self.wasted_steps;

        let result = draw(self);
        if let Err(DrawError::Conflict { line, reason }) = result {
            self.output.bytes.truncate(byte_count);
            self.output.is_line_open = was_line_open;
            self.skipped_bytes = skipped_bytes;
            self.sums = sums;
            self.wasted_steps = wasted_steps + STEPS_PER_UNDO + (self.values.steps() - steps);

            let allowed_steps = MAX_WASTED_STEPS + WASTED_STEPS_PER_BYTE * byte_count as u64;
            if self.wasted_steps > allowed_steps.min(MAX_WASTED_STEPS_IN_A_LARGE_INPUT) {
                return Err(DrawError::Fatal(unsatisfiable(line, reason)));
            }
        }
        result
    }

    /// Whether the input should be as large as possible, rather than small.
    fn is_largest(&self) -> bool {
        self.style.length_cap().is_none()
    }

    /// A field outside any array counts as the only element of an array.
    fn innermost_array(&self) -> ArrayProgress {
        self.open_arrays.last().copied().unwrap_or(ArrayProgress { index: 0, length: 1 })
    }

    fn bytes_so_far(&self) -> u64 {
        self.output.bytes.len() as u64 + self.skipped_bytes
    }

    /// Fails if the input would be too large with `more_bytes` added to it.
    fn check_input_size(&self, more_bytes: i128, line: usize) -> Result<(), DrawError> {
        if more_bytes <= i128::from(MAX_INPUT_BYTES) - i128::from(self.bytes_so_far()) {
            return Ok(());
        }
        let message = format!(
            "the input would pass {} MiB here: lower a bound, or limit a sum with `total`, or a \
             product as in `w: 1..=2e5 / h`",
            MAX_INPUT_BYTES >> 20
        );
        Err(DrawError::Fatal(SpecError::new(line, message)))
    }
}
