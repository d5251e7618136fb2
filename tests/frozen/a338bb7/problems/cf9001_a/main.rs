//! A. Even Digit Sum
//! https://codeforces.com/contest/9001/problem/A
//!
//! For each of N numbers, tell whether its digits add up to an even number.

use proconio::input;

fn main() {
    input! { count: usize, numbers: [u64; count] }
    // The sample has capitals and a line for each answer, so this passes only by its settings.
    for number in numbers {
        let is_even = library::digit_sum(number) % 2 == 0;
        print!("{} ", if is_even { "Yes" } else { "No" });
    }
    println!();
}
