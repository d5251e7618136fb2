//! Finds the outdated builds that cargo takes for fresh.
//!
//! Cargo builds again only if a source is newer than the last build. That misses two things, so we
//! keep a record of our own:
//!
//! - `mv old.rs main.rs`, `cp -p` and unpacking an archive give a source other contents and an old
//!   time. The record has a digest of each source, which shows such *backdated* files.
//! - Two workspaces may share a target folder. If their packages have the same name and the same
//!   place in the workspace, cargo takes the one's build for the other's. The record has the root
//!   file that each target was last built from. The other workspace may also have been built without
//!   us, so the record has digests of the files that we have seen cargo make, too.

use crate::cargo::graph::Source;
use crate::files::{digest, makefile_prerequisites, replace_own_file};
use cargo_metadata::Artifact;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    /// Where the record itself is.
    path: PathBuf,
    sources: BTreeMap<PathBuf, Seen>,
    /// By the names of the package and the target.
    roots: BTreeMap<String, PathBuf>,
    /// For each root file, the digests of what was last built from it, the newest first.
    #[serde(default)]
    outputs: BTreeMap<PathBuf, Vec<String>>,
}

/// A target has a build for each set of features and settings. Forgetting one costs only a rebuild.
const REMEMBERED_OUTPUTS: usize = 4;

/// A source as it was at the end of the last build that used it.
#[derive(Serialize, Deserialize)]
struct Seen {
    digest: String,
    time: SystemTime,
}

/// A build, compared with what earlier builds saw.
pub struct BuildRecord {
    stored: Stored,
    /// The packages whose builds may be of other sources than their own, as `name@version`.
    pub stale_packages: BTreeSet<String>,
    /// Those of them that share their name, each with a file of the other package.
    pub shared_names: BTreeMap<String, PathBuf>,
}

impl BuildRecord {
    /// `path` is the file that holds the record. The roots tell who has built a target only if it
    /// `is_built_by_us` as a rule.
    pub fn after_build(path: PathBuf, artifacts: &[Artifact], is_built_by_us: bool) -> Self {
        let saved = fs::read(&path).unwrap_or_default();
        let mut stored: Stored = serde_json::from_slice(&saved).unwrap_or_default();
        // A workspace that is moved along with its target folder is still the same one.
        if !is_built_by_us || stored.path != path {
            stored.roots.clear();
            stored.path = path;
        }
        let mut record =
            Self { stored, stale_packages: BTreeSet::new(), shared_names: BTreeMap::new() };
        // A crate from a registry or from git never changes.
        let own = artifacts.iter().filter(|it| Source::of(&it.package_id) == Source::Path);
        let own: Vec<_> = own.collect();
        let mut names = BTreeMap::new();
        for artifact in &own {
            let manifest = artifact.manifest_path.as_std_path();
            let name = names.entry(manifest).or_insert_with(|| name_and_version(artifact));
            record.check_root(artifact, name);
        }

        let mut users_of_source = BTreeMap::new();
        for artifact in own {
            for source in sources_of(artifact) {
                users_of_source.insert(source, &names[artifact.manifest_path.as_std_path()]);
            }
        }
        for (source, user) in users_of_source {
            if record.is_backdated(&source) {
                // The source belongs to the innermost package whose folder holds it.
                let around =
                    names.iter().filter(|(it, _)| source.starts_with(it.with_file_name("")));
                let owner = around.max_by_key(|(manifest, _)| manifest.as_os_str().len());
                record.stale_packages.extend(owner.map(|(_, name)| name.clone()));
                record.stale_packages.insert(user.clone());
            }
        }
        record
    }

    /// Notes the files that cargo has just made for packages in `workspace`. A package is stale if
    /// cargo has kept a file that we have not seen it make, since a package of the same name may have.
    pub fn check_outputs(&mut self, artifacts: &[Artifact], workspace: &Path) {
        for artifact in artifacts {
            let is_member = Source::of(&artifact.package_id) == Source::Path
                && artifact.manifest_path.starts_with(workspace);
            let file = artifact.filenames.first().filter(|_| is_member);
            let Some(contents) = file.and_then(|file| fs::read(file).ok()) else { continue };
            let output = digest(contents);
            let known =
                self.stored.outputs.entry(artifact.target.src_path.clone().into()).or_default();
            if !artifact.fresh {
                known.insert(0, output);
                known.truncate(REMEMBERED_OUTPUTS);
            } else if !known.contains(&output) {
                self.stale_packages.insert(name_and_version(artifact));
            }
        }
    }

    fn check_root(&mut self, artifact: &Artifact, package: &str) {
        let target = &artifact.target;
        let key = format!("{package} {} {}", target.kind[0], target.name);
        let root = PathBuf::from(&target.src_path);
        if let Some(other) = self.stored.roots.insert(key, root.clone())
            && other != root
            && artifact.fresh
        {
            self.stale_packages.insert(package.to_owned());
            // A workspace that has been deleted needs no other name.
            if other.exists() {
                self.shared_names.insert(package.to_owned(), other);
            }
        }
    }

    /// Notes what `source` holds now, and tells whether it is backdated.
    fn is_backdated(&mut self, source: &Path) -> bool {
        let Ok(contents) = fs::read(source) else { return false };
        let Ok(modified) = source.metadata().and_then(|it| it.modified()) else { return false };
        let digest = digest(contents);
        let earlier = self.stored.sources.get(source);
        let is_backdated = earlier.is_some_and(|it| it.digest != digest && modified <= it.time);
        self.stored.sources.insert(source.to_owned(), Seen { digest, time: SystemTime::now() });
        is_backdated
    }

    pub fn save(&self) -> anyhow::Result<()> {
        replace_own_file(&self.stored.path, &serde_json::to_vec(&self.stored)?)
    }
}

/// A package as every cargo can be told it: `name@version`.
fn name_and_version(artifact: &Artifact) -> String {
    let id = &artifact.package_id.repr;
    // Before cargo 1.77, an id was `a 1.0.0 (path+file:///a)`.
    if let [name, version, _] = id.splitn(3, ' ').collect::<Vec<_>>()[..] {
        return format!("{name}@{version}");
    }
    // Now it is `path+file:///b#a@1.0.0`, or `path+file:///a#1.0.0` if the folder has the name.
    let (_, end) = id.rsplit_once('#').unwrap_or_default();
    if end.contains('@') {
        return end.to_owned();
    }
    let folder = artifact.manifest_path.parent().and_then(|it| it.file_name());
    format!("{}@{end}", folder.unwrap_or_default())
}

/// Beside each file that it was asked to build, cargo writes a `.d` file. That lists the sources of
/// the target and of all its dependencies by `path`.
pub fn sources_of(artifact: &Artifact) -> Vec<PathBuf> {
    let Some(file) = artifact.filenames.first() else { return Vec::new() };
    makefile_prerequisites(&fs::read_to_string(file.with_extension("d")).unwrap_or_default())
}
