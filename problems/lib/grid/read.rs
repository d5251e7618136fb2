//! Reading a grid with `input!`.

use super::Grid;
use proconio::source::{Readable, RuntimeReadable, Source};
use std::io::BufRead;
use std::marker::PhantomData;

impl Grid<u8> {
    /// A reader for `input!`, of a map with one character a cell. A row may be joined (`..#`) or
    /// spaced (`. . #`). Like all of `input!` it panics on bad input, and the message names the row.
    ///
    /// ```
    /// # let source = proconio::source::once::OnceSource::from("2 3\n..#\n#..");
    /// use frontier::{search::Cell, Grid};
    ///
    /// proconio::input! { from source, rows: usize, columns: usize, map: with Grid::letters(rows, columns) }
    /// assert_eq!(map[Cell::new(1, 0)], b'#');
    /// ```
    pub fn letters(rows: usize, columns: usize) -> impl RuntimeReadable<Output = Self> {
        Letters(rows, columns)
    }
}

impl<T: Readable<Output = T>> Grid<T> {
    /// A reader for `input!`, of a table of values with white space between them.
    ///
    /// ```
    /// # let source = proconio::source::once::OnceSource::from("1 -2\n30 4");
    /// use frontier::{search::Cell, Grid};
    ///
    /// proconio::input! { from source, heights: with Grid::<i32>::values(2, 2) }
    /// assert_eq!(heights[Cell::new(1, 0)], 30);
    /// ```
    pub fn values(rows: usize, columns: usize) -> impl RuntimeReadable<Output = Self> {
        Values(rows, columns, PhantomData)
    }
}

/// The reader of [`Grid::letters`], with the numbers of rows and of columns.
struct Letters(usize, usize);

impl RuntimeReadable for Letters {
    type Output = Grid<u8>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<u8> {
        let Self(rows, columns) = self;
        let mut values = Vec::with_capacity(rows * columns);
        for row in 1..=rows {
            let start = values.len();
            while values.len() < start + columns {
                let word = source.next_token().unwrap_or_default().as_bytes();
                let is_whole_row = word.len() == columns && values.len() == start;
                assert!(
                    is_whole_row || word.len() == 1,
                    "row {row} of {rows} does not have {columns} cells"
                );
                values.extend_from_slice(word);
            }
        }
        Grid::new(rows, columns, values)
    }
}

/// The reader of [`Grid::values`], with the numbers of rows and of columns.
struct Values<T>(usize, usize, PhantomData<T>);

impl<T: Readable<Output = T>> RuntimeReadable for Values<T> {
    type Output = Grid<T>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<T> {
        let Self(rows, columns, _) = self;
        let read = |offset| {
            assert!(
                !source.is_empty(),
                "row {} of {rows} does not have {columns} cells",
                offset / columns + 1
            );
            T::read(source)
        };
        Grid::new(rows, columns, (0..rows * columns).map(read).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proconio::source::once::OnceSource;

    fn read(text: &str) -> Grid<u8> {
        Grid::letters(2, 3).read(&mut OnceSource::from(text))
    }

    #[test]
    fn letters_may_be_joined_or_spaced() {
        let expected = Grid::from_rows(["..#", "#.."].map(str::bytes)).unwrap();
        assert!(read("..#\r\n#..") == expected && read(". . #\n# . .\n") == expected);
    }

    #[test]
    #[should_panic = "row 2 of 2 does not have 3 cells"]
    fn a_short_row_is_named() {
        read("..#\n#.\n");
    }
}
