//! What becomes of a failing input.

use super::failure::Failure;
use super::programs::StressPrograms;
use super::spec_file::SpecFile;
use crate::files::numbered;
use crate::harness::Setup;
use crate::text::shown;
use anyhow::{Context, Result};
use std::path::PathBuf;

pub enum Saved {
    /// The files of a new case.
    AsCase(Vec<PathBuf>),
    /// Where the case with this input is.
    Already(String),
    /// It is only kept, since it has no answer.
    WithoutAnswer(PathBuf),
    /// It is only kept, since a guessed spec may have drawn what the statement forbids.
    FromGuess(PathBuf),
}

/// Makes a case of the failure, if it is fit to be one.
pub fn save(
    setup: Setup,
    programs: &StressPrograms,
    failure: &Failure,
    seed: u64,
) -> Result<Saved> {
    let Failure { input, answer, .. } = failure;
    if programs.generator.spec().is_some_and(SpecFile::is_guess) {
        return Ok(Saved::FromGuess(keep(setup, seed, input)?));
    }
    let mut writer = setup.store().writer()?;
    let needs_no_answer = programs.trial.needs_no_answer();
    let known = if needs_no_answer { writer.find_input(input) } else { writer.find(input) };
    Ok(match (known, answer) {
        (Some(case), _) => Saved::Already(case.input_place()),
        (None, Some(answer)) => Saved::AsCase(writer.add("stress", input, answer)?.into()),
        (None, None) if needs_no_answer => Saved::AsCase(vec![writer.add_input("stress", input)?]),
        (None, None) => Saved::WithoutAnswer(keep(setup, seed, input)?),
    })
}

/// Writes an input where it is no case. It overwrites nothing but the same input.
pub fn keep(Setup { problem, mode, .. }: Setup, seed: u64, input: &[u8]) -> Result<PathBuf> {
    let folder = problem.scratch_folder()?.join("stress").join(problem.label(mode));
    let stem = format!("seed-{seed}");
    let mut paths = numbered(&stem, '-').map(|name| folder.join(name + ".in"));
    let path = paths.find(|path| std::fs::read(path).map_or(true, |it| it == input));
    let path = path.expect("numbers are endless");
    let written = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, input));
    written.with_context(|| format!("cannot write {}", shown(&path)))?;
    Ok(path)
}
