//! `judge new`.

use crate::support::{SUM, Scratch};

#[test]
fn a_taken_or_impossible_name_changes_nothing() {
    let scratch = Scratch::new().with_solution("two_sum", SUM);
    let manifest = scratch.read("problems/Cargo.toml");
    for name in [
        "two_sum", "Two-Sum", "build", "judge", "lib", "../x", "a b", "a\"b", "", "题", "x_kit",
        "COM1",
    ] {
        scratch.judge(&["new", name]).exits(2).says(&format!("{name:?}"));
    }
    scratch.write("testdata/blocked", "a file where the folder should go");
    scratch.judge(&["new", "blocked"]).exits(2).says("cannot make testdata/blocked");

    assert_eq!(scratch.read("problems/Cargo.toml"), manifest);
    assert_eq!(scratch.path("problems").read_dir().unwrap().count(), 2);
}

#[test]
fn what_is_there_already_is_kept() {
    let scratch = Scratch::new();
    scratch.write("problems/1900a/main.rs", SUM);
    scratch.add_case("1900a/mine", "1 2", "3");
    scratch.judge(&["test", "1900a"]).exits(2).says("`judge new 1900a` adds it");
    scratch.judge(&["new", "1900a"]).exits(0);
    assert_eq!(scratch.read("problems/1900a/main.rs"), SUM);
    scratch.judge(&["test", "1900a"]).exits(0);

    scratch.write("problems/planned/README.md", "notes");
    scratch.judge(&["new", "planned"]).exits(0);
    assert_eq!(scratch.read("problems/planned/README.md"), "notes");
}
