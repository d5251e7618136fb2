//! A maze as a plain list of cells, for the brute force and the checker.

use crate::read::Format;
use anyhow::Result;

/// Cells are numbered in reading order.
pub struct Maze {
    pub is_open: Vec<bool>,
    pub columns: usize,
    pub start: usize,
    pub goal: usize,
}

impl Maze {
    pub fn read(text: &str, format: Format) -> Result<Self> {
        let (mut is_open, mut columns) = (Vec::new(), 0);
        let (start, goal) = format(&mut text.into(), &mut |row, wall| {
            is_open.extend(row.iter().map(|&cell| cell != wall));
            columns = row.len();
        })?;
        let [start, goal] = [start, goal].map(|(row, column)| row * columns + column);
        Ok(Self { is_open, columns, start, goal })
    }

    pub fn row_and_column(&self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The open cell to which the move `U`, `D`, `L` or `R` leads, if there is one.
    pub fn step(&self, from: usize, letter: char) -> Option<usize> {
        let column = from % self.columns;
        let to = match letter {
            'U' if from >= self.columns => from - self.columns,
            'D' => from + self.columns,
            'L' if column > 0 => from - 1,
            'R' if column + 1 < self.columns => from + 1,
            _ => return None,
        };
        self.is_open.get(to)?.then_some(to)
    }

    /// The moves among `order` that are possible from a cell, each with where it leads.
    pub fn exits(&self, from: usize, order: [char; 4]) -> impl Iterator<Item = (char, usize)> + '_ {
        order.into_iter().filter_map(move |letter| Some((letter, self.step(from, letter)?)))
    }
}
