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
    Word(Box<Word>),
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
    /// Where it starts in the spec.
    pub first_byte: usize,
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
    /// It is a member of a tuple, and no two tuples of their array have the same.
    pub is_distinct: bool,
}

pub struct Word {
    /// Never empty, and in the order in which it was written.
    pub alphabet: Vec<u8>,
    pub length: Bounds,
    /// No character stands twice.
    pub is_distinct: bool,
    pub marks: Marks,
    /// Those of the array that it is an element of.
    pub marks_of_array: Marks,
}

/// The characters that have a fixed role in a word, or among all the words of an array.
#[derive(Default)]
pub struct Marks {
    pub once: Vec<u8>,
    /// Each of these stands at least once.
    pub has: Vec<u8>,
    /// The first character is one of these, unless there are none. So it is with the last.
    pub first: Vec<u8>,
    pub last: Vec<u8>,
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.once.is_empty() && !self.has_ordinary_characters()
    }

    /// Unlike those of `once`, such characters can make two words alike.
    pub fn has_ordinary_characters(&self) -> bool {
        !self.has.is_empty() || !self.first.is_empty() || !self.last.is_empty()
    }

    /// The characters that need a place between the ends.
    pub fn inner(&self) -> Vec<u8> {
        let has = self.has.iter().filter(|&&it| self.first != [it] && self.last != [it]);
        self.once.iter().chain(has).copied().collect()
    }

    /// The fewest characters that can hold them all.
    pub fn least_length(&self) -> i128 {
        let inner = self.inner().len();
        let ends = usize::from(!self.first.is_empty()) + usize::from(!self.last.is_empty());
        // One character can be both the first and the last.
        let ends = if ends == 2 && inner == 0 && self.first == self.last { 1 } else { ends };
        (inner + ends) as i128
    }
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
    pub fn marks(&self) -> Option<&Marks> {
        let Kind::Word(word) = &self.element.kind else { return None };
        Some(&word.marks_of_array).filter(|marks| !marks.is_empty())
    }

    /// The `distinct` members of its tuples, each with its place. Only single words come before one.
    pub fn distinct_members(&self) -> impl Iterator<Item = (usize, &Field)> {
        let members =
            if let Kind::Tuple(members) = &self.element.kind { &members[..] } else { &[] };
        let is_one_word = |it: &&Field| {
            it.is_number()
                || matches!(&it.kind, Kind::Text(_))
                || it.bounds().is_some_and(|length| length.low.as_number() >= Some(1))
        };
        let leading = members.iter().take_while(is_one_word).enumerate();
        leading.filter(|(_, member)| {
            matches!(member.kind, Kind::Number(Number { is_distinct: true, .. }))
        })
    }

    /// Whether an element can be ruled out by an earlier one.
    pub fn needs_checker(&self) -> bool {
        self.is_distinct || self.graph.is_some() || self.distinct_members().next().is_some()
    }

    /// The first two members of its tuples, if they are whole numbers.
    pub fn edge_ends(&self) -> Option<[&Bounds; 2]> {
        let Kind::Tuple(members) = &self.element.kind else { return None };
        let end = |place: usize| match &members.get(place)?.kind {
            Kind::Number(Number { bounds, places: 0, .. }) => Some(bounds),
            _ => None,
        };
        Some([end(0)?, end(1)?])
    }
}
