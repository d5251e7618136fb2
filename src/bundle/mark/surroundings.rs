//! The unpruned program: all that the crates of a bundle hold.

use crate::bundle::items::*;
use crate::bundle::resolve::{Found, Resolver};
use std::collections::HashMap;
use std::iter::successors;

/// Adds to `reached` every other item of its crates, but for those that cannot be had: what is
/// refused or `broken`, what names a crate that is not reached, and what needs either. The added functions
/// are hollow unless `with_bodies`, which leaves far less to compile and far less to leave out.
pub fn around(
    resolver: &Resolver,
    reached: &ItemSet,
    with_bodies: bool,
    broken: &ItemSet,
) -> ItemSet {
    let sources = resolver.sources;
    let is_wanted = |&(id, item): &(ItemId, &Item)| {
        reached.contains(&sources.root_of(id))
            && item.refusal.is_none()
            && !broken.contains(&id)
            && (with_bodies || !item.is_body())
    };
    let mut kept: ItemSet = sources.items.iter().filter(is_wanted).map(|(id, _)| id).collect();
    kept.extend(reached);

    let mut needed_by: HashMap<ItemId, Vec<ItemId>> = HashMap::new();
    for &id in kept.difference(reached) {
        let item = &sources[id];
        let is_had = |part: &ItemId| with_bodies || !sources[*part].is_body();
        let parts = item.parts.iter().copied().filter(is_had);
        for other in
            needs(resolver, id, reached).into_iter().chain(parts).chain([item.parent, item.module])
        {
            needed_by.entry(other).or_default().push(id);
        }
    }
    let mut lost: Vec<_> = needed_by.keys().copied().filter(|id| !kept.contains(id)).collect();
    while let Some(id) = lost.pop() {
        lost.extend(needed_by.remove(&id).into_iter().flatten().filter(|it| kept.remove(it)));
    }
    // A `use` stays only for the sake of a name in it.
    let is_use = |id: &ItemId| matches!(sources[*id].kind, Kind::Use);
    kept.retain(|id| !is_use(id) || reached.contains(id));
    let owners = |&id: &ItemId| {
        successors(Some(sources[id].parent), |&id| Some(sources[id].parent)).take_while(is_use)
    };
    let uses: Vec<_> = kept.iter().flat_map(owners).collect();
    kept.extend(uses);
    kept
}

/// What an item names, itself or through the bodies of the macros that it calls.
fn needs(resolver: &Resolver, id: ItemId, reached: &ItemSet) -> Vec<ItemId> {
    let sources = resolver.sources;
    let item = &sources[id];
    let all = |found: Found| found.all().collect::<Vec<_>>();
    if let Kind::Import(_) = item.kind {
        return all(resolver.import(id));
    }
    let mut needed = Vec::new();
    for path in &item.mentions.paths {
        let found = resolver.mention(item.module, path);
        let is_macro = |&&it: &&ItemId| matches!(sources[it].kind, Kind::Macro(_));
        let bodies = found.targets.iter().filter(is_macro).flat_map(|&it| &sources[it].parts);
        let inner = bodies
            .filter(|body| reached.contains(body))
            .flat_map(|&it| &sources[it].mentions.paths);
        needed.extend(inner.flat_map(|path| all(resolver.mention(item.module, path))));
        needed.extend(found.all());
    }
    needed
}
