use ::proconio::{input, marker::Usize1 as Vertex};

pub(super) fn read() -> Vec<(usize, usize)> {
    input! { edges: [(Vertex, Vertex)] }
    edges
}
