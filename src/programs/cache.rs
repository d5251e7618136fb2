//! Builds a source once, and again only when something that the build depends on has changed.

use super::dependencies::Dependencies;
use super::recipe::Recipe;
use crate::files::{digest, name_of, rename};
use crate::process::Program;
use crate::text::shown;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A build that has not been used for this long is deleted.
const MAX_IDLE_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The folder of one recipe's build.
struct Entry {
    folder: PathBuf,
}

/// The recipe's program, built below `cache` unless its last build there is still good.
pub fn build(recipe: &Recipe, cache: &Path) -> Result<Program> {
    let entry = Entry { folder: cache.join(digest(recipe.command.to_string())) };
    let _lock = entry.lock().with_context(|| format!("cannot use {}", shown(&entry.folder)))?;
    delete_idle_entries(cache);

    let dependencies = match entry.unchanged_dependencies(recipe) {
        Some(dependencies) => Some(dependencies),
        None => entry.rebuild(recipe)?,
    };
    let sources = dependencies.map(|it| it.files).unwrap_or_default();
    Program::new(entry.executable()).with_sources(sources).pinned()
}

impl Entry {
    fn executable(&self) -> PathBuf {
        self.folder.join("program.exe")
    }

    /// The compiler's list of the files that it has read.
    fn listing(&self) -> PathBuf {
        self.folder.join("inputs")
    }

    /// The digest of the dependencies, as they were when the executable was built.
    fn stamp(&self) -> PathBuf {
        self.folder.join("stamp")
    }

    /// Its time of modification is the time of the entry's last use.
    fn lock_file(&self) -> PathBuf {
        self.folder.join("lock")
    }

    fn lock(&self) -> Result<File> {
        fs::create_dir_all(&self.folder)?;
        // It is not truncated, which Windows may refuse while another command has it locked.
        let file =
            File::options().write(true).create(true).truncate(false).open(self.lock_file())?;
        file.lock()?;
        file.set_modified(SystemTime::now())?;
        Ok(file)
    }

    /// The dependencies of the last build, if there is one and none of them has changed.
    fn unchanged_dependencies(&self, recipe: &Recipe) -> Option<Dependencies> {
        let stamp = fs::read_to_string(self.stamp()).ok()?;
        let dependencies = Dependencies::read(recipe, &self.listing())?;
        (dependencies.digest == stamp && self.executable().exists()).then_some(dependencies)
    }

    /// A build gets a stamp only if we know just what it was made from. Without one, it serves
    /// this command, and the next builds again.
    fn rebuild(&self, recipe: &Recipe) -> Result<Option<Dependencies>> {
        // An empty stamp matches no digest. Its time marks the start by the clock that files are
        // dated with, which lags behind the system's.
        fs::write(self.stamp(), "")?;
        let start = self.stamp().metadata()?.modified()?;
        let compiled = recipe.compile(&self.folder)?;
        fs::write(self.listing(), compiled.listing)?;
        // Another command may be running the old executable, so it is replaced and not rewritten.
        rename(compiled.executable, self.executable())?;

        let dependencies = Dependencies::read(recipe, &self.listing());
        if let Some(dependencies) = &dependencies
            && !dependencies.have_changed_since(start)
        {
            fs::write(self.stamp(), &dependencies.digest)?;
        }
        Ok(dependencies)
    }

    fn is_idle(&self) -> bool {
        let Ok(file) = File::open(self.lock_file()) else { return false };
        let last_use = file.metadata().and_then(|it| it.modified());
        let idle_time = last_use.ok().and_then(|time| time.elapsed().ok());
        idle_time.is_some_and(|time| time > MAX_IDLE_TIME) && file.try_lock().is_ok()
    }
}

/// An entry that cannot be deleted now does no harm, so errors are ignored.
fn delete_idle_entries(cache: &Path) {
    let Ok(folders) = cache.read_dir() else { return };
    for folder in folders.flatten() {
        let entry = Entry { folder: folder.path() };
        let name = name_of(&entry.folder);
        let is_digest = name.len() == 16 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_digest && entry.is_idle() {
            let _ = fs::remove_dir_all(&entry.folder);
        }
    }
}
