//! Makes a workspace, and adds problems to it or takes them out. This is the work of `judge init`,
//! `new` and `remove`. A step that fails deletes the files that it has made.

mod init;
mod names;
mod template;

pub use init::init;
pub use names::{check_name, is_reserved};
pub use template::{Description, KIT, UNWRITTEN_BRUTE, standard_main, template_sources};

use crate::edit::NewFiles;
use crate::files::{numbered, rename};
use crate::text::display_path;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// Adds a problem to the workspace, and returns the files and folders that were made for it.
///
/// No file is overwritten. A folder that has a `main.rs` counts as a whole problem already, and only
/// gets its entries in the manifest.
pub fn add_problem(
    lock: &mut WorkspaceLock,
    name: &str,
    description: &Description,
) -> Result<Vec<PathBuf>> {
    let workspace = &lock.workspace;
    check_name(workspace, name)?;
    let folder = workspace.folder_of(name);
    let mut made = NewFiles::default();
    made.folder(&workspace.testdata().join(name))?;
    if !folder.join("main.rs").exists() {
        let files = template::files(workspace, name, description)?;
        // The command may be killed at any time. A new folder is therefore filled elsewhere and then
        // renamed. In a folder that exists, `main.rs` is written last, and so marks the end.
        let destination = if folder.exists() { folder.clone() } else { lock.drafts().join(name) };
        for (path, contents) in &files {
            let file = destination.join(path);
            if !file.exists() {
                made.file(&file, contents)?;
            }
        }
        if destination != folder {
            rename(&destination, &folder)
                .with_context(|| format!("cannot make {}", display_path(&folder)))?;
            made.renamed(&destination, &folder);
        }
    }

    // If the user has deleted an earlier problem of this name by hand, its entries are still there.
    let has_stale_entries = workspace.check_problem_exists(name).is_ok();
    let needs_kit_entry =
        folder.join("kit.rs").exists() && (has_stale_entries || workspace.kit_of(name).is_none());
    lock.change_manifest(|manifest| {
        if has_stale_entries {
            manifest.remove_problem(name)?;
        }
        manifest.add_problem(name)?;
        if needs_kit_entry {
            manifest.add_kit(name)?;
        }
        Ok(())
    })?;
    Ok(made.keep())
}

/// Writes the problem's `kit.rs` from the template and declares it in the manifest, whichever of
/// the two is missing. Returns the files that were made.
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

/// Takes a problem out of the manifest, and moves its files and cases into `problems/.removed/`.
/// Returns their new folder, or `None` if the problem had no files left.
pub fn remove_problem(lock: &mut WorkspaceLock, name: &str) -> Result<Option<PathBuf>> {
    let workspace = &lock.workspace;
    let folder = workspace.folder_of(name);
    let cases = workspace.testdata().join(name);
    // A removal that was interrupted leaves a folder without an entry, and can be run again.
    let has_folder = names::is_well_formed(name) && workspace.has_solution_folder(name);
    if !has_folder {
        workspace.check_problem_exists(name)?;
    }
    let destination = unused_path(&workspace.folder_of(".removed"), name);
    lock.change_manifest(|manifest| manifest.remove_problem(name))?;
    if folder.is_dir() {
        move_folder(&folder, &destination)?;
    }
    if cases.is_dir() {
        move_folder(&cases, &unused_path(&destination, "testdata"))?;
    }
    Ok(destination.exists().then_some(destination))
}

fn move_folder(from: &Path, to: &Path) -> Result<()> {
    let failure = || format!("cannot move {} to {}", display_path(from), display_path(to));
    fs::create_dir_all(to.with_file_name("")).with_context(failure)?;
    rename(from, to).with_context(failure)
}

/// The first of `name`, `name-2` and so on that does not exist in the folder, not even as a link.
fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let mut paths = numbered(name, '-').map(|candidate| folder.join(candidate));
    paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers never run out")
}
