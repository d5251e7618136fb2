//! Constructs the edges of a `simple` or `connected` graph, or of a `tree`, with no retries.
//!
//! All edges are planned before any is written: first a tree in the shape that the style picks, and
//! then random edges until there are enough.

use super::{DrawError, Drawer, GraphShape, TreeShape};
use crate::spec::syntax::{Array, Bounds, Graph};
use fastrand::Rng;

/// Two vertices, counted from 0.
type Edge = [u64; 2];

impl Drawer<'_> {
    /// Plans all the edges, if the array is a graph in which any two vertices can be joined.
    /// Otherwise, as for a bipartite graph, returns `None`, and the edges are drawn one at a time
    /// like other elements.
    pub(super) fn plan_edges(&mut self, array: &Array, edge_count: usize) -> Option<Vec<Edge>> {
        let graph = array.graph.as_ref()?;
        let ends = array.edge_ends()?;
        let first = self.values.evaluate(&graph.first_vertex)?;
        let vertex_count = u64::try_from(self.values.evaluate(&graph.vertex_count)?).ok()?;
        if !(2..=u64::from(u32::MAX)).contains(&vertex_count) {
            return None;
        }
        if ends.iter().any(|end| end.total.is_some() || end.mentions(array.index_slot)) {
            return None;
        }
        // The plan keeps no `distinct` rule, except that the edges of a simple graph all differ.
        if (array.is_distinct && !graph.is_simple) || array.distinct_members().next().is_some() {
            return None;
        }
        // If the most extreme pairs of vertices can be joined, all pairs are assumed to be.
        let last = first + i128::from(vertex_count - 1);
        for pair in [[first, first + 1], [first, last], [last - 1, last]] {
            self.orient(ends, pair)?;
        }

        let allows_loops = !graph.is_simple && self.orient(ends, [first, first]).is_some();
        let shape = self.style.pick_graph_shape(&mut self.rng);
        let plan = GraphPlan { graph, shape, vertex_count, edge_count, allows_loops };
        Some(plan.edges(&mut self.rng))
    }

    /// Writes the two ends of a planned edge, and draws the rest of its tuple, such as a weight.
    pub(super) fn write_planned_edge(
        &mut self,
        array: &Array,
        edge: Edge,
        line: usize,
    ) -> Result<(), DrawError> {
        let graph = array.graph.as_ref().expect("only a graph has planned edges");
        let ends = array.edge_ends().expect("an edge starts with two numbers");
        let first = self.values.evaluate(&graph.first_vertex).expect("the plan has evaluated it");
        let Some(vertices) = self.orient(ends, edge.map(|index| first + i128::from(index))) else {
            return Err(DrawError::Conflict { line, reason: "an edge does not fit its ranges" });
        };
        for (end, vertex) in ends.iter().zip(vertices) {
            self.record(end.slot, vertex);
            self.output.write_number(vertex, 0);
        }
        for member in &array.tuple_members()[2..] {
            self.draw_field(member)?;
        }
        Ok(())
    }

    /// Puts two vertices in an order that fits the ranges of an edge's ends, if there is one. For
    /// `(u: 1..n, u + 1..=n)`, the lower vertex must come first.
    fn orient(&mut self, ends: [&Bounds; 2], [a, b]: [i128; 2]) -> Option<[i128; 2]> {
        for [from, to] in [[a, b], [b, a]] {
            // The range of the second end may mention the first.
            self.values.slots[ends[0].slot] = from;
            let fits = |end: &Bounds, vertex| {
                end.evaluate(&self.values).is_some_and(|range| range.contains(vertex))
            };
            if fits(ends[0], from) && fits(ends[1], to) {
                return Some([from, to]);
            }
        }
        None
    }
}

/// The graph that is to be constructed.
struct GraphPlan<'a> {
    graph: &'a Graph,
    shape: GraphShape,
    vertex_count: u64,
    edge_count: usize,
    allows_loops: bool,
}

impl GraphPlan<'_> {
    fn edges(&self, rng: &mut Rng) -> Vec<Edge> {
        let has_tree = self.graph.is_connected || self.shape.tree != TreeShape::Random;
        // The tree spans all vertices, unless there are too few edges. Then no other edge is added.
        let tree_vertex_count =
            if has_tree { self.vertex_count.min(self.edge_count as u64 + 1) } else { 0 };
        let mut edges = Vec::with_capacity(self.edge_count);
        for child in 1..tree_vertex_count {
            let parent = match self.shape.tree {
                TreeShape::Random => rng.u64(..child),
                TreeShape::Path => child - 1,
                TreeShape::Star => 0,
                TreeShape::Balanced => (child - 1) / 2,
            };
            edges.push([parent, child]);
        }

        if !self.graph.is_simple {
            self.add_any_edges(&mut edges, rng);
        } else if has_tree {
            self.add_edges_outside_tree(&mut edges, rng);
        } else {
            edges = distinct_pairs(self.vertex_count, self.edge_count, rng);
        }

        if self.shape.is_shuffled {
            // Without a tree, the vertices of the edges are random already.
            if has_tree {
                renumber_vertices(&mut edges, tree_vertex_count, rng);
            }
            rng.shuffle(&mut edges);
            for edge in &mut edges {
                if rng.bool() {
                    edge.reverse();
                }
            }
        }
        edges
    }

    /// Adds random edges, which may repeat, until there are enough.
    fn add_any_edges(&self, edges: &mut Vec<Edge>, rng: &mut Rng) {
        while edges.len() < self.edge_count {
            let from = rng.u64(..self.vertex_count);
            let to = rng.u64(..self.vertex_count);
            if self.allows_loops || from != to {
                edges.push([from, to]);
            }
        }
    }

    /// Adds edges to a tree until there are enough, and keeps the graph simple.
    ///
    /// Vertex v can still be joined to each earlier vertex except its parent, which leaves v - 1
    /// choices. Vertex v - 1 has just as many earlier vertices. So the pairs are drawn for a graph
    /// with one vertex fewer, and are then shifted to skip each parent.
    fn add_edges_outside_tree(&self, edges: &mut Vec<Edge>, rng: &mut Rng) {
        let missing = self.edge_count - edges.len();
        for [earlier, later] in distinct_pairs(self.vertex_count - 1, missing, rng) {
            // The tree's edge at index `later` leads to the vertex `later + 1`.
            let [parent, child] = edges[later as usize];
            let other = if earlier < parent { earlier } else { earlier + 1 };
            edges.push([other, child]);
        }
    }
}

/// Applies a random permutation to the vertices, which must all be below `vertex_count`.
fn renumber_vertices(edges: &mut [Edge], vertex_count: u64, rng: &mut Rng) {
    let mut new_numbers: Vec<u32> = (0..vertex_count as u32).collect();
    rng.shuffle(&mut new_numbers);
    for vertex in edges.as_flattened_mut() {
        *vertex = new_numbers[*vertex as usize].into();
    }
}

/// Draws `count` different pairs `[a, b]` with `a < b < vertex_count`.
fn distinct_pairs(vertex_count: u64, count: usize, rng: &mut Rng) -> Vec<Edge> {
    // Sorted numbers become distinct when 0, 1, 2 and so on are added to them.
    let unused_pairs = vertex_count * (vertex_count - 1) / 2 - count as u64;
    let mut numbers: Vec<_> = (0..count).map(|_| rng.u64(..=unused_pairs)).collect();
    numbers.sort_unstable();
    numbers.into_iter().enumerate().map(|(index, number)| nth_pair(number + index as u64)).collect()
}

/// The pair at `index` in the sequence `[0, 1]`, `[0, 2]`, `[1, 2]`, `[0, 3]` and so on, where
/// `[a, b]` has the index b(b - 1)/2 + a.
fn nth_pair(index: u64) -> Edge {
    // The square root is either b or b - 1.
    let mut b = (2 * index).isqrt();
    if b * (b + 1) / 2 <= index {
        b += 1;
    }
    [index - b * (b - 1) / 2, b]
}
