//! C. Words Backwards
//! https://www.club.example/round/12/task/C
//!
//! Write the words of `words.in` to `words.out`, the last one first.

use itertools::Itertools;

fn main() {
    let text = std::fs::read_to_string("words.in").unwrap();
    let backwards = text.split_whitespace().rev().join("\n");
    std::fs::write("words.out", backwards).unwrap();
}
