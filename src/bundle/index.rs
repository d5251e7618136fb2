//! Lists the items in a crate's final text, with the names that each of them mentions.

mod calls;
mod imports;
mod items;
mod mentions;
mod procedural;
mod syntax;

pub use calls::add_expansion;

use super::items::*;
use super::settle::Settled;
use super::target::Target;
use super::text::Text;
use crate::cargo::graph::Graph;
use crate::tokens::has_attribute;
use anyhow::Result;
use la_arena::{Arena, ArenaMap};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// Every crate of `graph`, as yet unread.
pub fn unread(graph: &Graph, target: &Target) -> Sources {
    let mut modules: ArenaMap<CrateId, String> = ArenaMap::new();
    for (krate, package) in graph.packages.iter() {
        let mut module = package.crate_name.clone();
        while modules.values().any(|taken| *taken == module) {
            module.push('_');
        }
        modules.insert(krate, module);
    }
    // `std` offers all that `alloc` does, and needs no `extern crate`.
    let mut common = BTreeMap::new();
    for (name, real) in [("std", "std"), ("core", "core"), ("alloc", "std")] {
        common.insert(name.to_owned(), Dependency::Provided(real.to_owned()));
    }
    common.extend(modules.iter().map(|(id, it)| (private_name(it), Dependency::Bundled(id))));

    let mut sources =
        Sources { graph: graph.clone(), crates: ArenaMap::new(), items: Arena::new() };
    for (krate, module) in modules {
        let mut dependencies = common.clone();
        for (name, &id) in &graph[krate].dependencies {
            let dependency = match target.version_of(&graph[id]) {
                Some(_) => Dependency::Provided(graph[id].crate_name.clone()),
                None => Dependency::Bundled(id),
            };
            dependencies.insert(name.clone(), dependency);
        }
        // A root stands in itself, so it needs its own id before it exists.
        let root = ItemId::from_raw((sources.items.len() as u32).into());
        let place = Place { krate, module: root, macro_scope: root, maker: None };
        let item = place.item(Kind::Unread, "", None);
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

/// The name that every crate knows this one by, which stands for `$crate` when its macros expand.
pub fn private_name(module: &str) -> String {
    format!("__{module}")
}

pub fn add_crate(sources: &mut Sources, krate: CrateId, settled: &Settled) -> Result<()> {
    let Settled { text, notes } = settled;
    let syntax = text.syntax()?;
    sources.crates[krate].text = text.clone();
    let unused = notes.unused_imports.iter().filter_map(|import| text.offset_of(import)).collect();
    let mut indexer = Indexer { sources, krate, unused };
    let place = indexer.root_place();
    indexer.add_contents(syntax.items, place);

    for refusal in &notes.refusals {
        if let Some(at) = text.offset_of(&refusal.at) {
            let item = sources.item_at(krate, at).unwrap_or(place.module);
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

pub fn add_procedural_crate(sources: &mut Sources, krate: CrateId) -> Result<()> {
    Indexer { sources, krate, unused: HashSet::new() }.add_procedural_macros()
}

struct Indexer<'a> {
    sources: &'a mut Sources,
    krate: CrateId,
    /// Where the imports start that the compiler finds unused.
    unused: HashSet<usize>,
}

/// Where an item stands.
#[derive(Clone, Copy)]
struct Place {
    krate: CrateId,
    module: ItemId,
    /// The module itself or, under `#[macro_use]`, one around it.
    macro_scope: ItemId,
    /// The macro call that makes the item, which then has no text to keep, drop or change.
    maker: Option<ItemId>,
}

impl Place {
    fn item(self, kind: Kind, name: &str, range: Option<Range<usize>>) -> Item {
        Item {
            kind,
            name: name.to_owned(),
            visibility: Visibility::Private,
            krate: self.krate,
            module: self.module,
            parent: self.maker.unwrap_or(self.module),
            parts: Vec::new(),
            range: range.filter(|_| self.maker.is_none()),
            mentions: Mentions::default(),
            refusal: None,
            caller_dependent: None,
        }
    }
}

impl Indexer<'_> {
    fn root_place(&self) -> Place {
        let root = self.sources.crates[self.krate].root;
        Place { krate: self.krate, module: root, macro_scope: root, maker: None }
    }

    fn add(&mut self, place: Place, mut item: Item) -> ItemId {
        let Some(maker) = place.maker else { return self.sources.items.alloc(item) };
        // These tokens are written in the macro or in its call, and are changed there.
        for path in &mut item.mentions.paths {
            path.head = None;
        }
        let id = self.sources.items.alloc(item);
        self.sources[maker].parts.push(id);
        id
    }

    /// Adds all the items of the module that `place` is in.
    fn add_contents(&mut self, items: Vec<syn::Item>, place: Place) {
        let first = items.first().filter(|_| place.maker.is_none());
        let start = first.map(|item| item.span().byte_range().start);
        self.sources[place.module].kind = Kind::Module { start };
        self.add_all(items, place);
    }

    fn add_all(&mut self, items: Vec<syn::Item>, place: Place) {
        for item in items {
            match item {
                syn::Item::Mod(module) => self.add_module(module, place),
                syn::Item::Macro(call) if call.ident.is_none() => self.add_call(call, place),
                item => self.add_item(item, place),
            }
        }
    }

    fn add_module(&mut self, syntax: syn::ItemMod, place: Place) {
        let name = syntax.ident.unraw().to_string();
        // The span of a whole module would cost a walk over all that it holds.
        let start = syntax.attrs.iter().find(|it| matches!(it.style, syn::AttrStyle::Outer));
        let start = match (start, &syntax.vis) {
            (Some(attribute), _) => attribute.span(),
            (None, syn::Visibility::Inherited) => syntax.mod_token.span,
            (None, visibility) => visibility.span(),
        };
        let end = syntax.content.as_ref().map_or(syntax.semi.span(), |it| it.0.span.close());
        let range = start.byte_range().start..end.byte_range().end;
        let item = place.item(Kind::Module { start: None }, &name, Some(range));
        let visibility = syntax::visibility(&syntax.vis);
        let module =
            self.add(place, Item { visibility, mentions: mentions::of(&syntax.vis), ..item });
        let shares_macros = has_attribute(&syntax.attrs, "macro_use");
        let macro_scope = if shares_macros { place.macro_scope } else { module };
        let items = syntax.content.map(|(_, items)| items).unwrap_or_default();
        self.add_contents(items, Place { module, macro_scope, ..place });
    }
}
