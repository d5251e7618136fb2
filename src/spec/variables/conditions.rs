//! Finds the conditions that later fields put on each number.
//!
//! Numbers are drawn from left to right, but a later field can rule out an earlier value. In
//! `n: 1..=9, m: 1..=99` followed by `[(1..=n, 1..=n); m] simple`, m must not exceed n(n-1)/2, and so
//! n must not be 1. This module walks the spec backwards, and gives each such [`Condition`] to the
//! last number that it mentions, here m. From that it derives a condition on the earlier numbers:
//! "some m in `1..=99` is at most n(n-1)/2".
//!
//! Conditions are only hints that make a draw likely to succeed. Drawing checks every rule again.

use super::{BLOCK_COUNT_CAP, FIRST_FIELD_SLOT, LENGTH_CAP, SHARE_COUNT, Variable};
use crate::spec::expression::{Expression, Operator, Slot};
use crate::spec::rules::length_limits;
use crate::spec::syntax::{Array, Bounds, Field, FieldKind, Word};

/// Conditions beyond these limits are dropped, so that no spec takes long to analyse.
const MAX_CONDITIONS: usize = 100;
const MAX_CONDITION_NODES: usize = 300;

/// A requirement on the values of some numbers.
#[derive(Clone, PartialEq)]
pub struct Condition {
    /// The condition holds if any of these is zero or more. So `m <= n` is kept as `n - m`.
    pub alternatives: Vec<Expression>,
    /// Whether this is a *cap*, which keeps a length small enough for a brute force. A cap is not a
    /// rule of the input, and only small inputs follow it.
    pub is_cap: bool,
}

impl Condition {
    fn not_negative(expression: Expression) -> Self {
        Self { alternatives: vec![expression], is_cap: false }
    }

    fn at_most(left: Expression, right: Expression) -> Self {
        Self::not_negative(right - left)
    }

    fn cap(length: Expression, cap: Slot) -> Self {
        Self { alternatives: vec![Expression::Name(cap) - length], is_cap: true }
    }

    fn mentions(&self, slot: Slot) -> bool {
        self.alternatives.iter().any(|alternative| alternative.mentions(slot))
    }

    fn mentions_a_field(&self) -> bool {
        let is_of_field = |slot| slot >= FIRST_FIELD_SLOT;
        self.alternatives.iter().any(|alternative| alternative.mentions_any(&is_of_field))
    }

    fn always_holds(&self) -> bool {
        self.alternatives.iter().filter_map(Expression::as_number).any(|number| number >= 0)
    }

    fn node_count(&self) -> usize {
        self.alternatives.iter().map(Expression::node_count).sum()
    }

    /// A condition that holds if this one does with any of `replacements` as the value of `slot`.
    fn with_any_of(&self, slot: Slot, replacements: &[&Expression]) -> Self {
        let mut alternatives = Vec::new();
        for replacement in replacements {
            for alternative in &self.alternatives {
                let alternative = alternative.substitute(slot, replacement);
                if !alternatives.contains(&alternative) {
                    alternatives.push(alternative);
                }
            }
        }
        Self { alternatives, is_cap: self.is_cap }
    }
}

/// The conditions that the fields visited so far put on numbers that the backward walk has yet to reach.
#[derive(Default)]
struct PendingConditions(Vec<Condition>);

impl PendingConditions {
    /// Adds a condition, unless it says nothing new about any field or exceeds the limits.
    fn add(&mut self, condition: Condition) {
        if condition.always_holds() || !condition.mentions_a_field() {
            return;
        }
        if condition.node_count() > MAX_CONDITION_NODES || self.0.len() >= MAX_CONDITIONS {
            return;
        }
        if !self.0.contains(&condition) {
            self.0.push(condition);
        }
    }

    fn take_mentioning(&mut self, slot: Slot) -> Vec<Condition> {
        self.0.extract_if(.., |condition| condition.mentions(slot)).collect()
    }
}

/// Fills in `conditions` and `is_size` of each variable.
pub fn assign_conditions(root: &Field, variables: &mut [Variable]) {
    let mut is_mentioned = vec![false; variables.len()];
    for field in root.descendants() {
        let slots = if let FieldKind::Array(array) = &field.kind {
            array.length.slots()
        } else if let Some(bounds) = field.bounds() {
            [bounds.low.slots(), bounds.high.slots()].concat()
        } else {
            continue;
        };
        for slot in slots {
            is_mentioned[slot] = true;
        }
    }
    BackwardWalk { variables, is_mentioned }.visit_field(root, &mut PendingConditions::default());
}

struct BackwardWalk<'a> {
    variables: &'a mut [Variable],
    /// Whether a condition can mention each slot. For the other slots, the search among the pending
    /// conditions is skipped.
    is_mentioned: Vec<bool>,
}

impl BackwardWalk<'_> {
    fn visit_field(&mut self, field: &Field, pending: &mut PendingConditions) {
        match &field.kind {
            FieldKind::Number(number) => self.visit_bounds(&number.bounds, pending),
            FieldKind::Word(word) => self.visit_word(word, pending),
            FieldKind::Array(array) => self.visit_array(array, pending),
            FieldKind::Choice(options) => self.visit_choice(options, pending),
            _ => {
                for child in field.children().into_iter().rev() {
                    self.visit_field(child, pending);
                }
            }
        }
    }

    fn assign(&mut self, slot: Slot, conditions: Vec<Condition>) {
        let variable = &mut self.variables[slot];
        // Every length has a cap, so a cap reaches just the numbers that a length depends on.
        if conditions.iter().any(|condition| condition.is_cap) {
            variable.is_size = true;
        }
        variable.conditions.extend(conditions);
    }

    fn visit_bounds(&mut self, bounds: &Bounds, pending: &mut PendingConditions) {
        let mut high = bounds.high.clone();
        if let Some(total) = &bounds.total {
            let share = total.limit.clone() / Expression::Name(SHARE_COUNT);
            high = Expression::binary(Operator::Min, high, share);
        }
        if self.is_mentioned[bounds.slot] {
            let own_conditions = pending.take_mentioning(bounds.slot);
            // Most conditions only rise or only fall as a number grows. Such a condition can be met
            // if and only if it holds at an end of the number's range.
            for condition in &own_conditions {
                pending.add(condition.with_any_of(bounds.slot, &[&bounds.low, &high]));
            }
            self.assign(bounds.slot, own_conditions);
        }
        // The range must not be empty.
        if bounds.low != high {
            pending.add(Condition::at_most(bounds.low.clone(), high));
        }
    }

    fn visit_word(&mut self, word: &Word, pending: &mut PendingConditions) {
        let length = || Expression::Name(word.length.slot);
        self.is_mentioned[word.length.slot] = true;
        pending.add(Condition::cap(length(), LENGTH_CAP));
        if word.is_distinct {
            let alphabet_size = word.alphabet.len() as i128;
            pending.add(Condition::at_most(length(), alphabet_size.into()));
        }
        pending.add(Condition::at_most(word.own_rules.min_length().into(), length()));
        self.visit_bounds(&word.length, pending);
    }

    fn visit_choice(&mut self, options: &[Field], pending: &mut PendingConditions) {
        for option in options {
            // In a named choice such as `k: 1 | 3..=5`, the options share the slot of the name.
            if let Some(bounds) = option.bounds()
                && self.is_mentioned[bounds.slot]
            {
                self.assign(bounds.slot, pending.take_mentioning(bounds.slot));
            }
            // Drawing skips an impossible option, so only an option's caps bind earlier numbers.
            let mut of_option = PendingConditions::default();
            self.visit_field(option, &mut of_option);
            for condition in of_option.0 {
                if condition.is_cap {
                    pending.add(condition);
                }
            }
        }
    }

    fn visit_array(&mut self, array: &Array, pending: &mut PendingConditions) {
        add_length_conditions(array, pending);

        let mut of_element = PendingConditions::default();
        self.visit_field(&array.element, &mut of_element);
        // An element's condition must hold for every `i`. It is checked for the first and the last.
        for condition in of_element.0 {
            for index in [1.into(), array.length.clone()] {
                let mut condition = condition.with_any_of(array.index_slot, &[&index]);
                if !condition.is_cap {
                    // An empty array meets every condition of its elements.
                    condition.alternatives.push(Expression::Number(0) - array.length.clone());
                }
                pending.add(condition);
            }
        }
    }
}

/// Adds what the caps and the array's rules require of its length.
fn add_length_conditions(array: &Array, pending: &mut PendingConditions) {
    let length = || array.length.clone();
    let cap = if array.element.is_block() { BLOCK_COUNT_CAP } else { LENGTH_CAP };
    pending.add(Condition::cap(length(), cap));
    if let Some(graph) = &array.graph {
        pending.add(Condition::cap(graph.vertex_count.clone() - 1, LENGTH_CAP));
    }
    for limit in length_limits(array) {
        pending.add(Condition::not_negative(limit.slack));
    }
    // The words together must have enough characters for rules such as `once("SG")`.
    if let Some(word_length) = array.element.bounds()
        && let Some(rules) = array.character_rules()
    {
        let characters = length() * word_length.high.substitute(array.index_slot, &length());
        pending.add(Condition::at_most(rules.min_length().into(), characters));
    }
    // A `total` must allow every element at least its lowest value.
    for bounds in array.element.all_bounds() {
        if let Some(total) = &bounds.total {
            let slack = total.limit.clone() - length() * bounds.low.clone();
            if !array.varies_by_element(&slack) {
                pending.add(Condition::not_negative(slack));
            }
        }
    }
}
