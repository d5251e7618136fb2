//! The parts of `judge import` that all layouts share.
//!
//! Competitive Companion is a browser extension that reads a problem's page and posts what it finds
//! to localhost. Its word for one problem is a *task*. [`server`] receives each [`Task`], and the
//! layout then makes the problem's files, with the help of the functions here.
//!
//! A task's text comes from a web page, so none of it can be trusted. It must be made safe before
//! it goes into a path, a file or a message.

pub mod server;
mod task;

pub use task::{Task, possible_limits};

use crate::cases::CaseWriter;
use crate::judges::{OnlineJudges, WebPage};
use crate::problem::config::Provenance;
use anyhow::Result;
use std::path::PathBuf;

const MAX_NAME_LENGTH: usize = 40;

/// What a layout has done with a task.
pub struct Imported {
    /// The problem's name.
    pub name: String,
    /// The file or folder in which the user is to write the solution, as messages show it.
    pub place: String,
    /// The settings that were chosen for a new problem. `None` if the problem was there already.
    pub new_settings: Option<toml::Table>,
    /// The folder with the samples of an interactive problem, if the layout keeps them. They are
    /// dialogues, and cannot be run as cases.
    pub dialogues: Option<PathBuf>,
    pub samples: ImportedSamples,
}

/// What became of a task's samples.
#[derive(Default)]
pub struct ImportedSamples {
    pub added: usize,
    /// For each sample whose input the problem has already with another answer, the place of that
    /// answer. Such a case is left as it is.
    pub conflicting_answers: Vec<String>,
}

/// Adds the samples that the problem does not have yet.
pub fn add_samples(task: &Task, writer: &mut CaseWriter) -> Result<ImportedSamples> {
    let mut samples = ImportedSamples::default();
    for sample in &task.tests {
        let input = sample.input.as_bytes();
        let answer = sample.output.as_bytes();
        let Some(existing) = writer.find_with_answer(input) else {
            writer.add("sample", input, answer)?;
            samples.added += 1;
            continue;
        };
        if let Some(existing_answer) = existing.answer()
            && CaseWriter::normalized(&existing_answer) != CaseWriter::normalized(answer)
            && let Some(place) = existing.answer_location()
        {
            samples.conflicting_answers.push(place);
        }
    }
    Ok(samples)
}

/// Whether `task`, which comes from `page`, is a problem that the user has already. That problem is
/// called `name`, and `known` says where it came from.
pub fn is_same_problem(
    judges: &OnlineJudges,
    name: &str,
    known: &Provenance,
    task: &Task,
    page: &WebPage,
) -> bool {
    let Some(known_url) = &known.url else {
        // A problem with no address, as one made by hand, can be recognised only by its name.
        return page.name.as_ref().is_some_and(|page_name| slug(page_name) == name);
    };
    let known_page = judges.page(known_url, known.title.as_deref().unwrap_or_default());
    if page.name.is_some() && known_page.name.is_some() {
        // The address rules give a problem the same name at each of its addresses.
        return known_page.name == page.name;
    }
    // A page has no name if no rule fits it, or if its rule needs a title that is not recorded.
    // Then the address decides. Some judges show a whole contest at one address, so the title
    // counts too.
    let has_same_title = known.title.as_ref().is_none_or(|title| *title == task.name);
    known_page.address == page.address && has_same_title
}

/// Makes any text into a name of small ASCII letters, digits and `_`, which is safe in a path.
/// `C - Café!` becomes `c_cafe`, and a text with nothing usable becomes `problem`.
pub fn slug(text: &str) -> String {
    let text = deunicode::deunicode(text).to_lowercase();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("_");
    slug.truncate(MAX_NAME_LENGTH);
    let slug = slug.trim_end_matches('_');
    if slug.is_empty() { "problem".to_owned() } else { slug.to_owned() }
}
