//! Finds and builds a *helper*: a program that serves as the generator, the brute force or the validator.

use crate::files::{entries, is_executable, name_of, read_text};
use crate::harness::Setup;
use crate::process::{FinishedRun, Limits, Program, tail};
use crate::programs::{runnable, source_extension};
use crate::text::display_path;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

/// A helper that is ready to run.
pub struct Helper {
    pub program: Program,
    /// What messages call it, such as `the generator gen.py`.
    pub name: String,
    /// Whether it is a function of the problem's kit.
    pub is_kit: bool,
}

impl Helper {
    /// Builds `file`, if that is a source. `role` is for messages, such as `brute force`.
    pub fn build(setup: Setup, role: &str, file: &Path) -> Result<Self> {
        std::fs::metadata(file).with_context(|| format!("cannot read {}", display_path(file)))?;
        let program = runnable(file, setup.problem.package.as_ref(), setup.profile.for_helpers())?;
        Ok(Self { program, name: format!("the {role} {}", display_path(file)), is_kit: false })
    }
}

/// The file that a flag such as `--gen` names. `path` is looked for from the current folder, and then
/// from the problem's.
pub fn resolve_flag_path(setup: Setup, path: &Path) -> PathBuf {
    let in_problem = setup.problem.folder.join(path);
    if !path.is_file() && in_problem.is_file() { in_problem } else { path.to_owned() }
}

/// The program `STEM.*` in `folder`. It is an error if there are several. A source is preferred to an
/// executable, which may be a stale build of that source.
pub fn file_by_stem(folder: &Path, stem: &str) -> Result<Option<PathBuf>> {
    if !folder.is_dir() {
        return Ok(None);
    }
    let mut sources = Vec::new();
    let mut executables = Vec::new();
    for file in entries(folder)? {
        if !file.is_file() || file.file_stem().is_none_or(|file_stem| file_stem != stem) {
            continue;
        }
        match source_extension(&file) {
            // A Rust file without a `main` is a module of the kit.
            Some("rs") if !read_text(&file).is_ok_and(|text| text.contains("fn main")) => {}
            Some(_) => sources.push(file),
            // A name such as `gen.py~` is an editor's backup.
            None if is_executable(&file) && !name_of(&file).ends_with('~') => {
                executables.push(file)
            }
            None => {}
        }
    }

    let mut found = if sources.is_empty() { executables } else { sources };
    if let [first, second, ..] = &found[..] {
        bail!(
            "there are both {} and {}: choose one with `--{stem}`",
            display_path(first),
            display_path(second)
        );
    }
    Ok(found.pop())
}

/// How a helper has ended, such as `ended with exit status 1`, and the end of its standard error.
pub fn describe_end(run: &FinishedRun) -> String {
    let mut lines = vec![run.end.describe(Limits::HELPER)];
    lines.extend(tail(&run.stderr));
    lines.join("\n  ")
}
