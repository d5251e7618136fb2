//! Indexes definitions: functions, constants, types, traits, `impl`s, macros and `extern` blocks.

use super::syntax::{may_have_procedural_macro, visibility};
use super::{Indexer, Location, mentions};
use crate::bundle::items::*;
use crate::cargo::graph::CrateOrigin;
use crate::tokens::has_attribute;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, ForeignItem, Ident, ImplItem, TraitItem};

impl Indexer<'_> {
    /// Adds a definition, and an item for each import, member and function body inside it.
    pub(super) fn add_definition(&mut self, mut syntax: syn::Item, location: Location) {
        let range = Some(syntax.span().byte_range());
        let imports_in_macros = self.extract_local_imports(&mut syntax, location);
        let Header { mut kind, name, visibility } = header_of(&syntax, location);
        let members = match kind {
            Kind::SideEffect => Vec::new(),
            _ => extract_members(&mut syntax),
        };
        if let Kind::Impl(block) = &mut kind
            && let syn::Item::Impl(remainder) = &syntax
        {
            block.has_only_members = remainder.trait_.is_none() && remainder.items.is_empty();
        }

        // What was extracted is gone from `syntax`, so its names do not count as the definition's.
        let item = Item { visibility, ..location.new_item(kind, &name, range) };
        let id = self.add_with_code(location, item, &syntax);
        for Member { name, takes_self, code } in members {
            let range = Some(code.span().byte_range());
            let item = location.new_item(Kind::Member { takes_self }, &name, range);
            self.add_with_code(location, Item { parent: id, ..item }, &code);
        }
        match &syntax {
            syn::Item::Macro(_) => {
                self.sources.crates[self.krate].macros.entry(name).or_default().push(id);
            }
            syn::Item::ForeignMod(block) => self.add_foreign_items(id, block, location),
            _ => {}
        }
        self.add_imports_in_macros(id, &imports_in_macros, location);
    }

    /// Adds `item` with the mentions in `code`. Each function body that can be dropped on its own
    /// becomes a separate item, with its own mentions.
    pub(super) fn add_with_code(
        &mut self,
        location: Location,
        item: Item,
        code: &impl ToTokens,
    ) -> ItemId {
        let (mentions, bodies) = mentions::with_separate_bodies(code);
        let parent = self.add(location, Item { mentions, ..item });
        // The bodies in generated code are already listed where they are written.
        if location.is_in_text() {
            for mentions::Body { fn_offset, name, range, mentions } in bodies {
                let item = location.new_item(Kind::Body { fn_offset, name }, "", Some(range));
                let body = self.add(location, Item { parent, mentions, ..item });
                self.sources[parent].parts.push(body);
            }
        }
        parent
    }

    /// Adds the functions and statics that the `extern` block `id` declares.
    fn add_foreign_items(&mut self, id: ItemId, block: &syn::ItemForeignMod, location: Location) {
        for foreign_item in &block.items {
            let (name, written_visibility) = match foreign_item {
                ForeignItem::Fn(function) => (&function.sig.ident, &function.vis),
                ForeignItem::Static(variable) => (&variable.ident, &variable.vis),
                _ => continue,
            };
            let item = Item {
                parent: id,
                visibility: visibility(written_visibility),
                ..location.new_item(Kind::Value, &name.unraw().to_string(), None)
            };
            self.add(location, item);
        }
        // The user's own code may call the C library that `std` links, which the judge has too.
        // A published crate, or one that links C code, may need any other library.
        let package = &self.sources.graph[self.krate];
        if package.links_to_c || package.origin == CrateOrigin::Registry {
            let at = self.sources[id].start();
            self.sources[id].refusal =
                Some(Refusal { at, reason: "C code cannot be bundled".into() });
        }
    }
}

/// The fields of an [`Item`] that depend on which sort of definition it is.
struct Header {
    kind: Kind,
    name: String,
    visibility: Visibility,
}

fn header_of(syntax: &syn::Item, location: Location) -> Header {
    let named = |kind, name: &Ident, written_visibility| Header {
        kind,
        name: name.unraw().to_string(),
        visibility: visibility(written_visibility),
    };
    let unnamed = |kind| Header { kind, name: String::new(), visibility: Visibility::Private };
    let plain_type = || Kind::Type { variants: Vec::new() };
    match syntax {
        syn::Item::Fn(item) => named(kind_of_value(&item.attrs), &item.sig.ident, &item.vis),
        syn::Item::Static(item) => named(kind_of_value(&item.attrs), &item.ident, &item.vis),
        syn::Item::Const(item) if item.ident != "_" => named(Kind::Value, &item.ident, &item.vis),
        syn::Item::Type(item) => named(Kind::Alias, &item.ident, &item.vis),
        syn::Item::Struct(item) => named(plain_type(), &item.ident, &item.vis),
        syn::Item::Union(item) => named(plain_type(), &item.ident, &item.vis),
        syn::Item::Enum(item) => {
            let variants = item.variants.iter().map(|variant| variant.ident.unraw().to_string());
            named(Kind::Type { variants: variants.collect() }, &item.ident, &item.vis)
        }
        syn::Item::Trait(item) => {
            named(Kind::Trait { members: member_names(item) }, &item.ident, &item.vis)
        }
        syn::Item::Impl(item) if !may_have_procedural_macro(&item.attrs) => {
            unnamed(Kind::Impl(describe_impl(item)))
        }
        syn::Item::Macro(syn::ItemMacro { ident: Some(name), attrs, mac, .. }) => {
            let kind = Kind::Macro(Macro {
                is_exported: has_attribute(attrs, "macro_export"),
                name_range: location.is_in_text().then(|| name.span().byte_range()),
                scope: location.macro_scope,
                rules: mac.tokens.clone(),
            });
            Header { kind, name: name.unraw().to_string(), visibility: Visibility::Public }
        }
        syn::Item::ForeignMod(_) => unnamed(Kind::Value),
        _ => unnamed(Kind::SideEffect),
    }
}

/// The kind of a function or static with these attributes.
fn kind_of_value(attributes: &[Attribute]) -> Kind {
    /// These let the linker or the runtime use an item that no code names. `unsafe` stands for
    /// `#[unsafe(no_mangle)]` and the like.
    const LINKER_ATTRIBUTES: [&str; 6] =
        ["export_name", "global_allocator", "link_section", "no_mangle", "unsafe", "used"];
    if LINKER_ATTRIBUTES.iter().any(|name| has_attribute(attributes, name)) {
        Kind::SideEffect
    } else {
        Kind::Value
    }
}

/// The names of a trait's functions and constants, or `None` if a macro may generate more.
fn member_names(definition: &syn::ItemTrait) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for member in &definition.items {
        match member {
            TraitItem::Fn(function) => names.push(function.sig.ident.unraw().to_string()),
            TraitItem::Const(constant) => names.push(constant.ident.unraw().to_string()),
            TraitItem::Type(_) => {}
            _ => return None,
        }
    }
    Some(names)
}

/// Reads the header of an `impl`. The caller sets `has_only_members` once it has extracted those.
fn describe_impl(block: &syn::ItemImpl) -> Impl {
    let is_generic_parameter = |path: &Mention| {
        block.generics.type_params().any(|parameter| parameter.ident == path.segments[0])
    };
    let mut subjects = mentions::of(&block.self_ty).paths;
    subjects.retain(|path| !is_generic_parameter(path));
    let mut type_arguments = Vec::new();
    let mut trait_path = None;
    if let Some((implemented_trait, _)) = &block.trait_ {
        let paths = mentions::of(implemented_trait).paths;
        trait_path = paths.first().cloned();
        subjects.extend(paths.into_iter().filter(|path| !is_generic_parameter(path)));
    } else if !subjects.is_empty() {
        // The first path is the type itself.
        type_arguments = subjects.split_off(1);
    }
    Impl { subjects, type_arguments, has_only_members: false, trait_path }
}

/// The source of a [`Kind::Member`].
struct Member {
    name: String,
    takes_self: bool,
    code: TokenStream,
}

impl Member {
    fn function(signature: &syn::Signature, code: &impl ToTokens) -> Self {
        Self {
            name: signature.ident.unraw().to_string(),
            takes_self: signature.receiver().is_some(),
            code: code.to_token_stream(),
        }
    }

    fn constant(constant: &syn::ImplItemConst) -> Self {
        Self {
            name: constant.ident.unraw().to_string(),
            takes_self: false,
            code: constant.to_token_stream(),
        }
    }
}

/// Removes and returns the members that `syntax` compiles without: a trait's provided methods, or
/// the functions and constants of an inherent `impl`.
fn extract_members(syntax: &mut syn::Item) -> Vec<Member> {
    let mut members = Vec::new();
    match syntax {
        syn::Item::Trait(definition) => {
            for item in std::mem::take(&mut definition.items) {
                match item {
                    TraitItem::Fn(function) if function.default.is_some() => {
                        members.push(Member::function(&function.sig, &function));
                    }
                    other => definition.items.push(other),
                }
            }
        }
        syn::Item::Impl(block) if block.trait_.is_none() => {
            for item in std::mem::take(&mut block.items) {
                match item {
                    ImplItem::Fn(function) => {
                        members.push(Member::function(&function.sig, &function));
                    }
                    ImplItem::Const(constant) => members.push(Member::constant(&constant)),
                    other => block.items.push(other),
                }
            }
        }
        _ => {}
    }
    members
}
