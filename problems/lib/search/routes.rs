//! The result of the functions `dijkstra` and `zero_one`.

use super::interner::Interner;
use super::numbering::Numbering;
use super::parents::Parents;
use super::Space;

/// The least cost of each state and a route of that cost, as [`dijkstra`](super::dijkstra()) or
/// [`zero_one`](super::zero_one()) has found them.
pub struct Routes<S, P: Space<S>, C> {
    pub(super) states: Interner<S, P>,
    pub(super) parents: Parents,
    pub(super) costs: Vec<C>,
}

impl<S: Clone, P: Space<S>, C: Copy + Ord> Routes<S, P, C> {
    /// The least cost of reaching `state`, or `None` if it cannot be reached. It takes O(1) time.
    pub fn cost(&self, state: &S) -> Option<C> {
        Some(self.costs[self.states.find(state)?])
    }

    /// A route of that cost, from a start to `state`. It takes time in proportion to its length.
    pub fn route(&self, state: &S) -> Option<Vec<S>> {
        self.parents.route(&self.states, self.states.find(state)?)
    }
}
