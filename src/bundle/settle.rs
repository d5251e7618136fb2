//! Turns the files of one crate into its final text, which needs neither cargo nor any other file.
//!
//! Each step takes a text and gives a new one, and knows nothing of the others.
//! [`Settler::settle_file`] and [`Settler::settle_text`] list them in order.

mod builtins;
mod conditions;
mod modules;
mod proconio;

pub use conditions::{Conditions, depends_on_system};

use super::editions::{earlier, later};
use super::findings::Findings;
use super::target::Target;
use super::text::{Edit, Origin, Text};
use crate::cargo::graph::{CrateId, Graph, Package, Source};
use crate::problem::modes;
use crate::text::shown;
use crate::tokens::{at_every_token, is_mark, is_word};
use anyhow::{Context, Result, bail, ensure};
use modules::Folders;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use syn::spanned::Spanned;

/// A crate's final text, and what was learnt on the way there.
pub struct Settled {
    pub text: Text,
    pub notes: Notes,
}

#[derive(Default)]
pub struct Notes {
    /// What the compiler has said of the crate's files.
    findings: Findings,
    pub refusals: Vec<Refusal>,
    /// Each `cfg` and `env!` in a macro that is settled for this crate, and has another value in
    /// the solution.
    pub caller_dependent: Vec<Origin>,
    /// Where the imports start that the compiler finds unused.
    pub unused_imports: Vec<Origin>,
    /// The canonical path of each file that has gone into the text.
    files: BTreeSet<PathBuf>,
    /// For each macro call among the items, where the modules are that it may declare.
    call_folders: Vec<(Origin, Folders)>,
}

/// Code that cannot be bundled. It stops the bundle only if `main` reaches it.
pub struct Refusal {
    pub at: Origin,
    pub reason: String,
}

impl Notes {
    /// A Rust file that the compiler has read and that is not in the text.
    pub fn missed_file(&self) -> Option<&PathBuf> {
        let mut missed = self.findings.files.difference(&self.files);
        missed.find(|file| file.extension().is_some_and(|extension| extension == "rs"))
    }
}

/// All that settling needs beside a crate's files.
#[derive(Clone, Copy)]
pub struct Settler<'a> {
    pub graph: &'a Graph,
    pub krate: CrateId,
    pub target: &'a Target,
    /// The problem and the mode that a `modes!` call is fixed to.
    pub mode: Option<(&'a str, &'a str)>,
}

/// Where a text stands in its crate.
#[derive(Clone)]
struct Position {
    /// The file that `include!` and its like start from.
    file: PathBuf,
    folders: Folders,
    /// Whether a condition that is left to the judge may switch it off. Then the compiler here may
    /// not have read the files that it names.
    is_conditional: bool,
    /// The files around it. A file that held itself would never be finished.
    open_files: Vec<PathBuf>,
}

impl Settler<'_> {
    pub fn settle(&self, findings: Findings) -> Result<Settled> {
        let root = &self.package().root;
        let mut notes = Notes { findings, ..Notes::default() };
        let position = Position {
            file: root.clone(),
            folders: Folders::same(root.with_file_name("")),
            is_conditional: false,
            open_files: Vec::new(),
        };
        let text = self.settle_file(position, &mut notes)?;
        let text = self.spell_out_conditions(&text, &mut notes)?;
        let text = self.adapt_crate_attributes(&text)?;
        let text =
            earlier::import_prelude(text, true, self.package().edition, self.target.edition)?;
        Ok(Settled { text, notes })
    }

    /// Settles what the macro call at `call` makes, for the place of that call.
    pub fn settle_expansion(&self, call: Origin, made: &str, notes: &mut Notes) -> Result<Text> {
        let known = notes.call_folders.iter().find(|(origin, _)| *origin == call);
        let (_, folders) =
            known.with_context(|| format!("{}: cannot expand this", call.place()))?;
        let position = Position {
            file: folders.by_path.join("macro.rs"),
            folders: folders.clone(),
            is_conditional: true,
            open_files: Vec::new(),
        };
        let text = self.settle_text(Text::generated(made, Some(call)), &position, notes)?;
        let text = self.spell_out_conditions(&text, notes)?;
        earlier::import_prelude(text, false, self.package().edition, self.target.edition)
    }

    fn settle_file(&self, mut position: Position, notes: &mut Notes) -> Result<Text> {
        let text = self.read(&mut position, notes)?;
        let text = match self.mode {
            Some((problem, mode)) if self.is_solution() => fix_mode(text, problem, mode)?,
            _ => text,
        };
        self.settle_text(text, &position, notes)
    }

    /// Reads the file of `position`, and applies what the compiler has said of it.
    fn read(&self, position: &mut Position, notes: &mut Notes) -> Result<Text> {
        let path = &position.file;
        let text = Text::read(path)?;
        let canonical = path.canonicalize()?;
        if position.open_files.contains(&canonical) {
            bail!("{}: this file includes itself", text.place(0));
        }
        position.open_files.push(canonical.clone());
        notes.files.insert(canonical);
        notes.unused_imports.extend(notes.findings.unused_imports(path, &text));
        let lints = &notes.findings.lints;
        let text = later::apply_lints(&text, path, lints, self.target.edition, &mut notes.refusals);
        Ok(without_shebang(text))
    }

    /// Settles a list of items.
    fn settle_text(&self, text: Text, position: &Position, notes: &mut Notes) -> Result<Text> {
        let text = self.conditions_of(self.krate).remove_dead_code(&text)?;
        let text = if self.bundles_proconio() { proconio::expand(text)? } else { text };
        let text = self.settle_tokens(text, position, notes)?;
        self.inline_modules(&text, position, notes)
    }

    /// The steps that suit any tokens, such as an expression in an included file.
    fn settle_tokens(&self, text: Text, position: &Position, notes: &mut Notes) -> Result<Text> {
        let from = self.package().edition;
        let text = later::escape_gen(text, from, self.target.edition)?;
        let text = earlier::respell(text, from, self.target.edition)?;
        self.expand_builtins(text, position, notes)
    }

    fn spell_out_conditions(&self, text: &Text, notes: &mut Notes) -> Result<Text> {
        let callers = self.conditions_of(self.graph.solution);
        self.conditions_of(self.krate).spell_out(text, &callers, &mut notes.caller_dependent)
    }

    fn conditions_of(&self, krate: CrateId) -> Conditions {
        let package = &self.graph[krate];
        let set = [&package.cfg[..], &self.target.cfg].concat();
        if package.origin == Source::Path { Conditions::open(set) } else { Conditions::closed(set) }
    }

    /// A library becomes a module, which cannot say `#![no_std]` or the like. The solution keeps its
    /// attributes, but a `#![forbid(unsafe_code)]` would now bind the libraries too.
    fn adapt_crate_attributes(&self, text: &Text) -> Result<Text> {
        let tokens: Vec<_> = text.tokens()?.into_iter().collect();
        let is_inner = |it: &&[TokenTree]| is_mark(&it[0], '#') && is_mark(&it[1], '!');
        let inner = tokens.chunks_exact(3).take_while(is_inner).flatten().cloned().collect();
        let mut edits = Vec::new();
        for attribute in syn::parse::Parser::parse2(syn::Attribute::parse_inner, inner)? {
            let range = attribute.span().byte_range();
            let name = attribute.path().to_token_stream().to_string();
            if self.is_solution() && name == "feature" {
                let place = text.place(range.start);
                bail!(
                    "{place}: `#![feature]` needs a nightly compiler, and judges have stable ones"
                );
            } else if !self.is_solution() || name == "deny" || name == "forbid" {
                edits.push(Edit::remove(range));
            }
        }
        Ok(text.edited(edits))
    }

    /// A judge that has proconio has its procedural macros too.
    fn bundles_proconio(&self) -> bool {
        let mut used = self.package().dependencies.values().map(|&id| &self.graph[id]);
        used.any(|it| it.name.starts_with("proconio") && self.target.version_of(it).is_none())
    }

    fn package(&self) -> &Package {
        &self.graph[self.krate]
    }

    fn is_solution(&self) -> bool {
        self.krate == self.graph.solution
    }
}

/// A first line such as `#!/usr/bin/env run` is allowed only at the start of a file.
fn without_shebang(text: Text) -> Text {
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            text.edited(vec![Edit::remove(0..text.find('\n').unwrap_or(text.len()))])
        }
        _ => text,
    }
}

/// Writes a `main` for one mode in the place of a `modes!` call.
fn fix_mode(text: Text, problem: &str, mode: &str) -> Result<Text> {
    let Some(call) = modes::find(text.tokens()?) else { return Ok(text) };
    let Some(arm) = call.arms.iter().find(|arm| arm.name == mode) else { return Ok(text) };
    let opening =
        format!("fn main() -> std::process::ExitCode {{ frontier::run_mode({problem:?}, ");
    Ok(text.edited(vec![
        Edit::replace(call.span.start..arm.function.start, opening),
        Edit::replace(arm.function.end..call.span.end, ") }"),
    ]))
}

/// Collects edits by calling `visit` with the tokens before and from each place. The arguments of
/// `stringify!` are passed over, because the program can print them.
pub fn token_edits(
    text: &Text,
    mut visit: impl FnMut(&[TokenTree], &[TokenTree], &mut Vec<Edit>),
) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    let mut quoted_until = 0;
    at_every_token(text.tokens()?, &mut |before, rest| match rest {
        _ if quoted_until > 0 && rest[0].span().byte_range().start < quoted_until => {}
        [name, bang, arguments, ..] if is_word(name, "stringify") && is_mark(bang, '!') => {
            quoted_until = arguments.span().byte_range().end;
        }
        _ => visit(before, rest, &mut edits),
    });
    Ok(edits)
}

/// It is an error if we are about to take a file that the compiler has not read.
fn check_file(path: &Path, notes: &Notes) -> Result<()> {
    let is_read = path.canonicalize().is_ok_and(|path| notes.findings.files.contains(&path));
    ensure!(is_read, "the bundler finds {} here, but the compiler read another file", shown(path));
    Ok(())
}
