//! Compares an output with its answer, line by line or token by token.

use crate::cases::encoding::lines;
use crate::settings::{Compare, Settings, Tolerance};

/// Rust's `is_ascii_whitespace` leaves this character out, but C's `isspace` includes it.
const VERTICAL_TAB: u8 = 0x0b;

/// The words of a text, which any amount of white space separates.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte.is_ascii_whitespace() || byte == VERTICAL_TAB)
        .filter(|token| !token.is_empty())
}

/// The settings that decide whether an output matches its answer.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    /// Whether lines or tokens are compared. `Compare::Any` compares tokens.
    pub compare_by: Compare,
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
}

impl Comparison {
    pub fn of(settings: &Settings) -> Self {
        Self {
            compare_by: settings.compare.unwrap_or_default(),
            ignores_case: settings.ignore_case == Some(true),
            tolerance: settings.float_tolerance,
        }
    }

    /// The index of the first line or token that differs, or `None` if the output matches.
    pub fn first_difference(self, answer: &[u8], output: &[u8]) -> Option<usize> {
        match self.compare_by {
            Compare::Lines => {
                first_mismatch(lines(answer), lines(output), |a, b| self.same_line(a, b))
            }
            Compare::Tokens | Compare::Any => {
                first_mismatch(tokens(answer), tokens(output), |a, b| self.same_token(a, b))
            }
        }
    }

    /// Under a tolerance, the lines are also compared word by word. Their spacing still counts:
    /// each single space or tab ends a word, so `1  2` has an empty word and differs from `1 2`.
    pub fn same_line(self, answer: &[u8], output: &[u8]) -> bool {
        if self.same_text(answer, output) {
            return true;
        }
        if self.tolerance.is_none() {
            return false;
        }
        let is_space = |&byte: &u8| byte == b' ' || byte == b'\t';
        first_mismatch(answer.split(is_space), output.split(is_space), |a, b| self.same_token(a, b))
            .is_none()
    }

    fn same_token(self, answer: &[u8], output: &[u8]) -> bool {
        self.same_text(answer, output)
            || self.tolerance.is_some_and(|tolerance| are_close(answer, output, tolerance))
    }

    fn same_text(self, answer: &[u8], output: &[u8]) -> bool {
        answer == output || (self.ignores_case && answer.eq_ignore_ascii_case(output))
    }
}

/// The first index at which two sequences differ, or at which only one of them has ended.
fn first_mismatch<'a>(
    mut answer: impl Iterator<Item = &'a [u8]>,
    mut output: impl Iterator<Item = &'a [u8]>,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<usize> {
    for index in 0.. {
        match (answer.next(), output.next()) {
            (None, None) => break,
            (Some(a), Some(b)) if same(a, b) => {}
            _ => return Some(index),
        }
    }
    None
}

/// Whether two tokens that differ as text are numbers within the tolerance. The tolerance is
/// absolute for an answer between -1 and 1, and relative for any other.
fn are_close(answer: &[u8], output: &[u8], Tolerance(tolerance): Tolerance) -> bool {
    let is_integer = |token: &[u8]| !token.iter().any(|byte| b".eE".contains(byte));
    let Some(expected) = finite_number(answer) else { return false };
    let Some(actual) = finite_number(output) else { return false };
    if is_integer(answer) && is_integer(output) {
        // No tolerance applies to two integers. Only zeros may be spelled differently, because Rust
        // prints a floating-point negative zero as `-0`.
        return expected == 0.0 && actual == 0.0;
    }
    // The epsilon keeps a difference of exactly the tolerance from failing by rounding.
    let allowed = (tolerance + f64::EPSILON) * expected.abs().max(1.0);
    (expected - actual).abs() <= allowed
}

fn finite_number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::encoding::strip_marks;

    fn difference(answer: &str, output: &str, tolerance: Option<f64>) -> Option<usize> {
        let comparison =
            Comparison { tolerance: tolerance.map(Tolerance), ..Comparison::default() };
        comparison.first_difference(strip_marks(answer.as_bytes()), output.as_bytes())
    }

    #[test]
    fn only_the_ends_of_lines_and_files_are_forgiven() {
        assert_eq!(difference("\u{feff}1 2 \r\n\r\n3\r\n\r\n\x1a", "1 2\n\n3", None), None);
        assert_eq!(difference("\n", "", None), None);
        for (output, line) in
            [("\n1 2\n3", 0), ("1  2\n3", 0), ("1 2\n 3", 1), ("1 2", 1), ("1 2\n3\n4", 2)]
        {
            assert_eq!(difference("1 2\n3\n", output, None), Some(line), "{output:?}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_spares_integers() {
        for (answer, output, is_same) in [
            ("0.5", "0.500001", true),
            ("0.5", "0.500002", false),
            ("x 2000000.0", "x 2000001", true),
            ("0", "-0.0", true),
            ("1e9", "1000002000", false),
            ("2000000", "2000001", false),
            ("0.5 0.5", "0.5", false),
            ("0.5", " 0.5", false),
            ("1e308", "inf", false),
            ("yes 1.0", "Yes 1.0", false),
        ] {
            assert_eq!(
                difference(answer, output, Some(1e-6)).is_none(),
                is_same,
                "{answer} {output}"
            );
        }
    }
}
