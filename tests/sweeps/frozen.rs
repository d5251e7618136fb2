//! The promises of compatibility: `tests/frozen/v1` must work as its release's documents say.
#![cfg(unix)]

use crate::support::{Importer, JUDGE, Ran, Scratch, root, run, task};
use serde_json::{Value, json};

/// A copy of the workspace in `tests/frozen/FOLDER`, on today's libraries.
pub fn copy_of(folder: &str) -> Scratch {
    let scratch = Scratch::empty();
    let contents = format!("tests/frozen/{folder}/.");
    // Unlike `copy_folder`, this keeps the checkers executable.
    let mut copy = scratch.command("cp");
    copy.arg("-R").args([&contents, "Cargo.lock"].map(|it| root().join(it))).arg(".");
    run(copy, "").exits(0);
    let manifest = scratch.read("problems/Cargo.toml");
    scratch.write("problems/Cargo.toml", manifest.replace("RELEASE", root().to_str().unwrap()));
    scratch
}

fn v1() -> Scratch {
    copy_of("v1")
}

pub fn call(scratch: &Scratch, program: &str, arguments: &str, input: &str) -> Ran {
    let mut command = scratch.command(program);
    command.args(arguments.split_whitespace());
    run(command, input)
}

pub fn judge(scratch: &Scratch, arguments: &str) -> Ran {
    call(scratch, JUDGE, arguments, "")
}

/// `PROBLEM MODE CASE VERDICT` for each record, sorted.
pub fn rows(ran: Ran) -> Vec<String> {
    let row = |it: &Value| {
        assert!(it["time_ms"].is_u64() && it["memory_kib"].is_u64(), "{it}");
        ["problem", "mode", "case", "verdict"].map(|key| it[key].as_str().unwrap()).join(" ")
    };
    let mut rows: Vec<_> = ran.records().iter().map(row).collect();
    rows.sort();
    rows
}

#[test]
fn test_gives_the_same_fields_verdicts_and_statuses() {
    let scratch = v1();
    assert_eq!(
        rows(judge(&scratch, "test --json").exits(0)),
        [
            "items all grid AC",
            "pair script other AC",
            "pair split other AC",
            "pair sum 10 AC",
            "pair sum 2 AC",
            "pair third near AC",
            "plain default word AC",
        ]
    );
    assert_eq!(
        rows(judge(&scratch, "test --json --cases failing").exits(1)),
        [
            "pair script exit1 WA",
            "pair script exit2 WA",
            "pair script exit3 FAIL",
            "pair split broken FAIL",
            "pair split other WA",
            "pair sum indented WA",
            "pair third far WA",
            "plain default MLE MLE",
            "plain default RE RE",
            "plain default TLE TLE",
            "plain default WA WA",
            "plain default lone FAIL",
        ]
    );
    let one_mode = judge(&scratch, "test pair --mode sum --json").exits(0);
    assert_eq!(one_mode.verdicts(), ["2 AC", "10 AC"]);
    judge(&scratch, "test absent").exits(2);
    judge(&scratch, "test pair --mode wrong").exits(2);
    scratch.start_judge(&["test", "plain", "--watch"]).expect("AC");
    scratch.write("problems/plain/main.rs", "fn main() { absent }");
    judge(&scratch, "test plain").exits(2);
}

#[test]
fn run_takes_the_same_flags() {
    let scratch = v1();
    for (arguments, verdict) in [
        ("--float-tolerance 0.01 testdata/pair/third -- echo 0.33", "AC"),
        ("--checker problems/pair/check.sh testdata/pair/script -- echo 3 0", "AC"),
        ("testdata/pair/third -- echo 0.33", "WA"),
        ("--time-limit-ms 100 testdata/plain -- sleep 1", "TLE"),
        ("--memory-limit-mb 64 testdata/plain -- yes", "OLE"),
    ] {
        let ran = judge(&scratch, &format!("run --json {arguments}"));
        let record = &ran.exits((verdict != "AC").into()).records()[0];
        let fields = ["problem", "mode", "verdict"].map(|key| record.get(key).unwrap());
        assert_eq!(json!(fields), json!([null, null, verdict]), "{arguments}");
    }
}

#[test]
fn list_and_bundle_know_the_listings() {
    let scratch = v1();
    let list = judge(&scratch, "list").exits(0);
    ["items", "plain", "pair", "third", "cses-1", "poj-1"].into_iter().fold(list, Ran::prints);
    for (choice, answer) in [("--for cses-1 -o", "1.000000\n"), ("--mode split --output", "0 3\n")]
    {
        judge(&scratch, &format!("bundle pair --rustc rustc {choice} submit.rs")).exits(0);
        call(&scratch, "rustc", "--edition=2021 submit.rs", "").exits(0);
        assert_eq!(call(&scratch, "./submit", "", "1 2").exits(0).stdout, answer);
        std::fs::remove_file(scratch.path("submit.rs")).unwrap();
    }
    judge(&scratch, "bundle items --for codeforces").exits(0).prints("fn main");
    judge(&scratch, "bundle plain --for poj").exits(0).prints("fn main");
    judge(&scratch, "bundle pair -o problems/pair/main.rs").exits(2);
    scratch.add_case("pair/wrong/sum", "1 2\n", "3\n");
    judge(&scratch, "bundle pair --mode wrong -o submit.rs").exits(1);
    assert!(!scratch.path("submit.rs").exists());
}

#[test]
fn stress_and_show_use_the_kit() {
    let scratch = v1();
    judge(&scratch, "stress pair --seed 1 --seconds 1").exits(0);
    judge(&scratch, "stress pair --mode wrong --seed 1").exits(1);
    assert_eq!(scratch.names_in("testdata/pair/wrong"), ["stress-1.in", "stress-1.out"]);

    let show = |options, input| call(&scratch, JUDGE, &format!("show pair {options}"), input);
    show("", "1 2").exits(0).prints("Total 3").prints("in characters").prints("Shapes");
    show("--mode split", "1 2").exits(0).prints("Split");
    show("--svg pair.svg", "1 2").exits(0);
    assert!(scratch.read("pair.svg").contains(">in pixels<"));
    show("", "1 x").exits(2).says("expected B");
}

#[test]
fn kits_and_solutions_keep_their_command_lines() {
    let scratch = v1();
    let cargo = |target: &str, arguments: &str, input: &str| {
        call(&scratch, env!("CARGO"), &format!("run -q --release {target} -- {arguments}"), input)
    };
    let kit = |arguments: &str, input| cargo("--example pair_kit", arguments, input);
    let generated = kit("gen 1 100", "").exits(0).prints(" 100\n").stdout;
    assert_eq!(kit("gen 1 100 --mode split", "").exits(0).stdout, generated);
    assert_eq!(kit("brute", "1 2").exits(0).stdout, "3\n");
    kit("brute", "1").exits(3);
    kit("draw --width 40", "1 2").exits(0).prints("Total 3");
    kit("draw --svg", "1 2").exits(0).prints("<svg");
    let check = "check testdata/pair/2.in testdata/pair/2.in";
    kit(&format!("{check} testdata/pair/split/other.ans --mode split"), "").exits(0);
    kit(&format!("{check} failing/pair/split/other.out --mode split"), "").exits(1);
    kit(&format!("{check} failing/pair/split/broken.out --mode split"), "").exits(3);
    kit(&format!("{check} testdata/pair/2.out"), "").exits(4);

    let pair = |arguments, input| cargo("--bin pair", arguments, input);
    assert_eq!(pair("", "1 2 left over").exits(0).stdout, "3\n");
    assert_eq!(pair("--mode split", "1 2").exits(0).stdout, "0 3\n");
    assert_eq!(pair("--mode=third", "1 2").exits(0).stdout, "1.000000\n");
    pair("--help", "").exits(0).prints("Two numbers to add.");
    pair("--mode absent", "").exits(2);
    pair("", "1\n101").exits(2).says("pair: line 2: expected B");
}

#[test]
fn the_other_commands_work_in_it() {
    let scratch = v1();
    judge(&scratch, "new added").exits(0);
    for file in ["main.rs", "kit.rs", "problem.toml", "README.md"] {
        assert!(scratch.path("problems/added").join(file).exists(), "no {file}");
    }
    let mut again = task("A Pair");
    again["url"] = "https://judge.example/pair".into();
    Importer::start(&scratch).import(&again, "pair");
    assert!(!scratch.path("problems/a_pair").exists());
    for shell in ["bash", "zsh", "fish", "powershell"] {
        judge(&scratch, &format!("completions {shell}")).exits(0).prints("stress");
    }
    for flag in ["-h", "--help", "-V", "--version"] {
        judge(&scratch, flag).exits(0).prints("judge");
    }
}
