//! Chooses the shapes that suit a spec, and names each after the fields that it changes.
//!
//! Each feature needs a field with a certain [`Role`]. For example, "a path" is tried only if the
//! spec has a graph.

use super::{Feature, Shape};
use crate::spec::Spec;
use crate::spec::draw::TreeShape;
use crate::spec::syntax::{Field, FieldKind};
use crate::spec::variables::{SharedLimit, Variable};

/// Where there would be more inputs than this, shapes of values are merged into other shapes.
const TARGET_INPUT_COUNT: usize = 12;
/// This many options of a choice each get an input in which no other option is taken.
const MAX_OPTIONS_ALONE: usize = 5;
const MAX_FIELDS_IN_A_NAME: usize = 4;

/// What a field is, as far as shapes are concerned. A field can have several roles.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A number that can vary, and is neither a size nor in an upper end.
    Value,
    /// A value in an array, with no block in between.
    ArrayValue,
    /// A value like the `r` of `(l: 1..=n, r: l..=n)`.
    RangeEnd,
    /// A word with at least two characters in its set.
    Word,
    Graph,
    /// A choice that has an option with this index.
    HasOption(usize),
    /// The count of blocks, or of other elements, that share a `total`.
    BlockCount,
    /// A size that shares a product or a sum with a later one.
    SharedSize,
}

/// The shapes of values: the role that each needs, its feature, and its description for the user.
const VALUE_SHAPES: [(Role, Feature, &str); 5] = [
    (Role::Value, Feature::HighestValues, "all the largest"),
    (Role::Value, Feature::LowestValues, "all the least"),
    (Role::ArrayValue, Feature::Ascending, "ascending"),
    (Role::ArrayValue, Feature::Descending, "descending"),
    (Role::ArrayValue, Feature::TwoValues, "two values"),
];

/// The shapes of sizes, graphs, words and ranges, with the same columns.
const OTHER_SHAPES: [(Role, Feature, &str); 12] = [
    (Role::BlockCount, Feature::LargestSharedSize, "as many as can be, and all tiny"),
    (Role::BlockCount, Feature::BalancedSharedSize, "balanced against their sizes"),
    (Role::SharedSize, Feature::LargestSharedSize, "as large as can be"),
    (Role::SharedSize, Feature::SmallestSharedSize, "as small as can be"),
    (Role::Graph, Feature::Tree(TreeShape::Path), "a path"),
    (Role::Graph, Feature::Tree(TreeShape::Star), "a star"),
    (Role::Graph, Feature::Tree(TreeShape::Balanced), "a balanced tree"),
    (Role::Word, Feature::FirstLetter, "only the first character"),
    (Role::Word, Feature::LastLetter, "only the last character"),
    (Role::Word, Feature::AlternatingLetters, "alternating characters"),
    (Role::RangeEnd, Feature::WidestRanges, "the widest ranges"),
    (Role::RangeEnd, Feature::NarrowestRanges, "the narrowest ranges"),
];

impl Spec {
    /// The shapes to try for this spec. The first is always the random one.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut roles = FieldRoles { variables: &self.variables, entries: Vec::new() };
        roles.collect(&self.root, Surroundings::default());

        let value_shapes = roles.shapes_from(&VALUE_SHAPES);
        let mut other_shapes = roles.shapes_from(&OTHER_SHAPES);
        for index in 0..MAX_OPTIONS_ALONE {
            let description = format!("only kind {}", index + 1);
            let row = (Role::HasOption(index), Feature::OnlyOption(index), description.as_str());
            other_shapes.extend(roles.shapes_from(&[row]));
        }

        // At least one shape of values keeps an input of its own, however many others there are.
        let inputs_left = TARGET_INPUT_COUNT.saturating_sub(1 + other_shapes.len()).max(1);
        let (separate, merged) = value_shapes.split_at(inputs_left.min(value_shapes.len()));
        for (shape, value_shape) in other_shapes.iter_mut().zip(merged) {
            shape.name += &format!("; {}", value_shape.name);
            shape.features.extend(&value_shape.features);
        }

        let mut shapes = vec![Shape { name: "random".into(), features: Vec::new() }];
        shapes.extend_from_slice(separate);
        shapes.extend(other_shapes);
        shapes
    }
}

/// The roles that occur in a spec.
struct FieldRoles<'a> {
    variables: &'a [Variable],
    /// Each role of each field, with the name under which the user knows the field.
    entries: Vec<(Role, Option<&'a str>)>,
}

/// What lies around a field, within the nearest block.
#[derive(Clone, Copy, Default)]
struct Surroundings<'a> {
    /// The outermost name. The weights in `edges: [(1..=n, 1..=n, w: 1..=9); m]` go by `edges`.
    name: Option<&'a str>,
    is_in_array: bool,
}

impl<'a> FieldRoles<'a> {
    /// Records the roles of `field` and of the fields within it.
    fn collect(&mut self, field: &'a Field, outer: Surroundings<'a>) {
        let name = outer.name.or(field.name.as_deref());
        let mut add = |role| self.entries.push((role, name));
        let mut inner = Surroundings { name, ..outer };
        let mut children = field.children();
        match &field.kind {
            FieldKind::Number(number) if number.bounds.low != number.bounds.high => {
                let variable = &self.variables[number.bounds.slot];
                match variable.shared_limit {
                    Some(SharedLimit::Total) => add(Role::BlockCount),
                    Some(SharedLimit::Product | SharedLimit::Sum) => add(Role::SharedSize),
                    None if variable.is_size_or_upper_end() => {}
                    None => {
                        add(Role::Value);
                        if outer.is_in_array {
                            add(Role::ArrayValue);
                        }
                        if variable.is_range_end {
                            add(Role::RangeEnd);
                        }
                    }
                }
            }
            FieldKind::Word(word) if word.alphabet.len() > 1 => add(Role::Word),
            FieldKind::Choice(options) => {
                for index in 0..options.len().min(MAX_OPTIONS_ALONE) {
                    add(Role::HasOption(index));
                }
            }
            FieldKind::Array(array) => {
                inner.is_in_array = true;
                if array.graph.is_some() {
                    add(Role::Graph);
                    // The two ends of an edge follow the graph's shape, so they are not values.
                    children = array.tuple_members()[2..].iter().collect();
                }
            }
            FieldKind::Block(_) => inner = Surroundings::default(),
            _ => {}
        }
        for child in children {
            self.collect(child, inner);
        }
    }

    /// Makes a shape of each row whose role occurs in the spec.
    fn shapes_from(&self, table: &[(Role, Feature, &str)]) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for &(role, feature, description) in table {
            let fields: Vec<_> = self.entries.iter().filter(|(other, _)| *other == role).collect();
            if fields.is_empty() {
                continue;
            }
            let mut names: Vec<_> = fields.iter().filter_map(|(_, name)| *name).collect();
            names.dedup();
            names.truncate(MAX_FIELDS_IN_A_NAME);
            let name = if names.is_empty() {
                description.to_owned()
            } else {
                format!("{}: {description}", names.join(", "))
            };
            shapes.push(Shape { name, features: vec![feature] });
        }
        shapes
    }
}
