//! Matches a macro's arguments against the left side of a rule.

use crate::tokens::is_mark;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};

pub enum Piece {
    Token(TokenTree),
    Group(Delimiter, Vec<Piece>),
    /// `$name:kind`.
    Fragment {
        name: String,
        kind: String,
    },
    /// `$(...),*`.
    Repeat {
        pieces: Vec<Piece>,
        separator: Vec<TokenTree>,
        operator: char,
    },
}

#[derive(Clone)]
pub enum Binding {
    One(TokenStream),
    /// One for each round of a repetition.
    Many(Vec<Binding>),
}

pub type Bindings = HashMap<String, Binding>;

pub fn parse(stream: TokenStream) -> Vec<Piece> {
    let tokens: Vec<_> = stream.into_iter().collect();
    let (mut pieces, mut rest) = (Vec::new(), &tokens[..]);
    while let [token, after @ ..] = rest {
        let (piece, after) = match (token, after) {
            (dollar, [TokenTree::Ident(name), _, TokenTree::Ident(kind), after @ ..])
                if is_mark(dollar, '$') =>
            {
                (Piece::Fragment { name: name.unraw().to_string(), kind: kind.to_string() }, after)
            }
            (dollar, [TokenTree::Group(group), after @ ..]) if is_mark(dollar, '$') => {
                let (separator, operator, after) = repetition(after);
                (
                    Piece::Repeat {
                        pieces: parse(group.stream()),
                        separator: separator.to_vec(),
                        operator,
                    },
                    after,
                )
            }
            (TokenTree::Group(group), _) => {
                (Piece::Group(group.delimiter(), parse(group.stream())), after)
            }
            _ => (Piece::Token(token.clone()), after),
        };
        pieces.push(piece);
        rest = after;
    }
    pieces
}

/// Splits what follows `$(...)` into the separator, the operator and the rest.
pub fn repetition(tokens: &[TokenTree]) -> (&[TokenTree], char, &[TokenTree]) {
    let operator = |at: usize| {
        ['*', '+', '?']
            .into_iter()
            .find(|&it| tokens.get(at).is_some_and(|token| is_mark(token, it)))
    };
    // In `$(...)+*` the plus is the separator.
    let first = usize::from(operator(0).is_some() && operator(1).is_some());
    let found = (first..4)
        .find_map(|at| Some((&tokens[..at.min(tokens.len())], operator(at)?, &tokens[at + 1..])));
    found.unwrap_or((&[], '?', tokens))
}

pub fn bind(pieces: &[Piece], arguments: TokenStream) -> Option<Bindings> {
    (|input: ParseStream| take_all(pieces, input)).parse2(arguments).ok()
}

fn take_all(pieces: &[Piece], input: ParseStream) -> syn::Result<Bindings> {
    let mut bindings = Bindings::new();
    for (at, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Token(token) => take_token(token, input)?,
            Piece::Group(delimiter, inside) => {
                let found = match input.parse()? {
                    TokenTree::Group(group) if group.delimiter() == *delimiter => {
                        bind(inside, group.stream())
                    }
                    _ => None,
                };
                bindings.extend(found.ok_or_else(|| input.error("another group"))?);
            }
            Piece::Fragment { name, kind } => {
                bindings.insert(name.clone(), Binding::One(take_fragment(kind, input)?));
            }
            Piece::Repeat { pieces: repeated, separator, operator } => {
                let mut rounds = Vec::new();
                while !input.is_empty() && (*operator != '?' || rounds.is_empty()) {
                    let ahead = input.fork();
                    let separator = if rounds.is_empty() { &[] } else { &separator[..] };
                    let round = separator
                        .iter()
                        .try_for_each(|token| take_token(token, &ahead))
                        .and_then(|()| take_all(repeated, &ahead));
                    let Some(round) = round.ok().filter(|_| ahead.cursor() != input.cursor())
                    else {
                        break;
                    };
                    input.advance_to(&ahead);
                    rounds.push(round);
                }
                if *operator == '+' && rounds.is_empty() {
                    return Err(input.error("one at least"));
                }
                for name in names(&pieces[at..=at]) {
                    let each = rounds.iter_mut().filter_map(|round| round.remove(name)).collect();
                    bindings.insert(name.clone(), Binding::Many(each));
                }
            }
        }
    }
    Ok(bindings)
}

fn names(pieces: &[Piece]) -> Vec<&String> {
    let of = |piece| match piece {
        &Piece::Token(_) => Vec::new(),
        Piece::Fragment { name, .. } => vec![name],
        Piece::Group(_, pieces) | Piece::Repeat { pieces, .. } => names(pieces),
    };
    pieces.iter().flat_map(of).collect()
}

fn take_token(wanted: &TokenTree, input: ParseStream) -> syn::Result<()> {
    let found: TokenTree = input.parse()?;
    let is_same = !matches!(found, TokenTree::Group(_)) && found.to_string() == wanted.to_string();
    if is_same { Ok(()) } else { Err(input.error("another token")) }
}

fn take_fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    fn take<T: Parse + ToTokens>(input: ParseStream) -> syn::Result<TokenStream> {
        Ok(input.parse::<T>()?.into_token_stream())
    }
    // A fragment that is passed on to another macro is one token there.
    let whole = |tokens: TokenStream, delimiter| match tokens.clone().into_iter().count() {
        1 => tokens,
        _ => Group::new(delimiter, tokens).into_token_stream(),
    };
    Ok(match kind {
        "ident" => syn::Ident::parse_any(input)?.into_token_stream(),
        "expr" | "expr_2021" => whole(take::<syn::Expr>(input)?, Delimiter::Parenthesis),
        "ty" => whole(take::<syn::Type>(input)?, Delimiter::None),
        "pat" => syn::Pat::parse_multi_with_leading_vert(input)?.into_token_stream(),
        "pat_param" => syn::Pat::parse_single(input)?.into_token_stream(),
        "path" => take::<syn::Path>(input)?,
        "block" => take::<syn::Block>(input)?,
        "item" => take::<syn::Item>(input)?,
        "lifetime" => take::<syn::Lifetime>(input)?,
        "literal" => take::<syn::Lit>(input)?,
        "meta" => take::<syn::Meta>(input)?,
        "stmt" => take::<syn::Expr>(input)?,
        "vis" => take::<syn::Visibility>(input)?,
        _ => take_tree(input)?,
    })
}

/// To the compiler `'a` and `+=` are one token each.
fn take_tree(input: ParseStream) -> syn::Result<TokenStream> {
    const LONG: &str =
        ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <<= >>= .. ..= ...";
    let mut tokens: Vec<TokenTree> = vec![input.parse()?];
    let mut text = String::new();
    while let Some(TokenTree::Punct(last)) = tokens.last()
        && last.spacing() == Spacing::Joint
        && let Some((next, _)) = input.cursor().token_tree()
    {
        text.push(last.as_char());
        if text != "'" && !LONG.split(' ').any(|mark| mark == format!("{text}{next}")) {
            break;
        }
        tokens.push(input.parse()?);
    }
    Ok(tokens.into_iter().collect())
}
