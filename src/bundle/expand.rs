//! Expands the `macro_rules!` calls that stand where items do, such as `impl_zero!(u32, u64);`.
//!
//! The index needs to know which names such a call defines, and which traits it implements for
//! which types. The expansion is normally used only for that: the bundle keeps the call, which is
//! shorter. The exceptions are described at [`UnsettledExpansion`].
//!
//! A macro is a list of rules, `(pattern) => { template };`. [`pattern`] matches a call's arguments
//! against a pattern, and [`transcribe`] fills in the template.

mod pattern;
mod transcribe;

use super::index;
use super::items::*;
use super::resolve::Resolver;
use super::settle::Conditions;
use crate::tokens::{has_attribute, is_punct, is_word, matches_anywhere};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// How deeply macro calls may nest. This is the compiler's default `recursion_limit`.
const MAX_DEPTH: usize = 128;

/// An expansion that must be settled like any other text, and then take the place of its call.
///
/// The bundler has to change such code, and not just know what it defines. Either it declares a
/// module whose file must be inlined, as a `cfg_if!` call may, or it exports a macro, which the
/// link stage must rename.
pub struct UnsettledExpansion {
    pub call: ItemId,
    /// The items that the call expands to.
    pub items: TokenStream,
}

/// A macro call that has not been expanded yet.
struct PendingCall {
    call: ItemId,
    /// The macro that is called. `None` if it is in none of the bundled crates.
    definition: Option<ItemId>,
}

/// Expands the calls in `sources`, including those that other calls make, and adds the resulting
/// items to the index. A call is left for later if its macro may be in a crate that is still
/// unread.
///
/// This stops early when it meets expansions that must be settled. The caller settles those, and
/// calls this function again.
///
/// The loop ends because each round expands a call or gives up on one, and calls nest no deeper
/// than `MAX_DEPTH`.
pub fn expand_calls(sources: &mut Sources) -> Vec<UnsettledExpansion> {
    let mut unsettled = Vec::new();
    while unsettled.is_empty() {
        let calls = calls_for_next_round(sources);
        if calls.is_empty() {
            break;
        }
        for PendingCall { call, definition } in calls {
            match definition.and_then(|definition| expand_call(sources, call, definition)) {
                // A call that another macro has made has no range, and so no text to replace.
                Some(items) if sources[call].range.is_some() && needs_settling(&items) => {
                    unsettled.push(UnsettledExpansion { call, items: quote!(#(#items)*) });
                }
                items => index::add_expansion(sources, call, items),
            }
        }
    }
    unsettled
}

/// The calls whose macros are known. If there are none, the calls to give up on.
fn calls_for_next_round(sources: &Sources) -> Vec<PendingCall> {
    let calls = sources.items.iter().filter(|(_, item)| matches!(item.kind, Kind::Call(_)));
    let calls: Vec<ItemId> = calls.map(|(id, _)| id).collect();
    if calls.is_empty() {
        return Vec::new();
    }
    let resolver = Resolver::new(sources);
    let mut pending = Vec::new();
    for call in calls {
        let definition = find_definition(&resolver, call);
        if !definition.is_some_and(|id| sources[id].is_unread()) {
            pending.push(PendingCall { call, definition });
        }
    }
    // One call may define the macro of another, so none is given up while others can be expanded.
    if pending.iter().any(|call| call.definition.is_some()) {
        pending.retain(|call| call.definition.is_some());
    }
    pending
}

/// Whether `items` declare a module that has a file, or export a macro. See [`UnsettledExpansion`].
fn needs_settling(items: &[syn::Item]) -> bool {
    items.iter().any(|item| match item {
        syn::Item::Mod(module) => match &module.content {
            Some((_, contents)) => needs_settling(contents),
            None => true,
        },
        syn::Item::Macro(definition) if definition.ident.is_some() => {
            has_attribute(&definition.attrs, "macro_export")
        }
        // One macro may pass a `mod a;` on to another.
        syn::Item::Macro(call) => matches_anywhere(call.mac.tokens.clone(), is_module_declaration),
        _ => false,
    })
}

/// Whether `tokens` start with `mod name;`.
fn is_module_declaration(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [word, _name, end, ..] if is_word(word, "mod") && is_punct(end, ';'))
}

/// The macro that a call refers to, or else the root of an unread crate that may have it.
fn find_definition(resolver: &Resolver, call: ItemId) -> Option<ItemId> {
    let sources = resolver.sources;
    let Kind::Call(Call { path, .. }) = &sources[call].kind else { return None };
    // If other macros have made this call, the one that stands in the source is the outermost.
    let mut ancestors = std::iter::successors(Some(call), |&id| Some(sources[id].parent));
    let written_call = ancestors.find(|&id| sources[id].range.is_some())?;

    let mut candidates = resolver.resolve(sources[call].module, path).targets;
    // The calls that a macro with `local_inner_macros` makes are looked up in that macro's crate.
    if candidates.is_empty() && written_call != call {
        let (outer_path, _) = sources[written_call].mentions.calls().last()?;
        for outer_macro in resolver.resolve(sources[written_call].module, outer_path).targets {
            candidates.extend(resolver.resolve(sources[outer_macro].module, path).targets);
        }
    }
    // A real macro is preferred to an unread crate. Of several macros with the same name, the last
    // one before the call counts, and items are numbered in the order of the text.
    candidates.into_iter().max_by_key(|&candidate| {
        let is_before_call = candidate < written_call;
        (!sources[candidate].is_unread(), is_before_call, candidate)
    })
}

/// The items that a call makes. `None` if it cannot be expanded to items.
fn expand_call(sources: &Sources, call: ItemId, definition: ItemId) -> Option<Vec<syn::Item>> {
    let defining_crate = sources[definition].krate;
    let crate_name = if sources[call].krate == defining_crate {
        "crate".to_owned()
    } else {
        index::dollar_crate_name(&sources.crates[defining_crate].module)
    };
    let Kind::Call(Call { arguments, depth, .. }) = &sources[call].kind else { return None };
    let Kind::Macro(Macro { rules, .. }) = &sources[definition].kind else { return None };
    let expander = Expander { name: &sources[definition].name, rules, crate_name: &crate_name };
    expander.expand(arguments, *depth)
}

/// Expands the calls of one macro.
struct Expander<'a> {
    name: &'a str,
    rules: &'a TokenStream,
    /// What `$crate` becomes.
    crate_name: &'a str,
}

impl Expander<'_> {
    /// The items that a call makes, without those that a `cfg` switches off. `depth` is the number
    /// of macro calls that it took to make this call.
    ///
    /// Many macros call themselves to work through their arguments. Those calls are expanded here
    /// at once, instead of taking a round of [`expand_calls`] each.
    fn expand(&self, arguments: &TokenStream, depth: usize) -> Option<Vec<syn::Item>> {
        if depth >= MAX_DEPTH {
            return None;
        }
        let tokens = apply_rules(self.rules, arguments, self.crate_name)?;
        let expansion: syn::File = syn::parse2(tokens).ok()?;
        // Settling has written each known condition as `all()` or `any()`, so no flags are needed.
        let conditions = Conditions::for_local_crate(Vec::new());
        let mut items = Vec::new();
        for item in expansion.items {
            if conditions.is_switched_off(item.to_token_stream()) {
                continue;
            }
            if let syn::Item::Macro(call) = &item
                && call.mac.path.segments.last().is_some_and(|last| last.ident == self.name)
                && let Some(inner_items) = self.expand(&call.mac.tokens, depth + 1)
            {
                for inner_item in inner_items {
                    items.push(with_attributes(&call.attrs, inner_item)?);
                }
            } else {
                items.push(item);
            }
        }
        Some(items)
    }
}

/// Puts the `attributes` of a macro call, such as a `#[cfg(unix)]`, on an item that the call made.
fn with_attributes(attributes: &[syn::Attribute], item: syn::Item) -> Option<syn::Item> {
    if attributes.is_empty() {
        return Some(item);
    }
    syn::parse2(quote!(#(#attributes)* #item)).ok()
}

/// Fills in the template of the first rule whose pattern matches `arguments`, with `crate_name` for
/// `$crate`. `None` if no rule matches, or if that template cannot be filled in.
fn apply_rules(
    rules: &TokenStream,
    arguments: &TokenStream,
    crate_name: &str,
) -> Option<TokenStream> {
    // Without the `=>` and `;` between them, the groups are a pattern and a template in turn.
    let mut groups = rules.clone().into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    while let Some(matcher) = groups.next()
        && let Some(template) = groups.next()
    {
        if let Some(bindings) = pattern::bind(&pattern::parse(matcher), arguments.clone()) {
            return transcribe::transcribe(template, &bindings, crate_name);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_matched_and_filled_in_as_the_compiler_does() {
        for (rules, arguments, expected) in [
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
            let without_spaces = |text: &str| text.replace(' ', "");
            let actual = apply_rules(&rules.parse().unwrap(), &arguments.parse().unwrap(), "lib");
            assert_eq!(
                actual.map(|tokens| without_spaces(&tokens.to_string())),
                expected.map(without_spaces),
                "{rules}"
            );
        }
    }
}
