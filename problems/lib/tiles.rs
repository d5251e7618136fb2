//! A set of a grid's cells as one bit each, in tiles of 8×8, so that a search moves up to 64 cells
//! with a few shifts.
//!
//! A tile is a `u64` whose bit `8 * row + column` is a cell. Tiles are numbered in reading order.
//! A *band* is a row of tiles, and so covers eight rows of cells. Each band ends in at least one
//! column that is outside the grid and never in the set. So a step off the right of the grid cannot
//! land at the start of the next band.
//!
//! ```
//! use frontier::tiles::Cells;
//!
//! let mut open = Cells::default();
//! open.push_row(b".........", b'#');
//! open.push_row(b"#######.#", b'#');
//! assert_eq!((open.size(), open.count()), ((2, 9), 10));
//!
//! // Two neighbours of this cell share its tile, and one is in the tile to the right.
//! let here = open.patch_of((0, 7)).unwrap();
//! assert_eq!(open.take(here.beside()).bits.count_ones(), 2);
//! let [_up, _down, _left, right] = open.over_the_edges(here);
//! assert_eq!(Some(open.take(right)), open.patch_of((0, 8)));
//! assert!(open.contains((0, 7)) && !open.contains((0, 8)));
//! ```

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// Some cells of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The tile's number.
    pub tile: usize,
    /// The cells, as the bits `8 * row + column` within the tile.
    pub bits: u64,
}

impl Patch {
    /// The neighbours of these cells within their own tile.
    #[inline]
    pub fn beside(self) -> Self {
        let sideways = ((self.bits & !LEFT_COLUMN) >> 1) | ((self.bits & !RIGHT_COLUMN) << 1);
        Self { bits: (self.bits >> 8) | (self.bits << 8) | sideways, ..self }
    }
}

/// A set of cells, each a row and a column from 0. The default has no rows yet.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    rows: usize,
    columns: usize,
    /// The number of tiles in a band.
    tiles_across: usize,
    tiles: Vec<u64>,
}

impl Cells {
    /// Grows the grid by a row of cells, and puts all but its walls in the set.
    ///
    /// # Panics
    ///
    /// If the row is not as long as the first.
    #[inline]
    pub fn push_row(&mut self, row: &[u8], wall: u8) {
        if self.rows == 0 {
            self.columns = row.len();
            self.tiles_across = row.len() / 8 + 1;
        }
        assert!(row.len() == self.columns, "the rows of a grid have one length");
        // The new row goes into the tiles from `band` on, and into each at the bit `shift`.
        let band = self.rows / 8 * self.tiles_across;
        let shift = self.rows % 8 * 8;
        if shift == 0 {
            self.tiles.resize(band + self.tiles_across, 0);
        }
        self.rows += 1;

        let (whole, rest) = row.split_at(row.len() / 8 * 8);
        for (tile, eight) in self.tiles[band..].iter_mut().zip(whole.chunks_exact(8)) {
            *tile |= pack(eight, wall) << shift;
        }
        let last = rest.iter().rev().fold(0, |bits, &cell| 2 * bits + u64::from(cell != wall));
        self.tiles[band + whole.len() / 8] |= last << shift;
    }

    /// The grid's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// How many cells the set holds.
    pub fn count(&self) -> usize {
        self.tiles.iter().map(|tile| tile.count_ones() as usize).sum()
    }

    /// Whether the set holds a cell. It holds none outside the grid.
    #[inline]
    pub fn contains(&self, cell: (usize, usize)) -> bool {
        self.patch_of(cell).is_some_and(|Patch { tile, bits }| self.tiles[tile] & bits != 0)
    }

    /// The set's cells in each tile.
    #[inline]
    pub fn tiles(&self) -> &[u64] {
        &self.tiles
    }

    /// The patch that holds just this cell, or `None` outside the grid.
    #[inline]
    pub fn patch_of(&self, (row, column): (usize, usize)) -> Option<Patch> {
        (row < self.rows && column < self.columns).then(|| Patch {
            tile: row / 8 * self.tiles_across + column / 8,
            bits: 1 << (row % 8 * 8 + column % 8),
        })
    }

    /// Removes the cells of a patch, which may lie outside the grid, and returns those that were in
    /// the set.
    #[inline]
    pub fn take(&mut self, Patch { tile, bits }: Patch) -> Patch {
        let mut taken = 0;
        if let Some(held) = self.tiles.get_mut(tile) {
            taken = *held & bits;
            *held ^= taken;
        }
        Patch { tile, bits: taken }
    }

    /// The neighbours of a patch in the tiles above, below, to the left and to the right.
    ///
    /// A neighbour that is off the grid is in no set, and its tile's number may be past the end of
    /// the tiles. [`take`](Self::take) allows for both.
    #[inline]
    pub fn over_the_edges(&self, Patch { tile, bits }: Patch) -> [Patch; 4] {
        [
            Patch { tile: tile.wrapping_sub(self.tiles_across), bits: bits << 56 },
            Patch { tile: tile.wrapping_add(self.tiles_across), bits: bits >> 56 },
            Patch { tile: tile.wrapping_sub(1), bits: (bits & LEFT_COLUMN) << 7 },
            Patch { tile: tile.wrapping_add(1), bits: (bits & RIGHT_COLUMN) >> 7 },
        ]
    }
}

/// A bit for each of eight cells, set unless the cell is `wall`.
#[inline]
fn pack(eight: &[u8], wall: u8) -> u64 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut bytes = [0; 8];
    bytes.copy_from_slice(eight);
    // A byte of `differences` is zero exactly where the cell is a wall.
    let differences = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([wall; 8]);
    // Adding 127 to a byte's low seven bits carries into its top bit unless they are all zero. So
    // `flags` has the top bit of each byte that is not zero.
    let flags = (((differences & LOW_BITS) + LOW_BITS) | differences) & !LOW_BITS;
    // The product gathers those eight bits in its highest byte.
    flags.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::iproduct;

    #[test]
    fn every_byte_but_the_wall_is_in_the_set() {
        let row: Vec<u8> = (0..=255).chain(0..3).collect();
        for wall in 0..=255 {
            let mut cells = Cells::default();
            cells.push_row(&row, wall);
            assert!((0..row.len()).all(|at| cells.contains((0, at)) == (row[at] != wall)));
        }
    }

    #[test]
    fn a_cell_has_just_its_neighbours_in_the_grid() {
        for (rows, columns) in iproduct!([1, 7, 8, 9, 17], [1, 7, 8, 9, 16, 17]) {
            let mut full = Cells::default();
            for _ in 0..rows {
                full.push_row(&vec![b'.'; columns], b'#');
            }
            for from in iproduct!(0..rows, 0..columns) {
                let mut rest = full.clone();
                let here = full.patch_of(from).unwrap();
                for patch in full.over_the_edges(here).iter().chain([&here.beside()]) {
                    rest.take(*patch);
                }
                for to in iproduct!(0..rows, 0..columns) {
                    let is_neighbour = to.0.abs_diff(from.0) + to.1.abs_diff(from.1) == 1;
                    assert_eq!(rest.contains(to), !is_neighbour, "{from:?} to {to:?}");
                }
            }
        }
    }

    #[test]
    #[should_panic(expected = "one length")]
    fn a_ragged_row_is_refused() {
        let mut cells = Cells::default();
        cells.push_row(b"..", b'#');
        cells.push_row(b".", b'#');
    }
}
