//! A test suite: the YAML file in which cargo-compete keeps a problem's limit, rule and cases.

use super::extension::{self, Extension};
use crate::cases::{Case, CaseStore, CaseWriter, Contents, Naming, in_folder};
use crate::edit::{NewFiles, replace_file};
use crate::files::read_text;
use crate::import::Task;
use crate::settings::{Compare, Rule, Settings};
use crate::text::shown;
use anyhow::{Context, Result, anyhow};
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;
use yaml_serde::with::singleton_map;

/// A suite has no memory limit, so AtCoder's usual one holds.
const MEMORY_LIMIT_MB: u32 = 1024;
/// Stands for `timelimit: ~`. It is far above any judge's limit, and still ends an endless loop.
const NO_TIME_LIMIT_MS: u32 = 60_000;

pub struct Suite {
    path: PathBuf,
    /// The problem's address.
    url: Option<String>,
    /// `None` if the file does not exist.
    file: Option<SuiteFile>,
}

#[derive(Deserialize)]
#[serde(expecting = "a suite, which starts with `type: Batch`")]
struct SuiteFile {
    #[serde(rename = "type")]
    kind: Kind,
    timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    rule: Option<Match>,
    cases: Option<Vec<InlineCase>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize, PartialEq)]
enum Kind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
struct InlineCase {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
    timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    rule: Option<Match>,
}

#[derive(Deserialize)]
pub enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float { relative_error: Option<f64>, absolute_error: Option<f64> },
    Checker(IgnoredAny),
}

/// Such as `2s 500ms`.
pub struct TimeLimit(Duration);

impl<'de> Deserialize<'de> for TimeLimit {
    /// An error gets the line of the value only if it comes from a visitor.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = TimeLimit;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a time such as `2s`")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<TimeLimit, E> {
                humantime::parse_duration(text).map(TimeLimit).map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Visitor)
    }
}

/// What a `timelimit` and a `match` set, in a suite, a case or an extension.
pub fn settings_of(timelimit: &Option<TimeLimit>, rule: &Option<Match>) -> Settings {
    let milliseconds = |limit: &TimeLimit| u32::try_from(limit.0.as_millis()).unwrap_or(u32::MAX);
    let time_limit_ms = timelimit.as_ref().map(milliseconds).and_then(NonZeroU32::new);
    let mut settings = Settings { time_limit_ms, ..Settings::default() };
    match rule {
        None => {}
        Some(Match::SplitWhitespace) => settings.compare = Some(Compare::Tokens),
        Some(Match::Exact) => settings.rule = Some(Rule::Exact),
        Some(Match::Lines) => settings.rule = Some(Rule::Lines),
        Some(Match::Checker(_)) => settings.rule = Some(Rule::Checker),
        Some(Match::Float { relative_error, absolute_error }) => {
            let absolute = absolute_error.unwrap_or(0.0);
            settings.rule = Some(Rule::Float { absolute, relative: relative_error.unwrap_or(0.0) });
        }
    }
    settings
}

impl Suite {
    /// A suite that does not exist has no cases.
    pub fn read(path: &Path, url: Option<&str>) -> Result<Self> {
        let file = path.exists().then(|| parse(path, &read_text(path)?)).transpose()?;
        Ok(Self { path: path.to_owned(), url: url.map(str::to_owned), file })
    }

    pub fn settings(&self) -> Settings {
        let mut defaults =
            Settings { memory_limit_mb: NonZeroU32::new(MEMORY_LIMIT_MB), ..Settings::default() };
        let Some(file) = &self.file else { return defaults };
        defaults.time_limit_ms = NonZeroU32::new(NO_TIME_LIMIT_MS);
        defaults.interactive = (file.kind == Kind::Interactive).then_some(true);
        settings_of(&file.timelimit, &file.rule).over(&defaults)
    }

    /// The text of a suite for a problem that is imported.
    pub fn text_for(path: &Path, task: &Task) -> Result<String> {
        let settings = task.settings(None);
        let limit = settings.time_limit_ms.map(|it| Duration::from_millis(it.get().into()));
        let limit = limit.map_or("~".into(), |it| humantime::format_duration(it).to_string());
        if task.interactive {
            return Ok(format!("---\ntype: Interactive\ntimelimit: {limit}\n"));
        }
        let rule = match settings.float_tolerance {
            Some(it) => {
                format!("\n  Float:\n    relative_error: {0:e}\n    absolute_error: {0:e}", it.0)
            }
            None => " Lines".into(),
        };
        let mut cases = String::new();
        for (number, sample) in (1..).zip(&task.tests) {
            let input = scalar(&sample.input)?;
            let answer = scalar(&sample.output)?;
            cases += &format!("\n  - name: sample{number}\n    in: {input}\n    out: {answer}");
        }
        let cases = if cases.is_empty() { " []" } else { &cases };
        let extension = extension::text_for(path)?;
        Ok(format!(
            "---\ntype: Batch\ntimelimit: {limit}\nmatch:{rule}\n\ncases:{cases}\n\nextend:\n{extension}"
        ))
    }

    pub fn exists(&self) -> bool {
        self.file.is_some()
    }

    fn is_interactive(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.kind == Kind::Interactive)
    }

    fn extensions(&self) -> impl Iterator<Item = &Extension> {
        self.file.iter().flat_map(|file| file.extend.iter().flatten())
    }

    fn naming(&self) -> Option<Naming> {
        self.extensions().find_map(|extension| extension.naming(&self.path))
    }

    /// Gives the suite the usual `extend`, so that cargo-compete finds the files that we add.
    fn add_extension(&self) -> Result<()> {
        let item = extension::text_for(&self.path)?;
        let Some(file) = &self.file else {
            let text = format!(
                "---\ntype: Batch\ntimelimit: 2s\nmatch: Lines\n\ncases: []\n\nextend:\n{item}"
            );
            let mut made = NewFiles::default();
            made.file(&self.path, text.as_bytes())?;
            made.keep();
            return Ok(());
        };
        let text = std::fs::read_to_string(&self.path)?;
        // No YAML crate keeps comments, so lines are added at the end, in whichever way then reads
        // as the same cases and one more extension.
        let ending = if text.ends_with('\n') { "" } else { "\n" };
        let with = |start: &str, lines: String| {
            let lines = format!("{ending}{lines}");
            start.to_owned()
                + &if text.contains("\r\n") { lines.replace('\n', "\r\n") } else { lines }
        };
        let without_empty: String =
            text.split_inclusive('\n').filter(|line| line.trim_end() != "extend: []").collect();
        let candidates =
            [with(&without_empty, format!("extend:\n{item}")), with(&text, item.clone())];
        let is_right = |text: &&String| {
            parse(&self.path, text.trim_start_matches('\u{feff}')).is_ok_and(|new| {
                new.extend.iter().flatten().count() == self.extensions().count() + 1
                    && new.texts().eq(file.texts())
            })
        };
        let text = candidates.iter().find(is_right).with_context(|| {
            format!(
                "cannot add a case to {}: put these lines under its `extend:`\n{item}",
                shown(&self.path)
            )
        })?;
        replace_file(&self.path, text)
    }
}

impl SuiteFile {
    fn texts(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        // A file that lacks its last line break gets one, and so may its last answer.
        self.cases
            .iter()
            .flatten()
            .map(|case| (case.input.trim_end(), case.out.as_deref().map(str::trim_end)))
    }
}

impl CaseStore for Suite {
    fn list(&self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for (number, case) in (1..).zip(self.file.iter().flat_map(|it| it.cases.iter().flatten())) {
            let contents = Contents::Inline {
                file: self.path.clone(),
                input: case.input.clone(),
                answer: case.out.clone(),
            };
            let name = case.name.clone().unwrap_or_else(|| format!("{number}"));
            let settings = settings_of(&case.timelimit, &case.rule);
            cases.push(Case { settings, may_lack_answer: true, ..Case::new(name, contents) });
        }
        for extension in self.extensions() {
            cases.extend(
                extension
                    .cases(&self.path, self.url.as_deref())
                    .with_context(|| shown(&self.path))?,
            );
        }
        // An interactive suite cannot hold cases, so ours are pairs in the problem's own folder.
        let folder = self.path.with_extension("");
        if self.is_interactive() && folder.is_dir() {
            cases.extend(in_folder(&folder)?);
        }
        Ok(cases)
    }

    fn writer(&self) -> Result<CaseWriter> {
        if self.is_interactive() {
            return Ok(CaseWriter::in_folder(&self.path.with_extension(""), self.list()?));
        }
        let path = self.path.clone();
        // The suite is changed only when a case is added, and only if it would not find that.
        let naming = move |name: &str| {
            let mut suite = Self::read(&path, None)?;
            if suite.naming().is_none() {
                suite.add_extension()?;
                suite = Self::read(&path, None)?;
            }
            suite.naming().context("the suite has lost its `extend`")?(name)
        };
        Ok(CaseWriter::new(self.naming().unwrap_or(Box::new(naming)), self.list()?))
    }

    fn paths(&self) -> Vec<PathBuf> {
        vec![self.path.clone(), self.path.with_extension("")]
    }

    fn advice(&self) -> String {
        match &self.file {
            None => format!(
                "there is no {}, which `judge import` or `cargo compete retrieve testcases` writes",
                shown(&self.path)
            ),
            Some(_) if self.is_interactive() => {
                format!("put NAME.in in {}", shown(&self.path.with_extension("")))
            }
            Some(_) => format!("add one to {}", shown(&self.path)),
        }
    }
}

fn parse(path: &Path, text: &str) -> Result<SuiteFile> {
    yaml_serde::from_str(text).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line());
        anyhow!("{}:{line}: {error}", shown(path))
    })
}

/// A text as the value of a case's key: a block of lines where that is exact, and otherwise in quotes.
fn scalar(text: &str) -> Result<String> {
    let is_plain = |line: &str| line.chars().all(|c| c == ' ' || c.is_ascii_graphic());
    let fits_block = text.starts_with(|c: char| c.is_ascii_graphic())
        && text.ends_with('\n')
        && !text.lines().last().is_some_and(|line| line.trim().is_empty())
        && text.split('\n').all(is_plain);
    if !fits_block {
        return quoted(text);
    }
    Ok(text.lines().fold("|".to_owned(), |block, line| block + "\n      " + line))
}

/// A JSON string is a YAML string too, but for a few characters that YAML forbids or takes for line breaks.
fn quoted(text: &str) -> Result<String> {
    let mut escaped = String::new();
    for c in serde_json::to_string(text)?.chars() {
        if c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    Ok(escaped)
}
