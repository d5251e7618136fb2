//! A *suite* is the YAML file in which cargo-compete keeps a problem's time limit, its rule for
//! comparing outputs, and its cases. This module makes it a [`CaseStore`].
//!
//! A case that we add is a pair of files which the suite's `extend` finds, so both tools judge it.

use super::suite_file::{SuiteFile, settings_of};
use super::suite_text;
use crate::cases::{Case, CaseStore, CaseWriter, Contents, PathsForName, in_folder};
use crate::edit::{NewFiles, replace_file};
use crate::files::read_text;
use crate::settings::Settings;
use crate::text::display_path;
use anyhow::{Context, Result};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

/// A suite has no memory limit, so AtCoder's usual one holds.
const MEMORY_LIMIT_MB: u32 = 1024;
/// Stands for `timelimit: ~`. It is far above any online judge's limit, and still ends an
/// endless loop.
const NO_TIME_LIMIT_MS: u32 = 60_000;

pub struct Suite {
    path: PathBuf,
    /// The problem's address, by which its system tests are found.
    url: Option<String>,
    /// `None` if the file does not exist.
    file: Option<SuiteFile>,
}

/// The own folder of the problem whose suite is at `suite_path`: `testcases/a` for `testcases/a.yml`.
pub fn own_folder(suite_path: &Path) -> PathBuf {
    suite_path.with_extension("")
}

impl Suite {
    /// A missing file is not an error, and gives a suite without cases.
    pub fn read(path: &Path, url: Option<&str>) -> Result<Self> {
        let file =
            if path.exists() { Some(SuiteFile::parse(path, &read_text(path)?)?) } else { None };
        Ok(Self { path: path.to_owned(), url: url.map(str::to_owned), file })
    }

    /// The settings for the whole problem. A case may have a time limit and a rule of its own.
    pub fn settings(&self) -> Settings {
        let mut defaults =
            Settings { memory_limit_mb: NonZeroU32::new(MEMORY_LIMIT_MB), ..Settings::default() };
        let Some(file) = &self.file else { return defaults };
        defaults.time_limit_ms = NonZeroU32::new(NO_TIME_LIMIT_MS);
        if file.is_interactive() {
            defaults.interactive = Some(true);
        }
        settings_of(&file.timelimit, &file.rule).with_defaults_from(&defaults)
    }

    pub fn exists(&self) -> bool {
        self.file.is_some()
    }

    fn is_interactive(&self) -> bool {
        self.file.as_ref().is_some_and(SuiteFile::is_interactive)
    }

    /// How to name the files of a new case, by the first item of `extend` that can tell.
    fn paths_for_name(&self) -> Option<PathsForName> {
        let items = self.file.as_ref()?.extend_items();
        items.iter().find_map(|item| item.paths_for_name(&self.path))
    }

    /// Gives the file the usual item of `extend`, so that cargo-compete finds the cases that we add.
    /// A missing file is made.
    fn add_extend_item(&self) -> Result<()> {
        let Some(file) = &self.file else {
            let mut new_files = NewFiles::default();
            new_files.file(&self.path, suite_text::empty(&self.path)?.as_bytes())?;
            new_files.keep();
            return Ok(());
        };
        // `read_text` would lose the file's byte-order mark and its CRLF.
        let text = std::fs::read_to_string(&self.path)?;
        replace_file(&self.path, &suite_text::with_usual_extend_item(&self.path, &text, file)?)
    }
}

/// The paths for a new case called `name`, after giving the suite an `extend` for them if it has none.
fn prepare_new_case(suite_path: &Path, name: &str) -> Result<[PathBuf; 2]> {
    let mut suite = Suite::read(suite_path, None)?;
    if suite.paths_for_name().is_none() {
        suite.add_extend_item()?;
        suite = Suite::read(suite_path, None)?;
    }
    let mut paths_for_name = suite.paths_for_name().with_context(|| {
        format!("{} has no `extend` that would find a new case", display_path(suite_path))
    })?;
    paths_for_name(name)
}

impl CaseStore for Suite {
    fn list(&self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        let Some(file) = &self.file else { return Ok(cases) };
        for (number, case) in (1..).zip(file.inline_cases()) {
            let contents = Contents::Inline {
                file: self.path.clone(),
                input: case.input.clone(),
                answer: case.out.clone(),
            };
            let name = case.name.clone().unwrap_or_else(|| format!("{number}"));
            let settings = settings_of(&case.timelimit, &case.rule);
            cases.push(Case { settings, may_lack_answer: true, ..Case::new(name, contents) });
        }
        for item in file.extend_items() {
            let item_cases = item.cases(&self.path, self.url.as_deref());
            cases.extend(item_cases.with_context(|| display_path(&self.path))?);
        }
        // An interactive suite cannot hold cases, so ours are files in the problem's own folder.
        let folder = own_folder(&self.path);
        if file.is_interactive() && folder.is_dir() {
            cases.extend(in_folder(&folder)?);
        }
        Ok(cases)
    }

    fn writer(&self) -> Result<CaseWriter> {
        if self.is_interactive() {
            return Ok(CaseWriter::in_folder(&own_folder(&self.path), self.list()?));
        }
        let paths_for_name = match self.paths_for_name() {
            Some(paths_for_name) => paths_for_name,
            // The suite needs an `extend`, but is not changed until a case is really added.
            None => {
                let path = self.path.clone();
                Box::new(move |name: &str| prepare_new_case(&path, name))
            }
        };
        Ok(CaseWriter::new(paths_for_name, self.list()?))
    }

    fn paths(&self) -> Vec<PathBuf> {
        vec![self.path.clone(), own_folder(&self.path)]
    }

    fn advice(&self) -> String {
        if !self.exists() {
            format!(
                "there is no {}, which `judge import` or `cargo compete retrieve testcases` writes",
                display_path(&self.path)
            )
        } else if self.is_interactive() {
            format!("put NAME.in in {}", display_path(&own_folder(&self.path)))
        } else {
            format!("add one to {}", display_path(&self.path))
        }
    }
}
