//! Runs `cargo build`, and reads its messages.

use super::graph::Source;
use super::record::BuildRecord;
use super::{CargoPackage, Profile};
use crate::files::digest;
use crate::text::shown;
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, BuildScript, Message};
use std::io::{self, BufReader, IsTerminal, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};

/// What a build made or found fresh.
#[derive(Default)]
pub struct Built {
    pub artifacts: Vec<Artifact>,
    /// What the build scripts asked for.
    pub scripts: Vec<BuildScript>,
    /// Whether cargo has begun to compile. It stops sooner on a fault in a manifest.
    pub(super) has_started: bool,
    pub(super) has_failed: bool,
}

/// Cargo did not get as far as compiling anything.
#[derive(Debug)]
pub struct CargoFailure(pub(super) String);

impl std::fmt::Display for CargoFailure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Cargo, set to one package and one profile.
pub(super) struct Cargo<'a> {
    pub package: &'a CargoPackage,
    pub profile: Profile,
    /// Arguments that override the user's settings.
    pub settings: Vec<String>,
    /// The arguments that choose the features.
    pub features: Vec<String>,
    /// Another compiler, and the target directory that goes with it.
    pub compiler: Option<(&'a Path, &'a Path)>,
    /// Cargo has no way to build only a package's dependencies, so we may build a binary for their
    /// sake. Whether that binary compiles is then of no interest, and its messages are not shown.
    pub wants_only_libraries: bool,
}

/// The first cargo that has `--keep-going`.
const KEEPS_GOING: Version = Version::new(1, 74, 0);

impl<'a> Cargo<'a> {
    pub fn new(package: &'a CargoPackage, profile: Profile, features: Vec<String>) -> Self {
        let settings = Vec::new();
        Self { package, profile, settings, features, compiler: None, wants_only_libraries: false }
    }

    /// Builds `targets`, and does so again if cargo has taken an outdated build for fresh.
    pub fn build(&self, targets: &[String]) -> Result<Built> {
        let built = self.build_each(targets)?;
        let name = format!("build-{}.json", digest((self.profile.arguments(), self.compiler)));
        // Under `cargo test`, cargo has only just built the same package, and is running its tests.
        let is_built_by_us = self.profile != Profile::Dev;
        let path = self.package.own_target().join(name);
        let mut record = BuildRecord::after_build(path, &built.artifacts, is_built_by_us);
        let workspace = self.package.workspace_if_name_may_clash();
        if let Some(workspace) = &workspace {
            record.check_outputs(&built.artifacts, workspace);
        }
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
        if record.stale_packages.is_empty() {
            return Ok(built);
        }
        let rebuilt = self.build_each(targets)?;
        if let Some(workspace) = &workspace {
            record.check_outputs(&rebuilt.artifacts, workspace);
            let _ = record.save();
        }
        Ok(rebuilt)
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
        cargo.args(&self.features).args(arguments).stdout(Stdio::piped());
        let mut hidden_messages = None;
        if self.wants_only_libraries {
            let file = hidden_messages.insert(tempfile::tempfile()?);
            cargo.arg("--message-format=json").stderr(file.try_clone()?);
        } else {
            cargo.arg("--message-format=json-render-diagnostics");
        }
        let mut process = cargo.spawn().context(CargoFailure("cannot run cargo".into()))?;
        let messages = BufReader::new(process.stdout.take().expect("it is piped"));

        let mut library_errors = String::new();
        let mut has_binary_failed = false;
        let mut may_announce = io::stderr().is_terminal();
        for message in Message::parse_stream(messages) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    // Sixty crates take minutes, and a quiet cargo would seem to hang.
                    let is_foreign = Source::of(&artifact.package_id) != Source::Path;
                    if may_announce && is_foreign && !artifact.fresh {
                        let manifest = shown(&self.package.manifest);
                        eprintln!(
                            "building the dependencies in {manifest}, which is needed only once"
                        );
                        may_announce = false;
                    }
                    built.artifacts.push(artifact);
                }
                Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => {
                    if it.target.is_bin() || it.target.is_example() {
                        has_binary_failed = true;
                    } else {
                        library_errors += &it.message.rendered.unwrap_or_default();
                    }
                }
                Message::BuildScriptExecuted(script) => built.scripts.push(script),
                Message::BuildFinished(_) => built.has_started = true,
                _ => {}
            }
        }
        if process.wait()?.success() || has_binary_failed {
            return Ok(());
        }
        built.has_failed = true;
        if let Some(mut file) = hidden_messages {
            file.rewind()?;
            file.read_to_string(&mut library_errors)?;
            eprint!("{library_errors}");
        }
        Ok(())
    }

    fn version(&self) -> Result<Version> {
        let printed = self.bare_command().arg("--version").output();
        let printed = printed.context(CargoFailure("cannot run cargo".into()))?.stdout;
        let printed = String::from_utf8_lossy(&printed);
        let version = printed.split_whitespace().nth(1).and_then(|word| word.parse().ok());
        version.context(CargoFailure("cargo does not tell its version".into()))
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut cargo = self.bare_command();
        cargo.args([subcommand, "--quiet", "--manifest-path"]).arg(&self.package.manifest);
        cargo.args(self.profile.arguments()).args(&self.settings);
        if let Some((rustc, target)) = self.compiler {
            cargo.env("RUSTC", rustc).arg("--target-dir").arg(target);
        }
        cargo
    }

    fn bare_command(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.package.folder).stdin(Stdio::null()).stderr(Stdio::inherit());
        cargo
    }
}
