//! Splits an input into words, and keeps track of its line breaks.

/// A position in an input. Once a word has been read from a line, the scanner stays on that line
/// until [`Self::end_line`] is called.
#[derive(Clone)]
pub struct Scanner<'a> {
    input: &'a [u8],
    offset: usize,
    has_read_on_line: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, offset: 0, has_read_on_line: false }
    }

    /// The number of bytes that have been read.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.input[self.offset..]
    }

    /// Reads the next word. Empty lines before the first word of a line are skipped. The result is
    /// empty if the line, or the input, has no more words.
    pub fn next_word(&mut self) -> &'a [u8] {
        if !self.has_read_on_line {
            self.skip_whitespace();
        }
        self.next_word_of_line()
    }

    /// Like [`Self::next_word`], but never skips a line, so an empty line gives an empty word.
    pub fn next_word_of_line(&mut self) -> &'a [u8] {
        self.take_while(|byte| byte.is_ascii_whitespace() && byte != b'\n');
        self.has_read_on_line = true;
        self.take_while(|byte| !byte.is_ascii_whitespace())
    }

    /// Moves to the next line, unless nothing has been read from this one. If the line has another
    /// word, returns that word as the error.
    pub fn end_line(&mut self) -> Result<(), &'a [u8]> {
        if !self.has_read_on_line {
            return Ok(());
        }
        let extra_word = self.next_word_of_line();
        if !extra_word.is_empty() {
            return Err(extra_word);
        }
        // The last line may lack its line break.
        if !self.rest().is_empty() {
            self.offset += 1;
        }
        self.has_read_on_line = false;
        Ok(())
    }

    /// Skips spaces and line breaks.
    pub fn skip_whitespace(&mut self) {
        self.take_while(|byte| byte.is_ascii_whitespace());
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let count = rest.iter().take_while(|&&byte| test(byte)).count();
        self.offset += count;
        &rest[..count]
    }
}
