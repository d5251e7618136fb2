//! `judge import` in cargo-compete's folders.

use crate::support::compete::{CONFIG, with_contests};
use crate::support::{Importer, task_at, with_cat};
use serde_json::{Value, json};

const PACKAGE_TEMPLATE: &str = r#"
[template.new]
edition = "2021"
profile = "[dev]\nopt-level = 3"
dependencies = 'proconio = { version = "=0.4.5", features = ["derive"] }'
copy-files = { "./lock-template" = "Cargo.lock" }
"#;

fn task(contest: &str, letter: &str) -> Value {
    let address = format!("atcoder.jp/contests/{contest}/tasks/{contest}_{letter}");
    task_at(&address, &format!("{} - Title", letter.to_uppercase()), "1 2\n")
}

#[test]
fn a_new_package_comes_from_the_users_template_and_joins_the_workspace() {
    let scratch = with_contests(&["abc1"]);
    scratch.write("compete.toml", format!("{CONFIG}{PACKAGE_TEMPLATE}"));
    scratch.write("lock-template", "# Copied.\n");
    scratch.write("Cargo.toml", "[workspace]\nmembers = [\n  # First.\n  \"abc1\",\n]\n");
    let importer = Importer::start(&scratch);
    importer.import(&task("abc2", "a"), "1 new sample");
    importer.import(&task("abc2", "b"), "1 new sample");

    let expected = toml::toml! {
        bin = [{ name = "abc2-a", path = "src/bin/a.rs" }, { name = "abc2-b", path = "src/bin/b.rs" }]
        [package]
        name = "abc2"
        version = "0.1.0"
        edition = "2021"
        [package.metadata.cargo-compete.bin]
        abc2-a = { alias = "a", problem = "https://atcoder.jp/contests/abc2/tasks/abc2_a" }
        abc2-b = { alias = "b", problem = "https://atcoder.jp/contests/abc2/tasks/abc2_b" }
        [profile.dev]
        opt-level = 3
        [dependencies]
        proconio = { version = "=0.4.5", features = ["derive"] }
        [dev-dependencies]
    };
    assert_eq!(scratch.read("abc2/Cargo.toml").parse(), Ok(expected));
    assert_eq!(scratch.read("abc2/Cargo.lock"), "# Copied.\n");
    assert_eq!(scratch.read("abc2/src/bin/b.rs"), "fn main() {\n    todo!();\n}\n");
    assert_eq!(
        scratch.read("Cargo.toml"),
        "[workspace]\nmembers = [\n  # First.\n  \"abc1\",\n  \"abc2\",\n]\n"
    );
    let suite = scratch.read("abc2/testcases/b.yml");
    assert!(suite.starts_with("---\ntype: Batch\ntimelimit: 1s 500ms\nmatch: Lines\n"), "{suite}");
    with_cat(&scratch, "", &["test", "b"]).exits(0).prints("abc2-b/sample1");
}

#[test]
fn a_problem_that_is_there_gets_only_its_new_samples() {
    let scratch = with_contests(&["abc1"]);
    scratch.write("abc1/src/bin/b.rs", "// Begun before the import.");
    let manifest = scratch.read("abc1/Cargo.toml") + "# The end.\n";
    scratch.write("abc1/Cargo.toml", &manifest);
    let importer = Importer::start(&scratch);
    importer.import(&task("abc1", "a"), "1 new sample");
    assert_eq!(scratch.read("abc1/Cargo.toml"), manifest);
    let ran = with_cat(&scratch, "abc1", &["test", "a", "--json"]).exits(0);
    assert_eq!(ran.verdicts(), ["same AC", "sample-1 AC"]);

    importer.import(&task("abc1", "b"), "1 new sample");
    assert_eq!(scratch.read("abc1/src/bin/b.rs"), "// Begun before the import.");
    assert!(scratch.read("abc1/Cargo.toml").contains("# The end."));
    let before = scratch.user_files();
    importer.import(&task("abc1", "a"), "0 new samples");
    importer.import(&task("abc1", "b"), "0 new samples");
    assert_eq!(scratch.user_files(), before);
}

#[test]
fn any_sample_comes_back_from_the_suite_as_it_was_sent() {
    let inputs = [
        "  # indented\n",
        "a: b\n- c\n\n  d \n",
        "~",
        "",
        "\n\nx\n\n",
        "---\n...\n",
        "tab\t\"'\\\n",
        "é中\u{85}\u{2028}\u{7f}\u{9f}\u{fffe}😀\n",
    ];
    let scratch = with_contests(&[]);
    let mut task = task("abc1", "a");
    task["tests"] = inputs.iter().map(|input| json!({ "input": input, "output": "" })).collect();
    Importer::start(&scratch).import(&task, "8 new samples");
    for (number, input) in (1..).zip(inputs) {
        let ran = with_cat(&scratch, "abc1", &["exec", "a", &format!("sample{number}")]);
        assert_eq!(ran.exits(0).stdout, input);
    }
}

#[test]
fn an_address_cannot_lead_a_package_out_of_the_folder() {
    let scratch = with_contests(&[]);
    let task = task_at("atcoder.jp/contests/..\\x\"/tasks/y", "A - \"Title\"", "1 2\n");
    Importer::start(&scratch).import(&task, "1 new sample");
    let manifest: toml::Table = scratch.read("problems/Cargo.toml").parse().unwrap();
    let problems = manifest["package"]["metadata"]["cargo-compete"]["bin"].as_table().unwrap();
    assert_eq!(problems.values().next().unwrap()["problem"].as_str(), task["url"].as_str());
}

#[test]
fn the_package_of_no_contest_is_not_taken_for_a_workspace_of_ours() {
    let scratch = with_contests(&["abc1"]);
    let task = task_at("cses.fi/problemset/task/1068", "Weird", "1 2\n");
    Importer::start(&scratch).import(&task, "problems/src/bin/cses1068.rs");
    with_cat(&scratch, "problems", &["test", "cses1068"]).exits(0);
    with_cat(&scratch, "abc1", &["test", "a"]).exits(0).prints("abc1-a/same");
    scratch.write("problems/Cargo.toml", "[broken");
    with_cat(&scratch, "abc1", &["test", "a"]).exits(0).prints("abc1-a/same");
}
