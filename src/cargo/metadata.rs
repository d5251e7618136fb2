//! Asks cargo what the manifests of a workspace say.

use crate::text::display_path;
use anyhow::{Result, anyhow};
use cargo_metadata::{Error, Metadata, MetadataCommand};
use std::path::Path;

/// The packages of the workspace that `manifest` belongs to, as told by a cargo that runs in
/// `folder`. Their dependencies are not resolved, so cargo neither goes online nor writes a file.
pub fn of_workspace(manifest: &Path, folder: &Path) -> Result<Metadata> {
    let result =
        MetadataCommand::new().manifest_path(manifest).current_dir(folder).no_deps().exec();
    result.map_err(|error| match error {
        Error::CargoMetadata { stderr } => {
            anyhow!("cargo cannot load {}:\n{}", display_path(manifest), stderr.trim_end())
        }
        error => anyhow!("cannot run cargo: {error}"),
    })
}
