//! A route through a grid at one byte a step, since a route may have tens of millions of steps.

use super::Cell;

/// How a route gets to one of its cells.
#[derive(Clone, Copy)]
enum Step {
    Up,
    Down,
    Left,
    Right,
    /// The cell is the first, or shares no side with the one before it.
    Jump,
}

#[derive(Default)]
pub(super) struct Route {
    steps: Vec<Step>,
    /// Where each jump lands.
    jump_targets: Vec<Cell>,
}

impl Route {
    pub(super) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut route = Self::default();
        let mut previous = None;
        for cell in cells {
            let step = match previous.map(|previous| offset(previous, cell)) {
                Some((-1, 0)) => Step::Up,
                Some((1, 0)) => Step::Down,
                Some((0, -1)) => Step::Left,
                Some((0, 1)) => Step::Right,
                _ => {
                    route.jump_targets.push(cell);
                    Step::Jump
                }
            };
            route.steps.push(step);
            previous = Some(cell);
        }
        route
    }

    /// The square in which the route starts, where a square is `scale` by `scale` cells. An empty
    /// route has none.
    pub(super) fn start(&self, scale: usize) -> Option<Cell> {
        self.jump_targets.first().map(|(row, column)| (row / scale, column / scale))
    }

    /// The steps that lead from one such square into another, each as those two squares.
    pub(super) fn crossings(&self, scale: usize) -> impl Iterator<Item = (Cell, Cell)> {
        let mut jump_targets = self.jump_targets.iter();
        let mut cell = (0, 0);
        let mut previous_square = None;
        self.steps.iter().filter_map(move |step| {
            let (row, column) = cell;
            cell = match step {
                Step::Up => (row - 1, column),
                Step::Down => (row + 1, column),
                Step::Left => (row, column - 1),
                Step::Right => (row, column + 1),
                Step::Jump => *jump_targets.next()?,
            };
            let to = (cell.0 / scale, cell.1 / scale);
            let from = previous_square.replace(to)?;
            (from != to).then_some((from, to))
        })
    }
}

/// How many rows down and columns to the right `to` lies from `from`.
pub(super) fn offset(from: Cell, to: Cell) -> (i64, i64) {
    (to.0 as i64 - from.0 as i64, to.1 as i64 - from.1 as i64)
}
