//! 0-1 search: Dijkstra's algorithm with no heap. A state that a free move reaches joins those that
//! are being popped, and any other waits behind them all. That keeps the queue in order of cost.

use super::interner::Interner;
use super::levels::Levels;
use super::numbering::{slot, Numbering};
use super::{Frontier, Routes, Space};

/// 0-1 search, for when every move costs 0 or 1. A cost is a `usize`.
///
/// [`Frontier`] describes its methods and when they panic. A whole search takes O(V + E) time.
///
/// ```
/// use frontier::prelude::*;
///
/// // Doubling is free.
/// let mut search = ZeroOne::within(100);
/// search.start(1);
/// while let Some((at, _cost)) = search.pop() {
///     search.push(at * 2 % 100, 0);
///     search.push((at + 1) % 100, 1);
/// }
/// assert_eq!(search.cost(33), Some(1));
/// ```
#[doc(alias = "Bfs01")]
pub type ZeroOne<N> = Frontier<N, Levels<true>>;

impl<S, N: Numbering<State = S>> Frontier<N, Levels<true>> {
    /// Offers a move from the state that was popped last to `state`. The weight is 0 or 1 of any
    /// integer type, or a `bool` that is true if the move costs 1. Nothing happens if `state` has a
    /// route that is as cheap. It takes amortized O(1) time.
    ///
    /// # Panics
    ///
    /// On any other weight, if the state is outside the bounds, or if it is new and there is no
    /// popped state to move from.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = ZeroOne::within(9);
    /// search.start(4);
    /// search.pop();
    /// search.push(5, 1);
    /// search.push(6, false);
    /// assert_eq!([search.pop(), search.pop()], [Some((6, 0)), Some((5, 1))]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: S, weight: impl TryInto<usize>) {
        let Ok(weight @ (0 | 1)) = weight.try_into() else { panic!("a weight is not 0 or 1") };
        self.offer(state, weight);
    }
}

/// The least cost from any of `starts` to each state. `successors` gives `(state, cost)` pairs.
///
/// It takes O(V + E) time, and panics on a cost other than 0 or 1.
///
/// ```
/// // Doubling is free.
/// let moves = |&at: &usize| [(at * 2 % 100, 0), ((at + 1) % 100, 1)];
/// assert_eq!(frontier::search::zero_one(0..100, [1], moves).cost(&33), Some(1));
/// ```
pub fn zero_one<S: Clone, P: Space<S>, I: IntoIterator<Item = (S, usize)>>(
    space: P,
    starts: impl IntoIterator<Item = S>,
    mut successors: impl FnMut(&S) -> I,
) -> Routes<S, P, usize> {
    let mut search = ZeroOne::new(Interner::new(space)).with_routes();
    for start in starts {
        search.start(start);
    }
    // `Routes` also serves `dijkstra`, and so wants the costs in a plain array.
    let mut costs = Vec::new();
    while let Some((state, cost)) = search.pop() {
        *slot(&mut costs, search.current.unwrap()) = cost;
        for (next, weight) in successors(&state) {
            search.push(next, weight);
        }
    }
    Routes { states: search.states, parents: search.parents.unwrap(), costs }
}
