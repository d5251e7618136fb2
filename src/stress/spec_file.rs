//! A problem's `input.spec` on disk: finding it, guessing it where there is none, and changing a bound.

use super::helper::named_file;
use crate::cases::{Case, Contents};
use crate::edit::{NewFiles, replace_file};
use crate::files::{name_of, read_text};
use crate::guess::{self, GUESS_MARKER, Guess, MAX_SAMPLE_BYTES};
use crate::harness::Setup;
use crate::programs::source_extension;
use crate::spec::{Draw, MAX_SPEC_BYTES, Spec, SpecError};
use crate::text::{counted, printable, shown};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct SpecFile {
    pub path: PathBuf,
    pub spec: Spec,
    /// If this command has just guessed it: from what, such as `main.rs and 3 samples`.
    pub guessed_from: Option<String>,
}

impl SpecFile {
    pub fn is_one(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("spec"))
    }

    /// The spec that `--gen` names, or else the problem's own, which is guessed if it is missing.
    pub fn find(setup: Setup, flag: Option<&Path>) -> Result<Self> {
        if let Some(typed) = flag {
            return Self::load(&named_file(setup, typed));
        }
        let path = own_path(setup);
        if path.symlink_metadata().is_ok() {
            Self::load(&path)
        } else {
            Self::write_guess(setup, &path)
        }
    }

    /// The problem's own spec, if it has one that the user has checked.
    pub fn confirmed(setup: Setup) -> Result<Option<Self>> {
        let path = own_path(setup);
        if !path.is_file() || is_marked(&read_spec(&path)?) {
            return Ok(None);
        }
        Self::load(&path).map(Some)
    }

    fn load(path: &Path) -> Result<Self> {
        let spec = Spec::parse(&read_spec(path)?).map_err(|error| located(path, &error))?;
        Ok(Self { path: path.to_owned(), spec, guessed_from: None })
    }

    fn write_guess(setup: Setup, path: &Path) -> Result<Self> {
        let Some((guess, origin)) = guess_for(setup)? else {
            let folder = &setup.problem.folder;
            let mut advice = format!(
                "{}, or write {}, or put a gen.py in {}",
                setup.store().advice(),
                shown(path),
                shown(folder)
            );
            if setup.problem.kit.is_some() {
                advice += &format!(
                    ", or write the generator and the brute force in {}",
                    shown(&folder.join("kit.rs"))
                );
            }
            bail!("there is no generator, and no sample to guess one from: {advice}");
        };
        let first_line = format!(
            "{GUESS_MARKER} from {origin}: check it against the statement, and then delete this line"
        );
        let mut made = NewFiles::default();
        made.file(path, format!("{first_line}\n{}", guess.lines).as_bytes())?;
        made.keep();
        ensure!(
            guess.is_complete,
            "no generator, and no format was found that fits {origin}. {} has what is known, for you to finish:\n{}",
            shown(path),
            indented(&guess.lines)
        );
        Ok(Self { guessed_from: Some(origin), ..Self::load(path)? })
    }

    pub fn name(&self) -> String {
        shown(&self.path)
    }

    /// Whether it still has the first line that says so.
    pub fn is_guess(&self) -> bool {
        is_marked(self.spec.text())
    }

    /// Its lines after that first one, to be shown.
    pub fn listing(&self) -> String {
        let text = self.spec.text();
        indented(if self.is_guess() { text.split_once('\n').unwrap_or_default().1 } else { text })
    }

    pub fn draw(&self, draw: Draw) -> Result<Vec<u8>> {
        self.spec.draw(draw).map_err(|error| self.fault(&error))
    }

    pub fn fault(&self, error: &SpecError) -> Error {
        located(&self.path, error)
    }

    /// Sets each name's upper end. It changes only this value, and not yet the file.
    pub fn set_upper_ends(&mut self, ends: &[(&str, &str)]) -> Result<()> {
        let mut ends = ends.to_vec();
        // Whether `k <= n` can stay depends on how large n has become, so n is set first.
        ends.sort_by_key(|(name, _)| self.spec.place_of(name));
        for (name, max) in ends {
            let typed = printable(format!("{name}={max}").as_bytes(), 80);
            self.spec = self
                .spec
                .with_upper_end(name, max)
                .with_context(|| format!("cannot set {typed} in {}", self.name()))?;
        }
        Ok(())
    }

    pub fn save(&self) -> Result<()> {
        replace_file(&self.path, self.spec.text())
    }

    /// While it is a guess: the fields whose upper end is still the one that the samples gave.
    pub fn guessed_ends(&self, setup: Setup) -> Result<Vec<(&str, i128)>> {
        let guess = if self.is_guess() { guess_for(setup)? } else { None };
        let Some(guessed) = guess.and_then(|(guess, _)| Spec::parse(&guess.lines).ok()) else {
            return Ok(Vec::new());
        };
        let mut ends = self.spec.plain_upper_ends();
        let guessed_ends = guessed.plain_upper_ends();
        ends.retain(|end| guessed_ends.contains(end));
        Ok(ends)
    }

    /// What is wrong with the first case that a confirmed spec refuses, with the line of each.
    pub fn refused_case(&self, setup: Setup) -> Result<Option<String>> {
        if self.is_guess() {
            return Ok(None);
        }
        Ok(small_cases(setup)?.iter().find_map(|(case, input)| {
            let mismatch = self.spec.validate(input.as_bytes()).err()?;
            let read = input.as_bytes()[..mismatch.offset].trim_ascii_end();
            let case_line = 1 + memchr::memchr_iter(b'\n', read).count();
            let quote = |text: &str, line: usize| {
                printable(text.lines().nth(line - 1).unwrap_or("").trim().as_bytes(), 100)
            };
            Some(format!(
                "the spec refuses a case: {}\n  {}:{}: {}\n  {}:{case_line}: {}",
                mismatch.reason,
                self.name(),
                mismatch.spec_line,
                quote(self.spec.text().trim_start_matches('\u{feff}'), mismatch.spec_line),
                case.input_place(),
                quote(input, case_line)
            ))
        }))
    }
}

/// Each mode has a format of its own, and so a file of its own.
fn own_path(setup: Setup) -> PathBuf {
    let Setup { problem, mode, .. } = setup;
    let name =
        if mode.is_default { "input.spec".into() } else { format!("input.{}.spec", mode.name) };
    let [own, shared] = [&problem.spec_folder, &problem.folder].map(|folder| folder.join(&name));
    if !own.exists() && shared.exists() { shared } else { own }
}

/// The text exactly as it is saved, so that changing a bound keeps its line endings.
fn read_spec(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_SPEC_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", shown(path)))?;
    ensure!(
        bytes.len() <= MAX_SPEC_BYTES,
        "{}:1: a spec may have at most {} KiB",
        shown(path),
        MAX_SPEC_BYTES >> 10
    );
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.with_context(|| format!("{} is not in UTF-8: save it in that encoding", shown(path)))
}

fn is_marked(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(GUESS_MARKER)
}

fn located(path: &Path, error: &SpecError) -> Error {
    anyhow!("{}:{error}", shown(path))
}

fn indented(text: &str) -> String {
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(|line| format!("    {}", printable(line.as_bytes(), 300)));
    Vec::from_iter(lines).join("\n")
}

/// The guess, and what it was made from.
fn guess_for(setup: Setup) -> Result<Option<(Guess, String)>> {
    let mut paths: Vec<_> =
        setup.overrides.solution.iter().chain([&setup.problem.source]).collect();
    paths.retain(|path| source_extension(path) == Some("rs"));
    let sources: Vec<_> = paths.iter().map(|path| read_text(path).unwrap_or_default()).collect();
    let inputs: Vec<_> = small_cases(setup)?.into_iter().map(|(_, input)| input).collect();
    Ok(guess::guess(&sources, &inputs).map(|guess| {
        let samples = counted(guess.sample_count, "sample");
        let origin = match guess.source {
            Some(place) => {
                format!("{} and {samples}", printable(name_of(paths[place]).as_bytes(), 80))
            }
            None => samples,
        };
        (guess, origin)
    }))
}

/// The cases that are small enough to be samples, with their inputs.
fn small_cases(setup: Setup) -> Result<Vec<(Case, String)>> {
    let is_large = |case: &Case| match &case.contents {
        Contents::Files(pair) => {
            pair.input.metadata().is_ok_and(|it| it.len() > MAX_SAMPLE_BYTES as u64)
        }
        _ => false,
    };
    let with_input = |case: Case| {
        let input = String::from_utf8(case.input()?).ok()?;
        Some((case, input.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")))
    };
    Ok(setup.cases()?.into_iter().filter(|case| !is_large(case)).filter_map(with_input).collect())
}
