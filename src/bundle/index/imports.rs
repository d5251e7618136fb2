//! Turns `use` and `extern crate` into one item for each name that they bring in, so that each
//! name can be dropped on its own.
//!
//! A *branch* is the whole tree of a `use`, or one of the trees between its braces. `use a::{b, c::d};`
//! has three: `a::{b, c::d}`, `b` and `c::d`. The first becomes a [`Kind::Use`], and is the parent of
//! the other two, which become [`Kind::Import`]s.

use super::syntax::visibility;
use super::{Indexer, Location, mentions};
use crate::bundle::items::*;
use crate::tokens::{for_each_token, has_attribute, is_punct, is_word};
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Ident, UseTree};

/// Where an `extern crate` is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    /// Among the items of a module.
    Module,
    /// Among the statements of a block, such as a function's body.
    Block,
}

/// What a branch inherits from the `use` and the branches around it.
#[derive(Clone)]
struct BranchContext {
    location: Location,
    visibility: Visibility,
    parent: ItemId,
    /// The path before the braces that hold the branch. The outermost branch has no segments here.
    prefix: Mention,
}

impl Indexer<'_> {
    pub(super) fn add_use(&mut self, syntax: &syn::ItemUse, location: Location) {
        let item = location.new_item(Kind::Use, "", Some(syntax.span().byte_range()));
        let parent = self.add(location, Item { mentions: mentions::of(&syntax.vis), ..item });
        // An empty head records where a leading `::` starts, until the first segment is known.
        let leading_colons = syntax.leading_colon.map(|colons| colons.span().byte_range().start);
        let prefix = Mention {
            is_absolute: leading_colons.is_some(),
            head: leading_colons.map(|start| start..start),
            ..Mention::default()
        };
        let visibility = visibility(&syntax.vis);
        self.add_branch(BranchContext { location, visibility, parent, prefix }, &syntax.tree, None);
    }

    /// `range` is the text to remove if the branch is dropped. The outermost branch has none,
    /// because it is dropped with the whole statement.
    fn add_branch(&mut self, context: BranchContext, tree: &UseTree, range: Option<Range<usize>>) {
        let BranchContext { location, visibility, parent, prefix } = context;
        let has_prefix = !prefix.segments.is_empty();
        let start = match &prefix.head {
            Some(leading_colons) if !has_prefix => leading_colons.start,
            _ => tree.span().byte_range().start,
        };
        let (path, ending) = path_of_branch(prefix, tree, start);
        // Linking rewrites a path's first segment, so only the branch that holds it has a mention.
        let mut mentions = Mentions::default();
        if !has_prefix && !path.segments.is_empty() {
            mentions.paths.push(path.clone());
        }

        if let UseTree::Group(group) = ending {
            let item = Item { parent, mentions, ..location.new_item(Kind::Use, "", range) };
            let parent = self.add(location, item);
            self.add_group(&BranchContext { location, visibility, parent, prefix: path }, group);
            return;
        }
        let item = if location.is_in_text() && self.unused_imports.contains(&start) {
            // An unused import is listed as binding no name, so that nothing reaches it.
            location.new_item(Kind::Use, "", range)
        } else {
            let name = match ending {
                UseTree::Name(_) => path.last().to_owned(),
                UseTree::Rename(leaf) => leaf.rename.unraw().to_string(),
                _ => String::new(),
            };
            let import = Import { path, is_glob: matches!(ending, UseTree::Glob(_)) };
            location.new_item(Kind::Import(import), &name, range)
        };
        self.add(location, Item { parent, visibility, mentions, ..item });
    }

    /// Adds the branches between a pair of braces. The range of each extends to the start of the
    /// next, so that a dropped branch takes its comma along.
    fn add_group(&mut self, context: &BranchContext, group: &syn::UseGroup) {
        let later_starts = group.items.iter().skip(1).map(|tree| tree.span().byte_range().start);
        let last_end = group.items.pairs().next_back().map(|pair| pair.span().byte_range().end);
        for (tree, end) in group.items.iter().zip(later_starts.chain(last_end)) {
            let range = tree.span().byte_range().start..end;
            self.add_branch(context.clone(), tree, Some(range));
        }
    }

    /// `extern crate a as b;` is indexed as `use ::a as b;`. In a crate's root it also makes `b`
    /// the name of a crate in every module.
    pub(super) fn add_extern_crate(
        &mut self,
        syntax: &syn::ItemExternCrate,
        location: Location,
        level: Level,
    ) {
        let crate_name = syntax.ident.unraw().to_string();
        let bound_name = match &syntax.rename {
            Some((_, rename)) => rename.unraw().to_string(),
            None => crate_name.clone(),
        };
        let krate = &mut self.sources.crates[self.krate];
        let dependency = if crate_name == "self" {
            Dependency::Bundled(self.krate)
        } else {
            let declared = krate.dependencies.get(&crate_name).cloned();
            declared.unwrap_or(Dependency::Provided(crate_name.clone()))
        };
        krate.dependencies.entry(crate_name.clone()).or_insert(dependency.clone());
        if location.module == krate.root && level == Level::Module {
            krate.dependencies.insert(bound_name.clone(), dependency.clone());
        }
        if has_attribute(&syntax.attrs, "macro_use") {
            krate.macro_uses.push(dependency.clone());
        }

        // A bundled crate is no longer extern, and a library is no longer a crate's root. So a
        // `#[macro_use]` stays valid only where the solution names a crate that the judge has.
        let is_provided = matches!(dependency, Dependency::Provided(_));
        let stays_as_written = is_provided && self.krate == self.sources.graph.solution;
        if !stays_as_written && location.is_in_text() {
            for attribute in &syntax.attrs {
                if attribute.path().is_ident("macro_use") {
                    krate.macro_use_attributes.push(attribute.span().byte_range());
                }
            }
        }

        let is_always_kept = stays_as_written && level == Level::Module;
        let kind = if is_always_kept { Kind::SideEffect } else { Kind::Use };
        let statement = location.new_item(kind, "", Some(syntax.span().byte_range()));
        let parent = self.add(location, Item { mentions: mentions::of(syntax), ..statement });

        let role = Role::Imported { is_renamed: true, is_extern_crate: true };
        let is_absolute = crate_name != "self";
        let path = Mention { is_absolute, ..Mention::named(&crate_name, role) };
        let kind = Kind::Import(Import { path, is_glob: false });
        let import = location.new_item(kind, &bound_name, None);
        self.add(location, Item { parent, visibility: visibility(&syntax.vis), ..import });
    }

    /// Removes the imports from the blocks in `syntax`, and adds them as items of their own.
    /// Returns the `use` statements inside macros, for [`Self::add_imports_in_macros`].
    pub(super) fn extract_local_imports(
        &mut self,
        syntax: &mut syn::Item,
        location: Location,
    ) -> Vec<syn::ItemUse> {
        let mut imports = LocalImports::default();
        imports.visit_item_mut(syntax);
        for item in imports.in_blocks {
            match item {
                syn::Item::Use(item) => self.add_use(&item, location),
                syn::Item::ExternCrate(item) => {
                    self.add_extern_crate(&item, location, Level::Block);
                }
                _ => {}
            }
        }
        imports.in_macros
    }

    /// Adds the `use` statements from the macro definitions and calls inside `owner`, but only so
    /// that names can be resolved through them. They have no text to drop, and the mentions of
    /// `owner` already keep what they import. So they are neither its parts nor its children.
    pub(super) fn add_imports_in_macros(
        &mut self,
        owner: ItemId,
        statements: &[syn::ItemUse],
        location: Location,
    ) {
        let part_count = self.sources[owner].parts.len();
        let first_new_item = self.sources.items.len();
        for statement in statements {
            self.add_use(statement, Location { generated_by: Some(owner), ..location });
        }
        for item in self.sources.items.values_mut().skip(first_new_item) {
            item.parent = location.module;
        }
        self.sources[owner].parts.truncate(part_count);
    }
}

/// The whole path of the branch `tree`, which follows `prefix` and starts at the offset `start`,
/// and the node that ends the branch: a name, a rename, a glob or a group.
fn path_of_branch(prefix: Mention, mut tree: &UseTree, start: usize) -> (Mention, &UseTree) {
    let mut path = prefix;
    let mut push_segment = |segment: &Ident| {
        let is_first = path.segments.is_empty();
        if is_first {
            path.head = Some(start..segment.span().byte_range().end);
        }
        // The path of `self` in `a::{self}` is just `a`.
        if is_first || segment != "self" {
            path.segments.push(segment.unraw().to_string());
        }
    };
    while let UseTree::Path(step) = tree {
        push_segment(&step.ident);
        tree = &step.tree;
    }
    path.role = match tree {
        UseTree::Name(leaf) => {
            push_segment(&leaf.ident);
            Role::Imported { is_renamed: false, is_extern_crate: false }
        }
        UseTree::Rename(leaf) => {
            push_segment(&leaf.ident);
            Role::Imported { is_renamed: true, is_extern_crate: false }
        }
        _ => Role::Prefix,
    };
    (path, tree)
}

/// Collects the imports that are nested inside one item.
#[derive(Default)]
struct LocalImports {
    /// The `use` and `extern crate` statements of blocks, which the visit removes from the syntax.
    in_blocks: Vec<syn::Item>,
    /// The `use` statements among the tokens of macro definitions and calls.
    in_macros: Vec<syn::ItemUse>,
}

impl VisitMut for LocalImports {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(|statement| match statement {
            syn::Stmt::Item(item @ (syn::Item::Use(_) | syn::Item::ExternCrate(_))) => {
                self.in_blocks.push(item.clone());
                false
            }
            _ => true,
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        for_each_token(call.tokens.clone(), &mut |_, rest| {
            if let [keyword, after @ ..] = rest
                && is_word(keyword, "use")
            {
                let mut tree =
                    after.split_inclusive(|token| is_punct(token, ';')).next().unwrap_or_default();
                // `use $crate::a;` is read as `use crate::a;`.
                if matches!(tree, [_dollar, word, ..] if is_word(word, "crate")) {
                    tree = &tree[1..];
                }
                // A statement with any other macro variable does not parse, and is skipped.
                let tokens = [keyword].into_iter().chain(tree).cloned().collect();
                if let Ok(statement) = syn::parse2(tokens) {
                    self.in_macros.push(statement);
                }
            }
        });
    }
}
