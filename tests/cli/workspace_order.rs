//! `list`, `remove`, folders deleted by hand, and `--watch`.

use crate::support::{SUM, Scratch};
use std::fs;

fn two_problems() -> Scratch {
    let scratch = Scratch::plain().with_solution("cf1_a", SUM).with_solution("cf1_b", SUM);
    scratch.add_case("cf1_a/one", "1", "1");
    scratch.add_case("cf1_b/one", "1", "1");
    scratch.add_script("cat.exe", "cat");
    scratch
}

#[test]
fn list_finds_by_name_title_or_address() {
    let scratch = two_problems();
    scratch.write("problems/cf1_a/problem.toml", "title = 'Rope'\nurl = 'https://judge.example/7'");
    let list = |pattern| scratch.judge(&["list", pattern]).exits(0).stdout;
    for pattern in ["1_a", "rope", "example/7"] {
        assert_eq!(list(pattern), "cf1_a (1 case)  Rope\n");
    }
    assert_eq!(list("cf1").lines().count(), 2);
    assert_eq!(list("nothing"), "");
}

#[test]
fn a_listings_title_is_not_the_problems() {
    let scratch = two_problems();
    scratch.write("problems/cf1_a/problem.toml", "[listings.a]\njudge = 'cses'\ntitle = 'CSES 1'");
    assert_eq!(scratch.judge(&["list", "cf1_a"]).exits(0).stdout.lines().next(), Some("cf1_a"));
}

#[test]
fn no_command_deletes_a_hidden_folder_of_the_users() {
    let scratch = two_problems();
    let files = ["problems/.drafts/idea.rs", "problems/.judge-notes/idea.rs"];
    for file in files {
        scratch.write(file, "// Mine.");
    }
    scratch.judge(&["new", "another"]).exits(0);
    scratch.judge(&["remove", "nosuch"]).exits(2);
    assert_eq!(files.map(|file| scratch.read(file)), ["// Mine."; 2]);
}

#[test]
fn remove_keeps_the_comments_and_every_file() {
    let scratch = two_problems();
    let manifest = scratch
        .read("problems/Cargo.toml")
        .replace("name = \"cf1_a\"", "# Hard.\nname = \"cf1_a\"");
    scratch.write("problems/Cargo.toml", &manifest);
    for short in ["a", ".", "cf1", "lib"] {
        scratch.judge(&["remove", short]).exits(2);
    }
    // Windows and macOS find the folder by this name too.
    for command in ["remove", "test"] {
        scratch.judge(&[command, "CF1_A"]).exits(2).says("did you mean \"cf1_a\"?");
    }
    assert_eq!(scratch.read("problems/Cargo.toml"), manifest);

    scratch.judge(&["remove", "cf1_a"]).exits(0).prints("problems/.removed/cf1_a");
    let manifest = scratch.read("problems/Cargo.toml");
    assert!(manifest.contains("# Hard.") && !manifest.contains("cf1_a"), "{manifest}");
    assert_eq!(scratch.names_in("testdata"), [".gitkeep", "cf1_b"]);
    assert_eq!(scratch.judge(&["list"]).exits(0).stdout, "cf1_b (1 case)\n");

    scratch.judge(&["new", "cf1_a"]).exits(0);
    scratch.judge(&["remove", "cf1_a"]).exits(0).prints("problems/.removed/cf1_a-2");
    assert_eq!(scratch.read("problems/.removed/cf1_a/main.rs"), SUM);
    assert_eq!(scratch.read("problems/.removed/cf1_a/testdata/one.in"), "1");
}

#[test]
fn a_folder_deleted_by_hand_can_be_made_again_or_removed() {
    let scratch = two_problems();
    let delete = || fs::remove_dir_all(scratch.path("problems/cf1_a")).unwrap();
    delete();
    scratch.judge(&["list"]).prints("cf1_b (1 case)").says("judge remove cf1_a");
    scratch.judge(&["test", "cf1_a"]).exits(2).says("judge remove cf1_a");

    scratch.judge(&["new", "cf1_a"]).exits(0);
    assert_eq!(scratch.read("problems/Cargo.toml").matches("cf1_a/main.rs").count(), 1);
    delete();
    scratch.judge(&["remove", "cf1_a"]).exits(0);
    assert_eq!(scratch.judge(&["list"]).exits(0).stdout, "cf1_b (1 case)\n");
}

#[test]
fn a_deleted_folder_stops_no_build_of_another() {
    let scratch = Scratch::new().with_solution("gone", "").with_solution("quiet", "fn main() {}");
    scratch.add_case("gone/b", "", "");
    scratch.add_case("quiet/a", "", "");
    fs::remove_dir_all(scratch.path("problems/gone")).unwrap();
    assert_eq!(scratch.judge(&["test", "--json"]).says("judge remove gone").verdicts(), ["a AC"]);
}

#[test]
fn watch_follows_links_and_replaced_folders_but_not_the_solutions_own_files() {
    let scratch = two_problems();
    let main = scratch.path("problems/cf1_a/main.rs");
    let log = scratch.path("problems/cf1_a/log.txt");
    fs::rename(&main, scratch.path("elsewhere.rs")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(scratch.path("elsewhere.rs"), main).unwrap();
    // On Windows it takes a privilege to make a symbolic link.
    #[cfg(windows)]
    fs::hard_link(scratch.path("elsewhere.rs"), main).unwrap();
    scratch.add_script("log.exe", &format!("echo ran >> '{}'; cat", log.display()));
    let judge = scratch.start_judge(&["test", "a", "--watch", "--solution", "./log.exe"]);
    let round = |summary| {
        judge.expect(summary);
        judge.expect("watching");
    };
    judge.expect("problem cf1_a");
    round("1 passed, 0 failed");
    std::thread::sleep(std::time::Duration::from_millis(600));
    assert_eq!(fs::read_to_string(log).unwrap(), "ran\n");

    scratch.write("elsewhere.rs", "// Edited.");
    round("1 passed, 0 failed");
    scratch.write("fresh/cf1_a/two.in", "2");
    scratch.write("fresh/cf1_a/two.out", "3");
    fs::rename(scratch.path("testdata"), scratch.path("stale")).unwrap();
    fs::rename(scratch.path("fresh"), scratch.path("testdata")).unwrap();
    round("0 passed, 1 failed");
    scratch.add_case("cf1_a/three", "3", "3");
    round("1 passed, 1 failed");
}
