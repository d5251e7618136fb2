//! Stage 3: finds the items that a name can stand for in a module.
//!
//! It errs on the side of more: a local variable is taken for the item of the same name, and a
//! definition does not hide what a glob brings in.

mod search;

use super::sources::*;
use search::Search;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// What `::` can follow: modules, types and traits.
    Prefix,
    /// What a lone name can be: anything but a module or a macro.
    Plain,
    Macro,
}

const NAMESPACES: [Namespace; 3] = [Namespace::Prefix, Namespace::Plain, Namespace::Macro];

#[derive(Clone, Default, PartialEq)]
pub struct Found {
    /// The definitions. None, for what lies outside the bundle or is made by a macro.
    pub targets: Vec<ItemId>,
    /// The imports and modules on the way, which must stay for the name to work.
    pub trail: Vec<ItemId>,
}

impl Found {
    fn join(&mut self, other: Self) {
        self.targets.extend(other.targets);
        self.trail.extend(other.trail);
    }

    fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.trail.is_empty()
    }
}

pub struct Resolver<'a> {
    pub sources: &'a Sources,
    /// By module, the items that bind a name there, and the globs.
    bindings: HashMap<ItemId, HashMap<&'a str, Vec<ItemId>>>,
    /// The modules and enums that each glob draws from.
    glob_sources: HashMap<ItemId, Found>,
}

/// The name that globs are bound under.
const GLOB: &str = "*";

impl<'a> Resolver<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut resolver = Self { sources, bindings: HashMap::new(), glob_sources: HashMap::new() };
        let mut globs = Vec::new();
        for (id, item) in sources.items.iter().enumerate() {
            let (module, name) = match &item.kind {
                Kind::Import(import) if import.is_glob => {
                    globs.push((id, import));
                    (item.module, GLOB)
                }
                Kind::Macro { is_exported: true, .. } => (sources.root_of(id), &*item.name),
                Kind::Macro { .. } | Kind::Member => continue,
                _ => (item.module, &*item.name),
            };
            let mut modules = vec![module];
            if matches!(item.kind, Kind::Import(Import { scope: Scope::Macro, .. })) {
                let is_peer = |&other: &ItemId| {
                    sources[other].krate == item.krate
                        && matches!(sources[other].kind, Kind::Module { .. })
                };
                modules = (0..sources.items.len()).filter(is_peer).collect();
            }
            for module in modules.into_iter().filter(|_| !name.is_empty()) {
                resolver.bindings.entry(module).or_default().entry(name).or_default().push(id);
            }
        }
        // A glob's own path may go through another glob, so each round can settle more of them.
        for _ in 0..globs.len() {
            let source = |&(id, import): &(ItemId, &Import)| {
                let mut found = resolver.path(sources[id].module, &import.path, Namespace::Prefix);
                for list in [&mut found.targets, &mut found.trail] {
                    list.sort();
                    list.dedup();
                }
                (id, found)
            };
            let settled = globs.iter().map(source).collect();
            if std::mem::replace(&mut resolver.glob_sources, settled) == resolver.glob_sources {
                break;
            }
        }
        resolver
    }

    /// What a path in the code of `module` refers to.
    pub fn mention(&self, module: ItemId, path: &Path) -> Found {
        let namespace = match path {
            Path { is_macro: true, .. } => Namespace::Macro,
            Path { segments, head, .. } if segments.len() == 1 && !head.is_empty() => {
                Namespace::Prefix
            }
            _ => Namespace::Plain,
        };
        self.path(module, path, namespace)
    }

    /// The crate that a path starts with, unless something in `module` has taken that name.
    pub fn leading_crate(
        &self,
        module: ItemId,
        path: &Path,
        import: Option<ItemId>,
    ) -> Option<Dependency> {
        let name = path.segments.first()?;
        let dependency = *self.sources.crates[self.sources[module].krate].dependencies.get(name)?;
        let mut search = Search { resolver: self, following: Vec::from_iter(import) };
        (path.is_absolute || search.in_module(module, name, Namespace::Prefix).is_empty())
            .then_some(dependency)
    }

    /// What an import brings in, in every namespace.
    pub fn import(&self, id: ItemId) -> Found {
        let mut found = self.glob_sources.get(&id).cloned().unwrap_or_default();
        for namespace in NAMESPACES.into_iter().filter(|_| !self.glob_sources.contains_key(&id)) {
            found.join(Search { resolver: self, following: Vec::new() }.through(id, namespace));
        }
        found.trail.push(id);
        found
    }

    /// The items that bind `name` in `module` itself.
    pub fn bound(&self, module: ItemId, name: &str) -> &[ItemId] {
        self.bindings.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Everything that code in `module` can see without a path, with the globs that show it.
    pub fn in_scope(&self, module: ItemId) -> Vec<(ItemId, Vec<ItemId>)> {
        let mut all = Vec::new();
        self.visit_globs(module, &mut |source, viewer, trail| {
            let bound = self.bindings.get(&source).into_iter().flat_map(HashMap::values).flatten();
            all.extend(
                bound.filter(|&&id| self.is_visible(id, viewer)).map(|&id| (id, trail.to_vec())),
            );
        });
        all
    }

    fn path(&self, module: ItemId, path: &Path, namespace: Namespace) -> Found {
        Search { resolver: self, following: Vec::new() }.path(module, path, namespace)
    }

    /// Calls `visit` with `module` and all that its globs lead to. Each comes with the module whose
    /// glob names it, and the trail there.
    fn visit_globs(&self, module: ItemId, visit: &mut dyn FnMut(ItemId, ItemId, &[ItemId])) {
        let mut found = vec![(module, module, Vec::new())];
        let mut visited = 0;
        while let Some((source, viewer, trail)) = found.get(visited).cloned() {
            visit(source, viewer, &trail);
            for glob in
                self.bound(source, GLOB).iter().filter(|&&glob| self.is_visible(glob, viewer))
            {
                let Some(drawn) = self.glob_sources.get(glob) else { continue };
                for &next in &drawn.targets {
                    if !found.iter().any(|seen| (seen.0, seen.1) == (next, source)) {
                        found.push((
                            next,
                            source,
                            [&trail[..], &drawn.trail, &[*glob, next]].concat(),
                        ));
                    }
                }
            }
            visited += 1;
        }
    }

    fn is_visible(&self, item: ItemId, viewer: ItemId) -> bool {
        let sources = self.sources;
        let outer =
            |&module: &ItemId| Some(sources[module].module).filter(|&outer| outer != module);
        match sources[item].visibility {
            Visibility::Public => true,
            Visibility::Crate => sources[item].krate == sources[viewer].krate,
            Visibility::Private => std::iter::successors(Some(viewer), outer)
                .any(|module| module == sources[item].module),
        }
    }
}
