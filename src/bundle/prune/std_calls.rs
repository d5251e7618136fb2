//! Keeps the functions that the judge's compiler may call, although they are dead code for this one.
//!
//! The bundle's own code calls the same functions under every compiler. But `std` comes with the
//! compiler, and which methods of its traits it calls changes between releases: `a.max(b)` calls
//! `cmp` in Rust 1.70, and `lt` in 1.95. The same goes for a crate of which the judge has another
//! version. So every method that implements an *outside* trait, one that is not in the bundle,
//! keeps its body, and so does all that those bodies may call. The bundler knows no types, so a
//! name counts as a call of every function with that name.

use crate::bundle::items::*;
use crate::bundle::mark::{self, Pruning};
use crate::bundle::resolve::Resolver;
use std::collections::{HashMap, HashSet};

/// What `main` reaches without the `dead` items, except that those which another compiler may need
/// are kept after all.
///
/// A body that is kept after all can bring in more `impl`s, so this repeats. The loop ends because
/// each round but the last takes an item out of `dead`.
pub fn mark_for_every_compiler(resolver: &Resolver, mut dead: ItemSet) -> ItemSet {
    let sources = resolver.sources;
    loop {
        let kept: ItemSet = mark::from_main(resolver, Pruning::Excluding(&dead)).items().collect();
        let emptied_bodies =
            dead.iter().filter(|&&id| sources[id].is_body() && kept.contains(&sources[id].parent));
        let graph = NameGraph::new(sources, kept.iter().chain(emptied_bodies).copied().collect());
        let dead_count = dead.len();
        for id in graph.reachable_from(graph.entry_points(resolver)) {
            dead.remove(&id);
        }
        if dead.len() == dead_count {
            return kept;
        }
    }
}

/// A call graph by names alone, in which an item leads to every item whose name it mentions.
struct NameGraph<'a> {
    sources: &'a Sources,
    /// The items in the bundle, and the bodies that have been emptied in it.
    items: Vec<ItemId>,
    /// For each macro's name, the names among the arguments of all its calls.
    macro_arguments: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> NameGraph<'a> {
    fn new(sources: &'a Sources, items: Vec<ItemId>) -> Self {
        let mut macro_arguments: HashMap<_, Vec<_>> = HashMap::new();
        for (path, names) in items.iter().flat_map(|&id| sources[id].mentions.calls()) {
            let arguments = macro_arguments.entry(path.last()).or_default();
            arguments.extend(names.iter().map(String::as_str));
        }
        Self { sources, items, macro_arguments }
    }

    /// The names of the functions through which code outside the bundle may call into it.
    fn entry_points(&self, resolver: &Resolver) -> Vec<&'a str> {
        let mut names = Vec::new();
        let mut called_macros = Vec::new();
        for &id in &self.items {
            let item = &self.sources[id];
            if may_implement_outside_trait(resolver, item) {
                names.extend(item.mentions.functions.iter().map(String::as_str));
                called_macros.extend(item.mentions.calls().map(|(path, _)| path.last()));
            }
            // These items hold code that is never emptied, such as constants and `const fn`s, so
            // whatever that code names may be called too.
            if matches!(item.kind, Kind::Impl(_) | Kind::Trait { .. } | Kind::SideEffect) {
                names.extend(item.mentions.words());
            }
        }
        // A macro that is called where an outside trait is implemented may generate its methods.
        names.extend(self.functions_generated_by(called_macros));
        names
    }

    /// The names of the functions that these macros define, themselves or through other macros.
    fn functions_generated_by(&self, mut macro_names: Vec<&'a str>) -> Vec<&'a str> {
        let mut functions = Vec::new();
        let mut visited = HashSet::new();
        while let Some(name) = macro_names.pop() {
            if !visited.insert(name) {
                continue;
            }
            for &id in &self.items {
                let item = &self.sources[id];
                if matches!(item.kind, Kind::Macro(_)) && item.name == name {
                    functions.extend(item.parts.iter().flat_map(|&body| self.names_of(body)));
                    macro_names.extend(item.mentions.calls().map(|(path, _)| path.last()));
                }
            }
        }
        functions
    }

    /// The items that these names may lead to, directly or not.
    fn reachable_from(&self, mut names: Vec<&'a str>) -> ItemSet {
        let mut items_by_name: HashMap<_, Vec<_>> = HashMap::new();
        for &id in &self.items {
            for name in self.names_of(id) {
                items_by_name.entry(name).or_default().push(id);
            }
        }
        let mut reached = ItemSet::new();
        while let Some(name) = names.pop() {
            for id in items_by_name.remove(name).unwrap_or_default() {
                if !reached.insert(id) {
                    continue;
                }
                let item = &self.sources[id];
                names.extend(item.mentions.words());
                if let Kind::Import(import) = &item.kind {
                    names.push(import.path.last());
                }
                // A body with a macro variable in it may call any name that the macro is given.
                if item.is_body()
                    && let Some(range) = item.range.clone()
                    && self.sources.text_of(id)[range].contains('$')
                {
                    names.extend(self.values_of_macro_variables(item.parent));
                }
            }
        }
        reached
    }

    /// The names that an item may be called by.
    fn names_of(&self, id: ItemId) -> Vec<&'a str> {
        let item = &self.sources[id];
        match &item.kind {
            Kind::Body { name: Some(name), .. } => vec![name],
            Kind::Body { name: None, .. } => self.values_of_macro_variables(item.parent),
            _ if item.name.is_empty() => Vec::new(),
            _ => vec![&item.name],
        }
    }

    /// The names that a macro variable inside `owner` may stand for. `owner` is either a macro, or
    /// an item that defines and calls one inside itself.
    fn values_of_macro_variables(&self, owner: ItemId) -> Vec<&'a str> {
        let item = &self.sources[owner];
        let mut names = self.macro_arguments.get(item.name.as_str()).cloned().unwrap_or_default();
        if !matches!(item.kind, Kind::Macro(_)) {
            names.extend(item.mentions.words());
        }
        names
    }
}

/// Whether the functions that are defined inside `item` may be the methods of an outside trait.
fn may_implement_outside_trait(resolver: &Resolver, item: &Item) -> bool {
    match &item.kind {
        Kind::Impl(Impl { trait_path: Some(path), .. }) => {
            let targets = resolver.resolve(item.module, path).targets;
            !targets.iter().any(|&id| matches!(resolver.sources[id].kind, Kind::Trait { .. }))
        }
        // An `impl` inside a function is not an item, so its trait is not known.
        Kind::Value | Kind::Member { .. } | Kind::Body { .. } | Kind::SideEffect => true,
        _ => false,
    }
}
