//! Turns `use` and `extern crate` into one item for each name that they bring in.

use super::items::{has, visibility};
use super::{Loader, Place};
use crate::bundle::sources::*;
use crate::tokens::{at_every_token, is_mark};
use proc_macro2::{Delimiter, TokenTree};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Ident, UseTree};

impl Loader<'_> {
    pub(super) fn add_use(&mut self, item: &syn::ItemUse, place: Place, scope: Scope) {
        let kind =
            Kind::Use { keyword: item.use_token.span.byte_range().start, is_extern_crate: false };
        let parent = self.add(place, kind, "", visibility(&item.vis), item.span().byte_range());
        let prefix = Path { is_absolute: item.leading_colon.is_some(), ..Path::default() };
        for (name, path, is_glob) in leaves(&item.tree, prefix) {
            self.add_import(parent, &name, Import { path, is_glob, scope });
        }
    }

    /// `extern crate a as b;` is `use ::a as b;`, but for making `b` known in every module.
    pub(super) fn add_extern_crate(&mut self, item: &syn::ItemExternCrate, place: Place) {
        let (original, range) = (item.ident.to_string(), item.span().byte_range());
        let name = item.rename.as_ref().map_or(&item.ident, |(_, name)| name).to_string();
        let krate = &mut self.sources.crates[self.krate];
        let dependency = krate.dependencies.get(&original).copied().unwrap_or(Dependency::Provided);
        krate.dependencies.insert(name.clone(), dependency);
        match dependency {
            Dependency::Provided if original != "std" || name != original => {
                self.add(place, Kind::Effect, "", Visibility::Private, range);
                return;
            }
            Dependency::Provided | Dependency::Alloc => {
                return self.edit(place, Edit::remove(range));
            }
            Dependency::Bundled(library) if has(&item.attrs, "macro_use") => {
                krate.macro_uses.push(library)
            }
            Dependency::Bundled(_) | Dependency::Foreign => {}
        }
        let kind =
            Kind::Use { keyword: item.extern_token.span.byte_range().start, is_extern_crate: true };
        let parent = self.add(place, kind, "", visibility(&item.vis), range);
        let path = Path { segments: vec![original], is_absolute: true, ..Path::default() };
        let name = if dependency == Dependency::Foreign { "_" } else { &name };
        self.add_import(parent, name, Import { path, is_glob: false, scope: Scope::Module });
    }

    fn add_import(&mut self, parent: ItemId, name: &str, import: Import) {
        let Item { file, module, visibility, .. } = self.sources[parent];
        let visibility = if import.scope == Scope::Macro { Visibility::Crate } else { visibility };
        let import = self.add(Place { file, module }, Kind::Import(import), name, visibility, 0..0);
        self.sources.items[import].parent = parent;
    }
}

/// Each name that a `use` binds, with its path and whether it is a glob.
fn leaves(tree: &UseTree, prefix: Path) -> Vec<(String, Path, bool)> {
    let with = |segment: &Ident| {
        let mut path = prefix.clone();
        if segment != "self" || path.segments.is_empty() {
            path.segments.push(segment.unraw().to_string());
        }
        path
    };
    match tree {
        UseTree::Path(step) => leaves(&step.tree, with(&step.ident)),
        UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| leaves(tree, prefix.clone())).collect()
        }
        UseTree::Glob(_) => vec![(String::new(), prefix, true)],
        UseTree::Rename(leaf) => vec![(leaf.rename.unraw().to_string(), with(&leaf.ident), false)],
        UseTree::Name(leaf) => {
            let path = with(&leaf.ident);
            vec![(path.segments[path.segments.len() - 1].clone(), path, false)]
        }
    }
}

/// Takes the `use` statements out of function bodies, and notes those in macros.
pub struct LocalUses(pub Vec<(syn::ItemUse, Scope)>);

impl VisitMut for LocalUses {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(|statement| {
            let syn::Stmt::Item(syn::Item::Use(item)) = statement else { return true };
            self.0.push((item.clone(), Scope::Function));
            false
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let is_statement_end = |token: &TokenTree| {
            is_mark(token, ';')
                || matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
        };
        at_every_token(call.tokens.clone(), &mut |before, rest| {
            if matches!(&rest[0], TokenTree::Ident(word) if word == "use") {
                let attributes = before.rsplit(is_statement_end).next().unwrap_or_default();
                let path =
                    rest.split_inclusive(|token| is_mark(token, ';')).next().unwrap_or_default();
                let statement = syn::parse2(attributes.iter().chain(path).cloned().collect());
                self.0.extend(statement.map(|item| (item, Scope::Macro)));
            }
        });
    }
}
