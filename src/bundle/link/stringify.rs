//! Keeps code unchanged where the program prints it with `stringify!`.
//!
//! If `show!(lib::f())` prints its argument, then rewriting that to `crate::libs::lib::f()` would
//! change the program's output. So the argument stays, and its module gets a
//! `use crate::libs::lib as lib;`. Where no import can help, the bundle is refused.

use super::{AddedImport, HeadRewrite, Linker};
use crate::bundle::items::*;
use crate::bundle::text::Text;
use crate::tokens::{for_each_token, is_punct};
use anyhow::{Error, Result, anyhow};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;
use std::ops::Range;

/// Whether an item uses `stringify!` for text that may go to standard output. Text that seems to be
/// only for standard error or a panic does not count, because no judge looks at it.
fn stringifies_for_output(sources: &Sources, id: ItemId) -> bool {
    let mentions_any = |names: &[&str]| {
        let mut paths = sources.mentions_with_bodies(id).flat_map(|mentions| &mentions.paths);
        paths.any(|path| names.contains(&path.last()))
    };
    if !mentions_any(&["stringify"]) {
        return false;
    }
    mentions_any(&["print", "println"]) || !mentions_any(&["eprint", "eprintln", "panic", "stderr"])
}

/// The reached macros that turn their arguments into text for the output, and the user's own macros
/// that call one of those, directly or not.
pub fn stringifying_macros(sources: &Sources, reached: &ItemSet) -> ItemSet {
    let mut stringifying = ItemSet::new();
    let mut candidates = ItemSet::new();
    for &id in reached {
        if !matches!(sources[id].kind, Kind::Macro(_)) {
            continue;
        }
        if stringifies_for_output(sources, id) {
            stringifying.insert(id);
        } else if sources.is_user_crate(sources[id].krate) {
            candidates.insert(id);
        }
    }
    // The loop ends because each round but the last removes a candidate.
    loop {
        let is_stringifying = |name: &str| stringifying.iter().any(|&id| sources[id].name == name);
        let calls_stringifying_macro = |&id: &ItemId| {
            let mut calls = sources.mentions_with_bodies(id).flat_map(Mentions::calls);
            calls.any(|(path, _)| is_stringifying(path.last()))
        };
        let callers: Vec<_> = candidates.extract_if(calls_stringifying_macro).collect();
        if callers.is_empty() {
            return stringifying;
        }
        stringifying.extend(callers);
    }
}

/// The names of the macros whose arguments must keep their spacing and comments: the `stringifying`
/// ones, which print the spacing, and those with a rule that requires an attribute, which may be a
/// doc comment. A name that an import gives to such a macro is included.
pub fn verbatim_macros(
    sources: &Sources,
    reached: &ItemSet,
    stringifying: &ItemSet,
) -> BTreeSet<String> {
    let mut names = BTreeSet::from(["stringify".to_owned()]);
    for &id in reached {
        if let Kind::Macro(definition) = &sources[id].kind
            && (stringifying.contains(&id) || requires_attribute(definition))
        {
            names.insert(sources[id].name.clone());
        }
    }
    let mut imported_names = Vec::new();
    for item in reached.iter().map(|&id| &sources[id]) {
        if matches!(&item.kind, Kind::Import(import) if names.contains(import.path.last())) {
            imported_names.push(item.name.clone());
        }
    }
    names.extend(imported_names);
    names
}

/// Whether a rule matches an attribute in any form other than `$(#[...])*`, which also matches none.
fn requires_attribute(definition: &Macro) -> bool {
    let mut pattern_count = 0;
    let mut optional_count = 0;
    for_each_token(definition.rules.clone(), &mut |_, rest| {
        if starts_with_attribute_pattern(rest) {
            pattern_count += 1;
        }
        if let [TokenTree::Group(repetition), star, ..] = rest
            && is_punct(star, '*')
        {
            let repeated: Vec<_> = repetition.stream().into_iter().collect();
            if repeated.len() == 2 && starts_with_attribute_pattern(&repeated) {
                optional_count += 1;
            }
        }
    });
    pattern_count > optional_count
}

/// Whether `tokens` start with a pattern such as `#[$m:meta]` or `#[doc = $text:literal]`.
fn starts_with_attribute_pattern(tokens: &[TokenTree]) -> bool {
    let [hash, TokenTree::Group(brackets), ..] = tokens else { return false };
    if !is_punct(hash, '#') {
        return false;
    }
    let pattern = brackets.to_string().replace(' ', "");
    [":meta", ":expr", ":tt", ":literal"].iter().any(|fragment| pattern.contains(fragment))
}

impl Linker<'_> {
    /// Withdraws the rewrites of paths that the item `id` passes to a stringifying macro.
    pub(super) fn preserve_stringified_code(&mut self, id: ItemId) -> Result<()> {
        let sources = self.sources;
        let item = &sources[id];
        // A macro that is defined inside a function is not an item. Its `macro_rules! name` shows
        // only as two plain names among the function's mentions.
        let has_plain_name = |name: &str| {
            item.mentions.paths.iter().any(|path| path.role == Role::Plain && path.last() == name)
        };
        let defines_stringifying_macro =
            has_plain_name("macro_rules") && stringifies_for_output(sources, id);
        for call in &item.mentions.paths {
            let Role::Call { arguments, .. } = &call.role else { continue };
            if defines_stringifying_macro && has_plain_name(call.last()) {
                check_unchanged_by_settling(sources, id, arguments, call)?;
            }
            if !self.links.verbatim_macros.contains(call.last()) {
                continue;
            }
            let macros = self.resolver.resolve(item.module, call).targets;
            if macros.is_empty() {
                // This is `stringify!` itself, whose argument is never run and so need not resolve.
                self.withdraw_rewrites(item.krate, arguments);
            } else if macros.iter().any(|id| self.stringifying_macros.contains(id)) {
                // A macro in the bundle may also run the code that it prints.
                check_unchanged_by_settling(sources, id, arguments, call)?;
                for rewrite in self.withdraw_rewrites(item.krate, arguments) {
                    self.import_instead_of(&rewrite, item, call)?;
                }
            }
        }
        Ok(())
    }

    /// Removes and returns the rewrites in a range of a crate's text. Those of `$crate` stay,
    /// because it must still lead to its library.
    fn withdraw_rewrites(&mut self, krate: CrateId, range: &Range<usize>) -> Vec<HeadRewrite> {
        let text = &self.sources.crates[krate].text;
        let is_withdrawn = |rewrite: &mut HeadRewrite| {
            let start = rewrite.range.start;
            rewrite.krate == krate && range.contains(&start) && !text[..start].ends_with('$')
        };
        self.rewrites.extract_if(.., is_withdrawn).collect()
    }

    /// Adds an import to the module of `item`, so that a path resolves without its `rewrite`. No
    /// import can do that for a path that starts with `crate` or `::`.
    fn import_instead_of(
        &mut self,
        rewrite: &HeadRewrite,
        item: &Item,
        call: &Mention,
    ) -> Result<()> {
        let text = &self.sources.crates[item.krate].text;
        let name = &text[rewrite.range.clone()];
        let new_path = &rewrite.replacement;
        let can_import = new_path.contains("::") && !name.contains("crate") && !name.contains(':');
        match self.sources[item.module].kind {
            Kind::Module { start: Some(offset) } if can_import => {
                if self.resolver.bindings(item.module, name).is_empty() {
                    let statement = format!("use {new_path} as {name};\n");
                    self.added_imports.insert(AddedImport { krate: item.krate, offset, statement });
                }
                Ok(())
            }
            _ => Err(changed_argument_error(text, rewrite.range.start, call)),
        }
    }
}

/// Fails if settling has already changed the arguments of a call, say to `r#gen` or `cfg!(all())`.
/// A published crate often passes whole items with their `cfg` conditions to a stringifying macro,
/// so there only an added `r#` counts.
fn check_unchanged_by_settling(
    sources: &Sources,
    id: ItemId,
    arguments: &Range<usize>,
    call: &Mention,
) -> Result<()> {
    let text = sources.text_of(id);
    let mut changes = text.piece_starts_in(arguments.clone());
    let is_users_code = sources.is_user_crate(sources[id].krate);
    match changes.find(|&at| is_users_code || text[at..].starts_with("r#")) {
        Some(at) => Err(changed_argument_error(text, at, call)),
        None => Ok(()),
    }
}

fn changed_argument_error(text: &Text, at: usize, call: &Mention) -> Error {
    anyhow!(
        "{}: the bundle must rewrite this argument of `{}!`, which would change the text that the \
         macro prints: give the value a name with `let` first",
        text.place(at),
        call.last()
    )
}
