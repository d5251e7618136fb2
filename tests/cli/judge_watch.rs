//! `--watch` on sources outside `problems/`.

use crate::support::{Background, CC, Scratch, lacks};

fn expect_round(judge: &Background, summary: &str) {
    assert_eq!(judge.expect(" passed, "), summary);
    judge.expect("watching");
}

#[test]
fn it_follows_every_path_dependency_and_included_file() {
    let main = r#"fn main() { println!("{}{}", mine::number(), include_str!("../../unit.txt")); }"#;
    let scratch = Scratch::new().with_solution("uses_mine", main);
    scratch.add_case("uses_mine/a", "", "1m");
    scratch.write("unit.txt", "m");
    let manifest = scratch.read("problems/Cargo.toml");
    scratch.write("problems/Cargo.toml", manifest + "\n[dependencies.mine]\npath = '../mine'\n");
    let package = |name: &str| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    scratch.write("mine/Cargo.toml", package("mine") + "[dependencies]\ndeep.path = '../deep'");
    scratch.write("mine/src/lib.rs", "pub use deep::number;");
    scratch.write("deep/Cargo.toml", package("deep"));
    scratch.write("deep/src/lib.rs", "pub fn number(");

    let judge = scratch.start_judge(&["test", "uses_mine", "--watch"]);
    judge.expect("uses_mine does not compile");
    judge.expect("watching");
    for (file, text, summary) in [
        ("deep/src/lib.rs", "pub fn number() -> u8 { 1 }", "1 passed, 0 failed"),
        ("unit.txt", "km", "0 passed, 1 failed"),
        ("unit.txt", "m", "1 passed, 0 failed"),
        ("mine/src/lib.rs", "pub fn number() -> u8 { 2 }", "0 passed, 1 failed"),
    ] {
        scratch.write(file, text);
        expect_round(&judge, summary);
    }
}

#[test]
fn it_follows_the_headers_of_another_solution() {
    if lacks(CC) {
        return;
    }
    let scratch = Scratch::plain().with_solution("quiet", "");
    scratch.add_case("quiet/a", "", "");
    scratch.write("s.c", "#include \"library/status.h\"\nint main() { return STATUS; }");
    scratch.write("library/status.h", "#define STATUS 0");
    let judge = scratch.start_judge(&["test", "quiet", "--watch", "--solution=s.c"]);
    expect_round(&judge, "1 passed, 0 failed");
    scratch.write("library/status.h", "#define STATUS 1");
    expect_round(&judge, "0 passed, 1 failed");
}

#[test]
fn run_follows_its_source_and_its_cases_in_a_debug_build() {
    let scratch = Scratch::blank();
    scratch.write("a.rs", r#"fn main() { println!("{}", cfg!(debug_assertions)) }"#);
    scratch.add_case("a", "", "true");
    let judge = scratch.start_judge(&["run", "--watch", "--debug", "testdata", "--", "a.rs"]);
    expect_round(&judge, "1 passed, 0 failed");
    scratch.write("testdata/a.out", "");
    expect_round(&judge, "0 passed, 1 failed");
    scratch.write("a.rs", "fn main() {}");
    expect_round(&judge, "1 passed, 0 failed");
}
