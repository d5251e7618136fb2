//! The fewest steps to each state, in two bytes a state unless a route is very long.

use super::numbering::slot;

/// Each count is stored plus one, so that 0 stands for none. Its low and its high 16 bits are kept
/// in separate arrays. Few searches have a route of 65,535 steps, so `high` usually stays empty.
#[derive(Default)]
pub struct StepCounts {
    low: Vec<u16>,
    high: Vec<u16>,
}

impl StepCounts {
    pub fn new(states: usize) -> Self {
        Self { low: vec![0; states], high: Vec::new() }
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<usize> {
        let half = |halves: &[u16]| *halves.get(number).unwrap_or(&0) as usize;
        (half(&self.high) << 16 | half(&self.low)).checked_sub(1)
    }

    /// Sets a state's count. Call it only once for each state, since it never clears a high half.
    #[inline]
    pub fn set(&mut self, number: usize, steps: usize) {
        *slot(&mut self.low, number) = (steps + 1) as u16;
        if steps >= 0xffff {
            *slot(&mut self.high, number) = ((steps + 1) >> 16) as u16;
        }
    }
}
