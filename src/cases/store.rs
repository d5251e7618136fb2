//! Adds cases to a folder, each input once.

use super::{Case, Pair, answer_path};
use crate::files::LockedFolder;
use crate::text::shown;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// It reads the cases once, so adding many takes time in proportion to them.
pub struct CaseStore {
    folder: PathBuf,
    /// By their inputs, as `plain` has them.
    pairs: HashMap<Vec<u8>, Pair>,
    /// In small letters, since on Windows and macOS `Sample-1.in` is in the way of `sample-1.in`.
    names: HashSet<String>,
    last_number: usize,
    /// Where files are written before they get their names. It is made for the first of them.
    drafts: Option<LockedFolder>,
}

impl CaseStore {
    /// New cases go into `folder`, unless they are among `cases`.
    pub fn open(folder: PathBuf, cases: Vec<Case>) -> Self {
        let names = cases.iter().map(|case| case.name.to_lowercase()).collect();
        let keyed = |pair: Pair| Some((Self::plain(&std::fs::read(&pair.input).ok()?), pair));
        Self {
            folder,
            names,
            pairs: cases.into_iter().flat_map(|case| case.files).filter_map(keyed).collect(),
            last_number: 0,
            drafts: None,
        }
    }

    /// Without what an editor may change.
    pub fn plain(text: &[u8]) -> Vec<u8> {
        use crate::harness::compare::{lines, unwrap_answer};
        lines(unwrap_answer(text)).collect::<Vec<_>>().join(&b'\n')
    }

    pub fn find(&self, input: &[u8]) -> Option<&Pair> {
        self.pairs.get(&Self::plain(input)).filter(|pair| pair.answer.is_some())
    }

    /// Writes a pair as `PREFIX-N`, with an N that no case has, and gives both paths.
    /// An input that is there already just gets its answer.
    pub fn add(&mut self, prefix: &str, input: &[u8], answer: &[u8]) -> Result<[PathBuf; 2]> {
        let key = Self::plain(input);
        let lone_input = self.pairs.get(&key).filter(|pair| pair.answer.is_none());
        let lone_input = lone_input.map(|pair| pair.input.clone());
        let answer_draft = self.draft("answer", answer)?;
        let input_path = match lone_input {
            Some(path) => path,
            None => {
                // The input gets its name first. If the process is killed between the two renames,
                // adding the same case again then completes it.
                let path = self.free_input_path(prefix);
                rename_to_new(self.draft("input", input)?, &path)?;
                path
            }
        };
        let answer_path = answer_path(&input_path);
        rename_to_new(answer_draft, &answer_path)?;
        let pair = Pair { input: input_path.clone(), answer: Some(answer_path.clone()) };
        self.pairs.insert(key, pair);
        Ok([input_path, answer_path])
    }

    fn free_input_path(&mut self, prefix: &str) -> PathBuf {
        let is_free = |number: &usize| !self.names.contains(&format!("{prefix}-{number}"));
        self.last_number = (self.last_number + 1..).find(is_free).expect("numbers are endless");
        self.folder.join(format!("{prefix}-{}.in", self.last_number))
    }

    /// Writes a file where it is no case yet, so that a case never has a file that is cut short.
    fn draft(&mut self, name: &str, contents: &[u8]) -> Result<TempPath> {
        let cannot_write = || format!("cannot write in {}", shown(&self.folder));
        let drafts = match &mut self.drafts {
            Some(drafts) => drafts,
            none => {
                fs::create_dir_all(&self.folder).with_context(cannot_write)?;
                none.insert(LockedFolder::new_in(&self.folder)?)
            }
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
        let mut store = CaseStore::open(folder.path().into(), in_folder(folder.path()).unwrap());
        assert!(store.find(b"1 2").is_none());
        let paths = store.add("sample", b"1 2", b"3").unwrap();
        assert_eq!(paths, ["mine.in", "mine.out"].map(|name| folder.path().join(name)));
        assert!(store.find(b"1 2\n").is_some());
    }

    #[test]
    fn a_name_in_capitals_is_taken() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Sample-1.in"), "1 2").unwrap();
        let mut store = CaseStore::open(folder.path().into(), in_folder(folder.path()).unwrap());
        let [input, _] = store.add("sample", b"3 4", b"7").unwrap();
        assert_eq!(input, folder.path().join("sample-2.in"));
    }
}
