//! The shapes of the largest inputs. Each differs from a random input in a way that is known to make
//! some solutions slow, or to make them overflow.

use super::draw::{Drawn, GraphShape, Order, Pick, Style, TreeShape, check, draw, uniform};
use super::expression::Slot;
use super::syntax::{Field, Kind};
use super::variables::Sharing;
use super::{Spec, SpecError};
use fastrand::Rng;

/// Beyond this many, the shapes of values share an input with other shapes.
const MAX_INPUTS: usize = 12;
const MAX_KINDS_ALONE: usize = 5;
/// Every run tries the same inputs, so that its times can be compared with those of the last.
const SEED: u64 = 1;

#[derive(Clone, Default)]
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
    /// The shapes that suit this spec. The first is the random one.
    pub fn shapes(&self) -> Vec<Shape> {
        let [values, words, graphs, choices, ranges, totals, products] = self.names_by_role();
        let group = |names: &[&str], features: &[(Feature, &str)]| -> Vec<Shape> {
            let shape = |&(feature, text): &(Feature, &str)| {
                let named: Vec<_> =
                    names.iter().copied().filter(|it| !it.is_empty()).take(4).collect();
                let colon = if named.is_empty() { "" } else { ": " };
                Shape {
                    name: format!("{}{colon}{text}", named.join(", ")),
                    features: vec![feature],
                }
            };
            features.iter().filter(|_| !names.is_empty()).map(shape).collect()
        };
        let of_values = group(
            &values,
            &[
                (Feature::Largest, "all the largest"),
                (Feature::Least, "all the least"),
                (Feature::Ascending, "ascending"),
                (Feature::Descending, "descending"),
                (Feature::TwoValues, "two values"),
            ],
        );
        let mut others = group(
            &totals,
            &[
                (Feature::Most, "as many as can be, and all tiny"),
                (Feature::Balanced, "balanced against their sizes"),
            ],
        );
        others.extend(group(
            &products,
            &[(Feature::Most, "as large as can be"), (Feature::Fewest, "as small as can be")],
        ));
        others.extend(group(
            &graphs,
            &[
                (Feature::Tree(TreeShape::Path), "a path"),
                (Feature::Tree(TreeShape::Star), "a star"),
                (Feature::Tree(TreeShape::Balanced), "a balanced tree"),
            ],
        ));
        others.extend(group(
            &words,
            &[
                (Feature::FirstLetter, "only the first character"),
                (Feature::LastLetter, "only the last character"),
                (Feature::Alternating, "alternating characters"),
            ],
        ));
        others.extend(group(
            &ranges,
            &[
                (Feature::WidestRanges, "the widest ranges"),
                (Feature::NarrowestRanges, "the narrowest ranges"),
            ],
        ));
        for kind in 0..self.most_options().min(MAX_KINDS_ALONE) {
            others.extend(group(
                &choices,
                &[(Feature::Kind(kind), &format!("only kind {}", kind + 1))],
            ));
        }

        let mut shapes = vec![Shape { name: "random".into(), features: Vec::new() }];
        let alone = MAX_INPUTS.saturating_sub(1 + others.len()).max(1).min(of_values.len());
        shapes.extend_from_slice(&of_values[..alone]);
        for (shape, shared) in others.iter_mut().zip(&of_values[alone..]) {
            shape.name += &format!("; {}", shared.name);
            shape.features.extend(&shared.features);
        }
        shapes.extend(others);
        shapes
    }

    pub fn draw_largest(&self, shape: &Shape) -> Result<Drawn, SpecError> {
        draw(self, shape, SEED)
    }

    /// Fails at once if a largest input would be too large, or is plainly impossible.
    pub fn check_largest(&self) -> Result<(), SpecError> {
        self.shapes().iter().try_for_each(|shape| check(self, shape, SEED))
    }

    fn most_options(&self) -> usize {
        let count =
            |it: &&Field| if let Kind::Choice(options) = &it.kind { options.len() } else { 0 };
        self.root.descendants().iter().map(count).max().unwrap_or(0)
    }

    /// The names of the fields that have values, words, graphs, choices, ranges, a number of blocks
    /// under a `total`, and a size that shares a bound. A field without a name is listed as "".
    fn names_by_role(&self) -> [Vec<&str>; 7] {
        let mut names: [Vec<&str>; 7] = Default::default();
        let mut stack = vec![(&self.root, "", false)];
        while let Some((field, outer_name, is_end_of_edge)) = stack.pop() {
            // The members of a tuple go by the name of their array.
            let name = if outer_name.is_empty() {
                field.name.as_deref().unwrap_or("")
            } else {
                outer_name
            };
            let variable = field.bounds().map(|bounds| &self.variables[bounds.slot]);
            let sharing = variable.and_then(|it| it.sharing);
            let is_free_number = matches!(&field.kind, Kind::Number(it) if it.bounds.low != it.bounds.high)
                && !is_end_of_edge
                && variable.is_some_and(|it| !it.is_size && !it.is_upper_end);
            let roles = [
                is_free_number,
                matches!(&field.kind, Kind::Word(word) if word.alphabet.len() > 1),
                matches!(&field.kind, Kind::Array(array) if array.graph.is_some()),
                matches!(field.kind, Kind::Choice(_)),
                is_free_number && variable.is_some_and(|it| it.is_range_end),
                sharing == Some(Sharing::Total),
                sharing.is_some_and(|it| it != Sharing::Total),
            ];
            for (names, has_role) in names.iter_mut().zip(roles) {
                if has_role && !names.contains(&name) {
                    names.push(name);
                }
            }
            match &field.kind {
                Kind::Array(array) if array.graph.is_some() => {
                    let members = array.element.children().into_iter().enumerate().rev();
                    stack.extend(members.map(|(place, member)| (member, name, place < 2)));
                }
                Kind::Block(_) => {
                    stack.extend(field.children().into_iter().rev().map(|it| (it, "", false)))
                }
                _ => stack.extend(field.children().into_iter().rev().map(|it| (it, name, false))),
            }
        }
        names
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
