//! The distance of every 3×3 board, a byte each, from one breadth-first search out of the goal.
//!
//! Moves can be undone, so the distance from the goal is also the distance to it. Always taking the
//! first move that gets closer gives the first shortest route in dictionary order.

use super::numbering::Numbering;
use super::{Board, Move};
use std::iter::from_fn;

const UNSEEN: u8 = u8::MAX;

pub struct Table {
    numbering: Numbering,
    /// `UNSEEN` for the boards that cannot reach the goal.
    distances: Vec<u8>,
}

impl Table {
    pub fn new(goal: Board<3>) -> Self {
        let mut table =
            Self { numbering: Numbering::new(), distances: vec![UNSEEN; Numbering::BOARDS] };
        table.distances[table.numbering.index(goal)] = 0;
        // A layer is grouped by the blank's cell, so that boards with the same moves come together.
        let [mut layer, mut next_layer]: [[Vec<Board<3>>; 9]; 2] = Default::default();
        layer[goal.blank()].push(goal);
        let mut distance = 0;
        while layer.iter().any(|boards| !boards.is_empty()) {
            distance += 1;
            for boards in layer.iter_mut().filter(|boards| !boards.is_empty()) {
                for step in Move::ALL {
                    let Some(first) = boards[0].after(step) else { continue };
                    table.visit(boards, step, distance, &mut next_layer[first.blank()]);
                }
                boards.clear();
            }
            std::mem::swap(&mut layer, &mut next_layer);
        }
        table
    }

    /// Gives `distance` to the unseen boards that `step` leads to, and adds them to `found`.
    fn visit(&mut self, boards: &[Board<3>], step: Move, distance: u8, found: &mut Vec<Board<3>>) {
        // Every board is written and only the new ones kept, since a branch could not be predicted.
        let mut kept = found.len();
        found.resize(kept + boards.len(), boards[0]);
        let (slots, distances) = (&mut found[..], &mut self.distances[..]);
        for next in boards.iter().filter_map(|board| board.after(step)) {
            let known = &mut distances[self.numbering.index(next)];
            slots[kept] = next;
            kept += usize::from(*known == UNSEEN);
            *known = distance.min(*known);
        }
        found.truncate(kept);
    }

    /// The fewest moves for a board that can reach the goal.
    #[inline]
    pub fn distance(&self, board: Board<3>) -> usize {
        self.distances[self.numbering.index(board)].into()
    }

    #[inline]
    pub fn fewest_moves(&self, board: Board<3>) -> Option<usize> {
        Some(self.distance(board)).filter(|&distance| distance != usize::from(UNSEEN))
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
