//! Finds the kinds of query in the samples: a first word, and the values that follow it.

use super::format::{Branch, Declared, Format, Item, MAX_SLOTS, Repeat, Value};
use super::samples::{Observations, Sample};
use crate::spec::Slot;
use std::collections::{BTreeMap, BTreeSet};

/// With more different first words than this, lines are not taken for queries.
const MAX_KINDS: usize = 8;

/// The same format with the kinds that the samples have for each query. It is `None` if two lines
/// start alike and differ in length.
pub fn with_kinds(format: &Format, samples: &[Sample]) -> Option<Format> {
    let observations = Observations::read(format, samples, Vec::new())?;
    let mut resolved = Format { items: Vec::new(), slot_count: format.slot_count };
    let mut items = format.items.clone();
    resolve(&mut items, &observations, &mut resolved)?;
    Some(Format { items, ..resolved }).filter(|it| it.slot_count <= MAX_SLOTS)
}

/// New values get their slots from `format`.
fn resolve(items: &mut [Item], observations: &Observations, format: &mut Format) -> Option<()> {
    let lines_of =
        |slot: Slot| observations.occurrences[slot].iter().flat_map(|it| it.elements.clone());
    for item in items {
        match item {
            Item::Query(slot, branches) => *item = kinds(*slot, lines_of(*slot), branches, format)?,
            Item::Repeat(repeat) => match kind_member(repeat, observations) {
                Some(slot) => {
                    let values = repeat.named_values()?.split_off(1);
                    let branches = [Branch { first_word: None, values }];
                    repeat.body = vec![kinds(slot, lines_of(repeat.index), &branches, format)?];
                }
                None => resolve(&mut repeat.body, observations, format)?,
            },
            _ => {}
        }
    }
    Some(())
}

/// Queries of one length are often read as tuples, such as `(t, u, v)` with a t of 1 or 2. Each kind
/// still has ranges of its own.
fn kind_member(repeat: &Repeat, observations: &Observations) -> Option<Slot> {
    let [first, _, ..] = repeat.values()?[..] else { return None };
    let name = first.name.as_ref().or(repeat.name.as_ref())?;
    let occurrences = &observations.occurrences[first.slot];
    let words = BTreeSet::from_iter(occurrences.iter().map(|it| it.word()));
    let are_kinds = words.len() > 1 && words.iter().all(|word| ["0", "1", "2", "3"].contains(word));
    let is_likely = name.starts_with(['t', 'q']) && occurrences.len() >= 2 * words.len();
    (are_kinds && is_likely && !observations.has_several_lines(repeat)).then_some(first.slot)
}

fn kinds<'a>(
    slot: Slot,
    lines: impl Iterator<Item = &'a [&'a str]>,
    branches: &[Branch],
    format: &mut Format,
) -> Option<Item> {
    let mut lengths = BTreeMap::new();
    for line in lines {
        if *lengths.entry(line[0]).or_insert(line.len()) != line.len() {
            return None;
        }
    }
    if !(1..=MAX_KINDS).contains(&lengths.len()) {
        return None;
    }
    let mut kinds = Vec::new();
    for (first, length) in lengths {
        let fitting = || branches.iter().filter(|branch| branch.values.len() == length - 1);
        let own = fitting().find(|branch| branch.first_word.as_deref() == Some(first));
        let branch = own.or_else(|| fitting().find(|branch| branch.first_word.is_none()));
        let mut rest = Vec::new();
        for place in 0..length - 1 {
            let new = format.new_value(Declared::Unknown);
            rest.push(Item::Value(
                branch
                    .map_or(new.clone(), |it| Value { slot: new.slot, ..it.values[place].clone() }),
            ));
        }
        kinds.push((first.to_owned(), rest));
    }
    Some(Item::Kinds(slot, kinds))
}
