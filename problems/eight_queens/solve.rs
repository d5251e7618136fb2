//! Backtracking over the rows, from the top. What the queens so far attack in the next row is three
//! bitmasks: their columns, and their two diagonals, which slide one column along with every row.
//! The safe cells of a row then cost a few instructions, and taking the lowest bit first yields the
//! placements in order.
//!
//! Cells are `(row, column)`, from 0. Bit c of a mask stands for column c.

mod count;
mod index;

pub use count::count_placements;
pub use index::PlacementIndex;

const MAX_SIZE: usize = 17;

/// The cells on which a queen may stand. The others do not stop attacks.
#[derive(Clone, Copy)]
pub struct Board {
    size: usize,
    open: [u32; MAX_SIZE],
}

impl Board {
    /// A board with every cell open, of a size from 1 to 17.
    pub fn free(size: usize) -> Self {
        Self { size, open: [(1 << size) - 1; MAX_SIZE] }
    }

    pub fn avoiding(mut self, cells: &[(usize, usize)]) -> Self {
        for &(row, column) in cells {
            self.open[row] &= !(1 << column);
        }
        self
    }

    /// Closes the rest of each queen's row. Two queens in one row leave it no open cell.
    pub fn holding(mut self, queens: &[(usize, usize)]) -> Self {
        for &(row, column) in queens {
            self.open[row] &= 1 << column;
        }
        self
    }

    /// Every placement, found on demand, ordered by the first row's column, then the second's.
    pub fn placements(self) -> impl Iterator<Item = Placement> {
        let mut untried = [0; MAX_SIZE];
        untried[0] = self.open[0];
        let placement = Placement { size: self.size, columns: [0; MAX_SIZE] };
        Search { board: self, placement, row: 0, untried, attacks: [Attacks::default(); MAX_SIZE] }
    }
}

/// One queen in every row, none attacking another.
#[derive(Clone, Copy)]
pub struct Placement {
    size: usize,
    columns: [u8; MAX_SIZE],
}

impl Placement {
    /// The column of each row's queen, from the top.
    pub fn columns(&self) -> impl Iterator<Item = usize> + '_ {
        self.columns[..self.size].iter().map(|&column| usize::from(column))
    }
}

/// The cells of one row that the queens above it attack.
#[derive(Clone, Copy, Default)]
struct Attacks {
    down: u32,
    down_right: u32,
    down_left: u32,
}

impl Attacks {
    fn safe(self, open: u32) -> u32 {
        open & !(self.down | self.down_right | self.down_left)
    }

    /// The attacks on the next row, once this one has its queen on the bit `queen`.
    fn below(self, queen: u32) -> Self {
        Self {
            down: self.down | queen,
            down_right: (self.down_right | queen) << 1,
            down_left: (self.down_left | queen) >> 1,
        }
    }
}

/// Backtracking with its stack in the open, so that it can pause at each placement.
struct Search {
    board: Board,
    placement: Placement,
    row: usize,
    untried: [u32; MAX_SIZE],
    attacks: [Attacks; MAX_SIZE],
}

impl Iterator for Search {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        loop {
            while self.untried[self.row] == 0 {
                self.row = self.row.checked_sub(1)?;
            }
            let row = self.row;
            let column = self.untried[row].trailing_zeros();
            self.untried[row] ^= 1 << column;
            self.placement.columns[row] = column as u8;
            if row + 1 == self.board.size {
                return Some(self.placement);
            }
            self.attacks[row + 1] = self.attacks[row].below(1 << column);
            self.untried[row + 1] = self.attacks[row + 1].safe(self.board.open[row + 1]);
            self.row = row + 1;
        }
    }
}
