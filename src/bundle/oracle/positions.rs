//! Keeps line and column numbers out of the code that the oracle compares.
//!
//! Pruning moves lines, so `line!()` has one value in the bundle and another in the unpruned
//! program. That difference does not mean that anything was lost.

use crate::bundle::text::{Edit, Text};
use crate::tokens::{for_each_token, is_punct, is_word, matches_anywhere, start_of_path};
use anyhow::Result;
use proc_macro2::TokenTree;

/// A macro that does what `dbg!` does, but prints no position.
const DBG_WITHOUT_POSITION: &str = "
macro_rules! __dbg {
    ($($value:expr),* $(,)?) => { ($(match $value { it => { ::std::eprintln!(\"{:#?}\", &it); it } }),*) };
}
use __dbg;
";

/// Replaces each `line!()` and `column!()` in `text` with 0, and each `dbg!` with a macro that
/// prints no position. That macro is defined at the end, so that all lines keep their numbers.
pub fn hide(text: &Text) -> Result<Text> {
    if !["line!", "column!", "dbg!"].iter().any(|name| text.contains(name)) {
        return Ok(text.clone());
    }
    let tokens = text.tokens()?;
    // A `dbg` without a `!` after it shows that the program defines or imports a `dbg` of its own.
    let has_own_dbg = matches_anywhere(tokens.clone(), |rest| {
        is_word(&rest[0], "dbg") && !rest.get(1).is_some_and(|next| is_punct(next, '!'))
    });
    let mut edits = vec![Edit::insert(text.len(), DBG_WITHOUT_POSITION)];
    for_each_token(tokens, &mut |before, rest| {
        let [name, bang, TokenTree::Group(arguments), ..] = rest else { return };
        if !is_punct(bang, '!') {
            return;
        }
        let path = start_of_path(before, name)..name.span().byte_range().end;
        if (is_word(name, "line") || is_word(name, "column")) && arguments.stream().is_empty() {
            edits.push(Edit::replace(path.start..arguments.span().byte_range().end, "0u32"));
        } else if is_word(name, "dbg") {
            let is_std_dbg = !has_own_dbg || text[path.clone()].contains("std::");
            if is_std_dbg {
                edits.push(Edit::replace(path, "crate::__dbg"));
            }
        }
    });
    Ok(text.edited(edits))
}
