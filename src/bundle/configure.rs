//! Stage 2: settles, in one file, what would otherwise need cargo, a procedural macro or another file.

mod conditions;
mod editions;
mod macros;

use super::sources::{Edit, File};
use crate::tokens::at_every_token;
use proc_macro2::TokenStream;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose<'a> {
    Library,
    Solution { problem: &'a str, mode: &'a str },
}

/// Parses `file` and adds to its edits. The syntax lacks whatever those edits remove.
pub fn configure(file: &mut File, features: &[String], purpose: Purpose) -> syn::Result<syn::File> {
    if let Purpose::Solution { problem, mode } = purpose {
        macros::fix_mode(file, problem, mode)?;
    }
    let tokens: TokenStream = file.text.parse()?;
    let mut syntax: syn::File = syn::parse2(tokens.clone())?;
    at_every_token(tokens, &mut |before, rest| {
        file.edits.extend(conditions::settle(before, rest, features, &file.text));
        file.edits.extend(macros::settle_built_in(before, rest, &file.path));
        file.edits.extend(editions::make_portable(before, rest));
    });
    conditions::Remover { features, edits: &mut file.edits }.visit_file_mut(&mut syntax);
    macros::Expander { text: &file.text, edits: &mut file.edits }.visit_file_mut(&mut syntax);
    if purpose == Purpose::Library {
        editions::ImplicitBorrow(&mut file.edits).visit_file_mut(&mut syntax);
    }

    // A solution's `#![forbid(unsafe_code)]` would now bind the libraries too.
    let is_strict =
        |lint: &&syn::Attribute| lint.path().is_ident("deny") || lint.path().is_ident("forbid");
    file.edits.extend(
        syntax.attrs.iter().filter(is_strict).map(|lint| without_attribute(lint, &file.text)),
    );
    Ok(syntax)
}

pub fn without_attribute(attribute: &syn::Attribute, text: &str) -> Edit {
    erase(attribute.span().byte_range(), text)
}

/// Takes out `range` and the white space after it.
fn erase(range: std::ops::Range<usize>, text: &str) -> Edit {
    Edit::replace(range.start..text.len() - text[range.end..].trim_start().len(), "")
}
