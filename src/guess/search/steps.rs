//! The lines, and the runs of lines, that the search tries next. A cost of 10 is as common as can be.

use super::Node;
use crate::guess::format::{Declared, Format, Item, Repeat, descendants};
use crate::spec::{Expression, Operator, Slot};

/// Only the latest values are tried as counts.
const MAX_COUNT_NAMES: usize = 8;
/// A longer line of a fixed length is an array.
pub const MAX_SINGLE_VALUES: usize = 9;

pub struct Step {
    pub cost: u32,
    pub items: Vec<Item>,
}

/// Lists the steps that could follow a node.
pub struct Steps<'a> {
    pub node: &'a Node,
    /// How many lines of one width come next, if that is the same in every sample.
    pub run: Option<usize>,
}

impl Steps<'_> {
    /// `widths` are those of the next line in the samples, with none repeated if all are alike.
    pub fn all(&self, widths: &[usize]) -> Vec<Step> {
        let names = &self.node.names[self.node.names.len().saturating_sub(MAX_COUNT_NAMES)..];
        let counts = self.counts(names);
        let mut format = Format { items: Vec::new(), slot_count: self.node.format.slot_count };
        let mut steps = self.lines(&format, widths, &counts);

        let index = format.new_slot();
        // Rows of two or three values are tuples, even if some earlier value is 2 or 3.
        let extra = if matches!(widths, [..=3]) { 4 } else { 0 };
        let row_widths: Vec<_> =
            counts.iter().map(|(cost, count)| (cost + extra, count.clone())).collect();
        let mut rows = self.lines(&format, widths, &row_widths);
        let place = || Expression::Name(index);
        let mut triangles = vec![place(), place() + 1];
        for &name in names {
            triangles
                .extend([Expression::Name(name) - place(), Expression::Name(name) - place() + 1]);
        }
        for width in triangles {
            rows.push(Step {
                cost: 15,
                items: vec![array(&mut format.clone(), width), Item::LineEnd],
            });
        }
        rows.push(Step {
            cost: 24,
            items: vec![Item::Query(format.clone().new_slot(), Vec::new()), Item::LineEnd],
        });
        for leading in 1..=2 {
            // A line with a count, and then a line with that many values.
            for counter in 0..leading {
                let mut format = format.clone();
                let mut items = values(&mut format, leading);
                items.extend([
                    Item::LineEnd,
                    array(&mut format, Expression::Name(index + 1 + counter)),
                    Item::LineEnd,
                ]);
                rows.push(Step { cost: 28, items });
            }
        }

        let mut row_counts = counts;
        row_counts.extend(
            self.run.map(|run| (if run > 12 { 30 } else { 20 }, Expression::Number(run as i128))),
        );
        for (count_cost, count) in row_counts {
            for row in rows.iter().filter(|row| count_cost + row.cost <= 45) {
                let repeat =
                    Repeat { index, name: None, count: count.clone(), body: row.items.clone() };
                steps.push(Step {
                    cost: 1 + count_cost + row.cost,
                    items: vec![Item::Repeat(repeat)],
                });
            }
        }
        steps
    }

    /// The steps that are one line. Their slots come after those of `format`.
    fn lines(&self, format: &Format, widths: &[usize], counts: &[(u32, Expression)]) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut add = |cost, make: &dyn Fn(&mut Format) -> Vec<Item>| {
            let mut items = make(&mut format.clone());
            items.push(Item::LineEnd);
            steps.push(Step { cost, items });
        };
        match *widths {
            [width @ ..=MAX_SINGLE_VALUES] => add(10 + width as u32, &|it| values(it, width)),
            [width] => add(20, &|it| vec![array(it, (width as i128).into())]),
            _ => {}
        }
        for (cost, count) in counts {
            add(10 + cost, &|it| vec![array(it, count.clone())]);
            if *cost <= 1 {
                add(24 + cost, &|it| [values(it, 1), vec![array(it, count.clone())]].concat());
            }
        }
        // A line that has its own count, as in `3 10 20 30`.
        for (leading, trailing) in [(1, 0), (2, 0), (3, 0), (1, 1)] {
            for counter in 0..leading {
                let count = Expression::Name(format.slot_count + counter);
                let line = |it: &mut Format| {
                    [values(it, leading), vec![array(it, count.clone())], values(it, trailing)]
                        .concat()
                };
                add(20 + (leading + trailing) as u32, &line);
            }
        }
        steps
    }

    /// Each count that could be made of these names, with its cost.
    fn counts(&self, names: &[Slot]) -> Vec<(u32, Expression)> {
        let items = descendants(&self.node.format.items);
        let mut counts = Vec::new();
        for (place, &slot) in names.iter().enumerate() {
            let name = || Expression::Name(slot);
            let power = || Expression::binary(Operator::Power, 2.into(), name());
            // Where n and m are equal in every sample, the one that counts nothing yet is likelier.
            let is_used =
                items.iter().any(|it| matches!(it, Item::Repeat(it) if it.count.mentions(slot)));
            counts.extend([
                (u32::from(is_used), name()),
                (4, name() - 1),
                (8, name() + 1),
                (8, Expression::Number(2) * name()),
                (12, Expression::Number(3) * name()),
                (20, Expression::Number(2) * name() - 1),
                (12, power()),
                (14, power() - 1),
                (14, name() * (name() - 1) / 2),
                (14, name() * name()),
            ]);
            for &other in &names[..place] {
                counts.push((12, Expression::Name(other) * name()));
                counts.push((14, Expression::Name(other) + name()));
            }
        }
        counts
    }
}

pub fn values(format: &mut Format, count: usize) -> Vec<Item> {
    (0..count).map(|_| Item::Value(format.new_value(Declared::Unknown))).collect()
}

fn array(format: &mut Format, count: Expression) -> Item {
    Item::Repeat(Repeat { index: format.new_slot(), name: None, count, body: values(format, 1) })
}
