//! Finds the names that a piece of code uses.
//!
//! The scan reads tokens and not a syntax tree, so that it also sees into the definitions and
//! arguments of macros. It cannot tell a local variable from an item, and lists both. A name too
//! many only keeps more code.

use super::bodies::replaceable_body;
use crate::bundle::items::{Mention, Mentions, Role};
use crate::tokens::{is_keyword, is_path_separator, is_punct, is_word, names_in};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;
use syn::ext::IdentExt;

/// A function body that can be dropped on its own: the source of a `Kind::Body`.
pub struct Body {
    pub fn_offset: usize,
    pub name: Option<String>,
    pub range: Range<usize>,
    pub mentions: Mentions,
}

/// All the names in `syntax`.
pub fn of(syntax: &impl ToTokens) -> Mentions {
    Scanner::run(syntax.to_token_stream(), Context::default()).mentions
}

/// The names in `syntax` outside the function bodies that can be dropped, and those bodies.
pub fn with_separate_bodies(syntax: &impl ToTokens) -> (Mentions, Vec<Body>) {
    let context = Context { separates_bodies: true, ..Context::default() };
    let Scanner { mentions, bodies } = Scanner::run(syntax.to_token_stream(), context);
    (mentions, bodies)
}

/// Collects the results of a scan. The `scan_` methods that return a number take the tokens
/// `before` the current position and the `rest` from there on, and tell how many they consumed.
#[derive(Default)]
struct Scanner {
    mentions: Mentions,
    bodies: Vec<Body>,
}

/// What surrounds the tokens that are being scanned.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    /// Inside the braces of `a::{b, c}`, the path `a`.
    prefix: Option<&'a Mention>,
    /// Whether the tokens are inside brackets, so that a `fn` there is not the scanned item itself.
    is_nested: bool,
    is_attribute: bool,
    is_import: bool,
    /// Whether the mentions in a function's body go into a [`Body`] of their own.
    separates_bodies: bool,
}

impl Context<'_> {
    /// The context of nested code that inherits nothing from the tokens around it.
    fn nested() -> Self {
        Self { is_nested: true, ..Self::default() }
    }
}

impl Scanner {
    fn run(stream: TokenStream, context: Context) -> Self {
        let mut scanner = Self::default();
        scanner.scan(stream, context);
        scanner.mentions.members.sort();
        scanner.mentions.members.dedup();
        scanner
    }

    fn scan(&mut self, stream: TokenStream, outer: Context) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut is_in_use_statement = false;
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            if is_word(token, "use") {
                is_in_use_statement = true;
            } else if is_punct(token, ';') || is_punct(token, '<') {
                // The `<` is that of a `use<T>` bound, which is no import.
                is_in_use_statement = false;
            }
            let context = Context { is_import: outer.is_import || is_in_use_statement, ..outer };
            at += self.scan_next(&tokens[..at], &tokens[at..], context);
        }
    }

    /// Scans the one construct that `rest` starts with.
    fn scan_next(&mut self, before: &[TokenTree], rest: &[TokenTree], context: Context) -> usize {
        let in_brackets = Context { prefix: None, is_nested: true, ..context };
        match rest {
            [hash, TokenTree::Group(attribute), ..] if is_punct(hash, '#') => {
                if can_name_items(attribute) {
                    self.scan(attribute.stream(), Context { is_attribute: true, ..in_brackets });
                }
                2
            }
            // A macro variable names no item.
            [dollar, TokenTree::Ident(name), ..] if is_punct(dollar, '$') && name != "crate" => 2,
            [keyword, TokenTree::Group(scope), ..]
                if is_word(keyword, "pub") && scope.to_string() == "(crate)" =>
            {
                let head = scope.stream().into_iter().next().map(|word| word.span().byte_range());
                let path = Mention { head, ..Mention::named("crate", Role::Visibility) };
                self.mentions.paths.push(path);
                2
            }
            [keyword, krate, TokenTree::Ident(name), after @ ..]
                if is_word(keyword, "extern") && is_word(krate, "crate") =>
            {
                let is_renamed = starts_with_rename(after);
                let role = Role::Imported { is_renamed, is_extern_crate: true };
                let path = Mention::named(&name.unraw().to_string(), role);
                // The head includes `extern crate`, which linking replaces with `use`.
                let head = Some(keyword.span().byte_range().start..name.span().byte_range().end);
                self.mentions.paths.push(Mention { head, is_absolute: true, ..path });
                if is_renamed { 5 } else { 3 }
            }
            // With brackets right after it, `fn` starts the type of a function pointer.
            [keyword, name, ..]
                if is_word(keyword, "fn") && !matches!(name, TokenTree::Group(_)) =>
            {
                self.scan_function(before, rest, context)
            }
            // A lifetime or a label names no item.
            [TokenTree::Ident(_), ..] if ends_with_mark(before, '\'') => 1,
            [TokenTree::Ident(name), after @ ..] if ends_with_single_dot(before) => {
                if starts_method_arguments(after) {
                    self.mentions.members.push(name.unraw().to_string());
                }
                1
            }
            [TokenTree::Ident(name), ..] if !is_keyword(name) => {
                self.scan_path(before, rest, context)
            }
            [TokenTree::Group(group), after @ ..] => {
                // What looks like a function body in a macro's pattern must never be replaced.
                let separates_bodies = context.separates_bodies && !starts_with_arrow(after);
                self.scan(group.stream(), Context { separates_bodies, ..in_brackets });
                1
            }
            [TokenTree::Literal(literal), ..] => {
                self.scan_format_string(literal);
                1
            }
            _ => 1,
        }
    }

    /// `rest` starts with `fn` and a name or a macro variable. Unless the body is separated, only
    /// `fn` and the name are consumed, and what follows is scanned like any other code.
    fn scan_function(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        context: Context,
    ) -> usize {
        let name = match &rest[1] {
            TokenTree::Ident(name) => Some(name.unraw().to_string()),
            _ => None,
        };
        let name_end = if name.is_some() { 2 } else { 1 };
        if context.is_nested
            && let Some(name) = &name
        {
            self.mentions.functions.push(name.clone());
        }
        if !context.separates_bodies {
            return name_end;
        }
        let Some((signature_end, body)) = replaceable_body(before, rest) else { return name_end };
        self.scan(rest[name_end..signature_end].iter().cloned().collect(), Context::nested());
        self.bodies.push(Body {
            fn_offset: rest[0].span().byte_range().start,
            name,
            range: body.span().byte_range(),
            mentions: Self::run(body.stream(), Context::nested()).mentions,
        });
        signature_end + 1
    }

    /// Scans a path, with the arguments of a macro call or the braces of `a::{b, c}` after it.
    fn scan_path(&mut self, before: &[TokenTree], rest: &[TokenTree], context: Context) -> usize {
        let (mut path, mut length) = self.read_path(before, rest, context.prefix);
        let after = &rest[length..];
        path.role = role_of_path(before, after, context);
        match (&path.role, after) {
            (Role::Call { .. }, [_bang, TokenTree::Group(arguments), ..]) => {
                // These two macros call a method that their arguments do not name.
                if matches!(path.last(), "write" | "writeln") {
                    self.mentions.members.push("write_fmt".into());
                }
                self.scan(arguments.stream(), Context::nested());
                length += 2;
            }
            (Role::Prefix, [_colon, _, TokenTree::Group(group), ..])
                if group.delimiter() == Delimiter::Brace =>
            {
                let prefix = Mention { head: None, ..path.clone() };
                self.scan(group.stream(), Context { prefix: Some(&prefix), ..context });
                length += 3;
            }
            _ => {}
        }
        self.mentions.paths.push(path);
        length
    }

    /// The path that `rest` starts with, as yet without a role, and the number of its tokens.
    ///
    /// A `::` in front may start an absolute path, as in `-> ::a::B`, or come before a member, as in
    /// `<T>::new`. Both follow a `>`, so the name is recorded both ways.
    fn read_path(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        prefix: Option<&Mention>,
    ) -> (Mention, usize) {
        let (earlier, last_two) = before.split_at(before.len().saturating_sub(2));
        let follows_separator = is_path_separator(last_two);
        let mut path = prefix.cloned().unwrap_or_default();
        if prefix.is_none() {
            let first_token = if follows_separator { &last_two[0] } else { &rest[0] };
            let start = first_token.span().byte_range().start;
            path.head = Some(start..rest[0].span().byte_range().end);
            path.is_absolute = follows_separator;
        }
        // In `$module::name`, the name is in the middle of a path, and must not be rewritten even
        // if a crate has that name.
        if follows_separator && ends_with_macro_variable(earlier) {
            path.head = None;
        }

        let mut length = 0;
        while let Some(TokenTree::Ident(segment)) = rest.get(length) {
            let segment = segment.unraw().to_string();
            if length > 0 || follows_separator {
                self.mentions.members.push(segment.clone());
            }
            // The path of `self` in `a::{self}` is just `a`.
            if segment != "self" || path.segments.is_empty() {
                path.segments.push(segment);
            }
            length += 1;
            let has_next_segment = is_path_separator(&rest[length..])
                && matches!(rest.get(length + 2), Some(TokenTree::Ident(_)));
            if !has_next_segment {
                break;
            }
            length += 2;
        }
        (path, length)
    }

    /// Any literal may be a format string, and `"{LIMIT:WIDTH$}"` mentions two names.
    fn scan_format_string(&mut self, literal: &proc_macro2::Literal) {
        for after_brace in literal.to_string().split('{').skip(1) {
            let Some((placeholder, _)) = after_brace.split_once('}') else { continue };
            for word in placeholder.split(|c: char| !c.is_alphanumeric() && c != '_') {
                // The 0 of `{:0WIDTH$}` is a flag, and no part of the name.
                let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
                if !name.is_empty() {
                    self.mentions.paths.push(Mention::named(name, Role::Plain));
                }
            }
        }
    }
}

/// The role of the path that stands between the tokens `before` and `after`.
fn role_of_path(before: &[TokenTree], after: &[TokenTree], context: Context) -> Role {
    match after {
        [bang, TokenTree::Group(arguments), ..] if is_punct(bang, '!') => Role::Call {
            arguments: arguments.span().byte_range(),
            argument_names: names_in(arguments.stream()),
        },
        // A `::<` only starts the generic arguments of a complete path.
        [_, _, next, ..] if is_path_separator(after) && !is_punct(next, '<') => Role::Prefix,
        _ if context.is_import => {
            Role::Imported { is_renamed: starts_with_rename(after), is_extern_crate: false }
        }
        _ if context.is_attribute => Role::MacroName,
        _ if before.last().is_some_and(|token| is_word(token, "dyn")) => Role::TraitObject,
        _ => Role::Plain,
    }
}

/// Whether the words in an attribute can be the names of items, as they cannot in `#[cfg(unix)]`.
fn can_name_items(attribute: &Group) -> bool {
    let Some(name) = attribute.stream().into_iter().next() else { return true };
    !["doc", "cfg", "allow"].iter().any(|built_in| is_word(&name, built_in))
}

/// Whether these tokens, after `.name`, make that a method call and not a field. They may be `(`,
/// `::<`, or in a macro a `$` that expands to the arguments.
fn starts_method_arguments(tokens: &[TokenTree]) -> bool {
    match tokens.first() {
        Some(TokenTree::Group(_)) => true,
        Some(token) => is_punct(token, '$') || is_path_separator(tokens),
        None => false,
    }
}

fn starts_with_rename(tokens: &[TokenTree]) -> bool {
    tokens.first().is_some_and(|token| is_word(token, "as"))
}

fn starts_with_arrow(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [equals, angle, ..] if is_punct(equals, '=') && is_punct(angle, '>'))
}

fn ends_with_mark(tokens: &[TokenTree], mark: char) -> bool {
    tokens.last().is_some_and(|token| is_punct(token, mark))
}

/// Whether the tokens end with the dot of `a.b`, as opposed to the dots of `a..b`.
fn ends_with_single_dot(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [earlier @ .., dot] if is_punct(dot, '.') && !ends_with_mark(earlier, '.'))
}

fn ends_with_macro_variable(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., dollar, TokenTree::Ident(_)] if is_punct(dollar, '$'))
}
