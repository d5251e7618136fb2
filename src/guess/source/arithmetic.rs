//! Turns the Rust for an array's length, or for a loop's range, into arithmetic on earlier values.

use super::Walker;
use crate::spec::{Expression, Operator};
use syn::{BinOp, Expr, Lit, Member, RangeLimits};

/// A larger expression is given up, since a chain of `let`s can double its size with each line.
const MAX_NODES: usize = 40;

/// The numbers that a loop runs through.
pub struct LoopRange {
    pub start: Expression,
    pub length: Expression,
}

impl Walker<'_> {
    /// A Rust expression as arithmetic on the input's values, or `None` if it is anything else.
    pub(super) fn arithmetic(&self, expression: &Expr) -> Option<Expression> {
        let binary = |operator, left: &Expr, right: &Expr| {
            Some(Expression::binary(operator, self.arithmetic(left)?, self.arithmetic(right)?))
        };
        let result = match expression {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => {
                Expression::Number(number.base10_parse().ok()?)
            }
            Expr::Path(path) => self.variable_value(&path.path.get_ident()?.to_string())?,
            // A field is nearly always named like the variable that was read for it, so `self.n`
            // is taken for `n`.
            Expr::Field(syn::ExprField { member: Member::Named(name), .. }) => {
                self.variable_value(&name.to_string())?
            }
            Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Cast(syn::ExprCast { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, .. }) => self.arithmetic(expr)?,
            Expr::Binary(syn::ExprBinary { left, op, right, .. }) => match op {
                BinOp::Add(_) => binary(Operator::Add, left, right)?,
                BinOp::Sub(_) => binary(Operator::Subtract, left, right)?,
                BinOp::Mul(_) => binary(Operator::Multiply, left, right)?,
                BinOp::Div(_) => binary(Operator::Divide, left, right)?,
                BinOp::Rem(_) => binary(Operator::Remainder, left, right)?,
                BinOp::Shl(_) => {
                    let power =
                        Expression::binary(Operator::Power, 2.into(), self.arithmetic(right)?);
                    self.arithmetic(left)? * power
                }
                _ => return None,
            },
            Expr::MethodCall(call) => match (call.method.to_string().as_str(), call.args.first()) {
                // The name of a word or an array stands for its length.
                ("len", None) => self.arithmetic(&call.receiver)?,
                ("pow", Some(argument)) => binary(Operator::Power, &call.receiver, argument)?,
                ("min", Some(argument)) => binary(Operator::Min, &call.receiver, argument)?,
                ("max", Some(argument)) => binary(Operator::Max, &call.receiver, argument)?,
                _ => return None,
            },
            _ => return None,
        };
        (result.node_count() <= MAX_NODES).then_some(result)
    }

    /// The range that `iterator` runs through, such as the `0..n` of `(0..n).rev()`.
    pub(super) fn loop_range(&self, iterator: &Expr) -> Option<LoopRange> {
        match iterator {
            Expr::Paren(inner) => self.loop_range(&inner.expr),
            // Other methods than these two are assumed to keep the number of elements.
            Expr::MethodCall(call) if call.method != "take" && call.method != "step_by" => {
                self.loop_range(&call.receiver)
            }
            Expr::Range(range) => {
                let start = self.arithmetic(range.start.as_ref()?)?;
                let end = self.arithmetic(range.end.as_ref()?)?;
                let is_closed = matches!(range.limits, RangeLimits::Closed(_));
                let length = end - start.clone() + i128::from(is_closed);
                Some(LoopRange { start, length })
            }
            _ => None,
        }
    }

    fn variable_value(&self, name: &str) -> Option<Expression> {
        self.variables.iter().rfind(|variable| variable.name == name)?.value.clone()
    }
}
