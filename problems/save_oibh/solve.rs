//! All ground starts dry, and water takes cells out of that set, a tile at a time.
//!
//! Water that enters a tile fills all it can reach there by shifts of one word, and then spills
//! over the four edges. A tile is queued only along with cells that have just turned wet, and a
//! cell does that once, so the time is linear however the water winds.

mod tiles;

use std::collections::VecDeque;
pub use tiles::Cells;
use tiles::{beside, border, Patch};

/// The part of `ground` that no water from the border reaches.
pub fn dry_cells(ground: Cells) -> Cells {
    let mut flood = Flood { dry: ground, inflows: VecDeque::new() };
    for shore in border(flood.dry.size()) {
        flood.wet(shore);
        while let Some(inflow) = flood.inflows.pop_front() {
            flood.spread(inflow);
        }
    }
    flood.dry
}

struct Flood {
    dry: Cells,
    /// Wet cells whose neighbours may still be dry.
    inflows: VecDeque<Patch>,
}

impl Flood {
    fn wet(&mut self, patch: Patch) {
        let inflow = self.dry.take(patch);
        if inflow.bits != 0 {
            self.inflows.push_back(inflow);
        }
    }

    fn spread(&mut self, inflow: Patch) {
        let (mut pool, mut rim) = (inflow, inflow);
        while rim.bits != 0 {
            rim = self.dry.take(Patch { bits: beside(rim.bits), ..rim });
            pool.bits |= rim.bits;
        }
        for spill in self.dry.over_the_edges(pool) {
            self.wet(spill);
        }
    }
}
