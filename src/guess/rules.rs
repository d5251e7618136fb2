//! Finds the ranges and rules that hold in every sample.
//!
//! Three samples cannot tell a rule from an accident. Where in doubt, a rule is kept: a guess that is
//! too narrow misses some faults, but one that is too wide reports faults that are none.

mod arrays;
mod graphs;
mod numbers;
mod relations;
mod words;

pub use numbers::is_number;

use super::format::{Format, Item, Value, descendants};
use super::samples::{Observations, Occurrence};
use crate::spec::{Expression, Slot};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq)]
pub enum Caution {
    AllRules,
    /// For when the rules together leave nothing to draw.
    OnlyRanges,
}

#[derive(Clone)]
pub enum ValueRule {
    Number(NumberRule),
    Word {
        alphabet: String,
        length: Range,
        /// The words that follow it, such as `once("S")`.
        suffixes: Vec<String>,
    },
    /// One of a few fixed words.
    Texts(Vec<String>),
}

#[derive(Clone)]
pub struct NumberRule {
    pub range: Range,
    pub places: u32,
    /// An earlier value that it never equals.
    pub differs_from: Option<Slot>,
    pub total: Option<Expression>,
    /// It is a member of a tuple, and no two tuples of an array have the same.
    pub is_distinct: bool,
}

/// A value is at least each of `lows`, and at most each of `highs`.
#[derive(Clone)]
pub struct Range {
    pub lows: Vec<Expression>,
    pub highs: Vec<Expression>,
}

#[derive(Default)]
pub struct Rules {
    pub values: HashMap<Slot, ValueRule>,
    /// The words that follow each array, by the slot of its index.
    pub arrays: HashMap<Slot, Vec<String>>,
    /// By slot: whether it counts an array, or the characters of a word.
    pub is_count: Vec<bool>,
}

/// What a value can refer to.
#[derive(Clone, Default)]
struct Scope {
    /// The earlier whole numbers and words that stand outside any finished array.
    numbers: Vec<Slot>,
    words: Vec<Slot>,
    /// How many of the last `numbers` are in the same element of an array as the value.
    sibling_count: usize,
    /// The index and the length of the innermost array.
    index: Option<Slot>,
    count: Option<Expression>,
    /// Whether that array's elements are single values or tuples, and not whole test cases.
    is_in_row: bool,
    /// Whether they are single values.
    is_alone: bool,
}

impl Scope {
    fn siblings(&self) -> &[Slot] {
        &self.numbers[self.numbers.len() - self.sibling_count..]
    }
}

struct Finder<'a> {
    observations: &'a Observations<'a>,
    caution: Caution,
    rules: Rules,
}

impl Rules {
    pub fn find(format: &Format, observations: &Observations, caution: Caution) -> Self {
        let rules = Self { is_count: vec![false; format.slot_count], ..Self::default() };
        let mut finder = Finder { observations, caution, rules };
        for item in descendants(&format.items) {
            if let Item::Repeat(repeat) = item {
                finder.mark_counts(&repeat.count);
            }
        }
        // The first pass shows which numbers are the lengths of later words.
        finder.items(&format.items, Scope::default());
        finder.items(&format.items, Scope::default());
        finder.rules
    }
}

impl Finder<'_> {
    fn items(&mut self, items: &[Item], mut scope: Scope) {
        for (place, item) in items.iter().enumerate() {
            let is_last = place + 1 == items.len();
            match item {
                Item::Value(value) => self.value(value, &mut scope),
                Item::Repeat(repeat) => {
                    let mut inner = Scope {
                        sibling_count: 0,
                        index: Some(repeat.index),
                        count: Some(repeat.count.clone()),
                        is_in_row: !self.observations.has_several_lines(repeat),
                        is_alone: repeat.values().is_some_and(|values| values.len() == 1),
                        ..scope.clone()
                    };
                    if !inner.is_in_row && is_last && scope.numbers == repeat.count.slots() {
                        // The number of test cases bounds nothing within them, and may always be 1.
                        inner.numbers.clear();
                        if let Expression::Name(count) = repeat.count
                            && let Some(ValueRule::Number(rule)) = self.rules.values.get_mut(&count)
                        {
                            rule.range.lows = vec![1.into()];
                        }
                    }
                    self.items(&repeat.body, inner);
                    if self.caution == Caution::AllRules {
                        let rules = self.array_rules(repeat, &scope);
                        self.rules.arrays.insert(repeat.index, rules);
                    }
                }
                Item::Kinds(_, kinds) => {
                    for (_, rest) in kinds {
                        self.items(rest, scope.clone());
                    }
                }
                Item::Query(..) | Item::LineEnd => {}
            }
        }
    }

    fn value(&mut self, value: &Value, scope: &mut Scope) {
        let rule = if self.observations.is_number[value.slot] {
            ValueRule::Number(self.number_rule(value, scope))
        } else {
            self.word_rule(value, scope)
        };
        match &rule {
            ValueRule::Number(NumberRule { places: 0, .. }) => {
                scope.numbers.push(value.slot);
                scope.sibling_count += 1;
            }
            ValueRule::Word { .. } => scope.words.push(value.slot),
            _ => {}
        }
        self.rules.values.insert(value.slot, rule);
    }

    fn mark_counts(&mut self, count: &Expression) {
        for slot in count.slots() {
            self.rules.is_count[slot] = true;
        }
    }
}

/// The numbers or the lengths that one value has had, each with the values before it.
struct Seen<'a>(Vec<(i128, &'a Occurrence<'a>)>);

impl Seen<'_> {
    fn least(&self) -> i128 {
        self.0.iter().map(|it| it.0).min().unwrap_or(1)
    }

    fn most(&self) -> i128 {
        self.0.iter().map(|it| it.0).max().unwrap_or(1)
    }

    /// Whether `test` holds each time, of the value and of what `other` was then.
    fn always(&self, other: &Expression, test: impl Fn(i128, i128) -> bool) -> bool {
        self.0
            .iter()
            .all(|(own, it)| it.values.evaluate(other).is_some_and(|other| test(*own, other)))
    }

    fn ever(&self, other: &Expression, test: impl Fn(i128, i128) -> bool) -> bool {
        !self.always(other, |own, other| !test(own, other))
    }

    fn is_at_most(&self, bound: &Expression) -> bool {
        self.always(bound, |own, bound| own <= bound)
    }

    /// Whether the value has been large enough for `bound` to look like its limit.
    fn is_near(&self, bound: &Expression) -> bool {
        self.ever(bound, |own, bound| own > 0 && own >= bound / 3)
    }

    /// How many different values `bound` had at the times when the value equalled it.
    fn times_reached(&self, bound: &Expression) -> usize {
        let reached = self.0.iter().filter(|(own, it)| it.values.evaluate(bound) == Some(*own));
        HashSet::<_>::from_iter(reached.map(|it| it.0)).len()
    }

    fn least_of(&self, other: &Expression) -> i128 {
        self.0.iter().filter_map(|(_, it)| it.values.evaluate(other)).min().unwrap_or(0)
    }

    /// The most that `other` has been at those times.
    fn most_of(&self, other: &Expression) -> i128 {
        self.0.iter().filter_map(|(_, it)| it.values.evaluate(other)).max().unwrap_or(0)
    }

    /// Whether `a` was at most `b` each time.
    fn is_ordered(&self, a: &Expression, b: &Expression) -> bool {
        self.0.iter().all(|(_, it)| it.values.evaluate(a) <= it.values.evaluate(b))
    }
}
