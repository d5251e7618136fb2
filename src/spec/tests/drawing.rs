//! Checks drawn inputs with code that shares nothing with the spec's own validation.

use super::{draw, is_connected, is_simple, numbers, spec};
use std::collections::{HashMap, HashSet};

/// Draws 200 inputs of various sizes, each as its lines of numbers.
fn inputs(text: &str) -> Vec<Vec<Vec<i128>>> {
    let spec = spec(text);
    (0..200).map(|seed| numbers(&draw(&spec, seed, 1 + seed as usize % 12))).collect()
}

/// Draws the largest inputs, keyed by the names of their shapes.
fn largest(text: &str) -> HashMap<String, String> {
    let spec = spec(text);
    let input = |shape| String::from_utf8(spec.draw_largest(shape).unwrap().input).unwrap();
    spec.shapes().iter().map(|shape| (shape.name.clone(), input(shape))).collect()
}

fn most_edges_at_a_vertex(edges: &[Vec<i128>]) -> usize {
    let degree = |vertex| edges.iter().filter(|edge| edge[..2].contains(vertex)).count();
    edges.iter().flat_map(|edge| &edge[..2]).map(degree).max().unwrap_or(0)
}

#[test]
fn graphs_keep_their_rules_and_include_complete_ones() {
    let all = inputs("n: 2..=1e5, m: 1..=1e5\n[(u: 1..n, u + 1..=n, 1..=9); m] simple connected");
    for lines in &all {
        let [n, m] = lines[0][..] else { panic!("{lines:?}") };
        let edges = &lines[1..];
        assert!(
            edges.len() as i128 == m && is_simple(edges) && is_connected(n, edges),
            "{lines:?}"
        );
        assert!(
            edges.iter().all(|edge| edge[0] < edge[1] && (1..=9).contains(&edge[2])),
            "{lines:?}"
        );
    }
    assert!(all.iter().any(|lines| lines[0] == [4, 6]));

    for lines in inputs("a: 1..=5, b: 1..=5\n[(1..=a, a + 1..=a + b); a + b - 1] tree") {
        assert!(is_connected(lines[0][0] + lines[0][1], &lines[1..]), "{lines:?}");
        assert!(lines[1..].iter().all(|edge| edge[0] <= lines[0][0] && edge[1] > lines[0][0]));
    }
}

#[test]
fn trees_are_single_vertices_paths_and_stars_too() {
    let all = inputs("n: 1..=1e5\n[(1..=n, 1..=n); n - 1] tree");
    for lines in &all {
        let n = lines[0][0];
        assert!(lines.len() as i128 == n && is_connected(n, &lines[1..]), "{lines:?}");
    }
    assert!(all.iter().any(|lines| lines[0] == [1]));
    let large = || all.iter().filter(|lines| lines.len() >= 9).map(|lines| &lines[1..]);
    assert!(large().any(|edges| most_edges_at_a_vertex(edges) == 2));
    assert!(large().any(|edges| most_edges_at_a_vertex(edges) == edges.len()));
}

#[test]
fn the_size_caps_lengths_but_not_below_their_ranges() {
    let spec = spec("n: 3..=2e5, k: 0..=60\n[1..=n; n] distinct\n[0; 2^k]");
    let mut longest = 0;
    for seed in 0..200 {
        let size = 1 + seed as usize % 20;
        let mut lines = numbers(&draw(&spec, seed, size));
        assert!(
            (3..=size.max(3)).contains(&lines[1].len()) && lines[2].len() <= size,
            "{size}: {lines:?}"
        );
        lines[1].sort();
        assert_eq!(lines[1], Vec::from_iter(1..=lines[0][0]));
        longest = longest.max(lines[1].len());
    }
    assert_eq!(longest, 20);
}

#[test]
fn values_have_ties_and_ends_and_come_from_the_whole_range() {
    let all = inputs("[-1e9..=1e9; 6]");
    let percentage = |test: &dyn Fn(&[i128]) -> bool| {
        100 * all.iter().filter(|lines| test(&lines[0])).count() / all.len()
    };
    let is_mid_range = |value: &i128| (1_000_000..900_000_000).contains(&value.abs());
    assert!(percentage(&|line| HashSet::<_>::from_iter(line).len() < 6) >= 25);
    assert!(percentage(&|line| line.contains(&1_000_000_000)) >= 10);
    assert!(percentage(&|line| line.contains(&-1_000_000_000)) >= 5);
    assert!(percentage(&|line| line.iter().any(is_mid_range)) >= 25);
}

#[test]
fn largest_values_and_words_have_their_shapes() {
    let all = largest("n: 1..=5\na: [10..=50; n]");
    assert_eq!(all["a: all the largest"], "5\n50 50 50 50 50\n");
    assert_eq!(all["a: all the least"], "5\n10 10 10 10 10\n");
    assert_eq!(all["a: ascending"], "5\n10 20 30 40 50\n");
    assert_eq!(all["a: descending"], "5\n50 40 30 20 10\n");
    assert!(numbers(&all["a: two values"])[1].iter().all(|value| [10, 50].contains(value)));
    assert_eq!(largest("p: [(1..=3 distinct, 0); 3]")["p: descending"], "3 0\n2 0\n1 0\n");
    assert_eq!(largest("p: [1..=4; 4] distinct")["p: descending"], "4 3 2 1\n");

    let all = largest("grid: [word(\".#\", 3); 2] once(\"SG\")");
    assert_eq!(all["grid: only the first character"], "S..\n..G\n");
    assert_eq!(all["grid: alternating characters"], "S#.\n#.G\n");
}

#[test]
fn largest_graphs_and_queries_have_their_shapes() {
    let all = largest("n: 1..=5\nedges: [(1..=n, 1..=n); n - 1] tree");
    assert_eq!(all["edges: a path"], "5\n1 2\n2 3\n3 4\n4 5\n");
    assert_eq!(all["edges: a star"], "5\n1 2\n1 3\n1 4\n1 5\n");
    assert_eq!(all["edges: a balanced tree"], "5\n1 2\n1 3\n2 4\n2 5\n");
    // Each bound can limit the other: 6 vertices allow 15 edges, and 6 edges connect 7 vertices.
    for (n, m, first_line) in [(6, 100, [6, 15]), (100, 6, [7, 6])] {
        let text = format!("n: 2..={n}, m: 1..={m}\n[(1..=n, 1..=n); m] simple connected");
        for input in largest(&text).values() {
            let lines = numbers(input);
            assert!(
                lines[0] == first_line
                    && is_simple(&lines[1..])
                    && is_connected(first_line[0], &lines[1..])
            );
        }
    }

    let all = largest("n: 1..=99\nq: [(1, l: 1..=n, l..=n) | (2, 7); 30]");
    assert_eq!(all["q: only kind 2"], format!("99\n{}", "2 7\n".repeat(30)));
    let ranges = |name: &str| {
        numbers(&all[name]).into_iter().filter(|line| line.len() == 3).collect::<Vec<_>>()
    };
    assert_eq!(HashSet::<_>::from_iter(ranges("q: the widest ranges")), [vec![1, 1, 99]].into());
    assert!(ranges("q: the narrowest ranges").iter().all(|line| line[1] == line[2]));
    assert!((1..30).contains(&ranges("random").len()));
}

#[test]
fn largest_sizes_share_their_bound_in_three_ways() {
    let first_lines = |text: &str| {
        HashSet::<_>::from_iter(largest(text).values().map(|input| numbers(input)[0].clone()))
    };
    assert_eq!(
        first_lines("h: 1..=100, w: 1..=100 / h\n[[0; w]; h]"),
        [vec![10, 10], vec![100, 1], vec![1, 100]].into()
    );

    let all = largest("t: 1..=1e4\n[{\nn: 2..=200 total(200)\n[0; n]\n}; t]");
    let sizes = |input: &String| {
        numbers(input).iter().skip(1).step_by(2).map(|line| line[0]).collect::<Vec<_>>()
    };
    assert_eq!(
        HashSet::<_>::from_iter(all.values().map(sizes)),
        [vec![200], vec![2; 100], vec![20; 10]].into()
    );
}

#[test]
fn a_shape_whose_largest_sizes_conflict_is_still_drawn() {
    // With 300 test cases, each gets only 30 edges, which cannot connect 1000 vertices.
    let spec = spec(
        "t: 1..=300\n[{\nn: 3..=1000, m: 2..=5e3 total(9e3)\n[(1..=n, 1..=n); m] simple connected\n}; t]",
    );
    let many = spec.shapes().into_iter().find(|shape| shape.name.contains("as many as")).unwrap();
    let input = spec.draw_largest(&many).unwrap().input;
    assert!(input.starts_with(b"300\n"));
    spec.validate(&input).unwrap();
}

#[test]
fn a_spec_with_every_feature_has_about_a_dozen_shapes() {
    let all = largest(
        "t: 1..=10\ncases: [{\n n: 2..=20 total(20), q: 1..=20 total(20)\n a: [-9..=9; n]\n s: word(\"a-z\", n)
         edges: [(1..=n, 1..=n, 1..=9); n - 1] tree\n queries: [(1, 1..=n, 0..=100) | (2, l: 1..=n, l..=n); q]\n}; t]",
    );
    assert_eq!(all.len(), 14, "{:?}", all.keys());
    for shape in ["all the least", "ascending", "descending", "two values", "edges: a path"] {
        assert!(all.keys().any(|name| name.contains(shape)), "{shape}");
    }
}
