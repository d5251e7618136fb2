//! The first stage. To *settle* a crate is to turn its files into one text that needs neither cargo
//! nor any other file, and that is written in the bundle's edition.
//!
//! Settling is a series of steps. Each takes a text and returns a new one, and knows nothing of the
//! others. Every file goes through these:
//!
//! 1. The compiler's suggestions for a later edition are applied ([`later`]).
//! 2. In the solution, a `modes!` call becomes a `main` for one mode ([`replace_modes_call`]).
//! 3. The code that a `cfg` switches off is removed ([`conditions`]).
//! 4. proconio's procedural macros are expanded, unless the online judge has them ([`proconio`]).
//! 5. The edition changes that need no compiler are made ([`later`] and [`earlier`]).
//! 6. `include!`, `env!` and similar macros are expanded ([`builtins`]).
//! 7. Each `mod name;` is replaced with its file, which is settled in the same way ([`modules`]).
//!
//! [`Settler::settle`] then runs three more steps on the text of the whole crate.

mod builtins;
mod conditions;
mod modules;
mod proconio;

pub use conditions::{Conditions, depends_on_system};

use super::editions::earlier::{self, Extent};
use super::editions::later;
use super::findings::Findings;
use super::target::Target;
use super::text::{Edit, Origin, Text};
use crate::cargo::graph::{Crate, CrateGraph, CrateId, CrateOrigin};
use crate::problem::modes;
use crate::text::display_path;
use crate::tokens::{for_each_token, is_punct, is_word};
use anyhow::{Result, bail, ensure};
use modules::ModuleFolders;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use syn::parse::Parser;
use syn::spanned::Spanned;

/// A crate's settled text, and what was learnt while making it.
pub struct SettledCrate {
    pub text: Text,
    pub notes: Notes,
}

/// What settling records about a crate, for later steps and stages.
#[derive(Default)]
pub struct Notes {
    /// What the compiler has reported about the crate.
    findings: Findings,
    pub refusals: Vec<Refusal>,
    /// Each `cfg` and `env!` in a macro's definition that was given this crate's value, but has
    /// another value in the solution. Under cargo it takes the value of the crate that calls the
    /// macro, so the bundle would be wrong if the solution called it.
    pub caller_dependent: Vec<Origin>,
    /// The start of each import that the compiler reports as unused.
    pub unused_imports: Vec<Origin>,
    /// The canonical path of each file that has gone into the text.
    files_read: BTreeSet<PathBuf>,
    /// The start of each macro call that stands where an item does, with the folders to search if
    /// the call turns out to declare a module.
    macro_call_folders: Vec<(Origin, ModuleFolders)>,
}

/// Code that cannot be bundled. It becomes an error only if `main` reaches it.
pub struct Refusal {
    pub at: Origin,
    pub reason: String,
}

impl Notes {
    /// A Rust file that the compiler has read for the crate, but that is not in the settled text.
    pub fn missed_file(&self) -> Option<&PathBuf> {
        let mut missed = self.findings.files.difference(&self.files_read);
        missed.find(|file| file.extension().is_some_and(|extension| extension == "rs"))
    }

    /// Fails unless the compiler has read the file at `path` too. If it has not, the bundler has
    /// worked out a different path than the compiler, and is about to take the wrong file.
    fn ensure_compiler_read(&self, path: &Path) -> Result<()> {
        ensure!(
            path.canonicalize().is_ok_and(|path| self.findings.files.contains(&path)),
            "the bundler finds {} here, but the compiler read another file",
            display_path(path)
        );
        Ok(())
    }
}

/// Settles one crate of `graph`.
#[derive(Clone, Copy)]
pub struct Settler<'a> {
    pub graph: &'a CrateGraph,
    /// The crate to settle.
    pub krate: CrateId,
    pub target: &'a Target,
    /// The name of the problem, and the name of the one mode that the bundle runs. With `None`, a
    /// `modes!` call stays as it is.
    pub mode: Option<(&'a str, &'a str)>,
}

/// Where a text stands in its crate, which decides what the paths in it refer to.
#[derive(Clone)]
struct FileContext {
    /// The file that holds the text. The path in an `include!` starts from this file's folder.
    file: PathBuf,
    folders: ModuleFolders,
    /// Whether the text may be under a condition that is left to the judge, such as `cfg(windows)`.
    /// If so, the compiler on this machine may not have read the files that the text names.
    is_conditional: bool,
    /// The canonical paths of the files that are being settled, from the outermost inwards. They
    /// show when a file includes itself, which would never end.
    open_files: Vec<PathBuf>,
}

impl Settler<'_> {
    /// Settles the whole crate. `findings` are the compiler's for this crate.
    pub fn settle(&self, findings: Findings) -> Result<SettledCrate> {
        let root = &self.package().root;
        let mut notes = Notes { findings, ..Notes::default() };
        let context = FileContext {
            file: root.clone(),
            folders: ModuleFolders::beside(root),
            is_conditional: false,
            open_files: Vec::new(),
        };
        let text = self.settle_file(context, &mut notes)?;
        let text = self.substitute_known_conditions(&text, &mut notes)?;
        let text = self.adapt_crate_attributes(&text)?;
        let text = self.import_prelude(text, Extent::WholeCrate)?;
        Ok(SettledCrate { text, notes })
    }

    /// Settles the `expansion` of the macro call that starts at `call`, so that it can replace the
    /// call. `notes` are those of the crate that holds the call.
    pub fn settle_expansion(
        &self,
        call: Origin,
        expansion: &str,
        notes: &mut Notes,
    ) -> Result<Text> {
        let Some((_, folders)) = notes.macro_call_folders.iter().find(|(start, _)| *start == call)
        else {
            bail!(
                "{}: the bundler cannot expand this macro call: write out the items that it makes",
                call.place()
            );
        };
        let context = FileContext {
            // An expansion has no file. Only the folder of this path is ever used.
            file: folders.by_path.join("macro.rs"),
            folders: folders.clone(),
            is_conditional: true,
            open_files: Vec::new(),
        };
        let text = self.settle_text(Text::generated(expansion, Some(call)), &context, notes)?;
        let text = self.substitute_known_conditions(&text, notes)?;
        self.import_prelude(text, Extent::PartOfModule)
    }

    /// Reads and settles the file of a crate's root or of a module.
    fn settle_file(&self, mut context: FileContext, notes: &mut Notes) -> Result<Text> {
        let mut text = self.read_file(&mut context, notes)?;
        if self.is_solution()
            && let Some((problem, mode)) = self.mode
        {
            text = replace_modes_call(text, problem, mode)?;
        }
        self.settle_text(text, &context, notes)
    }

    /// Reads `context.file`, and adds it to the open files. The compiler's lints are applied at
    /// once, because their lines and columns refer to the file as it is saved.
    fn read_file(&self, context: &mut FileContext, notes: &mut Notes) -> Result<Text> {
        let path = &context.file;
        let text = Text::read(path)?;
        let canonical_path = path.canonicalize()?;
        if context.open_files.contains(&canonical_path) {
            bail!("{}: this file includes itself", text.place(0));
        }
        context.open_files.push(canonical_path.clone());
        notes.files_read.insert(canonical_path);
        notes.unused_imports.extend(notes.findings.unused_imports(path, &text));
        let lints = &notes.findings.lints;
        let text = later::apply_lints(&text, path, lints, self.target.edition, &mut notes.refusals);
        Ok(remove_shebang(text))
    }

    /// Settles a text that is a list of items.
    fn settle_text(&self, text: Text, context: &FileContext, notes: &mut Notes) -> Result<Text> {
        let text = self.conditions_of(self.krate).remove_dead_code(&text)?;
        let text = if self.must_expand_proconio() { proconio::expand(text)? } else { text };
        let text = self.settle_tokens(text, context, notes)?;
        self.inline_modules(&text, context, notes)
    }

    /// Runs the steps that need no syntax tree. These also suit a text that is no list of items,
    /// such as the expression in an included file.
    fn settle_tokens(&self, text: Text, context: &FileContext, notes: &mut Notes) -> Result<Text> {
        let from = self.package().edition;
        let to = self.target.edition;
        let text = later::escape_gen(text, from, to)?;
        let text = earlier::rewrite_for_2018(text, from, to)?;
        self.expand_builtins(text, context, notes)
    }

    fn import_prelude(&self, text: Text, extent: Extent) -> Result<Text> {
        earlier::import_prelude(text, extent, self.package().edition, self.target.edition)
    }

    fn substitute_known_conditions(&self, text: &Text, notes: &mut Notes) -> Result<Text> {
        let of_this_crate = self.conditions_of(self.krate);
        let of_solution = self.conditions_of(self.graph.solution);
        of_this_crate.substitute_known_values(text, &of_solution, &mut notes.caller_dependent)
    }

    fn conditions_of(&self, krate: CrateId) -> Conditions {
        let package = &self.graph[krate];
        let flags = [&package.cfg[..], &self.target.cfg].concat();
        if package.origin == CrateOrigin::Path {
            Conditions::for_local_crate(flags)
        } else {
            Conditions::for_published_crate(flags)
        }
    }

    /// Removes the `#![...]` attributes at the top of the crate that do not suit a bundle.
    ///
    /// A library loses all of them, because it becomes a module, which cannot say `#![no_std]` or
    /// the like. The solution loses only `deny` and `forbid`, because in a bundle its
    /// `#![forbid(unsafe_code)]` would apply to the libraries too.
    fn adapt_crate_attributes(&self, text: &Text) -> Result<Text> {
        let mut edits = Vec::new();
        for attribute in crate_attributes(text)? {
            let range = attribute.span().byte_range();
            let path = attribute.path();
            if self.is_solution() && path.is_ident("feature") {
                bail!(
                    "{}: `#![feature]` needs a nightly compiler, and judges have stable ones",
                    text.place(range.start)
                );
            }
            if !self.is_solution() || path.is_ident("deny") || path.is_ident("forbid") {
                edits.push(Edit::remove(range));
            }
        }
        Ok(text.edited(edits))
    }

    /// Whether the crate depends on a proconio that the judge does not provide. A judge that has
    /// proconio has its procedural macros too.
    fn must_expand_proconio(&self) -> bool {
        let mut dependencies = self.package().dependencies.values().map(|&id| &self.graph[id]);
        dependencies.any(|package| {
            package.name.starts_with("proconio") && self.target.provided_version(package).is_none()
        })
    }

    fn package(&self) -> &Crate {
        &self.graph[self.krate]
    }

    fn is_solution(&self) -> bool {
        self.krate == self.graph.solution
    }
}

/// The `#![...]` attributes that `text` starts with. The rest of the text is not parsed.
fn crate_attributes(text: &Text) -> Result<Vec<syn::Attribute>> {
    let tokens: Vec<_> = text.tokens()?.into_iter().collect();
    // Each attribute is three tokens: `#`, `!` and a group.
    let attributes = tokens
        .chunks_exact(3)
        .take_while(|chunk| is_punct(&chunk[0], '#') && is_punct(&chunk[1], '!'));
    Ok(syn::Attribute::parse_inner.parse2(attributes.flatten().cloned().collect())?)
}

/// Removes a first line such as `#!/usr/bin/env run`, which Rust allows only at the start of a
/// file.
fn remove_shebang(text: Text) -> Text {
    let has_shebang =
        text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    if !has_shebang {
        return text;
    }
    let end_of_line = text.find('\n').unwrap_or(text.len());
    text.edited(vec![Edit::remove(0..end_of_line)])
}

/// Replaces a `modes!` call with a `main` that runs just `mode`, so that the code of the other
/// modes is not reached. A text that has no such call, or no such mode in it, is returned
/// unchanged.
fn replace_modes_call(text: Text, problem: &str, mode: &str) -> Result<Text> {
    let Some(call) = modes::find(text.tokens()?) else { return Ok(text) };
    let Some(arm) = call.arms.iter().find(|arm| arm.name == mode) else { return Ok(text) };
    let opening =
        format!("fn main() -> std::process::ExitCode {{ frontier::run_mode({problem:?}, ");
    Ok(text.edited(vec![
        Edit::replace(call.span.start..arm.function.start, opening),
        Edit::replace(arm.function.end..call.span.end, ") }"),
    ]))
}

/// Calls `visit(before, rest, edits)` for each token of `text` as [`for_each_token`] does, and
/// returns the edits that it has added.
///
/// Calls of `stringify!` are skipped. The program can print their arguments, so an edit there would
/// change its output.
pub fn collect_token_edits(
    text: &Text,
    mut visit: impl FnMut(&[TokenTree], &[TokenTree], &mut Vec<Edit>),
) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    let mut end_of_stringify = None;
    for_each_token(text.tokens()?, &mut |before, rest| {
        if end_of_stringify.is_some_and(|end| rest[0].span().byte_range().start < end) {
            return;
        }
        match rest {
            [name, bang, arguments, ..] if is_word(name, "stringify") && is_punct(bang, '!') => {
                end_of_stringify = Some(arguments.span().byte_range().end);
            }
            _ => visit(before, rest, &mut edits),
        }
    });
    Ok(edits)
}
