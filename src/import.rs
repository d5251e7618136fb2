//! What Competitive Companion sends, and what each layout needs to make a problem of it. All of it
//! is a stranger's text.

pub mod server;
mod task;

pub use task::{Task, possible_limits};

use crate::cases::CaseWriter;
use crate::judges::{Judges, WebPage};
use crate::problem::config::Provenance;
use anyhow::Result;
use std::path::PathBuf;

const MAX_NAME_LENGTH: usize = 40;

pub struct Imported {
    pub name: String,
    /// Where the user is to write the solution.
    pub place: String,
    /// What was chosen for a new problem, beside its title and address.
    pub choices: Option<toml::Table>,
    /// Where the samples of an interactive problem are, if they are kept.
    pub dialogues: Option<PathBuf>,
    pub samples: Samples,
}

#[derive(Default)]
pub struct Samples {
    pub added: usize,
    /// Where the answers are of the samples that have come again with another answer.
    pub disputed: Vec<String>,
}

/// Adds the samples that the problem does not have yet.
pub fn add_samples(task: &Task, writer: &mut CaseWriter) -> Result<Samples> {
    let mut samples = Samples::default();
    for sample in &task.tests {
        let input = sample.input.as_bytes();
        let answer = sample.output.as_bytes();
        let Some(case) = writer.find(input) else {
            writer.add("sample", input, answer)?;
            samples.added += 1;
            continue;
        };
        if case.answer().is_some_and(|it| CaseWriter::plain(&it) != CaseWriter::plain(answer)) {
            samples.disputed.extend(case.answer_place());
        }
    }
    Ok(samples)
}

/// Whether the problem `name`, which came from `known`, is the one that `task` brings from `page`.
pub fn is_same_problem(
    judges: &Judges,
    name: &str,
    known: &Provenance,
    task: &Task,
    page: &WebPage,
) -> bool {
    let Some(url) = &known.url else {
        return page.name.as_deref().map(slug).as_deref() == Some(name);
    };
    let other = judges.page(url, known.title.as_deref().unwrap_or_default());
    match page.name {
        // Without its title, a page whose name needs one is known only by its address.
        Some(_) if other.name.is_some() => other.name == page.name,
        // Some judges show a whole contest at one address, so the title counts too.
        _ => {
            other.address == page.address && known.title.as_ref().is_none_or(|it| *it == task.name)
        }
    }
}

/// A name of small letters, digits and `_`.
pub fn slug(text: &str) -> String {
    let text = deunicode::deunicode(text).to_lowercase();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("_");
    slug.truncate(MAX_NAME_LENGTH);
    Some(slug.trim_end_matches('_')).filter(|slug| !slug.is_empty()).unwrap_or("problem").into()
}
