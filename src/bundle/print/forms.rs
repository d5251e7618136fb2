//! The two forms in which a library is printed. Neither has comments, documentation or lints.

use crate::bundle::text::Text;
use crate::tokens::{bytes_of, is_mark};
use anyhow::Result;
use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;

/// In the compact form, a line is broken at the first `;` or `}` past this width.
const WIDTH: usize = 160;

/// The attributes that do nothing in a bundle.
const IDLE_ATTRIBUTES: [&str; 9] =
    ["doc", "allow", "warn", "deny", "forbid", "expect", "must_use", "deprecated", "rustfmt"];

/// Pairs of marks that would be read as one, or as the start of a comment.
const FUSING: &str = ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <- .. .= // /* ##";

#[derive(Clone, Copy)]
pub enum Form {
    /// With the lines and the indentation that it was written with.
    Readable,
    /// With as little space as keeps the tokens apart.
    Compact,
}

/// The arguments of the `verbatim` macros stay as they are.
pub fn print(code: &Text, form: Form, verbatim: &BTreeSet<String>) -> Result<Text> {
    let mut tokens = Vec::new();
    flatten(code.tokens()?, verbatim, &mut tokens);
    let mut printed = Text::generated("", None);
    let mut line_start = 0;
    for (index, token) in tokens.iter().enumerate() {
        let Some(last) = index.checked_sub(1).map(|index| &tokens[index]) else {
            printed.copy(code, token.range.clone());
            continue;
        };
        let gap = last.range.end..token.range.start;
        let next = &code[token.range.clone()];
        let separator = match form {
            Form::Readable => readable_gap(&code[gap.clone()], &printed, next),
            Form::Compact
                if printed.len() - line_start > WIDTH && may_break(&printed, token, next) =>
            {
                line_start = printed.len() + 1;
                "\n".to_owned()
            }
            Form::Compact => String::from(if needs_space(last, token, next) { " " } else { "" }),
        };
        if separator == code[gap.clone()] {
            printed.copy(code, gap);
        } else if !separator.is_empty() {
            printed.push_str(&separator);
        }
        printed.copy(code, token.range.clone());
    }
    Ok(printed)
}

struct Token {
    range: Range<usize>,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// Anything may follow it directly.
    Open,
    Word,
    Literal,
    Mark(char),
}

/// Lists the tokens that are printed.
fn flatten(stream: TokenStream, verbatim: &BTreeSet<String>, all: &mut Vec<Token>) {
    let tokens: Vec<_> = stream.into_iter().collect();
    let mut rest = &tokens[..];
    while let [token, after @ ..] = rest {
        if let Some(after) = after_idle_attribute(rest) {
            rest = after;
            continue;
        }
        let range = token.span().byte_range();
        match (token, after) {
            (TokenTree::Ident(name), [bang, TokenTree::Group(_), more @ ..])
                if is_mark(bang, '!') && verbatim.contains(&name.to_string()) =>
            {
                all.push(Token { range, kind: Kind::Word });
                all.push(Token { range: bytes_of(&after[..2]), kind: Kind::Open });
                rest = more;
                continue;
            }
            (TokenTree::Ident(_), _) => all.push(Token { range, kind: Kind::Word }),
            (TokenTree::Literal(_), _) => all.push(Token { range, kind: Kind::Literal }),
            (TokenTree::Punct(mark), _) => {
                let is_joined =
                    mark.spacing() == Spacing::Joint && after_idle_attribute(after).is_none();
                let kind = if is_joined { Kind::Open } else { Kind::Mark(mark.as_char()) };
                all.push(Token { range, kind });
            }
            (TokenTree::Group(group), _) => {
                all.push(Token { range: range.start..range.start + 1, kind: Kind::Open });
                flatten(group.stream(), verbatim, all);
                all.push(Token { range: range.end - 1..range.end, kind: Kind::Open });
            }
        }
        rest = after;
    }
}

/// The white space to print for what was written between two tokens.
fn readable_gap(gap: &str, before: &str, next: &str) -> String {
    let Some((above, last_line)) = gap.rsplit_once('\n') else {
        return if gap.trim().is_empty() { gap.to_owned() } else { " ".to_owned() };
    };
    let has_empty_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
    let keeps_empty_line = has_empty_line && !before.ends_with('{') && next != "}";
    let indentation = &last_line[..last_line.len() - last_line.trim_start().len()];
    format!("{}{indentation}", if keeps_empty_line { "\n\n" } else { "\n" })
}

fn may_break(before: &str, token: &Token, text: &str) -> bool {
    before.ends_with([';', '}']) && starts_word(token, text)
}

fn starts_word(token: &Token, text: &str) -> bool {
    matches!(token.kind, Kind::Word | Kind::Literal) || text.starts_with(['\'', '#'])
}

/// `text` is that of `token`.
fn needs_space(last: &Token, token: &Token, text: &str) -> bool {
    match last.kind {
        Kind::Open => false,
        Kind::Word => starts_word(token, text),
        Kind::Literal => starts_word(token, text) || text.starts_with('.'),
        Kind::Mark(mark) => {
            let pair = || std::iter::once(mark).chain(text.chars().take(1));
            FUSING.split(' ').any(|fusing| fusing.chars().eq(pair()))
        }
    }
}

/// What follows the attribute that `tokens` start with, if it does nothing in a bundle.
fn after_idle_attribute(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (attribute, rest) = match tokens {
        [hash, TokenTree::Group(attribute), rest @ ..] if is_mark(hash, '#') => (attribute, rest),
        [hash, bang, TokenTree::Group(attribute), rest @ ..]
            if is_mark(hash, '#') && is_mark(bang, '!') =>
        {
            (attribute, rest)
        }
        _ => return None,
    };
    let inside: Vec<_> = attribute.stream().into_iter().collect();
    // With a `$`, it is part of a macro's pattern or repetition.
    let is_idle = IDLE_ATTRIBUTES.contains(&&*inside.first()?.to_string())
        && !inside.iter().any(|token| is_mark(token, '$'));
    is_idle.then_some(rest)
}
