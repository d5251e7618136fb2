//! Finds a format in the samples alone.
//!
//! A format is built a *step* at a time, where a step is one line or one run of lines: "three
//! values", "n values", "m lines of two values". Each step has a cost, which is low for what is
//! common. Dijkstra's algorithm finds the cheapest steps that read every sample to its end.

mod steps;

use super::format::{Declared, Format, Item, MAX_SLOTS, Repeat, descendants};
use super::queries;
use super::samples::{Progress, Sample, advance};
use crate::spec::{Expression, Slot};
use std::collections::{BTreeMap, HashSet};
use steps::{MAX_SINGLE_VALUES, Steps, values};

/// The search ends after it has tried this many steps on a sample, or read this many words.
const MAX_WORK: u64 = 5_000_000;
/// The cost of a first line that counts test cases. It is that of two plain lines.
const COST_OF_CASES: u32 = 22;

#[derive(Clone)]
pub struct Node {
    /// With `cases`, these are the items of one test case.
    format: Format,
    /// The line with the number of test cases, and the slot of their index.
    cases: Option<(Item, Slot)>,
    /// After the items, in each sample. With `cases`, that is within its first case.
    progress: Vec<Progress>,
    /// The values so far that could be counts.
    names: Vec<Slot>,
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
        search.queue.insert((COST_OF_CASES, 0), with_cases);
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
            for item in descendants(&step.items) {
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
