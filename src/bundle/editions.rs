//! All that the bundler knows of editions. A bundle is one file, so every crate in it must be
//! written in the judge's edition, and keep the meaning that it had in its own.
//!
//! | module | job |
//! |---|---|
//! | [`later`] | respells a crate for a later edition, mostly as the compiler's lints suggest |
//! | [`earlier`] | respells it for an earlier one, for which the compiler has no lints |
//! | [`drops`] | finds the destructors that edition 2024 moves and that its lints miss |

pub mod drops;
pub mod earlier;
pub mod later;

use super::rustc::code_of;
use crate::cargo::graph::{Graph, Source};
use crate::judges::{DEFAULT_EDITION, Judge};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::semver::Version;

/// The lints for code that compiles on both sides of an edition, with two meanings.
const MEANING_CHANGES: [(u32, &str); 5] = [
    (2021, "array_into_iter"),
    (2021, "rust_2021_incompatible_closure_captures"),
    (2024, "boxed_slice_into_iter"),
    (2024, "if_let_rescope"),
    (2024, "tail_expr_drop_order"),
];

/// The editions to try for a bundle, best first. The solution's own changes least. Then come the
/// judge's default, and any other that it offers and that a library of the user's is written in.
pub fn choices(graph: &Graph, judge: Option<&Judge>) -> Vec<u32> {
    let default = judge.and_then(|judge| judge.edition).unwrap_or(DEFAULT_EDITION);
    let offered = judge.map_or(&[2024][..], |judge| &judge.editions);
    let own = graph.packages.values().filter(|package| package.origin != Source::Registry);
    let mut editions: Vec<_> = own.map(|it| it.edition).filter(|it| offered.contains(it)).collect();
    editions.push(default);
    editions.sort_by_key(|&it| (it != graph[graph.solution].edition, it != default, it));
    editions.dedup();
    editions
}

pub fn is_known_to(rustc: &Version, edition: u32) -> bool {
    edition < 2024 || rustc.minor >= 85
}

/// The compiler's arguments that make it say how to move code `from` one edition `to` a later one.
pub fn migration_lints(from: u32, to: u32) -> impl Iterator<Item = String> {
    let crossed = [2018, 2021, 2024].into_iter().filter(move |&it| from < it && it <= to);
    crossed.map(|edition| format!("--force-warn=rust_{edition}_compatibility"))
}

/// The edition that gives the code another meaning, if a program could show the difference.
///
/// The lints on drops fire on every value of a generic type, and so on most of itertools. We heed
/// those that have a note which points at a destructor. A tail expression's temporaries only change
/// places with the locals. Among `std`'s own types that changes nothing, so there the destructor
/// must be one that the program has written.
fn edition_of_change(finding: &Diagnostic) -> Option<u32> {
    let &(since, lint) = MEANING_CHANGES.iter().find(|(_, lint)| *lint == code_of(finding))?;
    let notes = finding.children.iter().filter(|child| child.level == DiagnosticLevel::Note);
    let mut files = notes.flat_map(|note| &note.spans).map(|span| &span.file_name);
    let is_visible = match lint {
        "if_let_rescope" => files.next().is_some(),
        "tail_expr_drop_order" => {
            files.any(|file| !file.starts_with("/rustc/") && !file.contains("rustlib"))
        }
        _ => true,
    };
    is_visible.then_some(since)
}

/// Why the code that a lint has found is refused.
fn changed_meaning(finding: &Diagnostic, edition: u32) -> String {
    let advice = match code_of(finding) {
        "tail_expr_drop_order" | "if_let_rescope" => "bind the value with a `let` of its own",
        "rust_2021_incompatible_closure_captures" => "bind the field before the closure",
        _ => "call `iter()` or `IntoIterator::into_iter`",
    };
    let change = &finding.message;
    format!("the judge's edition, {edition}, gives this another meaning ({change}): {advice}")
}
