//! Chessboards with the solver's placements. Closed cells are walls, and given queens are marked.

use crate::read::{self, Cell, CHESSBOARD};
use crate::solve::{count_placements, Board, Placement, PlacementIndex};
use anyhow::Result;
use frontier_judge::kit::picture::{Figure, Ink, Picture};
use itertools::Itertools;

pub fn boards(text: &str) -> Result<Picture> {
    Ok(free_board(read::size_to_list(&mut text.into())?))
}

pub fn first_three(text: &str) -> Result<Picture> {
    Ok(free_board(read::size_to_count(&mut text.into())?))
}

pub fn count(text: &str) -> Result<Picture> {
    let sizes = crate::all_sizes(text)?;
    Ok(Picture::of_cases(&sizes, |&size| free_board(size)))
}

pub fn complete(text: &str) -> Result<Picture> {
    let given = read::queens(&mut text.into())?;
    let placement = Board::free(CHESSBOARD).holding(&given).placements().next();
    let heading = if placement.is_some() { "The first completion" } else { "No placement" };
    Ok(Picture::new(heading).with([chessboard(CHESSBOARD, placement, &given, &[])]))
}

pub fn blocked(text: &str) -> Result<Picture> {
    Ok(holed_board(CHESSBOARD, &read::reserved_cells(&mut text.into())?))
}

pub fn holes(text: &str) -> Result<Picture> {
    let cases = crate::all_holed_boards(text)?;
    Ok(Picture::of_cases(&cases, |(size, holes)| holed_board(*size, holes)))
}

fn free_board(size: usize) -> Picture {
    placements(size, &[], count_placements(size))
}

fn holed_board(size: usize, holes: &[Cell]) -> Picture {
    placements(size, holes, PlacementIndex::new(size).count_avoiding(holes) as u64)
}

fn placements(size: usize, holes: &[Cell], total: u64) -> Picture {
    let found = Board::free(size).avoiding(holes).placements().map(Some);
    let boards =
        found.pad_using(1, |_| None).map(|placement| chessboard(size, placement, &[], holes));
    Picture::new(format!("Placements on {size}×{size}: {total}")).with_first(boards, total)
}

fn chessboard(size: usize, placement: Option<Placement>, given: &[Cell], holes: &[Cell]) -> Figure {
    let ink = |row, column| match (row + column) % 2 {
        _ if holes.contains(&(row, column)) => Ink::Wall,
        0 => Ink::Plain,
        _ => Ink::Faint,
    };
    let found = placement.iter().flat_map(|placement| placement.columns().enumerate());
    let found = found.filter(|cell| !given.contains(cell)).map(|cell| (cell, '♛', Ink::Found));
    let queens = found.chain(given.iter().map(|&cell| (cell, '♕', Ink::Given))).collect_vec();
    Figure::grid((size, size), ink, &queens, &[])
}
