//! Generators, brute force and checker for `catch_cow`.

#[path = "kit/brute.rs"]
mod brute;
#[path = "kit/check.rs"]
mod check;
#[cfg(test)]
#[path = "../lib/mangle.rs"]
mod mangle;
mod read;
#[cfg(test)]
mod solve;
#[cfg(test)]
#[path = "kit/tests.rs"]
mod tests;

use frontier_judge::kit::{Kit, Rng};

fn main() -> std::process::ExitCode {
    Kit::new()
        .mode("steps")
        .generator(pairs)
        .brute(brute::steps)
        .mode("counted")
        .generator(counted_pairs)
        .brute(brute::counted)
        .mode("route")
        .generator(pair)
        .brute(brute::route)
        .checker(check::route)
        .run()
}

fn pair(rng: &mut Rng, size: usize) -> String {
    let cow = rng.usize(..=10 * size * size);
    // Mostly a farmer well behind the cow, where doubling pays.
    let farmer = rng.usize(..=10 * size * size) >> rng.u32(..=size.ilog2() * 2 + 2);
    format!("{farmer} {cow}\n")
}

fn pairs(rng: &mut Rng, size: usize) -> String {
    (0..rng.usize(1..=2 + size / 10)).map(|_| pair(rng, size)).collect()
}

fn counted_pairs(rng: &mut Rng, size: usize) -> String {
    let pairs = pairs(rng, size);
    format!("{}\n{pairs}", pairs.lines().count())
}
