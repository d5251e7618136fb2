//! Macro calls in the place of items, and the items that they make.

use super::{Indexer, Place, mentions};
use crate::bundle::items::*;
use crate::tokens::{at_every_token, is_word, names_in};
use proc_macro2::TokenTree;
use std::collections::HashSet;
use syn::spanned::Spanned;

/// Lists what a macro call makes. `made` is `None` where that is not known.
pub fn add_expansion(sources: &mut Sources, id: ItemId, made: Option<Vec<syn::Item>>) {
    let Kind::Call(call) = std::mem::replace(&mut sources[id].kind, Kind::Expanded) else { return };
    let Item { krate, module, .. } = sources[id];
    let place = Place { krate, module, macro_scope: call.macro_scope, maker: Some(id) };
    let mut indexer = Indexer { sources, krate, unused: HashSet::new() };
    match made {
        Some(items) => indexer.add_all(items, place),
        None => indexer.add_unknown_names(id, &call, place),
    }
}

impl Indexer<'_> {
    pub(super) fn add_call(&mut self, syntax: syn::ItemMacro, place: Place) {
        // The calls among its arguments come before it.
        let mentions = mentions::of(&syntax.mac);
        let path = mentions.calls().last().map(|(path, _)| path.clone()).unwrap_or_default();
        let maker_of = |&call: &ItemId| {
            Some(self.sources[call].parent).filter(|&it| it != self.sources[call].module)
        };
        let call = Call {
            path,
            arguments: syntax.mac.tokens.clone(),
            depth: std::iter::successors(place.maker, maker_of).count(),
            macro_scope: place.macro_scope,
        };
        let item = place.item(Kind::Call(call), "", Some(syntax.span().byte_range()));
        self.add_with_code(place, item, &syntax);
    }

    /// A macro from outside the bundle may define any name that it is given, and do anything.
    fn add_unknown_names(&mut self, id: ItemId, call: &Call, place: Place) {
        let mut names = Vec::new();
        if call.path.last() == "thread_local" {
            at_every_token(call.arguments.clone(), &mut |_, rest| match rest {
                [keyword, TokenTree::Ident(name), ..] if is_word(keyword, "static") => {
                    names.push(name.to_string())
                }
                _ => {}
            });
        } else {
            self.sources[id].kind = Kind::Effect;
            names = names_in(call.arguments.clone());
            names.retain(|name| !self.sources.crates[self.krate].dependencies.contains_key(name));
        }
        for name in names {
            let item = place.item(Kind::Type { variants: Vec::new() }, &name, None);
            self.add(place, Item { visibility: Visibility::Public, ..item });
        }
    }
}
