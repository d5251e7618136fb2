//! The cells next to a cell, for maps that are plain rows such as proconio's `[Chars; h]`.

/// The offsets of the four cells that share a side with a cell: up, down, left and right.
pub(crate) const BESIDE: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// The offsets of all eight cells around a cell, in reading order.
pub(crate) const AROUND: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The cells above, below, left and right of `cell`, in that order, as far as they lie on a map of
/// `size`. A cell is `(row, column)` and a size is `(rows, columns)`.
///
/// It takes O(1) time and never panics.
///
/// ```
/// use frontier::prelude::*;
///
/// assert!(neighbors4((0, 1), (2, 3)).eq([(1, 1), (0, 0), (0, 2)]));
/// ```
#[doc(alias = "neighbours4")]
#[inline]
pub fn neighbors4(
    cell: (usize, usize),
    size: (usize, usize),
) -> impl Iterator<Item = (usize, usize)> {
    shifted(cell, size, &BESIDE)
}

/// The eight cells around `cell` in reading order, as far as they lie on a map of `size`.
///
/// It takes O(1) time and never panics.
///
/// ```
/// use frontier::prelude::*;
///
/// assert!(neighbors8((0, 0), (2, 3)).eq([(0, 1), (1, 0), (1, 1)]));
/// ```
#[doc(alias = "neighbours8")]
#[inline]
pub fn neighbors8(
    cell: (usize, usize),
    size: (usize, usize),
) -> impl Iterator<Item = (usize, usize)> {
    shifted(cell, size, &AROUND)
}

/// The cells on the map that `offsets` lead to from a cell.
#[inline]
fn shifted(
    (row, column): (usize, usize),
    (rows, columns): (usize, usize),
    offsets: &'static [(isize, isize)],
) -> impl Iterator<Item = (usize, usize)> {
    // A step off the top or the left wraps to a huge number, so `<` rejects it too.
    let cells = offsets.iter().map(move |&(down, right)| {
        (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
    });
    cells.filter(move |&(row, column)| row < rows && column < columns)
}
