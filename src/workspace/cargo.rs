//! Builds through cargo, and takes each executable's path from its messages: never a stale one.

mod backdated;

use super::{Mode, Workspace};
use crate::files::LockedFolder;
use crate::process::Program;
use crate::text::shown;
use anyhow::{Context, Result, anyhow, ensure};
use backdated::{SourceRecord, sources_of};
use cargo_metadata::{Artifact, BuildScript, Message, MetadataCommand};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As `cargo test` builds: optimised, with overflow checks.
    Dev,
    /// As a judge builds.
    Release,
    /// As a debugger wants it: with all checks, and nothing optimised away.
    Debug,
}

impl Profile {
    /// How to run what it has built.
    pub fn prepare(self, program: Program) -> Program {
        if self == Self::Debug { program.with_variable("RUST_BACKTRACE", "1") } else { program }
    }

    fn arguments(self) -> Vec<String> {
        // A workspace's own `dev` may optimise, as ours does.
        const DEBUG: &str = "inherits='release' opt-level=0 debug=true debug-assertions=true overflow-checks=true strip=false lto=false incremental=true";
        match self {
            Self::Dev => Vec::new(),
            Self::Release => vec!["--release".into()],
            Self::Debug => {
                let keys =
                    DEBUG.split(' ').map(|key| format!("--config=profile.judge-debug.{key}"));
                keys.chain(["--profile=judge-debug".into()]).collect()
            }
        }
    }
}

/// What a build made or found fresh.
pub struct Built {
    pub artifacts: Vec<Artifact>,
    /// What the build scripts asked for.
    pub scripts: Vec<BuildScript>,
    is_whole: bool,
}

/// The executables of a build, by name. A later build does not change them.
pub struct Executables(HashMap<String, Program>);

impl Executables {
    fn of(built: &Built, profile: Profile) -> Result<Self> {
        let mut programs = HashMap::new();
        // Each locked folder keeps a file open. With one for each problem, a large workspace would
        // pass the system's limit on open files.
        let mut shared_folder = None;
        for artifact in &built.artifacts {
            let Some(executable) = &artifact.executable else { continue };
            let executable = executable.as_std_path();
            let folder = match shared_folder.take() {
                Some(folder) => folder,
                None => Arc::new(LockedFolder::new_in(&executable.with_file_name(""))?),
            };
            let program = Program::new(executable).with_sources(sources_of(artifact));
            let program = profile.prepare(program.pinned_in(&folder)?);
            programs.insert(artifact.target.name.clone(), program);
            shared_folder = Some(folder);
        }
        Ok(Self(programs))
    }

    pub fn get(&self, target: &str) -> Result<Program> {
        self.0.get(target).cloned().with_context(|| format!("{target} does not compile"))
    }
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
    /// The features that it cannot be built without.
    features: Vec<String>,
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
            features: Vec::new(),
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
                error => error.into(),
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
            features: target.required_features.clone(),
        })
    }

    pub fn is_problem_of(&self, workspace: &Workspace) -> bool {
        !self.is_example
            && self.manifest == workspace.manifest_path()
            && workspace.expect_problem(&self.name).is_ok()
    }

    /// Another `compiler` comes with a target directory of its own.
    pub fn build(&self, profile: Profile, compiler: Option<(&Path, &Path)>) -> Result<Built> {
        let mut targets = vec![match self.file {
            Some(_) => "--lib".into(),
            None => format!("--{}={}", if self.is_example { "example" } else { "bin" }, self.name),
        }];
        targets.extend(self.features.iter().map(|feature| format!("--features={feature}")));
        let cargo = Cargo { folder: &self.folder, manifest: &self.manifest, profile, compiler };
        let built = cargo.build(&targets)?;
        let is_built = |artifact: &Artifact| artifact.executable.is_some();
        ensure!(
            self.file.is_some() || built.artifacts.iter().any(is_built),
            "{} does not compile",
            self.name
        );
        ensure!(built.is_whole, "the library in problems/ does not compile");
        Ok(built)
    }
}

/// Cargo, set to one package and one profile.
struct Cargo<'a> {
    /// Where it runs, which decides its toolchain and its settings.
    folder: &'a Path,
    manifest: &'a Path,
    profile: Profile,
    /// Another compiler, and the target directory that goes with it.
    compiler: Option<(&'a Path, &'a Path)>,
}

impl Cargo<'_> {
    /// Builds `targets`, and does so again if cargo has missed an edit.
    fn build(&self, targets: &[String]) -> Result<Built> {
        let mut build = self.command("build");
        build.args(["--keep-going", "--message-format=json-render-diagnostics"]).args(targets);
        let built = run(&mut build)?;
        let Some(record) = SourceRecord::after_build(&built.artifacts) else { return Ok(built) };
        for package in &record.stale_packages {
            let mut clean = self.command("clean");
            let status = clean.arg("--package").arg(&package.repr).status()?;
            ensure!(status.success(), "cargo cannot delete its outdated build of {package}");
        }
        // This build is sound whether or not the record can be saved for the next.
        let _ = record.save();
        if record.stale_packages.is_empty() { Ok(built) } else { run(&mut build) }
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.folder).stdin(Stdio::null()).stderr(Stdio::inherit());
        cargo.args([subcommand, "--quiet", "--manifest-path"]).arg(self.manifest);
        cargo.args(self.profile.arguments());
        if let Some((rustc, target)) = self.compiler {
            cargo.env("RUSTC", rustc).arg("--target-dir").arg(target);
        }
        cargo
    }
}

fn run(cargo: &mut Command) -> Result<Built> {
    let output = cargo.output().context("cannot run cargo")?;
    let mut built =
        Built { artifacts: Vec::new(), scripts: Vec::new(), is_whole: output.status.success() };
    for message in Message::parse_stream(output.stdout.as_slice()) {
        match message? {
            Message::CompilerArtifact(artifact) => built.artifacts.push(artifact),
            Message::BuildScriptExecuted(script) => built.scripts.push(script),
            _ => {}
        }
    }
    Ok(built)
}

/// Builds what it can of these solutions and kits. The compiler's messages go to standard error.
pub fn build(
    workspace: &Workspace,
    profile: Profile,
    bins: &[&str],
    kits: &[&str],
) -> Result<Executables> {
    if bins.is_empty() && kits.is_empty() {
        return Ok(Executables(HashMap::new()));
    }
    let bins = bins.iter().map(|name| format!("--bin={name}"));
    let kits = kits.iter().map(|name| format!("--example={name}"));
    let targets: Vec<_> = bins.chain(kits).collect();
    let manifest = &workspace.manifest_path();
    let cargo = Cargo { folder: &workspace.root, manifest, profile, compiler: None };
    Executables::of(&cargo.build(&targets)?, profile)
}

pub fn build_solution(workspace: &Workspace, profile: Profile, problem: &str) -> Result<Program> {
    build(workspace, profile, &[problem], &[])?.get(problem)
}

/// The problem's kit, set to `mode`.
pub fn build_kit(
    workspace: &Workspace,
    profile: Profile,
    problem: &str,
    mode: &Mode,
) -> Result<Program> {
    let kit = workspace
        .kit_of(problem)
        .with_context(|| format!("{problem} has no kit: `judge new {problem} --kit` adds one"))?;
    Ok(build(workspace, profile, &[], &[kit])?.get(kit)?.with(mode.kit_arguments()))
}
