//! The input format: a size, then rows of wall and ground.

use frontier::{Input, Result, Size};

pub const WALL: u8 = b'*';
pub const GROUND: u8 = b'0';

/// Hands `each_row` the map's rows, from the top.
pub fn map(input: &mut Input, mut each_row: impl FnMut(&[u8])) -> Result {
    Size::read(input)?.read_rows(input, &[WALL, GROUND], |row| {
        each_row(row);
        Ok(())
    })
}
