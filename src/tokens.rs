//! Small questions about Rust tokens.

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};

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
