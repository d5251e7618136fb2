//! divisors
//!
//! Each mode reads a number N of at least 2.

use frontier::{try_input, Input, Output, Result, Whole};

frontier::modes! {
    /// All divisors of N, in rising order.
    "all" => all,
    /// The numbers from 1 to N, which is a long output.
    "candidates" => candidates,
    /// Any divisor above 1, with no checker.
    "any" => largest,
    /// The same with a checker for Kattis.
    "kattis" => largest,
    /// The same with a checker that accepts only the smallest, and gives points for another.
    "points" => largest,
}

fn read(input: &mut Input) -> Result<u64> {
    try_input! { from input, number: with Whole("N", 2..=1_000_000) }
    Ok(number)
}

fn all(input: &mut Input, out: &mut Output) -> Result {
    for divisor in library::divisors(read(input)?) {
        writeln!(out, "{divisor}")?;
    }
    Ok(())
}

fn candidates(input: &mut Input, out: &mut Output) -> Result {
    out.write_numbers(1..=read(input)?)
}

fn largest(input: &mut Input, out: &mut Output) -> Result {
    writeln!(out, "{}", read(input)?)
}
