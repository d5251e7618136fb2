//! A few lines that show where an output leaves its answer, however large both are.

use super::compare::{Comparison, tokens};
use crate::cases::encoding::lines;
use crate::text::printable;
use similar::{Algorithm, ChangeTag, capture_diff_slices};

const LINES_BEFORE: usize = 2;
const LINES_COMPARED: usize = 40;
const LINES_SHOWN: usize = 10;
const WIDTH: usize = 100;

/// `at` is the index of the first line that differs.
pub fn of_lines(answer: &[u8], output: &[u8], at: usize, comparison: Comparison) -> Vec<String> {
    let first = at.saturating_sub(LINES_BEFORE);
    let window = |text| lines(text).skip(first).take(LINES_COMPARED).collect::<Vec<_>>();
    let (expected, mut actual) = (window(answer), window(output));
    for (expected, actual) in expected.iter().zip(&mut actual) {
        if comparison.same_line(expected, actual) {
            *actual = expected;
        }
    }
    let hidden = match (expected.get(at - first), actual.get(at - first)) {
        (Some(expected), Some(actual)) => bytes_to_hide(expected, actual),
        _ => 0,
    };

    let mut shown = vec![format!("line {} differs (- expected, + printed):", at + 1)];
    let operations = capture_diff_slices(Algorithm::Myers, &expected, &actual);
    let changes =
        operations.iter().flat_map(|operation| operation.iter_changes(&expected, &actual));
    // Each side gets its share, so that a long run of one never hides the other.
    let (mut removed, mut added) = (0, 0);
    for change in changes {
        let (sign, count) = match change.tag() {
            ChangeTag::Delete => ('-', &mut removed),
            ChangeTag::Insert => ('+', &mut added),
            ChangeTag::Equal if removed.max(added) > LINES_SHOWN / 3 => break,
            ChangeTag::Equal => (' ', &mut 0),
        };
        *count += 1;
        if *count <= LINES_SHOWN / 3 && shown.len() <= LINES_SHOWN {
            let number = first + 1 + change.old_index().or(change.new_index()).unwrap_or(0);
            let skip = if number == at + 1 { hidden } else { 0 };
            let text = printable(change.value().get(skip..).unwrap_or_default(), WIDTH);
            shown.push(format!("{sign} {number:>4} | {}{text}", if skip > 0 { "..." } else { "" }));
        }
    }
    shown
}

/// `at` is the index of the first token that differs. Each side shows its own line of it.
pub fn of_tokens(answer: &[u8], output: &[u8], at: usize) -> Vec<String> {
    let side = |sign, text: &[u8]| {
        let Some(token) = tokens(text).nth(at) else {
            return format!("{sign}      | (nothing more)");
        };
        let (before, rest) = text.split_at(token.as_ptr().addr() - text.as_ptr().addr());
        let is_break = |&byte: &u8| byte == b'\n';
        let start = before.rsplit(is_break).next().unwrap_or_default();
        let line = [start, rest.split(is_break).next().unwrap_or_default()].concat();
        let skip = bytes_to_hide(start, start);
        let (number, dots) = (before.split(is_break).count(), if skip > 0 { "..." } else { "" });
        format!("{sign} {number:>4} | {dots}{}", printable(line[skip..].trim_ascii_end(), WIDTH))
    };
    vec![
        format!("token {} differs (- expected, + printed):", at + 1),
        side('-', answer),
        side('+', output),
    ]
}

/// How much of two long lines to skip, to bring their first difference into view.
fn bytes_to_hide(expected: &[u8], actual: &[u8]) -> usize {
    let shared = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let starts_character = |&at: &usize| expected[at] & 0xc0 != 0x80;
    (0..shared.saturating_sub(WIDTH / 2)).rev().find(starts_character).unwrap_or(0)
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
