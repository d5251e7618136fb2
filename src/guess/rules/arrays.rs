//! The rules that hold among the elements of an array, such as `distinct` and `sorted`.

use super::characters::CharacterRules;
use super::graphs::GraphRule;
use super::{RuleFinder, Scope, Series, ValueRule};
use crate::guess::format::{Array, Value};
use crate::guess::samples::Occurrence;
use crate::spec::{Expression, Slot};
use std::collections::HashSet;
use std::hash::Hash;

/// One member of a tuple counts as `distinct` only if the samples have this many pairs of
/// neighbouring tuples.
const MIN_PAIRS_FOR_DISTINCT_MEMBER: usize = 4;

impl RuleFinder<'_> {
    /// The rules that follow the array in the spec. Rules that belong to one of its members are added
    /// to that member's own. `scope` is that of the array, and not of its elements.
    pub(super) fn array_rules(&mut self, array: &Array, scope: &Scope) -> Vec<String> {
        if self.observations.is_array_of_blocks(array) {
            return Vec::new();
        }
        let Some(members) = array.members() else { return Vec::new() };
        let occurrences = &self.observations.occurrences[array.index];
        if let [element] = members[..] {
            self.add_total(element, occurrences, scope);
            if let Some(rules) = self.grid_rules(element, occurrences, scope) {
                return rules;
            }
        }
        if occurrences.iter().all(|occurrence| occurrence.elements.len() < 2) {
            return Vec::new();
        }

        let has_no_repeats =
            || occurrences.iter().all(|occurrence| are_distinct(occurrence.elements.iter()));
        let mut rules = Vec::new();
        if let Some(graph_rule) = self.graph_rule(array, &members, scope) {
            // `simple` and `tree` imply `distinct`, but `connected` does not.
            if graph_rule == GraphRule::Connected && has_no_repeats() {
                rules.push("distinct".into());
            }
            rules.push(graph_rule.text().into());
            return rules;
        }

        // A member that is distinct by itself makes the tuples distinct too.
        let has_distinct_member = self.mark_distinct_members(&members, occurrences);
        if !has_distinct_member && has_no_repeats() {
            rules.push("distinct".into());
        }
        // The language does not allow `sorted` where a range uses `i`.
        let uses_index = members.iter().any(|member| self.range_mentions(member, array.index));
        if !uses_index && self.is_sorted(&members, occurrences) {
            rules.push("sorted".into());
        }
        rules
    }

    /// Whether the range of a number, or that of a word's length, depends on `slot`.
    fn range_mentions(&self, value: &Value, slot: Slot) -> bool {
        let range = match &self.rules.values[&value.slot] {
            ValueRule::Number(rule) => &rule.range,
            ValueRule::Word(rule) => &rule.length,
            ValueRule::Keywords(_) => return false,
        };
        range.lows.iter().chain(&range.highs).any(|end| end.mentions(slot))
    }

    /// Whether the elements never descend, and ascend at least twice. Tuples are compared as a whole,
    /// with the first members deciding.
    fn is_sorted(&self, members: &[&Value], occurrences: &[Occurrence]) -> bool {
        let is_word = members.len() == 1 && !self.observations.is_number[members[0].slot];
        let token_key = |token: &&str| {
            let number = if is_word { None } else { token.parse::<i128>().ok() };
            (number, token.to_string())
        };
        let sort_key = |element: &[&str]| Vec::from_iter(element.iter().map(token_key));

        let pairs = || occurrences.iter().flat_map(|occurrence| occurrence.elements.windows(2));
        let changes = pairs().filter(|pair| pair[0] != pair[1]).count();
        changes >= 2 && pairs().all(|pair| sort_key(pair[0]) <= sort_key(pair[1]))
    }

    /// Marks each member of a tuple that never repeats within an array as `distinct`. Returns whether
    /// it has marked any.
    fn mark_distinct_members(&mut self, members: &[&Value], occurrences: &[Occurrence]) -> bool {
        let pair_count: usize =
            occurrences.iter().map(|occurrence| occurrence.elements.len().saturating_sub(1)).sum();
        if members.len() < 2 || pair_count < MIN_PAIRS_FOR_DISTINCT_MEMBER {
            return false;
        }
        let mut has_marked = false;
        for (column, member) in members.iter().enumerate() {
            let never_repeats = occurrences.iter().all(|occurrence| {
                are_distinct(occurrence.elements.iter().map(|tuple| tuple[column]))
            });
            if never_repeats
                && let Some(rule) = self.rules.number_mut(member.slot)
                && rule.differs_from.is_none()
            {
                rule.is_distinct = true;
                has_marked = true;
            }
        }
        has_marked
    }

    /// Finds a rule such as "the lengths of the pieces add up to at most L". L is an earlier number
    /// that the sum never exceeds, and equals at least once.
    fn add_total(&mut self, element: &Value, occurrences: &[Occurrence], scope: &Scope) {
        let Some(rule) = self.rules.number_mut(element.slot) else { return };
        let sums: Option<Series> =
            occurrences.iter().map(|occurrence| Some((sum_of(occurrence)?, occurrence))).collect();
        let Some(sums) = sums else { return };

        // A total counts over the whole input, so it cannot state a limit for each test case.
        rule.total = if scope.array_index.is_some() {
            None
        } else {
            let mut limits = scope.numbers.iter().copied().map(Expression::Name);
            limits.find(|limit| sums.is_at_most(limit) && sums.times_reached(limit) > 0)
        };
    }

    /// The rules for the characters of a whole array of words, such as a grid's start and goal, or its
    /// open corners. Returns `None` if the words are no grid and have no such rule, and so may have the
    /// rules of any other array.
    fn grid_rules(
        &mut self,
        element: &Value,
        occurrences: &[Occurrence],
        scope: &Scope,
    ) -> Option<Vec<String>> {
        let Some(ValueRule::Word(word)) = self.rules.values.get_mut(&element.slot) else {
            return None;
        };
        let is_grid = word.characters.alphabet.contains(['.', '#']);

        if !scope.is_in_row && word.characters.rules.is_empty() {
            let joined: Vec<_> = occurrences
                .iter()
                .map(|occurrence| occurrence.elements.concat().concat())
                .collect();
            let texts: Vec<_> = joined.iter().map(String::as_str).collect();
            let CharacterRules { alphabet, mut rules } = CharacterRules::find(&texts);
            // `first` and `last` are about corners, which only a grid has.
            if !is_grid {
                rules.retain(|rule| rule.starts_with("once") || rule.starts_with("has"));
            }
            if !rules.is_empty() {
                word.characters.alphabet = alphabet;
                return Some(rules);
            }
        }
        // A grid must not become `distinct`: two of its rows are rarely alike in a sample, but no
        // statement forbids it.
        if is_grid { Some(Vec::new()) } else { None }
    }
}

/// The sum of an array of single numbers, or `None` if one of them is not a `u64`.
fn sum_of(occurrence: &Occurrence) -> Option<i128> {
    occurrence.elements.iter().map(|element| element[0].parse::<u64>().ok().map(i128::from)).sum()
}

fn are_distinct(mut elements: impl Iterator<Item: Hash + Eq>) -> bool {
    let mut seen = HashSet::new();
    elements.all(|element| seen.insert(element))
}
