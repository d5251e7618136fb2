//! CSES 1670: the fewest swaps of neighbours that put a 3×3 board in order, by A*.
//!
//! A swap brings at most two numbers a step nearer home, so it takes at least half as many swaps as
//! there are such steps. Each swap also flips the parity of the pairs that are out of order, so the
//! swaps that are left have that parity.

use frontier::search::{astar, Hashed};
use proconio::input;

/// The cells that share a side, numbered in reading order.
#[rustfmt::skip]
const PAIRS: [(usize, usize); 12] =
    [(0, 1), (1, 2), (3, 4), (4, 5), (6, 7), (7, 8), (0, 3), (1, 4), (2, 5), (3, 6), (4, 7), (5, 8)];

fn estimate(board: &[u8; 9]) -> u8 {
    let away = |(a, b): (u8, &u8)| (a / 3).abs_diff((b - 1) / 3) + (a % 3).abs_diff((b - 1) % 3);
    let least = (0..).zip(board).map(away).sum::<u8>() / 2;
    let larger_before = |at: usize| board[..at].iter().filter(|&&it| it > board[at]).count() as u8;
    least + (least + (0..9).map(larger_before).sum::<u8>()) % 2
}

fn main() {
    input! { numbers: [u8; 9] }
    let swaps = |&board: &[u8; 9]| {
        PAIRS.iter().map(move |&(a, b)| {
            let mut next = board;
            next.swap(a, b);
            (next, 1)
        })
    };
    let start = numbers.try_into().unwrap();
    let found =
        astar(Hashed, [start], swaps, estimate, |&board| board == [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    println!("{}", found.expect("the numbers are 1 to 9").1);
}
