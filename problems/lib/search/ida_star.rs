//! IDA*: rounds of depth-first search that turn back where a state's *total*, its cost so far plus
//! the estimate of the rest, exceeds a bound. Each round raises the bound to the least total at which
//! the last round turned back.

use super::sum::{sum, OVERFLOW};
use std::ops::Add;

/// A cheapest route from `start` to a goal, and its cost, or `None` if there is none.
///
/// It takes the same closures as [`astar`](super::astar()), but remembers only the current route. In
/// return it tries every route within the bound, so its time is exponential. It never enters a state
/// that is on the current route, so if there is no goal it ends only if the states are finite.
///
/// # Panics
///
/// On a negative cost, and if no goal is found but the cost of some route overflows `C`. With
/// overflow checks on, as in a debug build, it can panic on any sum that overflows.
///
/// ```
/// let hops = |&at: &i32| [(at + 5, 7), (at + 1, 2), (at - 1, 2)];
/// let found = frontier::search::ida_star(0, hops, |&at| (6 - at).abs(), |&at| at == 6);
/// assert_eq!(found, Some((vec![0, 5, 6], 9)));
/// ```
pub fn ida_star<S: PartialEq + Clone, C, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut estimate: impl FnMut(&S) -> C,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<(Vec<S>, C)>
where
    C: Copy + Ord + Default + Add<Output = C>,
    I: IntoIterator<Item = (S, C)>,
{
    if is_goal(&start) {
        return Some((vec![start], C::default()));
    }
    let mut next_bound = Some(estimate(&start));
    let mut has_overflowed = false;
    while let Some(bound) = next_bound.take() {
        // For each state of the route, its cost and the moves that it has left to try.
        let mut untried = vec![(C::default(), successors(&start).into_iter())];
        let mut route = vec![start.clone()];
        while let Some((cost, moves)) = untried.last_mut() {
            let Some((next, weight)) = moves.next() else {
                untried.pop();
                route.pop();
                continue;
            };
            assert!(weight >= C::default(), "a move has a negative cost");
            // Most moves onto the route lead straight back to the state before. Skipping those at
            // once saves a sum and an estimate.
            if route.iter().rev().nth(1) == Some(&next) {
                continue;
            }
            let is_on_route = || route.iter().rev().any(|state| *state == next);
            let cost = sum(*cost, weight);
            let total = cost.and_then(|cost| sum(cost, estimate(&next).max(C::default())));
            let (Some(cost), Some(total)) = (cost, total) else {
                if !is_on_route() {
                    has_overflowed = true;
                }
                continue;
            };
            // A total of `next_bound` or more is over the bound, and cannot lower the next one.
            if next_bound.is_some_and(|least| least <= total) || is_on_route() {
                continue;
            } else if total > bound {
                next_bound = Some(total);
            } else if is_goal(&next) {
                route.push(next);
                return Some((route, cost));
            } else {
                untried.push((cost, successors(&next).into_iter()));
                route.push(next);
            }
        }
    }
    assert!(!has_overflowed, "{OVERFLOW}");
    None
}
