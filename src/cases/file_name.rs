//! Recognizes the input files and the answer files of cases by their names.

use std::path::{Path, PathBuf};

/// `.in` is an input. `.ans` and `.out` are both answers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extension {
    In,
    Ans,
    Out,
}

/// A file that is named `NAME.in`, `NAME.ans` or `NAME.out`. The extension may be in capitals.
///
/// `NAME.in.txt` counts too, because Notepad adds `.txt` to the name that was typed, and Windows
/// then hides that extension.
pub struct CaseFile {
    /// The path up to and including NAME, which the files of one case share.
    pub stem: PathBuf,
    pub extension: Extension,
}

impl CaseFile {
    /// Returns `None` for any other name. The file need not exist.
    pub fn at(path: &Path) -> Option<Self> {
        let is_text = path.extension()?.eq_ignore_ascii_case("txt");
        let path = if is_text { path.with_extension("") } else { path.to_owned() };
        let extension = match path.extension()?.to_ascii_lowercase().to_str()? {
            "in" => Extension::In,
            "ans" => Extension::Ans,
            "out" => Extension::Out,
            _ => return None,
        };
        Some(Self { stem: path.with_extension(""), extension })
    }

    pub fn is_input(&self) -> bool {
        self.extension == Extension::In
    }
}

/// Where the answer belongs for an input that has none: `a.out` for `a.in`, and for `a.in.txt`.
pub fn answer_path(input: &Path) -> PathBuf {
    let stem = match CaseFile::at(input) {
        Some(file) => file.stem,
        None => input.with_extension(""),
    };
    stem.with_added_extension("out")
}
