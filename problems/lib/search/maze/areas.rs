//! The connected areas of a maze, by a flood that moves a word of 64 cells at a time.
//!
//! Word `w` holds the bits of the places from `64 * w` up, starting at its lowest bit.

use super::{Layout, Maze};
use crate::grid::Cell;

impl<const MOVES: usize> Maze<MOVES> {
    /// The size of each connected area, in reading order of their first cells. Every move must have
    /// its reverse. It takes O(`MOVES`) time a cell.
    pub fn component_sizes(&self) -> Vec<usize> {
        self.flood_all(|_, _, _| {})
    }

    /// As [`component_sizes`](Self::component_sizes), and it also tells which area each cell is in.
    /// That takes 4 more bytes a cell.
    ///
    /// ```
    /// use frontier::prelude::*;
    ///
    /// let map = Grid::from(vec![b"..#.".to_vec()]);
    /// let areas = Maze::new(&map, |&letter| letter != b'#').components();
    /// assert_eq!([1, 2, 3].map(|column| areas.of((0, column))), [Some(0), None, Some(1)]);
    /// assert_eq!(areas.sizes(), [2, 1]);
    /// ```
    pub fn components(&self) -> Areas<MOVES> {
        let mut numbers = vec![0; 8 * self.open.len()];
        let sizes = self.flood_all(|area, word, mut bits| {
            // Each round takes the lowest bit that is set, and then clears it.
            while bits != 0 {
                numbers[64 * word + bits.trailing_zeros() as usize] = area as u32 + 1;
                bits &= bits - 1;
            }
        });
        Areas { numbers, sizes, layout: self.layout }
    }

    /// Floods each area in turn, and gives their sizes. It calls `visit` with the number of an area,
    /// the number of a word, and some of the area's cells in that word. Each open cell comes once.
    fn flood_all(&self, mut visit: impl FnMut(usize, usize, u64)) -> Vec<usize> {
        let to_word =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | byte as u64);
        let mut unvisited: Vec<_> = self.open.chunks(8).map(to_word).collect();
        let moves_sideways = self.layout.moves.contains(&1);
        let mut sizes = Vec::new();
        let mut stack = Vec::new();
        for first in 0..unvisited.len() {
            while unvisited[first] != 0 {
                let lowest = 1 << unvisited[first].trailing_zeros();
                stack.push((first, take(&mut unvisited[first], lowest)));
                let mut size = 0;
                while let Some((word, mut bits)) = stack.pop() {
                    // Filling the word first lets the moves below carry many cells at once.
                    while moves_sideways && unvisited[word] & (bits << 1 | bits >> 1) != 0 {
                        bits |= take(&mut unvisited[word], bits << 1 | bits >> 1);
                    }
                    visit(sizes.len(), word, bits);
                    size += bits.count_ones() as usize;
                    for step in self.layout.moves {
                        for (word, bits) in moved(word, bits, step) {
                            if unvisited.get(word).is_some_and(|cells| cells & bits != 0) {
                                stack.push((word, take(&mut unvisited[word], bits)));
                            }
                        }
                    }
                }
                sizes.push(size);
            }
        }
        sizes
    }
}

/// Clears those of `bits` that are set in `word`, and gives them.
#[inline]
fn take(word: &mut u64, bits: u64) -> u64 {
    let taken = *word & bits;
    *word ^= taken;
    taken
}

/// Moves the cells `bits` of one word by `step` places. They land in two neighbouring words, and it
/// gives each word's number with the bits there. A word in which no cell lands may lie outside the maze.
#[inline]
fn moved(word: usize, bits: u64, step: u32) -> [(usize, u64); 2] {
    let at = (64 * word as u32).wrapping_add(step);
    let both = u128::from(bits) << (at % 64);
    [(at as usize / 64, both as u64), (at.wrapping_add(64) as usize / 64, (both >> 64) as u64)]
}

/// The result of [`Maze::components`]: each cell's area, and each area's size.
pub struct Areas<const MOVES: usize = 4> {
    /// For each place, the number of its area plus one. A wall has 0.
    numbers: Vec<u32>,
    sizes: Vec<usize>,
    layout: Layout<MOVES>,
}

impl<const MOVES: usize> Areas<MOVES> {
    /// The number of the area that holds `cell`, from 0, or `None` for a wall. It takes a [`Cell`] or
    /// a `(row, column)`, and O(1) time. It panics outside the grid.
    pub fn of(&self, cell: impl Into<Cell>) -> Option<usize> {
        (self.numbers[self.layout.place(cell.into()) as usize] as usize).checked_sub(1)
    }

    /// The size of each area, by its number.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}
