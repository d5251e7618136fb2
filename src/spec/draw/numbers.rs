//! Draws one number, or the length of a word, so that the fields after it can still be drawn.

use super::{Drawer, Fault, Pick};
use crate::spec::expression::Slot;
use crate::spec::syntax::{Bounds, Total};
use crate::spec::variables::{Condition, PARTS};
use fastrand::Rng;

impl Drawer<'_> {
    pub(super) fn number(&mut self, bounds: &Bounds, line: usize) -> Result<i128, Fault> {
        let slot = bounds.slot;
        let mut range = self.range(bounds, line)?;
        let conditions = &self.spec.variables[slot].conditions;
        let parts = self.repeats.iter().map(|it| it.length as i128).fold(1, i128::saturating_mul);
        self.values.slots[PARTS] = if self.style.size().is_none() { parts } else { 1 };
        // Conditions can mislead, since they take for granted that a length rises or falls with a
        // number. So some of the later attempts do without them.
        if self.failures < 8 || self.failures.is_multiple_of(2) {
            for condition in conditions.iter().filter(|it| !it.is_cap) {
                range = self.narrow(slot, range, condition);
            }
        }
        if let Some(total) = &bounds.total {
            range.1 = range.1.min(self.room_under(total, slot, range.0, line)?);
        }
        if self.style.size().is_some() {
            for condition in conditions.iter().filter(|it| it.is_cap) {
                range = self.narrow(slot, range, condition);
            }
        }
        let planned = self.planned.get(&slot).map(|numbers| numbers[self.innermost().place]);
        let planned = planned.filter(|it| self.failures == 0 && (range.0..=range.1).contains(it));
        let number = planned.unwrap_or_else(|| self.pick(slot, range));
        self.record(slot, number);
        if bounds.total.is_some() {
            let sum = self.sum_of(slot);
            *sum = sum.saturating_add(number);
        }
        Ok(number)
    }

    pub(super) fn range(&self, bounds: &Bounds, line: usize) -> Result<(i128, i128), Fault> {
        let reason = match bounds.evaluate(&self.values) {
            Some((low, high)) if low <= high => return Ok((low, high)),
            Some(_) => "the range is empty",
            None => "an end of the range divides by zero, or passes 128 bits",
        };
        Err(Fault::Conflict { line, reason })
    }

    pub(super) fn record(&mut self, slot: Slot, number: i128) {
        self.values.slots[slot] = number;
        self.highest[slot] = self.highest[slot].max(number);
    }

    pub(super) fn pick(&mut self, slot: Slot, (low, high): (i128, i128)) -> i128 {
        let variable = &self.spec.variables[slot];
        let repeat = self.innermost();
        if low == high {
            low
        } else if self.failures == 0 {
            let pick =
                Pick { slot, variable, low, high, place: repeat.place, length: repeat.length };
            self.style.number(&pick, &mut self.rng)
        } else if self.style.size().is_none() && (variable.is_size || variable.is_upper_end) {
            // The largest sizes did not fit together. They give way a little more each time.
            let halvings = if self.rng.bool() { 0 } else { self.rng.u32(..=self.failures.min(64)) };
            let most = high.abs_diff(low) >> halvings;
            low.wrapping_add_unsigned(if halvings == 0 {
                most
            } else {
                self.rng.u128(most / 2..=most)
            })
        } else {
            uniform(&mut self.rng, low, high)
        }
    }

    /// The part of the range in which the condition holds, by bisection.
    fn narrow(
        &mut self,
        slot: Slot,
        (low, high): (i128, i128),
        condition: &Condition,
    ) -> (i128, i128) {
        if low == high {
            return (low, high);
        }
        let mut slack = |number| {
            self.values.slots[slot] = number;
            // What overflows is too long for a cap, and is more than enough values for `distinct`.
            let overflow = if condition.is_cap { i128::MIN } else { 0 };
            let alternatives = condition.alternatives.iter();
            alternatives.map(|it| self.values.evaluate(it).unwrap_or(overflow)).max().unwrap_or(0)
        };
        let (mut good, mut bad) = match (slack(low), slack(high)) {
            (0.., 0..) => return (low, high),
            (0.., _) => (low, high),
            (_, 0..) => (high, low),
            (at_low, at_high) if condition.is_cap && at_low > at_high => return (low, low),
            (at_low, at_high) if condition.is_cap && at_low < at_high => return (high, high),
            _ => return (low, high),
        };
        let rises = good == high;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if slack(middle) >= 0 {
                good = middle;
            } else {
                bad = middle;
            }
        }
        if rises { (good, high) } else { (low, good) }
    }

    /// The most that a number may take of its total, so that the later blocks get their part.
    fn room_under(
        &mut self,
        total: &Total,
        slot: Slot,
        low: i128,
        line: usize,
    ) -> Result<i128, Fault> {
        let sum = *self.sum_of(slot);
        let room = self.values.evaluate(&total.limit).map(|limit| limit.saturating_sub(sum));
        let reason = "the sum passes its `total`";
        let room = room.filter(|&room| room >= low).ok_or(Fault::Conflict { line, reason })?;
        // Inner arrays that are yet to come are taken to be as long as the present one.
        let mut later: i128 = 0;
        for repeat in &self.repeats {
            let left = repeat.length - repeat.place - 1;
            later = later.saturating_mul(repeat.length as i128).saturating_add(left as i128);
        }
        let part = match self.style.size() {
            Some(_) if !self.is_dry_run => room.saturating_sub(later.saturating_mul(low.max(0))),
            _ => room / later.saturating_add(1),
        };
        Ok(part.clamp(low, room))
    }

    fn sum_of(&mut self, slot: Slot) -> &mut i128 {
        let place = self.sums.iter().position(|it| it.0 == slot).unwrap_or(self.sums.len());
        if place == self.sums.len() {
            self.sums.push((slot, 0));
        }
        self.values.count_steps(place as u64);
        &mut self.sums[place].1
    }
}

pub fn uniform(rng: &mut Rng, low: i128, high: i128) -> i128 {
    // Nearly every range is narrow enough for 64 bits, which are much faster to draw.
    match u64::try_from(high.abs_diff(low)) {
        Ok(width) => low + i128::from(rng.u64(..=width)),
        Err(_) => rng.i128(low..=high),
    }
}
