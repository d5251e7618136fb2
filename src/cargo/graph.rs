//! The crates of a solution, as cargo has just built them.
//!
//! `cargo metadata` would tell much the same, but it goes online for the dev-dependencies of every
//! package, and gives features for the whole workspace rather than for one program.

pub mod manifest;
mod notice;
mod variables;

use super::{Binary, Built, CargoConfig, Profile};
use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, PackageId, TargetKind};
use la_arena::{Arena, Idx};
use manifest::{Manifest, Requirement};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub type CrateId = Idx<Package>;

#[derive(Clone)]
pub struct Graph {
    pub packages: Arena<Package>,
    pub solution: CrateId,
    /// Every folder in which cargo has put a library of this build.
    library_folders: BTreeSet<PathBuf>,
}

/// One crate of one package.
#[derive(Clone)]
pub struct Package {
    /// As the registry knows it: `ac-library-rs`.
    pub name: String,
    /// As code knows it: `ac_library`.
    pub crate_name: String,
    pub version: Version,
    pub origin: Source,
    pub folder: PathBuf,
    pub root: PathBuf,
    pub edition: u32,
    /// Its features and its build script's flags, as `--cfg` takes them.
    pub cfg: Vec<String>,
    /// What `env!` can read and a bundle may hold: facts from its manifest, and from its build script.
    pub variables: BTreeMap<String, String>,
    /// What else `env!` can read under cargo, such as paths on this machine.
    pub local_variables: BTreeMap<String, String>,
    pub is_procedural: bool,
    pub links_to_c: bool,
    /// The files that `--extern` takes, or the solution's executable. There is at least one.
    pub compiled: Vec<PathBuf>,
    /// By the names that its code calls them.
    pub dependencies: BTreeMap<String, CrateId>,
    /// Its version, licence and origin, in a line.
    pub notice: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// The user's own.
    Path,
    Git,
    Registry,
}

impl Graph {
    /// Builds `binary`, and tells what went into it. For `compiler`, see [`Binary::build`].
    pub fn of_binary(
        binary: &Binary,
        profile: Profile,
        compiler: Option<(&Path, &Path)>,
    ) -> Result<Self> {
        let built = &binary.build(profile, compiler)?;
        let is_library = |artifact: &&Artifact| {
            artifact.executable.is_none() && !artifact.target.is_kind(TargetKind::CustomBuild)
        };
        // A file that cargo does not know stands where its package's library does.
        let is_program = |artifact: &&Artifact| match binary.file {
            Some(_) => {
                is_library(artifact) && binary.is_in_package(artifact.manifest_path.as_ref())
            }
            None => artifact.executable.is_some(),
        };
        let program = built.artifacts.iter().rfind(is_program).context("cargo built nothing")?;
        // A crate that a build script uses too is built twice. The program's copy has its profile.
        let mut libraries: Vec<_> = built.artifacts.iter().filter(is_library).collect();
        let files = libraries.iter().flat_map(|library| &library.filenames);
        let library_folders = files.filter_map(|file| Some(file.parent()?.into())).collect();
        libraries
            .sort_by_key(|it| (&it.package_id, it.profile != program.profile, !it.features.len()));
        libraries.dedup_by_key(|it| &it.package_id);

        let configured = CargoConfig::load(&binary.folder).variables();
        let mut packages = Arena::new();
        let mut manifests = Vec::new();
        for artifact in libraries.into_iter().chain([program]) {
            let manifest = Manifest::read(artifact.manifest_path.as_ref())?;
            let mut package = Package::new(artifact, &manifest, built)?;
            package.local_variables.extend(configured.clone());
            manifests.push((packages.alloc(package), manifest));
        }
        let solution = manifests.last().expect("the program is there").0;
        if let Some(file) = &binary.file {
            packages[solution].root = file.clone();
            packages[solution].crate_name = "main".into();
        }
        let mut graph = Self { packages, solution, library_folders };
        for (id, manifest) in manifests {
            let is_example = id == solution && program.target.is_kind(TargetKind::Example);
            let mut required = manifest.requirements(is_example);
            required.extend((id == solution).then(|| manifest.own_library()));
            graph.packages[id].dependencies =
                required.iter().filter_map(|requirement| graph.meet(requirement)).collect();
        }
        Ok(graph)
    }

    #[cfg(test)]
    pub fn new(packages: Arena<Package>, solution: CrateId) -> Self {
        Self { packages, solution, library_folders: BTreeSet::new() }
    }

    /// The compiler's arguments for a crate that has the same dependencies as `krate`.
    pub fn externs_of(&self, krate: CrateId) -> Vec<String> {
        self.externs(self[krate].dependencies.iter().map(|(name, &id)| (name, id)))
    }

    /// The compiler's arguments for using these crates, each under a name.
    ///
    /// Every path is one that cargo has reported. A library's metadata may be in a file of its own,
    /// and each library may be in a folder of its own.
    pub fn externs<'a>(&self, crates: impl Iterator<Item = (&'a String, CrateId)>) -> Vec<String> {
        let mut arguments = Vec::new();
        for (name, id) in crates {
            for file in &self[id].compiled {
                arguments.push(format!("--extern={name}={}", file.display()));
            }
        }
        for folder in &self.library_folders {
            arguments.push(format!("-Ldependency={}", folder.display()));
        }
        arguments
    }

    /// The library that cargo chose for a line of a manifest, and what the code calls it.
    fn meet(&self, wanted: &Requirement) -> Option<(String, CrateId)> {
        let named =
            |&(id, it): &(CrateId, &Package)| id != self.solution && it.name == wanted.package;
        let fit = |&(_, it): &(CrateId, &Package)| {
            let is_there =
                wanted.folder.is_some() && it.folder.canonicalize().ok() == wanted.folder;
            (
                is_there,
                wanted.version.matches(&it.version),
                it.origin == wanted.origin,
                it.version.clone(),
            )
        };
        let (id, package) = self.packages.iter().filter(named).max_by_key(fit)?;
        Some((wanted.rename.clone().unwrap_or_else(|| package.crate_name.clone()), id))
    }
}

impl std::ops::Index<CrateId> for Graph {
    type Output = Package;

    fn index(&self, id: CrateId) -> &Package {
        &self.packages[id]
    }
}

impl Package {
    fn new(artifact: &Artifact, manifest: &Manifest, built: &Built) -> Result<Self> {
        let Artifact { package_id, target, features, filenames, executable, .. } = artifact;
        let script = built.scripts.iter().find(|script| script.package_id == *package_id);
        let features = features.iter().map(|feature| format!("feature={feature:?}"));
        let crate_name = target.name.replace('-', "_");
        let version: Version = manifest.field("version").unwrap_or("0.0.0").parse()?;

        // An executable or a procedural macro is the first file. Any others are for a debugger.
        let is_library = |file: &&Utf8PathBuf| matches!(file.extension(), Some("rlib" | "rmeta"));
        let mut compiled: Vec<_> = filenames.iter().filter(is_library).map(PathBuf::from).collect();
        if compiled.is_empty() {
            let first = executable.as_ref().or(filenames.first());
            compiled.push(first.with_context(|| format!("cargo built no {crate_name}"))?.into());
        }

        let mut variables = variables::of_package(manifest, &version);
        variables.extend(script.into_iter().flat_map(|script| script.env.clone()));
        Ok(Self {
            name: manifest.name().to_owned(),
            notice: notice::of(manifest, &version, target.src_path.as_ref()),
            version,
            origin: Source::of(package_id),
            folder: manifest.folder.clone(),
            root: target.src_path.clone().into(),
            edition: target.edition.as_str().parse()?,
            cfg: features.chain(script.into_iter().flat_map(|it| it.cfgs.clone())).collect(),
            variables,
            local_variables: variables::of_build(artifact, script),
            is_procedural: target.is_kind(TargetKind::ProcMacro),
            links_to_c: script.is_some_and(|script| !script.linked_libs.is_empty()),
            compiled,
            dependencies: BTreeMap::new(),
            crate_name,
        })
    }
}

impl Source {
    /// An id is `path+file:///a#1.0.0`. Before cargo 1.77 it was `a 1.0.0 (path+file:///a)`.
    pub fn of(package: &PackageId) -> Self {
        let before_address = package.repr.split(':').next().unwrap_or_default();
        let source = before_address.rsplit('(').next().unwrap_or_default();
        match source.split_once('+') {
            Some(("path", _)) => Self::Path,
            Some(("git", _)) => Self::Git,
            _ => Self::Registry,
        }
    }
}
