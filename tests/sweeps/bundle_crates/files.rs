//! `bundle FILE.rs`, with `--cases` and `--force`.

use crate::support::{JUDGE, Project, Ran, run_alone};
use std::fs;

/// Prints the sum of its input.
const TOTAL: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|it| it.parse::<i32>().unwrap()).sum::<i32>());
}"#;

/// Cases in a folder outside the package. A sum passes `agreed`, and `disputed` if `answer` is 9.
fn with_cases(main: &str, answer: &str) -> Project {
    Project::new("", main)
        .with("pairs/agreed.in", "1 2\n")
        .with("pairs/agreed.out", "3\n")
        .with("pairs/disputed.in", "4 5\n")
        .with("pairs/disputed.out", answer)
}

fn bundle(project: &Project, more: &[&str]) -> Ran {
    project
        .judge(&[&["bundle", "src/main.rs", "--cases", "../pairs", "-o", "out.rs"], more].concat())
}

fn written(project: &Project) -> Option<String> {
    fs::read_to_string(project.path("solution/out.rs")).ok()
}

#[test]
fn a_file_is_proven_on_the_pairs_in_a_folder() {
    let project = with_cases(TOTAL, "10\n");
    bundle(&project, &[]).exits(1).says("disputed").says("fails 1 of 2 cases");
    assert_eq!(written(&project), None);

    let project = project.with("pairs/disputed.out", "9\n");
    bundle(&project, &[]).exits(0).says("passed 2 cases");
    assert_eq!(run_alone(&written(&project).unwrap(), "any").unwrap(), "0\n");
}

#[test]
fn a_file_finds_its_package_from_outside_it() {
    let project = Project::new("[[bin]]\nname = 'other'\npath = 'abc/a.rs'", "fn main() {}")
        .with("solution/abc/a.rs", TOTAL);
    let mut judge = project.command(JUDGE);
    judge.current_dir(project.path("")).args(["bundle", "solution/abc/a.rs"]);
    let source = Ran::from(judge.output().unwrap()).exits(0).stdout;
    assert_eq!(run_alone(&source, "any").unwrap(), "0\n");
}

#[test]
fn any_file_with_a_main_is_bundled_and_no_other() {
    let project = Project::new("", "mod part;\nfn main() {}")
        .with("solution/src/part.rs", "")
        .with("solution/stray.rs", "fn main() {}");
    for file in ["src/main.rs", "stray.rs"] {
        project.judge(&["bundle", file]).exits(0).prints("fn main()");
    }
    let ran = project.judge(&["bundle", "src/part.rs"]).exits(1);
    assert_eq!(ran.says("part.rs").says("`main` function not found").stdout, "");
    project.judge(&["bundle", "absent.rs"]).exits(2).says("cannot read absent.rs");
}

#[test]
fn force_writes_although_cases_fail_and_names_them() {
    let project = with_cases(TOTAL, "10\n");
    let ran = bundle(&project, &["--force"]).exits(0).says("disputed");
    assert!(!ran.stderr.contains("agreed"), "{}", ran.stderr);
    assert_eq!(run_alone(&written(&project).unwrap(), "any").unwrap(), "0\n");
}

#[test]
fn force_writes_nothing_if_the_bundle_prints_something_else_than_cargos_build() {
    // No two builds lie at one path.
    let main = r#"fn main() { println!("{:?}", std::env::current_exe().unwrap()); }"#;
    let project = with_cases(main, "9\n");
    assert_eq!(bundle(&project, &["--force"]).exits(1).says("cargo").stdout, "");
    assert_eq!(written(&project), None);
}

#[test]
fn force_does_not_claim_to_have_compared_runs_that_were_stopped() {
    let flood = r#"fn main() { loop { println!("{}", "9".repeat(1 << 20)); } }"#;
    let ran = bundle(&with_cases(flood, "9\n"), &["--force"]).exits(0);
    ran.says("so nothing was compared").never_says("prints what cargo's build prints");
}

#[test]
fn outputs_are_compared_as_the_judge_compares_them() {
    let project = Project::new("", r#"fn main() { println!("yes\nyes"); }"#)
        .with("pairs/a.in", "")
        .with("pairs/a.out", "yes yes\n");
    bundle(&project, &["--for=atcoder"]).exits(0).says("passed 1 case");
    bundle(&project, &["--for=luogu"]).exits(1);
    let project = project.with("pairs/a.out", "YES YES\n");
    bundle(&project, &["--for=atcoder"]).exits(1);
    bundle(&project, &["--for=codeforces"]).exits(0);
}
