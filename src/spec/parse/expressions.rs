//! Parses ranges, and the arithmetic at their ends.

use super::cursor::Cursor;
use super::{Meaning, Parser, literals};
use crate::spec::SpecError;
use crate::spec::expression::{Expression, Operator};
use crate::spec::syntax::{Bounds, Number};
use crate::tokens::is_mark;
use proc_macro2::{Delimiter, TokenTree};

/// Expressions are trees that are walked by recursion, so they must stay small.
const MAX_NODES: usize = 64;

/// From the weakest binding to the strongest. `^` is stronger still, and groups from the right.
const OPERATORS: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// Whether a bracket before this token is arithmetic, as in `(n + 1) / 2`, and not a tuple.
pub fn continues_expression(token: &TokenTree) -> bool {
    "+-*/%^.".chars().any(|mark| is_mark(token, mark))
}

impl Parser {
    /// A range, or a single value.
    pub(super) fn number(&mut self, cursor: &mut Cursor) -> Result<Number, SpecError> {
        let line = cursor.line();
        let first_byte = cursor.start_byte();
        let low = self.end(cursor)?;
        let start = cursor.start_byte();
        let is_inclusive = cursor.take_marks("..=");
        let is_range = is_inclusive || cursor.take_marks("..");
        let high = if is_range { self.end(cursor)? } else { low.clone() };

        let places = low.1.max(high.1);
        let in_units = |(end, own_places): (Expression, u32)| {
            if places == 0 {
                return Ok(end);
            }
            let scale = 10_i128.checked_pow(places - own_places);
            let units = end.as_number().zip(scale).and_then(|(end, scale)| end.checked_mul(scale));
            let message = "expected plain numbers of at most 38 digits at both ends of a decimal";
            units.map(Expression::Number).ok_or_else(|| SpecError::new(line, message))
        };
        let low = in_units(low)?;
        let mut high = in_units(high)?;
        if is_range && !is_inclusive {
            high = high - 1;
        }
        let upper_end = is_range.then(|| start..cursor.end_byte());
        let bounds =
            Bounds { slot: self.new_slot(), low, high, first_byte, upper_end, total: None };
        Ok(Number { bounds, places, is_distinct: false })
    }

    /// One end of a range, and its number of decimal places.
    fn end(&mut self, cursor: &mut Cursor) -> Result<(Expression, u32), SpecError> {
        let is_negative = cursor.rest().first().is_some_and(|token| is_mark(token, '-'));
        let sign_length = usize::from(is_negative);
        if let Some(TokenTree::Literal(literal)) = cursor.rest().get(sign_length)
            && let Some((units, places @ 1..)) = literals::number(&literal.to_string())
        {
            cursor.skip(sign_length + 1);
            return Ok((Expression::Number(if is_negative { -units } else { units }), places));
        }
        Ok((self.expression(cursor)?, 0))
    }

    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Result<Expression, SpecError> {
        self.operation(cursor, 0)
    }

    /// An expression that takes all the tokens that are left.
    pub(super) fn last_expression(&mut self, mut cursor: Cursor) -> Result<Expression, SpecError> {
        let expression = self.expression(&mut cursor)?;
        cursor.expect_end("a closing bracket")?;
        Ok(expression)
    }

    fn operation(&mut self, cursor: &mut Cursor, level: usize) -> Result<Expression, SpecError> {
        let Some(operators) = OPERATORS.get(level) else { return self.power(cursor) };
        let mut left = self.operation(cursor, level + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(mark, _)| cursor.take_marks(mark)) {
            let right = self.operation(cursor, level + 1)?;
            left = combine(*operator, left, right, cursor.line())?;
        }
        Ok(left)
    }

    fn power(&mut self, cursor: &mut Cursor) -> Result<Expression, SpecError> {
        let line = cursor.line();
        if cursor.take_marks("-") {
            let operand = self.nested(line, |parser| parser.power(cursor))?;
            return combine(Operator::Subtract, 0.into(), operand, line);
        }
        let base = self.operand(cursor)?;
        if !cursor.take_marks("^") {
            return Ok(base);
        }
        let exponent = self.nested(line, |parser| parser.power(cursor))?;
        combine(Operator::Power, base, exponent, line)
    }

    fn operand(&mut self, cursor: &mut Cursor) -> Result<Expression, SpecError> {
        let line = cursor.line();
        if let Some(inside) = cursor.take_group(Delimiter::Parenthesis) {
            return self.nested(line, |parser| parser.last_expression(inside));
        }
        for (name, operator) in [("min", Operator::Min), ("max", Operator::Max)] {
            if let Some(mut inside) = cursor.take_call(name) {
                return self.nested(line, |parser| {
                    let left = parser.expression(&mut inside)?;
                    inside.expect_marks(",", "a comma and a second number")?;
                    combine(operator, left, parser.last_expression(inside)?, line)
                });
            }
        }
        if let Some(mut inside) = cursor.take_call("len") {
            let name = inside.take_word().ok_or_else(|| inside.expected("the name of a word"))?;
            inside.expect_end("a closing bracket")?;
            return match self.meaning_of(&name, line)? {
                Meaning::Word(slot) => Ok(Expression::Name(slot)),
                _ => Err(SpecError::new(line, format!("`len` takes a word, and `{name}` is none"))),
            };
        }
        if let Some(name) = cursor.take_word() {
            let advice = match self.meaning_of(&name, line)? {
                Meaning::Number(slot) => return Ok(Expression::Name(slot)),
                Meaning::Word(_) => format!("; its length is `len({name})`"),
                Meaning::Other => String::new(),
            };
            return Err(SpecError::new(line, format!("`{name}` is not a whole number{advice}")));
        }
        let Some(TokenTree::Literal(literal)) = cursor.rest().first() else {
            return Err(cursor.expected("a number or a name"));
        };
        let Some((number, 0)) = literals::number(&literal.to_string()) else {
            return Err(cursor.expected("a whole number within 128 bits"));
        };
        // This is how `200,000` would otherwise become the two fields 200 and 0.
        if matches!(literal.to_string().as_bytes(), [b'0', b'0'..=b'9', ..]) {
            return Err(
                cursor.expected("a number with no comma and no leading zero, such as `200_000`")
            );
        }
        cursor.skip(1);
        Ok(number.into())
    }
}

fn combine(
    operator: Operator,
    left: Expression,
    right: Expression,
    line: usize,
) -> Result<Expression, SpecError> {
    let is_constant = left.as_number().is_some() && right.as_number().is_some();
    let result = Expression::binary(operator, left, right);
    if is_constant && result.as_number().is_none() {
        return Err(SpecError::new(
            line,
            "this divides by zero, or is no whole number within 128 bits",
        ));
    }
    if result.node_count() > MAX_NODES {
        let message =
            format!("an expression may have at most {MAX_NODES} numbers, names and signs");
        return Err(SpecError::new(line, message));
    }
    Ok(result)
}
