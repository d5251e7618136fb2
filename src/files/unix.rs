//! File operations for Linux and macOS. `windows.rs` has the same items.

pub use std::fs::rename;

use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// An advisory lock on a folder: it blocks others who take the same lock, and no access to files.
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

/// Whether the file has any permission to execute.
pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

/// Whether standard input is a file, and not a pipe or a terminal.
pub fn is_input_a_file() -> bool {
    Path::new("/dev/stdin").is_file()
}

/// When the file's contents or metadata last changed. Unlike the time of modification, this time is
/// also renewed by `mv` and `cp -p`.
pub fn time_of_change(file: &Path) -> Option<SystemTime> {
    let metadata = file.metadata().ok()?;
    let seconds = metadata.ctime().try_into().ok()?;
    let nanoseconds = metadata.ctime_nsec().try_into().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds, nanoseconds))
}
