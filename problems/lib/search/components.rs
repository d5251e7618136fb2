//! Flood fills, which ask only what can be reached. They keep their own stack and do not recurse,
//! so they cannot overflow the call stack.

use super::space::{Note, Space, Table};

/// The states that can be reached from any of `starts`. It takes O(V + E) time.
///
/// ```
/// let even = frontier::search::flood(0..10, [0], |&at| [(at + 2) % 10]);
/// assert!(even.contains(&8) && !even.contains(&7) && even.size() == 5);
/// ```
#[inline]
pub fn flood<S, P: Space<S>, I: IntoIterator<Item = S>>(
    space: P,
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
) -> Flooded<S, P> {
    let mut table = space.into_table();
    let size = flood_each(&mut table, starts, successors, |_| true).iter().sum();
    Flooded { table, size }
}

/// The result of [`flood`]: the set of states that were reached.
pub struct Flooded<S, P: Space<S>> {
    table: P::Table<bool>,
    size: usize,
}

impl<S, P: Space<S>> Flooded<S, P> {
    /// Whether `state` was reached. It takes O(1) time.
    pub fn contains(&self, state: &S) -> bool {
        self.table.note(state)
    }

    /// The number of states that were reached.
    pub fn size(&self) -> usize {
        self.size
    }
}

/// The size of each connected component that holds one of `states`. The components come in the order
/// in which `states` first names one of their members.
///
/// Every move must have its reverse. It takes O(V + E) time, and less memory than [`components`].
///
/// ```
/// let pairs = frontier::search::component_sizes(0..5, 0..5, |&at| [4 - at]);
/// assert_eq!(pairs, [2, 2, 1]);
/// ```
#[inline]
pub fn component_sizes<S, I: IntoIterator<Item = S>>(
    space: impl Space<S>,
    states: impl IntoIterator<Item = S>,
    neighbours: impl FnMut(&S) -> I,
) -> Vec<usize> {
    flood_each(&mut space.into_table(), states, neighbours, |_| true)
}

/// As [`component_sizes`], and it also tells which component each state is in.
///
/// ```
/// let pairs = frontier::search::components(0..5, 0..5, |&at| [4 - at]);
/// assert_eq!((pairs.of(&3), pairs.sizes()), (Some(1), &[2, 2, 1][..]));
/// ```
#[inline]
pub fn components<S, P: Space<S>, I: IntoIterator<Item = S>>(
    space: P,
    states: impl IntoIterator<Item = S>,
    neighbours: impl FnMut(&S) -> I,
) -> Components<S, P> {
    let mut table = space.into_table();
    let sizes = flood_each(&mut table, states, neighbours, |number| number as u32 + 1);
    Components { table, sizes }
}

/// The result of [`components`]: each state's component, and each component's size.
pub struct Components<S, P: Space<S>> {
    /// The number of each state's component plus one, or 0 for a state that is in none.
    table: P::Table<u32>,
    sizes: Vec<usize>,
}

impl<S, P: Space<S>> Components<S, P> {
    /// The number of the component of `state`, from 0, if it is in one. It takes O(1) time.
    pub fn of(&self, state: &S) -> Option<usize> {
        (self.table.note(state) as usize).checked_sub(1)
    }

    /// The size of each component, by its number.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

/// Floods from each of `starts` that no earlier flood has reached, and gives the floods' sizes.
///
/// The floods are numbered from 0. Each state that flood `n` reaches gets the note `note_for(n)`.
#[inline]
fn flood_each<S, V: Note, I: IntoIterator<Item = S>>(
    table: &mut impl Table<S, V>,
    starts: impl IntoIterator<Item = S>,
    mut successors: impl FnMut(&S) -> I,
    note_for: impl Fn(usize) -> V,
) -> Vec<usize> {
    let mut sizes = Vec::new();
    let mut stack = Vec::new();
    for start in starts {
        let note = note_for(sizes.len());
        if !table.set_if_new(&start, note) {
            continue;
        }
        let mut size = 0;
        stack.push(start);
        while let Some(state) = stack.pop() {
            size += 1;
            for next in successors(&state) {
                if table.set_if_new(&next, note) {
                    stack.push(next);
                }
            }
        }
        sizes.push(size);
    }
    sizes
}
