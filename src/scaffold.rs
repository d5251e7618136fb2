//! Adds a problem to a workspace or takes one out: all of it, or nothing.

mod init;
mod names;
mod template;

pub use init::init;
pub use names::check_name;
pub use template::{Description, KIT, UNWRITTEN_BRUTE};

use crate::files::{numbered, rename, write_new};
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
    let mut made = Made(Vec::new());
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
            for path in &mut made.0 {
                *path = path.strip_prefix(&place).map_or(path.clone(), |rest| folder.join(rest));
            }
        }
    }

    let mut entries = format!("\n[[bin]]\nname = \"{name}\"\npath = \"{name}/main.rs\"\n");
    // A folder that was deleted by hand has left its entries.
    let is_stale = workspace.expect_problem(name).is_ok();
    if folder.join("kit.rs").exists() && (is_stale || workspace.kit_of(name).is_none()) {
        entries += &kit_entry(name);
    }
    lock.rewrite_manifest(is_stale.then_some(name), &entries)?;
    Ok(std::mem::take(&mut made.0))
}

/// Gives a problem that has no kit the one to start from, or declares the `kit.rs` that it has.
pub fn add_kit(lock: &mut WorkspaceLock, name: &str) -> Result<Vec<PathBuf>> {
    let (file, mut made) = (lock.workspace.folder_of(name).join("kit.rs"), Made(Vec::new()));
    let is_declared = lock.workspace.kit_of(name).is_some();
    ensure!(!(is_declared && file.exists()), "{name} has a kit already");
    if !file.exists() {
        made.file(&file, KIT.as_bytes())?;
    }
    if !is_declared {
        lock.rewrite_manifest(None, &kit_entry(name))?;
    }
    Ok(std::mem::take(&mut made.0))
}

fn kit_entry(name: &str) -> String {
    format!("\n[[example]]\nname = \"{name}_kit\"\npath = \"{name}/kit.rs\"\ntest = true\n")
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
    lock.rewrite_manifest(Some(name), "")?;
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

/// The paths made so far, which go again unless they are taken out.
struct Made(Vec<PathBuf>);

impl Made {
    fn folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() && !path.as_os_str().is_empty() {
            path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
            fs::create_dir(path).with_context(|| format!("cannot make {}", shown(path)))?;
            self.0.push(path.to_owned());
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
        write_new(path, contents)?;
        self.0.push(path.to_owned());
        // A template's scripts must stay programs.
        #[cfg(unix)]
        if contents.starts_with(b"#!/") {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
