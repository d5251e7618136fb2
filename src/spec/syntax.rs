//! What a parsed spec is made of.

use super::expression::{Expression, Slot, Values};
use std::ops::Range;

pub struct Field {
    pub name: Option<String>,
    /// Where it starts in the spec, from 1.
    pub line: usize,
    pub kind: Kind,
}

pub enum Kind {
    Number(Number),
    Word(Word),
    Text(String),
    Tuple(Vec<Field>),
    Choice(Vec<Field>),
    Array(Box<Array>),
    /// Lines of fields.
    Block(Vec<Vec<Field>>),
}

/// The range of a number, or of a word's length. It holds both its ends.
pub struct Bounds {
    pub slot: Slot,
    pub low: Expression,
    pub high: Expression,
    /// The bytes of the spec from `..` to the end of `high`. A single value, such as `7`, has none.
    pub upper_end: Option<Range<usize>>,
    pub total: Option<Total>,
}

pub struct Total {
    pub limit: Expression,
    /// The bytes of the spec that state the limit.
    pub place: Range<usize>,
}

pub struct Number {
    /// A decimal is counted in units of its last place: `9.99` is 999, with two places.
    pub bounds: Bounds,
    pub places: u32,
}

pub struct Word {
    /// Never empty, and in the order in which it was written.
    pub alphabet: Vec<u8>,
    pub length: Bounds,
    pub once: Vec<u8>,
    /// The `once` of the array that it is an element of.
    pub once_in_array: Vec<u8>,
}

pub struct Array {
    pub element: Field,
    pub length: Expression,
    /// The slot of `i`. All slots of the element come after it.
    pub index: Slot,
    pub has_line_each: bool,
    pub is_distinct: bool,
    pub is_sorted: bool,
    pub graph: Option<Graph>,
}

/// The rules of an array of edges.
pub struct Graph {
    pub first_vertex: Expression,
    pub vertex_count: Expression,
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_tree: bool,
}

impl Field {
    pub fn children(&self) -> Vec<&Field> {
        match &self.kind {
            Kind::Tuple(fields) | Kind::Choice(fields) => fields.iter().collect(),
            Kind::Array(array) => vec![&array.element],
            Kind::Block(lines) => lines.iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// This field and all within it, in the order in which they are written.
    pub fn descendants(&self) -> Vec<&Field> {
        let mut all = vec![self];
        for child in self.children() {
            all.extend(child.descendants());
        }
        all
    }

    pub fn bounds(&self) -> Option<&Bounds> {
        match &self.kind {
            Kind::Number(number) => Some(&number.bounds),
            Kind::Word(word) => Some(&word.length),
            _ => None,
        }
    }

    /// Whether it is a number, or a choice among numbers.
    pub fn is_number(&self) -> bool {
        match &self.kind {
            Kind::Number(_) => true,
            Kind::Choice(options) => options.iter().all(Self::is_number),
            _ => false,
        }
    }

    /// Whether a range or a length within it mentions `slot`.
    pub fn mentions(&self, slot: Slot) -> bool {
        self.descendants().iter().any(|field| match &field.kind {
            Kind::Array(array) => array.length.mentions(slot),
            _ => field.bounds().is_some_and(|bounds| bounds.mentions(slot)),
        })
    }
}

impl Bounds {
    pub fn mentions(&self, slot: Slot) -> bool {
        self.low.mentions(slot) || self.high.mentions(slot)
    }

    pub fn evaluate(&self, values: &Values) -> Option<(i128, i128)> {
        Some((values.evaluate(&self.low)?, values.evaluate(&self.high)?))
    }
}

impl Array {
    /// The characters that stand once among all its words.
    pub fn once(&self) -> &[u8] {
        if let Kind::Word(word) = &self.element.kind { &word.once_in_array } else { &[] }
    }

    /// The first two members of its tuples, if they are whole numbers.
    pub fn edge_ends(&self) -> Option<[&Bounds; 2]> {
        let Kind::Tuple(members) = &self.element.kind else { return None };
        let end = |place: usize| match &members.get(place)?.kind {
            Kind::Number(Number { bounds, places: 0 }) => Some(bounds),
            _ => None,
        };
        Some([end(0)?, end(1)?])
    }
}
