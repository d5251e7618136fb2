//! Shows where an output first differs from its answer, in a few lines however large both are:
//!
//! ```text
//! line 4 differs (- expected, + printed):
//!      2 | b
//!      3 | c
//! -    4 | d
//! +    4 | X
//!      5 | e
//! ```

use super::compare::{Comparison, tokens};
use crate::cases::encoding::lines;
use crate::text::printable;
use similar::{Algorithm, ChangeTag, capture_diff_slices};

/// How many equal lines are shown before the first difference.
const LINES_BEFORE: usize = 2;
/// How many lines of each text the diff algorithm gets.
const LINES_COMPARED: usize = 40;
const MAX_ROWS: usize = 10;
/// The `-` rows and the `+` rows each have this limit, so a long run of one never hides the other.
const MAX_ROWS_PER_SIGN: usize = MAX_ROWS / 3;
/// How many characters of a line are shown.
const WIDTH: usize = 100;

/// The diff for a comparison by lines. `at` is the index of the first line that differs.
pub fn of_lines(answer: &[u8], output: &[u8], at: usize, comparison: Comparison) -> Vec<String> {
    let first = at.saturating_sub(LINES_BEFORE);
    let window = |text| lines(text).skip(first).take(LINES_COMPARED).collect::<Vec<_>>();
    let expected = window(answer);
    let mut actual = window(output);
    // The diff algorithm compares bytes. Lines that the settings count as equal are made identical,
    // or it would show them as changes.
    for (expected, actual) in expected.iter().zip(&mut actual) {
        if comparison.same_line(expected, actual) {
            *actual = expected;
        }
    }
    let hidden_in_first_difference = match (expected.get(at - first), actual.get(at - first)) {
        (Some(expected), Some(actual)) => {
            let common_length = expected.iter().zip(*actual).take_while(|(a, b)| a == b).count();
            bytes_to_hide(&expected[..common_length])
        }
        _ => 0,
    };

    let mut shown = vec![format!("line {} differs (- expected, + printed):", at + 1)];
    let operations = capture_diff_slices(Algorithm::Myers, &expected, &actual);
    let changes =
        operations.iter().flat_map(|operation| operation.iter_changes(&expected, &actual));
    let mut removed = 0;
    let mut added = 0;
    for change in changes {
        let (sign, is_within_limit) = match change.tag() {
            ChangeTag::Delete => {
                removed += 1;
                ('-', removed <= MAX_ROWS_PER_SIGN)
            }
            ChangeTag::Insert => {
                added += 1;
                ('+', added <= MAX_ROWS_PER_SIGN)
            }
            // Some changed lines have been left out, so the diff ends with their block.
            ChangeTag::Equal if removed.max(added) > MAX_ROWS_PER_SIGN => break,
            ChangeTag::Equal => (' ', true),
        };
        if is_within_limit && shown.len() <= MAX_ROWS {
            let index = first + change.old_index().or(change.new_index()).unwrap_or(0);
            let hidden = if index == at { hidden_in_first_difference } else { 0 };
            shown.push(row(sign, index + 1, change.value(), hidden));
        }
    }
    shown
}

/// The diff for a comparison by tokens. `at` is the index of the first token that differs. That
/// token may be on different lines in the two texts, so each row has its own line number.
pub fn of_tokens(answer: &[u8], output: &[u8], at: usize) -> Vec<String> {
    vec![
        format!("token {} differs (- expected, + printed):", at + 1),
        row_of_token('-', answer, at),
        row_of_token('+', output, at),
    ]
}

/// The row for the line of `text` that holds the token with this index.
fn row_of_token(sign: char, text: &[u8], index: usize) -> String {
    let Some(token) = tokens(text).nth(index) else {
        return format!("{sign}      | (nothing more)");
    };
    // The token is a slice of the text, so the difference of their addresses is its offset.
    let (before, rest) = text.split_at(token.as_ptr().addr() - text.as_ptr().addr());
    let is_line_break = |&byte: &u8| byte == b'\n';
    let line_number = before.split(is_line_break).count();
    let line_start = before.rsplit(is_line_break).next().unwrap_or_default();
    let line_end = rest.split(is_line_break).next().unwrap_or_default();
    let line = [line_start, line_end.trim_ascii_end()].concat();
    row(sign, line_number, &line, bytes_to_hide(line_start))
}

/// One row of a diff. Dots take the place of the first `hidden` bytes of the line.
fn row(sign: char, line_number: usize, line: &[u8], hidden: usize) -> String {
    let dots = if hidden > 0 { "..." } else { "" };
    let text = printable(line.get(hidden..).unwrap_or_default(), WIDTH);
    format!("{sign} {line_number:>4} | {dots}{text}")
}

/// How many bytes to skip at the start of a long line, so that its difference comes into view.
/// `before_difference` is the line up to there, and about half a row of it stays.
fn bytes_to_hide(before_difference: &[u8]) -> usize {
    let limit = before_difference.len().saturating_sub(WIDTH / 2);
    // The cut must not split a character. In UTF-8, a byte `10xxxxxx` continues one.
    let starts_character = |byte: &u8| byte & 0b1100_0000 != 0b1000_0000;
    before_difference[..limit].iter().rposition(starts_character).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_shows_the_lines_around_the_first_difference() {
        let shown = of_lines(b"a\nb\nc\nd\ne\n", b"a\nb\nc\nX\ne\n", 3, Comparison::default());
        let expected = ["     2 | b", "     3 | c", "-    4 | d", "+    4 | X", "     5 | e"];
        assert_eq!(shown[0], "line 4 differs (- expected, + printed):");
        assert_eq!(shown[1..], expected);
    }

    #[test]
    fn it_stays_short_and_shows_both_sides() {
        let shown = of_lines(
            "a\n".repeat(999).as_bytes(),
            "b\n".repeat(999).as_bytes(),
            0,
            Comparison::default(),
        );
        assert_eq!(shown[3..], ["-    3 | a", "+    1 | b", "+    2 | b", "+    3 | b"]);

        let long = |end| "左".repeat(9999) + end;
        let shown = of_lines(long("L").as_bytes(), long("R").as_bytes(), 0, Comparison::default());
        assert_eq!(shown[2], format!("+    1 | ...{}R", "左".repeat(17)));
    }
}
