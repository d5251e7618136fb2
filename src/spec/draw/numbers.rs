//! Draws one number, or the length of a word, so that the fields after it can still be drawn.

use super::{DrawError, Drawer, NumberRequest};
use crate::spec::expression::Slot;
use crate::spec::syntax::{Bounds, Interval, Total};
use crate::spec::variables::{Condition, SHARE_COUNT};
use fastrand::Rng;

/// After this many failures, every second attempt ignores the conditions that come from rules.
/// Conditions can mislead, because they assume that a length only rises or only falls with a number.
const FAILURES_BEFORE_IGNORING_CONDITIONS: u32 = 8;

impl Drawer<'_> {
    /// Draws a number and records it in its slot. The caller writes it to the output.
    pub(super) fn draw_number(&mut self, bounds: &Bounds, line: usize) -> Result<i128, DrawError> {
        let slot = bounds.slot;
        let range = self.usable_range(bounds, line)?;
        let number = match self.planned_value(slot) {
            Some(planned) if self.failures == 0 && range.contains(planned) => planned,
            _ => self.pick_number(slot, range),
        };
        self.record(slot, number);
        if bounds.total.is_some() {
            let sum = self.sum_of(slot);
            *sum = sum.saturating_add(number);
        }
        Ok(number)
    }

    /// The value that was drawn ahead for the current element, if the slot is a `distinct` member's.
    fn planned_value(&self, slot: Slot) -> Option<i128> {
        let numbers = self.planned_members.get(&slot)?;
        Some(numbers[self.innermost_array().index])
    }

    /// Narrows a number's range by the later fields' rules, then by its `total`, and last by the
    /// caps, which therefore never override a rule.
    fn usable_range(&mut self, bounds: &Bounds, line: usize) -> Result<Interval, DrawError> {
        let slot = bounds.slot;
        let mut range = self.evaluate_range(bounds, line)?;
        let conditions = &self.spec.variables[slot].conditions;
        self.values.slots[SHARE_COUNT] =
            if self.is_largest() { self.occurrence_count() } else { 1 };

        if self.failures < FAILURES_BEFORE_IGNORING_CONDITIONS || self.failures.is_multiple_of(2) {
            for condition in conditions.iter().filter(|condition| !condition.is_cap) {
                range = self.narrow(slot, range, condition);
            }
        }
        if let Some(total) = &bounds.total {
            range.high = range.high.min(self.share_of_total(total, slot, range.low, line)?);
        }
        if !self.is_largest() {
            for cap in conditions.iter().filter(|condition| condition.is_cap) {
                range = self.narrow(slot, range, cap);
            }
        }
        Ok(range)
    }

    /// Estimates how often the current field occurs in the input, from the arrays around it.
    fn occurrence_count(&self) -> i128 {
        self.open_arrays.iter().map(|array| array.length as i128).fold(1, i128::saturating_mul)
    }

    /// Evaluates the ends of a range. An empty range is a conflict.
    pub(super) fn evaluate_range(
        &self,
        bounds: &Bounds,
        line: usize,
    ) -> Result<Interval, DrawError> {
        let Some(range) = bounds.evaluate(&self.values) else {
            return Err(DrawError::Conflict { line, reason: Bounds::CANNOT_EVALUATE });
        };
        if range.is_empty() {
            return Err(DrawError::Conflict { line, reason: "the range is empty" });
        }
        Ok(range)
    }

    /// Makes `number` the value of the slot, for the fields that follow.
    pub(super) fn record(&mut self, slot: Slot, number: i128) {
        self.values.slots[slot] = number;
        self.highest_values[slot] = self.highest_values[slot].max(number);
    }

    /// Asks the style for a number on the first attempt, and picks one at random after a failure.
    pub(super) fn pick_number(&mut self, slot: Slot, range: Interval) -> i128 {
        let variable = &self.spec.variables[slot];
        if range.low == range.high {
            range.low
        } else if self.failures == 0 {
            let array = self.innermost_array();
            let request = NumberRequest {
                slot,
                variable,
                range,
                index: array.index,
                array_length: array.length,
            };
            self.style.pick_number(&request, &mut self.rng)
        } else if self.is_largest() && variable.is_size_or_upper_end() {
            self.pick_reduced_size(range)
        } else {
            uniform(&mut self.rng, range)
        }
    }

    /// Picks a size after the largest sizes did not fit together. At least half the time the size
    /// stays at its upper end. Otherwise its range is halved, up to once for each failure so far.
    fn pick_reduced_size(&mut self, range: Interval) -> i128 {
        let halvings = if self.rng.bool() { 0 } else { self.rng.u32(..=self.failures.min(64)) };
        if halvings == 0 {
            return range.high;
        }
        let width = range.width() >> halvings;
        range.low.wrapping_add_unsigned(self.rng.u128(width / 2..=width))
    }

    /// Finds the part of `range` in which `condition` holds, by bisection.
    ///
    /// If the condition holds at neither end, the range stays whole. A cap is an exception: the end
    /// that exceeds it less is taken, so `n: 5..=9` under a cap of 3 gives 5.
    fn narrow(&mut self, slot: Slot, range: Interval, condition: &Condition) -> Interval {
        let Interval { low, high } = range;
        if low == high {
            return range;
        }
        let slack_at_low = self.slack(condition, slot, low);
        let slack_at_high = self.slack(condition, slot, high);
        match (slack_at_low >= 0, slack_at_high >= 0) {
            (true, false) => Interval { low, high: self.bisect(condition, slot, low, high) },
            (false, true) => Interval { low: self.bisect(condition, slot, high, low), high },
            (false, false) if condition.is_cap && slack_at_low != slack_at_high => {
                let better_end = if slack_at_low > slack_at_high { low } else { high };
                Interval { low: better_end, high: better_end }
            }
            _ => range,
        }
    }

    /// The last number on the way from `holds_at` to `fails_at` at which the condition holds.
    fn bisect(
        &mut self,
        condition: &Condition,
        slot: Slot,
        mut holds_at: i128,
        mut fails_at: i128,
    ) -> i128 {
        while holds_at.abs_diff(fails_at) > 1 {
            let middle = holds_at.midpoint(fails_at);
            if self.slack(condition, slot, middle) >= 0 {
                holds_at = middle;
            } else {
                fails_at = middle;
            }
        }
        holds_at
    }

    /// Evaluates a condition with `number` in the slot. It holds if the result is zero or more.
    fn slack(&mut self, condition: &Condition, slot: Slot, number: i128) -> i128 {
        self.values.slots[slot] = number;
        // A length that overflows breaks its cap. A count of values that overflows is more than
        // enough for `distinct`.
        let on_overflow = if condition.is_cap { i128::MIN } else { 0 };
        let evaluate = |alternative| self.values.evaluate(alternative).unwrap_or(on_overflow);
        condition.alternatives.iter().map(evaluate).max().unwrap_or(0)
    }

    /// The most that a number may take of its `total`, so that enough is left for its later
    /// occurrences. `low` is the least that the number can be.
    fn share_of_total(
        &mut self,
        total: &Total,
        slot: Slot,
        low: i128,
        line: usize,
    ) -> Result<i128, DrawError> {
        let sum = *self.sum_of(slot);
        let remaining = match self.values.evaluate(&total.limit) {
            Some(limit) if limit.saturating_sub(sum) >= low => limit.saturating_sub(sum),
            _ => return Err(DrawError::Conflict { line, reason: "the sum exceeds its `total`" }),
        };
        // Inner arrays that are yet to come are assumed to be as long as the current one.
        let mut later_count: i128 = 0;
        for array in &self.open_arrays {
            let elements_left = (array.length - array.index - 1) as i128;
            later_count =
                later_count.saturating_mul(array.length as i128).saturating_add(elements_left);
        }
        let share = if self.is_largest() || self.is_dry_run {
            // All occurrences get equal shares. In a dry run, this one stands for all the others.
            remaining / later_count.saturating_add(1)
        } else {
            // A small input only leaves each later occurrence its lowest value.
            remaining.saturating_sub(later_count.saturating_mul(low.max(0)))
        };
        Ok(share.clamp(low, remaining))
    }

    /// The sum so far of a slot that has a `total`.
    fn sum_of(&mut self, slot: Slot) -> &mut i128 {
        let index = match self.sums.iter().position(|&(other, _)| other == slot) {
            Some(index) => index,
            None => {
                self.sums.push((slot, 0));
                self.sums.len() - 1
            }
        };
        self.values.count_steps(index as u64);
        &mut self.sums[index].1
    }
}

/// Draws a number of a range that is not empty, each with the same probability.
pub fn uniform(rng: &mut Rng, range: Interval) -> i128 {
    // Nearly every range is narrow enough for 64 bits, which are much faster to draw.
    match u64::try_from(range.width()) {
        Ok(width) => range.low + i128::from(rng.u64(..=width)),
        Err(_) => rng.i128(range.low..=range.high),
    }
}
