//! The range of a number, and how it relates to the earlier ones.

use super::{Caution, Finder, NumberRule, Range, Scope, Seen, ValueRule};
use crate::guess::format::{Declared, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{Expression, Slot};

/// Statements nearly always limit the sum of a size over all test cases, and mostly to this.
const USUAL_TOTAL: i128 = 200_000;

/// Hardly any statement keeps a count below this.
const LEAST_UPPER_END: i128 = 8;

/// Whether the words that were read for a value are numbers, as far as the samples show.
pub fn is_number(value: &Value, occurrences: &[Occurrence]) -> bool {
    let words = || occurrences.iter().map(Occurrence::word);
    let places = words().map(decimal_places).max().unwrap_or(0);
    if !words().all(|word| units(word, places).is_some()) {
        return false;
    }
    if matches!(value.declared, Declared::Number | Declared::Position) {
        return true;
    }
    // Digits are a word if they start with 0, or look like bits, or an earlier number counts them.
    let has_leading_zero =
        words().any(|word| word.len() > 1 && word.starts_with('0') && !word.starts_with("0."));
    let is_long = words().any(|word| word.len() > 2);
    let is_bits = is_long && words().all(|word| word.bytes().all(|digit| b"01".contains(&digit)));
    let is_counted = is_long
        && (0..value.slot).any(|slot| {
            occurrences.iter().all(|it| it.values.slots[slot] == it.word().len() as i128)
        });
    let passes_64_bits = words().any(|word| word.len() > 19);
    let is_surely_a_word =
        value.declared == Declared::Word && (is_bits || is_counted || passes_64_bits);
    let is_bits =
        is_bits && occurrences.len() > 2 && words().any(|word| word.matches('1').count() > 1);
    !(has_leading_zero || is_surely_a_word || is_bits || is_counted && occurrences.len() > 2)
}

fn decimal_places(word: &str) -> u32 {
    word.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32)
}

fn units(word: &str, places: u32) -> Option<i128> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let places = places.min(40) as usize;
    let is_plain = whole.ends_with(|last: char| last.is_ascii_digit()) && !word.starts_with('+');
    format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| is_plain)
}

impl<'a> Finder<'a> {
    pub(super) fn numbers_of(&self, slot: Slot) -> (Seen<'a>, u32) {
        let occurrences = &self.observations.occurrences[slot];
        let places = occurrences.iter().map(|it| decimal_places(it.word())).max().unwrap_or(0);
        (
            Seen(
                occurrences.iter().filter_map(|it| Some((units(it.word(), places)?, it))).collect(),
            ),
            places,
        )
    }

    pub(super) fn number_rule(&self, value: &Value, scope: &Scope) -> NumberRule {
        let (seen, places) = self.numbers_of(value.slot);
        let is_count = self.rules.is_count[value.slot];
        let mut rule = NumberRule {
            range: Range { lows: vec![seen.least().into()], highs: vec![seen.most().into()] },
            places,
            differs_from: None,
            total: None,
            is_distinct: false,
        };
        // Samples are often too short to show a fault. A count that they fix may be fixed, though.
        if is_count && !scope.is_in_row && (seen.0.len() == 1 || seen.least() < seen.most()) {
            rule.range.highs = vec![seen.most().max(LEAST_UPPER_END).into()];
        }
        if is_count && scope.index.is_some() && seen.most() <= 1000 {
            rule.total = Some(USUAL_TOTAL.into());
        }
        if places > 0 || seen.0.is_empty() || self.caution == Caution::OnlyRanges {
            return rule;
        }

        let mut highs = self.upper_bounds(&seen, value, scope);
        // A place in an array can be the first or the last, even if it never is in the samples. A
        // kind of query, from 1 to 3, must not be taken for one.
        let is_place = highs.iter().any(|high| {
            let most = seen.most_of(high);
            value.declared == Declared::Position
                || seen.most() == most
                || seen.most() > 4.max(most / 3)
        });
        if is_place && (!is_count || scope.is_in_row) {
            rule.range.highs.clear();
            if !is_count && (scope.is_in_row || value.declared == Declared::Position) {
                rule.range.lows = vec![seen.least().min(1).into()];
            }
        }
        if !is_place && scope.is_in_row && seen.most() <= 3 {
            highs.retain(|high| seen.least_of(high) < seen.most());
        }
        rule.range.highs.splice(..0, highs);

        let lows = self.lower_bounds(&seen, value, scope);
        let least = rule.range.lows[0].as_number();
        if lows.iter().any(|low| Some(seen.least_of(low)) >= least) {
            rule.range.lows.clear();
        }
        if lows.is_empty() && !is_count && is_place {
            rule.differs_from = scope.siblings().last().copied().filter(|&slot| {
                let ValueRule::Number(other) = &self.rules.values[&slot] else { return false };
                let names = |rule: &NumberRule| rule.range.highs[0].slots();
                !names(&rule).is_empty()
                    && names(&rule) == names(other)
                    && seen.always(&Expression::Name(slot), |own, other| own != other)
            });
        }
        rule.range.lows.splice(..0, lows);
        rule
    }
}
