//! A set of cells as one bit each, in tiles of 8×8: a byte of a tile is a row, from the top left.
//!
//! Eight rows make a band of tiles. Each band ends in at least one column that is outside the grid
//! and never in the set, so that nothing leaks from the end of one band to the start of the next.

const TOP_ROW: u64 = 0xff;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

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

    pub fn count(&self) -> usize {
        self.tiles.iter().map(|tile| tile.count_ones() as usize).sum()
    }

    /// Whether the set holds this cell of the grid.
    #[allow(dead_code)] // Only the kit asks about single cells.
    pub fn contains(&self, (row, column): (usize, usize)) -> bool {
        self.tiles[row / 8 * self.tiles_across + column / 8] & (1 << (row % 8 * 8 + column % 8))
            != 0
    }

    /// Removes the cells of `patch`, and returns those that were in the set.
    pub fn take(&mut self, Patch { tile, bits }: Patch) -> Patch {
        let bits = self.tiles.get_mut(tile).map_or(0, |held| {
            let taken = *held & bits;
            *held ^= taken;
            taken
        });
        Patch { tile, bits }
    }

    /// The grid's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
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

/// The first and last row and column of a grid that has at least one cell.
pub fn border((rows, columns): (usize, usize)) -> impl Iterator<Item = Patch> {
    let across = columns / 8 + 1;
    let whole_row = |row: usize| {
        let bits = TOP_ROW << (row % 8 * 8);
        (0..across).map(move |offset| Patch { tile: row / 8 * across + offset, bits })
    };
    let whole_column = |column: usize| {
        let bits = LEFT_COLUMN << (column % 8);
        (0..=(rows - 1) / 8).map(move |band| Patch { tile: band * across + column / 8, bits })
    };
    whole_row(0).chain(whole_row(rows - 1)).chain(whole_column(0)).chain(whole_column(columns - 1))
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
