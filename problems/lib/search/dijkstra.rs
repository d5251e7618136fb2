//! Dijkstra's algorithm: always go on from the cheapest state that has not been taken yet.

use super::frontier::Queue;
use super::heap::Heap;
use super::interner::Interner;
use super::numbering::Numbering;
use super::sum::sum;
use super::{Frontier, Routes, Space, Weight};
use std::ops::Add;

/// Dijkstra's algorithm, for moves whose weights are integers that are not negative. A cost has the
/// type `C` of the weights.
///
/// [`Frontier`] describes its methods and when they panic. A whole search takes O(E log E) time.
///
/// ```
/// use frontier::prelude::*;
///
/// let roads = [vec![(1, 7), (2, 2)], vec![], vec![(1, 3)]];
/// let mut search = Dijkstra::within(3).with_routes();
/// search.start(0);
/// while let Some((town, _cost)) = search.pop() {
///     for &(next, length) in &roads[town] {
///         search.push(next, length);
///     }
/// }
/// assert_eq!((search.cost(1), search.route(1)), (Some(5), Some(vec![0, 2, 1])));
/// ```
///
/// The compiler learns `C` from `push`. If a weight is worked out from the cost, it has nothing to
/// learn it from, so name the type:
///
/// ```
/// use frontier::prelude::*;
///
/// // A train leaves at each multiple of 10, and takes 3 to the next town.
/// let mut search = Dijkstra::<_, u64>::within(3);
/// search.start(0);
/// while let Some((town, time)) = search.pop() {
///     let wait = (10 - time % 10) % 10;
///     search.push((town + 1) % 3, wait + 3);
/// }
/// assert_eq!(search.cost(2), Some(13));
/// ```
pub type Dijkstra<N, C> = Frontier<N, Heap<C>>;

impl<S, N: Numbering<State = S>, C: Weight> Frontier<N, Heap<C>> {
    /// Offers a move from the state that was popped last to `state`. The weight is that of this one
    /// move, and not of the whole route. Nothing happens if `state` has a route that is as cheap. It
    /// takes O(log E) time.
    ///
    /// A route whose cost overflows `C` counts as more costly than all others. If a state has no
    /// other route, `pop` panics when that state's turn comes.
    ///
    /// # Panics
    ///
    /// If the weight is negative, if the state is outside the bounds, or if it is new and there is
    /// no popped state to move from.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = Dijkstra::within(3);
    /// search.start(0);
    /// search.pop();
    /// search.push(1, 200u8);
    /// search.push(2, 250);
    /// search.pop();
    /// search.push(2, 100); // 300 does not wrap around to 44.
    /// assert_eq!(search.pop(), Some((2, 250)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: S, weight: C) {
        assert!(weight >= C::default(), "a move has a negative cost");
        self.offer(state, self.queue.current.checked_sum(weight));
    }
}

/// The least cost from any of `starts` to each state. `successors` gives `(state, cost)` pairs.
///
/// It takes O(E log E) time. The costs need not be integers, and `C::default()` is zero. To stop at
/// a goal, use [`Dijkstra`].
///
/// # Panics
///
/// On a negative cost, and if a state's least cost overflows `C`. With overflow checks on, as in a
/// debug build, it can also panic where only a more costly route overflows.
///
/// ```
/// let roads = [vec![(1, 7), (2, 2)], vec![], vec![(1, 3)]];
/// let trips = frontier::search::dijkstra(0..3, [0], |&town| roads[town].iter().copied());
/// assert_eq!((trips.cost(&1), trips.route(&1)), (Some(5), Some(vec![0, 2, 1])));
/// ```
pub fn dijkstra<S: Clone, P: Space<S>, C, I>(
    space: P,
    starts: impl IntoIterator<Item = S>,
    mut successors: impl FnMut(&S) -> I,
) -> Routes<S, P, C>
where
    C: Copy + Ord + Default + Add<Output = C>,
    I: IntoIterator<Item = (S, C)>,
{
    let mut search = Dijkstra::new(Interner::new(space)).with_routes();
    for start in starts {
        search.start(start);
    }
    while let Some((state, cost)) = search.pop() {
        for (next, weight) in successors(&state) {
            assert!(weight >= C::default(), "a move has a negative cost");
            // The sum is at least as large as each of its terms. Testing those first avoids the
            // sums that are most likely to overflow, such as that of a move back to the parent.
            let number = search.states.add(&next);
            if search.queue.accepts(number, Some(weight.max(cost))) {
                search.offer(next, sum(cost, weight));
            }
        }
    }
    Routes { states: search.states, parents: search.parents.unwrap(), costs: search.queue.costs }
}
