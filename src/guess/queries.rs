//! Finds the kinds of query in the samples: each first token, and the values that follow it.
//!
//! The lines `1 5 100`, `2 3` and `1 4 7` have two kinds: `1` with two values, and `2` with one.

use super::format::{Array, Branch, DeclaredType, Format, Item, MAX_SLOTS, QueryKind, Value};
use super::samples::{Observations, Occurrence, Sample};
use crate::spec::Slot;
use std::collections::{BTreeMap, BTreeSet};

/// Lines that have more different first tokens than this are not taken for queries.
const MAX_KINDS: usize = 8;

/// The same format, in which each query has the kinds that the samples show. Returns `None` if the
/// format does not fit the samples, as when two queries start alike and differ in length.
pub fn resolve_kinds(format: &Format, samples: &[Sample]) -> Option<Format> {
    let observations = Observations::by_declared_types(format, samples)?;
    let mut resolved = Format { items: Vec::new(), slot_count: format.slot_count };
    let mut items = format.items.clone();
    resolve_items(&mut items, &observations, &mut resolved)?;
    resolved.items = items;
    (resolved.slot_count <= MAX_SLOTS).then_some(resolved)
}

/// Resolves the queries among `items` in place. Their values get new slots from `format`.
fn resolve_items(
    items: &mut [Item],
    observations: &Observations,
    format: &mut Format,
) -> Option<()> {
    for item in items {
        match item {
            Item::UnresolvedQuery(slot, branches) => {
                let kinds = find_kinds(&observations.occurrences[*slot], branches, format)?;
                *item = Item::Query(*slot, kinds);
            }
            Item::Array(array) => match member_that_gives_kind(array, observations) {
                Some(slot) => {
                    let values = array.named_members()?.split_off(1);
                    let branches = [Branch { first_token: None, values }];
                    let occurrences = &observations.occurrences[array.index];
                    let kinds = find_kinds(occurrences, &branches, format)?;
                    array.body = vec![Item::Query(slot, kinds)];
                }
                None => resolve_items(&mut array.body, observations, format)?,
            },
            _ => {}
        }
    }
    Some(())
}

/// The slot of the tuples' first member, if that looks like the kind of a query.
///
/// Queries that all have one length are often read as tuples, such as `(t, u, v)` with a t of 1 or 2.
/// Each kind still has ranges of its own, so such an array is turned into queries.
fn member_that_gives_kind(array: &Array, observations: &Observations) -> Option<Slot> {
    let [first, _, ..] = array.members()?[..] else { return None };
    let name = first.name.as_ref().or(array.name.as_ref())?;
    let occurrences = &observations.occurrences[first.slot];
    let kinds: BTreeSet<_> = occurrences.iter().map(Occurrence::token).collect();

    let looks_like_kind = name.starts_with(['t', 'q'])
        && kinds.len() > 1
        && kinds.iter().all(|kind| ["0", "1", "2", "3"].contains(kind))
        && occurrences.len() >= 2 * kinds.len();
    (looks_like_kind && !observations.is_array_of_blocks(array)).then_some(first.slot)
}

/// The kinds among the elements of `occurrences`, each of which is one query. The values of a kind
/// take their names and types from the branch that reads them, and their slots from `format`.
fn find_kinds(
    occurrences: &[Occurrence],
    branches: &[Branch],
    format: &mut Format,
) -> Option<Vec<QueryKind>> {
    let mut argument_counts = BTreeMap::new();
    for query in occurrences.iter().flat_map(|occurrence| &occurrence.elements) {
        let count = query.len() - 1;
        if *argument_counts.entry(query[0]).or_insert(count) != count {
            return None;
        }
    }
    if !(1..=MAX_KINDS).contains(&argument_counts.len()) {
        return None;
    }

    let mut kinds = Vec::new();
    for (first_token, count) in argument_counts {
        let branch = branch_that_reads(branches, first_token, count);
        let mut arguments = Vec::new();
        for position in 0..count {
            let value = match branch {
                Some(branch) => {
                    Value { slot: format.new_slot(), ..branch.values[position].clone() }
                }
                None => format.new_value(DeclaredType::Unknown),
            };
            arguments.push(Item::Value(value));
        }
        kinds.push(QueryKind { first_token: first_token.to_owned(), arguments });
    }
    Some(kinds)
}

/// Among the branches that read `count` values: the one that tests for `first_token`, or else one
/// that tests for nothing.
fn branch_that_reads<'a>(
    branches: &'a [Branch],
    first_token: &str,
    count: usize,
) -> Option<&'a Branch> {
    let find = |token: Option<&str>| {
        branches
            .iter()
            .find(|branch| branch.values.len() == count && branch.first_token.as_deref() == token)
    };
    find(Some(first_token)).or_else(|| find(None))
}
