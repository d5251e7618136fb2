//! Wall, water and dry ground.

use crate::read;
use crate::solve::{dry_cells, Cells};
use anyhow::Result;
use frontier_judge::kit::picture::{Figure, Ink, Picture};

pub fn flood(text: &str) -> Result<Picture> {
    let mut ground = Cells::default();
    read::map(&mut text.into(), |row| ground.push_row(row, read::WALL))?;
    let dry = dry_cells(ground.clone());
    let ink = |row, column| match (ground.contains((row, column)), dry.contains((row, column))) {
        (false, _) => Ink::Wall,
        (true, false) => Ink::Water,
        (true, true) => Ink::Plain,
    };
    Ok(Picture::new(format!("Dry cells: {}", dry.count())).with([Figure::grid(
        ground.size(),
        ink,
        &[],
        &[],
    )]))
}
