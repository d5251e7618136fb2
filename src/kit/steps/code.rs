//! The piece of a program that stands beside a search.

use crate::kit::Result;
use anyhow::{Context, bail};

/// Lines of a source file, of which the page marks one at each step.
pub struct Code {
    pub(super) lines: Vec<String>,
}

impl Code {
    /// Takes the lines of `source` from the one that holds `start`, up to the next one that holds
    /// `end`. That last line is left out. Pass `include_str!` of the file, so that the page always
    /// shows the code as it is.
    pub fn between(source: &str, start: &str, end: &str) -> Result<Self> {
        let all: Vec<_> = source.lines().collect();
        let first = only_line_with(&all, start)?;
        let after_last = (first + 1..all.len())
            .find(|&index| all[index].contains(end))
            .with_context(|| format!("no line of the code after {start:?} holds {end:?}"))?;

        // Every line loses as much indentation as the first has.
        let indentation_length = all[first].len() - all[first].trim_start().len();
        let indentation = &all[first][..indentation_length];
        let mut lines = Vec::new();
        for line in &all[first..after_last] {
            lines.push(line.strip_prefix(indentation).unwrap_or(line).trim_end().to_owned());
        }
        while lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
        Ok(Self { lines })
    }

    /// The index of the line that holds `text`.
    pub(super) fn line_with(&self, text: &str) -> Result<usize> {
        only_line_with(&self.lines, text)
    }
}

/// The index of the one line that holds `text`. It is an error if several do, because an edit of the
/// code could otherwise move a step's highlight to the wrong line unnoticed.
fn only_line_with(lines: &[impl AsRef<str>], text: &str) -> Result<usize> {
    let mut found = (0..lines.len()).filter(|&index| lines[index].as_ref().contains(text));
    match (found.next(), found.next()) {
        (Some(index), None) => Ok(index),
        (None, _) => bail!("no line of the code holds {text:?}"),
        (Some(_), Some(_)) => bail!("more than one line of the code holds {text:?}"),
    }
}
