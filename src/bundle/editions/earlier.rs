//! Respells code for an earlier edition than its own.
//!
//! Most of it is done on each file, without types. The rest takes the compiler, which has lints only
//! for moving to a later edition. But where those find that two editions differ, the two differ on
//! the way back as well. They run on the pruned program, since code that is never reached may well
//! not compile in the earlier edition.

use super::{MEANING_CHANGES, changed_meaning, edition_of_change};
use crate::bundle::items::{CrateId, Sources};
use crate::bundle::oracle::Compiled;
use crate::bundle::rustc::code_of;
use crate::bundle::settle::token_edits;
use crate::bundle::text::{Edit, Text};
use crate::tokens::{is_keyword, is_mark, names_in, split_at_commas};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use std::ops::Range;

/// The traits that the prelude of 2018 lacks, each with its module and its method.
const PRELUDE: [(&str, &str, &str); 3] = [
    ("convert", "TryFrom", "try_from"),
    ("convert", "TryInto", "try_into"),
    ("iter", "FromIterator", "from_iter"),
];

/// The one method of a trait that [`import_prelude`] imports.
pub fn method_of_prelude_trait(name: &str) -> Option<&'static str> {
    PRELUDE.iter().find(|entry| entry.1 == name).map(|entry| entry.2)
}

/// Imports the traits of the later prelude into every module. Pruning drops the unused imports.
/// Unless `is_crate`, the text is a part of some module, which has its imports already.
pub fn import_prelude(text: Text, is_crate: bool, from: u32, to: u32) -> Result<Text> {
    if from <= 2018 || to > 2018 {
        return Ok(text);
    }
    let mut edits = Vec::new();
    add_imports(&text.syntax()?.items, text.len(), &mut edits);
    if !is_crate {
        edits.pop();
    }
    Ok(text.edited(edits))
}

/// `end` is the place after the last of a module's `items`. Its edit is the last one added.
fn add_imports(items: &[syn::Item], end: usize, edits: &mut Vec<Edit>) {
    let mut taken = Vec::new();
    for item in items {
        match item {
            syn::Item::Use(item) => taken.extend(names_in(item.to_token_stream())),
            syn::Item::Trait(item) => taken.push(item.ident.to_string()),
            syn::Item::Struct(item) => taken.push(item.ident.to_string()),
            syn::Item::Mod(syn::ItemMod { content: Some((braces, items)), .. }) => {
                add_imports(items, braces.span.close().byte_range().start, edits);
            }
            _ => {}
        }
    }
    let mut imports = String::from("\n");
    for (module, name, _) in PRELUDE {
        let rename = if taken.iter().any(|it| it == name) { " as _" } else { "" };
        imports += &format!("use ::std::{module}::{name}{rename};\n");
    }
    edits.push(Edit::insert(end, imports));
}

/// Respells what edition 2018 reads differently, where that can be seen without types.
pub fn respell(text: Text, from: u32, to: u32) -> Result<Text> {
    if from <= 2018 || to > 2018 {
        return Ok(text);
    }
    let edits = token_edits(&text, |before, rest, edits| match rest {
        // In 2018 a lone message is no format string, so `panic!("{x}")` would print its braces.
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..] if is_mark(bang, '!') => {
            let arguments = split_at_commas(arguments.stream());
            let message = match (name.to_string().as_str(), &arguments[..]) {
                ("panic" | "unreachable", [message]) => message,
                ("assert" | "debug_assert", [_, message]) => message,
                _ => return,
            };
            if let [TokenTree::Literal(message)] = &message[..]
                && message.to_string().contains(['{', '}'])
            {
                let formatted = format!("\"{{}}\", format_args!({message})");
                edits.push(Edit::replace(message.span().byte_range(), formatted));
            }
        }
        // The lint finds other arrays, but only in code that compiles with either meaning.
        [TokenTree::Group(array), dot, TokenTree::Ident(method), TokenTree::Group(call), ..]
            if array.delimiter() == Delimiter::Bracket
                && is_mark(dot, '.')
                && method == "into_iter"
                && before.last().is_none_or(is_before_operand) =>
        {
            edits.extend(iterate_by_value(array.span().byte_range(), call.span().byte_range().end));
        }
        _ => {}
    })?;
    Ok(text.edited(edits))
}

/// Whether brackets after `token` hold an array, rather than an index or a macro's arguments.
fn is_before_operand(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => is_keyword(word),
        TokenTree::Punct(mark) => !matches!(mark.as_char(), '!' | '?'),
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Literal(_) => false,
    }
}

/// Turns `receiver.into_iter()`, which ends at `end`, into a call that never borrows the receiver.
fn iterate_by_value(receiver: Range<usize>, end: usize) -> [Edit; 2] {
    [
        Edit::insert(receiver.start, "IntoIterator::into_iter("),
        Edit::replace(receiver.end..end, ")"),
    ]
}

/// The compiler's arguments for the lints that [`mends`] reads.
pub fn lints(sources: &Sources, edition: u32) -> Vec<String> {
    let read = sources.crates.iter().filter(|(_, krate)| !krate.text.is_empty());
    let latest = read.map(|(id, _)| sources.graph[id].edition).max().unwrap_or(edition);
    let crossed = MEANING_CHANGES.iter().filter(|(since, _)| edition < *since && *since <= latest);
    crossed.map(|(_, lint)| format!("--force-warn={lint}")).collect()
}

/// The edits to the crates' texts that give each `into_iter` its later meaning. Any other code
/// whose meaning has changed is an error.
pub fn mends(sources: &Sources, compiled: &Compiled, edition: u32) -> Result<Vec<(CrateId, Edit)>> {
    let mut calls = Vec::new();
    for finding in &compiled.diagnostics {
        let Some(since) = edition_of_change(finding) else { continue };
        let Some(origin) = compiled.origin_of(finding) else { continue };
        let Some((krate, _)) = sources.locate(&origin) else { continue };
        if sources.graph[krate].edition < since {
            continue;
        }
        match into_iter_call(finding, compiled, &sources.crates[krate].text) {
            // A macro's body is reported once for each call.
            Some(call) if calls.contains(&(krate, call.clone())) => {}
            Some(call) => calls.push((krate, call)),
            None => bail!("{}: {}", origin.place(), changed_meaning(finding, edition)),
        }
    }
    let edits = |(krate, (receiver, end))| iterate_by_value(receiver, end).map(|it| (krate, it));
    Ok(calls.into_iter().flat_map(edits).collect())
}

/// The receiver and the end of the call in a crate's `text`. The lint's suggestion to take the
/// receiver by value is the one with two parts, which are on either side of the receiver.
fn into_iter_call(
    finding: &Diagnostic,
    compiled: &Compiled,
    text: &Text,
) -> Option<(Range<usize>, usize)> {
    if !code_of(finding).ends_with("_into_iter") {
        return None;
    }
    let offset = |byte: u32| text.offset_of(&compiled.text.origin(byte as usize));
    finding.children.iter().find_map(|help| {
        let [before, after] = &help.spans[..] else { return None };
        let end = offset(after.byte_end - 1)? + 1;
        // White space has no origin, so the receiver ends at the call's dot.
        let dot = text[..end].rfind('.')?;
        Some((offset(before.byte_start)?..dot, end))
    })
}
