//! Source text that remembers where each piece of it came from.
//!
//! No stage changes a text. It works out a list of [`Edit`]s, and [`Text::edited`] gives a new text.
//! So an offset is only ever used on the text that it was taken from. To speak of the same place in
//! another text, or in the user's file, take its [`Origin`].

mod tidy;

use crate::files::{place, read_text};
use anyhow::{Result, anyhow};
use proc_macro2::TokenStream;
use std::cmp::Reverse;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Text {
    string: String,
    /// Where each piece starts in `string`, in order. There is always one at 0.
    pieces: Vec<(usize, Origin)>,
}

/// A place in a file, or in text that the bundler wrote.
#[derive(Clone)]
pub struct Origin {
    source: Arc<Source>,
    offset: usize,
}

enum Source {
    File {
        path: PathBuf,
        contents: String,
    },
    /// The bundler wrote it, usually in the place of some other text.
    Generated {
        replaces: Option<Origin>,
    },
}

/// A change to a text. An edit that starts inside the range of another has no effect.
#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    change: Change,
}

#[derive(Clone)]
enum Change {
    Replace(String),
    Splice(Text),
    Remove,
}

impl Edit {
    pub fn replace(range: Range<usize>, new: impl Into<String>) -> Self {
        Self { range, change: Change::Replace(new.into()) }
    }

    pub fn insert(at: usize, new: impl Into<String>) -> Self {
        Self::replace(at..at, new)
    }

    /// Like `replace`, but the new text keeps its own origins.
    pub fn splice(range: Range<usize>, new: Text) -> Self {
        Self { range, change: Change::Splice(new) }
    }

    /// Takes out a piece of code. If it had lines of its own, they go too, with their comments.
    pub fn remove(range: Range<usize>) -> Self {
        Self { range, change: Change::Remove }
    }
}

impl Origin {
    /// `FILE:LINE`, for a message.
    pub fn place(&self) -> String {
        match &*self.source {
            Source::File { path, contents } => place(path, contents, self.offset),
            Source::Generated { replaces: Some(origin) } => origin.place(),
            Source::Generated { replaces: None } => super::rustc::FILE.to_owned(),
        }
    }

    /// What stood here before, if the bundler wrote this text.
    fn replaced(&self) -> Option<&Origin> {
        match &*self.source {
            Source::File { .. } => None,
            Source::Generated { replaces } => replaces.as_ref(),
        }
    }

    /// How many bytes after `start` this is, if both are in one source.
    fn distance_from(&self, start: &Origin) -> Option<usize> {
        self.offset.checked_sub(start.offset).filter(|_| Arc::ptr_eq(&self.source, &start.source))
    }

    fn advanced(&self, bytes: usize) -> Self {
        Self { source: self.source.clone(), offset: self.offset + bytes }
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.distance_from(other) == Some(0)
    }
}

impl Text {
    pub fn read(path: &Path) -> Result<Self> {
        let contents = read_text(path)?;
        Ok(Self::new(contents.clone(), Source::File { path: path.to_owned(), contents }))
    }

    /// Text of the bundler's own. Messages about it name the place that it `replaces`.
    pub fn generated(string: impl Into<String>, replaces: Option<Origin>) -> Self {
        Self::new(string.into(), Source::Generated { replaces })
    }

    fn new(string: String, source: Source) -> Self {
        Self { string, pieces: vec![(0, Origin { source: Arc::new(source), offset: 0 })] }
    }

    pub fn origin(&self, offset: usize) -> Origin {
        let (start, origin) = &self.pieces[self.piece_at(offset)];
        origin.advanced(offset - start)
    }

    /// `FILE:LINE` of a byte, for a message.
    pub fn place(&self, offset: usize) -> String {
        self.origin(offset).place()
    }

    /// The offset at which `origin` stands in this text. It is `None` if that code was removed.
    pub fn offset_of(&self, origin: &Origin) -> Option<usize> {
        let mut replacement = None;
        for (index, (start, first)) in self.pieces.iter().enumerate() {
            let end = self.pieces.get(index + 1).map_or(self.len(), |next| next.0);
            match origin.distance_from(first) {
                Some(distance) if distance < end - start => return Some(start + distance),
                _ if first.replaced() == Some(origin) => replacement = Some(*start),
                _ => {}
            }
        }
        replacement.or_else(|| self.offset_of(origin.replaced()?))
    }

    /// The offsets in `range` at which the text stops being a copy of what came before.
    pub fn changes_in(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let later_pieces = self.pieces[self.piece_at(range.start) + 1..].iter();
        later_pieces.map(|piece| piece.0).take_while(move |&start| start < range.end)
    }

    pub fn tokens(&self) -> Result<TokenStream> {
        self.parse().map_err(|error| self.syntax_error(syn::Error::from(error)))
    }

    pub fn syntax(&self) -> Result<syn::File> {
        syn::parse2(self.tokens()?).map_err(|error| self.syntax_error(error))
    }

    fn syntax_error(&self, error: syn::Error) -> anyhow::Error {
        anyhow!("{}: {error}", self.place(error.span().byte_range().start))
    }

    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        // Of edits that start together, insertions go first. Then comes the one that holds the others.
        edits.sort_by_key(|Edit { range, change }| {
            (range.start, !range.is_empty(), Reverse(range.end), !matches!(change, Change::Remove))
        });
        let mut result = Self::generated("", Some(self.origin(0)));
        let mut done = 0;
        for Edit { range, change } in edits {
            if range.start < done {
                continue;
            }
            result.copy(self, done..range.start);
            done = range.end;
            match change {
                Change::Replace(new) => {
                    result.push(&Self::generated(new, Some(self.origin(range.start))));
                }
                Change::Splice(new) => result.push(&new),
                Change::Remove => done += tidy::close_gap(&mut result, &self[range.end..]),
            }
        }
        result.copy(self, done..self.len());
        result
    }

    pub fn push(&mut self, other: &Self) {
        self.copy(other, 0..other.len());
    }

    /// Appends white space or a line of the bundle's frame, which has no origin.
    pub fn push_str(&mut self, string: &str) {
        self.push(&Self::generated(string, None));
    }

    /// Appends a part of `other`.
    pub fn copy(&mut self, other: &Self, range: Range<usize>) {
        for start in std::iter::once(range.start).chain(other.changes_in(range.clone())) {
            let offset = self.len() + start - range.start;
            let origin = other.origin(start);
            // Text that goes on where the last piece ended needs no piece of its own.
            if self.origin(offset) != origin {
                self.pieces.push((offset, origin));
            }
        }
        self.string += &other[range];
    }

    pub fn truncate(&mut self, length: usize) {
        self.pieces.truncate(self.piece_at(length) + 1);
        self.string.truncate(length);
    }

    fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.0 <= offset) - 1
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}
