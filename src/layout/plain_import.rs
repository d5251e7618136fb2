//! Imports a task into a layout whose problems are just a source, a `problem.toml` and a folder of
//! pairs. Cargo packages and loose files both are such layouts, and differ only in the paths.

use super::{DIALOGUES_FOLDER, Layout, preferred_name};
use crate::cases::{CaseStore, FolderStore};
use crate::edit::NewFiles;
use crate::files::numbered;
use crate::import::{Imported, Task, add_samples, is_same_problem};
use crate::judges::{OnlineJudges, WebPage};
use crate::scaffold::is_reserved;
use crate::text::display_path;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;

/// Where the files of a new problem go.
pub struct ProblemPaths {
    pub source: PathBuf,
    /// The problem's own folder.
    pub folder: PathBuf,
    pub cases: PathBuf,
}

/// The problem that gets a task's samples, whether it is new or was imported before.
struct Destination {
    name: String,
    source: PathBuf,
    folder: PathBuf,
    cases: Arc<dyn CaseStore>,
}

/// Does the work of [`Layout::import`]. `paths_for` gives the paths for a new problem's name, and
/// `template` is the text of its source. The caller must hold the layout's `EditLock`.
pub fn import(
    layout: &dyn Layout,
    judges: &OnlineJudges,
    task: &Task,
    paths_for: &dyn Fn(&str) -> ProblemPaths,
    template: &str,
) -> Result<Imported> {
    let page = judges.page(&task.url, &task.name);
    let existing = layout
        .entries()
        .iter()
        .find(|entry| is_same_problem(judges, &entry.name, &layout.provenance(entry), task, &page));

    let problem = match existing {
        Some(entry) => Destination {
            name: entry.name.clone(),
            source: entry.source.clone(),
            folder: entry.folder.clone(),
            cases: layout.problem(entry)?.mode(None)?.cases.clone(),
        },
        None => {
            let name = free_name(layout, task, &page, paths_for);
            let ProblemPaths { source, folder, cases } = paths_for(&name);
            let settings = task.problem_toml(page.judge)?.to_string();
            let mut new_files = NewFiles::default();
            new_files.file(&folder.join("problem.toml"), settings.as_bytes())?;
            new_files.file(&source, template.as_bytes())?;
            new_files.keep();
            Destination { name, source, folder, cases: Arc::new(FolderStore::new(vec![cases])) }
        }
    };

    // The samples of an interactive problem are dialogues, which cannot be run as cases.
    let dialogues = task.interactive.then(|| problem.folder.join(DIALOGUES_FOLDER));
    let mut writer = match &dialogues {
        Some(folder) => FolderStore::new(vec![folder.clone()]).writer()?,
        None => problem.cases.writer()?,
    };
    Ok(Imported {
        name: problem.name,
        place: display_path(&problem.source),
        new_settings: if existing.is_none() { Some(task.judging_keys(page.judge)?) } else { None },
        dialogues,
        samples: add_samples(task, &mut writer)?,
    })
}

/// A name for the task that no problem or file has yet: `cf9000_a`, or else `cf9000_a_2` and so on.
fn free_name(
    layout: &dyn Layout,
    task: &Task,
    page: &WebPage,
    paths_for: &dyn Fn(&str) -> ProblemPaths,
) -> String {
    let is_taken = |name: &str| {
        let paths = paths_for(name);
        let is_listed = layout.entries().iter().any(|entry| entry.name == name);
        is_listed || is_reserved(name) || paths.source.exists() || paths.folder.exists()
    };
    numbered(&preferred_name(task, page), '_')
        .find(|name| !is_taken(name))
        .expect("numbers are endless")
}
