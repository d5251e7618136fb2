//! What `stress`, `gen` and `largest` say about the spec that they are going to use.

use super::{note, warn};
use crate::harness::Setup;
use crate::spec::Draw;
use crate::stress::SpecFile;
use anyhow::Result;

/// Shows a spec that has just been guessed, and warns of a case that a confirmed one refuses.
pub fn announce(setup: Setup, file: &SpecFile) -> Result<()> {
    if let Some(origin) = &file.guessed_from {
        note(format!(
            "no generator, so {} was guessed from {origin}:\n{}",
            file.name(),
            file.listing()
        ));
    }
    if let Some(refusal) = file.refused_case(setup)? {
        warn(refusal);
    }
    Ok(())
}

/// Fails on a spec that nothing satisfies, before the user has waited for a build.
pub fn check_satisfiable(file: &SpecFile) -> Result<()> {
    file.draw(Draw { seed: 0, size: 1, has_small_values: false }).map(drop)
}

/// For a failure on an input from a guess.
pub fn remark_on_guess(file: &SpecFile) -> String {
    format!(
        "{} is a guess, so the input may break a rule of the statement. Check the file against the \
         statement, and delete its first line.",
        file.name()
    )
}
