//! The commands in a cargo package that knows nothing of contests.

use crate::support::{Importer, Ran, Scratch, task_at, with_cat};

fn package(more_lines: &str, sources: &[&str]) -> Scratch {
    let scratch = Scratch::blank();
    scratch
        .write("Cargo.toml", format!("[package]\nname = 'mine'\nedition = '2021'\n{more_lines}"));
    for source in sources {
        scratch.write(source, "fn main() {}");
    }
    scratch.add_script("cat.exe", "cat");
    scratch
}

#[test]
fn the_folders_of_oj_count_only_for_a_single_binary() {
    let scratch = package("", &["src/main.rs"]);
    for stem in ["test/oj", "tests/acc", "testdata/mine/own"] {
        scratch.write(&format!("{stem}.in"), "1");
        scratch.write(&format!("{stem}.out"), "1");
    }
    let verdicts = || with_cat(&scratch, "src", &["test", "mine", "--json"]).verdicts();
    assert_eq!(verdicts(), ["own AC", "oj AC", "acc AC"]);
    scratch.write("src/bin/other.rs", "");
    scratch.write("testdata/other/problem.toml", "url = 'https://judge.example/imported'");
    assert_eq!(verdicts(), ["own AC", "oj AC", "acc AC"]);
    scratch.write("testdata/other/problem.toml", "");
    assert_eq!(verdicts(), ["own AC"]);
    assert_eq!(scratch.judge(&["list"]).stdout, "mine (1 case)\nother (0 cases)\n");
    scratch.judge(&["new", "b"]).exits(2).says("src/bin/NAME.rs");
}

#[test]
fn settings_come_from_the_own_folder_and_cases_from_any() {
    let scratch = package("", &["src/bin/a.rs", "src/bin/b/main.rs"]);
    scratch.add_case("b/shout", "YES", "yes");
    with_cat(&scratch, "", &["test", "b"]).exits(1);
    scratch.write("testdata/b/problem.toml", "ignore_case = true");
    with_cat(&scratch, "src/bin/b", &["test", "."]).exits(0).prints("b/shout");
    with_cat(&scratch, "", &["test", "a", "--cases=testdata/b"]).exits(1).prints("a/shout");
}

#[test]
fn import_adds_a_binary_that_cargo_finds() {
    for (setting, is_declared) in [("", false), ("autobins = false\n", true)] {
        let scratch = package(setting, &["src/lib.rs"]);
        let importer = Importer::start(&scratch);
        let task = task_at("codeforces.com/contest/7/problem/C", "C. X", "1 2");
        importer.import(&task, "1 new sample");
        importer.import(&task, "0 new samples");
        assert_eq!(scratch.names_in("src/bin"), ["cf7_c.rs"]);
        assert_eq!(scratch.read("Cargo.toml").contains("cf7_c"), is_declared);
        with_cat(&scratch, "", &["test", "c"]).exits(0).prints("cf7_c/sample-1");
        scratch.judge(&["bundle", "c"]).exits(2).says("still the template");
    }
}

#[test]
fn any_rust_program_has_the_packages_crates_and_no_file_of_the_users_changes() {
    let scratch = package("[dependencies]\nnumbers.path = 'numbers'", &[]);
    scratch.write("numbers/Cargo.toml", "[package]\nname = 'numbers'");
    scratch.write("numbers/src/lib.rs", "pub const ONE: u8 = 1;");
    let source = "fn main() { println!(\"{}\", numbers::ONE) }";
    scratch.write("src/bin/a.rs", source);
    scratch.write("drafts/b.rs", source);
    scratch.add_case("a/one", "", "1.001");
    let before = scratch.user_files();
    scratch.judge(&["bundle", "a", "--float-tolerance=0.01"]).exits(0).says("passed 1 case");
    // The crates do not depend on whether the package's own binaries compile.
    scratch.write("src/bin/a.rs", "fn main() { typo }");
    let run = ["run", "--float-tolerance=0.01", "testdata/a", "--", "drafts/b.rs"];
    scratch.judge(&run).exits(0).never_says("typo");
    scratch.write("src/bin/a.rs", source);
    assert_eq!(scratch.user_files(), before);
}

#[test]
fn a_bundle_among_the_binaries_is_not_the_one_edited_last() {
    let scratch = package("", &["src/bin/sum.rs"]);
    scratch.write("src/bin/upload.rs", "// Bundled by `judge bundle`: sum.");
    with_cat(&scratch, "", &["exec"]).exits(0).says("problem sum\n");
}

#[test]
fn the_build_of_another_package_of_the_same_name_is_never_judged() {
    let scratch = Scratch::blank();
    for name in ["one", "two"] {
        scratch.write(&format!("{name}/Cargo.toml"), "[package]\nname = 'main'");
        scratch.write(&format!("{name}/src/main.rs"), format!("fn main() {{ print!({name:?}) }}"));
    }
    let built_at = || {
        let program = format!("target/release/main{}", std::env::consts::EXE_SUFFIX);
        scratch.path(&program).metadata().unwrap().modified().unwrap()
    };
    let mut cargo = scratch.command("cargo");
    cargo.current_dir(scratch.path("one")).args(["build", "--release"]);
    Ran::from(cargo.output().unwrap()).exits(0);
    scratch.judge_in("two", &["exec"]).exits(0).prints("two");
    let time = built_at();
    scratch.judge_in("two", &["exec"]).exits(0).prints("two");
    assert_eq!(built_at(), time, "the judge should trust its own build");
}
