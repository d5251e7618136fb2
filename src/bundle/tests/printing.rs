//! Tests of linking and printing, which turn the kept items into the bundle's text.

use super::{TestCrates, print};
use crate::bundle::items::CrateId;
use crate::bundle::link::link;
use crate::bundle::print::Printer;
use crate::bundle::resolve::Resolver;

const LIBRARY: &str = r#"//! A library.

/// Gone.
#[inline]
#[must_use]
pub fn f(a: u8) -> u8 {
    // Gone too.
    let text = "// Stays.";

    crate::g(a /* Gone. */ + 1) // Gone.
}

// It goes with its function.
fn unreached() {}

pub(crate) fn g(a: u8) -> u8 {
    a
}
"#;

/// The library's part of the bundle, in the readable form.
fn readable(library: &str) -> String {
    printed_library(&crates_with(library), &[])
}

/// The library's part of the bundle, in the compact form.
fn compact(library: &str) -> String {
    let crates = crates_with(library);
    printed_library(&crates, &[crates.library()])
}

fn crates_with(library: &str) -> TestCrates {
    TestCrates::new("fn main() { lib::f(1); }", library)
}

fn printed_library(crates: &TestCrates, compacted: &[CrateId]) -> String {
    let (sources, kept) = crates.reached().unwrap();
    let bundle = print(&sources, &kept, compacted);
    let (_, library) = bundle.split_once("// The notice of lib\n").unwrap();
    library.strip_suffix("\n}\n").unwrap().to_owned()
}

#[test]
fn a_readable_library_is_as_it_was_written_less_its_comments() {
    let expected = r#"pub mod lib {
#[inline]
pub fn f(a: u8) -> u8 {
    let text = "// Stays.";

    crate::libs::lib::g(a + 1)
}

pub(in crate::libs::lib) fn g(a: u8) -> u8 {
    a
}
}"#;
    assert_eq!(readable(LIBRARY), expected);
}

#[test]
fn in_a_compact_library_tokens_that_would_merge_stay_apart() {
    for (source, expected) in [
        ("a / *p; a & &b; a && b; x < -1", "a/ *p;a& &b;a&&b;x< -1"),
        ("f(a + b); stringify!(a + b)", "f(a+b);stringify!(a + b)"),
        ("(x,); a: ::b::C; 1. ..2; t.0 .1", "(x,);a: ::b::C;1. ..2;t.0 .1"),
        (r##"r#"a " b"#; c""; c ""; b 'x'; r #x"##, r##"r#"a " b"#;c"";c "";b 'x';r #x"##),
        ("&'a mut T; for<'a> &'a T; break 'a", "&'a mut T;for<'a>&'a T;break 'a"),
        ("/// Gone.\n#[inline] #[must_use] fn f() {}", "#[inline]fn f(){}"),
        ("$(#[doc = $text:literal])* $x::a", "$(#[doc=$text:literal])*$x::a"),
    ] {
        let library = compact(&format!("pub fn f() {{ m!({source}) }}"));
        assert_eq!(library, format!("pub mod lib{{pub fn f(){{m!({expected})}}}}"));
    }
}

#[test]
fn a_library_is_compacted_only_if_the_file_would_not_fit() {
    let crates = TestCrates::new("fn main() { lib::f(1); }", LIBRARY);
    let (sources, kept) = crates.reached().unwrap();
    let links = link(&Resolver::new(&sources), &kept).unwrap();
    let printer = Printer { sources: &sources, links: &links, kept: &kept, title: "test" };
    let pasted = printer.print(&[]).unwrap().replace('\n', "\r\n").len();
    assert_eq!(printer.print_within(pasted).unwrap().1, []);
    assert_eq!(printer.print_within(pasted - 1).unwrap().1, [crates.library()]);
}

#[test]
fn each_byte_of_a_bundle_knows_its_file_and_line() {
    let crates =
        TestCrates::new("fn unreached() {}\n\nfn main() { lib::part::f(); }", "pub mod part;")
            .with_file(
                "lib/part.rs",
                "#[test]\nfn gone() {}\n/// Gone.\npub fn f() {\n    found();\n}",
            );
    let (sources, kept) = crates.reached().unwrap();
    for compacted in [&[][..], &[crates.library()]] {
        let bundle = print(&sources, &kept, compacted);
        let place = |word| bundle.place(bundle.find(word).unwrap());
        assert!(place("found").ends_with("part.rs:5"), "{}", place("found"));
        assert!(place("crate::libs").ends_with("root.rs:3"), "{}", place("crate::libs"));
    }
}

#[test]
fn a_stringified_argument_stays_as_it_was_written_or_is_refused() {
    let library = r#"pub fn f() {}
        #[macro_export] macro_rules! show { ($e:expr) => { println!("{}", stringify!($e)); $e } }"#;
    let calling = |call: &str| {
        let start = "use lib::show as s; macro_rules! outer { ($e:expr) => { lib::show!($e) } }";
        TestCrates::new(&format!("{start}\nfn main() {{ {call}; }}"), library)
    };
    for call in ["s!(lib::f())", "outer!(lib::f())"] {
        let bundle = calling(call).bundle().unwrap();
        assert!(bundle.contains(call) && bundle.contains("use crate::libs::lib as lib;"));
    }
    for call in [r#"s!(cfg!(feature = "local"))"#, r#"outer!(env!("CARGO_PKG_NAME"))"#] {
        assert!(
            calling(call).refusal().contains("root.rs:2: the bundle must rewrite this argument")
        );
    }
}
