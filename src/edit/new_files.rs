//! Makes files and folders, and deletes them again if the command that made them fails.

use crate::files::write_new;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// The paths made so far. They are deleted again when this value is dropped, unless
/// [`NewFiles::keep`] was called.
#[derive(Default)]
pub struct NewFiles(Vec<PathBuf>);

impl NewFiles {
    /// Makes the folder and those above it, as far as they are missing.
    pub fn folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() && !path.as_os_str().is_empty() {
            if let Some(parent) = path.parent() {
                self.folder(parent)?;
            }
            fs::create_dir(path).with_context(|| format!("cannot make {}", display_path(path)))?;
            self.0.push(path.to_owned());
        }
        Ok(())
    }

    /// Makes a file, and the folders above it. Fails if the file exists.
    pub fn file(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        if let Some(parent) = path.parent() {
            self.folder(parent)?;
        }
        write_new(path, contents)?;
        self.0.push(path.to_owned());
        // A script from the user's template must still be executable in its copy.
        #[cfg(unix)]
        if contents.starts_with(b"#!/") {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }

    /// Records that the folder `from` has been renamed, so that its files can still be deleted.
    pub fn renamed(&mut self, from: &Path, to: &Path) {
        for path in &mut self.0 {
            if let Ok(rest) = path.strip_prefix(from) {
                *path = to.join(rest);
            }
        }
    }

    /// Leaves everything in place, and returns the paths that were made.
    pub fn keep(mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.0)
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            if fs::remove_file(path).is_err() {
                // This fails if someone else has put a file into the folder, which must then stay.
                let _ = fs::remove_dir(path);
            }
        }
    }
}
