//! Solutions that talk with an interactor.
#![cfg(unix)]

use crate::support::{Cases, JUDGE, Ran, Scratch, run};

/// Says the input's number, and accepts its double.
const DOUBLE: &str = r#"n=$(cat "$1"); echo $n; read reply; test "$reply" = $((2 * n))"#;
const SPIN: &str = "while :; do :; done";

/// A case with no answer file.
fn with_interactor(script: &str) -> Cases {
    let cases = Cases::one("21\n", "");
    std::fs::remove_file(cases.path("a.out")).unwrap();
    cases.add_script("talk", script);
    cases
}

#[track_caller]
fn talk(verdict: &str, interactor: &str, options: &[&str], solution: &str) -> Ran {
    with_interactor(interactor).expect(
        verdict,
        &[&["--interactor=talk"], options].concat(),
        solution,
    )
}

#[test]
fn each_reads_what_the_other_prints() {
    talk("AC", DOUBLE, &[], "read n; echo $((n + n))");
    talk("WA", DOUBLE, &[], "read n; echo $n");
}

#[test]
fn the_solution_never_sees_the_input() {
    talk("AC", "exit 0", &[], r#"test $# = 0 && test -z "$(cat)""#);
}

#[test]
fn a_testlib_interactor_rules_by_its_status_and_explains_on_standard_error() {
    for (verdict, statuses) in
        [("AC", &[0][..]), ("WA", &[1, 2, 8]), ("PTS", &[7]), ("FAIL", &[3, 42, 43])]
    {
        for status in statuses {
            let ran = talk(verdict, &format!("echo because >&2; exit {status}"), &[], "true");
            assert_eq!(ran.stderr.contains("because"), verdict != "AC");
        }
    }
}

#[test]
fn a_kattis_interactor_rules_by_its_status_and_explains_in_a_file() {
    for (status, verdict) in [(42, "AC"), (43, "WA"), (0, "FAIL"), (1, "FAIL"), (7, "FAIL")] {
        let explain = r#"read said; echo $# $(cat "$1" "$2") $said > "$3"judgemessage.txt"#;
        let cases = Cases::one("in\n", "answer\n");
        cases.add_script("talk", &format!("{explain}; exit {status}"));
        let ran = cases.expect(verdict, &["--interactor=talk", "--protocol=kattis"], "echo hello");
        assert_eq!(ran.stderr.contains("3 in answer hello"), verdict != "AC", "{ran:?}");
    }
}

#[test]
fn a_missing_answer_is_passed_as_an_empty_file() {
    talk("AC", r#"test $# = 3 && test -f "$3" && test ! -s "$3""#, &[], "true");
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let cases = Cases::one("in\n", "answer\n");
    cases.add_script("talk", r#"read said; echo $said $(cat "$1" "$3") > "$2""#);
    cases.add_script("check", r#"grep -q "^right in answer$" "$2""#);
    let options = ["--interactor=talk", "--checker=check"];
    cases.expect("AC", &options, "echo right");
    cases.expect("WA", &options, "echo wrong");
}

#[test]
fn a_broken_interactor_fails_whatever_the_solution_did() {
    talk("FAIL", "kill -SEGV $$", &[], "read n; exit 1").says("SIGSEGV");
    talk("FAIL", "cat > /dev/null; exit 3", &[], "exit 1");
    talk("FAIL", "cat > /dev/null; exit 3", &["--time-limit-ms=100"], SPIN);
    Cases::one("", "").expect("FAIL", &["--interactor=missing"], "true").says("missing");
}

#[test]
fn a_rejection_stands_whatever_the_solution_does_next() {
    for next in ["exit 1", "kill -SEGV $$", SPIN, "sleep 999", "yes", "exit 0"] {
        talk("WA", "read guess; echo -1; exit 1", &[], &format!("echo 5; read reply; {next}"));
    }
}

#[test]
fn a_limit_comes_before_the_rejection_that_it_causes() {
    talk("TLE", DOUBLE, &["--time-limit-ms=100"], SPIN).never_says("flush");
    talk("TLE", DOUBLE, &["--time-limit-ms=100"], "sleep 999");
    talk("TLE", DOUBLE, &["--time-limit-ms=100"], &format!("echo 42; {SPIN}"));
    let options = ["--memory-limit-mb=16", "--time-limit-ms=60000"];
    talk("MLE", DOUBLE, &options, "x=x; while :; do x=$x$x; done");
}

#[test]
fn waiting_for_each_other_gets_a_hint_on_flushing() {
    talk("TLE", DOUBLE, &["--time-limit-ms=300"], "read n; read more")
        .says("flush")
        .says("#[fastout]");
}

#[test]
fn a_crash_comes_before_the_interactors_verdict() {
    talk("RE", DOUBLE, &[], "read n; kill -SEGV $$").says("SIGSEGV");
    talk("RE", DOUBLE, &[], "read n; echo 42; exit 3").says("exit status 3");
}

#[test]
fn an_early_exit_breaks_no_pipe() {
    // More than a pipe holds, after the solution has gone.
    let chatty = "cat > /dev/null; seq 100000 || exit 3";
    talk("AC", chatty, &[], "true");
    talk("RE", chatty, &[], "exit 1");
    talk("WA", &format!("{chatty}; exit 1"), &[], "true");
    talk("AC", "exit 0", &[], "cat > /dev/null; seq 100000");
}

#[test]
fn the_limits_are_the_solutions_alone() {
    // It computes until the kernel has counted a second, which is twice the solution's wall clock.
    let slow = format!("(ulimit -t 1; {SPIN}) 2> /dev/null; {DOUBLE}");
    talk("AC", &slow, &["--time-limit-ms=100"], "read n; echo 42");
    let large = format!("x=$(seq 3000000); {DOUBLE}");
    talk("AC", &large, &["--memory-limit-mb=16"], "read n; echo 42");
}

#[test]
fn a_failure_shows_the_last_lines_by_who_spoke() {
    let interactor = "for n in $(seq 100); do echo ask$n.; read reply; done; exit 1";
    let ran = talk("WA", interactor, &[], "while read word; do echo re-$word; done");
    let said = ran.never_says("ask1.").stderr;
    let place = |line| said.find(line).unwrap_or_else(|| panic!("no {line:?} in:\n{said}"));
    let lines = ["solution | re-ask99.", "interactor | ask100.", "solution | re-ask100."];
    assert!(lines.map(place).is_sorted(), "{said}");
}

#[test]
fn run_refuses_dialogues_without_an_interactor() {
    let cases = Cases::one("", "");
    let ran = cases.command(&["--interactive"], "touch ran").output().unwrap();
    Ran::from(ran).exits(2).says("--interactor");
    assert!(!cases.path("ran").exists());
}

const KIT: &str = r#"
use frontier_judge::kit::{Dialogue, Kit, Result, Wrong};

fn main() -> std::process::ExitCode {
    Kit::new().interactor(interact).run()
}

fn interact(input: &str, _: &str, solution: &mut Dialogue) -> Result<()> {
    let number: i64 = input.trim().parse()?;
    solution.say(number)?;
    if solution.read::<i64>()? != 2 * number {
        return Err(Wrong("that is no double".into()).into());
    }
    solution.say("thanks")
}
"#;

/// It is right but for 5. It waits for thanks, so it must flush.
const SOLUTION: &str = r#"
use frontier::{try_input, Input, Output, Result, Whole};

frontier::modes! {
    /// A number.
    "double" => double,
}

fn double(input: &mut Input, out: &mut Output) -> Result {
    try_input! { from input, number: with Whole("N", 0..=100) }
    writeln!(out, "{}", if number == 5 { 0 } else { 2 * number })?;
    out.flush()?;
    input.next_line_as(|_| Some(()));
    Ok(())
}
"#;

#[test]
fn a_kit_is_the_interactor_of_test_exec_and_bundle() {
    let scratch = Scratch::new();
    scratch.judge(&["new", "double"]).exits(0);
    scratch.write("problems/double/kit.rs", KIT);
    scratch.write("problems/double/main.rs", SOLUTION);
    scratch.write("problems/double/problem.toml", "interactor = 'kit'");
    let _ = std::fs::remove_dir_all(scratch.path("testdata/double"));
    scratch.write("testdata/double/right.in", "21");
    assert_eq!(scratch.judge(&["test", "double", "--json"]).exits(0).verdicts(), ["right AC"]);
    scratch.judge(&["bundle", "double"]).exits(0).says("passed 1 case");

    let dialogue = scratch.judge(&["exec", "double", "right"]).exits(0).stdout;
    assert_eq!(
        Vec::from_iter(dialogue.lines().map(str::trim)),
        ["interactor | 21", "solution | 42", "interactor | thanks"]
    );
    let mut exec = scratch.command(JUDGE);
    exec.args(["exec", "double"]);
    run(exec, "5").exits(1).prints("solution | 0").says("that is no double");

    // This one keeps the solution's input open until its output ends.
    scratch.add_script("patient", "echo 1; read reply; echo thanks; cat > /dev/null");
    scratch.judge(&["test", "double", "--interactor=patient"]).exits(0);

    scratch.add_script("words", "echo many");
    let ran = scratch.judge(&["test", "double", "--json", "--solution=words"]).says("many");
    assert_eq!(ran.verdicts(), ["right WA"]);

    scratch.write("testdata/double/wrong.in", "5");
    assert_eq!(scratch.judge(&["bundle", "double"]).exits(1).says("that is no double").stdout, "");
}
