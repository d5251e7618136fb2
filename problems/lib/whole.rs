//! Whole numbers within a range.

use crate::error::{describe, Error, Result};
use proconio::source::{RuntimeReadable, Source};
use std::fmt::Display;
use std::io::BufRead;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A reader of a whole number: `Whole(name, range)`. A value outside the range is an error, whose
/// message calls the number by that name.
///
/// ```
/// use frontier::{Input, Whole};
///
/// proconio::input! { from Input::from("12"), n: with Whole("N", 1..=9) }
/// let message = r#"expected N, a whole number from 1 to 9, found "12""#;
/// assert_eq!(n.unwrap_err().to_string(), message);
/// ```
pub struct Whole<T>(pub &'static str, pub RangeInclusive<T>);

impl<T: FromStr + PartialOrd + Display> RuntimeReadable for Whole<T> {
    type Output = Result<T>;

    #[inline]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<T> {
        let token = source.next_token();
        match token.map(str::parse) {
            Some(Ok(value)) if self.1.contains(&value) => Ok(value),
            _ => Err(self.refuse(token)),
        }
    }
}

impl<T: Display> Whole<T> {
    /// The error for a `token` that is no number in the range, or for the end of input.
    #[cold]
    fn refuse(&self, token: Option<&str>) -> Error {
        let Self(name, range) = self;
        let what = format!("{name}, a whole number from {} to {}", range.start(), range.end());
        let mut found = describe(token);
        // `Input` leaves a comma in a token only before three digits, as in `100,000`. The advice
        // is given only where the range reaches numbers that long.
        if token.is_some_and(|token| token.contains(',')) && range.end().to_string().len() > 2 {
            found += " (one number or two? drop the comma, or put a space after it)";
        }
        Error::mismatch(what, found)
    }
}
