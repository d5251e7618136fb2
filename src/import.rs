//! Turns what Competitive Companion sends into a problem. All of it is a stranger's text.

pub mod server;
mod task;

pub use task::Task;

use crate::cases::{self, CaseStore};
use crate::files::{name_of, numbered, rename, subfolders};
use crate::judges::WebPage;
use crate::problem::config::Provenance;
use crate::scaffold::{self, Description};
use crate::text::shown;
use crate::workspace::Workspace;
use crate::workspace::manifest::WorkspaceLock;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

const MAX_NAME_LENGTH: usize = 40;

pub struct Imported {
    pub name: String,
    /// What was written for a new problem, beside its title and address.
    pub choices: Option<toml::Table>,
    /// Where the samples are.
    pub folder: PathBuf,
    pub samples: Samples,
}

pub struct Samples {
    pub added: usize,
    /// The answer files of the samples that have come again with another answer.
    pub disputed: Vec<PathBuf>,
}

pub fn import(root: &Path, task: &Task) -> Result<Imported> {
    let lock = &mut WorkspaceLock::take(root)?;
    let page = lock.workspace.judges.page(&task.url, &task.name);
    let known = find_again(&lock.workspace, task, &page)?;
    let name = known.clone().unwrap_or_else(|| free_name(&lock.workspace, task, &page));

    let mut choices = toml::Table::try_from(task.settings(page.judge))?;
    choices.extend(page.judge.map(|judge| ("judge".into(), judge.id.as_str().into())));
    if known.is_none() || lock.workspace.expect_problem(&name).is_err() {
        let (title, url, mut settings) = (task.name.clone(), task.url.clone(), choices.clone());
        settings
            .extend([("title".into(), title.as_str().into()), ("url".into(), url.as_str().into())]);
        scaffold::add_problem(
            lock,
            &name,
            &Description { title, url, readme: task.readme(), settings, wants_kit: false },
        )?;
    }

    let folder = match task.interactive {
        true => lock.workspace.folder_of(&name).join("dialogues"),
        false => lock.workspace.testdata().join(&name),
    };
    let is_empty = !folder.exists() || folder.read_dir()?.next().is_none();
    let samples = if known.is_none() && is_empty && !folder.is_symlink() {
        add_first_samples(task, lock.drafts(), &folder)?
    } else {
        add_samples(task, &folder)?
    };
    Ok(Imported { name, choices: known.is_none().then_some(choices), folder, samples })
}

/// A problem's first samples arrive in one step, so that even `kill -9` leaves no half of a case.
fn add_first_samples(task: &Task, drafts: &Path, folder: &Path) -> Result<Samples> {
    let draft = drafts.join("first.samples");
    fs::create_dir(&draft).with_context(|| format!("cannot make {}", shown(&draft)))?;
    let mut samples = add_samples(task, &draft)?;
    // Not every system renames a folder onto an empty one.
    let _ = fs::remove_dir(folder);
    if rename(&draft, folder).is_err() {
        // The cases may be kept on another file system than the problems.
        return add_samples(task, folder);
    }
    for path in &mut samples.disputed {
        *path = folder.join(name_of(path));
    }
    Ok(samples)
}

fn add_samples(task: &Task, folder: &Path) -> Result<Samples> {
    let known = if folder.is_dir() { cases::in_folder(folder)? } else { Vec::new() };
    let mut store = CaseStore::open(folder.to_owned(), known);
    let mut samples = Samples { added: 0, disputed: Vec::new() };
    for sample in &task.tests {
        let input = sample.input.as_bytes();
        let answer = sample.output.as_bytes();
        let differs = |path: &PathBuf| {
            fs::read(path).is_ok_and(|it| CaseStore::plain(&it) != CaseStore::plain(answer))
        };
        if let Some(pair) = store.find(input) {
            samples.disputed.extend(pair.answer.clone().filter(differs));
        } else {
            store.add("sample", input, answer)?;
            samples.added += 1;
        }
    }
    Ok(samples)
}

/// The problem that was imported from this page before, under any name.
fn find_again(workspace: &Workspace, task: &Task, page: &WebPage) -> Result<Option<String>> {
    let is_this = |folder: &PathBuf| {
        let Provenance { title, url } = Provenance::of(folder);
        let Some(url) = url else { return page.name.as_deref().map(slug) == Some(name_of(folder)) };
        let other = workspace.judges.page(&url, title.as_deref().unwrap_or_default());
        match page.name {
            // Without its title, a page whose name needs one is known only by its address.
            Some(_) if other.name.is_some() => other.name == page.name,
            // Some judges show a whole contest at one address, so the title counts too.
            _ => other.address == page.address && title.is_none_or(|title| title == task.name),
        }
    };
    let folders = subfolders(&workspace.root.join("problems"))?;
    Ok(folders
        .into_iter()
        .find(|folder| folder.join("main.rs").exists() && is_this(folder))
        .map(|it| name_of(&it)))
}

fn slug(text: &str) -> String {
    let text = deunicode::deunicode(text).to_lowercase();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("_");
    slug.truncate(MAX_NAME_LENGTH);
    Some(slug.trim_end_matches('_')).filter(|slug| !slug.is_empty()).unwrap_or("problem").into()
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
