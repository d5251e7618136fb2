//! Checks that shrinking ends with the small input that a person would have written.

use super::{draw, is_connected, is_simple, numbers, shrink, spec};

/// Shrinks the first few failing inputs. Each must end as one of `smallest`.
fn assert_shrinks_to(text: &str, fails: impl Fn(&str) -> bool, smallest: &[&str]) {
    let spec = spec(text);
    let failing: Vec<_> =
        (0..500).map(|seed| draw(&spec, seed, 25)).filter(|input| fails(input)).take(6).collect();
    assert_eq!(failing.len(), 6, "{text}");
    for input in failing {
        let shrunk = shrink(&spec, &input, &fails);
        assert!(smallest.contains(&shrunk.as_str()), "{input}became\n{shrunk}");
    }
}

#[test]
fn test_cases_and_elements_go_with_their_counts() {
    let text = "t: 1..=99\n[{\nn: 1..=99 total(999)\n[1..=1e9; n]\n}; t]";
    let has_a_shorter_later_case = |input: &str| {
        let sizes: Vec<_> = numbers(input).iter().skip(1).step_by(2).map(|line| line[0]).collect();
        !sizes.is_sorted()
    };
    assert_shrinks_to(text, has_a_shorter_later_case, &["2\n2\n1 1\n1\n1\n"]);
}

#[test]
fn arrays_of_one_length_lose_the_same_index_and_numbers_stop_at_the_threshold() {
    let has_a_large_pair = |input: &str| {
        let lines = numbers(input);
        lines[1].iter().zip(&lines[2]).any(|(a, b)| *a >= 1000 && *b <= -77)
    };
    assert_shrinks_to(
        "n: 1..=99\n[0..=1e9; n]\n[-1e9..=1e9; n]",
        has_a_large_pair,
        &["1\n1000\n-77\n"],
    );
    let has_a_large_tie =
        |input: &str| numbers(input)[1].windows(2).any(|pair| pair[0] == pair[1] && pair[0] > 50);
    assert_shrinks_to("n: 1..=99\n[1..=1e9; n]", has_a_large_tie, &["2\n51 51\n"]);
}

#[test]
fn a_permutation_stays_a_permutation() {
    let falls_twice = |input: &str| {
        let line = &numbers(input)[1];
        assert!((1..=line.len() as i128).all(|value| line.contains(&value)), "{input}");
        line.windows(3).any(|three| three[0] > three[1] && three[1] > three[2])
    };
    assert_shrinks_to("n: 1..=99\n[1..=n; n] distinct", falls_twice, &["3\n3 2 1\n"]);
}

#[test]
fn a_grid_loses_rows_and_columns_and_keeps_its_start() {
    let has_a_wall_after_the_start = |input: &str| {
        assert_eq!(input.matches('S').count(), 1, "{input}");
        input.contains("S#")
    };
    let text = "h: 1..=9, w: 1..=9\n[word(\".#\", w); h] once(\"S\")";
    assert_shrinks_to(text, has_a_wall_after_the_start, &["1 2\nS#\n"]);
    let has_a_gap = |input: &str| {
        input.trim().as_bytes().windows(3).any(|three| three[0] == three[2] && three[0] != three[1])
    };
    assert_shrinks_to("word(\"a-z\", 1..=99)", has_a_gap, &["aba\n", "bab\n"]);
}

#[test]
fn a_graph_loses_vertices_and_stays_connected() {
    for (text, triggers_bug, first_line) in [
        (
            "n: 1..=99\n[(1..=n, 1..=n); n - 1] tree",
            has_a_fork as fn(&[Vec<i128>]) -> bool,
            &[4][..],
        ),
        ("n: 2..=99, m: 1..=99\n[(u: 1..n, u + 1..=n); m] simple connected", has_a_cycle, &[3, 3]),
    ] {
        let spec = spec(text);
        let fails = |input: &str| {
            let lines = numbers(input);
            assert!(is_simple(&lines[1..]) && is_connected(lines[0][0], &lines[1..]), "{input}");
            triggers_bug(&lines)
        };
        let failing: Vec<_> = (0..40)
            .map(|seed| draw(&spec, seed, 25))
            .filter(|input| fails(input))
            .take(6)
            .collect();
        assert_eq!(failing.len(), 6);
        for input in failing {
            assert_eq!(numbers(&shrink(&spec, &input, fails))[0], first_line, "{input}");
        }
    }
}

/// Whether some vertex has three edges or more.
fn has_a_fork(lines: &[Vec<i128>]) -> bool {
    (1..=lines[0][0])
        .any(|vertex| lines[1..].iter().filter(|edge| edge.contains(&vertex)).count() >= 3)
}

/// A connected graph has a cycle if it has at least as many edges as vertices.
fn has_a_cycle(lines: &[Vec<i128>]) -> bool {
    lines[0][1] >= lines[0][0]
}

#[test]
fn a_query_keeps_pointing_at_its_element() {
    let asks_for_a_large_one = |input: &str| {
        let lines = numbers(input);
        lines[2..].iter().any(|query| query[0] == 2 && lines[1][query[1] as usize - 1] > 500)
    };
    let text = "n: 1..=99, q: 1..=99\n[1..=999; n]\n[(1, 1..=n, 1..=9) | (2, 1..=n); q]";
    assert_shrinks_to(text, asks_for_a_large_one, &["1 1\n501\n2 1\n"]);
}
