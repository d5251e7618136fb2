//! A program that cargo builds, or that we compile with the libraries of a cargo package.

use super::command::{BuildOutput, Cargo, OtherCompiler};
use super::{CargoConfig, CargoFailure, CargoPackage, Profile};
use crate::text::display_path;
use anyhow::{Result, ensure};
use cargo_metadata::Target;
use std::path::{Path, PathBuf};
use std::sync::Arc;

// The flags that choose features, spelled as cargo spells them. This is not a doc comment, because
// clap would print one in `--help`.
#[derive(Clone, Default, clap::Args)]
pub struct Features {
    /// Cargo features to switch on, with commas or spaces between them
    #[arg(short = 'F', long = "features", value_name = "FEATURES")]
    names: Vec<String>,
    /// Leave out the package's default features
    #[arg(long)]
    no_default_features: bool,
}

/// A Rust program of a cargo package, and the features to build it with.
#[derive(Clone)]
pub struct Binary {
    pub name: String,
    pub kind: BinaryKind,
    pub package: Arc<CargoPackage>,
    /// The `required-features` of its entry in the manifest.
    pub required_features: Vec<String>,
    /// The features that the user has asked for.
    pub features: Features,
}

#[derive(Clone, PartialEq)]
pub enum BinaryKind {
    Bin,
    Example,
    /// A source that no manifest lists. Cargo builds only its libraries, and we run rustc on it.
    File(PathBuf),
}

impl BinaryKind {
    /// The kind of a target that is a binary or an example.
    pub fn of(target: &Target) -> Self {
        if target.is_example() { Self::Example } else { Self::Bin }
    }

    fn argument(&self, name: &str) -> String {
        if *self == Self::Example { format!("--example={name}") } else { format!("--bin={name}") }
    }
}

impl Binary {
    pub fn new(package: &Arc<CargoPackage>, kind: BinaryKind, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            package: package.clone(),
            required_features: Vec::new(),
            features: Features::default(),
        }
    }

    /// A source with a `fn main`, which may lie anywhere and can use the crates of `package`.
    pub fn of_file(package: &Arc<CargoPackage>, file: &Path) -> Result<Self> {
        Ok(Self::new(package, BinaryKind::File(std::path::absolute(file)?), &display_path(file)))
    }

    /// The argument that has cargo build this binary, such as `--bin=a`.
    pub(super) fn target_argument(&self) -> String {
        self.kind.argument(&self.name)
    }

    pub(super) fn feature_arguments(&self) -> Vec<String> {
        let names = self.required_features.iter().chain(&self.features.names);
        let mut arguments: Vec<_> = names.map(|name| feature_argument(name)).collect();
        if self.features.no_default_features {
            arguments.push("--no-default-features".into());
        }
        arguments
    }

    /// Builds the binary in such a way that plain `rustc` can link its libraries. For a
    /// [`BinaryKind::File`], only the libraries are built. `targets` are all those of the package.
    pub(super) fn build_for_linking(
        &self,
        targets: &[Target],
        profile: Profile,
        compiler: Option<OtherCompiler>,
    ) -> Result<BuildOutput> {
        let mut cargo = Cargo::new(&self.package, profile, self.feature_arguments());
        cargo.overrides = self.overrides_for_linking(profile);
        cargo.compiler = compiler;

        let is_file = matches!(self.kind, BinaryKind::File(_));
        let target = if !is_file {
            self.target_argument()
        } else if let Some(stand_in) = stand_in_for_library(targets) {
            cargo.wants_only_libraries = true;
            for name in &stand_in.required_features {
                cargo.features.push(feature_argument(name));
            }
            argument_for(stand_in)
        } else {
            "--lib".into()
        };

        let output = cargo.build(&[target])?;
        let manifest = display_path(&self.package.manifest);
        ensure!(output.has_started, CargoFailure(format!("cargo cannot build {manifest}")));
        if is_file {
            ensure!(!output.has_failed, "a library of {manifest} does not compile");
        } else {
            ensure!(!output.has_failed, "{} does not compile", self.name);
        }
        Ok(output)
    }

    /// Arguments that undo three settings under which plain `rustc` could not link the libraries:
    /// `panic = "abort"`, link-time optimisation and another platform. They restore cargo's defaults,
    /// so for a user who has changed none of the three, nothing is built twice.
    fn overrides_for_linking(&self, profile: Profile) -> Vec<String> {
        let name = if profile == Profile::Dev { "dev" } else { "release" };
        let mut overrides = vec![
            format!("--config=profile.{name}.panic='unwind'"),
            format!("--config=profile.{name}.lto=false"),
        ];
        if let Some(host) = CargoConfig::load(&self.package.folder).host_if_target_is_set() {
            overrides.push(format!("--target={host}"));
        }
        overrides
    }
}

/// Cargo has no way to build only a package's dependencies. Building its library builds them too,
/// and for a package without a library this picks a binary or an example to build in its place.
fn stand_in_for_library(targets: &[Target]) -> Option<&Target> {
    if targets.iter().any(Target::is_lib) {
        return None;
    }
    // Required features and an example's dev-dependencies would bring in more than is needed.
    let programs = targets.iter().filter(|target| is_program(target));
    programs.min_by_key(|target| (target.required_features.len(), target.is_example()))
}

/// Whether `target` is a binary or an example.
pub fn is_program(target: &Target) -> bool {
    target.is_bin() || target.is_example()
}

/// The argument that has cargo build a binary or an example.
pub(super) fn argument_for(target: &Target) -> String {
    BinaryKind::of(target).argument(&target.name)
}

fn feature_argument(name: &str) -> String {
    format!("--features={name}")
}
