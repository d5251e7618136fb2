//! The items that can be needed although no path names them, and the condition for keeping each.
//!
//! | item | is kept when |
//! |---|---|
//! | an `impl` | the types and traits in its header are reached |
//! | an inherent or provided method | its type or trait is reached, and reached code calls that name |
//! | the import of a trait | reached code in that module calls one of the trait's methods |
//! | code with side effects | its crate is reached |

use super::Pruning;
use crate::bundle::editions::earlier::method_of_prelude_trait;
use crate::bundle::items::*;
use crate::bundle::resolve::{Resolution, Resolver};

/// How many type aliases are followed in a row. Name resolution is approximate, so aliases can seem
/// to form a cycle.
const MAX_ALIAS_DEPTH: usize = 8;

/// Items that are reached as soon as a condition holds.
pub struct Candidate<'a> {
    pub resolution: Resolution,
    pub condition: Condition<'a>,
}

/// The items that one path can mean. It is enough that any of them is reached.
pub type AnyOf = Vec<ItemId>;

pub enum Condition<'a> {
    /// Each of the `required` lists has a reached item.
    Reached { required: Vec<AnyOf> },
    /// Like `Reached`, and reached code may also be calling `member`.
    Called { required: Vec<AnyOf>, member: &'a Item },
    /// Like `Reached`, and `name` also occurs somewhere in reached code.
    Named { required: Vec<AnyOf>, name: &'a str },
    /// Reached code in `module` may call a member with one of these `names`, or with any name if
    /// they are unknown.
    CalledIn { module: ItemId, names: Option<Vec<&'a str>> },
}

/// The requirement that this one item is reached.
fn requiring(item: ItemId) -> Vec<AnyOf> {
    vec![vec![item]]
}

/// The candidates in all crates, except for imports.
pub fn items<'a>(resolver: &Resolver<'a>, pruning: Pruning) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for (id, _) in resolver.sources.items.iter() {
        if let Some(condition) = condition_for(resolver, id, pruning) {
            candidates.push(Candidate { resolution: Resolution::direct(id), condition });
        }
    }
    candidates
}

/// When an item is kept without being named, or `None` if it never is.
fn condition_for<'a>(
    resolver: &Resolver<'a>,
    id: ItemId,
    pruning: Pruning,
) -> Option<Condition<'a>> {
    let sources = resolver.sources;
    let item = &sources[id];
    let is_conservative = pruning.is_conservative();
    let its_crate = || requiring(sources.root_of(id));
    let condition = match &item.kind {
        Kind::Impl(block) if !block.has_only_members => {
            Condition::Reached { required: subjects(resolver, id) }
        }
        Kind::Member { .. } if is_conservative => {
            Condition::Named { required: subjects(resolver, item.parent), name: &item.name }
        }
        Kind::Member { takes_self } => {
            let mut required = subjects(resolver, item.parent);
            // To call a method of `Pointer<Unique>` takes such a value, so other code must name
            // `Unique`. That does not hold for `Pointer::new()`, which can make the first value.
            // In the rare program that infers the type from the method alone, the conservative
            // fallback keeps the method.
            if *takes_self && let Kind::Impl(block) = &sources[item.parent].kind {
                let module = sources[item.parent].module;
                required.extend(requirements_of(resolver, module, &block.type_arguments));
            }
            Condition::Called { required, member: item }
        }
        Kind::Call(_) | Kind::ExpandedCall if is_conservative || sources.is_in_solution(id) => {
            Condition::Reached { required: its_crate() }
        }
        Kind::SideEffect if item.refusal.is_none() => Condition::Reached { required: its_crate() },
        // Code that cannot be bundled, or that needs another crate to be read first, affects only
        // the solutions that use its module.
        Kind::SideEffect | Kind::Call(_) => Condition::Reached { required: requiring(item.module) },
        Kind::Import(_) => return None,
        _ if is_conservative && !item.name.is_empty() => {
            Condition::Named { required: its_crate(), name: &item.name }
        }
        _ => return None,
    };
    Some(condition)
}

/// What must be reached before `owner`, which is a trait or an `impl`, can be used. For an `impl`
/// whose header names nothing in the bundle, that is just its crate.
fn subjects(resolver: &Resolver, owner: ItemId) -> Vec<AnyOf> {
    let sources = resolver.sources;
    let Kind::Impl(block) = &sources[owner].kind else { return requiring(owner) };
    let required = requirements_of(resolver, sources[owner].module, &block.subjects);
    if required.is_empty() { requiring(sources.root_of(owner)) } else { required }
}

/// A list for each of the paths that leads to a type or a trait in the bundle.
fn requirements_of(resolver: &Resolver, module: ItemId, paths: &[Mention]) -> Vec<AnyOf> {
    let lists = paths.iter().map(|path| types_and_traits(resolver, module, path, 0));
    lists.filter(|list| !list.is_empty()).collect()
}

/// The types and traits that a path can mean. An alias counts as the types that it names, since
/// `impl Drop for Alias` also applies to code that never names the alias.
fn types_and_traits(
    resolver: &Resolver,
    module: ItemId,
    path: &Mention,
    alias_depth: usize,
) -> AnyOf {
    let mut found = Vec::new();
    for id in resolver.resolve(module, path).targets {
        let item = &resolver.sources[id];
        match item.kind {
            Kind::Type { .. } | Kind::Trait { .. } | Kind::Unread => found.push(id),
            Kind::Alias if alias_depth < MAX_ALIAS_DEPTH => {
                for aliased in &item.mentions.paths {
                    let is_own_name = aliased.segments == [item.name.as_str()];
                    if !is_own_name {
                        let depth = alias_depth + 1;
                        found.extend(types_and_traits(resolver, item.module, aliased, depth));
                    }
                }
            }
            _ => {}
        }
    }
    found
}

/// The candidates among what is in scope in `module`. Most are traits and their imports, which a
/// method call needs but does not name.
pub fn imports<'a>(
    resolver: &Resolver<'a>,
    module: ItemId,
    pruning: Pruning,
) -> Vec<Candidate<'a>> {
    let sources = resolver.sources;
    let mut candidates = Vec::new();
    for (id, via) in resolver.in_scope(module) {
        let mut resolution = match sources[id].kind {
            Kind::Import(_) => resolver.import(id),
            _ => Resolution::direct(id),
        };
        resolution.via.extend(via);
        let mut keep_if =
            |condition| candidates.push(Candidate { resolution: resolution.clone(), condition });
        for &target in &resolution.targets {
            match &sources[target].kind {
                Kind::Trait { members } => {
                    let names =
                        members.as_ref().map(|names| names.iter().map(String::as_str).collect());
                    keep_if(Condition::CalledIn { module, names });
                }
                // A name from an unread crate may be a trait, with methods of any name.
                Kind::Unread if !is_import_of_crate(&sources[id]) => {
                    keep_if(Condition::CalledIn { module, names: None });
                }
                _ => {}
            }
        }

        let Kind::Import(import) = &sources[id].kind else { continue };
        let is_from_outside = resolution.targets.is_empty();
        if import.is_glob {
            // A glob from outside the bundle may bring in traits. One from the solution may bring
            // in names that a macro call inside a function defines, which are not indexed.
            let is_from_solution =
                resolution.targets.iter().all(|&target| sources.is_in_solution(target));
            if is_from_outside || is_from_solution || pruning.is_conservative() {
                keep_if(Condition::Reached { required: requiring(module) });
            }
        } else if is_from_outside {
            if let Some(method) = method_of_prelude_trait(import.path.last()) {
                keep_if(Condition::CalledIn { module, names: Some(vec![method]) });
            } else if may_be_trait(resolver, id, import) {
                keep_if(Condition::Reached { required: requiring(module) });
            }
        }
    }
    candidates
}

/// Whether the item has the form `use rand;`, and so imports a crate rather than something in one.
fn is_import_of_crate(item: &Item) -> bool {
    matches!(&item.kind, Kind::Import(import) if !import.is_glob && import.path.segments.len() == 1)
}

/// Whether a name from outside the bundle may be a trait. Only in the standard library is it certain
/// that every trait's name starts with a capital.
fn may_be_trait(resolver: &Resolver, id: ItemId, import: &Import) -> bool {
    let krate = resolver.leading_crate(id, &import.path);
    let is_standard = krate.is_some_and(Dependency::is_standard_library);
    !is_standard || import.path.last().starts_with(char::is_uppercase)
}
