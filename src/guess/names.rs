//! Names the fields of a guessed spec, so that `largest NAME=MAX` can reach each of them.
//!
//! A field keeps the name that the solution gives it. Any other field gets a name that a statement
//! would use, such as n for a count and s for a word.

use super::format::{Array, Format, Item, QueryKind, Value, descendants, without_line_ends};
use super::samples::Observations;
use crate::files::numbered;
use crate::spec::Slot;
use std::collections::{HashMap, HashSet};

/// The name of each field, by its slot. `is_count` is indexed by slot too.
pub fn assign(
    format: &Format,
    observations: &Observations,
    is_count: &[bool],
) -> HashMap<Slot, String> {
    let mut source_names = HashSet::new();
    for item in descendants(&format.items) {
        match item {
            Item::Value(value) => source_names.extend(value.name.clone()),
            Item::Array(array) => source_names.extend(array.name.clone()),
            _ => {}
        }
    }
    let mut namer = Namer { is_count, source_names, observations, names: HashMap::new() };
    namer.name_items(&format.items);
    namer.names
}

struct Namer<'a> {
    is_count: &'a [bool],
    /// The solution's own names, which no made-up name may take.
    source_names: HashSet<String>,
    observations: &'a Observations<'a>,
    names: HashMap<Slot, String>,
}

impl Namer<'_> {
    /// Names each of the items, and what is within them.
    fn name_items(&mut self, items: &[Item]) {
        for (position, item) in items.iter().enumerate() {
            match item {
                Item::Value(value) => {
                    let letters = self.usual_letters(value, &items[position + 1..]);
                    self.set_name(value.slot, value.name.as_deref(), letters);
                }
                Item::Array(array) => self.name_array(array),
                Item::Query(_, kinds) => self.name_query(kinds),
                _ => {}
            }
        }
    }

    /// The letters that a statement would use for the value, the likeliest first.
    fn usual_letters(&self, value: &Value, later_items: &[Item]) -> &'static str {
        let counts_test_cases = later_items.iter().filter_map(Item::as_array).any(|array| {
            array.length.mentions(value.slot) && self.observations.is_array_of_blocks(array)
        });
        if counts_test_cases {
            "t"
        } else if self.is_count[value.slot] {
            "nmqk"
        } else if !self.observations.is_number[value.slot] {
            "stuv"
        } else if self.names.is_empty() {
            "n"
        } else {
            "xyzw"
        }
    }

    fn name_array(&mut self, array: &Array) {
        // A matrix has one name for all its dimensions, so look through the inner arrays.
        let mut name = array.name.as_deref();
        let mut body: Vec<_> = without_line_ends(&array.body).collect();
        while let [Item::Array(inner)] = body[..] {
            name = name.or(inner.name.as_deref());
            body = without_line_ends(&inner.body).collect();
        }

        // An array of single values has a name, and its elements need none.
        if let [Item::Value(element)] = body[..] {
            let letters = if self.observations.is_number[element.slot] { "abcd" } else { "stuv" };
            self.set_name(array.index, name.or(element.name.as_deref()), letters);
            return;
        }

        let default_name = match body[..] {
            [Item::Query(..)] => "queries",
            _ if self.observations.is_array_of_blocks(array) => "cases",
            _ => "rows",
        };
        self.set_name(array.index, name.or(Some(default_name)), "");
        let inner_items: Vec<_> = match array.named_members() {
            Some(members) => members.into_iter().map(Item::Value).collect(),
            None => body.into_iter().cloned().collect(),
        };
        self.name_items(&inner_items);
    }

    /// The kinds of a query may share a name, since no kind sees the names of another. One NAME=MAX
    /// then reaches all of them.
    fn name_query(&mut self, kinds: &[QueryKind]) {
        let outer_names = self.names.clone();
        let mut all_names = outer_names.clone();
        for kind in kinds {
            self.names = outer_names.clone();
            self.name_items(&kind.arguments);
            all_names.extend(self.names.drain());
        }
        self.names = all_names;
    }

    /// Gives the slot the `wanted` name, with a number after it if it is taken. Without a usable
    /// wanted name, the slot gets the first free one of `usual_letters`, or else of the alphabet.
    fn set_name(&mut self, slot: Slot, wanted: Option<&str>, usual_letters: &str) {
        // In Rust an unused variable starts with an underscore. In a spec, `i` is reserved.
        let wanted = wanted
            .map(|name| name.trim_start_matches('_'))
            .filter(|name| *name != "i" && name.starts_with(char::is_alphabetic));
        let is_free = |name: &String| self.names.values().all(|other| other != name);
        let name = match wanted {
            Some(wanted) => numbered(wanted, '_').find(is_free),
            None => {
                let letters =
                    usual_letters.chars().chain('a'..='z').filter(|&letter| letter != 'i');
                let mut candidates = letters.map(String::from).chain(numbered("x", '_'));
                candidates.find(|name| is_free(name) && !self.source_names.contains(name))
            }
        };
        self.names.insert(slot, name.expect("there is no end to numbered names"));
    }
}
