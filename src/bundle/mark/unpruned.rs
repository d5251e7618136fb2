//! Chooses the items of the *unpruned* program: the reached crates, as completely as they can be
//! compiled. The pruned program is correct if it compiles to the same code as this one.

use crate::bundle::items::*;
use crate::bundle::resolve::Resolver;
use std::collections::HashMap;

/// What the unpruned program has for the body of a function that is not reached.
#[derive(Clone, Copy, PartialEq)]
pub enum UnreachedBodies {
    Kept,
    /// Just `{panic!()}`. That is enough for a comparison, since only a signature can change the
    /// meaning of other code. There is then far less to compile, and far fewer items to leave out
    /// for what their bodies need.
    Emptied,
}

/// The `reached` items, and every other item of their crates that is available. An item is not
/// available if it is refused, is known to be `broken`, names a crate that is not reached, or needs
/// an item that is not available.
pub fn unpruned_items(
    resolver: &Resolver,
    reached: &ItemSet,
    bodies: UnreachedBodies,
    broken: &ItemSet,
) -> ItemSet {
    let sources = resolver.sources;
    let is_emptied = |id: ItemId| bodies == UnreachedBodies::Emptied && sources[id].is_body();
    let mut kept = reached.clone();
    for (id, item) in sources.items.iter() {
        let is_available = item.refusal.is_none() && !broken.contains(&id);
        if reached.contains(&sources.root_of(id)) && is_available && !is_emptied(id) {
            kept.insert(id);
        }
    }

    let mut dependents: HashMap<ItemId, Vec<ItemId>> = HashMap::new();
    for &id in kept.difference(reached) {
        let item = &sources[id];
        let mut needed = named_items(resolver, id, reached);
        needed.extend(item.parts.iter().filter(|&&part| !is_emptied(part)));
        needed.extend([item.parent, item.module]);
        for dependency in needed {
            dependents.entry(dependency).or_default().push(id);
        }
    }
    remove_dependents_of_missing_items(&mut kept, dependents);
    remove_empty_uses(sources, &mut kept, reached);
    kept
}

/// Removes each item that needs one which is not `kept`, directly or through others.
fn remove_dependents_of_missing_items(
    kept: &mut ItemSet,
    mut dependents: HashMap<ItemId, Vec<ItemId>>,
) {
    let mut missing: Vec<_> = dependents.keys().copied().filter(|id| !kept.contains(id)).collect();
    while let Some(id) = missing.pop() {
        for dependent in dependents.remove(&id).unwrap_or_default() {
            if kept.remove(&dependent) {
                missing.push(dependent);
            }
        }
    }
}

/// Removes each unreached `use`, or branch of one, that has no kept import in it.
fn remove_empty_uses(sources: &Sources, kept: &mut ItemSet, reached: &ItemSet) {
    let is_use = |id: ItemId| matches!(sources[id].kind, Kind::Use);
    kept.retain(|&id| !is_use(id) || reached.contains(&id));
    let mut needed_uses = Vec::new();
    for &id in kept.iter() {
        let mut parent = sources[id].parent;
        while is_use(parent) {
            needed_uses.push(parent);
            parent = sources[parent].parent;
        }
    }
    kept.extend(needed_uses);
}

/// The items that the paths in an item lead to or through. If it calls a macro that defines
/// functions, the paths in their `reached` bodies count too, since those bodies are not emptied.
fn named_items(resolver: &Resolver, id: ItemId, reached: &ItemSet) -> Vec<ItemId> {
    let sources = resolver.sources;
    let item = &sources[id];
    if let Kind::Import(_) = item.kind {
        return resolver.import(id).items().collect();
    }
    let mut named = Vec::new();
    for path in &item.mentions.paths {
        let resolution = resolver.resolve(item.module, path);
        named.extend(resolution.items());
        for &target in &resolution.targets {
            if !matches!(sources[target].kind, Kind::Macro(_)) {
                continue;
            }
            let bodies = sources[target].parts.iter().filter(|body| reached.contains(body));
            for path_in_body in bodies.flat_map(|&body| &sources[body].mentions.paths) {
                named.extend(resolver.resolve(item.module, path_in_body).items());
            }
        }
    }
    named
}
