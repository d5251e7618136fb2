//! Chooses the shapes that suit a spec, and names each after the fields that it changes.

use super::{Feature, Shape};
use crate::spec::Spec;
use crate::spec::draw::TreeShape;
use crate::spec::syntax::{Field, Kind};
use crate::spec::variables::Sharing;

/// Beyond this many, the shapes of values share an input with other shapes.
const MAX_INPUTS: usize = 12;
const MAX_KINDS_ALONE: usize = 5;

/// What a field is, as far as shapes care.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Value,
    /// A value in an array.
    Element,
    RangeEnd,
    Word,
    Graph,
    /// It has at least this many options.
    Choice(usize),
    CountOfBlocks,
    SharedSize,
}

const OF_VALUES: [(Role, Feature, &str); 5] = [
    (Role::Value, Feature::Largest, "all the largest"),
    (Role::Value, Feature::Least, "all the least"),
    (Role::Element, Feature::Ascending, "ascending"),
    (Role::Element, Feature::Descending, "descending"),
    (Role::Element, Feature::TwoValues, "two values"),
];

const OTHERS: [(Role, Feature, &str); 12] = [
    (Role::CountOfBlocks, Feature::Most, "as many as can be, and all tiny"),
    (Role::CountOfBlocks, Feature::Balanced, "balanced against their sizes"),
    (Role::SharedSize, Feature::Most, "as large as can be"),
    (Role::SharedSize, Feature::Fewest, "as small as can be"),
    (Role::Graph, Feature::Tree(TreeShape::Path), "a path"),
    (Role::Graph, Feature::Tree(TreeShape::Star), "a star"),
    (Role::Graph, Feature::Tree(TreeShape::Balanced), "a balanced tree"),
    (Role::Word, Feature::FirstLetter, "only the first character"),
    (Role::Word, Feature::LastLetter, "only the last character"),
    (Role::Word, Feature::Alternating, "alternating characters"),
    (Role::RangeEnd, Feature::WidestRanges, "the widest ranges"),
    (Role::RangeEnd, Feature::NarrowestRanges, "the narrowest ranges"),
];

impl Spec {
    /// The first is the random one.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut roles = Vec::new();
        self.find_roles(&self.root, None, false, &mut roles);
        let shape = |(role, feature, text): (Role, Feature, &str)| {
            let fields: Vec<_> = roles.iter().filter(|it| it.0 == role).collect();
            let mut names: Vec<_> = fields.iter().filter_map(|it| it.1).collect();
            names.dedup();
            names.truncate(4);
            let name = if names.is_empty() {
                text.into()
            } else {
                format!("{}: {text}", names.join(", "))
            };
            (!fields.is_empty()).then(|| Shape { name, features: vec![feature] })
        };
        let of_values: Vec<_> = OF_VALUES.into_iter().filter_map(shape).collect();
        let mut others: Vec<_> = OTHERS.into_iter().filter_map(shape).collect();
        for kind in 1..=MAX_KINDS_ALONE {
            others.extend(shape((
                Role::Choice(kind),
                Feature::Kind(kind - 1),
                &format!("only kind {kind}"),
            )));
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

    /// The members of a tuple go by `outer_name`, which is that of their array.
    fn find_roles<'a>(
        &self,
        field: &'a Field,
        outer_name: Option<&'a str>,
        is_repeated: bool,
        roles: &mut Vec<(Role, Option<&'a str>)>,
    ) {
        let mut name = outer_name.or(field.name.as_deref());
        let mut add = |role| roles.push((role, name));
        let mut children = field.children();
        match &field.kind {
            Kind::Number(number) if number.bounds.low != number.bounds.high => {
                let variable = &self.variables[number.bounds.slot];
                match variable.sharing {
                    Some(Sharing::Total) => add(Role::CountOfBlocks),
                    Some(_) => add(Role::SharedSize),
                    None if variable.is_size || variable.is_upper_end => {}
                    None => {
                        add(Role::Value);
                        if is_repeated {
                            add(Role::Element);
                        }
                        if variable.is_range_end {
                            add(Role::RangeEnd);
                        }
                    }
                }
            }
            Kind::Word(word) if word.alphabet.len() > 1 => add(Role::Word),
            Kind::Choice(options) => {
                for count in 1..=options.len().min(MAX_KINDS_ALONE) {
                    add(Role::Choice(count));
                }
            }
            Kind::Array(array) if array.graph.is_some() => {
                add(Role::Graph);
                children = array.element.children().split_off(2);
            }
            Kind::Block(_) => name = None,
            _ => {}
        }
        let is_repeated = match field.kind {
            Kind::Array(_) => true,
            Kind::Block(_) => false,
            _ => is_repeated,
        };
        for child in children {
            self.find_roles(child, name, is_repeated, roles);
        }
    }
}
