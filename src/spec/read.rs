//! Validates an input against a spec, and returns its structure, which shrinking then edits.
//!
//! Line breaks must be where the spec has them. Extra spaces, empty lines and CRLF are ignored.

mod scanner;

use super::expression::{Slot, SlotValues};
use super::rules::{ElementChecker, check_length, sort_key};
use super::syntax::{Array, Bounds, CharacterRules, Field, FieldKind, Interval, Number, Word};
use super::{Spec, format_decimal, parse_decimal};
use crate::text::printable;
use scanner::Scanner;
use std::collections::{HashMap, HashSet};

/// Reading gives up after this many steps, plus [`STEPS_PER_BYTE`] for each byte of the input.
/// Otherwise fields that read nothing, such as arrays of empty arrays, could go on almost for ever.
const BASE_STEP_LIMIT: u64 = 2_000_000;
const STEPS_PER_BYTE: u64 = 500;
/// An array may have this many more elements than the input has bytes left. Its elements may be
/// empty lines, which an editor trims from the end of a file.
const MAX_TRIMMED_ELEMENTS: usize = 1000;

/// The part of an input that one field has read. These form a tree that mirrors the spec.
#[derive(Clone)]
pub enum Node {
    Token(Token),
    /// The members of a tuple, the elements of an array, or the fields of a block. A literal such as
    /// `"ADD"` gives an empty list.
    List(Vec<Node>),
    /// The index of the option that a choice took, and what that option read.
    Choice(usize, Box<Node>),
}

impl Node {
    pub fn as_token_mut(&mut self) -> Option<&mut Token> {
        if let Self::Token(token) = self { Some(token) } else { None }
    }
}

/// A number or a word of the input.
#[derive(Clone)]
pub struct Token {
    /// The token's position among the tokens of the input, counted from 1.
    pub id: usize,
    pub slot: Slot,
    /// The value of a number, or the length of a word.
    pub number: i128,
    /// The range that `number` had to be in.
    pub range: Interval,
    /// The characters of a word. A number has none.
    pub letters: Option<Vec<u8>>,
}

/// Why an input is not valid.
#[derive(Debug)]
pub struct Mismatch {
    /// The line of the spec that the input breaks, counted from 1.
    pub spec_line: usize,
    /// The byte of the input at which that was noticed.
    pub offset: usize,
    pub reason: String,
}

impl Spec {
    pub fn validate(&self, input: &[u8]) -> Result<(), Mismatch> {
        self.read(input)?;
        Ok(())
    }

    /// Validates an input, and returns its structure.
    pub(super) fn read(&self, input: &[u8]) -> Result<Node, Mismatch> {
        let mut reader = Reader {
            input,
            values: SlotValues::new(self.variables.len()),
            state: State { scanner: Scanner::new(input), token_count: 0, sums: HashMap::new() },
        };
        let tree = reader.read_field(&self.root)?;
        reader.state.scanner.skip_whitespace();
        if !reader.state.scanner.rest().is_empty() {
            let last_line = self.root.children().last().map_or(1, |field| field.line);
            return Err(reader.mismatch(last_line, "the input goes on after the end of the spec"));
        }
        Ok(tree)
    }
}

/// Reads one input. In its methods, `line` is the line of the spec that a mismatch is blamed on.
struct Reader<'a> {
    input: &'a [u8],
    values: SlotValues,
    state: State<'a>,
}

/// The part of a [`Reader`] that is restored after each option of a choice has been tried.
#[derive(Clone)]
struct State<'a> {
    scanner: Scanner<'a>,
    token_count: usize,
    /// The sum so far of each slot that has a `total`.
    sums: HashMap<Slot, i128>,
}

impl Reader<'_> {
    fn read_field(&mut self, field: &Field) -> Result<Node, Mismatch> {
        let line = field.line;
        self.values.count_steps(1);
        if self.values.steps() > BASE_STEP_LIMIT + STEPS_PER_BYTE * self.input.len() as u64 {
            let reason = "the spec has far more fields than the input has words";
            return Err(self.mismatch(line, reason));
        }
        match &field.kind {
            FieldKind::Number(number) => self.read_number(number, line),
            FieldKind::Word(word) => self.read_word(word, line),
            FieldKind::Literal(text) => {
                let found = self.state.scanner.next_word();
                if found != text.as_bytes() {
                    return Err(self.expected(line, &format!("{text:?}"), found));
                }
                Ok(Node::List(Vec::new()))
            }
            FieldKind::Tuple(members) => {
                let mut nodes = Vec::new();
                for member in members {
                    nodes.push(self.read_field(member)?);
                }
                Ok(Node::List(nodes))
            }
            FieldKind::Choice(options) => self.read_choice(options),
            FieldKind::Array(array) => self.read_array(array, line),
            FieldKind::Block(lines) => {
                let mut nodes = Vec::new();
                for fields in lines {
                    for field in fields {
                        nodes.push(self.read_field(field)?);
                    }
                    self.expect_end_of_line(fields[0].line)?;
                }
                Ok(Node::List(nodes))
            }
        }
    }

    fn read_number(&mut self, number: &Number, line: usize) -> Result<Node, Mismatch> {
        let places = number.decimal_places;
        let range = self.evaluate_range(&number.bounds, line)?;
        let found = self.state.scanner.next_word();
        if let Some(units) = parse_decimal(found, places)
            && range.contains(units)
        {
            return self.record_token(&number.bounds, units, range, None, line);
        }
        let low = format_decimal(range.low, places);
        let high = format_decimal(range.high, places);
        let wanted = if low == high { low } else { format!("a number from {low} to {high}") };
        Err(self.expected(line, &wanted, found))
    }

    fn read_word(&mut self, word: &Word, line: usize) -> Result<Node, Mismatch> {
        let range = self.evaluate_range(&word.length, line)?;
        let Interval { low, high } = range;
        let found = if high <= 0 {
            &[]
        } else if low <= 0 {
            // The word may be empty, so an empty line is the word and must not be skipped.
            self.state.scanner.next_word_of_line()
        } else {
            self.state.scanner.next_word()
        };
        let length = found.len() as i128;
        if !range.contains(length) {
            let lengths = if low == high { low.to_string() } else { format!("{low} to {high}") };
            return Err(self.expected(line, &format!("a word of {lengths} characters"), found));
        }
        let allowed_sets = [&word.alphabet, &word.own_rules.once, &word.array_rules.once];
        for character in found {
            if !allowed_sets.iter().any(|set| set.contains(character)) {
                let character = printable(&[*character], 4);
                return Err(self.mismatch(line, format!("`{character}` is not in the word's set")));
            }
        }
        if word.is_distinct && HashSet::<_>::from_iter(found).len() < found.len() {
            return Err(self.mismatch(line, "a character of a `distinct` word is repeated"));
        }
        check_characters(&word.own_rules, found).map_err(|reason| self.mismatch(line, reason))?;
        self.record_token(&word.length, length, range, Some(found.to_vec()), line)
    }

    /// Adds a number or a word's length to its `total`, and stores it in its slot for later fields.
    fn record_token(
        &mut self,
        bounds: &Bounds,
        number: i128,
        range: Interval,
        letters: Option<Vec<u8>>,
        line: usize,
    ) -> Result<Node, Mismatch> {
        let slot = bounds.slot;
        if let Some(total) = &bounds.total {
            let sum = self.state.sums.entry(slot).or_default();
            *sum = sum.saturating_add(number);
            if self.values.evaluate(&total.limit).is_none_or(|limit| *sum > limit) {
                return Err(self.mismatch(line, "the sum is more than its `total`"));
            }
        }
        self.values.slots[slot] = number;
        self.state.token_count += 1;
        Ok(Node::Token(Token { id: self.state.token_count, slot, number, range, letters }))
    }

    /// Takes the option that reads the most, because `(1, x)` also fits the start of `1 5 7`. If no
    /// option fits, reports the mismatch of the one that got furthest.
    fn read_choice(&mut self, options: &[Field]) -> Result<Node, Mismatch> {
        let start = self.state.clone();
        let mut best: Option<(Node, State)> = None;
        let mut furthest: Option<Mismatch> = None;
        for (index, option) in options.iter().enumerate() {
            self.state = start.clone();
            match self.read_field(option) {
                Ok(node) => {
                    if best.as_ref().is_none_or(|(_, end)| end.scanner.offset() < self.offset()) {
                        best = Some((Node::Choice(index, Box::new(node)), self.state.clone()));
                    }
                }
                Err(mismatch) => {
                    if furthest.as_ref().is_none_or(|other| other.offset < mismatch.offset) {
                        furthest = Some(mismatch);
                    }
                }
            }
        }
        let Some((node, end)) = best else { return Err(furthest.expect("a choice has options")) };
        self.state = end;
        Ok(node)
    }

    fn read_array(&mut self, array: &Array, line: usize) -> Result<Node, Mismatch> {
        let length = self.array_length(array, line)?;
        let mut checker = ElementChecker::new(array, length, &self.values)
            .map_err(|reason| self.mismatch(line, reason))?;

        let array_start = self.offset();
        let mut elements = Vec::new();
        let mut previous_text: &[u8] = &[];
        for i in 1..=length {
            self.values.slots[array.index_slot] = i as i128;
            let start = self.offset();
            elements.push(self.read_field(&array.element)?);
            let text = &self.input[start..self.offset()];
            checker.accept(text).map_err(|reason| self.mismatch(line, reason))?;
            if array.is_sorted && sort_key(array, text) < sort_key(array, previous_text) {
                let reason = "an element of a `sorted` array is less than the one before";
                return Err(self.mismatch(line, reason));
            }
            previous_text = text;
            // A block has ended its last line itself.
            if array.has_line_per_element && !array.element.is_block() {
                self.expect_end_of_line(line)?;
            }
        }
        if let Some(rules) = array.character_rules() {
            let text = self.input[array_start..self.offset()].trim_ascii();
            check_characters(rules, text).map_err(|reason| self.mismatch(line, reason))?;
        }
        Ok(Node::List(elements))
    }

    /// Evaluates an array's length. Fails if the rules or the rest of the input cannot allow it.
    fn array_length(&self, array: &Array, line: usize) -> Result<usize, Mismatch> {
        check_length(array, &self.values).map_err(|reason| self.mismatch(line, reason))?;
        if let Some(length) = self.values.evaluate(&array.length)
            && let Ok(length) = usize::try_from(length)
            && length <= self.state.scanner.rest().len() + MAX_TRIMMED_ELEMENTS
        {
            return Ok(length);
        }
        Err(self.mismatch(line, "the input ends before the array does"))
    }

    fn evaluate_range(&self, bounds: &Bounds, line: usize) -> Result<Interval, Mismatch> {
        bounds.evaluate(&self.values).ok_or_else(|| self.mismatch(line, Bounds::CANNOT_EVALUATE))
    }

    fn expect_end_of_line(&mut self, line: usize) -> Result<(), Mismatch> {
        let ended = self.state.scanner.end_line();
        ended.map_err(|extra_word| self.expected(line, "the end of the line", extra_word))
    }

    fn offset(&self) -> usize {
        self.state.scanner.offset()
    }

    fn expected(&self, line: usize, wanted: &str, found: &[u8]) -> Mismatch {
        let found = match found {
            [] if self.state.scanner.rest().trim_ascii().is_empty() => {
                "the end of the input".into()
            }
            [] => "the end of the line".into(),
            _ => format!("`{}`", printable(found, 40)),
        };
        self.mismatch(line, format!("expected {wanted}, and found {found}"))
    }

    fn mismatch(&self, spec_line: usize, reason: impl Into<String>) -> Mismatch {
        Mismatch { spec_line, offset: self.offset(), reason: reason.into() }
    }
}

/// Checks `first`, `last`, `has` and `once` on a word, or on the whole text of an array of words.
fn check_characters(rules: &CharacterRules, text: &[u8]) -> Result<(), String> {
    let ends = [("first", &rules.first, text.first()), ("last", &rules.last, text.last())];
    for (end, allowed, found) in ends {
        if !allowed.is_empty() && !found.is_some_and(|found| allowed.contains(found)) {
            return Err(format!("the {end} character is none of `{}`", printable(allowed, 40)));
        }
    }
    for character in &rules.has {
        if !text.contains(character) {
            return Err(format!("there is no `{}`", *character as char));
        }
    }
    for &character in &rules.once {
        let count = memchr::memchr_iter(character, text).count();
        if count != 1 {
            return Err(format!("`{}` occurs {count} times, and not once", character as char));
        }
    }
    Ok(())
}
