//! Tests on random specs. Every input that a spec draws, and every step of shrinking, must be valid
//! by that spec. No text may make the parser panic.

use super::shrink;
use crate::spec::{DrawRequest, Spec};
use fastrand::Rng;

/// Writes the text of a random spec.
struct SpecWriter {
    rng: Rng,
    /// The sizes that are in scope.
    names: Vec<String>,
    /// How many names have been made up, so that each is new.
    name_count: usize,
}

impl SpecWriter {
    /// Picks one of `options`, and replaces its `N` and its `M` each by a random size in scope.
    fn pick(&mut self, options: &[&str]) -> String {
        let option = options[self.rng.usize(..options.len())];
        let mut name = || self.names[self.rng.usize(..self.names.len())].clone();
        option.replace('N', &name()).replace('M', &name())
    }

    /// Writes a line that defines a new size, and one to three lines that may use it.
    fn block(&mut self, depth: usize) -> String {
        let names_before = self.names.len();
        self.name_count += 1;
        let name = format!("n{}", self.name_count);
        let size =
            self.pick(&["1..=6", "0..=4", "2..=N + 1", "1..=12 / max(N, 1)", "N..=7", "1 | 3..=5"]);
        let total = if depth > 0 && self.rng.bool() { " total(15)" } else { "" };
        let mut lines = vec![format!("{name}: {size}{total}")];
        self.names.push(name);
        for _ in 0..self.rng.usize(1..=3) {
            lines.push(self.line(depth));
        }
        self.names.truncate(names_before);
        lines.join("\n")
    }

    fn line(&mut self, depth: usize) -> String {
        let length = self.pick(&["N", "N", "N - 1", "2 * N", "3", "N * M % 5"]);
        let number = self.pick(&[
            "1..=N",
            "0..N",
            "-1e18..=1e18",
            "N..=M + 2",
            "-2^126..=2^126",
            "0.00..=0.09",
            "-1 | 1..=N",
        ]);
        let word = self.pick(&[
            "word(\"a-c\", N + 1)",
            "word(\"01\", 1..=N)",
            "word(\".#\", 2)",
            "word(\"a-d\", 1..=6) distinct",
            "word(\"ab\", 2..=3) has(\"ab\")",
        ]);
        let order = self.pick(&["", "distinct", "sorted", "distinct sorted"]);
        match self.rng.u8(..12) {
            0 => format!("{number}, {word}"),
            1 => format!("[{number}; {length}] {order} {}", self.pick(&["", "lines"])),
            2 => format!("[{word}; {length}] {order} {}", self.pick(&["", "once(\"SG\")"])),
            3 => format!(
                "[word(\".#\", 2..=3); {length}] first(\".\") last(\"#\") has(\"#\") once(\"S\")"
            ),
            4 => format!("[[{number}; {}] {order}; {length}]", self.pick(&["N", "i"])),
            5 => format!("[({number}, {word}); {length}] {order}"),
            6 => format!(
                "[{}; {length}] {}",
                self.pick(&["1..=i", "(1..=9 distinct, i)", "1..=9 total(20)"]),
                self.pick(&["", "distinct"])
            ),
            7 => {
                format!("[(\"A\", {number}) | (\"B\", k: 0..=2, [{word}; k]) | (\"C\"); {length}]")
            }
            8 | 9 => {
                let ends = self.pick(&[
                    "1..=N, 1..=N",
                    "u: 1..N, u + 1..=N",
                    "0..N, 0..N",
                    "1..=N, 1..=M",
                    "1..=i, i + 1",
                ]);
                let rule = self.pick(&[
                    "simple",
                    "connected",
                    "simple connected",
                    "tree",
                    "simple sorted",
                    "connected distinct",
                ]);
                format!("[({ends}, {number}); {length}] {rule}")
            }
            _ if depth < 2 => format!("[{{\n{}\n}}; {length}]", self.block(depth + 1)),
            _ => number,
        }
    }
}

fn random_spec(seed: u64) -> String {
    let mut writer =
        SpecWriter { rng: Rng::with_seed(seed), names: vec!["n".into()], name_count: 0 };
    format!("n: 1..=7\n{}", writer.block(0))
}

#[test]
fn what_a_spec_draws_and_shrinks_is_valid() {
    let mut satisfiable = 0;
    let mut steps = 0;
    for seed in 0..150 {
        let text = random_spec(seed);
        // A few random specs combine rules that the language refuses.
        let Ok(spec) = Spec::parse(&text) else { continue };
        let check = |input: &[u8]| {
            let shown = String::from_utf8_lossy(input);
            spec.validate(input).unwrap_or_else(|mismatch| panic!("{mismatch:?}\n{text}\n{shown}"));
        };
        let draw = |size: usize| {
            spec.draw(DrawRequest { seed: seed + size as u64, size, has_small_values: size == 3 })
        };
        let Ok(input) = draw(4) else { continue };
        satisfiable += 1;
        check(&input);
        for size in [1, 2, 3, 100] {
            check(&draw(size).unwrap_or_else(|error| panic!("{error}\n{text}")));
        }
        for shape in spec.shapes() {
            let drawn = spec.draw_largest(&shape).unwrap_or_else(|error| panic!("{error}\n{text}"));
            check(&drawn.input);
        }
        let mut rng = Rng::with_seed(seed);
        shrink(&spec, str::from_utf8(&input).unwrap(), |smaller| {
            check(smaller.as_bytes());
            steps += 1;
            rng.u8(..3) == 0
        });
    }
    assert!(satisfiable > 100 && steps > 2000, "{satisfiable} specs, {steps} steps");
}

#[test]
fn a_garbled_spec_is_refused_at_one_of_its_lines_or_else_parsed() {
    const PIECES: [&str; 16] = [
        "[", ")", "{", "\"", "..", "..=", "-", "^", "|", ";", "\n", "1e38", "0.5", "é", " i ",
        " tree ",
    ];
    let mut refused = 0;
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let mut text: Vec<_> = random_spec(seed).chars().collect();
        let start = rng.usize(..text.len());
        let end = text.len().min(start + rng.usize(..6));
        text.splice(start..end, PIECES[rng.usize(..PIECES.len())].chars().take(rng.usize(..9)));
        let text = String::from_iter(text);
        if let Err(error) = Spec::parse(&text) {
            refused += 1;
            assert!((1..=text.split('\n').count()).contains(&error.line), "{error}\n{text}");
        }
    }
    assert!((1500..2990).contains(&refused), "{refused}");
}
