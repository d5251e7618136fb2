//! Draws the edges of a `simple` or `connected` graph, or of a `tree`, with no try wasted.

use super::{Drawer, Fault};
use crate::spec::syntax::{Array, Bounds, Graph, Kind};
use fastrand::Rng;

/// The tree that a graph starts from. Further edges are random.
#[derive(Clone, Copy, PartialEq)]
pub struct GraphShape {
    pub tree: TreeShape,
    /// Whether the vertices get random numbers. Otherwise a path is 1, 2, 3 and so on.
    pub is_relabelled: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TreeShape {
    /// Each vertex hangs from a random earlier one. A graph that need not be connected has no tree.
    Random,
    Path,
    Star,
    Balanced,
}

/// Two vertices, counted from 0.
type Edge = [u64; 2];

impl Drawer<'_> {
    /// All the edges, if any two vertices can be joined. Where they cannot, as in a bipartite graph,
    /// it is `None`, and the edges are drawn one at a time like other elements.
    pub(super) fn plan_edges(&mut self, array: &Array, count: usize) -> Option<Vec<Edge>> {
        let graph = array.graph.as_ref()?;
        let ends = array.edge_ends()?;
        let first = self.values.evaluate(&graph.first_vertex)?;
        let vertices = u64::try_from(self.values.evaluate(&graph.vertex_count)?).ok()?;
        let is_plain = |end: &&Bounds| end.total.is_none() && !end.mentions(array.index);
        if !(2..=u64::from(u32::MAX)).contains(&vertices)
            || !ends.iter().all(is_plain)
            || array.is_distinct && !graph.is_simple
            || array.distinct_members().next().is_some()
        {
            return None;
        }
        let last = first + i128::from(vertices - 1);
        for pair in [[first, first + 1], [first, last], [last - 1, last]] {
            self.orient(ends, pair)?;
        }
        let allows_loops = !graph.is_simple && self.orient(ends, [first, first]).is_some();
        let shape = self.style.graph(&mut self.rng);
        Some(plan(graph, shape, vertices, count, allows_loops, &mut self.rng))
    }

    /// Writes the tuple of one planned edge.
    pub(super) fn edge(&mut self, array: &Array, edge: Edge, line: usize) -> Result<(), Fault> {
        let (Some(graph), Some(ends), Kind::Tuple(members)) =
            (&array.graph, array.edge_ends(), &array.element.kind)
        else {
            unreachable!("only a graph has planned edges")
        };
        let first =
            self.values.evaluate(&graph.first_vertex).expect("it was worked out for the plan");
        let pair = self.orient(ends, edge.map(|vertex| first + i128::from(vertex)));
        let pair =
            pair.ok_or(Fault::Conflict { line, reason: "an edge does not fit its ranges" })?;
        for (end, vertex) in ends.iter().zip(pair) {
            self.record(end.slot, vertex);
            self.output.number(vertex, 0);
        }
        for member in &members[2..] {
            self.field(member)?;
        }
        Ok(())
    }

    /// The two vertices in an order that fits the ranges of the ends.
    fn orient(&mut self, ends: [&Bounds; 2], [a, b]: [i128; 2]) -> Option<[i128; 2]> {
        [[a, b], [b, a]].into_iter().find(|pair| {
            self.values.slots[ends[0].slot] = pair[0];
            ends.iter().zip(pair).all(|(end, vertex)| {
                end.evaluate(&self.values).is_some_and(|(low, high)| (low..=high).contains(vertex))
            })
        })
    }
}

fn plan(
    graph: &Graph,
    shape: GraphShape,
    vertices: u64,
    count: usize,
    allows_loops: bool,
    rng: &mut Rng,
) -> Vec<Edge> {
    let has_tree = graph.is_connected || shape.tree != TreeShape::Random;
    let tree_size = if has_tree { vertices.min(count as u64 + 1) } else { 0 };
    let mut edges = Vec::with_capacity(count);
    for child in 1..tree_size {
        let parent = match shape.tree {
            TreeShape::Random => rng.u64(..child),
            TreeShape::Path => child - 1,
            TreeShape::Star => 0,
            TreeShape::Balanced => (child - 1) / 2,
        };
        edges.push([parent, child]);
    }

    let missing = count - edges.len();
    if !graph.is_simple {
        while edges.len() < count {
            let edge = [rng.u64(..vertices), rng.u64(..vertices)];
            if allows_loops || edge[0] != edge[1] {
                edges.push(edge);
            }
        }
    } else if !has_tree {
        edges = distinct_pairs(vertices, missing, rng);
    } else {
        // Vertex v can still be joined to all the earlier vertices but its parent. Those are as
        // many as vertex v - 1 has in a graph with no edges.
        for [earlier, later] in distinct_pairs(vertices - 1, missing, rng) {
            let [parent, child] = edges[later as usize];
            edges.push([earlier + u64::from(earlier >= parent), child]);
        }
    }

    if shape.is_relabelled {
        if has_tree {
            let mut labels: Vec<u32> = (0..tree_size as u32).collect();
            rng.shuffle(&mut labels);
            for end in edges.as_flattened_mut() {
                *end = labels[*end as usize].into();
            }
        }
        rng.shuffle(&mut edges);
        for edge in &mut edges {
            edge.swap(0, usize::from(rng.bool()));
        }
    }
    edges
}

/// So many different pairs `[a, b]` with `a < b < vertices`.
fn distinct_pairs(vertices: u64, count: usize, rng: &mut Rng) -> Vec<Edge> {
    // Pairs are numbered in the order 01, 02, 12, 03 and so on. Numbers that never descend become
    // distinct when their places are added to them.
    let spare = vertices * (vertices - 1) / 2 - count as u64;
    let mut numbers: Vec<_> = (0..count).map(|_| rng.u64(..=spare)).collect();
    numbers.sort_unstable();
    let pair = |(place, number): (usize, u64)| {
        let number = number + place as u64;
        let mut later = (2 * number).isqrt();
        later += u64::from(later * (later + 1) / 2 <= number);
        [number - later * (later - 1) / 2, later]
    };
    numbers.into_iter().enumerate().map(pair).collect()
}
