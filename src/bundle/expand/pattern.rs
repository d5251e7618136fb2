//! Matches the arguments of a macro call against the pattern of a rule, which is its left side.
//!
//! For example, the pattern `$name:ident = $($value:expr),*` matches `a = 1, 2`. It *binds* the
//! variable `name` to `a`, and `value` to `1` in the first round of the repetition and to `2` in
//! the second.

use crate::tokens::is_punct;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};

/// The operators of several characters, separated by spaces.
const LONG_OPERATORS: &str =
    ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <<= >>= .. ..= ...";

/// The length of the longest of the [`LONG_OPERATORS`].
const MAX_OPERATOR_LENGTH: usize = 3;

/// One element of a pattern.
pub enum Element {
    /// A token that the arguments must have as it is.
    Token(TokenTree),
    /// Brackets, and the pattern inside them.
    Group(Delimiter, Vec<Element>),
    /// `$name:kind`, such as `$value:expr`.
    Variable {
        name: String,
        kind: String,
    },
    Repetition(Repetition),
}

/// A repeated part of a pattern, such as `$($value:expr),*`.
pub struct Repetition {
    body: Vec<Element>,
    separator: Vec<TokenTree>,
    /// `*`, `+` or `?`.
    operator: char,
}

/// What a variable has matched.
#[derive(Clone)]
pub enum Binding {
    Single(TokenStream),
    /// A variable inside a repetition has one binding for each round.
    Repeated(Vec<Binding>),
}

/// The bindings of variables, by their names without the `$`.
pub type Bindings = HashMap<String, Binding>;

/// Reads a pattern.
pub fn parse(stream: TokenStream) -> Vec<Element> {
    let tokens: Vec<_> = stream.into_iter().collect();
    let mut elements = Vec::new();
    let mut rest = &tokens[..];
    loop {
        match rest {
            [dollar, TokenTree::Ident(name), _colon, TokenTree::Ident(kind), after @ ..]
                if is_punct(dollar, '$') =>
            {
                let name = name.unraw().to_string();
                elements.push(Element::Variable { name, kind: kind.to_string() });
                rest = after;
            }
            [dollar, TokenTree::Group(body), after @ ..] if is_punct(dollar, '$') => {
                let suffix = RepetitionSuffix::parse(after);
                elements.push(Element::Repetition(Repetition {
                    body: parse(body.stream()),
                    separator: suffix.separator.to_vec(),
                    operator: suffix.operator,
                }));
                rest = suffix.rest;
            }
            [TokenTree::Group(group), after @ ..] => {
                elements.push(Element::Group(group.delimiter(), parse(group.stream())));
                rest = after;
            }
            [token, after @ ..] => {
                elements.push(Element::Token(token.clone()));
                rest = after;
            }
            [] => return elements,
        }
    }
}

/// What follows the `$(...)` of a repetition, in a pattern or in a template.
pub struct RepetitionSuffix<'a> {
    /// What stands between two rounds. It may be nothing, or several characters such as `=>`.
    pub separator: &'a [TokenTree],
    /// `*`, `+` or `?`.
    pub operator: char,
    /// The tokens after the operator.
    pub rest: &'a [TokenTree],
}

impl<'a> RepetitionSuffix<'a> {
    /// Reads the suffix at the start of `tokens`. If there is none, the operator is taken to be
    /// `?`.
    pub fn parse(tokens: &'a [TokenTree]) -> Self {
        let operator_at = |index: usize| {
            let token = tokens.get(index)?;
            ['*', '+', '?'].into_iter().find(|&operator| is_punct(token, operator))
        };
        // In `$(...)+*`, the plus is the separator.
        let min_length = if operator_at(0).is_some() && operator_at(1).is_some() { 1 } else { 0 };
        for length in min_length..=MAX_OPERATOR_LENGTH {
            if let Some(operator) = operator_at(length) {
                return Self {
                    separator: &tokens[..length],
                    operator,
                    rest: &tokens[length + 1..],
                };
            }
        }
        Self { separator: &[], operator: '?', rest: tokens }
    }
}

/// The bindings of the pattern's variables, if `pattern` matches the whole of `arguments`.
pub fn bind(pattern: &[Element], arguments: TokenStream) -> Option<Bindings> {
    let parser = |input: ParseStream| match_elements(pattern, input);
    parser.parse2(arguments).ok()
}

/// Consumes the tokens at the start of `input` that `pattern` matches. An error, here and in the
/// functions below, only means that there is no match. Its message is never shown.
fn match_elements(pattern: &[Element], input: ParseStream) -> syn::Result<Bindings> {
    let mut bindings = Bindings::new();
    for element in pattern {
        match element {
            Element::Token(token) => match_token(token, input)?,
            Element::Group(delimiter, inside) => {
                bindings.extend(match_group(*delimiter, inside, input)?);
            }
            Element::Variable { name, kind } => {
                bindings.insert(name.clone(), Binding::Single(match_fragment(kind, input)?));
            }
            Element::Repetition(repetition) => bindings.extend(repetition.match_rounds(input)?),
        }
    }
    Ok(bindings)
}

fn match_token(expected: &TokenTree, input: ParseStream) -> syn::Result<()> {
    let token: TokenTree = input.parse()?;
    if matches!(token, TokenTree::Group(_)) || token.to_string() != expected.to_string() {
        return Err(input.error("expected another token"));
    }
    Ok(())
}

fn match_group(
    delimiter: Delimiter,
    inside: &[Element],
    input: ParseStream,
) -> syn::Result<Bindings> {
    if let TokenTree::Group(group) = input.parse()?
        && group.delimiter() == delimiter
        && let Some(bindings) = bind(inside, group.stream())
    {
        return Ok(bindings);
    }
    Err(input.error("expected another group"))
}

impl Repetition {
    /// Consumes as many rounds as match.
    fn match_rounds(&self, input: ParseStream) -> syn::Result<Bindings> {
        let mut rounds = Vec::new();
        while !input.is_empty() {
            // A round is tried on a copy of the input, so that a failed one consumes nothing.
            let attempt = input.fork();
            let separator = if rounds.is_empty() { &[] } else { &self.separator[..] };
            let Ok(round) = self.match_round(separator, &attempt) else { break };
            // A round that matches no tokens would repeat forever.
            if attempt.cursor() == input.cursor() {
                break;
            }
            input.advance_to(&attempt);
            rounds.push(round);
            if self.operator == '?' {
                break;
            }
        }
        if self.operator == '+' && rounds.is_empty() {
            return Err(input.error("expected at least one round"));
        }
        // The names come from the pattern, because each needs a binding even if there is no round.
        let mut bindings = Bindings::new();
        for name in variable_names(&self.body) {
            let per_round = rounds.iter_mut().filter_map(|round| round.remove(name)).collect();
            bindings.insert(name.to_owned(), Binding::Repeated(per_round));
        }
        Ok(bindings)
    }

    fn match_round(&self, separator: &[TokenTree], input: ParseStream) -> syn::Result<Bindings> {
        for token in separator {
            match_token(token, input)?;
        }
        match_elements(&self.body, input)
    }
}

/// The names of the variables in `pattern`, at any depth.
fn variable_names(pattern: &[Element]) -> Vec<&str> {
    let mut names = Vec::new();
    for element in pattern {
        match element {
            Element::Token(_) => {}
            Element::Variable { name, .. } => names.push(name.as_str()),
            Element::Group(_, inside) => names.extend(variable_names(inside)),
            Element::Repetition(repetition) => names.extend(variable_names(&repetition.body)),
        }
    }
    names
}

/// Consumes the *fragment* of code that a variable of this `kind` matches, such as one expression
/// for `expr`.
fn match_fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    Ok(match kind {
        "ident" => syn::Ident::parse_any(input)?.into_token_stream(),
        "expr" | "expr_2021" => {
            as_one_token(tokens_of::<syn::Expr>(input)?, Delimiter::Parenthesis)
        }
        "ty" => as_one_token(tokens_of::<syn::Type>(input)?, Delimiter::None),
        "pat" => syn::Pat::parse_multi_with_leading_vert(input)?.into_token_stream(),
        "pat_param" => syn::Pat::parse_single(input)?.into_token_stream(),
        "path" => tokens_of::<syn::Path>(input)?,
        "block" => tokens_of::<syn::Block>(input)?,
        "item" => tokens_of::<syn::Item>(input)?,
        "lifetime" => tokens_of::<syn::Lifetime>(input)?,
        "literal" => tokens_of::<syn::Lit>(input)?,
        "meta" => tokens_of::<syn::Meta>(input)?,
        "stmt" => tokens_of::<syn::Expr>(input)?,
        "vis" => tokens_of::<syn::Visibility>(input)?,
        _ => match_token_tree(input)?,
    })
}

/// Consumes one `T`, and returns its tokens.
fn tokens_of<T: Parse + ToTokens>(input: ParseStream) -> syn::Result<TokenStream> {
    Ok(input.parse::<T>()?.into_token_stream())
}

/// Wraps a fragment of several tokens in a group. The compiler treats a fragment as one token when
/// it is passed on to another macro.
fn as_one_token(fragment: TokenStream, delimiter: Delimiter) -> TokenStream {
    if fragment.clone().into_iter().count() == 1 {
        fragment
    } else {
        Group::new(delimiter, fragment).into_token_stream()
    }
}

/// Consumes what a `tt` variable matches, which is one of the compiler's tokens. To the compiler
/// `'a` and `+=` are one token each, but `proc_macro2` splits them in two.
fn match_token_tree(input: ParseStream) -> syn::Result<TokenStream> {
    let mut tokens: Vec<TokenTree> = vec![input.parse()?];
    let mut punctuation = String::new();
    while let Some(TokenTree::Punct(last)) = tokens.last()
        && last.spacing() == Spacing::Joint
        && let Some((next, _)) = input.cursor().token_tree()
    {
        punctuation.push(last.as_char());
        let is_lifetime = punctuation == "'";
        let joined = format!("{punctuation}{next}");
        if !is_lifetime && !LONG_OPERATORS.split(' ').any(|operator| operator == joined) {
            break;
        }
        tokens.push(input.parse()?);
    }
    Ok(tokens.into_iter().collect())
}
