//! Crates that cannot be bundled: refused where they are reached, and free where they are not.

use crate::support::{Project, names_line};

/// Adds `magic`, a crate of procedural macros.
fn with_macros(project: Project) -> Project {
    project.with_library(
        "magic",
        "[lib]\nproc-macro = true",
        r#"use proc_macro::TokenStream;
        #[proc_macro]
        pub fn seven(_: TokenStream) -> TokenStream { "7".parse().unwrap() }
        #[proc_macro_derive(Seven)]
        pub fn derive(_: TokenStream) -> TokenStream { "const SEVEN: u32 = 7;".parse().unwrap() }
        #[proc_macro_attribute]
        pub fn lucky(_: TokenStream, item: TokenStream) -> TokenStream {
            item.to_string().replace('6', "7").parse().unwrap()
        }"#,
    )
}

/// Adds `tables`, whose `seven` reads a file that its build script writes.
fn with_generated_file(project: Project) -> Project {
    project
        .with_library(
            "tables",
            "",
            r#"mod made { include!(concat!(env!("OUT_DIR"), "/made.rs")); }
            pub fn seven() -> u32 { made::SEVEN }
            pub fn plain() -> u32 { 5 }"#,
        )
        .with(
            "tables/build.rs",
            r#"fn main() {
                let file = std::env::var("OUT_DIR").unwrap() + "/made.rs";
                std::fs::write(file, "pub const SEVEN: u32 = 7;").unwrap();
            }"#,
        )
}

/// Adds `native`, whose `seven` calls C.
#[cfg(unix)]
fn with_c(project: Project) -> Project {
    project
        .with_library(
            "native",
            "links = 'seven'",
            r#"extern "C" { fn seven_in_c() -> u32; }
            pub fn seven() -> u32 { unsafe { seven_in_c() } }"#,
        )
        .with("native/seven.c", "unsigned seven_in_c(void) { return 7; }\n")
        .with(
            "native/build.rs",
            r#"fn run(program: &str, arguments: &[&str]) {
                assert!(std::process::Command::new(program).args(arguments).status().unwrap().success());
            }
            fn main() {
                let out = std::env::var("OUT_DIR").unwrap();
                let object = format!("{out}/seven.o");
                run("cc", &["-c", "-fPIC", "seven.c", "-o", &object]);
                run("ar", &["crs", &format!("{out}/libseven.a"), &object]);
                println!("cargo:rustc-link-search=native={out}");
                println!("cargo:rustc-link-lib=static=seven");
            }"#,
        )
}

/// A solution that prints `expression`, which is on line 3.
fn printing(expression: &str) -> String {
    format!(
        "fn main() {{\n    let number: u32 =\n        {expression};\n    println!(\"{{number}}\");\n}}\n"
    )
}

/// The solution prints 7 under cargo, and its bundle is refused at this place in it.
#[track_caller]
fn assert_refused(project: &Project, (file, line): (&str, usize), name: &str, reason: &str) {
    assert_eq!(project.cargo_run(&[]), "7\n");
    let ran = project.judge(&["bundle", "src/main.rs", "--for", "kattis", "-o", "out.rs"]);
    let ran = ran.exits(1).says(name).says(reason);
    assert!(names_line(&ran.stderr, file, line), "no {file}:{line} in:\n{}", ran.stderr);
    assert!(!project.path("solution/out.rs").exists());
}

#[test]
fn every_kind_of_procedural_macro_is_refused() {
    let mut project = with_macros(Project::using(&["magic"], ""));
    for (main, line) in [
        (printing("magic::seven!()"), 3),
        (printing("{ let _ = Lucky; SEVEN }") + "#[derive(magic::Seven)] struct Lucky;", 6),
        (printing("number()") + "\n#[magic::lucky] fn number() -> u32 { 6 }", 7),
    ] {
        project = project.with("solution/src/main.rs", &main);
        assert_refused(&project, ("src/main.rs", line), "magic", "procedural macro");
    }
}

#[test]
fn a_procedural_macro_inside_a_library_is_refused_at_the_users_line() {
    // The message may name either crate.
    let project = with_macros(Project::using(&["magical"], &printing("magical::seven()")))
        .with_library(
            "magical",
            "[dependencies]\nmagic = { path = '../magic' }",
            "pub fn seven() -> u32 { magic::seven!() }",
        );
    assert_refused(&project, ("src/main.rs", 3), "magic", "procedural macro");
}

#[test]
fn a_file_that_a_build_script_wrote_is_refused_only_if_reached() {
    let main = format!("mod part;\n{}", printing("part::number()"));
    let project = with_generated_file(Project::using(&["tables"], &main))
        .with("solution/src/part.rs", "\npub fn number() -> u32 { tables::seven() }");
    assert_refused(&project, ("src/part.rs", 2), "tables", "build script");

    project
        .with("solution/src/part.rs", "pub fn number() -> u32 { tables::plain() }")
        .assert_prints("kattis", "5");
}

#[test]
#[cfg(unix)]
fn c_code_is_refused() {
    let project = with_c(Project::using(&["native"], &printing("native::seven()")));
    assert_refused(&project, ("src/main.rs", 3), "native", "C code");
}

#[test]
#[cfg(unix)]
fn the_unused_imports_of_a_template_cost_nothing() {
    let plain = printing("7");
    let project = Project::using(&["magic", "tables", "native"], &plain);
    let mut project = with_c(with_generated_file(with_macros(project)));
    let size = project.assert_prints("kattis", "7").len();
    for imports in [
        "use magic::{lucky, Seven};\nuse native::seven;\nuse tables::seven as other;\n",
        "#![allow(unused_imports)]\nuse magic::*;\nuse native::*;\nuse tables::*;\n",
        "#[macro_use]\nextern crate magic;\nextern crate native;\nextern crate tables;\n",
    ] {
        project = project.with("solution/src/main.rs", &format!("{imports}{plain}"));
        let source = project.assert_prints("kattis", "7");
        assert!(source.len() <= size + imports.len(), "{source}");
    }
}

#[test]
fn unreached_includes_and_variables_of_cargo_stop_no_bundle() {
    let library = r#"include!(concat!(env!("OUT_DIR"), "/made.rs"));
        include!("more.rs");
        pub fn about() -> [&'static str; 2] { [env!("CARGO_PKG_AUTHORS"), env!("CARGO_MANIFEST_DIR")] }
        pub fn plain() -> u32 { 5 }"#;
    let project = with_generated_file(Project::using(&["tables"], &printing("tables::plain()")))
        .with("tables/src/lib.rs", library)
        .with("tables/src/more.rs", "pub fn more() {}");
    for judge in ["kattis", "luogu"] {
        project.assert_prints(judge, "5");
    }
}

#[test]
fn a_file_that_the_compiler_did_not_read_is_never_bundled() {
    // The path starts from the file that calls the macro, and not from the one that defines it.
    let main = format!("#[macro_use] mod part;\n{}", printing("number!()"));
    let project = Project::new("", &main)
        .with("solution/src/part/mod.rs", "\nmacro_rules! number { () => { include!(\"n.txt\") } }")
        .with("solution/src/part/n.txt", "6")
        .with("solution/src/n.txt", "7");
    assert_refused(&project, ("src/part/mod.rs", 2), "n.txt", "the compiler read another file");
}
