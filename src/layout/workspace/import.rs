//! Makes a problem of ours from a task.

use crate::cases::{CaseStore, FolderStore};
use crate::files::{name_of, numbered, rename, subfolders};
use crate::import::{Imported, Samples, Task, add_samples, is_same_problem, slug};
use crate::judges::WebPage;
use crate::problem::config::Provenance;
use crate::scaffold::{self, Description};
use crate::text::shown;
use crate::workspace::Workspace;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub fn import(root: &Path, task: &Task) -> Result<Imported> {
    let lock = &mut WorkspaceLock::take(root)?;
    let judges = lock.workspace.judges.clone();
    let page = judges.page(&task.url, &task.name);
    let known = find_again(&lock.workspace, task, &page)?;
    let name = known.clone().unwrap_or_else(|| free_name(&lock.workspace, task, &page));

    if known.is_none() || lock.workspace.expect_problem(&name).is_err() {
        let description = Description {
            title: task.name.clone(),
            url: task.url.clone(),
            readme: task.readme(),
            settings: task.config(page.judge)?,
            wants_kit: false,
        };
        scaffold::add_problem(lock, &name, &description)?;
    }

    let folder = match task.interactive {
        true => lock.workspace.folder_of(&name).join("dialogues"),
        false => lock.workspace.testdata().join(&name),
    };
    let is_empty = !folder.exists() || folder.read_dir()?.next().is_none();
    let samples = if known.is_none() && is_empty && !folder.is_symlink() {
        add_first_samples(task, lock.drafts(), &folder)?
    } else {
        add_to_folder(task, &folder)?
    };
    Ok(Imported {
        place: format!("problems/{name}"),
        name,
        choices: known.is_none().then_some(task.choices(page.judge)?),
        dialogues: task.interactive.then_some(folder),
        samples,
    })
}

/// A problem's first samples arrive in one step, so that even `kill -9` leaves no half of a case.
fn add_first_samples(task: &Task, drafts: &Path, folder: &Path) -> Result<Samples> {
    let draft = drafts.join("first.samples");
    fs::create_dir(&draft).with_context(|| format!("cannot make {}", shown(&draft)))?;
    let mut samples = add_to_folder(task, &draft)?;
    // Not every system renames a folder onto an empty one.
    let _ = fs::remove_dir(folder);
    if rename(&draft, folder).is_err() {
        // The cases may be kept on another file system than the problems.
        return add_to_folder(task, folder);
    }
    for place in &mut samples.disputed {
        *place = place.replace(&shown(&draft), &shown(folder));
    }
    Ok(samples)
}

fn add_to_folder(task: &Task, folder: &Path) -> Result<Samples> {
    add_samples(task, &mut FolderStore::new(vec![folder.to_owned()]).writer()?)
}

/// The problem that was imported from this page before, under any name.
fn find_again(workspace: &Workspace, task: &Task, page: &WebPage) -> Result<Option<String>> {
    let is_this = |folder: &PathBuf| {
        is_same_problem(&workspace.judges, &name_of(folder), &Provenance::of(folder), task, page)
    };
    let folders = subfolders(&workspace.root.join("problems"))?;
    Ok(folders
        .into_iter()
        .find(|folder| folder.join("main.rs").exists() && is_this(folder))
        .map(|it| name_of(&it)))
}

fn free_name(workspace: &Workspace, task: &Task, page: &WebPage) -> String {
    let stem = slug(page.name.as_ref().unwrap_or(&task.name));
    // Cases under an address's own name are this problem's, whose folder was deleted.
    let is_own = |name: &String| page.name.is_some() && *name == stem;
    let is_unused = |name: &String| {
        !workspace.folder_of(name).exists()
            && (is_own(name) || !workspace.testdata().join(name).exists())
    };
    let mut names = numbered(&stem, '_').take(10_000);
    // With none left, `add_problem` says what is wrong.
    names
        .find(|name| is_unused(name) && scaffold::check_name(workspace, name).is_ok())
        .unwrap_or_default()
}
