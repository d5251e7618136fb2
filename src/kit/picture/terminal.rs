//! The terminal form: characters that say all there is to say, and colour on top.

use super::{Figure, Ink, Picture};
use anstyle::{AnsiColor, Style};

const GAP: usize = 3;

type Line = Vec<(char, Ink)>;
const BLANK: (char, Ink) = (' ', Ink::Plain);

impl Picture {
    /// With colour codes, in lines of at most `width` columns where the figures allow.
    pub(in crate::kit) fn to_text(&self, width: usize) -> String {
        let mut paragraphs = Vec::new();
        for (heading, figures) in &self.sections {
            paragraphs.push(coloured(&plain(heading)));
            let mut band: Vec<Line> = Vec::new();
            for block in
                figures.iter().map(|figure| block(figure, width)).filter(|block| !block.is_empty())
            {
                if !band.is_empty() && widest(&band) + GAP + widest(&block) > width {
                    paragraphs.push(band.drain(..).map(|line| coloured(&line)).collect());
                }
                let left = if band.is_empty() { 0 } else { widest(&band) + GAP };
                band.resize(band.len().max(block.len()), Line::new());
                for (line, part) in band.iter_mut().zip(block) {
                    line.resize(left, BLANK);
                    line.extend(part);
                }
            }
            paragraphs.extend(
                (!band.is_empty()).then(|| band.iter().map(|line| coloured(line)).collect()),
            );
        }
        paragraphs.join("\n")
    }
}

fn widest(lines: &[Line]) -> usize {
    lines.iter().map(Vec::len).max().unwrap_or(0)
}

fn plain(text: &str) -> Line {
    text.chars().map(|c| (c, Ink::Plain)).collect()
}

fn block(figure: &Figure, width: usize) -> Vec<Line> {
    let grid = figure.grid.as_ref().map(|grid| grid.in_characters(width).characters);
    let mut lines = Vec::new();
    for (&(row, column), &character) in grid.iter().flatten().chain(&figure.characters) {
        lines.resize(lines.len().max(row + 1), Line::new());
        let line = &mut lines[row];
        line.resize(line.len().max(column + 1), BLANK);
        line[column] = character;
    }
    lines.extend((!lines.is_empty() && !figure.caption.is_empty()).then(|| plain(&figure.caption)));
    lines
}

fn coloured(line: &[(char, Ink)]) -> String {
    let end = line.iter().rposition(|&(c, _)| c != ' ').map_or(0, |last| last + 1);
    let runs = line[..end].chunk_by(|a, b| a.1 == b.1).map(|run| {
        let style = match run[0].1 {
            Ink::Plain | Ink::Wall => Style::new(),
            Ink::Faint => Style::new().dimmed(),
            Ink::Water => AnsiColor::Blue.on_default(),
            Ink::Given => AnsiColor::Yellow.on_default().bold(),
            Ink::Found => AnsiColor::Red.on_default().bold(),
        };
        let text: String = run.iter().map(|&(c, _)| if c.is_control() { ' ' } else { c }).collect();
        format!("{style}{text}{style:#}")
    });
    runs.chain(["\n".into()]).collect()
}
