//! Which files are halves of cases, as their names tell.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extension {
    In,
    Ans,
    Out,
}

/// `NAME.in`, `NAME.ans` or `NAME.out`, in any case of letters. Notepad adds `.txt` to the name
/// that was typed, and Windows then hides it, so `NAME.in.txt` counts too.
pub struct CaseFile {
    /// The path up to NAME, which the files of one case share.
    pub stem: PathBuf,
    pub extension: Extension,
}

impl CaseFile {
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

/// Where the answer belongs for an input that has none.
pub fn answer_path(input: &Path) -> PathBuf {
    let stem = CaseFile::at(input).map_or_else(|| input.with_extension(""), |file| file.stem);
    stem.with_added_extension("out")
}
