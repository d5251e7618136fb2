//! The tree of fields that a spec is parsed into.

use super::expression::{Expression, Slot, SlotValues};
use std::ops::Range;

/// One part of a spec, such as `n: 1..=100`, with the fields that are nested in it.
pub struct Field {
    pub name: Option<String>,
    /// The line of the spec on which the field starts, counted from 1.
    pub line: usize,
    pub kind: FieldKind,
}

pub enum FieldKind {
    /// `1..=n`, `7` or `0.00..=9.99`
    Number(Number),
    /// `word("a-z", n)`
    Word(Box<Word>),
    /// `"ADD"`
    Literal(String),
    /// `(A, B)`, whose fields are called *members*.
    Tuple(Vec<Field>),
    /// `A | B`, whose fields are called *options*.
    Choice(Vec<Field>),
    /// `[T; n]`
    Array(Box<Array>),
    /// `{ ... }`, or the whole spec. Each inner vector has the fields of one line.
    Block(Vec<Vec<Field>>),
}

/// The range of a number, or of a word's length, as the spec states it. Both ends are inclusive, so
/// the `high` of `0..n` is `n - 1`.
pub struct Bounds {
    /// The slot that receives the number or the length.
    pub slot: Slot,
    pub low: Expression,
    pub high: Expression,
    /// The byte of the spec at which the range starts.
    pub start_byte: usize,
    /// The bytes of the spec from `..` to the end of `high`. A single value, such as `7`, has none.
    pub upper_end_span: Option<Range<usize>>,
    pub total: Option<Total>,
}

/// A range whose ends have been evaluated. Both ends are inclusive.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

/// The rule `total(limit)`, which limits the sum of a field's values over the whole input.
pub struct Total {
    pub limit: Expression,
    /// The bytes of the spec that state the limit.
    pub span: Range<usize>,
}

pub struct Number {
    /// The ends of a decimal are in units of its last place: with two places, `9.99` is 999.
    pub bounds: Bounds,
    pub decimal_places: u32,
    /// Whether the number is a member of an array's tuple, and must differ in every tuple.
    pub is_distinct: bool,
}

pub struct Word {
    /// The characters of the word's set in the order in which they were written, without those of
    /// `once`. There is always at least one.
    pub alphabet: Vec<u8>,
    pub length: Bounds,
    /// Whether no character may occur twice.
    pub is_distinct: bool,
    /// The rules that follow the word itself.
    pub own_rules: CharacterRules,
    /// The rules that follow the array whose element this word is. They apply to all its words
    /// together, as in a grid with one `S`.
    pub array_rules: CharacterRules,
}

/// The rules `once`, `has`, `first` and `last`. A list is empty if its rule is not given.
#[derive(Default)]
pub struct CharacterRules {
    /// Each of these characters occurs exactly once.
    pub once: Vec<u8>,
    /// Each of these characters occurs at least once.
    pub has: Vec<u8>,
    /// The first character is one of these.
    pub first: Vec<u8>,
    /// The last character is one of these.
    pub last: Vec<u8>,
}

pub struct Array {
    pub element: Field,
    pub length: Expression,
    /// The slot of `i`. Slots are numbered in the order of the text, so those of the element are
    /// higher, and those of earlier fields are lower.
    pub index_slot: Slot,
    pub has_line_per_element: bool,
    pub is_distinct: bool,
    pub is_sorted: bool,
    pub graph: Option<Graph>,
}

/// The rules `simple`, `connected` and `tree`, which make the tuples of an array the edges of a
/// graph. A tree is also simple and connected.
pub struct Graph {
    /// The lowest vertex, which is usually 0 or 1.
    pub first_vertex: Expression,
    pub vertex_count: Expression,
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_tree: bool,
}

impl Field {
    pub fn children(&self) -> Vec<&Field> {
        match &self.kind {
            FieldKind::Tuple(fields) | FieldKind::Choice(fields) => fields.iter().collect(),
            FieldKind::Array(array) => vec![&array.element],
            FieldKind::Block(lines) => lines.iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// This field and all the fields within it, in the order in which they are written.
    pub fn descendants(&self) -> Vec<&Field> {
        let mut all = vec![self];
        for child in self.children() {
            all.extend(child.descendants());
        }
        all
    }

    /// The range of a number, or of a word's length. Other fields have none.
    pub fn bounds(&self) -> Option<&Bounds> {
        match &self.kind {
            FieldKind::Number(number) => Some(&number.bounds),
            FieldKind::Word(word) => Some(&word.length),
            _ => None,
        }
    }

    /// The ranges of this field and of all the fields within it.
    pub fn all_bounds(&self) -> impl Iterator<Item = &Bounds> {
        self.descendants().into_iter().filter_map(Self::bounds)
    }

    /// The range of a number that has no decimal places.
    pub fn as_whole_number(&self) -> Option<&Bounds> {
        match &self.kind {
            FieldKind::Number(Number { bounds, decimal_places: 0, .. }) => Some(bounds),
            _ => None,
        }
    }

    /// Whether the field is a number, or a choice among numbers.
    pub fn is_number(&self) -> bool {
        match &self.kind {
            FieldKind::Number(_) => true,
            FieldKind::Choice(options) => options.iter().all(Self::is_number),
            _ => false,
        }
    }

    pub fn is_block(&self) -> bool {
        matches!(self.kind, FieldKind::Block(_))
    }

    /// Whether the field is sure to take up exactly one word of the input. A `word` whose length
    /// may be 0 is not.
    fn is_one_word(&self) -> bool {
        match &self.kind {
            FieldKind::Literal(_) => true,
            FieldKind::Word(word) => word.length.low.as_number().is_some_and(|low| low >= 1),
            _ => self.is_number(),
        }
    }

    /// Whether a range or a length within the field mentions `slot`.
    pub fn mentions(&self, slot: Slot) -> bool {
        self.descendants().iter().any(|field| match &field.kind {
            FieldKind::Array(array) => array.length.mentions(slot),
            _ => field.bounds().is_some_and(|bounds| bounds.mentions(slot)),
        })
    }
}

impl Bounds {
    /// Why [`Self::evaluate`] can fail, in the words of an error message.
    pub const CANNOT_EVALUATE: &str = "an end of the range divides by zero, or overflows 128 bits";

    pub fn mentions(&self, slot: Slot) -> bool {
        self.low.mentions(slot) || self.high.mentions(slot)
    }

    /// Returns `None` on an overflow or a division by zero. The interval may be empty.
    pub fn evaluate(&self, values: &SlotValues) -> Option<Interval> {
        Some(Interval { low: values.evaluate(&self.low)?, high: values.evaluate(&self.high)? })
    }
}

impl Interval {
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, number: i128) -> bool {
        self.low <= number && number <= self.high
    }

    /// The distance between the ends, which is 0 for a single value.
    pub fn width(self) -> u128 {
        self.high.abs_diff(self.low)
    }

    /// The value of the interval that is nearest to `number`. Panics if the interval is empty.
    pub fn nearest_to(self, number: i128) -> i128 {
        number.clamp(self.low, self.high)
    }
}

impl CharacterRules {
    pub fn is_empty(&self) -> bool {
        self.once.is_empty() && !self.uses_alphabet()
    }

    /// Whether there is a `has`, `first` or `last`. These rules write characters of the word's own
    /// alphabet, so they can make two words or two characters equal. `once` cannot, because its
    /// characters occur nowhere else.
    pub fn uses_alphabet(&self) -> bool {
        !self.has.is_empty() || !self.first.is_empty() || !self.last.is_empty()
    }

    /// The characters of `once` and `has` that each need a position of their own. With
    /// `has("ab") first("a")`, only `b` does, because the first character is sure to be `a`.
    pub fn characters_to_place(&self) -> Vec<u8> {
        let mut characters = self.once.clone();
        for &character in &self.has {
            if self.first != [character] && self.last != [character] {
                characters.push(character);
            }
        }
        characters
    }

    /// The number of characters that drawing needs in order to keep all the rules.
    pub fn min_length(&self) -> i128 {
        let placed = self.characters_to_place().len();
        let ends = usize::from(!self.first.is_empty()) + usize::from(!self.last.is_empty());
        if ends == 2 && placed == 0 && self.first == self.last {
            // One character can be both the first and the last.
            return 1;
        }
        (placed + ends) as i128
    }
}

impl Array {
    /// The character rules that follow an array of words, if it has any.
    pub fn character_rules(&self) -> Option<&CharacterRules> {
        match &self.element.kind {
            FieldKind::Word(word) if !word.array_rules.is_empty() => Some(&word.array_rules),
            _ => None,
        }
    }

    /// The members of the element, or nothing if the element is not a tuple.
    pub fn tuple_members(&self) -> &[Field] {
        match &self.element.kind {
            FieldKind::Tuple(members) => members,
            _ => &[],
        }
    }

    /// The `distinct` numbers in the element's tuple, each with its index in the tuple.
    ///
    /// The checker finds such a number by counting the words of an element's text. So a number is
    /// listed only if each member before it is one word, and the parser refuses any other.
    pub fn distinct_members(&self) -> impl Iterator<Item = (usize, &Field)> {
        let leading = self.tuple_members().iter().take_while(|member| member.is_one_word());
        leading.enumerate().filter(|(_, member)| {
            matches!(member.kind, FieldKind::Number(Number { is_distinct: true, .. }))
        })
    }

    /// Whether the array has a rule that `ElementChecker` checks.
    pub fn needs_checker(&self) -> bool {
        self.is_distinct || self.graph.is_some() || self.distinct_members().next().is_some()
    }

    /// The first two members of the element's tuple, if they are whole numbers. In a graph, they
    /// are the two ends of an edge.
    pub fn edge_ends(&self) -> Option<[&Bounds; 2]> {
        let [from, to, ..] = self.tuple_members() else { return None };
        Some([from.as_whole_number()?, to.as_whole_number()?])
    }

    /// Whether an expression within the element can differ from one element to the next, because it
    /// mentions `i` or a name that the element defines.
    pub fn varies_by_element(&self, expression: &Expression) -> bool {
        expression.mentions_any(&|slot| slot >= self.index_slot)
    }
}
