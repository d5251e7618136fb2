//! Tells whether an array of tuples is the edges of a graph, and what kind of graph.

use super::{Finder, Range, Scope, Seen, ValueRule};
use crate::guess::format::{Repeat, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{DisjointSets, Expression};
use std::collections::HashSet;

impl Finder<'_> {
    /// If the tuples look like edges, this also gives their ends the full range of the vertices.
    pub(super) fn graph_rule(
        &mut self,
        repeat: &Repeat,
        members: &[&Value],
        scope: &Scope,
    ) -> Option<String> {
        let [from, to, ..] = members else { return None };
        let is_whole = |end: &Value| matches!(&self.rules.values[&end.slot], ValueRule::Number(it) if it.places == 0);
        if !is_whole(from) || !is_whole(to) {
            return None;
        }
        let ends = [from, to].map(|end| self.numbers_of(end.slot).0);
        let first =
            Some(ends[0].least().min(ends[1].least()).min(1)).filter(|&first| first >= 0)?;
        let (count, graphs) = self.vertex_count(repeat, &ends, first, scope)?;

        let from_name = Expression::Name(from.slot);
        let has_loop = ends[1].ever(&from_name, |own, from| own == from);
        let is_ordered = ends[1].always(&from_name, |own, from| own > from);
        let rule = match graphs {
            Graphs { are_trees: true, .. } => "tree",
            Graphs { are_simple: true, are_connected: true, .. } => "simple connected",
            Graphs { are_simple: true, .. } => "simple",
            // With ends that differ and have no order, `connected` alone would allow loops.
            Graphs { are_connected: true, .. } if has_loop || is_ordered => "connected",
            _ => return None,
        };

        let last = count + (first - 1);
        let mut ranges = [(first.into(), last.clone()), (first.into(), last.clone())];
        if is_ordered {
            ranges = [(first.into(), last.clone() - 1), (from_name + 1, last)];
        } else if ends[1].always(&from_name, |own, from| own >= from) {
            ranges[1].0 = from_name;
        }
        for (end, (low, high)) in [from, to].into_iter().zip(ranges) {
            if let Some(ValueRule::Number(number)) = self.rules.values.get_mut(&end.slot) {
                number.range = Range { lows: vec![low], highs: vec![high] };
                number.differs_from = None;
            }
        }
        Some(rule.into())
    }

    /// The number of vertices, and what the graphs are like with that many.
    fn vertex_count(
        &self,
        repeat: &Repeat,
        ends: &[Seen; 2],
        first: i128,
        scope: &Scope,
    ) -> Option<(Expression, Graphs)> {
        let bounds =
            |end: &Seen, count: &Expression| end.is_at_most(&(count.clone() + (first - 1)));
        let graphs_of = |count: Expression| {
            let is_near = ends.iter().any(|end| end.ever(&count, |own, count| own > count / 2));
            (is_near && ends.iter().all(|end| bounds(end, &count))).then_some(())?;
            let graphs = Graphs::of(&self.observations.occurrences[repeat.index], first, &count)?;
            Some((count, graphs))
        };
        let names = || scope.numbers.iter().map(|&slot| Expression::Name(slot));
        let candidates: Vec<_> = names().filter_map(graphs_of).collect();

        // A tree is too unlikely to be an accident, even if no value counts its vertices.
        let as_tree = graphs_of(repeat.count.clone() + 1);
        if let Some(tree) = candidates.iter().chain(&as_tree).find(|(_, graphs)| graphs.are_trees) {
            return Some(tree.clone());
        }
        let (count, graphs) = candidates.into_iter().next()?;
        // With `h w` before them, pairs are cells, even if h is never more than w.
        let bounds_one_end = |name: Expression| {
            let is_reached = |end: &Seen| bounds(end, &name) && end.times_reached(&name) > 0;
            name != repeat.count
                && !ends[0].is_ordered(&count, &name)
                && ends.iter().any(is_reached)
                && !(graphs.are_connected && graphs.are_simple)
        };
        (!names().any(bounds_one_end)).then_some((count, graphs))
    }
}

/// What all the graphs of the samples have in common.
#[derive(Clone, Copy)]
struct Graphs {
    are_simple: bool,
    are_connected: bool,
    are_trees: bool,
}

impl Graphs {
    fn of(arrays: &[Occurrence], first: i128, vertex_count: &Expression) -> Option<Self> {
        let mut graphs = Self { are_simple: true, are_connected: true, are_trees: true };
        for array in arrays {
            let vertices = usize::try_from(array.values.evaluate(vertex_count)?).ok()?;
            let could_be_connected = vertices <= array.elements.len() + 1;
            let mut components = DisjointSets::new(if could_be_connected { vertices } else { 0 });
            let mut edges = HashSet::new();
            for element in &array.elements {
                let vertex =
                    |end: usize| usize::try_from(element[end].parse::<i128>().ok()? - first).ok();
                let (from, to) = vertex(0).zip(vertex(1))?;
                graphs.are_simple &= from != to && edges.insert((from.min(to), from.max(to)));
                if could_be_connected {
                    components.merge(from, to);
                }
            }
            graphs.are_connected &= could_be_connected && components.count == 1;
            graphs.are_trees &= graphs.are_connected && vertices == array.elements.len() + 1;
        }
        Some(graphs)
    }
}
