//! Finds the outdated builds that cargo takes for fresh.
//!
//! Cargo builds again only if a source is newer than the last build. That misses two things, so we
//! keep a record of our own:
//!
//! - `mv old.rs main.rs`, `cp -p` and unpacking an archive give a source other contents and an old
//!   time. The record has a digest of each source, which shows such *backdated* files.
//! - Two workspaces may share a target folder. If their packages have the same name and the same
//!   place in the workspace, cargo takes the build of one for that of the other. So the record has
//!   the *root* that each target was last built from, which is the full path of its `main.rs` or
//!   the like. The other workspace may also have been built by plain cargo, which leaves our record
//!   as it is. So the record also has digests of the files that we have seen cargo make.

use crate::cargo::graph::CrateOrigin;
use crate::files::{digest, makefile_prerequisites, replace_own_file};
use cargo_metadata::Artifact;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many outputs are remembered for one root. A target has a build for each set of features and
/// settings, and forgetting one costs only a rebuild.
const REMEMBERED_OUTPUTS: usize = 4;

/// The part of the record that is saved, as JSON.
#[derive(Default, Serialize, Deserialize)]
struct RecordFile {
    /// Where the record itself is, which shows whether it has been moved.
    path: PathBuf,
    sources: BTreeMap<PathBuf, SourceState>,
    /// The root of each target, by a key such as `abc@0.1.0 bin a`.
    roots: BTreeMap<String, PathBuf>,
    /// For each root, the digests of what was last built from it, the newest first.
    #[serde(default)]
    outputs: BTreeMap<PathBuf, Vec<String>>,
}

/// A source as it was at the end of the last build that used it.
#[derive(Serialize, Deserialize)]
struct SourceState {
    digest: String,
    /// When the digest was taken.
    time: SystemTime,
}

/// What earlier builds saw. The `check_` methods compare a new build with that, and update it.
pub struct BuildRecord {
    file: RecordFile,
    /// The packages whose builds may not be of their present sources, as `name@version`.
    pub stale_packages: BTreeSet<String>,
    /// The stale packages that share their name with another, each with a file of that other one.
    pub name_clashes: BTreeMap<String, PathBuf>,
}

impl BuildRecord {
    /// Reads the record at `path`. A missing or damaged one counts as empty.
    pub fn load(path: PathBuf) -> Self {
        let json = fs::read(&path).unwrap_or_default();
        let file = serde_json::from_slice(&json).unwrap_or_default();
        let mut record =
            Self { file, stale_packages: BTreeSet::new(), name_clashes: BTreeMap::new() };
        // A workspace that was moved along with its target folder has other roots, but is still
        // the same workspace.
        if record.file.path != path {
            record.forget_roots();
            record.file.path = path;
        }
        record
    }

    pub fn forget_roots(&mut self) {
        self.file.roots.clear();
    }

    /// Marks as stale each package that has a backdated source, or was last built from another root.
    pub fn check_sources(&mut self, artifacts: &[Artifact]) {
        // A crate from a registry or from git never changes.
        let local_artifacts: Vec<_> =
            artifacts.iter().filter(|artifact| is_local(artifact)).collect();

        let mut package_by_manifest = BTreeMap::new();
        for artifact in &local_artifacts {
            let manifest = artifact.manifest_path.as_std_path();
            let package =
                package_by_manifest.entry(manifest).or_insert_with(|| name_and_version(artifact));
            self.check_root(artifact, package);
        }

        // A library's source is listed for every binary that uses it, but is read only once.
        let mut user_by_source = BTreeMap::new();
        for artifact in local_artifacts {
            let package = &package_by_manifest[artifact.manifest_path.as_std_path()];
            for source in sources_of(artifact) {
                user_by_source.insert(source, package);
            }
        }
        for (source, user) in user_by_source {
            if self.check_if_backdated(&source) {
                self.stale_packages.insert(user.clone());
                if let Some(owner) = owner_of(&source, &package_by_manifest) {
                    self.stale_packages.insert(owner.clone());
                }
            }
        }
    }

    /// Notes the files that cargo has just made for packages in `workspace`. If cargo has kept a
    /// file that we have not seen it make, the package is stale, since another package of the same
    /// name may have made that file.
    pub fn check_outputs(&mut self, artifacts: &[Artifact], workspace: &Path) {
        for artifact in artifacts {
            if !is_local(artifact) || !artifact.manifest_path.starts_with(workspace) {
                continue;
            }
            let Some(path) = artifact.filenames.first() else { continue };
            let Ok(contents) = fs::read(path) else { continue };
            let output = digest(contents);
            let root = PathBuf::from(&artifact.target.src_path);
            let known_outputs = self.file.outputs.entry(root).or_default();
            if !artifact.fresh {
                known_outputs.insert(0, output);
                known_outputs.truncate(REMEMBERED_OUTPUTS);
            } else if !known_outputs.contains(&output) {
                self.stale_packages.insert(name_and_version(artifact));
            }
        }
    }

    /// Notes the target's root. If cargo has kept a build from another root, `package` is stale.
    fn check_root(&mut self, artifact: &Artifact, package: &str) {
        let target = &artifact.target;
        let key = format!("{package} {} {}", target.kind[0], target.name);
        let root = PathBuf::from(&target.src_path);
        if let Some(earlier_root) = self.file.roots.insert(key, root.clone())
            && earlier_root != root
            && artifact.fresh
        {
            self.stale_packages.insert(package.to_owned());
            // If the other workspace has been deleted, the user has nothing to rename.
            if earlier_root.exists() {
                self.name_clashes.insert(package.to_owned(), earlier_root);
            }
        }
    }

    /// Notes what `source` holds now, and tells whether it is backdated.
    fn check_if_backdated(&mut self, source: &Path) -> bool {
        let Ok(contents) = fs::read(source) else { return false };
        let Ok(modified) = source.metadata().and_then(|metadata| metadata.modified()) else {
            return false;
        };
        let digest = digest(contents);
        let earlier = self.file.sources.get(source);
        let is_backdated =
            earlier.is_some_and(|earlier| earlier.digest != digest && modified <= earlier.time);
        let state = SourceState { digest, time: SystemTime::now() };
        self.file.sources.insert(source.to_owned(), state);
        is_backdated
    }

    pub fn save(&self) -> anyhow::Result<()> {
        replace_own_file(&self.file.path, &serde_json::to_vec(&self.file)?)
    }
}

/// Whether the artifact is of a package in the user's own folders.
fn is_local(artifact: &Artifact) -> bool {
    CrateOrigin::of(&artifact.package_id) == CrateOrigin::Path
}

/// The package that `source` belongs to, which is the innermost whose folder holds it.
fn owner_of<'a>(
    source: &Path,
    package_by_manifest: &'a BTreeMap<&Path, String>,
) -> Option<&'a String> {
    let (_, package) = package_by_manifest
        .iter()
        .filter(|(manifest, _)| source.starts_with(manifest.with_file_name("")))
        .max_by_key(|(manifest, _)| manifest.as_os_str().len())?;
    Some(package)
}

/// The artifact's package as `name@version`, a form that every cargo takes after `--package`.
fn name_and_version(artifact: &Artifact) -> String {
    let id = &artifact.package_id.repr;
    // Before cargo 1.77, an id is like `a 1.0.0 (path+file:///a)`.
    if let [name, version, _] = id.splitn(3, ' ').collect::<Vec<_>>()[..] {
        return format!("{name}@{version}");
    }
    // Later it is like `path+file:///b#a@1.0.0`, or `path+file:///a#1.0.0` if the folder has the
    // package's name.
    let (_, end) = id.rsplit_once('#').unwrap_or_default();
    if end.contains('@') {
        return end.to_owned();
    }
    let folder = artifact.manifest_path.parent().and_then(|folder| folder.file_name());
    format!("{}@{end}", folder.unwrap_or_default())
}

/// The sources of a target and of all its dependencies by `path`. Cargo lists them in a `.d` file
/// beside each file that it was asked to build. For any other artifact the list may be empty.
pub fn sources_of(artifact: &Artifact) -> Vec<PathBuf> {
    let Some(file) = artifact.filenames.first() else { return Vec::new() };
    makefile_prerequisites(&fs::read_to_string(file.with_extension("d")).unwrap_or_default())
}
