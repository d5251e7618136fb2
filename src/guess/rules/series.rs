//! All the numbers that one value has been in the samples, and how they compare with earlier values.

use crate::guess::samples::Occurrence;
use crate::spec::Expression;
use std::collections::HashSet;

/// A number for each occurrence of an item: its value, the length of a word, or the sum of an array.
///
/// The methods evaluate an expression at each occurrence, with the values that had been read by then.
/// If `n k` was `5 2` and `3 3`, the series of k is at most `n`, and it reaches `n` once.
pub struct Series<'a>(Vec<(i128, &'a Occurrence<'a>)>);

impl<'a> FromIterator<(i128, &'a Occurrence<'a>)> for Series<'a> {
    fn from_iter<T: IntoIterator<Item = (i128, &'a Occurrence<'a>)>>(numbers: T) -> Self {
        Self(numbers.into_iter().collect())
    }
}

impl Series<'_> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The smallest number, or 1 if there is none.
    pub fn min(&self) -> i128 {
        self.0.iter().map(|&(number, _)| number).min().unwrap_or(1)
    }

    /// The largest number, or 1 if there is none.
    pub fn max(&self) -> i128 {
        self.0.iter().map(|&(number, _)| number).max().unwrap_or(1)
    }

    /// Whether the numbers are not all the same.
    pub fn varies(&self) -> bool {
        self.min() < self.max()
    }

    /// Each number, with what `other` was at that time. That is `None` if `other` overflows or divides
    /// by zero.
    fn paired_with(&self, other: &Expression) -> impl Iterator<Item = (i128, Option<i128>)> {
        self.0.iter().map(move |(number, occurrence)| (*number, occurrence.values.evaluate(other)))
    }

    /// Whether `test(number, other)` holds each time. It fails where `other` cannot be evaluated.
    pub fn always(&self, other: &Expression, test: impl Fn(i128, i128) -> bool) -> bool {
        self.paired_with(other).all(|(own, other)| other.is_some_and(|other| test(own, other)))
    }

    /// Whether `test(number, other)` holds at least once. It holds where `other` cannot be evaluated.
    pub fn ever(&self, other: &Expression, test: impl Fn(i128, i128) -> bool) -> bool {
        !self.always(other, |own, other| !test(own, other))
    }

    pub fn is_at_most(&self, bound: &Expression) -> bool {
        self.always(bound, |own, bound| own <= bound)
    }

    pub fn is_at_least(&self, bound: &Expression) -> bool {
        self.always(bound, |own, bound| own >= bound)
    }

    /// Whether the number has been large enough for `bound` to look like its limit.
    pub fn comes_near(&self, bound: &Expression) -> bool {
        self.ever(bound, |own, bound| own > 0 && own >= bound / 3)
    }

    /// For how many different values of `bound` the number has equalled it. Reaching n when it is 3
    /// and when it is 5 is better evidence than reaching it twice when it is 3.
    pub fn times_reached(&self, bound: &Expression) -> usize {
        let reached = self.paired_with(bound).filter(|&(own, bound)| bound == Some(own));
        reached.map(|(own, _)| own).collect::<HashSet<_>>().len()
    }

    /// The least that `other` has been at these occurrences, or 0 if there is none.
    pub fn min_of(&self, other: &Expression) -> i128 {
        self.paired_with(other).filter_map(|(_, other)| other).min().unwrap_or(0)
    }

    /// The most that `other` has been at these occurrences, or 0 if there is none.
    pub fn max_of(&self, other: &Expression) -> i128 {
        self.paired_with(other).filter_map(|(_, other)| other).max().unwrap_or(0)
    }

    /// Whether `low` was at most `high` at each of these occurrences.
    pub fn are_in_order(&self, low: &Expression, high: &Expression) -> bool {
        self.0
            .iter()
            .all(|(_, Occurrence { values, .. })| values.evaluate(low) <= values.evaluate(high))
    }
}
