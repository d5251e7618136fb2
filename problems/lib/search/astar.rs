//! A*: always go on from the state with the least *total*, which is its cost so far plus the
//! estimate of the rest.

use super::bfs_functions::route_to;
use super::space::{Space, Table};
use super::sum::{sum, OVERFLOW};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Add;

/// A cheapest route from any of `starts` to a goal, and its cost, or `None` if there is none.
///
/// `successors` gives `(state, cost)` pairs. `estimate` must never exceed the cost that is left. If
/// it also never falls by more than a move costs, the search takes O(E log E) time; otherwise it may
/// go on from a state several times.
///
/// # Panics
///
/// On a negative cost, and if no goal is found but there are states whose costs overflow `C`. With
/// overflow checks on, as in a debug build, it can panic on any sum that overflows.
///
/// ```
/// use frontier::search::{astar, Hashed};
///
/// let hops = |&at: &i32| [(at + 1, 2), (at + 5, 7), (at - 1, 2)];
/// let found = astar(Hashed, [0], hops, |&at| (6 - at).abs(), |&at| at == 6);
/// assert_eq!(found.map(|(route, cost)| (route.len(), cost)), Some((3, 9)));
/// ```
pub fn astar<S: Clone, C, I>(
    space: impl Space<S>,
    starts: impl IntoIterator<Item = S>,
    mut successors: impl FnMut(&S) -> I,
    mut estimate: impl FnMut(&S) -> C,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<(Vec<S>, C)>
where
    C: Copy + Ord + Default + Add<Output = C>,
    I: IntoIterator<Item = (S, C)>,
{
    let zero = C::default();
    // `tree` lists each state that was reached with its parent's index there, and `costs` has the
    // same order. `indexes` holds each state's own index plus one.
    let mut indexes = space.into_table::<u32>();
    let mut tree = Vec::new();
    let mut costs = Vec::new();
    let mut heap = BinaryHeap::new();
    // The states that a move reached at a cost that overflowed.
    let mut overflowed = Vec::new();
    // Each round tries the `moves` from the state at `parent`, which was reached at `cost`. In the
    // first round the starts stand in for them, as free moves with no parent.
    let mut moves: Vec<_> = starts.into_iter().map(|start| (start, zero)).collect();
    let mut parent = None;
    let mut cost = zero;
    loop {
        for (state, weight) in moves.drain(..) {
            assert!(weight >= zero, "a move has a negative cost");
            // A new state goes at the end of the tree.
            let at = (indexes.note(&state) as usize).checked_sub(1).unwrap_or(tree.len());
            let is_better = |cost| costs.get(at).map_or(true, |&known| cost < known);
            // A sum is at least as large as each of its terms. Testing those first avoids the sums
            // that are most likely to overflow.
            if !is_better(weight.max(cost)) {
                continue;
            }
            match sum(cost, weight) {
                Some(cost) if is_better(cost) => {
                    // A total that overflows is `None`, and so goes last. Of equal totals, the state
                    // with the highest cost has the least estimate, and goes first.
                    let total = sum(cost, estimate(&state).max(zero));
                    heap.push((total.map(Reverse), cost, Reverse(at)));
                    indexes.set(&state, at as u32 + 1);
                    put(&mut tree, at, (state, parent.unwrap_or(at) as u32));
                    put(&mut costs, at, cost);
                }
                Some(_) => {}
                None => overflowed.push(state),
            }
        }
        let Some((_, reached_at, Reverse(at))) = heap.pop() else { break };
        // Any other entry is stale: a cheaper route to its state has been found since.
        if reached_at == costs[at] {
            if is_goal(&tree[at].0) {
                return Some((route_to(&tree, at), reached_at));
            }
            moves.extend(successors(&tree[at].0));
            parent = Some(at);
            cost = reached_at;
        }
    }
    // A state that only an overflowing route reaches might have led to a goal.
    assert!(overflowed.iter().all(|state| indexes.note(state) != 0), "{OVERFLOW}");
    None
}

/// Replaces the value at the index `at`, or appends it if `at` is the length.
fn put<T>(values: &mut Vec<T>, at: usize, value: T) {
    match values.get_mut(at) {
        Some(old) => *old = value,
        None => values.push(value),
    }
}
