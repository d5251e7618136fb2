//! A proconio source that counts lines and takes files as people save and type them.
//!
//! The input comes from `blocks` as one *block* of whole lines after another. Within a block, only
//! spaces, commas and `\n` separate the values, since `blocks` has replaced all other separators.

pub(crate) mod blocks;
#[cfg(test)]
pub(crate) mod tests;

use crate::Error;
use blocks::Blocks;
use proconio::source::Source;
use std::io::{self, Read};

/// Like proconio's `input!`, for readers that return a [`Result`](crate::Result). At the first bad
/// value, it returns the error from the function that calls it, as `?` does.
///
/// ```
/// use frontier::{try_input, Input, Whole};
///
/// let input = &mut Input::from("3, 2");
/// try_input! { from input, n: with Whole("N", 1..=9), k: with Whole("K", 0..=n) }
/// assert_eq!((n, k), (3, 2));
/// # Ok::<(), frontier::Error>(())
/// ```
#[macro_export]
macro_rules! try_input {
    (from $input:expr, $($name:tt: with $reader:expr),+ $(,)?) => {
        $(
            proconio::input! { from &mut *$input, value: with $reader }
            let $name = value?;
        )+
    };
}

/// The values of an input, in order. It holds a block of lines at a time, not the whole input.
///
/// Spaces (no-break and full-width too), tabs, commas and line breaks of any system stand between values. A
/// byte-order mark and a final Ctrl-Z are dropped. A comma between a digit and exactly three more
/// stays in its token, since `100,000` may be one number or two.
pub struct Input {
    blocks: Blocks,
    /// The current block.
    text: String,
    /// The index in `text` of the first byte that has not been read.
    cursor: usize,
    line_at_cursor: usize,
    /// The line of the value read last.
    pub(crate) line: usize,
    /// Whether a person is typing the input, so that asking for more of it would wait for them.
    pub(crate) is_typed: bool,
    /// The error that cut the input short. proconio's `Source` cannot return an error, so readers
    /// just see the end of input, and `answer_input` reports this afterwards.
    pub(crate) failure: Option<Error>,
}

#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b',')
}

impl Input {
    /// Reads from `reader`, up to 256 MiB.
    pub fn new(reader: impl Read + 'static) -> Self {
        Self {
            blocks: Blocks::new(Box::new(reader)),
            text: String::new(),
            cursor: 0,
            line_at_cursor: 1,
            line: 1,
            is_typed: false,
            failure: None,
        }
    }

    /// Whether another value follows. At a terminal, this waits for one.
    ///
    /// It is also true if reading has failed, so that the failure is not taken for a proper end.
    #[inline]
    pub fn has_more(&mut self) -> bool {
        self.skip_separators() || self.skip_to_a_later_block() || self.failure.is_some()
    }

    /// The rest of the line on which the next value stands, left unread. Only spaces and commas
    /// separate its values.
    ///
    /// ```
    /// assert_eq!(frontier::Input::from("\r\n 2\t3\r\n4").peek_line(), "2 3");
    /// ```
    #[inline]
    pub fn peek_line(&mut self) -> &str {
        self.has_more();
        let rest = &self.text[self.cursor..];
        &rest[..short_line_length(rest).or_else(|| rest.find('\n')).unwrap_or(rest.len())]
    }

    /// Reads the rest of the line if it is exactly `length` bytes long and `accepts` takes it.
    ///
    /// Knowing the length saves the search for the line's end. Only the byte after those `length`
    /// is tested here, so `accepts` must refuse bytes that include a line break.
    #[inline]
    pub(crate) fn next_line_of(
        &mut self,
        length: usize,
        accepts: impl Fn(&[u8]) -> bool,
    ) -> Option<&[u8]> {
        self.has_more();
        let (last, line) =
            self.text.as_bytes().get(self.cursor..=self.cursor + length)?.split_last()?;
        if *last == b'\n' && accepts(line) {
            self.take(length).map(str::as_bytes)
        } else {
            None
        }
    }

    /// Reads what [`peek_line`](Self::peek_line) shows if `parse` accepts it, and otherwise leaves
    /// it unread. It is a shortcut for the usual layout of a long input.
    ///
    /// ```
    /// let mut input = frontier::Input::from("12\n3 4");
    /// assert_eq!(input.next_line_as(|line| line.parse().ok()), Some(12));
    /// assert_eq!(input.next_line_as(|line| line.parse::<u8>().ok()), None);
    /// assert_eq!(input.peek_line(), "3 4");
    /// ```
    #[inline]
    pub fn next_line_as<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let line = self.peek_line();
        let length = line.len();
        let value = parse(line)?;
        self.take(length)?;
        Some(value)
    }

    /// Reads what [`peek_line`](Self::peek_line) shows.
    pub(crate) fn next_line(&mut self) -> Option<&str> {
        let length = self.peek_line().len();
        self.take(length)
    }

    /// Makes the input end after the values that have arrived already, so that no later call waits.
    pub(crate) fn stop_reading(&mut self) {
        self.blocks.stop_reading();
    }

    /// As [`has_more`](Self::has_more), but it never keeps a person waiting.
    pub(crate) fn has_leftover(&mut self) -> bool {
        self.skip_separators() || (!self.is_typed && self.has_more())
    }

    /// Reads the next `length` bytes, and notes their line. It gives `None` for a length of 0.
    #[inline]
    fn take(&mut self, length: usize) -> Option<&str> {
        if length == 0 {
            return None;
        }
        self.line = self.line_at_cursor;
        self.cursor += length;
        Some(&self.text[self.cursor - length..self.cursor])
    }

    /// Moves the cursor to the next value in this block, and returns whether there is one.
    #[inline]
    fn skip_separators(&mut self) -> bool {
        while let Some(&byte) = self.text.as_bytes().get(self.cursor) {
            if !is_separator(byte) {
                return true;
            }
            self.line_at_cursor += usize::from(byte == b'\n');
            self.cursor += 1;
        }
        false
    }

    /// Reads blocks until one holds a value, and returns whether one did.
    #[cold]
    fn skip_to_a_later_block(&mut self) -> bool {
        while self.failure.is_none() {
            self.cursor = 0;
            match self.blocks.next(std::mem::take(&mut self.text)) {
                Ok(text) if text.is_empty() => break,
                Ok(text) => self.text = text,
                Err(error) => self.failure = Some(error.on_line(self.line_at_cursor)),
            }
            if self.skip_separators() {
                return true;
            }
        }
        false
    }
}

/// The index of the first line break, if that is within the first 24 bytes. It looks at whole words
/// of eight bytes only, so it can miss a break near the end of `text`.
///
/// On lines this short, `str::find` spends most of its time on getting started.
#[inline]
fn short_line_length(text: &str) -> Option<usize> {
    // This has a 1 in each byte.
    const ONES: u64 = u64::MAX / 255;
    text.as_bytes().chunks_exact(8).take(3).enumerate().find_map(|(index, bytes)| {
        // The exclusive or turns each line break into a zero byte.
        let word = u64::from_le_bytes(bytes.try_into().ok()?) ^ (ONES * u64::from(b'\n'));
        // Subtracting 1 from a zero byte sets its top bit. No byte before the first zero gains
        // that bit, so the lowest bit of `zeros` lies in the first line break.
        let zeros = word.wrapping_sub(ONES) & !word & (ONES << 7);
        (zeros != 0).then(|| 8 * index + zeros.trailing_zeros() as usize / 8)
    })
}

/// Whether the comma at the index `comma` could be a thousands separator, as in `100,000`.
#[cold]
fn groups_digits(text: &[u8], comma: usize) -> bool {
    let digits = text[comma + 1..].iter().take(4).take_while(|byte| byte.is_ascii_digit());
    text[comma - 1].is_ascii_digit() && digits.count() == 3
}

impl Source<io::Empty> for Input {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        self.has_more();
        let rest = &self.text.as_bytes()[self.cursor..];
        let ends_token = |&at: &usize| match rest[at] {
            b',' => !groups_digits(rest, at),
            byte => is_separator(byte),
        };
        let length = (1..rest.len()).find(ends_token).unwrap_or(rest.len());
        self.take(length)
    }

    fn is_empty(&mut self) -> bool {
        !self.has_more()
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        Self::new(io::Cursor::new(text.to_owned()))
    }
}
