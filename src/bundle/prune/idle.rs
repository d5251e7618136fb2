//! The library code that names lead to, but that this machine's compiler makes no code for.

use crate::bundle::items::*;
use crate::bundle::resolve::Resolver;
use crate::bundle::text::Text;
use std::collections::{BTreeSet, HashSet};

/// The bodies in `printed` of the libraries' functions that start on none of `lines_with_code`.
pub fn bodies(
    sources: &Sources,
    kept: &ItemSet,
    printed: &Text,
    lines_with_code: &[usize],
) -> ItemSet {
    let lines_with_code: BTreeSet<_> = lines_with_code.iter().collect();
    let breaks: Vec<_> = printed.match_indices('\n').map(|(at, _)| at).collect();
    let is_idle = |&id: &ItemId| {
        let line_of = |offset| {
            let offset = printed.offset_of(&sources.text_of(id).origin(offset))?;
            Some(1 + breaks.partition_point(|&at| at < offset))
        };
        if let Item { kind: Kind::Body { keyword, .. }, range: Some(range), .. } = &sources[id]
            && !sources.is_in_solution(id)
            && let Some((first, last)) = line_of(*keyword).zip(line_of(range.end - 1))
        {
            return lines_with_code.range::<usize, _>(first..=last).next().is_none();
        }
        false
    };
    kept.iter().copied().filter(is_idle).collect()
}

/// The `impl`s that name a crate of which no function runs. Without `impl FromPrimitive for
/// Ratio<BigInt>` and its like, a program on `Ratio<i64>` needs no big integers.
pub fn impls(resolver: &Resolver, kept: &ItemSet, idle_bodies: &ItemSet) -> ItemSet {
    let sources = resolver.sources;
    let running = kept.difference(idle_bodies).filter(|&&id| sources[id].is_body());
    let running: HashSet<_> = running.map(|&id| sources[id].krate).collect();
    let is_in_idle_crate = |&id: &ItemId| !running.contains(&sources[id].krate);
    let is_idle = |&id: &ItemId| {
        let item = &sources[id];
        let mut named =
            item.mentions.paths.iter().flat_map(|it| resolver.mention(item.module, it).targets);
        matches!(item.kind, Kind::Impl { .. })
            && !sources.is_in_solution(id)
            && item.parts.iter().all(|body| idle_bodies.contains(body))
            && named.any(|it| is_in_idle_crate(&it))
    };
    kept.iter().copied().filter(is_idle).collect()
}
