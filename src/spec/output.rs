//! Builds the text of an input, with one space between the words of a line.

use super::format_decimal;
use super::syntax::Array;

/// An input that is being written.
#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// Whether the current line still needs its line break. A line can be open and hold nothing: an
    /// empty array of numbers is written as an empty line.
    pub is_line_open: bool,
}

impl Output {
    /// Writes the space before a word, unless the word is the first of its line.
    pub fn start_word(&mut self) {
        if self.bytes.last().is_some_and(|&last| last != b'\n') {
            self.bytes.push(b' ');
        }
        self.is_line_open = true;
    }

    pub fn write_word(&mut self, word: &[u8]) {
        self.is_line_open = true;
        if !word.is_empty() {
            self.start_word();
            self.bytes.extend_from_slice(word);
        }
    }

    /// Writes a number that is given in units of its last decimal place, as for [`format_decimal`].
    pub fn write_number(&mut self, units: i128, places: u32) {
        // Nearly every number fits in 64 bits, which are printed twice as fast.
        if places == 0
            && let Ok(small) = i64::try_from(units)
        {
            self.write_word(itoa::Buffer::new().format(small).as_bytes());
        } else {
            self.write_word(format_decimal(units, places).as_bytes());
        }
    }

    /// Writes a line break if a line is open, so a second call in a row does nothing.
    pub fn end_line(&mut self) {
        if self.is_line_open {
            self.bytes.push(b'\n');
            self.is_line_open = false;
        }
    }

    /// Ends the line after an element, if the array has a line for each.
    pub fn end_element(&mut self, array: &Array) {
        if array.has_line_per_element {
            self.end_line();
        }
    }
}
