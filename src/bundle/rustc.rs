//! Runs a compiler as a judge would: alone, on one file in an empty folder.

use crate::cargo::CargoConfig;
use crate::process::Program;
use crate::text::shown;
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::semver::Version;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What a bundle is called in the compiler's messages.
pub const FILE: &str = "bundle.rs";

#[derive(Clone)]
pub struct Compiler {
    pub path: PathBuf,
    /// Where it runs, since rustup picks a toolchain by the folder.
    folder: PathBuf,
    pub version: Version,
}

impl Compiler {
    /// `path` is a command's name, or a path from the current folder.
    pub fn at(path: &Path, folder: &Path) -> Result<Self> {
        let is_name = path.components().count() == 1;
        let path = if is_name { path.to_owned() } else { std::path::absolute(path)? };
        let output = Command::new(&path).current_dir(folder).arg("--version").output();
        let output = output.with_context(|| format!("cannot run {}", shown(&path)))?.stdout;
        let version = String::from_utf8_lossy(&output)
            .strip_prefix("rustc ")
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        let version = version.with_context(|| format!("{} is not rustc", shown(&path)))?;
        Ok(Self { path, folder: folder.to_owned(), version })
    }

    /// The one that cargo uses in `folder`.
    pub fn of_cargo(folder: &Path) -> Result<Self> {
        Self::at(&CargoConfig::load(folder).rustc(), folder)
    }

    /// The one of a `release` such as `1.70` or `stable`, if rustup has it already.
    pub fn of_rustup(release: &str, folder: &Path) -> Option<Self> {
        let rustup = |arguments: &[&str]| {
            String::from_utf8(Command::new("rustup").args(arguments).output().ok()?.stdout).ok()
        };
        // Asked for a toolchain that it lacks, rustup would download it.
        let installed = rustup(&["toolchain", "list"])?;
        let mut names = installed.lines().filter_map(|line| line.split(' ').next());
        let name = names
            .find(|name| name.strip_prefix(release).is_some_and(|it| it.starts_with(['.', '-'])))?;
        Self::at(Path::new(rustup(&["which", "--toolchain", name, "rustc"])?.trim()), folder).ok()
    }

    pub fn command(&self) -> Command {
        let mut rustc = Command::new(&self.path);
        rustc.current_dir(&self.folder);
        // What an interrupted compiler or linker leaves is then deleted with our own files.
        rustc.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, tempfile::env::temp_dir());
        rustc
    }

    /// Compiles `source` in `folder` as a judge does. The error is the compiler's own.
    pub fn build(&self, source: &str, arguments: &[String], folder: &Path) -> Result<Program> {
        let executable = folder.join(FILE).with_extension(std::env::consts::EXE_EXTENSION);
        let output = self
            .on(source, folder)?
            .args(arguments)
            .args(["-Awarnings", "-O", "-o"])
            .arg(&executable)
            .output()?;
        ensure!(
            output.status.success(),
            "\n\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Program::new(executable).pinned()
    }

    /// The start of a command that compiles `source` in `folder`.
    pub fn on(&self, source: &str, folder: &Path) -> Result<Command> {
        std::fs::write(folder.join(FILE), source)?;
        let mut rustc = self.command();
        // This makes a nightly compiler refuse what a judge's stable one does.
        rustc.env("RUSTC_BOOTSTRAP", "-1");
        rustc.arg(folder.join(FILE)).arg(format!("--remap-path-prefix={}=", folder.display()));
        Ok(rustc)
    }
}

/// What `--error-format=json` printed.
pub fn diagnostics(stderr: &[u8]) -> Vec<Diagnostic> {
    stderr
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice(line).ok())
        .collect()
}

/// The last error only counts the others, and has no place.
pub fn errors(all: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    all.iter().filter(|it| it.level == DiagnosticLevel::Error && !it.spans.is_empty())
}

/// The name of the lint, or the number of the error.
pub fn code_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

/// Runs `first` on a thread of its own and `second` on this one, so that two compilers can work at once.
pub fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    std::thread::scope(|scope| {
        let thread = scope.spawn(first);
        let second = second();
        (thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}
