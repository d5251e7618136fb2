//! Stage 4: marks what `main` reaches.
//!
//! Most items are reached by being named. The others wait for a condition, in rounds:
//! an `impl` for its trait and types, a method for a call of that name, an imported trait for a
//! call of one of its methods in that module.

use super::resolve::{Found, Resolver};
use super::sources::*;
use std::collections::{HashMap, HashSet};

/// For each item, whether it stays.
pub fn from_main(resolver: &Resolver) -> Vec<bool> {
    let sources = resolver.sources;
    let mut marker = Marker {
        resolver,
        reached: vec![false; sources.items.len()],
        pending: Vec::new(),
        scanned: HashSet::new(),
        members: HashSet::new(),
        uses: HashSet::new(),
        members_by_module: HashSet::new(),
    };
    let root = sources.crates[sources.solution()].root;
    marker.reach(root);
    marker.reach_all(
        &resolver.mention(root, &Path { segments: vec!["main".into()], ..Path::default() }),
    );

    let mut waiting: Vec<_> =
        (0..sources.items.len()).filter_map(|id| waiting_item(resolver, id)).collect();
    let mut modules_seen = HashSet::new();
    loop {
        marker.follow_names();
        for (id, item) in sources.items.iter().enumerate() {
            if marker.reached[id]
                && matches!(item.kind, Kind::Module { .. })
                && modules_seen.insert(id)
            {
                waiting.extend(waiting_imports(resolver, id));
            }
        }
        let (due, rest): (Vec<_>, _) =
            waiting.into_iter().partition(|it| marker.holds(&it.condition));
        if due.is_empty() {
            return marker.reached;
        }
        waiting = rest;
        for Waiting { found, condition } in due {
            marker.reach_all(&found);
            if let Condition::CalledIn(module, _) = condition {
                marker.uses.extend(
                    found.targets.iter().map(|&id| (sources[module].krate, sources[id].krate)),
                );
            }
        }
    }
}

struct Waiting<'a> {
    found: Found,
    condition: Condition<'a>,
}

enum Condition<'a> {
    /// Each list has an item that is reached.
    Reached(Vec<Vec<ItemId>>),
    /// The same, and reached code may be calling this member.
    Called(Vec<Vec<ItemId>>, &'a Item),
    /// Reached code in this module has a member of one of these names.
    CalledIn(ItemId, &'a [String]),
}

const ALWAYS: Condition = Condition::Reached(Vec::new());

fn waiting_item<'a>(resolver: &Resolver<'a>, id: ItemId) -> Option<Waiting<'a>> {
    let sources = resolver.sources;
    let item = &sources[id];
    let is_solution = item.krate == sources.solution();
    let condition = match &item.kind {
        Kind::Impl { is_whole: true, .. } => Condition::Reached(subjects(resolver, id)),
        Kind::Member => Condition::Called(subjects(resolver, item.parent), item),
        Kind::Invocation | Kind::Effect if is_solution => ALWAYS,
        Kind::Effect => Condition::Reached(vec![vec![item.module]]),
        Kind::Invocation => Condition::Reached(vec![invocation_subjects(resolver, id)]),
        _ => return None,
    };
    Some(Waiting { found: Found { targets: vec![id], trail: Vec::new() }, condition })
}

fn types_and_traits(resolver: &Resolver, module: ItemId, path: &Path) -> Vec<ItemId> {
    let mut targets = resolver.mention(module, path).targets;
    targets
        .retain(|&id| matches!(resolver.sources[id].kind, Kind::Type { .. } | Kind::Trait { .. }));
    targets
}

/// What must be reached before a trait or an `impl` can be of use.
fn subjects(resolver: &Resolver, owner: ItemId) -> Vec<Vec<ItemId>> {
    let item = &resolver.sources[owner];
    let Kind::Impl { about, trait_arguments, .. } = &item.kind else { return vec![vec![owner]] };
    let ours = |paths: &[Path]| -> Vec<_> {
        let all = paths.iter().map(|path| types_and_traits(resolver, item.module, path));
        all.filter(|targets| !targets.is_empty()).collect()
    };
    // A trait's argument may be inferred and never named, so it counts only if nothing else does.
    Some(ours(about))
        .filter(|subjects| !subjects.is_empty())
        .unwrap_or_else(|| ours(trait_arguments))
}

/// A library's macro call makes `impl`s, for the types and traits of its module that it mentions.
fn invocation_subjects(resolver: &Resolver, id: ItemId) -> Vec<ItemId> {
    let sources = resolver.sources;
    let Item { module, mentions, .. } = &sources[id];
    let macros = mentions
        .paths
        .iter()
        .filter(|path| path.is_macro)
        .flat_map(|path| resolver.mention(*module, path).targets);
    let paths = macros.chain([id]).flat_map(|id| &sources[id].mentions.paths);
    let mut subjects: Vec<_> =
        paths.flat_map(|path| types_and_traits(resolver, *module, path)).collect();
    subjects.retain(|&subject| sources[subject].module == *module);
    if subjects.is_empty() { vec![*module] } else { subjects }
}

/// The imports that serve a module without being named.
fn waiting_imports<'a>(resolver: &Resolver<'a>, module: ItemId) -> Vec<Waiting<'a>> {
    let sources = resolver.sources;
    let mut waiting = Vec::new();
    for (id, trail) in resolver.in_scope(module) {
        let item = &sources[id];
        let mut found = match item.kind {
            Kind::Import(_) => resolver.import(id),
            _ => Found { targets: vec![id], trail: Vec::new() },
        };
        found.trail.extend(trail);
        for &target in &found.targets {
            if let Kind::Trait { members } = &sources[target].kind {
                waiting.push(Waiting {
                    found: found.clone(),
                    condition: Condition::CalledIn(module, members),
                });
            }
        }
        if let Kind::Import(import) = &item.kind {
            // What comes from outside the bundle may be a trait, or hold some.
            let may_be_trait =
                import.is_glob || item.name == "_" || item.name.starts_with(char::is_uppercase);
            // The solution's macros may define names that only a glob shows.
            let is_own_module = |&id: &ItemId| {
                sources[id].krate == sources.solution()
                    && matches!(sources[id].kind, Kind::Module { .. })
            };
            if (may_be_trait && found.targets.is_empty())
                || (import.is_glob && found.targets.iter().any(is_own_module))
            {
                waiting.push(Waiting { found, condition: ALWAYS });
            }
        }
    }
    waiting
}

struct Marker<'a> {
    resolver: &'a Resolver<'a>,
    reached: Vec<bool>,
    /// Items whose names have yet to be followed, each with the module to look them up in.
    pending: Vec<(ItemId, ItemId)>,
    scanned: HashSet<(ItemId, ItemId)>,
    /// The members that each crate mentions.
    members: HashSet<(CrateId, &'a str)>,
    /// Which crates name which.
    uses: HashSet<(CrateId, CrateId)>,
    members_by_module: HashSet<(ItemId, &'a str)>,
}

impl Marker<'_> {
    fn reach(&mut self, id: ItemId) {
        if !std::mem::replace(&mut self.reached[id], true) {
            let item = &self.resolver.sources[id];
            self.scan_later(id, item.module);
            self.reach(item.parent);
        }
    }

    fn reach_all(&mut self, found: &Found) {
        found.targets.iter().chain(&found.trail).for_each(|&id| self.reach(id));
    }

    fn scan_later(&mut self, id: ItemId, scope: ItemId) {
        if self.scanned.insert((id, scope)) {
            self.pending.push((id, scope));
        }
    }

    fn follow_names(&mut self) {
        let sources = self.resolver.sources;
        let mut followed = HashMap::new();
        while let Some((id, scope)) = self.pending.pop() {
            let Mentions { paths, members } = &sources[id].mentions;
            let krate = sources[scope].krate;
            self.members.extend(members.iter().map(|name| (krate, name.as_str())));
            self.members_by_module.extend(members.iter().map(|name| (scope, name.as_str())));
            for path in paths {
                let key =
                    (scope, &path.segments, path.is_absolute, path.is_macro, path.head.is_empty());
                let found =
                    followed.entry(key).or_insert_with(|| self.resolver.mention(scope, path));
                self.reach_all(found);
                self.uses
                    .extend(found.targets.iter().map(|&target| (krate, sources[target].krate)));
                // The names in a macro's body mean what they do where it is called.
                for &target in found.targets.iter().filter(|_| path.is_macro) {
                    self.scan_later(target, scope);
                }
            }
        }
    }

    /// A library's `.get()` is not `Itertools::get`, unless that library uses itertools at all.
    fn is_called(&self, member: &Item) -> bool {
        let sources = self.resolver.sources;
        let needs_import = matches!(sources[member.parent].kind, Kind::Trait { .. });
        let can_call = |&caller: &CrateId| {
            !needs_import
                || caller == sources.solution()
                || caller == member.krate
                || self.uses.contains(&(caller, member.krate))
        };
        (0..sources.crates.len())
            .filter(can_call)
            .any(|caller| self.members.contains(&(caller, &member.name)))
    }

    fn holds(&self, condition: &Condition) -> bool {
        let are_reached = |lists: &[Vec<ItemId>]| {
            lists.iter().all(|list| list.iter().any(|&id| self.reached[id]))
        };
        match condition {
            Condition::Reached(lists) => are_reached(lists),
            Condition::Called(lists, member) => self.is_called(member) && are_reached(lists),
            Condition::CalledIn(module, names) => {
                names.iter().any(|name| self.members_by_module.contains(&(*module, name)))
            }
        }
    }
}
