//! `gen`, `stress` and `largest` with an `input.spec`.

use crate::support::{Ran, Scratch, wine_lacks};

const SPEC: &str = "problems/p/input.spec";

/// A workspace whose problem `p` has a source, which is never built, and two samples.
fn workspace() -> Scratch {
    let scratch = Scratch::plain();
    scratch.judge(&["new", "p"]).exits(0);
    scratch.write("problems/p/main.rs", "fn main() { input! { n: usize, values: [i64; n] } }");
    for (name, input) in [("a", "3\n20 90 20\n"), ("b", "1\n50\n")] {
        scratch.write(&format!("testdata/p/{name}.in"), input);
        scratch.write(&format!("testdata/p/{name}.out"), "right\n");
    }
    scratch
}

/// Runs a command on `p`, with a script for its solution.
fn with_solution(scratch: &Scratch, script: &str, words: &str) -> Ran {
    scratch.add_script("solution.exe", script);
    let mut words: Vec<_> = words.split(' ').collect();
    words.insert(1, "p");
    scratch.judge(&[&words[..], &["--solution=solution.exe"]].concat())
}

#[test]
fn a_guess_is_written_once_and_saves_no_case_until_it_is_confirmed() {
    let scratch = workspace();
    scratch.add_script("problems/p/slow.exe", "echo right");
    let stress = || {
        with_solution(&scratch, "read n; if $n = 1 echo right", "stress --seed=1 --brute=slow.exe")
    };
    let lines = "n: 1..=8\nvalues: [20..=90; n]\n";
    stress()
        .exits(1)
        .says("problems/p/input.spec was guessed from main.rs and 2 samples:\n    n: 1..=8\n")
        .prints("input:\n2\n20 20\n")
        .prints("may break a rule of the statement");
    let written = scratch.read(SPEC);
    assert!(written.starts_with("// guessed") && written.ends_with(lines), "{written}");
    assert_eq!(scratch.names_in("testdata/p").len(), 4);

    with_solution(&scratch, "", "stress --rounds=1").exits(0).says("widen them to the statement's");

    let edited = lines.replace("20..", "7..");
    scratch.write(SPEC, &edited);
    stress().exits(1).never_says("guessed").prints("saved as testdata/p/stress-1.in");
    assert_eq!([scratch.read("testdata/p/stress-1.in"), scratch.read(SPEC)], ["2\n7 7\n", &edited]);

    // A program draws the inputs now, and the spec still shrinks them.
    scratch.add_script("problems/p/gen.exe", "echo 3; echo 80 70 60");
    stress().exits(1).prints("this input is a case already: testdata/p/stress-1.in");
}

#[test]
fn gen_prints_one_input_of_the_generator_that_stress_would_take() {
    let scratch = workspace();
    let generate = |words: &[&str]| scratch.judge(&[&["gen", "p"], words].concat());
    scratch.write(SPEC, "n: 1..=1e5\n[1..=1e9; n]\n");
    let [first, again, other] =
        ["1", "1", "2"].map(|seed| generate(&["--seed", seed]).exits(0).stdout);
    assert!(first == again && first != other && first.len() < 150, "{first}{other}");
    generate(&[]).exits(0).says("seed ");

    scratch.add_script("problems/p/gen.exe", "echo $1 $2");
    assert_eq!(generate(&["--seed=7", "--size=3"]).exits(0).stdout, "7 3\n");
    scratch.write("problems/p/other.spec", "\"other\"");
    assert_eq!(generate(&["--gen=other.spec"]).exits(0).stdout, "other\n");
}

#[test]
fn trouble_with_a_spec_is_told_with_its_line() {
    let scratch = workspace();
    let generate = || scratch.judge(&["gen", "p"]);
    scratch.write(SPEC, "n: 1..=3\n[1..=50; n]");
    generate()
        .exits(0)
        .says("problems/p/input.spec:2: [1..=50; n]")
        .says("testdata/p/a.in:2: 20 90 20");
    scratch.write(SPEC, "n: 1..=3\n[1..=50; m]");
    generate().exits(2).says("problems/p/input.spec:2: expected a name");
    scratch.write(SPEC, "n: 1..=3\n\n9..=n");
    with_solution(&scratch, "", "stress").exits(2).says("input.spec:3: found no input");
    scratch.write(SPEC, b"\xff\xfe1\0");
    generate().exits(2).says("not in UTF-8");

    std::fs::remove_file(scratch.path(SPEC)).unwrap();
    scratch.write("testdata/p/b.in", "1\n50\n11 12\n13 14 15\n");
    generate().exits(2).says("for you to finish");
    generate().exits(2).says("input.spec:4: the guess stopped here");

    scratch.judge(&["new", "q"]).exits(0);
    scratch.judge(&["gen", "q"]).exits(2).says("no sample to guess one from");
    assert!(!scratch.path("problems/q/input.spec").exists());
}

#[test]
fn inputs_that_a_validator_refuses_are_counted_and_so_are_different_ones() {
    let scratch = workspace();
    scratch.write(SPEC, "1..=3");
    scratch.add_script("problems/p/brute.exe", "echo other");
    scratch.add_script("problems/p/valid.exe", "read n; if $n = 2 exit 1");
    let stress = |words| with_solution(&scratch, "read n; if $n = 2 crash", words);
    stress("stress --seed=1 --rounds=12 --no-brute --validator=valid.exe")
        .exits(0)
        .says("skipped as invalid")
        .prints("2 different inputs among them; no answer was compared")
        .never_says("the same input");
    scratch.write(SPEC, "1");
    stress("stress --rounds=2 --no-brute")
        .exits(0)
        .says("input.spec made the same input every time");
    scratch.write(SPEC, "2");
    stress("stress --rounds=2 --validator=valid.exe")
        .exits(2)
        .says("no input of the spec was valid");
}

#[test]
fn a_real_difference_is_not_shrunk_to_one_of_spelling() {
    let scratch = workspace();
    scratch.write(SPEC, "0..=1");
    scratch.add_script("problems/p/gen.exe", "echo 1");
    scratch.add_script("problems/p/brute.exe", "read n; echo $n.0");
    with_solution(&scratch, "echo 0.000", "stress").exits(1).prints("input:\n1\n");
}

#[test]
fn largest_sets_bounds_and_keeps_what_fails() {
    let scratch = workspace();
    let ran = with_solution(
        &scratch,
        "load text; if $text has '90 90 90 90 90' exit 3",
        "largest n=5 --json",
    );
    let ran = ran.exits(1).says("still guessed from the samples: values=90.");
    assert!(scratch.read(SPEC).ends_with("n: 1..=5\nvalues: [20..=90; n]\n"));
    let records = ran.records();
    assert_eq!(
        (records.len(), &records[0]["shape"], &records[0]["verdict"]),
        (6, &"random".into(), &"AC".into())
    );
    assert_eq!(
        (&records[1]["shape"], &records[1]["verdict"]),
        (&"values: all the largest".into(), &"RE".into())
    );
    let repeat = ran.stderr.lines().find(|line| line.contains("repeat: ")).unwrap();
    assert_eq!(scratch.read(repeat.rsplit(' ').next().unwrap()), "5\n90 90 90 90 90\n");

    let before = scratch.read(SPEC);
    for (words, cause) in [
        ("largest n=1e9", "input.spec:3: the input would pass 256 MiB"),
        ("largest n=9 m=5", "there is no field \"m\""),
        ("largest n=0", "the range is empty"),
    ] {
        with_solution(&scratch, "", words).exits(2).says(cause);
        assert_eq!(scratch.read(SPEC), before);
    }

    let ran = with_solution(&scratch, "spin 9", "largest --time-limit-ms=50").exits(1);
    assert_eq!(
        ran.prints("4 shapes left out after two time-outs").stdout.matches("TLE").count(),
        2
    );

    scratch.write(SPEC, "n: 1..=3\r\n[1..=99; n] distinct // kept\r\n");
    with_solution(&scratch, "", "largest n=500")
        .exits(0)
        .says("kept n to 99")
        .prints("the slowest was");
    assert_eq!(scratch.read(SPEC), "n: 1..=500\r\n[1..=99; n] distinct // kept\r\n");
}

#[test]
fn an_overflow_is_found_without_a_brute_force() {
    let scratch = Scratch::blank();
    scratch.write(
        "main.rs",
        "fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let n: i32 = text.trim().parse().unwrap();
            println!(\"{}\", n * n);
        }",
    );
    scratch.write("test/a.in", "3\n");
    scratch.write("test/a.out", "9\n");
    let ran = scratch.judge(&["largest", "main.rs", "n=5e4"]).exits(1);
    ran.prints("with overflow checks, it ended").prints("main.rs:4:").prints("exec --debug");
    let ran = scratch.judge(&["stress", "main.rs", "--seed=1"]).exits(1);
    ran.says("with overflow checks on").prints("input:\n46341\n");
}

#[test]
fn each_of_the_problems_that_share_a_folder_gets_a_spec_of_its_own() {
    let scratch = Scratch::blank();
    for (name, input) in [("a", "7\n"), ("b", "word\n")] {
        scratch.write(&format!("{name}.cpp"), "");
        scratch.write(&format!("testdata/{name}/1.in"), input);
        scratch.write(&format!("testdata/{name}/1.out"), "");
    }
    assert_eq!(
        scratch.judge(&["gen", "a.cpp"]).exits(0).says("testdata/a/input.spec").stdout,
        "7\n"
    );
    scratch
        .judge(&["gen", "b.cpp"])
        .exits(0)
        .says("testdata/b/input.spec was guessed from 1 sample");
}

#[test]
fn exec_tells_of_a_slow_run_and_any_answer_needs_no_file() {
    let scratch = workspace();
    let overtime = "longer than the time limit of 50 ms";
    if !wine_lacks("the accounts of a job") {
        with_solution(&scratch, "spin 0.4", "exec a --time-limit-ms=50").exits(0).says(overtime);
    }
    with_solution(&scratch, "", "exec a").exits(0).never_says("time limit");

    scratch.write("testdata/p/c.in", "1\n1\n");
    with_solution(&scratch, "echo 1", "test --case=c").exits(1).prints("has no answer file");
    with_solution(&scratch, "echo 1", "test --case=c --compare=any").exits(0).prints("RAN");
}
