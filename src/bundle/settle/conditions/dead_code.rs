//! Removes the code and the attributes that conditions switch off.

use super::Conditions;
use crate::bundle::text::{Edit, Text};
use crate::tokens::{bytes_of, has_attribute, is_mark};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

impl Conditions {
    pub fn remove_dead_code(&self, text: &Text) -> Result<Text> {
        if !text.contains("cfg") && !text.contains("test") {
            return Ok(text.clone());
        }
        let mut remover = Remover { conditions: self, text, edits: Vec::new() };
        remover.visit_file(&text.syntax()?);
        Ok(text.edited(remover.edits))
    }

    /// Whether one of the attributes that `code` starts with switches it off.
    pub fn is_switched_off(&self, code: TokenStream) -> bool {
        let mut tokens = code.into_iter();
        while let Some(hash) = tokens.next()
            && is_mark(&hash, '#')
            && let Some(TokenTree::Group(attribute)) = tokens.next()
        {
            if self.switches_off(attribute.stream()) {
                return true;
            }
        }
        false
    }
}

/// Takes out an attribute and the white space after it. The comments above it stay.
pub fn without_attribute(attribute: &syn::Attribute, text: &str) -> Edit {
    let range = attribute.span().byte_range();
    Edit::replace(range.start..text.len() - text[range.end..].trim_start().len(), "")
}

struct Remover<'a> {
    conditions: &'a Conditions,
    text: &'a str,
    edits: Vec<Edit>,
}

impl Remover<'_> {
    /// Removes `code` if it is switched off, and tells whether it stays.
    fn keeps(&mut self, code: &impl ToTokens) -> bool {
        let is_off = self.conditions.is_switched_off(code.to_token_stream());
        if is_off {
            self.edits.push(Edit::remove(code.span().byte_range()));
        }
        !is_off
    }

    /// In a macro, an item's end is not certain and its tokens may be matched against. Emptying its
    /// braces is safe, and takes out the tests that many macros write.
    fn empty_dead_braces(&mut self, stream: TokenStream, conditions: &Conditions) {
        let mut is_off = false;
        let mut is_item = false;
        let mut follows_hash = false;
        for token in stream {
            match &token {
                TokenTree::Ident(word) => {
                    is_item |= is_off && ["fn", "mod", "impl"].iter().any(|it| word == it);
                }
                TokenTree::Group(group) if follows_hash => {
                    is_off |= conditions.switches_off(group.stream());
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    if is_item {
                        self.edits.push(Edit::replace(group.span().byte_range(), "{}"));
                    }
                    self.empty_dead_braces(group.stream(), conditions);
                    is_off = false;
                    is_item = false;
                }
                TokenTree::Group(group) => self.empty_dead_braces(group.stream(), conditions),
                end if is_mark(end, ';') || (!is_item && is_mark(end, ',')) => {
                    is_off = false;
                    is_item = false;
                }
                _ => {}
            }
            follows_hash = is_mark(&token, '#');
        }
    }
}

impl Visit<'_> for Remover<'_> {
    fn visit_file(&mut self, file: &syn::File) {
        if file.attrs.iter().any(|it| self.conditions.switches_off(it.meta.to_token_stream())) {
            self.edits.extend(file.items.iter().map(|item| Edit::remove(item.span().byte_range())));
        }
        visit::visit_file(self, file);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if !attribute.path().is_ident("cfg") && !attribute.path().is_ident("cfg_attr") {
            return;
        }
        let written: Vec<_> = attribute.meta.to_token_stream().into_iter().collect();
        let effects = self.conditions.effect_of(&written);
        if effects.is_empty() {
            self.edits.push(without_attribute(attribute, self.text));
        } else if bytes_of(&effects[0]) != bytes_of(&written) {
            let range = attribute.span().byte_range();
            let opening = &self.text[range.start..bytes_of(&written).start];
            let each = effects.iter().map(|it| format!("{opening}{}]", &self.text[bytes_of(it)]));
            self.edits.push(Edit::replace(range, each.collect::<Vec<_>>().join(" ")));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.empty_dead_braces(call.tokens.clone(), self.conditions);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        // In an exported macro, a condition on a feature may be about the caller's features.
        if has_attribute(&item.attrs, "macro_export") {
            let of_any_caller = Conditions { set: Vec::new(), is_off: |name| name == "test" };
            self.empty_dead_braces(item.mac.tokens.clone(), &of_any_caller);
            for attribute in &item.attrs {
                self.visit_attribute(attribute);
            }
        } else {
            visit::visit_item_macro(self, item);
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        if self.keeps(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if self.keeps(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        if self.keeps(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
    }
}
