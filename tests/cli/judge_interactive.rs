//! Solutions that talk with an interactor.

use crate::support::{CRASH, Cases, JUDGE, Ran, Scratch, run};

/// Says the input's number, and accepts its double.
const DOUBLE: &str = "load n $1; echo $n; read reply; add n $n; if $reply != $n exit 1";
const SPIN: &str = "spin 999";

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
    talk("AC", DOUBLE, &[], "read n; add n $n; echo $n");
    talk("WA", DOUBLE, &[], "read n; echo $n");
}

#[test]
fn the_solution_never_sees_the_input() {
    talk("AC", "exit 0", &[], "load input; if $#$input != 0 exit 1");
}

#[test]
fn a_testlib_interactor_rules_by_its_status_and_explains_on_standard_error() {
    for (verdict, statuses) in
        [("AC", &[0][..]), ("WA", &[1, 2, 8]), ("PTS", &[7]), ("FAIL", &[3, 42, 43])]
    {
        for status in statuses {
            let ran = talk(verdict, &format!("echo because >&2; exit {status}"), &[], "exit 0");
            assert_eq!(ran.stderr.contains("because"), verdict != "AC");
        }
    }
}

#[test]
fn a_kattis_interactor_rules_by_its_status_and_explains_in_a_file() {
    for (status, verdict) in [(42, "AC"), (43, "WA"), (0, "FAIL"), (1, "FAIL"), (7, "FAIL")] {
        let explain = "read said; load a $1; load b $2; echo $# $a $b $said > $3judgemessage.txt";
        let cases = Cases::one("in\n", "answer\n");
        cases.add_script("talk", &format!("{explain}; exit {status}"));
        let ran = cases.expect(verdict, &["--interactor=talk", "--protocol=kattis"], "echo hello");
        assert_eq!(ran.stderr.contains("3 in answer hello"), verdict != "AC", "{ran:?}");
    }
}

#[test]
fn a_missing_answer_is_passed_as_an_empty_file() {
    talk("AC", "load answer $3; if $#$answer != 3 exit 1", &[], "exit 0");
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let cases = Cases::one("in\n", "answer\n");
    cases.add_script(
        "talk",
        "read said; load input $1; load answer $3; echo $said $input $answer > $2",
    );
    cases.add_script("check", "load written $2; if $written != 'right in answer' exit 1");
    let options = ["--interactor=talk", "--checker=check"];
    cases.expect("AC", &options, "echo right");
    cases.expect("WA", &options, "echo wrong");
}

#[test]
fn a_broken_interactor_fails_whatever_the_solution_did() {
    talk("FAIL", "crash", &[], "read n; exit 1").says(CRASH);
    talk("FAIL", "load rest; exit 3", &[], "exit 1");
    talk("FAIL", "load rest; exit 3", &["--time-limit-ms=100"], SPIN);
    Cases::one("", "").expect("FAIL", &["--interactor=missing"], "exit 0").says("missing");
}

#[test]
fn a_rejection_stands_whatever_the_solution_does_next() {
    for next in ["exit 1", "crash", SPIN, "sleep 999", "fill 1e18", "exit 0"] {
        talk("WA", "read guess; echo -1; exit 1", &[], &format!("echo 5; read reply; {next}"));
    }
}

#[test]
fn a_limit_comes_before_the_rejection_that_it_causes() {
    talk("TLE", DOUBLE, &["--time-limit-ms=100"], SPIN).never_says("flush");
    talk("TLE", DOUBLE, &["--time-limit-ms=100"], "sleep 999");
    talk("TLE", DOUBLE, &["--time-limit-ms=100"], &format!("echo 42; {SPIN}"));
    let options = ["--memory-limit-mb=16", "--time-limit-ms=60000"];
    talk("MLE", DOUBLE, &options, "allocate 1; again");
}

#[test]
fn waiting_for_each_other_gets_a_hint_on_flushing() {
    talk("TLE", DOUBLE, &["--time-limit-ms=300"], "read n; read more")
        .says("flush")
        .says("#[fastout]");
}

#[test]
fn a_crash_comes_before_the_interactors_verdict() {
    talk("RE", DOUBLE, &[], "read n; crash").says(CRASH);
    talk("RE", DOUBLE, &[], "read n; echo 42; exit 3").says("exit status 3");
}

#[test]
fn an_early_exit_breaks_no_pipe() {
    // More than a pipe holds, after the solution has gone.
    let chatty = "load rest; count 100000";
    talk("AC", chatty, &[], "exit 0");
    talk("RE", chatty, &[], "exit 1");
    talk("WA", &format!("{chatty}; exit 1"), &[], "exit 0");
    talk("AC", "exit 0", &[], "load rest; count 100000");
}

#[test]
fn the_limits_are_the_solutions_alone() {
    // A second is twice the solution's limit by the wall clock.
    let slow = format!("spin 1; {DOUBLE}");
    talk("AC", &slow, &["--time-limit-ms=100"], "read n; echo 42");
    let large = format!("allocate 32; {DOUBLE}");
    talk("AC", &large, &["--memory-limit-mb=16"], "read n; echo 42");
}

#[test]
fn a_process_that_the_interactor_leaves_is_not_charged_to_the_solution() {
    // The interactor ends first, and the judge then kills the process that it has left.
    let cases = with_interactor(&format!(
        "if started is missing fork run ./large; echo > started; \
         sleep 0.01; if allocated is missing again; {DOUBLE}"
    ));
    cases.add_script("large", "allocate 32; echo > allocated; sleep 999");
    cases.expect("AC", &["--interactor=talk", "--memory-limit-mb=16"], "read n; echo 42");
}

#[test]
fn a_failure_shows_the_last_lines_by_who_spoke() {
    let questions = String::from_iter((1..=100).map(|n| format!("echo ask{n}.; read reply;")));
    let solution = "read word; if $word = '' exit 0; echo re-$word; again";
    let ran = talk("WA", &format!("{questions} exit 1"), &[], solution);
    let said = ran.never_says("ask1.").stderr;
    let place = |line| said.find(line).unwrap_or_else(|| panic!("no {line:?} in:\n{said}"));
    let lines = ["solution | re-ask99.", "interactor | ask100.", "solution | re-ask100."];
    assert!(lines.map(place).is_sorted(), "{said}");
}

#[test]
fn run_refuses_dialogues_without_an_interactor() {
    let cases = Cases::one("", "");
    let ran = cases.command(&["--interactive"], "echo > ran").output().unwrap();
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
    scratch.add_script("patient", "echo 1; read reply; echo thanks; load rest");
    scratch.judge(&["test", "double", "--interactor=patient"]).exits(0);

    scratch.add_script("words", "echo many");
    let ran = scratch.judge(&["test", "double", "--json", "--solution=words"]).says("many");
    assert_eq!(ran.verdicts(), ["right WA"]);

    scratch.write("testdata/double/wrong.in", "5");
    assert_eq!(scratch.judge(&["bundle", "double"]).exits(1).says("that is no double").stdout, "");
}
