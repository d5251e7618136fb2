//! Source files that no manifest lists. Their cases are where cph or oj has put them.

use super::edits::{is_bundle, is_helper};
use super::entry::{self, is_letter};
use super::plain_import::{self, Places};
use super::{Contest, Entry, Layout, cph, package_around};
use crate::cases::{FolderStore, in_folder};
use crate::edit::EditLock;
use crate::files::{entries, name_of, subfolders};
use crate::import::{Imported, Task};
use crate::judges::Judges;
use crate::problem::config::Provenance;
use crate::problem::{PLAIN_MODE, Problem};
use crate::programs::{scratch_folder, source_extension};
use crate::scaffold::standard_main;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where oj saves the samples, beside the source.
const OJ_FOLDER: &str = "test";
/// The same for oj and for atcoder-cli.
pub const SAMPLE_FOLDERS: [&str; 2] = [OJ_FOLDER, "tests"];

/// The problem whose solution is `source`, in any of our languages.
pub fn problem(name: &str, source: &Path) -> Result<Problem> {
    let folder = source.parent().unwrap_or(source);
    let mut problem =
        with_cph(name, source, folder, case_folders(source), &Arc::new(Judges::load(folder)?))?;
    // A source with cases of its own may be one of many problems in its folder.
    let own = own_case_folder(source);
    if cph::file_of(source).is_some() || own.is_dir() {
        problem.spec_folder = own;
    }
    problem.package = package_around(source);
    Ok(problem)
}

/// A problem whose cases are pairs in `case_folders`, and whatever cph has saved for its source.
pub fn with_cph(
    name: &str,
    source: &Path,
    folder: &Path,
    case_folders: Vec<PathBuf>,
    judges: &Arc<Judges>,
) -> Result<Problem> {
    let saved = cph::read(source)?;
    let store = FolderStore { inline: saved.cases, ..FolderStore::new(case_folders) };
    let modes = vec![(PLAIN_MODE.to_owned(), Arc::new(store) as _)];
    let mut problem = Problem::load(name, source, folder, modes, judges)?;
    problem.base_settings = saved.settings;
    Ok(problem.posed_at(or_of_folder(saved.provenance, folder).url.as_deref()))
}

/// As cph tells it, or else the `problem.toml` in `folder`.
pub fn provenance(source: &Path, folder: &Path) -> Provenance {
    or_of_folder(cph::read(source).unwrap_or_default().provenance, folder)
}

fn or_of_folder(of_cph: Provenance, folder: &Path) -> Provenance {
    if of_cph.url.is_some() { of_cph } else { Provenance::of(folder) }
}

/// Users of cph keep many problems in one folder, so there each needs a folder of its own for the
/// cases that `stress` finds. oj has one problem in a folder.
fn case_folders(source: &Path) -> Vec<PathBuf> {
    let own = own_case_folder(source);
    if cph::file_of(source).is_some() {
        return vec![own];
    }
    let mut folders = SAMPLE_FOLDERS.map(|name| source.with_file_name(name)).to_vec();
    // New cases go into the first, which should be the one that the user's tool reads.
    folders.sort_by_key(|folder| !folder.is_dir());
    folders.push(own);
    folders
}

fn own_case_folder(source: &Path) -> PathBuf {
    source.with_file_name("testdata").join(source.file_stem().unwrap_or_default())
}

/// The loose files that have cases: those in one folder, and the `main.*` of each subfolder.
pub struct FolderLayout {
    root: PathBuf,
    entries: Vec<Entry>,
}

impl FolderLayout {
    /// The layout that the folder `here` lies in. It may have no problem.
    pub fn around(here: &Path) -> Result<Self> {
        let mut layout = Self::open(here)?;
        let is_case_folder = SAMPLE_FOLDERS.iter().any(|name| here.ends_with(name));
        if let Some(parent) = here.parent().filter(|_| is_case_folder && layout.entries.is_empty())
        {
            layout = Self::open(parent)?;
        }
        if layout.is_one_problem()
            && let Some(Ok(outer)) = layout.root.parent().map(Self::open)
            && outer.entries.iter().any(|entry| entry.folder == layout.root)
        {
            return Ok(outer);
        }
        Ok(layout)
    }

    /// Whether the root holds a `main.*`, and its other sources only share that one's cases.
    fn is_one_problem(&self) -> bool {
        let has_own_cases =
            |it: &Entry| it.folder != self.root || cph::file_of(&it.source).is_some();
        let is_the_main = |it: &Entry| it.folder == self.root && is_main(&it.source);
        self.entries.iter().any(is_the_main)
            && self.entries.iter().all(|entry| is_the_main(entry) || !has_own_cases(entry))
    }

    fn open(root: &Path) -> Result<Self> {
        let mut found = Vec::new();
        for source in solutions_in(root) {
            found.push((name_of(&source), source));
        }
        for folder in subfolders(root)? {
            for source in solutions_in(&folder).filter(|source| is_main(source)) {
                found.push((name_of(&folder), source));
            }
        }

        let mut entries = Vec::new();
        for (name, source) in found {
            let prob_file = cph::file_of(&source);
            let mut case_paths = case_folders(&source);
            let has_pairs = |folder: &PathBuf| in_folder(folder).is_ok_and(|it| !it.is_empty());
            let folder = source.parent().unwrap_or(root).to_owned();
            let is_described = folder != root && folder.join("problem.toml").exists();
            if prob_file.is_none() && !case_paths.iter().any(has_pairs) && !is_described {
                continue;
            }
            // A bundle that was written beside its solution would share that one's cases.
            if prob_file.is_none() && !is_main(&source) && is_bundle(&source) {
                continue;
            }
            case_paths.extend(prob_file);
            entries.push(Entry {
                index: entries.len(),
                contest: contest_of(root, &name),
                source_folder: Some(folder.clone()).filter(|it| it != root),
                package: None,
                name,
                source,
                folder,
                case_paths,
            });
        }
        // Where `a.rs` lies beside `abc300_a/`, being in the folder does not tell which is meant.
        let mut contests: Vec<_> =
            entries.iter_mut().filter_map(|it| it.contest.as_mut()).collect();
        if contests.iter().any(|contest| contest.folder.is_none()) {
            for contest in &mut contests {
                contest.folder = None;
            }
        }
        entry::sort(&mut entries);
        Ok(Self { root: root.to_owned(), entries })
    }
}

fn is_main(source: &Path) -> bool {
    source.file_stem().is_some_and(|stem| stem == "main")
}

fn solutions_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = entries(folder).unwrap_or_default().into_iter();
    files.filter(|file| source_extension(file).is_some() && !is_helper(file))
}

/// A folder with `a.rs` or `a/main.rs` is itself the contest.
fn contest_of(root: &Path, name: &str) -> Option<Contest> {
    let stem = name.split('.').next()?;
    if !is_letter(stem) {
        return Contest::in_name(stem, &['_', '-']);
    }
    Some(Contest { name: name_of(root), letter: stem.to_owned(), folder: Some(root.to_owned()) })
}

impl Layout for FolderLayout {
    fn root(&self) -> &Path {
        &self.root
    }

    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn problem(&self, entry: &Entry) -> Result<Problem> {
        problem(&entry.name, &entry.source)
    }

    fn provenance(&self, entry: &Entry) -> Provenance {
        provenance(&entry.source, &entry.folder)
    }

    fn templates(&self, _entry: &Entry) -> Vec<String> {
        vec![standard_main("", "")]
    }

    /// A new problem gets a folder as oj would leave it.
    fn import(&self, task: &Task) -> Result<Imported> {
        let _lock = EditLock::take(&self.root)?;
        let places = |name: &str| {
            let folder = self.root.join(name);
            Places { source: folder.join("main.rs"), cases: folder.join(OJ_FOLDER), folder }
        };
        let main = standard_main(&task.name, &task.url);
        plain_import::import(
            &Self::open(&self.root)?,
            &Judges::load(&self.root)?,
            task,
            &places,
            &main,
        )
    }

    fn scratch_folder(&self) -> Result<PathBuf> {
        scratch_folder(None)
    }

    fn all(&self, here: &Path) -> Result<Vec<&Entry>> {
        let near: Vec<_> = self.entries.iter().filter(|entry| entry.holds(here)).collect();
        Ok(if near.is_empty() { self.entries.iter().collect() } else { near })
    }

    fn advice_on_editing(&self) -> Option<&'static str> {
        Some("Here a problem is a file: make or delete it yourself, or use `judge import`.")
    }
}
