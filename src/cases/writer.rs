//! Writes new cases as files, and finds out whether an input is a case already.

use super::encoding::{lines, strip_marks};
use super::{Case, Contents, Pair, answer_path};
use crate::files::LockedFolder;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A function from a new case's name to the paths of its input and its answer. The function may
/// also prepare that place, which is why it can fail.
pub type PathsForName = Box<dyn FnMut(&str) -> Result<[PathBuf; 2]>>;

/// Adds cases to a store. The existing cases are read only once, when the writer is made, so adding
/// many cases takes linear time.
pub struct CaseWriter {
    paths_for_name: PathsForName,
    /// The old cases and the added ones. The key is the input, normalized by [`Self::normalized`].
    cases: HashMap<Vec<u8>, Case>,
    /// The names of the old cases. They are kept in small letters, because on Windows and macOS
    /// `Sample-1.in` and `sample-1.in` are the same file.
    names: HashSet<String>,
    /// The N of the last name `PREFIX-N` that was given out.
    last_number: usize,
    /// The temporary folder for [`draft`](Self::draft)s. It is made when the first one is written.
    drafts: Option<LockedFolder>,
}

impl CaseWriter {
    /// `cases` are those that the problem has already.
    pub fn new(paths_for_name: PathsForName, cases: Vec<Case>) -> Self {
        let names = cases.iter().map(|case| case.name.to_lowercase()).collect();
        let mut by_input = HashMap::new();
        for case in cases {
            if let Some(input) = case.input() {
                by_input.insert(Self::normalized(&input), case);
            }
        }
        Self { paths_for_name, cases: by_input, names, last_number: 0, drafts: None }
    }

    /// A writer whose new cases are `NAME.in` and `NAME.out` in `folder`.
    pub fn in_folder(folder: &Path, cases: Vec<Case>) -> Self {
        let folder = folder.to_owned();
        let paths_for_name = move |name: &str| {
            Ok(["in", "out"].map(|extension| folder.join(format!("{name}.{extension}"))))
        };
        Self::new(Box::new(paths_for_name), cases)
    }

    /// Normalizes a text by removing what an editor may change: a byte-order mark, the kind of line
    /// break, and white space at the ends of the lines and of the text.
    pub fn normalized(text: &[u8]) -> Vec<u8> {
        lines(strip_marks(text)).collect::<Vec<_>>().join(&b'\n')
    }

    /// The case that has this input, if it also has an answer.
    pub fn find_with_answer(&self, input: &[u8]) -> Option<&Case> {
        self.find_input(input).filter(|case| case.answer_location().is_some())
    }

    /// The case that has this input, with an answer or without.
    pub fn find_input(&self, input: &[u8]) -> Option<&Case> {
        self.cases.get(&Self::normalized(input))
    }

    /// Writes a pair as `PREFIX-N`, with an N that no case has, and returns both paths.
    /// If the input is already there as a file that lacks its answer, only the answer is written.
    pub fn add(&mut self, prefix: &str, input: &[u8], answer: &[u8]) -> Result<[PathBuf; 2]> {
        let key = Self::normalized(input);
        if let Some(case) = self.cases.get(&key)
            && let Contents::Files(Pair { input: input_path, answer: None }) = &case.contents
            && !case.may_lack_answer
        {
            let name = case.name.clone();
            let paths = [input_path.clone(), answer_path(input_path)];
            let [_, answer_path] = &paths;
            rename_to_new(self.draft("answer", answer, answer_path)?, answer_path)?;
            self.remember_pair(key, name, paths.clone());
            return Ok(paths);
        }

        let name = self.free_name(prefix);
        let paths = (self.paths_for_name)(&name)?;
        let [input_path, answer_path] = &paths;
        let answer_draft = self.draft("answer", answer, answer_path)?;
        let input_draft = self.draft("input", input, input_path)?;
        // The input is renamed first. If the process is killed between the two renames, adding the
        // same case again finds an input without an answer, and completes it.
        rename_to_new(input_draft, input_path)?;
        rename_to_new(answer_draft, answer_path)?;
        self.remember_pair(key, name, paths.clone());
        Ok(paths)
    }

    fn remember_pair(&mut self, key: Vec<u8>, name: String, [input, answer]: [PathBuf; 2]) {
        let pair = Pair { input, answer: Some(answer) };
        self.cases.insert(key, Case::new(name, Contents::Files(pair)));
    }

    /// Writes an input that needs no answer, such as an interactive case, and returns its path.
    pub fn add_input(&mut self, prefix: &str, input: &[u8]) -> Result<PathBuf> {
        let name = self.free_name(prefix);
        let [path, _] = (self.paths_for_name)(&name)?;
        rename_to_new(self.draft("input", input, &path)?, &path)?;
        let pair = Pair { input: path.clone(), answer: None };
        self.cases.insert(Self::normalized(input), Case::new(name, Contents::Files(pair)));
        Ok(path)
    }

    /// The next name `PREFIX-N` that no case has.
    fn free_name(&mut self, prefix: &str) -> String {
        let is_free = |number: &usize| !self.names.contains(&format!("{prefix}-{number}"));
        self.last_number = (self.last_number + 1..).find(is_free).expect("numbers are endless");
        format!("{prefix}-{}", self.last_number)
    }

    /// Writes a *draft*: a temporary file that is to be renamed to `path`. A rename is a single
    /// step, so a case never has a half-written file, even if the process is killed.
    fn draft(&mut self, name: &str, contents: &[u8], path: &Path) -> Result<TempPath> {
        let folder = path.parent().unwrap_or(path);
        let cannot_write = || format!("cannot write in {}", display_path(folder));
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

/// Renames a draft, and fails rather than overwrite a file.
fn rename_to_new(draft: TempPath, path: &Path) -> Result<()> {
    let renamed = draft.persist_noclobber(path).map_err(|failure| failure.error);
    renamed.with_context(|| format!("cannot write {}", display_path(path)))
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
        assert!(writer.find_with_answer(b"1 2").is_none());
        let paths = writer.add("sample", b"1 2", b"3").unwrap();
        assert_eq!(paths, ["mine.in", "mine.out"].map(|name| folder.path().join(name)));
        assert!(writer.find_with_answer(b"1 2\n").is_some());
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
