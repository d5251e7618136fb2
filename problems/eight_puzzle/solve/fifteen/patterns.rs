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

/// Three patterns, which hold each tile once between them.
pub type Partition = [&'static [usize]; 3];

/// What each pattern sees of one board.
type View = [Placement; 3];

pub struct Patterns {
    databases: [Database; 3],
    /// By tile, the pattern that holds it.
    owners: [usize; 16],
    /// By tile, the pattern that holds its mirror image.
    mirror_owners: [usize; 16],
}

impl Patterns {
    pub fn new(partition: Partition) -> Self {
        let mut layouts_by_size: [Option<Rc<Layouts>>; 16] = Default::default();
        let databases = partition.map(|tiles| {
            let layouts = &mut layouts_by_size[tiles.len()];
            let layouts = layouts.get_or_insert_with(|| Rc::new(Layouts::new(tiles.len())));
            Database::new(tiles, Rc::clone(layouts))
        });
        // The blank has no owner, and is never asked for one.
        let owner = |tile| partition.iter().position(|tiles| tiles.contains(&tile)).unwrap_or(0);
        Self { databases, owners: from_fn(owner), mirror_owners: from_fn(mirror_tile).map(owner) }
    }

    fn view(&self, board: Board<4>) -> View {
        from_fn(|pattern| self.databases[pattern].placement(board))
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
        let (owner, mirror_owner) = (self.owners[tile], self.mirror_owners[tile]);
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
