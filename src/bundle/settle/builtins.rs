//! Expands the built-in macros that read files or environment variables at compile time, such as
//! `include!` and `env!`. The online judge has neither the author's files nor cargo's variables.
//!
//! A call that cannot be expanded is refused.

use super::modules::ModuleFolders;
use super::{FileContext, Notes, Refusal, Settler, collect_token_edits};
use crate::bundle::text::{Edit, Origin, Text};
use crate::cargo::graph::CrateId;
use crate::text::display_path;
use crate::tokens::{byte_range_of, is_punct, is_word, split_at_commas, start_of_path};
use anyhow::{Context, Result, bail};
use proc_macro2::{Group, Literal, TokenTree};
use std::ops::Range;
use std::path::Path;
use syn::spanned::Spanned;

const BUILTINS: [&str; 5] = ["include", "include_str", "include_bytes", "env", "option_env"];

const BUILD_SCRIPT_REFUSAL: &str = "a file that a build script wrote cannot be bundled";

/// A call of one of the [`BUILTINS`].
struct BuiltinCall<'a> {
    name: String,
    arguments: &'a Group,
    /// From the start of the macro's path to the closing bracket.
    range: Range<usize>,
    /// Where the start of `range` came from.
    origin: Origin,
    /// If a semicolon follows the call, the offset after it.
    semicolon_end: Option<usize>,
    /// Whether the call is in the rules of a `macro_rules!`. It is then expanded wherever that
    /// macro is called, which may be in another file or crate.
    is_in_macro_rules: bool,
}

impl Settler<'_> {
    pub(super) fn expand_builtins(
        &self,
        text: Text,
        context: &FileContext,
        notes: &mut Notes,
    ) -> Result<Text> {
        if !text.contains("include") && !text.contains("env") && !text.contains("[doc") {
            return Ok(text);
        }
        // Tokens are visited in order. So a token is inside a built-in call, a `doc` attribute or a
        // `macro_rules!` exactly if it starts before the end of the last one seen.
        let mut end_of_call = 0;
        let mut end_of_doc = 0;
        let mut end_of_macro_rules = 0;
        let edits = collect_token_edits(&text, |before, rest, edits| match rest {
            [word, _bang, _name, rules, ..] if is_word(word, "macro_rules") => {
                end_of_macro_rules = end_of_macro_rules.max(rules.span().byte_range().end);
            }
            // Nobody reads a bundle's documentation, so this becomes `#[doc = ""]`.
            [_doc, _equals, value @ ..] if before.is_empty() && is_doc_from_macro(rest, &text) => {
                end_of_doc = byte_range_of(value).end;
                edits.push(Edit::replace(byte_range_of(value), "\"\""));
            }
            [TokenTree::Ident(name), bang, TokenTree::Group(arguments), after @ ..]
                if is_punct(bang, '!') && BUILTINS.iter().any(|builtin| name == builtin) =>
            {
                let range = start_of_path(before, &rest[0])..arguments.span().byte_range().end;
                // The `env!` in `include!(env!("A"))` has been dealt with as a part of the outer
                // call.
                if range.start < end_of_call {
                    return;
                }
                end_of_call = range.end;
                let is_in_doc = range.start < end_of_doc;
                let semicolon = after.first().filter(|token| is_punct(token, ';'));
                let call = BuiltinCall {
                    name: name.to_string(),
                    arguments,
                    origin: text.origin(range.start),
                    semicolon_end: semicolon.map(|token| token.span().byte_range().end),
                    is_in_macro_rules: range.start < end_of_macro_rules,
                    range,
                };
                match self.expand_call(&call, context, notes) {
                    Ok(Some(edit)) => edits.push(edit),
                    Ok(None) => {}
                    // The call vanishes with the documentation, so its failure does no harm.
                    Err(_) if is_in_doc => {}
                    Err(error) => {
                        notes.refusals.push(Refusal { at: call.origin, reason: error.to_string() });
                    }
                }
            }
            _ => {}
        })?;
        Ok(text.edited(edits))
    }

    /// The edit that replaces `call` with its value, or `None` if the call is left to the judge. An
    /// error is the reason for refusing the call.
    fn expand_call(
        &self,
        call: &BuiltinCall,
        context: &FileContext,
        notes: &mut Notes,
    ) -> Result<Option<Edit>> {
        let arguments = split_at_commas(call.arguments.stream());
        let argument = arguments.first().and_then(|tokens| self.evaluate_string(tokens));
        if call.name == "env" || call.name == "option_env" {
            return self.expand_env(call, argument.as_deref(), notes);
        }
        let Some(relative_path) = argument else {
            bail!("`{}!` can be bundled only with a plain string: write the path out", call.name);
        };
        let path = context.file.with_file_name("").join(relative_path);
        self.expand_include(call, &path, context, notes).map(Some)
    }

    /// Expands `env!` or `option_env!`. `variable` is `None` if its name cannot be worked out.
    fn expand_env(
        &self,
        call: &BuiltinCall,
        variable: Option<&str>,
        notes: &mut Notes,
    ) -> Result<Option<Edit>> {
        let value_in = |krate: CrateId| self.graph[krate].variables.get(variable?);
        let value = value_in(self.krate);
        if call.is_in_macro_rules && value != value_in(self.graph.solution) {
            notes.caller_dependent.push(call.origin.clone());
        }
        let is_optional = call.name == "option_env";
        let expansion = match value.map(|value| Literal::string(value)) {
            Some(literal) if is_optional => format!("::std::option::Option::Some({literal})"),
            Some(literal) => literal.to_string(),
            // The author expects the variable to be set only in some places, perhaps on the judge.
            None if is_optional => return Ok(None),
            None => {
                bail!(
                    "`env!` reads a variable that the judge will not have: write its value instead"
                )
            }
        };
        Ok(Some(Edit::replace(call.range.clone(), expansion)))
    }

    /// Expands `include!`, `include_str!` or `include_bytes!` of the file at `path`.
    fn expand_include(
        &self,
        call: &BuiltinCall,
        path: &Path,
        context: &FileContext,
        notes: &mut Notes,
    ) -> Result<Edit> {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", display_path(path)))?;
        // In a macro, the compiler starts the path from the file that calls the macro. That may be
        // in another folder than the definition, from which `path` starts.
        if call.is_in_macro_rules {
            notes.ensure_compiler_read(path)?;
        }
        notes.files_read.insert(path.canonicalize()?);
        if call.name == "include" {
            return self.include_code(call, path, context, notes);
        }
        if self.is_build_script_output(path) {
            bail!(BUILD_SCRIPT_REFUSAL);
        }
        let literal = if call.name == "include_str" {
            Literal::string(&String::from_utf8_lossy(&bytes))
        } else {
            Literal::byte_string(&bytes)
        };
        Ok(Edit::replace(call.range.clone(), literal.to_string()))
    }

    /// Expands `include!` of the file at `path`, which holds either items or one expression.
    fn include_code(
        &self,
        call: &BuiltinCall,
        path: &Path,
        outer_context: &FileContext,
        notes: &mut Notes,
    ) -> Result<Edit> {
        let mut context = FileContext {
            file: path.to_owned(),
            folders: ModuleFolders::beside(path),
            // The tokens do not show whether the call is under a condition.
            is_conditional: true,
            open_files: outer_context.open_files.clone(),
        };
        let text = self.read_file(&mut context, notes)?;
        let holds_items =
            text.syntax().is_ok() && syn::parse2::<syn::Expr>(text.tokens()?).is_err();
        if !holds_items {
            if self.is_build_script_output(path) {
                bail!(BUILD_SCRIPT_REFUSAL);
            }
            let expression = self.settle_tokens(text, &context, notes)?;
            return Ok(Edit::splice(call.range.clone(), enclose("(", &expression, ")")));
        }

        let items = self.settle_text(text, &context, notes)?;
        // A build script's items go into the text too, and are refused one by one. That way they
        // stop the bundle only if `main` reaches one of them.
        if self.is_build_script_output(path) {
            for item in items.syntax()?.items {
                let at = items.origin(item.span().byte_range().start);
                notes.refusals.push(Refusal { at, reason: BUILD_SCRIPT_REFUSAL.to_owned() });
            }
        }
        let range = call.range.start..call.semicolon_end.unwrap_or(call.range.end);
        Ok(Edit::splice(range, enclose("", &items, "")))
    }

    /// Whether the crate's build script wrote the file at `path`. Such a file is made for the
    /// machine that the script ran on, and may be wrong for the judge's.
    fn is_build_script_output(&self, path: &Path) -> bool {
        let out_dir = self.package().local_variables.get("OUT_DIR");
        out_dir.is_some_and(|out_dir| path.starts_with(out_dir))
    }

    /// The value of a string literal, or of `concat!` and `env!` calls on such literals, as in
    /// `concat!(env!("OUT_DIR"), "/table.rs")`. `None` for any other tokens.
    fn evaluate_string(&self, tokens: &[TokenTree]) -> Option<String> {
        let [.., macro_name, _bang, TokenTree::Group(arguments)] = tokens else {
            let literal: syn::LitStr = syn::parse2(tokens.iter().cloned().collect()).ok()?;
            return Some(literal.value());
        };
        let arguments = split_at_commas(arguments.stream());
        if is_word(macro_name, "env") {
            let variable = self.evaluate_string(arguments.first()?)?;
            let package = self.package();
            package.variables.get(&variable).or(package.local_variables.get(&variable)).cloned()
        } else if is_word(macro_name, "concat") {
            arguments.iter().map(|argument| self.evaluate_string(argument)).collect()
        } else {
            None
        }
    }
}

/// Whether the tokens in an attribute's brackets are like `doc = include_str!("manual.md")`. An
/// attribute that uses a variable of a macro, such as `$name`, does not count.
fn is_doc_from_macro(attribute: &[TokenTree], text: &str) -> bool {
    let [word, equals, macro_path @ .., bang, TokenTree::Group(_)] = attribute else {
        return false;
    };
    is_word(word, "doc")
        && is_punct(equals, '=')
        && !macro_path.is_empty()
        && is_punct(bang, '!')
        && !text[byte_range_of(attribute)].contains('$')
}

/// Puts `text` between `opening` and `closing`. A line break comes before `closing`, because the
/// text may end in a `//` comment.
fn enclose(opening: &str, text: &Text, closing: &str) -> Text {
    text.edited(vec![Edit::insert(0, opening), Edit::insert(text.len(), format!("\n{closing}"))])
}
