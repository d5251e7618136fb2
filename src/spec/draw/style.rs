//! The choices that a spec leaves open. `small.rs` and `largest.rs` each make them in their own way.

use crate::spec::expression::Slot;
use crate::spec::syntax::Interval;
use crate::spec::variables::Variable;
use fastrand::Rng;

/// Picks among the values that a spec allows. A style need not know the spec's rules, because the
/// drawer narrows each range before it asks, and draws again after a conflict.
pub trait Style {
    /// How long an array or a word should be at most, or `None` for as long as it can be.
    fn length_cap(&self) -> Option<usize>;

    /// Returns a number within the request's range.
    fn pick_number(&self, request: &NumberRequest, rng: &mut Rng) -> i128;

    /// Returns an index into the word's alphabet.
    fn pick_letter(&self, request: &LetterRequest, rng: &mut Rng) -> usize;

    /// Returns the index of the option to try first, in a choice of `count` options.
    fn pick_option(&self, count: usize, rng: &mut Rng) -> usize;

    /// Returns the order for `distinct` numbers that need not be sorted.
    fn pick_order(&self, rng: &mut Rng) -> Order;

    fn pick_graph_shape(&self, rng: &mut Rng) -> GraphShape;
}

/// What a style is told about a number that it is to pick.
pub struct NumberRequest<'a> {
    pub slot: Slot,
    pub variable: &'a Variable,
    /// The range always has at least two values.
    pub range: Interval,
    /// The index of the current element in the innermost array, counted from 0.
    pub index: usize,
    /// The length of the innermost array, or 1 outside any array.
    pub array_length: usize,
}

/// What a style is told about a character that it is to pick.
pub struct LetterRequest {
    /// The slot of the word's length, which identifies its field.
    pub slot: Slot,
    pub alphabet_size: usize,
    /// The index of the word in its array, counted from 0.
    pub row: usize,
    /// The index of the character in the word, counted from 0.
    pub column: usize,
}

pub enum Order {
    Shuffled,
    Ascending,
    Descending,
}

/// How the edges of a graph are laid out.
#[derive(Clone, Copy, PartialEq)]
pub struct GraphShape {
    /// The tree that the graph starts from. Any further edges are random.
    pub tree: TreeShape,
    /// Whether the vertices are renumbered and the edges reordered at random. Otherwise a path is
    /// `1 2`, `2 3` and so on.
    pub is_shuffled: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TreeShape {
    /// The parent of each vertex is a random earlier one. With this shape, a graph that need not be
    /// connected starts from no tree at all.
    Random,
    Path,
    Star,
    /// A balanced binary tree.
    Balanced,
}
