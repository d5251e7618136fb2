//! Turns the Rust for an array's length, or for a loop's range, into arithmetic on earlier values.

use super::Walker;
use crate::spec::{Expression, Operator};
use syn::{BinOp, Expr, Lit, Member, RangeLimits};

/// A chain of `let`s can double an expression with each line.
const MAX_NODES: usize = 40;

impl Walker<'_> {
    pub(super) fn arithmetic(&self, expression: &Expr) -> Option<Expression> {
        let binary = |operator, left: &Expr, right: &Expr| {
            Some(Expression::binary(operator, self.arithmetic(left)?, self.arithmetic(right)?))
        };
        let result = match expression {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => {
                Expression::Number(number.base10_parse().ok()?)
            }
            Expr::Path(path) => self.meaning_of(&path.path.get_ident()?.to_string())?,
            // A field is nearly always named like the value that was read for it.
            Expr::Field(syn::ExprField { member: Member::Named(name), .. }) => {
                self.meaning_of(&name.to_string())?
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
        Some(result).filter(|it| it.node_count() <= MAX_NODES)
    }

    /// The first number of a range, and how many it has.
    pub(super) fn iterations(&self, iterator: &Expr) -> Option<(Expression, Expression)> {
        match iterator {
            Expr::Paren(inner) => self.iterations(&inner.expr),
            Expr::MethodCall(call) if call.method != "take" && call.method != "step_by" => {
                self.iterations(&call.receiver)
            }
            Expr::Range(range) => {
                let first = self.arithmetic(range.start.as_ref()?)?;
                let end = self.arithmetic(range.end.as_ref()?)?;
                let is_closed = matches!(range.limits, RangeLimits::Closed(_));
                Some((first.clone(), end - first + i128::from(is_closed)))
            }
            _ => None,
        }
    }

    fn meaning_of(&self, name: &str) -> Option<Expression> {
        self.scope.iter().rfind(|(known, _)| known == name)?.1.clone()
    }
}
