//! Writes what is known of each remaining condition as `all()`, which is true, or `any()`, which is
//! false. It works on tokens, because most of these conditions are in macros.

use super::Conditions;
use crate::bundle::settle::token_edits;
use crate::bundle::text::{Edit, Text};
use crate::tokens::{at_every_token, bytes_of, is_mark, is_word, split_at_commas};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::HashSet;
use std::ops::Range;

impl Conditions {
    /// `callers` are the conditions for the exported macros that `text` itself never calls.
    pub fn spell_out(&self, text: &Text, callers: &Self) -> Result<Text> {
        if !text.contains("cfg") {
            return Ok(text.clone());
        }
        let macros = Macros::of(text.tokens()?);
        let edits = token_edits(text, |_, rest, edits| {
            let conditions = || if macros.is_for_callers(&rest[0]) { callers } else { self };
            match rest {
                [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..]
                    if is_mark(bang, '!') =>
                {
                    for argument in split_at_commas(arguments.stream()) {
                        let is_condition = name == "cfg"
                            || (macros.taking_conditions.contains(&name.to_string())
                                && is_about_feature(&argument));
                        if is_condition {
                            conditions().spell_predicate(&argument, edits);
                        }
                    }
                }
                [hash, TokenTree::Group(attribute), ..]
                | [hash, TokenTree::Punct(_), TokenTree::Group(attribute), ..]
                    if is_mark(hash, '#') && attribute.delimiter() == Delimiter::Bracket =>
                {
                    let tokens: Vec<_> = attribute.stream().into_iter().collect();
                    conditions().spell_attribute(&tokens, edits);
                }
                _ => {}
            }
        })?;
        Ok(text.edited(edits))
    }

    fn spell_attribute(&self, attribute: &[TokenTree], edits: &mut Vec<Edit>) {
        if let [name, TokenTree::Group(arguments)] = attribute
            && (is_word(name, "cfg") || is_word(name, "cfg_attr"))
            && let Some((predicate, inner)) = split_at_commas(arguments.stream()).split_first()
        {
            self.spell_predicate(predicate, edits);
            for attribute in inner {
                self.spell_attribute(attribute, edits);
            }
        }
    }

    fn spell_predicate(&self, predicate: &[TokenTree], edits: &mut Vec<Edit>) {
        match (self.evaluate(predicate), predicate) {
            (Some(true), _) => edits.push(Edit::replace(bytes_of(predicate), "all()")),
            (Some(false), _) => edits.push(Edit::replace(bytes_of(predicate), "any()")),
            (None, [_, TokenTree::Group(operands)]) => {
                for operand in split_at_commas(operands.stream()) {
                    self.spell_predicate(&operand, edits);
                }
            }
            (None, _) => {}
        }
    }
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
            exported.remove(called);
        }
        macros.for_callers = exported.into_iter().map(|(_, rules)| rules).collect();
        macros
    }

    fn is_for_callers(&self, token: &TokenTree) -> bool {
        self.for_callers.iter().any(|rules| rules.contains(&token.span().byte_range().start))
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
