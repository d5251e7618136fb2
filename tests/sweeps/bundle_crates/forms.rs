//! Libraries stay readable where the file fits the judge's limit.

use crate::support::{Project, run_alone};

/// A function of this many lines, which takes far less room when it is compacted.
fn library(name: &str, lines: usize) -> String {
    let steps = "        n  =  n  +  1;\n".repeat(lines);
    format!("// A comment.\npub fn {name}(mut n: u32) -> u32 {{\n{steps}    n\n}}\n")
}

#[test]
fn the_largest_libraries_are_compacted_first_and_only_if_they_must_be() {
    let main = r#"fn main() { println!("{}", small::a(0) + large::b(0)); }"#;
    let project = Project::using(&["small", "large"], main)
        .with_library("small", "", &library("a", 100))
        .with_library("large", "", &library("b", 400));
    // The readable libraries have about 2,400 and 9,600 bytes, and the compact ones a quarter of that.
    for (limit, flags, readable, summary) in [
        (13_000, &[][..], &["a", "b"][..], " bytes; "),
        (6_000, &[], &["a"], "bytes, with large compacted; "),
        (4_000, &[], &[], "bytes, with large, small compacted; "),
        (13_000, &["--compact"], &[], "compacted; "),
    ] {
        std::fs::write(
            project.path("solution/judges.toml"),
            format!("kattis.source_limit = {limit}"),
        )
        .unwrap();
        let ran = project.judge(&[&["bundle", "src/main.rs", "--for=kattis"], flags].concat());
        let source = ran.exits(0).says(summary).stdout;
        let is_readable =
            |name: &&str| source.contains(&format!("pub fn {name}(mut n: u32) -> u32 {{\n"));
        assert_eq!(["a", "b"].into_iter().filter(is_readable).collect::<Vec<_>>(), readable);
        assert!(!source.contains("A comment"));
        assert_eq!(run_alone(&source, "kattis").unwrap(), "500\n");
    }
}

#[test]
fn with_no_limit_known_a_readable_bundle_has_at_most_60000_bytes() {
    let project = Project::using(&["large"], r#"fn main() { println!("{}", large::b(0)); }"#);
    let project = project.with_library("large", "", &library("b", 2400));
    project.bundle("any").exits(0).never_says("compacted");
    let project = project.with("large/src/lib.rs", &library("b", 2600));
    project.bundle("any").exits(0).says("with large compacted");
    project.bundle("kattis").exits(0).never_says("compacted");
}
