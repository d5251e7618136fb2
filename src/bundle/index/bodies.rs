//! Decides whether a function's body can be replaced by `{panic!()}` without affecting any code
//! that does not run it.

use crate::tokens::{is_punct, is_word, matches_anywhere};
use proc_macro2::{Delimiter, Group, TokenTree};

/// The number of tokens in the signature that `tokens` start with, and the body after it.
/// `tokens` start at `fn`, and `before` are the tokens in front of that.
///
/// The result is `None` if the function has no body, or one that other code depends on:
///
/// - The body of a `const fn` may run at compile time.
/// - The body of an `async fn`, or of a function that returns `impl Trait`, determines its type.
/// - An `impl` inside a body applies to the whole program.
pub fn replaceable_body<'a>(
    before: &[TokenTree],
    tokens: &'a [TokenTree],
) -> Option<(usize, &'a Group)> {
    let signature_length = tokens.iter().position(ends_item)?;
    let TokenTree::Group(body) = &tokens[signature_length] else { return None };

    // These braces are not the body, but a const argument, as in `-> Array<{ N + 1 }>`.
    let next = tokens.get(signature_length + 1);
    if next.is_some_and(|token| is_punct(token, ',') || is_punct(token, '>')) {
        return None;
    }
    let mut qualifiers = before.iter().rev().take_while(|token| !ends_item(token));
    if qualifiers.any(|token| is_word(token, "const") || is_word(token, "async")) {
        return None;
    }
    // An `impl Trait` among the parameters does no harm, so the search starts after them.
    let parameters = tokens.iter().position(|token| is_group(token, Delimiter::Parenthesis))?;
    if contains_impl(tokens.get(parameters + 1..=signature_length)?) {
        return None;
    }
    Some((signature_length, body))
}

fn ends_item(token: &TokenTree) -> bool {
    is_punct(token, ';') || is_group(token, Delimiter::Brace)
}

fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

fn contains_impl(tokens: &[TokenTree]) -> bool {
    matches_anywhere(tokens.iter().cloned().collect(), |rest| is_word(&rest[0], "impl"))
}
