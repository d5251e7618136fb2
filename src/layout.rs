//! How a user's solutions and cases are laid out in folders. A layout names its problems, and gives
//! each as a [`Problem`] that is complete in itself, so no command knows which layout it has.
//!
//! | module | job |
//! |---|---|
//! | [`workspace`] | our own layout |
//! | [`compete`] | that of cargo-compete |
//! | [`package`] | any other cargo package |
//! | [`loose`] | source files with their cases beside them, as oj and [`cph`] leave them |
//! | [`names`] | finds the problem that a short name means |
//! | [`current_contest`] | remembers which contest the user is working on |

mod compete;
mod cph;
pub mod current_contest;
mod edits;
mod entry;
mod loose;
pub mod names;
mod package;
mod plain_import;
mod workspace;

pub use entry::{Contest, Entry};
pub use workspace::WorkspaceLayout;

use crate::cargo::CargoPackage;
use crate::files::{name_of, read_text};
use crate::import::{Imported, Task};
use crate::problem::Problem;
use crate::problem::config::Provenance;
use crate::programs::source_extension;
use crate::text::{shown, unknown_among_many};
use crate::workspace::{MANIFEST, Workspace};
use anyhow::{Context, Error, Result, bail};
use compete::CompeteLayout;
use loose::FolderLayout;
use package::PackageLayout;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub trait Layout {
    fn root(&self) -> &Path;

    /// Its problems, in natural order of their names.
    fn entries(&self) -> &[Entry];

    /// Reads all of a problem. An error concerns this problem alone.
    fn problem(&self, entry: &Entry) -> Result<Problem>;

    fn provenance(&self, entry: &Entry) -> Provenance {
        Provenance::of(&entry.folder)
    }

    /// What the problem's source may have been before the user wrote anything.
    fn templates(&self, entry: &Entry) -> Vec<String>;

    /// Makes a problem of a task, or gives its new samples to the one that was made before.
    fn import(&self, task: &Task) -> Result<Imported>;

    /// Where the judge keeps what it knows of the layout as a whole.
    fn scratch_folder(&self) -> Result<PathBuf>;

    /// The problems that a bare `judge test` means in the folder `here`.
    fn all(&self, _here: &Path) -> Result<Vec<&Entry>> {
        Ok(self.entries().iter().collect())
    }

    /// The files that could not be read, each with its fault. Their problems are not among the entries.
    fn faults(&self) -> &[(PathBuf, String)] {
        &[]
    }

    /// Fails if some cases belong to no problem, and so would never run.
    fn check_case_folders(&self) -> Result<()> {
        Ok(())
    }

    /// Why `name` is no problem here.
    fn no_such_problem(&self, name: &str) -> Error {
        unknown_among_many("problem", name, self.entries().iter().map(|entry| entry.name.as_str()))
    }

    /// Whether `name` is that of a solution which the layout does not list yet.
    fn is_unlisted(&self, _name: &str) -> bool {
        false
    }

    /// What the user can do here in the place of `new` and `remove`, which only our layout has.
    fn advice_on_editing(&self) -> Option<&'static str>;
}

/// The layout that the folder `here` lies in.
pub fn find(here: &Path) -> Result<Box<dyn Layout>> {
    if let Some(layout) = find_with_cargo(here)? {
        return Ok(layout);
    }
    let folder = FolderLayout::around(here)?;
    if folder.entries().is_empty() {
        bail!(
            "not in a workspace: neither this folder nor any above it has a {MANIFEST}, a compete.toml or a Cargo.toml, \
             and no source here has cases in test/ or .cph/; `judge init DIR` makes a workspace, and `judge test FILE` needs none"
        );
    }
    Ok(Box::new(folder))
}

fn find_with_cargo(here: &Path) -> Result<Option<Box<dyn Layout>>> {
    let package = folder_with("Cargo.toml", here);
    let compete_root = compete::root_around(here, package);
    let own_root = here.ancestors().find(|folder| is_workspace_root(folder));
    // Where one lies inside the other, the inner one counts.
    Ok(Some(match (own_root, compete_root, package) {
        (Some(own), _, _) if compete_root.is_none_or(|other| own.starts_with(other)) => {
            Box::new(WorkspaceLayout::open(own)?)
        }
        (_, Some(root), _) => Box::new(CompeteLayout::open(root)?),
        (_, _, Some(folder)) => Box::new(PackageLayout::open(folder)?),
        _ => return Ok(None),
    }))
}

/// Whether `folder` is a workspace of ours. A package of cargo-compete may be called `problems` too.
fn is_workspace_root(folder: &Path) -> bool {
    let manifest = folder.join(MANIFEST);
    manifest.is_file() && !compete::has_package(&manifest.with_file_name(""))
}

/// The nearest of `here` and the folders above it that holds `file`.
fn folder_with<'a>(file: &str, here: &'a Path) -> Option<&'a Path> {
    here.ancestors().find(|folder| folder.join(file).is_file())
}

/// The root of our own workspace around `here`. `command` is one that no other layout has.
pub fn workspace_root(here: &Path, command: &str) -> Result<PathBuf> {
    let layout = find(here)?;
    if let Some(advice) = layout.advice_on_editing() {
        bail!("`judge {command}` is only for a workspace that `judge init` has made. {advice}");
    }
    Ok(layout.root().to_owned())
}

/// The problem whose solution is `file`. If no layout lists it, it is a loose file. If one does, its
/// contest becomes the current one.
pub fn problem_of_file(file: &Path) -> Result<Problem> {
    let source = &real_path(file)?;
    let mut problem = match listed_problem(source)? {
        Some(problem) => problem,
        None => loose::problem(&name_of(source), source)?,
    };
    problem.argument = shown(file);
    Ok(problem)
}

fn listed_problem(source: &Path) -> Result<Option<Problem>> {
    let folder = source.parent().unwrap_or(source);
    if source_extension(source) != Some("rs") {
        return Ok(None);
    }
    if let Some(layout) = find_with_cargo(folder)?
        && let Some(entry) =
            layout.entries().iter().find(|entry| is_same_file(&entry.source, source))
    {
        current_contest::remember(&*layout, entry);
        return layout.problem(entry).map(Some);
    }
    // An example, say, is cargo's to build although it is no problem of the layout.
    match folder_with("Cargo.toml", folder) {
        Some(folder) => PackageLayout::open(folder)?.problem_of_source(source),
        None => Ok(None),
    }
}

/// The package whose crates a `.rs` program can use. For a file at the top of our workspace, that is
/// the package of the problems.
pub fn package_around(file: &Path) -> Option<Arc<CargoPackage>> {
    for folder in real_path(file).ok()?.ancestors().skip(1) {
        if is_workspace_root(folder) {
            return Some(Arc::new(Workspace::package_of(folder)));
        }
        let Ok(text) = read_text(&folder.join("Cargo.toml")) else { continue };
        // Cargo will tell what is wrong with a manifest that we cannot read.
        if text.parse().map_or(true, |manifest: toml::Table| manifest.contains_key("package")) {
            return Some(Arc::new(CargoPackage::in_folder(folder)));
        }
    }
    None
}

/// An absolute path without `..`. The file itself may be a link, and stays in its own folder.
fn real_path(file: &Path) -> Result<PathBuf> {
    let resolve = || -> Result<PathBuf> {
        file.metadata()?;
        let path = std::path::absolute(file)?;
        Ok(dunce::canonicalize(path.with_file_name(""))?.join(path.file_name().unwrap_or_default()))
    };
    resolve().with_context(|| format!("cannot read {}", shown(file)))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = one.canonicalize().ok();
    real.is_some() && real == other.canonicalize().ok()
}
