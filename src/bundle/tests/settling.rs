//! Tests of settling, which turns a crate's files into one text that needs no other file.

use super::{TestCrates, assert_same_code};

fn library(source: &str) -> TestCrates {
    TestCrates::new("", source)
}

/// Asserts that the library's settled text is `expected`, apart from white space.
#[track_caller]
fn assert_settles(crates: &TestCrates, expected: &str) {
    assert_same_code(&crates.settled(crates.library()).unwrap(), expected);
}

#[test]
fn known_conditions_are_decided_and_the_others_stay() {
    for (source, settled) in [
        (r#"#[cfg(feature = "on")] fn a() {} #[cfg(feature = "off")] fn b() {}"#, "fn a() {}"),
        ("#[test] fn a() {} #[cfg(test)] mod tests { fn b() {} }", ""),
        (r#"fn a() { #[cfg(not(feature = "on"))] b(); c(); }"#, "fn a() { c(); }"),
        (r#"#[cfg_attr(feature = "on", inline, cold)] fn a() {}"#, "#[inline] #[cold] fn a() {}"),
        (r#"#[cfg_attr(feature = "on", cfg(any()))] fn a() {}"#, ""),
        (r#"#[cfg(all(unix, feature = "on"))] fn a() {}"#, "#[cfg(all(unix, all()))] fn a() {}"),
        (r#"const A: bool = cfg!(feature = "off");"#, "const A: bool = cfg!(any());"),
        ("#!/usr/bin/env run\nfn a() {}", "fn a() {}"),
        ("#![no_std] #![deny(warnings)] fn a() {}", "fn a() {}"),
    ] {
        assert_settles(&library(source), settled);
    }
}

#[test]
fn words_that_only_look_like_a_condition_stay() {
    let source = r#"fn a() {
        let feature = "on";
        println!("{feature} {}", stringify!(feature = "on", cfg!(feature = "on")), feature = "on");
    }"#;
    assert_settles(&library(source), source);
}

#[test]
fn a_feature_is_decided_where_a_macro_makes_a_condition_of_it() {
    let definition = "macro_rules! when { ($c:meta, $i:item) => { #[cfg($c)] $i } }";
    assert_settles(
        &library(&format!(r#"{definition} when!(not(feature = "on"), fn a() {{}});"#)),
        &format!("{definition} when!(any(), fn a() {{}});"),
    );
}

#[test]
fn a_feature_in_an_exported_macro_is_decided_for_the_calling_crate() {
    let source = r#"#[macro_export] macro_rules! m { () => { cfg!(feature = "local") } }"#;
    let settled = |value| format!("#[macro_export] macro_rules! m {{ () => {{ cfg!({value}) }} }}");
    assert_settles(&library(source), &settled("all()"));
    let call = "const A: bool = m!();";
    assert_settles(&library(&format!("{source}{call}")), &(settled("any()") + call));
}

#[test]
fn modules_come_from_the_files_that_the_compiler_takes() {
    let crates = library(r#"mod a; mod b { mod c; } #[path = "far/d.rs"] mod d;"#)
        .with_file("lib/a.rs", "mod e; fn a() {}")
        .with_file("lib/a/e/mod.rs", "fn e() {} // A comment at the end.")
        .with_file("lib/b/c.rs", "fn c() {}")
        .with_file("lib/far/d.rs", "mod f;")
        .with_file("lib/far/f.rs", "fn f() {}");
    assert_settles(
        &crates,
        "mod a { mod e { fn e() {} // A comment at the end.
        } fn a() {} } mod b { mod c { fn c() {} } } mod d { mod f { fn f() {} } }",
    );
}

#[test]
fn a_conditional_path_is_followed_or_left_to_the_judge() {
    for (condition, settled) in [
        ("all()", "mod x { fn chosen() {} }"),
        (r#"feature = "off""#, "mod x { fn plain() {} }"),
        ("unix", "#[cfg(unix)] mod x { fn chosen() {} } #[cfg(not(unix))] mod x { fn plain() {} }"),
    ] {
        let crates = library(&format!(r#"#[cfg_attr({condition}, path = "m.rs")] mod x;"#))
            .with_file("lib/m.rs", "fn chosen() {}")
            .with_file("lib/x.rs", "fn plain() {}");
        assert_settles(&crates, settled);
    }
}

#[test]
fn includes_and_variables_are_written_out() {
    for (source, settled) in [
        (r#"const A: &str = ::std::include_str!("t.txt");"#, r#"const A: &str = "text";"#),
        (r#"const A: &[u8] = core::include_bytes!("t.txt");"#, r#"const A: &[u8] = b"text";"#),
        (r#"const A: &str = include_str!(concat!("t", ".txt"));"#, r#"const A: &str = "text";"#),
        (r#"const A: u8 = 2 * include!("sum.rs");"#, "const A: u8 = 2 * (1 + 2);"),
        (r#"include!("items.rs");"#, "fn a() {}"),
        (r#"const A: &str = env!("CARGO_PKG_NAME");"#, r#"const A: &str = "lib";"#),
        (r#"#[doc = include_str!("t.txt")] fn a() {}"#, r#"#[doc = ""] fn a() {}"#),
    ] {
        let crates = library(source)
            .with_file("lib/t.txt", "text")
            .with_file("lib/sum.rs", "1 + 2")
            .with_file("lib/items.rs", "fn a() {} #[test] fn b() {}");
        assert_settles(&crates, settled);
    }
}

#[test]
fn code_is_respelled_for_the_judges_edition() {
    let source = r#"fn a() { let gen = [1].into_iter(); panic!("{gen:?}"); stringify!(gen); }"#;
    assert_settles(
        &library(source).for_edition(2024),
        r#"fn a() { let r#gen = [1].into_iter(); panic!("{gen:?}"); stringify!(gen); }"#,
    );
    assert_settles(
        &library(source).for_edition(2018),
        r#"fn a() {
            let gen = IntoIterator::into_iter([1]);
            panic!("{}", format_args!("{gen:?}"));
            stringify!(gen);
        }
        use ::std::convert::TryFrom; use ::std::convert::TryInto; use ::std::iter::FromIterator;"#,
    );
}

#[test]
fn one_mode_becomes_main_and_later_lines_keep_their_places() {
    let crates = TestCrates::new("modes! {\n\"first\" => a,\n\"second\" => b,\n}\nfn b() {}", "");
    let text = crates.settled(crates.graph.solution).unwrap();
    assert_same_code(
        &text,
        r#"fn main() -> std::process::ExitCode { frontier::run_mode("sum", b) } fn b() {}"#,
    );
    assert!(text.place(text.find("fn b").unwrap()).ends_with("root.rs:5"));
}

#[test]
fn a_solution_with_a_nightly_feature_is_refused() {
    let nightly = "\n#![cfg_attr(feature = \"local\", feature(never_type))] fn main() {}";
    assert!(
        TestCrates::new(nightly, "").refusal().contains("root.rs:2: `#![feature]` needs a nightly")
    );
}
