//! IDA*: depth-first searches with a rising allowance of moves, which turn back wherever the
//! estimate says that the rest of the allowance is too little.
//!
//! The estimate is never too high, so the first allowance that succeeds is the fewest moves. Routes
//! are tried in dictionary order, so the one found is the first of the shortest. It holds nothing
//! but the current route, of at most 80 moves.

use super::{Board, Move};

/// A lower bound on the moves to the goal, which is kept up to date move by move.
pub trait Estimate<const SIDE: usize> {
    /// All that the bound needs to know of a board.
    type Summary;

    fn summarise(&self, board: Board<SIDE>) -> Self::Summary;

    /// The summary once `tile` has slid between two cells, if the bound is then below `allowance`.
    fn update(
        &self,
        summary: &Self::Summary,
        tile: usize,
        cells: [usize; 2],
        allowance: usize,
    ) -> Option<Self::Summary>;

    /// It is 0 only at the goal, and falls short of the truth by an even number.
    fn bound(&self, summary: &Self::Summary) -> usize;

    /// The bound for a board that has no summary yet.
    fn at_least(&self, board: Board<SIDE>) -> usize {
        self.bound(&self.summarise(board))
    }
}

pub struct Search<const SIDE: usize, E> {
    goal: Board<SIDE>,
    estimator: E,
    visits: u64,
    visit_limit: u64,
    /// The moves found, last first.
    route: Vec<Move>,
}

impl<const SIDE: usize, E: Estimate<SIDE>> Search<SIDE, E> {
    pub fn new(estimator: E, goal: Board<SIDE>) -> Self {
        Self { goal, estimator, visits: 0, visit_limit: 0, route: Vec::new() }
    }

    /// The first shortest route in the order of [`Move::ALL`], if there is a route.
    pub fn find_route(&mut self, board: Board<SIDE>) -> Option<Vec<Move>> {
        board.can_reach(self.goal).then(|| self.route_within(board, u64::MAX))?
    }

    /// The first shortest route of a solvable board, unless the visits pass the limit first.
    pub fn route_within(&mut self, board: Board<SIDE>, visit_limit: u64) -> Option<Vec<Move>> {
        self.visit_limit = visit_limit;
        let summary = self.estimator.summarise(board);
        let mut allowances = (self.estimator.bound(&summary)..).step_by(2);
        allowances.find(|&allowance| self.descend(board, &summary, None, allowance));
        let route = self.route.drain(..).rev().collect();
        (self.visits <= visit_limit).then_some(route)
    }

    pub fn estimator(&self) -> &E {
        &self.estimator
    }

    /// The boards entered by all searches so far.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// Whether the search is over: out of visits, or at the goal after `allowance` moves, which it
    /// then adds to the route. The estimate must not exceed `allowance`.
    fn descend(
        &mut self,
        board: Board<SIDE>,
        summary: &E::Summary,
        way_back: Option<Move>,
        allowance: usize,
    ) -> bool {
        self.visits += 1;
        if allowance == 0 || self.visits > self.visit_limit {
            return true;
        }
        for step in Move::ALL {
            let Some(next) = board.after(step).filter(|_| Some(step) != way_back) else { continue };
            let (tile, cells) = (board.tile(next.blank()), [next.blank(), board.blank()]);
            if let Some(summary) = &self.estimator.update(summary, tile, cells, allowance) {
                if self.descend(next, summary, Some(step.opposite()), allowance - 1) {
                    self.route.push(step);
                    return true;
                }
            }
        }
        false
    }
}
