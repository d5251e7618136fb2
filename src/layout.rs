//! Finds the user's problems, however their folders are arranged.
//!
//! A *layout* is one way to arrange solutions and cases in folders. [`find`] tells which one a folder
//! lies in. A [`Layout`] lists its problems as [`Entry`] values, which are cheap to make. For the
//! entry that a command wants, it reads a [`Problem`], which is complete in itself. So no command
//! needs to know which layout it has.
//!
//! | module | job |
//! |---|---|
//! | [`workspace`] | our own layout |
//! | [`compete`] | the layout of cargo-compete |
//! | [`package`] | any other cargo package |
//! | [`loose`] | source files with their cases beside them, as the tools oj and [`cph`] leave them |
//! | [`plain_import`] | `judge import` for the last two |
//! | [`entry`] | a problem's name, contest and paths |
//! | [`names`] | finds the problem that a short name such as `c` means |
//! | [`current_contest`], [`edits`] | tell which contest and which solution the user is working on |
//!
//! # Adding a layout
//!
//! 1. Add a module with a type that implements [`Layout`]. [`package`] is a good example to follow.
//!    Make the entries when the layout is opened, and put them in order with [`entry::sort`]. Short
//!    names need no further code.
//! 2. In [`Layout::problem`], call [`Problem::load`] with a store of the cases. A `FolderStore` serves
//!    pairs of files, and also cases that you have read from another file, as [`cph`] does. New cases,
//!    such as those that `stress` finds, are always saved as pairs of files. If those need a special
//!    place, implement `CaseStore`, as `compete/suite.rs` does.
//! 3. In [`Layout::import`], write the files of a new problem. [`plain_import`] does that for a
//!    layout that needs only a source and pairs of files.
//! 4. Recognise the layout in [`find_cargo_layout`] if its solutions are in cargo packages. Otherwise
//!    recognise it both in [`find`] and in [`problem_of_file`], which serves `judge test FILE`. Folders
//!    can fit several layouts, so the order of those checks matters.
//! 5. If it keeps cases or settings in a new kind of file, add that extension to
//!    `is_named_like_a_source` in `watch.rs`.
//! 6. Add it to `docs/reference/layouts.md`, and to the places of `judges.toml` in
//!    `docs/reference/online-judges.md`. Write tests like `tests/cli/layout_package.rs`.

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
use crate::import::{Imported, Task, slug};
use crate::judges::WebPage;
use crate::problem::Problem;
use crate::problem::config::Provenance;
use crate::programs::source_extension;
use crate::text::{display_path, unknown_name_among_many};
use crate::workspace::{MANIFEST, Workspace};
use anyhow::{Context, Error, Result, bail};
use compete::CompeteLayout;
use loose::LooseLayout;
use package::PackageLayout;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where `import` puts the samples of an interactive problem, inside the problem's own folder.
const DIALOGUES_FOLDER: &str = "dialogues";

/// The problems below one root folder, arranged in one way.
pub trait Layout {
    fn root(&self) -> &Path;

    /// The problems, in natural order of their names: `a2` before `a10`.
    fn entries(&self) -> &[Entry];

    /// Reads the whole problem for one of the entries. An error concerns this problem alone.
    fn problem(&self, entry: &Entry) -> Result<Problem>;

    /// The problem's title and address, as far as they are known.
    fn provenance(&self, entry: &Entry) -> Provenance {
        Provenance::of(&entry.folder)
    }

    /// The texts that the problem's source may have had before the user wrote anything. `bundle`
    /// refuses a short name that leads to such a source.
    fn templates(&self, entry: &Entry) -> Vec<String>;

    /// Makes a problem of a task that Competitive Companion has sent. If the task was imported
    /// before, its problem only gets the new samples. The entries of `self` stay as they were.
    fn import(&self, task: &Task) -> Result<Imported>;

    /// Where the judge keeps its notes on the layout as a whole, such as the current contest.
    fn scratch_folder(&self) -> Result<PathBuf>;

    /// The problems that `judge test` without a name means in the folder `here`.
    fn entries_to_test(&self, _here: &Path) -> Result<Vec<&Entry>> {
        Ok(self.entries().iter().collect())
    }

    /// The manifests that could not be read, each with its error message. Their problems are not
    /// among the entries.
    fn load_errors(&self) -> &[(PathBuf, String)] {
        &[]
    }

    /// Fails if some cases belong to no problem, and so would never run.
    fn check_case_folders(&self) -> Result<()> {
        Ok(())
    }

    /// The error for a `name` that is not a problem's.
    fn no_such_problem(&self, name: &str) -> Error {
        unknown_name_among_many(
            "problem",
            name,
            self.entries().iter().map(|entry| entry.name.as_str()),
        )
    }

    /// Whether a solution called `name` exists but is not among the entries, as when our manifest
    /// lacks its lines. Such a name is not taken for the beginning of another.
    fn has_unlisted_solution(&self, _name: &str) -> bool {
        false
    }

    /// How to add and remove problems without `judge new` and `judge remove`. This is `None` for our
    /// own layout, the only one that has those commands.
    fn advice_without_new_and_remove(&self) -> Option<&'static str>;
}

/// The layout that the folder `here` lies in.
pub fn find(here: &Path) -> Result<Box<dyn Layout>> {
    if let Some(layout) = find_cargo_layout(here)? {
        return Ok(layout);
    }
    let layout = LooseLayout::around(here)?;
    if layout.entries().is_empty() {
        bail!(
            "not in a workspace: neither this folder nor any above it has a {MANIFEST}, a compete.toml or a Cargo.toml, \
             and no source here has cases in test/ or .cph/; `judge init DIR` makes a workspace, and `judge test FILE` needs none"
        );
    }
    Ok(Box::new(layout))
}

/// The layout that `here` lies in, among the three whose solutions cargo builds.
fn find_cargo_layout(here: &Path) -> Result<Option<Box<dyn Layout>>> {
    let package_folder = nearest_folder_with("Cargo.toml", here);
    let compete_root = compete::root_around(here, package_folder);
    // If our workspace and cargo-compete's folders lie one inside the other, the inner one counts.
    if let Some(root) = here.ancestors().find(|folder| is_workspace_root(folder))
        && compete_root.is_none_or(|compete_root| root.starts_with(compete_root))
    {
        return Ok(Some(Box::new(WorkspaceLayout::open(root)?)));
    }
    if let Some(root) = compete_root {
        return Ok(Some(Box::new(CompeteLayout::open(root)?)));
    }
    if let Some(root) = package_folder {
        return Ok(Some(Box::new(PackageLayout::open(root)?)));
    }
    Ok(None)
}

/// Whether `folder` is a workspace of ours. Having `problems/Cargo.toml` is not enough, since a
/// package of cargo-compete may be called `problems` too.
fn is_workspace_root(folder: &Path) -> bool {
    let manifest = folder.join(MANIFEST);
    manifest.is_file() && !compete::is_compete_package(&manifest.with_file_name(""))
}

/// The nearest of `here` and the folders above it that holds `file`.
fn nearest_folder_with<'a>(file: &str, here: &'a Path) -> Option<&'a Path> {
    here.ancestors().find(|folder| folder.join(file).is_file())
}

/// The root of our own workspace around `here`. In any other layout this fails, and says that
/// `command` is not available there.
pub fn workspace_root(here: &Path, command: &str) -> Result<PathBuf> {
    let layout = find(here)?;
    if let Some(advice) = layout.advice_without_new_and_remove() {
        bail!("`judge {command}` is only for a workspace that `judge init` has made. {advice}");
    }
    Ok(layout.root().to_owned())
}

/// The problem whose solution is `file`. If a cargo layout lists the file, its contest becomes the
/// current one. A file that cargo does not know is a loose file.
pub fn problem_of_file(file: &Path) -> Result<Problem> {
    let source = &resolve_folder_of(file)?;
    let mut problem = match cargo_problem_of(source)? {
        Some(problem) => problem,
        None => loose::problem(&name_of(source), source)?,
    };
    problem.argument = display_path(file);
    Ok(problem)
}

/// The problem whose solution is `source`, if that is the main file of a cargo target.
fn cargo_problem_of(source: &Path) -> Result<Option<Problem>> {
    if source_extension(source) != Some("rs") {
        return Ok(None);
    }
    let folder = source.parent().unwrap_or(source);
    if let Some(layout) = find_cargo_layout(folder)?
        && let Some(entry) =
            layout.entries().iter().find(|entry| is_same_file(&entry.source, source))
    {
        current_contest::remember(&*layout, entry);
        return layout.problem(entry).map(Some);
    }
    // Cargo also builds targets that are not among a layout's problems, such as examples.
    match nearest_folder_with("Cargo.toml", folder) {
        Some(root) => PackageLayout::open(root)?.problem_of_source(source),
        None => Ok(None),
    }
}

/// The package whose crates the Rust program `file` can use. That is the nearest one above it, or
/// for a file at the top of our workspace, the package of the problems.
pub fn package_around(file: &Path) -> Option<Arc<CargoPackage>> {
    for folder in resolve_folder_of(file).ok()?.ancestors().skip(1) {
        if is_workspace_root(folder) {
            return Some(Arc::new(Workspace::package_of(folder)));
        }
        let Ok(text) = read_text(&folder.join("Cargo.toml")) else { continue };
        let is_package = match text.parse::<toml::Table>() {
            Ok(manifest) => manifest.contains_key("package"),
            // A broken manifest is used, so that cargo says what is wrong with it.
            Err(_) => true,
        };
        if is_package {
            return Some(Arc::new(CargoPackage::in_folder(folder)));
        }
    }
    None
}

/// The path of an existing `file`, with its folder in canonical form. If the file itself is a link,
/// that link is not followed, since the cases lie beside the link and not beside its target.
fn resolve_folder_of(file: &Path) -> Result<PathBuf> {
    let resolve = || -> Result<PathBuf> {
        file.metadata()?;
        let path = std::path::absolute(file)?;
        let folder = dunce::canonicalize(path.with_file_name(""))?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    };
    resolve().with_context(|| format!("cannot read {}", display_path(file)))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let Ok(one) = one.canonicalize() else { return false };
    other.canonicalize().is_ok_and(|other| one == other)
}

/// What an imported problem is called unless that name is taken: the name that follows from its
/// address, or at an unknown site, one made from its title.
fn preferred_name(task: &Task, page: &WebPage) -> String {
    slug(page.name.as_ref().unwrap_or(&task.name))
}

/// Drops the `.` parts of `path`, and joins the rest by the system's own separator. Paths from
/// settings then compare and print well: `a/./b/` becomes `a/b`.
fn tidy_path(path: &Path) -> PathBuf {
    path.components().collect()
}
