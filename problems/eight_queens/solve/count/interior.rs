//! Counts the ways to complete a border, by backtracking over batches of partial placements.
//!
//! A partial placement is just the interior cells that no queen attacks, 16 bits a row. A new queen
//! is then one AND with the cells that she spares, and a placement is dropped as soon as any row
//! is left without a cell. Both take a few vector instructions.
//!
//! Whether a placement survives is too random for the processor to predict, so nothing branches on
//! it: each is written to the end of a batch, whose length then grows by 0 or 1.

use super::border::attacks;
use itertools::iproduct;

/// Enough for the 15 × 15 interior of the largest board, and the bit `SETTLED`.
const LANES: usize = 16;
/// Keeps a row that needs no queen from looking empty. It is no cell, so every queen spares it.
const SETTLED: u16 = 1 << (LANES - 1);
/// Large enough to pay for the branches between batches, and small enough to stay in the cache.
const BATCH: usize = 128;
/// How many placements of a batch have a say in which row it fills next.
const SAMPLE: usize = 4;

/// Bit c of entry r stands for the cell (r + 1, c + 1). A queen spares her own cell.
type Cells = [u16; LANES];

pub struct Interior {
    size: usize,
    /// What a queen spares, by her entry and bit in `Cells`.
    spared: Vec<[Cells; LANES]>,
    /// Two batches for each row to fill.
    room: Vec<Cells>,
}

impl Interior {
    /// The cells off the edges of a board of `size`.
    pub fn new(size: usize) -> Self {
        let spared_from = |row| std::array::from_fn(|bit| spared_by(size, &[(row, bit + 1)]));
        let spared: Vec<_> = (1..size - 1).map(spared_from).collect();
        let room = vec![[0; LANES]; 2 * BATCH * spared.len()];
        Self { size, spared, room }
    }

    /// The number of placements whose queens on the edges are those of a peaceful `border`.
    pub fn count(&mut self, border: &[(usize, usize)]) -> u64 {
        let mut open = spared_by(self.size, border);
        let mut rows = Vec::new();
        for (row, cells) in open.iter_mut().enumerate().take(self.spared.len()) {
            if border.iter().all(|queen| queen.0 != row + 1) {
                *cells &= !SETTLED;
                rows.push(row);
            }
        }
        if open.contains(&0) {
            return 0;
        }
        completions(&self.spared, &mut rows, &mut [open], &mut self.room)
    }
}

fn spared_by(size: usize, queens: &[(usize, usize)]) -> Cells {
    let mut cells = [SETTLED; LANES];
    for (row, column) in iproduct!(1..size - 1, 1..size - 1) {
        let is_spared = queens.iter().all(|&queen| !attacks(queen, (row, column)));
        cells[row - 1] |= u16::from(is_spared) << (column - 1);
    }
    cells
}

/// The ways to fill `rows`, summed over `parents`, which it uses up. None of them has an empty row.
fn completions(
    spared: &[[Cells; LANES]],
    rows: &mut [usize],
    parents: &mut [Cells],
    room: &mut [Cells],
) -> u64 {
    // A last row has only one column left, and its cell is open.
    if rows.len() <= 1 || parents.is_empty() {
        return parents.len() as u64;
    }
    rows.swap(0, tightest(rows, parents));
    let (row, later_rows) = (rows[0], &mut rows[1..]);
    let (children, room) = room.split_at_mut(2 * BATCH);
    let (mut waiting, mut born, mut total) = (parents.len(), 0, 0);
    while waiting > 0 {
        let start = waiting.saturating_sub(BATCH);
        let (kept, added) =
            advance(&spared[row], row, &mut parents[start..waiting], &mut children[born..]);
        waiting = start + kept;
        born += added;
        if born >= BATCH || waiting == 0 {
            total += completions(spared, later_rows, &mut children[..born], room);
            born = 0;
        }
    }
    total
}

/// The position in `rows` of the one with the fewest open cells. Any row would give the same count.
fn tightest(rows: &[usize], parents: &[Cells]) -> usize {
    let mut open = [0; LANES];
    for parent in parents.iter().step_by(parents.len() / SAMPLE + 1) {
        for (sum, cells) in open.iter_mut().zip(parent) {
            *sum += cells.count_ones() as u16;
        }
    }
    (0..rows.len()).min_by_key(|&at| open[rows[at]]).unwrap_or(0)
}

/// Gives each parent a child, with a queen on the first open cell of `row`, and closes that cell.
/// Packs the parents with cells left to try, and the children with no empty row, at the front of
/// their slices, and returns how many there are of each.
#[inline(never)]
fn advance(
    spared: &[Cells; LANES],
    row: usize,
    parents: &mut [Cells],
    children: &mut [Cells],
) -> (usize, usize) {
    let (mut kept, mut added) = (0, 0);
    for at in 0..parents.len() {
        let open = parents[at][row];
        let spared = &spared[(open | SETTLED).trailing_zeros() as usize];
        let child = &mut children[added];
        let mut is_stuck = false;
        for lane in 0..LANES {
            child[lane] = parents[at][lane] & spared[lane];
            is_stuck |= child[lane] == 0;
        }
        added += usize::from(!is_stuck);

        let untried = open & (open - 1);
        parents[kept] = parents[at];
        parents[kept][row] = untried;
        kept += usize::from(untried != 0);
    }
    (kept, added)
}
