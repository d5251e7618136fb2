//! Cases as users save them, and where they put them.

use crate::support::{Cases, Importer, JUDGE, Ran, Scratch, task, write};
use std::fs::File;

#[test]
fn files_that_notepad_has_given_a_txt_are_a_case() {
    let cases = Cases::one("1", "1");
    for (name, text) in [("b.in.txt", "1"), ("b.out.txt", "2"), ("c.in", "1"), ("c.ANS.TXT", "1")] {
        write(&cases.path(name), text);
    }
    write(&cases.path("d.in.txt"), "1");
    write(&cases.path("notes.txt"), "1");
    let ran = Ran::from(cases.command(&["--json"], "cat").output().unwrap());
    assert_eq!(ran.says("add ./d.out\n").verdicts(), ["a AC", "b WA", "c AC", "d FAIL"]);
}

#[test]
fn halves_whose_names_differ_in_letter_case_are_a_case() {
    let cases = Cases::one("1", "1");
    for (name, text) in [("Big.in", "1"), ("big.out", "1"), ("small.in", "1"), ("SMALL.out", "2")] {
        write(&cases.path(name), text);
    }
    let ran = Ran::from(cases.command(&["--json"], "cat").output().unwrap());
    assert_eq!(ran.verdicts(), ["Big AC", "a AC", "small WA"]);
}

#[test]
fn import_gives_such_an_input_its_answer() {
    let scratch = Scratch::plain();
    let importer = Importer::start(&scratch);
    let mut without_samples = task("Sum");
    without_samples["tests"] = serde_json::json!([]);
    importer.import(&without_samples, "0 new samples");
    scratch.write("testdata/sum/mine.in.txt", "1 2\r\n");
    importer.import(&task("Sum"), "1 new sample");
    assert_eq!(scratch.names_in("testdata/sum"), ["mine.in.txt", "mine.out"]);
}

#[test]
fn the_last_line_counts_the_cases_in_subfolders() {
    let cases = Cases::one("1", "1");
    for stem in ["secret/1", "secret/group/2", ".hidden/3", "target/4"] {
        write(&cases.path(&format!("{stem}.in")), "1");
        write(&cases.path(&format!("{stem}.ans")), "2");
    }
    write(&cases.path("target/CACHEDIR.TAG"), "");
    let run = |options| Ran::from(cases.command(options, "cat").output().unwrap());
    let line = "not run: 2 cases in ./secret";
    assert_eq!(
        run(&[]).exits(0).stdout.lines().last().unwrap(),
        format!("1 passed, 0 failed; {line}")
    );
    assert_eq!(run(&["--json"]).exits(0).says(line).verdicts(), ["a AC"]);
    for name in ["a.in", "a.out"] {
        std::fs::remove_file(cases.path(name)).unwrap();
    }
    run(&[]).exits(2).says(line);
}

#[test]
fn test_counts_the_cases_below_a_modes_folder() {
    let scratch = Scratch::plain().with_solution("echo", "");
    scratch.add_case("echo/a", "1", "1");
    scratch.add_case("echo/default/large/b", "1", "2");
    scratch.add_script("cat.exe", "cat");
    let ran = scratch.judge(&["test", "echo", "--solution=cat.exe"]).exits(0);
    ran.prints("not run: 1 case in testdata/echo/default/large");
}

#[test]
fn no_program_sees_a_byte_order_mark() {
    let cases = Cases::one("\u{feff}1\n", "\u{feff}2\n");
    cases.expect("AC", &[], "read n; add n 1; echo $n");
    cases.expect("AC", &["--input-file=in.txt"], "load n in.txt; add n 1; echo $n");
    cases.add_script("check", "load input $1; load answer $3; if $input$answer != 12 exit 1");
    for role in ["--checker=check", "--interactor=check"] {
        cases.expect("AC", &[role], "exit 0");
    }
}

#[test]
fn an_input_in_utf_16_fails_by_name() {
    Cases::one(b"\xff\xfe1\0\n\0", "1").expect("FAIL", &[], "echo 1").says("a.in is in UTF-16");
}

#[test]
fn exec_reads_a_case_and_a_redirected_file_as_test_does() {
    let scratch = Scratch::plain().with_solution("echo", "");
    scratch.add_script("cat.exe", "cat");
    let exec = |case: &[&str]| {
        let mut judge = scratch.command(JUDGE);
        judge.args(["exec", "echo", "--solution=cat.exe"]).args(case);
        Ran::from(judge.stdin(File::open(scratch.path("in.txt")).unwrap()).output().unwrap())
    };
    scratch.write("in.txt", "\u{feff}1\n");
    assert_eq!(exec(&["in.txt"]).exits(0).stdout, "1\n");
    assert_eq!(exec(&[]).exits(0).stdout, "1\n");
    scratch.write("in.txt", b"\xff\xfe1\0");
    exec(&["in.txt"]).exits(2).says("in.txt is in UTF-16");
    exec(&[]).exits(2).says("standard input is in UTF-16");
}
