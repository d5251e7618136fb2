//! The rules that may follow an array. Drawing and validating both ask here, so they cannot disagree.

use super::expression::{Expression, Operator, Values};
use super::syntax::{Array, Field, Graph, Kind};
use std::collections::HashSet;

/// A rule's demand on the length of its array.
pub struct LengthLimit {
    /// It must be zero or more.
    pub slack: Expression,
    pub complaint: &'static str,
}

pub fn length_limits(array: &Array) -> Vec<LengthLimit> {
    let length = || array.length.clone();
    let mut limits = Vec::new();
    let mut add = |slack, complaint| limits.push(LengthLimit { slack, complaint });
    add(length(), "the array's length is negative");
    let members = array.distinct_members().map(|(_, member)| member);
    for field in members.chain(array.is_distinct.then_some(&array.element)) {
        if let Some(count) = count_of_values(field)
            && !count.has_name(&|slot| slot >= array.index)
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
            // The ends may have ranges of their own, as in a bipartite graph.
            let counts = array.element.children().into_iter().take(2).filter_map(count_of_values);
            let pairs =
                counts.reduce(|a, b| a * b).filter(|it| !it.has_name(&|slot| slot >= array.index));
            if let Some(pairs) = pairs {
                add(pairs - length(), "there are more edges than the ranges of their ends allow");
            }
        }
    }
    limits
}

/// An upper bound on the number of different values of a field, where one is easy to give.
fn count_of_values(field: &Field) -> Option<Expression> {
    let combine = |fields: &[Field], operator| {
        let counts: Option<Vec<_>> = fields.iter().take(9).map(count_of_values).collect();
        let counts = counts.filter(|counts| counts.len() == fields.len())?;
        counts.into_iter().reduce(|left, right| Expression::binary(operator, left, right))
    };
    match &field.kind {
        Kind::Number(number) => {
            let count = number.bounds.high.clone() - number.bounds.low.clone() + 1;
            Some(Expression::binary(Operator::Max, count, 0.into()))
        }
        Kind::Word(word) if word.marks.is_empty() && word.marks_of_array.is_empty() => {
            let letters = word.alphabet.len() as i128;
            let power = |exponent| Expression::binary(Operator::Power, letters.into(), exponent);
            let (low, high) = (word.length.low.clone(), word.length.high.clone());
            Some(match letters {
                1 => high - low + 1,
                _ => (power(high + 1) - power(low)) / (letters - 1),
            })
        }
        Kind::Text(_) => Some(1.into()),
        Kind::Tuple(members) => combine(members, Operator::Multiply),
        Kind::Choice(options) => combine(options, Operator::Add),
        _ => None,
    }
}

/// The complaint of the first limit that is passed. A limit too large to work out is not passed.
pub fn check_length(array: &Array, values: &Values) -> Result<(), &'static str> {
    for limit in length_limits(array) {
        if values.evaluate(&limit.slack).is_some_and(|slack| slack < 0) {
            return Err(limit.complaint);
        }
    }
    Ok(())
}

/// Takes the elements of one array in turn, as text, and refuses any that breaks a rule.
/// [`check_length`] must have passed.
pub struct ElementChecker<'a> {
    array: &'a Array,
    elements_left: usize,
    seen: HashSet<Vec<u8>>,
    /// The place and the value of each `distinct` member so far.
    members: HashSet<(usize, Option<i128>)>,
    edges: HashSet<(i128, i128)>,
    first_vertex: i128,
    /// Only for a connected graph, whose vertices are no more than its edges and one.
    components: Option<DisjointSets>,
}

impl<'a> ElementChecker<'a> {
    /// `None` if the vertices cannot be worked out.
    pub fn new(array: &'a Array, length: usize, values: &Values) -> Option<Self> {
        let mut first_vertex = 0;
        let mut components = None;
        if let Some(graph @ Graph { is_connected: true, .. }) = &array.graph {
            first_vertex = values.evaluate(&graph.first_vertex)?;
            let count = usize::try_from(values.evaluate(&graph.vertex_count)?.max(0)).ok()?;
            components = Some(DisjointSets::new(Some(count).filter(|&it| it <= length + 1)?));
        }
        Some(Self {
            array,
            elements_left: length,
            seen: HashSet::new(),
            members: HashSet::new(),
            edges: HashSet::new(),
            first_vertex,
            components,
        })
    }

    /// A refused element leaves no trace, so another may be offered in its place.
    pub fn admit(&mut self, element: &[u8]) -> Result<(), &'static str> {
        let key = self.array.is_distinct.then(|| words(element).collect::<Vec<_>>().join(&b' '));
        if key.as_ref().is_some_and(|key| self.seen.contains(key)) {
            return Err("an element of a `distinct` array is repeated");
        }
        let value = |(place, _)| (place, words(element).nth(place).and_then(units));
        let members: Vec<_> = self.array.distinct_members().map(value).collect();
        if members.iter().any(|member| self.members.contains(member)) {
            return Err("a `distinct` member of a tuple is repeated");
        }
        if let Some(graph) = &self.array.graph {
            self.admit_edge(graph, element)?;
        }
        self.seen.extend(key);
        self.members.extend(members);
        self.elements_left -= 1;
        Ok(())
    }

    fn admit_edge(&mut self, graph: &Graph, element: &[u8]) -> Result<(), &'static str> {
        let mut ends = words(element).filter_map(units);
        let (from, to) = ends.next().zip(ends.next()).expect("an edge starts with two numbers");
        let edge = (from.min(to), from.max(to));
        if graph.is_simple && from == to {
            return Err("an edge is a loop");
        }
        if graph.is_simple && self.edges.contains(&edge) {
            return Err("an edge is repeated");
        }
        if let Some(components) = &mut self.components {
            let place = |vertex: i128| {
                let place = usize::try_from(vertex.checked_sub(self.first_vertex)?).ok()?;
                (place < components.parents.len()).then_some(place)
            };
            let (from, to) =
                place(from).zip(place(to)).ok_or("an end is not among the vertices")?;
            if !components.merge(from, to) && self.elements_left < components.count {
                return Err(
                    "the edges close a cycle, and too few are left to connect the vertices",
                );
            }
        }
        if graph.is_simple {
            self.edges.insert(edge);
        }
        Ok(())
    }
}

/// One word of an element, as `sorted` compares it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey<'a> {
    Number(i128),
    Word(&'a [u8]),
}

pub fn sort_key<'a>(array: &Array, element: &'a [u8]) -> Vec<SortKey<'a>> {
    let is_word = matches!(array.element.kind, Kind::Word(_));
    let key = |word| units(word).filter(|_| !is_word).map_or(SortKey::Word(word), SortKey::Number);
    words(element).map(key).collect()
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A number in units of its last place.
fn units(word: &[u8]) -> Option<i128> {
    str::from_utf8(word).ok()?.replace('.', "").parse().ok()
}

/// Union-find on the numbers below a count.
pub struct DisjointSets {
    parents: Vec<usize>,
    pub count: usize,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), count }
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Joins two sets under the root of `kept`. It tells whether they were apart.
    pub fn merge(&mut self, other: usize, kept: usize) -> bool {
        let other = self.root(other);
        let kept = self.root(kept);
        self.parents[other] = kept;
        self.count -= usize::from(other != kept);
        other != kept
    }
}
