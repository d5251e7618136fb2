//! What a judge brings itself: its `cfg` flags and its crates.

use crate::support::{Project, Scratch, run_alone};

#[test]
fn the_proof_sets_the_judges_own_flags_and_no_others() {
    let mut project = Project::new(
        "",
        r#"#![allow(unexpected_cfgs, dead_code)]
        fn only_online() -> &'static str { "online" }
        #[cfg(ONLINE_JUDGE)]
        fn place() -> &'static str { only_online() }
        #[cfg(not(ONLINE_JUDGE))]
        fn place() -> &'static str { "home" }
        fn main() { println!("{} {}", place(), cfg!(atcoder)); }"#,
    )
    .with("solution/cases/a.in", "");
    assert_eq!(project.cargo_run(&[]), "home false\n");
    for (judge, answer) in
        [("codeforces", "online false\n"), ("atcoder", "home true\n"), ("kattis", "home false\n")]
    {
        project = project.with("solution/cases/a.out", answer);
        let ran = project.judge(&["bundle", "src/main.rs", "--cases", "cases", "--for", judge]);
        let source = ran.exits(0).says("passed 1 case").stdout;
        assert_eq!(run_alone(&source, judge).unwrap(), answer, "{judge}");
    }
}

#[test]
fn atcoders_crates_and_their_procedural_macros_stay_as_written() {
    let solution = r#"use itertools::Itertools;
use proconio::{derive_readable, fastout, input};

#[derive_readable]
struct Point(i32, i32);

#[fastout]
fn main() {
    input!(points: [Point; 2]);
    println!("{}", points.iter().map(|point| point.0 * point.1).join(" "));
}
"#;
    let scratch = Scratch::new().with_solution("areas", solution);
    scratch.add_case("areas/a", "2 3\n4 5\n", "6 20\n");
    let mut ran = scratch.judge(&["bundle", "areas", "--for", "atcoder"]).exits(0);
    for line in solution.lines() {
        ran = ran.prints(line);
    }
    let source = ran.says("passed 1 case").stdout;
    for absent in ["mod proconio", "mod itertools", "BufWriter", "Copyright"] {
        assert!(!source.contains(absent), "{absent:?} in:\n{source}");
    }
}

#[test]
fn a_crate_that_atcoder_lacks_is_bundled_for_it() {
    Project::using(&["mine"], r#"fn main() { println!("{}", mine::seven()); }"#)
        .with_library("mine", "", "pub fn seven() -> u32 { 7 }")
        .assert_prints("atcoder", "7");
}

#[test]
fn derive_readable_is_expanded_for_a_judge_without_proconio() {
    let solution = r#"use proconio::marker::{Chars, Usize1};
use proconio::{derive_readable, input};

#[derive_readable]
#[derive(Debug)]
struct Weight(i32, Usize1);

#[proconio::derive_readable]
#[derive(Debug)]
struct Nothing;

#[derive_readable]
#[derive(Debug)]
struct Edge { r#type: Chars, pub from: Usize1, weight: Weight, nothing: Nothing }

fn main() {
    input!(edges: [Edge; 1]);
    println!("{edges:?}");
}
"#;
    let scratch = Scratch::new().with_solution("edges", solution);
    let answer = "[Edge { type: ['a', 'b'], from: 2, weight: Weight(-4, 4), nothing: Nothing }]";
    scratch.add_case("edges/a", "ab 3 -4 5\n", answer);
    scratch.judge(&["test", "edges"]).exits(0);
    for judge in ["aizu", "codeforces", "luogu"] {
        scratch.judge(&["bundle", "edges", "--for", judge]).exits(0).says("passed 1 case");
    }
}

#[test]
fn a_problems_own_way_to_compare_wins_over_the_judges() {
    let scratch = Scratch::new().with_solution("two", r#"fn main() { println!("1\n2"); }"#);
    scratch.add_case("two/a", "", "1 2\n");
    scratch.judge(&["bundle", "two", "--for=atcoder"]).exits(0);
    scratch.write("problems/two/problem.toml", "compare = 'lines'");
    scratch.judge(&["bundle", "two", "--for=atcoder"]).exits(1);
}
