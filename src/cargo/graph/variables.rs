//! The environment variables that cargo sets for the compiler, as the Cargo Book lists them.

use super::manifest::Manifest;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, BuildScript};
use std::collections::BTreeMap;

/// The keys of `[package]` that each have a variable. It is empty if the key is left out.
const KEYS: [&str; 8] = [
    "name",
    "description",
    "homepage",
    "repository",
    "license",
    "license-file",
    "rust-version",
    "readme",
];

/// The `CARGO_PKG_` variables.
pub fn of_package(manifest: &Manifest, version: &Version) -> BTreeMap<String, String> {
    let mut values = vec![
        ("version", version.to_string()),
        ("version-major", version.major.to_string()),
        ("version-minor", version.minor.to_string()),
        ("version-patch", version.patch.to_string()),
        ("version-pre", version.pre.to_string()),
        ("authors", manifest.authors().join(":")),
    ];
    values.extend(KEYS.map(|key| (key, manifest.field(key).unwrap_or_default().to_owned())));
    let name = |key: &str| format!("CARGO_PKG_{}", key.to_uppercase().replace('-', "_"));
    values.into_iter().map(|(key, value)| (name(key), value)).collect()
}

/// Those that tell of this machine or of this build.
pub fn of_build(artifact: &Artifact, script: Option<&BuildScript>) -> BTreeMap<String, String> {
    let manifest = &artifact.manifest_path;
    let mut values = vec![
        ("CARGO", "cargo".to_owned()),
        ("CARGO_CRATE_NAME", artifact.target.name.replace('-', "_")),
        ("CARGO_MANIFEST_PATH", manifest.to_string()),
    ];
    values.extend(manifest.parent().map(|folder| ("CARGO_MANIFEST_DIR", folder.to_string())));
    values.extend(script.map(|script| ("OUT_DIR", script.out_dir.to_string())));
    if artifact.executable.is_some() {
        values.push(("CARGO_BIN_NAME", artifact.target.name.clone()));
        values.push(("CARGO_PRIMARY_PACKAGE", "1".to_owned()));
    }
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
