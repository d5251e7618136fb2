//! Expands the macro calls that stand in the place of items, to learn which names they define and
//! which traits they implement for which types. The bundle keeps the calls, which are shorter.

mod pattern;
mod transcribe;

use super::index;
use super::items::*;
use super::resolve::Resolver;
use super::settle::Conditions;
use crate::tokens::{at_every_token, has_attribute, is_mark, is_word};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// The compiler's own limit.
const MAX_DEPTH: usize = 128;

/// A call whose expansion has to be settled like any other text, and must take the call's place.
pub struct Unsettled {
    pub call: ItemId,
    pub made: TokenStream,
}

/// Expands every call whose macro is known, and those that they make. A call of a macro from a
/// crate that is still unread waits.
///
/// Each round expands a call or gives one up, and calls are only made down to `MAX_DEPTH`, so the
/// rounds end.
pub fn all(sources: &mut Sources) -> Vec<Unsettled> {
    let mut unsettled = Vec::new();
    while unsettled.is_empty() {
        let calls = expandable_calls(sources);
        if calls.is_empty() {
            break;
        }
        for (call, definition) in calls {
            match definition.and_then(|definition| expand(sources, call, definition)) {
                Some(items) if sources[call].range.is_some() && needs_settling(&items) => {
                    unsettled.push(Unsettled { call, made: quote!(#(#items)*) });
                }
                items => index::add_expansion(sources, call, items),
            }
        }
    }
    unsettled
}

/// Each with its macro, or with none if that is not in the bundle.
fn expandable_calls(sources: &Sources) -> Vec<(ItemId, Option<ItemId>)> {
    let mut calls =
        sources.items.iter().filter(|(_, it)| matches!(it.kind, Kind::Call(_))).peekable();
    if calls.peek().is_none() {
        return Vec::new();
    }
    let resolver = Resolver::new(sources);
    let mut found: Vec<_> = calls.map(|(call, _)| (call, macro_of(&resolver, call))).collect();
    found.retain(|(_, found)| found.is_none_or(|it| !matches!(sources[it].kind, Kind::Unread)));
    // One call may make the macro of another, so none is given up while others can be expanded.
    if found.iter().any(|(_, definition)| definition.is_some()) {
        found.retain(|(_, definition)| definition.is_some());
    }
    found
}

/// Whether the bundler must change these items themselves, and not just know of them: they declare
/// a module that has a file, or export a macro.
fn needs_settling(items: &[syn::Item]) -> bool {
    items.iter().any(|item| match item {
        syn::Item::Mod(module) => module.content.as_ref().is_none_or(|it| needs_settling(&it.1)),
        syn::Item::Macro(item) if item.ident.is_some() => {
            has_attribute(&item.attrs, "macro_export")
        }
        // One macro may hand a `mod a;` on to another.
        syn::Item::Macro(call) => {
            let mut declares_module = false;
            at_every_token(call.mac.tokens.clone(), &mut |_, rest| {
                declares_module |=
                    matches!(rest, [word, _, end, ..] if is_word(word, "mod") && is_mark(end, ';'));
            });
            declares_module
        }
        _ => false,
    })
}

/// Of several macros of one name, the last before the call counts.
fn macro_of(resolver: &Resolver, id: ItemId) -> Option<ItemId> {
    let sources = resolver.sources;
    let Kind::Call(call) = &sources[id].kind else { return None };
    let is_written = |&id: &ItemId| sources[id].range.is_some();
    let written =
        std::iter::successors(Some(id), |&id| Some(sources[id].parent)).find(is_written)?;
    let mut found = resolver.mention(sources[id].module, &call.path).targets;
    // With `local_inner_macros`, a macro's own crate is where its calls lead.
    if found.is_empty() && written != id {
        let (outer, _) = sources[written].mentions.calls().last()?;
        for caller in resolver.mention(sources[written].module, outer).targets {
            found.extend(resolver.mention(sources[caller].module, &call.path).targets);
        }
    }
    found
        .into_iter()
        .max_by_key(|&it| (!matches!(sources[it].kind, Kind::Unread), it < written, it))
}

fn expand(sources: &Sources, call: ItemId, definition: ItemId) -> Option<Vec<syn::Item>> {
    let owner = sources[definition].krate;
    let home = if sources[call].krate == owner {
        "crate".to_owned()
    } else {
        index::private_name(&sources.crates[owner].module)
    };
    let Kind::Call(Call { arguments, depth, .. }) = &sources[call].kind else { return None };
    let Kind::Macro(Macro { rules, .. }) = &sources[definition].kind else { return None };
    let known = KnownMacro { name: &sources[definition].name, rules, home: &home };
    known.items_for(arguments, *depth)
}

struct KnownMacro<'a> {
    name: &'a str,
    rules: &'a TokenStream,
    /// What `$crate` becomes.
    home: &'a str,
}

impl KnownMacro<'_> {
    /// The items that a call makes, less those that are switched off. Many macros call themselves
    /// to work through their arguments. Those calls are followed at once.
    fn items_for(&self, arguments: &TokenStream, depth: usize) -> Option<Vec<syn::Item>> {
        if depth >= MAX_DEPTH {
            return None;
        }
        let made: syn::File = syn::parse2(apply(self.rules, arguments, self.home)?).ok()?;
        // The macro's conditions are spelled out already, so no flag is needed to read them.
        let conditions = Conditions::open(Vec::new());
        let mut items = Vec::new();
        for item in made.items {
            if conditions.is_switched_off(item.to_token_stream()) {
                continue;
            }
            if let syn::Item::Macro(call) = &item
                && call.mac.path.segments.last().is_some_and(|last| last.ident == self.name)
                && let Some(inner) = self.items_for(&call.mac.tokens, depth + 1)
            {
                let attributes = &call.attrs;
                for item in inner {
                    items.push(match attributes[..] {
                        [] => item,
                        _ => syn::parse2(quote!(#(#attributes)* #item)).ok()?,
                    });
                }
            } else {
                items.push(item);
            }
        }
        Some(items)
    }
}

/// What the first rule that matches makes of `arguments`.
fn apply(rules: &TokenStream, arguments: &TokenStream, home: &str) -> Option<TokenStream> {
    let groups: Vec<_> = rules
        .clone()
        .into_iter()
        .filter_map(|token| match token {
            TokenTree::Group(group) => Some(group.stream()),
            _ => None,
        })
        .collect();
    groups.chunks_exact(2).find_map(|rule| {
        let bindings = pattern::bind(&pattern::parse(rule[0].clone()), arguments.clone())?;
        Some(transcribe::transcribe(rule[1].clone(), &bindings, home))
    })?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_matched_and_filled_in_as_the_compiler_does() {
        for (rules, arguments, made) in [
            ("(a) => {1}; ($x:ident) => {2 $x};", "b", Some("2 b")),
            (
                "($($t:ty),* $(,)?) => {$(impl A for $t {})*}",
                "u8, V<a, b>,",
                Some("impl A for u8 {} impl A for V<a, b> {}"),
            ),
            (
                "($($n:ident [$($v:literal)*]);+) => {$($($n = $v),*);+}",
                "a [1 -2]; b []",
                Some("a = 1, a = -2;"),
            ),
            (
                "($(#[$m:meta])* $v:vis fn $f:ident) => {$(#[$m])* $v $f}",
                "#[a(b)] fn g",
                Some("#[a(b)] g"),
            ),
            (
                "($e:expr => $($rest:tt)*) => {$crate::f($e * 2) $($rest)*}",
                "1 + 1 => x y",
                Some("lib::f((1 + 1) * 2) x y"),
            ),
            ("($a:tt $b:tt) => {$b}", "'a +=", Some("+=")),
            ("($($a:ident)=>*) => {$($a)&&*}", "x => y", Some("x && y")),
            (
                "($m:ident) => {macro_rules! $m { ($y:tt) => {$y} }}",
                "n",
                Some("macro_rules! n { ($y:tt) => {$y} }"),
            ),
            ("($x:ident) => {}", "1", None),
        ] {
            let squeezed = |text: String| text.replace(' ', "");
            let found = apply(&rules.parse().unwrap(), &arguments.parse().unwrap(), "lib");
            assert_eq!(
                found.map(|it| squeezed(it.to_string())),
                made.map(|it| squeezed(it.into())),
                "{rules}"
            );
        }
    }
}
