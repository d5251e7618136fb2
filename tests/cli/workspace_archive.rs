//! `judge archive`.

use crate::support::{Ran, SUM, Scratch};

fn archived(scratch: &Scratch) -> Vec<String> {
    let manifest: toml::Table = scratch.read("problems/Cargo.toml").parse().unwrap();
    let binaries = manifest["bin"].as_array().unwrap().iter();
    let archived = binaries.filter(|binary| binary.get("required-features").is_some());
    archived.map(|binary| binary["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn it_takes_past_contests_or_those_that_are_named_and_puts_them_back() {
    let mut scratch = Scratch::plain();
    for name in ["abc1_a", "abc1_b", "abc12_a", "cses1068", "abc2_a"] {
        scratch = scratch.with_solution(name, "");
    }
    scratch.add_script("cat.exe", "cat");
    scratch.judge(&["exec", "abc2_a", "--solution=./cat.exe"]).exits(0);
    let manifest = scratch.read("problems/Cargo.toml");

    scratch.judge(&["archive"]).exits(0).prints("archived 3 problems; cargo now checks 2");
    assert_eq!(archived(&scratch), ["abc1_a", "abc1_b", "abc12_a"]);
    scratch.judge(&["archive", "--restore", "abc1"]).exits(0);
    scratch.judge(&["archive", "cses", "typo"]).exits(2).says("typo");
    assert_eq!(archived(&scratch), ["abc12_a"]);
    scratch.judge(&["archive", "cses"]).exits(0);
    assert_eq!(archived(&scratch), ["abc12_a", "cses1068"]);
    scratch.judge(&["archive", "--restore"]).exits(0);
    assert_eq!(scratch.read("problems/Cargo.toml"), manifest + "\n[features]\narchived = []\n");
}

#[test]
fn cargo_leaves_out_what_the_judge_still_serves() {
    let scratch = Scratch::new().with_solution("abc1_a", SUM).with_solution("abc1_b", "broken");
    scratch.add_case("abc1_a/sum", "1 2", "3");
    scratch.judge(&["archive", "abc1"]).exits(0);
    Ran::from(scratch.command("cargo").args(["build", "--release"]).output().unwrap()).exits(0);
    scratch.judge(&["test", "abc1_a"]).exits(0).prints("abc1_a/sum");
}
