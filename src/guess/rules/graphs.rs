//! Tells whether an array of tuples is the edges of a graph, and what kind of graph.
//!
//! The first two members of each tuple are taken for the *endpoints* of an undirected edge.

use super::{Range, RuleFinder, Scope, Series};
use crate::guess::format::{Array, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{DisjointSets, Expression};
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq)]
pub enum GraphRule {
    Tree,
    SimpleConnected,
    Simple,
    Connected,
}

impl GraphRule {
    /// The rule as a spec writes it.
    pub fn text(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::SimpleConnected => "simple connected",
            Self::Simple => "simple",
            Self::Connected => "connected",
        }
    }
}

impl RuleFinder<'_> {
    /// The rule for the array, if its tuples look like edges. In that case the endpoints also get the
    /// full range of the vertices.
    pub(super) fn graph_rule(
        &mut self,
        array: &Array,
        members: &[&Value],
        scope: &Scope,
    ) -> Option<GraphRule> {
        let [from, to, ..] = members else { return None };
        if !self.rules.is_whole_number(from.slot) || !self.rules.is_whole_number(to.slot) {
            return None;
        }
        let endpoints = [from, to].map(|endpoint| self.number_series(endpoint.slot));
        // Vertices are numbered from 0 or from 1.
        let first_vertex = endpoints[0].min().min(endpoints[1].min()).min(1);
        if first_vertex < 0 {
            return None;
        }
        let occurrences = &self.observations.occurrences[array.index];
        let edges = EdgeLists { occurrences, endpoints, first_vertex };
        let graphs = edges.likeliest_graphs(array, scope)?;

        let from_name = Expression::Name(from.slot);
        let to_series = &edges.endpoints[1];
        let has_loop = to_series.ever(&from_name, |to, from| to == from);
        let is_ascending = to_series.always(&from_name, |to, from| to > from);
        let rule = match graphs {
            Graphs { are_trees: true, .. } => GraphRule::Tree,
            Graphs { are_simple: true, are_connected: true, .. } => GraphRule::SimpleConnected,
            Graphs { are_simple: true, .. } => GraphRule::Simple,
            // `connected` alone allows loops. That is right only if the samples have one, or if the
            // order of the endpoints rules them out.
            Graphs { are_connected: true, .. } if has_loop || is_ascending => GraphRule::Connected,
            _ => return None,
        };

        let last_vertex = edges.last_vertex(&graphs.vertex_count);
        let mut from_range = Range::new(first_vertex, last_vertex.clone());
        let mut to_range = Range::new(first_vertex, last_vertex.clone());
        if is_ascending {
            from_range.highs = vec![last_vertex - 1];
            to_range.lows = vec![from_name + 1];
        } else if to_series.is_at_least(&from_name) {
            to_range.lows = vec![from_name];
        }
        for (endpoint, range) in [(from, from_range), (to, to_range)] {
            if let Some(number) = self.rules.number_mut(endpoint.slot) {
                number.range = range;
                number.differs_from = None;
            }
        }
        Some(rule)
    }
}

/// The occurrences of an array of tuples, each of which may be the edges of one graph.
struct EdgeLists<'a> {
    occurrences: &'a [Occurrence<'a>],
    /// The first and the second member of all the tuples.
    endpoints: [Series<'a>; 2],
    first_vertex: i128,
}

/// What all the graphs of the samples have in common, if they have `vertex_count` vertices.
#[derive(Clone)]
struct Graphs {
    vertex_count: Expression,
    are_simple: bool,
    are_connected: bool,
    are_trees: bool,
}

impl EdgeLists<'_> {
    fn last_vertex(&self, vertex_count: &Expression) -> Expression {
        vertex_count.clone() + (self.first_vertex - 1)
    }

    /// Chooses the number of vertices among the earlier numbers. Returns `None` if none fits.
    fn likeliest_graphs(&self, array: &Array, scope: &Scope) -> Option<Graphs> {
        let earlier_numbers = || scope.numbers.iter().copied().map(Expression::Name);
        let candidates: Vec<_> =
            earlier_numbers().filter_map(|count| self.graphs_with(count)).collect();

        // A tree is too unlikely to be an accident, even if no value counts its vertices.
        let with_one_more_vertex = self.graphs_with(array.length.clone() + 1);
        let mut all_candidates = candidates.iter().chain(&with_one_more_vertex);
        if let Some(trees) = all_candidates.find(|graphs| graphs.are_trees) {
            return Some(trees.clone());
        }

        let graphs = candidates.into_iter().next()?;
        if graphs.are_connected && graphs.are_simple {
            return Some(graphs);
        }
        // After `h w`, pairs are the cells of a grid, even if both members happen to stay within h.
        // The sign of that is another number, at times smaller, which is the limit of one member.
        let are_cells = earlier_numbers().any(|other| {
            other != array.length
                && !self.endpoints[0].are_in_order(&graphs.vertex_count, &other)
                && self.is_limit_of_an_endpoint(&other)
        });
        if are_cells { None } else { Some(graphs) }
    }

    /// Whether one of the two members stays among `count` vertices, and has equalled `count`.
    fn is_limit_of_an_endpoint(&self, count: &Expression) -> bool {
        let last_vertex = self.last_vertex(count);
        self.endpoints
            .iter()
            .any(|endpoint| endpoint.is_at_most(&last_vertex) && endpoint.times_reached(count) > 0)
    }

    /// What the graphs are like with `vertex_count` vertices. Returns `None` if an endpoint is beyond
    /// them, or if none is in their upper half.
    fn graphs_with(&self, vertex_count: Expression) -> Option<Graphs> {
        let last_vertex = self.last_vertex(&vertex_count);
        let fits = |endpoint: &Series| endpoint.is_at_most(&last_vertex);
        let reaches_upper_half =
            |endpoint: &Series| endpoint.ever(&vertex_count, |vertex, count| vertex > count / 2);
        if !self.endpoints.iter().any(reaches_upper_half) || !self.endpoints.iter().all(fits) {
            return None;
        }

        let mut graphs =
            Graphs { vertex_count, are_simple: true, are_connected: true, are_trees: true };
        for occurrence in self.occurrences {
            let vertices =
                usize::try_from(occurrence.values.evaluate(&graphs.vertex_count)?).ok()?;
            let edges = self.edges_of(occurrence)?;
            if !is_simple(&edges) {
                graphs.are_simple = false;
            }
            if !is_connected(vertices, &edges) {
                graphs.are_connected = false;
            }
            if !graphs.are_connected || vertices != edges.len() + 1 {
                graphs.are_trees = false;
            }
        }
        Some(graphs)
    }

    /// The edges of one graph, with its vertices numbered from 0.
    fn edges_of(&self, occurrence: &Occurrence) -> Option<Vec<(usize, usize)>> {
        let vertex =
            |token: &str| usize::try_from(token.parse::<i128>().ok()? - self.first_vertex).ok();
        occurrence.elements.iter().map(|tuple| vertex(tuple[0]).zip(vertex(tuple[1]))).collect()
    }
}

/// Whether there is no loop and no repeated edge.
fn is_simple(edges: &[(usize, usize)]) -> bool {
    let mut seen = HashSet::new();
    edges.iter().all(|&(from, to)| from != to && seen.insert((from.min(to), from.max(to))))
}

fn is_connected(vertices: usize, edges: &[(usize, usize)]) -> bool {
    // This also keeps a huge number of vertices from being allocated.
    if vertices > edges.len() + 1 {
        return false;
    }
    let mut components = DisjointSets::new(vertices);
    for &(from, to) in edges {
        components.merge(from, to);
    }
    components.count == 1
}
