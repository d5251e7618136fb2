//! Removes *dead code*: tests, and whatever is under a `cfg` that is known to be false.

use super::Conditions;
use crate::bundle::text::{Edit, Text};
use crate::tokens::{byte_range_of, has_attribute, is_punct};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

impl Conditions {
    /// Removes the items and statements of `text` that are switched off. A true `#[cfg]` is removed
    /// too, and a `#[cfg_attr]` with a known value is replaced with what it amounts to.
    pub fn remove_dead_code(&self, text: &Text) -> Result<Text> {
        if !text.contains("cfg") && !text.contains("test") {
            return Ok(text.clone());
        }
        let mut remover = DeadCodeRemover { conditions: self, text, edits: Vec::new() };
        remover.visit_file(&text.syntax()?);
        Ok(text.edited(remover.edits))
    }

    /// Whether one of the attributes that `code` starts with switches it off.
    pub fn is_switched_off(&self, code: TokenStream) -> bool {
        let mut tokens = code.into_iter();
        while let Some(hash) = tokens.next()
            && is_punct(&hash, '#')
            && let Some(TokenTree::Group(attribute)) = tokens.next()
        {
            if self.switches_off(attribute.stream()) {
                return true;
            }
        }
        false
    }
}

/// The edit that removes an attribute and the white space after it. Unlike [`Edit::remove`], it
/// keeps the comments above, which are about the code that stays.
pub fn remove_attribute(attribute: &syn::Attribute, text: &str) -> Edit {
    let range = attribute.span().byte_range();
    let start_of_next_token = text.len() - text[range.end..].trim_start().len();
    Edit::replace(range.start..start_of_next_token, "")
}

struct DeadCodeRemover<'a> {
    conditions: &'a Conditions,
    text: &'a str,
    edits: Vec<Edit>,
}

impl DeadCodeRemover<'_> {
    /// Removes `code` if it is switched off, and returns whether it did.
    fn remove_if_dead(&mut self, code: &impl ToTokens) -> bool {
        let is_dead = self.conditions.is_switched_off(code.to_token_stream());
        if is_dead {
            self.edits.push(Edit::remove(code.span().byte_range()));
        }
        is_dead
    }

    /// Empties the dead functions, modules and `impl`s in a macro's rules or arguments, so that
    /// `#[test] fn a() { ... }` becomes `#[test] fn a() {}`. This removes the tests that many
    /// macros write.
    ///
    /// Removing the whole item would not be safe. Among a macro's tokens it is not certain where an
    /// item ends, and a rule may need to match the item's tokens.
    fn empty_dead_items(&mut self, stream: TokenStream, conditions: &Conditions) {
        // Whether an attribute has switched off the code that is being read.
        let mut is_off = false;
        // Whether that code has turned out to be an item, whose body the next braces hold.
        let mut is_dead_item = false;
        let mut follows_hash = false;
        for token in stream {
            match &token {
                TokenTree::Ident(word)
                    if is_off && (word == "fn" || word == "mod" || word == "impl") =>
                {
                    is_dead_item = true;
                }
                TokenTree::Group(attribute) if follows_hash => {
                    is_off = is_off || conditions.switches_off(attribute.stream());
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    if is_dead_item {
                        self.edits.push(Edit::replace(group.span().byte_range(), "{}"));
                    }
                    self.empty_dead_items(group.stream(), conditions);
                    is_off = false;
                    is_dead_item = false;
                }
                TokenTree::Group(group) => self.empty_dead_items(group.stream(), conditions),
                // A comma ends a field or a variant, but not an item such as `impl<A, B> C {}`.
                end if is_punct(end, ';') || (!is_dead_item && is_punct(end, ',')) => {
                    is_off = false;
                    is_dead_item = false;
                }
                _ => {}
            }
            follows_hash = is_punct(&token, '#');
        }
    }
}

impl Visit<'_> for DeadCodeRemover<'_> {
    fn visit_file(&mut self, file: &syn::File) {
        // A false `#![cfg(...)]` at the top switches off the whole file.
        let mut attributes = file.attrs.iter().map(|attribute| attribute.meta.to_token_stream());
        if attributes.any(|attribute| self.conditions.switches_off(attribute)) {
            for item in &file.items {
                self.edits.push(Edit::remove(item.span().byte_range()));
            }
        }
        visit::visit_file(self, file);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if !attribute.path().is_ident("cfg") && !attribute.path().is_ident("cfg_attr") {
            return;
        }
        let written: Vec<_> = attribute.meta.to_token_stream().into_iter().collect();
        let simplified = self.conditions.simplify_attribute(&written);
        if simplified.is_empty() {
            self.edits.push(remove_attribute(attribute, self.text));
        } else if byte_range_of(&simplified[0]) != byte_range_of(&written) {
            // A true `#[cfg_attr(a, inline, cold)]` becomes `#[inline] #[cold]`.
            let range = attribute.span().byte_range();
            // This is `#[` or `#![`.
            let opening = &self.text[range.start..byte_range_of(&written).start];
            let replacements: Vec<String> = simplified
                .iter()
                .map(|tokens| format!("{opening}{}]", &self.text[byte_range_of(tokens)]))
                .collect();
            self.edits.push(Edit::replace(range, replacements.join(" ")));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.empty_dead_items(call.tokens.clone(), self.conditions);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        // A condition in an exported macro is decided by the crate that calls it, whose features
        // may differ. Only `test` is off for every caller.
        if has_attribute(&item.attrs, "macro_export") {
            let of_any_caller =
                Conditions { flags: Vec::new(), is_known_off: |name| name == "test" };
            self.empty_dead_items(item.mac.tokens.clone(), &of_any_caller);
            for attribute in &item.attrs {
                self.visit_attribute(attribute);
            }
        } else {
            visit::visit_item_macro(self, item);
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        if !self.remove_if_dead(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if !self.remove_if_dead(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        if !self.remove_if_dead(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if !self.remove_if_dead(statement) {
            visit::visit_stmt(self, statement);
        }
    }
}
