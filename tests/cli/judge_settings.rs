//! The settings, as flags and as keys, and the verdicts that they lead to.

use crate::samples::samples;
use crate::support::{Cases, Ran, SUM, Scratch, names_line, write};

#[test]
fn tokens_are_separated_by_any_white_space() {
    let cases = Cases::one("\n 1\t2\r\n\n3", "1 2 3\n");
    cases.expect("WA", &[], "cat");
    cases.expect("WA", &["--compare=lines"], "cat");
    cases.expect("AC", &["--compare=tokens"], "cat");
    for script in ["echo 12 3", "echo 1 2", "echo 1 2 3 4"] {
        cases.expect("WA", &["--compare=tokens"], script);
    }
}

#[test]
fn a_hint_names_the_setting_that_would_accept() {
    let keys = ["compare = \"tokens\"", "ignore_case", "float_tolerance"];
    for (output, answer, key, flag) in [
        ("1 2", "1\n2", keys[0], "--compare=tokens"),
        ("Yes", "YES", keys[1], "--ignore-case"),
        ("0.33333333", "0.3333333", keys[2], "--float-tolerance=1e-6"),
    ] {
        let cases = Cases::one(output, answer);
        let said = cases.expect("WA", &[], "cat").stderr;
        assert_eq!(Vec::from_iter(keys.into_iter().filter(|it| said.contains(it))), [key]);
        cases.expect("AC", &[flag], "cat");
        cases.expect("WA", &[flag], "echo No").never_says("hint");
    }
}

#[test]
fn another_answer_only_ran_where_several_are_right() {
    let (cases, any) = (Cases::one("", "north"), ["--compare=any"]);
    cases.expect("AC", &any, "echo north");
    cases.expect("RAN", &any, "set end th; echo sou$end").exits(0).says("north").says("south");
    cases.expect("RE", &any, "echo south; exit 1");
}

#[test]
fn an_answer_in_utf_16_fails_by_name() {
    for answer in [b"\xff\xfe1\0\n\0", b"\xfe\xff\x001\0\n"] {
        Cases::one("1", answer).expect("FAIL", &[], "cat").says("a.out").says("UTF-16");
    }
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    let cases = Cases::one("1", "1");
    let both = ["--input-file=in.txt", "--output-file=out.txt"];
    cases.expect("AC", &both, "cat in.txt > out.txt; echo noise");
    cases.expect("AC", &both[..1], "cat in.txt; cat");
    cases.expect("AC", &both[1..], "cat > out.txt");
    cases.expect("WA", &both, "echo 2 > out.txt; echo 1");
    cases.expect("WA", &both, "cat in.txt").says("out.txt");
    Cases::one("", "").expect("WA", &both, "exit 0");
    assert!(!cases.path("in.txt").exists() && !cases.path("out.txt").exists());
}

#[test]
fn each_case_with_files_has_a_fresh_folder() {
    // With more cases than cores, some follow one another in one launcher.
    let count = std::thread::available_parallelism().unwrap().get() + 1;
    let cases = Cases::one("", "in.txt");
    for name in (0..count).map(|it| it.to_string()) {
        write(&cases.path(&format!("{name}.in")), "");
        write(&cases.path(&format!("{name}.out")), "in.txt");
    }
    let ran = cases.command(&["--input-file=in.txt"], "list; echo > litter").output().unwrap();
    Ran::from(ran).exits(0).prints(&format!("{} passed", count + 1));
}

#[test]
fn the_output_limit_is_64_mib_unless_it_is_set() {
    let cases = Cases::one("", "");
    cases.add_script("accept", "exit 0");
    let print = |mib: u32| format!("fill {}", mib << 20);
    cases.expect("AC", &["--checker=accept"], &print(63));
    cases.expect("OLE", &["--checker=accept"], &print(65));
    cases.expect("AC", &["--checker=accept", "--output-limit-mb=66"], &print(65));
    cases.expect("OLE", &["--output-limit-mb=1"], &print(2));
    cases.expect("OLE", &["--output-limit-mb=1", "--output-file=o"], &(print(2) + " > o"));
}

#[test]
fn a_testlib_checker_may_reject_with_8_or_give_points() {
    let cases = Cases::one("1", "2");
    for (status, verdict) in [(8, "WA"), (7, "PTS"), (4, "FAIL"), (42, "FAIL"), (43, "FAIL")] {
        cases.add_script("check", &format!("echo points 12.5 >&2; exit {status}"));
        cases.expect(verdict, &["--checker=check"], "cat").exits(1).says("points 12.5");
    }
}

#[test]
fn a_kattis_checker_reads_the_output_and_explains_in_a_file() {
    let cases = Cases::one("in", "answer");
    for (status, verdict) in [(42, "AC"), (43, "WA"), (0, "FAIL"), (1, "FAIL"), (7, "FAIL")] {
        let explain = "load a $1; load b $2; load c; echo $# $a $b $c > $3judgemessage.txt";
        cases.add_script("check", &format!("{explain}; exit {status}"));
        let ran = cases.expect(verdict, &["--checker=check", "--protocol=kattis"], "echo output");
        assert_eq!(ran.stderr.contains("3 in answer output"), verdict != "AC", "{ran:?}");
    }
}

/// A key, and a value that it refuses, in TOML.
const BAD_VALUES: [(&str, &str); 11] = [
    ("compare", "'words'"),
    ("ignore_case", "'maybe'"),
    ("interactive", "2"),
    ("protocol", "'domjudge'"),
    ("input_file", "'../in.txt'"),
    ("input_file", "''"),
    ("validation_passes", "0"),
    ("output_file", "'sub/out.txt'"),
    ("output_file", "'..'"),
    ("output_limit_mb", "0"),
    ("output_limit_mb", "-1"),
];

#[test]
fn a_bad_flag_is_named() {
    let cases = Cases::one("", "");
    for (key, value) in BAD_VALUES {
        let flag = format!("--{}", key.replace('_', "-"));
        let mut judge = cases.command(&[&format!("{flag}={}", value.trim_matches('\''))], "cat");
        Ran::from(judge.output().unwrap()).exits(2).says("invalid value").says(&flag);
    }
}

/// It only names the modes: `--solution` takes its place, which spares a build for each setting.
const TWO_MODES: &str = r#"
frontier::modes! {
    /// Anything.
    "first" => idle,
    /// Anything.
    "second" => idle,
}

fn idle(_: &mut frontier::Input, _: &mut frontier::Output) -> frontier::Result {
    Ok(())
}
"#;

#[test]
fn each_setting_is_a_key_a_modes_key_and_a_flag_of_test() {
    let scratch = Scratch::new().with_solution("p", TWO_MODES);
    scratch.add_case("p/a", "1", "YES 0.5");
    scratch.add_case("p/second/a", "1", "YES 0.5");
    scratch.add_script("problems/p/accept.exe", "exit 0");
    scratch.add_script("problems/p/kattis.exe", "exit 42");
    let verdict = |toml: &str, more: &[&str]| {
        scratch.write("problems/p/problem.toml", toml);
        let ran = scratch.judge(&[&["test", "p", "--json", "--solution=s.exe"], more].concat());
        ran.verdicts().pop().unwrap_or_else(|| panic!("{toml} {more:?}\n{}", ran.stderr))
    };
    // The solution, a key with its value, and the verdict with it. `base` is in the file throughout.
    for (solution, base, key, value, wanted) in [
        ("echo YES; echo 0.5", "", "compare", "'tokens'", "AC"),
        ("echo NO", "", "compare", "'any'", "RAN"),
        ("echo Yes 0.5", "", "ignore_case", "true", "AC"),
        ("echo YES 0.51", "", "float_tolerance", "0.1", "AC"),
        ("", "", "checker", "'accept.exe'", "AC"),
        ("", "", "interactor", "'accept.exe'", "AC"),
        ("", "checker = 'kattis.exe'", "protocol", "'kattis'", "AC"),
        ("if i is there echo YES 0.5", "", "input_file", "'i'", "AC"),
        ("echo YES 0.5", "", "output_file", "'o'", "WA"),
        ("fill 2000000", "", "output_limit_mb", "1", "OLE"),
        ("allocate 64; sleep 0.2", "", "memory_limit_mb", "32", "MLE"),
        ("sleep 0.5", "", "time_limit_ms", "1", "TLE"),
    ] {
        scratch.add_script("s.exe", solution);
        let (line, wanted) = (format!("{key} = {value}"), format!("a {wanted}"));
        assert_eq!(verdict(&format!("{base}\n{line}"), &["--mode=second"]), wanted, "{line}");
        let for_mode = format!("{base}\n[modes.second]\n{line}");
        assert_eq!(verdict(&for_mode, &["--mode=second"]), wanted, "{line} for the mode");
        assert_ne!(verdict(&for_mode, &[]), wanted, "{line} for another mode");
        let folder = if value.contains(".exe") { "problems/p/" } else { "" };
        let flag = format!("--{}={folder}{}", key.replace('_', "-"), value.trim_matches('\''));
        assert_eq!(verdict(base, &[&flag]), wanted, "{flag}");
    }

    scratch.add_script("s.exe", "echo Yes 0.5");
    let layered = "ignore_case = true\n[modes.first]\nignore_case = false";
    assert_eq!(verdict(layered, &[]), "a WA");
    assert_eq!(verdict(layered, &["--ignore-case"]), "a AC");

    for (key, value) in BAD_VALUES.into_iter().chain([("interactor", "1"), ("ignorecase", "true")])
    {
        for head in ["# A comment.", "[modes.second]"] {
            scratch.write("problems/p/problem.toml", format!("\n{head}\n{key} = {value}\n"));
            let said = scratch.judge(&["test", "p", "--solution=s.exe"]).exits(2).stderr;
            assert!(names_line(&said, "problems/p/problem.toml", 3), "{key} = {value}\n{said}");
        }
    }
}

#[test]
fn cargo_test_and_bundle_pass_what_only_ran_and_leave_dialogues_alone() {
    let scratch = Scratch::new().with_solution("sum", SUM).with_solution("talk", SUM);
    scratch.add_case("sum/a", "1 2", "4");
    scratch.add_case("talk/a", "1 2", "4");
    scratch.write("problems/sum/problem.toml", "compare = 'any'");
    scratch.write("problems/talk/problem.toml", "interactive = true");

    let ran = scratch.judge(&["test", "--json"]).exits(0).says("talk").says("interactor = ");
    assert_eq!(ran.verdicts(), ["a RAN"]);
    scratch.judge(&["test", "talk"]).exits(2).says("interactor = ");
    scratch.judge(&["test", "sum", "--interactive"]).exits(2).says("interactor = ");
    samples(&scratch).exits(0).prints("2 passed; 0 failed; 1 ignored");
    scratch.judge(&["bundle", "talk"]).exits(0).prints("fn main").says("never been run");
    scratch.judge(&["bundle", "sum"]).exits(0).prints("fn main");

    // No two runs print the same, so the bundle's output is not that of cargo's build.
    scratch.write("problems/sum/main.rs", r#"fn main() { println!("{}", std::process::id()); }"#);
    assert_eq!(scratch.judge(&["bundle", "sum"]).exits(1).says("cargo's build").stdout, "");
}
