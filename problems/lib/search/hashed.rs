//! Numbers any states in the order in which they come, and finds them again by their hashes.

use super::hasher::Seed;
use super::numbering::Numbering;
use std::hash::{Hash, Hasher};

/// The states of a search that was made by [`hashed`](super::Frontier::hashed). You need the name
/// only to write down the type of such a search.
///
/// ```
/// use frontier::prelude::*;
///
/// let search: Bfs<HashedStates<char>> = Bfs::hashed();
/// assert_eq!(search.cost('a'), None);
/// ```
pub struct HashedStates<S> {
    /// A state's number is its index here.
    states: Vec<S>,
    /// A hash table with linear probing. Each slot holds a state's hash and its number, and an
    /// empty one has the hash 0. A `HashMap` would need a second copy of each state for its key.
    slots: Vec<(u32, u32)>,
    /// The seed differs from run to run, so no input can be built to slow the table down.
    seed: Seed,
}

impl<S: Hash> HashedStates<S> {
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), slots: vec![(0, 0); 16], seed: Seed::random() }
    }

    /// The state's hash. It is never 0, because 0 marks an empty slot.
    #[inline]
    fn hash(&self, state: &S) -> u32 {
        let mut hasher = self.seed;
        state.hash(&mut hasher);
        (hasher.finish() as u32).max(1)
    }

    /// The index of the slot whose state has this hash and is accepted by `is_wanted`, or
    /// else of the empty slot where such a state belongs.
    #[inline]
    fn probe(&self, hash: u32, is_wanted: impl Fn(&S) -> bool) -> usize {
        let mut at = hash as usize;
        loop {
            // The table's length is a power of two, so this wraps around at its end.
            at &= self.slots.len() - 1;
            let (other, number) = self.slots[at];
            if other == 0 || (other == hash && is_wanted(&self.states[number as usize])) {
                return at;
            }
            at += 1;
        }
    }

    /// Doubles the table.
    fn grow(&mut self) {
        let larger = vec![(0, 0); 2 * self.slots.len()];
        for (hash, number) in std::mem::replace(&mut self.slots, larger) {
            if hash != 0 {
                // The states all differ, so each just needs an empty slot.
                let at = self.probe(hash, |_| false);
                self.slots[at] = (hash, number);
            }
        }
    }
}

impl<S: Hash + Eq + Clone> Numbering for HashedStates<S> {
    type State = S;

    fn count(&self) -> usize {
        self.states.len()
    }

    fn find(&self, state: &S) -> Option<usize> {
        let (hash, number) = self.slots[self.probe(self.hash(state), |known| known == state)];
        (hash != 0).then_some(number as usize)
    }

    #[inline]
    fn add(&mut self, state: &S) -> usize {
        if self.count() > self.slots.len() / 4 * 3 {
            self.grow();
        }
        let hash = self.hash(state);
        let at = self.probe(hash, |known| known == state);
        if self.slots[at].0 == 0 {
            self.slots[at] = (hash, self.count() as u32);
            self.states.push(state.clone());
        }
        self.slots[at].1 as usize
    }

    fn state(&self, number: usize) -> S {
        self.states[number].clone()
    }
}
