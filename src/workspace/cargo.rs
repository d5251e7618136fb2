//! Builds through cargo, and takes each executable's path from its messages: never a stale one.

use super::{Mode, Workspace};
use crate::process::Program;
use anyhow::{Context, Result};
use cargo_metadata::Message;
use std::collections::HashMap;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As `cargo test` builds: optimised, with overflow checks.
    Dev,
    /// As a judge builds.
    Release,
}

/// The executables that a build made or found fresh.
pub struct Built(HashMap<String, Program>);

impl Built {
    pub fn get(&self, target: &str) -> Result<&Program> {
        self.0.get(target).with_context(|| format!("{target} does not compile"))
    }
}

pub fn command(workspace: &Workspace, subcommand: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(&workspace.root).arg(subcommand);
    cargo.arg("--manifest-path").arg(workspace.manifest_path()).stdin(Stdio::null());
    cargo
}

/// Builds what it can of these solutions and kits. The compiler's messages go to standard error.
pub fn build(
    workspace: &Workspace,
    profile: Profile,
    bins: &[&str],
    kits: &[&str],
) -> Result<Built> {
    let mut built = HashMap::new();
    if bins.is_empty() && kits.is_empty() {
        return Ok(Built(built));
    }
    let mut cargo = command(workspace, "build");
    cargo.args(["--quiet", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args((profile == Profile::Release).then_some("--release"));
    cargo.args(bins.iter().map(|name| format!("--bin={name}")));
    cargo.args(kits.iter().map(|name| format!("--example={name}")));
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    for message in Message::parse_stream(output.stdout.as_slice()) {
        if let Message::CompilerArtifact(artifact) = message?
            && let Some(path) = artifact.executable
        {
            built.insert(artifact.target.name, Program::new(path));
        }
    }
    Ok(Built(built))
}

pub fn build_solution(workspace: &Workspace, profile: Profile, problem: &str) -> Result<Program> {
    build(workspace, profile, &[problem], &[])?.get(problem).cloned()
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
    Ok(build(workspace, profile, &[], &[kit])?.get(kit)?.with(["--mode", &mode.name]))
}
