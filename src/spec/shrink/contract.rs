//! Removes vertices from a graph by merging each into a neighbour, so that a connected graph stays
//! connected. Removing vertex 2 from the path `1 2`, `2 3`, `3 4` leaves the path `1 2`, `2 3`.

use crate::spec::DisjointSets;
use crate::spec::read::{Node, Token};
use crate::spec::rules::vertex_index;
use std::collections::HashSet;
use std::ops::Range;

/// A graph with more vertices is not contracted, because that needs a table of them.
const MAX_VERTICES: usize = 1 << 20;

/// The removal of some consecutive vertices from a graph.
pub struct Contraction {
    pub first_vertex: i128,
    /// The number of vertices before the removal.
    pub vertex_count: usize,
    /// The vertices to remove, counted from 0.
    pub dropped: Range<usize>,
    /// Whether loops and repeated edges that the merging creates must go too.
    pub is_simple: bool,
}

impl Contraction {
    /// Returns the remaining edges with their vertices renumbered. Returns `None` if the graph is too
    /// large, or if an edge has an end that is not one of its vertices.
    pub fn apply(&self, edges: Vec<Node>) -> Option<Vec<Node>> {
        if self.vertex_count > MAX_VERTICES {
            return None;
        }
        let mut merged = DisjointSets::new(self.vertex_count);
        let kept = self.merge_dropped_vertices(edges, &mut merged)?;
        self.renumber(kept, &mut merged)
    }

    /// Merges each dropped vertex into the other end of its first edge. Returns the edges that were
    /// not used up in this way.
    fn merge_dropped_vertices(
        &self,
        edges: Vec<Node>,
        merged: &mut DisjointSets,
    ) -> Option<Vec<Node>> {
        let mut kept = Vec::new();
        for mut edge in edges {
            let [from, to] = ends_of(&mut edge)?;
            let from = merged.root(self.index_of(from)?);
            let to = merged.root(self.index_of(to)?);
            if from != to && self.dropped.contains(&from) {
                merged.merge(from, to);
            } else if from != to && self.dropped.contains(&to) {
                merged.merge(to, from);
            } else {
                kept.push(edge);
            }
        }
        Some(kept)
    }

    /// Points each edge at the vertices that its ends were merged into, under their new numbers.
    fn renumber(&self, edges: Vec<Node>, merged: &mut DisjointSets) -> Option<Vec<Node>> {
        let mut seen = HashSet::new();
        let mut renumbered = Vec::new();
        for mut edge in edges {
            let [from, to] = ends_of(&mut edge)?;
            let mut roots = [merged.root(self.index_of(from)?), merged.root(self.index_of(to)?)];
            roots.sort_unstable();
            // An end is still dropped if its whole component is.
            if roots.iter().any(|root| self.dropped.contains(root)) {
                continue;
            }
            let is_loop = roots[0] == roots[1];
            let is_repeated = !seen.insert(roots);
            if self.is_simple && (is_loop || is_repeated) {
                continue;
            }
            // The lower end stays on its side, because the ranges may demand that.
            if from.number > to.number {
                roots.reverse();
            }
            from.number = self.new_number(roots[0]);
            to.number = self.new_number(roots[1]);
            renumbered.push(edge);
        }
        Some(renumbered)
    }

    fn index_of(&self, end: &Token) -> Option<usize> {
        vertex_index(end.number, self.first_vertex, self.vertex_count)
    }

    /// The number of a remaining vertex, once those after the dropped ones have moved up.
    fn new_number(&self, index: usize) -> i128 {
        let new_index = if index < self.dropped.start { index } else { index - self.dropped.len() };
        self.first_vertex + new_index as i128
    }
}

fn ends_of(edge: &mut Node) -> Option<[&mut Token; 2]> {
    let Node::List(members) = edge else { return None };
    let [from, to, ..] = &mut members[..] else { return None };
    Some([from.as_token_mut()?, to.as_token_mut()?])
}
