//! Runs `cargo build`, and reads its messages.

use super::graph::CrateOrigin;
use super::record::BuildRecord;
use super::{CargoPackage, Profile, is_program};
use crate::files::digest;
use crate::text::display_path;
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, BuildScript, Message};
use std::io::{self, BufReader, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What cargo has reported of a build.
#[derive(Default)]
pub struct BuildOutput {
    /// The targets that cargo has compiled or found fresh.
    pub artifacts: Vec<Artifact>,
    /// What the build scripts have asked for, such as `cfg` flags and variables.
    pub scripts: Vec<BuildScript>,
    /// Whether cargo has begun to compile. It stops sooner on an error in a manifest.
    pub has_started: bool,
    /// Whether a target that we want has failed to build.
    pub has_failed: bool,
}

/// The error that cargo did not get as far as compiling anything, so the solution is not to blame.
#[derive(Debug)]
pub struct CargoFailure(pub(super) String);

impl std::fmt::Display for CargoFailure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A `rustc` to build with in place of the one that cargo would choose.
#[derive(Clone, Copy, Hash)]
pub struct OtherCompiler<'a> {
    pub rustc: &'a Path,
    /// A target folder of its own, so that its builds do not replace the usual ones.
    pub target_folder: &'a Path,
}

/// How to call cargo for one package in one profile.
pub(super) struct Cargo<'a> {
    package: &'a CargoPackage,
    profile: Profile,
    /// Arguments that override the user's settings.
    pub overrides: Vec<String>,
    /// The arguments that choose the features.
    pub features: Vec<String>,
    pub compiler: Option<OtherCompiler<'a>>,
    /// Set when a binary is built only for the sake of its dependencies. Whether that binary compiles
    /// is then of no interest, and its errors are not shown.
    pub wants_only_libraries: bool,
}

/// The compiler's errors in one run of cargo. They reach us only if we want only libraries.
/// Otherwise cargo prints them itself.
#[derive(Default)]
struct CompilerErrors {
    /// The text of the errors in libraries and build scripts.
    in_libraries: String,
    has_program_failed: bool,
}

const FIRST_VERSION_WITH_KEEP_GOING: Version = Version::new(1, 74, 0);

impl<'a> Cargo<'a> {
    pub fn new(package: &'a CargoPackage, profile: Profile, features: Vec<String>) -> Self {
        Self {
            package,
            profile,
            overrides: Vec::new(),
            features,
            compiler: None,
            wants_only_libraries: false,
        }
    }

    /// Builds `targets`, which are arguments such as `--bin=a`. If the [`BuildRecord`] shows that
    /// cargo has taken an outdated build for fresh, that build is deleted and cargo runs again.
    pub fn build(&self, targets: &[String]) -> Result<BuildOutput> {
        let output = self.build_each(targets)?;

        let mut record = BuildRecord::load(self.record_path());
        if self.profile == Profile::Dev {
            // This profile is for `cargo test`, which has only just built the same package itself.
            // So the record cannot tell which workspace the last build came from.
            record.forget_roots();
        }
        record.check_sources(&output.artifacts);
        let workspace = self.package.workspace_if_name_may_clash();
        if let Some(workspace) = &workspace {
            record.check_outputs(&output.artifacts, workspace);
        }
        warn_of_name_clashes(&record);
        for package in &record.stale_packages {
            let status = self.command("clean").args(["--package", package]).status()?;
            ensure!(status.success(), "cargo cannot delete its outdated build of {package}");
        }
        // This build is sound whether or not the record can be saved for the next.
        let _ = record.save();
        if record.stale_packages.is_empty() {
            return Ok(output);
        }

        let second_output = self.build_each(targets)?;
        if let Some(workspace) = &workspace {
            // The record must know the new files, or the next command would distrust them too.
            record.check_outputs(&second_output.artifacts, workspace);
            let _ = record.save();
        }
        Ok(second_output)
    }

    /// Each profile and each compiler has its own builds, and so its own record.
    fn record_path(&self) -> PathBuf {
        let key = digest((self.profile.arguments(), self.compiler));
        self.package.scratch_folder().join(format!("build-{key}.json"))
    }

    /// Builds every target that compiles, even if others do not.
    fn build_each(&self, targets: &[String]) -> Result<BuildOutput> {
        let mut output = BuildOutput::default();
        if targets.len() > 1 && self.version()? >= FIRST_VERSION_WITH_KEEP_GOING {
            self.run_build(&[&["--keep-going".into()], targets].concat(), &mut output)?;
        } else {
            for target in targets {
                self.run_build(std::slice::from_ref(target), &mut output)?;
            }
        }
        Ok(output)
    }

    /// Runs `cargo build` once, and adds what it reports to `output`.
    fn run_build(&self, arguments: &[String], output: &mut BuildOutput) -> Result<()> {
        let mut cargo = self.command("build");
        cargo.args(&self.features).args(arguments).stdout(Stdio::piped());
        let mut captured_stderr = None;
        if self.wants_only_libraries {
            // Nothing is shown until we know that the error is not just the binary's.
            let file = tempfile::tempfile()?;
            cargo.arg("--message-format=json").stderr(file.try_clone()?);
            captured_stderr = Some(file);
        } else {
            cargo.arg("--message-format=json-render-diagnostics");
        }

        let mut process = cargo.spawn().context(CargoFailure("cannot run cargo".into()))?;
        let messages = process.stdout.take().expect("standard output is piped");
        let errors = self.read_messages(messages, output)?;
        if process.wait()?.success() || errors.has_program_failed {
            return Ok(());
        }
        output.has_failed = true;
        if let Some(mut file) = captured_stderr {
            let mut text = errors.in_libraries;
            file.rewind()?;
            file.read_to_string(&mut text)?;
            eprint!("{text}");
        }
        Ok(())
    }

    /// Reads cargo's JSON messages as they come, until cargo ends.
    fn read_messages(
        &self,
        messages: impl Read,
        output: &mut BuildOutput,
    ) -> Result<CompilerErrors> {
        let mut errors = CompilerErrors::default();
        let mut may_announce = io::stderr().is_terminal();
        for message in Message::parse_stream(BufReader::new(messages)) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    // Sixty crates take minutes, and a quiet cargo would seem to hang.
                    let is_downloaded = CrateOrigin::of(&artifact.package_id) != CrateOrigin::Path;
                    if may_announce && is_downloaded && !artifact.fresh {
                        let manifest = display_path(&self.package.manifest);
                        eprintln!(
                            "building the dependencies in {manifest}, which is needed only once"
                        );
                        may_announce = false;
                    }
                    output.artifacts.push(artifact);
                }
                Message::CompilerMessage(report)
                    if report.message.level == DiagnosticLevel::Error =>
                {
                    if is_program(&report.target) {
                        errors.has_program_failed = true;
                    } else {
                        errors.in_libraries += &report.message.rendered.unwrap_or_default();
                    }
                }
                Message::BuildScriptExecuted(script) => output.scripts.push(script),
                // Cargo sends this after any build that it has begun, even a failed one.
                Message::BuildFinished(_) => output.has_started = true,
                _ => {}
            }
        }
        Ok(errors)
    }

    fn version(&self) -> Result<Version> {
        let output = self.bare_command().arg("--version").output();
        let output = output.context(CargoFailure("cannot run cargo".into()))?;
        // The line is like `cargo 1.74.0 (ecb9851af 2023-10-18)`.
        let line = String::from_utf8_lossy(&output.stdout);
        let version = line.split_whitespace().nth(1).and_then(|word| word.parse().ok());
        version.context(CargoFailure("`cargo --version` printed no version number".into()))
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut cargo = self.bare_command();
        cargo.args([subcommand, "--quiet", "--manifest-path"]).arg(&self.package.manifest);
        cargo.args(self.profile.arguments()).args(&self.overrides);
        if let Some(OtherCompiler { rustc, target_folder }) = self.compiler {
            cargo.env("RUSTC", rustc).arg("--target-dir").arg(target_folder);
        }
        cargo
    }

    fn bare_command(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.package.folder).stdin(Stdio::null()).stderr(Stdio::inherit());
        cargo
    }
}

fn warn_of_name_clashes(record: &BuildRecord) {
    for (package, other_file) in &record.name_clashes {
        eprintln!(
            "warning: {} is in another package named `{package}`, which shares this target folder. \
             `cargo run` can mix the two up, so rename one in its Cargo.toml.",
            display_path(other_file)
        );
    }
}
