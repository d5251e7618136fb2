//! Counts the cases in the subfolders of a folder. Only the cases directly in a folder are run, so
//! a report mentions these others, or the user might think that they had passed.

use super::CaseFile;
use crate::files::{is_build_folder, name_of, subfolders};
use crate::text::{counted, display_path};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A message names this many subfolders, and sums up the rest.
const FOLDERS_NAMED: usize = 5;

/// The subfolders whose cases are skipped.
#[derive(Clone, Default)]
pub struct SkippedCases(Vec<Subfolder>);

#[derive(Clone)]
struct Subfolder {
    path: PathBuf,
    /// The number of cases in it, at any depth.
    count: usize,
}

impl SkippedCases {
    /// Finds the subfolders of `folder` that hold any cases.
    pub fn below(folder: &Path) -> Self {
        let mut found = Vec::new();
        for path in subfolders(folder).unwrap_or_default() {
            let count = count_inputs(&path);
            if count > 0 {
                found.push(Subfolder { path, count });
            }
        }
        Self(found)
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// A line such as `not run: 12 cases in data/secret`, or `None` if no case is skipped.
    pub fn describe(&self) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let (named, rest) = self.0.split_at(self.0.len().min(FOLDERS_NAMED));
        let mut parts = Vec::new();
        for Subfolder { path, count } in named {
            parts.push(format!("{} in {}", counted(*count, "case"), display_path(path)));
        }
        if !rest.is_empty() {
            let count = rest.iter().map(|subfolder| subfolder.count).sum();
            let folders = counted(rest.len(), "more folder");
            parts.push(format!("{} in {folders}", counted(count, "case")));
        }
        Some(format!("not run: {}", parts.join(", ")))
    }
}

/// Counts the input files at any depth, leaving out hidden entries and build folders.
fn count_inputs(folder: &Path) -> usize {
    let is_wanted = |entry: &DirEntry| {
        let is_build = entry.file_type().is_dir() && is_build_folder(entry.path());
        !is_build && !name_of(entry.path()).starts_with('.')
    };
    let is_input = |entry: &DirEntry| {
        !entry.file_type().is_dir()
            && CaseFile::at(entry.path()).is_some_and(|file| file.is_input())
    };
    let entries = WalkDir::new(folder).into_iter().filter_entry(is_wanted);
    entries.flatten().filter(is_input).count()
}
