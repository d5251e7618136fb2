//! Finds the edits that cargo does not notice.
//!
//! Cargo builds again only if a source is newer than the last build. But `mv old.rs main.rs`,
//! `cp -p` and unpacking an archive give a source other contents and an old time. So we keep a
//! digest of each source in cargo's output folder, and look for such *backdated* files ourselves.

use crate::files::{digest, makefile_prerequisites};
use cargo_metadata::{Artifact, PackageId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::NamedTempFile;

const RECORD: &str = ".judge-sources.json";

/// A source as it was at the end of the last build that used it.
#[derive(Serialize, Deserialize)]
struct Seen {
    digest: String,
    time: SystemTime,
}

/// The sources of a build, compared with what earlier builds saw.
pub struct SourceRecord {
    path: PathBuf,
    seen: BTreeMap<PathBuf, Seen>,
    /// The packages whose builds may be of older sources, although cargo takes them for fresh.
    pub stale_packages: BTreeSet<PackageId>,
}

impl SourceRecord {
    /// There is none if cargo has built nothing that it was asked for.
    pub fn after_build(artifacts: &[Artifact]) -> Option<Self> {
        let mut users_of_source: BTreeMap<PathBuf, &Artifact> = BTreeMap::new();
        // Cargo was asked either for executables or for one library, which is then built last.
        let executables = artifacts.iter().filter(|it| it.executable.is_some());
        for artifact in executables.chain(artifacts.last()) {
            for source in sources_of(artifact) {
                users_of_source.insert(source, artifact);
            }
        }
        let path = output_folder(users_of_source.values().next()?)?.join(RECORD);
        let text = fs::read(&path).unwrap_or_default();
        let seen = serde_json::from_slice(&text).unwrap_or_default();
        let mut record = Self { path, seen, stale_packages: BTreeSet::new() };
        for (source, user) in users_of_source {
            if record.update(&source) {
                record.stale_packages.insert(user.package_id.clone());
                record.stale_packages.extend(owner_of(&source, artifacts).cloned());
            }
        }
        Some(record)
    }

    /// Notes what `source` holds now, and tells whether it is backdated.
    fn update(&mut self, source: &Path) -> bool {
        let Ok(contents) = fs::read(source) else { return false };
        let Ok(modified) = source.metadata().and_then(|it| it.modified()) else { return false };
        let digest = digest(contents);
        let earlier = self.seen.get(source);
        let is_backdated = earlier.is_some_and(|it| it.digest != digest && modified <= it.time);
        self.seen.insert(source.to_owned(), Seen { digest, time: SystemTime::now() });
        is_backdated
    }

    /// Another command may be reading the record, so it is replaced in one step.
    pub fn save(&self) -> anyhow::Result<()> {
        let draft = NamedTempFile::new_in(self.path.with_file_name(""))?;
        fs::write(&draft, serde_json::to_vec(&self.seen)?)?;
        draft.persist(&self.path)?;
        Ok(())
    }
}

/// Beside each file that it was asked to build, cargo writes a `.d` file. That lists the sources of
/// the target and of all its dependencies by `path`.
pub fn sources_of(artifact: &Artifact) -> Vec<PathBuf> {
    let Some(file) = artifact.filenames.first() else { return Vec::new() };
    makefile_prerequisites(&fs::read_to_string(file.with_extension("d")).unwrap_or_default())
}

/// The folder of the profile, such as `target/release`.
fn output_folder(artifact: &Artifact) -> Option<&Path> {
    let folder = artifact.filenames.first()?.as_std_path().parent()?;
    if artifact.target.is_example() { folder.parent() } else { Some(folder) }
}

/// The innermost package whose folder holds `source`.
fn owner_of<'a>(source: &Path, artifacts: &'a [Artifact]) -> Option<&'a PackageId> {
    let holds = |it: &&Artifact| source.starts_with(it.manifest_path.with_file_name(""));
    let owner = artifacts.iter().filter(holds).max_by_key(|it| it.manifest_path.as_str().len())?;
    Some(&owner.package_id)
}
