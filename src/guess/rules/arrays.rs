//! The rules that hold among the elements of an array.

use super::words::alphabet_and_marks;
use super::{Finder, Range, Scope, Seen, ValueRule};
use crate::guess::format::{Repeat, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{DisjointSets, Expression};
use std::collections::HashSet;
use std::hash::Hash;

impl Finder<'_> {
    pub(super) fn array_rules(&mut self, repeat: &Repeat, scope: &Scope) -> Vec<String> {
        let arrays = &self.observations.occurrences[repeat.index];
        let mut rules = Vec::new();
        let Some(members) = repeat.values() else { return rules };
        if let [only] = members[..] {
            self.add_total(only, arrays, scope);
            if let Some(marks) = self.marks_of_grid(only, arrays, scope) {
                return marks;
            }
        }
        let longest = arrays.iter().map(|array| array.elements.len()).max().unwrap_or(0);
        if longest < 2 {
            return rules;
        }
        let graph_rule = self.graph_rule(repeat, &members, scope);
        let has_distinct_member =
            graph_rule.is_none() && self.mark_distinct_members(&members, arrays);
        if graph_rule.as_ref().is_none_or(|rule| rule == "connected")
            && !has_distinct_member
            && arrays.iter().all(|array| is_distinct(array.elements.iter()))
        {
            rules.push("distinct".into());
        }
        let uses_index = members.iter().any(|member| self.mentions(member, repeat));
        if graph_rule.is_none() && !uses_index && self.is_sorted(&members, arrays) {
            rules.push("sorted".into());
        }
        rules.extend(graph_rule);
        rules
    }

    fn mentions(&self, member: &Value, repeat: &Repeat) -> bool {
        let range = match &self.rules.values[&member.slot] {
            ValueRule::Number(rule) => &rule.range,
            ValueRule::Word { length, .. } => length,
            ValueRule::Texts(_) => return false,
        };
        range.lows.iter().chain(&range.highs).any(|end| end.mentions(repeat.index))
    }

    /// Tuples count as sorted only if they are so as a whole, with the first members deciding.
    fn is_sorted(&self, members: &[&Value], arrays: &[Occurrence]) -> bool {
        let is_word = members.len() == 1 && !self.observations.is_number[members[0].slot];
        let key = |element: &[&'_ str]| -> Vec<(Option<i128>, String)> {
            let key = |word: &&str| (word.parse().ok().filter(|_| !is_word), word.to_string());
            element.iter().map(key).collect()
        };
        let pairs = || arrays.iter().flat_map(|array| array.elements.windows(2));
        pairs().filter(|pair| pair[0] != pair[1]).count() >= 2
            && pairs().all(|pair| key(pair[0]) <= key(pair[1]))
    }

    /// Marks the members of a tuple that never repeat within an array, and tells whether one does not.
    fn mark_distinct_members(&mut self, members: &[&Value], arrays: &[Occurrence]) -> bool {
        let mut has_one = false;
        let pairs: usize = arrays.iter().map(|array| array.elements.len().saturating_sub(1)).sum();
        for (place, member) in
            members.iter().enumerate().filter(|_| members.len() > 1 && pairs >= 4)
        {
            if arrays.iter().all(|array| is_distinct(array.elements.iter().map(|it| it[place])))
                && let Some(ValueRule::Number(rule)) = self.rules.values.get_mut(&member.slot)
                && rule.differs_from.is_none()
            {
                rule.is_distinct = true;
                has_one = true;
            }
        }
        has_one
    }

    /// Finds a rule such as "the lengths of the pieces add up to at most L".
    fn add_total(&mut self, element: &Value, arrays: &[Occurrence], scope: &Scope) {
        let Some(ValueRule::Number(rule)) = self.rules.values.get_mut(&element.slot) else {
            return;
        };
        let sum = |array: &Occurrence| {
            let mut numbers = array.elements.iter().map(|it| it[0].parse::<u64>().ok());
            numbers.try_fold(0, |sum, number| Some(sum + i128::from(number?)))
        };
        let Some(sums) = arrays.iter().map(|array| Some((sum(array)?, array))).collect() else {
            return;
        };
        let sums = Seen(sums);
        let limit = scope.numbers.iter().copied().find(|&slot| {
            let name = Expression::Name(slot);
            sums.always(&name, |sum, limit| sum <= limit)
                && sums.ever(&name, |sum, limit| sum == limit)
        });
        // A total counts over the whole input, so it cannot be one for each test case.
        rule.total = limit.filter(|_| scope.index.is_none()).map(Expression::Name);
    }

    /// A grid's start and goal, and its open corners. It is `None` for words that have no such rule.
    fn marks_of_grid(
        &mut self,
        row: &Value,
        arrays: &[Occurrence],
        scope: &Scope,
    ) -> Option<Vec<String>> {
        let Some(ValueRule::Word { alphabet, .. }) = self.rules.values.get_mut(&row.slot) else {
            return None;
        };
        let texts: Vec<_> = arrays.iter().map(|array| array.elements.concat().concat()).collect();
        let (without_marks, mut rules) =
            alphabet_and_marks(&Vec::from_iter(texts.iter().map(String::as_str)));
        let is_grid = alphabet.contains(['.', '#']);
        rules.retain(|rule| !scope.is_in_row && (is_grid || rule.starts_with("once")));
        if rules.is_empty() {
            // Two rows of a map are rarely alike in a sample, and no statement forbids it.
            return is_grid.then_some(rules);
        }
        *alphabet = without_marks;
        Some(rules)
    }

    /// If the tuples look like edges, this gives their ends the full range of the vertices.
    fn graph_rule(&mut self, repeat: &Repeat, members: &[&Value], scope: &Scope) -> Option<String> {
        let [from, to, ..] = members else { return None };
        let is_whole = |end: &&Value| matches!(&self.rules.values[&end.slot], ValueRule::Number(it) if it.places == 0);
        if !is_whole(from)
            || !is_whole(to)
            || self.mentions(from, repeat) && self.mentions(to, repeat)
        {
            return None;
        }
        let ends = [from, to].map(|end| self.numbers_of(end.slot).0);
        let first =
            Some(ends[0].least().min(ends[1].least()).min(1)).filter(|&first| first >= 0)?;
        let last_of = |count: &Expression| count.clone() + (first - 1);
        let bounds = |end: usize, count: &Expression| {
            ends[end].always(&last_of(count), |own, last| own <= last)
        };
        let names = || scope.numbers.iter().map(|&slot| Expression::Name(slot));
        let count = names().find(|count| {
            let is_near = ends.iter().any(|end| end.ever(count, |own, count| own > count / 2));
            bounds(0, count) && bounds(1, count) && is_near
        })?;
        // With `h w` before them, pairs are cells, even if h is never more than w.
        let is_of_one_end = |name: Expression| {
            name != count
                && name != repeat.count
                && (bounds(0, &name) || bounds(1, &name))
                && ends.iter().any(|end| end.ever(&name, |own, other| own == other))
                && !ends[0].is_ordered(&count, &name)
        };
        let graphs = Graphs::of(&self.observations.occurrences[repeat.index], first, &count)?;
        if names().any(is_of_one_end) && !graphs.are_trees {
            return None;
        }
        let from_name = Expression::Name(from.slot);
        let has_loop = ends[1].ever(&from_name, |own, from| own == from);
        let is_ordered = ends[1].always(&from_name, |own, from| own > from);
        let rule = match graphs {
            Graphs { are_trees: true, .. } => "tree",
            Graphs { are_simple: true, are_connected: true, .. } => "simple connected",
            Graphs { are_simple: true, .. } => "simple",
            // The ends would have to differ, which `connected` alone cannot say.
            Graphs { are_connected: true, .. } if !has_loop && !is_ordered => return None,
            Graphs { are_connected: true, .. } => "connected",
            _ => return None,
        };

        let last = last_of(&count);
        let mut ranges = [(first.into(), last.clone()), (first.into(), last.clone())];
        if is_ordered {
            ranges = [(first.into(), last.clone() - 1), (from_name.clone() + 1, last)];
        } else if ends[1].always(&from_name, |own, from| own >= from) {
            ranges[1].0 = from_name;
        }
        for (end, (low, high)) in [from, to].into_iter().zip(ranges) {
            if let Some(ValueRule::Number(number)) = self.rules.values.get_mut(&end.slot) {
                number.range = Range { lows: vec![low], highs: vec![high] };
                number.differs_from = None;
            }
        }
        Some(rule.into())
    }
}

fn is_distinct(mut elements: impl Iterator<Item: Hash + Eq>) -> bool {
    let mut seen = HashSet::new();
    elements.all(|element| seen.insert(element))
}

/// What all the graphs of the samples have in common.
struct Graphs {
    are_simple: bool,
    are_connected: bool,
    are_trees: bool,
}

impl Graphs {
    fn of(arrays: &[Occurrence], first: i128, vertex_count: &Expression) -> Option<Self> {
        let mut graphs = Self { are_simple: true, are_connected: true, are_trees: true };
        for array in arrays {
            let vertices = usize::try_from(array.values.evaluate(vertex_count)?).ok()?;
            let could_be_connected = vertices <= array.elements.len() + 1;
            let mut components = DisjointSets::new(if could_be_connected { vertices } else { 0 });
            let mut edges = HashSet::new();
            for element in &array.elements {
                let vertex =
                    |end: usize| usize::try_from(element[end].parse::<i128>().ok()? - first).ok();
                let (from, to) = vertex(0).zip(vertex(1))?;
                graphs.are_simple &= from != to && edges.insert((from.min(to), from.max(to)));
                if could_be_connected {
                    components.merge(from, to);
                }
            }
            graphs.are_connected &= could_be_connected && components.count == 1;
            graphs.are_trees &= graphs.are_connected && vertices == array.elements.len() + 1;
        }
        Some(graphs)
    }
}
