//! How far a search has got with each state, in two bits a state.
//!
//! A search looks up a mark for every move. The marks are small enough to stay in the processor's
//! cache, where an array of costs would not.

use super::numbering::slot;

/// No route to the state is known.
pub const NEW: u32 = 0b00;
/// A route is known, but there may be a cheaper one.
pub const OPEN: u32 = 0b01;
/// The state's cost is final. This has the bit of `OPEN` too, so a mark only ever gains bits.
pub const FINAL: u32 = 0b11;

/// Each word holds the marks of 16 states, from its lowest bits up.
#[derive(Default)]
pub struct Marks(Vec<u32>);

impl Marks {
    #[inline]
    pub fn get(&self, number: usize) -> u32 {
        self.0.get(number / 16).map_or(NEW, |word| word >> (number % 16 * 2) & FINAL)
    }

    /// Moves the state on to `mark`. A state that is further on already keeps its mark.
    #[inline]
    pub fn raise(&mut self, number: usize, mark: u32) {
        *slot(&mut self.0, number / 16) |= mark << (number % 16 * 2);
    }
}
