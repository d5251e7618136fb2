//! What Linux and macOS do in their own way. `windows.rs` has the same items.

pub use std::fs::rename;

use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// A lock on a folder, which keeps out only those who ask for the same lock.
pub struct FolderLock {
    _folder: File,
}

impl FolderLock {
    /// Waits for the lock. It is released when the value is dropped, or the process ends.
    pub fn take(folder: &Path) -> io::Result<Self> {
        let folder = File::open(folder)?;
        folder.lock()?;
        Ok(Self { _folder: folder })
    }
}

pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

/// Whether standard input is a file, and not a pipe or a terminal.
pub fn is_input_a_file() -> bool {
    Path::new("/dev/stdin").is_file()
}

/// Unlike the time of modification, this is also renewed by `mv` and `cp -p`.
pub fn time_of_change(file: &Path) -> Option<SystemTime> {
    let metadata = file.metadata().ok()?;
    let seconds = metadata.ctime().try_into().ok()?;
    let nanoseconds = metadata.ctime_nsec().try_into().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds, nanoseconds))
}
