//! Prints a grid as online judges write one. The last row has no line break, since `println!` adds
//! that.

use super::Grid;
use std::fmt::{Display, Formatter, Result};

impl<T> Grid<T> {
    /// Writes what `show` makes of each value, with `gap` between the values of a row.
    fn print<U: Display>(&self, f: &mut Formatter, gap: &str, show: impl Fn(&T) -> U) -> Result {
        for (offset, value) in self.values.iter().enumerate() {
            if offset > 0 {
                f.write_str(if offset % self.columns == 0 { "\n" } else { gap })?;
            }
            // This passes a width such as that of `{grid:3}` on to each value.
            show(value).fmt(f)?;
        }
        Ok(())
    }
}

/// Each byte is a letter, as [`Grid::letters`] reads it.
impl Display for Grid<u8> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.print(f, "", |&byte| char::from(byte))
    }
}

/// Implements `Display` for the grids of each listed type, with `$gap` between the values of a row.
macro_rules! display {
    ($gap:literal, $($Value:ty)*) => {$(
        impl Display for Grid<$Value> {
            fn fmt(&self, f: &mut Formatter) -> Result {
                self.print(f, $gap, |&value| value)
            }
        }
    )*};
}

display!("", char);
display!(" ", i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize f32 f64 bool);
