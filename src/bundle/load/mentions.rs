//! The names in a piece of code. They are read from tokens, so macro bodies and arguments count.

use crate::bundle::sources::{Item, Mentions, Path};
use crate::tokens::{is_keyword, is_mark, is_path_separator};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;

/// Stands for a member whose name is a macro's argument, as in `.$method()`.
const PASSED_NAME: &str = "$";

pub fn of(syntax: &impl ToTokens) -> Mentions {
    let mut mentions = Mentions::default();
    mentions.scan(syntax.to_token_stream(), None, false);
    mentions.members.sort();
    mentions.members.dedup();
    mentions
}

/// If a macro among `items` calls or defines a method that it is handed, any lone name may be that method.
pub fn allow_for_passed_names(items: &mut [Item]) {
    if items.iter().any(|item| item.mentions.members.iter().any(|name| name == PASSED_NAME)) {
        for Mentions { paths, members } in items.iter_mut().map(|item| &mut item.mentions) {
            members.extend(paths.iter().map(|path| path.segments[0].clone()));
        }
    }
}

impl Mentions {
    /// `prefix` is the path before the braces of `a::{b, c}`.
    fn scan(&mut self, stream: TokenStream, prefix: Option<&Path>, is_nested: bool) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut at = 0;
        while at < tokens.len() {
            at += self.scan_next(&tokens[..at], &tokens[at..], prefix, is_nested);
        }
    }

    /// Takes what `rest` starts with, and tells how many tokens that was.
    fn scan_next(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        prefix: Option<&Path>,
        is_nested: bool,
    ) -> usize {
        let follows = |mark| before.last().is_some_and(|token| is_mark(token, mark));
        let follows_dot =
            follows('.') && !before.iter().nth_back(1).is_some_and(|token| is_mark(token, '.'));
        let follows_separator = before.len() >= 2 && is_path_separator(&before[before.len() - 2..]);
        let is_call = |after: &[TokenTree]| {
            is_path_separator(after) || matches!(after.first(), Some(TokenTree::Group(_)))
        };
        match rest {
            [hash, TokenTree::Group(attribute), ..]
                if is_mark(hash, '#') && is_documentation(attribute.stream()) =>
            {
                return 2;
            }
            [dollar, TokenTree::Ident(name), after @ ..]
                if is_mark(dollar, '$') && name != "crate" =>
            {
                let is_defined =
                    matches!(before.last(), Some(TokenTree::Ident(word)) if word == "fn");
                if is_defined || follows_separator || (follows_dot && is_call(after)) {
                    self.members.push(PASSED_NAME.into());
                }
                return 2;
            }
            // A trait must keep the provided methods that an `impl` overrides.
            [TokenTree::Ident(keyword), TokenTree::Ident(name), ..] if keyword == "fn" => {
                self.members.extend(is_nested.then(|| name.unraw().to_string()));
                return 2;
            }
            [TokenTree::Ident(_), ..] if follows('\'') => {}
            [TokenTree::Ident(name), after @ ..] if follows_dot => {
                self.members.extend(is_call(after).then(|| name.unraw().to_string()));
            }
            [TokenTree::Ident(name), ..] if !is_keyword(name) => {
                return self.scan_path(
                    follows_separator.then(|| &before[before.len() - 2]),
                    rest,
                    prefix,
                );
            }
            [TokenTree::Group(group), ..] => self.scan(group.stream(), None, true),
            [TokenTree::Literal(literal), ..] => self.scan_format_string(&literal.to_string()),
            _ => {}
        }
        1
    }

    /// After `>`, a `separator` may go before a member or start an absolute path. Both are noted.
    fn scan_path(
        &mut self,
        separator: Option<&TokenTree>,
        tokens: &[TokenTree],
        prefix: Option<&Path>,
    ) -> usize {
        let mut path =
            prefix.cloned().unwrap_or(Path { is_absolute: separator.is_some(), ..Path::default() });
        let mut length = 0;
        while let Some(TokenTree::Ident(segment)) = tokens.get(length) {
            if length > 0 || separator.is_some() {
                self.members.push(segment.unraw().to_string());
            }
            path.segments.push(segment.unraw().to_string());
            length += 1;
            if !is_path_separator(&tokens[length..])
                || !matches!(tokens.get(length + 2), Some(TokenTree::Ident(_)))
            {
                break;
            }
            length += 2;
        }
        let after = &tokens[length..];
        path.is_macro = matches!(after, [bang, TokenTree::Group(_), ..] if is_mark(bang, '!'));
        if path.is_macro
            && path.segments.last().is_some_and(|name| name == "write" || name == "writeln")
        {
            self.members.push("write_fmt".into());
        }
        let goes_on =
            is_path_separator(after) && !after.get(2).is_some_and(|token| is_mark(token, '<'));
        if prefix.is_none() && (length > 1 || path.is_macro || goes_on) {
            let start = separator.unwrap_or(&tokens[0]).span().byte_range().start;
            path.head = start..tokens[0].span().byte_range().end;
        }
        if goes_on
            && let Some(TokenTree::Group(group)) = after.get(2)
            && group.delimiter() == Delimiter::Brace
        {
            self.scan(group.stream(), Some(&Path { head: 0..0, ..path.clone() }), true);
            length += 3;
        }
        self.paths.push(path);
        length
    }

    /// `"{LIMIT:WIDTH$}"` mentions two names.
    fn scan_format_string(&mut self, literal: &str) {
        let placeholders =
            literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        for word in
            placeholders.flat_map(|inside| inside.split(|c: char| !c.is_alphanumeric() && c != '_'))
        {
            let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
            if !name.is_empty() {
                self.paths.push(Path { segments: vec![name.to_owned()], ..Path::default() });
            }
        }
    }
}

fn is_documentation(attribute: TokenStream) -> bool {
    matches!(attribute.into_iter().next(), Some(TokenTree::Ident(name)) if name == "doc")
}
