//! The order of an input's values, without their ranges.

use crate::spec::{Expression, Slot};

/// A format with more values than this is given up.
pub const MAX_SLOTS: usize = 120;

#[derive(Clone, Default)]
pub struct Format {
    pub items: Vec<Item>,
    pub slot_count: usize,
}

#[derive(Clone)]
pub enum Item {
    Value(Value),
    Repeat(Repeat),
    /// One line whose first word decides what follows. The samples turn it into `Kinds`.
    Query(Slot, Vec<Branch>),
    /// Each first word, with the values that follow it.
    Kinds(Slot, Vec<(String, Vec<Item>)>),
    /// A line must end here. It may end elsewhere too.
    LineEnd,
}

/// What a solution reads after a query's first word, in one branch of an `if` or a `match`.
#[derive(Clone)]
pub struct Branch {
    /// The literal in its condition. An `else` has none.
    pub first_word: Option<String>,
    pub values: Vec<Value>,
}

/// One word of the input.
#[derive(Clone)]
pub struct Value {
    pub slot: Slot,
    pub name: Option<String>,
    pub declared: Declared,
}

/// What the solution reads a value as.
#[derive(Clone, Copy, PartialEq)]
pub enum Declared {
    Number,
    /// proconio's `Usize1`, which is nearly always a place in an array.
    Position,
    Word,
    /// A number, or a word of digits.
    Digits,
    Unknown,
}

#[derive(Clone)]
pub struct Repeat {
    /// The slot of the element's place, which counts from 1.
    pub index: Slot,
    pub name: Option<String>,
    pub count: Expression,
    pub body: Vec<Item>,
}

impl Format {
    pub fn new_slot(&mut self) -> Slot {
        self.slot_count += 1;
        self.slot_count - 1
    }

    pub fn new_value(&mut self, declared: Declared) -> Value {
        Value { slot: self.new_slot(), name: None, declared }
    }
}

impl Repeat {
    /// Its values, named after its own letters where that fits: the members of
    /// `lr: [(usize, usize); q]` are l and r.
    pub fn named_values(&self) -> Option<Vec<Value>> {
        let mut values: Vec<_> = self.values()?.into_iter().cloned().collect();
        let name = self.name.as_deref().unwrap_or_default();
        let letters =
            if name.len() > values.len() { name.strip_suffix('s').unwrap_or(name) } else { name };
        if letters.len() == values.len() && letters.bytes().all(|it| it.is_ascii_alphabetic()) {
            for (value, letter) in values.iter_mut().zip(letters.chars()) {
                value.name.get_or_insert(letter.into());
            }
        }
        Some(values)
    }

    /// Its body, if that is only single values, as the members of a tuple are.
    pub fn values(&self) -> Option<Vec<&Value>> {
        let items = without_line_ends(&self.body);
        items.map(|item| if let Item::Value(value) = item { Some(value) } else { None }).collect()
    }
}

/// The items and all within them, in reading order.
pub fn descendants(items: &[Item]) -> Vec<&Item> {
    let mut all = Vec::new();
    for item in items {
        all.push(item);
        match item {
            Item::Repeat(repeat) => all.extend(descendants(&repeat.body)),
            Item::Kinds(_, kinds) => {
                all.extend(kinds.iter().flat_map(|(_, rest)| descendants(rest)))
            }
            _ => {}
        }
    }
    all
}

pub fn without_line_ends(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| !matches!(item, Item::LineEnd))
}
