//! `judge bundle` and `judge list`.

use crate::support::{SUM, Scratch, judge};

#[test]
fn a_bundle_holds_its_own_mode_alone_and_is_the_same_every_time() {
    let bundle = || judge(&["bundle", "eight_queens", "--for", "cses-1624"]).exits(0);
    let source = bundle().says("eight_queens/blocked").stdout;
    assert!(source.contains("fn blocked(") && source.contains("//! N queens"), "{source}");
    for absent in
        ["fn holes(", "PlacementIndex", "fn permutations", "IteratorIndex", "#[test]", "brute"]
    {
        assert!(!source.contains(absent), "{absent}");
    }
    assert!(source.find("fn blocked(") < source.find("// proconio 0.5.0. Copyright"));
    assert_eq!(bundle().stdout, source);
}

#[test]
fn what_cannot_be_bundled_is_refused_with_its_place_and_a_remedy() {
    let scratch = Scratch::new().with_solution("sum", SUM);
    scratch.write("problems/sum/one.rs", "1");
    scratch.write("problems/sum/main.rs", "mod part;\nfn main() {\n    part::run();\n}\n");
    let earlier = "// Bundled by `judge bundle`: an earlier one.";
    scratch.write("kept.rs", earlier);
    for (part, message) in [
        (
            "macro_rules! m { ($f:literal) => { include!($f) } }\npub fn run() -> u8 { m!(\"one.rs\") }",
            "1: `include!` can be bundled only with a plain string: write",
        ),
        ("pub fn run() -> &'static str { env!(\"CARGO\") }", "1: `env!` reads"),
    ] {
        scratch.write("problems/sum/part.rs", part);
        let ran = scratch.judge(&["bundle", "sum", "-o", "kept.rs"]).exits(1);
        assert_eq!(ran.says(&format!("problems/sum/part.rs:{message}")).stdout, "");
    }
    assert_eq!(scratch.read("kept.rs"), earlier);
    let onto_itself = ["bundle", "sum", "--solution=kept.rs", "-o", "kept.rs"];
    scratch.judge(&onto_itself).exits(2).says("is the solution itself");

    scratch.write(
        "problems/sum/part.rs",
        "pub fn run() {}\npub fn unreached() -> &'static str { env!(\"CARGO\") }",
    );
    scratch.judge(&["bundle", "sum"]).exits(0).says("there are no cases");
}

#[test]
fn a_destination_is_checked_and_explained() {
    let bundle = |arguments: &[&str]| judge(&[&["bundle", "catch_cow"], arguments].concat());
    bundle(&["--for", "poj-3278"])
        .exits(0)
        .says("POJ will not take this file")
        .says("`--for luogu-p1588`");
    bundle(&["--for", "poj-3287"]).exits(2).says("did you mean \"poj-3278\"?");
    bundle(&["--for", "poj-3278", "--mode", "route"]).exits(2).says("poj-3278 takes mode steps");
    bundle(&["--rustc", "no-such-rustc"]).exits(2).says("cannot run no-such-rustc");
}

#[test]
fn list_shows_each_listing_under_its_mode() {
    let ran = judge(&["list"]).exits(0);
    let below_labyrinth = ran.stdout.split_once("  labyrinth (").unwrap().1.lines().nth(1).unwrap();
    assert_eq!(
        below_labyrinth.split_whitespace().take(3).collect::<Vec<_>>(),
        ["cses-1193", "Rust", "1.75"]
    );
    assert!(ran.stdout.lines().filter(|line| line.starts_with("    ")).count() >= 31);
}
