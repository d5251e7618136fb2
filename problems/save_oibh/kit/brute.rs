//! Sweeps the map back and forth, wetting ground that touches water, until nothing changes.

use crate::read::{self, GROUND};
use anyhow::{bail, Result};

const WATER: u8 = b'~';
/// How many cells all sweeps together may look at.
const MAX_WORK: usize = 500_000_000;

pub fn dry(text: &str) -> Result<String> {
    let (mut cells, mut columns) = (Vec::new(), 0);
    read::map(&mut text.into(), |row| {
        cells.extend_from_slice(row);
        columns = row.len();
    })?;
    let dry = flood(cells, columns)?.iter().filter(|&&cell| cell == GROUND).count();
    Ok(format!("{dry}\n"))
}

/// The cells in reading order, with `GROUND` left only where it is dry.
pub fn flood(mut cells: Vec<u8>, columns: usize) -> Result<Vec<u8>> {
    let count = cells.len();
    for sweep in 0..MAX_WORK / count {
        let mut has_changed = false;
        for step in 0..count {
            let at = if sweep % 2 == 0 { step } else { count - 1 - step };
            if cells[at] == GROUND && touches_water(&cells, columns, at) {
                cells[at] = WATER;
                has_changed = true;
            }
        }
        if !has_changed {
            return Ok(cells);
        }
    }
    bail!("too large for the brute force")
}

fn touches_water(cells: &[u8], columns: usize, at: usize) -> bool {
    let (row, column) = (at / columns, at % columns);
    let is_on_border =
        row == 0 || column == 0 || row == cells.len() / columns - 1 || column == columns - 1;
    is_on_border
        || [at - columns, at + columns, at - 1, at + 1].map(|at| cells[at]).contains(&WATER)
}
