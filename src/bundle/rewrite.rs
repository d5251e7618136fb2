//! Stage 5: drops what is not reached, and points paths at the libraries' new place.
//!
//! The libraries become modules of one module, so that none takes a name from the solution.
//! An exported macro lands at the bundle's root whatever we do, so it gets a long name there, and
//! its library exports it under the old one.

mod imports;

use super::resolve::Resolver;
use super::sources::*;
use std::collections::BTreeMap;

pub struct Rewritten {
    /// The module that holds the libraries.
    pub container: String,
    /// For each file.
    pub edits: Vec<Vec<Edit>>,
    /// The libraries that are reached, each with the lines that export its macros.
    pub libraries: BTreeMap<CrateId, String>,
}

pub fn rewrite(resolver: &Resolver, reached: &[bool]) -> Rewritten {
    let sources = resolver.sources;
    let root = sources.crates[sources.solution()].root;
    let is_free = |name: &String| resolver.bound(root, name).is_empty();
    let container = (0..)
        .map(|count| format!("libs{}", "_".repeat(count)))
        .find(is_free)
        .expect("names are endless");
    let edits = sources.files.iter().map(|file| file.edits.clone()).collect();
    let libraries =
        (0..sources.solution()).filter(|&library| reached[sources.crates[library].root]);
    let libraries = libraries.map(|library| (library, String::new())).collect();

    let mut rewriter =
        Rewriter { resolver, sources, reached, result: Rewritten { container, edits, libraries } };
    for (id, item) in sources.items.iter().enumerate() {
        if reached[id] {
            rewriter.keep(id, item);
        } else if reached[item.parent] && !item.range.is_empty() {
            rewriter.result.edits[item.file].push(Edit::remove(item.range.clone()));
        }
    }
    rewriter.complete_2018_prelude();
    rewriter.result
}

struct Rewriter<'a> {
    resolver: &'a Resolver<'a>,
    sources: &'a Sources,
    reached: &'a [bool],
    result: Rewritten,
}

impl Rewriter<'_> {
    fn keep(&mut self, id: ItemId, item: &Item) {
        let mut edits: Vec<_> =
            item.mentions.paths.iter().filter_map(|path| self.redirect(item, path)).collect();
        match &item.kind {
            Kind::Use { keyword, is_extern_crate } => {
                edits.extend(self.rewrite_use(id, *keyword, *is_extern_crate))
            }
            Kind::Macro { is_exported: true, name_range }
                if item.krate != self.sources.solution() =>
            {
                let long_name = format!(
                    "{}_{}_{}",
                    self.result.container, self.sources.crates[item.krate].name, item.name
                );
                *self.result.libraries.entry(item.krate).or_default() +=
                    &format!("pub use crate::{long_name} as {};", item.name);
                edits.push(Edit::replace(name_range.clone(), long_name));
            }
            _ => {}
        }
        self.result.edits[item.file].extend(edits);
    }

    fn path_to(&self, library: CrateId) -> String {
        format!("crate::{}::{}", self.result.container, self.sources.crates[library].name)
    }

    fn redirect(&self, item: &Item, path: &Path) -> Option<Edit> {
        if path.head.is_empty() {
            return None;
        }
        if let ([name], true) = (&path.segments[..], path.is_macro) {
            // A library's macro that is in scope without an import: by `#[macro_use]`, or at home.
            let found = self.resolver.mention(item.module, path);
            let is_exported = |&id: &ItemId| {
                matches!(self.sources[id].kind, Kind::Macro { is_exported: true, .. })
            };
            let library = self.sources[*found.targets.first()?].krate;
            let has_moved = found.trail.is_empty()
                && found.targets.iter().all(is_exported)
                && library != self.sources.solution();
            return has_moved.then(|| {
                Edit::replace(path.head.clone(), format!("{}::{name}", self.path_to(library)))
            });
        }
        Some(match self.new_head(item, path, None)? {
            Ok(head) => Edit::replace(path.head.clone(), head),
            Err(message) => Edit::refuse(path.head.clone(), message),
        })
    }

    /// What the first segment of `path` must become, if it cannot stay.
    fn new_head(
        &self,
        item: &Item,
        path: &Path,
        import: Option<ItemId>,
    ) -> Option<Result<String, String>> {
        let name = path.segments.first()?;
        if name == "crate" {
            return (item.krate != self.sources.solution()).then(|| Ok(self.path_to(item.krate)));
        }
        match self.resolver.leading_crate(item.module, path, import)? {
            Dependency::Bundled(library) => Some(Ok(self.path_to(library))),
            Dependency::Alloc => Some(Ok("std".into())),
            Dependency::Provided => None,
            Dependency::Foreign => Some(Err(format!(
                "the crate `{name}` cannot be bundled, only proconio, itertools and frontier: \
                 write what you need of it in a module of the solution, or in problems/lib"
            ))),
        }
    }
}
