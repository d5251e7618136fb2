//! Counts the placements on a free board without listing them.
//!
//! A mirror pairs the placements whose first queen is left of the middle with those where she is
//! right of it, so only the left half of the first row is searched, and its middle cell if any.

use super::Attacks;

/// The number of placements on a free board, of a size from 1 to 17.
pub fn count_placements(size: usize) -> u64 {
    let whole_row = (1 << size) - 1;
    let starting_at = |column: usize| completions(whole_row, Attacks::default().below(1 << column));
    let left: u64 = (0..size / 2).map(starting_at).sum();
    let middle = if size % 2 == 1 { starting_at(size / 2) } else { 0 };
    2 * left + middle
}

fn completions(whole_row: u32, attacks: Attacks) -> u64 {
    if attacks.down == whole_row {
        return 1;
    }
    let mut total = 0;
    let mut untried = attacks.safe(whole_row);
    while untried != 0 {
        let queen = untried & untried.wrapping_neg();
        untried ^= queen;
        total += completions(whole_row, attacks.below(queen));
    }
    total
}
