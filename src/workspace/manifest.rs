//! Changes `problems/Cargo.toml`: whole or not at all, one command at a time.

use super::Workspace;
use super::toml_text::without;
use crate::files::{FolderLock, LockedFolder, rename};
use crate::text::shown;
use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use toml::de::{DeTable, DeValue};

/// The right to change a workspace. Until it is dropped, other commands wait, and so does Ctrl-C.
pub struct WorkspaceLock {
    /// The workspace as it was read after the lock was taken.
    pub workspace: Workspace,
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

impl WorkspaceLock {
    pub fn take(root: &Path) -> Result<Self> {
        // The lock is on the folder, since the manifest itself is replaced.
        let folder = root.join("problems");
        let lock = FolderLock::take(&folder);
        let mut lock = Self {
            _lock: lock.with_context(|| format!("cannot lock {}", shown(&folder)))?,
            workspace: Workspace::open(root)?,
            drafts: None,
        };
        SIGNALS.may_end.store(false, Ordering::SeqCst);
        lock.drafts = Some(LockedFolder::new_in(&folder)?);
        Ok(lock)
    }

    /// A folder for files that are not whole yet, from which they can be renamed into place.
    pub fn drafts(&self) -> &Path {
        self.drafts.as_ref().expect("the lock is held").path()
    }

    /// Takes out the entries of the problem `gone`, and adds `entries` at the end. All other text
    /// stays as it is, byte for byte.
    pub fn rewrite_manifest(&mut self, gone: Option<&str>, entries: &str) -> Result<()> {
        let path = self.workspace.manifest_path();
        let rewrite = || -> Result<()> {
            let (path, draft) = (path.canonicalize()?, self.drafts().join("Cargo.toml"));
            let mut text = fs::read_to_string(&path)?;
            if let Some(name) = gone {
                text = without_entries(&text, name)?;
            }
            text +=
                &if text.contains("\r\n") { entries.replace('\n', "\r\n") } else { entries.into() };
            DeTable::parse(&text).map_err(|error| anyhow::anyhow!("{}", error.message()))?;
            fs::write(&draft, text)?;
            File::options().write(true).open(&draft)?.sync_all()?;
            fs::set_permissions(&draft, path.metadata()?.permissions())?;
            Ok(rename(draft, path)?)
        };
        rewrite().with_context(|| format!("cannot change {}", shown(&path)))?;
        self.workspace = Workspace::open(&self.workspace.root)?;
        Ok(())
    }
}

impl Drop for WorkspaceLock {
    fn drop(&mut self) {
        // A signal that has waited ends the process below, before any field is dropped.
        self.drafts = None;
        SIGNALS.may_end.store(true, Ordering::SeqCst);
        if let signal @ 1.. = SIGNALS.held.load(Ordering::SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// Without the problem's binary, and whatever else is built from its folder.
fn without_entries(text: &str, problem: &str) -> Result<String> {
    let (manifest, folder) = (DeTable::parse(text)?, format!("{problem}/"));
    let mut spans = Vec::new();
    for kind in ["bin", "example"] {
        let entries = manifest.get_ref().get(kind).and_then(|it| it.get_ref().as_array());
        for entry in entries.into_iter().flatten() {
            let DeValue::Table(table) = entry.get_ref() else { continue };
            let value =
                |key| table.get(key).and_then(|it| it.get_ref().as_str()).unwrap_or_default();
            if (kind == "bin" && value("name") == problem) || value("path").starts_with(&folder) {
                let start = entry.span().start;
                spans.push(
                    start
                        ..start
                            + text[start..].find("]]").context("its entries are no [[tables]]")?
                            + 2,
                );
                spans.extend(table.iter().map(|(key, value)| key.span().start..value.span().end));
            }
        }
    }
    Ok(without(text, spans))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problems_entries_go_and_every_comment_stays() {
        let text = "\u{feff}[package]\r\nname = 'p'\r\n\r\n# Why.\r\n[[bin]] # Hard.\r\nname = 'a'\r\n# Inside.\r\npath = 'a/main.rs'\r\n\r\n\
                    [[bin]]\r\nname = 'ab'\r\npath = 'ab/main.rs'\r\n\r\n[[example]]\r\nname = 'a_kit'\r\npath = 'a/kit.rs'\r\n";
        let left = "\u{feff}[package]\r\nname = 'p'\r\n\r\n# Why.\r\n# Hard.\r\n# Inside.\r\n\r\n[[bin]]\r\nname = 'ab'\r\npath = 'ab/main.rs'\r\n";
        assert_eq!(without_entries(text, "a").unwrap(), left);
    }
}
