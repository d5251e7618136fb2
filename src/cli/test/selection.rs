//! The problems that `judge test` judges. They are chosen once, and read anew for each round.

use crate::cases::in_folder;
use crate::cli::choice::{as_file, choose_entry};
use crate::files::{name_of, subfolders};
use crate::layout::names::Purpose;
use crate::layout::{self, Entry, Layout, current_contest};
use crate::problem::Problem;
use crate::text::shown;
use crate::watch::Watched;
use anyhow::{Context, Error, Result};
use std::env::current_dir;
use std::path::{Path, PathBuf};

pub enum Selection {
    /// A problem that was named by its source.
    File(PathBuf),
    InLayout {
        /// The source of the one problem that was named. Without one, all are meant.
        source: Option<PathBuf>,
        /// The layout as it was read for the choice, which saves the first round from reading it.
        unused: Option<Box<dyn Layout>>,
    },
}

#[derive(Default)]
pub struct Selected {
    pub problems: Vec<Problem>,
    /// Each concerns one problem, and stops no other.
    pub errors: Vec<Error>,
}

impl Selection {
    pub fn new(typed: Option<&str>) -> Result<Self> {
        if let Some(file) = typed.and_then(as_file) {
            return Ok(Self::File(file.to_owned()));
        }
        let layout = layout::find(&current_dir()?)?;
        let source = match typed {
            Some(_) => Some(choose_entry(&*layout, typed, Purpose::Run)?.source.clone()),
            None => None,
        };
        Ok(Self::InLayout { source, unused: Some(layout) })
    }

    /// Reads the problems, and adds their files to `watched`. `cases` is what `--cases` names.
    pub fn load(&mut self, cases: Option<&Path>, watched: &mut Watched) -> Result<Selected> {
        let (source, layout) = match self {
            Self::File(file) => return load_file(file, watched),
            Self::InLayout { source, unused } => match unused.take() {
                Some(layout) => (source, layout),
                None => (source, layout::find(&current_dir()?)?),
            },
        };
        let mut selected = Selected::default();
        let mut entries = match source {
            Some(source) => {
                let entry = layout.entries().iter().find(|entry| entry.source == *source);
                vec![entry.with_context(|| format!("{} is no problem any more", shown(source)))?]
            }
            None => layout.all(&current_dir()?)?,
        };
        for entry in &entries {
            watch_entry(entry, watched);
        }
        if source.is_none() {
            if let [first, others @ ..] = &entries[..]
                && others.iter().all(|other| other.contest_name() == first.contest_name())
            {
                current_contest::remember(&*layout, first);
            }
            selected.errors.extend(keep_those_with_cases(&*layout, &mut entries, cases).err());
        }
        for entry in entries {
            match layout.problem(entry) {
                Ok(problem) => selected.problems.push(problem),
                Err(error) => selected.errors.push(error),
            }
        }
        Ok(selected)
    }
}

/// Leaves out the problems that have no place with cases, so that they are not built. It then fails
/// if some cases belong to no problem, since those would never run.
fn keep_those_with_cases(
    layout: &dyn Layout,
    entries: &mut Vec<&Entry>,
    cases: Option<&Path>,
) -> Result<()> {
    let Some(root) = cases else {
        entries.retain(|entry| entry.case_paths.iter().any(|path| path.exists()));
        return layout.check_case_folders();
    };
    if entries.len() == 1 && !in_folder(root)?.is_empty() {
        return Ok(());
    }
    entries.retain(|entry| root.join(&entry.name).is_dir());
    for folder in subfolders(root)? {
        let name = name_of(&folder);
        if !layout.entries().iter().any(|entry| entry.name == name) {
            return Err(layout.no_such_problem(&name).context(shown(&folder)));
        }
    }
    Ok(())
}

fn load_file(file: &Path, watched: &mut Watched) -> Result<Selected> {
    watched.sources.insert(file.to_owned());
    let problem = layout::problem_of_file(file)?;
    watched.roots.insert(problem.folder.join("problem.toml"));
    watched.roots.extend(problem.modes.iter().flat_map(|mode| mode.cases.paths()));
    watched.manifests.extend(problem.binary.iter().map(|it| it.package.manifest.clone()));
    Ok(Selected { problems: vec![problem], errors: Vec::new() })
}

fn watch_entry(entry: &Entry, watched: &mut Watched) {
    watched.roots.extend([entry.source.clone(), entry.folder.join("problem.toml")]);
    watched.roots.extend(entry.source_folder.iter().chain(&entry.case_paths).cloned());
    if let Some(package) = &entry.package {
        watched.roots.insert(package.folder.join("Cargo.toml"));
        watched.manifests.insert(package.manifest.clone());
    }
}
