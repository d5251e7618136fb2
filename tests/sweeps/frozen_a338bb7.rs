//! The promises of compatibility: `tests/frozen/a338bb7` must work as its release's documents say.
#![cfg(unix)]

use crate::frozen::{call, copy_of, judge, rows};
use crate::support::{Importer, JUDGE, Ran, Scratch, run, task_at};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

const PROBLEMS: [&str; 6] =
    ["cf9001_a", "cf9001_b", "club12_c", "divisors", "routes", "widest_gap"];

/// The one input that `problems/widest_gap/fixed.py` makes.
const FIXED_INPUT: &str = "40 17 63 25 88 31\n";

fn workspace() -> Scratch {
    copy_of("a338bb7")
}

/// `CASE VERDICT` for each case that `judge test` runs, once it has ended with `status`.
#[track_caller]
fn verdicts(scratch: &Scratch, arguments: &str, status: i32) -> Vec<String> {
    judge(scratch, &format!("test --json {arguments}")).exits(status).verdicts()
}

/// The problems that `judge list` names.
fn listed(scratch: &Scratch, pattern: &str) -> Vec<&'static str> {
    let list = judge(scratch, &format!("list {pattern}")).exits(0).stdout;
    PROBLEMS.into_iter().filter(|name| list.contains(name)).collect()
}

/// The folders in `problems/`, without the hidden ones that are the judge's own business.
fn folders(scratch: &Scratch) -> Vec<String> {
    let mut names = scratch.names_in("problems");
    names.retain(|name| !name.starts_with('.') && scratch.path("problems").join(name).is_dir());
    names
}

/// Compiles `submit.rs` to `submit` with no crates, as an online judge would.
fn compile(scratch: &Scratch, flags: &str) -> Ran {
    call(scratch, "rustc", &format!("{flags} submit.rs"), "")
}

/// Bundles to `submit.rs`, which is removed first so that nothing depends on what `-o` may replace.
fn bundle(scratch: &Scratch, arguments: &str) -> Ran {
    let file = scratch.path("submit.rs");
    if file.exists() {
        fs::remove_file(file).unwrap();
    }
    judge(scratch, &format!("bundle {arguments} -o submit.rs"))
}

/// Checks the keys of `expected` in a problem's `problem.toml`, and allows others beside them.
#[track_caller]
fn assert_settings(scratch: &Scratch, problem: &str, expected: Value) {
    let settings = json!(scratch.settings_of(problem));
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&settings[key], value, "{key} of {problem}");
    }
}

/// One of the tasks from which the release made the frozen problems.
fn frozen_task(scratch: &Scratch, problem: &str) -> Value {
    serde_json::from_str(&scratch.read(&format!("tasks/{problem}.json"))).unwrap()
}

/// Takes the case that `stress` has saved out of `testdata/`, and gives its input once its answer
/// is seen to be right.
#[track_caller]
fn take_saved_case(scratch: &Scratch) -> String {
    let input = scratch.read("testdata/widest_gap/stress-1.in");
    let answer = scratch.read("testdata/widest_gap/stress-1.out");
    let numbers: Vec<i32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let smallest = numbers.iter().min().unwrap();
    let largest = numbers.iter().max().unwrap();
    assert!(*smallest > 0, "wrong.rs does not fail on {input:?}");
    assert_eq!(answer.trim(), (largest - smallest).to_string());
    fs::remove_file(scratch.path("testdata/widest_gap/stress-1.in")).unwrap();
    fs::remove_file(scratch.path("testdata/widest_gap/stress-1.out")).unwrap();
    input
}

#[test]
fn test_gives_the_same_fields_verdicts_and_statuses() {
    let scratch = workspace();
    assert_eq!(
        rows(judge(&scratch, "test --json").exits(0)),
        [
            "cf9001_a default sample-1 AC",
            "cf9001_b weigh equal AC",
            "cf9001_b weigh small AC",
            "club12_c default sample-1 AC",
            "divisors all twelve AC",
            "divisors any prime AC",
            "divisors any six RAN",
            "divisors candidates four AC",
            "divisors kattis six AC",
            "divisors points prime AC",
            "routes default apart AC",
            "routes default ring AC",
            "widest_gap default sample-1 AC",
            "widest_gap default sample-2 AC",
        ]
    );
    assert_eq!(
        rows(judge(&scratch, "test --json --cases failing").exits(1)),
        [
            "divisors candidates long OLE",
            "divisors kattis broken FAIL",
            "divisors points six PTS",
            "widest_gap default overflow WA",
        ]
    );
}

#[test]
fn test_takes_cases_solutions_and_settings_as_flags() {
    let scratch = workspace();
    assert_eq!(verdicts(&scratch, "widest_gap --case le-2", 0), ["sample-2 AC"]);
    judge(&scratch, "test widest_gap --case absent").exits(2);

    let brute = "widest_gap --solution problems/widest_gap/brute.py";
    assert_eq!(verdicts(&scratch, brute, 0), ["sample-1 AC", "sample-2 AC"]);
    let printing = "club12_c --solution problems/club12_c/printing.py";
    assert_eq!(verdicts(&scratch, printing, 1), ["sample-1 WA"]);
    let rejected = "test --json divisors --mode kattis --solution problems/divisors/one.py";
    let ran = judge(&scratch, rejected).exits(1).says("1 will not do for 6");
    assert_eq!(ran.verdicts(), ["six WA"]);

    assert_eq!(verdicts(&scratch, "cf9001_a --compare lines", 1), ["sample-1 WA"]);
    assert_eq!(verdicts(&scratch, "cf9001_a --ignore-case=false", 1), ["sample-1 WA"]);
    let roomy = "divisors --mode candidates --cases failing --output-limit-mb 8";
    assert_eq!(verdicts(&scratch, roomy, 1), ["long WA"]);
}

#[test]
fn debug_checks_for_overflow() {
    let scratch = workspace();
    assert_eq!(verdicts(&scratch, "widest_gap --cases failing --debug", 1), ["overflow RE"]);
    let exec = "exec widest_gap failing/widest_gap/overflow.in";
    judge(&scratch, exec).exits(0);
    // The first text is Rust's own, and the second is a frame of the backtrace.
    judge(&scratch, &format!("{exec} --debug"))
        .exits(1)
        .says("attempt to subtract with overflow")
        .says("widest_gap::main");
}

#[test]
fn interactors_give_the_same_verdicts() {
    let scratch = workspace();
    for interactor in [
        "",
        "--interactor kit",
        "--interactor problems/cf9001_b/kattis_interactor.py --protocol kattis",
    ] {
        let right = format!("cf9001_b {interactor}");
        assert_eq!(verdicts(&scratch, &right, 0), ["equal AC", "small AC"], "{interactor}");
        let swapped = format!("{right} --solution problems/cf9001_b/swapped.py");
        assert_eq!(verdicts(&scratch, &swapped, 1), ["equal AC", "small WA"], "{interactor}");
    }
    let crashing = "cf9001_b --case small --solution problems/cf9001_b/crashing.py";
    assert_eq!(verdicts(&scratch, crashing, 1), ["small RE"]);
    let waiting = "cf9001_b --case small --solution problems/cf9001_b/waiting.py";
    assert_eq!(verdicts(&scratch, &format!("{waiting} --time-limit-ms 500"), 1), ["small TLE"]);
}

#[test]
fn exec_runs_a_case_a_file_or_standard_input() {
    let scratch = workspace();
    let exec = |arguments: &str, input| call(&scratch, JUDGE, &format!("exec {arguments}"), input);
    assert_eq!(exec("widest_gap sample-1", "").exits(0).says("read 3 numbers").stdout, "11\n");
    assert_eq!(exec("widest_gap extra/positive.in", "").exits(0).stdout, "3\n");
    assert_eq!(exec("widest_gap", "1 8\n").exits(0).stdout, "7\n");
    assert_eq!(exec("divisors --mode candidates", "3\n").exits(0).stdout, "1 2 3\n");
    assert_eq!(exec("divisors --solution problems/divisors/one.py", "6\n").exits(0).stdout, "1\n");
    exec("widest_gap absent", "").exits(2);

    // The documents show the dialogue, but do not say on which stream.
    let ran = exec("cf9001_b small", "").exits(0);
    let dialogue = ran.stdout + &ran.stderr;
    for line in ["? 1000 1", "3007", "! 3 7"] {
        assert!(dialogue.contains(line), "no {line:?} in:\n{dialogue}");
    }
}

#[test]
fn stress_finds_the_scripts_and_saves_what_fails() {
    let scratch = workspace();
    let samples = scratch.names_in("testdata/widest_gap");
    judge(&scratch, "stress widest_gap --rounds 5").exits(0);
    judge(&scratch, "stress widest_gap --seconds 1").exits(0);
    assert_eq!(scratch.names_in("testdata/widest_gap"), samples);

    let wrong = "stress widest_gap --solution problems/widest_gap/wrong.rs --seed 7 --no-shrink";
    judge(&scratch, wrong).exits(1);
    let first = take_saved_case(&scratch);
    judge(&scratch, wrong).exits(1);
    assert_eq!(take_saved_case(&scratch), first);
}

#[test]
fn stress_takes_its_programs_as_flags() {
    let scratch = workspace();
    let samples = scratch.names_in("testdata/widest_gap");
    let wrong = "stress widest_gap --solution problems/widest_gap/wrong.rs \
                 --gen problems/widest_gap/fixed.py";
    let validated = format!("{wrong} --validator problems/widest_gap/validator.py");
    judge(&scratch, &format!("{validated} --no-shrink")).exits(1);
    assert_eq!(take_saved_case(&scratch), FIXED_INPUT);
    judge(&scratch, &validated).exits(1);
    assert!(take_saved_case(&scratch).len() < FIXED_INPUT.len());

    // A solution agrees with itself, however wrong it is.
    judge(&scratch, &format!("{wrong} --brute problems/widest_gap/wrong.rs --rounds 2")).exits(0);
    scratch.write("failing.py", "raise SystemExit(1)\n");
    judge(&scratch, "stress widest_gap --gen failing.py").exits(2);
    assert_eq!(scratch.names_in("testdata/widest_gap"), samples);
}

#[test]
fn bundle_follows_the_users_own_judge() {
    let scratch = workspace();
    // The club has itertools, so the bundle leaves it out. It is this problem's `judge`.
    bundle(&scratch, "club12_c").exits(0);
    compile(&scratch, "--edition=2024").exits(1).says("itertools");

    let club_only = "club12_c --solution problems/club12_c/club_only.rs";
    bundle(&scratch, &format!("{club_only} --for club")).exits(0);
    compile(&scratch, "--edition=2024 --cfg=club").exits(0);
    bundle(&scratch, &format!("{club_only} --for kattis")).exits(1);

    // No pruning can bring this under the club's source limit, since it prints the text.
    let text = "x".repeat(31_000);
    scratch.write("long.rs", format!("fn main() {{ eprint!(\"{text}\"); println!(\"3\") }}\n"));
    let long = "widest_gap --solution long.rs --cases extra";
    bundle(&scratch, &format!("{long} --for club")).exits(1);
    // A judge that is closed still gets its file.
    bundle(&scratch, &format!("{long} --for school")).exits(0);
    assert!(scratch.path("submit.rs").exists());
}

#[test]
fn bundle_follows_an_override_and_a_default_listing() {
    let scratch = workspace();
    // The override takes proconio away from AtCoder, so the bundle must bring it.
    bundle(&scratch, "cf9001_a --for atcoder").exits(0);
    compile(&scratch, "--edition=2024 --cfg=atcoder").exits(0);
    assert_eq!(call(&scratch, "./submit", "", "2\n20 21\n").exits(0).stdout, "Yes No \n");

    // The listing sets the mode `kattis`, where the first mode would print every divisor.
    bundle(&scratch, "divisors").exits(0);
    compile(&scratch, "--edition=2024 --cfg=club").exits(0);
    assert_eq!(call(&scratch, "./submit", "", "10\n").exits(0).stdout, "10\n");
}

#[test]
fn bundle_checks_the_given_cases_unless_it_is_forced() {
    let scratch = workspace();
    let wrong = "widest_gap --solution problems/widest_gap/wrong.rs";
    judge(&scratch, &format!("bundle {wrong}")).exits(0).prints("fn main");
    bundle(&scratch, &format!("{wrong} --cases extra")).exits(1);
    assert!(!scratch.path("submit.rs").exists());
    bundle(&scratch, &format!("{wrong} --cases extra --force")).exits(0).says("positive");
    assert!(scratch.path("submit.rs").exists());
}

#[test]
fn bundle_takes_the_searches_and_a_dialogue() {
    let scratch = workspace();
    bundle(&scratch, "routes --for codeforces").exits(0);
    compile(&scratch, "--edition=2021 --cfg=ONLINE_JUDGE").exits(0);
    let ran = judge(&scratch, "run --json testdata/routes -- ./submit").exits(0);
    assert_eq!(ran.verdicts(), ["apart AC", "ring AC"]);

    bundle(&scratch, "cf9001_b").exits(0);
    scratch.write("silent.rs", "fn main() {}\n");
    bundle(&scratch, "cf9001_b --solution silent.rs").exits(1);
}

#[test]
fn list_matches_names_titles_and_addresses() {
    let scratch = workspace();
    assert_eq!(listed(&scratch, ""), PROBLEMS);
    assert_eq!(listed(&scratch, "cf9001"), ["cf9001_a", "cf9001_b"]);
    assert_eq!(listed(&scratch, "Backwards"), ["club12_c"]);
    assert_eq!(listed(&scratch, "dmoj.ca"), ["widest_gap"]);
    judge(&scratch, "list divisors").exits(0).prints("candidates").prints("club-5");
}

#[test]
fn new_copies_the_users_template() {
    let scratch = workspace();
    judge(&scratch, "new added").exits(0);
    assert!(!scratch.read("problems/added/main.rs").contains("{{"));
    assert_settings(&scratch, "added", json!({ "time_limit_ms": 4000, "output_limit_mb": 8 }));
    scratch.add_case("added/sum", "907\n", "added 16\n");
    assert_eq!(verdicts(&scratch, "added", 0), ["sum AC"]);

    judge(&scratch, "new added --kit").exits(0);
    assert!(scratch.path("problems/added/kit.rs").exists());
}

#[test]
fn import_finds_the_problems_that_the_release_imported() {
    let scratch = workspace();
    let folders_before = folders(&scratch);
    let manifest = scratch.read("problems/Cargo.toml");
    let importer = Importer::start(&scratch);
    for problem in ["cf9001_a", "cf9001_b", "club12_c", "widest_gap"] {
        let files = ["main.rs", "problem.toml"].map(|file| format!("problems/{problem}/{file}"));
        let texts = files.each_ref().map(|file| scratch.read(file));
        let cases = scratch.names_in(&format!("testdata/{problem}"));
        importer.import(&frozen_task(&scratch, problem), problem);
        assert_eq!(folders(&scratch), folders_before, "after {problem}");
        assert_eq!(files.map(|file| scratch.read(&file)), texts);
        assert_eq!(scratch.names_in(&format!("testdata/{problem}")), cases);
    }

    let mut other_address = frozen_task(&scratch, "cf9001_a");
    other_address["url"] = "https://codeforces.com/problemset/problem/9001/A".into();
    importer.import(&other_address, "cf9001_a");

    let mut other_samples = frozen_task(&scratch, "widest_gap");
    other_samples["tests"] = json!([
        { "input": "4 -2 9\n", "output": "12\n" },
        { "input": "6 1\n", "output": "5\n" },
    ]);
    importer.import(&other_samples, "widest_gap");
    assert_eq!(scratch.read("testdata/widest_gap/sample-1.out"), "11\n");
    assert_eq!(scratch.read("testdata/widest_gap/sample-3.out"), "5\n");

    assert_eq!(folders(&scratch), folders_before);
    assert_eq!(scratch.read("problems/Cargo.toml"), manifest);
}

#[test]
fn import_follows_the_users_judges_and_template() {
    let scratch = workspace();
    let importer = Importer::start(&scratch);
    let address = "www.club.example/round/13/task/A";
    importer.import(&task_at(address, "A. Two Numbers", "3\n"), "club13_a");
    let source = scratch.read("problems/club13_a/main.rs");
    assert!(
        source.starts_with(&format!("//! A. Two Numbers\n//! https://{address}\n")),
        "{source}"
    );
    assert!(source.contains("\"club13_a\""), "{source}");
    assert_eq!(scratch.read("testdata/club13_a/sample-1.in"), "1 2\n");
    // The time limit is the task's, and the output limit is the template's.
    let limits = json!({ "time_limit_ms": 1500, "memory_limit_mb": 64, "output_limit_mb": 8 });
    assert_settings(&scratch, "club13_a", limits);

    let club = json!({ "judge": "club", "compare": "tokens", "ignore_case": true });
    assert_settings(&scratch, "club13_a", club);
    importer.import(&task_at("club.example/round/13/tasks", "B. More", "3\n"), "club13_b");
    assert_settings(&scratch, "club13_b", json!({ "judge": "club" }));
    importer.import(&task_at("league.example/problem/4", "Ask", "Yes\n"), "league4");
    assert_settings(&scratch, "league4", json!({ "judge": "league", "ignore_case": true }));
    // The override of AtCoder leaves its other keys as they were.
    let address = "atcoder.jp/contests/abc999/tasks/abc999_c";
    importer.import(&task_at(address, "C - Sum", "3\n"), "abc999_c");
    assert_settings(&scratch, "abc999_c", json!({ "judge": "atcoder", "compare": "tokens" }));

    let mut with_files = frozen_task(&scratch, "club12_c");
    with_files["url"] = "https://club.example/archive/7".into();
    importer.import(&with_files, "archive7");
    let files = json!({ "input_file": "words.in", "output_file": "words.out" });
    assert_settings(&scratch, "archive7", files);

    let mut interactive = task_at("codeforces.com/contest/9001/problem/C", "C. Talk", "3\n");
    interactive["interactive"] = true.into();
    importer.import(&interactive, "cf9001_c");
    assert_settings(&scratch, "cf9001_c", json!({ "interactive": true }));
    assert!(!scratch.names_in("problems/cf9001_c/dialogues").is_empty());
    // Without an interactor, even a case that would pass by comparison is not run.
    scratch.add_case("cf9001_c/sum", "12\n", "cf9001_c 3\n");
    judge(&scratch, "test cf9001_c").exits(2);
}

#[test]
fn remove_moves_a_problem_away_and_keeps_the_rest() {
    let scratch = workspace();
    let source = scratch.read("problems/widest_gap/main.rs");
    judge(&scratch, "remove widest").exits(2);
    judge(&scratch, "remove widest_gap").exits(0);
    assert_eq!(scratch.read("problems/.removed/widest_gap/main.rs"), source);
    assert!(!scratch.path("problems/widest_gap").exists());
    assert!(!scratch.path("testdata/widest_gap").exists());

    fs::remove_dir_all(scratch.path("problems/cf9001_b")).unwrap();
    assert_eq!(verdicts(&scratch, "cf9001_a", 0), ["sample-1 AC"]);
    judge(&scratch, "remove cf9001_b").exits(0);
    assert_eq!(listed(&scratch, ""), ["cf9001_a", "club12_c", "divisors", "routes"]);
    let manifest = scratch.read("problems/Cargo.toml");
    assert!(!manifest.contains("widest_gap") && !manifest.contains("cf9001_b"), "{manifest}");
    assert!(manifest.contains("# The versions that AtCoder offers."), "{manifest}");
}

#[test]
fn short_names_mean_the_same_problems() {
    let scratch = workspace();
    let meaning = |folder: &str, name: &str| {
        let mut command = scratch.command(JUDGE);
        command.current_dir(scratch.path(folder)).args(["test", "--json", name]);
        let ran = run(command, "").exits(0);
        let problem = ran.records()[0]["problem"].as_str().unwrap().to_owned();
        ran.says(&problem);
        problem
    };
    assert_eq!(meaning("", "wid"), "widest_gap");
    judge(&scratch, "test cf9001").exits(2);
    assert_eq!(meaning("problems/cf9001_a", "."), "cf9001_a");

    // The time is ahead of the clock, so that no coarse timestamp can make it tie with the copy's.
    let edited = File::options().append(true).open(scratch.path("problems/club12_c/main.rs"));
    edited.unwrap().set_modified(SystemTime::now() + Duration::from_secs(2)).unwrap();
    assert_eq!(meaning("", "."), "club12_c");

    // Every name with a `_` belongs to a contest, and a letter is tried with just one of those.
    judge(&scratch, "remove club12_c").exits(0);
    judge(&scratch, "remove widest_gap").exits(0);
    assert_eq!(meaning("", "a"), "cf9001_a");
    assert_eq!(meaning("", "b"), "cf9001_b");
    // A letter never counts as a beginning, here of `routes`.
    judge(&scratch, "test r").exits(2);
}
