//! Widest Gap
//! https://dmoj.ca/problem/madeup1
//!
//! One line holds one or more numbers from -99 to 99. Print the largest less the smallest.

use proconio::input;
use proconio::source::once::OnceSource;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let count = text.split_whitespace().count();
    input! { from OnceSource::from(text.as_str()), numbers: [i32; count] }
    eprintln!("read {count} numbers");
    println!("{}", numbers.iter().max().unwrap() - numbers.iter().min().unwrap());
}
