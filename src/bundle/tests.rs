//! Tests of the bundler's stages, which run them in this process on small crates in a temporary
//! folder. Only the tests in [`oracle`] run a compiler.

mod manual;
mod oracle;
mod printing;
mod reaching;
mod settling;

use super::findings::Findings;
use super::items::{CrateId, ItemSet, Sources};
use super::link::link;
use super::mark::Pruning;
use super::print::Printer;
use super::reach::{CompilerQueries, CrateReader};
use super::resolve::Resolver;
use super::settle::Settler;
use super::target::Target;
use super::text::Text;
use crate::cargo::graph::{Crate, CrateGraph, CrateOrigin};
use anyhow::Result;
use la_arena::Arena;
use std::path::Path;

/// A solution in `main/root.rs` and a library in `lib/root.rs`, both of edition 2021. The library
/// has the feature `on`, and the solution has the feature `local`.
struct TestCrates {
    folder: tempfile::TempDir,
    graph: CrateGraph,
    target: Target,
}

impl TestCrates {
    fn new(solution: &str, library: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let package = |name: &str, feature: &str, dependencies| Crate {
            name: name.into(),
            crate_name: name.into(),
            version: "0.1.0".parse().unwrap(),
            origin: CrateOrigin::Path,
            folder: folder.path().join(name),
            root: folder.path().join(name).join("root.rs"),
            edition: 2021,
            cfg: vec![format!("feature={feature:?}")],
            variables: [("CARGO_PKG_NAME".into(), name.into())].into(),
            local_variables: [("OUT_DIR".into(), folder.path().join("out").display().to_string())]
                .into(),
            is_proc_macro: false,
            links_to_c: false,
            compiled_files: Vec::new(),
            dependencies,
            notice: format!("The notice of {name}"),
        };
        let mut packages = Arena::new();
        let lib = packages.alloc(package("lib", "on", [].into()));
        let main = packages.alloc(package("main", "local", [("lib".into(), lib)].into()));
        let crates = Self {
            graph: CrateGraph::new(packages, main),
            folder,
            target: Target::new(None, 2021),
        };
        crates.with_file("main/root.rs", solution).with_file("lib/root.rs", library)
    }

    /// Adds a file, whose path is relative to the folder that holds both crates.
    fn with_file(self, file: &str, contents: &str) -> Self {
        let path = self.folder.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    /// Sets the judge's edition.
    fn for_edition(self, edition: u32) -> Self {
        Self { target: Target::new(None, edition), ..self }
    }

    fn library(&self) -> CrateId {
        self.graph.crates.iter().next().unwrap().0
    }

    fn settler(&self, krate: CrateId) -> Settler<'_> {
        Settler { graph: &self.graph, krate, target: &self.target, mode: Some(("sum", "second")) }
    }

    fn settled(&self, krate: CrateId) -> Result<Text> {
        Ok(self.settler(krate).settle(self.findings(krate)?)?.text)
    }

    /// The crates as far as they are read, and the items of them that `main` reaches.
    fn reached(&self) -> Result<(Sources, ItemSet)> {
        let mut reader = CrateReader::new(self.settler(self.graph.solution), self)?;
        let kept = reader.read_until_complete(Pruning::Normal)?;
        Ok((reader.sources, kept))
    }

    /// The bundle, with the library in the readable form.
    fn bundle(&self) -> Result<Text> {
        let (sources, kept) = self.reached()?;
        // `print` panics if linking fails, so a refusal must be caught here.
        link(&Resolver::new(&sources), &kept)?;
        Ok(print(&sources, &kept, &[]))
    }

    /// The error with which bundling fails, with `/` in paths on every system.
    fn refusal(&self) -> String {
        self.bundle().err().expect("it is refused").to_string().replace('\\', "/")
    }
}

/// Stands in for a compiler. It reports no lints, and claims to have read every file in a crate's
/// folder except those named `unread.rs`.
impl CompilerQueries for TestCrates {
    fn findings(&self, krate: CrateId) -> Result<Findings> {
        let files = walkdir::WalkDir::new(self.graph[krate].root.with_file_name(""));
        let files = files.into_iter().flatten().map(|entry| entry.path().canonicalize().unwrap());
        let files = files.filter(|path| path.is_file() && !path.ends_with(Path::new("unread.rs")));
        Ok(Findings { lints: Vec::new(), files: files.collect() })
    }

    fn host_flags(&self) -> Result<Vec<String>> {
        Ok(vec!["unix".into()])
    }
}

/// Links and prints the `kept` items.
fn print(sources: &Sources, kept: &ItemSet, compacted: &[CrateId]) -> Text {
    let links = link(&Resolver::new(sources), kept).unwrap();
    Printer { sources, links: &links, kept, title: "test" }.print(compacted).unwrap()
}

/// Compares two texts without regard to white space.
#[track_caller]
fn assert_same_code(actual: &str, expected: &str) {
    let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(without_spaces(actual), without_spaces(expected), "\n{actual}");
}
