//! Reads the samples by a format, and notes what each value was.

use super::format::{Declared, Format, Item, Repeat, Value};
use crate::spec::{Slot, Values};

const MAX_QUERY_WORDS: usize = 10;

pub struct Sample<'a> {
    pub words: Vec<&'a str>,
    /// For each word, and for the end.
    starts_line: Vec<bool>,
}

impl<'a> Sample<'a> {
    pub fn new(input: &'a str) -> Self {
        let mut sample = Self { words: Vec::new(), starts_line: Vec::new() };
        for line in input.lines() {
            for (place, word) in line.split_ascii_whitespace().enumerate() {
                sample.words.push(word);
                sample.starts_line.push(place == 0);
            }
        }
        sample.starts_line.push(true);
        sample
    }

    /// The words from `position` to the end of their line.
    pub fn line_at(&self, position: usize) -> &[&'a str] {
        let rest = self.starts_line.iter().skip(position + 1);
        &self.words[position..]
            [..rest.into_iter().position(|&starts| starts).map_or(0, |it| it + 1)]
    }
}

/// How far one sample has been read.
#[derive(Clone)]
pub struct Progress {
    pub position: usize,
    /// A word that is no whole number has its length here.
    pub values: Values,
}

impl Progress {
    pub fn start(slot_count: usize) -> Self {
        Self { position: 0, values: Values::new(slot_count) }
    }
}

/// One time that a value, a query or a repeat was read.
pub struct Occurrence<'a> {
    /// The words of each element of a repeat. Anything else is one element.
    pub elements: Vec<&'a [&'a str]>,
    /// For each element.
    pub starts_line: Vec<bool>,
    /// The earlier values.
    pub values: Values,
}

impl<'a> Occurrence<'a> {
    pub fn word(&self) -> &'a str {
        self.elements[0][0]
    }
}

pub struct Observations<'a> {
    /// By slot.
    pub occurrences: Vec<Vec<Occurrence<'a>>>,
    /// Whether every sample was read to its last word.
    pub is_whole: bool,
    pub ends_a_line: bool,
    /// By slot. Otherwise its value is its length.
    pub is_number: Vec<bool>,
}

impl<'a> Observations<'a> {
    /// `None` if a sample does not start as the format says.
    pub fn of(format: &Format, samples: &'a [Sample<'a>]) -> Option<Self> {
        // Whether `0110` is a number or a word of four characters shows only once all have been read.
        let first = Self::read(format, samples, Vec::new())?;
        let mut is_number = vec![true; format.slot_count];
        for item in super::format::descendants(&format.items) {
            if let Item::Value(value) = item {
                is_number[value.slot] =
                    super::rules::is_number(value, &first.occurrences[value.slot]);
            }
        }
        Self::read(format, samples, is_number)
    }

    /// Whether the item is at the start of a line wherever it is read.
    pub fn starts_line(&self, item: &Item) -> bool {
        let slot = match item {
            Item::Value(Value { slot, .. })
            | Item::Repeat(Repeat { index: slot, .. })
            | Item::Kinds(slot, _)
            | Item::Query(slot, _) => *slot,
            Item::LineEnd => return false,
        };
        self.occurrences[slot].iter().all(|it| it.starts_line.first().is_none_or(|&starts| starts))
    }

    /// Whether its elements are blocks of lines, as test cases are.
    pub fn has_several_lines(&self, repeat: &Repeat) -> bool {
        repeat.body.iter().skip(1).any(|item| self.starts_line(item))
    }

    pub fn read(format: &Format, samples: &'a [Sample<'a>], is_number: Vec<bool>) -> Option<Self> {
        let mut occurrences: Vec<_> = (0..format.slot_count).map(|_| Vec::new()).collect();
        let mut is_whole = true;
        let mut ends_a_line = true;
        for sample in samples {
            let mut progress = Progress::start(format.slot_count);
            let notes = Some(&mut occurrences[..]);
            Reader {
                sample,
                progress: &mut progress,
                notes,
                is_number: &is_number,
                line_start: None,
            }
            .items(&format.items)?;
            is_whole &= progress.position == sample.words.len();
            ends_a_line &= sample.starts_line[progress.position];
        }
        Some(Self { occurrences, is_whole, ends_a_line, is_number })
    }
}

/// Reads on from the start of a line, and tells whether the sample goes on as `items` say. Here a
/// line may end only where they say so.
pub fn advance(sample: &Sample, progress: &mut Progress, items: &[Item]) -> bool {
    let line_start = Some(progress.position);
    Reader { sample, progress, notes: None, is_number: &[], line_start }.items(items).is_some()
}

struct Reader<'a, 'b> {
    sample: &'a Sample<'a>,
    progress: &'b mut Progress,
    notes: Option<&'b mut [Vec<Occurrence<'a>>]>,
    /// Empty while that is not known.
    is_number: &'b [bool],
    /// The position of the last `LineEnd`, if no other line break is allowed.
    line_start: Option<usize>,
}

impl Reader<'_, '_> {
    fn items(&mut self, items: &[Item]) -> Option<()> {
        for item in items {
            // Repeats of empty repeats read nothing, and could go on for very long.
            self.progress.values.count_steps(1);
            if self.progress.values.steps() > 10_000 + 100 * self.sample.words.len() as u64 {
                return None;
            }
            let start = self.progress.position;
            match item {
                Item::Value(value) => self.value(value)?,
                Item::Repeat(repeat) => self.repeat(repeat)?,
                Item::Query(slot, _) => {
                    let line = self.sample.line_at(start);
                    let is_kind = |word: &&str| word.len() == 1 || word.parse::<f64>().is_err();
                    let length = line.len();
                    if length > MAX_QUERY_WORDS || !line.first().is_some_and(is_kind) {
                        return None;
                    }
                    self.progress.position += length;
                    self.note(*slot, &[start, start + length]);
                }
                Item::Kinds(slot, kinds) => {
                    let word = self.sample.words.get(start)?;
                    self.progress.position += 1;
                    self.note(*slot, &[start, start + 1]);
                    self.items(&kinds.iter().find(|(first, _)| first == word)?.1)?;
                }
                Item::LineEnd => {
                    self.sample.starts_line[start].then_some(())?;
                    self.line_start = self.line_start.and(Some(start));
                }
            }
        }
        Some(())
    }

    fn value(&mut self, value: &Value) -> Option<()> {
        let start = self.progress.position;
        let word = self.sample.words.get(start)?;
        if self.sample.starts_line[start] && self.line_start.is_some_and(|it| it != start) {
            return None;
        }
        if !matches!(value.declared, Declared::Word | Declared::Unknown)
            && word.parse::<f64>().is_err()
        {
            return None;
        }
        self.note(value.slot, &[start, start + 1]);
        let is_number =
            *self.is_number.get(value.slot).unwrap_or(&(value.declared != Declared::Word));
        let number = word.parse().ok().filter(|_| is_number);
        self.progress.values.slots[value.slot] = number.unwrap_or(word.len() as i128);
        self.progress.position += 1;
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Option<()> {
        let count = self.progress.values.evaluate(&repeat.count)?;
        let mut borders = vec![self.progress.position];
        for place in
            1..=Some(count).filter(|it| (0..=self.sample.words.len() as i128).contains(it))?
        {
            self.progress.values.slots[repeat.index] = place;
            self.items(&repeat.body)?;
            borders.push(self.progress.position);
        }
        self.note(repeat.index, &borders);
        Some(())
    }

    /// `borders` are the positions between which the elements lie.
    fn note(&mut self, slot: Slot, borders: &[usize]) {
        let Some(notes) = &mut self.notes else { return };
        let elements = borders.windows(2);
        notes[slot].push(Occurrence {
            elements: elements.clone().map(|ends| &self.sample.words[ends[0]..ends[1]]).collect(),
            starts_line: elements.map(|ends| self.sample.starts_line[ends[0]]).collect(),
            values: self.progress.values.clone(),
        });
    }
}
