//! The short ways to name a problem.

use super::Workspace;
use crate::files::entries;
use anyhow::{Context, Result, bail};
use std::path::Path;

impl Workspace {
    /// The problem that `typed` stands for when it is typed in the folder `here`.
    pub fn full_name(&self, typed: &str, here: &Path) -> Result<&str> {
        let names = self.problem_names();
        if let Some(name) = names.iter().find(|&&name| name == typed) {
            return Ok(name);
        } else if typed == "." {
            let is_here = |name: &&str| {
                here.starts_with(self.folder_of(name))
                    || here.starts_with(self.testdata().join(name))
            };
            let name = names
                .iter()
                .copied()
                .find(is_here)
                .or_else(|| self.edited_last(names.iter().copied()));
            return name
                .context("there is no problem yet: `judge import` or `judge new NAME` adds one");
        } else if is_letter(typed) {
            let last = self.edited_last(names.iter().copied().filter(|name| name.contains('_')));
            let contest = last.and_then(|name| name.rsplit_once('_')).map(|(contest, _)| contest);
            let contest = contest
                .with_context(|| format!("{typed:?} is a letter, and there is no contest"))?;
            let wanted = format!("{contest}_{}", typed.to_lowercase());
            let name = names.into_iter().find(|name| *name == wanted);
            return name.with_context(|| {
                format!("there is no problem {wanted}, in the contest that was edited last")
            });
        }
        let begun: Vec<_> =
            names.into_iter().filter(|name| !typed.is_empty() && name.starts_with(typed)).collect();
        match begun[..] {
            [name] if !self.has_solution_folder(typed) => Ok(name),
            [_, _, ..] => {
                let more = if begun.len() > 5 { ", ..." } else { "" };
                bail!(
                    "{typed:?} begins {} names: {}{more}",
                    begun.len(),
                    begun[..begun.len().min(5)].join(", ")
                )
            }
            _ => Err(self.no_such_problem(typed)),
        }
    }

    fn edited_last<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let edited = |name| {
            let files = entries(&self.folder_of(name)).ok()?;
            Some((
                files.iter().filter_map(|file| file.metadata().ok()?.modified().ok()).max()?,
                name,
            ))
        };
        Some(names.filter_map(edited).max()?.1)
    }
}

/// `c`, or `f1`.
fn is_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [first, rest @ ..] if first.is_ascii_alphabetic() && rest.len() <= 2 && rest.iter().all(u8::is_ascii_digit))
}
