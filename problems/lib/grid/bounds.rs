//! A grid's cells as the bounds of a search.

use super::{Cell, Grid};
use crate::search::Bounds;

/// The bounds that [`Grid::bounds`] gives. They hold the grid's numbers of rows and of columns.
#[derive(Clone, Copy, Debug)]
pub struct GridBounds(usize, usize);

impl<T> Grid<T> {
    /// The [`Bounds`] for a search whose states are this grid's [`Cell`]s. For states of
    /// `(row, column)`, use [`size`](Self::size).
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let map = Grid::filled(2, 3, '.');
    /// let mut search = Bfs::within((map.bounds(), 4));
    /// search.start((Cell::new(1, 2), 3));
    /// assert_eq!(search.pop(), Some(((Cell::new(1, 2), 3), 0)));
    /// ```
    pub fn bounds(&self) -> GridBounds {
        GridBounds(self.rows, self.columns)
    }
}

impl Bounds for GridBounds {
    type State = Cell;

    #[inline]
    fn encode(&self, cell: Cell, number: usize) -> Option<usize> {
        (self.0, self.1).encode(cell.into(), number)
    }

    #[inline]
    fn decode(&self, digit: &mut impl FnMut(usize) -> usize) -> Cell {
        (self.0, self.1).decode(digit).into()
    }
}
