//! Follows the names in reached code, and decides whether a [`Condition`] holds.
//!
//! A *scope* here is the module in which an item's names are looked up. That is the item's own
//! module, but a macro is also scanned in the scope of each of its calls.

use super::implicit::{AnyOf, Candidate, Condition};
use super::{Cause, Marks, Pruning};
use crate::bundle::items::*;
use crate::bundle::resolve::{Resolution, Resolver};
use std::collections::{HashMap, HashSet, VecDeque};
use std::mem::{Discriminant, discriminant};

/// The state of one run of marking.
pub struct Marker<'a> {
    resolver: &'a Resolver<'a>,
    pruning: Pruning<'a>,
    marks: Marks,
    /// The items whose names have yet to be followed, each with its scope.
    queue: VecDeque<(ItemId, ItemId)>,
    /// All that has ever been in `queue`.
    queued: HashSet<(ItemId, ItemId)>,
    /// The modules that were reached since the last call of `take_new_modules`.
    new_modules: Vec<ItemId>,
    /// The targets of each path that has been followed.
    followed_paths: HashMap<PathKey<'a>, Vec<ItemId>>,
    /// Every name in reached code.
    words: HashMap<&'a str, Cause>,
    /// For each name, the crates whose reached code may call a member of that name.
    member_callers: HashMap<&'a str, Vec<(CrateId, Cause)>>,
    /// For each scope, the names of the members that reached code there may call.
    members_by_scope: HashMap<ItemId, HashSet<&'a str>>,
    /// `(a, b)` is here if reached code of crate `a` uses an item of crate `b`.
    crate_uses: HashSet<(CrateId, CrateId)>,
    /// The traits that reached code names after `dyn`.
    dyn_traits: HashSet<ItemId>,
}

/// All that decides what a path resolves to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PathKey<'a> {
    scope: ItemId,
    segments: &'a [String],
    is_absolute: bool,
    role: Discriminant<Role>,
}

impl<'a> Marker<'a> {
    /// A marker that has reached the solution's root and its `main`.
    pub fn at_main(resolver: &'a Resolver<'a>, pruning: Pruning<'a>) -> Self {
        let mut marker = Self {
            resolver,
            pruning,
            marks: Marks::default(),
            queue: VecDeque::new(),
            queued: HashSet::new(),
            new_modules: Vec::new(),
            followed_paths: HashMap::new(),
            words: HashMap::new(),
            member_callers: HashMap::new(),
            members_by_scope: HashMap::new(),
            crate_uses: HashSet::new(),
            dyn_traits: HashSet::new(),
        };
        let sources = resolver.sources;
        let root = sources.crates[sources.graph.solution].root;
        let cause = Cause { item: root, offset: None };
        marker.reach(root, cause);
        marker.reach_all(&resolver.resolve(root, &Mention::named("main", Role::Plain)), cause);
        marker
    }

    pub fn into_marks(self) -> Marks {
        self.marks
    }

    pub fn take_new_modules(&mut self) -> Vec<ItemId> {
        std::mem::take(&mut self.new_modules)
    }

    fn is_reached(&self, id: ItemId) -> bool {
        self.marks.causes.contains_idx(id)
    }

    /// Marks an item, with the items around it and its parts, and queues its names.
    fn reach(&mut self, id: ItemId, cause: Cause) {
        let is_excluded = matches!(self.pruning, Pruning::Excluding(items) if items.contains(&id));
        if is_excluded || self.is_reached(id) {
            return;
        }
        self.marks.causes.insert(id, cause);
        let item = &self.resolver.sources[id];
        match item.kind {
            // An import is not queued, because its path must not be looked up through itself.
            Kind::Import(_) => self.reach_all(&self.resolver.import(id), cause),
            Kind::Module { .. } => {
                self.new_modules.push(id);
                self.enqueue(id, item.module);
            }
            _ => self.enqueue(id, item.module),
        }
        for &related in [item.parent, item.module].iter().chain(&item.parts) {
            self.reach(related, cause);
        }
    }

    fn reach_all(&mut self, resolution: &Resolution, cause: Cause) {
        for id in resolution.items() {
            self.reach(id, cause);
        }
    }

    fn enqueue(&mut self, id: ItemId, scope: ItemId) {
        if self.queued.insert((id, scope)) {
            self.queue.push_back((id, scope));
        }
    }

    fn record_crate_uses(&mut self, scope: ItemId, resolution: &Resolution) {
        let sources = self.resolver.sources;
        for &target in &resolution.targets {
            self.crate_uses.insert((sources[scope].krate, sources[target].krate));
        }
    }

    /// Records that code in `scope` may call a member of this name.
    fn record_member_call(&mut self, name: &'a str, scope: ItemId, cause: Cause) {
        let krate = self.resolver.sources[scope].krate;
        self.words.entry(name).or_insert(cause);
        self.members_by_scope.entry(scope).or_default().insert(name);
        let callers = self.member_callers.entry(name).or_default();
        if callers.iter().all(|&(caller, _)| caller != krate) {
            callers.push((krate, cause));
        }
    }

    /// Follows the names of the queued items, and of all that those reach, until the queue is empty.
    pub fn follow_names(&mut self) {
        let sources = self.resolver.sources;
        while let Some((id, scope)) = self.queue.pop_front() {
            let item = &sources[id];
            let cause_at =
                |offset: Option<usize>| Cause { item: id, offset: offset.or(item.start()) };
            for name in &item.mentions.members {
                self.record_member_call(name, scope, cause_at(find_in_solution(sources, id, name)));
            }
            // A definition counts as a call, since a trait must keep the methods that an `impl`
            // overrides.
            for name in &item.mentions.functions {
                self.record_member_call(name, scope, cause_at(None));
            }
            for path in &item.mentions.paths {
                self.follow_path(path, scope, cause_at(path.head.as_ref().map(|head| head.start)));
            }
        }
    }

    fn follow_path(&mut self, path: &'a Mention, scope: ItemId, cause: Cause) {
        let key = PathKey {
            scope,
            segments: &path.segments,
            is_absolute: path.is_absolute,
            role: discriminant(&path.role),
        };
        if !self.followed_paths.contains_key(&key) {
            let resolution = self.resolver.resolve(scope, path);
            self.reach_all(&resolution, cause);
            self.record_crate_uses(scope, &resolution);
            self.words.extend(path.segments.iter().map(|word| (word.as_str(), cause)));
            if path.role == Role::TraitObject {
                self.dyn_traits.extend(&resolution.targets);
            }
            self.followed_paths.insert(key, resolution.targets);
        }
        if let Role::Call { argument_names, .. } = &path.role {
            let macros = self.followed_paths[&key].clone();
            self.follow_macro_call(macros, argument_names, scope, cause);
        }
    }

    /// Follows what a call in `scope` may expand to. `macros` are the definitions that it can mean.
    fn follow_macro_call(
        &mut self,
        mut macros: Vec<ItemId>,
        argument_names: &'a [String],
        scope: ItemId,
        cause: Cause,
    ) {
        let sources = self.resolver.sources;
        // A macro in the bundle may call any name that it is given as a method: `$x.$method()`.
        // One that is defined inside the calling function is not an item, so it is not in `macros`.
        let caller_paths = &sources[cause.item].mentions.paths;
        if !macros.is_empty() || caller_paths.iter().any(|path| path.last() == "macro_rules") {
            for name in argument_names {
                self.record_member_call(name, scope, cause);
            }
        }
        // A macro may also call any name that it is given as another macro: `$name!()`.
        let macros_of_crate = &sources.crates[sources[scope].krate].macros;
        for name in argument_names.iter().filter(|&name| macros_of_crate.contains_key(name)) {
            let resolution = self.resolver.resolve(scope, &Mention::named(name, Role::MacroName));
            self.reach_all(&resolution, cause);
            macros.extend(resolution.targets);
        }
        // The names in a macro's definition are looked up where the macro is called.
        for definition in macros {
            for &code in sources[definition].parts.iter().chain([&definition]) {
                if !self.is_reached(code) {
                    continue;
                }
                self.enqueue(code, scope);
                if sources.is_in_solution(scope) && sources[code].caller_dependent.is_some() {
                    self.marks.caller_dependent_call.get_or_insert((code, cause));
                }
            }
        }
    }

    /// Reaches the candidate's items if its condition holds, and tells whether it does.
    pub fn reach_if_needed(&mut self, candidate: &Candidate) -> bool {
        let Some(cause) = self.cause_of(&candidate.condition) else { return false };
        self.reach_all(&candidate.resolution, cause);
        if let Condition::CalledIn { module, .. } = candidate.condition {
            self.record_crate_uses(module, &candidate.resolution);
        }
        true
    }

    /// The code that makes the condition hold, or `None` if it does not hold yet.
    fn cause_of(&self, condition: &Condition) -> Option<Cause> {
        match condition {
            Condition::Reached { required } => self.cause_if_all_reached(required),
            Condition::Called { required, member } => {
                self.cause_if_all_reached(required)?;
                self.call_of(member)
            }
            Condition::Named { required, name } => {
                self.cause_if_all_reached(required)?;
                self.words.get(name).copied()
            }
            Condition::CalledIn { module, names } => {
                let called = self.members_by_scope.get(module)?;
                let is_called = match names {
                    Some(names) => names.iter().any(|name| called.contains(name)),
                    None => true,
                };
                is_called.then(|| self.marks.causes[*module])
            }
        }
    }

    /// If each of the lists has a reached item, the cause of the one in the last list.
    fn cause_if_all_reached(&self, required: &[AnyOf]) -> Option<Cause> {
        let mut cause = None;
        for alternatives in required {
            cause = Some(*alternatives.iter().find_map(|&id| self.marks.causes.get(id))?);
        }
        cause
    }

    /// Reached code that may be calling `member`.
    fn call_of(&self, member: &Item) -> Option<Cause> {
        let sources = self.resolver.sources;
        // The vtable of a `dyn Trait` holds all the trait's methods, whether or not they are called.
        if self.dyn_traits.contains(&member.parent) {
            return self.marks.causes.get(member.parent).copied();
        }
        // A trait's method can be called only where the trait is imported. So a library's `.get()`
        // is not `Itertools::get`, unless that library uses itertools at all.
        let is_trait_method = matches!(sources[member.parent].kind, Kind::Trait { .. });
        let can_call = |caller: CrateId| {
            !is_trait_method
                || caller == sources.graph.solution
                || caller == member.krate
                || self.crate_uses.contains(&(caller, member.krate))
        };
        let callers = self.member_callers.get(member.name.as_str())?;
        callers.iter().find(|&&(caller, _)| can_call(caller)).map(|&(_, cause)| cause)
    }
}

/// The offset at which `name` first occurs in an item of the solution. Messages never point at such
/// a name in a library, so no time is spent on searching there.
fn find_in_solution(sources: &Sources, id: ItemId, name: &str) -> Option<usize> {
    if !sources.is_in_solution(id) {
        return None;
    }
    let range = sources[id].range.clone()?;
    Some(range.start + sources.text_of(id)[range].find(name)?)
}
