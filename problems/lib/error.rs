//! Why a mode stopped before the end of its input.

use std::fmt::{self, Display};
use std::io;

/// What a reader or a mode returns.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Bad input, or a failure to read or to write.
///
/// A reader need not know which line it is on. It stops at the first bad value, so the line that
/// the message names is the one that [`Input`](crate::Input) read last.
#[derive(Debug)]
pub struct Error(pub(crate) Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    BadInput { message: String, line: Option<usize> },
    Read(io::Error),
    Write(io::Error),
}

impl Error {
    /// Bad input, where `found` is the text that was read, or `None` at the end of input.
    ///
    /// ```
    /// let error = frontier::Error::expected("a tile", Some("?"));
    /// assert_eq!(error.to_string(), r#"expected a tile, found "?""#);
    /// ```
    #[cold]
    pub fn expected(what: impl Display, found: Option<&str>) -> Self {
        Self::mismatch(what, describe(found))
    }

    /// Bad input, where `found` describes the fault instead of quoting it.
    ///
    /// ```
    /// let error = frontier::Error::mismatch("one A", "a second");
    /// assert_eq!(error.to_string(), "expected one A, found a second");
    /// ```
    #[cold]
    pub fn mismatch(what: impl Display, found: impl Display) -> Self {
        let message = format!("expected {what}, found {found}");
        Cause::BadInput { message, line: None }.into()
    }

    /// Makes an error of bad input name the line `number`, unless it names a line already.
    pub(crate) fn on_line(mut self, number: usize) -> Self {
        if let Cause::BadInput { line, .. } = &mut *self.0 {
            line.get_or_insert(number);
        }
        self
    }
}

/// Quotes input for a message: short, on one line, and without control characters.
pub(crate) fn describe(found: Option<&str>) -> String {
    const MAX_CHARS: usize = 40;
    match found {
        None => "the end of input".into(),
        Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            "bytes that are not UTF-8 (save the file as UTF-8)".into()
        }
        Some(text) => match text.char_indices().nth(MAX_CHARS) {
            Some((cut, _)) => format!("{:?}...", &text[..cut]),
            None => format!("{text:?}"),
        },
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            Cause::BadInput { message, line: Some(line) } => write!(f, "line {line}: {message}"),
            Cause::BadInput { message, .. } => f.write_str(message),
            Cause::Read(error) => write!(f, "cannot read the input: {error}"),
            Cause::Write(error) => write!(f, "cannot write the answer: {error}"),
        }
    }
}

impl std::error::Error for Error {}
