//! Draws a word, and puts in the characters of `once`, `has`, `first` and `last`.

use super::{Drawer, Fault};
use crate::spec::syntax::{Marks, Word};

impl Drawer<'_> {
    pub(super) fn word(&mut self, word: &Word, length: i128, line: usize) -> Result<(), Fault> {
        if length < word.marks.least_length() {
            return Err(Fault::Conflict { line, reason: "the word is too short" });
        }
        if word.is_distinct && length > word.alphabet.len() as i128 {
            return Err(Fault::Conflict {
                line,
                reason: "the `distinct` word is longer than its set",
            });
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
        let mut alphabet = word.alphabet.clone();
        for place in 0..length as usize {
            let count = alphabet.len();
            let letter = match self.failures {
                0 => self.style.letter(word.length.slot, count, row, place, &mut self.rng),
                _ => self.rng.usize(..count),
            };
            self.output.bytes.push(alphabet[letter]);
            if word.is_distinct {
                alphabet.remove(letter);
            }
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
        for (set, place) in [(&marks.first, first), (&marks.last, end - 1)] {
            if !set.is_empty() && !set.contains(&written[place]) {
                written[place] = set[self.rng.usize(..set.len())];
            }
        }
        first += usize::from(!marks.first.is_empty());
        end -= usize::from(!marks.last.is_empty());

        let mut taken = Vec::new();
        for character in marks.inner() {
            let text = &mut written[first..end];
            let is_free = |place: &usize| is_character(&text[*place]) && !taken.contains(place);
            // In a largest input, a start and a goal should be far apart.
            let from = match (self.style.size(), taken.len()) {
                (None, 0) => 0,
                (None, 1) => (0..text.len()).rfind(is_free).unwrap_or(0),
                _ => self.rng.usize(..text.len()),
            };
            let place = (from..text.len()).chain(0..from).find(is_free);
            let place = place.expect("the characters were counted");
            text[place] = character;
            taken.push(place);
        }
        Ok(())
    }
}
