//! The crates of a solution as cargo has just built them, and which of them uses which.
//!
//! The crates are taken from the build's messages. A full `cargo metadata` would go online for the
//! dev-dependencies, and give the features of the whole workspace rather than of one program.
//! The messages do not say which crate uses which. So each *requirement*, which is a line of a
//! manifest's `[dependencies]`, is matched with one of the crates that were built.
//!
//! | module | job |
//! |---|---|
//! | [`built_crate`] | all that is known of one crate |
//! | [`manifest`] | reads a crate's `Cargo.toml` |
//! | [`variables`] | the variables that `env!` can read in a crate |
//! | [`notice`] | the line that credits a crate in a bundle |

mod built_crate;
mod manifest;
mod notice;
mod variables;

pub use built_crate::{Crate, CrateOrigin};

use super::command::{BuildOutput, OtherCompiler};
use super::{Binary, BinaryKind, CargoConfig, CargoFailure, Profile};
use anyhow::{Context, Result, anyhow};
use cargo_metadata::{Artifact, TargetKind};
use la_arena::{Arena, Idx};
use manifest::{Manifest, ManifestReader, Requirement};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub type CrateId = Idx<Crate>;

/// A program's own crate, and every library that cargo has built for it.
#[derive(Clone)]
pub struct CrateGraph {
    pub crates: Arena<Crate>,
    /// The program's own crate.
    pub solution: CrateId,
    /// Every folder in which cargo has put a library of this build.
    library_folders: BTreeSet<PathBuf>,
}

impl CrateGraph {
    /// Builds `binary`, and tells what went into it.
    pub fn of_binary(
        binary: &Binary,
        profile: Profile,
        compiler: Option<OtherCompiler>,
    ) -> Result<Self> {
        let mut manifests = ManifestReader::new(&binary.package.folder);
        let metadata = match manifests.metadata(&binary.package.manifest) {
            Ok(metadata) => metadata.clone(),
            Err(error) => return Err(anyhow!(CargoFailure(format!("{error:#}")))),
        };
        let output = binary.build_for_linking(&metadata.targets, profile, compiler)?;
        // A package's library is built before its binary, so the last artifact is the one asked for.
        let own_artifact = output
            .artifacts
            .iter()
            .rfind(|artifact| artifact.package_id == metadata.id && !is_build_script(artifact));

        let mut crates = Arena::new();
        let mut requirements_by_crate = Vec::new();
        for artifact in one_library_per_package(&output, own_artifact) {
            let origin = CrateOrigin::of(&artifact.package_id);
            let mut manifest = manifests.read(artifact.manifest_path.as_ref(), origin)?;
            let library = crates.alloc(Crate::of_artifact(artifact, &manifest, &output)?);
            manifest.requirements.retain(|requirement| !requirement.is_dev);
            requirements_by_crate.push((library, manifest.requirements));
        }

        let manifest = manifests.read(&binary.package.manifest, CrateOrigin::Path)?;
        let solution = solution_crate(binary, own_artifact, &metadata, &manifest, &output)?;
        let solution = crates.alloc(solution);
        requirements_by_crate.push((solution, requirements_of_program(manifest, &binary.kind)));

        let configured_variables = CargoConfig::load(&binary.package.folder).variables();
        let mut graph = Self { crates, solution, library_folders: library_folders(&output) };
        for (id, requirements) in requirements_by_crate {
            graph.crates[id].local_variables.extend(configured_variables.clone());
            graph.crates[id].dependencies = graph.resolve_all(&requirements);
        }
        Ok(graph)
    }

    #[cfg(test)]
    pub fn new(crates: Arena<Crate>, solution: CrateId) -> Self {
        Self { crates, solution, library_folders: BTreeSet::new() }
    }

    /// The compiler's arguments for a crate that has the same dependencies as `krate`.
    pub fn externs_of(&self, krate: CrateId) -> Vec<String> {
        self.externs(self[krate].dependencies.iter().map(|(name, &id)| (name, id)))
    }

    /// The compiler's arguments for using these crates, each under a name.
    ///
    /// Every path is one that cargo has reported. None can be guessed, since a library's metadata
    /// may be in a separate file, and each library may be in a folder of its own.
    pub fn externs<'a>(&self, crates: impl Iterator<Item = (&'a String, CrateId)>) -> Vec<String> {
        let mut arguments = Vec::new();
        for (name, id) in crates {
            for file in &self[id].compiled_files {
                arguments.push(format!("--extern={name}={}", file.display()));
            }
        }
        for folder in &self.library_folders {
            arguments.push(format!("-Ldependency={}", folder.display()));
        }
        arguments
    }

    /// The libraries that meet `requirements`, by the names under which the code can use them.
    /// A requirement whose library was not built, such as one for another platform, is left out.
    fn resolve_all(&self, requirements: &[Requirement]) -> BTreeMap<String, CrateId> {
        let mut dependencies = BTreeMap::new();
        for requirement in requirements {
            if let Some(library) = self.resolve(requirement) {
                let name = requirement.rename.as_ref().unwrap_or(&self[library].crate_name);
                dependencies.insert(name.clone(), library);
            }
        }
        dependencies
    }

    /// The library that cargo chose for `requirement`. A build may have several of one name, such as
    /// two versions of `rand`, so the one that fits best is taken.
    fn resolve(&self, requirement: &Requirement) -> Option<CrateId> {
        let candidates = self
            .crates
            .iter()
            .filter(|&(id, library)| id != self.solution && library.name == requirement.package);
        let (id, _) = candidates.max_by_key(|&(_, library)| {
            let folder_fits = requirement.folder.is_some()
                && library.folder.canonicalize().ok() == requirement.folder;
            let version_fits = requirement.version.matches(&library.version);
            let origin_fits = library.origin == requirement.origin;
            // The earlier of these count for more. If all else is equal, the newest version wins.
            (folder_fits, version_fits, origin_fits, &library.version)
        })?;
        Some(id)
    }
}

impl std::ops::Index<CrateId> for CrateGraph {
    type Output = Crate;

    fn index(&self, id: CrateId) -> &Crate {
        &self.crates[id]
    }
}

fn is_build_script(artifact: &Artifact) -> bool {
    artifact.target.is_kind(TargetKind::CustomBuild)
}

fn libraries(output: &BuildOutput) -> impl Iterator<Item = &Artifact> {
    let artifacts = output.artifacts.iter();
    artifacts.filter(|artifact| artifact.executable.is_none() && !is_build_script(artifact))
}

fn library_folders(output: &BuildOutput) -> BTreeSet<PathBuf> {
    let files = libraries(output).flat_map(|library| &library.filenames);
    files.filter_map(|file| file.parent()).map(PathBuf::from).collect()
}

/// The libraries of a build. A crate that a build script uses too is built twice, and this keeps the
/// build that the program links. If the profiles do not tell which that is, it keeps the build
/// with more features.
fn one_library_per_package<'a>(
    output: &'a BuildOutput,
    own_artifact: Option<&Artifact>,
) -> Vec<&'a Artifact> {
    // Cargo does not optimise what it builds for a build script.
    let is_for_script = |library: &Artifact| match own_artifact {
        Some(own) => library.profile != own.profile,
        None => library.profile.opt_level == "0",
    };
    let mut libraries: Vec<_> = libraries(output).collect();
    libraries.sort_by_key(|library| {
        (&library.package_id, is_for_script(library), Reverse(library.features.len()))
    });
    libraries.dedup_by_key(|library| &library.package_id);
    libraries
}

/// The crate of `binary` itself. `own_artifact` is the last target of its package that was built.
fn solution_crate(
    binary: &Binary,
    own_artifact: Option<&Artifact>,
    metadata: &cargo_metadata::Package,
    manifest: &Manifest,
    output: &BuildOutput,
) -> Result<Crate> {
    let mut solution = match own_artifact {
        Some(artifact) => Crate::of_artifact(artifact, manifest, output)?,
        // A binary was built only for the sake of its libraries, and it does not compile.
        None => {
            let target = metadata.targets.first().context("cargo built nothing")?;
            Crate::new(&metadata.id, target, &default_features(metadata), manifest, output)?
        }
    };
    // A file that no manifest lists takes the edition and the features of the target that was built.
    if let BinaryKind::File(file) = &binary.kind {
        solution.root = file.clone();
        solution.crate_name = "main".into();
        solution.compiled_files.clear();
    }
    Ok(solution)
}

/// What a program can use: its package's dependencies and library, and for an example also the
/// dev-dependencies.
fn requirements_of_program(manifest: Manifest, kind: &BinaryKind) -> Vec<Requirement> {
    let own_library = manifest.own_library();
    let mut requirements = manifest.requirements;
    if *kind != BinaryKind::Example {
        requirements.retain(|requirement| !requirement.is_dev);
    }
    requirements.push(own_library);
    requirements
}

/// The feature `default`, and all features of the same package that it switches on.
fn default_features(package: &cargo_metadata::Package) -> Vec<String> {
    let mut enabled = Vec::new();
    let mut pending = vec!["default"];
    while let Some(name) = pending.pop() {
        if let Some(implied) = package.features.get(name)
            && !enabled.iter().any(|other| other == name)
        {
            enabled.push(name.to_owned());
            pending.extend(implied.iter().map(String::as_str));
        }
    }
    enabled
}
