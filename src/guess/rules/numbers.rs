//! Tells whether a value is a number, and finds its range.
//!
//! The range starts as that of the samples. Where [`relations`](super::relations) finds that earlier
//! values bound the number, those bounds join the samples' ends or replace them.

use super::{NumberRule, Range, RuleFinder, RuleSelection, Scope, Series};
use crate::guess::format::{DeclaredType, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{Expression, Slot, parse_decimal};

/// Statements nearly always limit the sum of a count over all test cases, and mostly to this.
const USUAL_TOTAL: i128 = 200_000;

/// A count may reach at least this, since hardly any statement keeps one lower.
const MIN_UPPER_END_OF_COUNT: i128 = 8;

/// Every number of up to this many digits fits in a `u64`.
const MAX_DIGITS_OF_NUMBER: usize = 19;

/// Whether the tokens that were read for a value are numbers, as far as the samples show. Digits may
/// also be a word, such as a row `0110` of a grid.
pub fn is_number(value: &Value, occurrences: &[Occurrence]) -> bool {
    let tokens = || occurrences.iter().map(Occurrence::token);
    let decimal_places = max_decimal_places(occurrences);
    if !tokens().all(|token| units(token, decimal_places).is_some()) {
        return false;
    }
    if matches!(value.declared_type, DeclaredType::Number | DeclaredType::Position) {
        return true;
    }
    if tokens().any(|token| token.len() > 1 && token.starts_with('0') && !token.starts_with("0.")) {
        return false;
    }
    if tokens().all(|token| token.len() <= 2) {
        return true;
    }

    // Longer digits may be a word if they look like bits, or if an earlier number is their length.
    let are_bits = tokens().all(|token| token.bytes().all(|digit| b"01".contains(&digit)));
    let is_length = |slot: Slot| {
        occurrences
            .iter()
            .all(|occurrence| occurrence.values.slots[slot] == occurrence.token().len() as i128)
    };
    let has_given_length = (0..value.slot).any(is_length);
    if value.declared_type == DeclaredType::Word {
        let is_too_long = tokens().any(|token| token.len() > MAX_DIGITS_OF_NUMBER);
        if are_bits || has_given_length || is_too_long {
            return false;
        }
    }
    // Where the type is not known to be a word, more evidence is needed: 100 looks like bits too.
    let has_several_ones = tokens().any(|token| token.matches('1').count() > 1);
    let looks_like_word = (are_bits && has_several_ones) || has_given_length;
    !(looks_like_word && occurrences.len() > 2)
}

fn max_decimal_places(occurrences: &[Occurrence]) -> u32 {
    let fractions = occurrences.iter().filter_map(|occurrence| occurrence.token().split_once('.'));
    fractions.map(|(_, fraction)| fraction.len() as u32).max().unwrap_or(0)
}

/// A sample's token as a number, in units of the last of `places` decimal places: `1.5` with two
/// places is 150.
fn units(word: &str, places: u32) -> Option<i128> {
    // A spec would accept `+5` and then draw `5`, so a token with that sign must count as a word.
    if word.starts_with('+') {
        return None;
    }
    // No number with more places fits in 128 bits, and each token is padded to that many.
    parse_decimal(word.as_bytes(), places.min(40))
}

impl<'a> RuleFinder<'a> {
    /// All that the number in `slot` has been. A decimal is in [`units`] of its last place.
    pub(super) fn number_series(&self, slot: Slot) -> Series<'a> {
        let occurrences = &self.observations.occurrences[slot];
        let decimal_places = max_decimal_places(occurrences);
        occurrences
            .iter()
            .filter_map(|occurrence| Some((units(occurrence.token(), decimal_places)?, occurrence)))
            .collect()
    }

    pub(super) fn number_rule(&self, value: &Value, scope: &Scope) -> NumberRule {
        let series = self.number_series(value.slot);
        let mut rule = NumberRule {
            range: Range::new(series.min(), series.max()),
            decimal_places: max_decimal_places(&self.observations.occurrences[value.slot]),
            differs_from: None,
            total: None,
            is_distinct: false,
        };
        if self.rules.is_count[value.slot] {
            // Samples are often too short to show a fault, so a count may grow beyond them. But a
            // count that occurs several times, and never changes, may be fixed by the statement.
            if !scope.is_in_row && (series.len() == 1 || series.varies()) {
                rule.range.highs = vec![series.max().max(MIN_UPPER_END_OF_COUNT).into()];
            }
            if scope.array_index.is_some() && series.max() <= 1000 {
                rule.total = Some(USUAL_TOTAL.into());
            }
        }
        if self.selection == RuleSelection::All && rule.decimal_places == 0 && !series.is_empty() {
            self.add_relations(&mut rule, &series, value, scope);
        }
        rule
    }

    /// Adds the bounds that earlier values put on the number. They go before the samples' own ends, so
    /// that the spec reads `min(n, 3)`.
    fn add_relations(&self, rule: &mut NumberRule, series: &Series, value: &Value, scope: &Scope) {
        let is_count = self.rules.is_count[value.slot];
        let is_declared_position = value.declared_type == DeclaredType::Position;

        let mut highs = self.upper_bounds(series, value, scope);
        let is_position =
            highs.iter().any(|high| is_declared_position || looks_like_position(series, high));
        if is_position {
            // A position can be the first or the last, even if it never is in the samples.
            if !is_count || scope.is_in_row {
                rule.range.highs.clear();
            }
            if !is_count && (scope.is_in_row || is_declared_position) {
                rule.range.lows = vec![series.min().min(1).into()];
            }
        } else if scope.is_in_row && series.max() <= 3 {
            // A number from 1 to 3 is often a kind of query. It keeps a bound only if that was at times
            // tighter than the samples' own end.
            highs.retain(|high| series.min_of(high) < series.max());
        }
        rule.range.highs.splice(..0, highs);

        let lows = self.lower_bounds(series, value, scope);
        // The plain lower end says nothing more if a bound was never below it.
        let plain_low = rule.range.lows[0].as_number();
        if lows.iter().any(|low| Some(series.min_of(low)) >= plain_low) {
            rule.range.lows.clear();
        }
        if lows.is_empty() && is_position && !is_count {
            rule.differs_from = self.sibling_never_equalled(&rule.range, series, scope);
        }
        rule.range.lows.splice(..0, lows);
    }

    /// The number just before a position, if the two point into the same array and are never equal, as
    /// the endpoints of an edge are. `range` and `series` are those of the position.
    fn sibling_never_equalled(
        &self,
        range: &Range,
        series: &Series,
        scope: &Scope,
    ) -> Option<Slot> {
        let sibling = *scope.siblings().last()?;
        let bounding_slots = range.highs[0].slots();
        let has_same_bound = !bounding_slots.is_empty()
            && bounding_slots == self.rules.number(sibling)?.range.highs[0].slots();
        let always_differs =
            || series.always(&Expression::Name(sibling), |own, other| own != other);
        (has_same_bound && always_differs()).then_some(sibling)
    }
}

/// Whether a number is large enough to be a position in an array that ends at `last`. A kind of query,
/// from 1 to 3, must not be taken for one just because it is at most n.
fn looks_like_position(series: &Series, last: &Expression) -> bool {
    let largest_last = series.max_of(last);
    series.max() == largest_last || series.max() > 4.max(largest_last / 3)
}
