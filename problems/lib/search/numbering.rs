//! A search gives each state a number, and keeps what it knows of the states in arrays.

/// Gives states numbers that count from 0. The numbers stay below 2³² − 1.
pub trait Numbering {
    type State;

    /// How long an array must be to hold the numbers so far.
    fn count(&self) -> usize;

    /// The number of `state`, or `None` if it has none yet.
    fn find(&self, state: &Self::State) -> Option<usize>;

    /// The number of `state`, which gets one if it has none. The default suits a numbering in which
    /// every state has its number from the start.
    #[inline]
    #[track_caller]
    fn add(&mut self, state: &Self::State) -> usize {
        self.find(state).unwrap()
    }

    /// Makes `state` the one that stands for its number, since the cheapest route so far leads to it.
    /// That matters only where different states share a number, as they can in a `Numbered` space.
    fn replace(&mut self, _number: usize, _state: Self::State) {}

    /// The state that has this number.
    fn state(&self, number: usize) -> Self::State;
}

/// Gives `&mut values[number]`, after growing the array with default values if it is too short.
#[inline]
pub fn slot<T: Clone + Default>(values: &mut Vec<T>, number: usize) -> &mut T {
    if number >= values.len() {
        // Growing by one at a time would slow down a search whose numbers come in order.
        values.resize(number + 256, T::default());
    }
    &mut values[number]
}
