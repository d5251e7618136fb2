//! The one buffered writer that a mode prints through.

use crate::error::{Cause, Result};
use std::fmt::Arguments;
use std::io::{self, BufWriter, StdoutLock, Write};

/// Standard output, buffered unless a person is typing the input. Use it with `write!` and
/// `writeln!`.
pub struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    /// If the input `is_typed`, nothing is buffered, so that the person sees each answer at once.
    pub(crate) fn new(is_typed: bool) -> Self {
        let capacity = if is_typed { 0 } else { 1 << 16 };
        Self(BufWriter::with_capacity(capacity, io::stdout().lock()))
    }

    /// Writes formatted text. `write!` and `writeln!` call this.
    #[inline]
    pub fn write_fmt(&mut self, text: Arguments) -> Result {
        Ok(self.0.write_fmt(text).map_err(Cause::Write)?)
    }

    /// Writes these bytes as they are.
    #[inline]
    pub fn write_all(&mut self, text: &[u8]) -> Result {
        Ok(self.0.write_all(text).map_err(Cause::Write)?)
    }

    /// Writes a line of numbers with a space between them.
    pub fn write_numbers(&mut self, numbers: impl IntoIterator<Item = u64>) -> Result {
        let mut separator = "";
        for number in numbers {
            write!(self, "{separator}{number}")?;
            separator = " ";
        }
        writeln!(self)
    }

    /// Sends out what has been buffered. In an interactive problem, call it after each question.
    pub fn flush(&mut self) -> Result {
        Ok(self.0.flush().map_err(Cause::Write)?)
    }
}
