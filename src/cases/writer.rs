//! Adds cases as files, each input once.

use super::encoding::{lines, unwrap_answer};
use super::{Case, Contents, Pair, answer_path};
use crate::files::LockedFolder;
use crate::text::shown;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Gives the paths of the input and the answer for a new case's name. It may prepare that place.
pub type Naming = Box<dyn FnMut(&str) -> Result<[PathBuf; 2]>>;

/// It reads the cases once, so adding many takes time in proportion to them.
pub struct CaseWriter {
    naming: Naming,
    /// By their inputs, as `plain` has them.
    cases: HashMap<Vec<u8>, Case>,
    /// In small letters, since on Windows and macOS `Sample-1.in` is in the way of `sample-1.in`.
    names: HashSet<String>,
    last_number: usize,
    /// Where files are written before they get their names. It is made for the first of them.
    drafts: Option<LockedFolder>,
}

impl CaseWriter {
    /// `cases` are those that the problem has already.
    pub fn new(naming: Naming, cases: Vec<Case>) -> Self {
        let names = cases.iter().map(|case| case.name.to_lowercase()).collect();
        let keyed = |case: Case| Some((Self::plain(&case.input()?), case));
        let cases = cases.into_iter().filter_map(keyed).collect();
        Self { naming, cases, names, last_number: 0, drafts: None }
    }

    /// New cases are `NAME.in` and `NAME.out` in `folder`.
    pub fn in_folder(folder: &Path, cases: Vec<Case>) -> Self {
        let folder = folder.to_owned();
        let naming =
            move |name: &str| Ok(["in", "out"].map(|it| folder.join(format!("{name}.{it}"))));
        Self::new(Box::new(naming), cases)
    }

    /// Without what an editor may change.
    pub fn plain(text: &[u8]) -> Vec<u8> {
        lines(unwrap_answer(text)).collect::<Vec<_>>().join(&b'\n')
    }

    /// The case that has this input and an answer.
    pub fn find(&self, input: &[u8]) -> Option<&Case> {
        self.find_input(input).filter(|case| case.answer_place().is_some())
    }

    /// The case that has this input, with an answer or without.
    pub fn find_input(&self, input: &[u8]) -> Option<&Case> {
        self.cases.get(&Self::plain(input))
    }

    /// Writes a pair as `PREFIX-N`, with an N that no case has, and gives both paths.
    /// An input file whose answer has been forgotten just gets that answer.
    pub fn add(&mut self, prefix: &str, input: &[u8], answer: &[u8]) -> Result<[PathBuf; 2]> {
        let key = Self::plain(input);
        let lone_input = match self.cases.get(&key) {
            Some(Case {
                contents: Contents::Files(pair), may_lack_answer: false, name, ..
            }) if pair.answer.is_none() => Some((name.clone(), pair.input.clone())),
            _ => None,
        };
        let (name, [input_path, answer_path]) = match &lone_input {
            Some((name, path)) => (name.clone(), [path.clone(), answer_path(path)]),
            None => {
                let name = self.free_name(prefix);
                let paths = (self.naming)(&name)?;
                (name, paths)
            }
        };
        let answer_draft = self.draft("answer", answer, &answer_path)?;
        if lone_input.is_none() {
            // The input gets its name first. If the process is killed between the two renames,
            // adding the same case again then completes it.
            rename_to_new(self.draft("input", input, &input_path)?, &input_path)?;
        }
        rename_to_new(answer_draft, &answer_path)?;
        let pair = Pair { input: input_path.clone(), answer: Some(answer_path.clone()) };
        self.cases.insert(key, Case::new(name, Contents::Files(pair)));
        Ok([input_path, answer_path])
    }

    /// Writes an input that needs no answer, as a dialogue does, and gives its path.
    pub fn add_input(&mut self, prefix: &str, input: &[u8]) -> Result<PathBuf> {
        let name = self.free_name(prefix);
        let [path, _] = (self.naming)(&name)?;
        rename_to_new(self.draft("input", input, &path)?, &path)?;
        let pair = Pair { input: path.clone(), answer: None };
        self.cases.insert(Self::plain(input), Case::new(name, Contents::Files(pair)));
        Ok(path)
    }

    fn free_name(&mut self, prefix: &str) -> String {
        let is_free = |number: &usize| !self.names.contains(&format!("{prefix}-{number}"));
        self.last_number = (self.last_number + 1..).find(is_free).expect("numbers are endless");
        format!("{prefix}-{}", self.last_number)
    }

    /// Writes the file for `path` where it is no case yet, so that a case never has a file that is
    /// cut short.
    fn draft(&mut self, name: &str, contents: &[u8], path: &Path) -> Result<TempPath> {
        let folder = path.parent().unwrap_or(path);
        let cannot_write = || format!("cannot write in {}", shown(folder));
        fs::create_dir_all(folder).with_context(cannot_write)?;
        let drafts = match &mut self.drafts {
            Some(drafts) => drafts,
            none => none.insert(LockedFolder::new_in(folder)?),
        };
        let draft = TempPath::try_from_path(drafts.path().join(name))?;
        fs::write(&draft, contents).with_context(cannot_write)?;
        Ok(draft)
    }
}

fn rename_to_new(draft: TempPath, path: &Path) -> Result<()> {
    let renamed = draft.persist_noclobber(path).map_err(|failure| failure.error);
    renamed.with_context(|| format!("cannot write {}", shown(path)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::in_folder;

    #[test]
    fn an_input_without_an_answer_gets_one_and_no_twin() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("mine.in"), "1 2\r\n").unwrap();
        let mut writer = CaseWriter::in_folder(folder.path(), in_folder(folder.path()).unwrap());
        assert!(writer.find(b"1 2").is_none());
        let paths = writer.add("sample", b"1 2", b"3").unwrap();
        assert_eq!(paths, ["mine.in", "mine.out"].map(|name| folder.path().join(name)));
        assert!(writer.find(b"1 2\n").is_some());
    }

    #[test]
    fn a_name_in_capitals_is_taken() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Sample-1.in"), "1 2").unwrap();
        let mut writer = CaseWriter::in_folder(folder.path(), in_folder(folder.path()).unwrap());
        let [input, _] = writer.add("sample", b"3 4", b"7").unwrap();
        assert_eq!(input, folder.path().join("sample-2.in"));
    }
}
