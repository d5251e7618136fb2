//! Indexes macro calls in the place of items, and the items that they expand to.

use super::{Indexer, Location, mentions};
use crate::bundle::items::*;
use crate::tokens::{for_each_token, is_word, names_in};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashSet;
use syn::spanned::Spanned;

/// Lists the items that the macro call `id` generates. `expansion` is `None` if the call could not
/// be expanded, as when its macro is not in the bundle.
pub fn add_expansion(sources: &mut Sources, id: ItemId, expansion: Option<Vec<syn::Item>>) {
    let Kind::Call(call) = std::mem::replace(&mut sources[id].kind, Kind::ExpandedCall) else {
        return;
    };
    let Item { krate, module, .. } = sources[id];
    let location =
        Location { krate, module, macro_scope: call.macro_scope, generated_by: Some(id) };
    let mut indexer = Indexer { sources, krate, unused_imports: HashSet::new() };
    match expansion {
        Some(items) => indexer.add_all(items, location),
        None => indexer.add_unknown_expansion(id, &call, location),
    }
}

impl Indexer<'_> {
    pub(super) fn add_call(&mut self, syntax: syn::ItemMacro, location: Location) {
        // Calls among the arguments are listed first, so the last one is this call itself.
        let mentions = mentions::of(&syntax.mac);
        let path = mentions.calls().last().map(|(path, _)| path.clone()).unwrap_or_default();
        let call = Call {
            path,
            arguments: syntax.mac.tokens.clone(),
            depth: self.expansion_depth(location),
            macro_scope: location.macro_scope,
        };
        let item = location.new_item(Kind::Call(call), "", Some(syntax.span().byte_range()));
        self.add_with_code(location, item, &syntax);
    }

    /// How many nested macro calls generate the items at `location`.
    fn expansion_depth(&self, location: Location) -> usize {
        let outer_call = |&call: &ItemId| {
            let Item { parent, module, .. } = self.sources[call];
            (parent != module).then_some(parent)
        };
        std::iter::successors(location.generated_by, outer_call).count()
    }

    /// Assumes the most of a call that cannot be expanded: that it defines every name among its
    /// arguments, and has side effects. Only `thread_local!` is known to define just its statics.
    fn add_unknown_expansion(&mut self, id: ItemId, call: &Call, location: Location) {
        let names = if call.path.last() == "thread_local" {
            names_of_statics(call.arguments.clone())
        } else {
            self.sources[id].kind = Kind::SideEffect;
            // An item with a crate's name would hide that crate.
            let dependencies = &self.sources.crates[self.krate].dependencies;
            let mut names = names_in(call.arguments.clone());
            names.retain(|name| !dependencies.contains_key(name));
            names
        };
        for name in names {
            // The kind is `Type` because that matches both a lone name and the start of a path.
            let item = location.new_item(Kind::Type { variants: Vec::new() }, &name, None);
            self.add(location, Item { visibility: Visibility::Public, ..item });
        }
    }
}

fn names_of_statics(code: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    for_each_token(code, &mut |_, rest| {
        if let [keyword, TokenTree::Ident(name), ..] = rest
            && is_word(keyword, "static")
        {
            names.push(name.to_string());
        }
    });
    names
}
