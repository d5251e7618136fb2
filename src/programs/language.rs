//! The languages that the judge can run, and the extensions of their sources.

use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Compiled(CompiledLanguage),
    Python,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CompiledLanguage {
    C,
    Cpp,
    Rust,
}

/// Every extension that makes a file a source, in lower case.
const EXTENSIONS: [(&str, Language); 5] = [
    ("rs", Language::Compiled(CompiledLanguage::Rust)),
    ("cpp", Language::Compiled(CompiledLanguage::Cpp)),
    ("cc", Language::Compiled(CompiledLanguage::Cpp)),
    ("c", Language::Compiled(CompiledLanguage::C)),
    ("py", Language::Python),
];

impl Language {
    /// The language of `file`, or `None` if the file is not a source.
    pub fn of(file: &Path) -> Option<Self> {
        find_extension(file).map(|(_, language)| language)
    }
}

/// The extension of `file` in lower case, or `None` if the file is not a source.
pub fn source_extension(file: &Path) -> Option<&'static str> {
    find_extension(file).map(|(extension, _)| extension)
}

/// The row of [`EXTENSIONS`] for `file`.
fn find_extension(file: &Path) -> Option<(&'static str, Language)> {
    let mut extension = file.extension()?;
    // Case does not matter, with one exception: to GCC and Clang, `a.C` is C++.
    if extension == "C" {
        extension = "cpp".as_ref();
    }
    EXTENSIONS.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))
}
