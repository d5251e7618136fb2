//! One problem as Competitive Companion sends it, and the settings that it implies.

use crate::judges::Judge;
use crate::settings::{PlainName, Settings, Tolerance};
use anyhow::Result;
use serde::Deserialize;
use std::num::NonZeroU32;

/// What most problems allow. Samples do not tell a problem's own tolerance, and under a looser one
/// a wrong answer would pass.
const TOLERANCE: Tolerance = Tolerance(1e-6);
/// An answer with fewer decimals, such as a price, is taken to be exact.
const DECIMALS_OF_INEXACT_ANSWERS: usize = 4;

/// A program that does nothing takes about half of this, and the extension sends 2 for some pages
/// that say 2 GB.
const LEAST_MEMORY_LIMIT_MB: u32 = 4;
/// Below this, the time is that of starting a process.
const LEAST_TIME_LIMIT_MS: u32 = 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub url: String,
    #[serde(default)]
    pub interactive: bool,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    input: Option<Medium>,
    output: Option<Medium>,
    pub tests: Vec<SamplePair>,
    #[serde(default)]
    pub batch: Batch,
}

#[derive(Deserialize)]
pub struct SamplePair {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Medium {
    #[serde(rename = "type", default)]
    kind: String,
    file_name: Option<String>,
}

#[derive(Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Task {
    pub fn settings(&self, judge: Option<&Judge>) -> Settings {
        let limits = possible_limits(self.time_limit, self.memory_limit);
        if self.interactive {
            return Settings { interactive: Some(true), ..limits };
        }
        // Meta Hacker Cup names its input by a pattern. There the contestant downloads the input and
        // uploads the output, so the solution is free to use the standard streams.
        let is_run_by_contestant = self.input.as_ref().is_some_and(|it| it.kind == "regex");
        let file = |channel: &Option<Medium>| -> Option<PlainName> {
            let medium =
                channel.as_ref().filter(|it| it.kind == "file" && !is_run_by_contestant)?;
            medium.file_name.as_ref()?.parse().ok()
        };
        let answers = || self.tests.iter().map(|test| &test.output);
        let words = answers().flat_map(|answer| answer.split_whitespace());
        let comparison = judge.map(|judge| judge.comparison(answers())).unwrap_or_default();
        let is_inexact =
            words.filter_map(fraction_digits).any(|digits| digits >= DECIMALS_OF_INEXACT_ANSWERS);
        Settings {
            compare: comparison.compare,
            ignore_case: comparison.ignore_case,
            float_tolerance: is_inexact.then_some(TOLERANCE),
            input_file: file(&self.input),
            output_file: file(&self.output),
            ..limits
        }
    }

    /// The keys for `problem.toml`, but for the title and the address.
    pub fn choices(&self, judge: Option<&Judge>) -> Result<toml::Table> {
        let mut choices = toml::Table::try_from(self.settings(judge))?;
        choices.extend(judge.map(|judge| ("judge".into(), judge.id.as_str().into())));
        Ok(choices)
    }

    /// All the keys for `problem.toml`.
    pub fn config(&self, judge: Option<&Judge>) -> Result<toml::Table> {
        let mut config = self.choices(judge)?;
        config.insert("title".into(), self.name.as_str().into());
        config.insert("url".into(), self.url.as_str().into());
        Ok(config)
    }

    /// A warning for each limit that `settings` leaves out, because no program could meet it.
    pub fn impossible_limits(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (sent, least, unit, key) in [
            (self.time_limit, LEAST_TIME_LIMIT_MS, "ms", "time_limit_ms"),
            (self.memory_limit, LEAST_MEMORY_LIMIT_MB, "MB", "memory_limit_mb"),
        ] {
            if let Some(sent) = whole(sent).filter(|it| it.get() < least) {
                warnings.push(format!(
                    "no program could meet a limit of {sent} {unit}, so it is left out: \
                     look at the problem's page, and set `{key}` in problem.toml"
                ));
            }
        }
        warnings
    }

    pub fn readme(&self) -> String {
        let is_link = self.url.starts_with("http")
            && self.url.chars().all(|c| c.is_ascii_graphic() && !"<>".contains(c))
            && self.url.contains("://");
        let address = if is_link { format!("<{}>", self.url) } else { markdown_text(&self.url) };
        let paragraphs =
            [format!("# {}", markdown_text(&self.name)), markdown_text(&self.group), address];
        paragraphs.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
            + "\n"
    }
}

/// The limits that the extension has sent, in ms and MB, but for any that no program could meet.
pub fn possible_limits(time: Option<f64>, memory: Option<f64>) -> Settings {
    Settings {
        time_limit_ms: whole(time).filter(|it| it.get() >= LEAST_TIME_LIMIT_MS),
        memory_limit_mb: whole(memory).filter(|it| it.get() >= LEAST_MEMORY_LIMIT_MB),
        ..Settings::default()
    }
}

fn whole(limit: Option<f64>) -> Option<NonZeroU32> {
    NonZeroU32::new(limit?.ceil() as u32)
}

fn fraction_digits(word: &str) -> Option<usize> {
    let (_, fraction) = word.split_once('.').filter(|_| word.parse::<f64>().is_ok())?;
    Some(fraction.bytes().take_while(u8::is_ascii_digit).count())
}

/// One line that Markdown shows as it is.
fn markdown_text(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_control() => " ".to_owned(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect::<String>().trim().to_owned()
}
