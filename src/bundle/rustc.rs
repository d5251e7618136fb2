//! Finds a Rust compiler, runs it without cargo as an online judge does, and reads its messages.

use crate::cargo::CargoConfig;
use crate::process::Program;
use crate::text::display_path;
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::semver::Version;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The name of the file that a bundle is compiled from, which the compiler's messages show.
pub const BUNDLE_FILE: &str = "bundle.rs";

/// A `rustc` that has been run once, to learn its version.
#[derive(Clone)]
pub struct Compiler {
    pub path: PathBuf,
    /// The folder to run the compiler in. It matters because rustup picks a toolchain by it.
    folder: PathBuf,
    pub version: Version,
}

impl Compiler {
    /// The compiler at `path`, which will be run in `folder`. `path` is either the name of a
    /// command, or a path that starts from the current folder.
    pub fn at(path: &Path, folder: &Path) -> Result<Self> {
        let is_command_name = path.components().count() == 1;
        let path = if is_command_name { path.to_owned() } else { std::path::absolute(path)? };
        let output = Command::new(&path)
            .current_dir(folder)
            .arg("--version")
            .output()
            .with_context(|| format!("cannot run {}", display_path(&path)))?;
        let version = parse_version(&String::from_utf8_lossy(&output.stdout))
            .with_context(|| format!("{} is not rustc", display_path(&path)))?;
        Ok(Self { path, folder: folder.to_owned(), version })
    }

    /// The compiler that cargo uses in `folder`.
    pub fn of_cargo(folder: &Path) -> Result<Self> {
        Self::at(&CargoConfig::load(folder).rustc(), folder)
    }

    /// The compiler of a `release` such as `1.70` or `stable`, if rustup has already installed it.
    pub fn of_rustup(release: &str, folder: &Path) -> Option<Self> {
        // The list comes first, because rustup would download a toolchain that it is asked for and
        // lacks.
        let installed = run_rustup(&["toolchain", "list"])?;
        let mut names = installed.lines().filter_map(|line| line.split(' ').next());
        // A name is like `1.70.0-x86_64-unknown-linux-gnu`, which must not count for release 1.7.
        let toolchain = names.find(|name| {
            name.strip_prefix(release).is_some_and(|rest| rest.starts_with(['.', '-']))
        })?;
        let path = run_rustup(&["which", "--toolchain", toolchain, "rustc"])?;
        Self::at(Path::new(path.trim()), folder).ok()
    }

    /// A command that runs this compiler, with no arguments yet.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.current_dir(&self.folder);
        // An interrupted compiler or linker leaves temporary files behind. In our own temporary
        // folder, they are deleted together with ours.
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, tempfile::env::temp_dir());
        command
    }

    /// Saves `source` in `folder`, and returns a command that compiles it. The caller adds the
    /// options.
    pub fn command_for_source(&self, source: &str, folder: &Path) -> Result<Command> {
        let file = folder.join(BUNDLE_FILE);
        std::fs::write(&file, source)?;
        let mut command = self.command();
        // This makes a nightly compiler reject what a judge's stable compiler rejects.
        command.env("RUSTC_BOOTSTRAP", "-1");
        // Messages and panics then name the file without its temporary folder.
        command.arg(file).arg(format!("--remap-path-prefix={}=", folder.display()));
        Ok(command)
    }

    /// Compiles `source` to an optimised executable in `folder`, as a judge does. If that fails,
    /// the error holds the compiler's own messages.
    pub fn build(&self, source: &str, arguments: &[String], folder: &Path) -> Result<Program> {
        let executable = folder.join(BUNDLE_FILE).with_extension(std::env::consts::EXE_EXTENSION);
        let output = self
            .command_for_source(source, folder)?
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
}

/// Reads a line such as `rustc 1.70.0 (90c541806 2023-05-31)`.
fn parse_version(line: &str) -> Option<Version> {
    line.strip_prefix("rustc ")?.split_whitespace().next()?.parse().ok()
}

/// What rustup prints to standard output. `None` if it cannot be run.
fn run_rustup(arguments: &[&str]) -> Option<String> {
    let output = Command::new("rustup").args(arguments).output().ok()?;
    String::from_utf8(output.stdout).ok()
}

/// Reads the messages that the compiler prints with `--error-format=json`, one on each line.
pub fn parse_diagnostics(stderr: &[u8]) -> Vec<Diagnostic> {
    let lines = stderr.split(|&byte| byte == b'\n');
    lines.filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

/// The errors that point at code. This leaves out the closing "aborting due to 2 previous errors".
pub fn errors(diagnostics: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    diagnostics.iter().filter(|diagnostic| {
        diagnostic.level == DiagnosticLevel::Error && !diagnostic.spans.is_empty()
    })
}

/// The name of a lint, such as `unused_imports`, or the code of an error, such as `E0425`. It is
/// empty if the diagnostic has neither.
pub fn lint_name(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

/// Runs `first` on a new thread and `second` on this one, so that two compilers can work at once.
pub fn in_parallel<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    std::thread::scope(|scope| {
        let thread = scope.spawn(first);
        let second_result = second();
        let first_result = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        (first_result, second_result)
    })
}
