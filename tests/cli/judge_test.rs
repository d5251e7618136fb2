//! `judge test`.

use crate::support::{SUM, Scratch, judge};

#[test]
fn a_wrong_answer_gets_a_diff_and_the_command_that_repeats_it() {
    let scratch = Scratch::new().with_solution("sum", SUM);
    scratch.add_case("sum/10", "1 2", "3");
    scratch.add_case("sum/2", "2 2", "5");
    (scratch.judge(&["test"]).exits(1))
        .prints("-    1 | 5\n     +    1 | 4\n")
        .prints("repeat: cargo judge exec sum testdata/sum/2.in")
        .prints("1 passed, 1 failed");

    let ran = scratch.judge(&["test", "sum", "--json"]).exits(1);
    assert_eq!(ran.verdicts(), ["2 WA", "10 AC"]);
    assert_eq!([&ran.records()[0]["problem"], &ran.records()[0]["mode"]], ["sum", "default"]);
}

#[test]
fn a_solution_that_does_not_compile_is_never_judged_by_an_older_binary() {
    let scratch = Scratch::new().with_solution("broken", SUM).with_solution("sum", SUM);
    scratch.add_case("broken/old", "1 2", "3");
    scratch.add_case("sum/other", "1 2", "3");
    scratch.judge(&["test"]).exits(0);

    scratch.write("problems/broken/main.rs", SUM.replace("a + b", "a + c"));
    let ran = scratch.judge(&["test", "--json"]).exits(2).says("cannot find value `c`");
    assert_eq!(ran.says("broken does not compile").verdicts(), ["other AC"]);
    scratch.judge(&["test", "sum"]).exits(0);
}

#[test]
fn the_kit_checks_a_mode_with_several_right_answers() {
    let scratch = Scratch::new().with_copy_of("catch_cow");
    scratch.add_case("catch_cow/unchosen", "5 17", "0");
    scratch.add_case("catch_cow/route/a", "5 17", "4\n5 4 8 16 17");
    scratch.add_case("catch_cow/route/b", "5 17", "4\n5 10 9 18 17");
    scratch.add_case("catch_cow/route/illegal", "5 17", "1\n5 17");
    let ran = scratch.judge(&["test", "catch_cow", "--mode", "route", "--json"]).exits(1);
    assert_eq!(ran.says("no step leads from 5 to 17").verdicts(), ["a AC", "b AC", "illegal FAIL"]);
}

#[test]
fn a_mode_has_its_own_settings() {
    let source = r#"frontier::modes! { "loose" => nap, "strict" => nap, "hasty" => nap }
        fn nap(_: &mut frontier::Input, out: &mut frontier::Output) -> frontier::Result {
            std::thread::sleep(std::time::Duration::from_millis(600));
            writeln!(out, "0.51")
        }"#;
    let scratch = Scratch::new().with_solution("nap", source);
    let settings = "\u{feff}float_tolerance = 0.1\r\n[modes]\r\nstrict.float_tolerance = 0\r\nhasty.time_limit_ms = 1";
    scratch.write("problems/nap/problem.toml", settings);
    for stem in ["nap/a", "nap/strict/b", "nap/hasty/c"] {
        scratch.add_case(stem, "", "0.5");
    }
    assert_eq!(scratch.judge(&["test", "--json"]).verdicts(), ["a AC", "b WA", "c TLE"]);
    assert_eq!(scratch.judge(&["test", "--json", "--mode", "strict"]).verdicts(), ["b WA"]);
    scratch.judge(&["test", "--mode", "strikt"]).exits(2).says("did you mean \"strict\"?");
}

#[test]
fn slips_are_errors_that_say_where_and_what() {
    let scratch = Scratch::new().with_solution("sum", SUM);
    scratch.judge(&["test"]).exits(2).says("found no case");
    scratch.judge(&["test", "smu"]).exits(2).says("did you mean \"sum\"?");
    scratch.judge(&["test", "sum", "--mode", "x"]).exits(2).says("there is no mode \"x\"");
    scratch.judge(&["test", "--cases", "nowhere"]).exits(2).says("there is no folder nowhere");

    scratch.add_case("sum/a", "1 2", "3");
    for (settings, message) in [
        ("\ntime_limit = 5", "problem.toml:2: unknown field `time_limit`"),
        ("\n\nmemory_limit_mb = 0", "problem.toml:3: invalid value"),
        ("float_tolerance = -1", "problem.toml:1: a tolerance is"),
        ("\n[modes.defualt]", "problem.toml:2: there is no mode \"defualt\""),
        ("checker = \"kit\"", "sum has no kit"),
        (r#"checker = ".\check.py""#, "write a path with `/`"),
        (r#"checker = "C:\Users\check.py""#, "write a path with `/`"),
    ] {
        scratch.write("problems/sum/problem.toml", settings);
        scratch.judge(&["test"]).exits(2).says(message);
    }
}

#[test]
fn watch_judges_again_on_each_save_and_only_then() {
    let scratch =
        Scratch::new().with_solution("sum", &SUM.replace('+', "-")).with_solution("other", SUM);
    scratch.add_case("sum/a", "1 2", "3");
    let judge = scratch.start_judge(&["test", "sum", "--watch"]);
    judge.expect("0 passed, 1 failed");
    scratch.write("problems/sum/main.rs", "fn main() {");
    judge.expect("sum does not compile");
    scratch.write("problems/sum/main.rs", SUM);
    judge.expect("1 passed, 0 failed");
    judge.expect("watching");

    scratch.write("problems/other/main.rs", "");
    scratch.write("problems/sum/.main.rs.swp", "");
    std::thread::sleep(std::time::Duration::from_secs(1));
    scratch.add_case("sum/b", "2 2", "4");
    assert_eq!(judge.expect(" passed, "), "2 passed, 0 failed");
}

#[test]
fn every_help_has_an_example() {
    let help = judge(&["--help"]).exits(0).prints("Example:").stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = listed.filter(|&command| command != "help").collect();
    assert!(commands.len() >= 7, "{help}");
    for command in commands {
        judge(&[command, "--help"]).exits(0).prints("Example:").prints(&format!("judge {command}"));
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    judge(&["completions", "bash"]).exits(0).prints("exec").prints("--interactor");
}
