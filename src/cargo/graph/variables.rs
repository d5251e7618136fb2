//! The environment variables that cargo sets for the compiler, as the Cargo Book lists them.

use super::manifest::{Facts, Manifest};
use cargo_metadata::{BuildScript, Target};
use std::collections::BTreeMap;

/// The `CARGO_PKG_` variables. One is empty if the manifest leaves its key out.
pub fn of_package(facts: &Facts) -> BTreeMap<String, String> {
    let version = &facts.version;
    let text = |value: &Option<String>| value.clone().unwrap_or_default();
    let readme = facts.readme.as_ref().and_then(toml::Value::as_str);
    let values = [
        ("NAME", facts.name.clone()),
        ("VERSION", version.to_string()),
        ("VERSION_MAJOR", version.major.to_string()),
        ("VERSION_MINOR", version.minor.to_string()),
        ("VERSION_PATCH", version.patch.to_string()),
        ("VERSION_PRE", version.pre.to_string()),
        ("AUTHORS", facts.authors.join(":")),
        ("DESCRIPTION", text(&facts.description)),
        ("HOMEPAGE", text(&facts.homepage)),
        ("REPOSITORY", text(&facts.repository)),
        ("LICENSE", text(&facts.license)),
        ("LICENSE_FILE", text(&facts.license_file)),
        ("RUST_VERSION", text(&facts.rust_version)),
        ("README", readme.unwrap_or_default().to_owned()),
    ];
    values.into_iter().map(|(name, value)| (format!("CARGO_PKG_{name}"), value)).collect()
}

/// Those that tell of this machine or of this build.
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
    values
        .extend(manifest.path.parent().map(|it| ("CARGO_MANIFEST_DIR", it.display().to_string())));
    values.extend(script.map(|script| ("OUT_DIR", script.out_dir.to_string())));
    if target.is_bin() || target.is_example() {
        values.push(("CARGO_BIN_NAME", target.name.clone()));
        values.push(("CARGO_PRIMARY_PACKAGE", "1".to_owned()));
    }
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
