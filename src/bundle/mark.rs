//! Marks what `main` reaches.
//!
//! Most items are reached by being named. The others wait for a condition, in rounds:
//! an `impl` for its trait and types, a method for a call of that name, an imported trait for a
//! call of one of its methods in that module.

mod surroundings;
mod waiting;

pub use surroundings::around;

use super::items::*;
use super::resolve::{Found, Resolver};
use crate::cargo::graph::Source;
use la_arena::ArenaMap;
use std::collections::{HashMap, HashSet, VecDeque};
use waiting::{Condition, Waiting};

/// How much is kept.
#[derive(Clone, Copy)]
pub enum Pruning<'a> {
    /// As `Careful`, but that these items are left out.
    Tight(&'a ItemSet),
    /// What the names in reached code can stand for.
    Careful,
    /// Also whatever has one of those names, wherever it is, and all that macros make.
    Lenient,
}

/// The code that made an item be reached: an item, and the offset of the name in it if it is written.
type Cause = (ItemId, Option<usize>);

pub struct Marks {
    causes: ArenaMap<ItemId, Cause>,
    /// A caller-dependent macro that the solution calls, and that call.
    misused_macro: Option<(ItemId, Cause)>,
}

const CALLER_DEPENDENT: &str = "this `cfg` or `env!` has one value in the library and another in \
    the solution, which calls the macro: move it into a function or a constant of the library";

impl Marks {
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.causes.iter().map(|(id, _)| id)
    }

    /// Why the reached code cannot be bundled, with the user's line that leads there.
    pub fn refusal(&self, sources: &Sources) -> Option<String> {
        let refused = self.items().find_map(|id| Some((id, sources[id].refusal.as_ref()?)));
        let (id, cause, at, reason) = match (refused, self.misused_macro) {
            (Some((id, Refusal { at, reason })), _) => (id, self.causes[id], *at, reason.as_str()),
            (None, Some((id, call))) => (id, call, sources[id].caller_dependent, CALLER_DEPENDENT),
            (None, None) => return None,
        };
        let own_place = at.map(|at| sources.text_of(id).place(at));
        if let Some(place) = own_place.as_ref().filter(|_| sources.is_in_solution(id)) {
            return Some(format!("{place}: {reason}"));
        }
        // The causes lead back to the solution's root, which is its own cause.
        let (mut user, mut offset) = cause;
        while !sources.is_in_solution(user) || (offset.is_none() && sources.root_of(user) != user) {
            (user, offset) = self.causes[user];
        }
        let line = sources.text_of(user).place(offset.unwrap_or(0));
        let package = &sources.graph[sources[id].krate];
        let inside = match own_place {
            Some(place) if package.origin == Source::Path => format!(", at {place}"),
            _ => String::new(),
        };
        Some(format!("{line}: this leads into the crate `{}`{inside}: {reason}", package.name))
    }
}

pub fn from_main(resolver: &Resolver, pruning: Pruning) -> Marks {
    let sources = resolver.sources;
    let mut marker = Marker {
        resolver,
        pruning,
        causes: ArenaMap::new(),
        pending: VecDeque::new(),
        new_modules: Vec::new(),
        scanned: HashSet::new(),
        followed: HashMap::new(),
        words: HashMap::new(),
        members: HashMap::new(),
        members_by_module: HashMap::new(),
        uses: HashSet::new(),
        objects: HashSet::new(),
        misused_macro: None,
    };
    let root = sources.crates[sources.graph.solution].root;
    marker.reach(root, (root, None));
    marker.reach_all(&resolver.mention(root, &Mention::named("main", Role::Plain)), (root, None));

    let is_lenient = matches!(pruning, Pruning::Lenient);
    let mut waiting = waiting::items(resolver, is_lenient);
    // Each round but the last reaches an item that was waiting. An item waits only once, so the
    // rounds end.
    loop {
        marker.follow_names();
        for module in std::mem::take(&mut marker.new_modules) {
            waiting.extend(waiting::imports(resolver, module, is_lenient));
        }
        let count = waiting.len();
        waiting.retain(|Waiting { found, condition }| {
            let Some(cause) = marker.cause_for(condition) else { return true };
            marker.reach_all(found, cause);
            if let Condition::CalledIn(module, _) = condition {
                marker.note_uses(*module, found);
            }
            false
        });
        if waiting.len() == count {
            return Marks { causes: marker.causes, misused_macro: marker.misused_macro };
        }
    }
}

/// A module, a path's segments, whether it is absolute, and its role.
type Lookup<'a> = (ItemId, &'a [String], bool, std::mem::Discriminant<Role>);

struct Marker<'a> {
    resolver: &'a Resolver<'a>,
    pruning: Pruning<'a>,
    causes: ArenaMap<ItemId, Cause>,
    /// Items whose names have yet to be followed, each with the module to look them up in.
    pending: VecDeque<(ItemId, ItemId)>,
    new_modules: Vec<ItemId>,
    scanned: HashSet<(ItemId, ItemId)>,
    followed: HashMap<Lookup<'a>, Vec<ItemId>>,
    /// Every name in reached code.
    words: HashMap<&'a str, Cause>,
    /// For each name, the crates that may call a member of that name.
    members: HashMap<&'a str, Vec<(CrateId, Cause)>>,
    members_by_module: HashMap<ItemId, HashSet<&'a str>>,
    /// Which crates name which.
    uses: HashSet<(CrateId, CrateId)>,
    /// The traits that follow a `dyn`, whose tables hold all their methods.
    objects: HashSet<ItemId>,
    misused_macro: Option<(ItemId, Cause)>,
}

impl<'a> Marker<'a> {
    fn reach(&mut self, id: ItemId, cause: Cause) {
        let is_idle = matches!(self.pruning, Pruning::Tight(idle) if idle.contains(&id));
        if is_idle || self.causes.contains_idx(id) {
            return;
        }
        self.causes.insert(id, cause);
        let item = &self.resolver.sources[id];
        match item.kind {
            Kind::Import(_) => self.reach_all(&self.resolver.import(id), cause),
            Kind::Module { .. } => self.new_modules.push(id),
            _ => {}
        }
        // The path of an import must not be looked up through that import.
        if !matches!(item.kind, Kind::Import(_)) {
            self.scan_later(id, item.module);
        }
        for &other in [item.parent, item.module].iter().chain(&item.parts) {
            self.reach(other, cause);
        }
    }

    fn reach_all(&mut self, found: &Found, cause: Cause) {
        for id in found.all() {
            self.reach(id, cause);
        }
    }

    fn scan_later(&mut self, id: ItemId, scope: ItemId) {
        if self.scanned.insert((id, scope)) {
            self.pending.push_back((id, scope));
        }
    }

    fn note_uses(&mut self, module: ItemId, found: &Found) {
        let sources = self.resolver.sources;
        self.uses
            .extend(found.targets.iter().map(|&id| (sources[module].krate, sources[id].krate)));
    }

    fn note_members(&mut self, names: &'a [String], scope: ItemId, cause: Cause) {
        let krate = self.resolver.sources[scope].krate;
        for name in names {
            self.words.entry(name).or_insert(cause);
            self.members_by_module.entry(scope).or_default().insert(name);
            let callers = self.members.entry(name).or_default();
            if callers.iter().all(|&(caller, _)| caller != krate) {
                callers.push((krate, cause));
            }
        }
    }

    fn follow_names(&mut self) {
        let sources = self.resolver.sources;
        while let Some((id, scope)) = self.pending.pop_front() {
            let Item { mentions, range, .. } = &sources[id];
            let start = range.as_ref().map(|range| range.start);
            for name in &mentions.members {
                // Only the solution's lines are named in messages, so only they are looked for.
                let code = range.clone().filter(|_| sources.is_in_solution(id));
                let at = code.and_then(|it| Some(it.start + sources.text_of(id)[it].find(name)?));
                self.note_members(std::slice::from_ref(name), scope, (id, at.or(start)));
            }
            // A trait must keep the provided methods that an `impl` overrides.
            self.note_members(&mentions.functions, scope, (id, start));
            for path in &mentions.paths {
                self.follow(path, scope, (id, path.head.as_ref().map(|it| it.start).or(start)));
            }
        }
    }

    fn follow(&mut self, path: &'a Mention, scope: ItemId, cause: Cause) {
        let sources = self.resolver.sources;
        let key = (scope, &path.segments[..], path.is_absolute, std::mem::discriminant(&path.role));
        if !self.followed.contains_key(&key) {
            let found = self.resolver.mention(scope, path);
            self.reach_all(&found, cause);
            self.note_uses(scope, &found);
            self.words.extend(path.segments.iter().map(|word| (word.as_str(), cause)));
            self.objects.extend(found.targets.iter().filter(|_| path.role == Role::Object));
            self.followed.insert(key, found.targets);
        }
        let Role::Call { passed, .. } = &path.role else { return };
        let mut macros = self.followed[&key].clone();
        // A macro may make a method call of any name that it is given: `$x.$method()`.
        let is_local = macros.is_empty()
            && sources[cause.0].mentions.paths.iter().any(|it| it.last() == "macro_rules");
        if is_local || !macros.is_empty() {
            self.note_members(passed, scope, cause);
        }
        // It may also call another macro that it is given by name: `$name!()`.
        let own_macros = &sources.crates[sources[scope].krate].macros;
        for name in passed.iter().filter(|&name| own_macros.contains_key(name)) {
            let found = self.resolver.mention(scope, &Mention::named(name, Role::Attribute));
            self.reach_all(&found, cause);
            macros.extend(found.targets);
        }
        // The names in a macro's body mean what they do where it is called.
        for definition in macros {
            let parts = sources[definition].parts.iter().copied();
            for code in parts
                .chain([definition])
                .filter(|&id| self.causes.contains_idx(id))
                .collect::<Vec<_>>()
            {
                self.scan_later(code, scope);
                if sources.is_in_solution(scope) && sources[code].caller_dependent.is_some() {
                    self.misused_macro.get_or_insert((code, cause));
                }
            }
        }
    }

    /// A library's `.get()` is not `Itertools::get`, unless that library uses that crate at all.
    fn call_of(&self, member: &Item) -> Option<Cause> {
        let sources = self.resolver.sources;
        if self.objects.contains(&member.parent) {
            return self.causes.get(member.parent).copied();
        }
        let needs_import = matches!(sources[member.parent].kind, Kind::Trait { .. });
        let can_call = |&&(caller, _): &&(CrateId, Cause)| {
            !needs_import
                || [sources.graph.solution, member.krate].contains(&caller)
                || self.uses.contains(&(caller, member.krate))
        };
        Some(self.members.get(member.name.as_str())?.iter().find(can_call)?.1)
    }

    /// What has made the condition hold, if it does.
    fn cause_for(&self, condition: &Condition) -> Option<Cause> {
        let all_reached = |lists: &[Vec<ItemId>]| {
            let causes = lists.iter().map(|list| list.iter().find_map(|&id| self.causes.get(id)));
            causes.reduce(|all, next| all.and(next)).flatten().copied()
        };
        match condition {
            Condition::Reached(lists) => all_reached(lists),
            Condition::Called(lists, member) => {
                all_reached(lists).and_then(|_| self.call_of(member))
            }
            Condition::Named(lists, name) => all_reached(lists).and(self.words.get(name).copied()),
            Condition::CalledIn(module, names) => {
                let called = self.members_by_module.get(module)?;
                let is_called =
                    names.as_ref().is_none_or(|names| names.iter().any(|it| called.contains(it)));
                is_called.then(|| self.causes[*module])
            }
        }
    }
}
