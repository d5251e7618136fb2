//! The upper ends that `largest NAME=MAX` sets, in the text of a spec.

use super::expression::{Expression, Operator, Values};
use super::syntax::{Bounds, Field, Kind};
use super::{Drawn, Spec};
use crate::text::unknown;
use anyhow::{Result, anyhow, bail, ensure};
use std::ops::Range;

impl Spec {
    /// The same spec with `max` as the upper end of the fields called `name`. All other text stays.
    /// If `max` is a whole range, it sets the lower end too.
    ///
    /// So does a rule such as `k <= n`, if n can reach `max`. If it cannot, the statement allows a k
    /// above n, and the rule was an accident of the samples.
    pub fn with_upper_end(&self, name: &str, max: &str) -> Result<Self> {
        // This keeps a comment or a further field from getting into the file.
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "_.=+-*/%^() ".contains(it);
        let is_one_end =
            max.chars().all(is_plain) && !["//", "/*"].iter().any(|it| max.contains(it));
        ensure!(is_one_end, "expected a number or arithmetic after `{name}=`");
        let number =
            Self::parse(max).ok().and_then(|it| it.root.children()[0].bounds()?.high.as_number());

        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for bounds in self.ranges_called(name)? {
            let Some(place) = bounds.upper_end.clone() else { continue };
            if max.contains("..") {
                edits.push((bounds.first_byte..place.end, max.to_owned()));
                continue;
            }
            let end = match self
                .relation_in(bounds)
                .filter(|(_, most)| number.is_some_and(|it| it <= *most))
            {
                Some((relation, _)) => format!("..=min({relation}, {max})"),
                None => format!("..={max}"),
            };
            edits.push((place, end));
            if let Some(total) = &bounds.total
                && total.limit.as_number().is_some_and(|limit| Some(limit) < number)
            {
                edits.push((total.place.clone(), max.to_owned()));
            }
        }
        let mut text = self.text.clone();
        edits.sort_by_key(|(place, _)| place.start);
        edits.dedup();
        for (place, replacement) in edits.into_iter().rev() {
            text.replace_range(place, &replacement);
        }
        Self::parse(&text).map_err(|error| anyhow!("{}", error.message))
    }

    /// The part of an upper end that depends on other fields, which is the `n` of `1..=min(n, 12)`,
    /// and its value when those are at their upper ends.
    fn relation_in(&self, bounds: &Bounds) -> Option<(String, i128)> {
        let written = self.text[bounds.upper_end.clone()?].strip_prefix("..")?;
        let (relation, text) = match (&bounds.high, written.strip_prefix('=').map(str::trim)) {
            (Expression::Number(_), _) => return None,
            (Expression::Binary(Operator::Min, relation, _), Some(end))
                if plain_end(bounds).is_some() =>
            {
                (&**relation, end.strip_prefix("min(")?.rsplit_once(',')?.0.to_owned())
            }
            (relation, Some(end)) => (relation, end.to_owned()),
            (relation, None) => (relation, format!("{written} - 1")),
        };
        let mut highest = Values::new(self.variables.len());
        for field in self.root.descendants() {
            if let Kind::Array(array) = &field.kind {
                highest.slots[array.index] = highest.evaluate(&array.length).unwrap_or(i128::MAX);
            } else if let Some(other) = field.bounds() {
                highest.slots[other.slot] = highest.evaluate(&other.high).unwrap_or(i128::MAX);
            }
        }
        Some((text, highest.evaluate(relation).unwrap_or(i128::MAX)))
    }

    /// How many fields come before the first that is called `name`.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.root.descendants().iter().position(|field| field.name.as_deref() == Some(name))
    }

    /// Each name that has a plain number for an upper end, with that number.
    pub fn plain_upper_ends(&self) -> Vec<(&str, i128)> {
        let mut ends = Vec::new();
        for field in self.root.descendants() {
            let is_array_of_blocks =
                field.children().iter().any(|child| matches!(child.kind, Kind::Block(_)));
            let has_named_parts = field
                .descendants()
                .iter()
                .skip(1)
                .any(|it| it.name.is_some() && !plain_ranges(it).is_empty());
            if let Some(name) =
                field.name.as_deref().filter(|_| !is_array_of_blocks && !has_named_parts)
            {
                for bounds in plain_ranges(field) {
                    ends.extend(plain_end(bounds).map(|end| (name, end)));
                }
            }
        }
        ends
    }

    /// The largest value that the size called `name` has in an input, and its plain upper end.
    pub fn reach(&self, name: &str, drawn: &Drawn) -> Option<(i128, i128)> {
        let bounds = *self.ranges_called(name).ok()?.first()?;
        let end = plain_end(bounds).filter(|_| self.variables[bounds.slot].is_size)?;
        Some((drawn.highest[bounds.slot], end))
    }

    /// In `edges: [(1..=n, 1..=n, 1..=9); m]`, the name means the weights: ends that are plain
    /// numbers are preferred to those that depend on other fields.
    fn ranges_called(&self, name: &str) -> Result<Vec<&Bounds>> {
        let all = self.root.descendants();
        let fields: Vec<_> = all.iter().filter(|it| it.name.as_deref() == Some(name)).collect();
        if fields.is_empty() {
            let mut names: Vec<_> = all.iter().filter_map(|it| it.name.as_deref()).collect();
            names.dedup();
            return Err(unknown("field", name, names));
        }
        let mut ranges: Vec<_> = fields.iter().flat_map(|field| plain_ranges(field)).collect();
        if ranges.is_empty() {
            ranges = fields.iter().flat_map(|field| ranges_in(field)).collect();
        }
        if ranges.is_empty() {
            bail!("`{name}` has no range of its own, so it has no upper end to set");
        }
        Ok(ranges)
    }
}

fn ranges_in(field: &Field) -> Vec<&Bounds> {
    let all = field.descendants().into_iter().filter_map(Field::bounds);
    all.filter(|bounds| bounds.upper_end.is_some()).collect()
}

fn plain_ranges(field: &Field) -> Vec<&Bounds> {
    ranges_in(field).into_iter().filter(|bounds| plain_end(bounds).is_some()).collect()
}

/// The 12 of `1..=12`, or of `1..=min(n, 12)`.
fn plain_end(bounds: &Bounds) -> Option<i128> {
    match &bounds.high {
        Expression::Binary(Operator::Min, _, last) => last.as_number(),
        high => high.as_number(),
    }
}
