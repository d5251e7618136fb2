//! A program that cargo builds, or that we compile with the libraries of a cargo package.

use super::command::Cargo;
use super::{Built, CargoConfig, CargoFailure, CargoPackage, Profile};
use crate::text::shown;
use anyhow::{Result, ensure};
use cargo_metadata::Target;
use std::path::{Path, PathBuf};
use std::sync::Arc;

// The features to build with, spelled as cargo spells them. A doc comment would become their help.
#[derive(Clone, Default, clap::Args)]
pub struct Features {
    /// Cargo features to switch on, with commas or spaces between them
    #[arg(short = 'F', long = "features", value_name = "FEATURES")]
    names: Vec<String>,
    /// Leave out the package's default features
    #[arg(long)]
    no_default_features: bool,
}

#[derive(Clone)]
pub struct Binary {
    pub name: String,
    pub kind: Kind,
    pub package: Arc<CargoPackage>,
    /// The features that it cannot be built without.
    pub required_features: Vec<String>,
    /// The features that the user has asked for.
    pub features: Features,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Bin,
    Example,
    /// A source that no manifest lists. Cargo then builds only the libraries that it can use.
    File(PathBuf),
}

impl Binary {
    pub fn new(package: &Arc<CargoPackage>, kind: Kind, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            package: package.clone(),
            required_features: Vec::new(),
            features: Features::default(),
        }
    }

    /// A plain `fn main` anywhere, with the crates of `package`.
    pub fn of_file(package: &Arc<CargoPackage>, file: &Path) -> Result<Self> {
        Ok(Self::new(package, Kind::File(std::path::absolute(file)?), &shown(file)))
    }

    pub(super) fn target_argument(&self) -> String {
        format!("--{}={}", if self.kind == Kind::Example { "example" } else { "bin" }, self.name)
    }

    pub(super) fn feature_arguments(&self) -> Vec<String> {
        let names = self.required_features.iter().chain(&self.features.names);
        let mut arguments: Vec<_> = names.map(|name| format!("--features={name}")).collect();
        if self.features.no_default_features {
            arguments.push("--no-default-features".into());
        }
        arguments
    }

    /// Builds it so that plain `rustc` can link its libraries. `targets` are those of its package.
    /// Another `compiler` comes with a target directory of its own.
    pub(super) fn build_for_linking(
        &self,
        targets: &[Target],
        profile: Profile,
        compiler: Option<(&Path, &Path)>,
    ) -> Result<Built> {
        let mut cargo = Cargo::new(&self.package, profile, self.feature_arguments());
        cargo.settings = self.settings_for_linking(profile);
        cargo.compiler = compiler;
        let is_file = matches!(self.kind, Kind::File(_));
        let is_program = |target: &&Target| target.is_bin() || target.is_example();
        let programs = targets.iter().filter(is_program);
        let plainest = programs.min_by_key(|it| (it.required_features.len(), it.is_example()));
        let target = match plainest {
            _ if !is_file => self.target_argument(),
            Some(program) if !targets.iter().any(Target::is_lib) => {
                cargo.wants_only_libraries = true;
                let required = program.required_features.iter();
                cargo.features.extend(required.map(|name| format!("--features={name}")));
                argument_for(program)
            }
            _ => "--lib".into(),
        };
        let built = cargo.build(&[target])?;
        let manifest = shown(&self.package.manifest);
        ensure!(built.has_started, CargoFailure(format!("cargo cannot build {manifest}")));
        ensure!(!built.has_failed || is_file, "{} does not compile", self.name);
        ensure!(!built.has_failed, "a library of {manifest} does not compile");
        Ok(built)
    }

    /// Cargo's defaults for the three settings under which plain `rustc` cannot link the libraries.
    /// For a user who has changed none of them, this is the same build as without.
    fn settings_for_linking(&self, profile: Profile) -> Vec<String> {
        let name = if profile == Profile::Dev { "dev" } else { "release" };
        let mut settings = vec![
            format!("--config=profile.{name}.panic='unwind'"),
            format!("--config=profile.{name}.lto=false"),
        ];
        if let Some(host) = CargoConfig::load(&self.package.folder).host_if_target_is_set() {
            settings.push(format!("--target={host}"));
        }
        settings
    }
}

/// The argument that has cargo build a binary or an example.
pub(super) fn argument_for(target: &Target) -> String {
    format!("--{}={}", if target.is_example() { "example" } else { "bin" }, target.name)
}
