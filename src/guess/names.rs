//! Names the fields of a guessed spec, so that `largest NAME=MAX` can reach each of them.

use super::format::{Format, Item, Repeat, without_line_ends};
use super::samples::Observations;
use crate::spec::Slot;
use std::collections::{HashMap, HashSet};

/// An array goes by the slot of its index.
pub fn assign(
    format: &Format,
    observations: &Observations,
    is_count: &[bool],
) -> HashMap<Slot, String> {
    let mut of_source = HashSet::new();
    for item in super::format::descendants(&format.items) {
        match item {
            Item::Value(value) => of_source.extend(value.name.clone()),
            Item::Repeat(repeat) => of_source.extend(repeat.name.clone()),
            _ => {}
        }
    }
    let mut namer = Namer { is_count, of_source, observations, names: HashMap::new() };
    namer.fields(&format.items);
    namer.names
}

struct Namer<'a> {
    is_count: &'a [bool],
    /// The solution's own names, which no made-up one may take.
    of_source: HashSet<String>,
    observations: &'a Observations<'a>,
    names: HashMap<Slot, String>,
}

impl Namer<'_> {
    /// Names each of the items, and what is within them.
    fn fields(&mut self, items: &[Item]) {
        for (place, item) in items.iter().enumerate() {
            match item {
                Item::Value(value) => {
                    let counts_cases = items[place..].iter().any(|it| {
                        matches!(it, Item::Repeat(it) if it.count.mentions(value.slot) && self.observations.has_several_lines(it))
                    });
                    let usual = if counts_cases {
                        "t"
                    } else if self.is_count[value.slot] {
                        "nmqk"
                    } else if self.observations.is_number[value.slot] {
                        if self.names.is_empty() { "n" } else { "xyzw" }
                    } else {
                        "stuv"
                    };
                    self.give(value.slot, value.name.as_deref(), usual);
                }
                Item::Repeat(repeat) => self.array(repeat),
                Item::Kinds(_, kinds) => self.kinds(kinds),
                _ => {}
            }
        }
    }

    fn array(&mut self, repeat: &Repeat) {
        let mut body: Vec<_> = without_line_ends(&repeat.body).collect();
        // A matrix, or a list of single values, has one name for all of it.
        let mut name = repeat.name.as_deref();
        while let [Item::Repeat(inner)] = body[..] {
            name = name.or(inner.name.as_deref());
            body = without_line_ends(&inner.body).collect();
        }
        match body[..] {
            [Item::Value(only)] => {
                let usual = if self.observations.is_number[only.slot] { "abcd" } else { "stuv" };
                return self.give(repeat.index, name.or(only.name.as_deref()), usual);
            }
            [Item::Kinds(..)] => self.give(repeat.index, name.or(Some("queries")), ""),
            _ if self.observations.has_several_lines(repeat) => {
                self.give(repeat.index, name.or(Some("cases")), "")
            }
            _ => self.give(repeat.index, name.or(Some("rows")), ""),
        }

        match repeat.named_values() {
            Some(values) => self.fields(&Vec::from_iter(values.into_iter().map(Item::Value))),
            None => self.fields(&Vec::from_iter(body.into_iter().cloned())),
        }
    }

    /// Kinds may share a name, since none sees those of another. One NAME=MAX then reaches them all.
    fn kinds(&mut self, kinds: &[(String, Vec<Item>)]) {
        let outer = self.names.clone();
        let mut all = outer.clone();
        for (_, rest) in kinds {
            self.fields(rest);
            all.extend(std::mem::replace(&mut self.names, outer.clone()));
        }
        self.names = all;
    }

    /// Without a wanted name, it takes the first free one of the letters of `usual`.
    fn give(&mut self, slot: Slot, wanted: Option<&str>, usual: &str) {
        // `i` belongs to the language, and an unused variable starts with an underscore.
        let wanted = wanted.map(|name| name.trim_start_matches('_'));
        let wanted = wanted.filter(|name| *name != "i" && name.starts_with(char::is_alphabetic));
        let is_taken = |name: &String| self.names.values().any(|other| other == name);
        let name = match wanted {
            Some(name) => crate::files::numbered(name, '_').find(|name| !is_taken(name)),
            None => {
                let letters =
                    usual.chars().chain('a'..='z').filter(|&it| it != 'i').map(String::from);
                let mut all = letters.chain(crate::files::numbered("x", '_'));
                all.find(|name| !is_taken(name) && !self.of_source.contains(name))
            }
        };
        self.names.insert(slot, name.expect("numbers are endless"));
    }
}
