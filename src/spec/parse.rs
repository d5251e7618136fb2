//! From the text of a spec to its fields.

mod cursor;
mod expressions;
mod literals;
mod rules;

use super::SpecError;
use super::expression::Slot;
use super::syntax::{Array, Field, Kind, Marks, Number, Word};
use super::variables::FIRST_FREE_SLOT;
use crate::tokens::is_mark;
use cursor::Cursor;
use expressions::continues_expression;
use proc_macro2::{Delimiter, LexError, TokenStream, TokenTree};

pub const MAX_SPEC_BYTES: usize = 64 << 10;
const MAX_DEPTH: usize = 32;

/// What a name stands for in an expression.
#[derive(Clone, Copy)]
enum Meaning {
    Number(Slot),
    Word(Slot),
    Other,
}

struct Parser {
    /// The names that can be used here. A later one hides an earlier one that is spelled alike.
    scope: Vec<(String, Meaning)>,
    slot_count: usize,
    depth: usize,
    is_in_tuple: bool,
}

/// The whole input as one block, and the number of slots that it needs.
pub fn parse(text: &str) -> Result<(Field, usize), SpecError> {
    if text.len() > MAX_SPEC_BYTES {
        let message = format!("a spec may have at most {} KiB", MAX_SPEC_BYTES >> 10);
        return Err(SpecError::new(1, message));
    }
    // Rust ends a line only at LF. No byte moves here, so places still count in the original.
    let text = &text.replace("\r\n", " \n").replace('\r', "\n");
    let tokens = text.parse::<TokenStream>().map_err(|error| bad_character(text, &error))?;
    let mut parser =
        Parser { scope: Vec::new(), slot_count: FIRST_FREE_SLOT, depth: 0, is_in_tuple: false };
    let kind = parser.block(Cursor::new(tokens.into_iter().collect(), 1))?;
    let root = Field { name: None, line: 1, kind };
    rules::check_combinations(&root)?;
    Ok((root, parser.slot_count))
}

fn bad_character(text: &str, error: &LexError) -> SpecError {
    let message =
        match text.get(error.span().byte_range().start..).and_then(|rest| rest.chars().next()) {
            Some(mark @ ('(' | ')' | '[' | ']' | '{' | '}' | '"')) => {
                format!("expected a partner for this `{mark}`")
            }
            Some('\'') => "expected double quotes, and found `'`".into(),
            Some(other) if !other.is_ascii() => {
                format!("expected plain ASCII, and found `{}`", other.escape_debug())
            }
            _ => "expected only numbers, names, quoted characters and signs that Rust has".into(),
        };
    SpecError::new(error.span().start().line, message)
}

impl Parser {
    fn block(&mut self, cursor: Cursor) -> Result<Kind, SpecError> {
        if cursor.is_empty() {
            return Err(cursor.expected("a line such as `n: 1..=100`"));
        }
        let lines = cursor.into_lines().into_iter().map(|line| self.fields(line));
        Ok(Kind::Block(lines.collect::<Result<_, _>>()?))
    }

    /// One or more, with commas between them.
    fn fields(&mut self, mut cursor: Cursor) -> Result<Vec<Field>, SpecError> {
        let mut fields = vec![self.field(&mut cursor)?];
        while cursor.take_marks(",") && !cursor.is_empty() {
            fields.push(self.field(&mut cursor)?);
        }
        cursor.expect_end("a comma")?;
        Ok(fields)
    }

    fn field(&mut self, cursor: &mut Cursor) -> Result<Field, SpecError> {
        let line = cursor.line();
        let mut name = None;
        if let [TokenTree::Ident(word), sign, ..] = cursor.rest()
            && is_mark(sign, '=')
        {
            return Err(SpecError::new(
                line,
                format!("expected `:` after `{word}`, and found `=`"),
            ));
        }
        if let [TokenTree::Ident(word), colon, ..] = cursor.rest()
            && is_mark(colon, ':')
        {
            if word == "i" {
                return Err(SpecError::new(
                    line,
                    "`i` is the place in an array: choose another name",
                ));
            }
            name = Some(word.to_string());
            cursor.skip(2);
        }
        let mut field = Field { name, line, kind: self.choice(cursor)? };
        if let Some(name) = field.name.clone() {
            let meaning = self.meaning_as_named(&mut field);
            self.scope.push((name, meaning));
        }
        Ok(field)
    }

    fn meaning_as_named(&mut self, field: &mut Field) -> Meaning {
        let is_whole = |it: &Field| matches!(it.kind, Kind::Number(Number { places: 0, .. }));
        match &mut field.kind {
            Kind::Number(Number { bounds, places: 0, .. }) => Meaning::Number(bounds.slot),
            Kind::Word(word) => Meaning::Word(word.length.slot),
            // Whichever option is taken, its value must end up in the name's slot.
            Kind::Choice(options) if options.iter().all(is_whole) => {
                let slot = self.new_slot();
                for option in options {
                    if let Kind::Number(number) = &mut option.kind {
                        number.bounds.slot = slot;
                    }
                }
                Meaning::Number(slot)
            }
            _ => Meaning::Other,
        }
    }

    fn choice(&mut self, cursor: &mut Cursor) -> Result<Kind, SpecError> {
        let names_before = self.scope.len();
        let first = self.option(cursor)?;
        if !cursor.rest().first().is_some_and(|token| is_mark(token, '|')) {
            return Ok(first.kind);
        }
        let mut options = vec![first];
        // A name within one option has no value if another is taken.
        self.scope.truncate(names_before);
        while cursor.take_marks("|") {
            options.push(self.option(cursor)?);
            self.scope.truncate(names_before);
        }
        Ok(Kind::Choice(options))
    }

    fn option(&mut self, cursor: &mut Cursor) -> Result<Field, SpecError> {
        let line = cursor.line();
        if cursor.take_marks("...") {
            let message =
                "the guess stopped here: describe the rest of the input in the place of `...`";
            return Err(SpecError::new(line, message));
        }
        let is_arithmetic = cursor.rest().get(1).is_some_and(continues_expression);
        let mut kind = if let Some(inside) = cursor.take_group(Delimiter::Bracket) {
            self.nested(line, |parser| parser.array(inside))?
        } else if !self.is_in_tuple
            && let Some(inside) = cursor.take_group(Delimiter::Brace)
        {
            self.nested(line, |parser| parser.block(inside))?
        } else if !is_arithmetic && let Some(inside) = cursor.take_group(Delimiter::Parenthesis) {
            self.nested(line, |parser| parser.tuple(inside))?
        } else if let Some(inside) = cursor.take_call("word") {
            self.word(inside)?
        } else if let Some(text) = cursor.take_string() {
            if text.is_empty() || text.contains(char::is_whitespace) {
                let message = "expected one word in the quotes; several are a tuple, such as (\"GO\", \"UP\")";
                return Err(SpecError::new(line, message));
            }
            Kind::Text(text)
        } else {
            Kind::Number(self.number(cursor)?)
        };
        self.rules(cursor, &mut kind)?;
        Ok(Field { name: None, line, kind })
    }

    fn tuple(&mut self, cursor: Cursor) -> Result<Kind, SpecError> {
        let was_in_tuple = std::mem::replace(&mut self.is_in_tuple, true);
        let members = self.fields(cursor)?;
        self.is_in_tuple = was_in_tuple;
        Ok(Kind::Tuple(members))
    }

    fn array(&mut self, mut cursor: Cursor) -> Result<Kind, SpecError> {
        let names_before = self.scope.len();
        let index = self.new_slot();
        self.scope.push(("i".into(), Meaning::Number(index)));
        let element = self.field(&mut cursor)?;
        self.scope.truncate(names_before);
        cursor.expect_marks(";", "`;` and the array's length")?;
        Ok(Kind::Array(Box::new(Array {
            length: self.last_expression(cursor)?,
            has_line_each: !self.is_in_tuple && !element.is_number(),
            element,
            index,
            is_distinct: false,
            is_sorted: false,
            graph: None,
        })))
    }

    fn word(&mut self, mut cursor: Cursor) -> Result<Kind, SpecError> {
        let line = cursor.line();
        let wanted = "characters in double quotes, such as \"a-z\"";
        let set = cursor.take_string().ok_or_else(|| cursor.expected(wanted))?;
        let alphabet =
            literals::character_set(&set).map_err(|message| SpecError::new(line, message))?;
        cursor.expect_marks(",", "a comma and the word's length")?;
        let Number { bounds: length, places: 0, .. } = self.number(&mut cursor)? else {
            return Err(SpecError::new(line, "expected a whole number for the word's length"));
        };
        cursor.expect_end("a closing bracket")?;
        Ok(Kind::Word(Box::new(Word {
            alphabet,
            length,
            is_distinct: false,
            marks: Marks::default(),
            marks_of_array: Marks::default(),
        })))
    }

    fn nested<T>(
        &mut self,
        line: usize,
        parse: impl FnOnce(&mut Self) -> Result<T, SpecError>,
    ) -> Result<T, SpecError> {
        if self.depth == MAX_DEPTH {
            return Err(SpecError::new(line, format!("a spec may nest at most {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn new_slot(&mut self) -> Slot {
        self.slot_count += 1;
        self.slot_count - 1
    }

    fn meaning_of(&self, name: &str, line: usize) -> Result<Meaning, SpecError> {
        if let Some((_, meaning)) = self.scope.iter().rfind(|(known, _)| known == name) {
            return Ok(*meaning);
        }
        let is_type = name.starts_with(['u', 'i', 'f']) && name.ends_with(['e', '2', '4', '8'])
            || ["Usize1", "Chars", "Bytes", "String", "char"].contains(&name);
        let message = match name {
            "i" => "`i` is the place in an array, and this is not inside one".into(),
            _ if rules::is_rule(name) => format!(
                "expected a field, and found the rule `{name}`, which follows its field with no comma"
            ),
            _ if is_type && name.len() > 2 => {
                format!("expected a range such as `1..=100`, or a `word`, in the place of `{name}`")
            }
            _ => format!("expected a name that comes earlier, and found `{name}`"),
        };
        Err(SpecError::new(line, message))
    }
}
