//! The names in a piece of code. They are read from tokens, so macro bodies and arguments count.

use crate::bundle::items::{Mention, Mentions, Role};
use crate::tokens::{at_every_token, is_keyword, is_mark, is_path_separator, is_word, names_in};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;
use syn::ext::IdentExt;

/// The braces of a function, where its signature would compile with any others.
pub struct Body {
    pub keyword: usize,
    pub name: Option<String>,
    pub range: Range<usize>,
    pub mentions: Mentions,
}

pub fn of(syntax: &impl ToTokens) -> Mentions {
    Scanner::default().run(syntax.to_token_stream(), Context::default()).0
}

/// The names outside the bodies of functions, and those bodies.
pub fn with_bodies(syntax: &impl ToTokens) -> (Mentions, Vec<Body>) {
    Scanner::default()
        .run(syntax.to_token_stream(), Context { parts_bodies: true, ..Context::default() })
}

#[derive(Default)]
struct Scanner {
    mentions: Mentions,
    bodies: Vec<Body>,
}

#[derive(Clone, Copy, Default)]
struct Context<'a> {
    /// The path before the braces of `a::{b, c}`.
    prefix: Option<&'a Mention>,
    is_nested: bool,
    is_attribute: bool,
    is_import: bool,
    parts_bodies: bool,
}

impl Scanner {
    fn run(mut self, stream: TokenStream, context: Context) -> (Mentions, Vec<Body>) {
        self.scan(stream, context);
        self.mentions.members.sort();
        self.mentions.members.dedup();
        (self.mentions, self.bodies)
    }

    fn scan(&mut self, stream: TokenStream, mut context: Context) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let is_import = context.is_import;
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            context.is_import = is_import
                || is_word(token, "use")
                || (context.is_import && !is_mark(token, ';') && !is_mark(token, '<'));
            at += self.scan_next(&tokens[..at], &tokens[at..], context);
        }
    }

    /// Takes what `rest` starts with, and tells how many tokens that was.
    fn scan_next(&mut self, before: &[TokenTree], rest: &[TokenTree], context: Context) -> usize {
        let follows = |mark| before.last().is_some_and(|token| is_mark(token, mark));
        let follows_dot =
            follows('.') && !before.iter().nth_back(1).is_some_and(|token| is_mark(token, '.'));
        let inside = Context { prefix: None, is_nested: true, ..context };
        match rest {
            [hash, TokenTree::Group(attribute), ..] if is_mark(hash, '#') => {
                let name = attribute.stream().into_iter().next();
                if !name
                    .is_some_and(|name| ["doc", "cfg", "allow"].iter().any(|it| is_word(&name, it)))
                {
                    self.scan(attribute.stream(), Context { is_attribute: true, ..inside });
                }
                return 2;
            }
            [dollar, TokenTree::Ident(name), ..] if is_mark(dollar, '$') && name != "crate" => {
                return 2;
            }
            [keyword, TokenTree::Group(scope), ..]
                if is_word(keyword, "pub") && scope.to_string() == "(crate)" =>
            {
                let head = scope.stream().into_iter().next().map(|it| it.span().byte_range());
                self.mentions
                    .paths
                    .push(Mention { head, ..Mention::named("crate", Role::Visibility) });
                return 2;
            }
            [keyword, krate, TokenTree::Ident(name), after @ ..]
                if is_word(keyword, "extern") && is_word(krate, "crate") =>
            {
                let is_renamed = after.first().is_some_and(|token| is_word(token, "as"));
                let path = Mention::named(
                    &name.unraw().to_string(),
                    Role::Imported { is_renamed, is_extern_crate: true },
                );
                let head = Some(keyword.span().byte_range().start..name.span().byte_range().end);
                self.mentions.paths.push(Mention { head, is_absolute: true, ..path });
                return if is_renamed { 5 } else { 3 };
            }
            [keyword, name, ..]
                if is_word(keyword, "fn") && !matches!(name, TokenTree::Group(_)) =>
            {
                return self.scan_function(before, rest, context);
            }
            [TokenTree::Ident(_), ..] if follows('\'') => {}
            [TokenTree::Ident(name), after @ ..] if follows_dot => {
                // In a macro, `$` may start the arguments.
                let is_call = is_path_separator(after)
                    || after
                        .first()
                        .is_some_and(|it| matches!(it, TokenTree::Group(_)) || is_mark(it, '$'));
                self.mentions.members.extend(is_call.then(|| name.unraw().to_string()));
            }
            [TokenTree::Ident(name), ..] if !is_keyword(name) => {
                return self.scan_path(before, rest, context);
            }
            [TokenTree::Group(group), after @ ..] => {
                // A macro's pattern must stay as it is.
                let is_pattern = matches!(after, [equals, arrow, ..] if is_mark(equals, '=') && is_mark(arrow, '>'));
                self.scan(
                    group.stream(),
                    Context { parts_bodies: context.parts_bodies && !is_pattern, ..inside },
                );
            }
            [TokenTree::Literal(literal), ..] => self.scan_format_string(literal),
            _ => {}
        }
        1
    }

    /// `tokens` start with `fn` and a name.
    fn scan_function(
        &mut self,
        before: &[TokenTree],
        tokens: &[TokenTree],
        context: Context,
    ) -> usize {
        let name = match &tokens[1] {
            TokenTree::Ident(name) => Some(name.unraw().to_string()),
            _ => None,
        };
        let name_length = 1 + usize::from(name.is_some());
        if context.is_nested {
            self.mentions.functions.extend(name.clone());
        }
        let Some((length, braces)) =
            replaceable_body(before, tokens).filter(|_| context.parts_bodies)
        else {
            return name_length;
        };
        let plain = Context { is_nested: true, ..Context::default() };
        self.scan(tokens[name_length..length].iter().cloned().collect(), plain);
        let (mentions, _) = Self::default().run(braces.stream(), plain);
        let keyword = tokens[0].span().byte_range().start;
        self.bodies.push(Body { keyword, name, range: braces.span().byte_range(), mentions });
        length + 1
    }

    /// After `>`, a `::` may go before a member or start an absolute path. Both are noted.
    fn scan_path(&mut self, before: &[TokenTree], tokens: &[TokenTree], context: Context) -> usize {
        let separator =
            before.len().checked_sub(2).map(|at| &before[at..]).filter(|it| is_path_separator(it));
        let mut path = context.prefix.cloned().unwrap_or_default();
        if context.prefix.is_none() {
            let start = separator.unwrap_or(tokens)[0].span().byte_range().start;
            path.head = Some(start..tokens[0].span().byte_range().end);
            path.is_absolute = separator.is_some();
        }
        let mut length = 0;
        while let Some(TokenTree::Ident(segment)) = tokens.get(length) {
            let segment = segment.unraw().to_string();
            self.mentions
                .members
                .extend((length > 0 || separator.is_some()).then(|| segment.clone()));
            path.segments
                .extend((segment != "self" || path.segments.is_empty()).then_some(segment));
            length += 1;
            if !is_path_separator(&tokens[length..])
                || !matches!(tokens.get(length + 2), Some(TokenTree::Ident(_)))
            {
                break;
            }
            length += 2;
        }
        // In `$module::name` and `<T>::name` the name is no crate's, whatever it is.
        if separator.is_some() && continues_a_path(&before[..before.len() - 2]) {
            path.head = None;
        }
        let after = &tokens[length..];
        path.role = match after {
            [bang, TokenTree::Group(arguments), ..] if is_mark(bang, '!') => {
                self.mentions
                    .members
                    .extend(matches!(path.last(), "write" | "writeln").then(|| "write_fmt".into()));
                self.scan(arguments.stream(), Context { is_nested: true, ..Context::default() });
                length += 2;
                Role::Call {
                    arguments: arguments.span().byte_range(),
                    passed: names_in(arguments.stream()),
                }
            }
            [_, _, next, ..] if is_path_separator(after) && !is_mark(next, '<') => Role::Prefix,
            _ if context.is_import => Role::Imported {
                is_renamed: after.first().is_some_and(|it| is_word(it, "as")),
                is_extern_crate: false,
            },
            _ if context.is_attribute => Role::Attribute,
            _ if before.last().is_some_and(|token| is_word(token, "dyn")) => Role::Object,
            _ => Role::Plain,
        };
        if let (Role::Prefix, Some(TokenTree::Group(group))) = (&path.role, after.get(2))
            && group.delimiter() == Delimiter::Brace
        {
            let prefix = Mention { head: None, ..path.clone() };
            self.scan(group.stream(), Context { prefix: Some(&prefix), ..context });
            length += 3;
        }
        self.mentions.paths.push(path);
        length
    }

    /// `"{LIMIT:WIDTH$}"` mentions two names.
    fn scan_format_string(&mut self, literal: &proc_macro2::Literal) {
        let text = literal.to_string();
        let placeholders = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let words = placeholders
            .flat_map(|inside| inside.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
        let mention = |name| Mention::named(name, Role::Plain);
        self.mentions.paths.extend(names.filter(|name| !name.is_empty()).map(mention));
    }
}

/// Whether a `::` after these tokens is surely in the middle of a path.
fn continues_a_path(before: &[TokenTree]) -> bool {
    matches!(before, [.., dollar, TokenTree::Ident(_)] if is_mark(dollar, '$'))
}

/// The length of the signature that `tokens` start with, and the braces after it. The body of a
/// `const fn` may run in the compiler, that of an `-> impl` gives the type, and an `impl` inside
/// one serves the whole program: these do not count.
fn replaceable_body<'a>(
    before: &[TokenTree],
    tokens: &'a [TokenTree],
) -> Option<(usize, &'a Group)> {
    let is_end = |token: &TokenTree| {
        is_mark(token, ';')
            || matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
    };
    let length = tokens.iter().position(is_end)?;
    let TokenTree::Group(braces) = &tokens[length] else { return None };
    let is_special = |token: &TokenTree| ["const", "async"].iter().any(|it| is_word(token, it));
    let parameters = tokens.iter().position(
        |it| matches!(it, TokenTree::Group(it) if it.delimiter() == Delimiter::Parenthesis),
    )?;
    let mut is_needed = before.iter().rev().take_while(|it| !is_end(it)).any(is_special)
        || tokens.get(length + 1).is_some_and(|it| is_mark(it, ',') || is_mark(it, '>'));
    let rest = tokens.get(parameters + 1..=length)?.iter().cloned().collect();
    at_every_token(rest, &mut |_, rest| is_needed |= is_word(&rest[0], "impl"));
    (!is_needed).then_some((length, braces))
}
