//! Numbers the states within some bounds by arithmetic, as one numbers the cells of a table.
//!
//! Each `usize` or range in the bounds is an *axis*. A state's number has one digit for each axis,
//! and the base of that digit is the size of the axis. Within `(5, -1..=1)`, the state `(4, 0)` has
//! the digits 4 and 1, and so the number 4 · 3 + 1.

use super::numbering::Numbering;
use std::fmt::Debug;
use std::ops::{Range, RangeInclusive};

/// What [`within`](super::Frontier::within) takes. There is nothing to implement: pass one of these.
///
/// | bounds | states |
/// |---|---|
/// | A `usize`, such as `n` | The `usize`s below it |
/// | A range of any integer type, such as `-100..=100` | The integers in it |
/// | [`grid.bounds()`](crate::Grid::bounds) | The [`Cell`](super::Cell)s of that grid |
/// | A tuple of up to four bounds, such as `(h, w, -1..=1)` or `((h, w), 4)` | Tuples of the same shape |
///
/// ```
/// use frontier::prelude::*;
///
/// let mut search = Bfs::within(((2, 3), -1..=1));
/// search.start(((1, 2), -1));
/// assert_eq!(search.pop(), Some((((1, 2), -1), 0)));
/// ```
pub trait Bounds: Debug {
    /// The type of the states within these bounds.
    type State: Copy + Debug;

    /// Appends the digits of `state` to `number`, or gives `None` if the state lies outside.
    #[doc(hidden)]
    fn encode(&self, state: Self::State, number: usize) -> Option<usize>;

    /// Builds a state. It calls `digit` with the size of each axis in turn.
    #[doc(hidden)]
    fn decode(&self, digit: &mut impl FnMut(usize) -> usize) -> Self::State;
}

impl Bounds for usize {
    type State = usize;

    #[inline]
    fn encode(&self, state: usize, number: usize) -> Option<usize> {
        (state < *self).then(|| number * self + state)
    }

    #[inline]
    fn decode(&self, digit: &mut impl FnMut(usize) -> usize) -> usize {
        digit(*self)
    }
}

/// Implements `Bounds` for each listed kind of range, over all integer types at once.
///
/// A range of integers is an iterator, so `size_hint` gives its size and `nth` one of its values,
/// both in O(1) time. A size that is too large for a `usize` becomes `usize::MAX`.
macro_rules! range {
    ($($Range:ident)*) => {$(
        impl<T: Copy + Debug + Default + Ord> Bounds for $Range<T>
        where
            Self: Iterator<Item = T>,
            Range<T>: Iterator,
        {
            type State = T;

            fn encode(&self, state: T, number: usize) -> Option<usize> {
                // The state's digit is the number of values that come before it in the range.
                let before = self.clone().next()?..state;
                self.contains(&state).then(|| number * self.size_hint().0 + before.size_hint().0)
            }

            #[inline]
            fn decode(&self, digit: &mut impl FnMut(usize) -> usize) -> T {
                self.clone().nth(digit(self.size_hint().0)).unwrap_or_default()
            }
        }
    )*};
}

range!(Range RangeInclusive);

/// Implements `Bounds` for tuples. Each bracket lists one tuple's type parameters and field numbers.
macro_rules! tuple {
    ($([$($T:ident $at:tt)*])*) => {$(
        impl<$($T: Bounds),*> Bounds for ($($T,)*) {
            type State = ($($T::State,)*);

            #[inline]
            fn encode(&self, state: Self::State, mut number: usize) -> Option<usize> {
                $(number = self.$at.encode(state.$at, number)?;)*
                Some(number)
            }

            #[inline]
            fn decode(&self, digit: &mut impl FnMut(usize) -> usize) -> Self::State {
                ($(self.$at.decode(digit),)*)
            }
        }
    )*};
}

tuple!([A 0] [A 0 B 1] [A 0 B 1 C 2] [A 0 B 1 C 2 D 3]);

/// The states of a search that was made by [`within`](super::Frontier::within). You need the name
/// only to write down the type of such a search.
///
/// ```
/// use frontier::prelude::*;
///
/// let search: Bfs<Within<(usize, usize)>> = Bfs::within((3, 4));
/// assert_eq!(search.cost((2, 3)), None);
/// ```
pub struct Within<B> {
    bounds: B,
    /// The number of states within the bounds.
    count: usize,
    /// For each axis, 2⁶⁴ − 1 divided by what its digit is worth, which is the product of the later
    /// axes' sizes. Multiplying by this takes the place of a division, which would cost a search a
    /// sixth of its time.
    reciprocals: Vec<u64>,
}

impl<B: Bounds> Within<B> {
    pub(super) fn new(bounds: B) -> Self {
        // `decode` calls its closure with the size of each axis, which is all that is wanted here.
        let mut sizes = Vec::new();
        bounds.decode(&mut |size| {
            sizes.push(size);
            0
        });
        let mut count = 1usize;
        let mut reciprocals = Vec::new();
        for size in sizes.into_iter().rev() {
            reciprocals.insert(0, u64::MAX / count.max(1) as u64);
            count = count.saturating_mul(size);
        }
        assert!(count < u32::MAX as usize, "the bounds {bounds:?} are too large: use hashed()");
        Self { bounds, count, reciprocals }
    }
}

impl<B: Bounds> Numbering for Within<B> {
    type State = B::State;

    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    #[track_caller]
    fn find(&self, &state: &B::State) -> Option<usize> {
        match self.bounds.encode(state, 0) {
            None => outside(state, &self.bounds),
            number => number,
        }
    }

    #[inline]
    fn state(&self, number: usize) -> B::State {
        let mut axis = 0;
        let mut before = 0;
        self.bounds.decode(&mut |size| {
            // `leading` is `number` without the digits of the later axes, and `before` lacks this
            // axis's digit too. Within `(10, 10, 10)`, at the middle axis of 472, they are 47 and 4.
            // The multiplication gives the exact quotient for numbers of 32 bits.
            let leading = (((number + 1) as u128 * self.reciprocals[axis] as u128) >> 64) as usize;
            let digit = leading - before * size;
            before = leading;
            axis += 1;
            digit
        })
    }
}

/// Panics for a state outside the bounds. As a function of its own, it keeps the formatting out of
/// the user's loop.
#[cold]
#[track_caller]
fn outside(state: impl Debug, bounds: impl Debug) -> ! {
    panic!("the state {state:?} is outside the bounds {bounds:?}")
}
