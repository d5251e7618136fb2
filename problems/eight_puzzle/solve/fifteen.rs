//! The solver for 4×4 boards.

use super::{Board, Move, Search, FIFTEEN};

/// Answers any number of 4×4 boards.
pub struct FifteenSolver {
    search: Search<4>,
}

impl FifteenSolver {
    pub fn new() -> Self {
        Self { search: Search::new(FIFTEEN) }
    }

    /// The first shortest route in the order of [`Move::ALL`], if there is a route.
    pub fn shortest_route(&mut self, board: Board<4>) -> Option<Vec<Move>> {
        self.search.shortest_route(board)
    }
}
