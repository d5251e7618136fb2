//! The search library in a bundle, on the oldest compiler where there is one.

use crate::support::{EXAMPLE_CASES, Scratch, judge, old_rustc, run_alone, side_by_side, write};

const ROUTE: &str = "[0, 1, 2, 3, 4, 5]";
const READ: &str =
    "proconio::input!(from proconio::source::once::OnceSource::from(\"1\"), _n: u8);";

fn rustc() -> String {
    format!("--rustc={}", old_rustc().unwrap_or("rustc".into()))
}

#[test]
fn the_examples_bundle_and_pass_their_cases() {
    side_by_side(["rooms", "monsters", "swap_game", "knight_moves"], |name| {
        let folder = tempfile::tempdir().unwrap();
        let cases: Vec<_> = EXAMPLE_CASES.iter().filter(|case| case.0 == name).collect();
        for (number, (_, input, answer)) in cases.iter().enumerate() {
            write(&folder.path().join(format!("{number}.in")), input);
            write(&folder.path().join(format!("{number}.out")), answer);
        }
        let file = format!("problems/examples/{name}.rs");
        let flag = format!("--cases={}", folder.path().display());
        let ran = judge(&["bundle", &file, "--for=cses", &flag, &rustc()]);
        ran.exits(0).says(&format!("passed {} case", cases.len()));
    });
}

#[test]
fn one_search_adds_less_than_5000_bytes() {
    let (moves, costs) = ("|&at: &usize| [(at + 1) % 9]", "|&at: &usize| [((at + 1) % 9, 1)]");
    // Each comes with what it finds in a ring of nine cells. From both ends, the ring is a corridor.
    let both_ways = "|&at: &usize| [at.saturating_sub(1), 8.min(at + 1)]";
    let searches = [
        ("()".into(), "()"),
        (format!("distances(Hashed, [0], {moves}).to(&5)"), "Some(5)"),
        (format!("bfs(Hashed, [0], {moves}, |&at| at == 5)"), ROUTE),
        (format!("bfs_from_both_ends(Hashed, 0, 5, {both_ways}, {both_ways})"), ROUTE),
        (format!("components(Hashed, 0..9, {moves}).of(&5)"), "Some(0)"),
        (format!("zero_one(Hashed, [0], {costs}).route(&5)"), ROUTE),
        (format!("dijkstra(Hashed, [0], {costs}).route(&5)"), ROUTE),
        (format!("astar(Hashed, [0], {costs}, |_| 0, |&at| at == 5)"), ROUTE),
        (format!("ida_star(0, {costs}, |_| 0, |&at| at == 5)"), ROUTE),
    ];
    let mut scratch = Scratch::new();
    for (at, (call, _)) in searches.iter().enumerate() {
        let source = format!(
            "#[allow(unused)] use frontier::search::*;\nfn main() {{ {READ} println!(\"{{:?}}\", {call}); }}"
        );
        scratch = scratch.with_solution(&format!("search{at}"), &source);
    }
    let bundle = |at| {
        scratch.judge(&["bundle", &format!("search{at}"), "--compact", &rustc()]).exits(0).stdout
    };
    let without = bundle(0).len();
    side_by_side(searches.iter().enumerate().skip(1), |(at, (call, answer))| {
        let source = bundle(at);
        let growth = source.len() - without - call.len();
        assert!(growth < 5000, "{call}: {growth} bytes");
        let printed = run_alone(&source, "any").unwrap();
        assert!(printed.contains(answer), "{call}: {printed}");
    });
}
