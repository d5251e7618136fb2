//! A temporary folder among the user's files, which can never be mistaken for one of theirs.

use super::name_of;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use tempfile::TempDir;

const PREFIX: &str = ".judge-";
/// A folder is *marked* as the judge's by a file of this name that holds the text [`MARK`]. The
/// process that uses the folder holds a lock on that file.
const MARK_FILE: &str = ".made-by-judge";
const MARK: &str = "This is a temporary folder of `judge`. Delete it if no `judge` is running.\n";

/// A hidden folder that is deleted when this value is dropped. If the process is killed first, the
/// next `LockedFolder` that is made in the same place deletes it.
///
/// It is for files that must be renamed or linked into their place, which works only within one
/// file system, so the system's temporary folder will not do.
#[derive(Debug)]
pub struct LockedFolder {
    // Fields are dropped in order, so the file is closed before its folder is deleted.
    _lock: File,
    folder: TempDir,
}

impl LockedFolder {
    pub fn new_in(parent: &Path) -> Result<Self> {
        delete_abandoned(parent);
        Self::make(parent)
            .with_context(|| format!("cannot make a folder in {}", display_path(parent)))
    }

    fn make(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let mut lock = File::create_new(folder.path().join(MARK_FILE))?;
        // The text is written only once the lock is held, so a folder that is marked but not locked
        // is surely abandoned. On a file system without locks the folder stays unmarked, and no
        // other process will delete it.
        if lock.lock().is_ok() {
            lock.write_all(MARK.as_bytes())?;
        }
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Deletes the folders that killed processes have left in `parent`. A folder that cannot be deleted
/// now does no harm, so errors are ignored.
fn delete_abandoned(parent: &Path) {
    let Ok(entries) = parent.read_dir() else { return };
    for entry in entries.flatten() {
        let path = entry.path();
        if name_of(&path).starts_with(PREFIX) && is_abandoned(&path) {
            let _ = fs::remove_dir_all(path);
        }
    }
}

fn is_abandoned(folder: &Path) -> bool {
    let path = folder.join(MARK_FILE);
    let is_marked = fs::read_to_string(&path).is_ok_and(|text| text == MARK);
    is_marked && File::open(&path).is_ok_and(|file| file.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_marked_folder_that_nobody_holds_is_deleted() {
        let parent = tempfile::tempdir().unwrap();
        let in_use = LockedFolder::new_in(parent.path()).unwrap();
        let abandoned = parent.path().join(".judge-killed");
        fs::create_dir(&abandoned).unwrap();
        fs::write(abandoned.join(MARK_FILE), MARK).unwrap();
        let users = parent.path().join(".judge-notes");
        fs::create_dir(&users).unwrap();

        drop(LockedFolder::new_in(parent.path()).unwrap());
        assert!(in_use.path().exists() && users.exists());
        assert_eq!(parent.path().read_dir().unwrap().count(), 2);
    }
}
