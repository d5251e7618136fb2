//! Tests of whole guesses, from a source and samples to the lines of a spec.

use super::guess;

/// The lines of the guess. A sample has `/` for its line breaks.
fn guessed(source: &str, samples: &[&str]) -> String {
    let samples: Vec<_> = samples.iter().map(|sample| sample.replace('/', "\n")).collect();
    guess(&[source.to_owned()], &samples).unwrap().lines
}

fn in_main(body: &str) -> String {
    format!("fn main() {{ {body} }}")
}

#[test]
fn the_format_is_followed_through_loops_calls_and_types() {
    let samples = ["2/2/10 90/3/50 20 50", "1/4/70 70 10 30"];
    let expected =
        "t: 1..=8\ncases: [{\n    size: 2..=8 total(2e5)\n    v: [10..=90; size]\n}; t]\n";
    for source in [
        "fn main() { input!(t: usize); for _ in 0..t { input!(size: usize, mut v: [i64; size]); } }",
        "fn main() { input!(mut t: usize); while t > 0 { t -= 1; println!(\"{}\", solve()); } }
         fn solve() -> u8 { proconio::input! { size: usize, v: [i64; size as usize] } 0 }",
        "fn main() { input!(from &mut s, t: u32); (1..=t).for_each(|_| { Case::read(); }); }
         impl Other { fn read() { input!(x: u8); } }
         impl Case { fn read() -> Self { input!(size: usize); let v = numbers(size); Self { v } } }
         fn numbers(count: usize) -> Vec<u8> { (0..count).map(|_| { input!(x: u8); x }).collect() }",
        "fn main() { std::thread::Builder::new().spawn(run); }
         fn run() { input!(t: usize, cases: [Case; t]); }
         impl Readable for Case { fn read(s: &mut S) { input!(from s, size: usize, v: [Value; size]); } }
         type Value = i64;",
    ] {
        assert_eq!(guessed(source, &samples), expected, "{source}");
    }
}

#[test]
fn lengths_may_be_arithmetic_and_the_samples_give_the_line_breaks() {
    let source =
        in_main("input!(n: usize); for k in 1..n { let rest = n - k; input!(d: [u32; rest]); }");
    assert_eq!(
        guessed(&source, &["3/50 50/70", "2/90"]),
        "n: 2..=8\nd: [[50..=90; n - i]; n - 1]\n"
    );
    let source = in_main("input!(n: usize, a: [u32; n], c: [char; n]);");
    assert_eq!(
        guessed(&source, &["3/90/50/90/x o x", "2/70/70/o x"]),
        "n: 2..=8\na: [50..=90; n] lines\nc: ([word(\"ox\", 1); n])\n"
    );
}

#[test]
fn rules_that_hold_in_every_sample_are_kept() {
    for (fields, samples, line) in [
        (
            "n: usize, k: usize, a: [u32; n]",
            &["3 3/70 90 70", "5 1/90 70 70 80 80"][..],
            "n: 3..=8, k: 1..=min(n, 3)",
        ),
        ("n: usize, p: [Usize1; n]", &["3/2 3 1", "4/1 4 3 2"], "p: [1..=n; n] distinct"),
        ("n: usize, a: [u32; n]", &["3/20 20 90", "4/30 40 50 60"], "a: [20..=90; n] sorted"),
        ("n: usize, p: [Usize1; n - 1]", &["3/1 1", "5/1 2 1 4"], "p: [1..=i; n - 1]"),
        ("s: String, t: String", &["ab/ba", "babb/aaba"], "t: word(\"ab\", len(s))"),
        ("n: usize, s: Chars", &["4/0110", "3/101"], "s: word(\"01\", n)"),
        ("s: String", &["abcd", "dcab", "bdac"], "s: word(\"abcd\", 4) distinct"),
        ("s: String", &["1+2+", "+", "+11"], "s: word(\"+12\", 1..=4) has(\"+\")"),
        (
            "s: Chars",
            &["90", "1234567890123456789012345"],
            "s: word(\"0-9\", 2..=25) first(\"1-9\")",
        ),
        ("n: u8, s: Chars", &["2/xox", "3/oxoxxoo"], "s: word(\"ox\", 2^n - 1)"),
        ("s: Chars", &["ABCDEFGHIJJJ", "JAA"], "s: word(\"ABCDEFGHIJ\", 3..=12)"),
        (
            "n: usize, k: u64, a: [Usize1; n]",
            &["4 5/3 2 4 4", "6 900/6 5 2 5 3 2"],
            "a: [1..=n; n]",
        ),
        ("x: f64", &["0.5", "-12.25"], "x: -12.25..=0.50"),
        ("n: usize, w: [String; n]", &["4/Yes/No/No/Yes", "1/No"], "w: [\"No\" | \"Yes\"; n]"),
        (
            "n: usize, uv: [(Usize1, Usize1); n - 1]",
            &["3/2 1/2 3", "4/1 2/4 1/3 4"],
            "uv: [(u: 1..=n, v: 1..=n); n - 1] tree",
        ),
        (
            "n: usize, m: usize, e: [(Usize1, Usize1, u32); m]",
            &["3 3/1 2 70/2 3 70/1 3 90", "5 1/2 5 80"],
            "e: [(x: 1..n, y: x + 1..=n, z: 70..=90); m] simple",
        ),
        (
            "n: usize, q: usize, lr: [(Usize1, usize); q]",
            &["9 3/2 9/4 4/2 9", "6 2/6 6/1 2"],
            "lr: [(l: 1..=n, r: l..=n); q]",
        ),
        (
            "h: usize, w: usize, g: [Chars; h]",
            &["2 3/.S#/#..", "3 2/.#/../S#"],
            "g: [word(\".#\", w); h] once(\"S\") first(\".\")",
        ),
        (
            "n: usize, xw: [(u32, u32); n]",
            &["4/90 700/20 700/50 800/70 900", "3/30 900/20 900/40 700"],
            "xw: [(x: 20..=90 distinct, w: 700..=900); n]",
        ),
    ] {
        let lines = guessed(&in_main(&format!("input!({fields});")), samples);
        assert!(lines.lines().any(|actual| actual == line), "{line} is not in\n{lines}");
    }
}

#[test]
fn queries_get_their_kinds_from_the_samples() {
    let source = in_main(
        "input!(n: usize, q: usize);
         for _ in 0..q { input!(t: u8); if t == 1 { input!(p: Usize1, v: u32); } else { input!(p: Usize1); } }",
    );
    let expected = "queries: [(1, p: 1..=n, v: 100..=900) | (2, p: 1..=n); q]\n";
    let samples = ["9 5/1 9 100/2 9/2 1/1 1 900/2 9", "6 2/2 6/1 6 500"];
    assert!(guessed(&source, &samples).ends_with(expected), "{}", guessed(&source, &samples));
    assert!(
        guessed("", &samples)
            .ends_with(&expected.replace("; q]", "; m]").replace("p:", "x:").replace("v:", "y:"))
    );
}

#[test]
fn a_kind_that_is_seen_once_gets_its_types_from_the_source() {
    let source = in_main(
        "input!(n: usize, q: usize);
         for _ in 0..q { input!(t: u8); match t { 2 => input!(l: Usize1, r: Usize1), 1 => input!(p: Usize1, x: i64), _ => {} } }",
    );
    let lines = guessed(&source, &["5 4/2 1 3/1 2 10/2 2 5/3"]);
    assert!(
        lines.contains("[(1, p: 1..n, x: 10..=10) | (2, l: 1..n, r: l + 1..=n) | (3); q]"),
        "{lines}"
    );
}

#[test]
fn the_samples_alone_show_counts_cases_and_grids() {
    for (samples, expected) in [
        (&["3/20 90 20", "1/50"][..], "n: 1..=8\na: [20..=90; n]\n"),
        (
            &["2/50 50/1/70", "1/90/3/80/70/80"],
            "n: 1..=8\na: [50..=90; n]\nm: 1..=8\nb: [70..=80; m] lines\n",
        ),
        (&["2/50 700/90 700"], "n: 2..=8\nrows: [(x: 50..=90, y: 700..=700); n] distinct\n"),
        (&["2 3/xox/xox", "3 2/ox/oo/ox"], "n: 2..=8, m: 2..=8\ns: [word(\"ox\", m); n]\n"),
        (
            &["3/2/50 50/1/90/4/20 90 20 30"],
            "t: 1..=8\ncases: [{\n    n: 1..=8 total(2e5)\n    a: [20..=90; n]\n}; t]\n",
        ),
    ] {
        // This solution reads too little, so its format is not taken.
        assert_eq!(guessed(&in_main("input!(other: usize);"), samples), expected);
    }
}

#[test]
fn what_is_known_is_written_up_to_the_gap() {
    let source = in_main("input!(n: usize, a: [u32; n]); read_the_rest();");
    let samples =
        ["2\n50 50\n11 12\n13".to_owned(), "1\n70\n14 15 16 17 18\n19 20\n21 22 23".to_owned()];
    let partial = guess(&[source], &samples).unwrap();
    assert!(!partial.is_complete);
    assert!(partial.lines.starts_with("n: 1..=8\na: [50..=70; n]\n... //"), "{}", partial.lines);
    assert!(guess(&[], &[" \n".into()]).is_none());
}
