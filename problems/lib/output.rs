//! The one buffered writer that a mode prints through.

use crate::error::{Cause, Result};
use std::fmt::Arguments;
use std::io::{self, BufWriter, StdoutLock, Write};

/// Standard output, buffered unless a person is typing the input. Use it with `write!` and
/// `writeln!`.
pub struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    pub(crate) fn new(is_watched: bool) -> Self {
        let capacity = if is_watched { 0 } else { 1 << 16 };
        Self(BufWriter::with_capacity(capacity, io::stdout().lock()))
    }

    /// What `write!` calls.
    #[inline]
    pub fn write_fmt(&mut self, text: Arguments) -> Result {
        Ok(self.0.write_fmt(text).map_err(Cause::Write)?)
    }

    /// Writes text that is already laid out.
    #[inline]
    pub fn write_all(&mut self, text: &[u8]) -> Result {
        Ok(self.0.write_all(text).map_err(Cause::Write)?)
    }

    pub(crate) fn flush(&mut self) -> Result {
        Ok(self.0.flush().map_err(Cause::Write)?)
    }
}
