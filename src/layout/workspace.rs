//! Our own layout: a folder for each problem in `problems/`, and their cases in `testdata/`.
//!
//! [`Workspace`] does the work, since `new`, `remove` and the tests of the samples use it too. This
//! module presents it as a [`Layout`].

mod import;

use super::{Contest, Entry, Layout};
use crate::import::{Imported, Task};
use crate::problem::Problem;
use crate::problem::config::Provenance;
use crate::scaffold::template_sources;
use crate::workspace::Workspace;
use anyhow::{Error, Result};
use std::path::{Path, PathBuf};

pub struct WorkspaceLayout {
    workspace: Workspace,
    entries: Vec<Entry>,
}

impl WorkspaceLayout {
    pub fn open(root: &Path) -> Result<Self> {
        let workspace = Workspace::open(root)?;
        let entry = |name: &str| Entry {
            name: name.to_owned(),
            details_index: 0,
            contest: Contest::from_problem_name(name, &['_']),
            source: workspace.folder_of(name).join("main.rs"),
            source_folder: Some(workspace.folder_of(name)),
            folder: workspace.folder_of(name),
            case_paths: vec![workspace.testdata().join(name)],
            package: Some(workspace.package.clone()),
        };
        let entries = workspace.problem_names().into_iter().map(entry).collect();
        Ok(Self { workspace, entries })
    }
}

impl Layout for WorkspaceLayout {
    fn root(&self) -> &Path {
        &self.workspace.root
    }

    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn problem(&self, entry: &Entry) -> Result<Problem> {
        self.workspace.problem(&entry.name)
    }

    fn templates(&self, entry: &Entry) -> Vec<String> {
        let Provenance { title, url } = self.provenance(entry);
        let title = title.as_ref().unwrap_or(&entry.name);
        template_sources(&self.workspace, &entry.name, title, &url.unwrap_or_default())
    }

    fn import(&self, task: &Task) -> Result<Imported> {
        import::import(self.root(), task)
    }

    fn scratch_folder(&self) -> Result<PathBuf> {
        Ok(self.workspace.package.scratch_folder().to_owned())
    }

    fn check_case_folders(&self) -> Result<()> {
        self.workspace.check_case_folders()
    }

    fn no_such_problem(&self, name: &str) -> Error {
        self.workspace.no_such_problem(name)
    }

    fn has_unlisted_solution(&self, name: &str) -> bool {
        self.workspace.has_solution_folder(name)
    }

    fn advice_without_new_and_remove(&self) -> Option<&'static str> {
        None
    }
}
