//! Breadth-first search in a maze, a level at a time. A *level* is all the cells at one distance.
//!
//! This is not built on `Bfs`, which has to offer one state at a time and takes 1.5 times as long.

use super::{Layout, Maze};
use crate::grid::Cell;
use crate::search::step_counts::StepCounts;

impl<const MOVES: usize> Maze<MOVES> {
    /// The fewest moves from any of `starts` to each cell. It takes O(`MOVES`) time a cell.
    ///
    /// A start is a [`Cell`] or a `(row, column)`, and need not be open. It panics on one outside
    /// the grid.
    pub fn distances(&self, starts: impl IntoIterator<Item = impl Into<Cell>>) -> Steps<MOVES> {
        // A cell is *free* while it is open and has not been entered.
        let mut free = self.open.clone();
        let mut level: Vec<_> =
            starts.into_iter().map(|cell| self.layout.place(cell.into())).collect();
        for &at in &level {
            enter(&mut free, at);
        }
        let mut counts = StepCounts::new(8 * free.len());
        let mut next_level = Vec::new();
        let mut steps = 0;
        while !level.is_empty() {
            for &at in &level {
                counts.set(at as usize, steps);
            }
            next_level.resize(next_level.len().max(MOVES * level.len()), 0);
            let count = self.spread(&level, &mut free, &mut next_level);
            level.clear();
            level.extend(&next_level[..count]);
            steps += 1;
        }
        Steps { counts, layout: self.layout }
    }

    /// Enters the free cells that are one move from `level`, lists them in `next`, and counts them.
    /// `next` must have an entry for every move from every cell of `level`.
    fn spread(&self, level: &[u32], free: &mut [u8], next: &mut [u32]) -> usize {
        let mut count = 0;
        for from in level {
            for step in self.layout.moves {
                let at = from.wrapping_add(step);
                // With few moves, the processor cannot predict which cells are free, so it is quicker
                // not to branch on that. Every cell is then written to `next`, but `count` moves on
                // only for a free one, so that any other is overwritten.
                if MOVES <= 4 || free[at as usize / 8] >> (at % 8) & 1 == 1 {
                    next[count] = at;
                    count += enter(free, at);
                }
            }
        }
        count
    }
}

/// Clears the bit of the place `at`. It gives 1 if the place was free, and 0 if not.
#[inline]
fn enter(free: &mut [u8], at: u32) -> usize {
    let byte = &mut free[at as usize / 8];
    let mask = 1 << (at % 8);
    let was_free = *byte & mask != 0;
    *byte &= !mask;
    was_free.into()
}

/// The result of [`Maze::distances`]: the fewest moves to each cell. Its methods take a [`Cell`] or
/// a `(row, column)`, and panic outside the grid.
pub struct Steps<const MOVES: usize = 4> {
    counts: StepCounts,
    layout: Layout<MOVES>,
}

impl<const MOVES: usize> Steps<MOVES> {
    /// The fewest moves to `cell`, or `None` if it cannot be reached. It takes O(1) time.
    #[inline]
    pub fn to(&self, cell: impl Into<Cell>) -> Option<usize> {
        self.counts.get(self.layout.place(cell.into()) as usize)
    }

    /// A shortest route from a start to `cell`, or `None` if it cannot be reached. It takes time in
    /// proportion to the route's length.
    pub fn route(&self, cell: impl Into<Cell>) -> Option<Vec<Cell>> {
        let cell = cell.into();
        let mut at = self.layout.place(cell);
        let mut route = vec![cell];
        // No parents are stored: each cell was entered from one that is a move nearer to a start.
        for steps in (0..self.to(cell)?).rev() {
            let before = self.layout.moves.map(|step| at.wrapping_sub(step));
            // Not `into_iter`, which on an array yields references in edition 2018.
            at = *before.iter().find(|&&from| self.counts.get(from as usize) == Some(steps))?;
            route.push(self.layout.cell(at));
        }
        route.reverse();
        Some(route)
    }
}
