//! Respells a file for a later edition than its own.

use super::{changed_meaning, edition_of_change};
use crate::bundle::findings::range_in;
use crate::bundle::rustc::code_of;
use crate::bundle::settle::{Refusal, token_edits};
use crate::bundle::text::{Edit, Text};
use crate::tokens::is_word;
use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use std::ops::Range;
use std::path::Path;

/// The first two stay warnings. The third misses `gen` in macros, so [`escape_gen`] does its work.
const IGNORED: [&str; 4] =
    ["unsafe_op_in_unsafe_fn", "static_mut_refs", "keyword_idents_2024", "unused_imports"];

/// The parts of one suggestion: a range, and what to write there.
type Suggestion = Vec<(Range<usize>, String)>;

/// Applies what the compiler's `lints` suggest for the file at `path`. Code whose meaning would
/// change, and for which there is no suggestion, is added to `refusals`.
pub fn apply_lints(
    text: &Text,
    path: &Path,
    lints: &[Diagnostic],
    edition: u32,
    refusals: &mut Vec<Refusal>,
) -> Text {
    let is_here = |span: &DiagnosticSpan| Path::new(&span.file_name) == path;
    let mut applied: Vec<Suggestion> = Vec::new();
    for lint in lints.iter().filter(|lint| !IGNORED.contains(&code_of(lint))) {
        let spans = suggested_spans(lint).filter(|spans| spans.iter().all(is_here));
        match spans.map(|spans| suggestion_in(text, spans)) {
            // A fault in a macro is reported again for each call.
            Some(new) if applied.contains(&new) => {}
            Some(new) if !applied.iter().any(|old| overlap(old, &new)) => applied.push(new),
            _ => {
                let span = lint.spans.iter().find(|span| span.is_primary && is_here(span));
                if let Some(span) = span.filter(|_| edition_of_change(lint).is_some()) {
                    let at = text.origin(range_in(text, span).start);
                    refusals.push(Refusal { at, reason: changed_meaning(lint, edition) });
                }
            }
        }
    }
    let parts = applied.into_iter().flatten();
    text.edited(parts.map(|(range, new)| Edit::replace(range, new)).collect())
}

/// The compiler's first suggestion, which keeps the meaning. It doubts those for an `if let` only
/// because the author may prefer the new order of drops.
fn suggested_spans(lint: &Diagnostic) -> Option<&[DiagnosticSpan]> {
    let is_doubted = ["if_let_rescope", "rust_2024_incompatible_pat"].contains(&code_of(lint));
    let is_usable = |span: &DiagnosticSpan| match span.suggestion_applicability {
        Some(Applicability::MachineApplicable) => true,
        Some(_) => is_doubted,
        None => false,
    };
    let mut all = lint.children.iter().map(|help| &help.spans[..]);
    all.find(|spans| !spans.is_empty() && spans.iter().all(is_usable))
}

fn suggestion_in(text: &str, spans: &[DiagnosticSpan]) -> Suggestion {
    let new_text = |span: &DiagnosticSpan| span.suggested_replacement.clone().unwrap_or_default();
    spans.iter().map(|span| (range_in(text, span), new_text(span))).collect()
}

fn overlap(first: &Suggestion, second: &Suggestion) -> bool {
    first.iter().any(|(a, _)| second.iter().any(|(b, _)| a.start < b.end && b.start < a.end))
}

/// Edition 2024 reserves the word `gen`.
pub fn escape_gen(text: Text, from: u32, to: u32) -> Result<Text> {
    if from >= 2024 || to < 2024 || !text.contains("gen") {
        return Ok(text);
    }
    let edits = token_edits(&text, |_, rest, edits| {
        if is_word(&rest[0], "gen") {
            edits.push(Edit::replace(rest[0].span().byte_range(), "r#gen"));
        }
    })?;
    Ok(text.edited(edits))
}
