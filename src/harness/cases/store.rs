//! Adds cases to a folder, each input once.

use super::{Case, Pair};
use crate::files::write_new;
use crate::text::shown;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

/// It reads the cases once, so adding many takes time in proportion to them.
pub struct CaseStore {
    folder: PathBuf,
    /// By their inputs, as `plain` has them.
    pairs: HashMap<Vec<u8>, Pair>,
    names: HashSet<String>,
    last_number: usize,
}

impl CaseStore {
    /// New cases go into `folder`, unless they are among `cases`.
    pub fn open(folder: PathBuf, cases: Vec<Case>) -> Self {
        let names = cases.iter().map(|case| case.name.clone()).collect();
        let keyed = |pair: Pair| Some((Self::plain(&std::fs::read(&pair.input).ok()?), pair));
        Self {
            folder,
            names,
            pairs: cases.into_iter().flat_map(|case| case.files).filter_map(keyed).collect(),
            last_number: 0,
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
        if let Some(Pair { input, answer: lacking @ None }) =
            self.pairs.get_mut(&Self::plain(input))
        {
            write_new(&input.with_extension("out"), answer)?;
            return Ok([input.clone(), lacking.insert(input.with_extension("out")).clone()]);
        }
        std::fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make {}", shown(&self.folder)))?;
        let is_free = |number: &usize| !self.names.contains(&format!("{prefix}-{number}"));
        self.last_number = (self.last_number + 1..).find(is_free).expect("numbers are endless");
        let paths = ["in", "out"]
            .map(|kind| self.folder.join(format!("{prefix}-{}.{kind}", self.last_number)));
        write_new(&paths[1], answer)?;
        write_new(&paths[0], input).inspect_err(|_| drop(std::fs::remove_file(&paths[1])))?;
        self.pairs.insert(
            Self::plain(input),
            Pair { input: paths[0].clone(), answer: Some(paths[1].clone()) },
        );
        Ok(paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::cases::in_folder;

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
}
