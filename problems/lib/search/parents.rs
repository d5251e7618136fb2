//! Each state's *parent*, which is the state from which it was reached. Following the parents gives
//! a route backwards.

use super::numbering::{slot, Numbering};

/// By each state's number, the number of its parent plus one. A start is its own parent, and a
/// state that was not reached has 0.
pub struct Parents(Vec<u32>);

impl Parents {
    pub fn new(count: usize) -> Self {
        Self(vec![0; count])
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<usize> {
        (*self.0.get(number)? as usize).checked_sub(1)
    }

    #[inline]
    pub fn set(&mut self, number: usize, parent: usize) {
        *slot(&mut self.0, number) = parent as u32 + 1;
    }

    /// The states from a start to the one that has this number, if that was reached.
    pub fn route<N: Numbering>(&self, states: &N, mut number: usize) -> Option<Vec<N::State>> {
        let mut route = Vec::new();
        loop {
            let parent = self.get(number)?;
            route.push(states.state(number));
            if parent == number {
                route.reverse();
                return Some(route);
            }
            number = parent;
        }
    }
}
