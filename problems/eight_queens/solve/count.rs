//! Counts the placements on a free board without listing them.
//!
//! Every placement has one queen on each edge. Turning or flipping the board maps the placements
//! with one such border one to one onto those with its image, so of up to eight borders that are
//! images of each other only one is completed, and its count stands for them all.

mod border;
mod interior;

use border::Border;
use interior::Interior;

/// The number of placements on a free board, of a size from 1 to 17.
pub fn count_placements(size: usize) -> u64 {
    let mut interior = Interior::new(size);
    Border::classes(size).map(|(border, images)| images * interior.count(&border.queens())).sum()
}
