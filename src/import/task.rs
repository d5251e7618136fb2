//! One problem as Competitive Companion sends it, and the settings that it implies.

use crate::judges::OnlineJudge;
use crate::settings::{PlainName, Settings, Tolerance};
use anyhow::Result;
use serde::Deserialize;
use std::num::NonZeroU32;

/// The tolerance for a problem with inexact answers. Samples do not tell a problem's own tolerance.
/// This is what most problems allow, and under a looser one a wrong answer could pass.
const TOLERANCE: Tolerance = Tolerance(1e-6);
/// An answer with fewer decimals, such as a price, is taken to be exact.
const DECIMALS_OF_INEXACT_ANSWERS: usize = 4;

/// A lower memory limit must be a mistake, since a program that does nothing takes about half of
/// this. Such mistakes happen: the extension sends 2 for some pages that say 2 GB.
const LEAST_MEMORY_LIMIT_MB: u32 = 4;
/// A lower time limit must be a mistake, since it would be used up by starting a process.
const LEAST_TIME_LIMIT_MS: u32 = 10;

/// One problem, in the extension's JSON format.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// The problem's title, such as `C - Sum`.
    pub name: String,
    /// The names of the online judge and the contest, as text for people.
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub url: String,
    #[serde(default)]
    pub interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    input: Option<StreamOrFile>,
    output: Option<StreamOrFile>,
    /// The samples.
    pub tests: Vec<SamplePair>,
    #[serde(default)]
    pub batch: Batch,
}

#[derive(Deserialize)]
pub struct SamplePair {
    pub input: String,
    pub output: String,
}

/// Where a solution reads its input, or writes its output.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StreamOrFile {
    /// `stdin`, `stdout`, `file`, or `regex` for a file whose name fits a pattern.
    #[serde(rename = "type", default)]
    kind: String,
    file_name: Option<String>,
}

/// The tasks that one press of the extension's button sends, such as all those of a contest.
#[derive(Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Task {
    /// How the problem is to be judged, going by its page, its samples and its online judge.
    pub fn settings(&self, judge: Option<&OnlineJudge>) -> Settings {
        let mut settings = possible_limits(self.time_limit, self.memory_limit);
        if self.interactive {
            settings.interactive = Some(true);
            return settings;
        }
        if let Some(judge) = judge {
            let comparison = judge.comparison(self.answers());
            settings.compare = comparison.compare;
            settings.ignore_case = comparison.ignore_case;
        }
        if self.has_inexact_answers() {
            settings.float_tolerance = Some(TOLERANCE);
        }
        // Meta Hacker Cup names its input by a pattern. There the contestant downloads the input
        // and uploads the output, so the solution is free to use the standard streams.
        let is_run_by_contestant = self.input.as_ref().is_some_and(|input| input.kind == "regex");
        if !is_run_by_contestant {
            settings.input_file = self.input.as_ref().and_then(StreamOrFile::plain_file_name);
            settings.output_file = self.output.as_ref().and_then(StreamOrFile::plain_file_name);
        }
        settings
    }

    fn answers(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|sample| sample.output.as_str())
    }

    fn has_inexact_answers(&self) -> bool {
        let words = self.answers().flat_map(str::split_whitespace);
        words.filter_map(count_decimals).any(|decimals| decimals >= DECIMALS_OF_INEXACT_ANSWERS)
    }

    /// The keys for `problem.toml` that say how the problem is judged and where it is submitted.
    pub fn judging_keys(&self, judge: Option<&OnlineJudge>) -> Result<toml::Table> {
        let mut keys = toml::Table::try_from(self.settings(judge))?;
        if let Some(judge) = judge {
            keys.insert("judge".into(), judge.id.as_str().into());
        }
        Ok(keys)
    }

    /// All the keys for `problem.toml`, including the title and the address.
    pub fn problem_toml(&self, judge: Option<&OnlineJudge>) -> Result<toml::Table> {
        let mut keys = self.judging_keys(judge)?;
        keys.insert("title".into(), self.name.as_str().into());
        keys.insert("url".into(), self.url.as_str().into());
        Ok(keys)
    }

    /// A warning for each limit that [`Self::settings`] leaves out because no program could meet
    /// it.
    pub fn warnings_about_limits(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (sent, least, unit, key) in [
            (self.time_limit, LEAST_TIME_LIMIT_MS, "ms", "time_limit_ms"),
            (self.memory_limit, LEAST_MEMORY_LIMIT_MB, "MB", "memory_limit_mb"),
        ] {
            if let Some(limit) = round_up(sent)
                && limit.get() < least
            {
                warnings.push(format!(
                    "no program could meet a limit of {limit} {unit}, so it is left out: \
                     look at the problem's page, and set `{key}` in problem.toml"
                ));
            }
        }
        warnings
    }

    /// The problem's `README.md`: its title, its contest and its address.
    pub fn readme(&self) -> String {
        let is_safe_link = self.url.starts_with("http")
            && self.url.chars().all(|c| c.is_ascii_graphic() && !"<>".contains(c))
            && self.url.contains("://");
        let address =
            if is_safe_link { format!("<{}>", self.url) } else { escape_markdown(&self.url) };
        let heading = format!("# {}", escape_markdown(&self.name));
        let mut paragraphs = vec![heading, escape_markdown(&self.group), address];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n") + "\n"
    }
}

impl StreamOrFile {
    /// `None` for a stream, and for a name that could lead to another folder.
    fn plain_file_name(&self) -> Option<PlainName> {
        if self.kind != "file" {
            return None;
        }
        self.file_name.as_ref()?.parse().ok()
    }
}

/// Settings with the limits that the extension has sent, except any that no program could meet.
pub fn possible_limits(time_ms: Option<f64>, memory_mb: Option<f64>) -> Settings {
    Settings {
        time_limit_ms: round_up(time_ms).filter(|limit| limit.get() >= LEAST_TIME_LIMIT_MS),
        memory_limit_mb: round_up(memory_mb).filter(|limit| limit.get() >= LEAST_MEMORY_LIMIT_MB),
        ..Settings::default()
    }
}

/// A limit of zero or less counts as none.
fn round_up(limit: Option<f64>) -> Option<NonZeroU32> {
    NonZeroU32::new(limit?.ceil() as u32)
}

/// How many digits follow the point, if `word` is a number with a point.
fn count_decimals(word: &str) -> Option<usize> {
    let (_, fraction) = word.split_once('.')?;
    let is_number = word.parse::<f64>().is_ok();
    is_number.then(|| fraction.bytes().take_while(u8::is_ascii_digit).count())
}

/// Makes `text` into one line that Markdown shows as it is.
fn escape_markdown(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars() {
        if c.is_ascii_punctuation() {
            line.push('\\');
        }
        line.push(if c.is_control() { ' ' } else { c });
    }
    line.trim().to_owned()
}
