//! The crates of a `.rs` file that is in no cargo package. They are those of a fresh workspace, and
//! come from a package that the judge keeps in the user's cache.

use super::scratch_folder;
use crate::cargo::CargoPackage;
use crate::files::replace_own_file;
use anyhow::{Error, Result};
use std::sync::Arc;

/// The manifest and the lock file of a fresh workspace's package, whose name ends in `{{suffix}}`.
pub const MANIFEST: &str = include_str!("loose/Cargo.toml.in");
pub const LOCK_FILE: &str = include_str!("loose/Cargo.lock.in");

const CRATES: [&str; 2] = ["proconio", "itertools"];

/// Whether the compiler's complaint about a file names one of these crates.
pub fn would_help(error: &Error) -> bool {
    let message = error.to_string();
    CRATES.iter().any(|name| message.contains(&format!("`{name}`")))
}

pub fn package() -> Result<Arc<CargoPackage>> {
    let folder = scratch_folder(None)?.join("loose");
    // The empty table keeps cargo from looking for a workspace in the user's home folder.
    let manifest = format!("{MANIFEST}\n[workspace]\n").replace("{{suffix}}", "loose");
    let manifest_path = folder.join("Cargo.toml");
    if std::fs::read_to_string(&manifest_path).ok().as_ref() != Some(&manifest) {
        let lock_file = LOCK_FILE.replace("{{suffix}}", "loose");
        replace_own_file(&folder.join("Cargo.lock"), lock_file.as_bytes())?;
        replace_own_file(&folder.join("lib/lib.rs"), b"")?;
        // The manifest comes last, since it tells that the package is whole.
        replace_own_file(&manifest_path, manifest.as_bytes())?;
    }
    Ok(Arc::new(CargoPackage::in_folder(&folder)))
}
