//! What a `Cargo.toml` says of its package.
//!
//! A manifest may inherit keys from its workspace, so we ask cargo about it. A manifest from a
//! registry inherits nothing, because cargo has rewritten it for publishing. We read that kind
//! ourselves, since asking cargo would cost a process for each of a solution's crates.

use super::CrateOrigin;
use crate::cargo::metadata;
use crate::files::{parse_toml, read_text};
use crate::text::display_path;
use anyhow::{Context, Result};
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Dependency, DependencyKind, Package};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Manifest {
    pub path: PathBuf,
    pub package: PackageInfo,
    /// The requirements for every platform, including those that are not built on this one.
    pub requirements: Vec<Requirement>,
}

/// The keys of `[package]` that can reach a bundle, through `env!` or the line of credit.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct PackageInfo {
    pub name: String,
    pub version: Version,
    #[serde(default)]
    pub authors: Vec<String>,
    pub description: Option<String>,
    pub homepage: Option<String>,
    pub repository: Option<String>,
    pub license: Option<String>,
    pub license_file: Option<String>,
    pub rust_version: Option<String>,
    /// A file's name, or `false`.
    pub readme: Option<toml::Value>,
}

/// A line of a `[dependencies]` or `[dev-dependencies]` table.
pub struct Requirement {
    pub package: String,
    pub version: VersionReq,
    /// What the code calls the crate, if the line renames it: `b` in `b = { package = "a" }`.
    pub rename: Option<String>,
    pub origin: CrateOrigin,
    /// The canonical form of the line's `path`.
    pub folder: Option<PathBuf>,
    pub is_dev: bool,
}

/// Reads manifests, and asks cargo only once about each workspace.
pub struct ManifestReader<'a> {
    /// Where cargo runs.
    folder: &'a Path,
    /// The members of every workspace that cargo has been asked about.
    packages: Vec<Package>,
}

impl<'a> ManifestReader<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, packages: Vec::new() }
    }

    pub fn read(&mut self, path: &Path, origin: CrateOrigin) -> Result<Manifest> {
        match origin {
            CrateOrigin::Path => Ok(Manifest::of(self.metadata(path)?)),
            // Cargo may refuse to load a crate that `cargo vendor` has copied into a workspace.
            CrateOrigin::Git => {
                self.metadata(path).map(Manifest::of).or_else(|_| read_published(path))
            }
            CrateOrigin::Registry => read_published(path),
        }
    }

    /// What `cargo metadata` says of the package whose manifest is at `path`.
    pub fn metadata(&mut self, path: &Path) -> Result<&Package> {
        let real_path = path.canonicalize().ok();
        let is_wanted = |package: &Package| package.manifest_path.canonicalize().ok() == real_path;
        if !self.packages.iter().any(is_wanted) {
            self.packages.extend(metadata::of_workspace(path, self.folder)?.packages);
        }
        let found = self.packages.iter().find(|package| is_wanted(package));
        found.with_context(|| format!("{} has no [package]", display_path(path)))
    }
}

impl Manifest {
    fn of(package: &Package) -> Self {
        let package = package.clone();
        let info = PackageInfo {
            name: package.name.to_string(),
            version: package.version,
            authors: package.authors,
            description: package.description,
            homepage: package.homepage,
            repository: package.repository,
            license: package.license,
            license_file: package.license_file.map(String::from),
            // Cargo reports `1.70` as `1.70.0`, and the short form is the usual one.
            rust_version: package.rust_version.map(|version| match version.patch {
                0 => format!("{}.{}", version.major, version.minor),
                _ => version.to_string(),
            }),
            readme: package.readme.map(|path| path.as_str().into()),
        };
        let lines =
            package.dependencies.into_iter().filter(|line| line.kind != DependencyKind::Build);
        let requirements = lines.map(Requirement::of).collect();
        Self { path: package.manifest_path.into(), package: info, requirements }
    }

    pub fn folder(&self) -> PathBuf {
        self.path.with_file_name("")
    }

    /// The requirement for the package's own library, which its binaries can use without a line.
    pub fn own_library(&self) -> Requirement {
        Requirement {
            origin: CrateOrigin::Path,
            folder: self.folder().canonicalize().ok(),
            ..Requirement::named(&self.package.name)
        }
    }
}

impl Requirement {
    /// A requirement for any version of `package` from the registry.
    fn named(package: &str) -> Self {
        Self {
            package: package.to_owned(),
            version: VersionReq::STAR,
            rename: None,
            origin: CrateOrigin::Registry,
            folder: None,
            is_dev: false,
        }
    }

    fn of(line: Dependency) -> Self {
        let origin = match &line.source {
            None => CrateOrigin::Path,
            Some(source) if source.repr.starts_with("git+") => CrateOrigin::Git,
            Some(_) => CrateOrigin::Registry,
        };
        Self {
            package: line.name,
            version: line.req,
            rename: line.rename.map(|name| name.replace('-', "_")),
            origin,
            folder: line.path.and_then(|path| path.canonicalize().ok()),
            is_dev: line.kind == DependencyKind::Development,
        }
    }
}

/// Reads a manifest that cargo has rewritten for publishing.
fn read_published(path: &Path) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct PublishedManifest {
        package: PackageInfo,
        #[serde(default)]
        dependencies: BTreeMap<String, Line>,
        #[serde(default)]
        target: BTreeMap<String, Platform>,
    }
    #[derive(Deserialize)]
    struct Platform {
        #[serde(default)]
        dependencies: BTreeMap<String, Line>,
    }
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Line {
        Version(VersionReq),
        Table { version: Option<VersionReq>, package: Option<String> },
    }

    let manifest: PublishedManifest = parse_toml(path, &read_text(path)?)?;
    let platform_lines = manifest.target.into_values().flat_map(|platform| platform.dependencies);
    let mut requirements = Vec::new();
    for (key, line) in platform_lines.chain(manifest.dependencies) {
        let (version, package) = match line {
            Line::Version(version) => (version, None),
            Line::Table { version, package } => (version.unwrap_or_default(), package),
        };
        let rename = package.is_some().then(|| key.replace('-', "_"));
        requirements.push(Requirement {
            version,
            rename,
            ..Requirement::named(&package.unwrap_or(key))
        });
    }
    Ok(Manifest { path: path.to_owned(), package: manifest.package, requirements })
}
