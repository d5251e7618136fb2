//! Writes a failing input to disk.
//!
//! It is *saved* as a case of the problem if it is fit to be one. Otherwise it is only *kept*, in the
//! judge's scratch folder, where `judge test` does not run it.

use super::failure::Failure;
use super::programs::StressPrograms;
use super::spec_file::SpecFile;
use crate::files::numbered;
use crate::harness::Setup;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

/// What [`save_failure`] has done with a failure.
pub enum SaveOutcome {
    /// It became a new case, which has these files.
    AsCase(Vec<PathBuf>),
    /// A case has this input already. The text says where that case is.
    Already(String),
    /// It is only kept, since it has no answer.
    WithoutAnswer(PathBuf),
    /// It is only kept, since a guessed spec may have drawn what the statement forbids.
    FromGuess(PathBuf),
}

/// Makes a case of the failure if it is fit to be one, and otherwise keeps its input.
pub fn save_failure(
    setup: Setup,
    programs: &StressPrograms,
    failure: &Failure,
    seed: u64,
) -> Result<SaveOutcome> {
    let Failure { input, answer, .. } = failure;
    if programs.generator.spec().is_some_and(SpecFile::is_guess) {
        return Ok(SaveOutcome::FromGuess(keep_input(setup, seed, input)?));
    }
    let mut writer = setup.store().writer()?;
    let needs_no_answer = programs.trial.needs_no_answer();
    let existing_case =
        if needs_no_answer { writer.find_input(input) } else { writer.find_with_answer(input) };
    Ok(match (existing_case, answer) {
        (Some(case), _) => SaveOutcome::Already(case.input_location()),
        (None, Some(answer)) => SaveOutcome::AsCase(writer.add("stress", input, answer)?.into()),
        (None, None) if needs_no_answer => {
            SaveOutcome::AsCase(vec![writer.add_input("stress", input)?])
        }
        (None, None) => SaveOutcome::WithoutAnswer(keep_input(setup, seed, input)?),
    })
}

/// Writes an input to the scratch folder, as `seed-SEED.in`. If that file has another input, a number is
/// added to the name, so nothing is lost.
pub fn keep_input(Setup { problem, mode, .. }: Setup, seed: u64, input: &[u8]) -> Result<PathBuf> {
    let folder = problem.scratch_folder()?.join("stress").join(problem.label(mode));
    let has_other_input = |path: &PathBuf| fs::read(path).is_ok_and(|old| old != input);
    let path = numbered(&format!("seed-{seed}"), '-')
        .map(|name| folder.join(name + ".in"))
        .find(|path| !has_other_input(path))
        .expect("there is no end to numbered names");
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(&path, input))
        .with_context(|| format!("cannot write {}", display_path(&path)))?;
    Ok(path)
}
