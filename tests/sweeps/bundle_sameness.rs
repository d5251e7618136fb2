//! A bundle is the same program as cargo's build, or is not written.

use crate::support::{Scratch, assert_programs_bundle, root, run_alone, side_by_side};

#[test]
fn programs_that_tempt_a_bundler_print_the_same_in_a_bundle() {
    assert_programs_bundle("sameness", usize::MAX);
}

#[test]
fn a_comma_inside_a_mode_does_not_end_it() {
    let file = root().join("tests/programs/sameness/modes/commas.rs");
    let scratch = Scratch::new().with_solution("commas", &std::fs::read_to_string(file).unwrap());
    let modes = [("generic", 12), ("qualified", 30), ("closure", 56), ("last", 18)];
    side_by_side(modes, |(mode, product)| {
        let ran = scratch.judge(&["bundle", "commas", "--mode", mode, "--for", "kattis"]).exits(0);
        assert_eq!(run_alone(&ran.stdout, "kattis"), Ok(format!("{product}\n")), "{mode}");
    });
}

#[test]
fn a_used_import_below_a_modes_call_is_not_taken_for_an_unused_one() {
    // In the bundle, the used import moves to where the compiler has seen the unused one.
    let call = r#"frontier::modes! { "a" => a }"#;
    let main = r#"fn main() -> std::process::ExitCode { frontier::run_mode("below", a) }"#;
    let used = format!("{:width$}", "use std::cmp::max;", width = main.len() - call.len());
    let source = format!(
        r#"{call}
        {used}use std::cmp::min;
        fn a(_: &mut frontier::Input, out: &mut frontier::Output) -> frontier::Result {{
            writeln!(out, "{{}}", max(1, 2))
        }}"#
    );
    let ran = Scratch::new().with_solution("below", &source).judge(&["bundle", "below"]).exits(0);
    assert!(!ran.stdout.contains("cmp::min"));
    assert_eq!(run_alone(&ran.stdout, "any").unwrap(), "2\n");
}
