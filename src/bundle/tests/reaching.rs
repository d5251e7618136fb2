//! Tests of indexing and marking: which items are kept, and which code is refused.

use super::TestCrates;

/// A library, and a solution whose `main` has this body.
fn calling(main: &str, library: &str) -> TestCrates {
    TestCrates::new(&format!("fn main() {{ {main} }}"), library)
}

#[test]
fn what_main_can_reach_stays_and_the_rest_goes() {
    for (main, stays, goes) in [
        ("lib::f();", "pub fn f() { g() } fn g() {}", "pub fn h() { g() }"),
        ("lib::S.f();", "pub struct S; impl S { pub fn f(&self) {} }", "impl S { fn g(&self) {} }"),
        (
            "lib::S;",
            "pub struct S; impl Drop for S { fn drop(&mut self) { f() } } fn f() {}",
            "struct T; impl Drop for T { fn drop(&mut self) {} }",
        ),
        ("lib::f();", "macro_rules! m { ($n:ident) => { pub fn $n() {} } } m!(f);", "m!(g);"),
        (
            "lib::f();",
            "macro_rules! a { () => { 1 } } macro_rules! b { ($m:ident) => { $m!() } } pub fn f() { b!(a); }",
            "macro_rules! c { () => {} }",
        ),
        ("lib::f();", "pub fn f() {} const _: () = g(); const fn g() {}", "fn h() {}"),
        ("lib::P::f();", "pub struct P<T>(T); struct U; impl P<U> { fn f() {} }", "struct V;"),
        (
            "lib::P(lib::A).f();",
            "pub struct P<T>(pub T); pub struct A; impl P<A> { pub fn f(&self) {} }",
            "struct B; impl P<B> { pub fn f(&self) {} }",
        ),
        (
            "lib::f();",
            "pub fn f() { A.get(); } thread_local!(static A: u8 = 1);",
            "static B: u8 = 1;",
        ),
        ("lib::f();", "pub fn f() { print!(\"{N}\") } const N: u8 = 1;", "const M: u8 = 1;"),
    ] {
        let bundle = calling(main, &format!("{stays} {goes}")).bundle().unwrap();
        let (_, library) = bundle.split_once("pub mod lib {").unwrap();
        super::assert_same_code(library, &format!("{stays} }} }}"));
    }
}

#[test]
fn only_the_used_traits_of_the_later_prelude_stay() {
    let bundle = calling("u8::try_from(1);", "").for_edition(2018).bundle().unwrap();
    assert!(bundle.contains("use ::std::convert::TryFrom;") && !bundle.contains("TryInto"));
}

#[test]
fn a_module_that_a_macro_declares_is_settled_and_pruned() {
    let library =
        "macro_rules! all { () => {}; ($a:ident $($b:ident)*) => { pub mod $a; all!($($b)*); } }
        all!(first second);";
    let crates = calling("lib::second::stays();", library)
        .with_file("lib/first.rs", "pub fn goes() {}")
        .with_file("lib/second.rs", "pub fn stays() {} pub fn goes() {}");
    let bundle = crates.bundle().unwrap();
    assert!(bundle.contains("pub fn stays() {}") && !bundle.contains("goes"), "{}", &*bundle);
}

#[test]
fn what_cannot_be_bundled_is_refused_only_if_it_is_reached() {
    for (library, reason) in [
        ("\npub fn g() { env!(\"HOME\"); }", "lib/root.rs:2: `env!` reads"),
        ("include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));", "a build script wrote"),
        ("pub use unread::g; mod unread;", "the compiler read another file"),
        ("pub use m::g; #[path = \"unread.rs\"] mod m;", "the compiler read another file"),
    ] {
        let crates = |main| {
            calling(main, &format!("{library} pub fn f() {{}}"))
                .with_file("out/made.rs", "pub fn g() {}")
                .with_file("lib/unread.rs", "pub fn g() {}")
        };
        assert!(!crates("lib::f();").bundle().unwrap().contains("fn g"));
        let refusal = crates("\n\nlib::g();").refusal();
        assert!(
            refusal.contains("main/root.rs:3: this line needs code from the crate `lib`"),
            "{refusal}"
        );
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_file_that_only_the_compiler_has_read_stops_the_bundle() {
    let refusal = calling("lib::f();", "pub fn f() {}").with_file("lib/hidden.rs", "").refusal();
    assert!(refusal.contains("lib/hidden.rs, but the bundler cannot find"), "{refusal}");
}

#[test]
fn a_macro_that_means_something_else_in_the_solution_is_refused_there() {
    for code in [r#"cfg!(feature = "local")"#, r#"env!("CARGO_PKG_NAME")"#] {
        let library = format!(
            "#[macro_export] macro_rules! m {{ () => {{\n{code} }} }} pub fn f() {{ m!(); }}"
        );
        assert!(calling("lib::f();", &library).bundle().is_ok());
        let refusal = calling("lib::f();\n\nlib::m!();", &library).refusal();
        assert!(refusal.contains("main/root.rs:3: this line needs code from"), "{refusal}");
        assert!(refusal.contains("lib/root.rs:2: this `cfg` or `env!` has one value"), "{refusal}");
    }
}
