//! Writes what is known of each remaining condition as `all()`, which is true, or `any()`, which is
//! false. It works on tokens, because most of these conditions are in macros.

use super::Conditions;
use crate::bundle::settle::token_edits;
use crate::bundle::text::{Edit, Origin, Text};
use crate::tokens::{at_every_token, bytes_of, is_mark, is_word, split_at_commas};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::HashSet;
use std::ops::Range;

impl Conditions {
    /// A condition in an exported macro is decided by the crate that calls the macro. So `callers`
    /// decides those in the macros that `text` itself never calls. In the other macros, a condition
    /// that `callers` would decide differently is added to `caller_dependent`.
    pub fn spell_out(
        &self,
        text: &Text,
        callers: &Self,
        caller_dependent: &mut Vec<Origin>,
    ) -> Result<Text> {
        if !text.contains("cfg") {
            return Ok(text.clone());
        }
        let macros = Macros::of(text.tokens()?);
        let with_callers_flags = Self { set: callers.set.clone(), is_off: self.is_off };
        let edits = token_edits(text, |_, rest, edits| {
            let predicates = predicates_at(rest, &macros);
            if predicates.is_empty() {
                return;
            }
            let at = rest[0].span().byte_range().start;
            let is_in = |rules: &[Range<usize>]| rules.iter().any(|rules| rules.contains(&at));
            let conditions = if is_in(&macros.for_callers) { callers } else { self };
            let known = conditions.known_parts(&predicates);
            if is_in(&macros.for_both) && known != with_callers_flags.known_parts(&predicates) {
                caller_dependent.push(text.origin(at));
            }
            for (range, holds) in known {
                edits.push(Edit::replace(range, if holds { "all()" } else { "any()" }));
            }
        })?;
        Ok(text.edited(edits))
    }

    /// The largest parts of these predicates whose values are known, with those values.
    fn known_parts(&self, predicates: &[Vec<TokenTree>]) -> Vec<(Range<usize>, bool)> {
        let mut parts = Vec::new();
        for predicate in predicates {
            match (self.evaluate(predicate), &predicate[..]) {
                (Some(holds), _) => parts.push((bytes_of(predicate), holds)),
                (None, [_, TokenTree::Group(operands)]) => {
                    parts.extend(self.known_parts(&split_at_commas(operands.stream())));
                }
                (None, _) => {}
            }
        }
        parts
    }
}

/// The predicates in the attribute or the macro call that `tokens` start with.
fn predicates_at(tokens: &[TokenTree], macros: &Macros) -> Vec<Vec<TokenTree>> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..] if is_mark(bang, '!') => {
            let mut arguments = split_at_commas(arguments.stream());
            let takes_condition = macros.taking_conditions.contains(&name.to_string());
            arguments.retain(|it| name == "cfg" || (takes_condition && is_about_feature(it)));
            arguments
        }
        [hash, TokenTree::Group(attribute), ..]
        | [hash, TokenTree::Punct(_), TokenTree::Group(attribute), ..]
            if is_mark(hash, '#') && attribute.delimiter() == Delimiter::Bracket =>
        {
            predicates_in_attribute(&attribute.stream().into_iter().collect::<Vec<_>>())
        }
        _ => Vec::new(),
    }
}

/// A `cfg_attr` may hold further conditions.
fn predicates_in_attribute(attribute: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let mut predicates = Vec::new();
    if let [name, TokenTree::Group(arguments)] = attribute
        && (is_word(name, "cfg") || is_word(name, "cfg_attr"))
        && let Some((predicate, inner)) = split_at_commas(arguments.stream()).split_first()
    {
        predicates.push(predicate.clone());
        predicates.extend(inner.iter().flat_map(|attribute| predicates_in_attribute(attribute)));
    }
    predicates
}

/// Whether `feature = "name"` stands anywhere in a macro's argument.
fn is_about_feature(argument: &[TokenTree]) -> bool {
    let mut is_found = false;
    at_every_token(argument.iter().cloned().collect(), &mut |_, rest| {
        is_found |= matches!(rest, [key, _, TokenTree::Literal(_), ..] if is_word(key, "feature"));
    });
    is_found
}

/// What a crate's own macros mean for its conditions.
#[derive(Default)]
struct Macros {
    /// Those that make a condition of an argument, as in `#[cfg($condition)]`.
    taking_conditions: HashSet<String>,
    /// The rules of the exported ones that the crate does not call.
    for_callers: Vec<Range<usize>>,
    /// The rules of the other exported ones.
    for_both: Vec<Range<usize>>,
}

impl Macros {
    fn of(tokens: TokenStream) -> Self {
        let mut macros = Self::default();
        let mut exported = Vec::new();
        let mut calls = Vec::new();
        at_every_token(tokens, &mut |before, rest| match rest {
            [word, _, name, TokenTree::Group(rules), ..] if is_word(word, "macro_rules") => {
                if takes_condition(rules.stream()) {
                    macros.taking_conditions.insert(name.to_string());
                }
                let mut attributes = before.rchunks_exact(2).take_while(|it| is_mark(&it[0], '#'));
                if attributes.any(|it| it[1].to_string().starts_with("[macro_export")) {
                    exported.push((name.to_string(), rules.span().byte_range()));
                }
            }
            [TokenTree::Ident(name), bang, ..] if is_mark(bang, '!') => {
                calls.push((name.to_string(), name.span().byte_range().start));
            }
            _ => {}
        });
        // A call inside an exported macro counts only if the crate calls that macro. Each round but
        // the last takes a macro from the list, so the rounds end.
        while let Some(called) = exported.iter().position(|(name, _)| {
            let is_own = |at| !exported.iter().any(|(_, rules)| rules.contains(at));
            calls.iter().any(|(called, at)| called == name && is_own(at))
        }) {
            macros.for_both.push(exported.remove(called).1);
        }
        macros.for_callers = exported.into_iter().map(|(_, rules)| rules).collect();
        macros
    }
}

fn takes_condition(rules: TokenStream) -> bool {
    let mut is_found = false;
    at_every_token(rules, &mut |_, rest| {
        if let [name, TokenTree::Group(predicate), ..]
        | [name, TokenTree::Punct(_), TokenTree::Group(predicate), ..] = rest
            && (is_word(name, "cfg") || is_word(name, "cfg_attr"))
        {
            is_found |= predicate.to_string().contains('$');
        }
    });
    is_found
}
