//! A lower bound from additive pattern databases.
//!
//! The tiles are split into patterns. A move slides one tile, and a database counts only the slides
//! of its own, so the sum of their distances is never too high. The board's mirror image in the
//! main diagonal, renumbered to match, needs as many moves as the board. So the same databases give
//! a second bound, and the larger one counts.

use super::database::{Database, Placement};
use super::layouts::Layouts;
use super::{Board, Estimate};
use std::array::from_fn;
use std::rc::Rc;

/// Up to four patterns, which hold each tile once between them.
pub type Partition = &'static [&'static [usize]];

/// What each pattern sees of one board.
type View = [Placement; 4];

pub struct Patterns {
    databases: Vec<Database>,
    /// By tile: the pattern that holds it, and the one that holds its mirror image.
    owners: [[usize; 2]; 16],
}

impl Patterns {
    pub fn new(partition: Partition) -> Self {
        let mut layouts_by_size: [Option<Rc<Layouts>>; 16] = Default::default();
        let build = |&tiles: &&'static [usize]| {
            let layouts = &mut layouts_by_size[tiles.len()];
            let layouts = layouts.get_or_insert_with(|| Rc::new(Layouts::new(tiles.len())));
            Database::new(tiles, Rc::clone(layouts))
        };
        let databases = partition.iter().map(build).collect();
        // The blank has no owner, and is never asked for one.
        let owner = |tile| partition.iter().position(|tiles| tiles.contains(&tile)).unwrap_or(0);
        Self { databases, owners: from_fn(|tile| [tile, mirror_tile(tile)].map(owner)) }
    }

    fn view(&self, board: Board<4>) -> View {
        let mut placements = self.databases.iter().map(|database| database.placement(board));
        from_fn(|_| placements.next().unwrap_or_default())
    }
}

impl Estimate<4> for Patterns {
    /// The board and its mirror image.
    type Summary = [View; 2];

    fn summarise(&self, board: Board<4>) -> [View; 2] {
        let image: [u8; 16] = from_fn(|cell| mirror_tile(board.tile(mirror(cell))) as u8);
        [self.view(board), self.view(Board::new(&image))]
    }

    /// Only the tile's own pattern is asked. To the others, the blank has moved within its room.
    #[inline(always)]
    fn update(
        &self,
        [view, image]: &[View; 2],
        tile: usize,
        [from, to]: [usize; 2],
        allowance: usize,
    ) -> Option<[View; 2]> {
        let [owner, mirror_owner] = self.owners[tile];
        let moved = self.databases[owner].after(view[owner], from, to);
        let mirrored =
            self.databases[mirror_owner].after(image[mirror_owner], mirror(from), mirror(to));
        let bound = (distance(view) + moved.distance - view[owner].distance)
            .max(distance(image) + mirrored.distance - image[mirror_owner].distance);
        (usize::from(bound) < allowance).then(|| {
            let mut views = [*view, *image];
            (views[0][owner], views[1][mirror_owner]) = (moved, mirrored);
            views
        })
    }

    fn bound(&self, [view, image]: &[View; 2]) -> usize {
        distance(view).max(distance(image)).into()
    }
}

fn distance(view: &View) -> u16 {
    view.iter().map(|placement| placement.distance).sum()
}

fn mirror(cell: usize) -> usize {
    cell % 4 * 4 + cell / 4 % 4
}

/// The tile whose home mirrors that of `tile`. The blank's home is on the diagonal.
fn mirror_tile(tile: usize) -> usize {
    tile.checked_sub(1).map_or(0, |home| mirror(home) + 1)
}
