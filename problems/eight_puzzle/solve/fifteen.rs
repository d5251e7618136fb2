//! A stronger estimate makes a 4×4 search far shorter, but takes longer to build, and what the
//! boards to come will need is not known. So the solver starts with one that costs nothing, and
//! moves up a step whenever its searches have cost about as much as the next would. A search that
//! runs past that point starts again. The route found does not depend on the estimate.

#[path = "fifteen/database.rs"]
mod database;
#[path = "fifteen/layouts.rs"]
mod layouts;
#[path = "fifteen/patterns.rs"]
mod patterns;

use super::{Board, Estimate, Move, Search, FIFTEEN};
pub use patterns::{Partition, Patterns};

/// For each step: about how many boards the search before it visits in the time that it takes to
/// build, and its patterns. Tiles that live close together hinder each other most.
pub const STEPS: [(u64, Partition); 2] = [
    (600_000, [&[2, 3, 4, 7, 8], &[1, 5, 6, 9, 13], &[10, 11, 12, 14, 15]]),
    (1_500_000, [&[4, 7, 8, 11, 12, 15], &[5, 6, 9, 10, 13, 14], &[1, 2, 3]]),
];

/// Answers any number of 4×4 boards.
pub struct FifteenSolver {
    by_conflicts: Search<4>,
    by_patterns: Option<Search<4, Patterns>>,
    steps_taken: usize,
}

impl FifteenSolver {
    pub fn new() -> Self {
        Self { by_conflicts: Search::new(FIFTEEN), by_patterns: None, steps_taken: 0 }
    }

    /// The first shortest route in the order of [`Move::ALL`], if there is a route.
    pub fn shortest_route(&mut self, board: Board<4>) -> Option<Vec<Move>> {
        if !board.can_reach(FIFTEEN) {
            return None;
        }
        loop {
            let limit = STEPS.get(self.steps_taken).map_or(u64::MAX, |&(cost, _)| cost);
            let route = match &mut self.by_patterns {
                Some(search) => search.route_within(board, limit),
                None => self.by_conflicts.route_within(board, limit),
            };
            if route.is_some() {
                return route;
            }
            self.take_next_step();
        }
    }

    fn take_next_step(&mut self) {
        // Dropped first, so that the new tables can take its memory.
        self.by_patterns = None;
        let patterns = Patterns::new(STEPS[self.steps_taken].1);
        self.by_patterns = Some(Search::guided_by(patterns, FIFTEEN));
        self.steps_taken += 1;
    }
}
