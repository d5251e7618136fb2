//! Writes the recorded searches as one HTML file, with the script `player.js` that plays them.
//!
//! A kit's texts go only between tags, and are escaped there. The JSON for the script holds only
//! numbers, so no text of a kit's can end up as code.

use super::search::{Change, Container, MAX_STEPS, Search};
use super::{Recorder, TooLarge};
use crate::kit::Result;
use crate::kit::picture::svg::{escaped, palette_style};
use anyhow::{Context, bail, ensure};
use std::collections::HashMap;

/// The largest page. It leaves space within 3 MB for the comment that `judge show` puts in front.
pub(super) const MAX_BYTES: usize = 2_999_000;

impl Recorder {
    /// The page, with about as many steps of each search as fit in `MAX_BYTES`.
    pub(in crate::kit) fn to_html(&self) -> Result<String> {
        ensure!(!self.searches.is_empty(), "the `steps` function recorded no search");
        let mut most_steps = MAX_STEPS;
        loop {
            let page = self.page(most_steps)?;
            if page.len() <= MAX_BYTES {
                return Ok(page);
            }
            if most_steps == 0 {
                bail!(TooLarge("up to 3 MB, and the last step alone takes more".into()));
            }
            // The size is nearly in proportion to the steps, so with a margin the next try fits.
            let share = 0.97 * MAX_BYTES as f64 / page.len() as f64;
            let longest = self.searches.iter().map(|search| search.steps.len()).max().unwrap_or(0);
            most_steps = (share * most_steps.min(longest) as f64) as usize;
        }
    }

    /// The page with at most `most_steps` steps of each search before its end.
    fn page(&self, most_steps: usize) -> Result<String> {
        let title = escaped(if self.title.is_empty() { "A search" } else { &self.title });
        let notes = escaped(&self.notes.join(" "));
        let palette = palette_style();
        let style = include_str!("player.css");
        let script = include_str!("player.js");
        let controls = include_str!("controls.html");
        let mut searches = String::new();
        let mut listings = String::new();
        for search in &self.searches {
            searches += &search_section(search, most_steps)?;
            listings += &code_section(search);
        }
        Ok(format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{palette}
{style}</style>
</head>
<body>
<h1>{title}</h1>
<p class="notes">{notes} <span class="keys">The arrow keys step, and the space bar plays.</span></p>
{controls}<main>
{searches}{listings}</main>
<script type="module">
{script}</script>
</body>
</html>
"#
        ))
    }
}

/// The part of the page that shows one search. `player.js` fills its empty elements.
fn search_section(search: &Search, most_steps: usize) -> Result<String> {
    let title = escaped(&search.title);
    let container = match search.container {
        Container::Queue => "queue",
        Container::Stack => "stack",
    };
    let (width, height) = search.scene.background.size;
    let background = &search.scene.background.svg;
    let mut texts = Texts::default();
    let data = data_as_json(search, most_steps, &mut texts)?;
    let texts = texts.lines.join("\n");
    Ok(format!(
        r#"<section class="search" data-container="{container}">
<h2>{title}</h2>
<svg class="scene" viewBox="0 0 {width:.0} {height:.0}" width="{width:.0}" height="{height:.0}" role="img" aria-label="The state of the search">{background}</svg>
<p class="sentence" aria-live="polite"></p>
<div class="status"><h3></h3><p class="counts"></p></div>
<ol class="waiting-states"></ol>
<div class="texts" hidden>{texts}</div>
<script type="application/json">{data}</script>
</section>
"#
    ))
}

fn code_section(search: &Search) -> String {
    let title = escaped(&search.title);
    let mut items = String::new();
    for line in &search.code.lines {
        // The style indents each line, so that the rest of a wrapped line stays indented too.
        let indentation = line.len() - line.trim_start().len();
        let text = escaped(line.trim_start());
        items += &format!("<li style=\"--indentation:{indentation}\">{text}</li>\n");
    }
    format!(
        "<section class=\"code\">\n<h3>{title}: the code</h3>\n<ol>\n{items}</ol>\n</section>\n"
    )
}

/// A search as the `Recording` that `player.js` describes. Its texts are added to `texts`.
fn data_as_json(search: &Search, most_steps: usize, texts: &mut Texts) -> Result<String> {
    let end = search.end.as_ref().context("a search was recorded without `finish`")?;
    let kept = &search.steps[..search.steps.len().min(most_steps)];
    let left_out = search.step_count - kept.len();

    let mut steps = Vec::new();
    for step in kept {
        let line = search.code.line_with(step.line_text)?;
        steps.push(step_as_json(Some(line), &step.sentence, &step.changes, texts));
    }
    if left_out == 0 {
        steps.push(step_as_json(None, &end.sentence, &end.changes, texts));
    } else {
        // The changes of the missing steps are lost, so the last step draws the whole scene anew.
        steps.push(step_as_json(None, &end.sentence, &search.final_state(), texts));
    }
    let steps = steps.join(",\n");

    let places = search.scene.places.iter().map(|(x, y)| format!("[{x:.0},{y:.0}]"));
    let places = places.collect::<Vec<_>>().join(",");
    let Search { visited, waiting, most_waiting, .. } = search;
    Ok(format!(
        r#"{{"leftOut":{left_out},"end":{{"visited":{visited},"waiting":{waiting},"mostWaiting":{most_waiting}}},
"places":[{places}],
"steps":[{steps}]}}"#
    ))
}

/// A step as a JSON list: the line of code or -1, the sentence's number, and then its changes. Each
/// change is a list that starts with its kind, as `CHANGE` in `player.js` numbers them.
///
/// So `[2,7,[0,5,1],[4]]` highlights line 2, says text 7, marks place 5 as visited, and pops a state.
fn step_as_json(
    line: Option<usize>,
    sentence: &str,
    changes: &[Change],
    texts: &mut Texts,
) -> String {
    let line = line.map_or("-1".into(), |line| line.to_string());
    let mut json = format!("[{line},{}", texts.number_of(sentence));
    for change in changes {
        json += &match change {
            Change::Mark { place, mark } => format!(",[0,{place},{}]", *mark as u8),
            Change::Label { place, text } => format!(",[1,{place},{}]", texts.number_of(text)),
            Change::Outline { place } => format!(",[2,{place}]"),
            Change::Push { state } => format!(",[3,{}]", texts.number_of(state)),
            Change::Pop => ",[4]".into(),
            Change::Answer => ",[5]".into(),
        };
    }
    json + "]"
}

/// The distinct texts of a search. Most sentences and labels come many times, so the page holds each
/// once, and the steps name it by its number.
#[derive(Default)]
struct Texts {
    /// The escaped texts, by number. Escaping removes line breaks, so each text is one line.
    lines: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Texts {
    fn number_of(&mut self, text: &str) -> usize {
        if let Some(&number) = self.numbers.get(text) {
            return number;
        }
        self.numbers.insert(text.to_owned(), self.lines.len());
        self.lines.push(escaped(text));
        self.lines.len() - 1
    }
}
