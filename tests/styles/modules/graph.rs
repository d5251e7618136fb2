//! An undirected graph.

mod edges;

pub struct Graph {
    vertices: usize,
    edges: Vec<(usize, usize)>,
}

impl Graph {
    pub fn read() -> Self {
        proconio::input! { vertices: usize }
        Self { vertices, edges: self::edges::read() }
    }

    // This comment goes with its method.
    pub fn never_called(&self) -> String {
        itertools::join(&[self.vertices], "")
    }

    pub fn degrees(&self) -> Vec<usize> {
        use itertools::Itertools;
        let counts = self.edges.iter().flat_map(|&(a, b)| [a, b]).counts();
        (0..self.vertices).map(|vertex| counts[&vertex]).collect_vec()
    }
}
