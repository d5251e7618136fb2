//! Finds a format in the samples alone.
//!
//! A format is built one *step* at a time, where a step is one line or one run of lines: "three
//! values", "n values", "m lines of two values". Each step has a cost, which is low for what is
//! common in statements. Dijkstra's algorithm finds the cheapest steps that read every sample to its
//! end. [`steps`] lists the steps and their costs.

mod steps;

use super::format::{Array, DeclaredType, Format, Item, MAX_SLOTS, Value, descendants};
use super::queries;
use super::samples::{Cursor, Sample, advance};
use crate::spec::{Expression, Slot};
use std::collections::{BTreeMap, HashSet};
use steps::{MAX_SINGLE_VALUES, next_steps, single_values};

/// No step is tried after this much work. Reading or scanning a token counts as 1.
const MAX_WORK: u64 = 5_000_000;
/// Trying a step on one sample counts as this much work, besides the tokens that it reads.
const WORK_PER_TRY: u64 = 10;
/// The cost of a first line that counts test cases. It is that of two lines of one value.
const COST_OF_TEST_CASES: u32 = 22;

/// The start of a format, which fits the start of every sample.
#[derive(Clone)]
struct Node {
    /// With `test_cases`, these are the items of one test case.
    format: Format,
    /// Present if the first line is taken for the number of test cases.
    test_cases: Option<TestCases>,
    /// Where the items end in each sample. With `test_cases`, that is within its first test case.
    cursors: Vec<Cursor>,
    /// The values so far that are small enough to be the length of an array.
    possible_counts: Vec<Slot>,
}

#[derive(Clone)]
struct TestCases {
    /// The value on the first line.
    count: Value,
    /// The index of the array of test cases.
    index: Slot,
}

/// Nodes that agree in these are treated as one, and only the cheapest of them is expanded.
#[derive(PartialEq, Eq, Hash)]
struct NodeKey {
    has_test_cases: bool,
    possible_counts: Vec<Slot>,
    positions: Vec<usize>,
}

struct Search<'a> {
    samples: &'a [Sample<'a>],
    /// The key is a node's cost, and then `work` when it was added, so ties go to the earlier node.
    queue: BTreeMap<(u32, u64), Node>,
    expanded: HashSet<NodeKey>,
    work: u64,
}

/// The formats that read every sample to its last token, the likeliest first.
pub fn formats<'a>(samples: &'a [Sample<'a>]) -> impl Iterator<Item = Format> {
    let mut search = Search { samples, queue: BTreeMap::new(), expanded: HashSet::new(), work: 0 };
    let mut start = Node {
        format: Format::default(),
        test_cases: None,
        cursors: vec![Cursor::at_start(MAX_SLOTS); samples.len()],
        possible_counts: Vec::new(),
    };
    search.queue.insert((0, 0), start.clone());

    // A second starting node takes the first line for the number of test cases.
    let count = start.format.new_value(DeclaredType::Number);
    if search.advance_all(&mut start.cursors, &[Item::Value(count.clone()), Item::LineEnd]) {
        start.test_cases = Some(TestCases { count, index: start.format.new_slot() });
        search.queue.insert((COST_OF_TEST_CASES, 0), start);
    }
    std::iter::from_fn(move || search.next_format())
}

/// A format for the first line alone, if that has the same number of tokens in every sample.
pub fn format_of_first_line(samples: &[Sample]) -> Option<Format> {
    let width = samples[0].line_at(0).len();
    if samples.iter().any(|sample| sample.line_at(0).len() != width) {
        return None;
    }
    let mut format = Format::default();
    format.items = single_values(&mut format, width.min(MAX_SINGLE_VALUES));
    Some(format)
}

impl Node {
    fn key(&self) -> NodeKey {
        NodeKey {
            has_test_cases: self.test_cases.is_some(),
            possible_counts: self.possible_counts.clone(),
            positions: self.cursors.iter().map(|cursor| cursor.position).collect(),
        }
    }
}

impl Search<'_> {
    fn next_format(&mut self) -> Option<Format> {
        while let Some(((cost, _), node)) = self.queue.pop_first() {
            if let Some(format) = self.complete_format(&node) {
                return Some(format);
            }
            if self.work < MAX_WORK && self.expanded.insert(node.key()) {
                self.expand(cost, &node);
            }
        }
        None
    }

    /// The node's format, if that reads every sample to its end.
    fn complete_format(&mut self, node: &Node) -> Option<Format> {
        if node.format.items.is_empty() {
            return None;
        }
        let mut format = node.format.clone();
        let mut cursors = node.cursors.clone();
        // The node has read only the first test case, so read the samples again with all of them.
        if let Some(TestCases { count, index }) = &node.test_cases {
            let length = Expression::Name(count.slot);
            let array = Array { index: *index, name: None, length, body: format.items };
            format.items = vec![Item::Value(count.clone()), Item::LineEnd, Item::Array(array)];
            cursors.fill(Cursor::at_start(MAX_SLOTS));
            if !self.advance_all(&mut cursors, &format.items) {
                return None;
            }
        }
        let mut ends = self.samples.iter().zip(&cursors);
        let is_complete = ends.all(|(sample, cursor)| cursor.position == sample.tokens.len())
            && queries::resolve_kinds(&format, self.samples).is_some();
        is_complete.then_some(format)
    }

    /// Moves each cursor past `items` in its sample, and returns whether they fit all those samples.
    fn advance_all(&mut self, cursors: &mut [Cursor], items: &[Item]) -> bool {
        for (sample, cursor) in self.samples.iter().zip(cursors) {
            let start = cursor.position;
            let fits = advance(sample, cursor, items);
            self.work += WORK_PER_TRY + (cursor.position - start) as u64;
            if !fits {
                return false;
            }
        }
        true
    }

    /// Queues a node for each step that can follow `node`.
    fn expand(&mut self, cost: u32, node: &Node) {
        // Every step starts from the same free slots, and none needs more than these.
        if node.format.slot_count + MAX_SINGLE_VALUES + 2 > MAX_SLOTS {
            return;
        }
        let width = self.common_width(node);
        let height = self.common_height(node);
        for mut step in next_steps(node, width, height) {
            if self.work >= MAX_WORK {
                return;
            }
            self.require_digits(node, &mut step.items);
            if let Some(cursors) = self.cursors_after(node, &step.items) {
                let next = self.next_node(node, step.items, cursors);
                self.queue.insert((cost + step.cost, self.work), next);
            }
        }
    }

    /// Where `items` end in each sample, if they fit after `node` and read something.
    fn cursors_after(&mut self, node: &Node, items: &[Item]) -> Option<Vec<Cursor>> {
        // Most steps fail on the first sample, so it is tried before the other cursors are copied.
        if !self.advance_all(&mut [node.cursors[0].clone()], items) {
            return None;
        }
        let mut cursors = node.cursors.clone();
        if !self.advance_all(&mut cursors, items) {
            return None;
        }
        let has_moved =
            cursors.iter().zip(&node.cursors).any(|(new, old)| new.position != old.position);
        has_moved.then_some(cursors)
    }

    /// The node that has `items` after those of `node`. `cursors` are where they end.
    fn next_node(&self, node: &Node, items: Vec<Item>, cursors: Vec<Cursor>) -> Node {
        let mut format = node.format.clone();
        for slot in descendants(&items).into_iter().filter_map(Item::slot) {
            format.slot_count = format.slot_count.max(slot + 1);
        }
        let mut possible_counts = node.possible_counts.clone();
        for value in items.iter().filter_map(Item::as_value) {
            let mut pairs = self.samples.iter().zip(&cursors);
            if pairs.all(|(sample, cursor)| sample.could_hold(cursor.values.slots[value.slot])) {
                possible_counts.push(value.slot);
            }
        }
        format.items.extend(items);
        Node { format, test_cases: node.test_cases.clone(), cursors, possible_counts }
    }

    /// If `items` start with an array and the next token is a single digit, requires each element of
    /// that array to start with digits. Otherwise a count and the words after it, such as
    /// `2⏎ab⏎cd`, could be taken for one list of three words.
    fn require_digits(&self, node: &Node, items: &mut [Item]) {
        let next_token = self.samples[0].tokens.get(node.cursors[0].position);
        if let [Item::Array(array), ..] = items
            && let [Item::Value(value), ..] = &mut array.body[..]
            && next_token.is_some_and(|token| token.len() == 1 && token.parse::<u8>().is_ok())
        {
            value.declared_type = DeclaredType::Digits;
        }
    }

    /// How many tokens the next line has, if that is the same in all the samples that have not ended.
    fn common_width(&self, node: &Node) -> Option<usize> {
        let pairs = self.samples.iter().zip(&node.cursors);
        let mut widths = pairs
            .map(|(sample, cursor)| sample.line_at(cursor.position).len())
            .filter(|&width| width > 0);
        let first = widths.next()?;
        widths.all(|width| width == first).then_some(first)
    }

    /// How many lines of one width come next, if that is more than two and the same in every sample,
    /// as it is for an 8×8 board.
    fn common_height(&mut self, node: &Node) -> Option<usize> {
        let mut heights = Vec::new();
        for (sample, cursor) in self.samples.iter().zip(&node.cursors) {
            let width = sample.line_at(cursor.position).len().max(1);
            let starts = (cursor.position..sample.tokens.len()).step_by(width);
            let height = starts.take_while(|&start| sample.line_at(start).len() == width).count();
            self.work += (height * width) as u64;
            heights.push(height);
        }
        heights.dedup();
        match heights[..] {
            [height] if height > 2 => Some(height),
            _ => None,
        }
    }
}
