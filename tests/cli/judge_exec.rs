//! Finding a fault with `exec`, `--debug` and `--case`.

use crate::support::{Cases, JUDGE, Ran, Scratch, run, typed_in_shell, wine_lacks};
use std::process::Command;

/// Does what its input's first word says, with the number that follows.
const FAULTY: &str = r#"
fn depth(n: u32) -> u32 {
    let frame = std::hint::black_box([0u8; 100]);
    if n == 0 { 0 } else { 1 + depth(n - 1) + u32::from(std::hint::black_box(&frame)[0]) }
}

fn add_one(number: u32) -> u32 {
    let local = number;
    local + 1 // The debugger stops here.
}

fn sink(levels: u32) {
    assert!(levels > 0, "rock bottom");
    sink(levels - 1);
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (word, number) = input.trim().split_once(' ').unwrap();
    let number: u32 = number.parse().unwrap();
    match word {
        "deep" => println!("{}", depth(number)),
        "add" => println!("{}", add_one(number)),
        "assert" => debug_assert!(number == 0, "a debug assertion"),
        "sink" => sink(number),
        _ => {
            let _hoard = std::hint::black_box(vec![1u8; (number as usize) << 20]);
            std::thread::sleep(std::time::Duration::from_secs(60));
        }
    }
}
"#;

fn fed(scratch: &Scratch, arguments: &[&str], input: &str) -> Ran {
    let mut judge = scratch.command(JUDGE);
    judge.args(arguments);
    run(judge, input)
}

#[test]
fn exec_passes_both_streams_whole_and_has_no_time_limit() {
    let scratch = Scratch::new().with_copy_of("catch_cow");
    scratch.add_case("catch_cow/a", "5 17\n", "no matter");
    scratch.write("large.txt", "3 7\n");
    let exec =
        |more: &[&str], input| fed(&scratch, &[&["exec", "catch_cow"], more].concat(), input);
    assert_eq!(exec(&["a"], "").exits(0).stdout, "4\n");
    assert_eq!(exec(&["large.txt"], "").exits(0).stdout, "2\n");
    assert_eq!(exec(&["--mode=route"], "3 7").exits(0).stdout, "2\n3 6 7\n");
    exec(&["nowhere"], "").exits(2).says("nowhere");

    let numbers: String = (1..=100_000).map(|number| format!("{number}\n")).collect();
    scratch.write("problems/catch_cow/problem.toml", "time_limit_ms = 1\noutput_limit_mb = 1");
    scratch.add_script("loud", "sleep 0.5; count 100000; count 100000; count 100000 >&2");
    let ran = exec(&["--solution=loud"], "").exits(0);
    assert!(ran.stdout == numbers.repeat(2));
    let figures = ran.stderr.strip_prefix(&numbers).expect("standard error is whole");
    assert!(figures.contains(" ms") && figures.contains(" MiB"), "{figures}");
    scratch.add_script("loud", "exit 3");
    exec(&["--solution=loud"], "").exits(1).says("exit status 3");
}

#[test]
fn a_fault_can_be_picked_repeated_and_debugged() {
    let scratch = Scratch::new().with_solution("p", FAULTY);
    scratch.add_case("p/very deep", "deep 200000", "wrong");
    scratch.add_case("p/fault-add", "add 4294967295", "0");
    scratch.add_case("p/fault-assert", "assert 1", "");
    let test = |more: &[&str]| scratch.judge(&[&["test", "p", "--json"], more].concat());
    assert_eq!(test(&["--case=ault"]).exits(0).verdicts(), ["fault-add AC", "fault-assert AC"]);
    test(&["--case=nothing"]).exits(2).says("nothing");

    // As typed into a shell, by a user who has installed the judge.
    let mut judge = scratch.command(JUDGE);
    judge.args(["test", "p", "--case=deep"]).env_remove("CARGO_PKG_NAME");
    let report = run(judge, "").exits(1).prints("WA").stdout;
    let repeat = report.lines().find_map(|line| line.trim().strip_prefix("repeat: ")).unwrap();
    let shell = typed_in_shell(repeat, |shell| scratch.command(shell));
    assert_eq!(run(shell, "").exits(0).stdout, "200000\n");
    fed(&scratch, &["exec", "p", "--memory-limit-mb=32"], "hoard 64").exits(1).says("32 MiB");

    // A panic suggests this setting only if backtraces are off.
    let hint = "RUST_BACKTRACE=1";
    let faults = test(&["--case=fault", "--debug"]).never_says(hint);
    let faults = faults.says("with overflow").says("a debug assertion");
    assert_eq!(faults.verdicts(), ["fault-add RE", "fault-assert RE"]);
    scratch.add_case("p/sink", "sink 50", "");
    let sink = test(&["--case=sink", "--debug"]).exits(1).says("rock bottom").never_says(hint);
    // A report shows only the frames that it knows to be the user's.
    let has_names = !wine_lacks("the names in a backtrace");
    if has_names {
        faults.says("backtrace:").says("add_one");
        sink.says("backtrace:");
    }

    let frame = if has_names { "add_one" } else { "backtrace:" };
    let ran = scratch.judge(&["exec", "p", "fault-add", "--debug"]).exits(1);
    let said = ran.says("with overflow").says(frame).stderr;
    let binary = said.lines().find_map(|line| line.split_once("debugger: ")).unwrap().1;
    assert!(scratch.path(binary).is_file(), "{binary}");
    // Other systems keep debug information in forms that gdb cannot read.
    if cfg!(target_os = "linux") && Command::new("gdb").arg("--version").output().is_ok() {
        let line = FAULTY.lines().position(|line| line.contains("stops here")).unwrap() + 1;
        let mut gdb = scratch.command("gdb");
        gdb.args(["-batch", "-nx", "-ex", &format!("break main.rs:{line}")]);
        gdb.args(["-ex", "run < testdata/p/fault-add.in", "-ex", "print local", binary]);
        run(gdb, "").prints("$1 = 4294967295");
    }
}

#[test]
fn a_tail_says_when_it_is_cut() {
    let cases = Cases::one("", "");
    cases.expect("RE", &[], "count 3 >&2; exit 1").says("stderr: 1\n").never_says("cut");
    let ran = cases.expect("RE", &[], "count 500 >&2; exit 1");
    ran.says("cut").says("stderr: 500\n").never_says("stderr: 1\n");
}

#[test]
fn show_has_the_judges_stack() {
    let scratch = Scratch::new().with_drawing_kit("p", FAULTY);
    fed(&scratch, &["show", "p"], "deep 200000").exits(0).prints("deep 200000");
}
