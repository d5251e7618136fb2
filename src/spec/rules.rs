//! Checks the rules that may follow an array: `distinct`, `sorted`, `simple`, `connected` and `tree`.
//! Drawing and validating share this module. Only drawing's fast paths keep the rules without it.
//!
//! An array is checked in two steps. [`check_length`] refuses a length at which the rules cannot be
//! kept, such as 6 distinct values from `1..=5`. Then an [`ElementChecker`] takes each element in turn.

use super::decimal::NumberValue;
use super::expression::{Expression, Operator, SlotValues};
use super::syntax::{Array, Field, FieldKind, Graph, Word};
use super::{DisjointSets, parse_decimal};
use std::collections::HashSet;

/// The values of a tuple or a choice with more fields than this are not counted, which keeps the
/// expression for the count small.
const MAX_COUNTED_FIELDS: usize = 9;

/// A limit that a rule puts on the length of its array.
pub struct LengthLimit {
    /// The limit is kept if this is zero or more. For `[1..=k; n] distinct`, it amounts to `k - n`.
    pub slack: Expression,
    /// What is wrong if the slack is negative.
    pub message: &'static str,
}

pub fn length_limits(array: &Array) -> Vec<LengthLimit> {
    let length = || array.length.clone();
    let mut limits = Vec::new();
    let mut add = |slack, message| limits.push(LengthLimit { slack, message });
    add(length(), "the array's length is negative");

    let mut distinct_fields: Vec<_> = array.distinct_members().map(|(_, member)| member).collect();
    if array.is_distinct {
        distinct_fields.push(&array.element);
    }
    for field in distinct_fields {
        if let Some(count) = count_of_values(field)
            && !array.varies_by_element(&count)
        {
            add(count - length(), "the array is longer than there are distinct values");
        }
    }

    if let Some(graph) = &array.graph {
        let vertices = || graph.vertex_count.clone();
        if graph.is_connected {
            add(length() + 1 - vertices(), "there are too few edges to connect the vertices");
        }
        if graph.is_tree {
            add(vertices() - 1 - length(), "a tree has one edge fewer than it has vertices");
        } else if graph.is_simple {
            let pairs = vertices() * (vertices() - 1) / 2;
            add(pairs - length(), "there are more edges than pairs of vertices");
            // The two ends may have ranges of their own, as in a bipartite graph.
            if let Some(pairs) = combine_counts(&array.tuple_members()[..2], Operator::Multiply)
                && !array.varies_by_element(&pairs)
            {
                add(pairs - length(), "there are more edges than the ranges of their ends allow");
            }
        }
    }
    limits
}

/// An upper bound on the number of different values of a field, where one is easy to give.
fn count_of_values(field: &Field) -> Option<Expression> {
    match &field.kind {
        FieldKind::Number(number) => {
            let count = number.bounds.high.clone() - number.bounds.low.clone() + 1;
            Some(Expression::binary(Operator::Max, count, 0.into()))
        }
        FieldKind::Word(word) if word.own_rules.is_empty() && word.array_rules.is_empty() => {
            Some(count_of_words(word))
        }
        FieldKind::Literal(_) => Some(1.into()),
        FieldKind::Tuple(members) => combine_counts(members, Operator::Multiply),
        FieldKind::Choice(options) => combine_counts(options, Operator::Add),
        _ => None,
    }
}

/// With k letters there are k^low + ... + k^high words, which is a geometric series.
fn count_of_words(word: &Word) -> Expression {
    let letters = word.alphabet.len() as i128;
    let low = word.length.low.clone();
    let high = word.length.high.clone();
    if letters == 1 {
        return high - low + 1;
    }
    let power = |exponent| Expression::binary(Operator::Power, letters.into(), exponent);
    (power(high + 1) - power(low)) / (letters - 1)
}

/// The product or the sum of the fields' counts of values, if each field has such a count.
fn combine_counts(fields: &[Field], operator: Operator) -> Option<Expression> {
    if fields.len() > MAX_COUNTED_FIELDS {
        return None;
    }
    let counts: Vec<_> = fields.iter().map(count_of_values).collect::<Option<_>>()?;
    counts.into_iter().reduce(|left, right| Expression::binary(operator, left, right))
}

/// Fails with the message of the first limit that the array's length breaks. A limit that cannot be
/// evaluated counts as kept: 26^100 words overflow 128 bits, and are enough for any array.
pub fn check_length(array: &Array, values: &SlotValues) -> Result<(), &'static str> {
    for limit in length_limits(array) {
        if values.evaluate(&limit.slack).is_some_and(|slack| slack < 0) {
            return Err(limit.message);
        }
    }
    Ok(())
}

/// Takes the text of each element of one array in turn, and refuses an element that breaks
/// `distinct` or a rule of a graph. [`check_length`] must have accepted the array.
pub struct ElementChecker<'a> {
    array: &'a Array,
    /// How many elements are yet to be accepted, including the one that is being checked.
    elements_left: usize,
    /// Whether the array is `distinct`, and its elements can hold decimals.
    has_distinct_decimals: bool,
    /// The elements so far, if the array is `distinct`.
    seen_elements: HashSet<Vec<u8>>,
    /// Each `distinct` member so far, as its index in the tuple and its value.
    seen_members: HashSet<(usize, Option<NumberValue>)>,
    /// The edges so far with the lower end first, if the graph is simple.
    seen_edges: HashSet<(i128, i128)>,
    first_vertex: i128,
    /// The components so far, if the graph must be connected. Such a graph has at most one vertex
    /// more than it has edges, so this table is no larger than the input.
    components: Option<DisjointSets>,
}

impl<'a> ElementChecker<'a> {
    /// Fails if a connected graph has too many vertices for `length` edges, or too many to count.
    pub fn new(array: &'a Array, length: usize, values: &SlotValues) -> Result<Self, &'static str> {
        const TOO_MANY: &str = "there are too many vertices";
        let mut first_vertex = 0;
        let mut components = None;
        if let Some(graph) = &array.graph
            && graph.is_connected
        {
            first_vertex = values.evaluate(&graph.first_vertex).ok_or(TOO_MANY)?;
            let vertex_count = values.evaluate(&graph.vertex_count).ok_or(TOO_MANY)?.max(0);
            if vertex_count > length as i128 + 1 {
                return Err(TOO_MANY);
            }
            components = Some(DisjointSets::new(vertex_count as usize));
        }
        Ok(Self {
            array,
            elements_left: length,
            has_distinct_decimals: array.is_distinct && has_decimals(&array.element),
            seen_elements: HashSet::new(),
            seen_members: HashSet::new(),
            seen_edges: HashSet::new(),
            first_vertex,
            components,
        })
    }

    /// Records the next element, or says which rule it breaks. A refused element is not recorded, so
    /// drawing can offer another instead.
    pub fn accept(&mut self, element: &[u8]) -> Result<(), &'static str> {
        let mut normalised = None;
        if self.array.is_distinct {
            let text = self.normalise(element);
            if self.seen_elements.contains(&text) {
                return Err("an element of a `distinct` array is repeated");
            }
            normalised = Some(text);
        }
        let mut members = Vec::new();
        for (index, _) in self.array.distinct_members() {
            let member = (index, words(element).nth(index).and_then(NumberValue::parse));
            if self.seen_members.contains(&member) {
                return Err("a `distinct` member of a tuple is repeated");
            }
            members.push(member);
        }
        if let Some(graph) = &self.array.graph {
            self.accept_edge(graph, element)?;
        }

        if let Some(text) = normalised {
            self.seen_elements.insert(text);
        }
        self.seen_members.extend(members);
        self.elements_left -= 1;
        Ok(())
    }

    /// Spells an element so that equal elements have the same text, whatever their spacing and
    /// however many decimal places they were written with.
    fn normalise(&self, element: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        for word in words(element) {
            // A word without a point may be one of digits, in which `007` differs from `7`.
            if self.has_distinct_decimals
                && word.contains(&b'.')
                && let Some(number) = NumberValue::parse(word)
            {
                text.extend(number.shortest_text().bytes());
            } else {
                text.extend(word);
            }
            text.push(b' ');
        }
        text
    }

    fn accept_edge(&mut self, graph: &Graph, element: &[u8]) -> Result<(), &'static str> {
        let mut numbers = words(element).filter_map(|word| parse_decimal(word, 0));
        let from = numbers.next().expect("an edge starts with two numbers");
        let to = numbers.next().expect("an edge starts with two numbers");
        let edge = (from.min(to), from.max(to));
        if graph.is_simple && from == to {
            return Err("an edge is a loop");
        }
        if graph.is_simple && self.seen_edges.contains(&edge) {
            return Err("an edge is repeated");
        }
        if let Some(components) = &mut self.components {
            let index_of = |vertex| {
                vertex_index(vertex, self.first_vertex, components.member_count())
                    .ok_or("an end of an edge is not among the vertices")
            };
            let from = index_of(from)?;
            let to = index_of(to)?;
            // Joining k components takes k - 1 edges, which must all come after one that closes a cycle.
            let closes_cycle = !components.merge(from, to);
            if closes_cycle && self.elements_left < components.count {
                return Err(
                    "the edges close a cycle, and too few are left to connect the vertices",
                );
            }
        }
        if graph.is_simple {
            self.seen_edges.insert(edge);
        }
        Ok(())
    }
}

/// The index of a vertex, counted from 0. Returns `None` if the graph has no such vertex.
pub fn vertex_index(vertex: i128, first_vertex: i128, vertex_count: usize) -> Option<usize> {
    let index = usize::try_from(vertex.checked_sub(first_vertex)?).ok()?;
    (index < vertex_count).then_some(index)
}

/// One word of an element, as `sorted` compares it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey<'a> {
    Number(NumberValue),
    Word(&'a [u8]),
}

/// The key by which `sorted` orders an element. Numbers compare by value, so 9 comes before 10. The
/// elements of an array of words compare as text, even if they are made of digits.
pub fn sort_key<'a>(array: &Array, element: &'a [u8]) -> Vec<SortKey<'a>> {
    let is_array_of_words = matches!(array.element.kind, FieldKind::Word(_));
    let key = |word| match NumberValue::parse(word) {
        Some(number) if !is_array_of_words => SortKey::Number(number),
        _ => SortKey::Word(word),
    };
    words(element).map(key).collect()
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn has_decimals(field: &Field) -> bool {
    field.descendants().into_iter().any(|field| match &field.kind {
        FieldKind::Number(number) => number.decimal_places > 0,
        _ => false,
    })
}
