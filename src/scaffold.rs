//! Adds a problem to a workspace or takes one out: all of it, or nothing.

mod init;
mod names;
mod template;

pub use init::init;
pub use names::{check_name, is_reserved};
pub use template::{Description, KIT, UNWRITTEN_BRUTE, first_sources, standard_main};

use crate::edit::NewFiles;
use crate::files::{numbered, rename};
use crate::text::shown;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// Writes the files that are missing, and tells which they were. A folder that has a `main.rs`
/// is a whole problem already, and only gets its entries in the manifest.
pub fn add_problem(
    lock: &mut WorkspaceLock,
    name: &str,
    description: &Description,
) -> Result<Vec<PathBuf>> {
    let workspace = &lock.workspace;
    check_name(workspace, name)?;
    let (folder, cases) = (workspace.folder_of(name), workspace.testdata().join(name));
    let mut made = NewFiles::default();
    made.folder(&cases)?;
    if !folder.join("main.rs").exists() {
        let files = template::files(workspace, name, description)?;
        // A new folder arrives whole. In one that is there, `main.rs` comes last.
        let place = if folder.exists() { folder.clone() } else { lock.drafts().join(name) };
        for (path, contents) in files.iter().filter(|(path, _)| !place.join(path).exists()) {
            made.file(&place.join(path), contents)?;
        }
        if place != folder {
            rename(&place, &folder).with_context(|| format!("cannot make {}", shown(&folder)))?;
            made.renamed(&place, &folder);
        }
    }

    // A folder that was deleted by hand has left its entries.
    let is_stale = workspace.expect_problem(name).is_ok();
    let needs_kit =
        folder.join("kit.rs").exists() && (is_stale || workspace.kit_of(name).is_none());
    lock.change_manifest(|manifest| {
        if is_stale {
            manifest.remove_problem(name)?;
        }
        manifest.add_problem(name)?;
        if needs_kit {
            manifest.add_kit(name)?;
        }
        Ok(())
    })?;
    Ok(made.keep())
}

/// Gives a problem that has no kit the one to start from, or declares the `kit.rs` that it has.
pub fn add_kit(lock: &mut WorkspaceLock, name: &str) -> Result<Vec<PathBuf>> {
    let file = lock.workspace.folder_of(name).join("kit.rs");
    let mut made = NewFiles::default();
    let is_declared = lock.workspace.kit_of(name).is_some();
    ensure!(!(is_declared && file.exists()), "{name} has a kit already");
    if !file.exists() {
        made.file(&file, KIT.as_bytes())?;
    }
    if !is_declared {
        lock.change_manifest(|manifest| manifest.add_kit(name))?;
    }
    Ok(made.keep())
}

/// Takes a problem out of the manifest, and moves its files to the folder that it gives.
pub fn remove_problem(lock: &mut WorkspaceLock, name: &str) -> Result<Option<PathBuf>> {
    let workspace = &lock.workspace;
    let (folder, cases) = (workspace.folder_of(name), workspace.testdata().join(name));
    // One whose removal was cut short has a folder and no entry.
    if !(names::is_plain(name) && workspace.has_solution_folder(name)) {
        workspace.expect_problem(name)?;
    }
    let shelter = unused(&workspace.folder_of(".removed"), name);
    lock.change_manifest(|manifest| manifest.remove_problem(name))?;
    let shift = |from: &Path, to: &Path| {
        let moved = fs::create_dir_all(to.with_file_name("")).and_then(|()| rename(from, to));
        moved.with_context(|| format!("cannot move {} to {}", shown(from), shown(to)))
    };
    if folder.is_dir() {
        shift(&folder, &shelter)?;
    }
    if cases.is_dir() {
        shift(&cases, &unused(&shelter, "testdata"))?;
    }
    Ok(shelter.exists().then_some(shelter))
}

fn unused(folder: &Path, name: &str) -> PathBuf {
    let mut paths = numbered(name, '-').map(|it| folder.join(it));
    paths.find(|path| path.symlink_metadata().is_err()).expect("numbers are endless")
}
