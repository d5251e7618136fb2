//! The language of `input.spec`. A *spec* describes a problem's input, and that one description
//! serves to draw (generate), validate and shrink inputs. Nothing here reads a file or runs a
//! program. `docs/reference/input-spec.md` defines the language for users.
//!
//! ```text
//! n: 2..=2e5, m: 1..=2e5
//! edges: [(1..=n, 1..=n); m] simple connected
//! ```
//!
//! # Terms
//!
//! - A *field* is one part of a spec: a number, a word, a literal, a tuple, a choice, an array or a
//!   block of lines. Fields nest. Above, `edges` is an array whose element is a tuple of two numbers.
//! - A *rule* follows a field and restricts it, as `simple` does.
//! - A *slot* is the index under which a number's latest value is kept while an input is drawn or
//!   read. The parser replaces each name, such as `n`, by its slot.
//! - A *size* is a number on which the length of an array or a word depends, as `m` is.
//! - A *style* makes the choices that a spec leaves open. `stress` and `gen` use the [`small`] style,
//!   and `largest` uses one style for each [`Shape`], such as "a path".
//!
//! # Modules
//!
//! | module | job |
//! |---|---|
//! | [`syntax`], [`expression`] | The tree of fields, and the arithmetic in their ranges and lengths. |
//! | [`parse`] | Turns the text of a spec into that tree. |
//! | [`rules`] | Checks `distinct`, `sorted`, `simple`, `connected` and `tree`, for both drawing and reading. |
//! | [`variables`] | Works out, once for each spec, what later fields need of each number. |
//! | [`draw`] | Draws a valid input, in the style of [`small`] or of [`largest`]. |
//! | [`read`] | Validates an input, and returns its structure. |
//! | [`shrink`] | Edits that structure to make a failing input smaller. |
//! | [`upper_ends`] | Changes a bound in the text of a spec, for `judge largest NAME=MAX`. |
//! | [`output`], [`decimal`], [`disjoint_sets`] | Helpers: an input's text, fixed-point numbers, and union-find. |
//!
//! # Adding a word to the language
//!
//! Most new words are rules. Take a rule `nonzero` for arrays, and change these files in order:
//!
//! 1. `spec/syntax.rs`: record the rule in the field's type, here as a flag in `Array`, and include
//!    that flag in `Array::needs_checker`.
//! 2. `spec/parse/rules.rs`: list the word in `OTHER_RULES`, and set the flag in `add_rule`. A rule
//!    with an argument, like `total(2e5)`, is parsed in `Parser::rules`. If the rule cannot be
//!    combined with another, refuse that in `check_combinations`.
//! 3. `spec/rules.rs`: refuse an element that breaks the rule in `ElementChecker::accept`. A limit on
//!    the array's length goes in `length_limits`. Reading and drawing both call these.
//! 4. `spec/draw/`: make drawn inputs keep the rule. An element that the checker refuses is drawn
//!    again, but the fast paths `draw_numbers_together` and `plan_edges` bypass the checker, so each
//!    must either keep the rule or not be taken. A spec without the rule must still make the same
//!    calls to the random generator, so that a seed keeps giving the same input.
//! 5. `spec/variables/conditions.rs`, if the rule limits an earlier number in a way that
//!    `length_limits` does not state. Without this, drawing only needs more attempts.
//! 6. `spec/shrink/rewrite.rs`, if shrinking would nearly always break the rule. Every edited input
//!    is validated, so without this, shrinking only stops earlier.
//! 7. `spec/tests/language.rs` and `random_specs.rs`, and the table of fields or of rules in
//!    `docs/reference/input-spec.md`.
//! 8. `guess/rules/` and `guess/print.rs`, if the rule should be guessed from samples.
//!
//! A rule for a single number or word, such as `even`, differs in steps 2 to 4. `add_rule` needs an
//! arm that says what the rule follows. `spec/read.rs` checks the rule, and since drawing never calls
//! that check, each place that draws must keep the rule by itself. For a number, those are
//! `draw_number` and `pick_number`, which so far get only its range, and the two fast paths. For a
//! word, they are `draw_word` and `apply_character_rules`, which overwrites letters afterwards.
//!
//! For a new kind of field, add a variant to `FieldKind` and parse it in `Parser::option`. The
//! compiler then points at `Reader::read_field` and `Drawer::draw_field`. It does not point at
//! matches that have a catch-all arm, so also look at the methods of `Field`, at
//! `Rewriter::write_field`, and in `spec/variables/` and `spec/largest/shapes.rs`.

mod decimal;
mod disjoint_sets;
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

pub use decimal::{format_decimal, parse_decimal};
pub use disjoint_sets::DisjointSets;
pub use draw::DrawnInput;
pub use expression::{Expression, Operator, Slot, SlotValues};
pub use largest::Shape;
pub use parse::MAX_SPEC_BYTES;
pub use shrink::ShrinkTester;
pub use small::{DrawRequest, MAX_SIZE, SEED_LIMIT};

use std::fmt;
use syntax::Field;
use variables::Variable;

/// A parsed `input.spec`. The modules add its methods for drawing, validating and shrinking.
pub struct Spec {
    text: String,
    /// The whole input, which is a block of lines.
    root: Field,
    /// What is known of each number, indexed by slot.
    variables: Vec<Variable>,
}

/// A mistake in a spec, or the reason why no input could be drawn from it.
#[derive(Clone, Debug)]
pub struct SpecError {
    /// The line of the spec, counted from 1.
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
    /// Parses the text of a spec. A spec that no input satisfies, such as `5..=4`, still parses, and
    /// fails only when an input is drawn.
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        let (root, slot_count) = parse::parse(text)?;
        let variables = variables::analyse(&root, slot_count);
        Ok(Self { text: text.to_owned(), root, variables })
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
