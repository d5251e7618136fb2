//! The cases below a folder, which are not run with those directly in it.

use super::CaseFile;
use crate::files::{is_build_folder, name_of, subfolders};
use crate::text::{counted, shown};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const FOLDERS_NAMED: usize = 5;

/// Each subfolder that holds cases at any depth, with their number.
#[derive(Clone, Default)]
pub struct PassedOver(Vec<(PathBuf, usize)>);

impl PassedOver {
    pub fn below(folder: &Path) -> Self {
        let mut found = Vec::new();
        for subfolder in subfolders(folder).unwrap_or_default() {
            let count = count_inputs(&subfolder);
            if count > 0 {
                found.push((subfolder, count));
            }
        }
        Self(found)
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// For example: `not run: 12 cases in data/secret`.
    pub fn describe(&self) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let (named, rest) = self.0.split_at(self.0.len().min(FOLDERS_NAMED));
        let mut parts = Vec::new();
        for (folder, count) in named {
            parts.push(format!("{} in {}", counted(*count, "case"), shown(folder)));
        }
        if !rest.is_empty() {
            let count = rest.iter().map(|(_, count)| count).sum();
            let folders = counted(rest.len(), "more folder");
            parts.push(format!("{} in {folders}", counted(count, "case")));
        }
        Some(format!("not run: {}", parts.join(", ")))
    }
}

fn count_inputs(folder: &Path) -> usize {
    let is_wanted = |entry: &DirEntry| {
        let is_build = entry.file_type().is_dir() && is_build_folder(entry.path());
        !is_build && !name_of(entry.path()).starts_with('.')
    };
    let is_input = |entry: &DirEntry| {
        !entry.file_type().is_dir() && CaseFile::at(entry.path()).is_some_and(|it| it.is_input())
    };
    let entries = WalkDir::new(folder).into_iter().filter_entry(is_wanted);
    entries.flatten().filter(is_input).count()
}
