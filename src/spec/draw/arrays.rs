//! Draws an array under its rules.

use super::{Drawer, Fault, Order, Repeat};
use crate::spec::rules::{ElementChecker, check_length, sort_key};
use crate::spec::syntax::{Array, Bounds, Kind};

/// How often an element is drawn before the fault is taken to lie with an earlier field.
const ELEMENT_ATTEMPTS: usize = 60;
/// So many failures of one element are part of the work, and do not count as waste.
const USUAL_FAILURES: u32 = 2;

impl Drawer<'_> {
    pub(super) fn array(&mut self, array: &Array, line: usize) -> Result<(), Fault> {
        check_length(array, &self.values).map_err(|reason| Fault::Conflict { line, reason })?;
        let reason = "the array's length divides by zero, or passes 128 bits";
        let length = self.values.evaluate(&array.length).ok_or(Fault::Conflict { line, reason })?;
        self.check_size(length, line)?;
        let length = length as usize;
        self.output.is_line_open |= !array.has_line_each;

        let start = self.output.bytes.len();
        self.repeats.push(Repeat { place: 0, length });
        let result = self.elements(array, length, line);
        self.repeats.pop();
        let ends = result?;
        if self.is_dry_run {
            return Ok(());
        }
        if let Some(marks) = array.marks() {
            self.put_marks(marks, start, line)?;
        }
        if !ends.is_empty() {
            self.sort(array, start, &ends);
        }
        Ok(())
    }

    /// If the elements still have to be sorted, it gives the byte at which each of them ends.
    fn elements(&mut self, array: &Array, length: usize, line: usize) -> Result<Vec<usize>, Fault> {
        let mut ends = Vec::new();
        if length == 0 {
            return Ok(ends);
        }
        if self.is_dry_run {
            self.estimate(array, length, line)?;
            return Ok(ends);
        }
        if let Kind::Number(number) = &array.element.kind
            && (array.is_distinct || array.is_sorted)
            && is_fixed(&number.bounds, array)
        {
            for units in self.numbers_together(array, &number.bounds, array.is_distinct, line)? {
                self.output.number(units, number.places);
                if array.has_line_each {
                    self.output.end_line();
                }
            }
            return Ok(ends);
        }
        for bounds in array.distinct_members().filter_map(|(_, member)| member.bounds()) {
            if is_fixed(bounds, array) {
                let numbers = self.numbers_together(array, bounds, true, line)?;
                self.planned.insert(bounds.slot, numbers);
            }
        }

        let edges = self.plan_edges(array, length);
        let reason = "there are too many vertices";
        let checker = match edges {
            Some(_) => None,
            None => Some(
                ElementChecker::new(array, length, &self.values)
                    .ok_or(Fault::Conflict { line, reason })?,
            ),
        };
        let mut checker = checker.filter(|_| array.needs_checker());
        for place in 0..length {
            self.move_to(array, place);
            match &edges {
                Some(edges) => self.edge(array, edges[place], line)?,
                None => self.element(array, checker.as_mut(), line)?,
            }
            if array.has_line_each {
                self.output.end_line();
            }
            if array.is_sorted {
                ends.push(self.output.bytes.len());
            }
        }
        Ok(ends)
    }

    fn move_to(&mut self, array: &Array, place: usize) {
        self.values.slots[array.index] = place as i128 + 1;
        self.repeats.last_mut().expect("an array is being drawn").place = place;
    }

    /// Counts the bytes of the middle element once for each element.
    fn estimate(&mut self, array: &Array, length: usize, line: usize) -> Result<(), Fault> {
        self.values.slots[array.index] = length.div_ceil(2) as i128;
        let start = self.output.bytes.len();
        let size_before = self.size_so_far();
        self.element(array, None, line)?;
        // Every other element has a space or a line break before it, even if this one has none.
        let has_space = self.output.bytes.get(start) == Some(&b' ');
        let each = self.size_so_far() - size_before + u64::from(!has_space);
        let more = i128::from(each) * (length as i128 - 1);
        self.check_size(more, line)?;
        self.skipped_bytes += more as u64;
        Ok(())
    }

    fn element(
        &mut self,
        array: &Array,
        mut checker: Option<&mut ElementChecker>,
        line: usize,
    ) -> Result<(), Fault> {
        // The last of n distinct values takes n tries on average.
        let attempts =
            ELEMENT_ATTEMPTS * if checker.is_some() { 1 + self.innermost().place } else { 1 };
        let outer_failures = self.failures;
        let wasted_steps = self.wasted_steps;
        let mut result = Ok(());
        for failures in 0..attempts {
            self.failures = failures as u32;
            result = self.undo_on_conflict(|drawer| {
                let start = drawer.output.bytes.len();
                drawer.field(&array.element)?;
                let Some(checker) = &mut checker else { return Ok(()) };
                drawer.values.count_steps(10);
                let admitted = checker.admit(&drawer.output.bytes[start..]);
                admitted.map_err(|reason| Fault::Conflict { line, reason })
            });
            if !matches!(result, Err(Fault::Conflict { .. })) {
                break;
            }
        }
        // A shape such as "all the largest" can fail once for every element of a long array.
        if result.is_ok()
            && (1..=USUAL_FAILURES).contains(&self.failures)
            && self.style.size().is_none()
        {
            self.wasted_steps = wasted_steps;
        }
        self.failures = outer_failures;
        result
    }

    /// Sorted or distinct numbers of one range, with no try wasted. Numbers that never descend become
    /// distinct when 0, 1, 2 and so on are added to them, so those are drawn from a narrower range.
    fn numbers_together(
        &mut self,
        array: &Array,
        bounds: &Bounds,
        are_distinct: bool,
        line: usize,
    ) -> Result<Vec<i128>, Fault> {
        let length = self.innermost().length;
        let (low, high) = self.range(bounds, line)?;
        let step = i128::from(are_distinct);
        let narrower = (low, high - step * (length as i128 - 1));
        let mut numbers = Vec::with_capacity(length);
        for place in 0..length {
            self.move_to(array, place);
            numbers.push(self.pick(bounds.slot, narrower));
        }
        numbers.sort_unstable();
        for (place, number) in numbers.iter_mut().enumerate() {
            *number += step * place as i128;
        }
        self.record(bounds.slot, numbers[length - 1]);
        self.values.count_steps(length as u64);
        match if array.is_sorted { Order::Ascending } else { self.style.order(&mut self.rng) } {
            Order::Shuffled => self.rng.shuffle(&mut numbers),
            Order::Ascending => {}
            Order::Descending => numbers.reverse(),
        }
        Ok(numbers)
    }

    /// Writes the elements again, in order. They lie between `start` and each of `ends`.
    fn sort(&mut self, array: &Array, start: usize, ends: &[usize]) {
        let text = self.output.bytes.split_off(start);
        let mut elements = Vec::new();
        let mut from = 0;
        for end in ends {
            elements.push(text[from..end - start].trim_ascii());
            from = end - start;
        }
        elements.sort_by_cached_key(|element| sort_key(array, element));
        for element in elements {
            self.output.word(element);
            if array.has_line_each {
                self.output.end_line();
            }
        }
    }
}

/// Whether the range is the same for every element of the array.
fn is_fixed(bounds: &Bounds, array: &Array) -> bool {
    let is_inner = |slot| slot >= array.index;
    bounds.total.is_none() && !bounds.low.has_name(&is_inner) && !bounds.high.has_name(&is_inner)
}
