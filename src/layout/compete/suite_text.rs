//! Writes the YAML of a suite. It is put together as text, so that a new suite looks like one that
//! cargo-compete has written, and so that a changed one keeps its comments, which no YAML crate does.

use super::extend::{USUAL_ANSWERS, USUAL_INPUTS};
use super::suite_file::SuiteFile;
use crate::import::Task;
use crate::text::{display_path, without_byte_order_mark};
use anyhow::{Result, bail};
use std::path::Path;
use std::time::Duration;

/// The text of the suite at `path` for a problem that is being imported.
pub fn for_task(path: &Path, task: &Task) -> Result<String> {
    let settings = task.settings(None);
    let time_limit = match settings.time_limit_ms {
        Some(milliseconds) => {
            let duration = Duration::from_millis(milliseconds.get().into());
            humantime::format_duration(duration).to_string()
        }
        None => "~".into(),
    };
    if task.interactive {
        return Ok(format!("---\ntype: Interactive\ntimelimit: {time_limit}\n"));
    }
    let rule = match settings.float_tolerance {
        Some(tolerance) => {
            let error = tolerance.0;
            format!("\n  Float:\n    relative_error: {error:e}\n    absolute_error: {error:e}")
        }
        None => " Lines".into(),
    };
    let mut cases = String::new();
    for (number, sample) in (1..).zip(&task.tests) {
        let input = yaml_string(&sample.input)?;
        let answer = yaml_string(&sample.output)?;
        cases += &format!("\n  - name: sample{number}\n    in: {input}\n    out: {answer}");
    }
    let cases = if cases.is_empty() { " []" } else { &cases };
    batch_suite(path, &time_limit, &rule, cases)
}

/// The text of a suite at `path` that has no cases yet.
pub fn empty(path: &Path) -> Result<String> {
    batch_suite(path, "2s", " Lines", " []")
}

/// `rule` and `cases` follow a colon, so each starts with a space or a line break.
fn batch_suite(path: &Path, time_limit: &str, rule: &str, cases: &str) -> Result<String> {
    let item = usual_extend_item(path)?;
    Ok(format!(
        "---\ntype: Batch\ntimelimit: {time_limit}\nmatch:{rule}\n\ncases:{cases}\n\nextend:\n{item}"
    ))
}

/// The item of `extend` that `cargo compete new` gives the suite at `path`.
fn usual_extend_item(path: &Path) -> Result<String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let folder = serde_json::to_string(&format!("./{stem}"))?;
    Ok(format!(
        "  - type: Text\n    path: {folder}\n    in: {USUAL_INPUTS}\n    out: {USUAL_ANSWERS}\n"
    ))
}

/// The `text` of the suite at `path`, with the usual item added to its `extend`. `suite` is what
/// that text says.
///
/// Lines are only added at the end. Whether they need an `extend:` before them depends on the rest
/// of the file, so both ways are tried, and the result is parsed to see that it is right.
pub fn with_usual_extend_item(path: &Path, text: &str, suite: &SuiteFile) -> Result<String> {
    let item = usual_extend_item(path)?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let missing_line_end = if text.ends_with('\n') { "" } else { line_end };
    let append = |start: &str, lines: &str| {
        format!("{start}{missing_line_end}{}", lines.replace('\n', line_end))
    };

    let without_empty_list: String =
        text.split_inclusive('\n').filter(|line| line.trim_end() != "extend: []").collect();
    let with_new_list = append(&without_empty_list, &format!("extend:\n{item}"));
    let with_longer_list = append(text, &item);
    for candidate in [with_new_list, with_longer_list] {
        if let Ok(changed) = SuiteFile::parse(path, without_byte_order_mark(&candidate))
            && changed.extend_items().len() == suite.extend_items().len() + 1
            && case_texts(&changed).eq(case_texts(suite))
        {
            return Ok(candidate);
        }
    }
    bail!(
        "cannot add a case to {}: put these lines under its `extend:`\n{item}",
        display_path(path)
    )
}

/// The input and the answer of each inline case. Their ends are trimmed, because a file that lacked
/// its last line break gets one, and so may its last answer.
fn case_texts(suite: &SuiteFile) -> impl Iterator<Item = (&str, Option<&str>)> {
    let cases = suite.inline_cases().iter();
    cases.map(|case| (case.input.trim_end(), case.out.as_deref().map(str::trim_end)))
}

/// `text` as the value of a case's `in` or `out`. That is a block of lines after `|` if YAML would
/// read it back exactly, and otherwise a string in quotes.
fn yaml_string(text: &str) -> Result<String> {
    // A block loses spaces at its start and blank lines at its end, and always ends with a line break.
    let fits_block = text.starts_with(|c: char| c.is_ascii_graphic())
        && text.ends_with('\n')
        && !text.lines().last().is_some_and(|line| line.trim().is_empty())
        && text.chars().all(|c| c == ' ' || c == '\n' || c.is_ascii_graphic());
    if !fits_block {
        return quoted(text);
    }
    let mut block = "|".to_owned();
    for line in text.lines() {
        block += "\n      ";
        block += line;
    }
    Ok(block)
}

/// A JSON string is a YAML string too, once we have escaped the few characters that YAML forbids or
/// takes for line breaks.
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
