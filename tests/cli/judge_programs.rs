//! Sources in the place of executables, and `--solution`.

use crate::support::{CC, Cases, PYTHON, Ran, SUM, Scratch, lacks, write};
use std::fs;

/// Each prints 7, and so accepts as a checker or an interactor.
const SOURCES: [(&str, &str, &str, &str); 5] = [
    ("s.rs", "RUSTC", "rustc", "fn main() { println!(\"7\"); }"),
    ("s.cpp", "CXX", "c++", "#include <cstdio>\nint main() { std::puts(\"7\"); }"),
    ("s.cc", "CXX", "c++", "#include <cstdio>\nint main() { std::puts(\"7\"); }"),
    ("s.c", "CC", CC, "#include <stdio.h>\nint main() { int new = 7; printf(\"%d\", new); }"),
    ("s.py", "PYTHON", PYTHON, "print(7)"),
];

/// Judges `program` with a wrapper of `tool` in `variable`. It also gives the wrapper's calls so
/// far that built or ran a program.
fn counted(
    cases: &Cases,
    [variable, tool]: [&str; 2],
    options: &[&str],
    program: &str,
) -> (Ran, usize) {
    let calls = cases.path("calls");
    let mut script = String::new();
    for sign in [" -o ", " --out-dir ", "-B "] {
        script += &format!("if $* has '{sign}' echo >> '{}';", calls.display());
    }
    cases.add_script("wrapper", &format!("{script} run {tool} $@"));
    let mut judge = cases.running(&[&["--json"], options].concat(), &[program]);
    let ran = judge.env(variable, cases.path("wrapper")).output().unwrap().into();
    (ran, fs::read(calls).map_or(0, |calls| calls.len()))
}

#[test]
fn an_extension_may_be_in_capitals() {
    for (name, _, tool, source) in SOURCES {
        // To GCC, `S.C` is C++, and on Unix `S.CC` is no source.
        if name == "s.c" || name == "s.cc" || lacks(tool) {
            continue;
        }
        let (cases, file) = (Cases::one("", "7"), name.to_uppercase());
        write(&cases.path(&file), source);
        Ran::from(cases.running(&[], &[&file]).output().unwrap()).exits(0);
    }
}

#[test]
fn a_source_in_each_language_is_built_once_and_not_beside_itself() {
    for (name, variable, tool, source) in SOURCES {
        if lacks(tool) {
            continue;
        }
        let (cases, file) = (Cases::one("", "7"), &format!("my sources/{name}"));
        write(&cases.path(file), source);
        cases.add_script("quiet.exe", "");
        let judge = |options: &[&str], program| counted(&cases, [variable, tool], options, program);
        let (ran, calls) = judge(&[], file);
        assert_eq!((ran.exits(0).verdicts(), calls), (vec!["a AC".into()], 1), "{name}");
        judge(&["--checker", file], "./quiet.exe").0.exits(0);
        let (ran, calls) = judge(&["--interactor", file], "./quiet.exe");
        ran.exits(0);
        // Python's tool runs it rather than builds it.
        assert_eq!(calls, if name == "s.py" { 3 } else { 1 }, "{name}");
        assert_eq!(cases.path("cache").exists(), name != "s.py", "{name}");

        write(&cases.path(file), source.replace('7', "8"));
        assert_eq!(judge(&[], file).0.verdicts(), ["a WA"], "{name}");
        assert_eq!(cases.path("my sources").read_dir().unwrap().count(), 1, "{name}");
        assert!(!cases.path("-").exists(), "{name}");
    }
}

#[test]
fn a_changed_header_is_built_again_and_nothing_else_is() {
    if lacks(CC) {
        return;
    }
    let cases = Cases::one("", "");
    write(&cases.path("s.cpp"), "#include \"my status.h\"\nint main() { return STATUS; }");
    for (file, text, verdict, builds) in [
        ("my status.h", "#define STATUS 0", "a AC", 1),
        ("notes.txt", "anything", "a AC", 1),
        ("my status.h", "#define STATUS 1", "a RE", 2),
        ("notes.txt", "more", "a RE", 2),
    ] {
        write(&cases.path(file), text);
        let (ran, calls) = counted(&cases, ["CXX", "c++"], &[], "s.cpp");
        assert_eq!((ran.verdicts(), calls), (vec![verdict.into()], builds), "{text}");
    }
    // The last good build must not stand in.
    write(&cases.path("my status.h"), "#define STATUS undeclared_name");
    counted(&cases, ["CXX", "c++"], &[], "s.cpp").0.exits(2).says("s.cpp").says("undeclared_name");
}

#[test]
fn a_missing_compiler_is_named() {
    let cases = Cases::one("", "7");
    cases.add_script("quiet.exe", "");
    for (name, variable, _, source) in SOURCES {
        write(&cases.path(name), source);
        let judge = |options: &[&str], program| {
            let mut judge = cases.running(options, &[program]);
            Ran::from(judge.env(variable, "no-such-tool").output().unwrap()).says("no-such-tool")
        };
        judge(&[], name).exits(2);
        assert_eq!(
            judge(&["--json", "--checker", name], "./quiet.exe").exits(1).verdicts(),
            ["a FAIL"]
        );
    }
}

#[test]
fn another_solution_takes_the_place_of_main_rs() {
    if lacks(PYTHON) {
        return;
    }
    let scratch = Scratch::new().with_solution("sum", "fn main() { println!(\"unsolved\"); }");
    scratch.add_case("sum/a", "1 2", "3");
    scratch.write("others/sum.rs", SUM);
    scratch.write("others/sum.py", "import helper\nprint(helper.total(input()))");
    scratch.write("others/helper.py", "total = lambda line: sum(map(int, line.split()))");
    for file in ["others/sum.rs", "others/sum.py"] {
        scratch.judge(&["test", "sum", "--solution", file]).exits(0).prints("1 passed");
        let printed = scratch.judge(&["exec", "sum", "a", "--solution", file]).exits(0).stdout;
        let ends_lines_with_crlf = cfg!(windows) && file.ends_with(".py");
        assert_eq!(printed, if ends_lines_with_crlf { "3\r\n" } else { "3\n" });
    }
    let ran = scratch.judge(&["bundle", "sum", "--solution=others/sum.rs"]).exits(0);
    assert!(!ran.says("passed 1 case").prints("a + b").stdout.contains("unsolved"));
    scratch.judge(&["bundle", "sum", "--solution=others/sum.py"]).exits(2).says(".rs");
    scratch.judge(&["test", "sum", "--solution=others/none.c"]).exits(2).says("others/none.c");
    assert_eq!(scratch.path("others").read_dir().unwrap().count(), 3);
}
