//! Grids of one-character cells, read a row at a time.

use crate::input::is_separator;
use crate::{try_input, Error, Input, Result, Whole};

const MAX_CELLS: usize = 100_000_000;

/// The height and width of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// Reads `R C`: at least one row and column, and at most 100 million cells.
    pub fn read(input: &mut Input) -> Result<Self> {
        try_input! {
            from input,
            rows: with Whole("R", 1..=MAX_CELLS),
            columns: with Whole("C", 1..=MAX_CELLS),
        }
        if rows > MAX_CELLS / columns {
            let found = format!("{rows} rows of {columns}");
            return Err(Error::mismatch("at most 100 million cells", found));
        }
        Ok(Self { rows, columns })
    }

    /// Hands `each_row` the rows of a grid of this size, from the top, with their cells joined.
    ///
    /// Cells are the ASCII characters of `alphabet`, joined or spaced. A row stands on one line,
    /// and several whole rows may share one. It takes linear time, and memory for one line. Rows
    /// of no columns are handed over empty, and take nothing from the input.
    ///
    /// ```
    /// let mut walls = 0;
    /// let input = &mut frontier::Input::from("2 3\n0 1 0\n110\n");
    /// frontier::Size::read(input)?.read_rows(input, b"01", |row| {
    ///     walls += row.iter().filter(|&&cell| cell == b'1').count();
    ///     Ok(())
    /// })?;
    /// assert_eq!(walls, 3);
    /// # Ok::<(), frontier::Error>(())
    /// ```
    pub fn read_rows<const N: usize>(
        self,
        input: &mut Input,
        alphabet: &[u8; N],
        mut each_row: impl FnMut(&[u8]) -> Result,
    ) -> Result {
        if self.columns == 0 {
            for _ in 0..self.rows {
                each_row(&[])?;
            }
            return Ok(());
        }
        let mut joined = Vec::new();
        let mut rows_read = 0;
        // The error to give if the first line that held several rows turns out to be one long row.
        let mut long_row_error = None;
        while rows_read < self.rows {
            // The usual line is one row with its cells joined, which needs no copy.
            if let Some(cells) = input.next_line_of(self.columns, |line| are_cells(line, alphabet))
            {
                each_row(cells)?;
                rows_read += 1;
                continue;
            }
            let row = rows_read + 1;
            let unexpected = |found| Error::expected(self.describe_row(row, alphabet), found);
            let line = input.next_line().ok_or_else(|| unexpected(None))?;
            let cells = cells_of(line, alphabet, &mut joined).map_err(|c| unexpected(Some(c)))?;

            let count = cells.len();
            let rows_here = count / self.columns;
            let wrong_length =
                || Error::mismatch(self.describe_row(row, alphabet), count_of_cells(count));
            if count % self.columns != 0 || rows_here > self.rows - rows_read {
                return Err(wrong_length());
            }
            for row in cells.chunks(self.columns) {
                each_row(row)?;
            }
            rows_read += rows_here;
            if rows_here > 1 && long_row_error.is_none() {
                long_row_error = Some(wrong_length().on_line(input.line));
            }
        }
        // If more cells follow the grid, a long line was more likely one row of the wrong length.
        // In a grid of 2 by 3, the lines `010010` and `110110` are two rows that are too long.
        if let Some(error) = long_row_error {
            if input.has_leftover() && cells_of(input.peek_line(), alphabet, &mut joined).is_ok() {
                return Err(error);
            }
        }
        Ok(())
    }

    /// What an error says was expected, such as "row 1 of 2 (3 cells, each one of 0 1)".
    fn describe_row(self, row: usize, alphabet: &[u8]) -> String {
        let alphabet: String = alphabet.iter().flat_map(|&cell| [' ', cell.into()]).collect();
        format!(
            "row {row} of {} ({}, each one of{alphabet})",
            self.rows,
            count_of_cells(self.columns)
        )
    }
}

fn count_of_cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

#[inline(always)]
fn are_cells<const N: usize>(bytes: &[u8], alphabet: &[u8; N]) -> bool {
    // Unlike `any` and `all`, these folds never stop early, which lets the compiler vectorise them.
    let is_cell = |byte| alphabet.iter().fold(false, |any, &cell| any | (cell == byte));
    bytes.iter().fold(true, |all, &byte| all & is_cell(byte))
}

/// Copies the cells of `line` into `joined` without their separators, and returns them. The error is
/// the first character that is neither a cell nor a separator.
fn cells_of<'a, 'b, const N: usize>(
    line: &'a str,
    alphabet: &[u8; N],
    joined: &'b mut Vec<u8>,
) -> std::result::Result<&'b [u8], &'a str> {
    joined.clear();
    joined.extend(line.bytes().filter(|&byte| !is_separator(byte)));
    if are_cells(joined, alphabet) {
        return Ok(joined);
    }
    let is_known =
        |c: char| c.is_ascii() && (alphabet.contains(&(c as u8)) || is_separator(c as u8));
    Err(line.matches(|c| !is_known(c)).next().unwrap_or(line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::tests::read_all;

    fn rows(text: &str) -> std::result::Result<String, String> {
        read_all(text.as_bytes(), |input| {
            let mut rows = Vec::new();
            Size::read(input)?.read_rows(input, b"01", |row| {
                rows.push(String::from_utf8(row.to_vec()).unwrap());
                Ok(())
            })?;
            Ok(rows.join("/"))
        })
    }

    #[test]
    fn cells_may_be_joined_or_spaced_and_rows_may_share_a_line() {
        for text in [
            "2 3\n010\n110\n",
            "2,3\r\n\r\n  0, 1,\t0 \r\n1\u{a0}1\u{3000}0",
            "2 3 010 110",
            "2 3\n010,110",
            "2 3\n010110\nthe end",
        ] {
            assert_eq!(rows(text), Ok("010/110".into()), "{text:?}");
        }
    }

    #[test]
    fn a_bad_row_is_named() {
        for (text, line, row, found) in [
            ("2 3\n01\n0110\n", 2, 1, "2 cells"),
            ("2 3\n010\n\n1 1 0 1\n", 4, 2, "4 cells"),
            ("2 3\n010\n110110\n", 3, 2, "6 cells"),
            ("2 3\n010010\n110110\n", 2, 1, "6 cells"),
            ("2 3\n010\n1墙0\n", 3, 2, "\"墙\""),
            ("2 3\n010\n\n", 2, 2, "the end of input"),
        ] {
            let expected = format!("row {row} of 2 (3 cells, each one of 0 1)");
            let message = format!("line {line}: expected {expected}, found {found}");
            assert_eq!(rows(text), Err(message));
        }
    }

    #[test]
    fn rows_of_no_columns_are_empty_and_read_nothing() {
        for (rows, text) in [(1, "01"), (3, ""), (0, "1")] {
            let input = &mut Input::from(text);
            let mut lengths = Vec::new();
            let read = Size { rows, columns: 0 }.read_rows(input, b"01", |row| {
                lengths.push(row.len());
                Ok(())
            });
            assert!(read.is_ok());
            assert_eq!((lengths, input.peek_line()), (vec![0; rows], text));
        }
    }

    #[test]
    fn the_cell_limit_is_exact() {
        let size = |text: &str| read_all(text.as_bytes(), Size::read);
        assert_eq!(size("10000 10000"), Ok(Size { rows: 10_000, columns: 10_000 }));
        let message = "line 1: expected at most 100 million cells, found 10001 rows of 10000";
        assert_eq!(size("10001 10000"), Err(message.into()));
        assert!(size("0 5").is_err());
    }
}
