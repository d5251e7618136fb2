//! The rules that hold among the elements of an array.

use super::words::{alphabet, characters_once};
use super::{Finder, Range, Scope, ValueRule};
use crate::guess::format::{Repeat, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{DisjointSets, Expression};
use std::collections::HashSet;

impl Finder<'_> {
    pub(super) fn array_rules(&mut self, repeat: &Repeat, scope: &Scope) -> Vec<String> {
        let arrays = &self.observations.occurrences[repeat.index];
        let mut rules = Vec::new();
        let Some(members) = repeat.values() else { return rules };
        if let [word] = members[..] {
            rules.extend(self.once_among_words(word, arrays));
        }
        let longest = arrays.iter().map(|array| array.elements.len()).max().unwrap_or(0);
        if longest < 2 {
            return rules;
        }
        let graph_rule = self.graph_rule(repeat, &members, scope);
        if graph_rule.as_ref().is_none_or(|rule| rule == "connected")
            && arrays.iter().all(|array| is_distinct(&array.elements))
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

    /// A grid's start and goal.
    fn once_among_words(&mut self, word: &Value, arrays: &[Occurrence]) -> Option<String> {
        let Some(ValueRule::Word { alphabet: set, once, .. }) =
            self.rules.values.get_mut(&word.slot)
        else {
            return None;
        };
        let texts: Vec<_> = arrays.iter().map(|array| array.elements.concat().concat()).collect();
        let marks =
            Some(characters_once(&texts)).filter(|marks| once.is_empty() && !marks.is_empty())?;
        *set = alphabet(&Vec::from_iter(texts.iter().map(String::as_str)), &marks);
        Some(format!("once({:?})", String::from_iter(marks)))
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
        let rule = match graphs {
            Graphs { are_trees: true, .. } => "tree",
            Graphs { are_simple: true, are_connected: true, .. } => "simple connected",
            Graphs { are_simple: true, .. } => "simple",
            Graphs { are_connected: true, .. } => "connected",
            _ => return None,
        };

        let last = last_of(&count);
        let from_name = Expression::Name(from.slot);
        let mut ranges = [(first.into(), last.clone()), (first.into(), last.clone())];
        if ends[1].always(&from_name, |own, from| own > from) {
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

fn is_distinct(elements: &[&[&str]]) -> bool {
    HashSet::<_>::from_iter(elements).len() == elements.len()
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
        let mut has_loop = false;
        for array in arrays {
            let vertices = usize::try_from(array.values.evaluate(vertex_count)?).ok()?;
            let could_be_connected = vertices <= array.elements.len() + 1;
            let mut components = DisjointSets::new(if could_be_connected { vertices } else { 0 });
            let mut edges = HashSet::new();
            for element in &array.elements {
                let vertex =
                    |end: usize| usize::try_from(element[end].parse::<i128>().ok()? - first).ok();
                let (from, to) = vertex(0).zip(vertex(1))?;
                has_loop |= from == to;
                graphs.are_simple &= from != to && edges.insert((from.min(to), from.max(to)));
                if could_be_connected {
                    components.merge(from, to);
                }
            }
            graphs.are_connected &= could_be_connected && components.count == 1;
            graphs.are_trees &= graphs.are_connected && vertices == array.elements.len() + 1;
        }
        // `connected` alone would allow loops.
        (graphs.are_simple || has_loop).then_some(graphs)
    }
}
