//! A problem's `input.spec` on disk: finding it, guessing it where there is none, and changing a bound.
//!
//! A guessed spec starts with a line that says so. The user *confirms* it by deleting that line.

use super::helper::resolve_flag_path;
use crate::cases::{Case, Contents};
use crate::edit::{NewFiles, replace_file};
use crate::files::{name_of, read_text};
use crate::guess::{self, GUESS_MARKER, Guess, MAX_SAMPLE_BYTES};
use crate::harness::Setup;
use crate::programs::source_extension;
use crate::spec::{DrawRequest, MAX_SPEC_BYTES, Spec, SpecError};
use crate::text::{counted, display_path, printable, without_byte_order_mark};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A parsed spec, and the file that it came from.
pub struct SpecFile {
    pub path: PathBuf,
    pub spec: Spec,
    /// If this command has just guessed the spec: from what, such as `main.rs and 3 samples`.
    pub guessed_from: Option<String>,
    /// If this command has just guessed the spec: the lines of that guess, before any bound was changed.
    guessed_lines: Option<String>,
}

impl SpecFile {
    /// Whether `path` is named like a spec, and not like a program.
    pub fn has_spec_extension(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("spec"))
    }

    /// The spec that `flag`, the value of `--gen`, names. Without the flag it is the problem's own,
    /// which is guessed and written if it is missing.
    pub fn find(setup: Setup, flag: Option<&Path>) -> Result<Self> {
        if let Some(path) = flag {
            return Self::load(&resolve_flag_path(setup, path));
        }
        let path = default_path(setup);
        // A broken link counts as a file, so that it is reported and not replaced by a guess.
        if path.symlink_metadata().is_ok() {
            Self::load(&path)
        } else {
            Self::write_guess(setup, &path)
        }
    }

    /// The problem's own spec, if it has one that the user has confirmed.
    pub fn find_confirmed(setup: Setup) -> Result<Option<Self>> {
        let path = default_path(setup);
        if !path.is_file() || has_guess_marker(&read_spec(&path)?) {
            return Ok(None);
        }
        Self::load(&path).map(Some)
    }

    fn load(path: &Path) -> Result<Self> {
        let spec = Spec::parse(&read_spec(path)?).map_err(|error| error_in(path, &error))?;
        Ok(Self { path: path.to_owned(), spec, guessed_from: None, guessed_lines: None })
    }

    /// Guesses a spec, and writes it to `path`. An incomplete guess is written too, for the user to
    /// finish, but it is an error.
    fn write_guess(setup: Setup, path: &Path) -> Result<Self> {
        let Some((guess, origin)) = guess_for(setup)? else {
            let advice = advice_without_samples(setup, path);
            bail!("there is no generator, and no sample to guess one from: {advice}");
        };
        let first_line = format!(
            "{GUESS_MARKER} from {origin}: check it against the statement, and then delete this line"
        );
        let mut new_files = NewFiles::default();
        new_files.file(path, format!("{first_line}\n{}", guess.lines).as_bytes())?;
        new_files.keep();
        ensure!(
            guess.is_complete,
            "no generator, and no format was found that fits {origin}. {} has what is known, for you to finish:\n{}",
            display_path(path),
            indented(&guess.lines)
        );
        Ok(Self {
            guessed_from: Some(origin),
            guessed_lines: Some(guess.lines),
            ..Self::load(path)?
        })
    }

    /// The path as messages show it.
    pub fn name(&self) -> String {
        display_path(&self.path)
    }

    /// Whether the spec is a guess that the user has not confirmed.
    pub fn is_guess(&self) -> bool {
        has_guess_marker(self.spec.text())
    }

    /// The spec's lines, indented for a message, without the line that marks a guess.
    pub fn indented_text(&self) -> String {
        let mut text = self.spec.text();
        if self.is_guess() {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        }
        indented(text)
    }

    pub fn draw(&self, draw: DrawRequest) -> Result<Vec<u8>> {
        self.spec.draw(draw).map_err(|error| self.error_with_path(&error))
    }

    /// `error` with this file's path before its line number.
    pub fn error_with_path(&self, error: &SpecError) -> Error {
        error_in(&self.path, error)
    }

    /// Sets upper ends, each of which is the NAME and the MAX of a `NAME=MAX`. The file on disk does
    /// not change until [`save`](Self::save).
    pub fn set_upper_ends(&mut self, ends: &[(&str, &str)]) -> Result<()> {
        let mut ends = ends.to_vec();
        // Whether `k <= n` can stay depends on how large n has become, so earlier fields are set first.
        ends.sort_by_key(|(name, _)| self.spec.position_of(name));
        for (name, max) in ends {
            let argument = printable(format!("{name}={max}").as_bytes(), 80);
            self.spec = self
                .spec
                .with_upper_end(name, max)
                .with_context(|| format!("cannot set {argument} in {}", self.name()))?;
        }
        Ok(())
    }

    pub fn save(&self) -> Result<()> {
        replace_file(&self.path, self.spec.text())
    }

    /// The fields whose upper end is still the one that the samples gave, each with that end. A
    /// confirmed spec has none.
    pub fn guessed_ends(&self, setup: Setup) -> Result<Vec<(&str, i128)>> {
        if !self.is_guess() {
            return Ok(Vec::new());
        }
        // The file does not say which ends have been changed since an earlier command guessed it. To
        // find out, the spec is guessed again.
        let lines = match &self.guessed_lines {
            Some(lines) => Some(lines.clone()),
            None => guess_for(setup)?.map(|(guess, _)| guess.lines),
        };
        let Some(guessed) = lines.and_then(|lines| Spec::parse(&lines).ok()) else {
            return Ok(Vec::new());
        };
        let guessed_ends = guessed.constant_upper_ends();
        let mut ends = self.spec.constant_upper_ends();
        ends.retain(|end| guessed_ends.contains(end));
        Ok(ends)
    }

    /// A warning about the first of the problem's cases that a confirmed spec refuses, if there is one.
    pub fn refused_case_warning(&self, setup: Setup) -> Result<Option<String>> {
        if self.is_guess() {
            return Ok(None);
        }
        Ok(small_cases(setup)?.iter().find_map(|(case, input)| self.describe_refusal(case, input)))
    }

    /// Why the spec refuses a case's input, with the line of the spec and the line of the input.
    /// Returns `None` if the input is valid.
    fn describe_refusal(&self, case: &Case, input: &str) -> Option<String> {
        let mismatch = self.spec.validate(input.as_bytes()).err()?;
        let read_so_far = input.as_bytes()[..mismatch.offset].trim_ascii_end();
        let input_line = 1 + memchr::memchr_iter(b'\n', read_so_far).count();
        let spec_text = without_byte_order_mark(self.spec.text());
        Some(format!(
            "the spec refuses a case: {}\n  {}\n  {}",
            mismatch.reason,
            quote_line(&self.name(), spec_text, mismatch.spec_line),
            quote_line(&case.input_location(), input, input_line)
        ))
    }
}

/// Where the problem's own spec is, or would be written. Each mode has a format of its own, and so a
/// file of its own.
fn default_path(Setup { problem, mode, .. }: Setup) -> PathBuf {
    let name =
        if mode.is_default { "input.spec".into() } else { format!("input.{}.spec", mode.name) };
    // The two folders differ for a loose file that shares its folder with other problems.
    let own = problem.spec_folder.join(&name);
    let shared = problem.folder.join(&name);
    if !own.exists() && shared.exists() { shared } else { own }
}

/// The text exactly as it is saved, so that changing a bound keeps its line endings.
fn read_spec(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    // One byte beyond the limit is enough to tell that the file is too large.
    File::open(path)
        .and_then(|file| file.take(MAX_SPEC_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", display_path(path)))?;
    ensure!(
        bytes.len() <= MAX_SPEC_BYTES,
        "{}:1: a spec may have at most {} KiB",
        display_path(path),
        MAX_SPEC_BYTES >> 10
    );
    // ASCII text that was saved as UTF-16 can be valid UTF-8, but it has NUL characters.
    match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => Ok(text),
        _ => bail!("{} is not in UTF-8: save it in that encoding", display_path(path)),
    }
}

fn has_guess_marker(text: &str) -> bool {
    without_byte_order_mark(text).trim_start().starts_with(GUESS_MARKER)
}

fn error_in(path: &Path, error: &SpecError) -> Error {
    anyhow!("{}:{error}", display_path(path))
}

fn indented(text: &str) -> String {
    let lines: Vec<_> = without_byte_order_mark(text)
        .lines()
        .map(|line| format!("    {}", printable(line.as_bytes(), 300)))
        .collect();
    lines.join("\n")
}

/// `FILE:NUMBER: LINE`, for the line of `text` with that number, from 1.
fn quote_line(file: &str, text: &str, number: usize) -> String {
    let line = text.lines().nth(number - 1).unwrap_or("");
    format!("{file}:{number}: {}", printable(line.trim().as_bytes(), 100))
}

/// The ways to give inputs to a problem that has neither a generator nor a sample.
fn advice_without_samples(setup: Setup, spec_path: &Path) -> String {
    let folder = &setup.problem.folder;
    let mut advice = format!(
        "{}, or write {}, or put a gen.py in {}",
        setup.store().advice(),
        display_path(spec_path),
        display_path(folder)
    );
    if setup.problem.kit.is_some() {
        let kit = display_path(&folder.join("kit.rs"));
        advice += &format!(", or write the generator and the brute force in {kit}");
    }
    advice
}

/// Guesses the problem's spec, and says from what, such as `main.rs and 3 samples`. Returns `None` if
/// the problem has no usable sample.
fn guess_for(setup: Setup) -> Result<Option<(Guess, String)>> {
    // The file of `--solution` is tried first, and then the problem's own source.
    let mut paths: Vec<_> =
        setup.overrides.solution.iter().chain([&setup.problem.source]).collect();
    paths.retain(|path| source_extension(path) == Some("rs"));
    let sources: Vec<_> = paths.iter().map(|path| read_text(path).unwrap_or_default()).collect();
    let inputs: Vec<_> = small_cases(setup)?.into_iter().map(|(_, input)| input).collect();
    let Some(guess) = guess::guess(&sources, &inputs) else { return Ok(None) };

    let mut origin = counted(guess.sample_count, "sample");
    if let Some(index) = guess.source {
        let source_name = printable(name_of(paths[index]).as_bytes(), 80);
        origin = format!("{source_name} and {origin}");
    }
    Ok(Some((guess, origin)))
}

/// The cases that are small enough to be samples, each with its input, whose lines end in `\n`.
fn small_cases(setup: Setup) -> Result<Vec<(Case, String)>> {
    let mut cases = Vec::new();
    for case in setup.cases()? {
        if let Contents::Files(pair) = &case.contents
            && pair.input.metadata().is_ok_and(|file| file.len() > MAX_SAMPLE_BYTES as u64)
        {
            continue;
        }
        if let Some(bytes) = case.input()
            && let Ok(text) = String::from_utf8(bytes)
        {
            let input = without_byte_order_mark(&text).replace("\r\n", "\n").replace('\r', "\n");
            cases.push((case, input));
        }
    }
    Ok(cases)
}
