//! Reads the YAML of a suite, which looks like this:
//!
//! ```yaml
//! type: Batch
//! timelimit: 2s
//! match: Lines
//! cases:
//!   - name: sample1
//!     in: "1 2\n"
//!     out: "3\n"
//! extend: []
//! ```

use super::extend::ExtendItem;
use crate::settings::{Compare, Settings, ToolComparison};
use crate::text::display_path;
use anyhow::{Result, anyhow};
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;
use yaml_serde::with::singleton_map;

#[derive(Deserialize)]
#[serde(expecting = "a suite, which starts with `type: Batch`")]
pub struct SuiteFile {
    #[serde(rename = "type")]
    kind: Kind,
    pub timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    pub rule: Option<Match>,
    cases: Option<Vec<InlineCase>>,
    extend: Option<Vec<ExtendItem>>,
}

#[derive(Deserialize, PartialEq)]
enum Kind {
    Batch,
    Interactive,
    Unsubmittable,
}

/// A case whose text is in the suite itself.
#[derive(Deserialize)]
pub struct InlineCase {
    pub name: Option<String>,
    #[serde(rename = "in")]
    pub input: String,
    pub out: Option<String>,
    pub timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    pub rule: Option<Match>,
}

/// The value of `match`, which says how an output is compared with the answer.
#[derive(Deserialize)]
pub enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float { relative_error: Option<f64>, absolute_error: Option<f64> },
    Checker(IgnoredAny),
}

/// The value of `timelimit`, such as `2s 500ms`.
pub struct TimeLimit(Duration);

impl SuiteFile {
    /// `path` is where the text comes from, for error messages.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        yaml_serde::from_str(text).map_err(|error| {
            let line = error.location().map_or(1, |location| location.line());
            anyhow!("{}:{line}: {error}", display_path(path))
        })
    }

    pub fn is_interactive(&self) -> bool {
        self.kind == Kind::Interactive
    }

    pub fn inline_cases(&self) -> &[InlineCase] {
        self.cases.as_deref().unwrap_or_default()
    }

    pub fn extend_items(&self) -> &[ExtendItem] {
        self.extend.as_deref().unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for TimeLimit {
    /// This is written out because the YAML parser adds the value's line only to an error that
    /// comes from a visitor.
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

/// What a `timelimit` and a `match` set, in a suite, a case or an item of `extend`.
pub fn settings_of(timelimit: &Option<TimeLimit>, rule: &Option<Match>) -> Settings {
    let milliseconds = |limit: &TimeLimit| u32::try_from(limit.0.as_millis()).unwrap_or(u32::MAX);
    let time_limit_ms = timelimit.as_ref().map(milliseconds).and_then(NonZeroU32::new);
    let mut settings = Settings { time_limit_ms, ..Settings::default() };
    match rule {
        None => {}
        Some(Match::SplitWhitespace) => settings.compare = Some(Compare::Tokens),
        Some(Match::Exact) => settings.tool_comparison = Some(ToolComparison::Exact),
        Some(Match::Lines) => settings.tool_comparison = Some(ToolComparison::Lines),
        Some(Match::Checker(_)) => settings.tool_comparison = Some(ToolComparison::Checker),
        Some(Match::Float { relative_error, absolute_error }) => {
            let absolute = absolute_error.unwrap_or(0.0);
            let relative = relative_error.unwrap_or(0.0);
            settings.tool_comparison = Some(ToolComparison::Float { absolute, relative });
        }
    }
    settings
}
