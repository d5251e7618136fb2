//! The short ways to name a problem.

use crate::support::{Importer, JUDGE, Ran, Scratch, run, set_modified, task_at};
use std::time::{Duration, UNIX_EPOCH};

/// Problems that were edited in this order, each with a case that `cat.exe` passes.
fn season(names: &[&str]) -> Scratch {
    let mut scratch = Scratch::plain();
    for (day, name) in (1..).zip(names) {
        scratch = scratch.with_solution(name, "");
        scratch.add_case(&format!("{name}/a"), "1", "1");
        let main = scratch.path(&format!("problems/{name}/main.rs"));
        set_modified(&main, UNIX_EPOCH + Duration::from_secs(day * 86_400));
    }
    scratch.add_script("cat.exe", "cat");
    scratch
}

fn test(scratch: &Scratch, typed: &str) -> Ran {
    scratch.judge(&["test", typed, "--solution", "./cat.exe"])
}

#[test]
fn the_first_way_that_fits_counts() {
    let scratch =
        season(&["b", "dijkstra", "abc1_c", "abc1_d", "cf_2_b", "cf_2_f1", "cf_2_c", "zebra"]);
    test(&scratch, "b").exits(0).prints(" b/a").never_says("problem ");
    for (typed, name) in [(".", "zebra"), ("c", "cf_2_c"), ("f1", "cf_2_f1"), ("di", "dijkstra")] {
        test(&scratch, typed)
            .exits(0)
            .says(&format!("problem {name}\n"))
            .prints(&format!("{name}/a"));
    }
    test(&scratch, "d").exits(2).says("there is no problem cf_2_d");
    test(&scratch, "abc").exits(2).says("begins 2 names: abc1_c, abc1_d");

    scratch.write("problems/abc1_c/main.rs", "// Edited.");
    test(&scratch, "d").exits(0).says("problem abc1_d");
    Importer::start(&scratch)
        .import(&task_at("codeforces.com/contest/3/problem/D", "D. X", "1 2"), "cf3_d");
    test(&scratch, "d").exits(0).says("problem cf3_d");
}

#[test]
fn a_short_name_with_nothing_to_stand_for_is_an_error() {
    test(&season(&[]), ".").exits(2).says("there is no problem yet");
    test(&season(&["cows"]), "c").exits(2).says("there is no contest");
}

#[test]
fn no_problem_means_the_folder_you_are_in_or_the_last_edited() {
    let scratch = season(&["older", "newer"]);
    for (folder, name) in [("", "newer"), ("problems/older", "older")] {
        let mut exec = scratch.command(JUDGE);
        exec.current_dir(scratch.path(folder))
            .args(["exec", "--solution"])
            .arg(scratch.path("cat.exe"));
        run(exec, "hello").exits(0).prints("hello").says(&format!("problem {name}"));
    }
    // The typo ends each before it builds.
    scratch.write("problems/newer/problem.toml", "typo = 1");
    for command in ["bundle", "stress", "show"] {
        scratch.judge(&[command]).exits(2).says("problem newer\n");
    }
}

#[test]
fn suggestions_are_few_and_near() {
    let scratch = season(&[
        "abc100_a", "abc100_b", "abc100_c", "abc100_d", "abc100_e", "abc100_f", "abc100_g", "zebra",
    ]);
    let said = test(&scratch, "abc100_x").exits(2).never_says("zebra").stderr;
    assert!((1..=5).contains(&said.replace("abc100_x", "").matches("abc100_").count()), "{said}");
    test(&scratch, "quicksort").exits(2).never_says("abc100").never_says("zebra");
}
