//! A position in a sequence of Rust tokens, with the parser's ways of consuming them.
//!
//! A `take_` method consumes tokens only if they are the ones asked for. An `expect_` method gives an
//! error if they are not.

use crate::spec::SpecError;
use crate::text::printable;
use crate::tokens::is_punct;
use proc_macro2::{Delimiter, Group, TokenTree};

/// The tokens of a whole spec, of one line, or within one pair of brackets.
pub struct Cursor {
    tokens: Vec<TokenTree>,
    /// The index of the first token that has not been taken.
    next: usize,
    /// The line that an error is reported at once no token is left.
    last_line: usize,
}

impl Cursor {
    pub fn new(tokens: Vec<TokenTree>, last_line: usize) -> Self {
        Self { tokens, next: 0, last_line }
    }

    fn inside(group: &Group) -> Self {
        Self::new(group.stream().into_iter().collect(), group.span_close().start().line)
    }

    /// Splits the remaining tokens where the spec starts a new line. A pair of brackets with its
    /// contents is one token, so a line break within brackets does not split.
    pub fn into_lines(self) -> Vec<Self> {
        let mut lines = Vec::new();
        for tokens in self.rest().chunk_by(|a, b| a.span().end().line == b.span().start().line) {
            let last_line = tokens[tokens.len() - 1].span().end().line;
            lines.push(Self::new(tokens.to_vec(), last_line));
        }
        lines
    }

    pub fn rest(&self) -> &[TokenTree] {
        &self.tokens[self.next..]
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn skip(&mut self, count: usize) {
        self.next += count;
    }

    /// The line of the spec on which the next token starts.
    pub fn line(&self) -> usize {
        self.rest().first().map_or(self.last_line, |token| token.span().start().line)
    }

    /// The byte of the spec at which the next token starts.
    pub fn start_byte(&self) -> usize {
        self.rest().first().map_or(0, |token| token.span().byte_range().start)
    }

    /// The byte of the spec after the token that was taken last.
    pub fn end_byte(&self) -> usize {
        self.tokens[..self.next].last().map_or(0, |token| token.span().byte_range().end)
    }

    /// Whether the next token is this punctuation mark.
    pub fn is_next(&self, mark: char) -> bool {
        self.rest().first().is_some_and(|token| is_punct(token, mark))
    }

    /// Takes a run of punctuation marks, such as `..=`. Returns whether it was there.
    pub fn take_punctuation(&mut self, marks: &str) -> bool {
        let is_next = self.rest().len() >= marks.len()
            && marks.chars().zip(self.rest()).all(|(mark, token)| is_punct(token, mark));
        if is_next {
            self.skip(marks.len());
        }
        is_next
    }

    /// Takes a pair of brackets of this kind, and returns a cursor over their contents.
    pub fn take_group(&mut self, delimiter: Delimiter) -> Option<Self> {
        let Some(TokenTree::Group(group)) = self.rest().first() else { return None };
        if group.delimiter() != delimiter {
            return None;
        }
        let inside = Self::inside(group);
        self.skip(1);
        Some(inside)
    }

    /// Takes `name(...)`, and returns a cursor over the contents of the brackets.
    pub fn take_call(&mut self, name: &str) -> Option<Self> {
        match self.rest() {
            [TokenTree::Ident(word), TokenTree::Group(group), ..]
                if word == name && group.delimiter() == Delimiter::Parenthesis =>
            {
                self.skip(1);
                self.take_group(Delimiter::Parenthesis)
            }
            _ => None,
        }
    }

    pub fn take_name(&mut self) -> Option<String> {
        let Some(TokenTree::Ident(name)) = self.rest().first() else { return None };
        let name = name.to_string();
        self.skip(1);
        Some(name)
    }

    /// Takes a string literal, and returns its text with the escapes resolved.
    pub fn take_string(&mut self) -> Option<String> {
        let token @ TokenTree::Literal(_) = self.rest().first()? else { return None };
        let text = syn::parse2::<syn::LitStr>(token.clone().into()).ok()?.value();
        self.skip(1);
        Some(text)
    }

    pub fn expect_punctuation(&mut self, marks: &str, wanted: &str) -> Result<(), SpecError> {
        if self.take_punctuation(marks) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    /// Fails if a token is left. `wanted` describes what could have come instead of it.
    pub fn expect_end(&self, wanted: &str) -> Result<(), SpecError> {
        if self.is_empty() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    /// An error that says that `wanted` should have come instead of the next token.
    pub fn expected(&self, wanted: &str) -> SpecError {
        let found = match self.rest().first() {
            None => "nothing more".into(),
            Some(TokenTree::Group(group)) => match group.delimiter() {
                Delimiter::Bracket => "`[`".into(),
                Delimiter::Brace => "`{`".into(),
                _ => "`(`".into(),
            },
            Some(token) => format!("`{}`", printable(token.to_string().as_bytes(), 40)),
        };
        SpecError::new(self.line(), format!("expected {wanted}, and found {found}"))
    }
}
