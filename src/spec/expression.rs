//! Whole-number arithmetic on the names that came earlier, such as `n * (n - 1) / 2`.

use std::cell::Cell;
use std::ops::{Add, Div, Mul, Sub};

/// The place of one number in [`Values`]. Every number and every word of a spec has a slot, where a
/// word keeps its length. So has the `i` of every array.
pub type Slot = usize;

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
    /// `None` on an overflow, or a division by zero.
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
    /// An operation on two plain numbers is worked out at once, and `n - 1 + 1` becomes `n`.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if matches!(operator, Operator::Add | Operator::Subtract)
            && left.as_number().is_none()
            && let (base, offset) = left.without_offset()
            && let Some(offset) = right.as_number().and_then(|it| operator.apply(offset, it))
            && let Some(distance) = offset.checked_abs()
        {
            let operator = if offset < 0 { Operator::Subtract } else { Operator::Add };
            return match distance {
                0 => base.clone(),
                _ => Self::Binary(operator, Box::new(base.clone()), Box::new(distance.into())),
            };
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

    /// `n` and -1, for `n - 1`.
    fn without_offset(&self) -> (&Self, i128) {
        if let Self::Binary(operator @ (Operator::Add | Operator::Subtract), base, number) = self
            && let Some(offset) = number.as_number().and_then(|it| operator.apply(0, it))
        {
            return (base, offset);
        }
        (self, 0)
    }

    pub fn as_number(&self) -> Option<i128> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Whether it has a name whose slot passes `test`.
    pub fn has_name(&self, test: &impl Fn(Slot) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(slot) => test(*slot),
            Self::Binary(_, left, right) => left.has_name(test) || right.has_name(test),
        }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.has_name(&|other| other == slot)
    }

    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Binary(_, left, right) => [left.slots(), right.slots()].concat(),
        }
    }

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

macro_rules! operator {
    ($trait:ident, $method:ident, $operator:ident) => {
        impl<Right: Into<Expression>> $trait<Right> for Expression {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                Self::binary(Operator::$operator, self, right.into())
            }
        }
    };
}

operator!(Add, add, Add);
operator!(Sub, sub, Subtract);
operator!(Mul, mul, Multiply);
operator!(Div, div, Divide);

/// The latest value of each slot.
#[derive(Clone)]
pub struct Values {
    pub slots: Vec<i128>,
    /// The work done so far. Searches give up by this count and not by the clock, so that a seed
    /// gives the same result on every machine.
    steps: Cell<u64>,
}

impl Values {
    pub fn new(slot_count: usize) -> Self {
        Self { slots: vec![0; slot_count], steps: Cell::new(0) }
    }

    /// `None` on an overflow, or a division by zero.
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

    pub fn steps(&self) -> u64 {
        self.steps.get()
    }
}
