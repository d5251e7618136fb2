//! Follows one path, segment by segment and through imports.

use super::{NAMESPACES, NameSource, Namespace, Resolution, Resolver};
use crate::bundle::items::*;

/// The state of resolving one path, which guards against imports that lead in a circle.
pub struct Lookup<'r, 'a> {
    resolver: &'r Resolver<'a>,
    /// The imports that are being followed, outermost first. None may be resolved through itself.
    import_stack: Vec<ItemId>,
    /// Whether an import on the stack, other than the innermost, was met again and skipped. The
    /// result then depends on where this lookup began, so it must not be cached.
    has_met_cycle: bool,
}

impl<'r, 'a> Lookup<'r, 'a> {
    pub fn new(resolver: &'r Resolver<'a>) -> Self {
        Self { resolver, import_stack: Vec::new(), has_met_cycle: false }
    }

    /// A lookup of a path in `item`. If that item is an import, the path cannot lead through it.
    pub fn skipping(resolver: &'r Resolver<'a>, item: ItemId) -> Self {
        Self { import_stack: vec![item], ..Self::new(resolver) }
    }

    /// Resolves a path that is written in `module`. `namespace` is that of its last segment.
    pub fn path(&mut self, module: ItemId, path: &Mention, namespace: Namespace) -> Resolution {
        let sources = self.resolver.sources;
        let namespace_at = |index: usize| {
            if index + 1 == path.segments.len() { namespace } else { Namespace::Prefix }
        };
        let mut resolution = self.first_segment(module, path, namespace_at(0));
        for (index, name) in path.segments.iter().enumerate().skip(1) {
            resolution = resolution.deduplicated();
            for prefix in std::mem::take(&mut resolution.targets) {
                resolution.via.push(prefix);
                match sources[prefix].kind {
                    Kind::Module { .. } if name == "super" => {
                        resolution.targets.push(sources[prefix].module);
                    }
                    Kind::Module { .. } | Kind::Unread => {
                        resolution.extend(self.name_in(prefix, name, namespace_at(index)));
                    }
                    // A type or a trait contains no macros.
                    _ if namespace == Namespace::Macro => {}
                    // A path to a variant or a member, such as `Grid::new`, resolves to its owner.
                    _ => resolution.targets.push(prefix),
                }
            }
            // Only public items of other crates count. `use a::b` may import a function `b`, and
            // must then not keep a private module `b` beside it.
            resolution.targets.retain(|&id| {
                sources[id].visibility == Visibility::Public
                    || sources[id].krate == sources[module].krate
            });
        }
        resolution.deduplicated()
    }

    /// Resolves the first segment of a path. Unlike later segments, it may also be a keyword, the
    /// name of a crate, or a macro that is in scope without an import.
    fn first_segment(
        &mut self,
        module: ItemId,
        path: &Mention,
        namespace: Namespace,
    ) -> Resolution {
        let sources = self.resolver.sources;
        let Some(name) = path.segments.first() else { return Resolution::default() };
        let krate = &sources.crates[sources[module].krate];
        let mut resolution = match (name.as_str(), namespace) {
            ("crate", Namespace::Prefix) => return Resolution::direct(krate.root),
            ("self", Namespace::Prefix) if !path.is_absolute => return Resolution::direct(module),
            ("super", Namespace::Prefix) => return Resolution::direct(sources[module].module),
            _ if path.is_absolute => Resolution::default(),
            _ => self.name_in(module, name, namespace),
        };
        // A name in the module hides a crate or a crate's macro of that name. But a match in an
        // unread crate is only a guess, which must not hide what is certain.
        let is_bound_in_module =
            !resolution.is_empty() && !resolution.targets.iter().any(|&id| sources[id].is_unread());

        if namespace == Namespace::Prefix && !is_bound_in_module {
            return match krate.dependencies.get(name) {
                Some(&Dependency::Bundled(library)) => {
                    Resolution::direct(sources.crates[library].root)
                }
                Some(Dependency::Provided(_)) => Resolution::default(),
                None => resolution,
            };
        }
        if namespace == Namespace::Macro && !path.is_absolute {
            for &id in krate.macros.get(name).into_iter().flatten() {
                if is_macro_in_scope(sources, id, module) {
                    resolution.targets.push(id);
                }
            }
            if !is_bound_in_module {
                resolution.extend(self.macro_from_macro_use(krate, name));
            }
        }
        resolution
    }

    /// Looks for a macro in the libraries that `krate` declares with `#[macro_use] extern crate`.
    fn macro_from_macro_use(&mut self, krate: &Crate, name: &str) -> Resolution {
        let mut resolution = Resolution::default();
        for dependency in &krate.macro_uses {
            if let Dependency::Bundled(library) = *dependency {
                let root = self.resolver.sources.crates[library].root;
                resolution.extend(self.name_in(root, name, Namespace::Macro));
            }
        }
        resolution
    }

    /// Resolves a name among what `module` defines and imports, by name or by a glob.
    pub fn name_in(&mut self, module: ItemId, name: &str, namespace: Namespace) -> Resolution {
        let resolver = self.resolver;
        let mut resolution = Resolution::default();
        for NameSource { owner, importer, via } in resolver.name_sources(module).iter() {
            // Neither a variant nor the contents of an unread crate are items, so their owner
            // stands for them.
            let resolves_to_owner = match &resolver.sources[*owner].kind {
                Kind::Type { variants } => {
                    namespace == Namespace::Plain && variants.iter().any(|variant| variant == name)
                }
                Kind::Unread => true,
                _ => false,
            };
            let mut in_owner =
                if resolves_to_owner { Resolution::direct(*owner) } else { Resolution::default() };
            for &id in resolver.bindings(*owner, name) {
                if resolver.is_visible(id, *importer) {
                    in_owner.extend(self.binding(id, namespace));
                }
            }
            if !in_owner.is_empty() {
                resolution.via.extend(via);
                resolution.extend(in_owner);
            }
        }
        resolution
    }

    /// What the item `id`, which has the wanted name, provides in `namespace`.
    fn binding(&mut self, id: ItemId, namespace: Namespace) -> Resolution {
        let is_in_namespace = match self.resolver.sources[id].kind {
            Kind::Import(_) => return self.import(id, namespace),
            Kind::Module { .. } => namespace == Namespace::Prefix,
            Kind::Macro(_) => namespace == Namespace::Macro,
            Kind::Value | Kind::SideEffect => namespace == Namespace::Plain,
            _ => namespace != Namespace::Macro,
        };
        if is_in_namespace { Resolution::direct(id) } else { Resolution::default() }
    }

    /// What the import `id` brings into `namespace`.
    pub fn import(&mut self, id: ItemId, namespace: Namespace) -> Resolution {
        let item = &self.resolver.sources[id];
        let Kind::Import(import) = &item.kind else { return Resolution::default() };
        if self.import_stack.contains(&id) {
            if self.import_stack.last() != Some(&id) {
                self.has_met_cycle = true;
            }
            return Resolution::default();
        }
        if let Some(cached) = self.resolver.import_cache.borrow().get(&(id, namespace)) {
            return cached.clone();
        }

        let had_met_cycle = std::mem::take(&mut self.has_met_cycle);
        self.import_stack.push(id);
        let mut resolution = self.path(item.module, &import.path, namespace);
        // An import from outside the bundle could be in any namespace, so it counts in each.
        if !resolution.targets.is_empty() || self.leads_out_of_bundle(item.module, &import.path) {
            resolution.via.push(id);
        } else {
            resolution = Resolution::default();
        }
        self.import_stack.pop();

        if !self.has_met_cycle {
            self.resolver.import_cache.borrow_mut().insert((id, namespace), resolution.clone());
            self.has_met_cycle = had_met_cycle;
        }
        resolution
    }

    fn leads_out_of_bundle(&mut self, module: ItemId, path: &Mention) -> bool {
        NAMESPACES.iter().all(|&namespace| self.path(module, path, namespace).targets.is_empty())
    }
}

/// Whether code in `module` can call the macro `id` of the same crate without a path or an import.
fn is_macro_in_scope(sources: &Sources, id: ItemId, module: ItemId) -> bool {
    let Kind::Macro(definition) = &sources[id].kind else { return false };
    sources.enclosing_modules(module).any(|outer| outer == definition.scope)
}
