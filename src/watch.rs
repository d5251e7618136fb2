//! Waits for files to be saved, for `--watch`.
//!
//! A *round* is one build and run of the cases. Between two rounds, this module takes *snapshots*
//! of the files' times and lengths until they change. It looks each file up by its path every time,
//! so a link, or a folder that is replaced, is watched like any other.

use crate::cases::CaseFile;
use crate::files::{entries, is_build_folder, name_of};
use crate::programs::source_extension;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The shortest pause between two snapshots. An editor saves in several steps, and a save counts as
/// complete once nothing has changed for a whole pause.
const MIN_PAUSE: Duration = Duration::from_millis(100);
/// A pause lasts at least this many times as long as a snapshot takes, so that watching a large
/// workspace does not keep a core busy.
const PAUSE_PER_SNAPSHOT_TIME: u32 = 20;

/// The paths that the result of a round depends on.
#[derive(Default)]
pub struct WatchList {
    /// Files, and folders with all below them.
    pub roots: BTreeSet<PathBuf>,
    /// Files that a build has read, wherever they lie and whatever they are called.
    pub sources: BTreeSet<PathBuf>,
    /// The `Cargo.toml` of each package whose dependencies by `path` are to be added to `roots`.
    pub manifests: BTreeSet<PathBuf>,
}

pub type Snapshot = BTreeMap<PathBuf, FileState>;

/// What is compared to find out whether a file has changed.
#[derive(PartialEq)]
pub struct FileState {
    modified: Option<SystemTime>,
    length: u64,
}

/// How things stood when a round began.
pub struct RoundStart {
    time: SystemTime,
    files: Snapshot,
    /// The roots and the sources that were known then. The round may add more.
    watched: BTreeSet<PathBuf>,
}

impl WatchList {
    pub fn start_round(&self) -> RoundStart {
        let watched = self.roots.union(&self.sources).cloned().collect();
        RoundStart { time: SystemTime::now(), files: self.snapshot(), watched }
    }

    /// The state of every watched file, except those in build folders and editors' backups.
    pub fn snapshot(&self) -> Snapshot {
        let mut files = Snapshot::new();
        let mut pending: Vec<_> = self.roots.union(&self.sources).cloned().collect();
        // Links may lead in a circle.
        let mut visited_folders = HashSet::new();
        while let Some(path) = pending.pop() {
            let Ok(metadata) = path.metadata() else { continue };
            if !metadata.is_dir() {
                let modified = metadata.modified().ok();
                files.insert(path, FileState { modified, length: metadata.len() });
            } else if visited_folders.insert(path.canonicalize().ok()) && !is_build_folder(&path) {
                let children = entries(&path).unwrap_or_default();
                pending.extend(children.into_iter().filter(|child| !is_backup(child)));
            }
        }
        files
    }

    /// Returns once a file has been saved, either during the round that has just ended or since.
    /// `after` is the snapshot from the end of that round.
    pub fn wait_for_save(&self, round: &RoundStart, after: Snapshot) {
        let mut was_saved = self.was_saved_during(round, &after);
        let mut previous = after;
        let mut pause = MIN_PAUSE;
        loop {
            std::thread::sleep(pause);
            let start = Instant::now();
            let current = self.snapshot();
            pause = MIN_PAUSE.max(PAUSE_PER_SNAPSHOT_TIME * start.elapsed());
            if current != previous {
                was_saved = true;
                previous = current;
            } else if was_saved {
                return;
            }
        }
    }

    /// Whether the user saved a file while the round ran. Only sources and cases count, since the
    /// solution itself may have written any other file, and would then start round after round.
    fn was_saved_during(&self, round: &RoundStart, after: &Snapshot) -> bool {
        let all_files = || round.files.keys().chain(after.keys());
        // `a.out` is part of a case only if there is an `a.in`.
        let input_stems: HashSet<_> = all_files()
            .filter_map(|path| CaseFile::at(path))
            .filter(CaseFile::is_input)
            .map(|file| file.stem)
            .collect();
        all_files().filter(|path| round.has_changed(path, after)).any(|path| {
            let is_case = CaseFile::at(path).is_some_and(|file| input_stems.contains(&file.stem));
            is_case || self.sources.contains(path) || is_named_like_a_source(path)
        })
    }
}

impl RoundStart {
    /// Whether the file at `path` has changed between this moment and the snapshot `after`.
    fn has_changed(&self, path: &Path, after: &Snapshot) -> bool {
        let was_watched = path.ancestors().any(|root| self.watched.contains(root));
        if was_watched {
            return self.files.get(path) != after.get(path);
        }
        // The round itself made this file known, so there is no earlier state to compare with.
        let modified = after.get(path).and_then(|state| state.modified);
        modified.is_some_and(|modified| modified >= self.time)
    }
}

/// Emacs and other editors keep `#a.rs#` and `a.rs~` beside the file that is being edited.
fn is_backup(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with('#') || name.ends_with('~')
}

/// Whether the extension is that of a program, a header, a script or a file of settings.
fn is_named_like_a_source(path: &Path) -> bool {
    const OTHER_EXTENSIONS: [&str; 6] = ["toml", "yml", "prob", "h", "hpp", "sh"];
    let extension = path.extension().unwrap_or_default();
    source_extension(path).is_some()
        || OTHER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
