//! Finds the earlier values that bound a number, as in `k <= n` and `l <= r`.
//!
//! Among a few samples, some formula nearly always holds by accident. A spec with all of those could
//! not be read, so the less usual a relation is, the more evidence it needs.
//!
//! In all the functions here, `series`, `value` and `scope` are those of the number to be bounded.

use super::{RuleFinder, Scope, Series};
use crate::guess::format::{DeclaredType, Value};
use crate::spec::{Expression, Operator, Slot};

/// A number gets at most this many bounds of one sort.
const MAX_BOUNDS: usize = 2;

/// A possible upper bound that is arithmetic on earlier values, such as `n * (n - 1) / 2`.
struct Formula {
    expression: Expression,
    usual_for: UsualFor,
}

/// For which numbers statements often have a formula as the upper bound.
#[derive(Clone, Copy)]
enum UsualFor {
    Nothing,
    /// A number that is in no row, as in "the k-th of all pairs".
    SingleNumber,
    /// The numbers in the rows of an array, as in "2n points on a circle".
    Rows,
    Both,
}

impl RuleFinder<'_> {
    /// The expressions of earlier values that the number never exceeds.
    pub(super) fn upper_bounds(
        &self,
        series: &Series,
        value: &Value,
        scope: &Scope,
    ) -> Vec<Expression> {
        // The earlier values that could be limits. In a row, siblings are looked at separately.
        let mut limits = [scope.outer_numbers(), &scope.words].concat();
        if !scope.is_in_row {
            limits.extend(scope.siblings());
        }
        // A value that is at most 1, such as the length of a single character, bounds nothing.
        limits.retain(|&slot| series.max_of(&Expression::Name(slot)) > 1);

        let mut bounds = self.simple_bounds(series, value, scope, &limits);
        if let Some(bound) = self.index_bound(series, value, scope) {
            bounds.retain(|other| !series.are_in_order(&bound, other));
            bounds.push(bound);
        }

        let mut formulas = Vec::new();
        for (position, &slot) in limits.iter().enumerate() {
            if bounds.is_empty() {
                formulas.extend(self.larger_formulas(slot, &limits[..position], scope));
            }
            formulas.extend(remainder_formulas(slot, scope));
        }
        if let Some(formula) = self.best_formula(formulas, series, value, scope) {
            // `n - l` replaces `n`, which it implies.
            bounds.retain(|bound| {
                let shares_a_name = formula.mentions_any(&|slot| bound.mentions(slot));
                !(shares_a_name && series.are_in_order(&formula, bound))
            });
            bounds.push(formula);
        }
        bounds
    }

    /// The siblings that the number is never below, each plus one if the number is always above it.
    pub(super) fn lower_bounds(
        &self,
        series: &Series,
        value: &Value,
        scope: &Scope,
    ) -> Vec<Expression> {
        let bound_from = |slot: Slot| {
            let name = Expression::Name(slot);
            [name.clone() + 1, name].into_iter().find(|bound| series.is_at_least(bound))
        };
        let siblings = self.comparable_siblings(series, value, scope);
        let bounds = siblings.into_iter().filter_map(bound_from).collect();
        tightest(bounds, |a, b| series.are_in_order(b, a))
    }

    /// The upper bounds that are one earlier value, or one less than it.
    fn simple_bounds(
        &self,
        series: &Series,
        value: &Value,
        scope: &Scope,
        limits: &[Slot],
    ) -> Vec<Expression> {
        let bound_from = |slot: Slot| {
            let name = Expression::Name(slot);
            [name.clone() - 1, name].into_iter().find(|bound| series.is_at_most(bound))
        };
        let mut bounds: Vec<_> = limits.iter().copied().filter_map(bound_from).collect();

        if scope.is_in_row {
            // A `Usize1` is a position in something, most likely in what the first value counts, even
            // if the samples stay near its start.
            let is_position = value.declared_type == DeclaredType::Position;
            let is_first_limit = |bound: &Expression| bound.slots().first() == limits.first();
            bounds
                .retain(|bound| series.comes_near(bound) || (is_position && is_first_limit(bound)));
            if let Some(length) = &scope.array_length {
                drop_accidental_bound_by_length(&mut bounds, length, series);
            }
            let siblings = self.comparable_siblings(series, value, scope);
            bounds.extend(siblings.into_iter().filter_map(bound_from));
        }

        // The spec keeps no order between two counts. So even if n <= m in every sample, the bound n
        // does not replace the bound m, if the number has been in the upper half of m.
        let is_count = |bound: &Expression| bound.mentions_any(&|slot| self.rules.is_count[slot]);
        let replaces = |a: &Expression, b: &Expression| {
            let are_both_needed =
                || is_count(a) && is_count(b) && series.ever(b, |own, bound| own > bound / 2);
            series.are_in_order(a, b) && !are_both_needed()
        };
        tightest(bounds, replaces)
    }

    /// `i` or `i - 1`, if that looks like the number's upper bound. A tree is often given as the parent
    /// of each vertex, which comes before it.
    fn index_bound(&self, series: &Series, value: &Value, scope: &Scope) -> Option<Expression> {
        let index = Expression::Name(scope.array_index?);
        let is_candidate =
            scope.is_in_row && (scope.is_whole_element || self.rules.is_count[value.slot]);
        if !is_candidate || series.len() < 4 || series.max() <= 2 {
            return None;
        }
        [index.clone() - 1, index]
            .into_iter()
            .find(|bound| series.is_at_most(bound) && series.times_reached(bound) > 0)
    }

    /// The formulas that may exceed the value in `slot`: on that value alone, or with one of `earlier`.
    fn larger_formulas(&self, slot: Slot, earlier: &[Slot], scope: &Scope) -> Vec<Formula> {
        let n = || Expression::Name(slot);
        let power = |base, exponent| Expression::binary(Operator::Power, base, exponent);
        let is_count = self.rules.is_count[slot];
        let if_count = if is_count { UsualFor::SingleNumber } else { UsualFor::Nothing };
        let if_in_tuple = if scope.is_whole_element { UsualFor::Nothing } else { UsualFor::Rows };

        let mut formulas = Vec::new();
        let mut add = |expression, usual_for| formulas.push(Formula { expression, usual_for });
        add(n() + 1, UsualFor::Nothing);
        add(Expression::Number(2) * n(), if_in_tuple);
        add(n() * (n() - 1) / 2, if_count);
        add(n() * (n() + 1) / 2, UsualFor::Nothing);
        add(power(n(), 2.into()), if_count);
        add(power(n(), 3.into()), if_count);
        add(power(2.into(), n()) - 1, UsualFor::Nothing);
        add(power(2.into(), n()), UsualFor::Nothing);
        for &other in earlier {
            let are_counts = is_count && self.rules.is_count[other];
            let if_counts = if are_counts { UsualFor::Both } else { UsualFor::Nothing };
            add(Expression::Name(other) * n(), if_counts);
            add(Expression::Name(other) + n(), UsualFor::Nothing);
        }
        formulas
    }

    /// The tightest of the formulas that always hold, and are more than an accident.
    fn best_formula(
        &self,
        formulas: Vec<Formula>,
        series: &Series,
        value: &Value,
        scope: &Scope,
    ) -> Option<Expression> {
        let likely = formulas
            .into_iter()
            .filter(|formula| series.is_at_most(&formula.expression))
            .filter(|formula| self.has_enough_evidence(formula, series, value, scope))
            .map(|formula| formula.expression)
            .collect();
        tightest(likely, |a, b| series.are_in_order(a, b)).into_iter().next()
    }

    fn has_enough_evidence(
        &self,
        formula: &Formula,
        series: &Series,
        value: &Value,
        scope: &Scope,
    ) -> bool {
        let times_reached = series.times_reached(&formula.expression);
        if scope.is_in_row {
            return match formula.usual_for {
                UsualFor::Rows | UsualFor::Both => {
                    times_reached >= 1 && series.len() >= 4 && series.max() > 4
                }
                _ => times_reached >= 3,
            };
        }
        match formula.usual_for {
            // A count needs no such bound, since the rules of its array imply it: a `simple` graph has
            // at most n(n - 1)/2 edges.
            UsualFor::SingleNumber | UsualFor::Both if !self.rules.is_count[value.slot] => {
                series.comes_near(&formula.expression)
            }
            _ => times_reached >= 2,
        }
    }

    /// Those of the last two siblings that may measure the same thing as the number, as l and r do.
    fn comparable_siblings(&self, series: &Series, value: &Value, scope: &Scope) -> Vec<Slot> {
        let is_comparable = |&sibling: &Slot| {
            if scope.is_in_row {
                return self.is_comparable_in_row(series, sibling);
            }
            // A count is rarely at least some other value, and a large value says nothing of a count.
            let is_much_larger = series.max() / 10 > series.max_of(&Expression::Name(sibling));
            let is_count = &self.rules.is_count;
            !(is_count[value.slot] || (is_count[sibling] && is_much_larger))
        };
        let siblings = scope.siblings();
        let last_two = &siblings[siblings.len().saturating_sub(2)..];
        last_two.iter().copied().filter(is_comparable).collect()
    }

    fn is_comparable_in_row(&self, series: &Series, sibling: Slot) -> bool {
        let Some(rule) = self.rules.number(sibling) else { return false };
        // A position is compared only with a number that stays within the same array, or one past it.
        let highs = &rule.range.highs;
        let is_sibling_a_position = highs.iter().all(|high| high.as_number().is_none());
        let fits_same_array = highs.iter().any(|high| series.is_at_most(&(high.clone() + 1)));
        if is_sibling_a_position && !fits_same_array {
            return false;
        }
        // The two must also be of similar size.
        let sibling_max = series.max_of(&Expression::Name(sibling));
        series.max() / 4 <= sibling_max && sibling_max / 4 <= series.max()
    }
}

/// What is left of the value in `slot` after each later sibling. A start l and a length must fit in
/// an array together, so the length is at most `n - l` or `n - l + 1`.
fn remainder_formulas(slot: Slot, scope: &Scope) -> Vec<Formula> {
    let mut formulas = Vec::new();
    for &sibling in scope.siblings().iter().filter(|&&sibling| sibling > slot) {
        let remainder = Expression::Name(slot) - Expression::Name(sibling);
        for expression in [remainder.clone(), remainder + 1] {
            formulas.push(Formula { expression, usual_for: UsualFor::Nothing });
        }
    }
    formulas
}

/// Drops the bound that is the `length` of the number's own array, if another bound is likelier. After
/// `n m`, the endpoints of m edges are bounded by n, even if they never exceed m in the samples.
fn drop_accidental_bound_by_length(
    bounds: &mut Vec<Expression>,
    length: &Expression,
    series: &Series,
) {
    let is_by_length = |bound: &Expression| bound.slots() == length.slots();
    let reaches_length = series.times_reached(length) > 0;
    let is_likelier = |bound: &Expression| {
        let is_read_earlier = bound.slots() < length.slots();
        let is_nearly_reached = series.ever(bound, |own, bound| own >= bound - 1);
        !is_by_length(bound) && (is_read_earlier || (is_nearly_reached && !reaches_length))
    };
    if bounds.iter().any(is_likelier) {
        bounds.retain(|bound| !is_by_length(bound));
    }
}

/// Leaves out each bound that another one replaces, and keeps the first [`MAX_BOUNDS`] of the rest.
/// `replaces(a, b)` says that b is needless beside a. Of two equal bounds, the first stays.
fn tightest(
    bounds: Vec<Expression>,
    replaces: impl Fn(&Expression, &Expression) -> bool,
) -> Vec<Expression> {
    let mut kept: Vec<Expression> = Vec::new();
    for bound in bounds {
        if !kept.iter().any(|other| replaces(other, &bound)) {
            kept.retain(|other| !replaces(&bound, other));
            kept.push(bound);
        }
    }
    kept.truncate(MAX_BOUNDS);
    kept
}
