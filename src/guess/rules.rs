//! Finds the ranges and rules that hold in every sample.
//!
//! A few samples cannot tell a rule from an accident. Where in doubt, a rule is kept: a guess that is
//! too narrow misses some faults, but one that is too wide reports failures on invalid inputs. The
//! thresholds in these modules are heuristics, which say how much evidence each rule needs.
//!
//! This file walks through the format, and keeps track of which earlier values each value can refer
//! to. The modules find the rules:
//!
//! | module | finds |
//! |---|---|
//! | [`numbers`] | the range of a number |
//! | [`relations`] | the earlier values that bound a number, as in `k <= n` |
//! | [`words`] | the length of a word |
//! | [`characters`] | the alphabet of a word or a grid, and rules such as `once("S")` |
//! | [`arrays`] | `distinct`, `sorted` and `total` |
//! | [`graphs`] | `simple`, `connected` and `tree` |
//!
//! They test a rule on a [`Series`], which has all the numbers that one value has been.

mod arrays;
mod characters;
mod graphs;
mod numbers;
mod relations;
mod series;
mod words;

pub use numbers::is_number;

use super::format::{Array, Format, Item, Value, descendants};
use super::samples::Observations;
use crate::spec::{Expression, Slot};
use characters::CharacterRules;
use series::Series;
use std::collections::HashMap;

/// Which rules are looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum RuleSelection {
    All,
    /// No bounds between numbers, and no rules for arrays. This is the fallback for when all the
    /// rules together leave no input to draw.
    OnlyRanges,
}

/// The rules for all the items of a format.
#[derive(Default)]
pub struct Rules {
    pub values: HashMap<Slot, ValueRule>,
    /// The rules of each array as the spec writes them, such as `sorted`, by the slot of its index.
    pub arrays: HashMap<Slot, Vec<String>>,
    /// By slot: whether the length of an array or of a word depends on that value.
    pub is_count: Vec<bool>,
}

pub enum ValueRule {
    Number(NumberRule),
    Word(WordRule),
    /// One of these fixed words.
    Keywords(Vec<String>),
}

pub struct NumberRule {
    /// For a decimal, the ends are in units of the last place: 1.50 is 150.
    pub range: Range,
    pub decimal_places: u32,
    /// An earlier value that the number never equals.
    pub differs_from: Option<Slot>,
    /// A limit on the number's sum over the whole input.
    pub total: Option<Expression>,
    /// Whether the number is a member of a tuple, and differs between any two tuples of an array.
    pub is_distinct: bool,
}

pub struct WordRule {
    pub length: Range,
    pub characters: CharacterRules,
}

/// A value is at least each of `lows`, and at most each of `highs`.
pub struct Range {
    pub lows: Vec<Expression>,
    pub highs: Vec<Expression>,
}

impl Range {
    fn new(low: impl Into<Expression>, high: impl Into<Expression>) -> Self {
        Self { lows: vec![low.into()], highs: vec![high.into()] }
    }
}

/// Where a value stands in the format, and which earlier values it can refer to.
#[derive(Clone, Default)]
struct Scope {
    /// The earlier whole numbers, except those within an array that has ended.
    numbers: Vec<Slot>,
    /// The same for words.
    words: Vec<Slot>,
    /// How many of the last `numbers` are [siblings](Self::siblings).
    sibling_count: usize,
    /// The index of the innermost array around the value.
    array_index: Option<Slot>,
    /// The length of that array.
    array_length: Option<Expression>,
    /// Whether the elements of that array are rows, and not blocks such as test cases.
    is_in_row: bool,
    /// Whether the value is the whole element of that array, and not a member of a tuple.
    is_whole_element: bool,
}

impl Scope {
    /// The earlier numbers at the value's own level: in the same element of an array, or outside all
    /// arrays if the value is. In `n, [(l, r); q]`, the only sibling of r is l.
    fn siblings(&self) -> &[Slot] {
        &self.numbers[self.numbers.len() - self.sibling_count..]
    }

    /// The earlier numbers that are no siblings.
    fn outer_numbers(&self) -> &[Slot] {
        &self.numbers[..self.numbers.len() - self.sibling_count]
    }
}

impl Rules {
    pub fn find(format: &Format, observations: &Observations, selection: RuleSelection) -> Self {
        let mut rules = Self { is_count: vec![false; format.slot_count], ..Self::default() };
        for array in descendants(&format.items).into_iter().filter_map(Item::as_array) {
            rules.mark_counts(&array.length);
        }
        let mut finder = RuleFinder { observations, selection, rules };
        // A count gets other rules than other numbers do, but that a number is the length of a word
        // shows only at that word. So the first pass finds the counts, and the second uses them.
        finder.visit_items(&format.items, Scope::default());
        finder.visit_items(&format.items, Scope::default());
        finder.rules
    }

    /// Marks each value that `length` mentions as a count.
    fn mark_counts(&mut self, length: &Expression) {
        for slot in length.slots() {
            self.is_count[slot] = true;
        }
    }

    fn number(&self, slot: Slot) -> Option<&NumberRule> {
        if let Some(ValueRule::Number(rule)) = self.values.get(&slot) { Some(rule) } else { None }
    }

    fn number_mut(&mut self, slot: Slot) -> Option<&mut NumberRule> {
        match self.values.get_mut(&slot) {
            Some(ValueRule::Number(rule)) => Some(rule),
            _ => None,
        }
    }

    fn is_whole_number(&self, slot: Slot) -> bool {
        self.number(slot).is_some_and(|rule| rule.decimal_places == 0)
    }
}

struct RuleFinder<'a> {
    observations: &'a Observations<'a>,
    selection: RuleSelection,
    /// The rules that have been found so far.
    rules: Rules,
}

impl RuleFinder<'_> {
    fn visit_items(&mut self, items: &[Item], mut scope: Scope) {
        for (position, item) in items.iter().enumerate() {
            match item {
                Item::Value(value) => self.visit_value(value, &mut scope),
                Item::Array(array) => self.visit_array(array, &items[position + 1..], &scope),
                Item::Query(_, kinds) => {
                    for kind in kinds {
                        self.visit_items(&kind.arguments, scope.clone());
                    }
                }
                Item::UnresolvedQuery(..) | Item::LineEnd => {}
            }
        }
    }

    /// Finds the value's rule, and adds the value to `scope` for those after it.
    fn visit_value(&mut self, value: &Value, scope: &mut Scope) {
        let rule = if self.observations.is_number[value.slot] {
            ValueRule::Number(self.number_rule(value, scope))
        } else {
            self.word_rule(value, scope)
        };
        match &rule {
            ValueRule::Number(NumberRule { decimal_places: 0, .. }) => {
                scope.numbers.push(value.slot);
                scope.sibling_count += 1;
            }
            ValueRule::Word(_) => scope.words.push(value.slot),
            _ => {}
        }
        self.rules.values.insert(value.slot, rule);
    }

    fn visit_array(&mut self, array: &Array, later_items: &[Item], scope: &Scope) {
        let is_of_blocks = self.observations.is_array_of_blocks(array);
        let mut element_scope = Scope {
            sibling_count: 0,
            array_index: Some(array.index),
            array_length: Some(array.length.clone()),
            is_in_row: !is_of_blocks,
            is_whole_element: array.members().is_some_and(|members| members.len() == 1),
            ..scope.clone()
        };

        // Blocks are test cases if nothing follows them, and no number but their count precedes them.
        // The number of test cases bounds nothing within them, and may always be 1.
        if is_of_blocks && later_items.is_empty() && scope.numbers == array.length.slots() {
            element_scope.numbers.clear();
            if let Expression::Name(count) = array.length
                && let Some(rule) = self.rules.number_mut(count)
            {
                rule.range.lows = vec![1.into()];
            }
        }

        self.visit_items(&array.body, element_scope);
        if self.selection == RuleSelection::All {
            let rules = self.array_rules(array, scope);
            self.rules.arrays.insert(array.index, rules);
        }
    }
}
