//! Finds the problem that a command is about.

use super::note;
use crate::layout::names::{Lookup, Purpose};
use crate::layout::{self, Entry, Layout, current_contest};
use crate::problem::Problem;
use crate::programs::source_extension;
use anyhow::Result;
use std::env::current_dir;
use std::path::Path;

/// The problem that the user means. Without a name, that is `.`.
pub fn choose(typed: Option<&str>, purpose: Purpose) -> Result<Problem> {
    if let Some(file) = typed.and_then(as_file) {
        return layout::problem_of_file(file);
    }
    let layout = layout::find(&current_dir()?)?;
    layout.problem(choose_entry(&*layout, typed, purpose)?)
}

/// A problem may be named by its source.
pub fn as_file(typed: &str) -> Option<&Path> {
    Some(Path::new(typed)).filter(|path| source_extension(path).is_some())
}

/// The name is said if it is not what was typed, and its contest becomes the current one.
pub fn choose_entry<'a>(
    layout: &'a dyn Layout,
    typed: Option<&str>,
    purpose: Purpose,
) -> Result<&'a Entry> {
    let choice = Lookup { layout, here: &current_dir()?, purpose }.resolve(typed.unwrap_or("."))?;
    let entry = choice.entry;
    if let Some(left) = choice.left_contest {
        let contest = entry.contest_name().unwrap_or_default();
        note(format!(
            "the current contest is now {contest}, which was edited after you last worked on {left}"
        ));
    }
    if typed != Some(&entry.name) {
        note(format!("problem {}", entry.name));
    }
    current_contest::remember(layout, entry);
    Ok(entry)
}
