//! Breadth-first search from the goal, a tile at a time, keeping one bit of each distance.
//!
//! A step settles the cells that wait at the present distance, and their unsettled neighbours wait
//! for the next. Colour the grid like a chessboard: every move changes the colour, so one word a
//! tile can hold both kinds of waiting cell, and the frontier is only a list of tiles.
//!
//! Of a distance only the second lowest bit is kept. `route` shows why that is enough.

mod route;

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

impl Tile {
    fn settle(&mut self, cells: u64, distance: usize) {
        self.waiting &= !cells;
        self.unsettled &= !cells;
        self.second_bits |= if distance & 2 != 0 { cells } else { 0 };
    }
}

/// How far from the goal each cell is, as far out as the start.
pub struct Distances<'a> {
    open: &'a Cells,
    start: Patch,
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
        let mut found = Self { open, start: target, length: 0, colour, tiles: tiles.collect() };
        found.tiles[source.tile].waiting = source.bits;
        let (mut frontier, mut listed, mut next) = (vec![source.tile], 1, Vec::new());
        while found.tiles[target.tile].waiting & target.bits == 0 {
            match frontier[..listed] {
                [] => return None,
                [tile] if tile != target.tile => found.cross(tile),
                _ => {}
            }
            if next.len() < 5 * listed {
                next.resize(5 * listed, 0);
            }
            listed = found.step(&frontier[..listed], &mut next);
            std::mem::swap(&mut frontier, &mut next);
        }
        found.tiles[target.tile].settle(target.bits, found.length);
        Some(found)
    }

    /// The number of moves of a shortest route.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Settles the waiting cells, and lists in `next`, once each, the tiles in which it finds the
    /// next ones. Returns how many those are: at most five for each of the frontier.
    fn step(&mut self, frontier: &[usize], next: &mut [usize]) -> usize {
        let (tiles, colour) = (&mut self.tiles[..], self.colour);
        let mut listed = 0;
        for &tile in frontier {
            let from = Patch { tile, bits: tiles[tile].waiting & colour };
            tiles[tile].settle(from.bits, self.length);
            let mut offer = |Patch { tile, bits }| {
                let Some(held) = tiles.get_mut(tile) else { return };
                let found = bits & held.unsettled;
                // Always written but not always kept: among scattered walls a branch is too hard
                // to predict. A tile with a waiting cell of the next colour is listed already.
                next[listed] = tile;
                listed += usize::from((found != 0) & (held.waiting & !colour == 0));
                held.waiting |= found;
            };
            offer(from.beside());
            self.open.over_the_edges(from).iter().copied().for_each(offer);
        }
        self.length += 1;
        self.colour = !colour;
        listed
    }

    /// Takes steps within the only tile of the frontier, until one could lead out of it. In a
    /// corridor these are most steps, and they need neither lists nor other tiles.
    fn cross(&mut self, tile: usize) {
        let [up, down, left, right] = self.facing(tile, |tile| self.tiles[tile].unsettled);
        let doors = up | down | left | right;
        let mut held = self.tiles[tile];
        while held.waiting != 0 && held.waiting & doors == 0 {
            let from = Patch { tile, bits: held.waiting };
            held.settle(from.bits, self.length);
            held.waiting = from.beside().bits & held.unsettled;
            self.length += 1;
            self.colour = !self.colour;
        }
        self.tiles[tile] = held;
    }

    /// For each move, the cells of a tile from which it leads over the edge into `set`.
    fn facing(&self, tile: usize, set: impl Fn(usize) -> u64) -> [u64; 4] {
        let around = self.open.over_the_edges(Patch { tile, bits: !0 });
        let facing = |step: Move| {
            let tile = around[step as usize].tile;
            let bits = if tile < self.tiles.len() { set(tile) } else { 0 };
            self.open.over_the_edges(Patch { tile, bits })[step.reversed() as usize].bits
        };
        [facing(Up), facing(Down), facing(Left), facing(Right)]
    }
}
