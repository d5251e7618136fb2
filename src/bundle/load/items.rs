//! Turns syntax into items: the pieces that can be kept or dropped one by one.

use super::imports::LocalUses;
use super::{Loader, Place, mentions};
use crate::bundle::sources::*;
use quote::ToTokens;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Ident, ImplItem, TraitItem};

pub fn visibility(written: &syn::Visibility) -> Visibility {
    match written {
        syn::Visibility::Public(_) => Visibility::Public,
        syn::Visibility::Inherited => Visibility::Private,
        _ => Visibility::Crate,
    }
}

pub fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// A member that was taken out of its trait or `impl`.
struct Member {
    name: String,
    range: Range<usize>,
    mentions: Mentions,
}

impl Member {
    fn new(name: &Ident, syntax: &impl ToTokens) -> Self {
        let (name, range) = (name.unraw().to_string(), syntax.span().byte_range());
        Self { name, range, mentions: mentions::of(syntax) }
    }
}

impl Loader<'_> {
    pub(super) fn add_item(&mut self, mut syntax: syn::Item, place: Place) {
        match &syntax {
            syn::Item::Use(item) => return self.add_use(item, place, Scope::Module),
            syn::Item::ExternCrate(item) => return self.add_extern_crate(item, place),
            _ => {}
        }
        let range = syntax.span().byte_range();
        let mut local_uses = LocalUses(Vec::new());
        local_uses.visit_item_mut(&mut syntax);
        local_uses.0.iter().for_each(|(item, scope)| self.add_use(item, place, *scope));

        let (mut kind, name, visibility) = describe(&syntax);
        let members = take_members(&mut syntax);
        if let (Kind::Impl { is_whole, .. }, syn::Item::Impl(rest)) = (&mut kind, &syntax) {
            *is_whole = rest.trait_.is_some() || !rest.items.is_empty();
        }
        let is_macro = matches!(kind, Kind::Macro { .. });
        let parent = self.add(place, kind, &name, visibility, range);
        self.sources.items[parent].mentions = mentions::of(&syntax);
        if is_macro {
            self.sources.crates[self.krate].macros.entry(name).or_default().push(parent);
        }
        for Member { name, range, mentions } in members {
            let member = self.add(place, Kind::Member, &name, Visibility::Private, range);
            let member = &mut self.sources.items[member];
            (member.parent, member.mentions) = (parent, mentions);
        }
    }
}

fn describe(syntax: &syn::Item) -> (Kind, String, Visibility) {
    let named = |kind, name: &Ident, written| (kind, name.unraw().to_string(), visibility(written));
    let unnamed = |kind| (kind, String::new(), Visibility::Private);
    let is_linked = |attributes| {
        ["global_allocator", "no_mangle", "used", "unsafe"].iter().any(|name| has(attributes, name))
    };
    let value = |attributes| if is_linked(attributes) { Kind::Effect } else { Kind::Value };
    match syntax {
        syn::Item::Fn(item) => named(value(&item.attrs), &item.sig.ident, &item.vis),
        syn::Item::Static(item) => named(value(&item.attrs), &item.ident, &item.vis),
        syn::Item::Const(item) if item.ident != "_" => named(Kind::Value, &item.ident, &item.vis),
        syn::Item::Type(item) => named(Kind::Value, &item.ident, &item.vis),
        syn::Item::Struct(item) => {
            named(Kind::Type { variants: Vec::new() }, &item.ident, &item.vis)
        }
        syn::Item::Union(item) => {
            named(Kind::Type { variants: Vec::new() }, &item.ident, &item.vis)
        }
        syn::Item::Enum(item) => {
            let variants = item.variants.iter().map(|variant| variant.ident.to_string()).collect();
            named(Kind::Type { variants }, &item.ident, &item.vis)
        }
        syn::Item::Trait(item) => {
            let members = item.items.iter().filter_map(|member| match member {
                TraitItem::Fn(member) => Some(member.sig.ident.unraw().to_string()),
                TraitItem::Const(member) => Some(member.ident.to_string()),
                _ => None,
            });
            named(Kind::Trait { members: members.collect() }, &item.ident, &item.vis)
        }
        syn::Item::Impl(item) => unnamed(describe_impl(item)),
        syn::Item::Macro(syn::ItemMacro { ident: Some(name), attrs, .. }) => {
            let kind = Kind::Macro {
                is_exported: has(attrs, "macro_export"),
                name_range: name.span().byte_range(),
            };
            (kind, name.unraw().to_string(), Visibility::Public)
        }
        syn::Item::Macro(_) => unnamed(Kind::Invocation),
        _ => unnamed(Kind::Effect),
    }
}

fn describe_impl(item: &syn::ItemImpl) -> Kind {
    let is_parameter = |path: &Path| {
        item.generics.type_params().any(|parameter| parameter.ident == path.segments[0])
    };
    let concrete =
        |mentions: Mentions| mentions.paths.into_iter().filter(|path| !is_parameter(path));
    let mut trait_arguments = item.trait_.iter().flat_map(|(path, _)| concrete(mentions::of(path)));
    let about =
        trait_arguments.next().into_iter().chain(concrete(mentions::of(&item.self_ty))).collect();
    Kind::Impl { about, is_whole: true, trait_arguments: trait_arguments.collect() }
}

/// Takes out a trait's provided methods, and the functions and constants of an inherent `impl`.
fn take_members(syntax: &mut syn::Item) -> Vec<Member> {
    let mut members = Vec::new();
    let mut keep_unless =
        |member: Option<Member>| member.map(|member| members.push(member)).is_none();
    match syntax {
        syn::Item::Trait(item) => item.items.retain(|member| {
            keep_unless(match member {
                TraitItem::Fn(it) if it.default.is_some() => Some(Member::new(&it.sig.ident, it)),
                _ => None,
            })
        }),
        syn::Item::Impl(item) if item.trait_.is_none() => item.items.retain(|member| {
            keep_unless(match member {
                ImplItem::Fn(it) => Some(Member::new(&it.sig.ident, it)),
                ImplItem::Const(it) => Some(Member::new(&it.ident, it)),
                _ => None,
            })
        }),
        _ => {}
    }
    members
}
