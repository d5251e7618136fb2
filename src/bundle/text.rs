//! Source text that remembers where each of its bytes came from.
//!
//! The bundler rewrites code many times over, and its messages must still name the user's own file
//! and line. So a [`Text`] is a string made of *pieces*, each of which knows its [`Origin`].
//!
//! No stage changes a text in place. It works out a list of [`Edit`]s, and [`Text::edited`] makes a
//! new text. A byte offset is therefore valid only in the text that it was taken from. To find the
//! same code in another text, turn the offset into an origin with [`Text::origin`], and pass that
//! to the other text's [`Text::offset_of`].

mod tidy;

use super::rustc::BUNDLE_FILE;
use crate::files::{file_and_line, read_text};
use anyhow::{Result, anyhow};
use proc_macro2::TokenStream;
use std::cmp::Reverse;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A string with an origin for each byte. It dereferences to `str`.
#[derive(Clone)]
pub struct Text {
    string: String,
    /// Sorted by their starts. There is always a piece that starts at 0.
    pieces: Vec<Piece>,
}

/// A stretch of a text that was copied from one source without a break. It ends where the next
/// piece starts.
#[derive(Clone)]
struct Piece {
    start: usize,
    /// The origin of the piece's first byte.
    origin: Origin,
}

/// Where a byte came from: a place in a file, or in text that the bundler wrote.
#[derive(Clone)]
pub struct Origin {
    /// Sources are compared by address, so a file that is read twice counts as two.
    source: Arc<Source>,
    offset: usize,
}

enum Source {
    File {
        path: PathBuf,
        contents: String,
    },
    /// Text that the bundler wrote.
    Generated {
        /// The code that the text stands in for, if any. Messages name that code's place.
        replaces: Option<Origin>,
    },
}

/// A change to a range of bytes in a text.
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
    /// Writes `new` in the place of `range`. Messages about it name the line of the old text.
    pub fn replace(range: Range<usize>, new: impl Into<String>) -> Self {
        Self { range, change: Change::Replace(new.into()) }
    }

    pub fn insert(offset: usize, new: impl Into<String>) -> Self {
        Self::replace(offset..offset, new)
    }

    /// Like `replace`, but the new text keeps its own origins.
    pub fn splice(range: Range<usize>, new: Text) -> Self {
        Self { range, change: Change::Splice(new) }
    }

    /// Removes code, and tidies up around it. If the code had lines to itself, those lines are
    /// removed too, with the comments above them.
    pub fn remove(range: Range<usize>) -> Self {
        Self { range, change: Change::Remove }
    }

    /// Edits are applied from the start of the text to its end. Of those that start at the same
    /// offset, insertions come first, and then the longest, which covers the others. If two have
    /// the same range, a removal comes first.
    fn sort_key(&self) -> impl Ord + use<> {
        let is_insertion = self.range.is_empty();
        let is_removal = matches!(self.change, Change::Remove);
        (self.range.start, Reverse(is_insertion), Reverse(self.range.end), Reverse(is_removal))
    }
}

impl Origin {
    /// `FILE:LINE`, for a message.
    pub fn place(&self) -> String {
        match &*self.source {
            Source::File { path, contents } => file_and_line(path, contents, self.offset),
            Source::Generated { replaces: Some(origin) } => origin.place(),
            Source::Generated { replaces: None } => BUNDLE_FILE.to_owned(),
        }
    }

    /// If this byte is in text that the bundler wrote, the code that the text stands in for.
    fn replaced_code(&self) -> Option<&Origin> {
        match &*self.source {
            Source::File { .. } => None,
            Source::Generated { replaces } => replaces.as_ref(),
        }
    }

    /// How many bytes this origin lies after `start`. `None` if it lies before `start`, or in
    /// another source.
    fn distance_from(&self, start: &Origin) -> Option<usize> {
        if !Arc::ptr_eq(&self.source, &start.source) {
            return None;
        }
        self.offset.checked_sub(start.offset)
    }

    fn advanced_by(&self, bytes: usize) -> Self {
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

    /// Text that the bundler writes itself. Messages about it name the place that it `replaces`.
    pub fn generated(string: impl Into<String>, replaces: Option<Origin>) -> Self {
        Self::new(string.into(), Source::Generated { replaces })
    }

    fn new(string: String, source: Source) -> Self {
        let origin = Origin { source: Arc::new(source), offset: 0 };
        Self { string, pieces: vec![Piece { start: 0, origin }] }
    }

    /// Where the byte at `offset` came from.
    pub fn origin(&self, offset: usize) -> Origin {
        let piece = &self.pieces[self.index_of_piece_at(offset)];
        piece.origin.advanced_by(offset - piece.start)
    }

    /// `FILE:LINE` of the byte at `offset`, for a message.
    pub fn place(&self, offset: usize) -> String {
        self.origin(offset).place()
    }

    /// The offset in this text of the code at `origin`. `None` if that code was removed.
    ///
    /// The byte itself may be missing, because one of the two texts has a replacement for it. The
    /// result is then the start of the replacement, or the start of what `origin` replaced.
    pub fn offset_of(&self, origin: &Origin) -> Option<usize> {
        let mut start_of_replacement = None;
        for (index, piece) in self.pieces.iter().enumerate() {
            let end = self.pieces.get(index + 1).map_or(self.len(), |next| next.start);
            if let Some(distance) = origin.distance_from(&piece.origin)
                && distance < end - piece.start
            {
                return Some(piece.start + distance);
            }
            if piece.origin.replaced_code() == Some(origin) {
                start_of_replacement = Some(piece.start);
            }
        }
        start_of_replacement.or_else(|| self.offset_of(origin.replaced_code()?))
    }

    /// The offsets inside `range` at which a new piece starts. If there are none, that part of the
    /// text is an unbroken copy of one source.
    pub fn piece_starts_in(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let later_pieces = self.pieces[self.index_of_piece_at(range.start) + 1..].iter();
        later_pieces.map(|piece| piece.start).take_while(move |&start| start < range.end)
    }

    /// Splits the text into tokens. The byte ranges of their spans are offsets in this text.
    pub fn tokens(&self) -> Result<TokenStream> {
        self.parse().map_err(|error| self.syntax_error(syn::Error::from(error)))
    }

    /// Parses the text as a file of items.
    pub fn syntax(&self) -> Result<syn::File> {
        syn::parse2(self.tokens()?).map_err(|error| self.syntax_error(error))
    }

    fn syntax_error(&self, error: syn::Error) -> anyhow::Error {
        anyhow!("{}: {error}", self.place(error.span().byte_range().start))
    }

    /// A new text with `edits` applied. Their ranges all refer to this text, and may come in any
    /// order. An edit that starts inside the range of another has no effect, so removing a function
    /// cancels the edits in its body.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(Edit::sort_key);
        let mut result = Self::generated("", Some(self.origin(0)));
        // All of this text before `cursor` has been copied, replaced or removed.
        let mut cursor = 0;
        for Edit { range, change } in edits {
            if range.start < cursor {
                continue;
            }
            result.push_range(self, cursor..range.start);
            cursor = range.end;
            match change {
                Change::Replace(new) => {
                    result.push(&Self::generated(new, Some(self.origin(range.start))));
                }
                Change::Splice(new) => result.push(&new),
                Change::Remove => cursor += tidy::close_gap(&mut result, &self[range.end..]),
            }
        }
        result.push_range(self, cursor..self.len());
        result
    }

    /// Appends all of `other`, with its origins.
    pub fn push(&mut self, other: &Self) {
        self.push_range(other, 0..other.len());
    }

    /// Appends text that stands for none of the user's code, such as white space or the `mod` line
    /// around a library.
    pub fn push_str(&mut self, string: &str) {
        self.push(&Self::generated(string, None));
    }

    /// Appends a part of `other`, with its origins.
    pub fn push_range(&mut self, other: &Self, range: Range<usize>) {
        let piece_starts = std::iter::once(range.start).chain(other.piece_starts_in(range.clone()));
        for start_in_other in piece_starts {
            let start = self.len() + start_in_other - range.start;
            let origin = other.origin(start_in_other);
            let continues_last_piece = self.origin(start) == origin;
            if !continues_last_piece {
                self.pieces.push(Piece { start, origin });
            }
        }
        self.string += &other[range];
    }

    pub fn truncate(&mut self, length: usize) {
        self.pieces.truncate(self.index_of_piece_at(length) + 1);
        self.string.truncate(length);
    }

    fn index_of_piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.start <= offset) - 1
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}
