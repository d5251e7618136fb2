//! Turns a stream of bytes into blocks of whole lines, with one spelling for each separator.

use crate::error::{Cause, Error, Result};
use std::io::{BufRead, BufReader, Read, Take};

/// The largest input that a solution reads.
pub(crate) const MAX_BYTES: u64 = 256 << 20;

pub(crate) fn too_large() -> Error {
    Error::mismatch("at most 256 MiB of input", "more")
}

/// Serves a stream as blocks of whole lines. Only the last line may lack its line break.
pub(super) struct Blocks {
    /// The limit is `MAX_BYTES + 1`, so an input that uses it up is too large.
    reader: BufReader<Take<Box<dyn Read>>>,
    /// Whether the next block is the first, which alone may have a byte-order mark.
    at_start: bool,
    /// The end is remembered because a terminal reports it once, and would wait if asked again.
    at_end: bool,
}

impl Blocks {
    pub(super) fn new(reader: Box<dyn Read>) -> Self {
        let reader = BufReader::with_capacity(1 << 16, reader.take(MAX_BYTES + 1));
        Self { reader, at_start: true, at_end: false }
    }

    /// The next block, which is empty at the end of input. It reuses the memory of `spare`.
    pub(super) fn next(&mut self, spare: String) -> Result<String> {
        let mut bytes = spare.into_bytes();
        bytes.clear();
        if !self.at_end {
            self.read_lines(&mut bytes).map_err(Cause::Read)?;
            self.at_end = bytes.last() != Some(&b'\n');
        }
        if self.reader.get_ref().limit() == 0 {
            return Err(too_large());
        }
        let at_start = std::mem::take(&mut self.at_start);
        // Most blocks are plain ASCII with no tab or `\r`, and need no change. As an `i8`, a byte
        // outside ASCII is negative. Unlike `||` and `all`, `|` and `fold` never stop early, which
        // lets the compiler vectorise the loop.
        let is_plain = |byte: u8| (byte as i8 >= b' ' as i8) | (byte == b'\n');
        if bytes.iter().fold(true, |plain, &byte| plain & is_plain(byte)) {
            return Ok(String::from_utf8(bytes).expect("plain bytes are ASCII"));
        }
        Ok(normalize(&String::from_utf8_lossy(&bytes), at_start))
    }

    /// Makes the input end after the bytes that have been read already.
    pub(super) fn stop_reading(&mut self) {
        *self.reader.get_mut().get_mut() = Box::new(std::io::empty());
    }

    /// Appends the whole lines that have arrived. If there is none, it waits for one, or for the end.
    fn read_lines(&mut self, bytes: &mut Vec<u8>) -> std::io::Result<()> {
        let arrived = self.reader.fill_buf()?;
        match arrived.iter().rposition(|&byte| byte == b'\n') {
            Some(last) => {
                bytes.extend_from_slice(&arrived[..=last]);
                self.reader.consume(last + 1);
            }
            None if arrived.is_empty() => {}
            None => {
                self.reader.read_until(b'\n', bytes)?;
            }
        }
        Ok(())
    }
}

/// Turns each separator into a space, a comma or `\n`. It drops a Ctrl-Z that ends a line, and a
/// byte-order mark at the start of the input.
fn normalize(text: &str, at_start: bool) -> String {
    let text = text.strip_prefix('\u{feff}').filter(|_| at_start).unwrap_or(text);
    // An editor may have put a line break after the Ctrl-Z that ended the file.
    let text = text.strip_suffix('\x1a').unwrap_or(text);
    let respell = |c| match c {
        '\r' => '\n',
        '\t' | '\u{a0}' | '\u{202f}' | '\u{3000}' => ' ',
        '，' => ',',
        _ => c,
    };
    text.replace("\r\n", "\n").replace("\x1a\n", "\n").chars().map(respell).collect()
}
