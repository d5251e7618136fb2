//! What a layout knows of a problem without reading the problem's own files.

use crate::cargo::CargoPackage;
use crate::text::display_path;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A problem as its layout lists it. [`super::Layout::problem`] reads the rest.
pub struct Entry {
    /// Two problems can have the same name, for example in two packages.
    pub name: String,
    /// Some layouts keep more about each problem in a vector of their own, and this is the problem's
    /// index there. In the other layouts it is 0.
    pub details_index: usize,
    pub contest: Option<Contest>,
    /// The file with the solution's `main`.
    pub source: PathBuf,
    /// The folder that holds the solution's other files, if the solution has one to itself.
    pub source_folder: Option<PathBuf>,
    /// The problem's *own folder*, which may hold its `problem.toml`, generator and brute force.
    pub folder: PathBuf,
    /// The files and folders where the problem's cases would be. They need not exist.
    pub case_paths: Vec<PathBuf>,
    /// The package that lists the solution. A loose file has none.
    pub package: Option<Arc<CargoPackage>>,
}

/// The contest that a problem belongs to, and the problem's letter there.
pub struct Contest {
    /// No other contest of the layout has this name.
    pub name: String,
    /// What the problem is called in the contest, such as `c`, `f1` or `ex`. Under cargo-compete
    /// this is the problem's alias, which may be any word.
    pub letter: String,
    /// The folder that holds the whole contest, if there is one.
    pub folder: Option<PathBuf>,
}

impl Entry {
    pub fn contest_name(&self) -> Option<&str> {
        Some(&self.contest.as_ref()?.name)
    }

    pub fn contest_folder(&self) -> Option<&Path> {
        self.contest.as_ref()?.folder.as_deref()
    }

    /// What to type on a command line for this problem: its name, or its source if another of
    /// `entries` has the same name.
    pub fn argument_among(&self, entries: &[Entry]) -> String {
        let is_shared = entries.iter().filter(|other| other.name == self.name).count() > 1;
        if is_shared { display_path(&self.source) } else { self.name.clone() }
    }

    pub fn has_letter(&self, letter: &str) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.letter.eq_ignore_ascii_case(letter))
    }

    /// Whether `path` lies in the problem's own folder, its solution's folder or a folder of its cases.
    pub fn contains(&self, path: &Path) -> bool {
        // The own folder of a loose file is shared with the files beside it, so it does not count.
        let is_folder_shared = self.source.parent() == Some(self.folder.as_path());
        if !is_folder_shared && path.starts_with(&self.folder) {
            return true;
        }
        self.source_folder.iter().chain(&self.case_paths).any(|folder| path.starts_with(folder))
    }

    /// Whether `path` lies in the folder of the problem's whole contest.
    pub fn contest_contains(&self, path: &Path) -> bool {
        self.contest_folder().is_some_and(|folder| path.starts_with(folder))
    }
}

impl Contest {
    /// Splits a problem's name into a contest and a letter, at the last of the `separators`.
    /// `abc300_c` is problem `c` of `abc300`, and `seg_test` belongs to no contest.
    pub fn from_problem_name(name: &str, separators: &[char]) -> Option<Self> {
        let (contest, letter) = name.rsplit_once(separators)?;
        if !is_letter(letter) {
            return None;
        }
        Some(Self { name: contest.to_owned(), letter: letter.to_owned(), folder: None })
    }
}

/// Whether `text` can name a problem within a contest. That is a letter with up to two digits, such
/// as `c` or `f1`, or else `ex`, which some AtCoder contests have after `g`.
pub fn is_letter(text: &str) -> bool {
    if text.eq_ignore_ascii_case("ex") {
        return true;
    }
    let [first, digits @ ..] = text.as_bytes() else { return false };
    first.is_ascii_alphabetic() && digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit)
}

/// The folder that a cargo target has to itself: `src/bin/a` for `src/bin/a/main.rs`. Neither
/// `src/bin/a.rs` nor `src/main.rs` has one, since their folders hold other targets too.
pub fn folder_of_main(source: &Path) -> Option<PathBuf> {
    let folder = source.parent().filter(|folder| !folder.ends_with("src"))?;
    source.ends_with("main.rs").then(|| folder.to_owned())
}

/// Sorts by name in natural order: `a2` before `a10`.
pub fn sort(entries: &mut [Entry]) {
    entries.sort_by(|a, b| natord::compare(&a.name, &b.name));
}
