//! Finds the user's own crates that a package depends on, even while they do not compile.

use super::metadata;
use cargo_metadata::Package;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The manifest and the library's folder of each crate that `manifest` reaches by `path`, directly
/// or through others. Of a crate that cargo cannot load, only the manifest is known.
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
        for folder in package.dependencies.iter().filter_map(|it| it.path.as_ref()) {
            pending.push(folder.join("Cargo.toml").into());
        }
        for library in package.targets.iter().filter(|it| it.is_lib() || it.is_proc_macro()) {
            found.extend(library.src_path.parent().map(PathBuf::from));
        }
    }
    found
}

/// The packages of the workspace that `manifest` belongs to, by their manifests.
fn members_of_workspace(manifest: &Path) -> HashMap<PathBuf, Package> {
    let metadata = metadata::of_workspace(manifest, &manifest.with_file_name(""));
    let packages = metadata.map(|it| it.packages).unwrap_or_default();
    packages.into_iter().map(|package| (package.manifest_path.clone().into(), package)).collect()
}
