//! A lower bound on the moves to the goal: Manhattan distance with linear conflicts.
//!
//! Each tile has to cover its distance from home, one cell a move. Tiles that are in their home row
//! cannot pass each other there, so all but a longest rising subsequence of them must step out and
//! back: two more moves each. The same holds for columns, and the two add up, since one pays in
//! vertical moves and the other in horizontal ones.

use super::{Board, Estimate};

/// All that the bound needs to know of a board, as a sum over its tiles, so that a move changes
/// one term. From the lowest bit: a key for each row, a key for each column, the distance.
///
/// A line's key has a digit for each cell: 0 if the tile there belongs in another line, or else its
/// place at home, from 1.
type Summary = u128;

const KEY_BASE: usize = 5;
const KEY_BITS: usize = 10;
const KEYS: usize = 1 << KEY_BITS;

pub struct Conflicts<const SIDE: usize> {
    /// By tile and cell. The blank's are 0.
    terms: [[Summary; 16]; 16],
    /// The extra moves of a line, by its key.
    detours: [u8; KEYS],
}

impl<const SIDE: usize> Conflicts<SIDE> {
    const DISTANCE_SHIFT: usize = 2 * SIDE * KEY_BITS;

    pub fn new(goal: Board<SIDE>) -> Self {
        let mut terms = [[0; 16]; 16];
        let cells = 0..Board::<SIDE>::CELLS;
        for home in cells.clone().filter(|&home| home != goal.blank()) {
            for cell in cells.clone() {
                terms[goal.tile(home)][cell] = Self::term(cell, home);
            }
        }
        Self { terms, detours: std::array::from_fn(detour) }
    }

    fn term(cell: usize, home: usize) -> Summary {
        let (row, column) = (cell / SIDE, cell % SIDE);
        let (home_row, home_column) = (home / SIDE, home % SIDE);
        let digit = |line: usize, place: usize, home_place: usize| {
            (((home_place + 1) * KEY_BASE.pow(place as u32)) as Summary) << (line * KEY_BITS)
        };
        let in_row = if row == home_row { digit(row, column, home_column) } else { 0 };
        let in_column = if column == home_column { digit(SIDE + column, row, home_row) } else { 0 };
        let distance = row.abs_diff(home_row) + column.abs_diff(home_column);
        in_row + in_column + ((distance as Summary) << Self::DISTANCE_SHIFT)
    }
}

impl<const SIDE: usize> Estimate<SIDE> for Conflicts<SIDE> {
    type Summary = Summary;

    fn summarise(&self, board: Board<SIDE>) -> Summary {
        (0..Board::<SIDE>::CELLS).map(|cell| self.terms[board.tile(cell)][cell]).sum()
    }

    #[inline]
    fn update(
        &self,
        summary: &Summary,
        tile: usize,
        [from, to]: [usize; 2],
        allowance: usize,
    ) -> Option<Summary> {
        let summary = summary - self.terms[tile][from] + self.terms[tile][to];
        (self.bound(&summary) < allowance).then_some(summary)
    }

    #[inline]
    fn bound(&self, summary: &Summary) -> usize {
        let detour = |line| self.detours[(summary >> (line * KEY_BITS)) as usize % KEYS];
        let detours: usize = (0..2 * SIDE).map(detour).map(usize::from).sum();
        (summary >> Self::DISTANCE_SHIFT) as usize + detours
    }
}

fn detour(mut key: usize) -> u8 {
    // By digit, the longest rising subsequence so far that ends in it.
    let mut longest = [0; KEY_BASE];
    let mut tiles = 0;
    while key > 0 {
        let digit = key % KEY_BASE;
        if digit > 0 {
            longest[digit] = 1 + longest[..digit].iter().fold(0, |a, &b| b.max(a));
            tiles += 1;
        }
        key /= KEY_BASE;
    }
    2 * (tiles - longest.iter().fold(0, |a, &b| b.max(a)))
}
