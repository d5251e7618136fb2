//! Gives crates to a *loose* `.rs` file, which is one that is in no cargo package. The judge keeps
//! a copy of the [`starter`] package in the user's cache, and compiles the file with its crates.

use super::{scratch_folder, starter};
use crate::cargo::CargoPackage;
use crate::files::replace_own_file;
use anyhow::{Error, Result};
use std::sync::Arc;
use toml_edit::DocumentMut;

/// Ends the names of the copy's packages, where a workspace has random digits.
const NAME_SUFFIX: &str = "loose";

/// Whether a compiler's error names one of the package's crates. If so, the source may compile
/// once it has them.
pub fn has_crate_named_in(error: &Error) -> bool {
    let message = error.to_string();
    starter::CRATES.iter().any(|name| message.contains(&format!("`{name}`")))
}

/// The package in the user's cache. It is written first if it is missing or of another release.
pub fn package() -> Result<Arc<CargoPackage>> {
    let folder = scratch_folder(None)?.join("loose");
    let manifest = manifest()?;
    let manifest_path = folder.join("Cargo.toml");
    let is_up_to_date = std::fs::read_to_string(&manifest_path).is_ok_and(|text| text == manifest);
    if !is_up_to_date {
        replace_own_file(&folder.join("Cargo.lock"), starter::lock_file(NAME_SUFFIX).as_bytes())?;
        for (path, text) in starter::sources(NAME_SUFFIX) {
            replace_own_file(&folder.join(path), text.as_bytes())?;
        }
        // The manifest comes last, since it tells that the package is whole.
        replace_own_file(&manifest_path, manifest.as_bytes())?;
    }
    Ok(Arc::new(CargoPackage::in_folder(&folder)))
}

fn manifest() -> Result<String> {
    let mut manifest: DocumentMut = starter::manifest(NAME_SUFFIX).parse()?;
    // An empty `[workspace]` keeps cargo from looking for a workspace in the user's home folder.
    manifest["workspace"] = toml_edit::table();
    // This comment makes the manifest differ when a release of the judge brings other sources.
    manifest.set_trailing(format!("# {}\n", starter::files_digest()));
    Ok(manifest.to_string())
}
