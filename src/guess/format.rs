//! A format: the order of an input's values, without their ranges.
//!
//! `input! { n: usize, a: [u32; n] }` has two items: the value n, and an array whose length is n and
//! whose body is one value.

use crate::spec::{Expression, Slot};

/// A format that needs more slots than this is given up.
pub const MAX_SLOTS: usize = 120;

#[derive(Clone, Default)]
pub struct Format {
    pub items: Vec<Item>,
    /// How many slots have been handed out. They are numbered from 0.
    pub slot_count: usize,
}

#[derive(Clone)]
pub enum Item {
    Value(Value),
    Array(Array),
    /// A query whose kinds are not known yet, so it reads one line of any length.
    /// [`resolve_kinds`](super::queries::resolve_kinds) turns it into a `Query`.
    UnresolvedQuery(Slot, Vec<Branch>),
    /// A query of one of these kinds.
    Query(Slot, Vec<QueryKind>),
    /// A line must end here.
    LineEnd,
}

/// One token of the input.
#[derive(Clone)]
pub struct Value {
    pub slot: Slot,
    /// The name that the solution gives it.
    pub name: Option<String>,
    pub declared_type: DeclaredType,
}

/// What the solution reads a value as.
#[derive(Clone, Copy, PartialEq)]
pub enum DeclaredType {
    Number,
    /// proconio's `Usize1`, which is nearly always a position in an array.
    Position,
    Word,
    /// A number, or a word of digits such as `0110`.
    Digits,
    Unknown,
}

/// Items that are read several times: an array in `input!`, or a loop around an `input!`.
#[derive(Clone)]
pub struct Array {
    /// The slot that holds the number of the current element, from 1. A spec calls that number `i`.
    /// The slot also identifies the array.
    pub index: Slot,
    /// The name that the solution gives it.
    pub name: Option<String>,
    pub length: Expression,
    /// The items of one element.
    pub body: Vec<Item>,
}

/// What a solution reads after a query's first token, in one branch of an `if` or a `match`.
#[derive(Clone)]
pub struct Branch {
    /// The literal in the branch's condition, such as the `1` of `if t == 1`. An `else` has none.
    pub first_token: Option<String>,
    pub values: Vec<Value>,
}

/// One kind of query, such as `2 l r`.
#[derive(Clone)]
pub struct QueryKind {
    pub first_token: String,
    /// The values that follow the first token.
    pub arguments: Vec<Item>,
}

impl Format {
    pub fn new_slot(&mut self) -> Slot {
        self.slot_count += 1;
        self.slot_count - 1
    }

    /// A value in a new slot. It is not added to the items.
    pub fn new_value(&mut self, declared_type: DeclaredType) -> Value {
        Value { slot: self.new_slot(), name: None, declared_type }
    }
}

impl Item {
    /// The slot that identifies the item. A line end has none.
    pub fn slot(&self) -> Option<Slot> {
        match self {
            Self::Value(value) => Some(value.slot),
            Self::Array(array) => Some(array.index),
            Self::UnresolvedQuery(slot, _) | Self::Query(slot, _) => Some(*slot),
            Self::LineEnd => None,
        }
    }

    pub fn as_value(&self) -> Option<&Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    pub fn as_array(&self) -> Option<&Array> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }
}

impl Array {
    /// The values of one element, or `None` if an element has an array or a query in it.
    pub fn members(&self) -> Option<Vec<&Value>> {
        without_line_ends(&self.body).map(Item::as_value).collect()
    }

    /// The [members](Self::members), named after the letters of the array's name if it has one letter
    /// for each. The members of `lr: [(usize, usize); q]` are l and r, and so are those of `lrs`.
    pub fn named_members(&self) -> Option<Vec<Value>> {
        let mut members: Vec<_> = self.members()?.into_iter().cloned().collect();
        let mut letters = self.name.as_deref().unwrap_or_default();
        if letters.len() > members.len() {
            letters = letters.strip_suffix('s').unwrap_or(letters);
        }
        let are_letters = letters.bytes().all(|byte| byte.is_ascii_alphabetic());
        if are_letters && letters.len() == members.len() {
            for (member, letter) in members.iter_mut().zip(letters.chars()) {
                member.name.get_or_insert(letter.into());
            }
        }
        Some(members)
    }
}

/// The items and all the items within them, in reading order.
pub fn descendants(items: &[Item]) -> Vec<&Item> {
    let mut all = Vec::new();
    for item in items {
        all.push(item);
        match item {
            Item::Array(array) => all.extend(descendants(&array.body)),
            Item::Query(_, kinds) => {
                for kind in kinds {
                    all.extend(descendants(&kind.arguments));
                }
            }
            _ => {}
        }
    }
    all
}

pub fn without_line_ends(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| !matches!(item, Item::LineEnd))
}
