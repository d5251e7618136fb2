//! Pictures for `judge show`.
//!
//! A [`Picture`] is lines of text with [`Figure`]s below them. A figure has two *forms*: characters
//! for the terminal, and shapes for an SVG file. [`Figure::grid`] draws both at once. For any other
//! figure, [`Figure::put`] writes the terminal form, and methods such as [`Figure::disc`] draw the
//! SVG form. A kit names no colours: it gives each part an [`Ink`].
//!
//! ```
//! use frontier_judge::kit::picture::{Figure, Ink, Picture};
//!
//! let ink = |row, column| if (row, column) == (0, 1) { Ink::Wall } else { Ink::Plain };
//! let maze = Figure::grid((2, 2), ink, &[((0, 0), 'S', Ink::Given)], &[(0, 0), (1, 0), (1, 1)]);
//! let picture = Picture::new("Two moves").with([maze]);
//! ```

mod grid;
mod route;
pub(super) mod svg;
mod terminal;

use std::collections::BTreeMap;

/// A row and a column, counted from 0, in a grid or among a figure's characters.
pub type Cell = (usize, usize);
/// A position in a figure's SVG form, as pixels from the left and from the top.
pub type Point = (f64, f64);

/// What a part of a picture stands for. That decides its colour, and its characters in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ink {
    /// Open ground, and ordinary text.
    Plain,
    /// Dark squares, and lines that stay in the background.
    Faint,
    /// What blocks the way.
    Wall,
    /// What has been reached or filled.
    Water,
    /// What the input gave.
    Given,
    /// What the solver found.
    Found,
}

/// Lines of text, each with a row of figures below it that wraps to the page.
#[must_use]
pub struct Picture {
    /// There is always at least one.
    sections: Vec<Section>,
}

/// A line of text, and the figures below it.
struct Section {
    heading: String,
    figures: Vec<Figure>,
}

impl Picture {
    /// A line of text, with no figures yet.
    pub fn new(heading: impl Into<String>) -> Self {
        Self { sections: vec![Section { heading: heading.into(), figures: Vec::new() }] }
    }

    /// Adds figures below the last line of text.
    pub fn with(mut self, figures: impl IntoIterator<Item = Figure>) -> Self {
        self.sections.last_mut().expect("`new` made one").figures.extend(figures);
        self
    }

    /// Adds the first dozen of `total` figures, and a line that counts the rest.
    pub fn with_first(self, figures: impl IntoIterator<Item = Figure>, total: u64) -> Self {
        const MAX_FIGURES: usize = 12;
        let left_out = total.saturating_sub(MAX_FIGURES as u64);
        self.with(figures.into_iter().take(MAX_FIGURES)).with_count_of_rest(left_out, "")
    }

    /// Draws the first four of an input's cases, and adds a line that counts the rest.
    pub fn of_cases<T>(cases: &[T], draw: impl FnMut(&T) -> Self) -> Self {
        const MAX_CASES: usize = 4;
        if cases.is_empty() {
            return Self::new("The input has no cases");
        }
        let pictures = cases.iter().take(MAX_CASES).map(draw);
        let sections = pictures.flat_map(|picture| picture.sections).collect();
        let left_out = cases.len().saturating_sub(MAX_CASES) as u64;
        Self { sections }.with_count_of_rest(left_out, " in the input")
    }

    /// Adds a line such as "… and 3 more", followed by `suffix`, unless nothing was left out.
    fn with_count_of_rest(mut self, left_out: u64, suffix: &str) -> Self {
        if left_out > 0 {
            let heading = format!("… and {left_out} more{suffix}");
            self.sections.push(Section { heading, figures: Vec::new() });
        }
        self
    }
}

/// One drawing, with a terminal form and an SVG form. If one form is left empty, the figure does not
/// appear in that form of the picture.
#[derive(Default)]
#[must_use]
pub struct Figure {
    caption: String,
    /// The terminal form, apart from the grid.
    characters: BTreeMap<Cell, (char, Ink)>,
    /// A grid is turned into characters only once the terminal's width is known.
    grid: Option<grid::Grid>,
    /// The width and the height of the SVG form.
    pub(super) size: Point,
    /// The elements of the SVG form.
    pub(super) svg: String,
}

impl Figure {
    /// An empty figure, with a width and height in pixels for its SVG form.
    pub fn new(width: f64, height: f64) -> Self {
        Self { size: (width, height), ..Self::default() }
    }

    /// Sets the text below the figure.
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Writes in the terminal form, over what is there. Each character takes one column.
    pub fn put(&mut self, (row, column): Cell, text: &str, ink: Ink) {
        for (index, character) in text.chars().enumerate() {
            self.characters.insert((row, column + index), (character, ink));
        }
    }
}
