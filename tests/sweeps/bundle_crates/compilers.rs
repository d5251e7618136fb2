//! A bundle is made here, and must be the same program on the judge's compiler and system.

use crate::support::{JUDGE, Project, Ran, old_rustc};
use std::process::Command;

/// `max` calls `lt` in Rust 1.95, and `cmp` in 1.70.
const ORDERED: &str = "#[derive(PartialEq, PartialOrd)]
pub struct F(pub f64);
impl Eq for F {}
impl Ord for F {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering { compare(self.0, other.0) }
}
fn compare(a: f64, b: f64) -> std::cmp::Ordering { a.total_cmp(&b) }
pub trait Shape { fn used(&self) -> f64; fn bulky(&self) -> &str; }
impl Shape for F {
    fn used(&self) -> f64 { self.0 }
    fn bulky(&self) -> &str { \"BULK\" }
}";

#[test]
fn a_bundle_with_emptied_functions_runs_on_an_older_compiler() {
    let main = r#"use ordered::*; fn main() { println!("{}", F(1.0).max(F(2.0)).used()); }"#;
    let library = ORDERED.replace("BULK", &"x".repeat(70_000));
    let project = Project::using(&["ordered"], main).with_library("ordered", "", &library);
    let ran = project.bundle("codeforces").exits(0).says("and 1 unused function emptied");

    let Some(rustc) = old_rustc() else { return };
    let project = project.with("solution/bundle.rs", &ran.stdout);
    let compiled = project.command(&rustc).args(["--edition=2021", "bundle.rs"]).output();
    Ran::from(compiled.unwrap()).exits(0);
    let output = Command::new(project.path("solution/bundle")).output().unwrap();
    assert_eq!(Ran::from(output).exits(0).stdout, "2\n");
}

#[test]
fn a_nightly_feature_is_refused() {
    for attribute in ["feature(never_type)", "cfg_attr(not(debug_assertions), feature(never_type))"]
    {
        let project = Project::new("", &format!("#![{attribute}]\nfn main() {{}}"));
        let mut judge = project.command(JUDGE);
        judge.env("RUSTC_BOOTSTRAP", "1").args(["bundle", "src/main.rs"]);
        let ran = Ran::from(judge.output().unwrap()).exits(1).says("main.rs:1").says("#![feature]");
        assert_eq!(ran.stdout, "");
    }
}

#[test]
#[cfg(unix)]
fn a_part_of_std_that_the_judges_system_lacks_gets_a_warning() {
    let unix = "{ use std::os::unix::io::AsRawFd; std::io::stdin().as_raw_fd(); }";
    let project = Project::new("", &format!("fn main() {{\n{unix}\n}}"));
    let warning = "src/main.rs:2: Codeforces compiles on Windows, which has no `std::os::unix`";
    project.bundle("codeforces").exits(0).says(warning);
    project.bundle("atcoder").exits(0).never_says("which has no");

    let guarded = format!("fn main() {{ #[cfg(unix)] {unix} }} fn unreached() {unix}");
    project
        .with("solution/src/main.rs", &guarded)
        .bundle("codeforces")
        .exits(0)
        .never_says("which has no");
}
