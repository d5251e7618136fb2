//! Keeps the numbers of lines and columns out of the code that is compared.
//!
//! Pruning moves every line, so `line!()` has another value in the unpruned program. That is no
//! sign that anything was lost.

use crate::bundle::text::{Edit, Text};
use crate::tokens::{at_every_token, is_mark, is_word, start_of_path};
use anyhow::Result;
use proc_macro2::TokenTree;

/// It does what `dbg!` does, but prints no position.
const PLAIN_DBG: &str = "
macro_rules! __dbg {
    ($($value:expr),* $(,)?) => { ($(match $value { it => { ::std::eprintln!(\"{:#?}\", &it); it } }),*) };
}
use __dbg;
";

/// `text` with a constant for each `line!()` and `column!()`, and our own `dbg!`. All lines stay
/// where they are.
pub fn hidden(text: &Text) -> Result<Text> {
    if !["line!", "column!", "dbg!"].iter().any(|name| text.contains(name)) {
        return Ok(text.clone());
    }
    let tokens = text.tokens()?;
    // A program that defines or imports a `dbg` of its own means that one, unless it says `std::`.
    let mut has_own_dbg = false;
    at_every_token(tokens.clone(), &mut |_, rest| {
        has_own_dbg |= is_word(&rest[0], "dbg") && !rest.get(1).is_some_and(|it| is_mark(it, '!'));
    });
    let mut edits = vec![Edit::insert(text.len(), PLAIN_DBG)];
    at_every_token(tokens, &mut |before, rest| {
        let [name, bang, TokenTree::Group(arguments), ..] = rest else { return };
        if !is_mark(bang, '!') {
            return;
        }
        let path = start_of_path(before, name)..name.span().byte_range().end;
        if (is_word(name, "line") || is_word(name, "column")) && arguments.stream().is_empty() {
            edits.push(Edit::replace(path.start..arguments.span().byte_range().end, "0u32"));
        } else if is_word(name, "dbg") && (!has_own_dbg || text[path.clone()].contains("std::")) {
            edits.push(Edit::replace(path, "crate::__dbg"));
        }
    });
    Ok(text.edited(edits))
}
