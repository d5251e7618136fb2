//! The terminal form of a picture. Its characters alone show everything, and colour only adds to them.

use super::{Figure, Ink, Picture};
use anstyle::{AnsiColor, Style};

/// The number of columns between two figures.
const GAP: usize = 3;

/// One line of the terminal, with an ink for each character.
type Line = Vec<(char, Ink)>;
const BLANK: (char, Ink) = (' ', Ink::Plain);

impl Picture {
    /// The picture as text with colour codes. Figures stand side by side as far as `width` columns
    /// allow. A line is longer than that only if a heading or a single figure is.
    pub(in crate::kit) fn to_text(&self, width: usize) -> String {
        let mut paragraphs: Vec<String> = Vec::new();
        for section in &self.sections {
            paragraphs.push(coloured(&plain(&section.heading)));
            for row in rows_of_figures(&section.figures, width) {
                paragraphs.push(row.iter().map(|line| coloured(line)).collect());
            }
        }
        paragraphs.join("\n")
    }
}

/// Sets the figures side by side, in a new row whenever the next would not fit. It gives each row's lines.
fn rows_of_figures(figures: &[Figure], width: usize) -> Vec<Vec<Line>> {
    let mut rows: Vec<Vec<Line>> = Vec::new();
    for figure in figures {
        let lines = lines_of(figure, width);
        if lines.is_empty() {
            continue;
        }
        match rows.last_mut() {
            Some(row) if widest(row) + GAP + widest(&lines) <= width => append_beside(row, lines),
            _ => rows.push(lines),
        }
    }
    rows
}

/// Puts a figure's lines to the right of those in `row`.
fn append_beside(row: &mut Vec<Line>, figure: Vec<Line>) {
    let left = widest(row) + GAP;
    row.resize(row.len().max(figure.len()), Line::new());
    for (line, part) in row.iter_mut().zip(figure) {
        line.resize(left, BLANK);
        line.extend(part);
    }
}

fn widest(lines: &[Line]) -> usize {
    lines.iter().map(Vec::len).max().unwrap_or(0)
}

fn plain(text: &str) -> Line {
    text.chars().map(|c| (c, Ink::Plain)).collect()
}

/// A figure's grid, with the figure's own characters over it and its caption below. A figure with
/// no terminal form has no lines, and so no caption either.
fn lines_of(figure: &Figure, width: usize) -> Vec<Line> {
    let grid = figure.grid.as_ref().map(|grid| grid.terminal_form(width)).unwrap_or_default();
    let mut lines = Vec::new();
    for (&(row, column), &character) in grid.characters.iter().chain(&figure.characters) {
        lines.resize(lines.len().max(row + 1), Line::new());
        let line = &mut lines[row];
        line.resize(line.len().max(column + 1), BLANK);
        line[column] = character;
    }
    if !lines.is_empty() && !figure.caption.is_empty() {
        lines.push(plain(&figure.caption));
    }
    lines
}

/// A line as text with colour codes and a line break, and without trailing spaces. Control
/// characters become spaces, so that a kit's text cannot disturb the terminal.
fn coloured(line: &[(char, Ink)]) -> String {
    let end = line.iter().rposition(|&(c, _)| c != ' ').map_or(0, |last| last + 1);
    let mut output = String::new();
    for run in line[..end].chunk_by(|(_, ink), (_, next_ink)| ink == next_ink) {
        let (_, ink) = run[0];
        let style = style_of(ink);
        let text: String = run.iter().map(|&(c, _)| if c.is_control() { ' ' } else { c }).collect();
        // `{style:#}` switches the style off again.
        output += &format!("{style}{text}{style:#}");
    }
    output + "\n"
}

fn style_of(ink: Ink) -> Style {
    match ink {
        Ink::Plain | Ink::Wall => Style::new(),
        Ink::Faint => Style::new().dimmed(),
        Ink::Water => AnsiColor::Blue.on_default(),
        Ink::Given => AnsiColor::Yellow.on_default().bold(),
        Ink::Found => AnsiColor::Red.on_default().bold(),
    }
}
