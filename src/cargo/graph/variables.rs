//! The environment variables that cargo sets for the compiler, as the Cargo Book lists them.

use super::manifest::{Manifest, PackageInfo};
use crate::cargo::is_program;
use cargo_metadata::{BuildScript, Target};
use std::collections::BTreeMap;

/// The `CARGO_PKG_` variables. A variable is empty if the manifest leaves its key out.
pub fn of_package(package: &PackageInfo) -> BTreeMap<String, String> {
    let version = &package.version;
    let text = |value: &Option<String>| value.clone().unwrap_or_default();
    let readme = package.readme.as_ref().and_then(toml::Value::as_str);
    let values = [
        ("NAME", package.name.clone()),
        ("VERSION", version.to_string()),
        ("VERSION_MAJOR", version.major.to_string()),
        ("VERSION_MINOR", version.minor.to_string()),
        ("VERSION_PATCH", version.patch.to_string()),
        ("VERSION_PRE", version.pre.to_string()),
        ("AUTHORS", package.authors.join(":")),
        ("DESCRIPTION", text(&package.description)),
        ("HOMEPAGE", text(&package.homepage)),
        ("REPOSITORY", text(&package.repository)),
        ("LICENSE", text(&package.license)),
        ("LICENSE_FILE", text(&package.license_file)),
        ("RUST_VERSION", text(&package.rust_version)),
        ("README", readme.unwrap_or_default().to_owned()),
    ];
    values.into_iter().map(|(name, value)| (format!("CARGO_PKG_{name}"), value)).collect()
}

/// The variables that describe the user's machine or this one build, and not the package.
pub fn of_build(
    manifest: &Manifest,
    target: &Target,
    script: Option<&BuildScript>,
) -> BTreeMap<String, String> {
    let mut values = vec![
        ("CARGO", "cargo".to_owned()),
        ("CARGO_CRATE_NAME", target.name.replace('-', "_")),
        ("CARGO_MANIFEST_PATH", manifest.path.display().to_string()),
    ];
    if let Some(folder) = manifest.path.parent() {
        values.push(("CARGO_MANIFEST_DIR", folder.display().to_string()));
    }
    if let Some(script) = script {
        values.push(("OUT_DIR", script.out_dir.to_string()));
    }
    if is_program(target) {
        values.push(("CARGO_BIN_NAME", target.name.clone()));
        values.push(("CARGO_PRIMARY_PACKAGE", "1".to_owned()));
    }
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
