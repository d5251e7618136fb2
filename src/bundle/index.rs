//! The index stage: lists the items in a crate's settled text, with the names that each mentions.
//!
//! The result is a [`Sources`], whose terms [`items`](super::items) defines. Every crate starts
//! out unread ([`unread_sources`]), and is filled in by [`add_crate`] when it is needed.
//!
//! | module | job |
//! |---|---|
//! | [`items`] | adds functions, types, traits, `impl`s and macro definitions |
//! | [`imports`] | adds an item for each name in a `use` or an `extern crate` |
//! | [`calls`] | adds macro calls, and later the items that they expand to |
//! | [`procedural`] | adds the names in a crate of procedural macros |
//! | [`mentions`] | finds the names that a piece of code uses |
//! | [`bodies`] | decides which function bodies can be dropped on their own |
//! | [`syntax`] | reads visibilities and attributes |

mod bodies;
mod calls;
mod imports;
mod items;
mod mentions;
mod procedural;
mod syntax;

pub use calls::add_expansion;

use super::items::*;
use super::settle::SettledCrate;
use super::target::Target;
use super::text::Text;
use crate::cargo::graph::CrateGraph;
use crate::tokens::has_attribute;
use anyhow::Result;
use la_arena::{Arena, ArenaMap};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// Every crate of `graph`, each with an empty text and an unread root as its only item.
pub fn unread_sources(graph: &CrateGraph, target: &Target) -> Sources {
    let modules = unique_module_names(graph);
    let implicit_dependencies = implicit_dependencies(&modules);
    let mut sources =
        Sources { graph: graph.clone(), crates: ArenaMap::new(), items: Arena::new() };
    for (krate, module) in modules {
        let mut dependencies = implicit_dependencies.clone();
        for (name, &id) in &graph[krate].dependencies {
            let dependency = match target.provided_version(&graph[id]) {
                Some(_) => Dependency::Provided(graph[id].crate_name.clone()),
                None => Dependency::Bundled(id),
            };
            dependencies.insert(name.clone(), dependency);
        }
        // A root is its own module and parent, so its id is needed before it is allocated.
        let root = ItemId::from_raw((sources.items.len() as u32).into());
        let item = Location::at_root(krate, root).new_item(Kind::Unread, "", None);
        sources.items.alloc(Item { visibility: Visibility::Public, ..item });
        let unread = Crate {
            text: Text::generated("", None),
            module,
            root,
            dependencies,
            macro_uses: Vec::new(),
            macro_use_attributes: Vec::new(),
            macros: HashMap::new(),
        };
        sources.crates.insert(krate, unread);
    }
    sources
}

/// The name of each crate's module in the bundle. A second version of `rand` becomes `rand_`.
fn unique_module_names(graph: &CrateGraph) -> ArenaMap<CrateId, String> {
    let mut modules: ArenaMap<CrateId, String> = ArenaMap::new();
    for (krate, package) in graph.crates.iter() {
        let mut module = package.crate_name.clone();
        while modules.values().any(|taken| *taken == module) {
            module.push('_');
        }
        modules.insert(krate, module);
    }
    modules
}

/// The crates that every crate can name without declaring them.
fn implicit_dependencies(modules: &ArenaMap<CrateId, String>) -> BTreeMap<String, Dependency> {
    let mut dependencies = BTreeMap::new();
    // `alloc` becomes `std`, which offers all that it does and needs no `extern crate`.
    for (name, provided_name) in [("std", "std"), ("core", "core"), ("alloc", "std")] {
        dependencies.insert(name.to_owned(), Dependency::Provided(provided_name.to_owned()));
    }
    for (krate, module) in modules.iter() {
        dependencies.insert(dollar_crate_name(module), Dependency::Bundled(krate));
    }
    dependencies
}

/// The name that replaces `$crate` when another crate expands a macro of the crate in `module`.
/// Every crate can resolve this name, even one that does not depend on the macro's crate.
pub fn dollar_crate_name(module: &str) -> String {
    format!("__{module}")
}

/// Lists the items of an unread crate, and attaches to them what settling has noted about its code.
pub fn add_crate(sources: &mut Sources, krate: CrateId, settled: &SettledCrate) -> Result<()> {
    let SettledCrate { text, notes } = settled;
    let syntax = text.syntax()?;
    sources.crates[krate].text = text.clone();
    let unused_imports =
        notes.unused_imports.iter().filter_map(|import| text.offset_of(import)).collect();
    let mut indexer = Indexer { sources, krate, unused_imports };
    let root = indexer.root_location();
    indexer.add_module_contents(syntax.items, root);

    for refusal in &notes.refusals {
        if let Some(at) = text.offset_of(&refusal.at) {
            let item = sources.item_at(krate, at).unwrap_or(root.module);
            let reason = refusal.reason.clone();
            sources[item].refusal.get_or_insert(Refusal { at: Some(at), reason });
        }
    }
    for at in notes.caller_dependent.iter().filter_map(|origin| text.offset_of(origin)) {
        if let Some(item) = sources.item_at(krate, at) {
            sources[item].caller_dependent = Some(at);
        }
    }
    Ok(())
}

/// Lists the macros of an unread crate of procedural macros, each with a refusal.
pub fn add_procedural_crate(sources: &mut Sources, krate: CrateId) -> Result<()> {
    Indexer { sources, krate, unused_imports: HashSet::new() }.add_procedural_macros()
}

/// Adds the items of one crate to `sources`.
struct Indexer<'a> {
    sources: &'a mut Sources,
    krate: CrateId,
    /// The start offsets of the imports that the compiler reports as unused.
    unused_imports: HashSet<usize>,
}

/// The position in the module tree at which items are being added.
#[derive(Clone, Copy)]
struct Location {
    krate: CrateId,
    module: ItemId,
    /// The [`Macro::scope`] of a macro that is defined here: `module` itself, or an outer module if
    /// `module` has `#[macro_use]`.
    macro_scope: ItemId,
    /// The macro call that generates the items, if any. Generated items are not in the crate's
    /// text, so they have nothing to drop or rewrite.
    generated_by: Option<ItemId>,
}

impl Location {
    fn at_root(krate: CrateId, root: ItemId) -> Self {
        Self { krate, module: root, macro_scope: root, generated_by: None }
    }

    /// Whether the items here are written in the crate's text, rather than generated by a macro.
    fn is_in_text(self) -> bool {
        self.generated_by.is_none()
    }

    /// A private item at this location, which mentions nothing yet.
    fn new_item(self, kind: Kind, name: &str, range: Option<Range<usize>>) -> Item {
        Item {
            kind,
            name: name.to_owned(),
            visibility: Visibility::Private,
            krate: self.krate,
            module: self.module,
            parent: self.generated_by.unwrap_or(self.module),
            parts: Vec::new(),
            range: if self.is_in_text() { range } else { None },
            mentions: Mentions::default(),
            refusal: None,
            caller_dependent: None,
        }
    }
}

impl Indexer<'_> {
    fn root_location(&self) -> Location {
        Location::at_root(self.krate, self.sources.crates[self.krate].root)
    }

    /// Stores an item. A generated item also becomes a part of the call that generates it.
    fn add(&mut self, location: Location, mut item: Item) -> ItemId {
        let Some(call) = location.generated_by else { return self.sources.items.alloc(item) };
        // These paths are written in the macro's definition or in its call, and are rewritten there.
        for path in &mut item.mentions.paths {
            path.head = None;
        }
        let id = self.sources.items.alloc(item);
        self.sources[call].parts.push(id);
        id
    }

    /// Fills in `location.module`, of which `items` are all the items.
    fn add_module_contents(&mut self, items: Vec<syn::Item>, location: Location) {
        let start = match items.first() {
            Some(first) if location.is_in_text() => Some(first.span().byte_range().start),
            _ => None,
        };
        self.sources[location.module].kind = Kind::Module { start };
        self.add_all(items, location);
    }

    fn add_all(&mut self, items: Vec<syn::Item>, location: Location) {
        for item in items {
            match item {
                syn::Item::Mod(module) => self.add_module(module, location),
                syn::Item::Macro(call) if call.ident.is_none() => self.add_call(call, location),
                syn::Item::Use(statement) => self.add_use(&statement, location),
                syn::Item::ExternCrate(statement) => {
                    self.add_extern_crate(&statement, location, imports::Level::Module);
                }
                item => self.add_definition(item, location),
            }
        }
    }

    fn add_module(&mut self, syntax: syn::ItemMod, location: Location) {
        let name = syntax.ident.unraw().to_string();
        let item = Item {
            visibility: syntax::visibility(&syntax.vis),
            mentions: mentions::of(&syntax.vis),
            ..location.new_item(Kind::Module { start: None }, &name, Some(module_range(&syntax)))
        };
        let module = self.add(location, item);
        let has_macro_use = has_attribute(&syntax.attrs, "macro_use");
        let macro_scope = if has_macro_use { location.macro_scope } else { module };
        let items = syntax.content.map(|(_, items)| items).unwrap_or_default();
        self.add_module_contents(items, Location { module, macro_scope, ..location });
    }
}

/// The same as `module.span().byte_range()`, which would walk over every token in the module.
fn module_range(module: &syn::ItemMod) -> Range<usize> {
    let first_attribute =
        module.attrs.iter().find(|attribute| matches!(attribute.style, syn::AttrStyle::Outer));
    let start = match (first_attribute, &module.vis) {
        (Some(attribute), _) => attribute.span(),
        (None, syn::Visibility::Inherited) => module.mod_token.span,
        (None, visibility) => visibility.span(),
    };
    let end = match &module.content {
        Some((braces, _)) => braces.span.close(),
        None => module.semi.span(),
    };
    start.byte_range().start..end.byte_range().end
}
