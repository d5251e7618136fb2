//! Points paths at the libraries' new place.
//!
//! The libraries become modules of one module, so that none takes a name from the solution.
//! An exported macro lands at the bundle's root whatever we do, so it gets a long name there, and
//! its library exports it under the old one.
//!
//! The edits are the same however much is kept, so that the oracle sees only what pruning does.

mod quoting;

use super::items::*;
use super::resolve::Resolver;
use super::text::Edit;
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Links {
    /// The module that holds the libraries.
    pub container: String,
    pub edits: Vec<(CrateId, Edit)>,
    /// The libraries that are reached.
    pub libraries: Vec<CrateId>,
    /// Their exported macros, each with the line that gives it its old name.
    pub exports: Vec<(ItemId, String)>,
    /// The judge's crates whose macros a library takes by `#[macro_use]`, as only a root may.
    pub macro_uses: BTreeSet<String>,
    /// The solution has a macro that would reach the libraries if they came after it.
    pub has_libraries_first: bool,
    /// The macros whose arguments must be printed as they were written.
    pub verbatim: BTreeSet<String>,
}

pub fn link(resolver: &Resolver, reached: &ItemSet) -> Result<Links> {
    let sources = resolver.sources;
    let root = sources.crates[sources.graph.solution].root;
    let mut container = String::from("libs");
    while !resolver.bound(root, &container).is_empty() {
        container.push('_');
    }
    let quoting = quoting::quoting_macros(sources, reached);
    let mut links = Links {
        container,
        edits: Vec::new(),
        libraries: Vec::new(),
        exports: Vec::new(),
        macro_uses: BTreeSet::new(),
        has_libraries_first: have_clashing_macros(sources, reached),
        verbatim: quoting::verbatim_macros(sources, reached, &quoting),
    };
    for (id, krate) in sources.crates.iter().filter(|(_, krate)| reached.contains(&krate.root)) {
        for attribute in &krate.macro_use_attributes {
            links.edits.push((id, Edit::remove(attribute.clone())));
        }
        if id == sources.graph.solution {
            continue;
        }
        links.libraries.push(id);
        for used in krate.macro_uses.iter().filter(|used| !used.is_standard()) {
            if let Dependency::Provided(name) = used {
                links.macro_uses.insert(name.clone());
            }
        }
    }

    let mut linker =
        Linker { resolver, sources, links, quoting, heads: Vec::new(), imports: BTreeSet::new() };
    for (id, _) in sources.items.iter().filter(|&(id, _)| reached.contains(&sources.root_of(id))) {
        linker.redirect_paths(id);
        linker.rename_exported_macro(id);
    }
    for (id, item) in sources.items.iter() {
        if reached.contains(&id) && item.range.is_some() {
            linker.protect_quotations(id)?;
        }
    }
    let Linker { mut links, heads, imports, .. } = linker;
    links.edits.extend(heads.into_iter().map(|it| (it.krate, Edit::replace(it.range, it.new))));
    links
        .edits
        .extend(imports.into_iter().map(|(krate, at, line)| (krate, Edit::insert(at, line))));
    Ok(links)
}

fn have_clashing_macros(sources: &Sources, reached: &ItemSet) -> bool {
    let own = &sources.crates[sources.graph.solution].macros;
    let is_own =
        |name: &str| own.get(name).is_some_and(|all| all.iter().any(|id| reached.contains(id)));
    let in_libraries = reached.iter().filter(|&&id| !sources.is_in_solution(id));
    let mut calls = in_libraries.flat_map(|&id| sources[id].mentions.calls());
    calls.any(|(path, _)| is_own(&path.segments[0]))
}

struct Linker<'a> {
    resolver: &'a Resolver<'a>,
    sources: &'a Sources,
    links: Links,
    /// The macros that can print their arguments.
    quoting: ItemSet,
    heads: Vec<Head>,
    /// Lines to add, each with its crate and its offset.
    imports: BTreeSet<(CrateId, usize, String)>,
}

/// The first segment of a path, and what it must become.
struct Head {
    krate: CrateId,
    range: Range<usize>,
    new: String,
}

impl Linker<'_> {
    fn redirect_paths(&mut self, id: ItemId) {
        let item = &self.sources[id];
        for path in &item.mentions.paths {
            if let Some(range) = path.head.clone()
                && let Some(new) = self.new_head(id, path)
            {
                self.heads.push(Head { krate: item.krate, range, new });
            }
        }
    }

    fn rename_exported_macro(&mut self, id: ItemId) {
        let item = &self.sources[id];
        if let Kind::Macro(Macro { is_exported: true, name_range: Some(name), .. }) = &item.kind
            && let Some(range) = item.range.clone().filter(|_| !self.sources.is_in_solution(id))
        {
            let krate = &self.sources.crates[item.krate];
            let long_name = format!("{}_{}_{}", self.links.container, krate.module, item.name);
            let old_name = &krate.text[name.clone()];
            self.links.exports.push((id, format!("pub use crate::{long_name} as {old_name};\n")));
            self.links.edits.push((item.krate, Edit::replace(name.clone(), long_name)));
            // `local_inner_macros` would look in the bundle's root, where the names are others.
            const OPTION: &str = "(local_inner_macros)";
            if let Some(at) = krate.text[range.start..name.start].rfind(OPTION) {
                let start = range.start + at;
                self.links.edits.push((item.krate, Edit::replace(start..start + OPTION.len(), "")));
            }
        }
    }

    fn path_to(&self, krate: CrateId) -> String {
        if krate == self.sources.graph.solution {
            return "crate".into();
        }
        format!("crate::{}::{}", self.links.container, self.sources.crates[krate].module)
    }

    /// What the first segment of a path in item `id` must become, if it cannot stay.
    fn new_head(&self, id: ItemId, path: &Mention) -> Option<String> {
        let item = &self.sources[id];
        let name = &path.segments[0];
        let is_library = !self.sources.is_in_solution(id);
        let is_lone = path.segments.len() == 1;
        match path.role {
            // In an exported macro it means the caller's crate.
            Role::Visibility => (is_library && !self.sources.is_in_exported_macro(id))
                .then(|| format!("in {}", self.path_to(item.krate))),
            Role::Call { .. } if is_lone => self.moved_macro(item, path),
            Role::Plain | Role::Object | Role::Attribute if is_lone => None,
            Role::Imported { is_renamed, is_extern_crate } if is_lone => {
                let Some(head) = self.moved_crate(id, path) else {
                    return self
                        .moved_macro(item, &Mention { role: Role::Attribute, ..path.clone() });
                };
                let keyword = if is_extern_crate { "use " } else { "" };
                let keeps_name = is_renamed || head.ends_with(&format!("::{name}"));
                Some(if keeps_name {
                    format!("{keyword}{head}")
                } else {
                    format!("{keyword}{head} as {name}")
                })
            }
            _ => self.moved_crate(id, path),
        }
    }

    fn moved_crate(&self, id: ItemId, path: &Mention) -> Option<String> {
        let name = &path.segments[0];
        if name == "crate" {
            return (!self.sources.is_in_solution(id))
                .then(|| self.path_to(self.sources[id].krate));
        }
        match self.resolver.leading_crate(id, path)? {
            Dependency::Bundled(library) => Some(self.path_to(*library)),
            Dependency::Provided(real) => (real != name).then(|| format!("::{real}")),
        }
    }

    /// A library's exported macro that is in scope without an import: by `#[macro_use]`, or at home.
    fn moved_macro(&self, item: &Item, path: &Mention) -> Option<String> {
        let sources = self.sources;
        let is_exported = |&id: &ItemId| sources.is_exported_macro(id);
        let mut found = self.resolver.mention(item.module, path);
        found.targets.retain(|&id| !matches!(sources[id].kind, Kind::Unread));
        if found.targets.is_empty() && found.trail.is_empty() {
            // As `local_inner_macros` has it.
            found.targets.extend(
                self.resolver
                    .bound(sources.crates[item.krate].root, path.last())
                    .iter()
                    .copied()
                    .filter(is_exported),
            );
        }
        let library = sources[*found.targets.first()?].krate;
        let has_moved = (found.trail.is_empty() || library == item.krate)
            && found.targets.iter().all(is_exported)
            && library != sources.graph.solution;
        let written = &sources.crates[item.krate].text[path.head.clone()?];
        has_moved.then(|| format!("{}::{written}", self.path_to(library)))
    }
}
