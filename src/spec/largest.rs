//! The shapes of the largest inputs. Each differs from a random input in a way that is known to make
//! some solutions slow, or to make them overflow.

mod shapes;

use super::draw::{Drawn, GraphShape, Order, Pick, Style, TreeShape, check, draw, uniform};
use super::expression::Slot;
use super::variables::Sharing;
use super::{Spec, SpecError};
use fastrand::Rng;

/// Every run tries the same inputs, so that its times can be compared with those of the last.
const SEED: u64 = 1;

#[derive(Clone)]
pub struct Shape {
    /// Such as `edges: a path`.
    pub name: String,
    features: Vec<Feature>,
}

#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Largest,
    Least,
    Ascending,
    Descending,
    TwoValues,
    FirstLetter,
    LastLetter,
    Alternating,
    Tree(TreeShape),
    /// Every choice takes this option.
    Kind(usize),
    WidestRanges,
    NarrowestRanges,
    /// A size that takes room from later ones is at its least, at its most, or in between.
    Fewest,
    Most,
    Balanced,
}

impl Spec {
    pub fn draw_largest(&self, shape: &Shape) -> Result<Drawn, SpecError> {
        draw(self, shape, SEED)
    }

    /// Fails at once if a largest input would be too large, or is plainly impossible.
    pub fn check_largest(&self) -> Result<(), SpecError> {
        self.shapes().iter().try_for_each(|shape| check(self, shape, SEED))
    }
}

impl Shape {
    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// Unless the shape says otherwise, blocks under a `total` are one huge one, and a grid is square.
    fn shared_size(&self, sharing: Sharing, low: i128, high: i128) -> i128 {
        match sharing {
            _ if self.has(Feature::Most) => high,
            _ if self.has(Feature::Fewest) => low.max(1).min(high),
            Sharing::Total if !self.has(Feature::Balanced) => low.max(1).min(high),
            Sharing::Total | Sharing::Product => high.max(0).isqrt().clamp(low, high),
            Sharing::Sum => low.midpoint(high),
        }
    }
}

impl Style for Shape {
    fn size(&self) -> Option<usize> {
        None
    }

    fn number(&self, pick: &Pick, rng: &mut Rng) -> i128 {
        let &Pick { variable, low, high, place, length, .. } = pick;
        if let Some(sharing) = variable.sharing {
            return self.shared_size(sharing, low, high);
        }
        if variable.is_size || variable.is_upper_end {
            return high;
        }
        let at_place = |place: usize| {
            let width = high.abs_diff(low);
            let (place, steps) = (place as u128, length as u128 - 1);
            low.wrapping_add_unsigned(width / steps * place + width % steps * place / steps)
        };
        for feature in &self.features {
            return match feature {
                Feature::WidestRanges if variable.is_range_end => high,
                Feature::WidestRanges if variable.is_range_start => low,
                Feature::NarrowestRanges if variable.is_range_end => low,
                Feature::Largest => high,
                Feature::Least => low,
                Feature::Ascending if length > 1 => at_place(place),
                Feature::Descending if length > 1 => at_place(length - 1 - place),
                Feature::TwoValues => [low, high][rng.usize(..2)],
                _ => continue,
            };
        }
        uniform(rng, low, high)
    }

    fn letter(&self, _slot: Slot, count: usize, row: usize, place: usize, rng: &mut Rng) -> usize {
        match self.features.first() {
            Some(Feature::FirstLetter) => 0,
            Some(Feature::LastLetter) => count - 1,
            Some(Feature::Alternating) => (row + place) % count.min(2),
            _ => rng.usize(..count),
        }
    }

    fn option(&self, count: usize, rng: &mut Rng) -> usize {
        match self.features.first() {
            Some(&Feature::Kind(kind)) if kind < count => kind,
            _ => rng.usize(..count),
        }
    }

    fn order(&self, _rng: &mut Rng) -> Order {
        if self.has(Feature::Ascending) {
            Order::Ascending
        } else if self.has(Feature::Descending) {
            Order::Descending
        } else {
            Order::Shuffled
        }
    }

    fn graph(&self, _rng: &mut Rng) -> GraphShape {
        match self.features.first() {
            Some(&Feature::Tree(tree)) => GraphShape { tree, is_relabelled: false },
            _ => GraphShape { tree: TreeShape::Random, is_relabelled: true },
        }
    }
}
