//! Replaces each `mod name;` with `mod name { ... }`, which holds the settled text of its file.

use super::{FileContext, Notes, Refusal, Settler};
use crate::bundle::text::{Edit, Text};
use crate::tokens::{byte_range_of, has_attribute, names_in, split_at_commas};
use anyhow::Result;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// The folders in which the compiler looks for the files of a module's children.
///
/// The two differ in a file such as `src/a.rs`. There, `mod b;` means `src/a/b.rs`, but
/// `#[path = "b.rs"] mod b;` means `src/b.rs`.
#[derive(Clone)]
pub struct ModuleFolders {
    /// For a child without a `#[path]`.
    pub by_name: PathBuf,
    /// For a child with a `#[path]`.
    pub by_path: PathBuf,
}

impl ModuleFolders {
    fn both(folder: PathBuf) -> Self {
        Self { by_name: folder.clone(), by_path: folder }
    }

    /// For a file that has all its children in its own folder, as a crate's root or a `mod.rs`
    /// does.
    pub fn beside(file: &Path) -> Self {
        Self::both(file.with_file_name(""))
    }
}

impl Settler<'_> {
    pub(super) fn inline_modules(
        &self,
        text: &Text,
        context: &FileContext,
        notes: &mut Notes,
    ) -> Result<Text> {
        let syntax = text.syntax()?;
        let mut context = context.clone();
        if has_attribute(&syntax.attrs, "cfg") {
            context.is_conditional = true;
        }
        let mut finder =
            ModuleFinder { context, declarations: Vec::new(), macro_calls: Vec::new() };
        finder.visit_file(&syntax);

        // Declarations with a conditional `#[path]` are split first, and the new text is searched
        // again. Each split uses up one such attribute, so the recursion ends.
        let splits: Vec<Edit> = finder
            .declarations
            .iter()
            .filter_map(|declaration| split_conditional_path(declaration.module, text))
            .collect();
        if !splits.is_empty() {
            return self.inline_modules(&text.edited(splits), &finder.context, notes);
        }

        for (start, folders) in finder.macro_calls {
            notes.macro_call_folders.push((text.origin(start), folders));
        }
        let mut edits = Vec::new();
        for declaration in finder.declarations {
            edits.extend(self.inline_module(declaration, text, notes)?);
        }
        Ok(text.edited(edits))
    }

    /// The edits to `text` that put a module's settled file in the place of its semicolon.
    fn inline_module(
        &self,
        declaration: Declaration,
        text: &Text,
        notes: &mut Notes,
    ) -> Result<Vec<Edit>> {
        let module = declaration.module;
        let context = declaration.context_of_file();
        if !context.is_conditional
            && let Err(error) = notes.ensure_compiler_read(&context.file)
        {
            let at = text.origin(module.mod_token.span.byte_range().start);
            notes.refusals.push(Refusal { at, reason: error.to_string() });
        }
        // A declaration without a file stays as it is. It compiles only while it is switched off.
        if !context.file.is_file() {
            return Ok(Vec::new());
        }
        let mut contents = self.settle_file(context, notes)?;
        contents.truncate(contents.trim_end().len());

        let mut edits = Vec::new();
        if let Some((attribute, _)) = path_attribute(module) {
            edits.push(Edit::remove(attribute.span().byte_range()));
        }
        let end = module.span().byte_range().end;
        let semicolon = end - 1;
        edits.push(Edit::insert(semicolon, " {\n"));
        edits.push(Edit::splice(semicolon..semicolon, contents));
        edits.push(Edit::replace(semicolon..end, "\n}"));
        Ok(edits)
    }
}

/// A `mod name;`, and where it stands.
struct Declaration<'a> {
    module: &'a syn::ItemMod,
    context: FileContext,
}

impl Declaration<'_> {
    /// Finds the module's file as the compiler does: by its `#[path]`, or else as `name.rs`, or
    /// else as `name/mod.rs`. The file may not exist.
    fn context_of_file(self) -> FileContext {
        let mut context = self.context;
        let name = self.module.ident.unraw().to_string();
        let own_folder = context.folders.by_name.join(&name);
        let named_file = context.folders.by_name.join(format!("{name}.rs"));
        if let Some((_, path)) = path_attribute(self.module) {
            context.file = context.folders.by_path.join(path);
            context.folders = ModuleFolders::beside(&context.file);
        } else if named_file.exists() {
            context.folders =
                ModuleFolders { by_name: own_folder, by_path: named_file.with_file_name("") };
            context.file = named_file;
        } else {
            context.file = own_folder.join("mod.rs");
            context.folders = ModuleFolders::both(own_folder);
        }
        context
    }
}

/// Lists the module declarations in one text, and the macro calls that could make more of them.
struct ModuleFinder<'a> {
    /// The context of the code that is being visited.
    context: FileContext,
    declarations: Vec<Declaration<'a>>,
    /// The offset at which each call starts, and the folders that apply there.
    macro_calls: Vec<(usize, ModuleFolders)>,
}

impl<'a> Visit<'a> for ModuleFinder<'a> {
    fn visit_item_mod(&mut self, module: &'a syn::ItemMod) {
        let outer = self.context.clone();
        // Every `cfg` with a known value has been removed, so this one is left to the judge.
        if has_attribute(&module.attrs, "cfg") {
            self.context.is_conditional = true;
        }
        if module.content.is_some() {
            // The children of `mod a { ... }` are in the folder `a`, or in the one that its
            // `#[path]` names.
            let folder = match path_attribute(module) {
                Some((_, path)) => outer.folders.by_path.join(path),
                None => outer.folders.by_name.join(module.ident.unraw().to_string()),
            };
            self.context.folders = ModuleFolders::both(folder);
            visit::visit_item_mod(self, module);
        } else {
            self.declarations.push(Declaration { module, context: self.context.clone() });
        }
        self.context = outer;
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        // A module in a block always counts as conditional, because a condition may stand on the
        // function, or on any statement around the module.
        let was_conditional = self.context.is_conditional;
        self.context.is_conditional = true;
        visit::visit_block(self, block);
        self.context.is_conditional = was_conditional;
    }

    fn visit_item_macro(&mut self, call: &'a syn::ItemMacro) {
        self.macro_calls.push((call.span().byte_range().start, self.context.folders.clone()));
    }
}

/// A module's `#[path = "..."]` attribute, and the path in it.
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
/// So this edit declares the module twice, and each declaration can then be given its own file:
///
/// ```text
/// #[cfg(unix)] #[path = "a.rs"] mod m;
/// #[cfg(not(unix))] mod m;
/// ```
///
/// `None` if the module has no such attribute.
fn split_conditional_path(module: &syn::ItemMod, text: &Text) -> Option<Edit> {
    let module_range = module.span().byte_range();
    for attribute in module.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg_attr")) {
        let Ok(list) = attribute.meta.require_list() else { continue };
        if !names_in(list.tokens.clone()).iter().any(|name| name == "path") {
            continue;
        }
        let arguments = split_at_commas(list.tokens.clone());
        let Some((condition, inner_attributes)) = arguments.split_first() else { continue };
        let condition = &text[byte_range_of(condition)];
        let inner_attributes: String = inner_attributes
            .iter()
            .map(|tokens| format!(" #[{}]", &text[byte_range_of(tokens)]))
            .collect();

        let attribute_range = attribute.span().byte_range();
        let before = &text[module_range.start..attribute_range.start];
        let after = &text[attribute_range.end..module_range.end];
        let if_true = format!("{before}#[cfg({condition})]{inner_attributes}{after}");
        let if_false = format!("{before}#[cfg(not({condition}))]{after}");
        return Some(Edit::replace(module_range, format!("{if_true}\n{if_false}")));
    }
    None
}
