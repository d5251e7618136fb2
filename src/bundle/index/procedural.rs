//! Indexes a crate of procedural macros. None of them can be bundled, so only their names are read,
//! in order to explain the refusal if one is used.

use super::Indexer;
use crate::bundle::items::*;
use crate::bundle::text::Text;
use anyhow::Result;
use proc_macro2::TokenStream;

impl Indexer<'_> {
    pub(super) fn add_procedural_macros(&mut self) -> Result<()> {
        let syntax = Text::read(&self.sources.graph[self.krate].root)?.syntax()?;
        let root = self.root_location();
        self.sources[root.module].kind = Kind::Module { start: None };
        for ProceduralMacro { name, usage } in syntax.items.iter().filter_map(procedural_macro) {
            let kind = Kind::Macro(Macro {
                is_exported: true,
                name_range: None,
                scope: root.module,
                rules: TokenStream::new(),
            });
            let reason = format!(
                "`{usage}` is a procedural macro, which cannot be bundled: write out what it makes"
            );
            let refusal = Some(Refusal { at: None, reason });
            let item = root.new_item(kind, &name, None);
            self.add(root, Item { visibility: Visibility::Public, refusal, ..item });
        }
        Ok(())
    }
}

struct ProceduralMacro {
    name: String,
    /// How a user writes the macro: `name!`, `#[name]` or `#[derive(Name)]`.
    usage: String,
}

/// The procedural macro that `item` defines, if it defines one.
fn procedural_macro(item: &syn::Item) -> Option<ProceduralMacro> {
    let syn::Item::Fn(function) = item else { return None };
    function.attrs.iter().find_map(|attribute| {
        let name = function.sig.ident.to_string();
        match attribute.path().get_ident()?.to_string().as_str() {
            "proc_macro" => Some(ProceduralMacro { usage: format!("{name}!"), name }),
            "proc_macro_attribute" => Some(ProceduralMacro { usage: format!("#[{name}]"), name }),
            "proc_macro_derive" => {
                // A derive macro takes its name from the attribute, and not from the function.
                let arguments = attribute.meta.require_list().ok()?.tokens.clone();
                let name = arguments.into_iter().next()?.to_string();
                Some(ProceduralMacro { usage: format!("#[derive({name})]"), name })
            }
            _ => None,
        }
    })
}
