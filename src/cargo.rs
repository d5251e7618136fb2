//! Builds through cargo, and takes each executable's path from its messages: never a stale one.

mod binary;
mod config;
pub mod graph;
pub mod path_dependencies;
mod record;

pub use binary::{Binary, Features};
pub use config::CargoConfig;

use crate::files::{LockedFolder, digest};
use crate::problem::Mode;
use crate::process::Program;
use crate::text::shown;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, BuildScript, Message};
use record::{BuildRecord, sources_of};
use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Output, Stdio};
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
        if self != Self::Debug {
            return program;
        }
        let program = program.with_variable("RUST_BACKTRACE", "1");
        if cfg!(windows) {
            // A backtrace needs the `.pdb` file, which is beside the original and not our copy.
            let folder = program.path().with_file_name("");
            return program.with_variable("_NT_ALTERNATE_SYMBOL_PATH", folder);
        }
        program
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
#[derive(Default)]
pub struct Built {
    pub artifacts: Vec<Artifact>,
    /// What the build scripts asked for.
    pub scripts: Vec<BuildScript>,
    /// Whether cargo has begun to compile. It stops sooner on a fault in a manifest.
    has_started: bool,
    has_failed: bool,
}

/// Cargo did not get as far as compiling anything.
#[derive(Debug)]
pub struct CargoFailure(String);

impl std::fmt::Display for CargoFailure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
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

/// Cargo, set to one package and one profile.
struct Cargo<'a> {
    /// Where it runs, which decides its toolchain and its settings.
    folder: &'a Path,
    manifest: &'a Path,
    /// Where the judge keeps what it makes.
    own_target: &'a Path,
    profile: Profile,
    /// Arguments that override the user's settings.
    settings: Vec<String>,
    /// The arguments that choose the features.
    features: Vec<String>,
    /// Another compiler, and the target directory that goes with it.
    compiler: Option<(&'a Path, &'a Path)>,
}

/// The first cargo that has `--keep-going`.
const KEEPS_GOING: Version = Version::new(1, 74, 0);

impl Cargo<'_> {
    /// Builds `targets`, and does so again if cargo has taken an outdated build for fresh.
    fn build(&self, targets: &[String]) -> Result<Built> {
        let built = self.build_each(targets)?;
        let name = format!("build-{}.json", digest((self.profile.arguments(), self.compiler)));
        // Under `cargo test`, cargo has only just built the same package, and is running its tests.
        let is_built_by_us = self.profile != Profile::Dev;
        let record =
            BuildRecord::after_build(self.own_target.join(name), &built.artifacts, is_built_by_us);
        for (package, other) in &record.shared_names {
            eprintln!(
                "warning: {} is in another package named `{package}`, which shares this target folder. \
                 `cargo run` can mix the two up, so rename one in its Cargo.toml.",
                shown(other)
            );
        }
        for package in &record.stale_packages {
            let status = self.command("clean").args(["--package", package]).status()?;
            ensure!(status.success(), "cargo cannot delete its outdated build of {package}");
        }
        // This build is sound whether or not the record can be saved for the next.
        let _ = record.save();
        if record.stale_packages.is_empty() { Ok(built) } else { self.build_each(targets) }
    }

    /// Builds every target that compiles, whatever the others do.
    fn build_each(&self, targets: &[String]) -> Result<Built> {
        let mut built = Built::default();
        if targets.len() > 1 && self.version()? >= KEEPS_GOING {
            self.run_build(&[&["--keep-going".into()], targets].concat(), &mut built)?;
        } else {
            for target in targets {
                self.run_build(std::slice::from_ref(target), &mut built)?;
            }
        }
        Ok(built)
    }

    fn run_build(&self, arguments: &[String], built: &mut Built) -> Result<()> {
        let mut cargo = self.command("build");
        cargo.arg("--message-format=json-render-diagnostics").args(&self.features).args(arguments);
        let output = output_of(&mut cargo)?;
        built.has_failed |= !output.status.success();
        for message in Message::parse_stream(output.stdout.as_slice()) {
            match message? {
                Message::CompilerArtifact(artifact) => built.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => built.scripts.push(script),
                Message::BuildFinished(_) => built.has_started = true,
                _ => {}
            }
        }
        Ok(())
    }

    fn version(&self) -> Result<Version> {
        let printed = output_of(self.bare_command().arg("--version"))?.stdout;
        let printed = String::from_utf8_lossy(&printed);
        let version = printed.split_whitespace().nth(1).and_then(|word| word.parse().ok());
        version.context(CargoFailure("cargo does not tell its version".into()))
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut cargo = self.bare_command();
        cargo.args([subcommand, "--quiet", "--manifest-path"]).arg(self.manifest);
        cargo.args(self.profile.arguments()).args(&self.settings);
        if let Some((rustc, target)) = self.compiler {
            cargo.env("RUSTC", rustc).arg("--target-dir").arg(target);
        }
        cargo
    }

    fn bare_command(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.folder).stdin(Stdio::null()).stderr(Stdio::inherit());
        cargo
    }
}

fn output_of(cargo: &mut Command) -> Result<Output> {
    cargo.output().context(CargoFailure("cannot run cargo".into()))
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
    let cargo = Cargo {
        folder: &workspace.root,
        manifest,
        own_target: &workspace.own_target(),
        profile,
        settings: Vec::new(),
        features: Vec::new(),
        compiler: None,
    };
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
