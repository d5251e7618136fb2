//! `judge stress` with scripts for programs. Every hunt counts rounds, never seconds.

use crate::support::{JUDGE, Ran, Scratch, lasting_folder};
use std::fs;
use std::process::Command;

const FOUR_LINES: &str = "echo a; echo b; echo c; echo d";
const ONLY_CRASHES: &str = "looks only for crashes, limits, and rejections";

/// A workspace whose problem `p` is fresh from `new`, and is solved by `solution.exe`.
struct Bench(Scratch);

impl Bench {
    fn new() -> Self {
        let scratch = Scratch::new();
        scratch.judge(&["new", "p"]).exits(0);
        Self(scratch)
    }

    /// Starts again with these programs, and no case.
    fn set_programs(&self, generator: &str, brute: &str, solution: &str) {
        self.0.add_script("problems/p/gen.exe", generator);
        self.0.add_script("problems/p/brute.exe", brute);
        self.0.add_script("solution.exe", solution);
        fs::remove_dir_all(self.0.path("testdata/p")).unwrap();
        fs::create_dir(self.0.path("testdata/p")).unwrap();
    }

    fn remove(&self, file: &str) {
        fs::remove_file(self.0.path(file)).unwrap();
    }

    fn stress(&self, flags: &str) -> Ran {
        self.0.judge(&arguments(flags))
    }

    /// The text of each file of the cases, by name: an input, its answer, and so on.
    fn saved(&self) -> Vec<String> {
        let entries = self.0.path("testdata/p").read_dir().unwrap();
        let mut files: Vec<_> = entries.map(|it| it.unwrap().path()).collect();
        files.sort();
        files.iter().map(|file| fs::read_to_string(file).unwrap()).collect()
    }

    /// The input whose path follows `words`. Other tests keep theirs in the same folder.
    fn kept(&self, ran: &Ran, words: &str) -> String {
        let line = ran.stdout.lines().find_map(|line| line.split_once(words));
        let path = self.0.path(line.unwrap_or_else(|| panic!("{ran:?}")).1).canonicalize().unwrap();
        let target = lasting_folder().canonicalize().unwrap();
        assert!(path.starts_with(target.join("scratch/judge/stress")), "{path:?}");
        fs::read_to_string(path).unwrap()
    }

    fn first_input(&self, ran: &Ran) -> String {
        self.kept(ran, "the first failing input is kept as ")
    }

    /// A script that prints something else each time.
    fn fickle(&self) -> String {
        format!("echo once more >> '{0}'; cat '{0}'", self.0.path("runs").display())
    }
}

/// One round of seed 1, unless `flags` say otherwise.
fn arguments(flags: &str) -> Vec<&str> {
    let mut all = vec!["stress", "p", "--solution", "solution.exe"];
    all.extend(
        ["--rounds", "--seed"].iter().filter(|it| !flags.contains(**it)).flat_map(|it| [*it, "1"]),
    );
    all.extend(flags.split_whitespace());
    all
}

#[cfg(unix)]
#[test]
fn a_failure_is_announced_before_shrinking_and_ctrl_c_saves_the_best_so_far() {
    let bench = Bench::new();
    let stuck = bench.0.path("stuck");
    let solution = format!("read a; read b; if $b = '' hold '{}'", stuck.display());
    bench.set_programs(FOUR_LINES, "echo right", &solution);
    bench.0.add_script("valid.exe", "exit 0");
    let mut judge = bench.0.start_judge(&arguments("--validator valid.exe --time-limit-ms 600000"));
    assert_eq!(judge.expect(""), "p: seed 1");
    for news in ["WA", "the first failing input is kept as", "shrinking 8 bytes"] {
        judge.expect(news);
    }
    crate::support::await_holder(&stuck);
    judge.expect("shrinking: 4 bytes");
    assert!(bench.saved().is_empty());
    assert_eq!(judge.interrupt(), Some(1));
    judge.expect("input:");
    judge.expect("saved as testdata/p/stress-1.in");
    assert_eq!(bench.saved(), ["c\nd\n", "right\n"]);
}

#[test]
fn a_crash_stays_the_same_and_only_a_valid_input_becomes_a_case() {
    let bench = Bench::new();
    // Without `b` it crashes elsewhere, and without `c` with another status.
    let solution = "load text; set line 9; if $text has c if $text lacks b set line 2;
        echo thread panicked at main.rs:$line:1: >&2; if $text has c exit 101; exit 3";
    bench.set_programs(FOUR_LINES, "echo right", solution);
    let ran = bench.stress("").exits(1).prints("RE").prints("would tell):\nb\nc\n\n");
    assert_eq!(bench.first_input(&ran), "a\nb\nc\nd\n");
    assert_eq!(bench.saved(), ["a\nb\nc\nd\n", "right\n"], "a hint is no case");

    for status in [0, 42] {
        bench.set_programs(FOUR_LINES, "echo right", solution);
        bench
            .0
            .add_script("valid.exe", &format!("load text; if $text has d exit {status}; exit 43"));
        let ran = bench.stress("--validator valid.exe").exits(1);
        assert!(!ran.stdout.contains("hint"), "{ran:?}");
        assert_eq!(bench.first_input(&ran), "a\nb\nc\nd\n");
        assert_eq!(bench.saved(), ["b\nc\nd\n", "right\n"]);
    }

    bench.set_programs(FOUR_LINES, "echo right", solution);
    bench.stress("--validator valid.exe --no-shrink").exits(1).never_says("shrinking");
    assert_eq!(bench.saved(), ["a\nb\nc\nd\n", "right\n"]);
}

#[test]
fn a_time_out_is_not_run_again_and_again() {
    let bench = Bench::new();
    let solution = format!("echo >> '{}'; spin 99", bench.0.path("runs").display());
    bench.set_programs("count 1000", "echo right", &solution);
    bench.stress("--time-limit-ms 1100").exits(1).prints("TLE");
    assert!(bench.0.read("runs").len() <= 3, "{:?}", bench.0.read("runs"));
}

#[test]
fn a_program_that_is_flaky_or_fails_is_named() {
    let bench = Bench::new();
    bench.set_programs("echo 1", &bench.fickle(), "echo right");
    let ran = bench.stress("").exits(2).says("brute.exe disagrees with itself");
    assert_eq!(bench.first_input(&ran), "1\n");
    assert!(bench.saved().is_empty());

    bench.set_programs("echo 1", "echo right", &bench.fickle());
    bench.stress("").exits(1).says("the solution disagrees with itself");
    assert_eq!(bench.saved(), ["1\n", "right\n"]);

    // Each complains with the seed that the generator was given.
    bench.0.add_script("valid.exe", "read seed; echo dislikes $seed. >&2; exit 43");
    for (generator, flags, culprit) in [
        ("echo dislikes $1. >&2; exit 1", "", "the generator problems/p/gen.exe"),
        ("echo $1", "--validator valid.exe", "the validator valid.exe"),
    ] {
        bench.set_programs(generator, "cat", "cat");
        let ran = bench.stress(flags).exits(2).says(culprit).says("dislikes ");
        let seed = ran.stderr.split("dislikes ").nth(1).unwrap().split('.').next().unwrap();
        assert!(ran.stderr.contains(&format!("seed {seed} and size 1")), "{ran:?}");
        assert!(bench.saved().is_empty());
    }
}

#[test]
fn seeds_fit_an_int_repeat_on_any_cores_and_save_a_case_once() {
    let bench = Bench::new();
    let calls = bench.0.path("calls");
    bench.set_programs(&format!("echo $1 $2 >> '{}'", calls.display()), "", "");
    bench.stress(&format!("--rounds 100 --seed {}", u64::MAX)).exits(0).prints("on 100 inputs");
    let numbers: Vec<u64> =
        bench.0.read("calls").split_whitespace().map(|it| it.parse().unwrap()).collect();
    assert_eq!(numbers.len(), 200);
    assert!(numbers.iter().step_by(2).all(|&seed| seed < 1 << 31));
    let sizes = || numbers.iter().skip(1).step_by(2).copied();
    assert_eq!((sizes().min(), sizes().max()), (Some(1), Some(100)));

    bench.set_programs("echo 1", "echo right", "echo wrong");
    for (seed, fate) in [(1, "saved as"), (2, "a case already"), (3, "a case already")] {
        bench.stress(&format!("--seed {seed} --no-shrink")).exits(1).prints(fate);
    }
    assert_eq!(bench.saved(), ["1\n", "right\n"]);

    // Some of the first failures are slow, so that another core finds a later one sooner.
    let solution =
        "read size; read seed; if $size = 1 echo right; if $size = 2 if $seed lacks 7 sleep 0.1";
    let generator = "echo $2; echo $1";
    bench.set_programs(generator, "echo right", solution);
    let has_taskset = cfg!(target_os = "linux")
        && Command::new("taskset").args(["-c", "0", "true"]).status().is_ok_and(|it| it.success());
    for seed in 1..=4 {
        let flags = format!("--rounds 100 --no-shrink --seed {seed}");
        let on_all = bench.first_input(&bench.stress(&flags).exits(1));
        let mut again = bench.0.command(if has_taskset { "taskset" } else { JUDGE });
        if has_taskset {
            again.args(["-c", "0", JUDGE]);
        }
        let ran = Ran::from(again.args(arguments(&flags)).output().unwrap()).exits(1);
        assert_eq!(bench.first_input(&ran), on_all);
    }
}

#[test]
fn a_hunt_follows_the_settings_and_says_when_it_cannot_compare() {
    let bench = Bench::new();
    let settings = |text| bench.0.write("problems/p/problem.toml", text);
    let solve = |script| bench.0.add_script("solution.exe", script);
    bench.set_programs("echo 1", "echo right", "echo other");
    settings("compare = 'any'");
    bench.stress("--rounds 3").exits(0).says(ONLY_CRASHES).prints("did not fail on 3 inputs");
    solve("exit 1");
    bench.stress("--no-shrink").exits(1).prints("RE");

    settings("checker = 'check.exe'");
    bench.0.add_script(
        "problems/p/check.exe",
        "load answer $3; echo the answer is $answer >&2; load output $2; if $output != other exit 1",
    );
    bench.set_programs("echo 1", "echo right", "echo other");
    bench.stress("--rounds 3").exits(0).never_says(ONLY_CRASHES);
    solve("echo right");
    bench.stress("--no-shrink").exits(1).prints("WA").prints("the answer is right");
    assert_eq!(bench.saved(), ["1\n", "right\n"]);

    settings("input_file = 'in.txt'\noutput_file = 'out.txt'");
    for brute in ["cat", "cat in.txt > out.txt"] {
        bench.set_programs("echo 7", brute, "cat in.txt > out.txt");
        bench.stress("--rounds 3").exits(0).prints("agrees with its brute force on 3 inputs");
        solve("echo 8 > out.txt");
        bench.stress("--no-shrink").exits(1).prints("WA");
        assert_eq!(bench.saved(), ["7\n", "7\n"]);
    }

    settings("");
    bench.set_programs("echo 7", "", "echo anything");
    bench.remove("problems/p/brute.exe");
    bench.stress("--rounds 3").exits(0).says("there is no brute force").says(ONLY_CRASHES);
    solve("exit 1");
    let ran = bench.stress("--no-shrink").exits(1).prints("RE");
    assert_eq!(bench.kept(&ran, "so it cannot be a case; it is kept as "), "7\n");
    assert!(bench.saved().is_empty());

    settings("interactor = 'talk.exe'");
    bench.0.add_script(
        "problems/p/talk.exe",
        "cat $1; read reply; echo heard $reply >&2; if $reply != 7 exit 1",
    );
    solve("read n; echo $n");
    bench.stress("--rounds 3").exits(0).prints("did not fail on 3 inputs");
    solve("read n; echo 8");
    bench.stress("--no-shrink").exits(1).prints("WA").prints("heard 8");
    assert_eq!(bench.saved(), ["7\n"], "a dialogue is a case without an answer");
    bench.stress("--no-shrink").exits(1).prints("this input is a case already");
}

/// It logs each start. The file `quirk` changes its ways, so that it is built once.
const KIT: &str = r#"
mod brute;
use frontier_judge::kit::Kit;
use std::io::Write;

fn is(quirk: &str) -> bool {
    std::fs::read_to_string(concat!(ROOT, "quirk")).is_ok_and(|it| it == quirk)
}

fn main() -> std::process::ExitCode {
    let log = std::fs::File::options().create(true).append(true).open(concat!(ROOT, "starts"));
    log.unwrap().write_all(b".").unwrap();
    let kit = Kit::new().generator(|_, _| {
        if is("printing") { println!("printed"); }
        "from\nthe\nkit\n".into()
    });
    if is("no brute") { kit.run() } else { kit.brute(brute::answer).run() }
}"#;

const KITS_BRUTE: &str = r#"
use std::sync::atomic::{AtomicBool, Ordering};
static IS_USED: AtomicBool = AtomicBool::new(false);

pub fn answer(input: &str) -> anyhow::Result<String> {
    anyhow::ensure!(input.contains("kit") || input.contains("flag"));
    let is_stale = IS_USED.swap(true, Ordering::Relaxed) && crate::is("stateful");
    Ok(if is_stale { "stale\n" } else { input }.into())
}"#;

#[test]
fn a_kit_comes_between_flags_and_files_and_makes_many_inputs_in_a_process() {
    let bench = Bench::new();
    let chosen = |flags: &str| {
        bench.set_programs("echo file", "echo by file", "echo wrong");
        bench.stress(&format!("--no-shrink {flags}")).exits(1);
        bench.saved()
    };
    bench.0.add_script("g.exe", "echo flag");
    bench.0.add_script("b.exe", "echo by flag");
    assert_eq!(chosen(""), ["file\n", "by file\n"], "the unedited kit is none");
    // Another release has written the same code with other comments.
    let unedited = bench.0.read("problems/p/kit.rs");
    bench.0.write("problems/p/kit.rs", unedited.replace("// ", "// In other words: "));
    assert_eq!(chosen(""), ["file\n", "by file\n"], "comments make no difference");

    bench.0.write("problems/p/kit.rs", KIT.replace("ROOT", &format!("{:?}", bench.0.path(""))));
    bench.0.write("problems/p/brute.rs", KITS_BRUTE);
    assert_eq!(chosen(""), ["from\nthe\nkit\n"; 2]);
    assert_eq!(chosen("--gen g.exe"), ["flag\n"; 2]);
    assert_eq!(chosen("--brute b.exe"), ["from\nthe\nkit\n", "by flag\n"]);
    assert_eq!(chosen("--gen g.exe --brute b.exe"), ["flag\n", "by flag\n"]);
    bench.0.write("quirk", "no brute");
    assert_eq!(chosen(""), ["from\nthe\nkit\n", "by file\n"], "brute.rs is no program");

    bench.0.write("quirk", "");
    bench.set_programs("", "", "echo wrong");
    bench.stress("").exits(1);
    assert_eq!(bench.saved(), ["kit\n"; 2], "a kit's brute force vouches for what it takes");

    bench.set_programs("", "", "cat");
    bench.remove("starts");
    bench.stress("--rounds 100").exits(0).prints("agrees with its brute force on 100 inputs");
    let starts = bench.0.read("starts").len();
    assert!(starts < 50, "{starts} starts");

    for (quirk, solution) in [("stateful", "cat"), ("printing", "echo printed; read first; cat")] {
        bench.0.write("quirk", quirk);
        bench.set_programs("", "", solution);
        bench.stress("--rounds 30").exits(0).prints("agrees with its brute force on 30 inputs");
    }
}
