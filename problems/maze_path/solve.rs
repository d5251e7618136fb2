//! Routes through the open cells of a maze: a shortest one, and the one that backtracking finds.

mod shortest;

pub use frontier::tiles::Cells;
pub use shortest::Distances;
use std::iter::once;
use Move::{Down, Left, Right, Up};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

#[derive(Clone, Copy)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub fn letter(self) -> u8 {
        b"UDLR"[self as usize]
    }

    /// Where the move leads. Off the top or the left it wraps to a cell that is in no grid.
    fn leaving(self, (row, column): Cell) -> Cell {
        match self {
            Up => (row.wrapping_sub(1), column),
            Down => (row + 1, column),
            Left => (row, column.wrapping_sub(1)),
            Right => (row, column + 1),
        }
    }

    fn reversed(self) -> Self {
        [Down, Up, Right, Left][self as usize]
    }
}

/// The cells that a route visits, from `start` to its end.
pub fn cells_along(start: Cell, route: Vec<Move>) -> impl Iterator<Item = Cell> {
    once(start).chain(route.into_iter().scan(start, |here, step| {
        *here = step.leaving(*here);
        Some(*here)
    }))
}

/// The route that backtracking finds first when it tries right, down, left, up.
///
/// A cell that the search backs out of has no way to the goal but through the route so far, and
/// that stays true as the route changes. So no cell is entered twice, and the time is linear.
pub fn depth_first_route(open: Cells, start: Cell, goal: Cell) -> Option<Vec<Move>> {
    let mut unvisited = open;
    let mut enter = |cell| unvisited.patch_of(cell).is_some_and(|at| unvisited.take(at).bits != 0);
    if !enter(start) {
        return None;
    }
    let (mut here, mut route) = (start, Vec::new());
    while here != goal {
        match [Right, Down, Left, Up].iter().find(|step| enter(step.leaving(here))) {
            Some(&step) => {
                route.push(step);
                here = step.leaving(here);
            }
            None => here = route.pop()?.reversed().leaving(here),
        }
    }
    Some(route)
}
