//! All that is known of one crate in a build, from cargo's messages and from its manifest.

use super::manifest::Manifest;
use super::{CrateId, notice, variables};
use crate::cargo::command::BuildOutput;
use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, PackageId, Target, TargetKind};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// One crate of one package.
#[derive(Clone)]
pub struct Crate {
    /// The package's name, as the registry knows it: `ac-library-rs`.
    pub name: String,
    /// The crate's name, as code knows it: `ac_library`.
    pub crate_name: String,
    pub version: Version,
    pub origin: CrateOrigin,
    /// The folder of the manifest.
    pub folder: PathBuf,
    /// The crate's first source, such as `src/lib.rs`.
    pub root: PathBuf,
    pub edition: u32,
    /// The crate's features and its build script's flags, as `--cfg` takes them.
    pub cfg: Vec<String>,
    /// The variables that `env!` can read and a bundle may hold: those from the manifest, and those
    /// that the build script has set.
    pub variables: BTreeMap<String, String>,
    /// The other variables that `env!` can read under cargo, such as paths on the user's machine.
    pub local_variables: BTreeMap<String, String>,
    /// Whether the crate is one of procedural macros.
    pub is_proc_macro: bool,
    /// Whether the build script links a native library.
    pub links_to_c: bool,
    /// A library's files as `--extern` takes them, or the solution's executable. A solution that no
    /// manifest lists has none.
    pub compiled_files: Vec<PathBuf>,
    /// The crates that this one uses, by the names that its code calls them.
    pub dependencies: BTreeMap<String, CrateId>,
    /// The line that credits the crate in a bundle, with its version, licence and repository.
    pub notice: String,
}

/// Where a package comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum CrateOrigin {
    /// A folder of the user's own.
    Path,
    Git,
    Registry,
}

impl Crate {
    /// A crate that cargo has compiled. Its `dependencies` are still to be filled in.
    pub(super) fn of_artifact(
        artifact: &Artifact,
        manifest: &Manifest,
        output: &BuildOutput,
    ) -> Result<Self> {
        let compiled_files = compiled_files(artifact)?;
        let Artifact { package_id, target, features, .. } = artifact;
        Ok(Self { compiled_files, ..Self::new(package_id, target, features, manifest, output)? })
    }

    /// The crate of `target`, without `compiled_files` or `dependencies`.
    pub(super) fn new(
        id: &PackageId,
        target: &Target,
        features: &[String],
        manifest: &Manifest,
        output: &BuildOutput,
    ) -> Result<Self> {
        let mut cfg: Vec<_> = features.iter().map(|name| format!("feature={name:?}")).collect();
        let mut variables = variables::of_package(&manifest.package);
        let script = output.scripts.iter().find(|script| script.package_id == *id);
        if let Some(script) = script {
            cfg.extend(script.cfgs.clone());
            variables.extend(script.env.clone());
        }
        Ok(Self {
            name: manifest.package.name.clone(),
            crate_name: target.name.replace('-', "_"),
            notice: notice::of(manifest, target.src_path.as_ref()),
            version: manifest.package.version.clone(),
            origin: CrateOrigin::of(id),
            folder: manifest.folder(),
            root: target.src_path.clone().into(),
            edition: target.edition.as_str().parse()?,
            cfg,
            variables,
            local_variables: variables::of_build(manifest, target, script),
            is_proc_macro: target.is_kind(TargetKind::ProcMacro),
            links_to_c: script.is_some_and(|script| !script.linked_libs.is_empty()),
            compiled_files: Vec::new(),
            dependencies: BTreeMap::new(),
        })
    }
}

fn compiled_files(artifact: &Artifact) -> Result<Vec<PathBuf>> {
    let files = artifact.filenames.iter();
    let library_files: Vec<_> = files
        .filter(|file| matches!(file.extension(), Some("rlib" | "rmeta")))
        .map(PathBuf::from)
        .collect();
    if !library_files.is_empty() {
        return Ok(library_files);
    }
    // An executable or a procedural macro is the first file. Any others are for a debugger.
    let file = artifact.executable.as_ref().or(artifact.filenames.first());
    let file = file.with_context(|| format!("cargo built no {}", artifact.target.name))?;
    Ok(vec![file.into()])
}

impl CrateOrigin {
    /// Reads the origin from a package's id, which is like `path+file:///a#1.0.0`, or like
    /// `a 1.0.0 (path+file:///a)` before cargo 1.77.
    pub fn of(package: &PackageId) -> Self {
        let before_colon = package.repr.split(':').next().unwrap_or_default();
        let scheme = before_colon.rsplit('(').next().unwrap_or_default();
        match scheme.split_once('+') {
            Some(("path", _)) => Self::Path,
            Some(("git", _)) => Self::Git,
            _ => Self::Registry,
        }
    }
}
