//! Finds the `modes!` call in a solution's source.

use proc_macro2::{TokenStream, TokenTree};

/// It reads tokens, not syntax, so that most faults in a solution are left to its compiler.
pub fn find(source: TokenStream) -> Option<Vec<String>> {
    let tokens: Vec<_> = source.into_iter().collect();
    let body = tokens.windows(3).find_map(|call| match call {
        [TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(body)]
            if name == "modes" =>
        {
            Some(body)
        }
        _ => None,
    })?;
    let literals = body.stream().into_iter().filter(|token| matches!(token, TokenTree::Literal(_)));
    let names: Vec<_> =
        literals.map(|name| name.to_string().trim_matches('"').to_owned()).collect();
    (!names.is_empty()).then_some(names)
}
