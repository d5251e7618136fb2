//! Breadth-first search from the goal, a tile at a time, keeping one bit of each distance.
//!
//! Colour the grid like a chessboard. Every move changes the colour, which has two uses:
//!
//! - One word a tile holds both the cells that a step spreads from and those that it finds, since
//!   their colours tell them apart.
//! - The neighbours of a cell at distance d are at d - 1 or d + 1, which differ in their second
//!   lowest bit. That bit of each distance is enough to walk down to the goal.

use super::Move::{self, Down, Left, Right, Up};
use super::{Cell, Cells};
use frontier::tiles::Patch;

/// The cells of a tile whose row and column have an even sum.
const EVEN_CELLS: u64 = 0xaa55_aa55_aa55_aa55;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The open cells that the search has not spread from.
    unsettled: u64,
    /// Those of them that it has found.
    waiting: u64,
    /// The settled cells whose distance has its second lowest bit set.
    second_bits: u64,
}

/// How far from the goal each cell is, as far out as the start.
pub struct Distances<'a> {
    open: &'a Cells,
    start: Cell,
    /// The distance of the cells to settle next, and so in the end that of the start.
    length: usize,
    /// The colour of those cells.
    colour: u64,
    tiles: Vec<Tile>,
}

impl<'a> Distances<'a> {
    /// `None` if no route joins the two cells, or either is a wall.
    pub fn search(open: &'a Cells, start: Cell, goal: Cell) -> Option<Self> {
        if !open.contains(start) || !open.contains(goal) {
            return None;
        }
        let (target, source) = (open.patch_of(start)?, open.patch_of(goal)?);
        let tiles = open.tiles().iter().map(|&unsettled| Tile { unsettled, ..Tile::default() });
        let colour = if source.bits & EVEN_CELLS != 0 { EVEN_CELLS } else { !EVEN_CELLS };
        let mut found = Self { open, start, length: 0, colour, tiles: tiles.collect() };
        found.tiles[source.tile].waiting = source.bits;
        let (mut frontier, mut next) = (vec![source.tile], Vec::new());
        while found.tiles[target.tile].waiting & target.bits == 0 {
            if frontier.is_empty() {
                return None;
            }
            found.step(&frontier, &mut next);
            std::mem::swap(&mut frontier, &mut next);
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
            let is_nearer = |Patch { tile, bits }| {
                let Tile { unsettled, second_bits, .. } = self.tiles[tile];
                self.open.tiles()[tile] & !unsettled & bits != 0
                    && (second_bits & bits != 0) == (distance & 2 != 0)
            };
            let leads_nearer =
                |step: &&Move| self.open.patch_of(step.leaving(here)).is_some_and(is_nearer);
            let step = [Up, Down, Left, Right].iter().find(leads_nearer);
            let step = *step.expect("every reached cell but the goal has a nearer neighbour");
            here = step.leaving(here);
            step
        };
        (0..self.length).rev().map(step_to).collect()
    }

    fn step(&mut self, frontier: &[usize], next: &mut Vec<usize>) {
        next.clear();
        for &tile in frontier {
            let held = &mut self.tiles[tile];
            let from = Patch { tile, bits: held.waiting & self.colour };
            held.waiting ^= from.bits;
            held.unsettled ^= from.bits;
            held.second_bits |= if self.length & 2 != 0 { from.bits } else { 0 };
            let [up, down, left, right] = self.open.over_the_edges(from);
            for Patch { tile, bits } in [from.beside(), up, down, left, right] {
                let Some(held) = self.tiles.get_mut(tile) else { continue };
                if bits & held.unsettled != 0 && held.waiting & !self.colour == 0 {
                    next.push(tile);
                }
                held.waiting |= bits & held.unsettled;
            }
        }
        self.length += 1;
        self.colour = !self.colour;
    }
}
