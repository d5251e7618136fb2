//! A crate of procedural macros. None can be bundled, so only their names are read.

use super::Indexer;
use crate::bundle::items::*;
use crate::bundle::text::Text;
use anyhow::Result;
use proc_macro2::TokenStream;

impl Indexer<'_> {
    pub(super) fn add_procedural_macros(&mut self) -> Result<()> {
        let syntax = Text::read(&self.sources.graph[self.krate].root)?.syntax()?;
        let place = self.root_place();
        self.sources[place.module].kind = Kind::Module { start: None };
        for (name, usage) in syntax.items.iter().filter_map(procedural_macro) {
            let rules = TokenStream::new();
            let kind = Macro { is_exported: true, name_range: None, scope: place.module, rules };
            let reason = format!(
                "`{usage}` is a procedural macro, which cannot be bundled: write out what it makes"
            );
            let refusal = Some(Refusal { at: None, reason });
            let item = place.item(Kind::Macro(kind), &name, None);
            self.add(place, Item { visibility: Visibility::Public, refusal, ..item });
        }
        Ok(())
    }
}

/// Its name, and how it is written.
fn procedural_macro(item: &syn::Item) -> Option<(String, String)> {
    let syn::Item::Fn(function) = item else { return None };
    let name = function.sig.ident.to_string();
    function.attrs.iter().find_map(|attribute| match &*attribute.path().get_ident()?.to_string() {
        "proc_macro" => Some((name.clone(), format!("{name}!"))),
        "proc_macro_attribute" => Some((name.clone(), format!("#[{name}]"))),
        "proc_macro_derive" => {
            let name = attribute.meta.require_list().ok()?.tokens.clone().into_iter().next()?;
            Some((name.to_string(), format!("#[derive({name})]")))
        }
        _ => None,
    })
}
