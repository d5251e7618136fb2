//! The link stage: works out the edits that keep paths valid once all crates are in one file.
//!
//! Each library becomes a module inside one *container* module, `libs`, so that no library takes a
//! name from the solution. Linking rewrites the *head* of a path, which is its first segment:
//!
//! | written in | before | after |
//! |---|---|---|
//! | the solution | `lib::f()` | `crate::libs::lib::f()` |
//! | the library `lib` | `crate::g()` | `crate::libs::lib::g()` |
//! | the library `lib` | `pub(crate)` | `pub(in crate::libs::lib)` |
//!
//! Rust puts every `#[macro_export]` macro in the root of its crate, which here is the bundle's
//! root. So a library's macro `m` is renamed to `libs_lib_m`, which cannot clash there, and the
//! library re-exports it as `m`. [`stringify`] handles code that the program prints as text.
//!
//! Paths are rewritten even in items that are not kept. The pruned and the unpruned program can
//! then share the same edits, and differ only in what pruning removes.

mod stringify;

use super::items::*;
use super::resolve::Resolver;
use super::text::Edit;
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

/// What the print stage needs in order to join the crates.
pub struct Links {
    /// The name of the module that holds the libraries.
    pub container: String,
    pub edits: Vec<(CrateId, Edit)>,
    /// The libraries that are reached.
    pub libraries: Vec<CrateId>,
    pub macro_exports: Vec<MacroExport>,
    /// The judge's crates that a library declares with `#[macro_use] extern crate`. Rust allows
    /// that only in a crate's root, so the bundle's root must declare them instead.
    pub macro_uses: BTreeSet<String>,
    /// Whether the libraries must come before the solution. A `macro_rules!` is in scope in all the
    /// text after it, so one of the solution's could hide a macro that a library calls.
    pub has_libraries_first: bool,
    /// The names of the macros whose arguments must be printed exactly as they were written.
    pub verbatim_macros: BTreeSet<String>,
}

/// A library's exported macro, which linking has renamed.
pub struct MacroExport {
    pub definition: ItemId,
    /// The `pub use` line that gives the macro its original name in its library.
    pub statement: String,
}

/// Links the crates whose roots are `reached`. It is an error if the program would print code that
/// the bundle has to change.
pub fn link(resolver: &Resolver, reached: &ItemSet) -> Result<Links> {
    let sources = resolver.sources;
    let stringifying_macros = stringify::stringifying_macros(sources, reached);
    let links = Links {
        container: container_name(resolver),
        edits: Vec::new(),
        libraries: Vec::new(),
        macro_exports: Vec::new(),
        macro_uses: BTreeSet::new(),
        has_libraries_first: have_clashing_macros(sources, reached),
        verbatim_macros: stringify::verbatim_macros(sources, reached, &stringifying_macros),
    };
    let mut linker = Linker {
        resolver,
        sources,
        links,
        stringifying_macros,
        rewrites: Vec::new(),
        added_imports: BTreeSet::new(),
    };
    for (id, krate) in sources.crates.iter() {
        if reached.contains(&krate.root) {
            linker.add_crate(id);
        }
    }
    for (id, _) in sources.items.iter() {
        if reached.contains(&sources.root_of(id)) {
            linker.rewrite_paths(id);
            linker.rename_exported_macro(id);
        }
    }
    for (id, item) in sources.items.iter() {
        if reached.contains(&id) && item.range.is_some() {
            linker.preserve_stringified_code(id)?;
        }
    }
    Ok(linker.finish())
}

/// `libs`, with as many underscores after it as it takes to differ from the solution's own names.
fn container_name(resolver: &Resolver) -> String {
    let sources = resolver.sources;
    let root = sources.crates[sources.graph.solution].root;
    let mut name = String::from("libs");
    while !resolver.bindings(root, &name).is_empty() {
        name.push('_');
    }
    name
}

/// Whether reached library code calls a macro by the name of a reached macro of the solution.
fn have_clashing_macros(sources: &Sources, reached: &ItemSet) -> bool {
    let solution_macros = &sources.crates[sources.graph.solution].macros;
    let is_solution_macro =
        |name: &str| solution_macros.get(name).into_iter().flatten().any(|id| reached.contains(id));
    let library_items = reached.iter().filter(|&&id| !sources.is_in_solution(id));
    let mut calls = library_items.flat_map(|&id| sources[id].mentions.calls());
    calls.any(|(path, _)| is_solution_macro(&path.segments[0]))
}

/// Builds up [`Links`].
struct Linker<'a> {
    resolver: &'a Resolver<'a>,
    sources: &'a Sources,
    links: Links,
    /// The macros that turn their arguments into text which the program may print.
    stringifying_macros: ItemSet,
    /// These become edits only at the end, because those in stringified code are withdrawn.
    rewrites: Vec<HeadRewrite>,
    added_imports: BTreeSet<AddedImport>,
}

/// The replacement of a path's first segment.
struct HeadRewrite {
    krate: CrateId,
    range: Range<usize>,
    replacement: String,
}

/// A `use` line to insert, which stands in for a withdrawn [`HeadRewrite`].
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AddedImport {
    krate: CrateId,
    offset: usize,
    statement: String,
}

impl Linker<'_> {
    /// Lists a reached crate, and moves or drops its `#[macro_use]` attributes.
    fn add_crate(&mut self, id: CrateId) {
        let krate = &self.sources.crates[id];
        for attribute in &krate.macro_use_attributes {
            self.links.edits.push((id, Edit::remove(attribute.clone())));
        }
        if id == self.sources.graph.solution {
            return;
        }
        self.links.libraries.push(id);
        for dependency in &krate.macro_uses {
            if let Dependency::Provided(name) = dependency
                && !dependency.is_standard_library()
            {
                self.links.macro_uses.insert(name.clone());
            }
        }
    }

    fn finish(mut self) -> Links {
        for HeadRewrite { krate, range, replacement } in self.rewrites {
            self.links.edits.push((krate, Edit::replace(range, replacement)));
        }
        for AddedImport { krate, offset, statement } in self.added_imports {
            self.links.edits.push((krate, Edit::insert(offset, statement)));
        }
        self.links
    }

    fn rewrite_paths(&mut self, id: ItemId) {
        let item = &self.sources[id];
        for path in &item.mentions.paths {
            if let Some(range) = path.head.clone()
                && let Some(replacement) = self.new_head(id, path)
            {
                self.rewrites.push(HeadRewrite { krate: item.krate, range, replacement });
            }
        }
    }

    /// If the item is an exported macro of a library, gives it its name for the bundle's root.
    fn rename_exported_macro(&mut self, id: ItemId) {
        const EXPORT_OPTION: &str = "(local_inner_macros)";

        let item = &self.sources[id];
        if let Kind::Macro(Macro { is_exported: true, name_range: Some(name), .. }) = &item.kind
            && let Some(item_start) = item.start()
            && !self.sources.is_in_solution(id)
        {
            let krate = &self.sources.crates[item.krate];
            let long_name = format!("{}_{}_{}", self.links.container, krate.module, item.name);
            let original_name = &krate.text[name.clone()];
            let statement = format!("pub use crate::{long_name} as {original_name};\n");
            self.links.macro_exports.push(MacroExport { definition: id, statement });
            self.links.edits.push((item.krate, Edit::replace(name.clone(), long_name)));
            // This option makes the macro look for the macros that it calls in the bundle's root,
            // where they have other names. Those calls get full paths instead.
            if let Some(offset) = krate.text[item_start..name.start].rfind(EXPORT_OPTION) {
                let start = item_start + offset;
                let edit = Edit::replace(start..start + EXPORT_OPTION.len(), "");
                self.links.edits.push((item.krate, edit));
            }
        }
    }

    /// The path of a crate's root in the bundle.
    fn path_to(&self, krate: CrateId) -> String {
        if krate == self.sources.graph.solution {
            return "crate".into();
        }
        format!("crate::{}::{}", self.links.container, self.sources.crates[krate].module)
    }

    /// What must replace the head of a path in the item `id`, or `None` if the head can stay.
    fn new_head(&self, id: ItemId, path: &Mention) -> Option<String> {
        let item = &self.sources[id];
        let is_one_segment = path.segments.len() == 1;
        match path.role {
            Role::Visibility => {
                // In an exported macro, `pub(crate)` means the crate of the caller.
                let stays =
                    self.sources.is_in_solution(id) || self.sources.is_in_exported_macro(id);
                if stays { None } else { Some(format!("in {}", self.path_to(item.krate))) }
            }
            Role::Call { .. } if is_one_segment => self.new_macro_path(item, path),
            Role::Plain | Role::TraitObject | Role::MacroName if is_one_segment => None,
            Role::Imported { is_renamed, is_extern_crate } if is_one_segment => {
                let Some(crate_path) = self.new_crate_path(id, path) else {
                    // The name is no crate's, but it may be a macro's, as in `pub(crate) use m;`.
                    let as_macro = Mention { role: Role::MacroName, ..path.clone() };
                    return self.new_macro_path(item, &as_macro);
                };
                // The import must still bind the same name: `use rand;` may have to become
                // `use crate::libs::rand_ as rand;`.
                let name = &path.segments[0];
                let keyword = if is_extern_crate { "use " } else { "" };
                if is_renamed || crate_path.ends_with(&format!("::{name}")) {
                    Some(format!("{keyword}{crate_path}"))
                } else {
                    Some(format!("{keyword}{crate_path} as {name}"))
                }
            }
            _ => self.new_crate_path(id, path),
        }
    }

    /// If `path` starts with a crate that has another path in the bundle, that other path.
    fn new_crate_path(&self, id: ItemId, path: &Mention) -> Option<String> {
        let name = &path.segments[0];
        if name == "crate" {
            let is_in_library = !self.sources.is_in_solution(id);
            return is_in_library.then(|| self.path_to(self.sources[id].krate));
        }
        match self.resolver.leading_crate(id, path)? {
            Dependency::Bundled(library) => Some(self.path_to(*library)),
            Dependency::Provided(judges_name) if judges_name == name => None,
            Dependency::Provided(judges_name) => Some(format!("::{judges_name}")),
        }
    }

    /// The full path of a library's exported macro that `item` calls by its bare name, where that
    /// name would stop working: in the library itself, or through `#[macro_use] extern crate`.
    /// A name that another crate imports with `use` needs no change, since the `use` is rewritten.
    fn new_macro_path(&self, item: &Item, path: &Mention) -> Option<String> {
        let sources = self.sources;
        let krate = &sources.crates[item.krate];
        let is_exported = |&id: &ItemId| sources.is_exported_macro(id);
        let mut resolution = self.resolver.resolve(item.module, path);
        resolution.targets.retain(|&id| !sources[id].is_unread());
        if resolution.is_empty() {
            // With `local_inner_macros`, a macro can call any macro that its crate exports.
            let in_root = self.resolver.bindings(krate.root, path.last());
            resolution.targets.extend(in_root.iter().copied().filter(is_exported));
        }
        let library = sources[*resolution.targets.first()?].krate;
        let is_imported = !resolution.via.is_empty() && library != item.krate;
        let is_renamed =
            library != sources.graph.solution && resolution.targets.iter().all(is_exported);
        if is_imported || !is_renamed {
            return None;
        }
        let written_name = &krate.text[path.head.clone()?];
        Some(format!("{}::{written_name}", self.path_to(library)))
    }
}
