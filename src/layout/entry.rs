//! What a layout knows of a problem without reading the problem's own files.

use crate::cargo::CargoPackage;
use crate::text::shown;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Entry {
    pub name: String,
    /// Its place in the layout's own list of details, if the layout has one.
    pub index: usize,
    pub contest: Option<Contest>,
    pub source: PathBuf,
    /// The folder that holds the solution's other files, if it has one to itself.
    pub source_folder: Option<PathBuf>,
    /// The problem's own folder.
    pub folder: PathBuf,
    /// The files and folders that hold its cases, if they exist.
    pub case_paths: Vec<PathBuf>,
    pub package: Option<Arc<CargoPackage>>,
}

/// A problem's place in a contest.
pub struct Contest {
    /// It tells the contests of a layout apart.
    pub name: String,
    /// What the problem is called there, such as `c`, `f1` or `ex`.
    pub letter: String,
    /// The folder that holds the whole contest, if there is one.
    pub folder: Option<PathBuf>,
}

impl Entry {
    pub fn contest_name(&self) -> Option<&str> {
        Some(&self.contest.as_ref()?.name)
    }

    /// What names it on a command line: its name, or its file if another problem has that name too.
    pub fn argument_among(&self, all: &[Entry]) -> String {
        let is_shared = all.iter().filter(|other| other.name == self.name).count() > 1;
        if is_shared { shown(&self.source) } else { self.name.clone() }
    }

    pub fn has_letter(&self, letter: &str) -> bool {
        self.contest.as_ref().is_some_and(|it| it.letter.eq_ignore_ascii_case(letter))
    }

    /// Whether `here` is in a folder of this problem's own, or in one of its cases.
    pub fn holds(&self, here: &Path) -> bool {
        // The own folder of a loose file is shared with the files beside it.
        let own = Some(&self.folder).filter(|&it| Some(&**it) != self.source.parent());
        let mut folders = own.into_iter().chain(&self.source_folder).chain(&self.case_paths);
        folders.any(|folder| here.starts_with(folder))
    }

    /// Whether `here` is in the folder of its whole contest.
    pub fn contest_holds(&self, here: &Path) -> bool {
        let folder = self.contest.as_ref().and_then(|contest| contest.folder.as_ref());
        folder.is_some_and(|folder| here.starts_with(folder))
    }
}

impl Contest {
    /// A name such as `abc300_c` is a contest's, one of `joints`, and a letter.
    pub fn in_name(name: &str, joints: &[char]) -> Option<Self> {
        let (contest, letter) = name.rsplit_once(joints).filter(|(_, letter)| is_letter(letter))?;
        Some(Self { name: contest.to_owned(), letter: letter.to_owned(), folder: None })
    }
}

/// `c`, `f1`, or `ex`, which AtCoder has had after `g`.
pub fn is_letter(text: &str) -> bool {
    match text.as_bytes() {
        _ if text.eq_ignore_ascii_case("ex") => true,
        [first, digits @ ..] => {
            first.is_ascii_alphabetic()
                && digits.len() <= 2
                && digits.iter().all(u8::is_ascii_digit)
        }
        [] => false,
    }
}

/// The folder of a cargo target such as `src/bin/a/main.rs`. `src/` itself is shared with others.
pub fn folder_of_main(source: &Path) -> Option<PathBuf> {
    let folder = source.parent().filter(|folder| !folder.ends_with("src"))?;
    source.ends_with("main.rs").then(|| folder.to_owned())
}

pub fn sort(entries: &mut [Entry]) {
    entries.sort_by(|a, b| natord::compare(&a.name, &b.name));
}
