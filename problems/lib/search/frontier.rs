//! What `Bfs`, `ZeroOne` and `Dijkstra` share, which is all but their queues and their `push`.

use super::numbering::Numbering;
use super::parents::Parents;
use super::{Bounds, HashedStates, Within};
use std::borrow::Borrow;
use std::hash::Hash;

/// Keeps the cost of each state, and serves the cheapest first. It knows a state by its number.
///
/// A move reaches the queue as an *offer*, which the queue accepts only if it improves on the best
/// route to that state so far.
pub trait Queue {
    /// What `pop` reports.
    type Cost;
    /// What the queue needs to know of a move.
    type Offer: Copy;

    /// An empty queue, sized for the numbers below `count`. It grows if a larger number comes.
    fn new(count: usize) -> Self;

    /// The offer that makes a state a start.
    fn start() -> Self::Offer;

    /// Whether the offer is better than what is known of the state.
    fn accepts(&self, number: usize, offer: Self::Offer) -> bool;

    /// Takes an offer that `accepts` has agreed to.
    fn insert(&mut self, number: usize, offer: Self::Offer);

    /// Takes the cheapest waiting state, and gives its number and its cost.
    fn pop(&mut self) -> Option<(usize, Self::Cost)>;

    /// The least cost of the state so far, or `None` if it has not been reached.
    fn cost(&self, number: usize) -> Option<Self::Cost>;
}

/// A search whose loop you write yourself. It holds the *frontier*, which is the states that have
/// been reached and wait for their turn, and it remembers the cost of every state.
///
/// Use it by one of its three names, which differ only in `push`: [`Bfs`](super::Bfs),
/// [`ZeroOne`](super::ZeroOne) and [`Dijkstra`](super::Dijkstra).
///
/// ```
/// use frontier::prelude::*;
///
/// // From 5 to 17, by steps of one and by doubling.
/// let mut search = Bfs::hashed().with_routes();
/// search.start(5);
/// while let Some((at, _steps)) = search.pop() {
///     if at == 17 {
///         break;
///     }
///     search.push(at - 1);
///     search.push(at + 1);
///     search.push(2 * at);
/// }
/// assert_eq!(search.cost(17), Some(4));
/// assert_eq!(search.route(17), Some(vec![5, 4, 8, 16, 17]));
/// ```
pub struct Frontier<N, Q> {
    pub(super) states: N,
    pub(super) queue: Q,
    /// This is `None` unless `with_routes` has been called.
    pub(super) parents: Option<Parents>,
    /// The number of the state that was popped last, while the loop runs.
    pub(super) current: Option<usize>,
}

impl<B: Bounds, Q: Queue> Frontier<Within<B>, Q> {
    /// A search over the states within these [`Bounds`]. It keeps arrays, and so is several times
    /// quicker than [`hashed`](Self::hashed). It takes memory in proportion to the bounds.
    ///
    /// # Panics
    ///
    /// If the bounds hold 2³² − 1 states or more. Any method that is given a state outside the
    /// bounds panics too, and names both.
    ///
    /// ```should_panic
    /// use frontier::prelude::*;
    ///
    /// let mut search = Bfs::within((3, 4));
    /// search.start((0, 4)); // the state (0, 4) is outside the bounds (3, 4)
    /// ```
    pub fn within(bounds: B) -> Self {
        Self::new(Within::new(bounds))
    }
}

impl<S: Hash + Eq + Clone, Q: Queue> Frontier<HashedStates<S>, Q> {
    /// A search over any states, in a hash table. It takes memory only for the states that it
    /// reaches, which must be fewer than 2³² − 1. It takes O(1) time and never panics.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = Bfs::hashed();
    /// search.start(String::from("ab"));
    /// assert_eq!(search.pop(), Some((String::from("ab"), 0)));
    /// ```
    pub fn hashed() -> Self {
        Self::new(HashedStates::new())
    }
}

impl<S, N: Numbering<State = S>, Q: Queue> Frontier<N, Q> {
    pub(super) fn new(states: N) -> Self {
        Self { queue: Q::new(states.count()), states, parents: None, current: None }
    }

    /// Makes the search remember from where it reached each state, which [`route`](Self::route)
    /// needs. That takes 4 more bytes a state.
    ///
    /// # Panics
    ///
    /// This method never panics, but `route` panics for a state that was reached before this call.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = Bfs::within(9).with_routes();
    /// search.start(4);
    /// assert_eq!(search.route(4), Some(vec![4]));
    /// ```
    pub fn with_routes(mut self) -> Self {
        self.parents = Some(Parents::new(self.states.count()));
        self
    }

    /// Adds a state at no cost, unless it has been reached already. There may be several starts.
    /// It takes as long as a `push`.
    ///
    /// Once `pop` has given `None`, you can start again elsewhere. What was reached before keeps its
    /// cost and does not come again, so a loop over all states visits one component after another.
    /// For the costs from another source, make a new search.
    ///
    /// # Panics
    ///
    /// During a search, which is after `pop` has given a state and before it has given `None`. A
    /// `break` does not end it.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = Bfs::within(9);
    /// search.start(4);
    /// search.start(7);
    /// search.start(4);
    /// assert_eq!([search.pop(), search.pop(), search.pop()], [Some((4, 0)), Some((7, 0)), None]);
    /// ```
    #[track_caller]
    pub fn start(&mut self, state: S) {
        assert!(self.current.is_none(), "start() during a search: use push() or a new search");
        // A start is offered as a move from itself, and so becomes its own parent.
        self.current = Some(self.states.add(&state));
        self.offer(state, Q::start());
        self.current = None;
    }

    /// Takes the cheapest state that has not been taken yet, and gives it with its least cost. Each
    /// state comes once. Which of several equally cheap states comes first is the same in every run.
    ///
    /// It takes amortized O(1) time, or O(log E) for `Dijkstra`.
    ///
    /// # Panics
    ///
    /// For `Dijkstra`, if the next state's cost is too large for the type of the weights.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = Bfs::within(9);
    /// search.start(4);
    /// assert_eq!(search.pop(), Some((4, 0)));
    /// search.push(5);
    /// search.push(4);
    /// assert_eq!([search.pop(), search.pop()], [Some((5, 1)), None]);
    /// ```
    #[inline]
    pub fn pop(&mut self) -> Option<(S, Q::Cost)> {
        self.current = None;
        let (number, cost) = self.queue.pop()?;
        self.current = Some(number);
        Some((self.states.state(number), cost))
    }

    /// The cost of the best route to `state` so far, or `None` if it has not been reached. It takes
    /// a state or a reference to one, and O(1) time.
    ///
    /// The cost is final once the state has been popped, and for `Bfs` it always is. So if you break
    /// out of a `ZeroOne` or a `Dijkstra`, a state that still waits may have a cheaper route.
    ///
    /// # Panics
    ///
    /// If the state is outside the bounds.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = Dijkstra::within(3);
    /// search.start(0);
    /// search.pop();
    /// search.push(1, 70);
    /// assert_eq!([search.cost(0), search.cost(&1), search.cost(2)], [Some(0), Some(70), None]);
    /// ```
    #[track_caller]
    pub fn cost(&self, state: impl Borrow<S>) -> Option<Q::Cost> {
        self.queue.cost(self.states.find(state.borrow())?)
    }

    /// A route of that [`cost`](Self::cost) from a start to `state`, with both its ends, or `None`
    /// if the state has not been reached. It takes time in proportion to the route's length.
    ///
    /// # Panics
    ///
    /// If the search was made without [`with_routes`](Self::with_routes), or the state is outside
    /// the bounds.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let mut search = Bfs::within(10).with_routes();
    /// search.start(1);
    /// while let Some((at, _)) = search.pop() {
    ///     search.push(at * 3 % 10);
    /// }
    /// assert_eq!([search.route(7), search.route(5)], [Some(vec![1, 3, 9, 7]), None]);
    /// ```
    #[track_caller]
    pub fn route(&self, state: impl Borrow<S>) -> Option<Vec<S>> {
        const MISTAKE: &str = "route() needs with_routes() before start()";
        let parents = self.parents.as_ref().expect(MISTAKE);
        let number = self.states.find(state.borrow())?;
        // A state can have a number without having been reached.
        self.queue.cost(number)?;
        Some(parents.route(&self.states, number).expect(MISTAKE))
    }

    /// Queues `state` if the offer improves on its best route so far. Every `push` calls this.
    #[inline]
    #[track_caller]
    pub(super) fn offer(&mut self, state: S, offer: Q::Offer) {
        let number = self.states.add(&state);
        if self.queue.accepts(number, offer) {
            self.states.replace(number, state);
            self.insert(number, offer);
        }
    }

    /// Queues a state whose offer was accepted, and notes its parent.
    ///
    /// This is never inlined, so that the user's loop over the moves stays small enough for the
    /// compiler to unroll.
    #[inline(never)]
    fn insert(&mut self, number: usize, offer: Q::Offer) {
        let parent = self.current.expect("push() outside the loop: use start()");
        self.queue.insert(number, offer);
        if let Some(parents) = &mut self.parents {
            parents.set(number, parent);
        }
    }
}
