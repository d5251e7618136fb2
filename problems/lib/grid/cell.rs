//! A place in a grid.

/// A place in a [`Grid`](super::Grid). Rows and columns count from 0 at the top left.
///
/// It converts to and from `(row, column)`:
///
/// ```
/// use frontier::prelude::*;
///
/// let (row, column) = Cell::from((2, 5)).into();
/// assert_eq!(Cell::new(row, column), Cell::new(2, 5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    // Two `u32`s take half the memory of two `usize`s, which matters in a search's queue.
    pub(super) row: u32,
    pub(super) column: u32,
}

impl Cell {
    /// The cell in this row and column. It panics if either is 2³² or more.
    #[inline]
    pub fn new(row: usize, column: usize) -> Self {
        let narrow = |number| u32::try_from(number).expect("a cell lies outside any grid");
        Self { row: narrow(row), column: narrow(column) }
    }

    /// The cell's row, counted from 0 at the top.
    #[inline]
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// The cell's column, counted from 0 at the left.
    #[inline]
    pub fn column(self) -> usize {
        self.column as usize
    }

    /// The cell that lies so many rows down and columns to the right. A step off the top or the
    /// left wraps around to a huge number, and so gives a cell that is in no grid.
    #[inline(always)]
    pub(super) fn shifted(self, (rows, columns): (isize, isize)) -> Self {
        Self {
            row: self.row.wrapping_add(rows as u32),
            column: self.column.wrapping_add(columns as u32),
        }
    }
}

impl From<(usize, usize)> for Cell {
    /// As [`Cell::new`].
    #[inline]
    fn from((row, column): (usize, usize)) -> Self {
        Self::new(row, column)
    }
}

impl From<Cell> for (usize, usize) {
    #[inline]
    fn from(cell: Cell) -> Self {
        (cell.row(), cell.column())
    }
}
