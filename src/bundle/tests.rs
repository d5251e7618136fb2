//! Each stage in process, from source text to source text. Only the oracle's tests run a compiler.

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
use super::reach::{Inspect, Reader};
use super::resolve::Resolver;
use super::settle::Settler;
use super::target::Target;
use super::text::Text;
use crate::cargo::graph::{Graph, Package, Source};
use anyhow::Result;
use la_arena::Arena;
use std::path::Path;

/// A solution in `main/root.rs` and a library in `lib/root.rs`, both of edition 2021. The library
/// has the feature `on`, and the solution has the feature `local`.
struct Crates {
    folder: tempfile::TempDir,
    graph: Graph,
    target: Target,
}

impl Crates {
    fn new(solution: &str, library: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let package = |name: &str, feature: &str, dependencies| Package {
            name: name.into(),
            crate_name: name.into(),
            version: "0.1.0".parse().unwrap(),
            origin: Source::Path,
            folder: folder.path().join(name),
            root: folder.path().join(name).join("root.rs"),
            edition: 2021,
            cfg: vec![format!("feature={feature:?}")],
            variables: [("CARGO_PKG_NAME".into(), name.into())].into(),
            local_variables: [("OUT_DIR".into(), folder.path().join("out").display().to_string())]
                .into(),
            is_procedural: false,
            links_to_c: false,
            compiled: Vec::new(),
            dependencies,
            notice: format!("The notice of {name}"),
        };
        let mut packages = Arena::new();
        let lib = packages.alloc(package("lib", "on", [].into()));
        let main = packages.alloc(package("main", "local", [("lib".into(), lib)].into()));
        let crates =
            Self { graph: Graph::new(packages, main), folder, target: Target::new(None, 2021) };
        crates.with("main/root.rs", solution).with("lib/root.rs", library)
    }

    fn with(self, file: &str, contents: &str) -> Self {
        let path = self.folder.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    fn for_edition(self, edition: u32) -> Self {
        Self { target: Target::new(None, edition), ..self }
    }

    fn library(&self) -> CrateId {
        self.graph.packages.iter().next().unwrap().0
    }

    fn settler(&self, krate: CrateId) -> Settler<'_> {
        Settler { graph: &self.graph, krate, target: &self.target, mode: Some(("sum", "second")) }
    }

    fn settled(&self, krate: CrateId) -> Result<Text> {
        Ok(self.settler(krate).settle(self.findings(krate)?)?.text)
    }

    /// The crates as far as they are read, and what the careful pruning keeps of them.
    fn reached(&self) -> Result<(Sources, ItemSet)> {
        let mut reader = Reader::new(self.settler(self.graph.solution), self)?;
        let kept = reader.read_until_complete(Pruning::Careful)?;
        Ok((reader.sources, kept))
    }

    /// The bundle, with the library as it was written.
    fn bundle(&self) -> Result<Text> {
        let (sources, kept) = self.reached()?;
        link(&Resolver::new(&sources), &kept)?;
        Ok(print(&sources, &kept, &[]))
    }

    /// The reason for which there is no bundle.
    fn refusal(&self) -> String {
        self.bundle().err().expect("it is refused").to_string().replace('\\', "/")
    }
}

/// It plays a compiler that has no lints, and reads each file in a crate's folder unless that is
/// named `unread.rs`.
impl Inspect for Crates {
    fn findings(&self, krate: CrateId) -> Result<Findings> {
        let files = walkdir::WalkDir::new(self.graph[krate].root.with_file_name(""));
        let files = files.into_iter().flatten().map(|entry| entry.path().canonicalize().unwrap());
        let files = files.filter(|path| path.is_file() && !path.ends_with(Path::new("unread.rs")));
        Ok(Findings { lints: Vec::new(), files: files.collect() })
    }

    fn own_flags(&self) -> Result<Vec<String>> {
        Ok(vec!["unix".into()])
    }
}

fn print(sources: &Sources, kept: &ItemSet, compacted: &[CrateId]) -> Text {
    let links = link(&Resolver::new(sources), kept).unwrap();
    Printer { sources, links: &links, kept, title: "test" }.print(compacted).unwrap()
}

/// Compares two texts without regard to white space.
#[track_caller]
fn assert_same_code(found: &str, wanted: &str) {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(squeezed(found), squeezed(wanted), "\n{found}");
}
