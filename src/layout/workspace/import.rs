//! Imports a task into our own layout.

use crate::cases::{CaseStore, FolderStore};
use crate::files::{name_of, numbered, rename, subfolders};
use crate::import::{Imported, ImportedSamples, Task, add_samples, is_same_problem};
use crate::judges::WebPage;
use crate::layout::{DIALOGUES_FOLDER, preferred_name};
use crate::problem::config::Provenance;
use crate::scaffold::{self, Description};
use crate::text::display_path;
use crate::workspace::Workspace;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// How many numbered names are tried for a new problem.
const MAX_NAMES_TRIED: usize = 10_000;

pub fn import(root: &Path, task: &Task) -> Result<Imported> {
    let lock = &mut WorkspaceLock::take(root)?;
    let judges = lock.workspace.judges.clone();
    let page = judges.page(&task.url, &task.name);
    let existing_name = find_existing(&lock.workspace, task, &page)?;
    let is_new = existing_name.is_none();
    let name = existing_name.unwrap_or_else(|| free_name(&lock.workspace, task, &page));

    // An import that was killed may have left a folder that the manifest does not list yet.
    if is_new || lock.workspace.check_problem_exists(&name).is_err() {
        let description = Description {
            title: task.name.clone(),
            url: task.url.clone(),
            readme: task.readme(),
            settings: task.problem_toml(page.judge)?,
            wants_kit: false,
        };
        scaffold::add_problem(lock, &name, &description)?;
    }

    let folder = if task.interactive {
        lock.workspace.folder_of(&name).join(DIALOGUES_FOLDER)
    } else {
        lock.workspace.testdata().join(&name)
    };
    let is_empty = !folder.exists() || folder.read_dir()?.next().is_none();
    let samples = if is_new && is_empty && !folder.is_symlink() {
        add_first_samples(task, lock.drafts(), &folder)?
    } else {
        add_to_folder(task, &folder)?
    };
    Ok(Imported {
        place: format!("problems/{name}"),
        name,
        new_settings: if is_new { Some(task.judging_keys(page.judge)?) } else { None },
        dialogues: task.interactive.then_some(folder),
        samples,
    })
}

/// Writes a new problem's samples into a folder among `drafts`, and renames that to `folder`. They
/// thus arrive in one step, and even `kill -9` leaves no half of a case.
fn add_first_samples(task: &Task, drafts: &Path, folder: &Path) -> Result<ImportedSamples> {
    let draft = drafts.join("first.samples");
    fs::create_dir(&draft).with_context(|| format!("cannot make {}", display_path(&draft)))?;
    let mut samples = add_to_folder(task, &draft)?;
    // Not every system renames a folder onto an empty one.
    let _ = fs::remove_dir(folder);
    if rename(&draft, folder).is_err() {
        // The cases may be kept on another file system than the problems.
        return add_to_folder(task, folder);
    }
    // The paths in the report must be those that the files have now.
    for place in &mut samples.conflicting_answers {
        *place = place.replace(&display_path(&draft), &display_path(folder));
    }
    Ok(samples)
}

fn add_to_folder(task: &Task, folder: &Path) -> Result<ImportedSamples> {
    add_samples(task, &mut FolderStore::new(vec![folder.to_owned()]).writer()?)
}

/// The name of the problem that was imported from this page before. It may have been renamed since.
fn find_existing(workspace: &Workspace, task: &Task, page: &WebPage) -> Result<Option<String>> {
    for folder in subfolders(&workspace.root.join("problems"))? {
        let name = name_of(&folder);
        if folder.join("main.rs").exists()
            && is_same_problem(&workspace.judges, &name, &Provenance::of(&folder), task, page)
        {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// A name for the task that nothing else has: `cf9000_a`, or else `cf9000_a_2` and so on. If there
/// is none, the name is empty, and `add_problem` says what is wrong.
fn free_name(workspace: &Workspace, task: &Task, page: &WebPage) -> String {
    let preferred = preferred_name(task, page);
    for name in numbered(&preferred, '_').take(MAX_NAMES_TRIED) {
        // Cases under the name that follows from the address are this very problem's, left behind
        // when its folder was deleted. Under any other name they may be another problem's.
        let is_from_address = page.name.is_some() && name == preferred;
        let has_other_cases = !is_from_address && workspace.testdata().join(&name).exists();
        if !workspace.folder_of(&name).exists()
            && !has_other_cases
            && scaffold::check_name(workspace, &name).is_ok()
        {
            return name;
        }
    }
    String::new()
}
