//! Puts the kept items of all crates into one text.

mod forms;

use super::SIGNATURE;
use super::items::*;
use super::link::Links;
use super::text::{Edit, Text};
use crate::text::printable;
use anyhow::Result;
use forms::Form;
use std::cmp::Reverse;

/// Cargo silences every lint in other people's crates, even those that are errors by default.
const LIBRARY_LINTS: &str =
    "warnings, arithmetic_overflow, overflowing_literals, unconditional_panic, static_mut_refs";

/// What a function is left with when the program can never run it.
const EMPTY_BODY: &str = "{panic!()}";

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub sources: &'a Sources,
    pub links: &'a Links,
    pub kept: &'a ItemSet,
    /// For the file's first line.
    pub title: &'a str,
}

impl Printer<'_> {
    /// The whole file. The solution is as it was written, and so are the libraries that are not
    /// `compacted`, less their comments.
    pub fn print(&self, compacted: &[CrateId]) -> Result<Text> {
        let mut libraries = Vec::new();
        for library in self.libraries() {
            let form = if compacted.contains(&library) { Form::Compact } else { Form::Readable };
            libraries.push(self.library(library, form)?);
        }
        Ok(self.assemble(&libraries))
    }

    /// The file, with as many libraries compacted as it takes to have at most `limit` bytes, and
    /// those libraries. The largest go first. If nothing makes it fit, all are compacted.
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

    pub fn libraries(&self) -> impl Iterator<Item = CrateId> {
        let is_kept = |&library: &CrateId| self.kept.contains(&self.sources.crates[library].root);
        self.links.libraries.iter().copied().filter(is_kept)
    }

    fn assemble(&self, libraries: &[Text]) -> Text {
        let solution = self.sources.graph.solution;
        let Crate { text, root, .. } = &self.sources.crates[solution];
        let mut edits = self.edits_of(solution);
        let mut last = self.container(libraries);
        if let Kind::Module { start: Some(start) } = self.sources[*root].kind
            && self.links.has_libraries_first
            && let Some(mut first) = last.take()
        {
            first.push_str("\n");
            edits.push(Edit::splice(start..start, first));
        }
        let solution = text.edited(edits);

        // Edition 2024 denies references to a `static mut`, and older compilers do not know the lint.
        let more =
            if solution.contains("static mut") { ", unknown_lints, static_mut_refs" } else { "" };
        let title = printable(self.title.as_bytes(), usize::MAX);
        let opening = format!("{SIGNATURE}: {title}.\n#![allow(unused{more})]\n");
        let mut file = Text::generated(opening, None);
        file.copy(&solution, 0..solution.trim_end().len());
        file.push_str("\n");
        if let Some(libraries) = last {
            file.push_str("\n");
            file.push(&libraries);
        }
        file
    }

    /// The module that holds the libraries, if there are any.
    fn container(&self, libraries: &[Text]) -> Option<Text> {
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
        (!libraries.is_empty()).then_some(text)
    }

    /// One library as a module, under its licence notice.
    fn library(&self, library: CrateId, form: Form) -> Result<Text> {
        let Crate { text, module, .. } = &self.sources.crates[library];
        let mut code = Text::generated(format!("pub mod {module} {{\n"), None);
        code.push(&text.edited(self.edits_of(library)));
        code.push_str("\n");
        let is_here = |(id, _): &&(ItemId, String)| {
            self.sources[*id].krate == library && self.kept.contains(id)
        };
        let mut exports: Vec<_> = self.links.exports.iter().filter(is_here).collect();
        // A macro may be defined once for each system.
        exports.sort_by_key(|(_, line)| line);
        exports.dedup_by_key(|(_, line)| line);
        for (id, line) in exports {
            let definition = self.sources[*id].range.as_ref().map(|it| text.origin(it.start));
            code.push(&Text::generated(line, definition));
        }
        code.push_str("}");

        let notice = &self.sources.graph[library].notice;
        let mut printed = Text::generated(format!("// {notice}\n"), None);
        printed.push(&forms::print(&code, form, &self.links.verbatim)?);
        printed.push_str("\n");
        Ok(printed)
    }

    /// The links of a crate, and the removal of all that is not kept.
    fn edits_of(&self, krate: CrateId) -> Vec<Edit> {
        let links = self.links.edits.iter().filter(|(id, _)| *id == krate);
        let mut edits: Vec<_> = links.map(|(_, edit)| edit.clone()).collect();
        for (id, item) in self.sources.items.iter() {
            if let Some(range) = item.range.clone()
                && item.krate == krate
                && !self.kept.contains(&id)
                && self.kept.contains(&item.parent)
            {
                let is_body = item.is_body();
                edits.push(if is_body {
                    Edit::replace(range, EMPTY_BODY)
                } else {
                    Edit::remove(range)
                });
            }
        }
        edits
    }
}

/// A browser sends each line break of a form as two bytes, and a readable file has many.
fn pasted_size(text: &str) -> usize {
    text.len() + text.lines().count()
}
