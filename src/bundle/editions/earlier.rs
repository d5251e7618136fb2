//! Rewrites code for an earlier edition than its own.
//!
//! Most of the work needs no types, and is done while a crate is settled: see [`rewrite_for_2018`]
//! and [`import_prelude`].
//!
//! The rest needs the compiler, whose lints only cover moving to a later edition. But code that
//! changes its meaning on the way from 2018 to 2021 also changes it on the way back. So the program
//! is compiled in the earlier edition with those [`lint_arguments`], and [`into_iter_fixes`] reads
//! their warnings. This is done after pruning, since code that is never reached may not compile in
//! the earlier edition.

use super::{MEANING_CHANGES, describe_meaning_change, edition_that_changes_meaning};
use crate::bundle::items::{CrateId, Sources};
use crate::bundle::oracle::Compilation;
use crate::bundle::rustc::lint_name;
use crate::bundle::settle::collect_token_edits;
use crate::bundle::text::{Edit, Text};
use crate::tokens::{is_keyword, is_punct, names_in, split_at_commas};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use quote::ToTokens;
use std::ops::Range;

/// A trait that is in the prelude of edition 2021, but not in that of 2018.
struct PreludeTrait {
    /// The module of `std` that defines the trait.
    module: &'static str,
    name: &'static str,
    /// Each of these traits has just one method.
    method: &'static str,
}

const PRELUDE_TRAITS: [PreludeTrait; 3] = [
    PreludeTrait { module: "convert", name: "TryFrom", method: "try_from" },
    PreludeTrait { module: "convert", name: "TryInto", method: "try_into" },
    PreludeTrait { module: "iter", name: "FromIterator", method: "from_iter" },
];

/// The only method of the trait `name`, if that is a trait which [`import_prelude`] imports.
pub fn method_of_prelude_trait(name: &str) -> Option<&'static str> {
    let prelude_trait = PRELUDE_TRAITS.iter().find(|candidate| candidate.name == name)?;
    Some(prelude_trait.method)
}

fn moves_back_to_2018(from: u32, to: u32) -> bool {
    from > 2018 && to <= 2018
}

/// What a text that is given to [`import_prelude`] holds.
pub enum Extent {
    WholeCrate,
    /// Some items that will be put into a module, which has its imports already.
    PartOfModule,
}

/// Imports the [`PRELUDE_TRAITS`] into every module of code that moves `from` a later edition back
/// `to` 2018. Pruning later drops the imports that are not needed.
pub fn import_prelude(text: Text, extent: Extent, from: u32, to: u32) -> Result<Text> {
    if !moves_back_to_2018(from, to) {
        return Ok(text);
    }
    let items = text.syntax()?.items;
    let mut edits = Vec::new();
    import_into_inner_modules(&items, &mut edits);
    if let Extent::WholeCrate = extent {
        edits.push(Edit::insert(text.len(), prelude_imports(&items)));
    }
    Ok(text.edited(edits))
}

/// Adds the imports at the end of each module among `items`, at any depth.
fn import_into_inner_modules(items: &[syn::Item], edits: &mut Vec<Edit>) {
    for item in items {
        if let syn::Item::Mod(syn::ItemMod { content: Some((braces, contents)), .. }) = item {
            import_into_inner_modules(contents, edits);
            let closing_brace = braces.span.close().byte_range().start;
            edits.push(Edit::insert(closing_brace, prelude_imports(contents)));
        }
    }
}

/// The `use` lines for a module that holds `items`. If the module already has something of a
/// trait's name, the trait is imported `as _`, which brings in its method without the name.
fn prelude_imports(items: &[syn::Item]) -> String {
    let mut taken_names = Vec::new();
    for item in items {
        match item {
            syn::Item::Use(item) => taken_names.extend(names_in(item.to_token_stream())),
            syn::Item::Trait(item) => taken_names.push(item.ident.to_string()),
            syn::Item::Struct(item) => taken_names.push(item.ident.to_string()),
            _ => {}
        }
    }
    let mut imports = String::from("\n");
    for PreludeTrait { module, name, .. } in PRELUDE_TRAITS {
        let rename = if taken_names.iter().any(|taken| taken == name) { " as _" } else { "" };
        imports += &format!("use ::std::{module}::{name}{rename};\n");
    }
    imports
}

/// In code that moves `from` a later edition back `to` 2018, rewrites the two things that 2018
/// reads differently and that can be found without types: `panic!("{x}")` and `[1, 2].into_iter()`.
pub fn rewrite_for_2018(text: Text, from: u32, to: u32) -> Result<Text> {
    if !moves_back_to_2018(from, to) {
        return Ok(text);
    }
    let edits = collect_token_edits(&text, |before, rest, edits| match rest {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..] if is_punct(bang, '!') => {
            edits.extend(format_panic_message(name, arguments));
        }
        // The lint finds the other arrays, but only in code that compiles with either meaning.
        [
            TokenTree::Group(array),
            dot,
            TokenTree::Ident(method),
            TokenTree::Group(arguments),
            ..,
        ] if array.delimiter() == Delimiter::Bracket
            && is_punct(dot, '.')
            && method == "into_iter"
            && before.last().is_none_or(can_precede_array) =>
        {
            let receiver = array.span().byte_range();
            let call = IntoIterCall { receiver, end: arguments.span().byte_range().end };
            edits.extend(call.take_receiver_by_value());
        }
        _ => {}
    })?;
    Ok(text.edited(edits))
}

/// In 2018, a panic's message is no format string unless arguments follow it, so `panic!("{x}")`
/// would print its braces. This edit turns it into `panic!("{}", format_args!("{x}"))`. `None` if
/// the macro call needs no such change.
fn format_panic_message(macro_name: &Ident, arguments: &Group) -> Option<Edit> {
    let arguments = split_at_commas(arguments.stream());
    let message = match (macro_name.to_string().as_str(), &arguments[..]) {
        ("panic" | "unreachable", [message]) => message,
        ("assert" | "debug_assert", [_condition, message]) => message,
        _ => return None,
    };
    let [TokenTree::Literal(message)] = &message[..] else { return None };
    if !message.to_string().contains(['{', '}']) {
        return None;
    }
    let formatted = format!("\"{{}}\", format_args!({message})");
    Some(Edit::replace(message.span().byte_range(), formatted))
}

/// Whether square brackets after `token` hold an array, as in `in [1]`. The alternatives are an
/// index, as in `a[1]`, and a macro's arguments, as in `vec![1]`.
fn can_precede_array(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => is_keyword(word),
        TokenTree::Punct(punct) => !matches!(punct.as_char(), '!' | '?'),
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Literal(_) => false,
    }
}

/// Where a call `receiver.into_iter()` stands in a text.
#[derive(PartialEq)]
struct IntoIterCall {
    receiver: Range<usize>,
    /// The offset after the closing parenthesis.
    end: usize,
}

impl IntoIterCall {
    /// The edits that turn the call into `IntoIterator::into_iter(receiver)`, which borrows the
    /// receiver in no edition.
    fn take_receiver_by_value(&self) -> [Edit; 2] {
        [
            Edit::insert(self.receiver.start, "IntoIterator::into_iter("),
            Edit::replace(self.receiver.end..self.end, ")"),
        ]
    }

    /// The call that `lint` points at, with offsets in `crate_text`. `None` if the lint is about
    /// something else, or the call cannot be found.
    fn of_lint(lint: &Diagnostic, compiled: &Compilation, crate_text: &Text) -> Option<Self> {
        if !lint_name(lint).ends_with("_into_iter") {
            return None;
        }
        let offset_in_crate =
            |byte: u32| crate_text.offset_of(&compiled.text.origin(byte as usize));
        lint.children.iter().find_map(|help| {
            // The suggestion to take the receiver by value is the one with two parts, which stand
            // on either side of the receiver.
            let [before, after] = &help.spans[..] else { return None };
            let end = offset_in_crate(after.byte_end - 1)? + 1;
            // The second part may start with white space, which the bundler has printed and which
            // has no place in the crate's text. So the receiver is taken to end at the call's dot.
            let dot = crate_text[..end].rfind('.')?;
            Some(Self { receiver: offset_in_crate(before.byte_start)?..dot, end })
        })
    }
}

/// The compiler's arguments that switch on a lint for each change of meaning between the bundle's
/// `edition` and the latest edition of any crate that has been read.
pub fn lint_arguments(sources: &Sources, edition: u32) -> Vec<String> {
    let read_crates = sources.crates.iter().filter(|(_, krate)| !krate.text.is_empty());
    let latest = read_crates.map(|(id, _)| sources.graph[id].edition).max().unwrap_or(edition);
    MEANING_CHANGES
        .iter()
        .filter(|change| edition < change.edition && change.edition <= latest)
        .map(|change| format!("--force-warn={}", change.lint))
        .collect()
}

/// The edits to the crates' texts that make each `into_iter()` mean in `edition` what it meant in
/// its crate's later edition. Any other code whose meaning has changed is an error.
///
/// `compiled` is the pruned program, compiled with the arguments from [`lint_arguments`].
pub fn into_iter_fixes(
    sources: &Sources,
    compiled: &Compilation,
    edition: u32,
) -> Result<Vec<(CrateId, Edit)>> {
    let mut calls = Vec::new();
    for lint in &compiled.diagnostics {
        let Some(changed_in) = edition_that_changes_meaning(lint) else { continue };
        let Some(origin) = compiled.origin_of(lint) else { continue };
        let Some((krate, _)) = sources.locate(&origin) else { continue };
        // A crate from before the change was written for the meaning that the bundle gives it.
        if sources.graph[krate].edition < changed_in {
            continue;
        }
        let Some(call) = IntoIterCall::of_lint(lint, compiled, &sources.crates[krate].text) else {
            bail!("{}: {}", origin.place(), describe_meaning_change(lint, edition));
        };
        // Code in a macro's definition is reported again for each call of the macro.
        let call_in_crate = (krate, call);
        if !calls.contains(&call_in_crate) {
            calls.push(call_in_crate);
        }
    }
    let mut edits = Vec::new();
    for (krate, call) in calls {
        edits.extend(call.take_receiver_by_value().map(|edit| (krate, edit)));
    }
    Ok(edits)
}
