//! Builds through cargo, and takes each executable's path from its messages: never a stale one.

use super::{Mode, Workspace};
use crate::process::Program;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message};
use std::path::Path;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As `cargo test` builds: optimised, with overflow checks.
    Dev,
    /// As a judge builds.
    Release,
}

/// What a build made or found fresh.
#[derive(Default)]
pub struct Built {
    pub artifacts: Vec<Artifact>,
}

impl Built {
    pub fn get(&self, target: &str) -> Result<Program> {
        let mut named = self.artifacts.iter().filter(|artifact| artifact.target.name == target);
        let executable = named.find_map(|artifact| artifact.executable.as_ref());
        executable.map(Program::new).with_context(|| format!("{target} does not compile"))
    }
}

fn command(workspace: &Workspace, profile: Profile) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(&workspace.root).stdin(Stdio::null()).stderr(Stdio::inherit());
    cargo.args(["build", "--quiet", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.arg("--manifest-path").arg(workspace.manifest_path());
    cargo.args((profile == Profile::Release).then_some("--release"));
    cargo
}

fn run(cargo: &mut Command) -> Result<Built> {
    let output = cargo.output().context("cannot run cargo")?;
    let mut built = Built::default();
    for message in Message::parse_stream(output.stdout.as_slice()) {
        if let Message::CompilerArtifact(artifact) = message? {
            built.artifacts.push(artifact);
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
) -> Result<Built> {
    if bins.is_empty() && kits.is_empty() {
        return Ok(Built::default());
    }
    let bins = bins.iter().map(|name| format!("--bin={name}"));
    let kits = kits.iter().map(|name| format!("--example={name}"));
    run(command(workspace, profile).args(bins).args(kits))
}

/// Builds a solution in release, with another compiler if one is given.
pub fn build_with(workspace: &Workspace, rustc: Option<&Path>, problem: &str) -> Result<Built> {
    let mut cargo = command(workspace, Profile::Release);
    let built = run(cargo.arg(format!("--bin={problem}")).envs(rustc.map(|path| ("RUSTC", path))))?;
    built.get(problem)?;
    Ok(built)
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
    let kit = workspace.kit_of(problem).with_context(|| {
        format!("{problem} has no kit: problems/Cargo.toml has no [[example]] named {problem}_kit")
    })?;
    Ok(build(workspace, profile, &[], &[kit])?.get(kit)?.with(mode.kit_arguments()))
}
