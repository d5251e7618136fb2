//! Builds a source once, and again only when something that the build depends on has changed.
//!
//! The cache has an *entry* for each recipe: a folder that is named by the digest of the recipe's
//! command. Beside the executable it holds a *stamp*, the digest of the build's [`Dependencies`].
//! The executable is up to date as long as the dependencies still have that digest.

use super::dependencies::Dependencies;
use super::recipe::Recipe;
use crate::files::{digest, name_of, rename};
use crate::process::Program;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A build that has not been used for this long is deleted.
const MAX_UNUSED_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

struct CacheEntry {
    folder: PathBuf,
}

/// The recipe's program, built below `cache` unless its last build there is up to date.
pub fn build(recipe: &Recipe, cache: &Path) -> Result<Program> {
    let entry = CacheEntry { folder: cache.join(digest(recipe.command.to_string())) };
    let _lock =
        entry.lock().with_context(|| format!("cannot use {}", display_path(&entry.folder)))?;
    delete_expired_entries(cache);

    let dependencies = match entry.unchanged_dependencies(recipe) {
        Some(dependencies) => Some(dependencies),
        None => entry.rebuild(recipe)?,
    };
    let sources = dependencies.map(|dependencies| dependencies.files).unwrap_or_default();
    Program::new(entry.executable()).with_sources(sources).pinned()
}

impl CacheEntry {
    fn executable(&self) -> PathBuf {
        self.folder.join("program.exe")
    }

    /// The makefile rules in which the compiler has named the files that it read.
    fn makefile(&self) -> PathBuf {
        self.folder.join("inputs")
    }

    fn stamp(&self) -> PathBuf {
        self.folder.join("stamp")
    }

    /// The modification time of this file tells when the entry was last used.
    fn lock_file(&self) -> PathBuf {
        self.folder.join("lock")
    }

    /// Waits until no other command is using the entry, and marks it as used.
    fn lock(&self) -> Result<File> {
        fs::create_dir_all(&self.folder)?;
        // The file is not truncated, which Windows may refuse while another command has it locked.
        let file =
            File::options().write(true).create(true).truncate(false).open(self.lock_file())?;
        file.lock()?;
        file.set_modified(SystemTime::now())?;
        Ok(file)
    }

    /// The dependencies of the last build, if there is one and none of them has changed.
    fn unchanged_dependencies(&self, recipe: &Recipe) -> Option<Dependencies> {
        let stamp = fs::read_to_string(self.stamp()).ok()?;
        let dependencies = Dependencies::read(recipe, &self.makefile())?;
        let is_up_to_date = dependencies.digest == stamp && self.executable().exists();
        is_up_to_date.then_some(dependencies)
    }

    /// Compiles the source, and gives the build's dependencies if they can be found.
    ///
    /// The build gets a stamp only if we know exactly what it was made from. A build without a stamp
    /// serves this command, and the next command compiles again.
    fn rebuild(&self, recipe: &Recipe) -> Result<Option<Dependencies>> {
        // An empty stamp matches no digest. Writing it also tells the time by the clock that files
        // are dated with, which lags behind the system's.
        fs::write(self.stamp(), "")?;
        let start = self.stamp().metadata()?.modified()?;
        let output = recipe.compile(&self.folder)?;
        fs::write(self.makefile(), output.makefile)?;
        // Another command may be running the old executable, so it is replaced and not rewritten.
        rename(output.executable, self.executable())?;

        let dependencies = Dependencies::read(recipe, &self.makefile());
        if let Some(dependencies) = &dependencies
            && !dependencies.have_changed_since(start)
        {
            fs::write(self.stamp(), &dependencies.digest)?;
        }
        Ok(dependencies)
    }

    /// Whether the entry has gone unused for too long, and no command is using it now.
    fn is_expired(&self) -> bool {
        let Ok(file) = File::open(self.lock_file()) else { return false };
        let last_use = file.metadata().and_then(|metadata| metadata.modified());
        let unused_time = last_use.ok().and_then(|time| time.elapsed().ok());
        unused_time.is_some_and(|time| time > MAX_UNUSED_TIME) && file.try_lock().is_ok()
    }
}

/// An entry that cannot be deleted now does no harm, so errors are ignored.
fn delete_expired_entries(cache: &Path) {
    let Ok(folders) = cache.read_dir() else { return };
    for folder in folders.flatten() {
        let entry = CacheEntry { folder: folder.path() };
        let name = name_of(&entry.folder);
        // A folder with any other kind of name is not ours to delete.
        let is_digest = name.len() == 16 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_digest && entry.is_expired() {
            let _ = fs::remove_dir_all(&entry.folder);
        }
    }
}
