//! The online judges and their compilers. The facts are in `judges.toml`: ours, then the user's.

mod address;
mod entry;

pub use address::WebPage;

use crate::files::{parse_toml, place, read_text};
use crate::settings::{Compare, Settings};
use crate::text::unknown;
use anyhow::{Result, anyhow};
use cargo_metadata::semver::Version;
use entry::Entry;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use toml::Spanned;

/// What a judge is taken to use where nothing says otherwise.
pub const DEFAULT_EDITION: u32 = 2021;

/// The lowest source limit of any judge that we know.
pub const SAFE_SIZE: usize = 64_000;

/// By id.
pub struct Judges(BTreeMap<String, Judge>);

#[derive(Clone, Default)]
pub struct Judge {
    pub id: String,
    pub name: String,
    /// It takes no more submissions.
    pub closed: bool,
    pub rust: Rust,
    pub rustc: Option<Version>,
    /// The default among `editions`.
    pub edition: Option<u32>,
    /// All that it offers, oldest first. Empty just when `edition` is unknown.
    pub editions: Vec<u32>,
    /// Where it compiles and runs.
    pub system: Option<System>,
    /// In bytes.
    pub source_limit: Option<usize>,
    /// What it passes to `--cfg`.
    pub cfg: Vec<String>,
    /// By package name.
    pub crates: BTreeMap<String, Version>,
    /// Its sites, which stand for their subdomains too.
    hosts: Vec<String>,
    addresses: Vec<address::Rule>,
    /// How it holds an output against the answer, where a problem has no checker.
    compare: Compare,
    ignore_case: CaseRule,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum CaseRule {
    #[default]
    Never,
    /// Where the answers hold only those two words.
    YesNo,
    Always,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Linux,
    Windows,
}

/// What a judge makes of a bundle, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rust {
    Current,
    #[default]
    Unconfirmed,
    Outdated,
    Absent,
}

impl Judges {
    /// Ours, with what a `judges.toml` in `root` adds and overrides.
    pub fn load(root: &Path) -> Result<Self> {
        let mut judges = Self(BTreeMap::new());
        let path = root.join("judges.toml");
        judges.read(&path, include_str!("judges.toml")).expect("our judges.toml is valid");
        if path.exists() {
            judges.read(&path, &read_text(&path)?)?;
        }
        Ok(judges)
    }

    fn read(&mut self, path: &Path, text: &str) -> Result<()> {
        let earlier = Self(self.0.clone());
        for (key, entry) in parse_toml::<BTreeMap<String, Entry>>(path, text)? {
            let id = earlier.find(&key).map_or(key.clone(), |judge| judge.id.clone());
            let blank = Judge { id: id.clone(), name: id.clone(), ..Judge::default() };
            entry.apply(self.0.entry(id).or_insert(blank)).map_err(|fault: Spanned<String>| {
                anyhow!("{}: {}", place(path, text, fault.span().start), fault.get_ref())
            })?;
        }
        Ok(())
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn get(&self, id: &str) -> Result<&Judge> {
        self.find(id).ok_or_else(|| unknown("judge", id, self.ids()))
    }

    /// Users write `AtCoder` for `atcoder`, so capitals make no difference.
    pub fn find(&self, id: &str) -> Option<&Judge> {
        let in_any_case = || self.0.values().find(|judge| judge.id.eq_ignore_ascii_case(id));
        self.0.get(id).or_else(in_any_case)
    }
}

impl Judge {
    /// The settings that compare as this judge does, for a problem with these answers. They are
    /// looked at only if the judge's rule depends on them.
    pub fn comparison(&self, answers: impl Iterator<Item: AsRef<str>>) -> Settings {
        let ignores_case = match self.ignore_case {
            CaseRule::Never => false,
            CaseRule::YesNo => are_all_yes_or_no(answers),
            CaseRule::Always => true,
        };
        Settings {
            compare: Some(self.compare).filter(|&compare| compare != Compare::Lines),
            ignore_case: ignores_case.then_some(true),
            ..Settings::default()
        }
    }

    /// Its compiler, or why it may not take a bundle.
    pub fn standing(&self) -> String {
        match (self.rust, &self.rustc) {
            _ if self.closed => "closed".into(),
            (Rust::Current, Some(rustc)) => format!("Rust {}.{}", rustc.major, rustc.minor),
            (Rust::Current | Rust::Unconfirmed, _) => "Rust not confirmed".into(),
            (Rust::Outdated, _) => "Rust older than 1.70".into(),
            (Rust::Absent, _) => "no Rust".into(),
        }
    }
}

/// There must be at least one such word.
fn are_all_yes_or_no(answers: impl Iterator<Item: AsRef<str>>) -> bool {
    let mut has_word = false;
    for answer in answers {
        for word in answer.as_ref().split_whitespace() {
            if !["yes", "no"].iter().any(|it| word.eq_ignore_ascii_case(it)) {
                return false;
            }
            has_word = true;
        }
    }
    has_word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_override_changes_only_the_keys_and_crates_that_it_names() {
        let root = tempfile::tempdir().unwrap();
        let text = "[atcoder]\ncrates = { rand = '0.10', extra = '1.2.3', regex = false }\n\
                    [aizu]\nedition = 2021\n[cses]\nedition = 2024\n[club]\neditions = [2024, 2018]";
        std::fs::write(root.path().join("judges.toml"), text).unwrap();
        let judges = Judges::load(root.path()).unwrap();

        let atcoder = judges.get("atcoder").unwrap();
        let version = |name: &str| atcoder.crates.get(name).map_or("-".into(), Version::to_string);
        assert_eq!(
            ["rand", "extra", "regex", "ac-library-rs"].map(version),
            ["0.10.0", "1.2.3", "-", "0.2.0"]
        );
        assert_eq!(atcoder.cfg, ["atcoder"]);

        let editions = |id| judges.get(id).map(|it| (it.edition, it.editions.clone())).unwrap();
        assert_eq!(editions("atcoder"), (Some(2024), vec![2024]));
        assert_eq!(editions("aizu"), (Some(2021), vec![2021]));
        assert_eq!(editions("cses"), (Some(2024), vec![2018, 2021, 2024]));
        assert_eq!(editions("club"), (Some(2024), vec![2018, 2024]));
    }
}
