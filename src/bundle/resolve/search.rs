//! Follows one path, segment by segment and through imports.

use super::{Found, NAMESPACES, Namespace, Resolver};
use crate::bundle::sources::*;

pub struct Search<'a> {
    pub resolver: &'a Resolver<'a>,
    /// The imports that are being followed: none can lead through itself.
    pub following: Vec<ItemId>,
}

impl Search<'_> {
    pub fn path(&mut self, module: ItemId, path: &Path, last: Namespace) -> Found {
        let sources = self.resolver.sources;
        let namespace_at =
            |index: usize| if index + 1 == path.segments.len() { last } else { Namespace::Prefix };
        let mut found = self.first_segment(module, path, namespace_at(0));
        for (index, name) in path.segments.iter().enumerate().skip(1) {
            for prefix in std::mem::take(&mut found.targets) {
                found.trail.push(prefix);
                match sources[prefix].kind {
                    Kind::Module { .. } if name == "super" => {
                        found.targets.push(sources[prefix].module)
                    }
                    Kind::Module { .. } => {
                        found.join(self.in_module(prefix, name, namespace_at(index)))
                    }
                    // A variant or member stays with its owner.
                    _ => found.targets.extend((last != Namespace::Macro).then_some(prefix)),
                }
            }
        }
        found
    }

    fn first_segment(&mut self, module: ItemId, path: &Path, namespace: Namespace) -> Found {
        let sources = self.resolver.sources;
        let Some(name) = path.segments.first() else { return Found::default() };
        let krate = &sources.crates[sources[module].krate];
        let just = |target| Found { targets: vec![target], trail: Vec::new() };
        let mut found = match (name.as_str(), namespace) {
            ("crate", Namespace::Prefix) => return just(krate.root),
            ("self", Namespace::Prefix) => return just(module),
            ("super", Namespace::Prefix) => return just(sources[module].module),
            _ if path.is_absolute => Found::default(),
            _ => self.in_module(module, name, namespace),
        };
        match (namespace, krate.dependencies.get(name)) {
            (Namespace::Prefix, Some(&Dependency::Bundled(library))) if found.is_empty() => {
                found = just(sources.crates[library].root);
            }
            (Namespace::Macro, _) => {
                found.targets.extend(krate.macros.get(name).into_iter().flatten());
                for &library in &krate.macro_uses {
                    if found.is_empty() {
                        found = self.in_module(sources.crates[library].root, name, namespace);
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
        resolver.visit_globs(module, &mut |source, viewer, trail| {
            let mut here = Found::default();
            if let Kind::Type { variants } = &resolver.sources[source].kind {
                let is_variant =
                    namespace == Namespace::Plain && variants.iter().any(|variant| variant == name);
                here.targets.extend(is_variant.then_some(source));
            }
            for &id in
                resolver.bound(source, name).iter().filter(|&&id| resolver.is_visible(id, viewer))
            {
                here.join(self.binding(id, namespace));
            }
            if !here.is_empty() {
                found.trail.extend(trail);
                found.join(here);
            }
        });
        found
    }

    fn binding(&mut self, id: ItemId, namespace: Namespace) -> Found {
        let item = &self.resolver.sources[id];
        let fits = match item.kind {
            Kind::Import(_) => return self.through(id, namespace),
            Kind::Module { .. } => namespace == Namespace::Prefix,
            Kind::Macro { .. } => namespace == Namespace::Macro,
            // Of the values, only a type alias can go before `::`.
            Kind::Value if !item.name.starts_with(char::is_uppercase) => {
                namespace == Namespace::Plain
            }
            _ => namespace != Namespace::Macro,
        };
        Found { targets: Vec::from_iter(fits.then_some(id)), trail: Vec::new() }
    }

    pub fn through(&mut self, id: ItemId, namespace: Namespace) -> Found {
        let item = &self.resolver.sources[id];
        let Kind::Import(import) = &item.kind else { return Found::default() };
        if self.following.contains(&id) {
            return Found::default();
        }
        self.following.push(id);
        let mut found = self.path(item.module, &import.path, namespace);
        // What leads out of the bundle could be in any namespace.
        let fits = !found.targets.is_empty()
            || NAMESPACES
                .iter()
                .all(|&other| self.path(item.module, &import.path, other).targets.is_empty());
        self.following.pop();
        found.trail.push(id);
        if fits { found } else { Found::default() }
    }
}
