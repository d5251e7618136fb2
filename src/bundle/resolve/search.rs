//! Follows one path, segment by segment and through imports.

use super::{Found, NAMESPACES, Namespace, Resolver, View};
use crate::bundle::items::*;

pub struct Search<'r, 'a> {
    pub resolver: &'r Resolver<'a>,
    /// The imports that are being followed: none can lead through itself.
    pub following: Vec<ItemId>,
    /// One of them, but the innermost, was met again, so the result holds for this search alone.
    pub has_met_itself: bool,
}

impl Search<'_, '_> {
    pub fn path(&mut self, module: ItemId, path: &Mention, last: Namespace) -> Found {
        let sources = self.resolver.sources;
        let namespace_at =
            |index: usize| if index + 1 == path.segments.len() { last } else { Namespace::Prefix };
        let mut found = self.first_segment(module, path, namespace_at(0));
        for (index, name) in path.segments.iter().enumerate().skip(1) {
            found = found.without_repeats();
            for prefix in std::mem::take(&mut found.targets) {
                found.trail.push(prefix);
                match sources[prefix].kind {
                    Kind::Module { .. } if name == "super" => {
                        found.targets.push(sources[prefix].module)
                    }
                    Kind::Module { .. } | Kind::Unread => {
                        found.join(self.in_module(prefix, name, namespace_at(index)))
                    }
                    // A variant or member stays with its owner.
                    _ => found.targets.extend((last != Namespace::Macro).then_some(prefix)),
                }
            }
            // `use a::a` takes a function, and not the private module of that name beside it.
            let is_hidden = |item: &Item| {
                item.visibility != Visibility::Public && item.krate != sources[module].krate
            };
            found.targets.retain(|&id| !is_hidden(&sources[id]));
        }
        found.without_repeats()
    }

    fn first_segment(&mut self, module: ItemId, path: &Mention, namespace: Namespace) -> Found {
        let sources = self.resolver.sources;
        let Some(name) = path.segments.first() else { return Found::default() };
        let krate = &sources.crates[sources[module].krate];
        let mut found = match (name.as_str(), namespace) {
            ("crate", Namespace::Prefix) => return Found::just(krate.root),
            ("self", Namespace::Prefix) if !path.is_absolute => return Found::just(module),
            ("super", Namespace::Prefix) => return Found::just(sources[module].module),
            _ if path.is_absolute => Found::default(),
            _ => self.in_module(module, name, namespace),
        };
        // What an unread crate may hold is a guess, which must not hide what is certain.
        let is_open = found.is_empty()
            || found.targets.iter().any(|&id| matches!(sources[id].kind, Kind::Unread));
        match (namespace, krate.dependencies.get(name)) {
            (Namespace::Prefix, Some(&Dependency::Bundled(library))) if is_open => {
                found = Found::just(sources.crates[library].root);
            }
            (Namespace::Prefix, Some(_)) if is_open => found = Found::default(),
            (Namespace::Macro, _) if !path.is_absolute => {
                let is_in_scope = |&&id: &&ItemId| matches!(&sources[id].kind, Kind::Macro(it) if sources.outwards(module).any(|outer| outer == it.scope));
                let by_position: Vec<_> =
                    krate.macros.get(name).into_iter().flatten().filter(is_in_scope).collect();
                found.targets.extend(by_position);
                for library in &krate.macro_uses {
                    if let (true, &Dependency::Bundled(library)) = (is_open, library) {
                        let exported =
                            self.in_module(sources.crates[library].root, name, namespace);
                        found.join(exported);
                    }
                }
            }
            _ => {}
        }
        found
    }

    pub fn in_module(&mut self, module: ItemId, name: &str, namespace: Namespace) -> Found {
        let resolver = self.resolver;
        let mut found = Found::default();
        for View { source, viewer, trail } in resolver.views(module).iter() {
            let is_itself = match &resolver.sources[*source].kind {
                Kind::Type { variants } => {
                    namespace == Namespace::Plain && variants.iter().any(|it| it == name)
                }
                kind => matches!(kind, Kind::Unread),
            };
            let mut here = if is_itself { Found::just(*source) } else { Found::default() };
            for &id in
                resolver.bound(*source, name).iter().filter(|&&id| resolver.is_visible(id, *viewer))
            {
                here.join(self.binding(id, namespace));
            }
            if !here.is_empty() {
                found.trail.extend(trail);
                found.join(here);
            }
        }
        found
    }

    fn binding(&mut self, id: ItemId, namespace: Namespace) -> Found {
        let fits = match self.resolver.sources[id].kind {
            Kind::Import(_) => return self.through(id, namespace),
            Kind::Module { .. } => namespace == Namespace::Prefix,
            Kind::Macro(_) => namespace == Namespace::Macro,
            Kind::Value | Kind::Effect => namespace == Namespace::Plain,
            _ => namespace != Namespace::Macro,
        };
        if fits { Found::just(id) } else { Found::default() }
    }

    pub fn through(&mut self, id: ItemId, namespace: Namespace) -> Found {
        let item = &self.resolver.sources[id];
        let Kind::Import(import) = &item.kind else { return Found::default() };
        if self.following.contains(&id) {
            self.has_met_itself |= self.following.last() != Some(&id);
            return Found::default();
        }
        if let Some(known) = self.resolver.known_imports.borrow().get(&(id, namespace)) {
            return known.clone();
        }
        let had_met_itself = std::mem::take(&mut self.has_met_itself);
        self.following.push(id);
        let mut found = self.path(item.module, &import.path, namespace);
        // What leads out of the bundle could be in any namespace.
        let fits = !found.targets.is_empty()
            || NAMESPACES
                .iter()
                .all(|&other| self.path(item.module, &import.path, other).targets.is_empty());
        self.following.pop();
        found.trail.push(id);
        let found = if fits { found } else { Found::default() };
        if !self.has_met_itself {
            self.resolver.known_imports.borrow_mut().insert((id, namespace), found.clone());
        }
        self.has_met_itself |= had_met_itself;
        found
    }
}
