//! A set of cells as one bit each, in tiles of 8×8: a byte of a tile is a row, from the top left.
//!
//! Eight rows make a band of tiles. Each band ends in at least one column that is outside the grid
//! and never in the set, so that nothing leaks from the end of one band to the start of the next.

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// Some cells of one tile.
#[derive(Clone, Copy)]
pub struct Patch {
    pub tile: usize,
    pub bits: u64,
}

#[derive(Clone, Default)]
pub struct Cells {
    rows: usize,
    columns: usize,
    tiles_across: usize,
    tiles: Vec<u64>,
}

impl Cells {
    /// Grows the grid by a row of ASCII cells, and puts all but its walls in the set.
    pub fn push_row(&mut self, row: &[u8], wall: u8) {
        self.columns = row.len();
        self.tiles_across = row.len() / 8 + 1;
        let (band, shift) = (self.rows / 8 * self.tiles_across, self.rows % 8 * 8);
        self.tiles.resize(band + self.tiles_across, 0);
        self.rows += 1;

        let (whole, rest) = row.split_at(row.len() / 8 * 8);
        for (tile, eight) in self.tiles[band..].iter_mut().zip(whole.chunks_exact(8)) {
            *tile |= pack(eight, wall) << shift;
        }
        for (column, &cell) in rest.iter().enumerate() {
            self.tiles[band + whole.len() / 8] |= u64::from(cell != wall) << (shift + column);
        }
    }

    /// An empty set on the same grid.
    pub fn none(&self) -> Self {
        Self { tiles: vec![0; self.tiles.len()], ..*self }
    }

    /// The set's cells in a tile. One outside the grid has none.
    pub fn tile(&self, tile: usize) -> u64 {
        self.tiles.get(tile).copied().unwrap_or(0)
    }

    /// A cell's place in the tiles, or `None` outside the grid.
    pub fn patch_of(&self, (row, column): Cell) -> Option<Patch> {
        (row < self.rows && column < self.columns).then(|| Patch {
            tile: row / 8 * self.tiles_across + column / 8,
            bits: 1 << (row % 8 * 8 + column % 8),
        })
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.patch_of(cell).is_some_and(|Patch { tile, bits }| self.tiles[tile] & bits != 0)
    }

    pub fn insert(&mut self, Patch { tile, bits }: Patch) {
        self.tiles[tile] |= bits;
    }

    /// Removes a cell, and says whether it was in the set.
    pub fn remove(&mut self, cell: Cell) -> bool {
        let Some(Patch { tile, bits }) = self.patch_of(cell) else { return false };
        let was_held = self.tiles[tile] & bits != 0;
        self.tiles[tile] &= !bits;
        was_held
    }

    /// The neighbours of `patch` in the four tiles around it, which may lie outside the grid.
    pub fn over_the_edges(&self, Patch { tile, bits }: Patch) -> [Patch; 4] {
        [
            Patch { tile: tile.wrapping_sub(self.tiles_across), bits: bits << 56 },
            Patch { tile: tile + self.tiles_across, bits: bits >> 56 },
            Patch { tile: tile.wrapping_sub(1), bits: (bits & LEFT_COLUMN) << 7 },
            Patch { tile: tile + 1, bits: (bits & RIGHT_COLUMN) >> 7 },
        ]
    }
}

/// The neighbours of some cells within their own tile.
pub fn beside(bits: u64) -> u64 {
    (bits >> 8) | (bits << 8) | ((bits & !LEFT_COLUMN) >> 1) | ((bits & !RIGHT_COLUMN) << 1)
}

/// A bit for each of eight ASCII cells, set unless the cell is `wall`.
fn pack(eight: &[u8], wall: u8) -> u64 {
    let mut bytes = [0; 8];
    bytes.copy_from_slice(eight);
    let differences = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([wall; 8]);
    // Adding 127 carries into the top bit of each byte that is not zero; the product gathers those.
    let flags = (differences + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
    flags.wrapping_mul(0x0002_0408_1020_4081) >> 56
}
