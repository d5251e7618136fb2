//! Tells when a solution was edited last, and whether it has been edited at all.

use super::Entry;
use crate::bundle::SIGNATURE;
use crate::files::{is_build_folder, name_of, read_text, time_of_change};
use crate::programs::source_extension;
use proc_macro2::TokenStream;
use std::path::Path;
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// The file stems of the programs that lie beside a solution and are no part of it.
const HELPER_STEMS: [&str; 7] =
    ["kit", "gen", "brute", "checker", "interactor", "validator", "textbook"];

/// The last change to one problem's solution.
#[derive(Clone, Copy)]
pub struct Edit<'a> {
    pub entry: &'a Entry,
    pub time: SystemTime,
}

/// Whether `path` is named like a generator, a checker or another helper of a solution.
pub fn is_helper(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| HELPER_STEMS.iter().any(|helper| stem == *helper))
}

/// Whether `judge bundle` has written `source`.
pub fn is_bundle(source: &Path) -> bool {
    read_text(source).is_ok_and(|text| text.starts_with(SIGNATURE))
}

/// The latest edit among the solutions of `entries`. Those whose source is missing are skipped.
pub fn latest_edit<'a>(entries: impl Iterator<Item = &'a Entry>) -> Option<Edit<'a>> {
    let mut edits = Vec::new();
    for entry in entries {
        if let Some(time) = solution_edit_time(entry) {
            edits.push(Edit { entry, time });
        }
    }
    edits.sort_by_key(|edit| edit.time);
    // Cargo takes a bundle in `src/bin` for one more binary, but writing a bundle is not an edit.
    // The search starts from the newest file, so that few files need to be read.
    let is_solution = |entry: &Entry| entry.source_folder.is_some() || !is_bundle(&entry.source);
    let latest_of_solution = edits.iter().rfind(|edit| is_solution(edit.entry));
    latest_of_solution.or(edits.last()).copied()
}

/// When the solution's main file, or another source in its folder, was last edited.
fn solution_edit_time(entry: &Entry) -> Option<SystemTime> {
    let mut latest = file_edit_time(&entry.source)?;
    let Some(folder) = &entry.source_folder else { return Some(latest) };
    for file in WalkDir::new(folder).into_iter().filter_entry(may_belong_to_solution).flatten() {
        let path = file.path();
        if source_extension(path).is_some()
            && let Some(time) = file_edit_time(path)
            && time > latest
            && !is_bundle(path)
        {
            latest = time;
        }
    }
    Some(latest)
}

/// Whether a file or a folder that a walk of a solution's folder has met can be part of the solution.
fn may_belong_to_solution(file: &DirEntry) -> bool {
    if file.depth() == 0 {
        return true;
    }
    let is_build = file.file_type().is_dir() && is_build_folder(file.path());
    let is_helper_beside_main = file.depth() == 1 && is_helper(file.path());
    let is_hidden = name_of(file.path()).starts_with('.');
    !(is_build || is_helper_beside_main || is_hidden)
}

/// The modification time of `file`, but no later than its arrival on this machine. Otherwise a file
/// that was copied from a machine whose clock is fast would count as the newest for hours.
fn file_edit_time(file: &Path) -> Option<SystemTime> {
    let modified = file.metadata().ok()?.modified().ok()?;
    let changed_here = time_of_change(file).unwrap_or(modified);
    Some(modified.min(changed_here))
}

/// Whether `source` differs from one of `templates` only in comments and white space.
pub fn is_template(source: &Path, templates: &[String]) -> bool {
    let Ok(text) = read_text(source) else { return false };
    let Some(code) = bare_code(&text) else { return false };
    templates.iter().any(|template| {
        // `read_text` has done the same to the source's line ends.
        let template = template.replace("\r\n", "\n");
        bare_code(&template).as_ref() == Some(&code)
    })
}

/// Rust code without its plain comments and white space, or `None` if `text` is not made of tokens.
fn bare_code(text: &str) -> Option<String> {
    let tokens = text.parse::<TokenStream>().ok()?;
    Some(tokens.to_string().replace(char::is_whitespace, ""))
}
