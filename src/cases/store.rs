//! Where the cases of one mode of a problem are kept.

use super::{Case, CaseWriter, Contents, SkippedCases, in_folder};
use crate::text::display_path;
use anyhow::Result;
use std::path::PathBuf;

/// Lists cases and adds new ones, so that a command need not know how a layout keeps them.
pub trait CaseStore: Send + Sync {
    /// The cases, in the order in which they are reported.
    fn list(&self) -> Result<Vec<Case>>;

    /// Prepares to add cases where `list` will find them.
    fn writer(&self) -> Result<CaseWriter>;

    /// The files and folders that the cases come from, which `--watch` observes.
    fn paths(&self) -> Vec<PathBuf>;

    /// How to add a case, as text for a user who has none.
    fn advice(&self) -> String;

    /// The cases that lie in subfolders, which `list` skips.
    fn skipped_cases(&self) -> SkippedCases {
        SkippedCases::default()
    }
}

/// A store of pairs of files in folders. A folder that does not exist counts as empty.
pub struct FolderStore {
    /// There is at least one folder. New cases go into the first.
    pub folders: Vec<PathBuf>,
    /// Cases from another tool's file, which is only read.
    pub inline: Vec<Case>,
    /// The folders whose subfolders are searched for cases. Such cases never run, so the user is
    /// told about them.
    pub searched_for_skipped_cases: Vec<PathBuf>,
}

impl FolderStore {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { searched_for_skipped_cases: folders.clone(), folders, inline: Vec::new() }
    }
}

impl CaseStore for FolderStore {
    fn list(&self) -> Result<Vec<Case>> {
        let mut cases = self.inline.clone();
        for folder in self.folders.iter().filter(|folder| folder.is_dir()) {
            cases.extend(in_folder(folder)?);
        }
        Ok(cases)
    }

    fn writer(&self) -> Result<CaseWriter> {
        Ok(CaseWriter::in_folder(&self.folders[0], self.list()?))
    }

    fn paths(&self) -> Vec<PathBuf> {
        let mut paths = self.folders.clone();
        for case in &self.inline {
            if let Contents::Inline { file, .. } = &case.contents {
                paths.push(file.clone());
            }
        }
        paths
    }

    fn advice(&self) -> String {
        format!("put NAME.in and NAME.out in {}", display_path(&self.folders[0]))
    }

    fn skipped_cases(&self) -> SkippedCases {
        let mut skipped = SkippedCases::default();
        for folder in &self.searched_for_skipped_cases {
            skipped.extend(&SkippedCases::below(folder));
        }
        skipped
    }
}
