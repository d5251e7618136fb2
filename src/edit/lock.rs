//! The right to change the problems in a folder.

use crate::files::{FolderLock, LockedFolder};
use crate::interrupt::Interrupt;
use crate::text::shown;
use anyhow::{Context, Result};
use std::path::Path;

/// Until it is dropped, other commands that want it wait, and so does Ctrl-C.
pub struct EditLock {
    // Fields are dropped in this order, so the drafts are gone before a signal ends the process.
    drafts: LockedFolder,
    _interrupt: Interrupt,
    _lock: FolderLock,
}

impl EditLock {
    /// The lock is on a folder, since a manifest is replaced when it changes.
    pub fn take(folder: &Path) -> Result<Self> {
        let lock =
            FolderLock::take(folder).with_context(|| format!("cannot lock {}", shown(folder)))?;
        let interrupt = Interrupt::hold();
        // With this, a limit on the size of files makes a write fail, as a full disk does.
        #[cfg(unix)]
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
        Ok(Self { drafts: LockedFolder::new_in(folder)?, _interrupt: interrupt, _lock: lock })
    }

    /// A folder for files that are not whole yet, from which they can be renamed into place.
    pub fn drafts(&self) -> &Path {
        self.drafts.path()
    }
}
