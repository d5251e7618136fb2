//! The macros of `std` that read the author's machine: `include!`, `env!` and their like. Each call
//! is expanded or refused.

use super::{Notes, Position, Refusal, Settler, check_file, token_edits};
use crate::bundle::text::{Edit, Origin, Text};
use crate::text::shown;
use crate::tokens::{bytes_of, is_mark, is_word, split_at_commas, start_of_path};
use anyhow::{Context, Result, bail};
use proc_macro2::{Group, Literal, TokenTree};
use std::ops::Range;
use std::path::Path;
use syn::spanned::Spanned;

const BUILTINS: [&str; 5] = ["include", "include_str", "include_bytes", "env", "option_env"];
const GENERATED: &str = "a file that a build script wrote cannot be bundled";

/// A call of one of the [`BUILTINS`].
struct Call<'a> {
    name: String,
    arguments: &'a Group,
    /// From the start of its path to its last bracket.
    range: Range<usize>,
    origin: Origin,
    /// The end of a semicolon that follows it.
    semicolon_end: Option<usize>,
    is_in_definition: bool,
}

impl Settler<'_> {
    pub(super) fn expand_builtins(
        &self,
        text: Text,
        position: &Position,
        notes: &mut Notes,
    ) -> Result<Text> {
        if !text.contains("include") && !text.contains("env") && !text.contains("[doc") {
            return Ok(text);
        }
        // Tokens come in order, so the end of the latest is enough to tell who is inside it.
        let mut call_end = 0;
        let mut doc_end = 0;
        let mut definition_end = 0;
        let edits = token_edits(&text, |before, rest, edits| match rest {
            [word, _, _, rules, ..] if is_word(word, "macro_rules") => {
                definition_end = definition_end.max(rules.span().byte_range().end);
            }
            // Nobody will read the text of a `#[doc = include_str!("manual.md")]`.
            [word, equals, value @ .., bang, TokenTree::Group(_)]
                if before.is_empty()
                    && is_word(word, "doc")
                    && is_mark(equals, '=')
                    && is_mark(bang, '!')
                    && !value.is_empty()
                    && !text[bytes_of(rest)].contains('$') =>
            {
                doc_end = bytes_of(rest).end;
                edits.push(Edit::replace(bytes_of(&rest[2..]), "\"\""));
            }
            [TokenTree::Ident(name), bang, TokenTree::Group(arguments), after @ ..]
                if is_mark(bang, '!') && BUILTINS.iter().any(|it| name == it) =>
            {
                let range = start_of_path(before, &rest[0])..arguments.span().byte_range().end;
                if range.start < call_end {
                    return;
                }
                call_end = range.end;
                let semicolon = after.first().filter(|token| is_mark(token, ';'));
                let call = Call {
                    name: name.to_string(),
                    arguments,
                    semicolon_end: semicolon.map(|token| token.span().byte_range().end),
                    is_in_definition: range.start < definition_end,
                    origin: text.origin(range.start),
                    range,
                };
                match self.expand_call(&call, position, notes) {
                    Ok(edit) => edits.extend(edit),
                    Err(_) if call.range.start < doc_end => {}
                    Err(error) => {
                        notes.refusals.push(Refusal { at: call.origin, reason: error.to_string() })
                    }
                }
            }
            _ => {}
        })?;
        Ok(text.edited(edits))
    }

    fn expand_call(
        &self,
        call: &Call,
        position: &Position,
        notes: &mut Notes,
    ) -> Result<Option<Edit>> {
        let Call { name, range, .. } = call;
        let arguments = split_at_commas(call.arguments.stream());
        let argument = arguments.first().and_then(|tokens| self.string_value(tokens));
        if name.ends_with("env") {
            let value_in = |krate| self.graph[krate].variables.get(argument.as_ref()?);
            let value = value_in(self.krate);
            if call.is_in_definition && value != value_in(self.graph.solution) {
                notes.caller_dependent.push(call.origin.clone());
            }
            let expansion = match (name.as_str(), value.map(|value| Literal::string(value))) {
                ("env", Some(value)) => value.to_string(),
                ("env", None) => bail!(
                    "`env!` reads a variable that the judge will not have: write its value instead"
                ),
                (_, Some(value)) => format!("::std::option::Option::Some({value})"),
                // It is meant to be missing in some places, so it is left to the judge.
                (_, None) => return Ok(None),
            };
            return Ok(Some(Edit::replace(range.clone(), expansion)));
        }

        let path = argument.with_context(|| {
            format!("`{name}!` can be bundled only with a plain string: write the path out")
        })?;
        let path = position.file.with_file_name("").join(path);
        let bytes =
            std::fs::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
        // In a macro, the path starts from the file of the macro's caller, which may be another.
        if call.is_in_definition {
            check_file(&path, notes)?;
        }
        notes.files.insert(path.canonicalize()?);
        let literal = match name.as_str() {
            "include" => return self.include(call, &path, position, notes).map(Some),
            _ if self.is_generated(&path) => bail!(GENERATED),
            "include_str" => Literal::string(&String::from_utf8_lossy(&bytes)),
            _ => Literal::byte_string(&bytes),
        };
        Ok(Some(Edit::replace(range.clone(), literal.to_string())))
    }

    /// The file holds either items or one expression.
    fn include(
        &self,
        call: &Call,
        path: &Path,
        position: &Position,
        notes: &mut Notes,
    ) -> Result<Edit> {
        let mut inside = position.clone();
        inside.file = path.to_owned();
        inside.folders = super::Folders::same(path.with_file_name(""));
        inside.is_conditional = true;
        let text = self.read(&mut inside, notes)?;
        if text.syntax().is_ok() && syn::parse2::<syn::Expr>(text.tokens()?).is_err() {
            let items = self.settle_text(text, &inside, notes)?;
            // With its items in the text, we can tell whether `main` reaches any of them.
            if self.is_generated(path) {
                for item in items.syntax()?.items {
                    let at = items.origin(item.span().byte_range().start);
                    notes.refusals.push(Refusal { at, reason: GENERATED.to_owned() });
                }
            }
            let range = call.range.start..call.semicolon_end.unwrap_or(call.range.end);
            return Ok(Edit::splice(range, enclosed("", &items, "\n")));
        } else if self.is_generated(path) {
            bail!(GENERATED);
        }
        let expression = self.settle_tokens(text, &inside, notes)?;
        Ok(Edit::splice(call.range.clone(), enclosed("(", &expression, "\n)")))
    }

    /// A build script writes for the machine that it runs on.
    fn is_generated(&self, path: &Path) -> bool {
        self.package().local_variables.get("OUT_DIR").is_some_and(|it| path.starts_with(it))
    }

    /// The value of a string, or of `concat!` and `env!` on strings.
    fn string_value(&self, tokens: &[TokenTree]) -> Option<String> {
        let [.., name, _, TokenTree::Group(arguments)] = tokens else {
            return Some(
                syn::parse2::<syn::LitStr>(tokens.iter().cloned().collect()).ok()?.value(),
            );
        };
        let arguments = split_at_commas(arguments.stream());
        let mut values = arguments.iter().map(|argument| self.string_value(argument));
        if is_word(name, "env") {
            let name = values.next()??;
            let package = self.package();
            package.variables.get(&name).or(package.local_variables.get(&name)).cloned()
        } else if is_word(name, "concat") {
            values.collect()
        } else {
            None
        }
    }
}

/// The text may end in a comment, so `closing` starts with a line break.
fn enclosed(opening: &str, text: &Text, closing: &str) -> Text {
    text.edited(vec![Edit::insert(0, opening), Edit::insert(text.len(), closing)])
}
