//! A generator, a brute force or a validator that is a program, and where its file is found.

use crate::files::{entries, is_executable, name_of, read_text};
use crate::harness::Setup;
use crate::process::{Finished, Limits, Program, tail};
use crate::programs::{runnable, source_extension};
use crate::text::shown;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

pub struct Helper {
    pub program: Program,
    /// For messages: `the generator gen.py`.
    pub name: String,
    pub is_kit: bool,
}

impl Helper {
    /// Builds the file. `job` is what it is called in messages.
    pub fn of_file(setup: Setup, job: &str, file: &Path) -> Result<Self> {
        std::fs::metadata(file).with_context(|| format!("cannot read {}", shown(file)))?;
        let program = runnable(file, setup.problem.package.as_ref(), setup.profile.for_helpers())?;
        Ok(Self { program, name: format!("the {job} {}", shown(file)), is_kit: false })
    }
}

/// The file that a flag names: from the current folder, or else from the problem's.
pub fn named_file(setup: Setup, typed: &Path) -> PathBuf {
    let in_folder = setup.problem.folder.join(typed);
    if !typed.is_file() && in_folder.is_file() { in_folder } else { typed.to_owned() }
}

/// `STEM.*` in `folder`. A source comes before an executable, which may be its stale build.
pub fn file_by_stem(folder: &Path, stem: &str) -> Result<Option<PathBuf>> {
    let mut files = if folder.is_dir() { entries(folder)? } else { Vec::new() };
    files.retain(|file| file.is_file() && file.file_stem().is_some_and(|it| it == stem));
    // Without a `main`, it is a module of the kit.
    files.retain(|file| {
        source_extension(file) != Some("rs")
            || read_text(file).is_ok_and(|it| it.contains("fn main"))
    });
    let (sources, mut others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| source_extension(file).is_some());
    others.retain(|file| is_executable(file) && !name_of(file).ends_with('~'));
    match &(if sources.is_empty() { others } else { sources })[..] {
        [first, second, ..] => bail!(
            "there are both {} and {}: choose one with `--{stem}`",
            shown(first),
            shown(second)
        ),
        found => Ok(found.first().cloned()),
    }
}

/// How a helper has ended, and its last words.
pub fn what_happened(run: &Finished) -> String {
    [vec![run.end.describe(Limits::HELPER)], tail(&run.stderr)].concat().join("\n  ")
}
