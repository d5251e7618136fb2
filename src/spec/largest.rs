//! The styles of the inputs that `judge largest` draws, in which sizes are as large as the spec allows.
//!
//! Each style is a [`Shape`]. All but the random one differ from a random input in a way that is
//! known to make some solutions slow, or to make them overflow. [`shapes`] chooses those that suit a spec.

mod shapes;

use super::draw::{
    DrawnInput, GraphShape, LetterRequest, NumberRequest, Order, Style, TreeShape,
    check_by_dry_run, draw, uniform,
};
use super::syntax::Interval;
use super::variables::SharedLimit;
use super::{Spec, SpecError};
use fastrand::Rng;

/// Every run tries the same inputs, so that its times can be compared with those of the last.
const SEED: u64 = 1;

/// The recipe for one largest input.
#[derive(Clone)]
pub struct Shape {
    /// What the user sees, such as `edges: a path`.
    pub name: String,
    /// The random shape has no feature, and most others have one. A second feature is always one for
    /// values, such as `Ascending`.
    features: Vec<Feature>,
}

/// One way in which an input differs from a random one.
#[derive(Clone, Copy, PartialEq)]
enum Feature {
    HighestValues,
    LowestValues,
    Ascending,
    Descending,
    /// Each value is one of the two ends of its range.
    TwoValues,
    FirstLetter,
    LastLetter,
    /// Words alternate between the first two characters of their set, so a grid is a chessboard.
    AlternatingLetters,
    Tree(TreeShape),
    /// Every choice takes the option with this index, if it has one.
    OnlyOption(usize),
    /// A query such as `(l: 1..=n, l..=n)` covers everything.
    WidestRanges,
    /// Such a query covers as little as it can.
    NarrowestRanges,
    /// A size with a [`SharedLimit`] leaves as much as it can to the later sizes.
    SmallestSharedSize,
    /// Such a size takes as much as it can.
    LargestSharedSize,
    /// Such a size is about as large as the later ones.
    BalancedSharedSize,
}

impl Spec {
    /// Draws the input of one of [`Self::shapes`]. It is the same on every call.
    pub fn draw_largest(&self, shape: &Shape) -> Result<DrawnInput, SpecError> {
        draw(self, shape, SEED)
    }

    /// Fails at once if a largest input would be too large, or is plainly impossible.
    pub fn check_largest(&self) -> Result<(), SpecError> {
        for shape in self.shapes() {
            check_by_dry_run(self, &shape, SEED)?;
        }
        Ok(())
    }
}

impl Shape {
    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// Picks a size that shares a limit with later ones. Unless a feature says otherwise, there is
    /// one huge block under a `total`, a grid is square, and a sum is split in half.
    fn pick_shared_size(&self, limit: SharedLimit, range: Interval) -> i128 {
        // A size of 0 would leave the later fields empty.
        let smallest = range.nearest_to(1);
        if self.has(Feature::LargestSharedSize) {
            return range.high;
        }
        if self.has(Feature::SmallestSharedSize) {
            return smallest;
        }
        match limit {
            SharedLimit::Total if !self.has(Feature::BalancedSharedSize) => smallest,
            SharedLimit::Total | SharedLimit::Product => {
                range.nearest_to(range.high.max(0).isqrt())
            }
            SharedLimit::Sum => range.low.midpoint(range.high),
        }
    }
}

impl Style for Shape {
    fn length_cap(&self) -> Option<usize> {
        None
    }

    fn pick_number(&self, request: &NumberRequest, rng: &mut Rng) -> i128 {
        let &NumberRequest { variable, range, index, array_length, .. } = request;
        if let Some(limit) = variable.shared_limit {
            return self.pick_shared_size(limit, range);
        }
        if variable.is_size_or_upper_end() {
            return range.high;
        }
        // The first feature that applies to the number decides it.
        for feature in &self.features {
            return match feature {
                Feature::WidestRanges if variable.is_range_end => range.high,
                Feature::WidestRanges if variable.is_range_start => range.low,
                Feature::NarrowestRanges if variable.is_range_end => range.low,
                Feature::HighestValues => range.high,
                Feature::LowestValues => range.low,
                Feature::Ascending if array_length > 1 => evenly_spaced(range, index, array_length),
                Feature::Descending if array_length > 1 => {
                    evenly_spaced(range, array_length - 1 - index, array_length)
                }
                Feature::TwoValues => [range.low, range.high][rng.usize(..2)],
                _ => continue,
            };
        }
        uniform(rng, range)
    }

    fn pick_letter(&self, request: &LetterRequest, rng: &mut Rng) -> usize {
        let &LetterRequest { alphabet_size, row, column, .. } = request;
        match self.features.first() {
            Some(Feature::FirstLetter) => 0,
            Some(Feature::LastLetter) => alphabet_size - 1,
            Some(Feature::AlternatingLetters) => (row + column) % alphabet_size.min(2),
            _ => rng.usize(..alphabet_size),
        }
    }

    fn pick_option(&self, count: usize, rng: &mut Rng) -> usize {
        match self.features.first() {
            Some(&Feature::OnlyOption(index)) if index < count => index,
            _ => rng.usize(..count),
        }
    }

    fn pick_order(&self, _rng: &mut Rng) -> Order {
        if self.has(Feature::Ascending) {
            Order::Ascending
        } else if self.has(Feature::Descending) {
            Order::Descending
        } else {
            Order::Shuffled
        }
    }

    fn pick_graph_shape(&self, _rng: &mut Rng) -> GraphShape {
        match self.features.first() {
            Some(&Feature::Tree(tree)) => GraphShape { tree, is_shuffled: false },
            _ => GraphShape { tree: TreeShape::Random, is_shuffled: true },
        }
    }
}

/// The value at `index` among `count` values that rise evenly from one end of `range` to the other.
/// `count` must be at least 2.
fn evenly_spaced(range: Interval, index: usize, count: usize) -> i128 {
    let width = range.width();
    let index = index as u128;
    let gaps = count as u128 - 1;
    // This equals `width * index / gaps`, whose product could overflow.
    let offset = width / gaps * index + width % gaps * index / gaps;
    range.low.wrapping_add_unsigned(offset)
}
