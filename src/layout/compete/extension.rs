//! An item of a suite's `extend`: cases that are files beside the suite, or in cargo-compete's cache.

use super::suite::{Match, TimeLimit, settings_of};
use crate::cases::{Case, Contents, Naming, Pair};
use crate::text::shown;
use anyhow::{Context, Result, ensure};
use globset::GlobBuilder;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use yaml_serde::with::singleton_map;

const USUAL_INPUTS: &str = "/in/*.txt";
const USUAL_ANSWERS: &str = "/out/*.txt";

#[derive(Deserialize)]
pub struct Extension {
    #[serde(rename = "type")]
    kind: Kind,
    /// A folder, from that of the suite.
    #[serde(default)]
    path: PathBuf,
    /// Patterns for the files in it, as in `.gitignore`.
    #[serde(rename = "in", default)]
    inputs: String,
    #[serde(rename = "out", default)]
    answers: String,
    timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    rule: Option<Match>,
    /// The address of another problem, whose system tests are meant.
    problem: Option<String>,
}

#[derive(Deserialize, PartialEq)]
enum Kind {
    Text,
    SystemTestCases,
}

/// The item that `cargo compete new` gives a suite, as lines of YAML.
pub fn text_for(suite: &Path) -> Result<String> {
    let stem = suite.file_stem().unwrap_or_default().to_string_lossy();
    let path = serde_json::to_string(&format!("./{stem}"))?;
    Ok(format!(
        "  - type: Text\n    path: {path}\n    in: {USUAL_INPUTS}\n    out: {USUAL_ANSWERS}\n"
    ))
}

impl Extension {
    /// An input and an answer are a pair if their names agree but for the extension.
    pub fn cases(&self, suite: &Path, url: Option<&str>) -> Result<Vec<Case>> {
        let (inputs, mut answers) = match self.kind {
            Kind::Text => {
                let folder = self.folder(suite);
                (files(&folder, &self.inputs)?, files(&folder, &self.answers)?)
            }
            Kind::SystemTestCases => {
                let url =
                    self.problem.as_deref().or(url).context("`SystemTestCases` needs a URL")?;
                let folder = system_tests_folder(url).filter(|folder| folder.join("in").is_dir());
                let Some(folder) = folder else {
                    let reason = "the `SystemTestCases` have not been downloaded, which `cargo compete test` does";
                    return Ok(vec![Case::new(
                        "system tests".into(),
                        Contents::Broken(reason.into()),
                    )]);
                };
                (files(&folder, USUAL_INPUTS)?, files(&folder, USUAL_ANSWERS)?)
            }
        };
        let mut cases = Vec::new();
        for (name, input) in inputs {
            let pair = Pair { input, answer: answers.remove(&name) };
            let settings = settings_of(&self.timelimit, &self.rule);
            cases.push(Case {
                settings,
                may_lack_answer: true,
                ..Case::new(name, Contents::Files(pair))
            });
        }
        for (name, answer) in answers {
            let reason = format!("{} has no input file", shown(&answer));
            cases.push(Case::new(name, Contents::Broken(reason)));
        }
        cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(cases)
    }

    /// How to name new files so that this item finds them, if its patterns tell.
    pub fn naming(&self, suite: &Path) -> Option<Naming> {
        let is_simple = |pattern: &String| {
            let (folder, file) = pattern.rsplit_once('/').unwrap_or(("", pattern));
            let is_special = |c: char| "*?[{!\\".contains(c);
            !folder.contains(is_special)
                && file.strip_prefix("*.").is_some_and(|it| !it.contains(is_special))
        };
        let patterns = [self.inputs.clone(), self.answers.clone()];
        if self.kind != Kind::Text || !patterns.iter().all(is_simple) {
            return None;
        }
        let folder = self.folder(suite);
        Some(Box::new(move |name| {
            Ok(patterns
                .each_ref()
                .map(|it| folder.join(it.trim_start_matches('/').replace('*', name))))
        }))
    }

    fn folder(&self, suite: &Path) -> PathBuf {
        suite.with_file_name("").join(&self.path).components().collect()
    }
}

/// The files below `folder` that fit `pattern`, by their names without the extension.
fn files(folder: &Path, pattern: &str) -> Result<BTreeMap<String, PathBuf>> {
    let mut found = BTreeMap::new();
    let walk = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let all: Vec<_> = walk.filter(|entry| entry.file_type().is_file()).collect();
    // Most suites name a folder that is missing or empty, and compiling a pattern takes time.
    if all.is_empty() {
        return Ok(found);
    }
    // A pattern without a slash fits at any depth.
    let start = if pattern.contains('/') { "" } else { "**/" };
    let glob = format!("{start}{}", pattern.trim_start_matches('/'));
    let glob = GlobBuilder::new(&glob).literal_separator(true).build()?.compile_matcher();
    for entry in all {
        let path = entry.into_path();
        if glob.is_match(path.strip_prefix(folder)?) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let other = found.insert(name, path.clone());
            ensure!(
                other.is_none(),
                "{} and {} have one name",
                shown(&other.unwrap_or_default()),
                shown(&path)
            );
        }
    }
    Ok(found)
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
