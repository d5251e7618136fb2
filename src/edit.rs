//! Changes the user's files: whole or not at all, and one command at a time.

mod lock;
mod new_files;
mod toml_file;

pub use lock::EditLock;
pub use new_files::NewFiles;
pub use toml_file::TomlFile;

use crate::files::{LockedFolder, rename};
use crate::text::shown;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::Path;

/// Gives an existing file other contents, in one step. It keeps its permissions and its links.
pub fn replace_file(path: &Path, contents: &str) -> Result<()> {
    let replace = || -> Result<()> {
        let path = path.canonicalize()?;
        let drafts = LockedFolder::new_in(&path.with_file_name(""))?;
        let draft = drafts.path().join("replacement");
        fs::write(&draft, contents)?;
        File::options().write(true).open(&draft)?.sync_all()?;
        fs::set_permissions(&draft, path.metadata()?.permissions())?;
        Ok(rename(draft, path)?)
    };
    replace().with_context(|| format!("cannot change {}", shown(path)))
}
