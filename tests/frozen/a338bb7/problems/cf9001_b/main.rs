//! B. Two Weights
//! https://codeforces.com/contest/9001/problem/B
//!
//! X and Y are hidden, and lie from 0 to 999. The one question `? A B` is answered with A·X + B·Y.
//! Then print `! X Y`.

use frontier::{try_input, Input, Output, Result, Whole};

frontier::modes! {
    "weigh" => weigh,
}

fn weigh(input: &mut Input, out: &mut Output) -> Result {
    writeln!(out, "? 1000 1")?;
    out.flush()?;
    try_input! { from input, total: with Whole("the total", 0..=999_999) }
    writeln!(out, "! {} {}", total / 1000, total % 1000)
}
