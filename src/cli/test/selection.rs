//! The problems that `judge test` judges.
//!
//! The `PROBLEM` argument is resolved only once, so that `judge test . --watch` stays with one
//! problem. The problem's files are read anew for each round of `--watch`, since they may change.

use crate::cases::in_folder;
use crate::cli::find_problem::{as_source_file, find_entry};
use crate::files::{name_of, subfolders};
use crate::layout::names::Purpose;
use crate::layout::{self, Entry, Layout, current_contest};
use crate::problem::Problem;
use crate::text::display_path;
use crate::watch::WatchList;
use anyhow::{Context, Error, Result};
use std::env::current_dir;
use std::path::{Path, PathBuf};

/// What the `PROBLEM` argument has been resolved to.
pub enum Selection {
    /// A problem that was named by the path of its source.
    File(PathBuf),
    /// Problems of the layout around the current folder.
    InLayout {
        /// The source of the one problem that was named. `None` means all problems.
        source: Option<PathBuf>,
        /// The layout that was read to resolve the argument. The first round takes it, instead of
        /// reading it again.
        first_layout: Option<Box<dyn Layout>>,
    },
}

#[derive(Default)]
pub struct LoadedProblems {
    pub problems: Vec<Problem>,
    /// Errors that do not keep `problems` from being judged, such as a typo in the `problem.toml`
    /// of another problem.
    pub errors: Vec<Error>,
}

impl Selection {
    pub fn new(typed: Option<&str>) -> Result<Self> {
        if let Some(file) = typed.and_then(as_source_file) {
            return Ok(Self::File(file.to_owned()));
        }
        let layout = layout::find(&current_dir()?)?;
        let source = match typed {
            Some(_) => Some(find_entry(&*layout, typed, Purpose::Run)?.source.clone()),
            None => None,
        };
        Ok(Self::InLayout { source, first_layout: Some(layout) })
    }

    /// Reads the problems, and adds their files to `watched`. `cases` is what `--cases` names.
    pub fn load(
        &mut self,
        cases: Option<&Path>,
        watched: &mut WatchList,
    ) -> Result<LoadedProblems> {
        match self {
            Self::File(file) => load_file(file, watched),
            Self::InLayout { source, first_layout } => {
                let layout = match first_layout.take() {
                    Some(layout) => layout,
                    None => layout::find(&current_dir()?)?,
                };
                match source {
                    Some(source) => load_one(&*layout, source, watched),
                    None => load_all(&*layout, cases, watched),
                }
            }
        }
    }
}

impl LoadedProblems {
    fn add(&mut self, layout: &dyn Layout, entry: &Entry) {
        match layout.problem(entry) {
            Ok(problem) => self.problems.push(problem),
            Err(error) => self.errors.push(error),
        }
    }
}

fn load_file(file: &Path, watched: &mut WatchList) -> Result<LoadedProblems> {
    watched.sources.insert(file.to_owned());
    let problem = layout::problem_of_file(file)?;
    watched.roots.insert(problem.folder.join("problem.toml"));
    watched.roots.extend(problem.modes.iter().flat_map(|mode| mode.cases.paths()));
    if let Some(binary) = &problem.binary {
        watched.manifests.insert(binary.package.manifest.clone());
    }
    Ok(LoadedProblems { problems: vec![problem], errors: Vec::new() })
}

fn load_one(layout: &dyn Layout, source: &Path, watched: &mut WatchList) -> Result<LoadedProblems> {
    let entry = layout
        .entries()
        .iter()
        .find(|entry| entry.source == source)
        .with_context(|| format!("{} no longer belongs to a problem", display_path(source)))?;
    watch_entry(entry, watched);
    let mut loaded = LoadedProblems::default();
    loaded.add(layout, entry);
    Ok(loaded)
}

/// Loads what a bare `judge test` means in the current folder.
fn load_all(
    layout: &dyn Layout,
    cases: Option<&Path>,
    watched: &mut WatchList,
) -> Result<LoadedProblems> {
    let mut entries = layout.entries_to_test(&current_dir()?)?;
    for entry in &entries {
        watch_entry(entry, watched);
    }
    // If the problems are all of one contest, that contest becomes the current one.
    if let [first, others @ ..] = entries.as_slice()
        && others.iter().all(|other| other.contest_name() == first.contest_name())
    {
        current_contest::remember(layout, first);
    }

    let mut loaded = LoadedProblems::default();
    if let Err(error) = retain_problems_with_cases(layout, &mut entries, cases) {
        loaded.errors.push(error);
    }
    for entry in entries {
        loaded.add(layout, entry);
    }
    Ok(loaded)
}

/// Drops the problems that have no file or folder of cases, so that they are not built. After that,
/// it fails if some folder of cases belongs to no problem, since those cases would never run.
fn retain_problems_with_cases(
    layout: &dyn Layout,
    entries: &mut Vec<&Entry>,
    cases: Option<&Path>,
) -> Result<()> {
    let Some(root) = cases else {
        entries.retain(|entry| entry.case_paths.iter().any(|path| path.exists()));
        return layout.check_case_folders();
    };
    // The cases of a single problem may lie directly in the folder of `--cases`.
    if entries.len() == 1 && !in_folder(root)?.is_empty() {
        return Ok(());
    }
    entries.retain(|entry| root.join(&entry.name).is_dir());
    for folder in subfolders(root)? {
        let name = name_of(&folder);
        if !layout.entries().iter().any(|entry| entry.name == name) {
            return Err(layout.no_such_problem(&name).context(display_path(&folder)));
        }
    }
    Ok(())
}

fn watch_entry(entry: &Entry, watched: &mut WatchList) {
    watched.roots.extend([entry.source.clone(), entry.folder.join("problem.toml")]);
    watched.roots.extend(entry.source_folder.iter().chain(&entry.case_paths).cloned());
    if let Some(package) = &entry.package {
        watched.roots.insert(package.folder.join("Cargo.toml"));
        watched.manifests.insert(package.manifest.clone());
    }
}
