//! Checks what each form of the language means, and the message for each mistake.

use super::{draw, spec};
use crate::spec::{DrawRequest, Spec};

#[test]
fn a_spec_that_allows_only_one_input_draws_and_accepts_it() {
    for (text, input) in [
        ("200_000, 2e5, 2 * 10^5, 1.5e3", "200000 200000 200000 1500\n"),
        ("n: 7 // a comment\nn + 1..n + 2, -n^2, (n + 1) / 2 % 3,", "7\n8 -49 1\n"),
        ("2^3^2, min(3, 4), max(3, 4), 10 - 3 - 2", "512 3 4 5\n"),
        (
            "-2^126, 2^126..=2^126",
            "-85070591730234615865843651857942052864 85070591730234615865843651857942052864\n",
        ),
        ("-0.05..=-0.05, 3..=3.00, 0.5..0.6", "-0.05 3.00 0.5\n"),
        ("s: word(\"x\", 3), \"ADD\", len(s), word(\"-\", 1)", "xxx ADD 3 -\n"),
        ("[i; 3]\n[i; 2] lines\n[(i, \"a\"); 2]", "1 2 3\n1\n2\n1 a\n2 a\n"),
        ("[[i; i]; 3]", "1\n1 2\n1 2 3\n"),
        ("[word(\"a\", i); 2]\n([word(\"a\", i); 2])", "a\naa\na aa\n"),
        ("[(k: i, [0; k]); 2]", "1 0\n2 0 0\n"),
        ("0\n[1; 0]\n[(1, 1); 0]\n2", "0\n\n2\n"),
        ("[{\n  n: i\n  [7; n]\n}; 2]", "1\n7\n2\n7 7\n"),
        ("[\n  (1,\n   2)\n; 1]", "1 2\n"),
        ("\u{feff}1\r\n\r\n2 /* why */\r\n", "1\n2\n"),
        ("// why\r1\r2", "1\n2\n"),
        ("[1..=4; 4] distinct sorted", "1 2 3 4\n"),
        ("[word(\"a-c\", 1); 3] distinct sorted", "a\nb\nc\n"),
        ("[(9..=10 distinct, 0); 2] sorted", "9 0\n10 0\n"),
        ("word(\"ab\", 2) has(\"ab\") first(\"b\")", "ba\n"),
        ("word(\"a\", 1..=9) distinct", "a\n"),
        ("1..1 | 5", "5\n"),
        ("[1..=9 total(3); 3]", "1 1 1\n"),
        ("word(\"ab\", 3) first(\"a\") last(\"b\") once(\"S\")", "aSb\n"),
        ("n: 3\n[(u: 1..n, u + 1..=n); 3] simple sorted", "3\n1 2\n1 3\n2 3\n"),
    ] {
        for seed in 0..5 {
            assert_eq!(draw(&spec(text), seed, 5), input, "{text}");
        }
        spec(text).validate(input.as_bytes()).unwrap();
    }
}

#[test]
fn an_invalid_input_is_refused_at_the_line_of_its_rule() {
    for (text, input, line, reason) in [
        ("1\n1..=5", "1\n6\n", 2, "expected a number from 1 to 5, and found `6`"),
        ("1, 2", "1\n2\n", 1, "found the end of the line"),
        ("1\n2", "1 2\n", 1, "expected the end of the line"),
        ("1\n2", "1\n", 2, "found the end of the input"),
        ("1", "1\n1\n", 1, "goes on"),
        ("0.0..=1.0", "0.55", 1, "found `0.55`"),
        ("word(\"a-c\", 2)", "ad", 1, "`d` is not in"),
        ("word(\"a-c\", 2)", "abc", 1, "a word of 2 characters"),
        ("[word(\".\", 2); 2] once(\"S\")", "S.\n.S", 1, "2 times"),
        ("[word(\".#\", 2); 2] first(\".\")", "#.\n..", 1, "first character"),
        ("word(\"ab\", 2) has(\"b\")", "aa", 1, "there is no `b`"),
        ("word(\"a-c\", 3) distinct", "aba", 1, "repeated"),
        ("[1..=9; 3] distinct", "1 2 1", 1, "repeated"),
        ("[(1..=9 distinct, 1..=9); 2]", "1 2\n1 3", 1, "repeated"),
        ("[1..=19; 2] sorted", "10 9", 1, "less than"),
        ("[(1..=3, 1..=3); 2] simple", "1 2\n2 1", 1, "repeated"),
        ("[(1..=3, 1..=3); 2] simple", "1 2\n3 3", 1, "loop"),
        ("[(1..=4, 1..=4); 3] tree", "1 2\n2 3\n3 1", 1, "cycle"),
        ("[(1..=4, 1..=4); 2] connected", "1 2\n3 4", 1, "too few"),
        ("[{\n1..=9 total(9)\n}; 2]", "5\n5", 2, "total"),
        ("[(1, 1..=5) | (2); 1]", "1 6", 1, "found `6`"),
        ("n: 1..=1e30\n[[1; 0]; n]", "99999999999999999999", 2, "ends before"),
    ] {
        let mismatch = spec(text).validate(input.as_bytes()).unwrap_err();
        assert!(
            mismatch.spec_line == line && mismatch.reason.contains(reason),
            "{text}: {mismatch:?}"
        );
    }
    spec("1, 0.00..=1.00\n[(1, 2) | (1, 2, 3); 2]")
        .validate(b" 1  0.5 \r\n\r\n1 2 3\r\n1 2")
        .unwrap();
}

#[test]
fn decimals_are_compared_by_value_whatever_their_places() {
    for (text, valid, invalid) in [
        ("[0.00..=1.00; 2] sorted", "0.45 0.5", "0.5 0.45"),
        ("[0.00..=1.00; 2] distinct", "0.5 0.05", "0.5 0.50"),
        ("[(\"A\", 0.0..=20.0 distinct); 2]", "A 1.5\nA 15", "A 15.0\nA 15"),
        ("[1..=9 | 0.0..=0.9; 2] sorted", "0.9 2", "2 0.9"),
        ("[-2.0..=0.0 | -0.99..=0.99; 4] sorted", "-1.5 -0.5 -0.45 0.25", "-1.5 -0.45 -0.5 0.25"),
        ("[0..=10 | 0.0..=10.0; 2] distinct", "1 10", "10 10.0"),
        ("[-1.0..=1.0; 2] distinct", "-0.5 0.5", "-0.0 0.0"),
        ("[-1.0..=1.0; 2] distinct", "-1 1.0", "+0.5 00.5"),
        ("[word(\"01.\", 3..=4); 2] distinct", "1.0\n1.00", "1.0\n1.0"),
    ] {
        let spec = spec(text);
        assert!(spec.validate(valid.as_bytes()).is_ok(), "{text}: {valid}");
        assert!(spec.validate(invalid.as_bytes()).is_err(), "{text}: {invalid}");
    }
}

#[test]
fn a_choice_among_numbers_with_different_places_is_drawn_in_order() {
    let spec = spec("[1..=9 | -0.9..=0.9 | -9.99..=9.99; 30] sorted");
    let input = draw(&spec, 1, 30);
    let numbers = input.split_whitespace().map(|word| word.parse::<f64>().unwrap());
    assert!(numbers.is_sorted(), "{input}");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let deep = format!("{}1{}", "[".repeat(33), "; 1]".repeat(33));
    let long_sum = format!("n: 1\n{}n", "n + ".repeat(5000));
    let many_signs = format!("{}1", "-".repeat(50_000));
    for (text, message) in [
        ("", "1: expected a line"),
        ("n: 1..=5\n\na: [1..=9; m]", "3: expected a name that comes earlier, and found `m`"),
        ("n: usize", "1: expected a range such as"),
        ("n: 1..=5 m: 1..=5", "1: expected a comma"),
        ("1\n[1..=9, 3]", "2: expected `;`"),
        ("1\n[1..=9; 3", "2: expected a partner for this `[`"),
        ("1..=", "1: expected a number or a name"),
        ("[1; 3] distnct", "did you mean \"distinct\""),
        ("[1; 3] tree", "1: `tree` follows an array of tuples"),
        ("1..=9 total(5)", "1: `total` follows"),
        ("1..=9 distinct", "1: `distinct` follows"),
        ("[1..=i; 3] sorted", "cannot be `sorted`"),
        ("[(k: 1..=2); 2]\nk", "2: expected a name"),
        ("(1, k: 1) | (2, k)", "1: expected a name"),
        ("s: word(\"a\", 1), s", "its length is `len(s)`"),
        ("word(\"z-a\", 1)", "runs backwards"),
        ("word(\"S\", 2) once(\"S\")", "besides"),
        ("n: 1..=200,000", "no comma"),
        ("1\n2·10^5", "2: expected"),
        ("word('a-z', 3)", "expected double quotes"),
        ("n = 1..=5", "expected `:` after `n`"),
        ("[1; 3], sorted", "with no comma"),
        ("1e39", "128 bits"),
        ("1 / 0", "divides by zero"),
        ("n: 1\n0.5..=n", "2: expected plain numbers"),
        ("1\n... // the rest", "2: the guess stopped here"),
        (&deep, "at most 32 deep"),
        (&long_sum, "2: an expression may have"),
        (&many_signs, "at most 32 deep"),
        (&"1\n".repeat(40_000), "at most 64 KiB"),
    ] {
        let error =
            Spec::parse(text).err().unwrap_or_else(|| panic!("{text} was accepted")).to_string();
        assert!(error.contains(message), "{text:.80}: {error}");
    }
    spec(&format!("{}1{}", "[".repeat(32), "; 1]".repeat(32)));
}

#[test]
fn a_spec_that_is_impossible_or_too_large_is_refused_at_its_line() {
    for (text, message) in [
        ("1\n5..=4", "2: found no input that satisfies the spec, since the range is empty"),
        ("n: 1..=9\nn + 1..=n", "2: found no input"),
        ("[1..=9; 5e7]\n2..2", "2: found no input"),
        ("[1..=5; 6] distinct", "distinct values"),
        ("[word(\"ab\", 1..=20); 3e6] distinct", "distinct values"),
        ("[(l: 1..=3, l..=3); 7] distinct", "repeated"),
        ("n: 2..=9\n[(1..=n, 1..=n); n] tree", "one edge fewer"),
        ("[(1..=4, 1..=4); 7] simple", "more edges than pairs"),
        ("[(1..=2, 3..=4); 5] simple", "ranges of their ends"),
        ("[{ 2..=9 total(5) }; 3]", "total"),
        ("[1..=9; 1e9]", "1: the input would pass 256 MiB"),
        ("[[1..=9; 1e5]; 1e5]", "256 MiB"),
        ("[1; 1e8]\n[1; 1e8]", "2: the input would pass"),
        ("word(\"a\", 1e30)", "256 MiB"),
        ("[[[(1); 0]; 1e6]; 1e6]", "256 MiB"),
    ] {
        let error =
            spec(text).draw(DrawRequest { seed: 1, size: 5, has_small_values: false }).unwrap_err();
        assert!(error.to_string().contains(message), "{text}: {error}");
    }
}

#[test]
fn an_upper_end_is_set_and_the_rest_of_the_text_stays() {
    for (before, name, max, after) in [
        ("n: 2..=8 , m: 1..=8 // n\r\n", "n", "2e5", "n: 2..=2e5 , m: 1..=8 // n\r\n"),
        (
            "\u{feff}// é\na: [-9..9; 3] distinct",
            "a",
            "10^9",
            "\u{feff}// é\na: [-9..=10^9; 3] distinct",
        ),
        ("s: word(\"a-z\", 3..=8)", "s", "100", "s: word(\"a-z\", 3..=100)"),
        ("a: [3..9; 2]", "a", "-5..=5", "a: [-5..=5; 2]"),
        ("x: 0.00..=1.50", "x", "9", "x: 0.00..=9"),
        (
            "n: 9\ne: [(1..=n, 1..=n, 1..=5); 3]",
            "e",
            "1e9",
            "n: 9\ne: [(1..=n, 1..=n, 1..=1e9); 3]",
        ),
        ("[{ n: 1..=8 total(20) }; 3]", "n", "50", "[{ n: 1..=50 total(50) }; 3]"),
        ("n: 1..=50, k: 1..=n", "k", "50", "n: 1..=50, k: 1..=min(n, 50)"),
        ("n: 1..=50, k: 1..=min(n - 1, 3)", "k", "9", "n: 1..=50, k: 1..=min(n - 1, 9)"),
        ("n: 1..=50, k: 1..=min(n, 3)", "k", "1e9", "n: 1..=50, k: 1..=1e9"),
        ("n: 1..=50, k: 1..=3", "k", "n", "n: 1..=50, k: 1..=n"),
    ] {
        assert_eq!(spec(before).with_upper_end(name, max).unwrap().text(), after);
    }
    for (name, max, message) in [
        ("m", "5", "there is no field \"m\""),
        ("n", "5 // x", "expected a number"),
        ("n", "5, 6", "expected a number"),
        ("n", "", "expected"),
        ("n", "many", "`many`"),
        ("s", "5", "no range of its own"),
    ] {
        let error = spec("n: 1..=9\ns: word(\"a\", n)").with_upper_end(name, max).err().unwrap();
        assert!(error.to_string().contains(message), "{name}={max}: {error}");
    }
}
