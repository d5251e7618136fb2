//! The problems that a package lists under `[package.metadata.cargo-compete]`.

use crate::cargo::{Binary, BinaryKind, CargoPackage};
use crate::files::{parse_toml, read_text};
use crate::layout::tidy_path;
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The keys of a package's `Cargo.toml` that we use.
#[derive(Deserialize)]
pub struct Manifest {
    #[serde(default)]
    package: Package,
    #[serde(default)]
    bin: Vec<Target>,
    #[serde(default)]
    example: Vec<Target>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    name: String,
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Metadata {
    cargo_compete: Option<CompeteMetadata>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CompeteMetadata {
    /// The path of the package's `compete.toml`, from the package's folder.
    config: Option<PathBuf>,
    bin: BTreeMap<String, ProblemLine>,
    example: BTreeMap<String, ProblemLine>,
}

/// The line for one problem: `abc001-a = { alias = "a", problem = URL }`. Older versions of
/// cargo-compete write it the other way round: `a = { name = "abc001-a", problem = URL }`.
#[derive(Deserialize)]
struct ProblemLine {
    alias: Option<String>,
    name: Option<String>,
    problem: Option<Address>,
}

/// The value of `problem` in such a line.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a problem's URL, or a table with its `url`")]
enum Address {
    Url(String),
    Table(Origin),
}

/// Where a problem is posed. Old manifests have a platform and a contest in place of a URL.
#[derive(Clone, Default, Deserialize)]
pub struct Origin {
    pub url: Option<String>,
    pub platform: Option<String>,
    pub contest: Option<String>,
}

/// A `[[bin]]` or an `[[example]]` table.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Target {
    name: Option<String>,
    path: Option<PathBuf>,
    #[serde(default)]
    required_features: Vec<String>,
}

/// All that a manifest says of one problem.
pub struct ListedProblem {
    pub binary: Binary,
    pub alias: String,
    pub source: PathBuf,
    pub origin: Origin,
}

impl Manifest {
    /// The manifest of the package in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        parse_toml(&path, &read_text(&path)?)
    }

    pub fn package_name(&self) -> &str {
        &self.package.name
    }

    /// The `compete.toml` that the package names, as a path from the package's folder.
    pub fn config_path(&self) -> Option<&Path> {
        self.compete_metadata()?.config.as_deref()
    }

    pub fn has_compete_metadata(&self) -> bool {
        self.compete_metadata().is_some()
    }

    fn compete_metadata(&self) -> Option<&CompeteMetadata> {
        self.package.metadata.cargo_compete.as_ref()
    }

    pub fn has_problems(&self) -> bool {
        let Some(metadata) = self.compete_metadata() else { return false };
        !metadata.bin.is_empty() || !metadata.example.is_empty()
    }

    /// Whether the package in `folder` has any binary, be it a problem or not.
    pub fn has_binaries(&self, folder: &Path) -> bool {
        !self.bin.is_empty()
            || folder.join("src/main.rs").exists()
            || folder.join("src/bin").exists()
    }

    pub fn problems(&self, package: &Arc<CargoPackage>) -> Vec<ListedProblem> {
        let mut problems = Vec::new();
        let Some(metadata) = self.compete_metadata() else { return problems };
        for (key, line) in &metadata.bin {
            problems.push(self.problem(package, BinaryKind::Bin, key, line));
        }
        for (key, line) in &metadata.example {
            problems.push(self.problem(package, BinaryKind::Example, key, line));
        }
        problems
    }

    /// The problem that the line `key = line` lists.
    fn problem(
        &self,
        package: &Arc<CargoPackage>,
        kind: BinaryKind,
        key: &str,
        line: &ProblemLine,
    ) -> ListedProblem {
        let (name, alias) = match (line.alias.as_deref(), line.name.as_deref()) {
            (Some(alias), _) => (key, alias),
            (None, Some(name)) => (name, key),
            (None, None) => (key, key),
        };
        let targets = if kind == BinaryKind::Example { &self.example } else { &self.bin };
        let target = targets.iter().find(|target| target.name.as_deref() == Some(name));
        let source = match target.and_then(|target| target.path.as_ref()) {
            Some(path) => tidy_path(&package.folder.join(path)),
            None => self.default_source(&package.folder, &kind, name),
        };
        let mut binary = Binary::new(package, kind, name);
        if let Some(target) = target {
            binary.required_features = target.required_features.clone();
        }
        let origin = match &line.problem {
            Some(Address::Url(url)) => Origin { url: Some(url.clone()), ..Origin::default() },
            Some(Address::Table(origin)) => origin.clone(),
            None => Origin::default(),
        };
        ListedProblem { binary, alias: alias.to_owned(), source, origin }
    }

    /// Where cargo looks for the source of a target that has no `path`.
    fn default_source(&self, package_folder: &Path, kind: &BinaryKind, name: &str) -> PathBuf {
        let folder =
            package_folder.join(if *kind == BinaryKind::Example { "examples" } else { "src/bin" });
        let main_in_own_folder = folder.join(name).join("main.rs");
        if main_in_own_folder.is_file() {
            return main_in_own_folder;
        }
        let main_of_package = package_folder.join("src/main.rs");
        if *kind == BinaryKind::Bin && name == self.package.name && main_of_package.is_file() {
            return main_of_package;
        }
        folder.join(format!("{name}.rs"))
    }
}
