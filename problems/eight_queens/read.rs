//! The input formats.

use frontier::{try_input, Error, Input, Result, Size, Whole};
use itertools::Itertools;
use proconio::source::{RuntimeReadable, Source};
use std::io::BufRead;

/// A row and a column, from 0.
pub type Cell = (usize, usize);

pub const CHESSBOARD: usize = 8;
const MAX_COUNTED: usize = 17;
/// Lower, for the modes that print or keep every placement.
const MAX_LISTED: usize = 14;

pub fn size_to_list(input: &mut Input) -> Result<usize> {
    if !input.has_more() {
        return Ok(CHESSBOARD);
    }
    try_input! { from input, size: with Whole("N", 1..=MAX_LISTED) }
    Ok(size)
}

pub fn size_to_count(input: &mut Input) -> Result<usize> {
    try_input! { from input, size: with Whole("N", 1..=MAX_COUNTED) }
    Ok(size)
}

pub fn sizes(input: &mut Input, mut each: impl FnMut(usize) -> Result) -> Result {
    loop {
        try_input! { from input, size: with Whole("N (or 0 to end)", 0..=MAX_COUNTED) }
        if size == 0 {
            return Ok(());
        }
        each(size)?;
        if !input.has_more() {
            return Ok(());
        }
    }
}

pub fn queens(input: &mut Input) -> Result<Vec<Cell>> {
    try_input! { from input, count: with Whole("K", 0..=CHESSBOARD) }
    distinct_cells(input, CHESSBOARD, count)
}

pub fn reserved_cells(input: &mut Input) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    Size { rows: CHESSBOARD, columns: CHESSBOARD }.read_rows(input, b".*", |row| {
        cells.extend_from_slice(row);
        Ok(())
    })?;
    let reserved = cells.iter().positions(|&cell| cell == b'*');
    Ok(reserved.map(|at| (at / CHESSBOARD, at % CHESSBOARD)).collect())
}

pub fn boards_with_holes(
    input: &mut Input,
    mut each: impl FnMut(usize, &[Cell]) -> Result,
) -> Result {
    loop {
        try_input! { from input, heading: with Heading }
        let Some((size, count)) = heading else { return Ok(()) };
        each(size, &distinct_cells(input, size, count)?)?;
        if !input.has_more() {
            return Ok(());
        }
    }
}

/// Reads `count` pairs and drops the repeats, so that memory is bounded by the board.
fn distinct_cells(input: &mut Input, size: usize, count: usize) -> Result<Vec<Cell>> {
    let mut seen = [[false; MAX_LISTED]; MAX_LISTED];
    let mut cells = Vec::new();
    for _ in 0..count {
        try_input! {
            from input,
            row: with Whole("a row", 0..=size - 1),
            column: with Whole("a column", 0..=size - 1),
        }
        if !std::mem::replace(&mut seen[row][column], true) {
            cells.push((row, column));
        }
    }
    Ok(cells)
}

/// Reads `N M`, or the closing `0 0` as `None`.
struct Heading;

impl RuntimeReadable for Heading {
    type Output = Result<Option<(usize, usize)>>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let token = source.next_token();
        // `12,100` arrives as one token, but no N is that large: it can only be N and M.
        let mut numbers = token.unwrap_or("").splitn(2, ',').map(str::parse);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(size @ 1..=MAX_LISTED)), Some(Ok(count))) => Ok(Some((size, count))),
            (Some(Ok(size @ 1..=MAX_LISTED)), None) => {
                Ok(Some((size, Whole("M", 0..=u32::MAX as usize).read(source)?)))
            }
            (Some(Ok(0)), None) => match source.next_token() {
                Some(zero) if zero.parse() == Ok(0) => Ok(None),
                other => Err(Error::expected("the second 0 of the closing 0 0", other)),
            },
            _ => {
                let what = format!("N, a whole number from 1 to {MAX_LISTED}, or the closing 0 0");
                Err(Error::expected(what, token))
            }
        }
    }
}
