//! Writes an input again with an [`Edit`], and mends what depends on the edited values.

use crate::spec::Spec;
use crate::spec::expression::{Expression, Slot, Values};
use crate::spec::output::Output;
use crate::spec::read::{Token, Value};
use crate::spec::rules::DisjointSets;
use crate::spec::syntax::{Array, Bounds, Field, Graph, Kind};
use std::collections::{HashMap, HashSet};

/// A graph with more vertices is not contracted, since that needs a table of them.
const MAX_CONTRACTED_VERTICES: usize = 1 << 20;

/// Changes to an input. Its tokens are known by their ids.
#[derive(Clone, Default)]
pub struct Edit {
    /// New values of numbers, and new lengths of words.
    pub numbers: HashMap<usize, i128>,
    pub words: HashMap<usize, Vec<u8>>,
    /// Each array and word that becomes too long loses its surplus from this place on, from 0.
    pub drop_from: usize,
    /// A size that is lowered. Numbers that it bounds, such as vertices, are then taken for places,
    /// and move up along with the elements that they point at.
    pub renumbered_by: Option<Token>,
}

enum Stop {
    Impossible,
    /// An array has lost elements, so the token with this id must count fewer.
    Recount(usize, i128),
}

/// The result may still break a rule, so it has to be validated.
pub fn rewrite(spec: &Spec, value: &Value, mut edit: Edit) -> Option<Vec<u8>> {
    for _ in 0..3 {
        let slot_count = spec.variables.len();
        let mut writer = Writer {
            edit: &edit,
            values: Values::new(slot_count),
            ids: vec![0; slot_count],
            output: Output::default(),
            is_in_graph: false,
        };
        match writer.field(&spec.root, value) {
            Ok(()) => return Some(writer.output.bytes),
            Err(Stop::Impossible) => break,
            Err(Stop::Recount(id, count)) => edit.numbers.insert(id, count),
        };
    }
    None
}

struct Writer<'a> {
    edit: &'a Edit,
    values: Values,
    /// The id of the token that each slot has its value from.
    ids: Vec<usize>,
    output: Output,
    /// Edges are renumbered all together, and so not one by one.
    is_in_graph: bool,
}

impl Writer<'_> {
    fn field(&mut self, field: &Field, value: &Value) -> Result<(), Stop> {
        match (&field.kind, value) {
            (Kind::Number(number), Value::Token(token)) => {
                let units = self.number(&number.bounds, token)?;
                self.output.number(units, number.places);
            }
            (Kind::Word(word), Value::Token(token @ Token { letters: Some(letters), .. })) => {
                let mut letters = self.edit.words.get(&token.id).unwrap_or(letters).clone();
                let length = self.number(&word.length, token)?;
                self.shorten(&mut letters, length)?;
                self.output.word(&letters);
            }
            (Kind::Text(text), _) => self.output.word(text.as_bytes()),
            (Kind::Tuple(members), Value::List(values)) => {
                for (member, value) in members.iter().zip(values) {
                    self.field(member, value)?;
                }
            }
            (Kind::Choice(options), Value::Option(place, value)) => {
                self.field(&options[*place], value)?
            }
            (Kind::Array(array), Value::List(elements)) => self.array(array, elements.clone())?,
            (Kind::Block(lines), Value::List(values)) => {
                let mut values = values.iter();
                for fields in lines {
                    for (field, value) in fields.iter().zip(&mut values) {
                        self.field(field, value)?;
                    }
                    self.output.end_line();
                }
            }
            _ => unreachable!("the value was read by this field"),
        }
        Ok(())
    }

    fn number(&mut self, bounds: &Bounds, token: &Token) -> Result<i128, Stop> {
        let range = bounds.evaluate(&self.values).filter(|(low, high)| low <= high);
        let (low, high) = range.ok_or(Stop::Impossible)?;
        let mut number = *self.edit.numbers.get(&token.id).unwrap_or(&token.number);
        if let Some((slot, count)) = self.renumbering()
            && bounds.high.mentions(slot)
            && token.letters.is_none()
            && !self.is_in_graph
        {
            let first_dropped = low.clamp(0, 1) + self.edit.drop_from as i128;
            if number > first_dropped {
                number = first_dropped.max(number - count);
            }
        }
        self.values.slots[bounds.slot] = number.clamp(low, high);
        self.ids[bounds.slot] = token.id;
        Ok(number.clamp(low, high))
    }

    /// The slot of the lowered size and how much it has lost, while that size is the one in scope.
    fn renumbering(&self) -> Option<(Slot, i128)> {
        let size = self.edit.renumbered_by.as_ref().filter(|it| self.ids[it.slot] == it.id)?;
        Some((size.slot, size.number.checked_sub(self.values.slots[size.slot])?.max(0)))
    }

    fn shorten<T>(&self, items: &mut Vec<T>, length: i128) -> Result<(), Stop> {
        let length =
            usize::try_from(length).ok().filter(|&it| it <= items.len()).ok_or(Stop::Impossible)?;
        let from = self.edit.drop_from.min(length);
        items.drain(from..from + items.len() - length);
        Ok(())
    }

    fn array(&mut self, array: &Array, mut elements: Vec<Value>) -> Result<(), Stop> {
        let length = self.values.evaluate(&array.length).ok_or(Stop::Impossible)?;
        let was_in_graph = self.is_in_graph;
        if let (Some(graph), Some((slot, count))) = (&array.graph, self.renumbering())
            && graph.vertex_count.mentions(slot)
        {
            elements = self.contract(graph, elements, count).ok_or(Stop::Impossible)?;
            self.is_in_graph = true;
            if let Expression::Name(count_slot) = array.length
                && (elements.len() as i128) < length
            {
                return Err(Stop::Recount(self.ids[count_slot], elements.len() as i128));
            }
        }
        self.shorten(&mut elements, length)?;
        if array.is_distinct {
            self.close_gaps(array, &mut elements);
        }
        self.output.is_line_open |= !array.has_line_each;
        for (place, element) in elements.iter().enumerate() {
            self.values.slots[array.index] = place as i128 + 1;
            self.field(&array.element, element)?;
            if array.has_line_each {
                self.output.end_line();
            }
        }
        self.is_in_graph = was_in_graph;
        Ok(())
    }

    /// Replaces distinct numbers by their ranks if they no longer fit their range. This keeps a
    /// permutation one when it loses an element.
    fn close_gaps(&self, array: &Array, elements: &mut [Value]) {
        let Kind::Number(number) = &array.element.kind else { return };
        let Some((low, high)) = number.bounds.evaluate(&self.values) else { return };
        let mut tokens: Vec<_> = elements.iter_mut().filter_map(token_of).collect();
        if !number.bounds.mentions(array.index) && tokens.iter().any(|token| token.number > high) {
            tokens.sort_by_key(|token| token.number);
            for (rank, token) in tokens.into_iter().enumerate() {
                token.number = low.saturating_add(rank as i128);
            }
        }
    }

    /// Removes `count` vertices by merging each into a neighbour, so that what was connected stays so.
    fn contract(&self, graph: &Graph, edges: Vec<Value>, count: i128) -> Option<Vec<Value>> {
        let first = self.values.evaluate(&graph.first_vertex)?;
        let count = usize::try_from(count).ok()?;
        let left = usize::try_from(self.values.evaluate(&graph.vertex_count)?).ok()?;
        let vertices = left.checked_add(count).filter(|&it| it <= MAX_CONTRACTED_VERTICES)?;
        let from = self.edit.drop_from.min(left);
        let dropped = from..from + count;
        let place = |end: &Token| {
            usize::try_from(end.number.checked_sub(first)?).ok().filter(|&it| it < vertices)
        };

        let mut merged = DisjointSets::new(vertices);
        let mut kept = Vec::new();
        for mut edge in edges {
            let [a, b] = ends_of(&mut edge)?;
            let [a, b] = [merged.root(place(a)?), merged.root(place(b)?)];
            if a != b && dropped.contains(&a) {
                merged.merge(a, b);
            } else if a != b && dropped.contains(&b) {
                merged.merge(b, a);
            } else {
                kept.push(edge);
            }
        }

        let mut seen = HashSet::new();
        let mut renumbered = Vec::new();
        for mut edge in kept {
            let [a, b] = ends_of(&mut edge)?;
            let mut roots = [merged.root(place(a)?), merged.root(place(b)?)];
            roots.sort_unstable();
            let is_new = seen.insert(roots) && roots[0] != roots[1];
            if roots.iter().any(|root| dropped.contains(root)) || graph.is_simple && !is_new {
                continue;
            }
            // The ends keep their order, since the ranges may demand it.
            if a.number > b.number {
                roots.reverse();
            }
            [a.number, b.number] =
                roots.map(|it| first + (if it < from { it } else { it - count }) as i128);
            renumbered.push(edge);
        }
        Some(renumbered)
    }
}

fn token_of(value: &mut Value) -> Option<&mut Token> {
    if let Value::Token(token) = value { Some(token) } else { None }
}

fn ends_of(edge: &mut Value) -> Option<[&mut Token; 2]> {
    let Value::List(members) = edge else { return None };
    let [first, second, ..] = &mut members[..] else { return None };
    Some([token_of(first)?, token_of(second)?])
}
