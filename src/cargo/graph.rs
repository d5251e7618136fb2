//! The crates of a solution, as cargo has just built them.
//!
//! They are taken from the build's messages. A full `cargo metadata` would go online for the
//! dev-dependencies, and give the features of the whole workspace rather than of one program.

mod manifest;
mod notice;
mod variables;

use super::{Binary, Built, CargoConfig, CargoFailure, Kind, Profile};
use anyhow::{Context, Result, anyhow};
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, PackageId, Target, TargetKind};
use la_arena::{Arena, Idx};
use manifest::{Manifest, Manifests, Requirement};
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
    /// The files that `--extern` takes, or the solution's executable. A solution that cargo does
    /// not know has none.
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
    /// Builds `binary`, and tells what went into it. For `compiler`, see [`Binary::build_for_linking`].
    pub fn of_binary(
        binary: &Binary,
        profile: Profile,
        compiler: Option<(&Path, &Path)>,
    ) -> Result<Self> {
        let mut manifests = Manifests::new(&binary.package.folder);
        let declared = manifests.package(&binary.package.manifest);
        let declared =
            declared.map_err(|error| anyhow!(CargoFailure(format!("{error:#}"))))?.clone();
        let built = &binary.build_for_linking(&declared.targets, profile, compiler)?;
        let own = built.artifacts.iter().rfind(|it| it.package_id == declared.id && !is_script(it));

        let is_library =
            |artifact: &&Artifact| artifact.executable.is_none() && !is_script(artifact);
        let mut libraries: Vec<_> = built.artifacts.iter().filter(is_library).collect();
        let files = libraries.iter().flat_map(|library| &library.filenames);
        let library_folders = files.filter_map(|file| Some(file.parent()?.into())).collect();
        // A crate that a build script uses too is built twice, and for the script it is not optimised.
        let is_for_script = |artifact: &Artifact| match own {
            Some(own) => artifact.profile != own.profile,
            None => artifact.profile.opt_level == "0",
        };
        libraries.sort_by_key(|it| (&it.package_id, is_for_script(it), !it.features.len()));
        libraries.dedup_by_key(|it| &it.package_id);

        let mut packages = Arena::new();
        let mut requirements = Vec::new();
        for artifact in libraries {
            let origin = Source::of(&artifact.package_id);
            let manifest = manifests.read(artifact.manifest_path.as_ref(), origin)?;
            let id = packages.alloc(Package::of_artifact(artifact, &manifest, built)?);
            let required = manifest.requirements.into_iter().filter(|it| !it.is_dev);
            requirements.push((id, required.collect()));
        }

        let mut manifest = manifests.read(&binary.package.manifest, Source::Path)?;
        let mut solution = match own {
            Some(artifact) => Package::of_artifact(artifact, &manifest, built)?,
            // It was built for the sake of its libraries, and does not compile.
            None => {
                let target = declared.targets.first().context("cargo built nothing")?;
                Package::new(&declared.id, target, &default_features(&declared), &manifest, built)?
            }
        };
        if let Kind::File(file) = &binary.kind {
            solution.root = file.clone();
            solution.crate_name = "main".into();
            solution.compiled.clear();
        }
        let solution = packages.alloc(solution);
        manifest.requirements.retain(|it| !it.is_dev || binary.kind == Kind::Example);
        manifest.requirements.push(manifest.own_library());
        requirements.push((solution, manifest.requirements));

        let configured = CargoConfig::load(&binary.package.folder).variables();
        let mut graph = Self { packages, solution, library_folders };
        for (id, required) in requirements {
            graph.packages[id].local_variables.extend(configured.clone());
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

fn is_script(artifact: &Artifact) -> bool {
    artifact.target.is_kind(TargetKind::CustomBuild)
}

/// The feature `default`, and all of the package's own that it leads to.
fn default_features(package: &cargo_metadata::Package) -> Vec<String> {
    let mut found = Vec::new();
    let mut pending = vec!["default"];
    while let Some(name) = pending.pop() {
        if let Some(implied) = package.features.get(name)
            && !found.iter().any(|other| other == name)
        {
            found.push(name.to_owned());
            pending.extend(implied.iter().map(String::as_str));
        }
    }
    found
}

impl Package {
    fn of_artifact(artifact: &Artifact, manifest: &Manifest, built: &Built) -> Result<Self> {
        let Artifact { package_id, target, features, filenames, executable, .. } = artifact;
        // An executable or a procedural macro is the first file. Any others are for a debugger.
        let is_library = |file: &&Utf8PathBuf| matches!(file.extension(), Some("rlib" | "rmeta"));
        let mut compiled: Vec<_> = filenames.iter().filter(is_library).map(PathBuf::from).collect();
        if compiled.is_empty() {
            let first = executable.as_ref().or(filenames.first());
            compiled.push(first.with_context(|| format!("cargo built no {}", target.name))?.into());
        }
        Ok(Self { compiled, ..Self::new(package_id, target, features, manifest, built)? })
    }

    fn new(
        id: &PackageId,
        target: &Target,
        features: &[String],
        manifest: &Manifest,
        built: &Built,
    ) -> Result<Self> {
        let script = built.scripts.iter().find(|script| script.package_id == *id);
        let features = features.iter().map(|feature| format!("feature={feature:?}"));
        let mut variables = variables::of_package(&manifest.facts);
        variables.extend(script.into_iter().flat_map(|script| script.env.clone()));
        Ok(Self {
            name: manifest.facts.name.clone(),
            crate_name: target.name.replace('-', "_"),
            notice: notice::of(manifest, target.src_path.as_ref()),
            version: manifest.facts.version.clone(),
            origin: Source::of(id),
            folder: manifest.folder(),
            root: target.src_path.clone().into(),
            edition: target.edition.as_str().parse()?,
            cfg: features.chain(script.into_iter().flat_map(|it| it.cfgs.clone())).collect(),
            variables,
            local_variables: variables::of_build(manifest, target, script),
            is_procedural: target.is_kind(TargetKind::ProcMacro),
            links_to_c: script.is_some_and(|script| !script.linked_libs.is_empty()),
            compiled: Vec::new(),
            dependencies: BTreeMap::new(),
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
