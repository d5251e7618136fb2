//! Rewrites a file for a later edition than its own, much as `cargo fix --edition` would.

use super::{describe_meaning_change, edition_that_changes_meaning};
use crate::bundle::findings::span_range;
use crate::bundle::rustc::lint_name;
use crate::bundle::settle::{Refusal, collect_token_edits};
use crate::bundle::text::{Edit, Text};
use crate::tokens::is_word;
use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use std::ops::Range;
use std::path::Path;

/// The lints whose suggestions are not applied.
const IGNORED_LINTS: [&str; 4] = [
    // The code that these two point at still compiles in a bundle of the later edition.
    "unsafe_op_in_unsafe_fn",
    "static_mut_refs",
    // This lint misses `gen` in macros, so `escape_gen` does its work instead.
    "keyword_idents_2024",
    // This is no migration lint. Its warnings are only read, by `Findings::unused_imports`.
    "unused_imports",
];

/// The compiler's fix for one warning. Its replacements are applied either all or not at all.
#[derive(PartialEq)]
struct Suggestion {
    replacements: Vec<Replacement>,
}

#[derive(PartialEq)]
struct Replacement {
    range: Range<usize>,
    new_text: String,
}

/// Applies what the compiler's `lints` suggest for the file at `path`, whose contents are `text`.
///
/// If the meaning of some code would change in `edition`, and no suggestion can be applied to it,
/// it is added to `refusals`.
pub fn apply_lints(
    text: &Text,
    path: &Path,
    lints: &[Diagnostic],
    edition: u32,
    refusals: &mut Vec<Refusal>,
) -> Text {
    let is_in_file = |span: &DiagnosticSpan| Path::new(&span.file_name) == path;
    let mut accepted: Vec<Suggestion> = Vec::new();
    for lint in lints.iter().filter(|lint| !IGNORED_LINTS.contains(&lint_name(lint))) {
        if let Some(spans) = suggested_spans(lint)
            && spans.iter().all(is_in_file)
        {
            let suggestion = Suggestion::new(text, spans);
            // Code in a macro's definition is reported again for each call of the macro.
            if accepted.contains(&suggestion) {
                continue;
            }
            if !accepted.iter().any(|other| other.overlaps(&suggestion)) {
                accepted.push(suggestion);
                continue;
            }
        }
        // No suggestion for this warning can be applied to this file.
        if let Some(span) = lint.spans.iter().find(|span| span.is_primary && is_in_file(span))
            && edition_that_changes_meaning(lint).is_some()
        {
            let at = text.origin(span_range(text, span).start);
            refusals.push(Refusal { at, reason: describe_meaning_change(lint, edition) });
        }
    }
    let replacements = accepted.into_iter().flat_map(|suggestion| suggestion.replacements);
    let edits = replacements.map(|Replacement { range, new_text }| Edit::replace(range, new_text));
    text.edited(edits.collect())
}

/// The spans of the first suggestion of `lint` that is safe to apply. Of several suggestions, the
/// compiler puts the one that keeps the meaning first.
fn suggested_spans(lint: &Diagnostic) -> Option<&[DiagnosticSpan]> {
    // The compiler may mark the suggestions of these lints as uncertain, although they keep the
    // meaning. For an `if let`, its only doubt is that the author may prefer the new order of
    // drops.
    let is_always_safe =
        ["if_let_rescope", "rust_2024_incompatible_pat"].contains(&lint_name(lint));
    let is_safe = |span: &DiagnosticSpan| match span.suggestion_applicability {
        Some(Applicability::MachineApplicable) => true,
        Some(_) => is_always_safe,
        None => false,
    };
    let mut suggestions = lint.children.iter().map(|help| &help.spans[..]);
    suggestions.find(|spans| !spans.is_empty() && spans.iter().all(is_safe))
}

impl Suggestion {
    fn new(text: &str, spans: &[DiagnosticSpan]) -> Self {
        let replacements = spans.iter().map(|span| Replacement {
            range: span_range(text, span),
            new_text: span.suggested_replacement.clone().unwrap_or_default(),
        });
        Self { replacements: replacements.collect() }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.ranges().any(|a| other.ranges().any(|b| a.start < b.end && b.start < a.end))
    }

    fn ranges(&self) -> impl Iterator<Item = &Range<usize>> {
        self.replacements.iter().map(|replacement| &replacement.range)
    }
}

/// Writes `gen` as `r#gen` in code that moves `from` an earlier edition `to` 2024, which reserves
/// that word.
pub fn escape_gen(text: Text, from: u32, to: u32) -> Result<Text> {
    let moves_to_2024 = from < 2024 && to >= 2024;
    if !moves_to_2024 || !text.contains("gen") {
        return Ok(text);
    }
    let edits = collect_token_edits(&text, |_, rest, edits| {
        if is_word(&rest[0], "gen") {
            edits.push(Edit::replace(rest[0].span().byte_range(), "r#gen"));
        }
    })?;
    Ok(text.edited(edits))
}
