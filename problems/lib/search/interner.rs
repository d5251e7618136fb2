//! Lets a frontier run in a `Space`, by numbering its states in the order in which they are reached.

use super::numbering::Numbering;
use super::space::{Space, Table};

/// Gives each state the next free number when it first comes, and keeps the state under that number.
pub struct Interner<S, P: Space<S>> {
    /// Each state's number plus one, or 0 if it has none yet.
    numbers: P::Table<u32>,
    /// A state's number is its index here.
    states: Vec<S>,
}

impl<S, P: Space<S>> Interner<S, P> {
    pub fn new(space: P) -> Self {
        Self { numbers: space.into_table(), states: Vec::new() }
    }
}

impl<S: Clone, P: Space<S>> Numbering for Interner<S, P> {
    type State = S;

    fn count(&self) -> usize {
        self.states.len()
    }

    #[inline]
    fn find(&self, state: &S) -> Option<usize> {
        (self.numbers.note(state) as usize).checked_sub(1)
    }

    #[inline]
    fn add(&mut self, state: &S) -> usize {
        self.find(state).unwrap_or_else(|| {
            self.states.push(state.clone());
            self.numbers.set(state, self.count() as u32);
            self.count() - 1
        })
    }

    #[inline]
    fn replace(&mut self, number: usize, state: S) {
        self.states[number] = state;
    }

    fn state(&self, number: usize) -> S {
        self.states[number].clone()
    }
}
