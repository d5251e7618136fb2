//! The walk from the start down to the goal, with the good moves worked out a tile at a time.
//!
//! The neighbours of a cell at distance d are at d - 1 or d + 1, which differ in their second lowest
//! bit. The nearer ones share that bit with the cell if d is odd, and the cell's colour tells that.

use super::Move::{self, Down, Left, Right, Up};
use super::{Distances, Patch};

/// For each move, the cells of a tile from which it leaves the tile.
const EDGES: [u64; 4] = [0xff, 0xff << 56, 0x0101_0101_0101_0101, 0x8080_8080_8080_8080];
/// For each move, how far to the left it rotates the bit of any other cell.
const ROTATIONS: [u32; 4] = [64 - 8, 8, 64 - 1, 1];

impl Distances<'_> {
    /// The shortest route that comes first when moves are ordered up, down, left, right.
    pub fn route(&self) -> Vec<Move> {
        let mut route = Vec::with_capacity(self.length);
        let mut here = self.start;
        while route.len() < self.length {
            here = self.walk_in_tile(here, &mut route);
        }
        route
    }

    /// Follows the route to the goal, or to its first cell in another tile.
    fn walk_in_tile(&self, mut here: Patch, route: &mut Vec<Move>) -> Patch {
        let choices = self.choices(here.tile);
        while let Some(index) = choices.iter().position(|cells| cells & here.bits != 0) {
            let step = [Up, Down, Left, Right][index];
            while choices[index] & here.bits != 0 {
                route.push(step);
                if here.bits & EDGES[index] != 0 {
                    return self.open.over_the_edges(here)[index];
                }
                here.bits = here.bits.rotate_left(ROTATIONS[index]);
            }
        }
        here
    }

    /// For each move, the settled cells of a tile from which it is the first to lead nearer.
    fn choices(&self, tile: usize) -> [u64; 4] {
        let settled = |tile: usize| self.open.tiles()[tile] & !self.tiles[tile].unsettled;
        let second_bits = |tile: usize| self.tiles[tile].second_bits;
        let even_distances = if self.length & 1 == 0 { self.colour } else { !self.colour };
        let wanted = second_bits(tile) ^ even_distances;
        let (mut choices, found) =
            (self.leading_into(tile, settled), self.leading_into(tile, second_bits));
        let mut undecided = !0;
        for (cells, found) in choices.iter_mut().zip(found) {
            *cells &= !(found ^ wanted) & undecided;
            undecided &= !*cells;
        }
        choices
    }

    /// For each move, the cells of a tile from which it leads into `set`.
    #[inline]
    fn leading_into(&self, tile: usize, set: impl Fn(usize) -> u64) -> [u64; 4] {
        let (own, facing) = (set(tile), self.facing(tile, set));
        let within = |index: usize| own.rotate_right(ROTATIONS[index]) & !EDGES[index];
        std::array::from_fn(|index| within(index) | facing[index])
    }
}
