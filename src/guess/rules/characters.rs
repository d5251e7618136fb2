//! The alphabet of a word or a grid, and the rules for characters that have a fixed role in it.
//!
//! The functions take `texts`, which are all the occurrences of one word, or of one grid with its rows
//! joined. A *marker* is a character that stands exactly once in each, as a maze's `S` and `G` do.

use std::collections::BTreeSet;

const MAX_MARKERS: usize = 4;
/// Only in an alphabet of at most this many characters is each likely to have a role of its own.
const MAX_SMALL_ALPHABET: usize = 4;

pub struct CharacterRules {
    /// The set of characters as a spec writes it, such as `a-z` or `.#`. Markers are not in it.
    pub alphabet: String,
    /// The rules as a spec writes them, such as `once("S")`.
    pub rules: Vec<String>,
}

impl CharacterRules {
    pub fn only_alphabet(texts: &[&str]) -> Self {
        Self { alphabet: alphabet_text(characters_in(texts)), rules: Vec::new() }
    }

    /// The alphabet, with those of `once`, `has`, `first` and `last` that are likely.
    pub fn find(texts: &[&str]) -> Self {
        let markers = find_markers(texts);
        let mut characters = characters_in(texts);
        characters.retain(|character| !markers.contains(character));

        let mut rules = Vec::new();
        if !markers.is_empty() {
            rules.push(format!("once({:?})", String::from_iter(&markers)));
        }
        let has_zero = characters.contains(&'0');
        let has_decimal_digits = has_zero && characters.range('2'..='9').next().is_some();
        if (2..=MAX_SMALL_ALPHABET).contains(&characters.len()) && !has_decimal_digits {
            rules.extend(has_rule(texts, &characters));
            rules.extend(first_and_last_rules(texts, &markers));
        } else if has_zero
            && characters.iter().all(char::is_ascii_digit)
            && markers.is_empty()
            && !texts.iter().any(|text| text.starts_with('0'))
        {
            // This is a number that is read as a word. It may have any digit, but no leading zero.
            return Self { alphabet: "0-9".into(), rules: vec!["first(\"1-9\")".into()] };
        }
        Self { alphabet: alphabet_text(characters), rules }
    }
}

fn characters_in(texts: &[&str]) -> BTreeSet<char> {
    texts.iter().flat_map(|text| text.chars()).collect()
}

fn find_markers(texts: &[&str]) -> Vec<char> {
    if texts.iter().any(|text| text.len() <= 2) {
        return Vec::new();
    }
    let stands_once =
        |&character: &char| texts.iter().all(|text| text.matches(character).count() == 1);
    let (mut markers, others): (Vec<_>, Vec<_>) =
        characters_in(texts).into_iter().partition(stands_once);
    if others.is_empty() {
        return Vec::new();
    }
    // One letter among other letters may stand once by accident, and so may a digit among digits. That
    // is ruled out only by several texts in a small alphabet.
    if texts.len() < 3 || others.len() > MAX_SMALL_ALPHABET {
        let are_alike = |a: char, b: char| {
            (a.is_ascii_lowercase() && b.is_ascii_lowercase())
                || (a.is_ascii_digit() && b.is_ascii_digit())
        };
        markers.retain(|&marker| !others.iter().any(|&other| are_alike(marker, other)));
    }
    markers.truncate(MAX_MARKERS);
    markers
}

/// If some text lacks one of `characters`, those that every text has are likely to be required.
fn has_rule(texts: &[&str], characters: &BTreeSet<char>) -> Option<String> {
    let is_in_every_text = |&character: &char| texts.iter().all(|text| text.contains(character));
    let required: String = characters.iter().copied().filter(is_in_every_text).collect();
    if required.is_empty() || required.len() >= characters.len() {
        return None;
    }
    Some(format!("has({required:?})"))
}

/// `first` if all the texts start with the same character, and `last` if they all end with one.
fn first_and_last_rules(texts: &[&str], markers: &[char]) -> Vec<String> {
    let firsts = BTreeSet::from_iter(texts.iter().map(|text| text.chars().next()));
    let lasts = BTreeSet::from_iter(texts.iter().map(|text| text.chars().next_back()));
    let mut rules = Vec::new();
    for (rule, characters) in [("first", firsts), ("last", lasts)] {
        let [Some(character)] = Vec::from_iter(characters)[..] else { continue };
        // Two texts agree by accident half the time, so it takes three. But a grid's corners are so
        // often open that two are enough there.
        let min_texts = if character == '.' { 2 } else { 3 };
        if texts.len() >= min_texts && !markers.contains(&character) {
            rules.push(format!("{rule}({:?})", String::from(character)));
        }
    }
    rules
}

/// The characters as a spec writes a set. Nine different letters of one case stand for all 26.
fn alphabet_text(mut characters: BTreeSet<char>) -> String {
    let mut text = String::new();
    for (first, tenth, last) in [('a', 'j', 'z'), ('A', 'J', 'Z'), ('0', '9', '9')] {
        let used = || characters.range(first..=last);
        let stands_for_all = if first == '0' {
            used().count() == 10
        } else {
            // Some statements use only the first ten letters.
            used().count() >= 9 && used().any(|&letter| letter > tenth)
        };
        if stands_for_all {
            characters.retain(|character| !(first..=last).contains(character));
            text.extend([first, '-', last]);
        }
    }
    // `.` goes first, since shrinking prefers the first character, and in a grid that should be the
    // open cell. `-` goes last, since it stands for itself only at an end.
    let mut rest = Vec::from_iter(characters);
    rest.sort_by_key(|&character| (character != '.', character == '-'));
    text.extend(rest);
    text
}
