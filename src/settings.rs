//! How a mode is judged. Each setting is a key of `problem.toml` and a flag.

mod rule;

pub use rule::Rule;

use crate::process::Limits;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The largest input that the judge makes or passes on. Our own solutions take as much.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;
pub const DEFAULT_TIME_LIMIT_MS: u32 = 2000;
pub const DEFAULT_MEMORY_LIMIT_MB: u32 = 256;

#[derive(Clone, Default, Deserialize, Serialize, clap::Args)]
#[serde(deny_unknown_fields)]
#[command(next_help_heading = "Settings, as in problem.toml")]
pub struct Settings {
    /// The limit on CPU time [default: 2000]
    #[arg(long, value_name = "N")]
    pub time_limit_ms: Option<NonZeroU32>,
    /// The limit on resident memory [default: 256]
    #[arg(long, value_name = "N")]
    pub memory_limit_mb: Option<NonZeroU32>,
    /// The limit on output [default: 64]
    #[arg(long, value_name = "N")]
    pub output_limit_mb: Option<NonZeroU32>,
    /// How an output is held against its answer [default: lines]
    #[arg(long, value_name = "HOW")]
    pub compare: Option<Compare>,
    /// Take `Yes` for `YES`
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub ignore_case: Option<bool>,
    /// How far numbers may differ, absolutely or relative to the answer
    #[arg(long, value_name = "E")]
    pub float_tolerance: Option<Tolerance>,
    /// A program or a source that judges each output, or a problem's `kit`
    #[arg(long, value_name = "FILE")]
    pub checker: Option<Helper>,
    /// The cases are dialogues, which take an interactor
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub interactive: Option<bool>,
    /// A program or a source that talks with the solution, or a problem's `kit`
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<Helper>,
    /// How the checker and the interactor are called [default: testlib]
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<Protocol>,
    /// How many runs of the solution a Kattis validator may ask for on one case [default: 2]
    #[arg(long, value_name = "N")]
    pub validation_passes: Option<NonZeroU32>,
    /// Further arguments for a Kattis validator, with spaces between them
    #[arg(long, value_name = "WORDS")]
    pub output_validator_args: Option<String>,
    /// The solution reads this file, not standard input
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<PlainName>,
    /// The solution writes this file, not standard output
    #[arg(long, value_name = "NAME")]
    pub output_file: Option<PlainName>,
    /// Another tool's way to compare, which is neither a key nor a flag.
    #[serde(skip)]
    #[arg(skip)]
    pub rule: Option<Rule>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// Line by line, but for white space at their ends
    #[default]
    Lines,
    /// Any white space separates
    Tokens,
    /// Several answers are right, and there is no checker
    Any,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// A checker or an interactor: `kit`, or a file.
#[derive(Clone, Deserialize, Serialize)]
pub struct Helper(pub PathBuf);

impl Helper {
    pub fn is_kit(&self) -> bool {
        self.0.as_os_str() == "kit"
    }
}

impl From<OsString> for Helper {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        let is_valid = value.is_finite() && value >= 0.0;
        is_valid.then_some(Self(value)).ok_or("a tolerance is a number from 0 up, such as 1e-6")
    }
}

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// A file's name that leads to no other folder.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct PlainName(pub String);

impl TryFrom<String> for PlainName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_odd = |c: char| c.is_control() || "/\\:".contains(c);
        let is_plain =
            !["", ".", ".."].contains(&&*name) && !name.contains(is_odd) && name.len() < 256;
        is_plain
            .then_some(Self(name))
            .ok_or("a plain name is wanted, such as input.txt, with no folder")
    }
}

impl FromStr for PlainName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl Settings {
    /// These, with `others` for what they leave open.
    pub fn over(&self, others: &Self) -> Self {
        let own = self.clone();
        let others = others.clone();
        Self {
            rule: own.rule.or(others.rule.filter(|_| !self.says_how_to_compare())),
            time_limit_ms: own.time_limit_ms.or(others.time_limit_ms),
            memory_limit_mb: own.memory_limit_mb.or(others.memory_limit_mb),
            output_limit_mb: own.output_limit_mb.or(others.output_limit_mb),
            compare: own.compare.or(others.compare),
            ignore_case: own.ignore_case.or(others.ignore_case),
            float_tolerance: own.float_tolerance.or(others.float_tolerance),
            checker: own.checker.or(others.checker),
            interactive: own.interactive.or(others.interactive),
            // A mode of an interactive problem may be a plain one.
            interactor: own
                .interactor
                .or(others.interactor.filter(|_| own.interactive != Some(false))),
            protocol: own.protocol.or(others.protocol),
            validation_passes: own.validation_passes.or(others.validation_passes),
            output_validator_args: own.output_validator_args.or(others.output_validator_args),
            input_file: own.input_file.or(others.input_file),
            output_file: own.output_file.or(others.output_file),
        }
    }

    fn says_how_to_compare(&self) -> bool {
        self.compare.is_some()
            || self.ignore_case.is_some()
            || self.float_tolerance.is_some()
            || self.checker.is_some()
    }

    /// With the helpers' paths taken from `folder`.
    pub fn rooted(mut self, folder: &Path) -> Self {
        for helper in [&mut self.checker, &mut self.interactor].into_iter().flatten() {
            if !helper.is_kit() {
                helper.0 = folder.join(&helper.0);
            }
        }
        self
    }

    pub fn limits(&self) -> Limits {
        let or = |limit: Option<NonZeroU32>, default| limit.map_or(default, NonZeroU32::get);
        let limits = Limits::new(
            or(self.time_limit_ms, DEFAULT_TIME_LIMIT_MS),
            or(self.memory_limit_mb, DEFAULT_MEMORY_LIMIT_MB),
        );
        Limits {
            output_mib: self.output_limit_mb.map_or(limits.output_mib, |it| it.get().into()),
            ..limits
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some() || self.interactive == Some(true)
    }

    /// Its cases are dialogues, and nothing can hold them.
    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive() && self.interactor.is_none()
    }

    pub fn follows_kattis(&self) -> bool {
        self.protocol == Some(Protocol::Kattis)
    }

    pub fn has_files(&self) -> bool {
        self.input_file.is_some() || self.output_file.is_some()
    }

    /// A key that contradicts another, and why.
    pub fn conflict(&self) -> Option<(&'static str, &'static str)> {
        let key = if self.input_file.is_some() { "input_file" } else { "output_file" };
        (self.interactor.is_some() && self.has_files()).then_some((
            key,
            "a solution that talks with an interactor has no input or output file",
        ))
    }

    /// The flags that set them.
    pub fn flags(&self) -> Vec<String> {
        let flag = |(key, value): (String, toml::Value)| {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            format!("--{}={value}", key.replace('_', "-"))
        };
        toml::Table::try_from(self).unwrap_or_default().into_iter().map(flag).collect()
    }
}
