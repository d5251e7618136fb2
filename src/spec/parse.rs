//! Parses the text of a spec into its tree of fields.
//!
//! Rust's own lexer splits the text into tokens, so comments, numbers and strings are written as in
//! Rust. The parser then descends through this grammar, with a method for each row:
//!
//! | row | consists of |
//! |---|---|
//! | `block` | one or more lines, each of `fields` |
//! | `fields` | one or more of `field`, with commas between them |
//! | `field` | an optional `name:`, and a `choice` |
//! | `choice` | one or more of `option`, with `\|` between them |
//! | `option` | an `array`, a `block` in braces, a `tuple`, a `word`, a literal or a `number`, and then its `rules` |
//!
//! [`expressions`] parses numbers and arithmetic, and [`rules`] parses the rules.

mod cursor;
mod expressions;
mod literals;
mod rules;

use super::SpecError;
use super::expression::Slot;
use super::syntax::{Array, CharacterRules, Field, FieldKind, Word};
use super::variables::FIRST_FIELD_SLOT;
use crate::tokens::is_punct;
use cursor::Cursor;
use expressions::continues_expression;
use proc_macro2::{Delimiter, LexError, TokenStream, TokenTree};

pub const MAX_SPEC_BYTES: usize = 64 << 10;
/// Fields and expressions are parsed and walked by recursion, so their depth must be limited.
const MAX_DEPTH: usize = 32;

/// What a name stands for in an expression.
#[derive(Clone, Copy)]
enum Binding {
    WholeNumber(Slot),
    /// The slot holds the word's length, which `len(name)` gives.
    Word(Slot),
    /// Any other field, such as an array or a decimal. An expression cannot use it.
    Other,
}

struct Parser {
    /// The names that can be used at this point. A later name hides an earlier one that is spelled alike.
    scope: Vec<(String, Binding)>,
    slot_count: usize,
    depth: usize,
    /// A tuple is one line of the input, so nothing within it may start another.
    is_in_tuple: bool,
}

/// Returns the whole spec as one block, and the number of slots that it needs.
pub fn parse(text: &str) -> Result<(Field, usize), SpecError> {
    if text.len() > MAX_SPEC_BYTES {
        let message = format!("a spec may have at most {} KiB", MAX_SPEC_BYTES >> 10);
        return Err(SpecError::new(1, message));
    }
    // Rust's lexer ends a line only at LF. These replacements keep the length, so the byte offsets
    // of tokens are also valid in the original text.
    let text = &text.replace("\r\n", " \n").replace('\r', "\n");
    let tokens = text.parse::<TokenStream>().map_err(|error| explain_lex_error(text, &error))?;
    let mut parser =
        Parser { scope: Vec::new(), slot_count: FIRST_FIELD_SLOT, depth: 0, is_in_tuple: false };
    let kind = parser.block(Cursor::new(tokens.into_iter().collect(), 1))?;
    let root = Field { name: None, line: 1, kind };
    rules::check_combinations(&root)?;
    Ok((root, parser.slot_count))
}

/// The lexer gives no reason for an error, so this infers one from the character at which it stopped.
fn explain_lex_error(text: &str, error: &LexError) -> SpecError {
    let rest = text.get(error.span().byte_range().start..).unwrap_or_default();
    let message = match rest.chars().next() {
        Some(mark @ ('(' | ')' | '[' | ']' | '{' | '}' | '"')) => {
            format!("expected a partner for this `{mark}`")
        }
        Some('\'') => "expected double quotes, and found `'`".into(),
        Some(other) if !other.is_ascii() => {
            format!("expected plain ASCII, and found `{}`", other.escape_debug())
        }
        _ => "expected only numbers, names, strings and punctuation, written as in Rust".into(),
    };
    SpecError::new(error.span().start().line, message)
}

impl Parser {
    fn block(&mut self, cursor: Cursor) -> Result<FieldKind, SpecError> {
        if cursor.is_empty() {
            return Err(cursor.expected("a line such as `n: 1..=100`"));
        }
        let mut lines = Vec::new();
        for line in cursor.into_lines() {
            lines.push(self.fields(line)?);
        }
        Ok(FieldKind::Block(lines))
    }

    /// Parses all the remaining tokens as one or more fields. A comma may follow the last.
    fn fields(&mut self, mut cursor: Cursor) -> Result<Vec<Field>, SpecError> {
        let mut fields = vec![self.field(&mut cursor)?];
        while cursor.take_punctuation(",") && !cursor.is_empty() {
            fields.push(self.field(&mut cursor)?);
        }
        cursor.expect_end("a comma")?;
        Ok(fields)
    }

    fn field(&mut self, cursor: &mut Cursor) -> Result<Field, SpecError> {
        let line = cursor.line();
        let name = take_field_name(cursor)?;
        let mut kind = self.choice(cursor)?;
        if let Some(name) = &name {
            let binding = self.bind(&mut kind);
            self.scope.push((name.clone(), binding));
        }
        Ok(Field { name, line, kind })
    }

    /// Decides what the name of a field stands for.
    fn bind(&mut self, kind: &mut FieldKind) -> Binding {
        match kind {
            FieldKind::Number(number) if number.decimal_places == 0 => {
                Binding::WholeNumber(number.bounds.slot)
            }
            FieldKind::Word(word) => Binding::Word(word.length.slot),
            // In `k: 1 | 3..=5`, the options get one slot, so that k has its value whichever is taken.
            FieldKind::Choice(options)
                if options.iter().all(|option| option.as_whole_number().is_some()) =>
            {
                let slot = self.new_slot();
                for option in options {
                    if let FieldKind::Number(number) = &mut option.kind {
                        number.bounds.slot = slot;
                    }
                }
                Binding::WholeNumber(slot)
            }
            _ => Binding::Other,
        }
    }

    /// Parses `A | B | ...`. A single option with no `|` is returned as it is.
    fn choice(&mut self, cursor: &mut Cursor) -> Result<FieldKind, SpecError> {
        let names_before = self.scope.len();
        let first = self.option(cursor)?;
        if !cursor.is_next('|') {
            return Ok(first.kind);
        }
        let mut options = vec![first];
        // A name within one option has no value if another is taken, so it leaves the scope.
        self.scope.truncate(names_before);
        while cursor.take_punctuation("|") {
            options.push(self.option(cursor)?);
            self.scope.truncate(names_before);
        }
        Ok(FieldKind::Choice(options))
    }

    /// Parses a field that has no name and no `|`, with the rules that follow it.
    fn option(&mut self, cursor: &mut Cursor) -> Result<Field, SpecError> {
        let line = cursor.line();
        if cursor.take_punctuation("...") {
            let message =
                "the guess stopped here: replace `...` with the rest of the input's fields";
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
            FieldKind::Literal(text)
        } else {
            FieldKind::Number(self.number(cursor)?)
        };
        self.rules(cursor, &mut kind)?;
        Ok(Field { name: None, line, kind })
    }

    /// Parses the inside of `(A, B)`.
    fn tuple(&mut self, cursor: Cursor) -> Result<FieldKind, SpecError> {
        let was_in_tuple = self.is_in_tuple;
        self.is_in_tuple = true;
        let members = self.fields(cursor)?;
        self.is_in_tuple = was_in_tuple;
        Ok(FieldKind::Tuple(members))
    }

    /// Parses the inside of `[T; n]`. The element's names, and `i`, are known only within the element.
    fn array(&mut self, mut cursor: Cursor) -> Result<FieldKind, SpecError> {
        let names_before = self.scope.len();
        let index_slot = self.new_slot();
        self.scope.push(("i".into(), Binding::WholeNumber(index_slot)));
        let element = self.field(&mut cursor)?;
        self.scope.truncate(names_before);
        cursor.expect_punctuation(";", "`;` and the array's length")?;
        Ok(FieldKind::Array(Box::new(Array {
            length: self.expression_to_end(cursor)?,
            has_line_per_element: !self.is_in_tuple && !element.is_number(),
            element,
            index_slot,
            is_distinct: false,
            is_sorted: false,
            graph: None,
        })))
    }

    /// Parses the inside of `word("a-z", n)`.
    fn word(&mut self, mut cursor: Cursor) -> Result<FieldKind, SpecError> {
        let line = cursor.line();
        let wanted = "characters in double quotes, such as \"a-z\"";
        let set = cursor.take_string().ok_or_else(|| cursor.expected(wanted))?;
        let alphabet =
            literals::character_set(&set).map_err(|message| SpecError::new(line, message))?;
        cursor.expect_punctuation(",", "a comma and the word's length")?;
        let length = self.number(&mut cursor)?;
        if length.decimal_places > 0 {
            return Err(SpecError::new(line, "expected a whole number for the word's length"));
        }
        cursor.expect_end("a closing bracket")?;
        Ok(FieldKind::Word(Box::new(Word {
            alphabet,
            length: length.bounds,
            is_distinct: false,
            own_rules: CharacterRules::default(),
            array_rules: CharacterRules::default(),
        })))
    }

    /// Runs `parse` one level deeper, or fails at [`MAX_DEPTH`].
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
        let slot = self.slot_count;
        self.slot_count += 1;
        slot
    }

    /// Finds a name in the scope. The error for an unknown name explains the likeliest mistake.
    fn look_up(&self, name: &str, line: usize) -> Result<Binding, SpecError> {
        if let Some((_, binding)) = self.scope.iter().rfind(|(known, _)| known == name) {
            return Ok(*binding);
        }
        let message = if name == "i" {
            "`i` is the position in an array, and this field is not inside one".into()
        } else if rules::is_rule(name) {
            format!(
                "expected a field, and found the rule `{name}`, which follows its field with no comma"
            )
        } else if looks_like_a_type(name) {
            format!("expected a range such as `1..=100`, or a `word`, instead of `{name}`")
        } else {
            format!("expected a name that comes earlier, and found `{name}`")
        };
        Err(SpecError::new(line, message))
    }
}

/// Takes the `name:` at the start of a field, if there is one.
fn take_field_name(cursor: &mut Cursor) -> Result<Option<String>, SpecError> {
    let line = cursor.line();
    let [TokenTree::Ident(name), next, ..] = cursor.rest() else { return Ok(None) };
    if is_punct(next, '=') {
        return Err(SpecError::new(line, format!("expected `:` after `{name}`, and found `=`")));
    }
    if !is_punct(next, ':') {
        return Ok(None);
    }
    if name == "i" {
        return Err(SpecError::new(line, "`i` is the position in an array: choose another name"));
    }
    let name = name.to_string();
    cursor.skip(2);
    Ok(Some(name))
}

/// Whether a name looks like a type that was copied from `input!`, such as `usize`, `i64` or `Chars`.
fn looks_like_a_type(name: &str) -> bool {
    let is_numeric =
        name.len() > 2 && name.starts_with(['u', 'i', 'f']) && name.ends_with(['e', '2', '4', '8']);
    is_numeric || ["Usize1", "Chars", "Bytes", "String", "char"].contains(&name)
}
