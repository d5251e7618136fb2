//! Puts the file of each `mod name;` in its place.

use super::{Notes, Position, Refusal, Settler, check_file};
use crate::bundle::text::{Edit, Text};
use crate::tokens::{bytes_of, has_attribute, names_in, split_at_commas};
use anyhow::Result;
use std::path::PathBuf;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Where a module's children are looked for: `mod a;`, and `#[path = "a.rs"] mod a;`.
#[derive(Clone)]
pub struct Folders {
    pub by_name: PathBuf,
    pub by_path: PathBuf,
}

impl Folders {
    pub fn same(folder: PathBuf) -> Self {
        Self { by_name: folder.clone(), by_path: folder }
    }
}

impl Settler<'_> {
    pub(super) fn inline_modules(
        &self,
        text: &Text,
        position: &Position,
        notes: &mut Notes,
    ) -> Result<Text> {
        let syntax = text.syntax()?;
        let mut position = position.clone();
        position.is_conditional |= has_attribute(&syntax.attrs, "cfg");
        let mut finder = Finder { position, declared: Vec::new(), calls: Vec::new() };
        finder.visit_file(&syntax);

        // Each round takes one conditional `#[path]` from a module, so the rounds end.
        let splits: Vec<_> = finder.declared.iter().filter_map(|it| split(it.0, text)).collect();
        if !splits.is_empty() {
            return self.inline_modules(&text.edited(splits), &finder.position, notes);
        }
        for (start, folders) in finder.calls {
            notes.call_folders.push((text.origin(start), folders));
        }
        let mut edits = Vec::new();
        for (module, position) in finder.declared {
            let inside = position.of_file_of(module);
            let range = module.span().byte_range();
            if !inside.is_conditional
                && let Err(error) = check_file(&inside.file, notes)
            {
                let at = text.origin(module.mod_token.span.byte_range().start);
                notes.refusals.push(Refusal { at, reason: error.to_string() });
            }
            // Without its file the module stays as it is, and compiles only while it is switched off.
            if !inside.file.is_file() {
                continue;
            }
            let mut contents = self.settle_file(inside, notes)?;
            contents.truncate(contents.trim_end().len());
            if let Some((attribute, _)) = path_attribute(module) {
                edits.push(Edit::remove(attribute.span().byte_range()));
            }
            let semicolon = range.end - 1;
            edits.push(Edit::insert(semicolon, " {\n"));
            edits.push(Edit::splice(semicolon..semicolon, contents));
            edits.push(Edit::replace(semicolon..range.end, "\n}"));
        }
        Ok(text.edited(edits))
    }
}

impl Position {
    /// The position of the file that `mod name;` stands for here.
    fn of_file_of(mut self, module: &syn::ItemMod) -> Self {
        let name = module.ident.unraw().to_string();
        let own_folder = self.folders.by_name.join(&name);
        let beside = self.folders.by_name.join(format!("{name}.rs"));
        if let Some((_, path)) = path_attribute(module) {
            self.file = self.folders.by_path.join(path);
            self.folders = Folders::same(self.file.with_file_name(""));
        } else if beside.exists() {
            self.folders = Folders { by_name: own_folder, by_path: beside.with_file_name("") };
            self.file = beside;
        } else {
            self.file = own_folder.join("mod.rs");
            self.folders = Folders::same(own_folder);
        }
        self
    }
}

/// Lists the modules of one text that have files, and the macro calls that could declare more.
struct Finder<'a> {
    position: Position,
    declared: Vec<(&'a syn::ItemMod, Position)>,
    /// Where each call starts.
    calls: Vec<(usize, Folders)>,
}

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_item_mod(&mut self, module: &'a syn::ItemMod) {
        let outer = self.position.clone();
        self.position.is_conditional |= has_attribute(&module.attrs, "cfg");
        if module.content.is_some() {
            self.position.folders = Folders::same(match path_attribute(module) {
                Some((_, path)) => outer.folders.by_path.join(path),
                None => outer.folders.by_name.join(module.ident.unraw().to_string()),
            });
            visit::visit_item_mod(self, module);
        } else {
            self.declared.push((module, self.position.clone()));
        }
        self.position = outer;
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        // A condition may stand on the function, or on any statement around the module.
        let was_conditional = std::mem::replace(&mut self.position.is_conditional, true);
        visit::visit_block(self, block);
        self.position.is_conditional = was_conditional;
    }

    fn visit_item_macro(&mut self, call: &'a syn::ItemMacro) {
        self.calls.push((call.span().byte_range().start, self.position.folders.clone()));
    }
}

fn path_attribute(module: &syn::ItemMod) -> Option<(&syn::Attribute, String)> {
    let attribute = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => {
            Some((attribute, path.value()))
        }
        _ => None,
    }
}

/// Only the judge's compiler can tell which file `#[cfg_attr(unix, path = "a.rs")] mod m;` means.
/// So this declares the module twice: once for `unix`, with that path, and once for `not(unix)`.
fn split(module: &syn::ItemMod, text: &Text) -> Option<Edit> {
    let range = module.span().byte_range();
    module.attrs.iter().filter(|it| it.path().is_ident("cfg_attr")).find_map(|attribute| {
        let arguments = attribute.meta.require_list().ok()?.tokens.clone();
        if !names_in(arguments.clone()).contains(&"path".to_owned()) {
            return None;
        }
        let parts = split_at_commas(arguments);
        let (condition, attributes) = parts.split_first()?;
        let condition = &text[bytes_of(condition)];
        let attributes: String =
            attributes.iter().map(|it| format!(" #[{}]", &text[bytes_of(it)])).collect();
        let before = &text[range.start..attribute.span().byte_range().start];
        let after = &text[attribute.span().byte_range().end..range.end];
        let with = format!("{before}#[cfg({condition})]{attributes}{after}");
        let without = format!("{before}#[cfg(not({condition}))]{after}");
        Some(Edit::replace(range.clone(), format!("{with}\n{without}")))
    })
}
