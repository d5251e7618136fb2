//! The print stage: joins the kept items of all crates into the text of the bundle.
//!
//! Each crate's text gets the edits of the [`link`](super::link) stage, and loses the items that
//! are not kept. The solution is otherwise left as it was written. Each library becomes a module
//! inside the container module `libs`, in the readable or the compact [`Form`].

mod forms;

use super::SIGNATURE;
use super::items::*;
use super::link::{Links, MacroExport};
use super::text::{Edit, Text};
use crate::text::printable;
use anyhow::Result;
use forms::Form;
use std::cmp::Reverse;

/// The lints that are allowed in the libraries. Cargo silences every lint in other people's crates,
/// even those that are errors by default, so a library may rely on that.
const LIBRARY_LINTS: &str =
    "warnings, arithmetic_overflow, overflowing_literals, unconditional_panic, static_mut_refs";

/// What replaces a function's body that is not kept.
const EMPTY_BODY: &str = "{panic!()}";

/// Prints a bundle that has the `kept` items.
#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub sources: &'a Sources,
    pub links: &'a Links,
    pub kept: &'a ItemSet,
    /// What the bundle's first line calls it.
    pub title: &'a str,
}

impl Printer<'_> {
    /// The whole file. The `compacted` libraries are in the compact form, and the others readable.
    pub fn print(&self, compacted: &[CrateId]) -> Result<Text> {
        let mut libraries = Vec::new();
        for library in self.libraries() {
            let form = if compacted.contains(&library) { Form::Compact } else { Form::Readable };
            libraries.push(self.library(library, form)?);
        }
        Ok(self.assemble(&libraries))
    }

    /// The whole file, and the libraries that had to be compacted for it to have at most `limit`
    /// bytes. The largest are compacted first. If nothing makes the file fit, all are compacted.
    pub fn print_within(&self, limit: usize) -> Result<(Text, Vec<CrateId>)> {
        let libraries: Vec<_> = self.libraries().collect();
        let mut printed = Vec::new();
        for &library in &libraries {
            printed.push(self.library(library, Form::Readable)?);
        }
        let mut largest_first: Vec<_> = (0..libraries.len()).collect();
        largest_first.sort_by_key(|&index| Reverse(printed[index].len()));
        let mut file = self.assemble(&printed);
        let mut compacted = Vec::new();
        for index in largest_first {
            if pasted_size(&file) > limit {
                printed[index] = self.library(libraries[index], Form::Compact)?;
                compacted.push(libraries[index]);
                file = self.assemble(&printed);
            }
        }
        Ok((file, compacted))
    }

    /// The libraries of which anything is kept.
    pub fn libraries(&self) -> impl Iterator<Item = CrateId> {
        let is_kept = |&library: &CrateId| self.kept.contains(&self.sources.crates[library].root);
        self.links.libraries.iter().copied().filter(is_kept)
    }

    /// Puts the header, the solution and the printed `libraries` together.
    fn assemble(&self, libraries: &[Text]) -> Text {
        let krate = self.sources.graph.solution;
        let Crate { text, root, .. } = &self.sources.crates[krate];
        let mut edits = self.edits_of(krate);
        let mut trailing_container = None;
        if !libraries.is_empty() {
            let mut container = self.container(libraries);
            if self.links.has_libraries_first
                && let Kind::Module { start: Some(first_item) } = self.sources[*root].kind
            {
                // The solution's inner attributes must stay above every item.
                container.push_str("\n");
                edits.push(Edit::splice(first_item..first_item, container));
            } else {
                trailing_container = Some(container);
            }
        }
        let solution = text.edited(edits);

        let mut file = self.header(&solution);
        file.push_range(&solution, 0..solution.trim_end().len());
        file.push_str("\n");
        if let Some(container) = trailing_container {
            file.push_str("\n");
            file.push(&container);
        }
        file
    }

    /// The line that identifies a bundle, and the lints that are allowed in all of it.
    fn header(&self, solution: &str) -> Text {
        // Edition 2024 denies references to a `static mut`, and older compilers do not know the lint.
        let lints = if solution.contains("static mut") {
            "unused, unknown_lints, static_mut_refs"
        } else {
            "unused"
        };
        let title = printable(self.title.as_bytes(), usize::MAX);
        Text::generated(format!("{SIGNATURE}: {title}.\n#![allow({lints})]\n"), None)
    }

    /// The module that holds the printed `libraries`.
    fn container(&self, libraries: &[Text]) -> Text {
        let mut text =
            Text::generated("// The libraries, cut down to what the solution reaches.\n", None);
        for name in &self.links.macro_uses {
            text.push_str(&format!("#[macro_use]\nextern crate {name} as _;\n"));
        }
        text.push_str(&format!("#[allow(unknown_lints)]\n#[allow({LIBRARY_LINTS})]\n"));
        text.push_str(&format!("mod {} {{\n", self.links.container));
        for library in libraries {
            text.push(library);
        }
        text.push_str("}\n");
        text
    }

    /// One library as a module, under its licence notice.
    fn library(&self, library: CrateId, form: Form) -> Result<Text> {
        let Crate { text, module, .. } = &self.sources.crates[library];
        let mut code = Text::generated(format!("pub mod {module} {{\n"), None);
        code.push(&text.edited(self.edits_of(library)));
        code.push_str("\n");
        for MacroExport { definition, statement } in self.macro_exports_of(library) {
            let origin = self.sources[*definition].start().map(|start| text.origin(start));
            code.push(&Text::generated(statement, origin));
        }
        code.push_str("}");

        let notice = &self.sources.graph[library].notice;
        let mut printed = Text::generated(format!("// {notice}\n"), None);
        printed.push(&forms::print(&code, form, &self.links.verbatim_macros)?);
        printed.push_str("\n");
        Ok(printed)
    }

    /// The re-exports of a library's kept macros.
    fn macro_exports_of(&self, library: CrateId) -> Vec<&MacroExport> {
        let mut exports: Vec<_> = self.links.macro_exports.iter().collect();
        exports.retain(|export| {
            self.sources[export.definition].krate == library
                && self.kept.contains(&export.definition)
        });
        // A macro may have a definition for each `cfg` condition, but must be re-exported only once.
        exports.sort_by_key(|export| &export.statement);
        exports.dedup_by_key(|export| &export.statement);
        exports
    }

    /// The edits that link a crate, and those that remove its items that are not kept.
    fn edits_of(&self, krate: CrateId) -> Vec<Edit> {
        let link_edits = self.links.edits.iter().filter(|(id, _)| *id == krate);
        let mut edits: Vec<_> = link_edits.map(|(_, edit)| edit.clone()).collect();
        for (id, item) in self.sources.items.iter() {
            // An item whose parent is dropped needs no edit of its own.
            if let Some(range) = item.range.clone()
                && item.krate == krate
                && !self.kept.contains(&id)
                && self.kept.contains(&item.parent)
            {
                if item.is_body() {
                    edits.push(Edit::replace(range, EMPTY_BODY));
                } else {
                    edits.push(Edit::remove(range));
                }
            }
        }
        edits
    }
}

/// The size of `text` once it is pasted into a web form. A browser sends each line break as two
/// bytes, and a readable file has many.
fn pasted_size(text: &str) -> usize {
    text.len() + text.lines().count()
}
