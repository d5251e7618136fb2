//! Finds the pairs of files that make cases.

use super::file_name::{CaseFile, Extension};
use super::{Case, Contents, Pair, PassedOver};
use crate::files::{entries, lowercase_name, name_of};
use crate::text::shown;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The cases directly in `folder`, in natural order.
pub fn in_folder(folder: &Path) -> Result<Vec<Case>> {
    let mut by_stem: BTreeMap<PathBuf, Files> = BTreeMap::new();
    for path in entries(folder)?.into_iter().filter(|path| !path.is_dir()) {
        if let Some(CaseFile { stem, extension }) = CaseFile::at(&path) {
            by_stem.entry(stem).or_default().entry(extension).or_default().push(path);
        }
    }
    pair_across_letter_case(&mut by_stem);
    let mut cases: Vec<_> = by_stem.iter().map(|(stem, files)| case_of(stem, files)).collect();
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

/// The same, for a folder that the user has named.
pub fn at_least_one(folder: &Path) -> Result<Vec<Case>> {
    let cases = in_folder(folder)?;
    if cases.is_empty() {
        let advice = match PassedOver::below(folder).describe() {
            Some(passed_over) => format!("name one of its subfolders; {passed_over}"),
            None => "a pair is NAME.in with NAME.out".into(),
        };
        bail!("found no case in {}: {advice}", shown(folder));
    }
    Ok(cases)
}

/// The files of one stem. An extension has several if they are `a.in` and `a.in.txt`, say.
type Files = BTreeMap<Extension, Vec<PathBuf>>;

/// Gives `Big.in` the answer `big.out`, if neither has a partner of its own. On Windows and macOS
/// that file is also `Big.out`, so the user could not follow the advice to add one.
fn pair_across_letter_case(by_stem: &mut BTreeMap<PathBuf, Files>) {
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

fn case_of(stem: &Path, files: &Files) -> Case {
    let first = |extension| files.get(&extension).map(|paths| paths[0].clone());
    let other_answer = match (first(Extension::Ans), first(Extension::Out)) {
        (Some(answer), Some(other)) if differ(&answer, &other) => Some(other),
        _ => None,
    };
    let answer = first(Extension::Ans).or(first(Extension::Out));
    let pair = match first(Extension::In) {
        Some(input) => check_copies_agree(files).map(|()| Pair { input, answer }),
        None => {
            let answer = answer.unwrap_or_default();
            Err(format!("{} has no input file: add {}.in", shown(&answer), shown(stem)))
        }
    };
    let contents = pair.map_or_else(Contents::Broken, Contents::Files);
    Case { other_answer, ..Case::new(name_of(stem), contents) }
}

fn check_copies_agree(files: &Files) -> Result<(), String> {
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

/// What to say of two files that claim the same half of a case.
pub fn ambiguity(one: &Path, other: &Path) -> String {
    format!("{} and {} differ: keep one", shown(one), shown(other))
}
