//! Small questions about Rust tokens.

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use std::ops::Range;
use syn::ext::IdentExt;

/// Calls `visit` with the tokens before and from each place, in every bracket.
pub fn at_every_token(stream: TokenStream, visit: &mut impl FnMut(&[TokenTree], &[TokenTree])) {
    let tokens: Vec<_> = stream.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        visit(&tokens[..at], &tokens[at..]);
        if let TokenTree::Group(group) = token {
            at_every_token(group.stream(), visit);
        }
    }
}

pub fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

/// Whether `tokens` start with `::`.
pub fn is_path_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_mark(second, ':'))
}

/// Whether it is a keyword that neither starts a path nor ends an expression.
pub fn is_keyword(word: &Ident) -> bool {
    #[rustfmt::skip]
    const KEYWORDS: [&str; 31] = [
        "as", "async", "break", "const", "continue", "dyn", "else", "enum", "extern", "fn", "for", "if", "impl", "in",
        "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return", "static", "struct",
        "trait", "type", "unsafe", "use", "where", "while",
    ];
    KEYWORDS.binary_search(&word.to_string().as_str()).is_ok()
}

/// From the first token to the last, of which there must be one.
pub fn bytes_of(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}

/// The names in `stream`, in every bracket.
pub fn names_in(stream: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    at_every_token(stream, &mut |_, rest| match &rest[0] {
        TokenTree::Ident(name) if !is_keyword(name) => names.push(name.unraw().to_string()),
        _ => {}
    });
    names.sort();
    names.dedup();
    names
}

/// The parts of `stream` between its commas. A comma at the end adds none.
pub fn split_at_commas(stream: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = stream.into_iter().collect();
    let parts = tokens.split(|token| is_mark(token, ','));
    parts.filter(|part| !part.is_empty()).map(<[TokenTree]>::to_vec).collect()
}

/// The first byte of the path that ends in `name`, such as `::std::env` or `$crate::env`.
pub fn start_of_path(mut before: &[TokenTree], name: &TokenTree) -> usize {
    let mut first = name;
    while let [outer @ .., colon, _] = before
        && is_path_separator(&before[outer.len()..])
    {
        (before, first) = match outer {
            [rest @ .., dollar, TokenTree::Ident(_)] if is_mark(dollar, '$') => (rest, dollar),
            [rest @ .., segment @ TokenTree::Ident(word)] if !is_keyword(word) => (rest, segment),
            _ => (&[][..], colon),
        };
    }
    first.span().byte_range().start
}

pub fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}
