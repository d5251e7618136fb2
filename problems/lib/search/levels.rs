//! The queue for moves that cost 0 or 1. A *level* is all the states of one cost.
//!
//! Only two levels can be waiting at a time: the one that is being popped, and the next. So the
//! queue holds bare numbers, and never has to look a cost up.

use super::frontier::Queue;
use super::marks::{Marks, FINAL, NEW, OPEN};
use super::step_counts::StepCounts;

/// The queue of a `Bfs` or a `ZeroOne`.
///
/// `HAS_FREE_MOVES` changes nothing here. It only makes those two different types, so that each can
/// have its own `push`.
#[derive(Default)]
pub struct Levels<const HAS_FREE_MOVES: bool> {
    /// A state is `OPEN` in the next level, and `FINAL` once it is in this one.
    marks: Marks,
    /// The states of this level and of the next, so a move's weight is the index of the list that
    /// it adds to. This level is popped from its end.
    waiting: [Vec<u32>; 2],
    /// The cost of the next level. The starts are the next level while this is 0.
    next_cost: usize,
    /// The costs of the states that have been popped.
    costs: StepCounts,
}

impl<const HAS_FREE_MOVES: bool> Queue for Levels<HAS_FREE_MOVES> {
    type Cost = usize;
    /// The move's weight, 0 or 1.
    type Offer = usize;

    fn new(count: usize) -> Self {
        Self { costs: StepCounts::new(count), ..Self::default() }
    }

    /// A start joins the next level, whose cost is 0 before the first `pop`.
    fn start() -> usize {
        1
    }

    #[inline]
    fn accepts(&self, number: usize, weight: usize) -> bool {
        self.marks.get(number) < mark_for(weight)
    }

    #[inline]
    fn insert(&mut self, number: usize, weight: usize) {
        self.marks.raise(number, mark_for(weight));
        self.waiting[weight].push(number as u32);
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, usize)> {
        if self.waiting[0].is_empty() {
            self.begin_next_level();
        }
        let number = self.waiting[0].pop()? as usize;
        let cost = self.next_cost - 1;
        self.costs.set(number, cost);
        Some((number, cost))
    }

    fn cost(&self, number: usize) -> Option<usize> {
        match self.marks.get(number) {
            NEW => None,
            OPEN => Some(self.next_cost),
            // A state with no cost stored has not been popped yet, and so waits in this level.
            _ => self.costs.get(number).or_else(|| Some(self.next_cost - 1)),
        }
    }
}

impl<const HAS_FREE_MOVES: bool> Levels<HAS_FREE_MOVES> {
    /// Makes the next level the current one.
    fn begin_next_level(&mut self) {
        let [level, next] = &mut self.waiting;
        // The order is turned round, so that the first to have come is the first to be popped.
        for number in next.drain(..).rev() {
            // A free move may have brought the state forward into the level that has just ended.
            if self.marks.get(number as usize) == OPEN {
                self.marks.raise(number as usize, FINAL);
                level.push(number);
            }
        }
        // When nothing is left, the costs of any later starts count from 0 again.
        self.next_cost = if level.is_empty() { 0 } else { self.next_cost + 1 };
    }
}

/// The mark that a move of this weight gives a state. A free move puts it in this level, where no
/// later move can beat its cost.
#[inline]
fn mark_for(weight: usize) -> u32 {
    if weight == 0 {
        FINAL
    } else {
        OPEN
    }
}
