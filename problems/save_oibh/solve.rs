//! All ground starts dry, and water takes cells out of that set, a tile at a time.
//!
//! Water that enters a tile fills all it can reach there by shifts of one word, and then spills
//! over the four edges. A tile is queued only along with cells that have just turned wet, and a
//! cell does that once, so the time is linear however the water winds.

pub use frontier::tiles::Cells;
use frontier::tiles::Patch;
use std::collections::VecDeque;

const TOP_ROW: u64 = 0xff;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The part of `ground` that no water from the border reaches.
pub fn dry_cells(ground: Cells) -> Cells {
    let mut flood = Flood { dry: ground, inflows: VecDeque::new() };
    let (rows, columns) = flood.dry.size();
    for column in (0..columns).step_by(8) {
        flood.pour((0, column), TOP_ROW);
        flood.pour((rows - 1, column), TOP_ROW);
    }
    for row in (0..rows).step_by(8) {
        flood.pour((row, 0), LEFT_COLUMN);
        flood.pour((row, columns - 1), LEFT_COLUMN);
    }
    flood.dry
}

struct Flood {
    dry: Cells,
    /// Wet cells whose neighbours may still be dry.
    inflows: VecDeque<Patch>,
}

impl Flood {
    /// Floods from a tile's row or column: `line`, moved to begin at `first`.
    fn pour(&mut self, first: (usize, usize), line: u64) {
        let Some(Patch { tile, bits }) = self.dry.patch_of(first) else { return };
        self.wet(Patch { tile, bits: line << bits.trailing_zeros() });
        while let Some(inflow) = self.inflows.pop_front() {
            self.spread(inflow);
        }
    }

    fn wet(&mut self, patch: Patch) {
        let inflow = self.dry.take(patch);
        if inflow.bits != 0 {
            self.inflows.push_back(inflow);
        }
    }

    fn spread(&mut self, inflow: Patch) {
        let (mut pool, mut rim) = (inflow, inflow);
        while rim.bits != 0 {
            rim = self.dry.take(rim.beside());
            pool.bits |= rim.bits;
        }
        for spill in self.dry.over_the_edges(pool) {
            self.wet(spill);
        }
    }
}
