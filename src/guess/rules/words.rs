//! The alphabet and the length of a word.

use super::{Finder, Range, Scope, Seen, ValueRule};
use crate::guess::format::Value;
use crate::spec::{Expression, Operator};
use std::collections::BTreeSet;

/// Words that keep coming back are taken for keywords, if they are no more than this many.
const MAX_KEYWORDS: usize = 6;

impl Finder<'_> {
    pub(super) fn word_rule(&mut self, value: &Value, scope: &Scope) -> ValueRule {
        let occurrences = &self.observations.occurrences[value.slot];
        let words: Vec<_> = occurrences.iter().map(|it| it.word()).collect();
        let seen = Seen(occurrences.iter().map(|it| (it.word().len() as i128, it)).collect());
        let exact_length = exact_length(&seen, scope);

        let different: BTreeSet<_> = words.iter().copied().collect();
        let are_keywords = scope.index.is_some()
            && different.len() <= MAX_KEYWORDS
            && words.len() >= 2 * different.len()
            && seen.most() > 1
            && words.iter().all(|word| word.starts_with(char::is_alphabetic))
            && exact_length.is_none();
        if are_keywords || !words.iter().all(|word| word.bytes().all(|it| it.is_ascii_graphic())) {
            return ValueRule::Texts(different.into_iter().map(str::to_owned).collect());
        }

        let length = match exact_length {
            Some(length) => {
                self.mark_counts(&length);
                Range { lows: vec![length.clone()], highs: vec![length] }
            }
            None => {
                let mut range =
                    Range { lows: vec![seen.least().into()], highs: vec![seen.most().into()] };
                if seen.least() < seen.most() {
                    let others = || scope.words.iter().map(|&slot| Expression::Name(slot));
                    range.highs.splice(
                        ..0,
                        others().rfind(|it| seen.always(it, |own, other| own <= other)),
                    );
                    range.lows.splice(
                        ..0,
                        others().rfind(|it| seen.always(it, |own, other| own >= other)),
                    );
                }
                range
            }
        };
        let (alphabet, suffixes) = if has_distinct_characters(&words) {
            (alphabet(&words, &[]), vec!["distinct".into()])
        } else if scope.is_in_row {
            (alphabet(&words, &[]), Vec::new())
        } else {
            alphabet_and_marks(&words)
        };
        ValueRule::Word { alphabet, length, suffixes }
    }
}

/// An expression of earlier values that the length always equals.
fn exact_length(seen: &Seen, scope: &Scope) -> Option<Expression> {
    let names: Vec<_> =
        scope.numbers.iter().chain(&scope.words).map(|&it| Expression::Name(it)).collect();
    // In `h w` and a grid, the later number is the width, even if all the grids are square.
    let (numbers, words) = names.split_at(scope.numbers.len());
    let mut candidates: Vec<_> = numbers.iter().rev().chain(words).cloned().collect();
    if seen.least() < seen.most() {
        for name in &names {
            let power = Expression::binary(Operator::Power, 2.into(), name.clone());
            candidates.extend([name.clone() - 1, name.clone() + 1, power.clone() - 1, power]);
            candidates.extend([2, 3].map(|factor| Expression::Number(factor) * name.clone()));
            candidates.extend(scope.index.map(|index| name.clone() - Expression::Name(index)));
        }
    } else if seen.most() == 1 {
        return None;
    }
    candidates.into_iter().find(|candidate| seen.always(candidate, |own, other| own == other))
}

/// Short words of many letters often have no repeat by accident, so that alone is not enough.
fn has_distinct_characters(words: &[&str]) -> bool {
    let count_of_letters = |text: &str| BTreeSet::from_iter(text.bytes()).len();
    let pairs: usize = words.iter().map(|word| word.len() * (word.len() - 1) / 2).sum();
    let has_one_length = words.len() >= 3 && words.iter().all(|word| word.len() == words[0].len());
    words.iter().all(|word| count_of_letters(word) == word.len())
        && (pairs >= 3 * count_of_letters(&words.concat()) || has_one_length && pairs > 0)
}

/// The alphabet of these words or grids, and the rules for the characters that have a fixed role.
pub fn alphabet_and_marks(texts: &[&str]) -> (String, Vec<String>) {
    let mut rules = Vec::new();
    let once =
        if texts.iter().all(|text| text.len() > 2) { characters_once(texts) } else { Vec::new() };
    if !once.is_empty() {
        rules.push(format!("once({:?})", String::from_iter(&once)));
    }
    let alphabet = alphabet(texts, &once);
    let mut used = BTreeSet::from_iter(texts.concat().chars());
    used.retain(|character| !once.contains(character));
    if !(2..=4).contains(&used.len())
        || used.iter().any(|it| ('2'..='9').contains(it)) && used.contains(&'0')
    {
        // A number that is read as a word has no leading zero.
        let is_number = used.contains(&'0') && used.iter().all(char::is_ascii_digit);
        if is_number && once.is_empty() && !texts.iter().any(|text| text.starts_with('0')) {
            return ("0-9".into(), vec!["first(\"1-9\")".into()]);
        }
        return (alphabet, rules);
    }
    // If some sample lacks a character, those that all of them have are likely to be required.
    let always =
        String::from_iter(used.iter().filter(|&&it| texts.iter().all(|text| text.contains(it))));
    if (1..used.len()).contains(&always.len()) {
        rules.push(format!("has({always:?})"));
    }
    let firsts = BTreeSet::from_iter(texts.iter().map(|text| text.chars().next()));
    let lasts = BTreeSet::from_iter(texts.iter().map(|text| text.chars().next_back()));
    for (rule, ends) in [("first", firsts), ("last", lasts)] {
        if let [Some(end)] = Vec::from_iter(ends)[..]
            && !once.contains(&end)
            // Two samples agree by accident half the time, unless it is a grid's open cell.
            && texts.len() >= if end == '.' { 2 } else { 3 }
        {
            rules.push(format!("{rule}({:?})", String::from(end)));
        }
    }
    (alphabet, rules)
}

/// The characters that stand exactly once in each of `texts`, and look like marks among the others.
fn characters_once(texts: &[&str]) -> Vec<char> {
    let all: BTreeSet<_> = texts.iter().flat_map(|text| text.chars()).collect();
    let is_once = |character: &char| texts.iter().all(|text| text.matches(*character).count() == 1);
    let (once, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_once);
    let is_like = |a: &char, b: &char| {
        a.is_ascii_lowercase() && b.is_ascii_lowercase() || a.is_ascii_digit() && b.is_ascii_digit()
    };
    let is_mark = |mark: &char| {
        others.len() <= 4 && texts.len() >= 3 || !others.iter().any(|other| is_like(mark, other))
    };
    once.into_iter().filter(|mark| !others.is_empty() && is_mark(mark)).take(4).collect()
}

/// The characters of `words` but for `left_out`, as the language writes a set. Many different letters
/// stand for all 26.
fn alphabet(words: &[&str], left_out: &[char]) -> String {
    let mut characters: BTreeSet<_> = words.iter().flat_map(|word| word.chars()).collect();
    characters.retain(|character| !left_out.contains(character));
    let mut set = String::new();
    for (first, last, enough) in [('a', 'z', 9), ('A', 'Z', 9), ('0', '9', 10)] {
        // Some statements use only the first ten letters.
        let stops_early = characters.range(first..=last).all(|&it| it as u8 - (first as u8) < 10);
        if characters.range(first..=last).count() >= enough && (first == '0' || !stops_early) {
            characters.retain(|character| !(first..=last).contains(character));
            set.extend([first, '-', last]);
        }
    }
    // Shrinking prefers the first character, which in a grid should be the open cell. A `-` stands
    // for itself only at an end.
    let mut characters = Vec::from_iter(characters);
    characters.sort_by_key(|&character| (character != '.', character == '-'));
    set.extend(characters);
    set
}
