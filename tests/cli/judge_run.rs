//! `judge run`, and through it the verdicts of every command.
#![cfg(unix)]

use crate::support::{Cases, JUDGE, Ran, end_with_signal, eventually, start_in_foreground, write};
use std::process::Command;

fn figure(ran: &Ran, name: &str) -> u64 {
    ran.records()[0][name].as_u64().unwrap()
}

#[test]
fn an_answer_file_may_be_saved_on_windows() {
    Cases::one("1 2\n3\n", "\u{feff}1 2  \r\n3\r\n\r\n").expect("AC", &[], "cat");
}

#[test]
fn an_empty_first_line_or_a_leading_space_is_wrong() {
    Cases::one("\n1", "1").expect("WA", &[], "cat");
    Cases::one(" 1", "1").expect("WA", &[], "cat");
}

#[test]
fn a_file_without_its_pair_fails_by_name() {
    let cases = Cases::one("1", "1");
    std::fs::rename(cases.path("a.out"), cases.path("a.ANS")).unwrap();
    cases.expect("AC", &[], "cat");
    write(&cases.path("a.out"), "2");
    cases.expect("FAIL", &[], "cat").says("differ: keep one");
    ["a.out", "a.ANS"].iter().for_each(|name| std::fs::remove_file(cases.path(name)).unwrap());
    cases.expect("FAIL", &[], "cat").says("a.in has no answer file");
    std::fs::rename(cases.path("a.in"), cases.path("a.out")).unwrap();
    cases.expect("FAIL", &[], "cat").says("a.out has no input file");
}

#[test]
fn a_tolerance_forgives_neither_integers_nor_nan() {
    for (answer, output, verdict) in [
        ("1000000007 0.5", "1000000500 0.5", "WA"),
        ("3", "3.000000", "AC"),
        ("0", "-0", "AC"),
        ("-0 1", "0 1", "AC"),
        ("1", "-1", "WA"),
        ("0.5", "nan", "WA"),
        ("0.5", "inf", "WA"),
    ] {
        Cases::one(output, answer).expect(verdict, &["--float-tolerance", "1e-6"], "cat");
    }
}

#[test]
fn the_right_output_does_not_excuse_a_bad_end() {
    Cases::one("1", "1")
        .expect("RE", &[], "cat; echo oops >&2; exit 3")
        .says("exit status 3")
        .says("stderr: oops");
    Cases::one("1", "1").expect("RE", &[], "cat; kill -SEGV $$").says("SIGSEGV");
}

#[test]
fn debug_text_is_no_fault_however_long() {
    Cases::one("1", "1").expect("AC", &[], "head -c 10000000 /dev/zero >&2; cat");
    Cases::one("1", "1").expect("AC", &[], "head -c 100000000 /dev/zero >&2; cat");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let ran = Cases::one(b"\xff\x1b[2J\x07", "1").expect("WA", &[], "tee /dev/stderr");
    assert!(
        !ran.says(r"\xff\u{1b}[2J\u{7}").stderr.contains(|c: char| c.is_control() && c != '\n')
    );
}

#[test]
fn endless_work_and_endless_sleep_run_out_of_time() {
    let (cases, limit) = (Cases::one("", ""), ["--time-limit-ms", "300"]);
    cases.expect("TLE", &limit, "while :; do :; done");
    cases.expect("TLE", &limit, "(while :; do :; done) & wait");
    assert!(
        figure(&cases.expect("TLE", &limit, "sleep 999").says("still running"), "time_ms") < 100
    );
    cases.expect("AC", &limit, "sleep 0.4");
}

#[test]
fn an_endless_print_gets_a_short_report_from_a_small_judge() {
    let cases = Cases::one("", "");
    assert!(cases.expect("OLE", &[], "yes").stderr.len() < 1000);
    let judge_in_judge = format!("'{JUDGE}' run . -- yes | grep -q OLE");
    cases.expect("AC", &["--memory-limit-mb", "100", "--time-limit-ms", "9000"], &judge_in_judge);
}

#[test]
fn a_growing_program_is_stopped_near_the_limit() {
    let cases = Cases::one("", "").with_rust("fn main() { loop { vec![1u8; 1 << 20].leak(); } }");
    for script in ["exec ./program", "./program; true"] {
        let peak = figure(&cases.expect("MLE", &["--memory-limit-mb", "64"], script), "memory_kib");
        assert!((64 << 10..200 << 10).contains(&peak), "{peak}");
    }
}

#[test]
fn a_small_programs_memory_is_its_own() {
    // The judge holds 60 MB to compare. A few are the code that a child runs before the program's own.
    let large = "1\n".repeat(15_000_000);
    let cases = Cases::one(&large, &large);
    for name in ["b.in", "b.out", "c.in", "c.out", "d.in", "d.out"] {
        write(&cases.path(name), "1");
    }
    let ran = Ran::from(cases.command(&["--json"], "exec cat").output().unwrap()).exits(0);
    assert!(
        ran.records()
            .iter()
            .all(|case| (100..8000).contains(&case["memory_kib"].as_u64().unwrap())),
        "{ran:?}"
    );
}

/// Starts a child, and a grandchild in a session of its own where that can be followed.
const LEAVE_CHILDREN: &str = "sleep 999 & echo $! > pids.tmp; \
    if command -v setsid > /dev/null; then (setsid sleep 999 & echo $! >> pids.tmp); fi; mv pids.tmp pids";

fn any_survives(cases: &Cases) -> bool {
    let pids = std::fs::read_to_string(cases.path("pids")).unwrap();
    // SAFETY: signal 0 only asks whether the process exists.
    pids.lines().any(|pid| unsafe { libc::kill(pid.parse().unwrap(), 0) } == 0)
}

#[test]
fn children_left_running_are_ended_not_awaited() {
    let cases = Cases::one("1", "1");
    cases.expect("AC", &[], &format!("cat; {LEAVE_CHILDREN}"));
    assert!(!any_survives(&cases));
}

#[test]
fn nothing_outlives_the_judge() {
    for signal in [libc::SIGINT, libc::SIGKILL] {
        let cases = Cases::one("", "");
        std::fs::create_dir(cases.path("tmp")).unwrap();
        let mut judge =
            cases.command(&["--time-limit-ms", "999000"], &format!("{LEAVE_CHILDREN}; wait"));
        let judge = start_in_foreground(judge.env("TMPDIR", cases.path("tmp")));
        eventually(|| cases.path("pids").exists());
        end_with_signal(judge, signal);
        eventually(|| !any_survives(&cases) && cases.path("tmp").read_dir().unwrap().count() == 0);
    }
}

#[test]
fn large_streams_never_deadlock() {
    let large = "y\n".repeat(10_000_000);
    Cases::one(&large, "1").expect("AC", &[], "echo 1");
    Cases::one(&large, large.repeat(2)).expect("AC", &[], "yes | head -c 20000000; cat");
}

#[test]
fn names_never_meet_a_shell() {
    let cases = Cases::one("", "");
    let name = "a b '\"$(touch oops) 题";
    write(&cases.path(&format!("{name}/{name}.in")), "1");
    write(&cases.path(&format!("{name}/{name}.out")), "2");
    cases.add_script(&format!("{name}.check"), r#"cmp "$1" "$2" && grep 2 "$3""#);
    let mut judge = Command::new(JUDGE);
    judge
        .args(["run", "--json", "--checker", &format!("{name}.check"), name, "--", "cat"])
        .current_dir(cases.path(""));
    assert_eq!(Ran::from(judge.output().unwrap()).verdicts(), [format!("{name} AC")]);
    assert!(!cases.path("oops").exists());
}

#[test]
fn a_checker_follows_testlib() {
    let cases = Cases::one("1", "2");
    for (ending, verdict) in [
        ("exit 0", "AC"),
        ("exit 1", "WA"),
        ("exit 2", "WA"),
        ("exit 3", "FAIL"),
        ("kill -ABRT $$", "FAIL"),
    ] {
        cases.add_script("check", &format!("echo because >&2; {ending}"));
        let ran = cases.expect(verdict, &["--checker", "check"], "cat");
        assert_eq!(ran.stderr.contains("checker: because"), verdict != "AC");
    }
    cases.expect("FAIL", &["--checker", "missing"], "cat").says("cannot run");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let source = "fn depth(n: u32) -> u32 { if n == 0 { 0 } else { 1 + depth(n - 1) } }
        fn main() { println!(\"{}\", depth(1_000_000)); }";
    let ran = Cases::one("", "1000000").with_rust(source).expect("AC", &[], "exec ./program");
    assert!(figure(&ran, "memory_kib") > 8 << 10, "it would have fitted the usual stack");
}

#[test]
fn json_and_the_table_agree_in_natural_order() {
    let cases = Cases::one("echo 1", "1");
    for (name, script) in [("10", "echo 2"), ("2", "exit 1"), ("1", "sleep 0.3; echo 1")] {
        write(&cases.path(&format!("{name}.in")), script);
        write(&cases.path(&format!("{name}.out")), "1");
    }
    let [json, table] = [&["--json"][..], &[]]
        .map(|options| Ran::from(cases.command(options, "sh").output().unwrap()).exits(1));
    let rows = table
        .stdout
        .lines()
        .filter(|line| line.contains(" MiB  "))
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    assert_eq!(json.verdicts(), ["1 AC", "2 RE", "10 WA", "a AC"]);
    assert_eq!(
        json.verdicts(),
        rows.map(|row| format!("{} {}", row[5], row[0])).collect::<Vec<_>>()
    );
    assert!(json.records()[0]["problem"].is_null() && json.records()[0]["mode"].is_null());
}

#[test]
fn what_cannot_be_judged_is_an_error() {
    let cases = Cases::one("", "");
    let run = |arguments: &[&str]| {
        Ran::from(
            Command::new(JUDGE)
                .arg("run")
                .args(arguments)
                .current_dir(cases.path(""))
                .output()
                .unwrap(),
        )
    };
    std::fs::create_dir(cases.path("empty")).unwrap();
    run(&["empty", "--", "cat"]).exits(2).says("found no case");
    run(&[".", "--", "./missing"]).exits(2).says("cannot run ./missing");
    run(&["--float-tolerance", "nan", ".", "--", "cat"]).exits(2).says("a tolerance is");
}
