//! Converts between the text of a number and its value.
//!
//! A decimal is kept as a whole number of *units* of its last decimal place, so that all arithmetic
//! is exact. With two places, `9.99` is 999 units. A whole number is a decimal with no places.

/// Writes a number with exactly `places` decimal places: -5 units with two places are `-0.05`.
pub fn format_decimal(units: i128, places: u32) -> String {
    let places = places as usize;
    let mut text = format!("{:0width$}", units.unsigned_abs(), width = places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    if units < 0 {
        text.insert(0, '-');
    }
    text
}

/// Reads a number that has at most `places` decimal places, and returns its units. With two places,
/// `0.5` is 50, and `0.555` is `None`. A number beyond 128 bits is `None` too.
pub fn parse_decimal(word: &[u8], places: u32) -> Option<i128> {
    let word = str::from_utf8(word).ok()?;
    if places == 0 {
        return word.parse().ok();
    }
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let places = places as usize;
    if !whole.ends_with(|last: char| last.is_ascii_digit()) || fraction.len() > places {
        return None;
    }
    format!("{whole}{fraction:0<places$}").parse().ok()
}

/// The most decimal places that a spec can have, because 10^39 does not fit in 128 bits.
const MAX_PLACES: u32 = 38;

/// A number that compares by value, however many places it was written with. Units alone cannot do
/// that: `2` has fewer of them than `0.9`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NumberValue {
    whole: i128,
    /// The units of what follows the point, with [`MAX_PLACES`] places and the number's sign.
    fraction: i128,
}

impl NumberValue {
    pub fn parse(word: &[u8]) -> Option<Self> {
        let word = str::from_utf8(word).ok()?;
        let Some((whole, digits)) = word.split_once('.') else {
            return Some(Self { whole: word.parse().ok()?, fraction: 0 });
        };
        let sign = if whole.starts_with('-') { "-" } else { "" };
        let fraction = parse_decimal(format!("{sign}0.{digits}").as_bytes(), MAX_PLACES)?;
        Some(Self { whole: whole.parse().ok()?, fraction })
    }

    /// The one spelling that all equal numbers share: `+0.50` becomes `0.5`, and `-0.0` becomes `0`.
    pub fn shortest_text(&self) -> String {
        if self.fraction == 0 {
            return self.whole.to_string();
        }
        let sign = if self.fraction < 0 { "-" } else { "" };
        let fraction = format_decimal(self.fraction.abs(), MAX_PLACES);
        format!("{sign}{}{}", self.whole.unsigned_abs(), fraction.trim_matches('0'))
    }
}
