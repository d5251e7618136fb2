//! The steps that the search tries after a node: single lines, and runs of lines.
//!
//! The costs rank formats by how common they are in statements. The commonest line, which is n values
//! for an earlier n, costs 10. The order of the steps matters too, since it breaks ties.

use super::Node;
use crate::guess::format::{Array, DeclaredType, Format, Item, descendants};
use crate::spec::{Expression, Operator, Slot};

/// Only this many of the latest values are tried as counts.
const MAX_COUNTS_TRIED: usize = 8;
/// A line of a fixed width is read as single values up to this width, and as an array beyond it.
pub const MAX_SINGLE_VALUES: usize = 9;
/// A run of lines is not tried if its length and its row cost more than this together.
const MAX_COST_OF_RUN: u32 = 45;

/// Items that could come next in a format.
pub struct Step {
    pub cost: u32,
    pub items: Vec<Item>,
}

impl Step {
    /// A step whose line ends after `items`.
    fn line(cost: u32, mut items: Vec<Item>) -> Self {
        items.push(Item::LineEnd);
        Self { cost, items }
    }
}

/// A length that an array could have, such as `n - 1`, and what that adds to the cost of a step.
#[derive(Clone)]
struct Length {
    cost: u32,
    expression: Expression,
}

/// The steps that could follow `node`. `width` is the number of tokens on the next line, and `height`
/// the number of such lines, each if the samples agree on it.
pub(super) fn next_steps(node: &Node, width: Option<usize>, height: Option<usize>) -> Vec<Step> {
    let first_tried = node.possible_counts.len().saturating_sub(MAX_COUNTS_TRIED);
    let counts = &node.possible_counts[first_tried..];
    let mut lengths = possible_lengths(&node.format, counts);
    let first_free_slot = node.format.slot_count;
    let mut steps = single_lines(first_free_slot, width, &lengths);

    // A run of lines is an array of rows.
    let index = first_free_slot;
    let rows = possible_rows(index, width, counts, &lengths);
    if let Some(height) = height {
        let cost = if height > 12 { 30 } else { 20 };
        lengths.push(Length { cost, expression: Expression::Number(height as i128) });
    }
    for length in lengths {
        for row in rows.iter().filter(|row| length.cost + row.cost <= MAX_COST_OF_RUN) {
            let body = row.items.clone();
            let array = Array { index, name: None, length: length.expression.clone(), body };
            steps.push(Step { cost: 1 + length.cost + row.cost, items: vec![Item::Array(array)] });
        }
    }
    steps
}

/// What each element could be in a run of lines. `index` is the slot of that array's index, and the
/// slots after it are free.
fn possible_rows(
    index: Slot,
    width: Option<usize>,
    counts: &[Slot],
    lengths: &[Length],
) -> Vec<Step> {
    let first_free_slot = index + 1;
    let new_format = || format_from(first_free_slot);

    // Rows of two or three values are tuples, even if some earlier value happens to be 2 or 3.
    let mut row_lengths = lengths.to_vec();
    if width.is_some_and(|width| width <= 3) {
        for length in &mut row_lengths {
            length.cost += 4;
        }
    }
    let mut rows = single_lines(first_free_slot, width, &row_lengths);

    // In a triangle, row i has a length such as i or n - i.
    let i = || Expression::Name(index);
    let mut triangle_lengths = vec![i(), i() + 1];
    for &count in counts {
        triangle_lengths.push(Expression::Name(count) - i());
        triangle_lengths.push(Expression::Name(count) - i() + 1);
    }
    for length in triangle_lengths {
        rows.push(Step::line(15, vec![array_of_values(&mut new_format(), length)]));
    }

    rows.push(Step::line(24, vec![Item::UnresolvedQuery(first_free_slot, Vec::new())]));

    // A line of one or two values, and then a line that is as long as one of them says.
    for leading in 1..=2 {
        for count in first_free_slot..first_free_slot + leading {
            let mut format = new_format();
            let mut items = single_values(&mut format, leading);
            items.push(Item::LineEnd);
            items.push(array_of_values(&mut format, Expression::Name(count)));
            rows.push(Step::line(28, items));
        }
    }
    rows
}

/// The steps that are one line. The slots of each start at `first_free_slot`.
fn single_lines(first_free_slot: Slot, width: Option<usize>, lengths: &[Length]) -> Vec<Step> {
    // Every line has this shape: single values, an array, and more single values.
    let line = |cost, leading, length: Option<Expression>, trailing| {
        let mut format = format_from(first_free_slot);
        let mut items = single_values(&mut format, leading);
        if let Some(length) = length {
            items.push(array_of_values(&mut format, length));
        }
        items.extend(single_values(&mut format, trailing));
        Step::line(cost, items)
    };

    // A line of a fixed width.
    let mut steps = Vec::new();
    match width {
        Some(width @ ..=MAX_SINGLE_VALUES) => steps.push(line(10 + width as u32, width, None, 0)),
        Some(width) => steps.push(line(20, 0, Some(Expression::Number(width as i128)), 0)),
        None => {}
    }
    // An array whose length comes from earlier lines. If that is a plain name, a value may precede it.
    for Length { cost, expression } in lengths {
        steps.push(line(10 + cost, 0, Some(expression.clone()), 0));
        if *cost <= 1 {
            steps.push(line(24 + cost, 1, Some(expression.clone()), 0));
        }
    }
    // An array whose length stands before it on the same line, as in `3 10 20 30`.
    for (leading, trailing) in [(1, 0), (2, 0), (3, 0), (1, 1)] {
        for count in first_free_slot..first_free_slot + leading {
            let cost = 20 + (leading + trailing) as u32;
            steps.push(line(cost, leading, Some(Expression::Name(count)), trailing));
        }
    }
    steps
}

/// The lengths that can be made of `counts`, which are values of `format`.
fn possible_lengths(format: &Format, counts: &[Slot]) -> Vec<Length> {
    let arrays: Vec<_> =
        descendants(&format.items).into_iter().filter_map(Item::as_array).collect();
    let mut lengths = Vec::new();
    let mut add = |cost, expression| lengths.push(Length { cost, expression });
    for (position, &count) in counts.iter().enumerate() {
        let n = || Expression::Name(count);
        let two_to_the_n = || Expression::binary(Operator::Power, 2.into(), n());
        // Where n and m are equal in every sample, the one that counts nothing yet is likelier.
        let is_used = arrays.iter().any(|array| array.length.mentions(count));
        add(if is_used { 1 } else { 0 }, n());
        add(4, n() - 1);
        add(8, n() + 1);
        add(8, Expression::Number(2) * n());
        add(12, Expression::Number(3) * n());
        add(20, Expression::Number(2) * n() - 1);
        add(12, two_to_the_n());
        add(14, two_to_the_n() - 1);
        add(14, n() * (n() - 1) / 2);
        add(14, n() * n());
        for &earlier in &counts[..position] {
            add(12, Expression::Name(earlier) * n());
            add(14, Expression::Name(earlier) + n());
        }
    }
    lengths
}

/// An empty format that hands out slots from `first_free_slot` on.
fn format_from(first_free_slot: Slot) -> Format {
    Format { items: Vec::new(), slot_count: first_free_slot }
}

/// `count` values of unknown type, with new slots from `format`.
pub fn single_values(format: &mut Format, count: usize) -> Vec<Item> {
    (0..count).map(|_| Item::Value(format.new_value(DeclaredType::Unknown))).collect()
}

fn array_of_values(format: &mut Format, length: Expression) -> Item {
    let index = format.new_slot();
    Item::Array(Array { index, name: None, length, body: single_values(format, 1) })
}
