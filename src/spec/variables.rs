//! Works out how each number of a spec affects the fields after it. This is done once, when the spec
//! is parsed, and gives one [`Variable`] for each slot.
//!
//! [`conditions`] finds the values that a number must avoid for the later fields to be possible.
//! [`roles`] finds what the number is used as, such as the start of a query's range.

mod conditions;
mod roles;

pub use conditions::Condition;

use super::expression::Slot;
use super::syntax::Field;

// The first slots belong to no field. Drawing stores settings in them, so that a condition can
// mention a setting just as it mentions a name.

/// In a small input, this slot says how long an array or a word should be at most.
pub const LENGTH_CAP: Slot = 0;
/// In a small input, this slot says how many blocks, such as test cases, an array should have at most.
pub const BLOCK_COUNT_CAP: Slot = 1;
/// In a largest input, this slot holds the number of equal shares into which a `total` is divided.
/// In a small input it holds 1.
pub const SHARE_COUNT: Slot = 2;
pub const FIRST_FIELD_SLOT: Slot = 3;

/// What is known of the number in one slot.
#[derive(Clone, Default)]
pub struct Variable {
    pub conditions: Vec<Condition>,
    /// Whether the length of an array or a word, or a graph's count of vertices, depends on the number.
    pub is_size: bool,
    /// Whether the number is in the upper end of a range, as `m` is in `1..=m`, and is not a member
    /// of a tuple.
    pub is_upper_end: bool,
    /// Whether the number is like the `l` of `(l: 1..=n, r: l..=n)`.
    pub is_range_start: bool,
    /// Whether the number is like the `r` of `(l: 1..=n, r: l..=n)`.
    pub is_range_end: bool,
    pub shared_limit: Option<SharedLimit>,
}

/// A limit that a size shares with later sizes: the larger it is, the smaller they must be.
#[derive(Clone, Copy, PartialEq)]
pub enum SharedLimit {
    /// The size counts elements that have a `total`, as `t` does in `[{ n: 1..=9 total(20) }; t]`.
    Total,
    /// The size is like the `h` of `w: 1..=2e5 / h`.
    Product,
    /// The size is like the `n` of `m: 1..=2e5 - n`.
    Sum,
}

impl Variable {
    /// Whether the number sets the scale of later fields, so that a largest input wants it large.
    pub fn is_size_or_upper_end(&self) -> bool {
        self.is_size || self.is_upper_end
    }
}

/// Returns the variable of each slot.
pub fn analyse(root: &Field, slot_count: usize) -> Vec<Variable> {
    let mut variables = vec![Variable::default(); slot_count];
    // The roles come second, because they depend on which numbers are sizes.
    conditions::assign_conditions(root, &mut variables);
    roles::assign_roles(root, &mut variables);
    variables
}
