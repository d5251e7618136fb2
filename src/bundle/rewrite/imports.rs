//! Writes `use` items: those that have changed, and those that edition 2018 needs.

use super::Rewriter;
use crate::bundle::sources::*;
use std::collections::BTreeSet;

impl Rewriter<'_> {
    /// Writes a `use` anew, if any of its names is dropped or has moved.
    pub(super) fn rewrite_use(
        &self,
        id: ItemId,
        keyword: usize,
        is_extern_crate: bool,
    ) -> Option<Edit> {
        let statement = &self.sources[id];
        let mut is_changed = is_extern_crate;
        let mut leaves = Vec::new();
        for leaf in
            (id + 1..self.sources.items.len()).take_while(|&leaf| self.sources[leaf].parent == id)
        {
            let item = &self.sources[leaf];
            let (Kind::Import(Import { path, is_glob, .. }), true) =
                (&item.kind, self.reached[leaf])
            else {
                is_changed = true;
                continue;
            };
            let mut segments: Vec<_> =
                path.segments.iter().map(|segment| escaped(segment)).collect();
            match self.new_head(item, path, Some(leaf)) {
                Some(Err(message)) => return Some(Edit::refuse(statement.range.clone(), message)),
                Some(Ok(head)) => {
                    segments.splice(..1, head.split("::").map(str::to_owned));
                    is_changed = true;
                }
                None if path.is_absolute => segments[0].insert_str(0, "::"),
                None => {}
            }
            segments.extend(is_glob.then(|| "*".to_owned()));
            let is_renamed = !is_glob && segments.last() != Some(&escaped(&item.name));
            leaves.push((
                segments,
                if is_renamed { format!(" as {}", escaped(&item.name)) } else { String::new() },
            ));
        }
        let leaves = leaves.iter().map(|(segments, rename)| (&segments[..], &rename[..]));
        is_changed.then(|| {
            Edit::replace(
                keyword..statement.range.end,
                format!("use {};", use_tree(leaves.collect())),
            )
        })
    }

    /// Imports the traits that only later editions have in their prelude, where they seem used.
    pub(super) fn complete_2018_prelude(&mut self) {
        const TRAITS: [(&str, &str, &str); 3] = [
            ("convert", "TryFrom", "try_from"),
            ("convert", "TryInto", "try_into"),
            ("iter", "FromIterator", "from_iter"),
        ];
        let is_used = |item: &Item, name: &str, method: &str| {
            item.mentions.members.iter().any(|member| member == method)
                || item.mentions.paths.iter().any(|path| path.segments[0] == name)
        };
        let mut needed = BTreeSet::new();
        for (_, item) in self.sources.items.iter().enumerate().filter(|(id, _)| self.reached[*id]) {
            let mut scopes = vec![item];
            // A macro's body needs them where it is called.
            let calls = item.mentions.paths.iter().filter(|path| path.is_macro);
            scopes.extend(
                calls
                    .flat_map(|path| self.resolver.mention(item.module, path).targets)
                    .map(|id| &self.sources[id]),
            );
            let used = TRAITS
                .iter()
                .filter(|(_, name, method)| scopes.iter().any(|code| is_used(code, name, method)));
            needed.extend(used.map(|&(from, name, _)| (item.module, from, name)));
        }
        for (module, from, name) in needed {
            let is_local = |&id: &ItemId| {
                matches!(
                    self.sources[id].kind,
                    Kind::Import(Import { scope: Scope::Function | Scope::Macro, .. })
                )
            };
            if let Kind::Module { body: (file, at) } = self.sources[module].kind
                && self.resolver.bound(module, name).iter().all(is_local)
            {
                self.result.edits[file]
                    .push(Edit::insert(at, format!("use std::{from}::{name};\n")));
            }
        }
    }
}

fn escaped(name: &str) -> String {
    let is_plain = matches!(name, "crate" | "self" | "super" | "Self" | "_")
        || (name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok());
    if is_plain { name.to_owned() } else { format!("r#{name}") }
}

/// Folds paths, each with its `as NAME` or nothing, into nested braces.
fn use_tree(mut leaves: Vec<(&[String], &str)>) -> String {
    let mut branches = Vec::new();
    while let Some(&(segments, rename)) = leaves.first() {
        let head = segments.first();
        let same_head = |leaf: &mut (&[String], &str)| head.is_some() && leaf.0.first() == head;
        let others: Vec<_> = leaves.extract_if(1.., same_head).collect();
        let group = [leaves.remove(0)].into_iter().chain(others);
        branches.push(match (head, group.collect::<Vec<_>>()) {
            (None, _) => format!("self{rename}"),
            (Some(_), alone) if alone.len() == 1 => segments.join("::") + rename,
            (Some(head), group) => {
                format!(
                    "{head}::{}",
                    use_tree(
                        group
                            .into_iter()
                            .map(|(segments, rename)| (&segments[1..], rename))
                            .collect()
                    )
                )
            }
        });
    }
    if branches.len() == 1 { branches.remove(0) } else { format!("{{{}}}", branches.join(", ")) }
}
