//! What a bundle is made for: an online judge's edition, flags, crates and size limit.

use crate::cargo::graph::{Crate, CrateGraph, CrateId, CrateOrigin};
use crate::judges::{LOWEST_SOURCE_LIMIT, OnlineJudge};
use crate::tokens::names_in;
use cargo_metadata::semver::{Version, VersionReq};
use std::collections::BTreeMap;

/// The `readable_limit` when the judge's source limit is unknown. It leaves a margin below the
/// lowest limit of any judge that we know.
const DEFAULT_READABLE_LIMIT: usize = 60_000;

pub struct Target {
    pub edition: u32,
    /// The flags that the judge passes to its compiler with `--cfg`, such as `ONLINE_JUDGE`.
    pub cfg: Vec<String>,
    /// The crates that the judge *provides*, by package name. A bundle uses these without holding
    /// their code.
    pub crates: BTreeMap<String, Version>,
    /// Above this many bytes, it is worth the time to empty the functions that can never run.
    pub size_limit: usize,
    /// Above this many bytes, libraries are stripped of white space.
    pub readable_limit: usize,
}

impl Target {
    /// With no judge, the target has no flags and no crates, and limits that suit every judge.
    pub fn new(judge: Option<&OnlineJudge>, edition: u32) -> Self {
        let OnlineJudge { cfg, crates, source_limit, .. } = judge.cloned().unwrap_or_default();
        let size_limit = source_limit.unwrap_or(LOWEST_SOURCE_LIMIT);
        let readable_limit = source_limit.unwrap_or(DEFAULT_READABLE_LIMIT);
        Self { edition, cfg, crates, size_limit, readable_limit }
    }

    /// The version of `package` that the judge provides, if cargo counts the two as compatible.
    /// For example, the judge's 0.4.3 can stand in for 0.4.5, but not for 0.5.0.
    pub fn provided_version(&self, package: &Crate) -> Option<&Version> {
        // A path or git crate of the same name may hold any code.
        if package.origin != CrateOrigin::Registry {
            return None;
        }
        let judge_version = self.crates.get(&package.name)?;
        let older = judge_version.min(&package.version);
        let newer = judge_version.max(&package.version);
        let compatible_versions = VersionReq::parse(&older.to_string()).ok()?;
        compatible_versions.matches(newer).then_some(judge_version)
    }

    /// The crates of `graph` that the judge provides.
    fn provided_crates<'a>(
        &self,
        graph: &'a CrateGraph,
    ) -> impl Iterator<Item = (CrateId, &'a Crate)> {
        graph.crates.iter().filter(|(_, package)| self.provided_version(package).is_some())
    }

    /// The crates of `graph` that the judge provides, and whose names occur in `source`.
    pub fn provided_crates_named_in<'a>(
        &self,
        source: &str,
        graph: &'a CrateGraph,
    ) -> Vec<&'a Crate> {
        let mut packages: Vec<_> =
            self.provided_crates(graph).map(|(_, package)| package).collect();
        // The test saves splitting the source into tokens for the many judges that have no crates.
        if !packages.is_empty() {
            let names = source.parse().map(names_in).unwrap_or_default();
            packages.retain(|package| names.contains(&package.crate_name));
        }
        packages
    }

    /// The compiler's arguments that set the judge's flags.
    pub fn cfg_arguments(&self) -> Vec<String> {
        self.cfg.iter().map(|flag| format!("--cfg={flag}")).collect()
    }

    /// The compiler's arguments that make the provided crates available, as built for `graph`.
    pub fn extern_arguments(&self, graph: &CrateGraph) -> Vec<String> {
        graph.externs(self.provided_crates(graph).map(|(id, package)| (&package.crate_name, id)))
    }
}
