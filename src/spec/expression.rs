//! Whole-number arithmetic on the names that came earlier, such as `n * (n - 1) / 2`.

use std::cell::Cell;
use std::ops::{Add, Div, Mul, Sub};

/// The index of one number in [`SlotValues`]. Every number of a spec has a slot. So has every word, for
/// its length, and every array, for its `i`.
pub type Slot = usize;

/// An end of a range, or a length. The operators `+ - * /` build one from others, through
/// [`Self::binary`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    Number(i128),
    Name(Slot),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
    /// Returns `None` on an overflow, a division by zero or a negative exponent.
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }
}

impl Expression {
    /// Builds an operation, and simplifies it: `2 * 3` becomes `6`, `1 * n` becomes `n`, and
    /// `n - 1 + 1` becomes `n`.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if let Some(simplified) = left.with_combined_offset(operator, &right) {
            return simplified;
        }
        if operator == Operator::Multiply && left.as_number() == Some(1) {
            return right;
        }
        if let (Self::Number(left), Self::Number(right)) = (&left, &right)
            && let Some(result) = operator.apply(*left, *right)
        {
            return Self::Number(result);
        }
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// Adds or subtracts the number `right` by changing the offset that this expression ends in, so
    /// `n - 1` plus 3 is `n + 2`. Returns `None` for any other operation.
    fn with_combined_offset(&self, operator: Operator, right: &Self) -> Option<Self> {
        if !matches!(operator, Operator::Add | Operator::Subtract) || self.as_number().is_some() {
            return None;
        }
        let (base, offset) = self.split_offset();
        let offset = operator.apply(offset, right.as_number()?)?;
        if offset == 0 {
            return Some(base.clone());
        }
        let operator = if offset < 0 { Operator::Subtract } else { Operator::Add };
        let distance = Self::Number(offset.checked_abs()?);
        Some(Self::Binary(operator, Box::new(base.clone()), Box::new(distance)))
    }

    /// Splits off a number that is added or subtracted last. `n - 1` gives `n` and -1, and `n * 2`
    /// gives itself and 0.
    fn split_offset(&self) -> (&Self, i128) {
        if let Self::Binary(operator @ (Operator::Add | Operator::Subtract), base, right) = self
            && let Some(number) = right.as_number()
            && let Some(offset) = operator.apply(0, number)
        {
            return (base, offset);
        }
        (self, 0)
    }

    pub fn as_number(&self) -> Option<i128> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Whether the expression has a name whose slot passes `test`.
    pub fn mentions_any(&self, test: &impl Fn(Slot) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(slot) => test(*slot),
            Self::Binary(_, left, right) => left.mentions_any(test) || right.mentions_any(test),
        }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.mentions_any(&|other| other == slot)
    }

    /// The slots of the names in the expression, from left to right and with any repeats.
    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Binary(_, left, right) => [left.slots(), right.slots()].concat(),
        }
    }

    /// The count of numbers, names and operators, which is 3 for `n - 1`.
    pub fn node_count(&self) -> usize {
        match self {
            Self::Binary(_, left, right) => 1 + left.node_count() + right.node_count(),
            _ => 1,
        }
    }

    /// The same expression with `replacement` wherever it mentions `slot`.
    pub fn substitute(&self, slot: Slot, replacement: &Self) -> Self {
        match self {
            Self::Name(own) if *own == slot => replacement.clone(),
            Self::Binary(operator, left, right) => Self::binary(
                *operator,
                left.substitute(slot, replacement),
                right.substitute(slot, replacement),
            ),
            _ => self.clone(),
        }
    }
}

impl From<i128> for Expression {
    fn from(number: i128) -> Self {
        Self::Number(number)
    }
}

/// Lets code write `length - 1` for an [`Expression`].
macro_rules! impl_operator {
    ($trait:ident, $method:ident, $operator:ident) => {
        impl<Right: Into<Expression>> $trait<Right> for Expression {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                Self::binary(Operator::$operator, self, right.into())
            }
        }
    };
}

impl_operator!(Add, add, Add);
impl_operator!(Sub, sub, Subtract);
impl_operator!(Mul, mul, Multiply);
impl_operator!(Div, div, Divide);

/// The latest value of each slot, while an input is drawn or read.
#[derive(Clone)]
pub struct SlotValues {
    pub slots: Vec<i128>,
    steps: Cell<u64>,
}

impl SlotValues {
    pub fn new(slot_count: usize) -> Self {
        Self { slots: vec![0; slot_count], steps: Cell::new(0) }
    }

    /// Returns `None` on an overflow, a division by zero or a negative exponent.
    pub fn evaluate(&self, expression: &Expression) -> Option<i128> {
        self.count_steps(1);
        match expression {
            Expression::Number(number) => Some(*number),
            Expression::Name(slot) => Some(self.slots[*slot]),
            Expression::Binary(operator, left, right) => {
                operator.apply(self.evaluate(left)?, self.evaluate(right)?)
            }
        }
    }

    pub fn count_steps(&self, count: u64) {
        self.steps.set(self.steps.get() + count);
    }

    /// The work done so far: one step for each node that was evaluated, plus what callers have
    /// counted. Searches give up by this count and not by the clock, so that a seed gives the same
    /// result on every machine.
    pub fn steps(&self) -> u64 {
        self.steps.get()
    }
}
