//! Bidirectional search: two breadth-first searches that meet in the middle.

use super::bfs_functions::route_to;
use super::space::{Space, Table};

/// A shortest route from `start` to `goal`, with both, or `None` if there is none.
///
/// `predecessors` gives the states that have a move to a state. Where every move can be undone,
/// pass `successors` twice. It takes O(V + E) time, but V is smaller than for a search from one
/// end: if each state has b moves and the route has d, it is about 2·b^(d/2) and not b^d.
///
/// ```
/// use frontier::search::{bfs_from_both_ends, Hashed};
///
/// let steps = |&at: &i32| [at - 3, at + 3, at - 1, at + 1];
/// assert_eq!(bfs_from_both_ends(Hashed, 0, 9, steps, steps), Some(vec![0, 3, 6, 9]));
/// ```
#[inline]
pub fn bfs_from_both_ends<S: Clone, I: IntoIterator<Item = S>, J: IntoIterator<Item = S>>(
    space: impl Space<S>,
    start: S,
    goal: S,
    mut successors: impl FnMut(&S) -> I,
    mut predecessors: impl FnMut(&S) -> J,
) -> Option<Vec<S>> {
    let mut indexes = space.into_table();
    indexes.set(&start, 1);
    if !indexes.set_if_new(&goal, -1) {
        return Some(vec![start]);
    }
    let mut forward = Side { tree: vec![(start, 0)], head: 0, sign: 1 };
    let mut backward = Side { tree: vec![(goal, 0)], head: 0, sign: -1 };
    while forward.level_size() > 0 && backward.level_size() > 0 {
        // The side with the smaller level grows. The first move that joins the sides is as good as
        // any: it must lead into the other side's last level, or the two would have joined earlier.
        let link = if forward.level_size() <= backward.level_size() {
            forward.grow(&mut indexes, &mut successors)
        } else {
            backward.grow(&mut indexes, &mut predecessors).map(|(own, other)| (other, own))
        };
        if let Some((from, to)) = link {
            let mut route = route_to(&forward.tree, from);
            route.extend(route_to(&backward.tree, to).into_iter().rev());
            return Some(route);
        }
    }
    None
}

/// One of the two searches. A *level* is all its states that are equally far from its own end.
struct Side<S> {
    /// The states in the order in which they were reached, each with its parent's index here.
    tree: Vec<(S, u32)>,
    /// The index in `tree` at which the last level starts.
    head: usize,
    /// This is 1 for the forward side and -1 for the backward one. The two share one table, which
    /// holds `(index + 1) * sign`. So -3 there means the index 2 in the backward side's tree.
    sign: i32,
}

impl<S> Side<S> {
    /// The number of states in the last level.
    fn level_size(&self) -> usize {
        self.tree.len() - self.head
    }

    /// Adds a level. If a move leads to a state of the other side, it stops and gives the indexes of
    /// that move's two states: first in this side's tree, and then in the other's.
    #[inline]
    fn grow<I: IntoIterator<Item = S>>(
        &mut self,
        indexes: &mut impl Table<S, i32>,
        mut moves: impl FnMut(&S) -> I,
    ) -> Option<(usize, usize)> {
        let level = self.head..self.tree.len();
        self.head = level.end;
        for at in level {
            for next in moves(&self.tree[at].0) {
                // This is positive for a state of this side, and negative for one of the other.
                let note = indexes.note(&next) * self.sign;
                if note < 0 {
                    return Some((at, (-note - 1) as usize));
                } else if note == 0 {
                    indexes.set(&next, (self.tree.len() as i32 + 1) * self.sign);
                    self.tree.push((next, at as u32));
                }
            }
        }
        None
    }
}
