//! Breadth-first search with a closure for the moves.
//!
//! These functions are not built on `Bfs`, because `Bfs` queues a state's number and has to get the
//! state back from it. In a `Space` that takes twice as long, and needs states that can be cloned.

use super::space::{Space, Table};

/// The fewest moves from any of `starts` to each state. It takes O(V + E) time.
///
/// ```
/// let friends = [vec![1], vec![0, 2], vec![1], vec![]];
/// let steps = frontier::search::distances(0..4, [0], |&one| friends[one].iter().copied());
/// assert_eq!([0, 1, 2, 3].map(|one| steps.to(&one)), [Some(0), Some(1), Some(2), None]);
/// ```
#[inline]
pub fn distances<S, P: Space<S>, I: IntoIterator<Item = S>>(
    space: P,
    starts: impl IntoIterator<Item = S>,
    mut successors: impl FnMut(&S) -> I,
) -> Distances<S, P> {
    let mut table = space.into_table();
    let mut level: Vec<_> = starts.into_iter().filter(|start| table.set_if_new(start, 1)).collect();
    let mut next_level = Vec::new();
    // A state's note is its distance plus one, since 0 stands for a state that was not reached.
    let mut note = 1;
    while !level.is_empty() {
        note += 1;
        for state in &level {
            for next in successors(state) {
                if table.set_if_new(&next, note) {
                    next_level.push(next);
                }
            }
        }
        level.clear();
        std::mem::swap(&mut level, &mut next_level);
    }
    Distances(table)
}

/// The result of [`distances`]: the fewest moves to each state.
pub struct Distances<S, P: Space<S>>(P::Table<u32>);

impl<S, P: Space<S>> Distances<S, P> {
    /// The fewest moves to `state`, or `None` if it cannot be reached. It takes O(1) time.
    #[inline]
    pub fn to(&self, state: &S) -> Option<usize> {
        // The notes count from 1, since 0 stands for none.
        (self.0.note(state) as usize).checked_sub(1)
    }
}

/// A shortest route from any of `starts` to a goal, with both its ends, or `None` if there is none.
///
/// It stops at the first goal, so the states may be endless. It takes O(V + E) time.
///
/// ```
/// use frontier::search::bfs;
///
/// assert_eq!(bfs(0..10, [1], |&at| [at * 3 % 10], |&at| at == 7), Some(vec![1, 3, 9, 7]));
/// assert_eq!(bfs(0..10, [1], |&at| [at * 3 % 10], |&at| at == 5), None);
/// ```
#[inline]
pub fn bfs<S: Clone, I: IntoIterator<Item = S>>(
    space: impl Space<S>,
    starts: impl IntoIterator<Item = S>,
    mut successors: impl FnMut(&S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>> {
    let mut visited = space.into_table();
    // Each entry is a state and its parent's index in the queue. The indexes stay valid because
    // nothing is removed: `head` just moves on. A start is its own parent.
    let mut queue: Vec<_> =
        starts.into_iter().filter(|start| visited.set_if_new(start, true)).zip(0..).collect();
    let mut head = 0;
    while !is_goal(&queue.get(head)?.0) {
        for next in successors(&queue[head].0) {
            if visited.set_if_new(&next, true) {
                queue.push((next, head as u32));
            }
        }
        head += 1;
    }
    Some(route_to(&queue, head))
}

/// The route from a start to the state at the index `end`. Each entry of `tree` is a state and the
/// index of its parent, and a start is its own parent.
pub(super) fn route_to<S: Clone>(tree: &[(S, u32)], end: usize) -> Vec<S> {
    let mut route = vec![tree[end].0.clone()];
    let mut at = end;
    while tree[at].1 as usize != at {
        at = tree[at].1 as usize;
        route.push(tree[at].0.clone());
    }
    route.reverse();
    route
}
