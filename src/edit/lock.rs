//! The right to change the problems in a folder.

use crate::files::{FolderLock, LockedFolder};
use crate::text::shown;
use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// Until it is dropped, other commands that want it wait, and so does Ctrl-C.
pub struct EditLock {
    /// It is `None` only while this value is made or dropped.
    drafts: Option<LockedFolder>,
    _lock: FolderLock,
}

struct Signals {
    may_end: Arc<AtomicBool>,
    /// The one that is waiting, or 0.
    held: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { may_end: Arc::new(true.into()), held: Arc::default() };
    // If a handler cannot be set, a signal only leaves a draft for the next command to delete.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, signals.may_end.clone());
        let _ = flag::register_usize(signal, signals.held.clone(), signal as usize);
    }
    // So a limit on the size of files makes a write fail, as a full disk does.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    signals
});

impl EditLock {
    /// The lock is on a folder, since a manifest is replaced when it changes.
    pub fn take(folder: &Path) -> Result<Self> {
        let lock =
            FolderLock::take(folder).with_context(|| format!("cannot lock {}", shown(folder)))?;
        let mut lock = Self { _lock: lock, drafts: None };
        SIGNALS.may_end.store(false, Ordering::SeqCst);
        lock.drafts = Some(LockedFolder::new_in(folder)?);
        Ok(lock)
    }

    /// A folder for files that are not whole yet, from which they can be renamed into place.
    pub fn drafts(&self) -> &Path {
        self.drafts.as_ref().expect("the lock is held").path()
    }
}

impl Drop for EditLock {
    fn drop(&mut self) {
        // A signal that has waited ends the process below, before any field is dropped.
        self.drafts = None;
        SIGNALS.may_end.store(true, Ordering::SeqCst);
        if let signal @ 1.. = SIGNALS.held.load(Ordering::SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
