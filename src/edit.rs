//! Changes the user's files safely. A change is made completely or not at all, even if the disk is
//! full or the user presses Ctrl-C, and two commands never change one folder at once.
//!
//! - [`EditLock`] keeps other commands out, and delays Ctrl-C.
//! - [`NewFiles`] makes files, and deletes them again if the command fails.
//! - [`TomlFile`] changes a manifest or a `problem.toml`, and keeps the user's formatting.

mod lock;
mod new_files;
mod toml_file;

pub use lock::EditLock;
pub use new_files::NewFiles;
pub use toml_file::TomlFile;

use crate::files::{LockedFolder, rename};
use crate::text::display_path;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::Path;

/// Replaces the contents of an existing file in one step, by writing a draft and renaming it. The
/// file keeps its permissions, and if `path` is a symbolic link, the link stays.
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
    replace().with_context(|| format!("cannot change {}", display_path(path)))
}
