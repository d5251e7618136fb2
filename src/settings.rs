//! The settings by which a solution is judged: its limits, how its output is compared with the
//! answer, and any checker or interactor.
//!
//! Each setting is both a key of `problem.toml` and a flag, so [`Settings`] is read by serde and by
//! clap. A setting that is not given is `None`, and [`Settings::with_defaults_from`] fills it in from a weaker
//! source. From the strongest to the weakest, the sources are the flags, a mode's table in
//! `problem.toml`, the top of that file, and another tool's files.

mod tool_comparison;

pub use tool_comparison::ToolComparison;

use crate::process::Limits;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The largest input that the judge generates or passes on. It is also the most that solutions on
/// the `frontier` library read.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;
pub const DEFAULT_TIME_LIMIT_MS: u32 = 2000;
pub const DEFAULT_MEMORY_LIMIT_MB: u32 = 256;

// This struct has no doc comment, because clap would show it as the help of each command that takes
// these flags. The fields' doc comments are the help of the flags.
#[derive(Clone, Default, Deserialize, Serialize, clap::Args)]
#[serde(deny_unknown_fields)]
#[command(next_help_heading = "Settings (also keys of a problem's problem.toml)")]
pub struct Settings {
    /// The limit on CPU time, in milliseconds [default: 2000]
    #[arg(long, value_name = "N")]
    pub time_limit_ms: Option<NonZeroU32>,
    /// The limit on resident memory, in MiB [default: 256]
    #[arg(long, value_name = "N")]
    pub memory_limit_mb: Option<NonZeroU32>,
    /// The limit on the size of the output, in MiB [default: 64]
    #[arg(long, value_name = "N")]
    pub output_limit_mb: Option<NonZeroU32>,
    /// How the output is compared with the expected answer [default: lines]
    #[arg(long, value_name = "HOW")]
    pub compare: Option<Compare>,
    /// Ignore the difference between capitals and small letters, so that `Yes` matches `YES`
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub ignore_case: Option<bool>,
    /// Accept a number whose absolute or relative error is at most E, such as 1e-6
    #[arg(long, value_name = "E")]
    pub float_tolerance: Option<Tolerance>,
    /// A program or source file that decides whether an output is right, for problems with several
    /// right answers. In a clone of Frontier's repository, `kit` means the problem's kit.rs
    #[arg(long, value_name = "FILE")]
    pub checker: Option<RefereeSource>,
    /// Mark the problem as interactive, so that its cases are not run without an interactor
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub interactive: Option<bool>,
    /// A program or source file that talks with the solution of an interactive problem, and judges
    /// it. In a clone of Frontier's repository, `kit` means the problem's kit.rs
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<RefereeSource>,
    /// The convention that the checker and the interactor follow [default: testlib]
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<Protocol>,
    /// With `--protocol kattis`: how many runs of the solution the checker or the interactor may
    /// ask for on one case [default: 2]
    #[arg(long, value_name = "N")]
    pub validation_passes: Option<NonZeroU32>,
    /// With `--protocol kattis`: further arguments for the checker or the interactor, separated by
    /// spaces
    #[arg(long, value_name = "WORDS")]
    pub output_validator_args: Option<String>,
    /// The solution reads a file of this name instead of standard input
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<PlainName>,
    /// The solution writes a file of this name instead of standard output
    #[arg(long, value_name = "NAME")]
    pub output_file: Option<PlainName>,
    /// Another tool's way to compare. It comes only from that tool's files, and is neither a key
    /// nor a flag.
    #[serde(skip)]
    #[arg(skip)]
    pub tool_comparison: Option<ToolComparison>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// Line by line, ignoring white space at the end of a line and empty lines at the end
    #[default]
    Lines,
    /// Word by word, with any white space between the words
    Tokens,
    /// Any output passes, for a problem with several right answers and no checker
    Any,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// That of testlib.h: the checker gets INPUT OUTPUT ANSWER, and exits with 0 to accept
    #[default]
    Testlib,
    /// That of a Kattis output validator, which exits with 42 to accept and with 43 to reject
    Kattis,
}

/// The value of `checker` or `interactor`: a program's path, or the word `kit` for the problem's
/// kit.
#[derive(Clone, Deserialize, Serialize)]
pub struct RefereeSource(pub PathBuf);

impl RefereeSource {
    pub fn is_kit(&self) -> bool {
        self.0.as_os_str() == "kit"
    }
}

impl From<OsString> for RefereeSource {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

/// The largest error that a number in an output may have. It is finite, and not negative.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        if value.is_finite() && value >= 0.0 {
            Ok(Self(value))
        } else {
            Err("a tolerance is a number from 0 up, such as 1e-6")
        }
    }
}

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Text that is no number gets the same message as a number that is no tolerance.
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// The name of a file, such as `input.txt`, which cannot lead to another folder on any system.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct PlainName(pub String);

impl TryFrom<String> for PlainName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_forbidden = |c: char| c.is_control() || "/\\:".contains(c);
        let is_plain = !["", ".", ".."].contains(&name.as_str())
            && !name.contains(is_forbidden)
            && name.len() < 256;
        if is_plain {
            Ok(Self(name))
        } else {
            Err("expected a plain name such as input.txt, with no folder")
        }
    }
}

impl FromStr for PlainName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl Settings {
    /// These settings, with those of `others` filled in where these have none.
    pub fn with_defaults_from(&self, others: &Self) -> Self {
        let own = self.clone();
        let mut others = others.clone();
        // Another tool's rule is a whole comparison, so any setting about comparing replaces it.
        if self.says_how_to_compare() {
            others.tool_comparison = None;
        }
        // With `interactive = false`, one mode of an interactive problem can be a plain one.
        if self.interactive == Some(false) {
            others.interactor = None;
        }
        Self {
            tool_comparison: own.tool_comparison.or(others.tool_comparison),
            time_limit_ms: own.time_limit_ms.or(others.time_limit_ms),
            memory_limit_mb: own.memory_limit_mb.or(others.memory_limit_mb),
            output_limit_mb: own.output_limit_mb.or(others.output_limit_mb),
            compare: own.compare.or(others.compare),
            ignore_case: own.ignore_case.or(others.ignore_case),
            float_tolerance: own.float_tolerance.or(others.float_tolerance),
            checker: own.checker.or(others.checker),
            interactive: own.interactive.or(others.interactive),
            interactor: own.interactor.or(others.interactor),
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

    /// Takes the paths of the checker and the interactor as relative to `folder`.
    pub fn with_paths_from(mut self, folder: &Path) -> Self {
        for helper in [&mut self.checker, &mut self.interactor].into_iter().flatten() {
            if !helper.is_kit() {
                helper.0 = folder.join(&helper.0);
            }
        }
        self
    }

    /// The limits for one run of the solution, with defaults for those that are not set.
    pub fn limits(&self) -> Limits {
        let time_ms = self.time_limit_ms.map_or(DEFAULT_TIME_LIMIT_MS, NonZeroU32::get);
        let memory_mb = self.memory_limit_mb.map_or(DEFAULT_MEMORY_LIMIT_MB, NonZeroU32::get);
        let mut limits = Limits::new(time_ms, memory_mb);
        if let Some(output_mb) = self.output_limit_mb {
            limits.output_mib = output_mb.get().into();
        }
        limits
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some() || self.interactive == Some(true)
    }

    /// Whether the problem is interactive and has no interactor, so that its cases cannot be run.
    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive() && self.interactor.is_none()
    }

    pub fn follows_kattis(&self) -> bool {
        self.protocol == Some(Protocol::Kattis)
    }

    /// Whether the solution uses a named file instead of standard input or standard output.
    pub fn uses_named_files(&self) -> bool {
        self.input_file.is_some() || self.output_file.is_some()
    }

    /// If two settings contradict each other, the key to blame and the reason.
    pub fn conflict(&self) -> Option<(&'static str, &'static str)> {
        if self.interactor.is_none() || !self.uses_named_files() {
            return None;
        }
        let key = if self.input_file.is_some() { "input_file" } else { "output_file" };
        Some((key, "a solution that talks with an interactor has no input or output file"))
    }

    /// The flags that give these settings, such as `--time-limit-ms=1000`.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for (key, value) in toml::Table::try_from(self).unwrap_or_default() {
            let text = match value {
                // A flag's value has no TOML quotes around it.
                toml::Value::String(text) => text,
                other => other.to_string(),
            };
            flags.push(format!("--{}={text}", key.replace('_', "-")));
        }
        flags
    }
}
