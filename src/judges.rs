//! The online judges and their compilers. The facts are in `judges.toml`.

use cargo_metadata::semver::Version;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// By id.
pub static JUDGES: LazyLock<BTreeMap<String, Judge>> =
    LazyLock::new(|| toml::from_str(include_str!("judges.toml")).expect("judges.toml is valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judge {
    pub name: String,
    pub rust: Rust,
    pub rustc: Option<Version>,
    pub edition: Option<u32>,
    pub source_limit: Option<usize>,
    #[serde(default)]
    pub crates: Vec<String>,
}

/// What a judge makes of a bundle, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rust {
    Current,
    Unconfirmed,
    Outdated,
    Absent,
}

impl Judge {
    /// Its compiler, or why it may not take a bundle.
    pub fn compiler(&self) -> String {
        match (self.rust, &self.rustc) {
            (Rust::Current, Some(rustc)) => format!("Rust {}.{}", rustc.major, rustc.minor),
            (Rust::Current | Rust::Unconfirmed, _) => "Rust not confirmed".into(),
            (Rust::Outdated, _) => "Rust older than 1.70".into(),
            (Rust::Absent, _) => "no Rust".into(),
        }
    }
}
