//! A grid's terminal form. A square is two characters wide, which makes it about as wide as it is tall.

use super::{Grid, Shares, scale_note};
use crate::kit::picture::{Cell, Figure, Ink};
use std::collections::BTreeMap;

const MAX_ROWS: usize = 60;

// Each side through which a route leaves or enters a square is one bit.
const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;

/// The character that joins each set of sides, indexed by their bits: `UP | RIGHT` is 9, and `┗`.
const JOINTS: [char; 16] =
    [' ', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];

impl Grid {
    /// A figure that holds only the terminal form of this grid, scaled down to fit `width` columns.
    pub(in crate::kit::picture) fn terminal_form(&self, width: usize) -> Figure {
        let max_columns = (width / 2).max(1);
        let scale = self.columns.div_ceil(max_columns).max(self.rows.div_ceil(MAX_ROWS));
        let rows = self.rows.div_ceil(scale);
        let mut figure = Figure::default();
        for row in 0..rows {
            for column in 0..self.columns.div_ceil(scale) {
                let (text, ink) = text_of_square(self.shares((row, column), scale));
                figure.put((row, 2 * column), text, ink);
            }
        }
        self.put_route(&mut figure, scale);
        for &((row, column), label, ink) in &self.labels {
            figure.put((row / scale, 2 * (column / scale)), &label.to_string(), ink);
        }
        if scale > 1 {
            figure.put((rows, 0), &scale_note(scale), Ink::Faint);
        }
        figure
    }

    /// Writes the route over the squares, in box-drawing characters.
    fn put_route(&self, figure: &mut Figure, scale: usize) {
        let mut sides_by_square: BTreeMap<Cell, usize> = BTreeMap::new();
        for (from, to) in self.route.crossings(scale) {
            *sides_by_square.entry(from).or_default() |= side_towards(from, to);
            *sides_by_square.entry(to).or_default() |= side_towards(to, from);
        }
        for ((row, column), sides) in sides_by_square {
            let second = if sides & RIGHT != 0 { '━' } else { ' ' };
            figure.put((row, 2 * column), &format!("{}{second}", JOINTS[sides]), Ink::Found);
        }
    }
}

/// The side of the square `from` that faces another square, `to`.
fn side_towards(from: Cell, to: Cell) -> usize {
    if to.0 < from.0 {
        UP
    } else if to.0 > from.0 {
        DOWN
    } else if to.1 < from.1 {
        LEFT
    } else {
        RIGHT
    }
}

/// A square's two characters and their ink. The more walls it has, the darker is its shade.
fn text_of_square(shares: Shares) -> (&'static str, Ink) {
    let walls = shares.of(Ink::Wall);
    match shares.without(Ink::Wall).commonest() {
        _ if walls > 0.85 => ("██", Ink::Wall),
        _ if walls > 0.6 => ("▓▓", Ink::Wall),
        Ink::Plain if walls > 0.33 => ("▒▒", Ink::Wall),
        Ink::Plain if walls > 0.0 => ("░░", Ink::Wall),
        Ink::Water if walls > 0.0 => ("░~", Ink::Water),
        Ink::Plain | Ink::Faint | Ink::Wall => ("· ", Ink::Faint),
        Ink::Water => ("~~", Ink::Water),
        Ink::Given => ("()", Ink::Given),
        Ink::Found => ("<>", Ink::Found),
    }
}
