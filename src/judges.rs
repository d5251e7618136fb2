//! What is known of the online judges: their compilers and limits, how they compare outputs, and
//! what their addresses look like. In this module, "judge" always means such a website.
//!
//! The facts are data. Ours are in `judges.toml`, whose top explains the keys, and a `judges.toml`
//! of the user's can add to them and override them. [`table`] reads one judge's table of either
//! file, and [`address`] finds the judge and the problem's name for a web address.

mod address;
mod table;

pub use address::WebPage;

use crate::files::{file_and_line, parse_toml, read_text};
use crate::settings::{Compare, Settings};
use crate::text::unknown_name;
use address::AddressRule;
use anyhow::{Result, bail};
use cargo_metadata::semver::Version;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use table::JudgeTable;

/// The Rust edition that a judge is taken to use where nothing says otherwise.
pub const DEFAULT_EDITION: u32 = 2021;

/// The lowest source limit of any judge that we know, in bytes.
pub const LOWEST_SOURCE_LIMIT: usize = 64_000;

/// All known online judges.
#[derive(Clone, Default)]
pub struct OnlineJudges {
    by_id: BTreeMap<String, OnlineJudge>,
}

/// One online judge. A field is `None` or empty if its value is not known.
#[derive(Clone, Default)]
pub struct OnlineJudge {
    /// What `--for` and `problem.toml` call it, such as `atcoder`.
    pub id: String,
    /// What messages call it, such as `AtCoder`.
    pub name: String,
    /// Whether it has stopped taking submissions.
    pub closed: bool,
    pub rust: RustSupport,
    pub rustc: Option<Version>,
    /// The default among `editions`.
    pub edition: Option<u32>,
    /// The Rust editions that it offers, oldest first. Empty exactly when `edition` is `None`.
    pub editions: Vec<u32>,
    /// Where it compiles and runs submissions.
    pub system: Option<System>,
    /// The size of the largest file that it takes, in bytes.
    pub source_limit: Option<usize>,
    /// What it passes to rustc's `--cfg`.
    pub cfg: Vec<String>,
    /// The crates that submissions can use, by package name.
    pub crates: BTreeMap<String, Version>,
    /// Its sites, each of which includes its subdomains.
    hosts: Vec<String>,
    addresses: Vec<AddressRule>,
    /// How it compares an output with the answer, where a problem has no checker.
    compare: Compare,
    ignore_case: IgnoreCase,
}

/// When a judge takes capitals and small letters for the same.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum IgnoreCase {
    #[default]
    Never,
    /// Only in problems whose answers hold nothing but "yes" and "no".
    YesNo,
    Always,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Linux,
    Windows,
}

/// Whether a judge's Rust can compile a bundle, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RustSupport {
    /// Rust 1.70 or later.
    Current,
    /// The version is not known.
    #[default]
    Unconfirmed,
    /// Older than Rust 1.70.
    Outdated,
    /// No Rust at all.
    Absent,
}

impl OnlineJudges {
    /// The built-in judges, with what a `judges.toml` in `root` adds and overrides.
    pub fn load(root: &Path) -> Result<Self> {
        let mut judges = Self::default();
        let built_in = include_str!("judges.toml");
        judges.apply_file(Path::new("judges.toml"), built_in).expect("our judges.toml is valid");
        judges.with_changes_from(root)
    }

    /// Applies the `judges.toml` in `folder`, if there is one.
    pub fn with_changes_from(mut self, folder: &Path) -> Result<Self> {
        let path = folder.join("judges.toml");
        if path.exists() {
            self.apply_file(&path, &read_text(&path)?)?;
        }
        Ok(self)
    }

    /// Adds and changes judges as the `text` of a `judges.toml` says. `path` is only for messages.
    fn apply_file(&mut self, path: &Path, text: &str) -> Result<()> {
        let known_before = self.clone();
        for (key, table) in parse_toml::<BTreeMap<String, JudgeTable>>(path, text)? {
            // A user's `[AtCoder]` changes our `[atcoder]`.
            let id = match known_before.find(&key) {
                Some(judge) => judge.id.clone(),
                None => key,
            };
            let blank = OnlineJudge { id: id.clone(), name: id.clone(), ..OnlineJudge::default() };
            let judge = self.by_id.entry(id).or_insert(blank);
            if let Err(fault) = table.apply_to(judge) {
                bail!("{}: {}", file_and_line(path, text, fault.span().start), fault.get_ref());
            }
        }
        Ok(())
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.by_id.keys().map(String::as_str)
    }

    /// Like [`Self::find`], but an unknown id is an error that lists the known ones.
    pub fn get(&self, id: &str) -> Result<&OnlineJudge> {
        self.find(id).ok_or_else(|| unknown_name("judge", id, self.ids()))
    }

    /// The judge with this id. Users write `AtCoder` for `atcoder`, so capitals make no difference.
    pub fn find(&self, id: &str) -> Option<&OnlineJudge> {
        let exact = self.by_id.get(id);
        exact.or_else(|| self.by_id.values().find(|judge| judge.id.eq_ignore_ascii_case(id)))
    }
}

impl OnlineJudge {
    /// The settings that compare outputs as this judge does, for a problem with these `answers`.
    ///
    /// A setting whose default already suits is left unset. The answers are read only if the
    /// judge's comparison depends on them.
    pub fn comparison(&self, answers: impl Iterator<Item: AsRef<str>>) -> Settings {
        let ignores_case = match self.ignore_case {
            IgnoreCase::Never => false,
            IgnoreCase::YesNo => are_all_yes_or_no(answers),
            IgnoreCase::Always => true,
        };
        Settings {
            compare: (self.compare != Compare::Lines).then_some(self.compare),
            ignore_case: ignores_case.then_some(true),
            ..Settings::default()
        }
    }

    /// A few words on whether the judge takes a bundle, such as `Rust 1.89`, `no Rust` or `closed`.
    pub fn status(&self) -> String {
        if self.closed {
            return "closed".into();
        }
        match (self.rust, &self.rustc) {
            (RustSupport::Current, Some(rustc)) => format!("Rust {}.{}", rustc.major, rustc.minor),
            (RustSupport::Current | RustSupport::Unconfirmed, _) => "Rust not confirmed".into(),
            (RustSupport::Outdated, _) => "Rust older than 1.70".into(),
            (RustSupport::Absent, _) => "no Rust".into(),
        }
    }
}

/// Whether every word is "yes" or "no", in capitals or not, and there is at least one word.
fn are_all_yes_or_no(answers: impl Iterator<Item: AsRef<str>>) -> bool {
    let mut has_word = false;
    for answer in answers {
        for word in answer.as_ref().split_whitespace() {
            if !word.eq_ignore_ascii_case("yes") && !word.eq_ignore_ascii_case("no") {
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
        let judges = OnlineJudges::load(root.path()).unwrap();

        let atcoder = judges.get("atcoder").unwrap();
        let version = |name: &str| atcoder.crates.get(name).map_or("-".into(), Version::to_string);
        assert_eq!(
            ["rand", "extra", "regex", "ac-library-rs"].map(version),
            ["0.10.0", "1.2.3", "-", "0.2.0"]
        );
        assert_eq!(atcoder.cfg, ["atcoder"]);

        let editions =
            |id| judges.get(id).map(|judge| (judge.edition, judge.editions.clone())).unwrap();
        assert_eq!(editions("atcoder"), (Some(2024), vec![2024]));
        assert_eq!(editions("aizu"), (Some(2021), vec![2021]));
        assert_eq!(editions("cses"), (Some(2024), vec![2018, 2021, 2024]));
        assert_eq!(editions("club"), (Some(2024), vec![2018, 2024]));
    }
}
