//! The rules that hold among the elements of an array.

use super::words::alphabet_and_marks;
use super::{Finder, Scope, Seen, ValueRule};
use crate::guess::format::{Repeat, Value};
use crate::guess::samples::Occurrence;
use crate::spec::Expression;
use std::collections::HashSet;
use std::hash::Hash;

impl Finder<'_> {
    pub(super) fn array_rules(&mut self, repeat: &Repeat, scope: &Scope) -> Vec<String> {
        let arrays = &self.observations.occurrences[repeat.index];
        let mut rules = Vec::new();
        let is_of_rows = !self.observations.has_several_lines(repeat);
        let Some(members) = repeat.values().filter(|_| is_of_rows) else { return rules };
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
        let Some(ValueRule::Word { alphabet, suffixes, .. }) = self.rules.values.get_mut(&row.slot)
        else {
            return None;
        };
        let texts: Vec<_> = arrays.iter().map(|array| array.elements.concat().concat()).collect();
        let (without_marks, mut rules) =
            alphabet_and_marks(&Vec::from_iter(texts.iter().map(String::as_str)));
        let is_grid = alphabet.contains(['.', '#']);
        let is_likely =
            |rule: &String| is_grid || rule.starts_with("once") || rule.starts_with("has");
        rules.retain(|rule| !scope.is_in_row && suffixes.is_empty() && is_likely(rule));
        if rules.is_empty() {
            // Two rows of a map are rarely alike in a sample, and no statement forbids it.
            return is_grid.then_some(rules);
        }
        *alphabet = without_marks;
        Some(rules)
    }
}

fn is_distinct(mut elements: impl Iterator<Item: Hash + Eq>) -> bool {
    let mut seen = HashSet::new();
    elements.all(|element| seen.insert(element))
}
