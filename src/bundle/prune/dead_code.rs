//! Finds *dead* library code: marking reaches it by name, but this machine's compiler, which knows
//! the types, generates no code for it.

use crate::bundle::items::*;
use crate::bundle::resolve::Resolver;
use crate::bundle::text::Text;
use std::collections::{BTreeSet, HashSet};

/// The dead function bodies in the libraries. `lines_with_code` are the lines of `printed` on which
/// a compiled function starts. A function is dead if none of its lines is among them.
pub fn bodies(
    sources: &Sources,
    kept: &ItemSet,
    printed: &Text,
    lines_with_code: &[usize],
) -> ItemSet {
    let lines_with_code: BTreeSet<usize> = lines_with_code.iter().copied().collect();
    let line_breaks: Vec<_> = printed.match_indices('\n').map(|(at, _)| at).collect();
    let printed_line = |id: ItemId, offset_in_crate: usize| {
        let offset = printed.offset_of(&sources.text_of(id).origin(offset_in_crate))?;
        Some(1 + line_breaks.partition_point(|&at| at < offset))
    };
    let mut dead = ItemSet::new();
    for &id in kept {
        if let Item { kind: Kind::Body { fn_offset, .. }, range: Some(range), .. } = &sources[id]
            && !sources.is_in_solution(id)
            && let Some(first_line) = printed_line(id, *fn_offset)
            && let Some(last_line) = printed_line(id, range.end - 1)
            && lines_with_code.range(first_line..=last_line).next().is_none()
        {
            dead.insert(id);
        }
    }
    dead
}

/// The libraries' `impl`s that have only dead bodies, and that name a crate in which no function
/// runs. Dropping them can drop that whole crate: without `impl FromPrimitive for Ratio<BigInt>`
/// and its like, a program that uses `Ratio<i64>` needs no big integers.
pub fn impls(resolver: &Resolver, kept: &ItemSet, dead_bodies: &ItemSet) -> ItemSet {
    let sources = resolver.sources;
    let live_bodies = kept.difference(dead_bodies).filter(|&&id| sources[id].is_body());
    let live_crates: HashSet<_> = live_bodies.map(|&id| sources[id].krate).collect();
    let names_dead_crate = |item: &Item| {
        let paths = item.mentions.paths.iter();
        let mut targets = paths.flat_map(|path| resolver.resolve(item.module, path).targets);
        targets.any(|target| !live_crates.contains(&sources[target].krate))
    };
    let is_dead_impl = |&id: &ItemId| {
        let item = &sources[id];
        matches!(item.kind, Kind::Impl(_))
            && !sources.is_in_solution(id)
            && item.parts.iter().all(|body| dead_bodies.contains(body))
            && names_dead_crate(item)
    };
    kept.iter().copied().filter(is_dead_impl).collect()
}
