//! Draws an array so that it keeps its rules.
//!
//! In general, each element is drawn until the [`ElementChecker`] accepts it. That is slow when few
//! values are left, so two common cases are constructed directly: sorted or distinct numbers of one
//! range, here, and the edges of a graph, in `graphs.rs`.

use super::{ArrayProgress, DrawError, Drawer, Order};
use crate::spec::rules::{ElementChecker, check_length, sort_key};
use crate::spec::syntax::{Array, Bounds, FieldKind, Interval};

/// How often an element is drawn before the conflict is blamed on an earlier field.
const ELEMENT_ATTEMPTS: usize = 60;
/// In a largest input, this many failures of one element do not count as wasted work. A shape such
/// as "all the largest" can fail once for every element of a long `distinct` array.
const UNCOUNTED_FAILURES: u32 = 2;
/// The steps that are counted for checking one element.
const STEPS_PER_CHECK: u64 = 10;

impl Drawer<'_> {
    pub(super) fn draw_array(&mut self, array: &Array, line: usize) -> Result<(), DrawError> {
        let conflict = |reason| DrawError::Conflict { line, reason };
        check_length(array, &self.values).map_err(conflict)?;
        let Some(length) = self.values.evaluate(&array.length) else {
            return Err(conflict("the array's length divides by zero, or overflows 128 bits"));
        };
        // Each element counts as at least one byte, so after this check the length fits in `usize`.
        self.check_input_size(length, line)?;
        let length = length as usize;
        if !array.has_line_per_element {
            self.output.is_line_open = true;
        }

        let start = self.output.bytes.len();
        self.open_arrays.push(ArrayProgress { index: 0, length });
        let result = self.draw_elements(array, length, line);
        self.open_arrays.pop();
        let unsorted_ends = result?;
        if self.is_dry_run {
            return Ok(());
        }
        if let Some(rules) = array.character_rules() {
            self.apply_character_rules(rules, start, line)?;
        }
        if !unsorted_ends.is_empty() {
            self.sort_elements(array, start, &unsorted_ends);
        }
        Ok(())
    }

    /// Writes the elements. If they still have to be sorted, returns the byte of the output at which
    /// each ends. Otherwise the result is empty.
    fn draw_elements(
        &mut self,
        array: &Array,
        length: usize,
        line: usize,
    ) -> Result<Vec<usize>, DrawError> {
        if length == 0 {
            return Ok(Vec::new());
        }
        if self.is_dry_run {
            self.estimate_bytes(array, length, line)?;
            return Ok(Vec::new());
        }
        if let FieldKind::Number(number) = &array.element.kind
            && (array.is_distinct || array.is_sorted)
            && is_same_for_all_elements(&number.bounds, array)
        {
            let min_gap = if array.is_distinct { 1 } else { 0 };
            for units in self.draw_numbers_together(array, &number.bounds, min_gap, line)? {
                self.output.write_number(units, number.decimal_places);
                self.output.end_element(array);
            }
            return Ok(Vec::new());
        }

        self.plan_distinct_members(array, line)?;
        let planned_edges = self.plan_edges(array, length);
        let mut checker = None;
        if planned_edges.is_none() && array.needs_checker() {
            let new_checker = ElementChecker::new(array, length, &self.values);
            checker = Some(new_checker.map_err(|reason| DrawError::Conflict { line, reason })?);
        }
        let mut unsorted_ends = Vec::new();
        for index in 0..length {
            self.move_to_element(array, index);
            match &planned_edges {
                Some(edges) => self.write_planned_edge(array, edges[index], line)?,
                None => self.draw_element(array, checker.as_mut(), line)?,
            }
            self.output.end_element(array);
            if array.is_sorted {
                unsorted_ends.push(self.output.bytes.len());
            }
        }
        Ok(unsorted_ends)
    }

    fn move_to_element(&mut self, array: &Array, index: usize) {
        // The `i` of a spec counts from 1.
        self.values.slots[array.index_slot] = index as i128 + 1;
        self.open_arrays.last_mut().expect("an array is being drawn").index = index;
    }

    /// For a dry run: draws only the middle element, and counts its bytes once for each element.
    fn estimate_bytes(
        &mut self,
        array: &Array,
        length: usize,
        line: usize,
    ) -> Result<(), DrawError> {
        self.values.slots[array.index_slot] = length.div_ceil(2) as i128;
        let start = self.output.bytes.len();
        let bytes_before = self.bytes_so_far();
        self.draw_element(array, None, line)?;
        let mut bytes_per_element = self.bytes_so_far() - bytes_before;
        // The remaining elements each have a space or a line break before them, even if this one has none.
        if self.output.bytes.get(start) != Some(&b' ') {
            bytes_per_element += 1;
        }
        let remaining_bytes = i128::from(bytes_per_element) * (length as i128 - 1);
        self.check_input_size(remaining_bytes, line)?;
        self.skipped_bytes += remaining_bytes as u64;
        Ok(())
    }

    /// Draws one element again and again, until it has no conflict and `checker` accepts it.
    fn draw_element(
        &mut self,
        array: &Array,
        mut checker: Option<&mut ElementChecker>,
        line: usize,
    ) -> Result<(), DrawError> {
        let mut max_attempts = ELEMENT_ATTEMPTS;
        if checker.is_some() {
            // Finding the last of n distinct values takes n tries on average.
            max_attempts *= self.innermost_array().index + 1;
        }
        let outer_failures = self.failures;
        let wasted_steps = self.wasted_steps;
        let mut result = Ok(());
        for failures in 0..max_attempts {
            self.failures = failures as u32;
            result = self.undo_on_conflict(|drawer| {
                let start = drawer.output.bytes.len();
                drawer.draw_field(&array.element)?;
                let Some(checker) = &mut checker else { return Ok(()) };
                drawer.values.count_steps(STEPS_PER_CHECK);
                let element = &drawer.output.bytes[start..];
                checker.accept(element).map_err(|reason| DrawError::Conflict { line, reason })
            });
            if !matches!(result, Err(DrawError::Conflict { .. })) {
                break;
            }
        }
        if result.is_ok() && (1..=UNCOUNTED_FAILURES).contains(&self.failures) && self.is_largest()
        {
            self.wasted_steps = wasted_steps;
        }
        self.failures = outer_failures;
        result
    }

    /// Draws all the values of each `distinct` member ahead of the tuples, where its range allows that.
    fn plan_distinct_members(&mut self, array: &Array, line: usize) -> Result<(), DrawError> {
        for (_, member) in array.distinct_members() {
            if let Some(bounds) = member.bounds()
                && is_same_for_all_elements(bounds, array)
            {
                let numbers = self.draw_numbers_together(array, bounds, 1, line)?;
                self.planned_members.insert(bounds.slot, numbers);
            }
        }
        Ok(())
    }

    /// Draws one number for each element, with no retries. Any two differ by at least `min_gap`,
    /// which is 1 for distinct numbers and 0 otherwise.
    ///
    /// Sorted numbers become distinct when 0, 1, 2 and so on are added to them. So three distinct
    /// numbers of `1..=5` are drawn from `1..=3`, and `1 3 3` then becomes `1 4 5`.
    fn draw_numbers_together(
        &mut self,
        array: &Array,
        bounds: &Bounds,
        min_gap: i128,
        line: usize,
    ) -> Result<Vec<i128>, DrawError> {
        let length = self.innermost_array().length;
        let range = self.evaluate_range(bounds, line)?;
        let narrower =
            Interval { low: range.low, high: range.high - min_gap * (length as i128 - 1) };
        let mut numbers = Vec::with_capacity(length);
        for index in 0..length {
            self.move_to_element(array, index);
            numbers.push(self.pick_number(bounds.slot, narrower));
        }
        numbers.sort_unstable();
        for (index, number) in numbers.iter_mut().enumerate() {
            *number += min_gap * index as i128;
        }
        self.record(bounds.slot, numbers[length - 1]);
        self.values.count_steps(length as u64);

        let order =
            if array.is_sorted { Order::Ascending } else { self.style.pick_order(&mut self.rng) };
        match order {
            Order::Shuffled => self.rng.shuffle(&mut numbers),
            Order::Ascending => {}
            Order::Descending => numbers.reverse(),
        }
        Ok(numbers)
    }

    /// Writes the elements again, in ascending order. The first starts at byte `start` of the output,
    /// and `ends` has the byte at which each ends.
    fn sort_elements(&mut self, array: &Array, start: usize, ends: &[usize]) {
        let text = self.output.bytes.split_off(start);
        let mut elements = Vec::new();
        let mut from = 0;
        for end in ends {
            let to = end - start;
            elements.push(text[from..to].trim_ascii());
            from = to;
        }
        elements.sort_by_cached_key(|element| sort_key(array, element));
        for element in elements {
            self.output.write_word(element);
            self.output.end_element(array);
        }
    }
}

/// Whether every element of the array may take the same values. Under a `total` it may not, because
/// each value lowers the limit for the next.
fn is_same_for_all_elements(bounds: &Bounds, array: &Array) -> bool {
    bounds.total.is_none()
        && !array.varies_by_element(&bounds.low)
        && !array.varies_by_element(&bounds.high)
}
