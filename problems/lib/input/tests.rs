//! Tests that the values and their line numbers do not depend on how an input is saved or sent.

use super::*;
use crate::{try_input, Result, Whole};

/// Runs a reader to its result, or to the message that a session would print.
pub(crate) fn read_all<T>(
    bytes: &[u8],
    read: impl Fn(&mut Input) -> Result<T>,
) -> std::result::Result<T, String> {
    let mut input = Input::new(io::Cursor::new(bytes.to_vec()));
    read(&mut input).map_err(|error| error.on_line(input.line).to_string())
}

fn numbers(input: &mut Input) -> Result<Vec<u32>> {
    let mut all = Vec::new();
    while input.has_more() {
        try_input! { from input, n: with Whole("N", 0..=999_999) }
        all.push(n);
    }
    Ok(all)
}

#[test]
fn files_as_people_save_them_give_the_same_values() {
    for text in [
        "5 17\n1000\n",
        "5 17\r\n1000",
        "5 17\r1000\r",
        "\u{feff}5 17\n1000\x1a",
        "\n\n  5\t17  \n \n1000\r\n\x1a",
        "5 17\r\n1000\r\n\x1a\r\n",
        "5,17,1000,",
        "5\u{a0}17\u{3000}1000",
        "5，17, 1000",
    ] {
        assert_eq!(read_all(text.as_bytes(), numbers), Ok(vec![5, 17, 1000]), "{text:?}");
    }
}

#[test]
fn bad_values_are_quoted_with_their_line() {
    let long = "7".repeat(41);
    let cut = format!("\"{}\"...", &long[..40]);
    let ambiguous = "\"100,000\" (one number or two? drop the comma, or put a space after it)";
    let not_utf8 = "bytes that are not UTF-8 (save the file as UTF-8)";
    for (bytes, line, found) in [
        (&b"1\r\n\r\n-2\n3"[..], 3, "\"-2\""),
        (b"1\r1000000", 2, "\"1000000\""),
        (b"1\n\x1b[2J", 2, r#""\u{1b}[2J""#),
        (b"1\x1a2", 1, r#""1\u{1a}2""#),
        (long.as_bytes(), 1, &cut),
        (b"5 100,000", 1, ambiguous),
        (b"\xff\xfe5\0 \0", 1, not_utf8),
    ] {
        let message =
            format!("line {line}: expected N, a whole number from 0 to 999999, found {found}");
        assert_eq!(read_all(bytes, numbers), Err(message));
    }
}

#[test]
fn a_line_is_read_and_counted_only_if_it_is_accepted() {
    let mut input = Input::from("\n12\n\n3 4\n");
    let number = |line: &str| line.parse::<u32>().ok();
    assert_eq!((input.next_line_as(number), input.line), (Some(12), 2));
    assert_eq!((input.next_line_as(number), input.line), (None, 2));
    assert_eq!((numbers(&mut input).unwrap(), input.line), (vec![3, 4], 4));
    assert_eq!(input.next_line_as(|_| Some(())), None);
}

#[test]
fn a_line_of_any_length_is_peeked_whole() {
    for length in 0..40 {
        let line = "墙".to_owned() + &"7".repeat(length);
        let text = format!("{line}\n{}", "1\n".repeat(20));
        assert_eq!(Input::from(text.as_str()).peek_line(), line);
    }
}

/// Hands over its bytes a few at a time, as a pipe may.
struct SlowReader {
    text: io::Cursor<&'static str>,
    bytes_per_read: usize,
}

impl Read for SlowReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(&mut buffer[..self.bytes_per_read])
    }
}

#[test]
fn values_and_lines_do_not_depend_on_how_the_bytes_arrive() {
    for bytes_per_read in 1..24 {
        let text = io::Cursor::new("\u{feff}12\u{3000}34\r\n\r\n56\r\n78\x1a");
        let mut input = Input::new(SlowReader { text, bytes_per_read });
        assert_eq!(numbers(&mut input).unwrap(), [12, 34, 56, 78]);
        assert_eq!(input.line, 4);
    }
}

#[test]
fn an_endless_input_is_refused() {
    let mut input = Input::new(io::repeat(b'1'));
    assert!(numbers(&mut input).is_err());
    let message = "line 1: expected at most 256 MiB of input, found more";
    assert_eq!(input.failure.unwrap().to_string(), message);
}
