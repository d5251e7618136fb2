//! {{title}}
//! {{url}}

use proconio::input;

const PROBLEM: &str = "{{name}}";

fn main() {
    input! { number: u64 }
    println!("{PROBLEM} {}", library::digit_sum(number));
}
