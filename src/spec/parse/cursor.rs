//! A place in a row of Rust tokens.

use crate::spec::SpecError;
use crate::text::printable;
use crate::tokens::is_mark;
use proc_macro2::{Delimiter, Group, TokenTree};

pub struct Cursor {
    tokens: Vec<TokenTree>,
    next: usize,
    /// The line to blame once no token is left.
    last_line: usize,
}

impl Cursor {
    pub fn new(tokens: Vec<TokenTree>, last_line: usize) -> Self {
        Self { tokens, next: 0, last_line }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream().into_iter().collect(), group.span_close().start().line)
    }

    /// The tokens that are left, split where the spec starts a new line. A bracket is one token, so
    /// it continues its line.
    pub fn into_lines(self) -> Vec<Self> {
        let lines = self.rest().chunk_by(|a, b| a.span().end().line == b.span().start().line);
        lines.map(|line| Self::new(line.to_vec(), line[line.len() - 1].span().end().line)).collect()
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

    /// Takes these punctuation marks, if they come next.
    pub fn take_marks(&mut self, marks: &str) -> bool {
        let is_next = self.rest().len() >= marks.len()
            && marks.chars().zip(self.rest()).all(|(mark, token)| is_mark(token, mark));
        if is_next {
            self.skip(marks.len());
        }
        is_next
    }

    pub fn take_group(&mut self, delimiter: Delimiter) -> Option<Self> {
        let Some(TokenTree::Group(group)) = self.rest().first() else { return None };
        let inside = (group.delimiter() == delimiter).then(|| Self::inside(group))?;
        self.skip(1);
        Some(inside)
    }

    /// Takes `name(...)`, and gives what is in the brackets.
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

    pub fn take_word(&mut self) -> Option<String> {
        let Some(TokenTree::Ident(word)) = self.rest().first() else { return None };
        let word = word.to_string();
        self.skip(1);
        Some(word)
    }

    pub fn take_string(&mut self) -> Option<String> {
        let token @ TokenTree::Literal(_) = self.rest().first()? else { return None };
        let text = syn::parse2::<syn::LitStr>(token.clone().into()).ok()?.value();
        self.skip(1);
        Some(text)
    }

    pub fn expect_marks(&mut self, marks: &str, wanted: &str) -> Result<(), SpecError> {
        if self.take_marks(marks) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    /// Fails if a token is left. `wanted` is what could have come in its place.
    pub fn expect_end(&self, wanted: &str) -> Result<(), SpecError> {
        if self.is_empty() { Ok(()) } else { Err(self.expected(wanted)) }
    }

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
