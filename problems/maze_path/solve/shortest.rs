//! Breadth-first search from the goal, a tile at a time, with two bits of state a cell.
//!
//! Colour the grid like a chessboard. Every move changes the colour, which has two uses:
//!
//! - A step of the search may spread from all reached cells of the frontier's colour. The older
//!   ones have no unreached neighbour, and those that the step itself adds have the other colour.
//!   So the frontier is only a list of tiles.
//! - The neighbours of a cell at distance d are at d - 1 or d + 1, which differ in their second
//!   lowest bit. That bit of each distance is enough to walk down to the goal.

use super::tiles::{beside, Cell, Cells, Patch};
use super::Move::{self, Down, Left, Right, Up};

/// The cells of a tile whose row and column have an even sum.
const EVEN_CELLS: u64 = 0xaa55_aa55_aa55_aa55;

/// How far from the goal each cell is, as far out as the start.
pub struct Distances<'a> {
    open: &'a Cells,
    start: Cell,
    /// The distance of the cells reached last, and so in the end that of the start.
    length: usize,
    reached: Cells,
    /// The reached cells whose distance has its second lowest bit set.
    second_bits: Cells,
}

impl<'a> Distances<'a> {
    /// `None` if no route joins the two cells, or either is a wall.
    pub fn search(open: &'a Cells, start: Cell, goal: Cell) -> Option<Self> {
        if !open.contains(start) {
            return None;
        }
        let (reached, second_bits) = (open.none(), open.none());
        let mut found = Self { open, start, length: 0, reached, second_bits };
        let (mut frontier, mut next) = (Vec::new(), Vec::new());
        found.reach(open.patch_of(goal)?, &mut frontier);
        let mut colour = if (goal.0 + goal.1) & 1 == 0 { EVEN_CELLS } else { !EVEN_CELLS };
        while !found.reached.contains(start) {
            if frontier.is_empty() {
                return None;
            }
            found.length += 1;
            for tile in frontier.drain(..) {
                found.spread(Patch { tile, bits: found.reached.tile(tile) & colour }, &mut next);
            }
            std::mem::swap(&mut frontier, &mut next);
            colour = !colour;
        }
        Some(found)
    }

    /// The number of moves of a shortest route.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The shortest route that comes first when moves are ordered up, down, left, right.
    pub fn route(&self) -> Vec<Move> {
        let mut here = self.start;
        let step_to = |distance: usize| {
            let is_nearer = |cell| {
                self.reached.contains(cell)
                    && self.second_bits.contains(cell) == (distance & 2 != 0)
            };
            let step = [Up, Down, Left, Right].iter().find(|step| is_nearer(step.leaving(here)));
            let step = *step.expect("every reached cell but the goal has a nearer neighbour");
            here = step.leaving(here);
            step
        };
        (0..self.length).rev().map(step_to).collect()
    }

    fn spread(&mut self, from: Patch, next: &mut Vec<usize>) {
        self.reach(Patch { bits: beside(from.bits), ..from }, next);
        for patch in self.open.over_the_edges(from) {
            if patch.bits != 0 {
                self.reach(patch, next);
            }
        }
    }

    /// Gives the present distance to the open cells of a patch that have none yet.
    #[inline]
    fn reach(&mut self, Patch { tile, bits }: Patch, next: &mut Vec<usize>) {
        let bits = bits & self.open.tile(tile) & !self.reached.tile(tile);
        if bits != 0 {
            self.reached.insert(Patch { tile, bits });
            if self.length & 2 != 0 {
                self.second_bits.insert(Patch { tile, bits });
            }
            // A tile can be listed from each side. Its later turns find nothing new, and list
            // nothing.
            next.push(tile);
        }
    }
}
