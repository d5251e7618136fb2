//! Numbers the 3×3 boards without gaps, in two look-ups.
//!
//! A board is the cell of its blank and its eight tiles in reading order. The first four tiles can
//! be chosen in 8·7·6·5 ways. That settles which the last four are, and leaves them 4! orders.

use super::Board;

const ORDERS: u16 = 24;

pub struct Numbering {
    /// By four packed tiles: what they add as the first half of a board, and as the second.
    halves: Vec<[u16; 2]>,
}

impl Numbering {
    /// 9!
    pub const BOARDS: usize = 362_880;

    pub fn new() -> Self {
        let mut halves = vec![[0; 2]; 1 << 16];
        let (mut choices, mut orders_by_set) = (0, [0; 1 << 9]);
        for octal in 0..8 * 8 * 8 * 8 {
            let tiles = [0, 3, 6, 9].map(|shift| 1 + (octal >> shift) % 8);
            let set = tiles.iter().fold(0_usize, |set, tile| set | (1 << tile));
            if set.count_ones() == 4 {
                let packed = tiles.iter().fold(0_usize, |packed, tile| (packed << 4) | tile);
                halves[packed] = [choices * ORDERS, orders_by_set[set]];
                choices += 1;
                orders_by_set[set] += 1;
            }
        }
        Self { halves }
    }

    /// A number below `BOARDS` that no other board has.
    #[inline]
    pub fn index(&self, board: Board<3>) -> usize {
        let tiles = board.packed_tiles() as usize;
        let order = self.halves[tiles & 0xffff][0] + self.halves[tiles >> 16][1];
        board.blank() * (Self::BOARDS / 9) + usize::from(order)
    }
}
