//! The lock that a command holds while it changes the problems in a folder.

use crate::files::{FolderLock, LockedFolder};
use crate::interrupt::Interrupt;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::path::Path;

/// While this lock is held, other commands that want it wait, and Ctrl-C is delayed. It is released
/// when it is dropped.
pub struct EditLock {
    // Fields are dropped in this order, so the drafts are gone before a signal ends the process.
    drafts: LockedFolder,
    _interrupt: Interrupt,
    _lock: FolderLock,
}

impl EditLock {
    /// Waits for the lock on a folder. A lock on the manifest would not do, because a change
    /// replaces that file with another.
    pub fn take(folder: &Path) -> Result<Self> {
        let lock = FolderLock::take(folder)
            .with_context(|| format!("cannot lock {}", display_path(folder)))?;
        let interrupt = Interrupt::hold();
        // A write past `ulimit -f` would kill the process with this signal, before any clean-up. With a
        // handler, the write only fails, as it does on a full disk.
        #[cfg(unix)]
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
        Ok(Self { drafts: LockedFolder::new_in(folder)?, _interrupt: interrupt, _lock: lock })
    }

    /// A temporary folder in which new files can be finished before they are renamed into place. It
    /// is deleted when the lock is released. If the process is killed, the next command deletes it.
    pub fn drafts(&self) -> &Path {
        self.drafts.path()
    }
}
