//! The two forms in which a library is printed. Both leave out comments, documentation and lint
//! attributes, and they differ only in the white space between the tokens.

use crate::bundle::text::Text;
use crate::tokens::{byte_range_of, is_punct};
use anyhow::Result;
use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;

/// In the compact form, a line is broken at the first `;` or `}` past this width.
const COMPACT_WIDTH: usize = 160;

/// The attributes that do not affect the compiled program, and so are not printed.
const OMITTED_ATTRIBUTES: [&str; 9] =
    ["doc", "allow", "warn", "deny", "forbid", "expect", "must_use", "deprecated", "rustfmt"];

/// Pairs of punctuation characters that need a space between them if they are separate tokens.
/// Otherwise they would be read as one token, or as the start of a comment.
const MERGING_PAIRS: &str =
    ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <- .. .= // /* ##";

#[derive(Clone, Copy)]
pub enum Form {
    /// With the lines and the indentation that it was written with.
    Readable,
    /// With as little space as keeps the tokens apart.
    Compact,
}

/// Prints `code` in this form. The arguments of the `verbatim` macros are copied unchanged.
pub fn print(code: &Text, form: Form, verbatim: &BTreeSet<String>) -> Result<Text> {
    let mut tokens = Vec::new();
    flatten(code.tokens()?, verbatim, &mut tokens);
    let mut printed = Text::generated("", None);
    let mut line_start = 0;
    let mut previous: Option<&Token> = None;
    for token in &tokens {
        let Some(previous) = previous.replace(token) else {
            printed.push_range(code, token.range.clone());
            continue;
        };
        let gap = previous.range.end..token.range.start;
        let text = &code[token.range.clone()];
        let is_line_full = printed.len() - line_start > COMPACT_WIDTH;
        let separator = match form {
            Form::Readable => readable_gap(&code[gap.clone()], &printed, text),
            Form::Compact if is_line_full && may_break_line(&printed, token, text) => {
                line_start = printed.len() + 1;
                "\n".to_owned()
            }
            Form::Compact if needs_space(previous, token, text) => " ".to_owned(),
            Form::Compact => String::new(),
        };
        // Copying, where it gives the same text, preserves the record of where that text came from.
        if separator == code[gap.clone()] {
            printed.push_range(code, gap);
        } else if !separator.is_empty() {
            printed.push_str(&separator);
        }
        printed.push_range(code, token.range.clone());
    }
    Ok(printed)
}

/// A piece of the code that is printed without any change inside it.
struct Token {
    range: Range<usize>,
    kind: Kind,
}

/// What a token is, as far as that decides whether a space must follow it.
#[derive(Clone, Copy)]
enum Kind {
    /// A bracket, the arguments of a verbatim macro, or a character that is joined to the next
    /// one, like the `-` of `->`.
    NoSpaceAfter,
    Word,
    Literal,
    Punctuation(char),
}

/// Appends the tokens that are printed to `output`, with each bracket as a token of its own.
fn flatten(stream: TokenStream, verbatim: &BTreeSet<String>, output: &mut Vec<Token>) {
    let tokens: Vec<_> = stream.into_iter().collect();
    let mut rest = &tokens[..];
    while let [token, after @ ..] = rest {
        if let Some(after) = skip_omitted_attribute(rest) {
            rest = after;
            continue;
        }
        let range = token.span().byte_range();
        match (token, after) {
            (TokenTree::Ident(name), [bang, TokenTree::Group(_), more @ ..])
                if is_punct(bang, '!') && verbatim.contains(&name.to_string()) =>
            {
                output.push(Token { range, kind: Kind::Word });
                output.push(Token { range: byte_range_of(&after[..2]), kind: Kind::NoSpaceAfter });
                rest = more;
                continue;
            }
            (TokenTree::Ident(_), _) => output.push(Token { range, kind: Kind::Word }),
            (TokenTree::Literal(_), _) => output.push(Token { range, kind: Kind::Literal }),
            (TokenTree::Punct(mark), _) => {
                let is_joined =
                    mark.spacing() == Spacing::Joint && skip_omitted_attribute(after).is_none();
                let kind =
                    if is_joined { Kind::NoSpaceAfter } else { Kind::Punctuation(mark.as_char()) };
                output.push(Token { range, kind });
            }
            (TokenTree::Group(group), _) => {
                output
                    .push(Token { range: range.start..range.start + 1, kind: Kind::NoSpaceAfter });
                flatten(group.stream(), verbatim, output);
                output.push(Token { range: range.end - 1..range.end, kind: Kind::NoSpaceAfter });
            }
        }
        rest = after;
    }
}

/// The white space that replaces `gap`, the original text between what is `printed` and the `next`
/// token. Comments are dropped. A line break, the indentation and at most one empty line are kept,
/// but no empty line at the start or the end of a block.
fn readable_gap(gap: &str, printed: &str, next: &str) -> String {
    let Some((above, last_line)) = gap.rsplit_once('\n') else {
        return if gap.trim().is_empty() { gap.to_owned() } else { " ".to_owned() };
    };
    let has_empty_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
    let keeps_empty_line = has_empty_line && !printed.ends_with('{') && next != "}";
    let indentation = &last_line[..last_line.len() - last_line.trim_start().len()];
    format!("{}{indentation}", if keeps_empty_line { "\n\n" } else { "\n" })
}

/// Whether a compact line may end between what is `printed` and `token`, which is spelled `text`.
fn may_break_line(printed: &str, token: &Token, text: &str) -> bool {
    printed.ends_with([';', '}']) && starts_like_word(token, text)
}

/// Whether a token could merge with a word in front of it. That includes a quote and a `#`, since
/// `b 'x'` is not `b'x'`, and `r #x` is not `r#x`.
fn starts_like_word(token: &Token, text: &str) -> bool {
    matches!(token.kind, Kind::Word | Kind::Literal) || text.starts_with(['\'', '#'])
}

/// Whether `token`, which is spelled `text`, would merge with the `previous` one without a space.
fn needs_space(previous: &Token, token: &Token, text: &str) -> bool {
    match previous.kind {
        Kind::NoSpaceAfter => false,
        Kind::Word => starts_like_word(token, text),
        Kind::Literal => starts_like_word(token, text) || text.starts_with('.'),
        Kind::Punctuation(first) => {
            let Some(second) = text.chars().next() else { return false };
            MERGING_PAIRS.split(' ').any(|pair| pair.chars().eq([first, second]))
        }
    }
}

/// If `tokens` start with an attribute that is not printed, the tokens after it.
fn skip_omitted_attribute(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (attribute, rest) = match tokens {
        [hash, TokenTree::Group(attribute), rest @ ..] if is_punct(hash, '#') => (attribute, rest),
        [hash, bang, TokenTree::Group(attribute), rest @ ..]
            if is_punct(hash, '#') && is_punct(bang, '!') =>
        {
            (attribute, rest)
        }
        _ => return None,
    };
    let inside: Vec<_> = attribute.stream().into_iter().collect();
    let name = inside.first()?.to_string();
    // An attribute with a `$` is part of a macro's pattern or repetition, and must stay.
    let is_omitted = OMITTED_ATTRIBUTES.contains(&name.as_str())
        && !inside.iter().any(|token| is_punct(token, '$'));
    is_omitted.then_some(rest)
}
