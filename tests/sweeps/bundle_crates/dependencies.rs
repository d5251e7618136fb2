//! Whatever cargo resolved for the solution is bundled as cargo built it.

use crate::support::{Project, Ran, run_alone};

const SEVEN: &str = "pub fn seven() -> u32 { 7 }";

#[test]
fn a_path_dependency_brings_its_own_dependencies_and_leaves_what_is_unreached() {
    let source = Project::using(&["outer"], r#"fn main() { println!("{}", outer::doubled!()); }"#)
        .with_library(
            "outer",
            "[dependencies]\ninner = { path = '../inner' }",
            "pub mod twice;
            #[macro_export]
            macro_rules! doubled { () => { $crate::twice::fourteen() } }",
        )
        .with(
            "outer/src/twice.rs",
            "pub fn fourteen() -> u32 { 2 * inner::seven() }\npub fn never_called() {}",
        )
        .with_library("inner", "", SEVEN)
        .assert_prints("kattis", "14");
    assert!(!source.contains("never_called"), "{source}");
}

#[test]
fn the_library_of_the_solutions_own_package_is_bundled() {
    Project::new("", r#"fn main() { println!("{}", solution::seven()); }"#)
        .with("solution/src/lib.rs", SEVEN)
        .assert_prints("kattis", "7");
}

#[test]
fn a_git_dependency_is_bundled_as_committed() {
    let project = Project::new("", r#"fn main() { println!("{}", kept::seven()); }"#)
        .with_library("kept", "", SEVEN)
        .with("gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
    for arguments in [&["init"][..], &["add", "."], &["commit", "--message=Start"]] {
        let mut git = project.command("git");
        git.current_dir(project.path("kept")).args(arguments);
        git.env("GIT_CONFIG_GLOBAL", project.path("gitconfig")).env("GIT_CONFIG_NOSYSTEM", "1");
        // In a git hook these point at the repository under test.
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
        Ran::from(git.output().unwrap()).exits(0);
    }
    let manifest = std::fs::read_to_string(project.path("solution/Cargo.toml")).unwrap();
    let dependency = format!("kept = {{ git = 'file://{}' }}", project.path("kept").display());
    project
        .with("solution/Cargo.toml", &(manifest + &dependency))
        .with("kept/src/lib.rs", &SEVEN.replace('7', "8"))
        .assert_prints("kattis", "7");
}

#[test]
fn a_renamed_dependency_has_the_name_that_each_user_gave_it() {
    Project::new(
        "short = { package = 'long-name', path = '../long-name' }\nother = { path = '../other' }",
        r#"fn main() { println!("{} {}", short::seven(), other::eight()); }"#,
    )
    .with_library("long-name", "", SEVEN)
    .with_library(
        "other",
        "[dependencies]\nmy-base = { package = 'long-name', path = '../long-name' }",
        "pub fn eight() -> u32 { my_base::seven() + 1 }",
    )
    .assert_prints("kattis", "7 8");
}

#[test]
fn a_library_need_not_have_its_packages_name() {
    Project::using(&["tools-rs"], r#"fn main() { println!("{}", toolbox::seven()); }"#)
        .with_library("tools-rs", "[lib]\nname = 'toolbox'\npath = 'root.rs'", "")
        .with("tools-rs/root.rs", SEVEN)
        .assert_prints("kattis", "7");
}

#[test]
fn two_versions_of_a_crate_keep_their_own_code_macros_and_features() {
    let source = |number: u32| {
        format!(
            r#"pub const NUMBER: u32 = {number};
            pub const WIDE: bool = cfg!(feature = "wide");
            #[macro_export]
            macro_rules! about {{ () => {{ ({number}, $crate::NUMBER, $crate::WIDE) }} }}"#
        )
    };
    Project::new(
        "twin = { path = '../new', features = ['wide'] }\nmiddle = { path = '../middle' }",
        r#"fn main() { println!("{:?} {:?}", middle::about(), twin::about!()); }"#,
    )
    .with_package("old", ("twin", "1.0.0", 2018), "[features]\nwide = []", &source(1))
    .with_package("new", ("twin", "2.0.0", 2021), "[features]\nwide = []", &source(2))
    .with_library(
        "middle",
        "[dependencies]\ntwin = { path = '../old' }",
        "pub fn about() -> (u32, u32, bool) { twin::about!() }",
    )
    .assert_prints("kattis", "(1, 1, false) (2, 2, true)");
}

#[test]
fn each_crate_has_the_features_that_cargo_gave_it() {
    Project::new(
        "tuned = { path = '../tuned', default-features = false, features = ['fast'] }
        [features]
        default = ['small']
        small = []",
        r#"fn main() {
            println!("{} {} {:?}", cfg!(feature = "small"), tuned::speed(), tuned::Plain(tuned::SMALL));
        }"#,
    )
    .with_library(
        "tuned",
        "[dependencies]
        extra = { path = '../extra', optional = true }
        [features]
        default = ['small']
        small = []
        fast = ['shown', 'dep:extra']
        shown = []",
        r#"pub const SMALL: bool = cfg!(feature = "small");
        #[cfg(feature = "fast")]
        pub fn speed() -> u32 { extra::seven() }
        #[cfg(not(feature = "fast"))]
        pub fn speed() -> u32 { 1 }
        #[cfg_attr(feature = "shown", derive(Debug))]
        pub struct Plain(pub bool);"#,
    )
    .with_library("extra", "", SEVEN)
    .assert_prints("kattis", "true 7 Plain(false)");
}

#[test]
fn a_dependency_and_an_edition_may_be_inherited_from_the_workspace() {
    Project::new(
        "base.workspace = true",
        r#"fn main() { println!("{} {}", base::seven(), base::first()); }"#,
    )
    .with(
        "Cargo.toml",
        "[workspace]
        members = ['solution']
        resolver = '2'
        package.edition = '2018'
        dependencies.base = { package = 'shared', path = 'shared', features = ['on'] }",
    )
    .with(
        "shared/Cargo.toml",
        "[package]\nname = 'shared'\nedition.workspace = true\n[features]\non = []",
    )
    .with(
        "shared/src/lib.rs",
        r#"#[cfg(feature = "on")]
        pub fn seven() -> u32 { 7 }
        pub fn first() -> u32 { let all = [3]; let first = *all.into_iter().next().unwrap(); first }"#,
    )
    .assert_prints("kattis", "7 3");
}

#[test]
fn an_example_may_use_a_dev_dependency() {
    let project = Project::new("[dev-dependencies]\naid = { path = '../aid' }", "fn main() {}")
        .with("solution/examples/a.rs", r#"fn main() { println!("{}", aid::seven()); }"#)
        .with_library("aid", "", SEVEN);
    assert_eq!(project.cargo_run(&["--example", "a"]), "7\n");
    let ran = project.judge(&["bundle", "examples/a.rs", "--for", "kattis"]).exits(0);
    assert_eq!(run_alone(&ran.stdout, "kattis").unwrap(), "7\n");
}

#[test]
fn a_build_scripts_flags_apply_to_its_crate_alone() {
    Project::using(
        &["probed"],
        r#"#![allow(unexpected_cfgs)]
        fn main() { println!("{} {} {}", probed::found(), probed::WIDE, cfg!(has_probe)); }"#,
    )
    .with_library(
        "probed",
        "",
        r#"#![allow(unexpected_cfgs)]
        #[cfg(has_probe)]
        pub fn found() -> &'static str { "found" }
        #[cfg(not(has_probe))]
        pub fn found() -> &'static str { "missing" }
        pub const WIDE: bool = cfg!(all(limb = "64", not(limb = "32")));"#,
    )
    .with(
        "probed/build.rs",
        r#"fn main() {
            println!("cargo:rustc-cfg=has_probe");
            println!("cargo::rustc-cfg=limb=\"64\"");
        }"#,
    )
    .assert_prints("kattis", "found true false");
}

#[test]
fn every_bundled_crate_keeps_its_licence_notice() {
    let licence =
        |owner| format!("MIT License\n\nCopyright (c) 2020 {owner}\n\nPermission is given.\n");
    let source =
        Project::using(&["direct", "idle"], r#"fn main() { println!("{}", direct::eight()); }"#)
            .with_library(
                "direct",
                "license = 'MIT'\n[dependencies]\nindirect = { path = '../indirect' }",
                "pub fn eight() -> u32 { indirect::seven() + 1 }",
            )
            .with("direct/LICENSE", &licence("First Owner"))
            .with_library("indirect", "license = 'MIT OR Apache-2.0'", SEVEN)
            .with("indirect/LICENSE-MIT", &licence("Second Owner"))
            .with_library("idle", "license = 'MIT'", SEVEN)
            .with("idle/LICENSE", &licence("Third Owner"))
            .assert_prints("kattis", "8");
    for notice in ["Copyright (c) 2020 First Owner", "Copyright (c) 2020 Second Owner", "MIT"] {
        assert!(source.contains(notice), "no {notice:?} in:\n{source}");
    }
    assert!(!source.contains("Third Owner"), "{source}");
}

#[test]
fn a_crate_may_have_a_function_and_a_private_module_of_its_own_name() {
    let library =
        "mod find { pub fn find() -> u8 { 1 } } pub use find::find; pub fn two() -> u8 { 2 }";
    Project::using(
        &["find"],
        r#"use find::{find, two}; fn main() { println!("{}", find() + two()); }"#,
    )
    .with_library("find", "", library)
    .assert_prints("kattis", "3");
}

#[test]
fn features_are_chosen_as_with_cargo() {
    let project = Project::new(
        "[features]\ndefault = ['local']\nlocal = []\na = []\nb = []",
        r#"fn main() {
            println!("{} {} {}", cfg!(feature = "local"), cfg!(feature = "a"), cfg!(feature = "b"));
        }"#,
    );
    let bundle = |flags: &[&str]| project.judge(&[&["bundle", "src/main.rs"], flags].concat());
    for (flags, line) in [
        (&[][..], "true false false\n"),
        (&["--no-default-features"], "false false false\n"),
        (&["--features", "a,b"], "true true true\n"),
        (&["--no-default-features", "-F", "b", "--features=a"], "false true true\n"),
    ] {
        assert_eq!(run_alone(&bundle(flags).exits(0).stdout, "any").unwrap(), line);
    }
    bundle(&["--features=c"]).exits(2).says("cargo cannot build");
}

#[test]
fn a_conditional_path_brings_the_file_that_the_compiler_takes() {
    let library = r#"#[cfg_attr(not(feature = "spin"), path = "inline.rs")]
        #[cfg_attr(feature = "spin", path = "spin.rs")]
        pub mod lazy;"#;
    let main = r#"#[cfg_attr(all(), path = "m.rs")] mod x;
        #[cfg_attr(not(debug_assertions), path = "m.rs")] mod y;
        fn main() { println!("{} {} {}", x::NAME, y::NAME, chooser::lazy::NAME); }"#;
    let named = |name| format!("pub const NAME: &str = {name:?};");
    Project::using(&["chooser"], main)
        .with("solution/src/m.rs", &named("m"))
        .with("solution/src/x.rs", &named("x"))
        .with("solution/src/y.rs", &named("y"))
        .with_library("chooser", "[features]\nspin = []", library)
        .with("chooser/src/inline.rs", &named("inline"))
        .assert_prints("kattis", "m m inline");
}
