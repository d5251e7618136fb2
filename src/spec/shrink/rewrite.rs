//! Writes an input again with an [`Edit`] applied, and repairs what depends on the edited values.
//!
//! For example, if the edit lowers n, each array of length n loses elements, and each number of
//! `1..=n` is moved back into that range.

use super::contract::Contraction;
use crate::spec::Spec;
use crate::spec::expression::{Expression, Slot, SlotValues};
use crate::spec::output::Output;
use crate::spec::read::{Node, Token};
use crate::spec::syntax::{Array, Bounds, Field, FieldKind, Graph};
use std::collections::HashMap;

/// How often the input is written for one edit. Each [`RewriteError::LowerCount`] takes another pass.
const MAX_PASSES: usize = 3;

/// Changes to an input. Both maps are keyed by the id of a token.
#[derive(Clone, Default)]
pub struct Edit {
    /// New values of numbers, and new lengths of words.
    pub numbers: HashMap<usize, i128>,
    /// New characters of words.
    pub words: HashMap<usize, Vec<u8>>,
    /// An array or a word that has become too long loses its surplus from this index on.
    pub drop_from: usize,
    /// The size that the edit lowers, if the numbers that it bounds should be treated as positions,
    /// like vertices or the index in a query. They then keep pointing at the same elements: when
    /// element 2 is dropped, a query for element 5 becomes one for element 4.
    pub renumbered_by: Option<Token>,
}

enum RewriteError {
    /// The edit cannot be repaired, for example because it leaves a range empty.
    Impossible,
    /// A graph has lost edges, but their count is already written. The input must be written again
    /// with this count in that token.
    LowerCount { token_id: usize, count: i128 },
}

/// Returns the text of the edited input, or `None` if the edit cannot be repaired. The result may
/// still break a rule, so the caller has to validate it.
pub fn rewrite(spec: &Spec, tree: &Node, mut edit: Edit) -> Option<Vec<u8>> {
    let slot_count = spec.variables.len();
    for _ in 0..MAX_PASSES {
        let mut rewriter = Rewriter {
            edit: &edit,
            values: SlotValues::new(slot_count),
            token_ids: vec![0; slot_count],
            output: Output::default(),
            is_in_contracted_graph: false,
        };
        match rewriter.write_field(&spec.root, tree) {
            Ok(()) => return Some(rewriter.output.bytes),
            Err(RewriteError::Impossible) => return None,
            Err(RewriteError::LowerCount { token_id, count }) => {
                edit.numbers.insert(token_id, count);
            }
        }
    }
    None
}

struct Rewriter<'a> {
    edit: &'a Edit,
    values: SlotValues,
    /// For each slot, the id of the token that its value came from.
    token_ids: Vec<usize>,
    output: Output,
    /// A contraction has renumbered all edges together, so they must not be renumbered again.
    is_in_contracted_graph: bool,
}

/// The size in [`Edit::renumbered_by`].
struct LoweredSize {
    slot: Slot,
    decrease: i128,
}

impl Rewriter<'_> {
    /// Writes `node`, which `field` has read.
    fn write_field(&mut self, field: &Field, node: &Node) -> Result<(), RewriteError> {
        match (&field.kind, node) {
            (FieldKind::Number(number), Node::Token(token)) => {
                let units = self.edited_number(&number.bounds, token)?;
                self.output.write_number(units, number.decimal_places);
            }
            (FieldKind::Word(word), Node::Token(token @ Token { letters: Some(letters), .. })) => {
                let mut letters = self.edit.words.get(&token.id).unwrap_or(letters).clone();
                let length = self.edited_number(&word.length, token)?;
                self.shorten(&mut letters, length)?;
                self.output.write_word(&letters);
            }
            (FieldKind::Literal(text), _) => self.output.write_word(text.as_bytes()),
            (FieldKind::Tuple(members), Node::List(nodes)) => {
                for (member, node) in members.iter().zip(nodes) {
                    self.write_field(member, node)?;
                }
            }
            (FieldKind::Choice(options), Node::Choice(index, node)) => {
                self.write_field(&options[*index], node)?;
            }
            (FieldKind::Array(array), Node::List(elements)) => {
                self.write_array(array, elements.clone())?;
            }
            (FieldKind::Block(lines), Node::List(nodes)) => {
                let mut nodes = nodes.iter();
                for fields in lines {
                    for (field, node) in fields.iter().zip(&mut nodes) {
                        self.write_field(field, node)?;
                    }
                    self.output.end_line();
                }
            }
            _ => unreachable!("the node was read by this field"),
        }
        Ok(())
    }

    /// Works out the new value of a number or a word's length, and stores it in its slot.
    fn edited_number(&mut self, bounds: &Bounds, token: &Token) -> Result<i128, RewriteError> {
        let range = bounds.evaluate(&self.values).ok_or(RewriteError::Impossible)?;
        if range.is_empty() {
            return Err(RewriteError::Impossible);
        }
        let mut number = *self.edit.numbers.get(&token.id).unwrap_or(&token.number);
        if let Some(size) = self.lowered_size()
            && bounds.high.mentions(size.slot)
            && token.letters.is_none()
            && !self.is_in_contracted_graph
        {
            // The lower end of the range shows whether positions count from 0 or from 1.
            let first_dropped = range.low.clamp(0, 1) + self.edit.drop_from as i128;
            if number > first_dropped {
                number = first_dropped.max(number - size.decrease);
            }
        }
        let number = range.nearest_to(number);
        self.values.slots[bounds.slot] = number;
        self.token_ids[bounds.slot] = token.id;
        Ok(number)
    }

    /// The size to renumber by, while its slot holds that very token. In another test case, the
    /// same slot holds a size that the edit has not touched.
    fn lowered_size(&self) -> Option<LoweredSize> {
        let size = self.edit.renumbered_by.as_ref()?;
        if self.token_ids[size.slot] != size.id {
            return None;
        }
        let decrease = size.number.checked_sub(self.values.slots[size.slot])?.max(0);
        Some(LoweredSize { slot: size.slot, decrease })
    }

    /// Drops items from [`Edit::drop_from`] on until `length` are left. Fails if there are too few.
    fn shorten<T>(&self, items: &mut Vec<T>, length: i128) -> Result<(), RewriteError> {
        if !(0..=items.len() as i128).contains(&length) {
            return Err(RewriteError::Impossible);
        }
        let length = length as usize;
        let surplus = items.len() - length;
        let start = self.edit.drop_from.min(length);
        items.drain(start..start + surplus);
        Ok(())
    }

    fn write_array(&mut self, array: &Array, mut elements: Vec<Node>) -> Result<(), RewriteError> {
        let length = self.values.evaluate(&array.length).ok_or(RewriteError::Impossible)?;
        let was_in_contracted_graph = self.is_in_contracted_graph;
        if let Some(graph) = &array.graph
            && let Some(size) = self.lowered_size()
            && graph.vertex_count.mentions(size.slot)
        {
            elements =
                self.contract(graph, elements, size.decrease).ok_or(RewriteError::Impossible)?;
            self.is_in_contracted_graph = true;
            let count = elements.len() as i128;
            if let Expression::Name(count_slot) = array.length
                && count < length
            {
                return Err(RewriteError::LowerCount {
                    token_id: self.token_ids[count_slot],
                    count,
                });
            }
        }
        self.shorten(&mut elements, length)?;
        if array.is_distinct {
            self.close_gaps(array, &mut elements);
        }

        if !array.has_line_per_element {
            self.output.is_line_open = true;
        }
        for (index, element) in elements.iter().enumerate() {
            self.values.slots[array.index_slot] = index as i128 + 1;
            self.write_field(&array.element, element)?;
            self.output.end_element(array);
        }
        self.is_in_contracted_graph = was_in_contracted_graph;
        Ok(())
    }

    /// Removes `dropped_count` vertices from a graph, starting at [`Edit::drop_from`].
    fn contract(&self, graph: &Graph, edges: Vec<Node>, dropped_count: i128) -> Option<Vec<Node>> {
        let first_vertex = self.values.evaluate(&graph.first_vertex)?;
        let dropped_count = usize::try_from(dropped_count).ok()?;
        let kept_count = usize::try_from(self.values.evaluate(&graph.vertex_count)?).ok()?;
        let vertex_count = kept_count.checked_add(dropped_count)?;
        let start = self.edit.drop_from.min(kept_count);
        let dropped = start..start + dropped_count;
        Contraction { first_vertex, vertex_count, dropped, is_simple: graph.is_simple }.apply(edges)
    }

    /// Replaces distinct numbers by their ranks if they no longer fit their range. So a permutation
    /// stays one when it loses an element: `4 2 1 3` without its 2 becomes `3 1 2`.
    fn close_gaps(&self, array: &Array, elements: &mut [Node]) {
        let FieldKind::Number(number) = &array.element.kind else { return };
        let Some(range) = number.bounds.evaluate(&self.values) else { return };
        if number.bounds.mentions(array.index_slot) {
            return;
        }
        let mut tokens: Vec<_> = elements.iter_mut().filter_map(Node::as_token_mut).collect();
        if tokens.iter().any(|token| token.number > range.high) {
            tokens.sort_by_key(|token| token.number);
            for (rank, token) in tokens.into_iter().enumerate() {
                token.number = range.low.saturating_add(rank as i128);
            }
        }
    }
}
