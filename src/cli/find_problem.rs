//! Turns a command's `PROBLEM` argument into a problem. The rules for short names, such as `c` and
//! `.`, are in [`crate::layout::names`].

use super::note;
use crate::layout::names::{NameLookup, Purpose};
use crate::layout::{self, Entry, Layout, current_contest};
use crate::problem::Problem;
use crate::programs::source_extension;
use anyhow::Result;
use std::env::current_dir;
use std::path::Path;

/// Loads the problem that the user means. A missing argument counts as `.`.
pub fn find_problem(typed: Option<&str>, purpose: Purpose) -> Result<Problem> {
    if let Some(file) = typed.and_then(as_source_file) {
        return layout::problem_of_file(file);
    }
    let layout = layout::find(&current_dir()?)?;
    layout.problem(find_entry(&*layout, typed, purpose)?)
}

/// The argument as a path, if it has the extension of a source, as `src/bin/a.rs` has.
pub fn as_source_file(typed: &str) -> Option<&Path> {
    let path = Path::new(typed);
    source_extension(path).is_some().then_some(path)
}

/// Finds the problem in `layout` without loading it, and makes its contest the current one. Unless
/// the user has typed the problem's full name, that name is printed.
pub fn find_entry<'a>(
    layout: &'a dyn Layout,
    typed: Option<&str>,
    purpose: Purpose,
) -> Result<&'a Entry> {
    let choice =
        NameLookup { layout, here: &current_dir()?, purpose }.resolve(typed.unwrap_or("."))?;
    let entry = choice.entry;
    if let Some(previous) = choice.previous_contest {
        let contest = entry.contest_name().unwrap_or_default();
        note(format!(
            "the current contest is now {contest}, which was edited after you last worked on \
             {previous}"
        ));
    }
    if typed != Some(&entry.name) {
        note(format!("problem {}", entry.name));
    }
    current_contest::remember(layout, entry);
    Ok(entry)
}
