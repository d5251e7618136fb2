//! IDA*: depth-first searches with a rising allowance of moves, which turn back wherever the
//! estimate says that the rest of the allowance is too little.
//!
//! The estimate is never too high, so the first allowance that succeeds is the fewest moves. Routes
//! are tried in dictionary order, so the one found is the first of the shortest. It holds nothing
//! but the current route, of at most 80 moves.

use super::estimate::{Estimator, Summary};
use super::{Board, Move};

pub struct Search<const SIDE: usize> {
    goal: Board<SIDE>,
    estimator: Estimator<SIDE>,
    visits: u64,
}

impl<const SIDE: usize> Search<SIDE> {
    pub fn new(goal: Board<SIDE>) -> Self {
        Self { goal, estimator: Estimator::new(goal), visits: 0 }
    }

    /// The first shortest route in the order of [`Move::ALL`], if there is a route.
    pub fn shortest_route(&mut self, board: Board<SIDE>) -> Option<Vec<Move>> {
        if !board.can_reach(self.goal) {
            return None;
        }
        let summary = self.estimator.summarise(board);
        let mut allowances = (self.estimator.bound(summary)..).step_by(2);
        let mut route = Vec::new();
        allowances.find(|&allowance| self.descend(board, summary, None, allowance, &mut route));
        route.reverse();
        Some(route)
    }

    pub fn estimator(&self) -> &Estimator<SIDE> {
        &self.estimator
    }

    /// The boards entered by all searches so far.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// Whether the goal is `allowance` moves away, which the estimate must not exceed. If so, it
    /// adds those moves to `route`, last first.
    fn descend(
        &mut self,
        board: Board<SIDE>,
        summary: Summary,
        way_back: Option<Move>,
        allowance: usize,
        route: &mut Vec<Move>,
    ) -> bool {
        self.visits += 1;
        if allowance == 0 {
            return true;
        }
        for step in Move::ALL {
            let Some(next) = board.after(step).filter(|_| Some(step) != way_back) else { continue };
            let summary = self.estimator.update(summary, board, next);
            if self.estimator.bound(summary) < allowance
                && self.descend(next, summary, Some(step.opposite()), allowance - 1, route)
            {
                route.push(step);
                return true;
            }
        }
        false
    }
}
