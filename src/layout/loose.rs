//! The layout of *loose files*: sources in any language that no manifest lists.
//!
//! Their cases are where another tool has put them. oj (online-judge-tools) and atcoder-cli give each
//! problem a folder, and save pairs of files in a subfolder of it. [`cph`] keeps many problems in one
//! folder, and saves one file for each source.

use super::edits::{is_bundle, is_helper};
use super::entry::{self, is_letter};
use super::plain_import::{self, ProblemPaths};
use super::{Contest, Entry, Layout, cph, package_around};
use crate::cases::{FolderStore, in_folder};
use crate::edit::EditLock;
use crate::files::{entries, name_of, subfolders};
use crate::import::{Imported, Task};
use crate::judges::OnlineJudges;
use crate::problem::config::Provenance;
use crate::problem::{Problem, UNNAMED_MODE};
use crate::programs::{scratch_folder, source_extension};
use crate::scaffold::standard_main;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where oj saves the samples, beside the source.
const OJ_FOLDER: &str = "test";
/// Where oj and atcoder-cli save them.
pub const SAMPLE_FOLDERS: [&str; 2] = [OJ_FOLDER, "tests"];

/// The problem whose solution is the loose file `source`.
pub fn problem(name: &str, source: &Path) -> Result<Problem> {
    let folder = source.parent().unwrap_or(source);
    // A `main.*` has a folder to itself. The layout's root is then the folder above, and `import`
    // may have taken the problem's online judge from the `judges.toml` there.
    let judges = match folder.parent() {
        Some(root) if is_main(source) => OnlineJudges::load(root)?.with_changes_from(folder)?,
        _ => OnlineJudges::load(folder)?,
    };
    let judges = Arc::new(judges);
    let mut problem = load_problem(name, source, folder, case_folders(source), &judges)?;
    // A source with cases of its own may be one of many problems in its folder, which cannot all
    // share one `input.spec`.
    let own_cases = own_case_folder(source);
    if cph::prob_file_of(source).is_some() || own_cases.is_dir() {
        problem.spec_folder = own_cases;
    }
    problem.package = package_around(source);
    Ok(problem)
}

/// A problem with the pairs in `case_folders`, and with whatever cph has saved for its source.
/// `folder` is the problem's own folder.
pub fn load_problem(
    name: &str,
    source: &Path,
    folder: &Path,
    case_folders: Vec<PathBuf>,
    judges: &Arc<OnlineJudges>,
) -> Result<Problem> {
    let from_cph = cph::read(source)?;
    let store = FolderStore { inline: from_cph.cases, ..FolderStore::new(case_folders) };
    let modes = vec![(UNNAMED_MODE.to_owned(), Arc::new(store) as _)];
    let mut problem = Problem::load(name, source, folder, modes, judges)?;
    problem.base_settings = from_cph.settings;
    let provenance = choose_provenance(from_cph.provenance, folder);
    Ok(problem.with_default_judge_at(provenance.url.as_deref()))
}

/// The title and the address of the problem that `source` solves. `folder` is its own folder.
pub fn provenance(source: &Path, folder: &Path) -> Provenance {
    choose_provenance(cph::read(source).unwrap_or_default().provenance, folder)
}

/// What cph says if it knows the address, and otherwise what the `problem.toml` in `folder` says.
fn choose_provenance(from_cph: Provenance, folder: &Path) -> Provenance {
    if from_cph.url.is_some() { from_cph } else { Provenance::of(folder) }
}

/// The folders that may hold pairs for `source`. A case that `stress` finds goes into the first.
fn case_folders(source: &Path) -> Vec<PathBuf> {
    // Users of cph keep many problems in one folder, so they cannot share a `test/`.
    if cph::prob_file_of(source).is_some() {
        return vec![own_case_folder(source)];
    }
    let mut folders = SAMPLE_FOLDERS.map(|name| source.with_file_name(name)).to_vec();
    // An existing folder comes first, since that is the one that the user's tool reads.
    folders.sort_by_key(|folder| !folder.is_dir());
    folders.push(own_case_folder(source));
    folders
}

/// The folder for the cases of `source` alone: `testdata/a` for `a.rs`.
fn own_case_folder(source: &Path) -> PathBuf {
    source.with_file_name("testdata").join(source.file_stem().unwrap_or_default())
}

/// The loose files that have cases: those in the root folder, and the `main.*` of each subfolder.
pub struct LooseLayout {
    root: PathBuf,
    entries: Vec<Entry>,
}

impl LooseLayout {
    /// The layout that the folder `here` lies in. It may have no problems.
    ///
    /// No file marks the root, so we climb from `here`: out of a `test/` folder, and then out of a
    /// single problem's folder. From `abc/a/test` that gives `abc`, so `b` can be named there too.
    pub fn around(here: &Path) -> Result<Self> {
        let mut layout = Self::open(here)?;
        let is_case_folder = SAMPLE_FOLDERS.iter().any(|name| here.ends_with(name));
        if is_case_folder
            && layout.entries.is_empty()
            && let Some(parent) = here.parent()
        {
            layout = Self::open(parent)?;
        }
        if layout.is_one_problem()
            && let Some(parent) = layout.root.parent()
            && let Ok(outer) = Self::open(parent)
            && outer.entries.iter().any(|entry| entry.folder == layout.root)
        {
            return Ok(outer);
        }
        Ok(layout)
    }

    /// Whether the root holds a `main.*`, and every other source just shares the cases of that one.
    fn is_one_problem(&self) -> bool {
        let is_root_main = |entry: &Entry| entry.folder == self.root && is_main(&entry.source);
        let shares_cases =
            |entry: &Entry| entry.folder == self.root && cph::prob_file_of(&entry.source).is_none();
        self.entries.iter().any(is_root_main)
            && self.entries.iter().all(|entry| is_root_main(entry) || shares_cases(entry))
    }

    fn open(root: &Path) -> Result<Self> {
        let mut entries = Vec::new();
        for source in solutions_in(root) {
            if let Some(entry) = entry_of(root, name_of(&source), source) {
                entries.push(entry);
            }
        }
        for folder in subfolders(root)? {
            for source in solutions_in(&folder) {
                if is_main(&source)
                    && let Some(entry) = entry_of(root, name_of(&folder), source)
                {
                    entries.push(entry);
                }
            }
        }
        forget_contest_folder_if_shared(&mut entries);
        entry::sort(&mut entries);
        Ok(Self { root: root.to_owned(), entries })
    }
}

/// The sources directly in `folder`, apart from generators and other helpers.
fn solutions_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = entries(folder).unwrap_or_default();
    files.retain(|file| source_extension(file).is_some() && !is_helper(file));
    files
}

fn is_main(source: &Path) -> bool {
    source.file_stem().is_some_and(|stem| stem == "main")
}

/// The entry for `source`, or `None` if nothing shows that it is the solution of a problem.
fn entry_of(root: &Path, name: String, source: PathBuf) -> Option<Entry> {
    let folder = source.parent().unwrap_or(root).to_owned();
    let is_in_subfolder = folder != root;
    let mut case_paths = case_folders(&source);
    if let Some(prob_file) = cph::prob_file_of(&source) {
        case_paths.push(prob_file);
    } else {
        let has_pairs = |folder: &PathBuf| in_folder(folder).is_ok_and(|cases| !cases.is_empty());
        // An imported problem may have no cases, but it has this file.
        let has_settings = is_in_subfolder && folder.join("problem.toml").exists();
        if !case_paths.iter().any(has_pairs) && !has_settings {
            return None;
        }
        // A bundle that was written beside its solution would seem to share that one's cases.
        if !is_main(&source) && is_bundle(&source) {
            return None;
        }
    }
    Some(Entry {
        details_index: 0,
        contest: contest_of(root, &name),
        source_folder: is_in_subfolder.then(|| folder.clone()),
        package: None,
        name,
        source,
        folder,
        case_paths,
    })
}

/// The contest of the problem called `name`. For `a.rs` or `a/main.rs`, the root folder itself is the
/// contest. A name such as `abc300_a.rs` tells its own.
fn contest_of(root: &Path, name: &str) -> Option<Contest> {
    let stem = name.split('.').next()?;
    if !is_letter(stem) {
        return Contest::from_problem_name(stem, &['_', '-']);
    }
    Some(Contest { name: name_of(root), letter: stem.to_owned(), folder: Some(root.to_owned()) })
}

/// The root counts as a contest's folder only if it holds no other contest. Where `a.rs` lies beside
/// `abc300_a/`, being in the root does not tell which of them `a` means.
fn forget_contest_folder_if_shared(entries: &mut [Entry]) {
    let mut contests = entries.iter().filter_map(|entry| entry.contest.as_ref());
    if contests.any(|contest| contest.folder.is_none()) {
        for contest in entries.iter_mut().filter_map(|entry| entry.contest.as_mut()) {
            contest.folder = None;
        }
    }
}

impl Layout for LooseLayout {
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
        // Another command may have added a problem before we had the lock.
        let layout = Self::open(&self.root)?;
        let judges = OnlineJudges::load(&self.root)?;
        let paths_for = |name: &str| {
            let folder = self.root.join(name);
            ProblemPaths { source: folder.join("main.rs"), cases: folder.join(OJ_FOLDER), folder }
        };
        let template = standard_main(&task.name, &task.url);
        plain_import::import(&layout, &judges, task, &paths_for, &template)
    }

    fn scratch_folder(&self) -> Result<PathBuf> {
        scratch_folder(None)
    }

    fn entries_to_test(&self, here: &Path) -> Result<Vec<&Entry>> {
        let problems_here: Vec<_> =
            self.entries.iter().filter(|entry| entry.contains(here)).collect();
        Ok(if problems_here.is_empty() { self.entries.iter().collect() } else { problems_here })
    }

    fn advice_without_new_and_remove(&self) -> Option<&'static str> {
        Some("Here a problem is a file: make or delete it yourself, or use `judge import`.")
    }
}
