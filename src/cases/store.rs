//! Where the cases of one mode of a problem are kept.

use super::{Case, CaseWriter, Contents, PassedOver, in_folder};
use crate::text::shown;
use anyhow::Result;
use std::path::PathBuf;

pub trait CaseStore: Send + Sync {
    /// The cases, in the order in which they are reported.
    fn list(&self) -> Result<Vec<Case>>;

    /// Prepares to add cases where `list` will find them.
    fn writer(&self) -> Result<CaseWriter>;

    /// The files and folders in which a change may change the cases.
    fn paths(&self) -> Vec<PathBuf>;

    /// What to tell a user who has no cases.
    fn advice(&self) -> String;

    /// The cases that lie near by and are not listed.
    fn passed_over(&self) -> PassedOver {
        PassedOver::default()
    }
}

/// Pairs of files in folders, which need not exist.
pub struct FolderStore {
    /// Never empty. New cases go into the first.
    pub folders: Vec<PathBuf>,
    /// Cases from another tool's file, which is only read.
    pub inline: Vec<Case>,
    /// The folders whose subfolders should hold no cases, since those would never run.
    pub searched: Vec<PathBuf>,
}

impl FolderStore {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { searched: folders.clone(), folders, inline: Vec::new() }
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
        let files = self.inline.iter().filter_map(|case| match &case.contents {
            Contents::Inline { file, .. } => Some(file),
            _ => None,
        });
        self.folders.iter().chain(files).cloned().collect()
    }

    fn advice(&self) -> String {
        format!("put NAME.in and NAME.out in {}", shown(&self.folders[0]))
    }

    fn passed_over(&self) -> PassedOver {
        let mut passed_over = PassedOver::default();
        for folder in &self.searched {
            passed_over.extend(&PassedOver::below(folder));
        }
        passed_over
    }
}
