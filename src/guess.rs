//! Guesses an `input.spec` from a solution's source and its samples. Nothing here does I/O.
//!
//! A guess is made in four stages. Take the samples `3⏎20 90 20` and `1⏎50`:
//!
//! 1. Find a *format*, which is the order of the input's values without their ranges: "a value n,
//!    and then n values". [`source`] looks for it in the solution's `input!` calls. If that fails,
//!    [`search`] looks for it in the samples alone.
//! 2. Read the samples by that format, and record what each value was: n was 3 and 1. This is the
//!    job of [`samples`]. If the format has queries, [`queries`] first finds which kinds there are.
//! 3. Find the ranges and the [`rules`] that hold in every sample: the elements are in `20..=90`.
//! 4. Give the fields [`names`], and [`print`](mod@print) the spec: `n: 1..=8` and `a: [20..=90; n]`.
//!
//! The types of a format are in [`format`](mod@format). All the modules use these terms:
//!
//! | term | meaning |
//! |---|---|
//! | token | A piece of the input between white space. |
//! | value | A field of the format that reads one token. It is a *number* or else a *word*. |
//! | slot | The number that identifies a value, an array or a query within a format. |
//! | count | A value on which the length of a later array or word depends. |
//! | position | A number that points into an array, such as a vertex or an end of a range. |
//! | block | An element of an array that has several lines of fields, as a test case has. |
//! | row | An element that is no block, such as a single value or a tuple. |
//! | query | A line whose first token, its *kind*, decides what follows: `1 p x` or `2 l r`. |

mod format;
mod names;
mod print;
mod queries;
mod rules;
mod samples;
mod search;
mod source;
#[cfg(test)]
mod tests;

use crate::spec::{DrawRequest, MAX_SIZE, Spec};
use format::Format;
use rules::{RuleSelection, Rules};
use samples::{Observations, Sample};

/// The first line of a guessed spec starts with this. The user deletes that line after checking the
/// spec against the statement.
pub const GUESS_MARKER: &str = "// guessed";

/// A larger case is never used as a sample.
pub const MAX_SAMPLE_BYTES: usize = 256 << 10;

/// The smallest cases are used, up to this total, since more would only make the guess slow. The
/// very smallest is used even if it exceeds the total by itself.
const MAX_TOTAL_BYTES: usize = 100 << 10;

/// How many of the formats that [`search`] finds are tried, before it is given up.
const MAX_SEARCHED_FORMATS: usize = 5;

/// The last line of an incomplete guess. It does not parse, so the user has to replace it.
const GAP_LINE: &str =
    "... // The format could not be guessed from here on. Describe it in the place of this line.\n";

/// A guessed spec, and what it was guessed from.
pub struct Guess {
    /// The lines of the spec, without the first one that marks it as a guess.
    pub lines: String,
    /// The index of the source that gave the format, or `None` if the samples alone gave it.
    pub source: Option<usize>,
    pub sample_count: usize,
    /// If this is false, `lines` describe only the start of the input, and end in [`GAP_LINE`].
    pub is_complete: bool,
}

/// Guesses a spec that accepts the smallest of `inputs`. `sources` are Rust programs, and the first
/// whose format fits is used. Returns `None` if every input is empty or too large.
pub fn guess(sources: &[String], inputs: &[String]) -> Option<Guess> {
    let inputs = smallest_inputs(inputs);
    if inputs.is_empty() {
        return None;
    }
    let samples: Vec<_> = inputs.iter().map(|input| Sample::new(input)).collect();
    let sample_count = samples.len();

    // A format that does not fit the whole input may still fit its start.
    let mut rejected_formats = Vec::new();
    for (index, text) in sources.iter().enumerate() {
        for format in source::formats(text) {
            if let Some(lines) = complete_spec(&format, &samples) {
                return Some(Guess { lines, source: Some(index), sample_count, is_complete: true });
            }
            rejected_formats.push((format, Some(index)));
        }
    }
    for format in search::formats(&samples).take(MAX_SEARCHED_FORMATS) {
        if let Some(lines) = complete_spec(&format, &samples) {
            return Some(Guess { lines, source: None, sample_count, is_complete: true });
        }
    }

    let first_line = search::format_of_first_line(&samples).map(|format| (format, None));
    for (format, source) in rejected_formats.into_iter().chain(first_line) {
        if let Some(start) = partial_spec(&format, &samples) {
            let lines = start + GAP_LINE;
            return Some(Guess { lines, source, sample_count, is_complete: false });
        }
    }
    Some(Guess { lines: GAP_LINE.to_owned(), source: None, sample_count, is_complete: false })
}

/// The inputs that serve as samples, the smallest first.
fn smallest_inputs(inputs: &[String]) -> Vec<&str> {
    let mut usable: Vec<_> = inputs.iter().map(String::as_str).collect();
    usable.retain(|input| !input.trim().is_empty() && input.len() <= MAX_SAMPLE_BYTES);
    usable.sort_by_key(|input| input.len());

    let mut chosen = Vec::new();
    let mut total_bytes = 0;
    for input in usable {
        total_bytes += input.len();
        if total_bytes > MAX_TOTAL_BYTES && !chosen.is_empty() {
            break;
        }
        chosen.push(input);
    }
    chosen
}

/// The lines of a usable spec in this format, if the format reads every sample to its end.
fn complete_spec(format: &Format, samples: &[Sample]) -> Option<String> {
    let format = queries::resolve_kinds(format, samples)?;
    let observations = Observations::of(&format, samples)?;
    if !observations.reaches_end_of_input {
        return None;
    }
    [RuleSelection::All, RuleSelection::OnlyRanges]
        .into_iter()
        .map(|selection| spec_lines(&format, &observations, selection))
        .find(|lines| is_usable(lines, samples))
}

/// Whether `lines` are a spec that accepts every sample, and draws both small and large inputs.
fn is_usable(lines: &str, samples: &[Sample]) -> bool {
    let Ok(spec) = Spec::parse(lines) else { return false };
    let accepts = |sample: &Sample| spec.validate(sample.text.as_bytes()).is_ok();
    let can_draw = |size| spec.draw(DrawRequest { seed: 1, size, has_small_values: false }).is_ok();
    samples.iter().all(accepts) && can_draw(1) && can_draw(MAX_SIZE)
}

/// The lines for the longest start of the format that reads whole lines of every sample.
fn partial_spec(format: &Format, samples: &[Sample]) -> Option<String> {
    (1..=format.items.len()).rev().find_map(|length| {
        let items = format.items[..length].to_vec();
        let start = Format { items, slot_count: format.slot_count };
        let start = queries::resolve_kinds(&start, samples)?;
        let observations = Observations::of(&start, samples)?;
        if !observations.reaches_end_of_line {
            return None;
        }
        Some(spec_lines(&start, &observations, RuleSelection::OnlyRanges))
    })
}

fn spec_lines(format: &Format, observations: &Observations, selection: RuleSelection) -> String {
    let rules = Rules::find(format, observations, selection);
    print::print(format, observations, &rules)
}
