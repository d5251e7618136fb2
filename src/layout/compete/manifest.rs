//! The problems that a package lists under `[package.metadata.cargo-compete]`.

use crate::cargo::{Binary, CargoPackage, Kind};
use crate::files::{parse_toml, read_text};
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    cargo_compete: Option<Compete>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Compete {
    config: Option<PathBuf>,
    bin: BTreeMap<String, Line>,
    example: BTreeMap<String, Line>,
}

/// `NAME = { alias = "a", problem = URL }`, or the older `ALIAS = { name = "abc001-a", problem = URL }`.
#[derive(Deserialize)]
struct Line {
    alias: Option<String>,
    name: Option<String>,
    problem: Option<Address>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a problem's URL, or a table with its `url`")]
enum Address {
    Url(String),
    Table(Origin),
}

/// Where a problem is posed. Old manifests have a platform and a contest in the place of a URL.
#[derive(Clone, Default, Deserialize)]
pub struct Origin {
    pub url: Option<String>,
    pub platform: Option<String>,
    pub contest: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Target {
    name: Option<String>,
    path: Option<PathBuf>,
    #[serde(default)]
    required_features: Vec<String>,
}

pub struct Declared {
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

    /// The `compete.toml` that the package names, from its own folder.
    pub fn config(&self) -> Option<&Path> {
        self.package.metadata.cargo_compete.as_ref()?.config.as_deref()
    }

    pub fn has_metadata(&self) -> bool {
        self.package.metadata.cargo_compete.is_some()
    }

    pub fn has_problems(&self) -> bool {
        let metadata = self.package.metadata.cargo_compete.as_ref();
        metadata.is_some_and(|it| !it.bin.is_empty() || !it.example.is_empty())
    }

    pub fn has_binaries(&self, folder: &Path) -> bool {
        !self.bin.is_empty() || ["src/main.rs", "src/bin"].iter().any(|it| folder.join(it).exists())
    }

    pub fn problems(&self, package: &Arc<CargoPackage>) -> Vec<Declared> {
        let Some(Compete { bin, example, .. }) = &self.package.metadata.cargo_compete else {
            return Vec::new();
        };
        let mut problems = Vec::new();
        for (kind, lines, targets) in
            [(Kind::Bin, bin, &self.bin), (Kind::Example, example, &self.example)]
        {
            for (key, line) in lines {
                let (name, alias) = match (&line.alias, &line.name) {
                    (Some(alias), _) => (key, alias),
                    (None, Some(name)) => (name, key),
                    (None, None) => (key, key),
                };
                let target = targets.iter().find(|target| target.name.as_ref() == Some(name));
                let source = match target.and_then(|target| target.path.as_ref()) {
                    Some(path) => package.folder.join(path).components().collect(),
                    None => self.default_source(&package.folder, &kind, name),
                };
                let mut binary = Binary::new(package, kind.clone(), name);
                binary.required_features =
                    target.map(|it| it.required_features.clone()).unwrap_or_default();
                let origin = match &line.problem {
                    Some(Address::Url(url)) => {
                        Origin { url: Some(url.clone()), ..Origin::default() }
                    }
                    Some(Address::Table(origin)) => origin.clone(),
                    None => Origin::default(),
                };
                problems.push(Declared { binary, alias: alias.clone(), source, origin });
            }
        }
        problems
    }

    /// Where cargo looks for a target that has no `path`.
    fn default_source(&self, package: &Path, kind: &Kind, name: &str) -> PathBuf {
        let folder = package.join(if *kind == Kind::Example { "examples" } else { "src/bin" });
        let mut others = vec![folder.join(name).join("main.rs")];
        if *kind == Kind::Bin && name == self.package.name {
            others.push(package.join("src/main.rs"));
        }
        others.into_iter().find(|path| path.is_file()).unwrap_or(folder.join(format!("{name}.rs")))
    }
}
