//! The cargo package that `judge init` starts a workspace with. It has proconio, itertools, an empty
//! library for the user, and a copy of `frontier`.
//!
//! Cargo mixes up packages that share a name and a target folder. So the functions here take a
//! `suffix` for the names of the two packages: `solutions-SUFFIX` and `frontier-SUFFIX`.

use crate::files::digest;
use std::collections::BTreeMap;

const MANIFEST: &str = include_str!("starter/Cargo.toml.in");
/// Pins the crates' own dependencies, whose newest versions do not build with Rust 1.70.
const LOCK_FILE: &str = include_str!("starter/Cargo.lock.in");
const USER_LIBRARY: &str = "//! Your own library. A bundle takes only what its solution reaches.\n";

const FRONTIER_MANIFEST: &str = include_str!("starter/frontier.Cargo.toml.in");
/// A generated table with the text of each file of `problems/lib`, by its path in the copy. The files
/// cannot be included from there, because `cargo package` leaves out the folder of another package.
const FRONTIER_FILES: &str = include_str!("starter/frontier.toml");

/// The crates that a solution in this package can name.
pub const CRATES: [&str; 3] = ["proconio", "itertools", "frontier"];

pub fn manifest(suffix: &str) -> String {
    MANIFEST.replace("{{suffix}}", suffix)
}

pub fn lock_file(suffix: &str) -> String {
    LOCK_FILE.replace("{{suffix}}", suffix)
}

/// Differs between two releases of the judge if the lock file or any of the [`sources`] does.
pub fn files_digest() -> String {
    digest((LOCK_FILE, USER_LIBRARY, FRONTIER_MANIFEST, FRONTIER_FILES))
}

/// The path and the text of every file but the manifest and the lock file. The paths start from the
/// manifest's folder.
pub fn sources(suffix: &str) -> Vec<(String, String)> {
    let copy: BTreeMap<String, String> =
        toml::from_str(FRONTIER_FILES).expect("the generated file is valid TOML");
    let mut files = vec![
        ("lib/lib.rs".into(), USER_LIBRARY.into()),
        ("frontier/Cargo.toml".into(), FRONTIER_MANIFEST.replace("{{suffix}}", suffix)),
    ];
    files.extend(copy.into_iter().map(|(path, text)| (format!("frontier/{path}"), text)));
    files
}
