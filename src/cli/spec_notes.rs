//! What `stress`, `gen` and `largest` say about the spec that they are going to use.
//!
//! A spec that the judge has guessed says so on its first line. The user *confirms* the spec by
//! deleting that line.

use super::{note, warn};
use crate::harness::Setup;
use crate::stress::SpecFile;
use anyhow::Result;

/// Shows a spec that has just been guessed, and warns of a case that a confirmed spec refuses.
pub fn announce_spec(setup: Setup, file: &SpecFile) -> Result<()> {
    if let Some(origin) = &file.guessed_from {
        note(format!(
            "no generator, so {} was guessed from {origin}:\n{}",
            file.name(),
            file.indented_text()
        ));
    }
    if let Some(refusal) = file.refused_case_warning(setup)? {
        warn(refusal);
    }
    Ok(())
}

/// What to tell the user when the solution fails on an input from a spec that is not confirmed.
pub fn remark_on_guess(file: &SpecFile) -> String {
    format!(
        "{} is a guess, so the input may break a rule of the statement. Check the file against the \
         statement, and delete its first line.",
        file.name()
    )
}
