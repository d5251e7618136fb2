//! Finds the pairs of files that make cases.

mod store;

pub use store::CaseStore;

use crate::files::{entries, name_of, subfolders};
use crate::text::shown;
use crate::workspace::{Mode, Problem, Workspace};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Case {
    /// The files' stem.
    pub name: String,
    /// Or why the files make no pair. Such a case fails instead of being passed over.
    pub files: Result<Pair, String>,
}

pub struct Pair {
    pub input: PathBuf,
    /// A dialogue needs none.
    pub answer: Option<PathBuf>,
}

/// The cases directly in `folder`, in natural order.
pub fn in_folder(folder: &Path) -> Result<Vec<Case>> {
    let mut by_stem: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for path in entries(folder)?.into_iter().filter(|path| !path.is_dir()) {
        let stem = path.with_extension("");
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("in") => by_stem.entry(stem).or_default().0.push(path),
            Some("out" | "ans") => by_stem.entry(stem).or_default().1.push(path),
            _ => {}
        }
    }
    let case = |(stem, (inputs, answers)): (PathBuf, (Vec<_>, Vec<_>))| Case {
        name: name_of(&stem),
        files: pair(&shown(&stem), &inputs, &answers),
    };
    let mut cases: Vec<_> = by_stem.into_iter().map(case).collect();
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

/// The same, for a folder that the user has named.
pub fn at_least_one(folder: &Path) -> Result<Vec<Case>> {
    let cases = in_folder(folder)?;
    ensure!(
        !cases.is_empty(),
        "found no case in {}: a pair is NAME.in with NAME.out",
        shown(folder)
    );
    Ok(cases)
}

fn pair(stem: &str, inputs: &[PathBuf], answers: &[PathBuf]) -> Result<Pair, String> {
    for files in [inputs, answers] {
        let differs = |other: &&PathBuf| std::fs::read(other).ok() != std::fs::read(&files[0]).ok();
        if let Some(other) = files.iter().skip(1).find(differs) {
            return Err(format!("{} and {} differ: keep one", shown(&files[0]), shown(other)));
        }
    }
    match (inputs.first().cloned(), answers.first().cloned()) {
        (Some(input), answer) => Ok(Pair { input, answer }),
        _ => Err(format!("{} has no input file: add {stem}.in", shown(&answers[0]))),
    }
}

/// A mode's cases under `root`, which is laid out like `testdata/`.
pub fn of_mode(root: &Path, problem: &Problem, mode: &Mode) -> Result<Vec<Case>> {
    let top = root.join(&problem.name);
    let own = top.join(&mode.name);
    let mut cases = Vec::new();
    for folder in [mode.is_default.then_some(top), Some(own)].into_iter().flatten() {
        if folder.is_dir() {
            cases.extend(in_folder(&folder)?);
        }
    }
    Ok(cases)
}

/// Fails on a folder under `root` that belongs to no problem, since its cases would never run.
pub fn check_problem_folders(root: &Path, workspace: &Workspace) -> Result<()> {
    for folder in subfolders(root)? {
        workspace.expect_problem(&name_of(&folder)).with_context(|| shown(&folder))?;
    }
    Ok(())
}

/// The same for the modes of one problem.
pub fn check_mode_folders(root: &Path, problem: &Problem) -> Result<()> {
    let top = root.join(&problem.name);
    for folder in if top.is_dir() { subfolders(&top)? } else { Vec::new() } {
        problem.mode(Some(&name_of(&folder))).with_context(|| shown(&folder))?;
    }
    Ok(())
}
