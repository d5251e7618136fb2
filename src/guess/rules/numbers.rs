//! The range of a number, and how it relates to the earlier ones.

use super::{Caution, Finder, NumberRule, Range, Scope, Seen};
use crate::guess::format::{Declared, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{Expression, Operator, Slot};

/// Statements nearly always limit the sum of a size over all test cases, and mostly to this.
const USUAL_TOTAL: &str = "total(2e5)";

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
    let is_surely_a_word = value.declared == Declared::Word && (is_bits || is_counted);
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
        let is_count = self.is_count[value.slot];
        let mut rule = NumberRule {
            range: Range { lows: vec![seen.least().into()], highs: vec![seen.most().into()] },
            places,
            differs_from: None,
            suffixes: Vec::new(),
        };
        if is_count
            && scope.index.is_some()
            && seen.0.iter().map(|it| it.0).sum::<i128>() <= 200_000
        {
            rule.suffixes.push(USUAL_TOTAL.into());
        }
        if places > 0 || seen.0.is_empty() || self.caution == Caution::OnlyRanges {
            return rule;
        }

        let highs = self.upper_bounds(&seen, scope);
        let follows_a_bound = highs.iter().any(|high| seen.most_of(high) / 3 <= seen.most());
        if follows_a_bound && (!is_count || scope.index.is_some()) {
            rule.range.highs.clear();
            // A place in an array can be the first, even if it never is in the samples.
            if scope.index.is_some() || value.declared == Declared::Position {
                rule.range.lows =
                    vec![seen.least().min(if is_count { seen.least() } else { 1 }).into()];
            }
        }
        rule.range.highs.splice(..0, highs);

        let siblings = &scope.numbers[scope.numbers.len() - scope.sibling_count..];
        let mut lows = Vec::new();
        for &slot in siblings {
            let name = Expression::Name(slot);
            if self.is_count[slot] && !is_count && seen.most() / 10 > seen.most_of(&name) {
                continue;
            }
            if seen.always(&name, |own, other| own > other) {
                lows.push(name + 1);
            } else if seen.always(&name, |own, other| own >= other) {
                lows.push(name);
            } else if seen.always(&name, |own, other| own != other)
                && seen.ever(&name, |own, other| own > other)
                && !self.is_count[slot]
                && !is_count
                && follows_a_bound
            {
                rule.differs_from = Some(slot);
            }
        }
        let lows = tightest(lows, |a, b| seen.is_ordered(b, a));
        if lows.iter().any(|low| {
            seen.0.iter().filter_map(|it| it.1.values.evaluate(low)).min()
                >= rule.range.lows[0].as_number()
        }) {
            rule.range.lows.clear();
        }
        rule.range.lows.splice(..0, lows);
        rule
    }

    /// What the value never passes, without the bounds that follow from others.
    pub(super) fn upper_bounds(&self, seen: &Seen, scope: &Scope) -> Vec<Expression> {
        let holds = |bound: &Expression| seen.always(bound, |own, bound| own <= bound);
        let is_reached = |bound: &Expression| seen.ever(bound, |own, bound| own == bound);
        let is_near = |bound: &Expression| seen.ever(bound, |own, bound| own > bound / 2);
        let names = || scope.numbers.iter().chain(&scope.words).map(|&slot| Expression::Name(slot));

        let mut bounds = Vec::new();
        for name in names() {
            bounds.extend([name.clone() - 1, name].into_iter().find(holds));
        }
        if let Some(index) = scope.index.map(Expression::Name)
            && seen.0.len() >= 5
            && seen.most() > 2
        {
            bounds.extend(
                [index.clone() - 1, index.clone(), index + 1]
                    .into_iter()
                    .find(|it| holds(it) && is_reached(it)),
            );
        }

        let mut formulas = Vec::new();
        for (place, name) in names().enumerate() {
            let power = |base, exponent| Expression::binary(Operator::Power, base, exponent);
            if !holds(&name) {
                formulas.extend([
                    name.clone() + 1,
                    Expression::Number(2) * name.clone(),
                    name.clone() * (name.clone() - 1) / 2,
                    name.clone() * (name.clone() + 1) / 2,
                    power(name.clone(), 2.into()),
                    power(name.clone(), 3.into()),
                    power(2.into(), name.clone()) - 1,
                    power(2.into(), name.clone()),
                ]);
            }
            for other in names().take(place) {
                if !holds(&name) && !holds(&other) {
                    formulas.extend([other.clone() * name.clone(), other.clone() + name.clone()]);
                } else if holds(&other) && seen.is_ordered(&name, &other) {
                    formulas.extend([other.clone() - name.clone(), other - name.clone() + 1]);
                }
            }
        }
        formulas.retain(|formula| holds(formula) && is_near(formula));
        let mut bounds = tightest(bounds, |a, b| seen.is_ordered(a, b));
        formulas.retain(|formula| is_reached(formula) || bounds.is_empty());
        bounds.extend(tightest(formulas, |a, b| seen.is_ordered(a, b)).into_iter().take(2));
        bounds
    }
}

/// Leaves out each bound that another is always at least as tight as. Of two equal ones, the first stays.
fn tightest(
    bounds: Vec<Expression>,
    is_as_tight: impl Fn(&Expression, &Expression) -> bool,
) -> Vec<Expression> {
    let mut kept: Vec<Expression> = Vec::new();
    for bound in bounds {
        if !kept.iter().any(|other| is_as_tight(other, &bound)) {
            kept.retain(|other| !is_as_tight(&bound, other));
            kept.push(bound);
        }
    }
    kept.truncate(3);
    kept
}
