//! Finds the pairs of files that make cases.

use super::file_name::{CaseFile, Extension};
use super::{Case, Contents, Pair, SkippedCases};
use crate::files::{entries, lowercase_name, name_of};
use crate::text::display_path;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The files that share a *stem*, which is the path without its extension. One extension can have
/// several files, such as `a.in` and `a.in.txt`.
type FilesByExtension = BTreeMap<Extension, Vec<PathBuf>>;

/// The cases directly in `folder`, in natural order: `2` comes before `10`.
pub fn in_folder(folder: &Path) -> Result<Vec<Case>> {
    let mut by_stem: BTreeMap<PathBuf, FilesByExtension> = BTreeMap::new();
    for path in entries(folder)?.into_iter().filter(|path| !path.is_dir()) {
        if let Some(CaseFile { stem, extension }) = CaseFile::at(&path) {
            let files = by_stem.entry(stem).or_default();
            files.entry(extension).or_default().push(path);
        }
    }
    pair_across_letter_case(&mut by_stem);
    let mut cases: Vec<_> = by_stem.iter().map(|(stem, files)| case_of(stem, files)).collect();
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

/// Like [`in_folder`], but fails if there is no case. This is for a folder that the user has named.
pub fn in_nonempty_folder(folder: &Path) -> Result<Vec<Case>> {
    let cases = in_folder(folder)?;
    if cases.is_empty() {
        let advice = match SkippedCases::below(folder).describe() {
            Some(skipped) => format!("name one of its subfolders; {skipped}"),
            None => "a case is a file NAME.in with its answer in NAME.out".into(),
        };
        bail!("found no case in {}: {advice}", display_path(folder));
    }
    Ok(cases)
}

/// Gives `Big.in` the answer `big.out`, if neither has a partner that is spelled like itself.
///
/// Otherwise the judge would advise the user to add `Big.out`. On Windows and macOS that is
/// impossible, because `Big.out` and `big.out` are the same file there.
fn pair_across_letter_case(by_stem: &mut BTreeMap<PathBuf, FilesByExtension>) {
    // The stems that have only an input, by their names in small letters, and those that have none.
    let mut lone_inputs = BTreeMap::new();
    let mut lone_answers = Vec::new();
    for (stem, files) in by_stem.iter() {
        if !files.contains_key(&Extension::In) {
            lone_answers.push(stem.clone());
        } else if files.len() == 1 {
            lone_inputs.insert(lowercase_name(stem), stem.clone());
        }
    }
    for stem in lone_answers {
        if let Some(input) = lone_inputs.remove(&lowercase_name(&stem)) {
            let answers = by_stem.remove(&stem).unwrap_or_default();
            by_stem.entry(input).or_default().extend(answers);
        }
    }
}

fn case_of(stem: &Path, files: &FilesByExtension) -> Case {
    let first = |extension| files.get(&extension).map(|paths| paths[0].clone());
    let other_answer = match (first(Extension::Ans), first(Extension::Out)) {
        (Some(answer), Some(other)) if differ(&answer, &other) => Some(other),
        _ => None,
    };
    let answer = first(Extension::Ans).or(first(Extension::Out));
    let contents = match first(Extension::In) {
        Some(input) => match check_copies_agree(files) {
            Ok(()) => Contents::Files(Pair { input, answer }),
            Err(reason) => Contents::Broken(reason),
        },
        None => {
            let answer = display_path(&answer.unwrap_or_default());
            Contents::Broken(format!("{answer} has no input file: add {}.in", display_path(stem)))
        }
    };
    Case { other_answer, ..Case::new(name_of(stem), contents) }
}

/// Fails if two files of one extension, such as `a.in` and `a.in.txt`, have different contents.
fn check_copies_agree(files: &FilesByExtension) -> Result<(), String> {
    for paths in files.values() {
        if let Some(other) = paths[1..].iter().find(|other| differ(&paths[0], other)) {
            return Err(ambiguity(&paths[0], other));
        }
    }
    Ok(())
}

fn differ(one: &Path, other: &Path) -> bool {
    std::fs::read(one).ok() != std::fs::read(other).ok()
}

/// The message for two different files that are both the input, or both the answer, of one case.
pub fn ambiguity(one: &Path, other: &Path) -> String {
    format!("{} and {} differ: keep one", display_path(one), display_path(other))
}
