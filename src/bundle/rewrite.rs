//! Stage 5: drops what is not reached, and points paths at the libraries' new place.
//!
//! The libraries become modules of one module, so that none takes a name from the solution.
//! An exported macro lands at the bundle's root whatever we do, so it gets a long name there, and
//! its library exports it under the old one.

use super::resolve::Resolver;
use super::sources::*;
use std::collections::{BTreeMap, BTreeSet};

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

    /// Writes a `use` anew, if any of its names is dropped or has moved.
    fn rewrite_use(&self, id: ItemId, keyword: usize, is_extern_crate: bool) -> Option<Edit> {
        let statement = &self.sources[id];
        let mut is_changed = is_extern_crate;
        let mut leaves = Vec::new();
        for leaf in
            (id + 1..self.sources.items.len()).take_while(|&leaf| self.sources[leaf].parent == id)
        {
            let item = &self.sources[leaf];
            let (Kind::Import(Import { path, is_glob, .. }), true) =
                (&item.kind, self.reached[leaf])
            else {
                is_changed = true;
                continue;
            };
            let mut segments: Vec<_> =
                path.segments.iter().map(|segment| escaped(segment)).collect();
            match self.new_head(item, path, Some(leaf)) {
                Some(Err(message)) => return Some(Edit::refuse(statement.range.clone(), message)),
                Some(Ok(head)) => {
                    segments.splice(..1, head.split("::").map(str::to_owned));
                    is_changed = true;
                }
                None if path.is_absolute => segments[0].insert_str(0, "::"),
                None => {}
            }
            segments.extend(is_glob.then(|| "*".to_owned()));
            let is_renamed = !is_glob && segments.last() != Some(&escaped(&item.name));
            leaves.push((
                segments,
                if is_renamed { format!(" as {}", escaped(&item.name)) } else { String::new() },
            ));
        }
        let leaves = leaves.iter().map(|(segments, rename)| (&segments[..], &rename[..]));
        is_changed.then(|| {
            Edit::replace(
                keyword..statement.range.end,
                format!("use {};", use_tree(leaves.collect())),
            )
        })
    }

    /// Imports the traits that only later editions have in their prelude, where they seem used.
    fn complete_2018_prelude(&mut self) {
        const TRAITS: [(&str, &str, &str); 3] = [
            ("convert", "TryFrom", "try_from"),
            ("convert", "TryInto", "try_into"),
            ("iter", "FromIterator", "from_iter"),
        ];
        let is_used = |item: &Item, name: &str, method: &str| {
            item.mentions.members.iter().any(|member| member == method)
                || item.mentions.paths.iter().any(|path| path.segments[0] == name)
        };
        let mut needed = BTreeSet::new();
        for (_, item) in self.sources.items.iter().enumerate().filter(|(id, _)| self.reached[*id]) {
            let mut scopes = vec![item];
            // A macro's body needs them where it is called.
            let calls = item.mentions.paths.iter().filter(|path| path.is_macro);
            scopes.extend(
                calls
                    .flat_map(|path| self.resolver.mention(item.module, path).targets)
                    .map(|id| &self.sources[id]),
            );
            let used = TRAITS
                .iter()
                .filter(|(_, name, method)| scopes.iter().any(|code| is_used(code, name, method)));
            needed.extend(used.map(|&(from, name, _)| (item.module, from, name)));
        }
        for (module, from, name) in needed {
            let is_local = |&id: &ItemId| {
                matches!(
                    self.sources[id].kind,
                    Kind::Import(Import { scope: Scope::Function | Scope::Macro, .. })
                )
            };
            if let Kind::Module { body: (file, at) } = self.sources[module].kind
                && self.resolver.bound(module, name).iter().all(is_local)
            {
                self.result.edits[file]
                    .push(Edit::insert(at, format!("use std::{from}::{name};\n")));
            }
        }
    }
}

fn escaped(name: &str) -> String {
    let is_plain = matches!(name, "crate" | "self" | "super" | "Self" | "_")
        || (name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok());
    if is_plain { name.to_owned() } else { format!("r#{name}") }
}

/// Folds paths, each with its `as NAME` or nothing, into nested braces.
fn use_tree(mut leaves: Vec<(&[String], &str)>) -> String {
    let mut branches = Vec::new();
    while let Some(&(segments, rename)) = leaves.first() {
        let head = segments.first();
        let same_head = |leaf: &mut (&[String], &str)| head.is_some() && leaf.0.first() == head;
        let others: Vec<_> = leaves.extract_if(1.., same_head).collect();
        let group = [leaves.remove(0)].into_iter().chain(others);
        branches.push(match (head, group.collect::<Vec<_>>()) {
            (None, _) => format!("self{rename}"),
            (Some(_), alone) if alone.len() == 1 => segments.join("::") + rename,
            (Some(head), group) => {
                format!(
                    "{head}::{}",
                    use_tree(
                        group
                            .into_iter()
                            .map(|(segments, rename)| (&segments[1..], rename))
                            .collect()
                    )
                )
            }
        });
    }
    if branches.len() == 1 { branches.remove(0) } else { format!("{{{}}}", branches.join(", ")) }
}
