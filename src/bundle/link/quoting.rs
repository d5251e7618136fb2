//! Code that a program prints, by `stringify!`, must stay as it was written.

use super::{Head, Linker};
use crate::bundle::items::*;
use crate::bundle::text::Text;
use crate::cargo::graph::Source;
use crate::tokens::{at_every_token, is_mark};
use anyhow::{Error, Result, anyhow};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;
use std::ops::Range;

/// Whether a macro makes text of its arguments. Text for standard error or a panic is not judged.
fn quotes(sources: &Sources, id: ItemId) -> bool {
    let calls = |names: &[&str]| {
        sources.all_mentions(id).flat_map(|it| &it.paths).any(|path| names.contains(&path.last()))
    };
    calls(&["stringify"])
        && (calls(&["print", "println"]) || !calls(&["eprint", "eprintln", "panic", "stderr"]))
}

/// The macros that make text of their arguments, and those of the user's that call such a macro.
///
/// Each round but the last adds a macro, so the rounds end.
pub fn quoting_macros(sources: &Sources, reached: &ItemSet) -> ItemSet {
    let macros = reached.iter().copied().filter(|&id| matches!(sources[id].kind, Kind::Macro(_)));
    let (mut quoting, mut others): (ItemSet, ItemSet) = macros.partition(|&id| quotes(sources, id));
    others.retain(|&id| is_users(sources, id));
    loop {
        let calls_one = |&id: &ItemId| {
            let mut calls = sources.all_mentions(id).flat_map(Mentions::calls);
            calls.any(|(path, _)| quoting.iter().any(|&it| sources[it].name == path.last()))
        };
        let callers: Vec<_> = others.extract_if(calls_one).collect();
        if callers.is_empty() {
            return quoting;
        }
        quoting.extend(callers);
    }
}

fn is_users(sources: &Sources, id: ItemId) -> bool {
    sources.graph[sources[id].krate].origin != Source::Registry
}

/// The names of the macros that see more of their arguments than the tokens that mean something:
/// the spaces between them, or a doc comment that a rule insists on.
pub fn verbatim_macros(
    sources: &Sources,
    reached: &ItemSet,
    quoting: &ItemSet,
) -> BTreeSet<String> {
    let mut names = BTreeSet::from(["stringify".to_owned()]);
    for &id in reached {
        if let Kind::Macro(definition) = &sources[id].kind
            && (quoting.contains(&id) || needs_attribute(definition))
        {
            names.insert(sources[id].name.clone());
        }
    }
    let mut renamed = Vec::new();
    for item in reached.iter().map(|&id| &sources[id]) {
        if matches!(&item.kind, Kind::Import(import) if names.contains(import.path.last())) {
            renamed.push(item.name.clone());
        }
    }
    names.extend(renamed);
    names
}

/// Whether a rule matches an attribute other than as `$(#[...])*`.
fn needs_attribute(definition: &Macro) -> bool {
    let is_pattern = |tokens: &[TokenTree]| {
        let [hash, TokenTree::Group(inside), ..] = tokens else { return false };
        let has = |fragment: &&str| inside.to_string().replace(' ', "").contains(fragment);
        is_mark(hash, '#') && [":meta", ":expr", ":tt", ":literal"].iter().any(has)
    };
    let mut all = 0;
    let mut optional = 0;
    at_every_token(definition.rules.clone(), &mut |_, rest| {
        all += usize::from(is_pattern(rest));
        if let [TokenTree::Group(repeated), star, ..] = rest {
            let inside: Vec<_> = repeated.stream().into_iter().collect();
            optional += usize::from(is_mark(star, '*') && inside.len() == 2 && is_pattern(&inside));
        }
    });
    all > optional
}

impl Linker<'_> {
    /// Takes back the changes to paths that the program would print.
    pub(super) fn protect_quotations(&mut self, id: ItemId) -> Result<()> {
        let sources = self.sources;
        let item = &sources[id];
        let text = sources.text_of(id);
        // A macro that a function defines is no item, so it is known only by being named there.
        let is_named = |name: &str| {
            item.mentions.paths.iter().any(|it| it.role == Role::Plain && it.last() == name)
        };
        let defines_quoting_macro = is_named("macro_rules") && quotes(sources, id);
        for path in &item.mentions.paths {
            let Role::Call { arguments, .. } = &path.role else { continue };
            if defines_quoting_macro && is_named(path.last()) {
                refuse_settled_code(sources, id, arguments, path)?;
            }
            if !self.links.verbatim.contains(path.last()) {
                continue;
            }
            let macros = self.resolver.mention(item.module, path).targets;
            if !macros.is_empty() && !macros.iter().any(|it| self.quoting.contains(it)) {
                continue;
            }
            let is_quoted = |head: &mut Head| {
                let is_here = head.krate == item.krate && arguments.contains(&head.range.start);
                is_here && !text[..head.range.start].ends_with('$')
            };
            let taken: Vec<_> = self.heads.extract_if(.., is_quoted).collect();
            // Unlike `stringify!` itself, a macro of the program's own may also run the code.
            if !macros.is_empty() {
                refuse_settled_code(sources, id, arguments, path)?;
                for head in taken {
                    self.import_under_old_name(item, &head, path)?;
                }
            }
        }
        Ok(())
    }

    /// Makes a path lead on although its first segment stays as it was written.
    fn import_under_old_name(&mut self, item: &Item, head: &Head, call: &Mention) -> Result<()> {
        let text = &self.sources.crates[item.krate].text;
        let name = &text[head.range.clone()];
        let can_import = head.new.contains("::") && !name.contains("crate") && !name.contains(':');
        match self.sources[item.module].kind {
            Kind::Module { start: Some(start) } if can_import => {
                if self.resolver.bound(item.module, name).is_empty() {
                    self.imports.insert((
                        item.krate,
                        start,
                        format!("use {} as {name};\n", head.new),
                    ));
                }
                Ok(())
            }
            _ => Err(misspelled(text, head.range.start, call)),
        }
    }
}

/// Settling may have changed the arguments, say to `r#gen` or to `cfg!(all())`. A published crate
/// often passes whole items with their conditions to such a macro, so there only `r#` counts.
fn refuse_settled_code(
    sources: &Sources,
    id: ItemId,
    arguments: &Range<usize>,
    call: &Mention,
) -> Result<()> {
    let text = sources.text_of(id);
    let mut changes = text.changes_in(arguments.clone());
    match changes.find(|&at| is_users(sources, id) || text[at..].starts_with("r#")) {
        Some(at) => Err(misspelled(text, at, call)),
        None => Ok(()),
    }
}

fn misspelled(text: &Text, at: usize, call: &Mention) -> Error {
    anyhow!(
        "{}: a bundle must spell this argument of `{}!` otherwise, and the macro would print that: \
         give the value a name with `let` first",
        text.place(at),
        call.last()
    )
}
