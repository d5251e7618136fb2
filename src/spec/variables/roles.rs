//! Finds what each number is used as: an upper end, an end of a query's range, or a size that
//! shares a limit. The shapes of the largest inputs treat each of these in its own way.

use super::{SharedLimit, Variable};
use crate::spec::expression::{Expression, Operator};
use crate::spec::syntax::{Field, FieldKind};

/// Fills in the roles of each variable. `is_size` must be set already.
pub fn assign_roles(root: &Field, variables: &mut [Variable]) {
    let fields = root.descendants();
    // A slot that is not a number's holds the length of a word, or the `i` of an array.
    let mut is_number = vec![false; variables.len()];
    let mut is_tuple_member = vec![false; variables.len()];
    for field in &fields {
        match &field.kind {
            FieldKind::Number(number) => is_number[number.bounds.slot] = true,
            FieldKind::Tuple(members) => {
                for bounds in members.iter().filter_map(Field::bounds) {
                    is_tuple_member[bounds.slot] = true;
                }
            }
            _ => {}
        }
    }

    for field in fields {
        if let FieldKind::Array(array) = &field.kind
            && array.element.all_bounds().any(|bounds| bounds.total.is_some())
        {
            for slot in array.length.slots() {
                variables[slot].shared_limit = Some(SharedLimit::Total);
            }
        }
        let Some(bounds) = field.bounds() else { continue };
        for slot in bounds.high.slots() {
            if !is_tuple_member[slot] {
                variables[slot].is_upper_end = true;
            }
        }
        for slot in bounds.low.slots() {
            if is_number[slot] && !variables[slot].is_size && !bounds.high.mentions(slot) {
                variables[slot].is_range_start = true;
                variables[bounds.slot].is_range_end = true;
            }
        }
        if variables[bounds.slot].is_size {
            assign_shared_limits(&bounds.high, variables);
        }
    }
}

/// Marks the names that the upper end of a size divides by or subtracts, such as the `h` of `2e5 / h`.
fn assign_shared_limits(upper_end: &Expression, variables: &mut [Variable]) {
    let Expression::Binary(operator, left, right) = upper_end else { return };
    assign_shared_limits(left, variables);
    let limit = match operator {
        Operator::Divide => SharedLimit::Product,
        Operator::Subtract => SharedLimit::Sum,
        _ => {
            assign_shared_limits(right, variables);
            return;
        }
    };
    for slot in right.slots() {
        variables[slot].shared_limit = Some(limit);
    }
}
