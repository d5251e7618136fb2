//! Which earlier values bound a number, as in `k <= n` and `l <= r`.
//!
//! Among a few samples, some formula nearly always holds by accident. A spec with all of them could
//! not be read, so the less usual a relation is, the more evidence it needs.

use super::{Finder, Scope, Seen, ValueRule};
use crate::guess::format::{Declared, Value};
use crate::spec::{Expression, Operator, Slot};

/// Where statements often have a formula for an upper bound.
#[derive(Clone, Copy)]
enum Usual {
    No,
    /// For a value outside any array, as in "the k-th of all pairs".
    ForOneValue,
    /// For the elements of an array, as in "2n points on a circle".
    ForPlaces,
    ForBoth,
}

impl Finder<'_> {
    /// What the value never passes, apart from a plain number.
    pub(super) fn upper_bounds(
        &self,
        seen: &Seen,
        value: &Value,
        scope: &Scope,
    ) -> Vec<Expression> {
        let outer = &scope.numbers[..scope.numbers.len() - scope.siblings().len()];
        let mut names: Vec<_> = outer.iter().chain(&scope.words).copied().collect();
        if !scope.is_in_row {
            names.extend(scope.siblings());
        }
        // A word of one character bounds nothing.
        names.retain(|&slot| seen.most_of(&Expression::Name(slot)) > 1);

        let mut bounds = self.bounding_names(seen, value, scope, &names);
        // A tree is often given as each vertex's parent, which comes before it.
        if let Some(index) = scope.index.map(Expression::Name)
            && scope.is_in_row
            && (scope.is_alone || self.rules.is_count[value.slot])
            && seen.0.len() >= 4
            && seen.most() > 2
        {
            let is_likely =
                |bound: &Expression| seen.is_at_most(bound) && seen.times_reached(bound) > 0;
            if let Some(bound) = [index.clone() - 1, index].into_iter().find(is_likely) {
                bounds.retain(|other| !seen.is_ordered(&bound, other));
                bounds.push(bound);
            }
        }

        let mut formulas = self.formulas(&names, scope, bounds.is_empty());
        formulas.retain(|(formula, usual)| {
            seen.is_at_most(formula) && self.is_likely(formula, *usual, seen, value, scope)
        });
        let formulas = Vec::from_iter(formulas.into_iter().map(|(formula, _)| formula));
        if let Some(formula) = tightest(formulas, |a, b| seen.is_ordered(a, b)).into_iter().next() {
            bounds.retain(|name| {
                !formula.has_name(&|slot| name.mentions(slot)) || !seen.is_ordered(&formula, name)
            });
            bounds.push(formula);
        }
        bounds
    }

    /// Whether a formula that holds is more than an accident.
    fn is_likely(
        &self,
        formula: &Expression,
        usual: Usual,
        seen: &Seen,
        value: &Value,
        scope: &Scope,
    ) -> bool {
        let times_reached = seen.times_reached(formula);
        match (usual, scope.is_in_row) {
            (Usual::ForPlaces | Usual::ForBoth, true) => {
                times_reached >= 1 && seen.0.len() >= 4 && seen.most() > 4
            }
            (_, true) => times_reached >= 3,
            // Where such a formula bounds a count, the rules of the array imply it.
            (Usual::ForOneValue | Usual::ForBoth, false) if !self.rules.is_count[value.slot] => {
                seen.is_near(formula)
            }
            (_, false) => times_reached >= 2,
        }
    }

    /// The bounds that are one earlier value, or one less than it.
    fn bounding_names(
        &self,
        seen: &Seen,
        value: &Value,
        scope: &Scope,
        names: &[Slot],
    ) -> Vec<Expression> {
        let bound_by = |slot: Slot| {
            let name = Expression::Name(slot);
            [name.clone() - 1, name].into_iter().find(|bound| seen.is_at_most(bound))
        };
        let mut bounds: Vec<_> = names.iter().filter_map(|&slot| bound_by(slot)).collect();
        if scope.is_in_row {
            // A `Usize1` is a place in something, most likely in what the first value counts, even if
            // the samples stay near its start.
            let is_first = |bound: &Expression| bound.slots().first() == names.first();
            let is_position = value.declared == Declared::Position;
            bounds.retain(|bound| seen.is_near(bound) || is_position && is_first(bound));
            // The ends of m edges are bounded by the number of vertices, even if they never pass m.
            let is_own_count = |bound: &Expression| {
                scope.count.as_ref().is_some_and(|it| it.slots() == bound.slots())
            };
            let is_count_reached =
                scope.count.as_ref().is_some_and(|it| seen.times_reached(it) > 0);
            let is_likelier = |bound: &Expression| {
                let is_earlier = scope.count.as_ref().is_some_and(|it| bound.slots() < it.slots());
                let is_reached = seen.ever(bound, |own, it| own >= it - 1);
                !is_own_count(bound) && (is_earlier || is_reached && !is_count_reached)
            };
            if bounds.iter().any(is_likelier) {
                bounds.retain(|bound| !is_own_count(bound));
            }
            bounds.extend(
                self.comparable_siblings(seen, value, scope).into_iter().filter_map(bound_by),
            );
        }
        // No order between two counts is kept, so one of them cannot stand for the other.
        let is_count = |bound: &Expression| bound.has_name(&|slot| self.rules.is_count[slot]);
        let is_as_tight = |a: &Expression, b: &Expression| {
            seen.is_ordered(a, b)
                && !(is_count(a) && is_count(b) && seen.ever(b, |own, it| own > it / 2))
        };
        tightest(bounds, is_as_tight)
    }

    /// Bounds that are arithmetic on `names`.
    fn formulas(
        &self,
        names: &[Slot],
        scope: &Scope,
        is_unbounded: bool,
    ) -> Vec<(Expression, Usual)> {
        let power = |base, exponent| Expression::binary(Operator::Power, base, exponent);
        let mut formulas = Vec::new();
        for (place, &slot) in names.iter().enumerate() {
            let name = || Expression::Name(slot);
            let of_a_count = if self.rules.is_count[slot] { Usual::ForOneValue } else { Usual::No };
            if is_unbounded {
                formulas.extend([
                    (name() + 1, Usual::No),
                    (
                        Expression::Number(2) * name(),
                        if scope.is_alone { Usual::No } else { Usual::ForPlaces },
                    ),
                    (name() * (name() - 1) / 2, of_a_count),
                    (name() * (name() + 1) / 2, Usual::No),
                    (power(name(), 2.into()), of_a_count),
                    (power(name(), 3.into()), of_a_count),
                    (power(2.into(), name()) - 1, Usual::No),
                    (power(2.into(), name()), Usual::No),
                ]);
                for &other in &names[..place] {
                    let are_counts = self.rules.is_count[slot] && self.rules.is_count[other];
                    formulas.push((
                        Expression::Name(other) * name(),
                        if are_counts { Usual::ForBoth } else { Usual::No },
                    ));
                    formulas.push((Expression::Name(other) + name(), Usual::No));
                }
            }
            // A start and a length must fit in an array together.
            for &other in scope.siblings().iter().filter(|&&other| other > slot) {
                let rest = name() - Expression::Name(other);
                formulas.extend([(rest.clone(), Usual::No), (rest + 1, Usual::No)]);
            }
        }
        formulas
    }

    pub(super) fn lower_bounds(
        &self,
        seen: &Seen,
        value: &Value,
        scope: &Scope,
    ) -> Vec<Expression> {
        let holds = |bound: &Expression| seen.always(bound, |own, bound| own >= bound);
        let mut bounds = Vec::new();
        for slot in self.comparable_siblings(seen, value, scope) {
            let name = Expression::Name(slot);
            bounds.extend([name.clone() + 1, name].into_iter().find(holds));
        }
        tightest(bounds, |a, b| seen.is_ordered(b, a))
    }

    /// The values just before this one that may measure the same thing, as l and r do.
    fn comparable_siblings(&self, seen: &Seen, value: &Value, scope: &Scope) -> Vec<Slot> {
        let is_comparable = |&slot: &Slot| {
            let most = seen.most_of(&Expression::Name(slot));
            if scope.is_in_row {
                // A place in an array is not compared with a value that is none.
                let ValueRule::Number(other) = &self.rules.values[&slot] else { return false };
                let is_other_a_place = other.range.highs.iter().all(|it| it.as_number().is_none());
                let fits =
                    other.range.highs.iter().any(|high| seen.is_at_most(&(high.clone() + 1)));
                return (fits || !is_other_a_place)
                    && seen.most() / 4 <= most
                    && most / 4 <= seen.most();
            }
            // A count is rarely at least some other value, and a large value says nothing of a count.
            !self.rules.is_count[value.slot]
                && (!self.rules.is_count[slot] || seen.most() / 10 <= most)
        };
        let siblings = scope.siblings();
        siblings[siblings.len().saturating_sub(2)..].iter().copied().filter(is_comparable).collect()
    }
}

/// Leaves out each bound that another is always at least as tight as. Of two equal ones, the first stays.
fn tightest(
    bounds: Vec<Expression>,
    is_as_tight: impl Fn(&Expression, &Expression) -> bool,
) -> Vec<Expression> {
    let mut kept: Vec<Expression> = Vec::new();
    for bound in bounds {
        if !kept.iter().any(|other| is_as_tight(other, &bound)) {
            kept.retain(|other| !is_as_tight(&bound, other));
            kept.push(bound);
        }
    }
    kept.truncate(2);
    kept
}
