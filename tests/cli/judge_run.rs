//! `judge run`, and through it the verdicts of every command.

use crate::support::{CRASH, Cases, JUDGE, Ran, scripted, typed_in_shell, write};
use std::process::Command;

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
    Cases::one("1", "1").expect("RE", &[], "cat; crash").says(CRASH);
}

#[test]
fn debug_text_is_no_fault_however_long() {
    Cases::one("1", "1").expect("AC", &[], "fill 10000000 >&2; cat");
    Cases::one("1", "1").expect("AC", &[], "fill 100000000 >&2; cat");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let ran = Cases::one(b"\xff\x1b[2J\x07", "1").expect("WA", &[], "cat; cat a.in >&2");
    assert!(
        !ran.says(r"\xff\u{1b}[2J\u{7}").stderr.contains(|c: char| c.is_control() && c != '\n')
    );
}

#[test]
fn large_streams_never_deadlock() {
    let large = "y\n".repeat(10_000_000);
    Cases::one(&large, "1").expect("AC", &[], "echo 1");
    Cases::one(&large, large.repeat(2)).expect("AC", &[], "fill 20000000; cat");
}

#[test]
fn names_never_meet_a_shell() {
    let cases = Cases::one("", "");
    // Windows allows no double quote in a name.
    let name = if cfg!(windows) { "a b '&md oops& 题" } else { "a b '\"$(touch oops) 题" };
    write(&cases.path(&format!("{name}/{name}.in")), "1");
    write(&cases.path(&format!("{name}/{name}.out")), "2");
    cases.add_script(
        &format!("{name}.check"),
        "load input $1; load output $2; load answer $3; if $input$output$answer != 112 exit 1",
    );
    let mut judge = Command::new(JUDGE);
    judge
        .args(["run", "--json", "--checker", &format!("{name}.check"), name, "--"])
        .args([scripted(), "cat"])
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
        ("crash", "FAIL"),
    ] {
        cases.add_script("check", &format!("echo because >&2; {ending}"));
        let ran = cases.expect(verdict, &["--checker", "check"], "cat");
        assert_eq!(ran.stderr.contains("checker: because"), verdict != "AC");
    }
    cases.expect("FAIL", &["--checker", "missing"], "cat").says("cannot run");
}

#[test]
fn json_and_the_table_agree_in_natural_order() {
    let cases = Cases::one("right", "1");
    for (name, input) in [("10", "wrong"), ("2", "failing"), ("1", "slow")] {
        write(&cases.path(&format!("{name}.in")), input);
        write(&cases.path(&format!("{name}.out")), "1");
    }
    let script = "read kind; if $kind = wrong echo 2; if $kind = failing exit 1; \
                  if $kind = slow sleep 0.3; echo 1";
    let [json, table] = [&["--json"][..], &[]]
        .map(|options| Ran::from(cases.command(options, script).output().unwrap()).exits(1));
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
fn the_repeat_line_can_be_typed_in_a_shell() {
    let cases = Cases::one("", "1");
    write(&cases.path("my cases/it's 1 & 2.in"), "3\n");
    write(&cases.path("my cases/it's 1 & 2.out"), "4\n");
    cases.add_script("my build/solve.exe", "read n; echo $n $1");
    let mut judge = Command::new(JUDGE);
    judge.args(["run", "my cases", "--", "my build/solve.exe", "a, b"]).current_dir(cases.path(""));
    let report = Ran::from(judge.output().unwrap()).exits(1).stdout;
    let repeat = report.lines().find_map(|line| line.trim().strip_prefix("repeat: ")).unwrap();
    let mut shell = typed_in_shell(repeat, Command::new);
    let ran = Ran::from(shell.current_dir(cases.path("")).output().unwrap());
    assert_eq!(ran.exits(0).stdout, "3 a, b\n", "{repeat}");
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
