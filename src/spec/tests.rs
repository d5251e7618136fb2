//! Helpers that the tests of the spec language share.

mod drawing;
mod language;
mod random_specs;
mod shrinking;

use super::{DrawRequest, ShrinkTester, Spec};
use std::collections::HashSet;

/// Parses a spec that must be correct.
fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn draw(spec: &Spec, seed: u64, size: usize) -> String {
    let input = spec.draw(DrawRequest { seed, size, has_small_values: false });
    String::from_utf8(input.unwrap_or_else(|error| panic!("{error}\n{}", spec.text()))).unwrap()
}

/// Splits an input of whole numbers into its lines.
fn numbers(input: &str) -> Vec<Vec<i128>> {
    let line = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    input.lines().map(line).collect()
}

/// Whether the edges connect the vertices from 1 to `n`. An edge is the first two numbers of a line.
fn is_connected(n: i128, edges: &[Vec<i128>]) -> bool {
    let mut reached = HashSet::from([1]);
    for _ in 0..n {
        for edge in edges {
            if reached.contains(&edge[0]) || reached.contains(&edge[1]) {
                reached.extend(&edge[..2]);
            }
        }
    }
    reached == HashSet::from_iter(1..=n)
}

fn is_simple(edges: &[Vec<i128>]) -> bool {
    let pairs: HashSet<_> =
        edges.iter().map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).collect();
    pairs.len() == edges.len() && pairs.iter().all(|(a, b)| a != b)
}

/// Returns the smallest input that shrinking finds. `fails` is called once for each input that is tested.
fn shrink(spec: &Spec, input: &str, fails: impl FnMut(&str) -> bool) -> String {
    struct ClosureTester<F> {
        fails: F,
        smallest: String,
        tried: HashSet<String>,
    }
    impl<F: FnMut(&str) -> bool> ShrinkTester for ClosureTester<F> {
        fn still_fails(&mut self, input: &[u8]) -> bool {
            let input = str::from_utf8(input).unwrap();
            let fails = self.tried.insert(input.to_owned()) && (self.fails)(input);
            if fails {
                self.smallest = input.to_owned();
            }
            fails
        }

        fn is_done(&self) -> bool {
            self.tried.len() > 2000
        }
    }
    let mut tester = ClosureTester { fails, smallest: input.to_owned(), tried: HashSet::new() };
    spec.shrink(input.as_bytes(), &mut tester);
    tester.smallest
}
