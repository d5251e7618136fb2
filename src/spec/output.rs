//! The text of an input, while it is written.

#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// Whether the current line needs a line break. An empty array of numbers is an empty line.
    pub is_line_open: bool,
}

impl Output {
    /// Makes way for the next word of the line.
    pub fn start_word(&mut self) {
        if self.bytes.last().is_some_and(|&last| last != b'\n') {
            self.bytes.push(b' ');
        }
        self.is_line_open = true;
    }

    pub fn word(&mut self, word: &[u8]) {
        self.is_line_open = true;
        if !word.is_empty() {
            self.start_word();
            self.bytes.extend_from_slice(word);
        }
    }

    /// `units` counts the last of the decimal places.
    pub fn number(&mut self, units: i128, places: u32) {
        match i64::try_from(units) {
            // Nearly every number fits, and 64 bits are printed twice as fast.
            Ok(small) if places == 0 => self.word(itoa::Buffer::new().format(small).as_bytes()),
            _ => self.word(number_text(units, places).as_bytes()),
        }
    }

    pub fn end_line(&mut self) {
        if std::mem::take(&mut self.is_line_open) {
            self.bytes.push(b'\n');
        }
    }
}

pub fn number_text(units: i128, places: u32) -> String {
    let places = places as usize;
    let mut text = format!("{:0width$}", units.unsigned_abs(), width = places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    if units < 0 {
        text.insert(0, '-');
    }
    text
}
