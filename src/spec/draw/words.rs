//! Draws a word, and then overwrites some of its characters to keep `once`, `has`, `first` and `last`.

use super::{DrawError, Drawer, LetterRequest};
use crate::spec::syntax::{CharacterRules, Word};

impl Drawer<'_> {
    /// Writes a word whose length has already been drawn.
    pub(super) fn draw_word(
        &mut self,
        word: &Word,
        length: i128,
        line: usize,
    ) -> Result<(), DrawError> {
        if length < word.own_rules.min_length() {
            return Err(DrawError::Conflict { line, reason: "the word is too short" });
        }
        if word.is_distinct && length > word.alphabet.len() as i128 {
            let reason = "the `distinct` word is longer than its set";
            return Err(DrawError::Conflict { line, reason });
        }
        self.check_input_size(length, line)?;
        self.output.is_line_open = true;
        if length == 0 {
            return Ok(());
        }
        self.output.start_word();
        if self.is_dry_run {
            // One character is written, so that the next word still gets its space.
            self.output.bytes.push(word.alphabet[0]);
            self.skipped_bytes += length as u64 - 1;
            return Ok(());
        }

        let start = self.output.bytes.len();
        let slot = word.length.slot;
        let row = self.innermost_array().index;
        let mut alphabet = word.alphabet.clone();
        for column in 0..length as usize {
            let letter = if self.failures == 0 {
                let request = LetterRequest { slot, alphabet_size: alphabet.len(), row, column };
                self.style.pick_letter(&request, &mut self.rng)
            } else {
                self.rng.usize(..alphabet.len())
            };
            self.output.bytes.push(alphabet[letter]);
            if word.is_distinct {
                alphabet.remove(letter);
            }
        }
        self.values.count_steps(length as u64);
        self.apply_character_rules(&word.own_rules, start, line)
    }

    /// Overwrites characters so that the words from byte `start` of the output on keep `rules`.
    pub(super) fn apply_character_rules(
        &mut self,
        rules: &CharacterRules,
        start: usize,
        line: usize,
    ) -> Result<(), DrawError> {
        if rules.is_empty() {
            return Ok(());
        }
        let is_largest = self.is_largest();
        let written = &mut self.output.bytes[start..];
        // The spaces and line breaks between the words of an array must stay.
        let is_character = |byte: &u8| !byte.is_ascii_whitespace();
        let character_count = written.iter().filter(|byte| is_character(byte)).count();
        if (character_count as i128) < rules.min_length() {
            let reason = "the words have too few characters for their rules";
            return Err(DrawError::Conflict { line, reason });
        }

        let first = written.iter().position(is_character).expect("there is a character");
        let last = written.iter().rposition(is_character).expect("there is a character");
        for (allowed, position) in [(&rules.first, first), (&rules.last, last)] {
            if !allowed.is_empty() && !allowed.contains(&written[position]) {
                written[position] = allowed[self.rng.usize(..allowed.len())];
            }
        }

        // The characters of `once` and `has` must not replace an end that has a rule of its own.
        let free_start = if rules.first.is_empty() { first } else { first + 1 };
        let free_end = if rules.last.is_empty() { last + 1 } else { last };
        let mut taken = Vec::new();
        for character in rules.characters_to_place() {
            let text = &mut written[free_start..free_end];
            let is_free =
                |position: &usize| is_character(&text[*position]) && !taken.contains(position);
            // In a largest input the first two go to opposite ends, so that the start and the goal
            // of `once("SG")` are far apart.
            let preferred = match taken.len() {
                0 if is_largest => 0,
                1 if is_largest => (0..text.len()).rfind(is_free).unwrap_or(0),
                _ => self.rng.usize(..text.len()),
            };
            let mut candidates = (preferred..text.len()).chain(0..preferred);
            let position = candidates.find(is_free).expect("the characters were counted");
            text[position] = character;
            taken.push(position);
        }
        Ok(())
    }
}
