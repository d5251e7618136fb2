//! Writes the known values into the conditions that are left once dead code has been removed.
//!
//! A true part becomes `all()` and a false part `any()`, which every compiler evaluates without any
//! flags. If the feature `std` is on, `cfg(all(unix, feature = "std"))` becomes
//! `cfg(all(unix, all()))`.
//!
//! This works on tokens rather than a syntax tree, because most of these conditions are in macros.

use super::{ConditionalAttribute, Conditions};
use crate::bundle::settle::collect_token_edits;
use crate::bundle::text::{Edit, Origin, Text};
use crate::tokens::{
    byte_range_of, for_each_token, is_punct, is_word, matches_anywhere, split_at_commas,
};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::HashSet;
use std::ops::Range;

/// A predicate, or a part of one, whose value is known.
#[derive(PartialEq)]
struct KnownPart {
    range: Range<usize>,
    value: bool,
}

impl Conditions {
    /// Replaces the known parts of each predicate in `text`, whose crate has these conditions.
    ///
    /// Exported macros need care, because a condition in a macro is decided by the flags of the
    /// crate that calls it. If `text` never calls such a macro itself, the conditions of the
    /// `solution` are used for it. If it does, its own are used, and each place where the
    /// solution's flags would give another value is added to `caller_dependent`.
    pub fn substitute_known_values(
        &self,
        text: &Text,
        solution: &Self,
        caller_dependent: &mut Vec<Origin>,
    ) -> Result<Text> {
        if !text.contains("cfg") {
            return Ok(text.clone());
        }
        let macros = CrateMacros::find(text.tokens()?);
        let with_solution_flags =
            Self { flags: solution.flags.clone(), is_known_off: self.is_known_off };
        let edits = collect_token_edits(text, |_, rest, edits| {
            let predicates = predicates_at(rest, &macros);
            if predicates.is_empty() {
                return;
            }
            let offset = rest[0].span().byte_range().start;
            let conditions = if is_inside(&macros.exported_only, offset) { solution } else { self };
            let known_parts = conditions.known_parts(&predicates);
            if is_inside(&macros.exported_and_called, offset)
                && known_parts != with_solution_flags.known_parts(&predicates)
            {
                caller_dependent.push(text.origin(offset));
            }
            for KnownPart { range, value } in known_parts {
                edits.push(Edit::replace(range, if value { "all()" } else { "any()" }));
            }
        })?;
        Ok(text.edited(edits))
    }

    /// The largest parts of `predicates` whose values are known.
    fn known_parts(&self, predicates: &[Vec<TokenTree>]) -> Vec<KnownPart> {
        let mut parts = Vec::new();
        for predicate in predicates {
            if let Some(value) = self.evaluate(predicate) {
                parts.push(KnownPart { range: byte_range_of(predicate), value });
            } else if let [_operator, TokenTree::Group(operands)] = &predicate[..] {
                parts.extend(self.known_parts(&split_at_commas(operands.stream())));
            }
        }
        parts
    }
}

/// The predicates in the attribute or the macro call that `tokens` start with.
fn predicates_at(tokens: &[TokenTree], macros: &CrateMacros) -> Vec<Vec<TokenTree>> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..] if is_punct(bang, '!') => {
            if name == "cfg" {
                split_at_commas(arguments.stream())
            } else if macros.taking_predicates.contains(&name.to_string()) {
                // Which arguments end up in a `cfg` is unknown, so those that name a feature are
                // taken to.
                let mut arguments = split_at_commas(arguments.stream());
                arguments.retain(|argument| names_feature(argument));
                arguments
            } else {
                Vec::new()
            }
        }
        // `#[...]` or `#![...]`.
        [hash, TokenTree::Group(attribute), ..]
        | [hash, TokenTree::Punct(_), TokenTree::Group(attribute), ..]
            if is_punct(hash, '#') && attribute.delimiter() == Delimiter::Bracket =>
        {
            predicates_in_attribute(&attribute.stream().into_iter().collect::<Vec<_>>())
        }
        _ => Vec::new(),
    }
}

/// The predicate of a `cfg` or a `cfg_attr`, and those of the attributes that a `cfg_attr` holds.
fn predicates_in_attribute(attribute: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let Some(conditional) = ConditionalAttribute::parse(attribute) else { return Vec::new() };
    let mut predicates = vec![conditional.predicate];
    for inner in &conditional.inner_attributes {
        predicates.extend(predicates_in_attribute(inner));
    }
    predicates
}

/// Whether `feature = "name"` stands anywhere in a macro's argument.
fn names_feature(argument: &[TokenTree]) -> bool {
    matches_anywhere(argument.iter().cloned().collect(), |rest| match rest {
        [key, _equals, TokenTree::Literal(_), ..] => is_word(key, "feature"),
        _ => false,
    })
}

/// The macros of a crate that affect how its conditions are read.
struct CrateMacros {
    /// The names of the macros that use an argument as a predicate, as in `#[cfg($condition)]`.
    taking_predicates: HashSet<String>,
    /// The exported macros that the crate does not call itself.
    exported_only: Vec<ExportedMacro>,
    /// The exported macros that the crate also calls itself.
    exported_and_called: Vec<ExportedMacro>,
}

struct ExportedMacro {
    name: String,
    /// Where the macro's rules are in the crate's text.
    rules: Range<usize>,
}

struct MacroCall {
    name: String,
    offset: usize,
}

impl CrateMacros {
    fn find(crate_tokens: TokenStream) -> Self {
        let mut taking_predicates = HashSet::new();
        let mut exported = Vec::new();
        let mut calls = Vec::new();
        for_each_token(crate_tokens, &mut |before, rest| match rest {
            [word, _bang, name, TokenTree::Group(rules), ..] if is_word(word, "macro_rules") => {
                if has_variable_in_predicate(rules.stream()) {
                    taking_predicates.insert(name.to_string());
                }
                if ends_with_macro_export(before) {
                    let rules = rules.span().byte_range();
                    exported.push(ExportedMacro { name: name.to_string(), rules });
                }
            }
            [TokenTree::Ident(name), bang, ..] if is_punct(bang, '!') => {
                let offset = name.span().byte_range().start;
                calls.push(MacroCall { name: name.to_string(), offset });
            }
            _ => {}
        });

        // Finding that one macro is called makes the calls in its rules count too, so the search is
        // repeated. It ends because each round moves a macro out of `exported_only`.
        let mut exported_only = exported;
        let mut exported_and_called = Vec::new();
        while let Some(index) = index_of_called_macro(&exported_only, &calls) {
            exported_and_called.push(exported_only.remove(index));
        }
        Self { taking_predicates, exported_only, exported_and_called }
    }
}

/// The first of `macros` that is called from outside the rules of all of them.
fn index_of_called_macro(macros: &[ExportedMacro], calls: &[MacroCall]) -> Option<usize> {
    macros.iter().position(|candidate| {
        calls.iter().any(|call| call.name == candidate.name && !is_inside(macros, call.offset))
    })
}

/// Whether `offset` is in the rules of one of `macros`.
fn is_inside(macros: &[ExportedMacro], offset: usize) -> bool {
    macros.iter().any(|definition| definition.rules.contains(&offset))
}

/// Whether `#[macro_export]` is among the attributes at the end of `tokens`.
fn ends_with_macro_export(tokens: &[TokenTree]) -> bool {
    // Each attribute is two tokens: `#` and a group.
    let mut attributes = tokens.rchunks_exact(2).take_while(|pair| is_punct(&pair[0], '#'));
    attributes.any(|pair| pair[1].to_string().starts_with("[macro_export"))
}

/// Whether a macro's `rules` have a `$` in some `cfg(...)`, `cfg!(...)` or `cfg_attr(...)`.
fn has_variable_in_predicate(rules: TokenStream) -> bool {
    matches_anywhere(rules, |rest| match rest {
        [name, TokenTree::Group(predicate), ..]
        | [name, TokenTree::Punct(_), TokenTree::Group(predicate), ..] => {
            (is_word(name, "cfg") || is_word(name, "cfg_attr"))
                && predicate.to_string().contains('$')
        }
        _ => false,
    })
}
