//! A route walks to some launch point, then doubles d times, with single steps in between.
//!
//! A step that i doublings follow is worth ±2^i in the end. Two steps after a doubling can be
//! traded for one before it, so the steps after the launch are worth less than 2^d together: the
//! launch point is K / 2^d, rounded down or up. The gap that is left is closed in the fewest steps
//! by its non-adjacent form, the shortest way to write a number in the digits 1, 0 and -1. That
//! leaves two plans for each d, each priced in constant time: O(log K) in all.

use std::iter::{from_fn, once};

#[derive(Clone, Copy)]
pub struct Plan {
    farmer: u64,
    launch: u64,
    doublings: u32,
    /// Bit i is set for a step forward that i doublings follow.
    forward: u64,
    /// The same for a step back.
    back: u64,
}

impl Plan {
    /// A plan with the fewest steps. Both positions must be below 2^62.
    pub fn best(farmer: u64, cow: u64) -> Self {
        let mut best = Self::new(farmer, cow, cow, 0);
        // Once the launch point is at or behind the farmer, more doublings only add to the walk.
        for doublings in (1..).take_while(|d| cow >> (d - 1) > farmer) {
            for launch in [cow >> doublings, (cow >> doublings) + 1] {
                let plan = Self::new(farmer, cow, launch, doublings);
                best = std::cmp::min_by_key(best, plan, Self::steps);
            }
        }
        best
    }

    fn new(farmer: u64, cow: u64, launch: u64, doublings: u32) -> Self {
        let landing = launch << doublings;
        let gap = cow.abs_diff(landing);
        // gap = (3 gap - gap) / 2, and subtracting bit by bit gives the non-adjacent form.
        let (plus, minus) = (((3 * gap) & !gap) >> 1, (gap & !(3 * gap)) >> 1);
        let (forward, back) = if landing <= cow { (plus, minus) } else { (minus, plus) };
        Self { farmer, launch, doublings, forward, back }
    }

    pub fn steps(&self) -> u64 {
        let after_launch = self.doublings + (self.forward | self.back).count_ones();
        self.farmer.abs_diff(self.launch) + u64::from(after_launch)
    }

    /// Where the farmer stands, from first to last.
    pub fn positions(mut self) -> impl Iterator<Item = u64> {
        once(self.farmer).chain(from_fn(move || self.advance().then_some(self.farmer)))
    }

    /// Takes the plan's first step, if it has one.
    #[inline]
    fn advance(&mut self) -> bool {
        let digit = 1 << self.doublings;
        if self.farmer != self.launch {
            self.farmer = if self.farmer < self.launch { self.farmer + 1 } else { self.farmer - 1 };
            return true;
        }
        if self.forward & digit != 0 {
            self.forward ^= digit;
            self.farmer += 1;
        } else if self.back & digit != 0 {
            self.back ^= digit;
            self.farmer -= 1;
        } else if self.doublings > 0 {
            self.doublings -= 1;
            self.farmer *= 2;
        } else {
            return false;
        }
        self.launch = self.farmer;
        true
    }
}
