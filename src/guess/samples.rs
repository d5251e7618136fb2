//! Reads the samples by a format, and records what each value was.

use super::format::{Array, DeclaredType, Format, Item, Value, descendants};
use super::rules;
use crate::spec::{Slot, SlotValues};

/// A longer line is not taken for a query.
const MAX_QUERY_TOKENS: usize = 10;

/// The input of one sample, split into tokens.
pub struct Sample<'a> {
    pub text: &'a str,
    pub tokens: Vec<&'a str>,
    /// Whether each token is the first of its line. One more entry, always true, stands for the end.
    starts_line: Vec<bool>,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut sample = Self { text, tokens: Vec::new(), starts_line: Vec::new() };
        for line in text.lines() {
            for (column, token) in line.split_ascii_whitespace().enumerate() {
                sample.tokens.push(token);
                sample.starts_line.push(column == 0);
            }
        }
        sample.starts_line.push(true);
        sample
    }

    /// The tokens from `position` to the end of their line. There are none at the end of the sample.
    pub fn line_at(&self, position: usize) -> &[&'a str] {
        let next_line = (position + 1..self.starts_line.len()).find(|&next| self.starts_line[next]);
        &self.tokens[position..next_line.unwrap_or(position)]
    }

    /// Whether an array in this sample could have `length` elements.
    pub fn could_hold(&self, length: i128) -> bool {
        (0..=self.tokens.len() as i128).contains(&length)
    }
}

/// How far one sample has been read.
#[derive(Clone)]
pub struct Cursor {
    /// The index of the next token.
    pub position: usize,
    /// The latest value of each slot. For a token that is no whole number, that is its length.
    pub values: SlotValues,
}

impl Cursor {
    pub fn at_start(slot_count: usize) -> Self {
        Self { position: 0, values: SlotValues::new(slot_count) }
    }
}

/// One time that an item was read. An item in an array of five elements has five occurrences.
pub struct Occurrence<'a> {
    /// The tokens of each element of an array. Any other item has a single element.
    pub elements: Vec<&'a [&'a str]>,
    /// Whether each element starts a line.
    pub starts_line: Vec<bool>,
    /// What the earlier values were at that time.
    pub values: SlotValues,
}

impl<'a> Occurrence<'a> {
    /// The token of a value.
    pub fn token(&self) -> &'a str {
        self.elements[0][0]
    }
}

/// All that was recorded while the samples were read by one format.
pub struct Observations<'a> {
    /// The occurrences of each item in all the samples, by the item's slot.
    pub occurrences: Vec<Vec<Occurrence<'a>>>,
    /// Whether each value is a number and not a word, by its slot.
    pub is_number: Vec<bool>,
    /// Whether every sample was read to its last token.
    pub reaches_end_of_input: bool,
    /// Whether the reading stopped at the end of a line in every sample.
    pub reaches_end_of_line: bool,
}

impl<'a> Observations<'a> {
    /// Reads the samples. Returns `None` if one of them does not start as the format says.
    pub fn of(format: &Format, samples: &'a [Sample<'a>]) -> Option<Self> {
        // Whether `0110` is a number or a word of four characters shows only once all the samples
        // have been read. Later lengths may depend on the answer, so the samples are read twice.
        let first_reading = Self::by_declared_types(format, samples)?;
        let mut is_number = vec![true; format.slot_count];
        for value in descendants(&format.items).into_iter().filter_map(Item::as_value) {
            is_number[value.slot] = rules::is_number(value, &first_reading.occurrences[value.slot]);
        }
        Self::read(format, samples, is_number)
    }

    /// Reads the samples once, and takes a value for a word only if it is declared as one. The
    /// result's `is_number` is empty.
    pub fn by_declared_types(format: &Format, samples: &'a [Sample<'a>]) -> Option<Self> {
        Self::read(format, samples, Vec::new())
    }

    fn read(format: &Format, samples: &'a [Sample<'a>], is_number: Vec<bool>) -> Option<Self> {
        let mut occurrences: Vec<_> = (0..format.slot_count).map(|_| Vec::new()).collect();
        let mut reaches_end_of_input = true;
        let mut reaches_end_of_line = true;
        for sample in samples {
            let mut cursor = Cursor::at_start(format.slot_count);
            let mut reader = Reader {
                sample,
                cursor: &mut cursor,
                occurrences: Some(&mut occurrences),
                is_number: &is_number,
                line_start: None,
            };
            reader.read_items(&format.items)?;
            if cursor.position < sample.tokens.len() {
                reaches_end_of_input = false;
            }
            if !sample.starts_line[cursor.position] {
                reaches_end_of_line = false;
            }
        }
        Some(Self { occurrences, is_number, reaches_end_of_input, reaches_end_of_line })
    }

    /// Whether the item is at the start of a line wherever it is read.
    pub fn always_starts_line(&self, item: &Item) -> bool {
        let Some(slot) = item.slot() else { return false };
        // An empty array has no first element, and is no evidence either way.
        self.occurrences[slot]
            .iter()
            .filter_map(|occurrence| occurrence.starts_line.first())
            .all(|&starts_line| starts_line)
    }

    /// Whether the array's elements are blocks of several lines, as test cases are.
    pub fn is_array_of_blocks(&self, array: &Array) -> bool {
        array.body.iter().skip(1).any(|item| self.always_starts_line(item))
    }
}

/// Moves `cursor`, which is at the start of a line, past `items`. Returns whether the sample goes on
/// as they say. Nothing is recorded, and a line may end only at an [`Item::LineEnd`].
pub fn advance(sample: &Sample, cursor: &mut Cursor, items: &[Item]) -> bool {
    let line_start = Some(cursor.position);
    let mut reader = Reader { sample, cursor, occurrences: None, is_number: &[], line_start };
    reader.read_items(items).is_some()
}

/// Reads one sample. Its methods return `None` if the sample does not fit the format.
struct Reader<'a, 'b> {
    sample: &'a Sample<'a>,
    cursor: &'b mut Cursor,
    /// Where the occurrences are recorded, if they are wanted.
    occurrences: Option<&'b mut [Vec<Occurrence<'a>>]>,
    /// By slot. It is empty while only the declared types are known.
    is_number: &'b [bool],
    /// If lines may end only at an [`Item::LineEnd`], this is the position of the latest one.
    line_start: Option<usize>,
}

impl Reader<'_, '_> {
    fn read_items(&mut self, items: &[Item]) -> Option<()> {
        for item in items {
            self.count_step()?;
            match item {
                Item::Value(value) => self.read_value(value)?,
                Item::Array(array) => self.read_array(array)?,
                Item::UnresolvedQuery(slot, _) => self.read_any_query(*slot)?,
                Item::Query(slot, kinds) => {
                    let token = self.sample.tokens.get(self.cursor.position)?;
                    let kind = kinds.iter().find(|kind| kind.first_token == *token)?;
                    self.take_tokens(*slot, 1);
                    self.read_items(&kind.arguments)?;
                }
                Item::LineEnd => self.read_line_end()?,
            }
        }
        Some(())
    }

    /// Limits the work. Nested arrays whose innermost is empty read no token, so the end of the
    /// sample would not stop them.
    fn count_step(&self) -> Option<()> {
        let max_steps = 10_000 + 100 * self.sample.tokens.len() as u64;
        self.cursor.values.count_steps(1);
        if self.cursor.values.steps() > max_steps { None } else { Some(()) }
    }

    fn read_value(&mut self, value: &Value) -> Option<()> {
        let position = self.cursor.position;
        let token = self.sample.tokens.get(position)?;
        let is_after_forbidden_break = self.sample.starts_line[position]
            && self.line_start.is_some_and(|line_start| line_start != position);
        let must_be_numeric =
            !matches!(value.declared_type, DeclaredType::Word | DeclaredType::Unknown);
        if is_after_forbidden_break || (must_be_numeric && token.parse::<f64>().is_err()) {
            return None;
        }
        self.take_tokens(value.slot, 1);

        let is_number = match self.is_number.get(value.slot) {
            Some(&is_number) => is_number,
            None => value.declared_type != DeclaredType::Word,
        };
        self.cursor.values.slots[value.slot] = match token.parse() {
            Ok(number) if is_number => number,
            _ => token.len() as i128,
        };
        Some(())
    }

    fn read_array(&mut self, array: &Array) -> Option<()> {
        let length = self.cursor.values.evaluate(&array.length)?;
        if !self.sample.could_hold(length) {
            return None;
        }
        let mut boundaries = vec![self.cursor.position];
        for index in 1..=length {
            self.cursor.values.slots[array.index] = index;
            self.read_items(&array.body)?;
            boundaries.push(self.cursor.position);
        }
        self.record(array.index, &boundaries);
        Some(())
    }

    /// Reads a short line whose first token could be a kind, which is a single digit or a word.
    fn read_any_query(&mut self, slot: Slot) -> Option<()> {
        let line = self.sample.line_at(self.cursor.position);
        let first_token = line.first()?;
        let could_be_kind = first_token.len() == 1 || first_token.parse::<f64>().is_err();
        if line.len() > MAX_QUERY_TOKENS || !could_be_kind {
            return None;
        }
        self.take_tokens(slot, line.len());
        Some(())
    }

    fn read_line_end(&mut self) -> Option<()> {
        if !self.sample.starts_line[self.cursor.position] {
            return None;
        }
        if let Some(line_start) = &mut self.line_start {
            *line_start = self.cursor.position;
        }
        Some(())
    }

    /// Moves past the next `count` tokens, and records them as one occurrence of `slot`.
    fn take_tokens(&mut self, slot: Slot, count: usize) {
        let start = self.cursor.position;
        self.cursor.position += count;
        self.record(slot, &[start, start + count]);
    }

    /// Records an occurrence whose elements lie between these positions.
    fn record(&mut self, slot: Slot, boundaries: &[usize]) {
        let Some(occurrences) = &mut self.occurrences else { return };
        let spans = || boundaries.windows(2).map(|ends| ends[0]..ends[1]);
        occurrences[slot].push(Occurrence {
            elements: spans().map(|span| &self.sample.tokens[span]).collect(),
            starts_line: spans().map(|span| self.sample.starts_line[span.start]).collect(),
            values: self.cursor.values.clone(),
        });
    }
}
