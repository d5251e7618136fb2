//! Tells when a solution was edited last, and whether it has been edited at all.

use super::Entry;
use crate::bundle::SIGNATURE;
use crate::files::{is_build_folder, name_of, read_text, time_of_change};
use crate::programs::source_extension;
use proc_macro2::TokenStream;
use std::path::Path;
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// What programs are called that lie beside a solution and are no part of it.
const HELPERS: [&str; 7] =
    ["kit", "gen", "brute", "checker", "interactor", "validator", "textbook"];

pub fn is_helper(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| HELPERS.iter().any(|helper| stem == *helper))
}

/// Of these problems, the one whose solution was edited last, and when that was.
pub fn edited_last<'a>(
    entries: impl Iterator<Item = &'a Entry>,
) -> Option<(&'a Entry, SystemTime)> {
    let mut edited: Vec<_> = entries.filter_map(|entry| Some((entry, last_edit(entry)?))).collect();
    edited.sort_by_key(|&(_, time)| time);
    // Cargo takes a bundle in `src/bin` for one more binary. Only the newest files are read to tell.
    let is_solution = |entry: &Entry| entry.source_folder.is_some() || !is_bundle(&entry.source);
    edited.iter().rfind(|(entry, _)| is_solution(entry)).or(edited.last()).copied()
}

pub fn is_bundle(source: &Path) -> bool {
    read_text(source).is_ok_and(|text| text.starts_with(SIGNATURE))
}

fn last_edit(entry: &Entry) -> Option<SystemTime> {
    let mut last = time_of_edit(&entry.source)?;
    let is_wanted = |it: &DirEntry| {
        let is_build = it.file_type().is_dir() && is_build_folder(it.path());
        let is_other = it.depth() == 1 && is_helper(it.path());
        it.depth() == 0 || !(is_build || is_other || name_of(it.path()).starts_with('.'))
    };
    let walks =
        entry.source_folder.iter().map(|it| WalkDir::new(it).into_iter().filter_entry(is_wanted));
    for file in walks.flatten().flatten() {
        let path = file.path();
        if source_extension(path).is_some()
            && let Some(time) = time_of_edit(path).filter(|&time| time > last)
            && !is_bundle(path)
        {
            last = time;
        }
    }
    Some(last)
}

/// A file from a machine whose clock is fast would count as the newest for hours. So a time that is
/// later than the file's arrival gives way to that.
fn time_of_edit(file: &Path) -> Option<SystemTime> {
    let modified = file.metadata().ok()?.modified().ok()?;
    Some(time_of_change(file).map_or(modified, |changed| changed.min(modified)))
}

/// Whether `source` differs from one of `templates` only in comments and white space.
pub fn is_template(source: &Path, templates: &[String]) -> bool {
    let code = |text: &str| {
        let tokens = text.parse::<TokenStream>().ok()?;
        Some(tokens.to_string().replace(char::is_whitespace, ""))
    };
    let Some(own) = read_text(source).ok().and_then(|text| code(&text)) else { return false };
    templates.iter().any(|template| code(&template.replace("\r\n", "\n")).as_ref() == Some(&own))
}
