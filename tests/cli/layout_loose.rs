//! Source files with their cases beside them, as oj and cph leave them.

use crate::support::{Importer, Scratch, task_at, with_cat};
use serde_json::{Value, json};

fn folder_with(sources: &[&str]) -> Scratch {
    let scratch = Scratch::blank();
    for source in sources {
        scratch.write(source, "");
    }
    scratch.add_script("cat.exe", "cat");
    scratch
}

/// A `.prob` file with one test, whose input is `1`.
fn saved(answer: &str) -> Value {
    json!({
        "name": "A. Title", "url": "https://codeforces.com/contest/1/problem/A",
        "timeLimit": 1000, "memoryLimit": 256, "interactive": false,
        "tests": [{ "id": 7, "input": "1\n", "output": answer }],
    })
}

#[test]
fn a_file_has_the_cases_of_cph_or_else_those_of_oj() {
    let scratch = folder_with(&["a.cpp", "b.py", "c.rs"]);
    scratch.write("test/sample-1.in", "1");
    scratch.write("test/sample-1.out", "1");
    scratch.write(".cph/a.cpp_0f.prob", saved(" 1 \n").to_string());
    scratch.write(".cph/.b.py_0f.prob", saved("2").to_string());
    let before = scratch.user_files();
    for (file, verdict) in [("a.cpp", "1 AC"), ("b.py", "1 WA"), ("c.rs", "sample-1 AC")] {
        assert_eq!(with_cat(&scratch, "", &["test", file, "--json"]).verdicts(), [verdict]);
    }
    with_cat(&scratch, "test", &["exec", "../a.cpp", "1"]).exits(0).prints("1\n");
    scratch.judge(&["list"]).exits(0).prints("a.cpp (1 case)  A. Title\n");
    assert_eq!(scratch.user_files(), before);
}

#[test]
fn the_file_with_the_hash_of_the_sources_path_wins_over_a_newer_one() {
    let scratch = folder_with(&["a.rs"]);
    let source = dunce::canonicalize(scratch.path("a.rs")).unwrap();
    let hash = md5::compute(source.to_str().unwrap());
    scratch.write(&format!(".cph/a.rs_{hash:x}.prob"), saved("1").to_string());
    scratch.write(".cph/a.rs_ffff.prob", saved("2").to_string());
    with_cat(&scratch, "", &["test", "a.rs"]).exits(0);
}

#[test]
fn the_settings_of_a_prob_file_hold_or_are_refused() {
    let scratch = folder_with(&["a.rs"]);
    scratch.add_script("cat.exe", "sleep 0.5; cat");
    let test_with = |key: &str, value: Value| {
        let mut file = saved("1");
        file[key] = value;
        scratch.write(".cph/a.rs_0f.prob", file.to_string());
        with_cat(&scratch, "", &["test", "a.rs"])
    };
    test_with("timeLimit", 20.into()).exits(1).prints("TLE");
    test_with("interactive", true.into()).exits(2).says("interactor");
    test_with("customCheckerPath", "c.py".into()).exits(2).says("`customCheckerPath` is not");
}

#[test]
fn a_prob_file_that_cannot_be_read_is_named_with_its_line_and_stops_no_other() {
    let scratch = folder_with(&["a.rs", "b.rs"]);
    scratch.write(".cph/a.rs_0f.prob", "{\n\"tests\": 1}");
    scratch.write(".cph/b.rs_0f.prob", saved("1").to_string());
    scratch.judge(&["list"]).exits(2).says("a.rs_0f.prob:2").prints("b.rs (1 case)");
}

#[test]
fn stress_saves_a_failure_for_one_file_alone_and_leaves_cph_as_it_is() {
    let scratch = folder_with(&["a.rs", "b.rs"]);
    for name in ["a", "b"] {
        scratch.write(&format!(".cph/{name}.rs_0f.prob"), saved("1").to_string());
    }
    scratch.add_script("gen.exe", "echo 5");
    scratch.add_script("brute.exe", "echo 6");
    let stress = ["stress", "a.rs", "--gen=./gen.exe", "--brute=./brute.exe", "--no-shrink"];
    with_cat(&scratch, "", &stress).exits(1);
    let verdicts = |file| with_cat(&scratch, "", &["test", file, "--json"]).verdicts();
    assert_eq!(verdicts("a.rs"), ["1 AC", "stress-1 WA"]);
    assert_eq!(verdicts("b.rs"), ["1 AC"]);
    assert_eq!(scratch.read(".cph/a.rs_0f.prob"), saved("1").to_string());
}

#[test]
fn import_makes_a_folder_as_oj_would() {
    let scratch = folder_with(&["a/main.cpp", "a/test/1.in", "a/test/1.out"]);
    with_cat(&scratch, "", &["test", "a"]).exits(0).prints("a/1");
    let importer = Importer::start(&scratch);
    let task = task_at("cses.fi/problemset/task/1068", "Weird", "1 2");
    importer.import(&task, "1 new sample");
    importer.import(&task, "0 new samples");
    assert_eq!(scratch.names_in("cses1068"), ["main.rs", "problem.toml", "test"]);
    with_cat(&scratch, "cses1068", &["test", "main.rs"]).exits(0).prints("sample-1");
}

#[test]
fn a_problem_knows_the_judges_that_the_folder_above_it_adds() {
    let scratch = folder_with(&["a/main.cpp", "a/test/1.in", "a/test/1.out"]);
    let addresses = "[{ path = 'problem/{id}', name = 'club_{id}' }]";
    scratch
        .write("judges.toml", format!("[club]\nhosts = ['club.example']\naddresses = {addresses}"));
    Importer::start(&scratch).import(&task_at("club.example/problem/42", "Sum", "1 2"), "club_42");
    assert!(scratch.read("club_42/problem.toml").contains("judge = \"club\""));
    with_cat(&scratch, "", &["test", "club_42"]).exits(0);
    with_cat(&scratch, "club_42", &["test", "main.rs"]).exits(0);
}

#[test]
fn the_folder_of_one_problem_lies_in_the_layout_of_its_neighbours() {
    let scratch = folder_with(&["x1_a/main.c", "x1_a/tests/1.in", "x1_a/tests/1.out"]);
    for file in ["main.rs", "slow.py", "test/2.in", "test/2.out"] {
        scratch.write(&format!("x1_b/{file}"), "");
    }
    for folder in ["x1_b", "x1_b/test"] {
        with_cat(&scratch, folder, &["test", "a"]).exits(0).prints("x1_a/1");
        with_cat(&scratch, folder, &["test", "."]).exits(0).prints("x1_b/2");
    }
}

#[test]
fn a_bundle_is_no_problem_and_an_old_file_does_not_take_a_contests_letter() {
    let scratch = folder_with(&["a.c", "test/1.in", "test/1.out"]);
    for file in ["main.rs", "test/2.in", "test/2.out"] {
        scratch.write(&format!("x1_a/{file}"), "");
    }
    scratch.write("upload.rs", "// Bundled by `judge bundle`: x1_a.");
    assert_eq!(scratch.judge(&["list"]).stdout, "a.c (1 case)\nx1_a (1 case)\n");
    with_cat(&scratch, "", &["test", "x1_a"]).exits(0);
    with_cat(&scratch, "", &["test", "a"]).exits(0).prints("x1_a/2");
}
