//! Turns `use` and `extern crate` into one item for each name that they bring in.

use super::syntax::visibility;
use super::{Indexer, Place, mentions};
use crate::bundle::items::*;
use crate::tokens::{at_every_token, has_attribute, is_mark};
use proc_macro2::TokenTree;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Ident, UseTree};

/// What all the branches of one `use` share.
#[derive(Clone, Copy)]
struct Statement {
    place: Place,
    visibility: Visibility,
}

impl Indexer<'_> {
    pub(super) fn add_use(&mut self, syntax: &syn::ItemUse, place: Place) {
        let item = place.item(Kind::Use, "", Some(syntax.span().byte_range()));
        let parent = self.add(place, Item { mentions: mentions::of(&syntax.vis), ..item });
        let start = syntax.leading_colon.map(|colons| colons.span().byte_range().start);
        let prefix = Mention {
            is_absolute: start.is_some(),
            head: start.map(|at| at..at),
            ..Mention::default()
        };
        let statement = Statement { place, visibility: visibility(&syntax.vis) };
        self.add_branch(statement, parent, &syntax.tree, prefix, None);
    }

    /// A branch is what stands between two commas: `a::{b, c::d}` has two, and is one itself.
    fn add_branch(
        &mut self,
        statement: Statement,
        parent: ItemId,
        mut tree: &UseTree,
        mut path: Mention,
        range: Option<Range<usize>>,
    ) {
        let Statement { place, visibility } = statement;
        let start = match &path.head {
            Some(leading_colons) if path.segments.is_empty() => leading_colons.start,
            _ => tree.span().byte_range().start,
        };
        let is_first = path.segments.is_empty();
        let follow = |path: &mut Mention, segment: &Ident| {
            if path.segments.is_empty() {
                path.head = Some(start..segment.span().byte_range().end);
            }
            if segment != "self" || path.segments.is_empty() {
                path.segments.push(segment.unraw().to_string());
            }
        };
        while let UseTree::Path(step) = tree {
            follow(&mut path, &step.ident);
            tree = &step.tree;
        }
        // Only the branch where the path starts has its head to change.
        let head = |path: &Mention| Mentions {
            paths: Vec::from_iter((is_first && !path.segments.is_empty()).then(|| path.clone())),
            ..Mentions::default()
        };
        let name = match tree {
            UseTree::Group(group) => {
                path.role = Role::Prefix;
                let branch = self.add(
                    place,
                    Item { parent, mentions: head(&path), ..place.item(Kind::Use, "", range) },
                );
                let ends = group.items.iter().skip(1).map(|next| next.span().byte_range().start);
                let last = group.items.pairs().next_back().map(|pair| pair.span().byte_range().end);
                for (tree, end) in group.items.iter().zip(ends.chain(last)) {
                    self.add_branch(
                        statement,
                        branch,
                        tree,
                        path.clone(),
                        Some(tree.span().byte_range().start..end),
                    );
                }
                return;
            }
            UseTree::Name(leaf) => {
                follow(&mut path, &leaf.ident);
                path.last().to_owned()
            }
            UseTree::Rename(leaf) => {
                follow(&mut path, &leaf.ident);
                leaf.rename.unraw().to_string()
            }
            UseTree::Glob(_) | UseTree::Path(_) => String::new(),
        };
        let is_glob = matches!(tree, UseTree::Glob(_));
        let is_renamed = matches!(tree, UseTree::Rename(_));
        path.role = if is_glob {
            Role::Prefix
        } else {
            Role::Imported { is_renamed, is_extern_crate: false }
        };
        let mentions = head(&path);
        // An unused import binds nothing, so nothing reaches it.
        let is_unused = place.maker.is_none() && self.unused.contains(&start);
        let (kind, name) = if is_unused {
            (Kind::Use, String::new())
        } else {
            (Kind::Import(Import { path, is_glob }), name)
        };
        self.add(place, Item { parent, visibility, mentions, ..place.item(kind, &name, range) });
    }

    /// `extern crate a as b;` is `use ::a as b;`, but that in a crate's root it makes `b` known in
    /// every module.
    pub(super) fn add_extern_crate(
        &mut self,
        syntax: &syn::ItemExternCrate,
        place: Place,
        is_local: bool,
    ) {
        let original = syntax.ident.unraw().to_string();
        let range = Some(syntax.span().byte_range());
        let name =
            syntax.rename.as_ref().map_or(&syntax.ident, |(_, name)| name).unraw().to_string();
        let krate = &mut self.sources.crates[self.krate];
        let dependency = match krate.dependencies.get(&original) {
            _ if original == "self" => Dependency::Bundled(self.krate),
            known => known.cloned().unwrap_or(Dependency::Provided(original.clone())),
        };
        krate.dependencies.entry(original.clone()).or_insert(dependency.clone());
        if place.module == krate.root && !is_local {
            krate.dependencies.insert(name.clone(), dependency.clone());
        }
        if has_attribute(&syntax.attrs, "macro_use") {
            krate.macro_uses.push(dependency.clone());
        }
        let is_provided = matches!(dependency, Dependency::Provided(_));
        let stays_as_written = is_provided && self.krate == self.sources.graph.solution;
        if !stays_as_written && place.maker.is_none() {
            let attributes = syntax.attrs.iter().filter(|it| it.path().is_ident("macro_use"));
            krate.macro_use_attributes.extend(attributes.map(|it| it.span().byte_range()));
        }
        let kind = if stays_as_written && !is_local { Kind::Effect } else { Kind::Use };
        let parent =
            self.add(place, Item { mentions: mentions::of(syntax), ..place.item(kind, "", range) });
        let role = Role::Imported { is_renamed: true, is_extern_crate: true };
        let path = Mention { is_absolute: original != "self", ..Mention::named(&original, role) };
        let item = place.item(Kind::Import(Import { path, is_glob: false }), &name, None);
        self.add(place, Item { parent, visibility: visibility(&syntax.vis), ..item });
    }

    /// Takes the imports out of an item's functions, and notes those in its macros.
    pub(super) fn add_local_imports(
        &mut self,
        syntax: &mut syn::Item,
        place: Place,
    ) -> Vec<syn::ItemUse> {
        let mut found = LocalImports::default();
        found.visit_item_mut(syntax);
        for item in found.in_functions {
            match item {
                syn::Item::Use(item) => self.add_use(&item, place),
                syn::Item::ExternCrate(item) => self.add_extern_crate(&item, place, true),
                _ => {}
            }
        }
        found.in_macros
    }
}

#[derive(Default)]
struct LocalImports {
    in_functions: Vec<syn::Item>,
    in_macros: Vec<syn::ItemUse>,
}

impl VisitMut for LocalImports {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(|statement| match statement {
            syn::Stmt::Item(item @ (syn::Item::Use(_) | syn::Item::ExternCrate(_))) => {
                self.in_functions.push(item.clone());
                false
            }
            _ => true,
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        at_every_token(call.tokens.clone(), &mut |_, rest| {
            if let [TokenTree::Ident(word), path @ ..] = rest
                && word == "use"
            {
                let path =
                    path.split_inclusive(|token| is_mark(token, ';')).next().unwrap_or_default();
                let is_own = matches!(path, [_, TokenTree::Ident(word), ..] if word == "crate");
                let tokens = rest[..1].iter().chain(&path[usize::from(is_own)..]);
                self.in_macros.extend(syn::parse2(tokens.cloned().collect()));
            }
        });
    }
}
