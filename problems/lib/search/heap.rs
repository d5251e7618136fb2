//! The queue for moves of any cost: a binary heap, with the cheapest state on top.

use super::frontier::Queue;
use super::marks::{Marks, FINAL, NEW, OPEN};
use super::numbering::slot;
use super::sum::OVERFLOW;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The queue of a `Dijkstra`, with costs of the type `C`.
#[derive(Default)]
pub struct Heap<C: Ord> {
    /// Each entry is a cost and a state's number. A state that gets a cheaper route is added again,
    /// and its older entry is skipped when it comes up.
    waiting: BinaryHeap<(Reverse<C>, u32)>,
    marks: Marks,
    /// Each state's least cost so far. The value means nothing while the state's mark is `NEW`.
    pub costs: Vec<C>,
    /// The cost of the state that was popped last.
    pub current: C,
    /// The states that were offered at a cost that overflowed. That does no harm if they turn out to
    /// have another route.
    overflowed: Vec<usize>,
}

impl<C: Copy + Ord + Default> Queue for Heap<C> {
    type Cost = C;
    /// The cost of the whole route, or `None` if that overflows.
    type Offer = Option<C>;

    fn new(count: usize) -> Self {
        Self { costs: vec![C::default(); count], ..Self::default() }
    }

    fn start() -> Option<C> {
        Some(C::default())
    }

    #[inline]
    fn accepts(&self, number: usize, cost: Option<C>) -> bool {
        match self.marks.get(number) {
            OPEN => cost.is_some_and(|cost| cost < self.costs[number]),
            mark => mark == NEW,
        }
    }

    #[inline]
    fn insert(&mut self, number: usize, cost: Option<C>) {
        let Some(cost) = cost else { return self.overflowed.push(number) };
        self.marks.raise(number, OPEN);
        *slot(&mut self.costs, number) = cost;
        self.waiting.push((Reverse(cost), number as u32));
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, C)> {
        while let Some((Reverse(cost), number)) = self.waiting.pop() {
            let number = number as usize;
            if self.marks.get(number) == OPEN {
                self.marks.raise(number, FINAL);
                self.current = cost;
                return Some((number, cost));
            }
        }
        // A state whose only routes overflowed must not be reported as one that has no route at all.
        for number in self.overflowed.drain(..) {
            assert!(self.marks.get(number) == FINAL, "{OVERFLOW}");
        }
        None
    }

    fn cost(&self, number: usize) -> Option<C> {
        (self.marks.get(number) != NEW).then(|| self.costs[number])
    }
}
