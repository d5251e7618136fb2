//! Validates an input by a spec, and gives its structure.
//!
//! Line breaks must be where the spec has them. Extra spaces, empty lines and CRLF do not count.

use super::Spec;
use super::expression::{Slot, Values};
use super::output::number_text;
use super::rules::{ElementChecker, check_length, sort_key};
use super::syntax::{Array, Bounds, Field, Kind, Marks, Number, Word};
use crate::text::printable;
use std::collections::{HashMap, HashSet};

/// What a field has read.
#[derive(Clone)]
pub enum Value {
    Token(Token),
    /// The members of a tuple, the elements of an array, or the fields of a block. A text has none.
    List(Vec<Value>),
    /// Which option of a choice was taken, from 0.
    Option(usize, Box<Value>),
}

/// A number or a word.
#[derive(Clone)]
pub struct Token {
    /// Its place among the tokens of the input.
    pub id: usize,
    pub slot: Slot,
    /// For a word, this is its length.
    pub number: i128,
    /// The range that `number` had to be in.
    pub range: (i128, i128),
    pub letters: Option<Vec<u8>>,
}

/// Why an input is not valid.
#[derive(Debug)]
pub struct Mismatch {
    pub spec_line: usize,
    /// The byte of the input at which it showed.
    pub offset: usize,
    pub reason: String,
}

impl Spec {
    pub fn validate(&self, input: &[u8]) -> Result<(), Mismatch> {
        self.read(input).map(drop)
    }

    pub(super) fn read(&self, input: &[u8]) -> Result<Value, Mismatch> {
        let mut reader =
            Reader { input, values: Values::new(self.variables.len()), state: State::default() };
        let value = reader.field(&self.root)?;
        reader.skip(u8::is_ascii_whitespace);
        if !reader.rest().is_empty() {
            let last_line = self.root.children().last().map_or(1, |field| field.line);
            return Err(reader.mismatch(last_line, "the input goes on after the end of the spec"));
        }
        Ok(value)
    }
}

struct Reader<'a> {
    input: &'a [u8],
    values: Values,
    state: State,
}

/// All that must be put back after an option of a choice has been tried.
#[derive(Clone, Default)]
struct State {
    offset: usize,
    has_read_on_line: bool,
    token_count: usize,
    /// For the slots that have a `total`.
    sums: HashMap<Slot, i128>,
}

impl<'a> Reader<'a> {
    fn field(&mut self, field: &Field) -> Result<Value, Mismatch> {
        let line = field.line;
        // Fields that read nothing, such as arrays of empty arrays, could go on without end.
        self.values.count_steps(1);
        if self.values.steps() > 2_000_000 + 500 * self.input.len() as u64 {
            return Err(
                self.mismatch(line, "the spec has far more fields than the input has words")
            );
        }
        match &field.kind {
            Kind::Number(number) => self.number(number, line),
            Kind::Word(word) => self.word(word, line),
            Kind::Text(text) => {
                let found = self.next_word();
                if found != text.as_bytes() {
                    return Err(self.expected(line, &format!("{text:?}"), found));
                }
                Ok(Value::List(Vec::new()))
            }
            Kind::Tuple(members) => {
                Ok(Value::List(members.iter().map(|it| self.field(it)).collect::<Result<_, _>>()?))
            }
            Kind::Choice(options) => self.choice(options),
            Kind::Array(array) => self.array(array, line),
            Kind::Block(lines) => {
                let mut values = Vec::new();
                for fields in lines {
                    for field in fields {
                        values.push(self.field(field)?);
                    }
                    self.end_line(fields[0].line)?;
                }
                Ok(Value::List(values))
            }
        }
    }

    fn number(
        &mut self,
        Number { bounds, places, .. }: &Number,
        line: usize,
    ) -> Result<Value, Mismatch> {
        let (low, high) = self.range(bounds, line)?;
        let found = self.next_word();
        let Some(number) = units(found, *places).filter(|it| (low..=high).contains(it)) else {
            let [low, high] = [low, high].map(|end| number_text(end, *places));
            let wanted = if low == high { low } else { format!("a number from {low} to {high}") };
            return Err(self.expected(line, &wanted, found));
        };
        self.token(bounds, number, (low, high), None, line)
    }

    fn word(&mut self, word: &Word, line: usize) -> Result<Value, Mismatch> {
        let (low, high) = self.range(&word.length, line)?;
        // An empty line is skipped only if it cannot be this word.
        let found = match (low, high) {
            (_, ..=0) => &[],
            (..=0, _) => self.next_word_of_line(),
            _ => self.next_word(),
        };
        let length = found.len() as i128;
        if !(low..=high).contains(&length) {
            let lengths = if low == high { low.to_string() } else { format!("{low} to {high}") };
            return Err(self.expected(line, &format!("a word of {lengths} characters"), found));
        }
        let sets = [&word.alphabet, &word.marks.once, &word.marks_of_array.once];
        if let Some(stray) = found.iter().find(|it| !sets.iter().any(|set| set.contains(it))) {
            let stray = printable(&[*stray], 4);
            return Err(self.mismatch(line, format!("`{stray}` is not in the word's set")));
        }
        if word.is_distinct && HashSet::<_>::from_iter(found).len() < found.len() {
            return Err(self.mismatch(line, "a character of a `distinct` word is repeated"));
        }
        self.check_marks(&word.marks, found, line)?;
        self.token(&word.length, length, (low, high), Some(found.to_vec()), line)
    }

    fn token(
        &mut self,
        bounds: &Bounds,
        number: i128,
        range: (i128, i128),
        letters: Option<Vec<u8>>,
        line: usize,
    ) -> Result<Value, Mismatch> {
        if let Some(total) = &bounds.total {
            let sum = self.state.sums.entry(bounds.slot).or_default();
            *sum = sum.saturating_add(number);
            if Some(*sum) > self.values.evaluate(&total.limit) {
                return Err(self.mismatch(line, "the sum is more than its `total`"));
            }
        }
        self.values.slots[bounds.slot] = number;
        self.state.token_count += 1;
        Ok(Value::Token(Token {
            id: self.state.token_count,
            slot: bounds.slot,
            number,
            range,
            letters,
        }))
    }

    /// The option that reads the most is taken, since `(1, x)` also fits the start of `1 5 7`.
    fn choice(&mut self, options: &[Field]) -> Result<Value, Mismatch> {
        let start = self.state.clone();
        let mut best: Option<(State, usize, Value)> = None;
        let mut furthest: Option<Mismatch> = None;
        for (place, option) in options.iter().enumerate() {
            self.state = start.clone();
            match self.field(option) {
                Ok(value) if best.as_ref().is_none_or(|it| it.0.offset < self.state.offset) => {
                    best = Some((self.state.clone(), place, value));
                }
                Err(fault) if furthest.as_ref().is_none_or(|it| it.offset < fault.offset) => {
                    furthest = Some(fault);
                }
                _ => {}
            }
        }
        let (state, place, value) = best.ok_or_else(|| furthest.expect("a choice has options"))?;
        self.state = state;
        Ok(Value::Option(place, Box::new(value)))
    }

    fn array(&mut self, array: &Array, line: usize) -> Result<Value, Mismatch> {
        check_length(array, &self.values).map_err(|reason| self.mismatch(line, reason))?;
        let length = self.values.evaluate(&array.length).and_then(|it| usize::try_from(it).ok());
        // The margin is for elements that are empty lines, which an editor may have trimmed.
        let length = length.filter(|&length| length <= self.rest().len() + 1000);
        let length =
            length.ok_or_else(|| self.mismatch(line, "the input ends before the array does"))?;
        let checker = ElementChecker::new(array, length, &self.values);
        let mut checker =
            checker.ok_or_else(|| self.mismatch(line, "there are too many vertices"))?;

        let array_start = self.state.offset;
        let mut elements = Vec::new();
        let mut previous: &[u8] = &[];
        for place in 1..=length {
            self.values.slots[array.index] = place as i128;
            let start = self.state.offset;
            elements.push(self.field(&array.element)?);
            let text = &self.input[start..self.state.offset];
            checker.admit(text).map_err(|reason| self.mismatch(line, reason))?;
            if array.is_sorted && sort_key(array, text) < sort_key(array, previous) {
                return Err(self
                    .mismatch(line, "an element of a `sorted` array is less than the one before"));
            }
            previous = text;
            if array.has_line_each && !matches!(array.element.kind, Kind::Block(_)) {
                self.end_line(line)?;
            }
        }
        if let Some(marks) = array.marks() {
            self.check_marks(marks, self.input[array_start..self.state.offset].trim_ascii(), line)?;
        }
        Ok(Value::List(elements))
    }

    fn check_marks(&self, marks: &Marks, text: &[u8], line: usize) -> Result<(), Mismatch> {
        for (end, wanted, found) in
            [("first", &marks.first, text.first()), ("last", &marks.last, text.last())]
        {
            if !wanted.is_empty() && !found.is_some_and(|found| wanted.contains(found)) {
                let wanted = printable(wanted, 40);
                return Err(
                    self.mismatch(line, format!("the {end} character is none of `{wanted}`"))
                );
            }
        }
        if let Some(&missing) = marks.has.iter().find(|it| !text.contains(it)) {
            return Err(self.mismatch(line, format!("there is no `{}`", missing as char)));
        }
        for &character in &marks.once {
            let count = memchr::memchr_iter(character, text).count();
            if count != 1 {
                let reason = format!("`{}` stands {count} times, and not once", character as char);
                return Err(self.mismatch(line, reason));
            }
        }
        Ok(())
    }

    fn range(&self, bounds: &Bounds, line: usize) -> Result<(i128, i128), Mismatch> {
        let reason = "an end of the range divides by zero, or passes 128 bits";
        bounds.evaluate(&self.values).ok_or_else(|| self.mismatch(line, reason))
    }

    fn rest(&self) -> &'a [u8] {
        &self.input[self.state.offset..]
    }

    fn skip(&mut self, is_skipped: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let count = rest.iter().take_while(|byte| is_skipped(byte)).count();
        self.state.offset += count;
        &rest[..count]
    }

    /// It is empty at the end of a line on which something has been read.
    fn next_word(&mut self) -> &'a [u8] {
        if !self.state.has_read_on_line {
            self.skip(u8::is_ascii_whitespace);
        }
        self.next_word_of_line()
    }

    fn next_word_of_line(&mut self) -> &'a [u8] {
        self.skip(is_space);
        self.state.has_read_on_line = true;
        self.skip(|byte| !byte.is_ascii_whitespace())
    }

    fn end_line(&mut self, line: usize) -> Result<(), Mismatch> {
        if !self.state.has_read_on_line {
            return Ok(());
        }
        let found = self.next_word_of_line();
        if !found.is_empty() {
            return Err(self.expected(line, "the end of the line", found));
        }
        self.state.offset += usize::from(!self.rest().is_empty());
        self.state.has_read_on_line = false;
        Ok(())
    }

    fn expected(&self, line: usize, wanted: &str, found: &[u8]) -> Mismatch {
        let found = match found {
            [] if self.rest().trim_ascii().is_empty() => "the end of the input".into(),
            [] => "the end of the line".into(),
            _ => format!("`{}`", printable(found, 40)),
        };
        self.mismatch(line, format!("expected {wanted}, and found {found}"))
    }

    fn mismatch(&self, spec_line: usize, reason: impl Into<String>) -> Mismatch {
        Mismatch { spec_line, offset: self.state.offset, reason: reason.into() }
    }
}

fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() && *byte != b'\n'
}

/// A number in units of the last of `places` decimal places. It may be written with fewer.
fn units(word: &[u8], places: u32) -> Option<i128> {
    let word = str::from_utf8(word).ok()?;
    if places == 0 {
        return word.parse().ok();
    }
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let places = places as usize;
    let is_number = whole.ends_with(|last: char| last.is_ascii_digit()) && fraction.len() <= places;
    format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| is_number)
}
