//! Whether an output says the same as its answer.

use crate::cases::encoding::lines;
use crate::settings::{Compare, Settings, Tolerance};

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii_whitespace() || *byte == b'\x0b').filter(|it| !it.is_empty())
}

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub units: Compare,
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
}

impl Comparison {
    pub fn of(settings: &Settings) -> Self {
        Self {
            units: settings.compare.unwrap_or_default(),
            ignores_case: settings.ignore_case == Some(true),
            tolerance: settings.float_tolerance,
        }
    }

    /// The index of the first line or token that differs.
    pub fn first_difference(self, answer: &[u8], output: &[u8]) -> Option<usize> {
        match self.units {
            Compare::Lines => {
                first_mismatch(lines(answer), lines(output), |a, b| self.same_line(a, b))
            }
            Compare::Tokens | Compare::Any => {
                first_mismatch(tokens(answer), tokens(output), |a, b| self.same_token(a, b))
            }
        }
    }

    pub fn same_line(self, answer: &[u8], output: &[u8]) -> bool {
        let is_space = |&byte: &u8| byte == b' ' || byte == b'\t';
        let same = |a: &[u8], b: &[u8]| self.same_token(a, b);
        self.same_text(answer, output)
            || (self.tolerance.is_some()
                && first_mismatch(answer.split(is_space), output.split(is_space), same).is_none())
    }

    fn same_token(self, answer: &[u8], output: &[u8]) -> bool {
        self.same_text(answer, output)
            || self.tolerance.is_some_and(|it| are_close(answer, output, it))
    }

    fn same_text(self, answer: &[u8], output: &[u8]) -> bool {
        answer == output || (self.ignores_case && answer.eq_ignore_ascii_case(output))
    }
}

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

fn are_close(answer: &[u8], output: &[u8], Tolerance(tolerance): Tolerance) -> bool {
    let is_integer = |token: &[u8]| !token.iter().any(|byte| b".eE".contains(byte));
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|x| x.is_finite());
    let (Some(expected), Some(actual)) = (number(answer), number(output)) else { return false };
    if is_integer(answer) && is_integer(output) {
        // Rust prints a negative zero as `-0`. Other integers that differ as text are different.
        return expected == 0.0 && actual == 0.0;
    }
    // The epsilon keeps a difference of exactly the tolerance from failing by rounding.
    let allowed = (tolerance + f64::EPSILON) * expected.abs().max(1.0);
    (expected - actual).abs() <= allowed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::encoding::unwrap_answer;

    fn difference(answer: &str, output: &str, tolerance: Option<f64>) -> Option<usize> {
        let comparison =
            Comparison { tolerance: tolerance.map(Tolerance), ..Comparison::default() };
        comparison.first_difference(unwrap_answer(answer.as_bytes()), output.as_bytes())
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
