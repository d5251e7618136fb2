//! Checkers and interactors that give points, ask for further passes, or are broken themselves.

use crate::support::{Cases, PYTHON, Ran, SUM, Scratch, lacks, write};

const KATTIS: [&str; 2] = ["--checker=check", "--protocol=kattis"];

fn points(ran: &Ran) -> Option<f64> {
    ran.records()[0].get("points").expect("the field is always there").as_f64()
}

#[test]
fn testlibs_points_are_read_from_its_message_whatever_the_status() {
    let cases = Cases::one("1", "1");
    for (message, status, verdict, wanted) in [
        ("partially correct (0) none", 0, "PTS", Some(0.0)),
        ("partially correct (1) ", 1, "PTS", Some(1.0)),
        ("partially correct (7) points 3", 7, "PTS", Some(7.0)),
        ("partially correct (50) half", 50, "PTS", Some(50.0)),
        ("partially correct (256) many", 0, "PTS", Some(256.0)),
        ("partially correct (10) for TestSys", 60, "PTS", Some(10.0)),
        ("debug 5 partially correct (0) ", 0, "PTS", Some(0.0)),
        ("points 12.5 of 20", 7, "PTS", Some(12.5)),
        ("points points_info=a", 7, "PTS", None),
        ("ok found partially correct (0) ", 0, "AC", None),
        ("wrong answer found partially correct (1) ", 1, "WA", None),
    ] {
        cases.add_script("check", &format!("echo '{message}' >&2; exit {status}"));
        for role in ["--checker=check", "--interactor=check"] {
            assert_eq!(points(&cases.expect(verdict, &[role], "exit 0")), wanted, "{message}");
        }
    }
}

#[test]
fn a_solution_that_fails_after_its_interactor_gave_points_gets_none() {
    let cases = Cases::one("", "");
    cases.add_script("talk", "echo 'partially correct (50) ' >&2; exit 50");
    assert_eq!(points(&cases.expect("RE", &["--interactor=talk"], "cat; exit 1")), None);
}

#[test]
fn a_kattis_score_is_shown_and_zero_is_not_accepted() {
    let cases = Cases::one("1", "1");
    for (files, status, verdict, wanted) in [
        ("echo 0 > $3score.txt", 42, "PTS", Some(0.0)),
        ("echo 1.25e1 > $3score.txt", 42, "AC", Some(12.5)),
        ("echo 0.5 > $3score_multiplier.txt", 42, "PTS", Some(0.5)),
        ("echo 1 > $3score_multiplier.txt", 42, "AC", Some(1.0)),
        ("echo 0 > $3score.txt", 43, "WA", None),
        ("echo 2 > $3score_multiplier.txt", 42, "FAIL", None),
        ("echo -1 > $3score.txt", 42, "FAIL", None),
        ("echo nan > $3score.txt", 42, "FAIL", None),
        ("echo 1 > $3score.txt; echo 1 > $3score_multiplier.txt", 42, "FAIL", None),
    ] {
        cases.add_script("check", &format!("{files}; exit {status}"));
        assert_eq!(points(&cases.expect(verdict, &KATTIS, "cat")), wanted, "{files}");
    }
    cases.add_script("check", "echo 12.5 > $3score.txt; exit 42");
    Ran::from(cases.command(&KATTIS, "cat").output().unwrap()).exits(0).prints("points: 12.5");
}

/// Wants each number back, and counts down to 1 with a pass for each. A file that it keeps in the
/// feedback folder shows that the last pass came after the first.
const COUNT_DOWN: &str = "load n $1; echo $n; read reply;
    if $3nextpass.in is there exit 1;
    if $reply != $n exit 43;
    if $n = 1 remove $3score.txt;
    if $n = 1 exit 42;
    add n -1; echo $n > $3nextpass.in; echo 0 > $3score.txt; exit 42";

#[test]
fn a_kattis_validator_gets_the_passes_that_it_asks_for() {
    let echo = "read n; echo $n";
    for role in ["--checker=check", "--interactor=check"] {
        let cases = Cases::one("2\n", "");
        cases.add_script("check", COUNT_DOWN);
        let options = [role, "--protocol=kattis"];
        cases.expect("AC", &options, echo);
        cases
            .expect("WA", &options, "read n; echo 2")
            .says("in pass 2, whose input was:\n       1\n");
        cases.expect("RE", &options, "read n; if $n != 2 exit 1; echo 2");

        write(&cases.path("a.in"), "3\n");
        cases.expect("FAIL", &options, echo).says("validation_passes");
        cases.expect("AC", &[role, "--protocol=kattis", "--validation-passes=3"], echo);
    }
}

#[test]
fn a_kattis_validator_gets_the_packages_arguments() {
    let cases = Cases::one("1", "1");
    cases.add_script("check", "if $4|$5 = float_tolerance|1e-4 exit 42");
    cases.expect("FAIL", &KATTIS, "cat");
    let arguments = "--output-validator-args=float_tolerance 1e-4";
    cases.expect("AC", &[KATTIS[0], KATTIS[1], arguments], "cat");
}

#[test]
fn a_further_pass_after_a_rejection_is_the_validators_fault() {
    let cases = Cases::one("1", "1");
    cases.add_script("check", "echo > $3nextpass.in; exit 43");
    cases.expect("FAIL", &KATTIS, "cat").says("nextpass.in");
}

#[test]
fn a_kattis_package_has_a_sample_output_beside_its_answer_and_a_message_for_the_team() {
    let cases = Cases::one("1", "an example");
    write(&cases.path("a.ans"), "for the validator");
    cases.add_script("check", "cat $2 > $3teammessage.txt; exit 43");
    cases.expect("WA", &KATTIS, "cat").says("checker: for the validator");
}

#[test]
fn a_python_referee_with_a_syntax_error_fails_before_the_solution_runs() {
    if lacks(PYTHON) {
        return;
    }
    let cases = Cases::one("1", "1");
    let source = "#!/usr/bin/env python3\nif True\n    pass\n";
    write(&cases.path("plain.py"), source);
    let mut options = vec!["--checker=plain.py", "--interactor=plain.py"];
    // Windows has no `#!` lines.
    if cfg!(unix) {
        cases.add_script("executable", "");
        write(&cases.path("executable"), source);
        options.push("--checker=executable");
    }
    for option in options {
        cases.expect("FAIL", &[option], "echo > ran; cat").says("line 2").says("SyntaxError");
        assert!(!cases.path("ran").exists(), "{option}");
    }
}

#[test]
fn a_python_referee_that_lacks_a_module_fails() {
    if lacks(PYTHON) {
        return;
    }
    let cases = Cases::one("1", "1");
    write(&cases.path("check.py"), "import no_such_module\n");
    for option in ["--checker=check.py", "--interactor=check.py"] {
        cases.expect("FAIL", &[option], "cat").says("no_such_module");
    }
}

#[test]
fn a_wrong_answer_says_when_the_checker_rejects_the_answer_file_too() {
    let cases = Cases::one("1", "1");
    cases.add_script("check", "exit 1");
    cases.expect("WA", &["--checker=check"], "cat").says("rejects the answer file too");
    cases.add_script("check", "load output $2; load answer $3; if $output != $answer exit 1");
    cases.expect("WA", &["--checker=check"], "echo 2").never_says("answer file");
}

#[test]
fn stress_tries_no_input_with_a_checker_that_does_not_compile() {
    if lacks(PYTHON) {
        return;
    }
    let scratch = Scratch::plain().with_solution("sum", SUM);
    scratch.add_script("problems/sum/gen.exe", "echo > generated; echo 1");
    scratch.add_script("problems/sum/brute.exe", "cat");
    scratch.add_script("right.exe", "cat");
    scratch.write("check.py", "if True\n");
    let ran = scratch.judge(&["stress", "sum", "--solution=right.exe", "--checker=check.py"]);
    ran.exits(2).prints("FAIL").prints("SyntaxError");
    assert!(!scratch.path("testdata/sum").exists() && !scratch.path("generated").exists());
}
