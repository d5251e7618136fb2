//! Code that a program prints, by `stringify!`, must stay as it was written.

use super::{Head, Linker};
use crate::bundle::items::*;
use crate::bundle::text::Text;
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

/// The macros that see more of their arguments than the tokens that mean something: the spaces
/// between them, or a doc comment that a rule insists on.
pub fn verbatim_macros(sources: &Sources, reached: &ItemSet) -> BTreeSet<String> {
    let is_verbatim = |&&id: &&ItemId| matches!(&sources[id].kind, Kind::Macro(it) if needs_attribute(it) || quotes(sources, id));
    reached
        .iter()
        .filter(is_verbatim)
        .map(|&id| sources[id].name.clone())
        .chain(["stringify".into()])
        .collect()
}

/// Whether a rule matches an attribute other than as `$(#[...])*`.
fn needs_attribute(definition: &Macro) -> bool {
    let is_pattern = |tokens: &[TokenTree]| matches!(tokens, [hash, TokenTree::Group(inside), ..] if is_mark(hash, '#') && [":meta", ":expr", ":tt", ":literal"].iter().any(|it| inside.to_string().replace(' ', "").contains(it)));
    let (mut all, mut optional) = (0, 0);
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
                refuse_escaped_word(text, arguments, path)?;
            }
            if !self.links.verbatim.contains(path.last()) {
                continue;
            }
            let macros = self.resolver.mention(item.module, path).targets;
            if !macros.is_empty() && !macros.iter().any(|&it| quotes(sources, it)) {
                continue;
            }
            let is_quoted = |head: &mut Head| {
                let is_here = head.krate == item.krate && arguments.contains(&head.range.start);
                is_here && !text[..head.range.start].ends_with('$')
            };
            let taken: Vec<_> = self.heads.extract_if(.., is_quoted).collect();
            // Unlike `stringify!` itself, a macro of the program's own may also run the code.
            if !macros.is_empty() {
                refuse_escaped_word(text, arguments, path)?;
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
            _ => Err(misspelled(text, head.range.start, name, call)),
        }
    }
}

/// Settling has written `r#` before each word that the judge's edition reserves.
fn refuse_escaped_word(text: &Text, arguments: &Range<usize>, call: &Mention) -> Result<()> {
    for (offset, _) in text[arguments.clone()].match_indices("r#") {
        let at = arguments.start + offset;
        if text.origin(at).replaced().is_some() {
            let word = text[at + 2..].split(|c: char| !c.is_alphanumeric()).next();
            return Err(misspelled(text, at, word.unwrap_or_default(), call));
        }
    }
    Ok(())
}

fn misspelled(text: &Text, at: usize, name: &str, call: &Mention) -> Error {
    anyhow!(
        "{}: `{name}` must be spelled otherwise in a bundle, and `{}!` would print that: give it another name first",
        text.place(at),
        call.last()
    )
}
