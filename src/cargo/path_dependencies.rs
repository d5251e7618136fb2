//! Finds the user's own crates that a package depends on, even while they do not compile.

use super::metadata;
use cargo_metadata::Package;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The manifest and the library's folder of the package at `manifest`, and of each crate that it
/// depends on by `path`, directly or through others. Of a crate that cargo cannot load, only the
/// manifest is given.
pub fn path_dependencies(manifest: &Path) -> Vec<PathBuf> {
    let mut packages = HashMap::new();
    let mut pending = vec![manifest.to_owned()];
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        if found.contains(&path) {
            continue;
        }
        found.push(path.clone());
        if !packages.contains_key(&path) {
            packages.extend(members_of_workspace(&path));
        }
        let Some(package) = packages.get(&path) else { continue };
        for dependency in &package.dependencies {
            if let Some(folder) = &dependency.path {
                pending.push(folder.join("Cargo.toml").into());
            }
        }
        for target in &package.targets {
            if (target.is_lib() || target.is_proc_macro())
                && let Some(folder) = target.src_path.parent()
            {
                found.push(folder.into());
            }
        }
    }
    found
}

/// The packages of the workspace that `manifest` belongs to, by their manifests.
fn members_of_workspace(manifest: &Path) -> HashMap<PathBuf, Package> {
    let metadata = metadata::of_workspace(manifest, &manifest.with_file_name(""));
    let packages = metadata.map(|metadata| metadata.packages).unwrap_or_default();
    packages.into_iter().map(|package| (package.manifest_path.clone().into(), package)).collect()
}
