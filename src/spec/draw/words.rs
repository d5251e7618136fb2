//! Draws a word, and puts in the characters of `once`, `first` and `last`.

use super::{Drawer, Fault};
use crate::spec::syntax::{Marks, Word};

impl Drawer<'_> {
    pub(super) fn word(&mut self, word: &Word, length: i128, line: usize) -> Result<(), Fault> {
        if length < word.marks.least_length() {
            return Err(Fault::Conflict { line, reason: "the word is too short" });
        }
        self.check_size(length, line)?;
        self.output.is_line_open = true;
        if length == 0 {
            return Ok(());
        }
        self.output.start_word();
        if self.is_dry_run {
            self.output.bytes.push(word.alphabet[0]);
            self.skipped_bytes += length as u64 - 1;
            return Ok(());
        }
        let start = self.output.bytes.len();
        let row = self.innermost().place;
        let count = word.alphabet.len();
        for place in 0..length as usize {
            let letter = match self.failures {
                0 => self.style.letter(word.length.slot, count, row, place, &mut self.rng),
                _ => self.rng.usize(..count),
            };
            self.output.bytes.push(word.alphabet[letter]);
        }
        self.values.count_steps(length as u64);
        self.put_marks(&word.marks, start, line)
    }

    /// Puts each mark in the place of another character, in the words written from `start` on.
    pub(super) fn put_marks(
        &mut self,
        marks: &Marks,
        start: usize,
        line: usize,
    ) -> Result<(), Fault> {
        if marks.is_empty() {
            return Ok(());
        }
        let written = &mut self.output.bytes[start..];
        let is_character = |byte: &u8| !byte.is_ascii_whitespace();
        if (written.iter().filter(|byte| is_character(byte)).count() as i128) < marks.least_length()
        {
            return Err(Fault::Conflict {
                line,
                reason: "the words have too few characters for their rules",
            });
        }
        let mut first = written.iter().position(is_character).expect("there is a character");
        let mut end = written.iter().rposition(is_character).expect("there is a character") + 1;
        if let Some(character) = marks.first {
            written[first] = character;
            first += 1;
        }
        if let Some(character) = marks.last {
            end -= 1;
            written[end] = character;
        }

        let is_free = |byte: &u8| is_character(byte) && !marks.once.contains(byte);
        for (number, &character) in marks.once.iter().enumerate() {
            let text = &mut written[first..end];
            // In a largest input, a start and a goal should be far apart.
            let from = match (self.style.size(), number) {
                (None, 0) => 0,
                (None, 1) => text.iter().rposition(is_free).unwrap_or(0),
                _ => self.rng.usize(..text.len()),
            };
            let place = (from..text.len()).chain(0..from).find(|&place| is_free(&text[place]));
            text[place.expect("the characters were counted")] = character;
        }
        Ok(())
    }
}
