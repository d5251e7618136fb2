//! Random mazes in each input format, from a single cell to 150 on a side.

use frontier_judge::kit::Rng;
use itertools::Itertools;

pub fn corners(rng: &mut Rng, size: usize) -> String {
    let has_size_line = size < 5 || rng.u8(..8) > 0;
    let (rows, columns) = if has_size_line { sides(rng, size) } else { (5, 5) };
    let cells = cells(rng, (rows, columns), [(0, 0), (rows - 1, columns - 1)], ['0', '1']);
    let size_line = if has_size_line { format!("{rows} {columns}\n") } else { String::new() };
    size_line + &lay_out(&cells, if rng.bool() { " " } else { "" })
}

pub fn labyrinth(rng: &mut Rng, size: usize) -> String {
    let (rows, columns) = match sides(rng, size) {
        (1, 1) => (1, 2),
        sides => sides,
    };
    let start = rng.usize(..rows * columns);
    let goal = (start + rng.usize(1..rows * columns)) % (rows * columns);
    let [start, goal] = [start, goal].map(|cell| (cell / columns, cell % columns));
    let mut cells = cells(rng, (rows, columns), [start, goal], ['.', '#']);
    cells[start.0][start.1] = 'A';
    cells[goal.0][goal.1] = 'B';
    format!("{rows} {columns}\n{}", lay_out(&cells, ""))
}

pub fn start_goal(rng: &mut Rng, size: usize) -> String {
    let (rows, columns) = sides(rng, size);
    let ends = [(); 2].map(|()| (rng.usize(..rows), rng.usize(..columns)));
    let cells = cells(rng, (rows, columns), ends, ['.', '#']);
    let [start, goal] = ends.map(|(row, column)| format!("{} {}", row + 1, column + 1));
    format!("{rows} {columns}\n{start}\n{goal}\n{}", lay_out(&cells, ""))
}

fn sides(rng: &mut Rng, size: usize) -> (usize, usize) {
    let longest = size + size / 2;
    [(); 2].map(|()| rng.usize(1..=longest).max(rng.usize(1..=longest))).into()
}

fn cells(
    rng: &mut Rng,
    (rows, columns): (usize, usize),
    ends: [(usize, usize); 2],
    [floor, wall]: [char; 2],
) -> Vec<Vec<char>> {
    // Past about 41 walls in 100 a large maze falls apart, so most stay below that.
    let wall_percent = if rng.u8(..8) > 0 { rng.u8(..=40) } else { rng.u8(..=100) };
    // Left to chance, the start or the goal would too often be a wall, or shut in.
    let clearing = if rng.u8(..8) > 0 { 1 + rows.min(columns) / 16 } else { 0 };
    let mut cell = |row: usize, column: usize| {
        let is_cleared =
            ends.iter().any(|end| row.abs_diff(end.0) + column.abs_diff(end.1) < clearing);
        if is_cleared || rng.u8(..100) >= wall_percent {
            floor
        } else {
            wall
        }
    };
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}

fn lay_out(cells: &[Vec<char>], gap: &str) -> String {
    cells.iter().map(|row| row.iter().join(gap) + "\n").collect()
}
