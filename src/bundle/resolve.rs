//! Name resolution: finds the items that a path can refer to in a module.
//!
//! The bundler knows no types and no local scopes, so it returns too much rather than too little.
//! A local variable is taken for the item of the same name, and a definition does not hide what a
//! glob import (`use a::*`) brings in.
//!
//! This file holds the tables of what each module defines and sees. [`lookup`] follows one path
//! through them.

mod lookup;

use super::items::*;
use lookup::Lookup;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Which sorts of item a name can refer to, given its position. Unlike Rust's namespaces these
/// overlap, because the tokens alone do not tell whether a lone name is a type or a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Namespace {
    /// A name before `::`, which is a module, a type or a trait.
    Prefix,
    /// A name that ends a path, which is anything but a module or a macro.
    Plain,
    Macro,
}

const NAMESPACES: [Namespace; 3] = [Namespace::Prefix, Namespace::Plain, Namespace::Macro];

/// What a path refers to, and how it gets there.
#[derive(Clone, Default, PartialEq)]
pub struct Resolution {
    /// The definitions that the path can mean. There are none if it leads out of the bundle, as a
    /// path into `std` does.
    pub targets: Vec<ItemId>,
    /// The imports and modules on the way, which must be kept for the path to work.
    pub via: Vec<ItemId>,
}

impl Resolution {
    /// One target, with nothing on the way.
    pub fn direct(target: ItemId) -> Self {
        Self { targets: vec![target], via: Vec::new() }
    }

    /// The targets, and the items on the way to them.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.targets.iter().chain(&self.via).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.via.is_empty()
    }

    fn extend(&mut self, other: Self) {
        self.targets.extend(other.targets);
        self.via.extend(other.via);
    }

    fn deduplicated(mut self) -> Self {
        for list in [&mut self.targets, &mut self.via] {
            list.sort();
            list.dedup();
        }
        self
    }
}

/// A module or enum whose names some module can use without a path: that module itself, or one
/// that it imports by a glob, directly or through further globs.
struct NameSource {
    /// The module or enum that has the names.
    owner: ItemId,
    /// The module whose glob imports from `owner`. Only names that are visible there count.
    importer: ItemId,
    /// The globs and modules that lead to `owner`.
    via: Vec<ItemId>,
}

/// Resolves paths in `sources`, and caches what it finds.
pub struct Resolver<'a> {
    pub sources: &'a Sources,
    /// By module and name, the items that define or import that name there.
    bindings: HashMap<ItemId, HashMap<&'a str, Vec<ItemId>>>,
    /// For each glob, the modules and enums that it imports from.
    glob_targets: HashMap<ItemId, Resolution>,
    name_source_cache: RefCell<HashMap<ItemId, Rc<[NameSource]>>>,
    import_cache: RefCell<HashMap<(ItemId, Namespace), Resolution>>,
}

/// The name under which `bindings` lists a module's globs.
const GLOB: &str = "*";

impl<'a> Resolver<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut bindings: HashMap<_, HashMap<_, Vec<_>>> = HashMap::new();
        let mut globs = Vec::new();
        for (id, item) in sources.items.iter() {
            let (module, name) = match &item.kind {
                Kind::Import(import) if import.is_glob => {
                    globs.push((id, import));
                    (item.module, GLOB)
                }
                // An exported macro belongs to its crate's root, wherever it is defined.
                Kind::Macro(Macro { is_exported: true, .. }) => (sources.root_of(id), &*item.name),
                Kind::Macro(_) | Kind::Member { .. } => continue,
                _ if item.name.is_empty() => continue,
                _ => (item.module, &*item.name),
            };
            bindings.entry(module).or_default().entry(name).or_default().push(id);
        }
        let mut resolver = Self {
            sources,
            bindings,
            glob_targets: HashMap::new(),
            name_source_cache: RefCell::default(),
            import_cache: RefCell::default(),
        };
        resolver.resolve_globs(&globs);
        resolver
    }

    /// Fills in `glob_targets`. A glob's own path may go through another glob, as the second does
    /// in `use a::*; use module_in_a::*;`. So all are resolved again until nothing changes.
    fn resolve_globs(&mut self, globs: &[(ItemId, &Import)]) {
        for _ in 0..globs.len() {
            let mut targets = HashMap::new();
            for &(id, glob) in globs {
                let module = self.sources[id].module;
                let mut lookup = Lookup::skipping(self, id);
                targets.insert(id, lookup.path(module, &glob.path, Namespace::Prefix));
            }
            if targets == self.glob_targets {
                break;
            }
            self.glob_targets = targets;
            self.name_source_cache.get_mut().clear();
            self.import_cache.get_mut().clear();
        }
    }

    /// Resolves a path that is written in `module`.
    pub fn resolve(&self, module: ItemId, path: &Mention) -> Resolution {
        let namespaces: &[_] = match path.role {
            Role::Plain | Role::TraitObject => &[Namespace::Plain],
            Role::Prefix => &[Namespace::Prefix],
            Role::Call { .. } | Role::MacroName => &[Namespace::Macro],
            Role::Imported { .. } => &NAMESPACES,
            Role::Visibility => &[],
        };
        let mut resolution = Resolution::default();
        for &namespace in namespaces {
            resolution.extend(Lookup::new(self).path(module, path, namespace));
        }
        resolution
    }

    /// The crate that a path in `item` starts with. It is `None` if the first segment is not a
    /// crate's name, or if something else in the item's module has that name and hides the crate.
    pub fn leading_crate(&self, item: ItemId, path: &Mention) -> Option<&'a Dependency> {
        let sources = self.sources;
        let name = path.segments.first()?;
        let dependency_of = |krate: CrateId| sources.crates[krate].dependencies.get(name);
        let dependency = match dependency_of(sources[item].krate) {
            Some(dependency) => dependency,
            // An exported macro may name a crate that only its caller depends on.
            None if sources.is_in_exported_macro(item) => dependency_of(sources.graph.solution)?,
            None => return None,
        };
        if path.is_absolute {
            return Some(dependency);
        }

        let module = sources[item].module;
        let local = Lookup::skipping(self, item).name_in(module, name, Namespace::Prefix);
        let is_same_crate = match dependency {
            Dependency::Bundled(krate) => local.targets.contains(&sources.crates[*krate].root),
            Dependency::Provided(_) => false,
        };
        // A glob from an unread crate matches every name, which is no evidence that it hides this one.
        let is_only_a_guess =
            !local.targets.is_empty() && local.targets.iter().all(|&id| sources[id].is_unread());
        (local.is_empty() || is_same_crate || is_only_a_guess).then_some(dependency)
    }

    /// Resolves an import, in every namespace. The targets of a glob are what it imports from.
    pub fn import(&self, id: ItemId) -> Resolution {
        let mut resolution = Resolution::default();
        if let Some(targets) = self.glob_targets.get(&id) {
            resolution = targets.clone();
        } else {
            for namespace in NAMESPACES {
                resolution.extend(Lookup::new(self).import(id, namespace));
            }
        }
        resolution.via.push(id);
        resolution.deduplicated()
    }

    /// The items that define or import `name` in `module` itself, without the help of a glob.
    pub fn bindings(&self, module: ItemId, name: &str) -> &[ItemId] {
        self.bindings.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Every definition and import that is in scope in `module`, each with the globs and modules
    /// through which it comes.
    pub fn in_scope(&self, module: ItemId) -> Vec<(ItemId, Vec<ItemId>)> {
        let mut in_scope = Vec::new();
        for NameSource { owner, importer, via } in self.name_sources(module).iter() {
            let Some(names) = self.bindings.get(owner) else { continue };
            for &id in names.values().flatten() {
                if self.is_visible(id, *importer) {
                    in_scope.push((id, via.clone()));
                }
            }
        }
        in_scope.sort();
        in_scope
    }

    /// `module` itself and all that its globs lead to, found by a breadth-first search.
    fn name_sources(&self, module: ItemId) -> Rc<[NameSource]> {
        if let Some(cached) = self.name_source_cache.borrow().get(&module) {
            return cached.clone();
        }
        let mut found = vec![NameSource { owner: module, importer: module, via: Vec::new() }];
        let mut index = 0;
        while let Some(&NameSource { owner, importer, .. }) = found.get(index) {
            for &glob in self.bindings(owner, GLOB) {
                if !self.is_visible(glob, importer) {
                    continue;
                }
                let Some(resolution) = self.glob_targets.get(&glob) else { continue };
                for &target in &resolution.targets {
                    let is_listed =
                        found.iter().any(|seen| seen.owner == target && seen.importer == owner);
                    if !is_listed {
                        let via =
                            [&found[index].via[..], &resolution.via, &[glob, target]].concat();
                        found.push(NameSource { owner: target, importer: owner, via });
                    }
                }
            }
            index += 1;
        }
        let found: Rc<[NameSource]> = found.into();
        self.name_source_cache.borrow_mut().insert(module, found.clone());
        found
    }

    /// Whether code in `module` may use `item`.
    fn is_visible(&self, item: ItemId, module: ItemId) -> bool {
        let sources = self.sources;
        match sources[item].visibility {
            Visibility::Public => true,
            Visibility::Crate => sources[item].krate == sources[module].krate,
            Visibility::Private => {
                sources.enclosing_modules(module).any(|outer| outer == sources[item].module)
            }
        }
    }
}
