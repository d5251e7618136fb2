//! `input.spec`: one description of a problem's input, which draws, validates and shrinks inputs.
//! Nothing here reads a file or runs a program. `docs/inputs.md` defines the language.
//!
//! | module | job |
//! |---|---|
//! | [`syntax`], [`expression`] | what a parsed spec is made of |
//! | [`parse`] | from the text to that |
//! | [`variables`] | what each number does for the fields after it |
//! | [`rules`] | `distinct`, `sorted`, `simple`, `connected` and `tree` |
//! | [`draw`] | makes an input, in the style of [`small`] or of [`largest`] |
//! | [`read`] | validates an input, and gives its structure |
//! | [`shrink`] | edits that structure |
//! | [`upper_ends`] | changes a bound in the text |

mod draw;
mod expression;
mod largest;
mod output;
mod parse;
mod read;
mod rules;
mod shrink;
mod small;
mod syntax;
#[cfg(test)]
mod tests;
mod upper_ends;
mod variables;

pub use draw::Drawn;
pub use expression::{Expression, Operator, Slot, Values};
pub use largest::Shape;
pub use output::number_text;
pub use parse::MAX_SPEC_BYTES;
pub use rules::DisjointSets;
pub use shrink::Tester;
pub use small::Draw;

use std::fmt;
use syntax::Field;
use variables::Variable;

pub struct Spec {
    text: String,
    /// The whole input, which is a block of lines.
    root: Field,
    /// By slot.
    variables: Vec<Variable>,
}

/// A mistake in a spec, or the reason why no input could be drawn from it.
#[derive(Clone, Debug)]
pub struct SpecError {
    /// From 1.
    pub line: usize,
    pub message: String,
}

impl SpecError {
    fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.line, self.message)
    }
}

impl Spec {
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        let (root, slot_count) = parse::parse(text)?;
        let variables = variables::analyse(&root, slot_count);
        Ok(Self { text: text.to_owned(), root, variables })
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
