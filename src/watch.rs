//! Waits for files to be saved. It looks at them by their paths, so a link, or a folder that is
//! replaced, is watched like any other.

use crate::cases::CaseFile;
use crate::files::{entries, is_build_folder, name_of};
use crate::programs::source_extension;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// An editor saves in several steps, which this much quiet ends.
const QUIET: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Watched {
    /// Files, and folders with all below them.
    pub roots: BTreeSet<PathBuf>,
    /// Files that a build has read, wherever they lie and whatever they are called.
    pub sources: BTreeSet<PathBuf>,
    /// The packages whose dependencies by `path` are to become roots.
    pub manifests: BTreeSet<PathBuf>,
}

/// Each file's time and length.
pub type Snapshot = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// How things stood before the programs were built and judged.
pub struct Round {
    start: SystemTime,
    files: Snapshot,
    /// The roots and the sources. More can become known during the round.
    watched: BTreeSet<PathBuf>,
}

impl Watched {
    pub fn start_round(&self) -> Round {
        let watched = self.roots.union(&self.sources).cloned().collect();
        Round { start: SystemTime::now(), files: self.snapshot(), watched }
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut files = Snapshot::new();
        let mut pending: Vec<_> = self.roots.union(&self.sources).cloned().collect();
        // Links may lead in a circle.
        let mut visited = HashSet::new();
        while let Some(path) = pending.pop() {
            let Ok(metadata) = path.metadata() else { continue };
            if !metadata.is_dir() {
                files.insert(path, (metadata.modified().ok(), metadata.len()));
            } else if visited.insert(path.canonicalize().ok()) && !is_build_folder(&path) {
                let inside = entries(&path).unwrap_or_default().into_iter();
                pending.extend(inside.filter(|it| !is_backup(it)));
            }
        }
        files
    }

    /// Waits after a round until something is saved, given the files as they were at its end.
    pub fn wait(&self, round: &Round, after: Snapshot) {
        let mut has_changed = self.was_saved_during(round, &after);
        let mut last = after;
        let mut pause = QUIET;
        loop {
            std::thread::sleep(pause);
            let start = Instant::now();
            let now = self.snapshot();
            // A large workspace is looked at less often.
            pause = QUIET.max(20 * start.elapsed());
            if now == last && has_changed {
                return;
            }
            has_changed |= now != last;
            last = now;
        }
    }

    /// Of what has changed during a round, only sources and cases count, since the solution may
    /// have written the rest.
    fn was_saved_during(&self, round: &Round, after: &Snapshot) -> bool {
        let has_changed = |path: &&PathBuf| {
            if path.ancestors().any(|root| round.watched.contains(root)) {
                return round.files.get(*path) != after.get(*path);
            }
            // The round itself made this file known, so there is no earlier state to compare with.
            after.get(*path).and_then(|it| it.0).is_some_and(|time| time >= round.start)
        };
        let all = || round.files.keys().chain(after.keys());
        let inputs: HashSet<_> = all()
            .filter_map(|path| CaseFile::at(path))
            .filter(CaseFile::is_input)
            .map(|file| file.stem)
            .collect();
        all().filter(has_changed).any(|path| {
            let is_case = CaseFile::at(path).is_some_and(|file| inputs.contains(&file.stem));
            is_case || self.sources.contains(path) || is_named_as_source(path)
        })
    }
}

/// Emacs and others keep such files beside the one that is edited.
fn is_backup(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with('#') || name.ends_with('~')
}

fn is_named_as_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    source_extension(path).is_some()
        || ["toml", "yml", "prob", "h", "hpp", "sh"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}
