//! Answers many questions about holes after one search.
//!
//! A hole stops no attack, so it only rules out those placements of the free board that use its
//! cell. Each cell keeps them as a bitset, and a set of holes rules out the union of theirs.

use super::Board;

/// Which placements of a free board use each cell: 250 KB for a size of 12, and 9 MB for 14.
pub struct PlacementIndex {
    size: usize,
    placements: usize,
    /// For each cell in reading order, bit i is set if placement i has a queen there.
    users: Vec<Vec<u64>>,
}

impl PlacementIndex {
    pub fn new(size: usize) -> Self {
        let mut index = Self { size, placements: 0, users: vec![Vec::new(); size * size] };
        for placement in Board::free(size).placements() {
            let (word, bit) = (index.placements / 64, index.placements % 64);
            if bit == 0 {
                index.users.iter_mut().for_each(|users| users.push(0));
            }
            for (row, column) in placement.columns().enumerate() {
                index.users[row * size + column][word] |= 1 << bit;
            }
            index.placements += 1;
        }
        index
    }

    /// The number of placements with no queen on a hole. A hole costs a step for 64 placements.
    pub fn count_avoiding(&self, holes: &[(usize, usize)]) -> usize {
        let mut ruled_out = vec![0; self.users[0].len()];
        for &(row, column) in holes {
            for (word, users) in ruled_out.iter_mut().zip(&self.users[row * self.size + column]) {
                *word |= users;
            }
        }
        self.placements - ruled_out.iter().map(|word| word.count_ones() as usize).sum::<usize>()
    }
}
