//! A rectangle of values, and the moves from one of its cells to the next.
//!
//! *Reading order* is row by row from the top, and from left to right within a row. The values are
//! stored in that order, and a cell's *offset* is its index among them.

mod bounds;
mod cell;
mod display;
mod read;
#[cfg(test)]
mod tests;

pub use bounds::GridBounds;
pub use cell::Cell;

use crate::neighbors::{neighbors4, AROUND, BESIDE};
use crate::{Error, Move, Result};
use std::ops::{Index, IndexMut};

/// A rectangle of values, indexed by a [`Cell`] or by `(row, column)`. Indexing panics outside it.
///
/// A method takes O(1) time unless it makes or goes through the whole grid. A grid of `u8` or `char`
/// prints as rows of letters, and a grid of other numbers with spaces between them.
///
/// ```
/// use frontier::prelude::*;
///
/// let mut map = Grid::from_rows(["A.#", "#.B"].map(str::bytes))?;
/// let mut search = Bfs::within(map.bounds()).with_routes();
/// search.start(map.position(b'A').unwrap());
/// while let Some((cell, _steps)) = search.pop() {
///     for next in map.neighbors(cell) {
///         if map[next] != b'#' {
///             search.push(next);
///         }
///     }
/// }
/// let route = search.route(map.position(b'B').unwrap());
/// assert_eq!(map.spell(route.unwrap()), "RDR");
///
/// map[(0, 1)] = b'*';
/// assert_eq!(map.to_string(), "A*#\n#.B");
/// # Ok::<(), frontier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    rows: usize,
    columns: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell. It panics if a side is 2³¹ or more.
    pub fn filled(rows: usize, columns: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::new(rows, columns, vec![value; rows * columns])
    }

    /// A grid of these rows, from the top. If they differ in length, the error names the first row
    /// that is not as long as the top one.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Result<Self> {
        let mut values = Vec::new();
        let mut columns = None;
        let mut count = 0;
        for row in rows {
            let start = values.len();
            values.extend(row);
            let length = values.len() - start;
            count += 1;
            let columns = *columns.get_or_insert(length);
            if length != columns {
                return Err(Error::mismatch(format!("{columns} cells in row {count}"), length));
            }
        }
        Ok(Self::new(count, columns.unwrap_or(0), values))
    }

    fn new(rows: usize, columns: usize, values: Vec<T>) -> Self {
        assert!(rows.max(columns) < 1 << 31, "a grid of {rows} by {columns} is too large");
        Self { rows, columns, values }
    }

    /// A grid of the same size, with `function`'s result for each value, in reading order.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let digits = Grid::from(vec![b"12".to_vec(), b"90".to_vec()]);
    /// assert_eq!(digits.map(|digit| i32::from(digit - b'0')).to_string(), "1 2\n9 0");
    /// ```
    pub fn map<U>(&self, function: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.rows, self.columns, self.values.iter().map(function).collect())
    }

    /// The height and the width, as `(rows, columns)`.
    ///
    /// ```
    /// assert_eq!(frontier::Grid::filled(2, 3, '.').size(), (2, 3));
    /// ```
    #[doc(alias("shape", "dimensions"))]
    #[inline]
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// The height.
    #[doc(alias = "height")]
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    #[doc(alias("width", "cols"))]
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether `cell` lies in the grid.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row() < self.rows && cell.column() < self.columns
    }

    /// The value at a [`Cell`] or a `(row, column)`, or `None` outside the grid.
    ///
    /// ```
    /// let map = frontier::Grid::filled(2, 3, '.');
    /// assert_eq!([map.get((1, 2)), map.get((0, 3))], [Some(&'.'), None]);
    /// ```
    #[inline]
    pub fn get(&self, cell: impl Into<(usize, usize)>) -> Option<&T> {
        Some(&self.values[self.offset(cell.into())?])
    }

    /// As [`get`](Self::get), for changing the value.
    ///
    /// ```
    /// let mut map = frontier::Grid::filled(1, 2, '.');
    /// *map.get_mut((0, 1)).unwrap() = '#';
    /// assert_eq!(map.to_string(), ".#");
    /// ```
    #[inline]
    pub fn get_mut(&mut self, cell: impl Into<(usize, usize)>) -> Option<&mut T> {
        let offset = self.offset(cell.into())?;
        Some(&mut self.values[offset])
    }

    #[inline(always)]
    fn offset(&self, (row, column): (usize, usize)) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    /// Whether `cell` lies in the grid, in its first or last row or column.
    #[inline]
    pub fn is_on_border(&self, cell: Cell) -> bool {
        let is_end = |at, length| at == 0 || at + 1 == length;
        self.contains(cell)
            && (is_end(cell.row(), self.rows) || is_end(cell.column(), self.columns))
    }

    /// The index of `cell` in reading order, from 0. It panics outside the grid.
    ///
    /// This helps to number the states of a [`Numbered`](crate::search::Numbered) space that hold
    /// more than a cell, as in `4 * grid.number(cell) + direction`.
    #[inline(always)]
    pub fn number(&self, cell: Cell) -> usize {
        self.expect_offset(cell.into())
    }

    #[inline(always)]
    fn expect_offset(&self, cell: (usize, usize)) -> usize {
        self.offset(cell).unwrap_or_else(|| outside(cell, self.size()))
    }

    /// The values of one row. It panics outside the grid.
    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// The cells in the first or last row or column, in reading order.
    pub fn border(&self) -> impl Iterator<Item = Cell> {
        let (rows, columns) = self.size();
        (0..rows).flat_map(move |row| {
            // In an inner row, one stride leads from the first column to the last.
            let stride = if row == 0 || row + 1 == rows { 1 } else { columns.max(2) - 1 };
            (0..columns).step_by(stride).map(move |column| Cell::new(row, column))
        })
    }

    /// All cells, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let columns = self.columns as u32;
        (0..self.rows as u32)
            .flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    /// The cells that hold `value`, in reading order.
    #[inline]
    pub fn find(&self, value: T) -> impl Iterator<Item = Cell> + '_
    where
        T: PartialEq,
    {
        let mut start = 0;
        std::iter::from_fn(move || {
            // `contains` goes through bytes many at a time, and `position` does not. So `contains`
            // finds the chunk, and `position` has only that chunk to search.
            let rest = &self.values[start..];
            let skipped = 256 * rest.chunks(256).position(|chunk| chunk.contains(&value))?;
            let offset = start + skipped + rest[skipped..].iter().position(|it| *it == value)?;
            start = offset + 1;
            Some(Cell::new(offset / self.columns, offset % self.columns))
        })
    }

    /// The first cell in reading order that holds `value`, or `None` if there is none.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let map = Grid::from(vec![vec!['.', '.'], vec!['S', 'S']]);
    /// assert_eq!([map.position('S'), map.position('G')], [Some(Cell::new(1, 0)), None]);
    /// ```
    pub fn position(&self, value: T) -> Option<Cell>
    where
        T: PartialEq,
    {
        self.find(value).next()
    }

    /// As [`neighbours`](Self::neighbours), but it takes a [`Cell`] or a `(row, column)`, and gives
    /// the same kind.
    ///
    /// ```
    /// let map = frontier::Grid::filled(2, 3, '.');
    /// assert!(map.neighbors((0, 0)).eq([(1, 0), (0, 1)]));
    /// ```
    #[doc(alias("neighbors4", "neighbours4"))]
    #[inline]
    pub fn neighbors<P>(&self, cell: P) -> impl Iterator<Item = P>
    where
        P: From<(usize, usize)> + Into<(usize, usize)>,
    {
        neighbors4(cell.into(), self.size()).map(P::from)
    }

    /// The cells above, below, left and right of `cell`, as far as they are in the grid.
    #[inline(always)]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.jumps(cell, BESIDE)
    }

    /// The eight cells around `cell` in reading order, as far as they are in the grid.
    #[doc(alias("neighbors8", "neighbours8"))]
    #[inline(always)]
    pub fn surroundings(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.jumps(cell, AROUND)
    }

    /// The cells that `offsets` lead to from `cell`, as far as they are in the grid.
    ///
    /// An offset is `(rows down, columns right)`, such as `(-2, 1)` for one of a knight's moves.
    /// Both its numbers must be under 2³¹ in size.
    #[inline(always)]
    pub fn jumps(
        &self,
        cell: Cell,
        offsets: impl IntoIterator<Item = (isize, isize)>,
    ) -> impl Iterator<Item = Cell> {
        let rows = self.rows as u32;
        let columns = self.columns as u32;
        let targets = offsets.into_iter().map(move |offset| cell.shifted(offset));
        targets.filter(move |next| next.row < rows && next.column < columns)
    }

    /// The cell that one move leads to, if it is in the grid.
    #[inline]
    pub fn step(&self, cell: Cell, way: Move) -> Option<Cell> {
        Some(cell.shifted(way.offset())).filter(|&next| self.contains(next))
    }

    /// A route of [`Cell`]s or `(row, column)`s as the letters `UDLR` of its moves. It panics if a
    /// cell is not a neighbour of the one before it.
    pub fn spell(&self, route: impl IntoIterator<Item = impl Into<Cell>>) -> String {
        let cells: Vec<Cell> = route.into_iter().map(Into::into).collect();
        let letter = |pair: &[Cell]| {
            // Not `into_iter`, which on an array yields references in edition 2018.
            let way = Move::ALL.iter().find(|&&way| self.step(pair[0], way) == Some(pair[1]));
            way.expect("the route jumps").letter()
        };
        cells.windows(2).map(letter).collect()
    }
}

/// Panics for a bad index. As a function of its own, it keeps the formatting out of hot loops.
#[cold]
fn outside(cell: (usize, usize), (rows, columns): (usize, usize)) -> ! {
    panic!("the cell {cell:?} lies outside the grid of {rows} by {columns}")
}

impl<T> From<Vec<Vec<T>>> for Grid<T> {
    /// As [`from_rows`](Self::from_rows), but it panics if the rows differ in length. It takes
    /// proconio's `[Chars; h]` as it is.
    fn from(rows: Vec<Vec<T>>) -> Self {
        Self::from_rows(rows).unwrap_or_else(|error| panic!("{error}"))
    }
}

// One `impl` serves both kinds of index. With one for each, the compiler would not know the type of
// `grid[cell]` in a closure until it knew the type of `cell`.
impl<T, P: Into<(usize, usize)>> Index<P> for Grid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: P) -> &T {
        &self.values[self.expect_offset(cell.into())]
    }
}

impl<T, P: Into<(usize, usize)>> IndexMut<P> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: P) -> &mut T {
        let offset = self.expect_offset(cell.into());
        &mut self.values[offset]
    }
}
