//! Tries every permutation of the columns, and keeps those with no two queens on a diagonal.

use crate::read::{self, Cell};
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::sync::OnceLock;

pub const MAX_SIZE: usize = 10;

pub fn boards(text: &str) -> Result<String> {
    let placements = placements(read::size_to_list(&mut text.into())?)?;
    if placements.is_empty() {
        return Ok("no solution\n".into());
    }
    let boards = placements.iter().map(|p| picture(p, "x", |column| format!("{:X}", column + 1)));
    Ok(boards.enumerate().map(|(number, board)| format!("the result:{number}\n{board}")).join(""))
}

pub fn count(text: &str) -> Result<String> {
    let sizes = crate::all_sizes(text)?;
    sizes.into_iter().map(|size| Ok(format!("{}\n", placements(size)?.len()))).collect()
}

pub fn first_three(text: &str) -> Result<String> {
    let placements = placements(read::size_to_count(&mut text.into())?)?;
    let lines = placements.iter().map(|p| p.iter().map(|column| column + 1).join(" ") + "\n");
    Ok(format!("{}{}\n", lines.take(3).join(""), placements.len()))
}

pub fn complete(text: &str) -> Result<String> {
    Ok(match first_holding(&read::queens(&mut text.into())?)? {
        Some(columns) => picture(&columns, ".", |_| "Q".into()),
        None => "no solution\n".into(),
    })
}

pub fn blocked(text: &str) -> Result<String> {
    Ok(format!("{}\n", count_avoiding(8, &read::reserved_cells(&mut text.into())?)?))
}

pub fn holes(text: &str) -> Result<String> {
    let cases = crate::all_holed_boards(text)?;
    cases.iter().map(|(size, holes)| Ok(format!("{}\n", count_avoiding(*size, holes)?))).collect()
}

pub fn first_holding(queens: &[Cell]) -> Result<Option<Vec<usize>>> {
    let holds = |columns: &&Vec<usize>| queens.iter().all(|&(row, column)| columns[row] == column);
    Ok(placements(8)?.iter().find(holds).cloned())
}

pub fn count_avoiding(size: usize, holes: &[Cell]) -> Result<usize> {
    let avoids = |columns: &&Vec<usize>| holes.iter().all(|&(row, column)| columns[row] != column);
    Ok(placements(size)?.iter().filter(avoids).count())
}

/// The column of each row's queen, for every placement in order.
pub fn placements(size: usize) -> Result<&'static [Vec<usize>]> {
    static FOUND: OnceLock<[OnceLock<Vec<Vec<usize>>>; MAX_SIZE + 1]> = OnceLock::new();
    ensure!(size <= MAX_SIZE, "too large for the brute force");
    let is_peaceful = |columns: &Vec<usize>| {
        (0..size).tuple_combinations().all(|(a, b)| columns[a].abs_diff(columns[b]) != b - a)
    };
    let search = || (0..size).permutations(size).filter(is_peaceful).sorted().collect();
    Ok(FOUND.get_or_init(Default::default)[size].get_or_init(search))
}

fn picture(columns: &[usize], empty: &str, queen: fn(usize) -> String) -> String {
    let row = |&at: &usize| empty.repeat(at) + &queen(at) + &empty.repeat(columns.len() - 1 - at);
    columns.iter().map(row).join("\n") + "\n"
}
