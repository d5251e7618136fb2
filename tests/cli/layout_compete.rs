//! The commands that read, in cargo-compete's folders.

use crate::support::compete::{CONFIG, ECHO_SUITE, with_contests};
use crate::support::{Ran, Scratch, with_cat};

fn test_suite(scratch: &Scratch, suite: &str, options: &[&str]) -> Ran {
    scratch.write("abc1/testcases/a.yml", suite);
    with_cat(scratch, "abc1", &[&["test", "a", "--json"], options].concat())
}

#[test]
fn a_problem_is_named_by_its_alias_inside_and_by_its_binary_anywhere() {
    let scratch = with_contests(&["abc1", "abc2"]);
    let old_manifest = "[package]\nname = 'old'\n[package.metadata.cargo-compete.bin]\n\
        053 = { name = 'old-053', problem = 'https://atcoder.jp/contests/old/tasks/<FIXME: x>' }";
    scratch.write("past/old/Cargo.toml", old_manifest);
    scratch.write("past/old/src/bin/old-053.rs", "");
    scratch.write("past/old/testcases/053.yml", ECHO_SUITE);
    for (folder, typed, name) in [
        ("abc1", "ex", "abc1-ex"),
        ("abc2/src/bin", "a", "abc2-a"),
        ("abc2", "abc1-a", "abc1-a"),
        ("abc2", "src/bin/ex.rs", "abc2-ex"),
        ("past/old", "053", "old-053"),
        ("", "abc1-ex", "abc1-ex"),
        ("", "a", "abc1-a"),
    ] {
        with_cat(&scratch, folder, &["test", typed]).exits(0).prints(&format!("{name}/same"));
    }
    scratch.judge(&["test"]).exits(2).says("name a problem");
    scratch.judge(&["new", "b"]).exits(2).says("cargo compete new");
    scratch.judge(&["remove", "abc1-a"]).exits(2).says("delete its lines");
}

#[test]
fn each_case_is_judged_by_its_own_rule_or_else_by_the_suites() {
    let suite = r#"---
type: Batch
timelimit: 2s 500ms
match: Lines
cases:
  - name: block
    in: |
      1 2
    out: >
      1
      2
  - { name: empty, in: "", out: '' }
  - { name: space, in: "1 \n", out: "1\n" }
  - { name: words, in: "1\n2", out: "1 2", match: SplitWhitespace }
  - { name: exact, in: "1", out: "1\n", match: Exact }
  - { name: near, in: "100.5", out: "100", match: { Float: { relative_error: 1e-2 } } }
  - name: far
    in: "100.5"
    out: "100"
    match:
      Float:
        relative_error: ~
        absolute_error: 1e-2
  - { name: open, in: 7 }
extend:
  - { type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt }
  - { type: Text, path: ./missing, in: /in/*.txt, out: /out/*.txt }
"#;
    let scratch = with_contests(&["abc1"]);
    scratch.write("abc1/testcases/a/in/file.txt", "1");
    scratch.write("abc1/testcases/a/out/file.txt", "2");
    assert_eq!(
        test_suite(&scratch, suite, &[]).exits(1).verdicts().join(", "),
        "block AC, empty AC, space WA, words AC, exact WA, near AC, far WA, open RAN, file WA"
    );
}

#[test]
fn a_case_may_have_a_time_limit_of_its_own() {
    let scratch = with_contests(&["abc1"]);
    scratch.add_script("cat.exe", "sleep 1.5; cat");
    let suite = "type: Batch\ntimelimit: 50ms\ncases:\n\
        - { name: short, in: x, out: x }\n- { name: long, in: x, out: x, timelimit: 1m }";
    assert_eq!(test_suite(&scratch, suite, &[]).verdicts(), ["short TLE", "long AC"]);
}

#[test]
fn a_rule_that_we_lack_is_refused_until_the_user_gives_another() {
    let scratch = with_contests(&["abc1"]);
    let suite = format!("{ECHO_SUITE}match:\n  Checker: {{ cmd: 'true', shell: Bash }}\n");
    test_suite(&scratch, &suite, &[]).exits(2).says("`match: Checker` is not supported");
    test_suite(&scratch, &suite, &["--compare=tokens"]).exits(0);
    scratch.write("abc1/testcases/a/problem.toml", "compare = 'lines'");
    test_suite(&scratch, &suite, &[]).exits(0);
    test_suite(&scratch, "type: Batch\nmatch: Sorted", &[]).exits(2).says("`Sorted`");
    test_suite(&scratch, "type: Interactive\ntimelimit: 2s", &[]).exits(2).says("interactor");
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_line_and_stops_no_other_problem() {
    let scratch = with_contests(&["abc1", "abc2"]);
    scratch.write("abc1/testcases/a.yml", "type: Batch\n\ntimelimit: soon\n");
    scratch.write("abc2/Cargo.toml", "[package]\nname = \n");
    let listed = scratch.judge(&["list"]).exits(2).says("a.yml:3").says("Cargo.toml:2");
    assert_eq!(listed.stdout, "abc1-ex (1 case)\n");
    with_cat(&scratch, "", &["test", "abc1-ex"]).exits(0);
    // The letter must not lead from the broken package to the current contest.
    with_cat(&scratch, "abc2", &["test", "ex"]).exits(2).says("Cargo.toml:2");
}

#[test]
fn the_path_of_a_suite_is_a_liquid_template() {
    let scratch = with_contests(&["abc1"]);
    let template = "../suites/{{ contest | upcase }}/{{ 'TheA' | kebabcase }}";
    scratch.write("compete.toml", CONFIG.replace("testcases/{{ bin_alias }}", template));
    scratch.write("suites/ABC1/the-a.yml", ECHO_SUITE.replace("same", "elsewhere"));
    with_cat(&scratch, "abc1", &["test", "a"]).exits(0).prints("abc1-a/elsewhere");
}

#[test]
fn stress_saves_a_failure_where_extend_finds_it() {
    let own_extend = "extend:\n  - { type: Text, path: more, in: '*.q', out: '*.a' }\n";
    for (ending, saved) in [
        ("# A comment.\n", "a/in/stress-1.txt"),
        ("extend: []\n", "a/in/stress-1.txt"),
        (own_extend, "more/stress-1.q"),
    ] {
        let scratch = with_contests(&["abc1"]);
        scratch.write("abc1/testcases/a.yml", format!("{ECHO_SUITE}{ending}"));
        scratch.add_script("gen.exe", "echo 1");
        scratch.add_script("brute.exe", "echo 2");
        let stress = ["stress", "abc1-a", "--gen=./gen.exe", "--brute=./brute.exe", "--no-shrink"];
        with_cat(&scratch, "", &stress).exits(1);
        assert_eq!(scratch.read(&format!("abc1/testcases/{saved}")), "1\n");
        let kept = format!("{ECHO_SUITE}{}", ending.replace("extend: []\n", ""));
        assert!(scratch.read("abc1/testcases/a.yml").starts_with(&kept));
        let ran = with_cat(&scratch, "abc1", &["test", "a", "--json"]);
        assert_eq!(ran.verdicts(), ["same AC", "stress-1 WA"]);
    }
}

#[test]
fn cargo_builds_the_solution_and_no_file_of_the_users_changes() {
    let scratch = with_contests(&["abc1", "abc2"]);
    scratch.judge_in("abc1", &["bundle", "a"]).exits(2).says("still the template");
    scratch.write("abc1/src/bin/a.rs", "fn main() { println!(\" x\") }");
    scratch.write("abc1/src/bin/ex.rs", "fn main() { println!(\"x\") }");
    scratch
        .write("abc2/Cargo.toml", scratch.read("abc2/Cargo.toml") + "[dependencies]\nx.path='x'");
    let before = scratch.user_files();
    let ran = scratch.judge_in("abc1", &["test", "--json"]).exits(1);
    assert_eq!(ran.verdicts(), ["same WA", "same AC"]);
    scratch.judge_in("abc1", &["exec", "ex", "same"]).exits(0).prints("x\n");
    // The address tells the judge, and with it the edition.
    scratch.judge(&["bundle", "ex"]).exits(0).says("in edition 2024; passed 1 case");
    assert_eq!(scratch.user_files(), before);
}
