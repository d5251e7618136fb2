//! The short ways to name a problem.

use crate::support::{Importer, JUDGE, Ran, Scratch, run, set_modified, task_at, with_cat};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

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
    with_cat(scratch, "", &["test", typed])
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

/// Writes a file so late that its time differs from that of all earlier ones.
fn save_later(scratch: &Scratch, file: &str, contents: &str) {
    std::thread::sleep(Duration::from_millis(50));
    scratch.write(file, contents);
}

#[test]
fn inside_a_problems_folder_a_letter_means_its_contest() {
    let scratch = season(&["abc1_a", "abc1_ex", "abc2_a", "abc2_ex"]);
    for folder in ["problems/abc1_a", "testdata/abc1_a"] {
        test(&scratch, "abc2_a").exits(0);
        with_cat(&scratch, folder, &["test", "ex"]).exits(0).says("problem abc1_ex");
    }
}

#[test]
fn bundle_never_changes_contest_on_a_files_time_alone() {
    let scratch = season(&["abc1_c", "abc2_c"]);
    // The typo ends a bundle once its problem is chosen.
    scratch.write("problems/abc1_c/problem.toml", "typo = 1");
    scratch.judge(&["bundle", "c"]).exits(2).says("may mean abc2_c or abc1_c");
    scratch.judge(&["bundle", "abc1_c"]).exits(2).says("typo");
    scratch.judge(&["bundle", "c"]).exits(2).says("problem abc1_c").says("typo");

    save_later(&scratch, "problems/abc2_c/parts/graph.rs", "// Edited.");
    for bundle in [&["bundle", "c"][..], &["bundle"]] {
        scratch.judge(bundle).exits(2).says("abc1_c, of the current contest, or abc2_c");
    }
    test(&scratch, "c").exits(0).says("the current contest is now abc2");
    test(&scratch, "c").exits(0).says("problem abc2_c").never_says("is now");
}

#[test]
fn only_a_change_to_a_solutions_source_is_an_edit() {
    let scratch = season(&["abc1_c", "abc2_c"]);
    test(&scratch, "abc2_c").exits(0);
    save_later(&scratch, "problems/abc1_c/submit.rs", "// Bundled by `judge bundle`: abc1_c.");
    scratch.write("problems/abc1_c/notes.txt", "");
    scratch.write("problems/abc1_c/gen.py", "");
    test(&scratch, "c").exits(0).says("problem abc2_c");
}

#[test]
fn a_file_from_the_future_does_not_stay_the_newest() {
    let scratch = season(&["abc1_c", "abc2_c"]);
    let tomorrow = SystemTime::now() + Duration::from_secs(86_400);
    set_modified(&scratch.path("problems/abc1_c/main.rs"), tomorrow);
    test(&scratch, "abc2_c").exits(0);
    test(&scratch, "c").exits(0).says("problem abc2_c");
}

#[test]
fn importing_a_problem_again_makes_its_contest_the_current_one() {
    let scratch = season(&["abc1_c"]);
    let importer = Importer::start(&scratch);
    let task = task_at("codeforces.com/contest/3/problem/C", "C. X", "1 2");
    importer.import(&task, "1 new sample");
    test(&scratch, "abc1_c").exits(0);
    importer.import(&task, "0 new samples");
    scratch.judge(&["bundle", "c"]).exits(2).says("still the template");
    scratch.judge(&["bundle", "cf"]).exits(2).says("still the template");
}

#[test]
fn a_word_is_no_letter_and_a_number_is_not_cut() {
    let scratch = season(&["abc1_c", "cses1068", "seg_test", "kattis_hello"]);
    test(&scratch, "c").exits(0).says("problem abc1_c");
    test(&scratch, "cses106").exits(2).never_says("problem cses1068\n");
    test(&scratch, "cses").exits(0).says("problem cses1068\n");
}
