//! All that the bundler knows of Rust's editions.
//!
//! Under cargo each crate has an edition of its own, but a bundle is one file and has only one. So
//! a crate of another edition is rewritten to mean the same in the bundle's edition. Code that
//! cannot be made to mean the same is refused.
//!
//! Much of this rests on the compiler's *migration lints*, which `cargo fix --edition` uses too.
//! They point at code that a later edition rejects or reads differently, and most suggest a fix.
//!
//! | module | job |
//! |---|---|
//! | [`later`] | rewrites a crate for a later edition, mostly as the migration lints suggest |
//! | [`earlier`] | rewrites a crate for an earlier edition, for which the compiler has no lints |
//! | [`drops`] | finds the drops that edition 2024 moves, where the lints miss them |

pub mod drops;
pub mod earlier;
pub mod later;

use super::rustc::lint_name;
use crate::cargo::graph::{CrateGraph, CrateOrigin};
use crate::judges::{DEFAULT_EDITION, OnlineJudge};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::semver::Version;

/// A kind of code that compiles both before and in an edition, but with different meanings.
struct MeaningChange {
    /// The first edition with the new meaning.
    edition: u32,
    /// The migration lint that finds such code.
    lint: &'static str,
}

const MEANING_CHANGES: [MeaningChange; 5] = [
    // `array.into_iter()` yields values instead of references.
    MeaningChange { edition: 2021, lint: "array_into_iter" },
    // A closure that uses `a.b` captures that field instead of all of `a`.
    MeaningChange { edition: 2021, lint: "rust_2021_incompatible_closure_captures" },
    // `boxed_slice.into_iter()` yields values instead of references.
    MeaningChange { edition: 2024, lint: "boxed_slice_into_iter" },
    // An `if let` drops its temporaries before its `else` block instead of after it.
    MeaningChange { edition: 2024, lint: "if_let_rescope" },
    // A block's last expression drops its temporaries before the block's locals instead of after.
    MeaningChange { edition: 2024, lint: "tail_expr_drop_order" },
];

/// The editions to try for a bundle, best first. The list is never empty.
///
/// The solution's own edition is best if the judge offers it, because it needs the fewest changes.
/// Then comes the judge's default, and then any other edition that the judge offers and that a path
/// or git library is written in.
pub fn candidates(graph: &CrateGraph, judge: Option<&OnlineJudge>) -> Vec<u32> {
    let default = judge.and_then(|judge| judge.edition).unwrap_or(DEFAULT_EDITION);
    let offered = judge.map_or(&[2024][..], |judge| &judge.editions);
    let mut editions = vec![default];
    for package in graph.crates.values() {
        if package.origin != CrateOrigin::Registry && offered.contains(&package.edition) {
            editions.push(package.edition);
        }
    }
    let solution_edition = graph[graph.solution].edition;
    // `false` sorts before `true`.
    editions.sort_by_key(|&edition| (edition != solution_edition, edition != default, edition));
    editions.dedup();
    editions
}

/// Whether a compiler has `edition`. Edition 2024 came with Rust 1.85, and every compiler that the
/// bundler works with has the earlier ones.
pub fn is_supported_by(rustc: &Version, edition: u32) -> bool {
    edition < 2024 || rustc.minor >= 85
}

/// The compiler's arguments that switch on the migration lints for moving code `from` one edition
/// `to` another. There are none unless `to` is later.
pub fn migration_lint_arguments(from: u32, to: u32) -> impl Iterator<Item = String> {
    [2018, 2021, 2024]
        .into_iter()
        .filter(move |&edition| from < edition && edition <= to)
        .map(|edition| format!("--force-warn=rust_{edition}_compatibility"))
}

/// The edition that changes the meaning of the code that `lint` points at. `None` if the lint is
/// not about a change of meaning, or if the program could not show the difference.
///
/// The two lints on drops fire on every value of a generic type, and so on most of itertools. They
/// count only if one of their notes points at an actual destructor.
fn edition_that_changes_meaning(lint: &Diagnostic) -> Option<u32> {
    let change = MEANING_CHANGES.iter().find(|change| change.lint == lint_name(lint))?;
    let notes = lint.children.iter().filter(|child| child.level == DiagnosticLevel::Note);
    let mut destructor_files = notes.flat_map(|note| &note.spans).map(|span| &span.file_name);
    let is_observable = match change.lint {
        "if_let_rescope" => destructor_files.next().is_some(),
        // These temporaries only change places with the block's locals. Among `std`'s own types
        // that changes nothing, so the destructor must be one that the program has written.
        "tail_expr_drop_order" => destructor_files.any(|file| !is_file_of_std(file)),
        _ => true,
    };
    is_observable.then_some(change.edition)
}

fn is_file_of_std(file: &str) -> bool {
    file.starts_with("/rustc/") || file.contains("rustlib")
}

/// The reason for refusing the code that `lint` points at, with advice on how to write it instead.
fn describe_meaning_change(lint: &Diagnostic, edition: u32) -> String {
    let advice = match lint_name(lint) {
        "tail_expr_drop_order" | "if_let_rescope" => "bind the value with a `let` of its own",
        "rust_2021_incompatible_closure_captures" => "bind the field before the closure",
        _ => "call `iter()` or `IntoIterator::into_iter`",
    };
    let change = &lint.message;
    format!("the judge's edition, {edition}, gives this another meaning ({change}): {advice}")
}
