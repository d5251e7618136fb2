//! Files and folders that a command makes together.

use crate::files::write_new;
use crate::text::shown;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// The paths made so far. They are deleted again when this value is dropped, unless it is kept.
#[derive(Default)]
pub struct NewFiles(Vec<PathBuf>);

impl NewFiles {
    pub fn folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() && !path.as_os_str().is_empty() {
            path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
            fs::create_dir(path).with_context(|| format!("cannot make {}", shown(path)))?;
            self.0.push(path.to_owned());
        }
        Ok(())
    }

    /// Fails if the file exists.
    pub fn file(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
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

    /// Notes that the folder `from` has been renamed.
    pub fn renamed(&mut self, from: &Path, to: &Path) {
        for path in &mut self.0 {
            if let Ok(rest) = path.strip_prefix(from) {
                *path = to.join(rest);
            }
        }
    }

    /// Leaves all in place, and tells what was made.
    pub fn keep(mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.0)
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
