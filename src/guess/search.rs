//! Finds a format in the samples alone.
//!
//! A format is built a *step* at a time, where a step is one line or one run of lines: "three
//! values", "n values", "m lines of two values". Each step has a cost, which is low for what is
//! common. Dijkstra's algorithm finds the cheapest steps that read every sample to its end.

use super::format::{Declared, Format, Item, MAX_SLOTS, Repeat};
use super::queries;
use super::samples::{Progress, Sample, advance};
use crate::spec::{Expression, Operator, Slot};
use std::collections::{BTreeMap, HashSet};

/// The search ends after it has tried this many steps on a sample, or read this many words.
const MAX_WORK: u64 = 5_000_000;
/// Only the latest values are tried as counts.
const MAX_COUNT_NAMES: usize = 8;
/// A longer line of a fixed length is an array.
const MAX_SINGLE_VALUES: usize = 9;

#[derive(Clone)]
struct Node {
    /// With `cases`, these are the items of one test case.
    format: Format,
    /// The line with the number of test cases, and the slot of their index.
    cases: Option<(Item, Slot)>,
    /// After the items, in each sample. With `cases`, that is within its first case.
    progress: Vec<Progress>,
    /// The values so far that could be counts.
    names: Vec<Slot>,
}

struct Step {
    cost: u32,
    items: Vec<Item>,
}

struct Search<'a> {
    samples: &'a [Sample<'a>],
    /// By cost, and then in the order of their arrival.
    queue: BTreeMap<(u32, u64), Node>,
    visited: HashSet<(bool, Vec<Slot>, Vec<usize>)>,
    work: u64,
}

/// The formats that read every sample to its last word, the likeliest first.
pub fn formats<'a>(samples: &'a [Sample<'a>]) -> impl Iterator<Item = Format> {
    let mut search = Search { samples, queue: BTreeMap::new(), visited: HashSet::new(), work: 0 };
    let progress = vec![Progress::start(MAX_SLOTS); samples.len()];
    let start = Node { format: Format::default(), cases: None, progress, names: Vec::new() };
    search.queue.insert((0, 0), start.clone());

    let mut with_cases = start;
    let count = Item::Value(with_cases.format.new_value(Declared::Number));
    if search.advance(&mut with_cases.progress, &[count.clone(), Item::LineEnd]) {
        with_cases.cases = Some((count, with_cases.format.new_slot()));
        search.queue.insert((22, 0), with_cases);
    }
    std::iter::from_fn(move || search.next_format())
}

/// The first line, if it has the same number of words in every sample.
pub fn first_line(samples: &[Sample]) -> Option<Format> {
    let width = samples[0].line_at(0).len();
    let mut format = Format::default();
    format.items = values(&mut format, width.min(MAX_SINGLE_VALUES));
    samples.iter().all(|sample| sample.line_at(0).len() == width).then_some(format)
}

impl Search<'_> {
    fn next_format(&mut self) -> Option<Format> {
        while let Some(((cost, _), node)) = self.queue.pop_first() {
            let positions = node.progress.iter().map(|it| it.position).collect();
            if let Some(format) = self.whole_format(&node) {
                return Some(format);
            }
            if self.work < MAX_WORK
                && self.visited.insert((node.cases.is_some(), node.names.clone(), positions))
            {
                self.expand(cost, &node);
            }
        }
        None
    }

    fn whole_format(&mut self, node: &Node) -> Option<Format> {
        let mut format = Some(node.format.clone()).filter(|it| !it.items.is_empty())?;
        let mut progress = node.progress.clone();
        if let Some((count, index)) = &node.cases {
            let repeat = Repeat {
                index: *index,
                name: None,
                count: Expression::Name(0),
                body: format.items,
            };
            format.items = vec![count.clone(), Item::LineEnd, Item::Repeat(repeat)];
            progress.fill(Progress::start(MAX_SLOTS));
            self.advance(&mut progress, &format.items).then_some(())?;
        }
        let is_whole = self
            .samples
            .iter()
            .zip(&progress)
            .all(|(sample, it)| it.position == sample.words.len());
        (is_whole && queries::with_kinds(&format, self.samples).is_some()).then_some(format)
    }

    fn advance(&mut self, progress: &mut [Progress], items: &[Item]) -> bool {
        self.samples.iter().zip(progress).all(|(sample, progress)| {
            let start = progress.position;
            let fits = advance(sample, progress, items);
            self.work += 10 + (progress.position - start) as u64;
            fits
        })
    }

    fn expand(&mut self, cost: u32, node: &Node) {
        // Every step starts from the same free slots, and none needs more than these.
        if node.format.slot_count + MAX_SINGLE_VALUES + 2 > MAX_SLOTS {
            return;
        }
        let lines =
            self.samples.iter().zip(&node.progress).map(|(sample, it)| sample.line_at(it.position));
        let mut widths: Vec<_> = lines.map(<[_]>::len).filter(|&width| width > 0).collect();
        widths.dedup();
        let steps = Steps { node, run: self.run_of_lines(node) };
        for mut step in steps.all(&widths) {
            self.declare_numbers(node, &mut step.items);
            // Most steps fail on the first sample, so the others are not copied before it has passed.
            let mut progress = node.progress[..1].to_vec();
            if self.work >= MAX_WORK || !self.advance(&mut progress, &step.items) {
                continue;
            }
            progress = node.progress.clone();
            if !self.advance(&mut progress, &step.items)
                || progress
                    .iter()
                    .zip(&node.progress)
                    .all(|(new, old)| new.position == old.position)
            {
                continue;
            }
            let mut next = Node { progress, ..node.clone() };
            for item in super::format::descendants(&step.items) {
                let slot = match item {
                    Item::Value(value) => value.slot,
                    Item::Repeat(Repeat { index: slot, .. }) | Item::Query(slot, _) => *slot,
                    _ => continue,
                };
                next.format.slot_count = next.format.slot_count.max(slot + 1);
            }
            for item in &step.items {
                if let Item::Value(value) = item
                    && self.could_count(&next, value.slot)
                {
                    next.names.push(value.slot);
                }
            }
            next.format.items.extend(step.items);
            self.queue.insert((cost + step.cost, self.work), next);
        }
    }

    /// A run of lines that starts with a number has numbers in that place throughout. This keeps a
    /// count and the words after it from being taken for one list.
    fn declare_numbers(&self, node: &Node, items: &mut [Item]) {
        let first_word = self.samples[0].words.get(node.progress[0].position);
        if let [Item::Repeat(repeat), ..] = items
            && let [Item::Value(value), ..] = &mut repeat.body[..]
            && first_word.is_some_and(|word| word.len() == 1 && word.parse::<u8>().is_ok())
        {
            value.declared = Declared::Digits;
        }
    }

    fn could_count(&self, node: &Node, slot: Slot) -> bool {
        let mut pairs = self.samples.iter().zip(&node.progress);
        pairs.all(|(sample, it)| (0..=sample.words.len() as i128).contains(&it.values.slots[slot]))
    }

    /// How many lines of one width come next, if every sample has the same number, as an 8×8 board has.
    fn run_of_lines(&mut self, node: &Node) -> Option<usize> {
        let mut runs = HashSet::new();
        for (sample, progress) in self.samples.iter().zip(&node.progress) {
            let width = sample.line_at(progress.position).len().max(1);
            let starts = (progress.position..sample.words.len()).step_by(width);
            let run = starts.take_while(|&start| sample.line_at(start).len() == width).count();
            self.work += (run * width) as u64;
            runs.insert(run);
        }
        runs.iter().next().copied().filter(|&run| runs.len() == 1 && run > 2)
    }
}

/// Lists the steps that could follow a node.
struct Steps<'a> {
    node: &'a Node,
    run: Option<usize>,
}

impl Steps<'_> {
    /// `widths` are those of the next line in the samples, with none repeated if all are alike.
    fn all(&self, widths: &[usize]) -> Vec<Step> {
        let names = &self.node.names[self.node.names.len().saturating_sub(MAX_COUNT_NAMES)..];
        let counts = self.counts(names);
        let mut format = Format { items: Vec::new(), slot_count: self.node.format.slot_count };
        let mut steps = self.lines(&format, widths, &counts);

        let index = format.new_slot();
        let mut rows = self.lines(&format, widths, &counts);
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
        let items = super::format::descendants(&self.node.format.items);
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

fn values(format: &mut Format, count: usize) -> Vec<Item> {
    (0..count).map(|_| Item::Value(format.new_value(Declared::Unknown))).collect()
}

fn array(format: &mut Format, count: Expression) -> Item {
    Item::Repeat(Repeat { index: format.new_slot(), name: None, count, body: values(format, 1) })
}
