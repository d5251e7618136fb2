//! Imports a task where a problem is just a source, a `problem.toml` and a folder of pairs.

use super::Layout;
use crate::cases::{CaseStore, FolderStore};
use crate::edit::NewFiles;
use crate::files::numbered;
use crate::import::{Imported, Task, add_samples, is_same_problem, slug};
use crate::judges::Judges;
use crate::scaffold::is_reserved;
use crate::text::shown;
use anyhow::Result;
use std::path::PathBuf;

/// Where the files of a new problem go.
pub struct Places {
    pub source: PathBuf,
    pub folder: PathBuf,
    pub cases: PathBuf,
}

/// `places_of` takes a new problem's name, and `main` is its source. The caller holds the lock.
pub fn import(
    layout: &dyn Layout,
    judges: &Judges,
    task: &Task,
    places_of: &dyn Fn(&str) -> Places,
    main: &str,
) -> Result<Imported> {
    let page = judges.page(&task.url, &task.name);
    let known = layout
        .entries()
        .iter()
        .find(|entry| is_same_problem(judges, &entry.name, &layout.provenance(entry), task, &page));

    let (name, source, folder, mut writer) = match known {
        Some(entry) => {
            let writer = layout.problem(entry)?.mode(None)?.cases.writer()?;
            (entry.name.clone(), entry.source.clone(), entry.folder.clone(), writer)
        }
        None => {
            let is_free = |name: &String| {
                let Places { source, folder, .. } = places_of(name);
                let is_listed = layout.entries().iter().any(|entry| entry.name == *name);
                !(is_listed || is_reserved(name) || source.exists() || folder.exists())
            };
            let stem = slug(page.name.as_ref().unwrap_or(&task.name));
            let name = numbered(&stem, '_').find(is_free).expect("numbers are endless");
            let Places { source, folder, cases } = places_of(&name);
            let mut made = NewFiles::default();
            made.file(
                &folder.join("problem.toml"),
                task.config(page.judge)?.to_string().as_bytes(),
            )?;
            made.file(&source, main.as_bytes())?;
            made.keep();
            (name, source, folder, FolderStore::new(vec![cases]).writer()?)
        }
    };
    // The samples of an interactive problem are no cases.
    let dialogues = task.interactive.then(|| folder.join("dialogues"));
    if let Some(dialogues) = &dialogues {
        writer = FolderStore::new(vec![dialogues.clone()]).writer()?;
    }
    Ok(Imported {
        name,
        place: shown(&source),
        choices: known.is_none().then_some(task.choices(page.judge)?),
        dialogues,
        samples: add_samples(task, &mut writer)?,
    })
}
