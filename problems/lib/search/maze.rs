//! Searches on a map of open cells and walls, which is stored as a search tuned for it would store it.
//!
//! The cells are numbered in reading order inside a frame of walls, so a move is one addition and
//! cannot leave the map. Such a number is a cell's *place*. Each place has one bit, which is set if the
//! cell is open. A search clears the bit in its own copy when it enters the cell, so one test
//! rules out both walls and visited cells.
//!
//! ```text
//! .#        0  1  2  3 ..        # # # # ..      Rows are filled up with walls to a multiple of 8.
//! ..        8  9 10 11 ..        # . # # ..      So here the moves are -8, +8, -1 and +1.
//!          16 17 18 19 ..        # . . # ..
//!          24 25 26 27 ..        # # # # ..
//! ```

mod areas;
mod steps;

pub use areas::Areas;
pub use steps::Steps;

use crate::{grid::Cell, Grid, Move};

/// The open cells of a [`Grid`], and the moves between them. `MOVES` is the number of moves.
///
/// ```
/// use frontier::prelude::*;
///
/// let map = Grid::from_rows(["A.#.", "#.B#"].map(str::bytes))?;
/// let maze = Maze::new(&map, |&letter| letter != b'#');
/// assert_eq!(maze.component_sizes(), [4, 1]);
/// let route = maze.distances(map.find(b'A')).route((1, 2));
/// assert_eq!(map.spell(route.unwrap()), "RDR");
/// # Ok::<(), frontier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze<const MOVES: usize = 4> {
    /// Place `at` is bit `at % 8` of byte `at / 8`.
    open: Vec<u8>,
    layout: Layout<MOVES>,
}

impl Maze {
    /// A maze of the cells that `is_open` accepts, with the moves up, down, left and right.
    ///
    /// It takes time in proportion to the cells. It panics if there are 2³² or more of them,
    /// counting a frame of walls around the grid.
    pub fn new<T>(grid: &Grid<T>, is_open: impl FnMut(&T) -> bool) -> Self {
        Self::with_moves(grid, is_open, Move::ALL.map(Move::offset))
    }
}

impl<const MOVES: usize> Maze<MOVES> {
    /// As [`new`](Maze::new), with any moves, such as a knight's. A move is `(rows down, columns
    /// right)`, and can jump over walls.
    pub fn with_moves<T>(
        grid: &Grid<T>,
        mut is_open: impl FnMut(&T) -> bool,
        moves: [(isize, isize); MOVES],
    ) -> Self {
        // The frame is as thick as the longest move, so that no move from a cell can leave it.
        let mut frame = 0;
        for (down, right) in moves {
            frame = down.unsigned_abs().max(right.unsigned_abs()).max(frame);
        }
        let (rows, columns) = grid.size();
        let height = rows + 2 * frame;
        let width = (columns + 2 * frame + 7) / 8 * 8;
        assert!(height * width <= u32::MAX as usize, "the maze is too large");
        let mut open = vec![0; height * width / 8];
        // A row is first laid out with one byte a place, and then packed into bits.
        let mut flags = vec![0; width];
        for row in 0..rows {
            for (flag, value) in flags[frame..].iter_mut().zip(grid.row(row)) {
                *flag = u8::from(is_open(value));
            }
            let bytes = &mut open[(row + frame) * width / 8..];
            for (byte, eight) in bytes.iter_mut().zip(flags.chunks_exact(8)) {
                // The product gathers the lowest bit of each flag in its highest byte.
                let eight = u64::from_le_bytes(eight.try_into().unwrap());
                *byte = (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            }
        }
        let moves = moves.map(|(down, right)| (down * width as isize + right) as u32);
        Self { open, layout: Layout { rows, columns, frame, width, moves } }
    }
}

/// Converts between the cells of a grid and their places.
#[derive(Clone, Copy, Debug)]
struct Layout<const MOVES: usize> {
    rows: usize,
    columns: usize,
    /// The thickness of the frame of walls.
    frame: usize,
    /// How many places a row takes.
    width: usize,
    /// What each move adds to a place. A negative amount is stored wrapped around, for `wrapping_add`.
    moves: [u32; MOVES],
}

impl<const MOVES: usize> Layout<MOVES> {
    #[inline]
    fn place(&self, cell: Cell) -> u32 {
        let is_inside = cell.row() < self.rows && cell.column() < self.columns;
        assert!(is_inside, "a cell lies outside the grid");
        ((cell.row() + self.frame) * self.width + cell.column() + self.frame) as u32
    }

    fn cell(&self, at: u32) -> Cell {
        Cell::new(at as usize / self.width - self.frame, at as usize % self.width - self.frame)
    }
}
