//! Finds and changes the upper ends of ranges in the text of a spec, for `judge largest NAME=MAX`.
//!
//! An upper end can have two parts. In `k: 1..=min(n, 12)`, its *constant* is 12, and its *relation*
//! is `n`, the part that depends on other fields. `1..=12` has only a constant, and `1..=n` only a
//! relation.

use super::expression::{Expression, Operator, SlotValues};
use super::syntax::{Bounds, Field, FieldKind};
use super::{DrawnInput, Spec};
use crate::text::unknown_name;
use anyhow::{Result, anyhow, bail, ensure};
use std::ops::Range;

/// New text for some bytes of the spec.
#[derive(PartialEq)]
struct Replacement {
    span: Range<usize>,
    text: String,
}

/// The part of an upper end that depends on other fields.
struct Relation {
    /// The relation as it would be written after `..=`.
    text: String,
    /// Its value when all other fields are at their upper ends.
    highest_value: i128,
}

impl Spec {
    /// Returns this spec with `max` as the upper end of the fields called `name`. All other text
    /// stays as it is. If `max` is a whole range, such as `-5..=5`, it sets the lower end too.
    ///
    /// A relation such as `k <= n` stays if n can reach `max`: `1..=n` becomes `1..=min(n, max)`. If
    /// n cannot, the statement allows a k above n, so the relation was an accident of the samples,
    /// and `max` replaces it.
    pub fn with_upper_end(&self, name: &str, max: &str) -> Result<Self> {
        ensure!(is_only_arithmetic(max), "expected a number or arithmetic after `{name}=`");
        let mut replacements = Vec::new();
        for bounds in self.ranges_called(name)? {
            replacements.extend(self.replacements_for(bounds, max));
        }
        replacements.sort_by_key(|replacement| replacement.span.start);
        // A range is found twice if it lies within two fields of that name.
        replacements.dedup();

        let mut text = self.text.clone();
        // The last span is replaced first, so that the earlier ones do not move.
        for replacement in replacements.into_iter().rev() {
            text.replace_range(replacement.span, &replacement.text);
        }
        Self::parse(&text).map_err(|error| anyhow!("{}", error.message))
    }

    /// The changes that give one range the upper end `max`, and raise its `total` if that is lower.
    fn replacements_for(&self, bounds: &Bounds, max: &str) -> Vec<Replacement> {
        let Some(span) = bounds.upper_end_span.clone() else { return Vec::new() };
        if max.contains("..") {
            return vec![Replacement { span: bounds.start_byte..span.end, text: max.to_owned() }];
        }
        let max_value = constant_value(max);
        let text = if let Some(relation) = self.relation_of(bounds)
            && max_value.is_some_and(|max| max <= relation.highest_value)
        {
            format!("..=min({}, {max})", relation.text)
        } else {
            format!("..={max}")
        };
        let mut replacements = vec![Replacement { span, text }];
        if let Some(total) = &bounds.total
            && let Some(limit) = total.limit.as_number()
            && max_value.is_some_and(|max| limit < max)
        {
            replacements.push(Replacement { span: total.span.clone(), text: max.to_owned() });
        }
        replacements
    }

    fn relation_of(&self, bounds: &Bounds) -> Option<Relation> {
        if bounds.high.as_number().is_some() {
            return None;
        }
        let after_dots = self.text[bounds.upper_end_span.clone()?].strip_prefix("..")?;
        let Some(written) = after_dots.strip_prefix('=').map(str::trim) else {
            // The range excludes its end, so the relation of `0..n` is `n - 1`.
            return Some(self.relation(format!("{after_dots} - 1"), &bounds.high));
        };
        if let Expression::Binary(Operator::Min, first, second) = &bounds.high
            && second.as_number().is_some()
        {
            let (first_text, _) = written.strip_prefix("min(")?.rsplit_once(',')?;
            return Some(self.relation(first_text.to_owned(), first));
        }
        Some(self.relation(written.to_owned(), &bounds.high))
    }

    /// Evaluates a relation with all other fields at their upper ends. Any value that cannot be
    /// evaluated counts as unlimited.
    fn relation(&self, text: String, expression: &Expression) -> Relation {
        let mut highest = SlotValues::new(self.variables.len());
        for field in self.root.descendants() {
            if let FieldKind::Array(array) = &field.kind {
                highest.slots[array.index_slot] =
                    highest.evaluate(&array.length).unwrap_or(i128::MAX);
            } else if let Some(bounds) = field.bounds() {
                highest.slots[bounds.slot] = highest.evaluate(&bounds.high).unwrap_or(i128::MAX);
            }
        }
        Relation { text, highest_value: highest.evaluate(expression).unwrap_or(i128::MAX) }
    }

    /// How many fields come before the first that is called `name`.
    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.root.descendants().iter().position(|field| field.name.as_deref() == Some(name))
    }

    /// Lists the constants of the upper ends, each with the name by which the user can set it. A
    /// field is left out if it is an array of blocks, or if a constant within it has a nearer name.
    pub fn constant_upper_ends(&self) -> Vec<(&str, i128)> {
        let has_named_constant =
            |field: &Field| field.name.is_some() && !ranges_with_constants(field).is_empty();
        let mut ends = Vec::new();
        for field in self.root.descendants() {
            let Some(name) = field.name.as_deref() else { continue };
            let is_array_of_blocks = field.children().into_iter().any(Field::is_block);
            let has_nearer_name = field.descendants().into_iter().skip(1).any(has_named_constant);
            if is_array_of_blocks || has_nearer_name {
                continue;
            }
            for constant in ranges_in(field).into_iter().filter_map(constant_of) {
                ends.push((name, constant));
            }
        }
        ends
    }

    /// For the size called `name`, returns its highest value in an input, and the constant of its
    /// upper end. Returns `None` if `name` is not a size, or has no such constant.
    pub fn highest_value_and_upper_end(
        &self,
        name: &str,
        drawn: &DrawnInput,
    ) -> Option<(i128, i128)> {
        let bounds = *self.ranges_called(name).ok()?.first()?;
        if !self.variables[bounds.slot].is_size {
            return None;
        }
        Some((drawn.highest_values[bounds.slot], constant_of(bounds)?))
    }

    /// The ranges that `name=MAX` sets. If some of the field's ranges have a constant, only those are
    /// meant. So in `edges: [(1..=n, 1..=n, 1..=9); m]`, the name means the weights.
    fn ranges_called(&self, name: &str) -> Result<Vec<&Bounds>> {
        let all = self.root.descendants();
        let fields: Vec<_> =
            all.iter().filter(|field| field.name.as_deref() == Some(name)).collect();
        if fields.is_empty() {
            let mut names: Vec<_> = all.iter().filter_map(|field| field.name.as_deref()).collect();
            names.dedup();
            return Err(unknown_name("field", name, names));
        }
        let mut ranges: Vec<_> =
            fields.iter().flat_map(|field| ranges_with_constants(field)).collect();
        if ranges.is_empty() {
            ranges = fields.iter().flat_map(|field| ranges_in(field)).collect();
        }
        if ranges.is_empty() {
            bail!("`{name}` has no range of its own, so it has no upper end to set");
        }
        Ok(ranges)
    }
}

/// Whether `text` can go into a spec without bringing a comment or a further field with it.
fn is_only_arithmetic(text: &str) -> bool {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "_.=+-*/%^() ".contains(character);
    text.chars().all(is_allowed) && !text.contains("//") && !text.contains("/*")
}

/// The value of arithmetic without names, such as `2 * 10^5`, which is parsed as a spec of one field.
fn constant_value(text: &str) -> Option<i128> {
    let spec = Spec::parse(text).ok()?;
    spec.root.children()[0].bounds()?.high.as_number()
}

/// The ranges within a field. A single value, such as `7`, does not count as one.
fn ranges_in(field: &Field) -> Vec<&Bounds> {
    field.all_bounds().filter(|bounds| bounds.upper_end_span.is_some()).collect()
}

fn ranges_with_constants(field: &Field) -> Vec<&Bounds> {
    ranges_in(field).into_iter().filter(|bounds| constant_of(bounds).is_some()).collect()
}

/// The 12 of `1..=12`, or of `1..=min(n, 12)`.
fn constant_of(bounds: &Bounds) -> Option<i128> {
    match &bounds.high {
        Expression::Binary(Operator::Min, _, second) => second.as_number(),
        high => high.as_number(),
    }
}
