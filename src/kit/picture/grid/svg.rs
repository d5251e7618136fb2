//! A grid's SVG form: one path for each ink, and then the route and the labels on top.

use super::{Grid, INKS, Shares, scale_note};
use crate::kit::picture::route::offset;
use crate::kit::picture::{Cell, Figure, Ink, Point};

/// An SVG has at most this many squares a side, which keeps it under 5 MB.
const MAX_SQUARES: usize = 1000;
/// The greatest length of a grid's longer side.
const MAX_PIXELS: f64 = 728.0;
/// The least length of a grid's shorter side.
const MIN_PIXELS: f64 = 16.0;
const MAX_SQUARE_PIXELS: f64 = 21.0;

impl Grid {
    /// A figure that holds only the SVG form of this grid.
    pub(super) fn svg_form(&self) -> Figure {
        let scale = self.rows.max(self.columns).div_ceil(MAX_SQUARES);
        let rows = self.rows.div_ceil(scale);
        let columns = self.columns.div_ceil(scale);
        let side = square_side(rows.max(columns));
        // Squares are stretched where a long, thin grid would be a hairline.
        let square_width = side.max(MIN_PIXELS / columns as f64);
        let square_height = side.max(MIN_PIXELS / rows as f64);

        let mut figure = Figure::new(square_width * columns as f64, square_height * rows as f64);
        if scale > 1 {
            figure.size.1 += 20.0;
            figure.label((90.0, figure.size.1 - 6.0), &scale_note(scale), 12.0, Ink::Plain);
        }

        // Within this group, the unit of length is one square.
        figure.svg += &format!(r#"<g transform="scale({square_width:.4} {square_height:.4})">"#);
        self.draw_squares(&mut figure, (rows, columns), scale);
        if let Some(start) = self.route.start(scale) {
            let path = route_path(start, self.route.crossings(scale));
            figure.stroke(&path, Ink::Found, (1.5 / side).max(0.25));
        }
        figure.svg += "</g>";

        self.draw_labels(&mut figure, (square_width, square_height), scale);
        figure
    }

    /// Draws a plain background of `rows` by `columns` squares, and the other inks over it.
    fn draw_squares(&self, figure: &mut Figure, (rows, columns): Cell, scale: usize) {
        figure.svg += &format!(
            r#"<rect class="Plain" width="{columns}" height="{rows}" fill="currentColor"/>"#
        );
        let squares: Vec<Ink> = (0..rows * columns)
            .map(|at| ink_of_square(self.shares((at / columns, at % columns), scale)))
            .collect();
        for ink in INKS {
            if ink != Ink::Plain && squares.contains(&ink) {
                let path = ink_path(&squares, columns, ink);
                figure.svg +=
                    &format!(r#"<path class="{ink:?}" d="{path}" stroke="currentColor"/>"#);
            }
        }
    }

    fn draw_labels(&self, figure: &mut Figure, (square_width, square_height): Point, scale: usize) {
        for &((row, column), label, ink) in &self.labels {
            let x = ((column / scale) as f64 + 0.5) * square_width;
            let y = ((row / scale) as f64 + 0.5) * square_height;
            let mut background = self.inks[row * self.columns + column];
            if ink == Ink::Given {
                figure.disc((x, y), MAX_SQUARE_PIXELS * 0.47, ink);
                background = ink;
            }
            // A symbol needs a larger font to look as large as a letter.
            let font_size = if label.is_ascii() { 13.0 } else { 19.0 };
            figure.label((x, y), &label.to_string(), font_size, background);
        }
    }
}

/// The side of a square in pixels, in a grid whose longer side has `count` squares. It is a whole
/// number unless the squares are tiny, when rounding down would shrink the grid too much.
fn square_side(count: usize) -> f64 {
    let side = (MAX_PIXELS / count as f64).min(MAX_SQUARE_PIXELS);
    if side > 4.0 { side.floor() } else { side }
}

fn ink_of_square(shares: Shares) -> Ink {
    match shares.commonest() {
        // A thin wall must not vanish.
        Ink::Plain if shares.of(Ink::Wall) > 0.0 => Ink::Faint,
        ink => ink,
    }
}

/// A path that covers the squares of `ink` when it is stroked one square thick. It runs along the
/// middle of each row, where `m3 0h2` skips three squares and draws two.
fn ink_path(squares: &[Ink], columns: usize, ink: Ink) -> String {
    let mut path = String::new();
    for (row, inks) in squares.chunks(columns).enumerate() {
        path += &format!("M0 {row}.5");
        let mut skipped = 0;
        for run in inks.chunk_by(|a, b| (*a == ink) == (*b == ink)) {
            if run[0] == ink {
                path += &format!("m{skipped} 0h{}", run.len());
            } else {
                skipped = run.len();
            }
        }
    }
    path
}

/// A path through the middles of a route's squares, with one command for each straight stretch.
fn route_path((row, column): Cell, crossings: impl Iterator<Item = (Cell, Cell)>) -> String {
    let mut path = format!("M{column}.5 {row}.5");
    let mut steps = crossings.map(|(from, to)| offset(from, to)).peekable();
    while let Some(step) = steps.next() {
        let mut length = 1;
        while steps.next_if_eq(&step).is_some() {
            length += 1;
        }
        path += &match step {
            (0, across) => format!("h{}", across * length),
            (down, _) => format!("v{}", down * length),
        };
    }
    path
}
