//! Two of the problems as a Rust user would solve them, with the pathfinding crate.

use anyhow::{Context, Result};
use pathfinding::prelude::{astar, bfs, dijkstra_all};
use std::io::{self, BufWriter, Write};

pub const GOAL: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

pub fn answer(problem: &str) -> Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut out = BufWriter::new(io::stdout().lock());
    if problem == "maze" { labyrinth(&input, &mut out) } else { eight_puzzle(&input, &mut out) }
}

fn neighbours(at: usize, rows: usize, columns: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (at / columns, at % columns);
    let moves = [
        (row > 0, at.wrapping_sub(columns)),
        (row + 1 < rows, at + columns),
        (column > 0, at.wrapping_sub(1)),
        (column + 1 < columns, at + 1),
    ];
    moves.into_iter().filter_map(|(is_inside, next)| is_inside.then_some(next))
}

/// The boards that are one move away.
pub fn slides<const CELLS: usize>(
    board: [u8; CELLS],
    side: usize,
) -> impl Iterator<Item = [u8; CELLS]> {
    let blank = board.iter().position(|&tile| tile == 0).expect("a board has a blank");
    neighbours(blank, side, side).map(move |cell| {
        let mut next = board;
        next.swap(blank, cell);
        next
    })
}

fn labyrinth(input: &str, out: &mut impl Write) -> Result<()> {
    let rows: Vec<_> = input.lines().skip(1).map(str::as_bytes).collect();
    let (cells, columns) = (rows.concat(), rows[0].len());
    let start = cells.iter().position(|&cell| cell == b'A').context("no start")?;
    let open_neighbours =
        |&at: &usize| neighbours(at, rows.len(), columns).filter(|&next| cells[next] != b'#');
    let Some(route) = bfs(&start, open_neighbours, |&at| cells[at] == b'B') else {
        return Ok(writeln!(out, "NO")?);
    };
    let letter = |step: &[usize]| {
        [['U', 'D'], ['L', 'R']][usize::from(step[0].abs_diff(step[1]) == 1)]
            [usize::from(step[0] < step[1])]
    };
    Ok(writeln!(
        out,
        "YES\n{}\n{}",
        route.len() - 1,
        route.windows(2).map(letter).collect::<String>()
    )?)
}

/// A* for one board, and one search out of the goal for many.
fn eight_puzzle(input: &str, out: &mut impl Write) -> Result<()> {
    let tiles: Vec<_> =
        input.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let moves = |&board: &[u8; 9]| slides(board, 3).map(|next| (next, 1));
    if let [board] = tiles.as_chunks().0 {
        let away = |(cell, &tile): (usize, &u8)| {
            let home = usize::from(tile).checked_sub(1)?;
            Some((cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3))
        };
        let found = astar(
            board,
            moves,
            |board| board.iter().enumerate().filter_map(away).sum(),
            |&board| board == GOAL,
        );
        return Ok(writeln!(out, "{}", found.context("unsolvable")?.1)?);
    }
    let distances = dijkstra_all(&GOAL, moves);
    for board in tiles.as_chunks().0 {
        writeln!(out, "{}", distances.get(board).map_or(0, |&(_, distance)| distance))?;
    }
    Ok(())
}
