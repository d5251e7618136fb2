//! Grids of any size, in both forms of a figure.
//!
//! A grid is drawn as *squares*. In a small grid each cell is one square. A large grid is scaled
//! down: each square then stands for `scale` by `scale` cells, and shows what most of them hold.

mod svg;
mod terminal;

use super::route::Route;
use super::{Cell, Figure, Ink};

/// Every ink, in the order of the enum.
const INKS: [Ink; 6] = [Ink::Plain, Ink::Faint, Ink::Wall, Ink::Water, Ink::Given, Ink::Found];

/// What a figure keeps of a grid, so that it can be drawn at any scale.
pub(super) struct Grid {
    rows: usize,
    columns: usize,
    /// Each cell's ink, row by row.
    inks: Vec<Ink>,
    labels: Vec<(Cell, char, Ink)>,
    route: Route,
}

impl Figure {
    /// A grid of `(rows, columns)` cells, with at least one row and one column.
    ///
    /// - `ink(row, column)` gives each cell's colour.
    /// - `labels` puts a character on some cells. A label of [`Ink::Given`] stands on a disc.
    /// - `route` is drawn as a line, and may be empty. Each of its cells is next to the one before.
    pub fn grid(
        size: Cell,
        ink: impl Fn(usize, usize) -> Ink,
        labels: &[(Cell, char, Ink)],
        route: &[Cell],
    ) -> Self {
        Self::grid_along(size, ink, labels, route.iter().copied())
    }

    /// As [`grid`](Self::grid), for a route too long to collect. It keeps one byte for each step.
    pub fn grid_along(
        (rows, columns): Cell,
        ink: impl Fn(usize, usize) -> Ink,
        labels: &[(Cell, char, Ink)],
        route: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let inks = (0..rows * columns).map(|at| ink(at / columns, at % columns)).collect();
        let grid = Grid { rows, columns, inks, labels: labels.to_vec(), route: Route::new(route) };
        let svg_form = grid.svg_form();
        Self { grid: Some(grid), ..svg_form }
    }
}

impl Grid {
    /// How the cells of the square at `(row, column)` are divided among the inks.
    fn shares(&self, (row, column): Cell, scale: usize) -> Shares {
        let mut counts = [0.0; INKS.len()];
        for cells in self.inks.chunks(self.columns).skip(row * scale).take(scale) {
            for &ink in cells.iter().skip(column * scale).take(scale) {
                counts[ink as usize] += 1.0;
            }
        }
        let total: f64 = counts.iter().sum();
        Shares(counts.map(|count| count / total))
    }
}

/// For each of `INKS`, the fraction of a square's cells that have it.
#[derive(Clone, Copy)]
struct Shares([f64; INKS.len()]);

impl Shares {
    fn of(self, ink: Ink) -> f64 {
        self.0[ink as usize]
    }

    /// The same shares, but with none for `ink`.
    fn without(mut self, ink: Ink) -> Self {
        self.0[ink as usize] = 0.0;
        self
    }

    /// The ink with the largest share. Of several, it is the last in `INKS`.
    fn commonest(self) -> Ink {
        INKS.into_iter().max_by(|&a, &b| self.of(a).total_cmp(&self.of(b))).unwrap_or(Ink::Plain)
    }
}

/// The line below a grid that has been scaled down.
fn scale_note(scale: usize) -> String {
    format!("(a square is {scale}×{scale} cells)")
}
