//! What each number does for the fields after it.
//!
//! Numbers are drawn from left to right, but a later field can rule out an earlier value. In
//! `n: 1..=9, m: 1..=99` followed by `[(1..=n, 1..=n); m] simple`, m must not pass n(n-1)/2, and so
//! n must not be 1. This module walks the spec backwards, and hands each such [`Condition`] to the
//! numbers that it mentions.
//!
//! Conditions are only hints that make a draw likely to succeed. Drawing checks every rule again.

use super::expression::{Expression, Operator, Slot};
use super::rules::length_limits;
use super::syntax::{Array, Bounds, Field, Kind};

/// The slots in which a small draw says how long an array may be, and how many test cases it may have.
pub const LENGTH_CAP: Slot = 0;
pub const CASE_CAP: Slot = 1;
/// The slot with the number of equal parts in which a largest input shares out a `total`.
pub const PARTS: Slot = 2;
pub const FIRST_FREE_SLOT: Slot = 3;

/// Conditions beyond these limits are dropped, so that no spec takes long to analyse.
const MAX_CONDITIONS: usize = 100;
const MAX_CONDITION_NODES: usize = 300;

#[derive(Clone, Default)]
pub struct Variable {
    pub conditions: Vec<Condition>,
    /// A length depends on it.
    pub is_size: bool,
    /// It stands outside any tuple, and is in the upper end of a range, as `m` is in `1..=m`.
    pub is_upper_end: bool,
    /// It is the `l` of `(l: 1..=n, l..=n)`.
    pub is_range_start: bool,
    /// It is the second member there.
    pub is_range_end: bool,
    pub sharing: Option<Sharing>,
}

/// How a size takes room from later ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// It counts blocks that have a `total`.
    Total,
    /// It is the `h` of `w: 1..=2e5 / h`.
    Product,
    /// It is the `n` of `m: 1..=2e5 - n`.
    Sum,
}

/// It holds if any of its alternatives is zero or more.
#[derive(Clone, PartialEq)]
pub struct Condition {
    pub alternatives: Vec<Expression>,
    /// It keeps a length small enough for a brute force, and is no rule of the input.
    pub is_cap: bool,
}

impl Condition {
    fn at_most(left: Expression, right: Expression) -> Self {
        Self { alternatives: vec![right - left], is_cap: false }
    }

    fn cap(length: Expression, cap: Slot) -> Self {
        Self { alternatives: vec![Expression::Name(cap) - length], is_cap: true }
    }

    fn mentions(&self, slot: Slot) -> bool {
        self.alternatives.iter().any(|alternative| alternative.mentions(slot))
    }

    /// The condition that this one holds with any of `replacements` in `slot`.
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

/// The conditions that the fields after some place have for those before it.
#[derive(Default)]
struct Pending(Vec<Condition>);

impl Pending {
    fn add(&mut self, condition: Condition) {
        let alternatives = || condition.alternatives.iter();
        let is_met = alternatives().any(|it| it.as_number().is_some_and(|number| number >= 0));
        let is_of_a_name = alternatives().any(|it| it.has_name(&|slot| slot >= FIRST_FREE_SLOT));
        let is_small =
            alternatives().map(Expression::node_count).sum::<usize>() <= MAX_CONDITION_NODES;
        if !is_met
            && is_of_a_name
            && is_small
            && self.0.len() < MAX_CONDITIONS
            && !self.0.contains(&condition)
        {
            self.0.push(condition);
        }
    }

    fn take_those_of(&mut self, slot: Slot) -> Vec<Condition> {
        self.0.extract_if(.., |condition| condition.mentions(slot)).collect()
    }
}

pub fn analyse(root: &Field, slot_count: usize) -> Vec<Variable> {
    let mut analysis = Analysis {
        variables: vec![Variable::default(); slot_count],
        is_used: vec![false; slot_count],
    };
    for field in root.descendants() {
        let slots = match (&field.kind, field.bounds()) {
            (Kind::Array(array), _) => array.length.slots(),
            (_, Some(bounds)) => [bounds.low.slots(), bounds.high.slots()].concat(),
            _ => Vec::new(),
        };
        for slot in slots {
            analysis.is_used[slot] = true;
        }
    }
    analysis.field(root, &mut Pending::default());
    let mut variables = analysis.variables;
    assign_roles(root, &mut variables);
    variables
}

struct Analysis {
    variables: Vec<Variable>,
    /// By slot. A number that nothing mentions needs no search among the conditions.
    is_used: Vec<bool>,
}

impl Analysis {
    fn field(&mut self, field: &Field, pending: &mut Pending) {
        match &field.kind {
            Kind::Number(number) => self.bounds(&number.bounds, pending),
            Kind::Word(word) => {
                let length = Expression::Name(word.length.slot);
                let least = word.marks.least_length().into();
                self.is_used[word.length.slot] = true;
                pending.add(Condition::cap(length.clone(), LENGTH_CAP));
                if word.is_distinct {
                    pending.add(Condition::at_most(
                        length.clone(),
                        (word.alphabet.len() as i128).into(),
                    ));
                }
                pending.add(Condition::at_most(least, length));
                self.bounds(&word.length, pending);
            }
            Kind::Array(array) => self.array(array, pending),
            Kind::Choice(options) => {
                for option in options {
                    if let Some(bounds) = option.bounds().filter(|it| self.is_used[it.slot]) {
                        self.assign(bounds.slot, pending.take_those_of(bounds.slot));
                    }
                    // An option that cannot be drawn is passed over, so only its caps count.
                    let mut own = Pending::default();
                    self.field(option, &mut own);
                    for cap in own.0.into_iter().filter(|condition| condition.is_cap) {
                        pending.add(cap);
                    }
                }
            }
            _ => {
                for child in field.children().into_iter().rev() {
                    self.field(child, pending);
                }
            }
        }
    }

    fn assign(&mut self, slot: Slot, conditions: Vec<Condition>) {
        let variable = &mut self.variables[slot];
        variable.is_size |= conditions.iter().any(|condition| condition.is_cap);
        variable.conditions.extend(conditions);
    }

    fn bounds(&mut self, bounds: &Bounds, pending: &mut Pending) {
        let mut high = bounds.high.clone();
        if let Some(total) = &bounds.total {
            let part = total.limit.clone() / Expression::Name(PARTS);
            high = Expression::binary(Operator::Min, high, part);
        }
        if self.is_used[bounds.slot] {
            let own = pending.take_those_of(bounds.slot);
            // Most conditions only rise or only fall with a number. One of those can be met if and
            // only if it holds at an end of the number's range.
            for condition in &own {
                pending.add(condition.with_any_of(bounds.slot, &[&bounds.low, &high]));
            }
            self.assign(bounds.slot, own);
        }
        if bounds.low != high {
            pending.add(Condition::at_most(bounds.low.clone(), high));
        }
    }

    fn array(&mut self, array: &Array, pending: &mut Pending) {
        let length = || array.length.clone();
        let is_of_blocks = matches!(array.element.kind, Kind::Block(_));
        pending.add(Condition::cap(length(), if is_of_blocks { CASE_CAP } else { LENGTH_CAP }));
        if let Some(graph) = &array.graph {
            pending.add(Condition::cap(graph.vertex_count.clone() - 1, LENGTH_CAP));
        }
        for limit in length_limits(array) {
            pending.add(Condition { alternatives: vec![limit.slack], is_cap: false });
        }
        if let Some((bounds, marks)) = array.element.bounds().zip(array.marks()) {
            let characters = length() * bounds.high.substitute(array.index, &length());
            pending.add(Condition::at_most(marks.least_length().into(), characters));
        }
        for bounds in array.element.descendants().into_iter().filter_map(Field::bounds) {
            if let Some(total) = &bounds.total {
                let condition =
                    Condition::at_most(length() * bounds.low.clone(), total.limit.clone());
                if !condition.alternatives[0].has_name(&|slot| slot >= array.index) {
                    pending.add(condition);
                }
            }
        }

        let mut of_element = Pending::default();
        self.field(&array.element, &mut of_element);
        for condition in of_element.0 {
            for index in [1.into(), length()] {
                let mut condition = condition.with_any_of(array.index, &[&index]);
                if !condition.is_cap {
                    // An empty array meets every condition of its elements.
                    condition.alternatives.push(Expression::Number(0) - length());
                }
                pending.add(condition);
            }
        }
    }
}

fn assign_roles(root: &Field, variables: &mut [Variable]) {
    let fields = root.descendants();
    let mut is_number = vec![false; variables.len()];
    let mut is_member = vec![false; variables.len()];
    for field in &fields {
        match &field.kind {
            Kind::Number(number) => is_number[number.bounds.slot] = true,
            Kind::Tuple(members) => {
                for bounds in members.iter().filter_map(Field::bounds) {
                    is_member[bounds.slot] = true;
                }
            }
            _ => {}
        }
    }
    for field in fields {
        if let Kind::Array(array) = &field.kind {
            let inner = array.element.descendants();
            if inner.into_iter().filter_map(Field::bounds).any(|bounds| bounds.total.is_some()) {
                for slot in array.length.slots() {
                    variables[slot].sharing = Some(Sharing::Total);
                }
            }
        }
        let Some(bounds) = field.bounds() else { continue };
        for slot in bounds.high.slots() {
            variables[slot].is_upper_end |= !is_member[slot];
        }
        for slot in bounds.low.slots() {
            if is_number[slot] && !variables[slot].is_size && !bounds.high.mentions(slot) {
                variables[slot].is_range_start = true;
                variables[bounds.slot].is_range_end = true;
            }
        }
        if variables[bounds.slot].is_size {
            mark_sharing(&bounds.high, variables);
        }
    }
}

/// Marks the sizes that a size's upper end falls with.
fn mark_sharing(high: &Expression, variables: &mut [Variable]) {
    let Expression::Binary(operator, left, right) = high else { return };
    let sharing = match operator {
        Operator::Divide => Sharing::Product,
        Operator::Subtract => Sharing::Sum,
        _ => {
            mark_sharing(left, variables);
            return mark_sharing(right, variables);
        }
    };
    mark_sharing(left, variables);
    for slot in right.slots() {
        variables[slot].sharing = Some(sharing);
    }
}
