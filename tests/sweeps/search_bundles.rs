//! The search library in a bundle, on the oldest compiler where there is one.

use crate::support::{EXAMPLE_CASES, Scratch, judge, old_rustc, run_alone, side_by_side, write};

/// The moves in a ring of nine cells, the same with costs, and the route from 0 to 5 there.
const MOVES: &str = "|&at: &usize| [(at + 1) % 9]";
const COSTS: &str = "|&at: &usize| [((at + 1) % 9, 1)]";
const ROUTE: &str = "[0, 1, 2, 3, 4, 5]";
const READ: &str =
    "proconio::input!(from proconio::source::once::OnceSource::from(\"1\"), _n: u8);";

fn rustc() -> String {
    format!("--rustc={}", old_rustc().unwrap_or("rustc".into()))
}

#[test]
fn the_examples_bundle_and_pass_their_cases() {
    side_by_side(["labyrinth", "rooms", "monsters", "swap_game", "knight_moves"], |name| {
        let folder = tempfile::tempdir().unwrap();
        let cases: Vec<_> = EXAMPLE_CASES.iter().filter(|case| case.0 == name).collect();
        for (number, (_, input, answer)) in cases.iter().enumerate() {
            write(&folder.path().join(format!("{number}.in")), input);
            write(&folder.path().join(format!("{number}.out")), answer);
        }
        let file = format!("problems/examples/{name}.rs");
        let flag = format!("--cases={}", folder.path().display());
        // Aizu has the oldest edition, 2018, in which the most code fails to compile.
        let ran = judge(&["bundle", &file, "--for=aizu", &flag, &rustc()]);
        ran.exits(0).says(&format!("passed {} case", cases.len()));
    });
}

#[test]
fn routes_and_dijkstra_compile_in_edition_2018() {
    let program = r#"use frontier::prelude::*;
fn main() {
    let map = Grid::filled(1, 3, '.');
    let route = Maze::new(&map, |_| true).distances([(0, 0)]).route((0, 2));
    let mut search = Dijkstra::<_, u64>::within(1);
    search.start(0);
    println!("{} {:?}", map.spell(route.unwrap()), search.pop());
}"#;
    let scratch = Scratch::new().with_solution("routes", program);
    scratch.judge(&["bundle", "routes", "--for=aizu", &rustc()]).exits(0).says("edition 2018");
}

#[test]
fn a_file_in_no_package_has_the_library() {
    let scratch = Scratch::blank();
    // It names no other crate, so that `frontier` alone has to bring the judge's package in.
    scratch.write("a.rs", r#"fn main() { println!("{}", frontier::Grid::filled(1, 2, 7)); }"#);
    scratch.write("test/1.in", "");
    scratch.write("test/1.out", "7 7\n");
    scratch.judge(&["test", "a.rs"]).exits(0).prints("1 passed");
    scratch.judge(&["bundle", "a.rs", "--for=cses"]).exits(0).says("passed 1 case");
}

/// Bundles each call compactly, and holds it to what it prints and to the bytes that it adds.
fn assert_each_adds_less_than(limit: usize, searches: &[(String, &str)]) {
    let program = |call: &str| {
        format!(
            "#[allow(unused)] use frontier::search::*;\nfn main() {{ {READ} println!(\"{{:?}}\", {call}); }}"
        )
    };
    let mut scratch = Scratch::new().with_solution("no_search", &program("()"));
    for (at, (call, _)) in searches.iter().enumerate() {
        scratch = scratch.with_solution(&format!("search{at}"), &program(call));
    }
    let bundle =
        |name: &str| scratch.judge(&["bundle", name, "--compact", &rustc()]).exits(0).stdout;
    let without = bundle("no_search").len();
    side_by_side(searches.iter().enumerate(), |(at, (call, answer))| {
        let source = bundle(&format!("search{at}"));
        let growth = source.len() - without - call.len();
        assert!(growth < limit, "{call}: {growth} bytes");
        let printed = run_alone(&source, "any").unwrap();
        assert!(printed.contains(answer), "{call}: {printed}");
    });
}

#[test]
fn a_search_with_a_loop_of_its_own_adds_less_than_5000_bytes() {
    // From both ends, the ring is a corridor.
    let both_ways = "|&at: &usize| [at.saturating_sub(1), 8.min(at + 1)]";
    let searches = [
        (format!("distances(Hashed, [0], {MOVES}).to(&5)"), "Some(5)"),
        (format!("bfs(Hashed, [0], {MOVES}, |&at| at == 5)"), ROUTE),
        (format!("bfs_from_both_ends(Hashed, 0, 5, {both_ways}, {both_ways})"), ROUTE),
        (format!("components(Hashed, 0..9, {MOVES}).of(&5)"), "Some(0)"),
        (format!("astar(Hashed, [0], {COSTS}, |_| 0, |&at| at == 5)"), ROUTE),
        (format!("ida_star(0, {COSTS}, |_| 0, |&at| at == 5)"), ROUTE),
    ];
    assert_each_adds_less_than(5000, &searches);
}

#[test]
fn a_frontier_adds_less_than_10_500_bytes() {
    let with_loop = |search: &str, weight: &str| {
        format!(
            "{{ let mut search = {search}.with_routes(); search.start(0);
            while let Some((at, _)) = search.pop() {{ search.push((at + 1) % 9, {weight}); }}
            search.route(5) }}"
        )
    };
    let searches = [
        (with_loop("Bfs::within(-9..=9)", ""), ROUTE),
        (with_loop("ZeroOne::hashed()", "true"), ROUTE),
        (with_loop("Dijkstra::within(9)", "7u64"), ROUTE),
        (format!("zero_one(Hashed, [0], {COSTS}).route(&5)"), ROUTE),
        (format!("dijkstra(Hashed, [0], {COSTS}).route(&5)"), ROUTE),
    ];
    assert_each_adds_less_than(10_500, &searches);
}
