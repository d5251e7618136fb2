//! Guesses an `input.spec` from a solution's source and its samples. It does no I/O.
//!
//! | module | job |
//! |---|---|
//! | [`format`] | the order of an input's values, without their ranges |
//! | [`source`] | finds that in the solution's `input!` calls |
//! | [`search`] | finds it in the samples alone |
//! | [`samples`] | reads the samples by a format, and notes what each value was |
//! | [`queries`] | finds the kinds of query in them |
//! | [`rules`] | finds the ranges and rules that hold in all of them |
//! | [`names`], [`print`] | name the fields, and write the spec |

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

use crate::spec::{Draw, Spec};
use format::Format;
use rules::{Caution, Rules};
use samples::{Observations, Sample};

/// How the first line of a spec starts, until the user has checked the spec.
pub const MARK: &str = "// guessed";

/// Samples are small. Larger cases would only make the guess slow, so they are left out, except that
/// the smallest case may have [`MAX_SAMPLE_BYTES`].
const MAX_BYTES_IN_ALL: usize = 100 << 10;
pub const MAX_SAMPLE_BYTES: usize = 256 << 10;

pub struct Guess {
    /// The lines of the spec, without the first one that marks it as a guess.
    pub lines: String,
    /// Which of the sources gave the format, if the samples did not.
    pub source: Option<usize>,
    pub sample_count: usize,
    /// Otherwise it ends in `...`, where the user has to go on.
    pub is_complete: bool,
}

/// `sources` are texts in Rust, of which the first that fits is used. `None` if no input is of use.
pub fn guess(sources: &[String], inputs: &[String]) -> Option<Guess> {
    let inputs = smallest(inputs);
    if inputs.is_empty() {
        return None;
    }
    let samples: Vec<_> = inputs.iter().map(|input| Sample::new(input)).collect();
    let complete = |format: &Format, source| {
        let lines = complete_spec(format, &samples, &inputs)?;
        Some(Guess { lines, source, sample_count: inputs.len(), is_complete: true })
    };

    let mut partial = Vec::new();
    for (place, text) in sources.iter().enumerate() {
        for format in source::formats(text) {
            if let Some(guess) = complete(&format, Some(place)) {
                return Some(guess);
            }
            partial.push((format, Some(place)));
        }
    }
    if let Some(guess) = search::formats(&samples).take(5).find_map(|it| complete(&it, None)) {
        return Some(guess);
    }

    partial.extend(search::first_line(&samples).map(|format| (format, None)));
    let known =
        partial.iter().find_map(|(format, source)| Some((known_start(format, &samples)?, *source)));
    let (mut lines, source) = known.unwrap_or_default();
    lines += "... // The format could not be guessed from here on. Describe it in the place of this line.\n";
    Some(Guess { lines, source, sample_count: inputs.len(), is_complete: false })
}

fn smallest(inputs: &[String]) -> Vec<&str> {
    let mut inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
    inputs.retain(|input| !input.trim().is_empty() && input.len() <= MAX_SAMPLE_BYTES);
    inputs.sort_by_key(|input| input.len());
    let mut bytes = 0;
    let fitting = inputs.iter().take_while(|input| {
        bytes += input.len();
        bytes <= MAX_BYTES_IN_ALL
    });
    inputs.truncate(fitting.count().max(1));
    inputs
}

/// A spec that accepts every sample, and from which inputs can be drawn.
fn complete_spec(format: &Format, samples: &[Sample], inputs: &[&str]) -> Option<String> {
    let format = queries::with_kinds(format, samples)?;
    let observations = Observations::of(&format, samples).filter(|it| it.is_whole)?;
    [Caution::AllRules, Caution::OnlyRanges].into_iter().find_map(|caution| {
        let lines =
            print::print(&format, &observations, &Rules::find(&format, &observations, caution));
        let spec = Spec::parse(&lines).ok()?;
        let accepts_all = inputs.iter().all(|input| spec.validate(input.as_bytes()).is_ok());
        let draws = |size| spec.draw(Draw { seed: 1, size, has_small_values: false }).is_ok();
        (accepts_all && draws(1) && draws(100)).then_some(lines)
    })
}

/// The lines for as many of the format's first items as every sample has.
fn known_start(format: &Format, samples: &[Sample]) -> Option<String> {
    (1..=format.items.len()).rev().find_map(|count| {
        let start = Format { items: format.items[..count].to_vec(), slot_count: format.slot_count };
        let start = queries::with_kinds(&start, samples)?;
        let observations = Observations::of(&start, samples).filter(|it| it.ends_a_line)?;
        Some(print::print(
            &start,
            &observations,
            &Rules::find(&start, &observations, Caution::OnlyRanges),
        ))
    })
}
