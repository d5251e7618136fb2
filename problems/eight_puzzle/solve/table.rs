//! The distance of every 3×3 board, a byte each, from one breadth-first search out of the goal.
//!
//! Moves can be undone, so the distance from the goal is also the distance to it. Always taking the
//! first move that gets closer gives the first shortest route in dictionary order.

use super::{Board, Move};
use std::iter::from_fn;

const UNSEEN: u8 = u8::MAX;

pub struct Table {
    goal: Board<3>,
    distances: Vec<u8>,
}

impl Table {
    pub fn new(goal: Board<3>) -> Self {
        let mut distances = vec![UNSEEN; Board::REACHABLE];
        distances[goal.index()] = 0;
        let (mut layer, mut next_layer, mut distance) = (vec![goal], Vec::new(), 0);
        while !layer.is_empty() {
            distance += 1;
            for step in Move::ALL {
                for next in layer.iter().filter_map(|board| board.after(step)) {
                    let known = &mut distances[next.index()];
                    if *known == UNSEEN {
                        *known = distance;
                        next_layer.push(next);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next_layer);
            next_layer.clear();
        }
        Self { goal, distances }
    }

    /// The fewest moves for a board that can reach the goal.
    pub fn distance(&self, board: Board<3>) -> usize {
        self.distances[board.index()].into()
    }

    pub fn fewest_moves(&self, board: Board<3>) -> Option<usize> {
        board.can_reach(self.goal).then(|| self.distance(board))
    }

    /// The first shortest route in the order of [`Move::ALL`], if there is a route.
    pub fn shortest_route(&self, mut board: Board<3>) -> Option<Vec<Move>> {
        let mut distance = self.fewest_moves(board)?;
        let take_a_step_closer = || {
            let mut options = Move::ALL.iter().filter_map(|&step| Some((step, board.after(step)?)));
            let (step, next) = options.find(|&(_, next)| self.distance(next) < distance)?;
            (board, distance) = (next, distance - 1);
            Some(step)
        };
        Some(from_fn(take_a_step_closer).collect())
    }
}
