//! Parses ranges, and the arithmetic at their ends.

use super::cursor::Cursor;
use super::{Binding, Parser, literals};
use crate::spec::SpecError;
use crate::spec::expression::{Expression, Operator};
use crate::spec::syntax::{Bounds, Number};
use crate::tokens::is_punct;
use proc_macro2::{Delimiter, TokenTree};

/// Expressions are trees that are walked by recursion, so they must stay small.
const MAX_NODES: usize = 64;

/// The operators by level of precedence, from the lowest. These group from the left. `^` has a higher
/// level still, and groups from the right.
const OPERATORS: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// One end of a range, as it was written.
#[derive(Clone)]
struct RangeEnd {
    /// For a decimal, this is in units of its last place.
    value: Expression,
    decimal_places: u32,
}

impl RangeEnd {
    /// The end in units of the last of `places` decimal places, so the 3 of `3..=9.99` becomes 300.
    fn scaled_to(self, places: u32, line: usize) -> Result<Expression, SpecError> {
        if places == 0 {
            return Ok(self.value);
        }
        if let Some(number) = self.value.as_number()
            && let Some(scale) = 10_i128.checked_pow(places - self.decimal_places)
            && let Some(units) = number.checked_mul(scale)
        {
            return Ok(Expression::Number(units));
        }
        let message = "expected plain numbers of at most 38 digits at both ends of a decimal";
        Err(SpecError::new(line, message))
    }
}

/// Whether round brackets that are followed by this token hold arithmetic and not a tuple, as in
/// `(n + 1) / 2` or `(n + 1)..=9`.
pub fn continues_expression(token: &TokenTree) -> bool {
    "+-*/%^.".chars().any(|mark| is_punct(token, mark))
}

impl Parser {
    /// Parses a range, or a single value.
    pub(super) fn number(&mut self, cursor: &mut Cursor) -> Result<Number, SpecError> {
        let line = cursor.line();
        let start_byte = cursor.start_byte();
        let low = self.range_end(cursor)?;
        let dots_byte = cursor.start_byte();
        let is_inclusive = cursor.take_punctuation("..=");
        let is_range = is_inclusive || cursor.take_punctuation("..");
        let high = if is_range { self.range_end(cursor)? } else { low.clone() };

        let decimal_places = low.decimal_places.max(high.decimal_places);
        let low = low.scaled_to(decimal_places, line)?;
        let mut high = high.scaled_to(decimal_places, line)?;
        if is_range && !is_inclusive {
            high = high - 1;
        }
        let upper_end_span = is_range.then(|| dots_byte..cursor.end_byte());
        let bounds =
            Bounds { slot: self.new_slot(), low, high, start_byte, upper_end_span, total: None };
        Ok(Number { bounds, decimal_places, is_distinct: false })
    }

    /// Parses a decimal, which may have a sign but no arithmetic, or else an expression.
    fn range_end(&mut self, cursor: &mut Cursor) -> Result<RangeEnd, SpecError> {
        let is_negative = cursor.is_next('-');
        let sign_length = usize::from(is_negative);
        if let Some(TokenTree::Literal(literal)) = cursor.rest().get(sign_length)
            && let Some((units, decimal_places)) = literals::number(&literal.to_string())
            && decimal_places > 0
        {
            cursor.skip(sign_length + 1);
            let value = Expression::Number(if is_negative { -units } else { units });
            return Ok(RangeEnd { value, decimal_places });
        }
        Ok(RangeEnd { value: self.expression(cursor)?, decimal_places: 0 })
    }

    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Result<Expression, SpecError> {
        self.operation(cursor, 0)
    }

    /// Parses an expression that must use up all the tokens of `cursor`.
    pub(super) fn expression_to_end(
        &mut self,
        mut cursor: Cursor,
    ) -> Result<Expression, SpecError> {
        let expression = self.expression(&mut cursor)?;
        cursor.expect_end("a closing bracket")?;
        Ok(expression)
    }

    /// Parses operands that are joined by the operators of this `level` of [`OPERATORS`], or of a higher one.
    fn operation(&mut self, cursor: &mut Cursor, level: usize) -> Result<Expression, SpecError> {
        let Some(operators) = OPERATORS.get(level) else { return self.power(cursor) };
        let mut left = self.operation(cursor, level + 1)?;
        while let Some((_, operator)) =
            operators.iter().find(|(mark, _)| cursor.take_punctuation(mark))
        {
            let right = self.operation(cursor, level + 1)?;
            left = combine(*operator, left, right, cursor.line())?;
        }
        Ok(left)
    }

    /// Parses a power or a negation. The power binds tighter, so `-n^2` is `-(n^2)`.
    fn power(&mut self, cursor: &mut Cursor) -> Result<Expression, SpecError> {
        let line = cursor.line();
        if cursor.take_punctuation("-") {
            let operand = self.nested(line, |parser| parser.power(cursor))?;
            return combine(Operator::Subtract, 0.into(), operand, line);
        }
        let base = self.operand(cursor)?;
        if !cursor.take_punctuation("^") {
            return Ok(base);
        }
        let exponent = self.nested(line, |parser| parser.power(cursor))?;
        combine(Operator::Power, base, exponent, line)
    }

    /// Parses an expression in brackets, a call of `min`, `max` or `len`, a name, or a number.
    fn operand(&mut self, cursor: &mut Cursor) -> Result<Expression, SpecError> {
        let line = cursor.line();
        if let Some(inside) = cursor.take_group(Delimiter::Parenthesis) {
            return self.nested(line, |parser| parser.expression_to_end(inside));
        }
        for (name, operator) in [("min", Operator::Min), ("max", Operator::Max)] {
            if let Some(mut inside) = cursor.take_call(name) {
                return self.nested(line, |parser| {
                    let left = parser.expression(&mut inside)?;
                    inside.expect_punctuation(",", "a comma and a second number")?;
                    combine(operator, left, parser.expression_to_end(inside)?, line)
                });
            }
        }
        if let Some(mut inside) = cursor.take_call("len") {
            let name = inside.take_name().ok_or_else(|| inside.expected("the name of a word"))?;
            inside.expect_end("a closing bracket")?;
            return match self.look_up(&name, line)? {
                Binding::Word(slot) => Ok(Expression::Name(slot)),
                _ => Err(SpecError::new(
                    line,
                    format!("`len` takes a word, and `{name}` is not one"),
                )),
            };
        }
        if let Some(name) = cursor.take_name() {
            let advice = match self.look_up(&name, line)? {
                Binding::WholeNumber(slot) => return Ok(Expression::Name(slot)),
                Binding::Word(_) => format!("; its length is `len({name})`"),
                Binding::Other => String::new(),
            };
            return Err(SpecError::new(line, format!("`{name}` is not a whole number{advice}")));
        }
        whole_number(cursor)
    }
}

fn whole_number(cursor: &mut Cursor) -> Result<Expression, SpecError> {
    let Some(TokenTree::Literal(literal)) = cursor.rest().first() else {
        return Err(cursor.expected("a number or a name"));
    };
    let literal = literal.to_string();
    let Some((number, 0)) = literals::number(&literal) else {
        return Err(cursor.expected("a whole number within 128 bits"));
    };
    // A leading zero is refused, or else `200,000` would silently become the two fields 200 and 0.
    if matches!(literal.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return Err(
            cursor.expected("a number with no comma and no leading zero, such as `200_000`")
        );
    }
    cursor.skip(1);
    Ok(number.into())
}

/// Builds an operation. Fails if it is too large, or is on two numbers and has no result.
fn combine(
    operator: Operator,
    left: Expression,
    right: Expression,
    line: usize,
) -> Result<Expression, SpecError> {
    let is_constant = left.as_number().is_some() && right.as_number().is_some();
    let result = Expression::binary(operator, left, right);
    if is_constant && result.as_number().is_none() {
        let message = "this arithmetic divides by zero, or its result is not a whole number \
                       within 128 bits";
        return Err(SpecError::new(line, message));
    }
    if result.node_count() > MAX_NODES {
        let message =
            format!("an expression may have at most {MAX_NODES} numbers, names and operators");
        return Err(SpecError::new(line, message));
    }
    Ok(result)
}
