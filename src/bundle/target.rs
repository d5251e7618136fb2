//! What a bundle must suit.

use crate::cargo::graph::{CrateId, Graph, Package, Source};
use crate::judges::{Judge, SAFE_SIZE};
use crate::tokens::names_in;
use cargo_metadata::semver::{Version, VersionReq};
use std::collections::BTreeMap;

/// Where no limit is known, a readable file leaves some room below the lowest limit of any judge.
const READABLE_SIZE: usize = 60_000;

pub struct Target {
    pub edition: u32,
    /// The flags that the judge's compiler is given.
    pub cfg: Vec<String>,
    /// The judge's own crates, by their packages' names.
    pub crates: BTreeMap<String, Version>,
    /// The bytes past which it is worth the time to prune harder.
    pub size_limit: usize,
    /// The bytes past which libraries are compacted.
    pub readable_limit: usize,
}

impl Target {
    pub fn new(judge: Option<&Judge>, edition: u32) -> Self {
        let Judge { cfg, crates, source_limit, .. } = judge.cloned().unwrap_or_default();
        let size_limit = source_limit.unwrap_or(SAFE_SIZE);
        let readable_limit = source_limit.unwrap_or(READABLE_SIZE);
        Self { edition, cfg, crates, size_limit, readable_limit }
    }

    /// The judge's version of a package, if cargo would take one for the other.
    pub fn version_of(&self, package: &Package) -> Option<&Version> {
        let theirs =
            self.crates.get(&package.name).filter(|_| package.origin == Source::Registry)?;
        let older = theirs.min(&package.version);
        let newer = theirs.max(&package.version);
        VersionReq::parse(&older.to_string()).ok()?.matches(newer).then_some(theirs)
    }

    /// The crates of `graph` that the judge has itself.
    fn provided<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = (CrateId, &'a Package)> {
        graph.packages.iter().filter(|(_, package)| self.version_of(package).is_some())
    }

    /// Those of them that `source` names.
    pub fn named_in<'a>(&self, source: &str, graph: &'a Graph) -> Vec<&'a Package> {
        let mut named: Vec<_> = self.provided(graph).map(|(_, package)| package).collect();
        if !named.is_empty() {
            let names = source.parse().map(names_in).unwrap_or_default();
            named.retain(|package| names.contains(&package.crate_name));
        }
        named
    }

    /// The compiler's arguments that set the judge's flags.
    pub fn flags(&self) -> Vec<String> {
        self.cfg.iter().map(|flag| format!("--cfg={flag}")).collect()
    }

    /// The compiler's arguments that offer the judge's crates, as `graph` has them built.
    pub fn externs(&self, graph: &Graph) -> Vec<String> {
        graph.externs(self.provided(graph).map(|(id, package)| (&package.crate_name, id)))
    }
}
