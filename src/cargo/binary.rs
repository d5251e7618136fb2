//! A program whose libraries we compile other files with: a bundle, or a lone `.rs` source.

use super::{Built, Cargo, CargoConfig, CargoFailure, Profile};
use crate::text::shown;
use crate::workspace::{OWN_FOLDER, Workspace};
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{Artifact, MetadataCommand};
use std::path::{Path, PathBuf};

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

/// A binary or an example of any cargo package.
pub struct Binary {
    pub name: String,
    is_example: bool,
    /// A source that no manifest lists. Cargo then builds only the libraries that it can use.
    pub file: Option<PathBuf>,
    manifest: PathBuf,
    /// Where cargo runs, which decides its toolchain and its settings.
    pub folder: PathBuf,
    pub workspace_root: PathBuf,
    /// Where the judge keeps what it makes.
    pub own_target: PathBuf,
    pub features: Features,
    /// The features that it cannot be built without.
    required_features: Vec<String>,
}

impl Binary {
    pub fn of_problem(workspace: &Workspace, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            is_example: false,
            file: None,
            manifest: workspace.manifest_path(),
            folder: workspace.root.clone(),
            workspace_root: workspace.root.clone(),
            own_target: workspace.own_target(),
            features: Features::default(),
            required_features: Vec::new(),
        }
    }

    /// A plain `fn main` anywhere, with the crates of the workspace's problems.
    pub fn of_file(workspace: &Workspace, file: &Path) -> Result<Self> {
        Ok(Self { file: Some(std::path::absolute(file)?), ..Self::of_problem(workspace, "") })
    }

    /// The one whose root is `file`.
    pub fn at(file: &Path) -> Result<Self> {
        let name = shown(file);
        let real = file.canonicalize().with_context(|| format!("cannot read {name}"))?;
        let folder = std::path::absolute(file)?.with_file_name("");
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec().map_err(
            |error| match error {
                cargo_metadata::Error::CargoMetadata { stderr } => {
                    anyhow!("cargo cannot tell the package of {name}:\n{}", stderr.trim_end())
                }
                error => anyhow!("cannot run cargo: {error}"),
            },
        )?;
        let mut targets = metadata
            .packages
            .iter()
            .flat_map(|package| package.targets.iter().map(move |it| (package, it)));
        let found = targets.find(|(_, it)| {
            (it.is_bin() || it.is_example())
                && it.src_path.canonicalize().is_ok_and(|path| path == real)
        });
        let (package, target) = found.with_context(|| {
            format!("{name} is not the root of a binary or an example in its cargo package")
        })?;
        Ok(Self {
            name: target.name.clone(),
            is_example: target.is_example(),
            file: None,
            manifest: package.manifest_path.clone().into(),
            folder: package.manifest_path.with_file_name("").into(),
            workspace_root: metadata.workspace_root.clone().into(),
            own_target: metadata.target_directory.join(OWN_FOLDER).into(),
            features: Features::default(),
            required_features: target.required_features.clone(),
        })
    }

    pub fn is_problem_of(&self, workspace: &Workspace) -> bool {
        !self.is_example
            && self.manifest == workspace.manifest_path()
            && workspace.expect_problem(&self.name).is_ok()
    }

    pub fn is_in_package(&self, manifest: &Path) -> bool {
        manifest.canonicalize().is_ok_and(|it| self.manifest.canonicalize().ok() == Some(it))
    }

    /// Another `compiler` comes with a target directory of its own.
    pub fn build(&self, profile: Profile, compiler: Option<(&Path, &Path)>) -> Result<Built> {
        let target = match self.file {
            Some(_) => "--lib".into(),
            None => format!("--{}={}", if self.is_example { "example" } else { "bin" }, self.name),
        };
        let names = self.required_features.iter().chain(&self.features.names);
        let mut features: Vec<_> = names.map(|name| format!("--features={name}")).collect();
        if self.features.no_default_features {
            features.push("--no-default-features".into());
        }
        let cargo = Cargo {
            folder: &self.folder,
            manifest: &self.manifest,
            own_target: &self.own_target,
            profile,
            settings: self.settings_for_linking(profile),
            features,
            compiler,
        };
        let built = cargo.build(&[target])?;
        ensure!(
            built.has_started,
            CargoFailure(format!("cargo cannot build {}", shown(&self.manifest)))
        );
        let is_built = |artifact: &Artifact| artifact.executable.is_some();
        ensure!(
            self.file.is_some() || built.artifacts.iter().any(is_built),
            "{} does not compile",
            self.name
        );
        ensure!(!built.has_failed, "the library in problems/ does not compile");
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
        if let Some(host) = CargoConfig::load(&self.folder).host_if_target_is_set() {
            settings.push(format!("--target={host}"));
        }
        settings
    }
}
