//! The rule for a value that is no number: a few keywords, or a word with a length and an alphabet.

use super::characters::CharacterRules;
use super::{Range, RuleFinder, Scope, Series, ValueRule, WordRule};
use crate::guess::format::Value;
use crate::guess::samples::Occurrence;
use crate::spec::{Expression, Operator};
use std::collections::BTreeSet;

/// Words that keep coming back are taken for keywords, if there are at most this many different ones.
const MAX_KEYWORDS: usize = 6;

impl RuleFinder<'_> {
    pub(super) fn word_rule(&mut self, value: &Value, scope: &Scope) -> ValueRule {
        let occurrences = &self.observations.occurrences[value.slot];
        let words: Vec<_> = occurrences.iter().map(Occurrence::token).collect();
        let lengths: Series = occurrences
            .iter()
            .map(|occurrence| (occurrence.token().len() as i128, occurrence))
            .collect();
        let exact_length = exact_length(&lengths, scope);

        let different_words: BTreeSet<_> = words.iter().copied().collect();
        let are_keywords = scope.array_index.is_some()
            && different_words.len() <= MAX_KEYWORDS
            && words.len() >= 2 * different_words.len()
            && lengths.max() > 1
            && words.iter().all(|word| word.starts_with(char::is_alphabetic))
            && exact_length.is_none();
        // An alphabet has only ASCII characters, so any other words must be listed.
        let is_ascii = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_graphic()));
        if are_keywords || !is_ascii {
            return ValueRule::Keywords(different_words.into_iter().map(str::to_owned).collect());
        }

        let length = match exact_length {
            Some(length) => {
                self.rules.mark_counts(&length);
                Range::new(length.clone(), length)
            }
            None => range_of_lengths(&lengths, scope),
        };
        let characters = if has_distinct_characters(&words) {
            CharacterRules {
                rules: vec!["distinct".into()],
                ..CharacterRules::only_alphabet(&words)
            }
        } else if scope.is_in_row {
            // A rule such as `once("S")` is about a whole grid, so it is found with the array's rules.
            CharacterRules::only_alphabet(&words)
        } else {
            CharacterRules::find(&words)
        };
        ValueRule::Word(WordRule { length, characters })
    }
}

/// An expression of earlier values that a word's length always equals.
fn exact_length(lengths: &Series, scope: &Scope) -> Option<Expression> {
    // A single character is that long by nature, even if an earlier number is always 1.
    if !lengths.varies() && lengths.max() == 1 {
        return None;
    }
    // The latest number comes first. After `h w`, a grid's width is w even if all the grids are square.
    let slots = scope.numbers.iter().rev().chain(&scope.words);
    let mut candidates: Vec<_> = slots.copied().map(Expression::Name).collect();

    // Some formula would match any fixed length by accident, so formulas need lengths that vary.
    if lengths.varies() {
        for &slot in scope.numbers.iter().chain(&scope.words) {
            let n = || Expression::Name(slot);
            let two_to_the_n = || Expression::binary(Operator::Power, 2.into(), n());
            candidates.extend([n() - 1, n() + 1, two_to_the_n() - 1, two_to_the_n()]);
            candidates.extend([Expression::Number(2) * n(), Expression::Number(3) * n()]);
            if let Some(index) = scope.array_index {
                candidates.push(n() - Expression::Name(index));
            }
        }
    }
    candidates.into_iter().find(|candidate| lengths.always(candidate, |own, other| own == other))
}

/// The range of the samples' lengths. The latest word that is never shorter bounds it too, and so does
/// the latest that is never longer, as in "the pattern is at most as long as the text".
fn range_of_lengths(lengths: &Series, scope: &Scope) -> Range {
    let mut range = Range::new(lengths.min(), lengths.max());
    if lengths.varies() {
        let earlier_words = || scope.words.iter().copied().map(Expression::Name);
        if let Some(longer) = earlier_words().rfind(|other| lengths.is_at_most(other)) {
            range.highs.insert(0, longer);
        }
        if let Some(shorter) = earlier_words().rfind(|other| lengths.is_at_least(other)) {
            range.lows.insert(0, shorter);
        }
    }
    range
}

/// Whether no word has a character twice, and that looks like a rule.
///
/// Short words of many letters often have no repeat by accident. So the words must also have many pairs
/// of characters that could have been equal, or all have one length as permutations do.
fn has_distinct_characters(words: &[&str]) -> bool {
    let different_characters = |text: &str| BTreeSet::from_iter(text.bytes()).len();
    if words.iter().any(|word| different_characters(word) < word.len()) {
        return false;
    }
    let pair_count: usize = words.iter().map(|word| word.len() * (word.len() - 1) / 2).sum();
    let has_one_length = words.len() >= 3 && words.iter().all(|word| word.len() == words[0].len());
    pair_count >= 3 * different_characters(&words.concat()) || (has_one_length && pair_count > 0)
}
