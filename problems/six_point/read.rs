//! The input formats. Cells are numbered in reading order, and 0 stands for an empty one.

use frontier::{try_input, Error, Input, Result, Size, Whole};
use proconio::source::{RuntimeReadable, Source};
use std::io::BufRead;

pub const PICTURE: Size = Size { rows: 5, columns: 9 };

/// The row and column of each cell in a picture.
#[rustfmt::skip]
pub const PLACES: [(usize, usize); 12] = [
                (0, 4),
    (1, 1), (1, 3), (1, 5), (1, 7),
        (2, 2),         (2, 6),
    (3, 1), (3, 3), (3, 5), (3, 7),
                (4, 4),
];

const MAX_NUMBER: u32 = 999_999;

pub struct Puzzle {
    pub givens: [u32; 12],
    /// The cell marked `*`.
    pub asked: Option<usize>,
}

const CLASSIC: Puzzle = Puzzle { givens: [1, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3], asked: Some(5) };

pub fn puzzle(input: &mut Input) -> Result<Puzzle> {
    if !input.has_more() {
        return Ok(CLASSIC);
    }
    let mut puzzle = Puzzle { givens: [0; 12], asked: None };
    for cell in 0..12 {
        try_input! { from input, value: with CellValue(cell) }
        match value {
            None if puzzle.asked.is_some() => {
                return Err(Error::mismatch("at most one *", "a second"));
            }
            None => puzzle.asked = Some(cell),
            Some(0) => {}
            Some(given) if puzzle.givens.contains(&given) => return Err(repeated(given)),
            Some(given) => puzzle.givens[cell] = given,
        }
    }
    Ok(puzzle)
}

pub fn picture(input: &mut Input) -> Result<[u32; 12]> {
    let mut givens = [0; 12];
    let mut row = 0;
    PICTURE.read_rows(input, b".xXABCDEFGHIJKL", |marks| {
        for (column, &mark) in marks.iter().enumerate() {
            note_mark(&mut givens, (row, column), mark)?;
        }
        row += 1;
        Ok(())
    })?;
    Ok(givens)
}

fn note_mark(givens: &mut [u32; 12], place: (usize, usize), mark: u8) -> Result {
    let misplaced = |what| {
        let what = format!("{what} as character {} of row {}", place.1 + 1, place.0 + 1);
        Err(Error::expected(what, Some(&char::from(mark).to_string())))
    };
    match (PLACES.iter().position(|&other| other == place), mark) {
        (None, b'.') | (Some(_), b'x' | b'X') => Ok(()),
        (None, _) => misplaced("a dot"),
        (Some(_), b'.') => misplaced("x or a letter from A to L"),
        (Some(cell), letter) => {
            let given = u32::from(letter - b'A') + 1;
            if givens.contains(&given) {
                return Err(repeated(char::from(letter)));
            }
            givens[cell] = given;
            Ok(())
        }
    }
}

pub fn sets(input: &mut Input, mut each: impl FnMut(&[u32; 12]) -> Result) -> Result {
    while let Some(numbers) = set(input)? {
        each(&numbers)?;
        if !input.has_more() {
            break;
        }
    }
    Ok(())
}

/// Reads a set, or the closing zeros as `None`.
fn set(input: &mut Input) -> Result<Option<[u32; 12]>> {
    try_input! { from input, first: with Whole("the start of a set (or 0 to end)", 0..=MAX_NUMBER) }
    if first == 0 {
        for _ in 1..12 {
            try_input! { from input, _: with ClosingZero }
        }
        return Ok(None);
    }
    let mut numbers = [first; 12];
    for count in 1..12 {
        try_input! { from input, number: with Whole("the next of a set of twelve", 1..=MAX_NUMBER) }
        if numbers[..count].contains(&number) {
            return Err(repeated(number));
        }
        numbers[count] = number;
    }
    Ok(Some(numbers))
}

fn repeated(value: impl std::fmt::Display) -> Error {
    Error::mismatch("each value at most once", format!("a second {value}"))
}

/// Reads what the cell with this number holds: 0 to 12, or `*` as `None`.
struct CellValue(usize);

impl RuntimeReadable for CellValue {
    type Output = Result<Option<u32>>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let token = source.next_token();
        match token.map(str::parse) {
            Some(Ok(value @ 0..=12)) => Ok(Some(value)),
            _ if token == Some("*") => Ok(None),
            _ => {
                let what = format!("value {} of 12, a whole number from 0 to 12 or *", self.0 + 1);
                Err(Error::expected(what, token))
            }
        }
    }
}

struct ClosingZero;

impl RuntimeReadable for ClosingZero {
    type Output = Result;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result {
        match source.next_token() {
            Some(zero) if zero.parse() == Ok(0) => Ok(()),
            other => Err(Error::expected("the rest of the twelve closing zeros", other)),
        }
    }
}
