//! Conditional compilation. Features and `test` are known here. The rest, such as
//! `debug_assertions` and the target, is left to the judge's compiler.

use super::erase;
use crate::bundle::sources::Edit;
use crate::tokens::is_mark;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};

/// The value of the first predicate in `tokens`, if it is known.
fn evaluate(tokens: &[TokenTree], features: &[String]) -> Option<bool> {
    match tokens {
        [TokenTree::Ident(operator), TokenTree::Group(operands), ..] => {
            let operands: Vec<_> = operands.stream().into_iter().collect();
            let operands =
                operands.split(|token| is_mark(token, ',')).filter(|operand| !operand.is_empty());
            let values: Vec<_> = operands.map(|operand| evaluate(operand, features)).collect();
            let decided_by = |decisive| match values.contains(&Some(decisive)) {
                true => Some(decisive),
                false => (!values.contains(&None)).then_some(!decisive),
            };
            match operator.to_string().as_str() {
                "all" => decided_by(false),
                "any" => decided_by(true),
                "not" => values.first()?.map(|value| !value),
                _ => None,
            }
        }
        [TokenTree::Ident(key), _, TokenTree::Literal(value), ..] if key == "feature" => {
            Some(features.iter().any(|feature| feature == value.to_string().trim_matches('"')))
        }
        [TokenTree::Ident(name), ..] if name == "test" || name == "doc" || name == "doctest" => {
            Some(false)
        }
        _ => None,
    }
}

/// The name and value of `cfg(...)` or `cfg_attr(...)`, or of `test`, which implies `cfg(test)`.
fn evaluate_attribute(attribute: TokenStream, features: &[String]) -> Option<(String, bool)> {
    match &attribute.into_iter().collect::<Vec<_>>()[..] {
        [TokenTree::Ident(name)] if name == "test" => Some(("cfg".into(), false)),
        [TokenTree::Ident(name), TokenTree::Group(arguments)]
            if name == "cfg" || name == "cfg_attr" =>
        {
            Some((
                name.to_string(),
                evaluate(&arguments.stream().into_iter().collect::<Vec<_>>(), features)?,
            ))
        }
        _ => None,
    }
}

/// Settles the condition that `rest` starts with, if any. It works on tokens, because a condition
/// may be a macro's argument.
pub fn settle(
    before: &[TokenTree],
    rest: &[TokenTree],
    features: &[String],
    text: &str,
) -> Vec<Edit> {
    match rest {
        [hash, TokenTree::Group(attribute), ..] if is_mark(hash, '#') => {
            let value = evaluate_attribute(attribute.stream(), features);
            let has_no_effect = value.is_some_and(|(name, holds)| holds == (name == "cfg"));
            let range = || hash.span().byte_range().start..attribute.span().byte_range().end;
            has_no_effect.then(|| erase(range(), text)).into_iter().collect()
        }
        [TokenTree::Ident(name), TokenTree::Group(arguments), ..]
        | [TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(arguments), ..]
            if name == "cfg" || name == "cfg_attr" =>
        {
            // A function or variable of that name is told apart by what stands around it.
            let is_attribute = before.last().is_none_or(|token| is_mark(token, ','));
            let is_condition = if matches!(rest[1], TokenTree::Punct(_)) {
                is_mark(&rest[1], '!')
            } else {
                is_attribute
            };
            if is_condition { spell_out(arguments.stream(), 1, features) } else { Vec::new() }
        }
        _ => Vec::new(),
    }
}

/// Writes what is known of the first `count` predicates as `all()`, true, and `any()`, false.
fn spell_out(predicates: TokenStream, count: usize, features: &[String]) -> Vec<Edit> {
    let tokens: Vec<_> = predicates.into_iter().collect();
    let spell = |predicate: &[TokenTree]| match (evaluate(predicate, features), predicate) {
        (Some(holds), [first, ..]) => {
            let range = first.span().byte_range().start
                ..predicate[predicate.len() - 1].span().byte_range().end;
            vec![Edit::replace(range, if holds { "all()" } else { "any()" })]
        }
        (None, [_, TokenTree::Group(operands)]) => {
            spell_out(operands.stream(), usize::MAX, features)
        }
        _ => Vec::new(),
    };
    tokens.split(|token| is_mark(token, ',')).take(count).flat_map(spell).collect()
}

/// Removes the items and statements whose condition is false.
pub struct Remover<'a> {
    pub features: &'a [String],
    pub edits: &'a mut Vec<Edit>,
}

impl Remover<'_> {
    fn is_false(&self, attribute: TokenStream) -> bool {
        evaluate_attribute(attribute, self.features)
            .is_some_and(|(name, holds)| name == "cfg" && !holds)
    }

    fn sift(&mut self, nodes: &mut Vec<impl ToTokens>) {
        nodes.retain(|node| {
            let tokens: Vec<_> = node.to_token_stream().into_iter().collect();
            let mut attributes = tokens.chunks(2).map_while(|pair| match pair {
                [hash, TokenTree::Group(attribute)] if is_mark(hash, '#') => {
                    Some(attribute.stream())
                }
                _ => None,
            });
            let is_off = attributes.any(|attribute| self.is_false(attribute));
            self.edits.extend(is_off.then(|| Edit::remove(node.span().byte_range())));
            !is_off
        });
    }
}

impl VisitMut for Remover<'_> {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        if file.attrs.iter().any(|attribute| self.is_false(attribute.meta.to_token_stream())) {
            file.items.clear();
        }
        self.sift(&mut file.items);
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        module.content.iter_mut().for_each(|(_, items)| self.sift(items));
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, item: &mut syn::ItemImpl) {
        self.sift(&mut item.items);
        visit_mut::visit_item_impl_mut(self, item);
    }

    fn visit_item_trait_mut(&mut self, item: &mut syn::ItemTrait) {
        self.sift(&mut item.items);
        visit_mut::visit_item_trait_mut(self, item);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.sift(&mut block.stmts);
        visit_mut::visit_block_mut(self, block);
    }
}
