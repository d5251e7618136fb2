//! The `extend` list of a suite. Each item adds cases that are files, either beside the suite or in
//! cargo-compete's cache. A new suite `a.yml` has this one:
//!
//! ```yaml
//! extend:
//!   - type: Text
//!     path: "./a"
//!     in: /in/*.txt
//!     out: /out/*.txt
//! ```

use super::suite_file::{Match, TimeLimit, settings_of};
use crate::cases::{Case, Contents, Pair, PathsForName};
use crate::layout::tidy_path;
use crate::text::display_path;
use anyhow::{Context, Result, bail};
use globset::GlobBuilder;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use yaml_serde::with::singleton_map;

/// The patterns in a new suite, which are also those of the system tests.
pub const USUAL_INPUTS: &str = "/in/*.txt";
pub const USUAL_ANSWERS: &str = "/out/*.txt";

#[derive(Deserialize)]
pub struct ExtendItem {
    #[serde(rename = "type")]
    kind: Kind,
    /// The folder of the files, as a path from the suite's folder.
    #[serde(default)]
    path: PathBuf,
    /// Patterns for the files in that folder, as in `.gitignore`.
    #[serde(rename = "in", default)]
    input_pattern: String,
    #[serde(rename = "out", default)]
    answer_pattern: String,
    timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    rule: Option<Match>,
    /// The address of another problem, if its system tests are meant in place of this one's.
    problem: Option<String>,
}

#[derive(Deserialize, PartialEq)]
enum Kind {
    /// The user's own files.
    Text,
    /// The online judge's full tests, which cargo-compete downloads into its cache.
    SystemTestCases,
}

impl ExtendItem {
    /// The cases that this item adds to the suite at `suite_path`. `url` is the problem's address.
    pub fn cases(&self, suite_path: &Path, url: Option<&str>) -> Result<Vec<Case>> {
        match self.kind {
            Kind::Text => {
                self.cases_in(&self.folder(suite_path), &self.input_pattern, &self.answer_pattern)
            }
            Kind::SystemTestCases => self.system_tests(url),
        }
    }

    fn system_tests(&self, url: Option<&str>) -> Result<Vec<Case>> {
        let url = self.problem.as_deref().or(url);
        let url = url
            .context("`SystemTestCases` needs the problem's URL, which Cargo.toml does not give")?;
        if let Some(folder) = system_tests_folder(url)
            && folder.join("in").is_dir()
        {
            return self.cases_in(&folder, USUAL_INPUTS, USUAL_ANSWERS);
        }
        // A case that fails keeps the user from thinking that the system tests have passed.
        let reason =
            "the `SystemTestCases` have not been downloaded, which `cargo compete test` does";
        Ok(vec![Case::new("system tests".into(), Contents::Broken(reason.into()))])
    }

    /// Pairs the inputs and the answers in `folder` by their stems: `in/1.txt` goes with `out/1.txt`.
    fn cases_in(
        &self,
        folder: &Path,
        input_pattern: &str,
        answer_pattern: &str,
    ) -> Result<Vec<Case>> {
        let inputs = files_by_stem(folder, input_pattern)?;
        let mut answers = files_by_stem(folder, answer_pattern)?;
        let mut cases = Vec::new();
        for (name, input) in inputs {
            let pair = Pair { input, answer: answers.remove(&name) };
            cases.push(Case {
                settings: settings_of(&self.timelimit, &self.rule),
                may_lack_answer: true,
                ..Case::new(name, Contents::Files(pair))
            });
        }
        for (name, answer) in answers {
            let reason = format!("{} has no input file", display_path(&answer));
            cases.push(Case::new(name, Contents::Broken(reason)));
        }
        cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(cases)
    }

    /// How to name the files of a new case so that this item finds them. Gives `None` if the item is
    /// not for the user's own files, or its patterns are too intricate to tell.
    pub fn paths_for_name(&self, suite_path: &Path) -> Option<PathsForName> {
        let patterns = [self.input_pattern.clone(), self.answer_pattern.clone()];
        if self.kind != Kind::Text || !patterns.iter().all(|pattern| is_simple(pattern)) {
            return None;
        }
        let folder = self.folder(suite_path);
        Some(Box::new(move |name| {
            let path_for =
                |pattern: &String| folder.join(pattern.trim_start_matches('/').replace('*', name));
            Ok(patterns.each_ref().map(path_for))
        }))
    }

    fn folder(&self, suite_path: &Path) -> PathBuf {
        tidy_path(&suite_path.with_file_name("").join(&self.path))
    }
}

/// Whether the only wildcard in `pattern` is a `*` for the file's stem, as in `/in/*.txt`.
fn is_simple(pattern: &str) -> bool {
    let is_literal = |text: &str| !text.contains(['*', '?', '[', '{', '!', '\\']);
    let (folder, file) = pattern.rsplit_once('/').unwrap_or(("", pattern));
    is_literal(folder) && file.strip_prefix("*.").is_some_and(is_literal)
}

/// The files below `folder` that fit `pattern`, by their names without the extension.
fn files_by_stem(folder: &Path, pattern: &str) -> Result<BTreeMap<String, PathBuf>> {
    let mut by_stem = BTreeMap::new();
    let walk = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let files: Vec<_> = walk.filter(|entry| entry.file_type().is_file()).collect();
    // Most suites name a folder that is missing or empty, and compiling a pattern takes time.
    if files.is_empty() {
        return Ok(by_stem);
    }
    // As in `.gitignore`, a pattern without a slash fits at any depth.
    let prefix = if pattern.contains('/') { "" } else { "**/" };
    let glob = format!("{prefix}{}", pattern.trim_start_matches('/'));
    let matcher = GlobBuilder::new(&glob).literal_separator(true).build()?.compile_matcher();
    for file in files {
        let path = file.into_path();
        if !matcher.is_match(path.strip_prefix(folder)?) {
            continue;
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(other) = by_stem.insert(stem, path.clone()) {
            bail!(
                "{} and {} would give two cases the same name: rename one",
                display_path(&other),
                display_path(&path)
            );
        }
    }
    Ok(by_stem)
}

/// Where cargo-compete keeps the tests that it has downloaded for the problem at `url`.
fn system_tests_folder(url: &str) -> Option<PathBuf> {
    let cache = if cfg!(windows) {
        std::env::var_os("LOCALAPPDATA")?.into()
    } else if cfg!(target_os = "macos") {
        std::env::home_dir()?.join("Library/Caches")
    } else {
        crate::files::cache_folder().ok()?
    };
    Some(cache.join("cargo-compete/system-test-cases").join(url.split_once("://")?.1))
}
