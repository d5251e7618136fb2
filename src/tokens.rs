//! Helpers for searching Rust source as tokens.
//!
//! The rules and arguments of macros have no syntax tree, so code that must look into them matches
//! slices of tokens instead. In `proc_macro2`, a pair of brackets and all that is between them is
//! one token, a *group*, and each punctuation character is a token of its own. So `f::g(1, 2)` has
//! five tokens: `f`, `:`, `:`, `g` and `(1, 2)`.

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use std::ops::Range;
use syn::ext::IdentExt;

/// Calls `visit(before, rest)` for each token in source order, including the tokens inside groups.
///
/// `rest` starts with that token, so it is never empty, and `before` has the tokens that precede
/// it. Both stop at the brackets around the token. For the `y` of `f(x, y)`, `before` is `x ,` and
/// `rest` is `y`.
pub fn for_each_token(stream: TokenStream, visit: &mut impl FnMut(&[TokenTree], &[TokenTree])) {
    let tokens: Vec<_> = stream.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[..index], &tokens[index..]);
        if let TokenTree::Group(group) = token {
            for_each_token(group.stream(), visit);
        }
    }
}

/// Whether `is_match` accepts the tokens from some place on, at any depth. Its argument is the
/// `rest` of [`for_each_token`].
pub fn matches_anywhere(stream: TokenStream, is_match: impl Fn(&[TokenTree]) -> bool) -> bool {
    let mut is_found = false;
    for_each_token(stream, &mut |_, rest| {
        if is_match(rest) {
            is_found = true;
        }
    });
    is_found
}

/// Whether `token` is this punctuation character.
pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether `token` is this identifier or keyword.
pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

/// Whether `tokens` start with `::`.
pub fn is_path_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(second, ':'))
}

/// Whether `word` is a keyword. Keywords that can start a path or end an expression, such as
/// `crate`, `self`, `true` and `await`, do not count, because they stand where names do.
pub fn is_keyword(word: &Ident) -> bool {
    // In alphabetical order, for the binary search.
    #[rustfmt::skip]
    const KEYWORDS: [&str; 31] = [
        "as", "async", "break", "const", "continue", "dyn", "else", "enum", "extern", "fn", "for",
        "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return",
        "static", "struct", "trait", "type", "unsafe", "use", "where", "while",
    ];
    KEYWORDS.binary_search(&word.to_string().as_str()).is_ok()
}

/// The bytes of the source from the start of the first token to the end of the last.
///
/// # Panics
///
/// If `tokens` is empty.
pub fn byte_range_of(tokens: &[TokenTree]) -> Range<usize> {
    let first = &tokens[0];
    let last = &tokens[tokens.len() - 1];
    first.span().byte_range().start..last.span().byte_range().end
}

/// The identifiers in `stream` at any depth, sorted, without repeats and without `r#`.
pub fn names_in(stream: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    for_each_token(stream, &mut |_, rest| {
        if let TokenTree::Ident(name) = &rest[0]
            && !is_keyword(name)
        {
            names.push(name.unraw().to_string());
        }
    });
    names.sort();
    names.dedup();
    names
}

/// Splits `stream` at the commas that are outside any group. Empty parts are left out, so a
/// trailing comma adds none.
pub fn split_at_commas(stream: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = stream.into_iter().collect();
    let parts = tokens.split(|token| is_punct(token, ','));
    parts.filter(|part| !part.is_empty()).map(<[TokenTree]>::to_vec).collect()
}

/// The offset of the first byte of the path that ends in `name`, such as `::std::env` or
/// `$crate::env`. `before` has the tokens that precede `name`.
pub fn start_of_path(mut before: &[TokenTree], name: &TokenTree) -> usize {
    let mut first = name;
    // Each round steps back over one `::` and the segment before it.
    while let [earlier @ .., colon, _] = before
        && is_path_separator(&before[earlier.len()..])
    {
        match earlier {
            [rest @ .., dollar, TokenTree::Ident(_)] if is_punct(dollar, '$') => {
                first = dollar;
                before = rest;
            }
            [rest @ .., segment @ TokenTree::Ident(word)] if !is_keyword(word) => {
                first = segment;
                before = rest;
            }
            // No segment precedes this `::`, so the path starts with it.
            _ => return colon.span().byte_range().start,
        }
    }
    first.span().byte_range().start
}

pub fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}
