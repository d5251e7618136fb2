//! How a search that takes closures remembers the states that it has reached.
//!
//! The caller passes a `Space`, which only describes the states. The search turns it into a `Table`
//! that holds a *note* for each state. The note's type is the search's choice: a `bool` for
//! "visited", say, or a `u32` for a distance.

use super::hasher::Seed;
use crate::{grid::Cell, Grid};
use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

/// The states of a search that takes closures. There is nothing to implement: pass one of these.
///
/// | space | states | memory |
/// |---|---|---|
/// | [`Hashed`] | any `Hash + Eq + Clone` value | for the states reached |
/// | `0..n` | those numbers | an array of `n` |
/// | `&grid` | the [`Cell`]s of a [`Grid`] | an array of its size |
/// | [`Numbered`] | any that you can number | an array |
///
/// An array is several times quicker. A search panics on a state that lies outside it.
pub trait Space<S> {
    #[doc(hidden)]
    type Table<V: Note>: Table<S, V>;

    #[doc(hidden)]
    fn into_table<V: Note>(self) -> Self::Table<V>;
}

/// What a search stores for a state. The default value, such as 0 or `false`, stands for no note.
pub trait Note: Copy + Default + PartialEq {}

impl<V: Copy + Default + PartialEq> Note for V {}

/// A note for each state.
pub trait Table<S, V: Note> {
    fn note(&self, state: &S) -> V;

    fn set(&mut self, state: &S, note: V);

    /// Sets the note if the state has none yet, and returns whether it did.
    #[inline]
    fn set_if_new(&mut self, state: &S, note: V) -> bool {
        let is_new = self.note(state) == V::default();
        if is_new {
            self.set(state, note);
        }
        is_new
    }
}

/// Any states, in a hash table. Its seed differs from run to run, so no input can be built to
/// slow it down.
#[derive(Clone, Copy, Debug)]
pub struct Hashed;

impl<S: Hash + Eq + Clone> Space<S> for Hashed {
    type Table<V: Note> = HashMap<S, V, Seed>;

    fn into_table<V: Note>(self) -> Self::Table<V> {
        HashMap::with_hasher(Seed::random())
    }
}

impl<S: Hash + Eq + Clone, V: Note> Table<S, V> for HashMap<S, V, Seed> {
    #[inline]
    fn note(&self, state: &S) -> V {
        self.get(state).copied().unwrap_or_default()
    }

    #[inline]
    fn set(&mut self, state: &S, note: V) {
        self.insert(state.clone(), note);
    }
}

/// States that you number yourself. In `Numbered(n, function)`, the function gives each state a
/// number below `n`.
///
/// States with the same number count as one, and the one that is reached at the least cost stands
/// for them all.
///
/// ```
/// use frontier::search::{distances, Numbered};
///
/// // Two dials of ten digits, which turn one way.
/// let dials = Numbered(100, |&(a, b): &(usize, usize)| 10 * a + b);
/// let turns = distances(dials, [(0, 0)], |&(a, b)| [((a + 1) % 10, b), (a, (b + 1) % 10)]);
/// assert_eq!(turns.to(&(3, 4)), Some(7));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Numbered<F>(pub usize, pub F);

impl<S, F: Fn(&S) -> usize> Space<S> for Numbered<F> {
    type Table<V: Note> = Array<V, Self>;

    fn into_table<V: Note>(self) -> Self::Table<V> {
        Array(vec![V::default(); self.0], self)
    }
}

impl Space<usize> for Range<usize> {
    type Table<V: Note> = Array<V, Self>;

    fn into_table<V: Note>(self) -> Self::Table<V> {
        Array(vec![V::default(); self.len()], self)
    }
}

impl<T> Space<Cell> for &Grid<T> {
    type Table<V: Note> = Grid<V>;

    fn into_table<V: Note>(self) -> Grid<V> {
        Grid::filled(self.rows(), self.columns(), V::default())
    }
}

impl<V: Note> Table<Cell, V> for Grid<V> {
    #[inline]
    fn note(&self, &cell: &Cell) -> V {
        self[cell]
    }

    #[inline]
    fn set(&mut self, &cell: &Cell, note: V) {
        self[cell] = note;
    }
}

/// A table that is an array of notes, with the `Indexer` that says where each state's note is.
pub struct Array<V, N>(Vec<V>, N);

/// Gives each state its index in an `Array`.
pub trait Indexer<S> {
    fn index(&self, state: &S) -> usize;
}

impl<S, F: Fn(&S) -> usize> Indexer<S> for Numbered<F> {
    #[inline]
    fn index(&self, state: &S) -> usize {
        self.1(state)
    }
}

impl Indexer<usize> for Range<usize> {
    #[inline]
    fn index(&self, state: &usize) -> usize {
        state.wrapping_sub(self.start)
    }
}

impl<S, V: Note, N: Indexer<S>> Table<S, V> for Array<V, N> {
    #[inline]
    fn note(&self, state: &S) -> V {
        self.0[self.1.index(state)]
    }

    #[inline]
    fn set(&mut self, state: &S, note: V) {
        self.0[self.1.index(state)] = note;
    }
}
