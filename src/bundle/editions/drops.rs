//! Finds the drops that edition 2024 moves and its lints miss, as in `if let Some(x) =
//! cell.borrow().first()`. The same text is compiled on both sides of that edition, and the order of
//! each function's calls is compared.

use crate::bundle::items::*;
use crate::bundle::oracle::Oracle;
use crate::bundle::text::Text;
use crate::cargo::graph::Source;
use anyhow::{Result, bail};

/// What the compiler calls the function that drops a value.
const DROP: &str = "core::ptr::drop_";
/// The types of `std` whose end a program can notice.
const GUARDS: [&str; 3] = ["cell::Ref<", "cell::RefMut<", "Guard<"];

pub struct Drops<'a> {
    pub sources: &'a Sources,
    pub kept: &'a ItemSet,
    /// The module that holds the libraries.
    pub container: &'a str,
    pub edition: u32,
}

impl Drops<'_> {
    /// `bundle` is the text of the kept items.
    pub fn check(&self, bundle: &Text, oracle: &Oracle) -> Result<()> {
        let edition = self.edition;
        // A guard that lasts longer can cause a panic. One that ends sooner shows only to code that
        // asks whether it is still held.
        let guards_matter = self.own_code_names(match edition {
            ..2024 => &["RefCell", "Mutex", "RwLock"],
            _ => &["try_borrow", "try_borrow_mut", "try_lock", "try_read", "try_write"],
        });
        let crosses = self.kept.iter().any(|&id| self.crosses(self.sources[id].krate));
        if !crosses || !(guards_matter || self.own_code_names(&["Drop"])) {
            return Ok(());
        }
        let Some(before) = oracle.in_edition(bundle, edition.min(2021))? else { return Ok(()) };
        let Some(after) = oracle.in_edition(bundle, 2024)? else { return Ok(()) };
        let before = before.calls();
        let after = after.calls();

        let destructors =
            before.keys().filter_map(|name| name.strip_suffix(" as core::ops::drop::Drop>::drop"));
        let destructors = destructors
            .filter(|name| name.starts_with("<bundle::") && self.is_own(self.crate_of(name)));
        let mut noticed: Vec<_> = destructors.filter_map(|name| name.split('<').nth(1)).collect();
        noticed.extend(GUARDS.iter().filter(|_| guards_matter));
        let is_noticed =
            |call: &str| call.starts_with(DROP) && noticed.iter().any(|it| call.contains(it));
        let counts = |call: &&&str| is_noticed(call) || !call.starts_with(DROP);
        for (function, calls) in &before {
            let is_ours = function.trim_start_matches('<').starts_with("bundle::");
            if is_ours
                && self.crosses(self.crate_of(function))
                && calls.iter().any(|call| is_noticed(call))
                && let Some(later) = after.get(function)
                && calls.iter().filter(counts).ne(later.iter().filter(counts))
            {
                bail!(
                    "{}: the judge's edition, {edition}, drops a temporary of this function at another time: \
                     give what an `if let` or a block's last expression borrows or locks a `let` of its own",
                    self.place_of(function)
                );
            }
        }
        Ok(())
    }

    fn own_code_names(&self, wanted: &[&str]) -> bool {
        let own = self.kept.iter().map(|&id| &self.sources[id]).filter(|it| self.is_own(it.krate));
        own.flat_map(|item| item.mentions.words()).any(|word| wanted.contains(&word))
    }

    fn is_own(&self, krate: CrateId) -> bool {
        self.sources.graph[krate].origin != Source::Registry
    }

    /// Whether it is a crate of the user's, with edition 2024 between it and the judge.
    fn crosses(&self, krate: CrateId) -> bool {
        self.is_own(krate) && (self.sources.graph[krate].edition < 2024) != (self.edition < 2024)
    }

    /// For a name as the compiler gives it: `<bundle::libs::mine::Tree as Debug>::fmt`.
    fn crate_of(&self, name: &str) -> CrateId {
        let name = name.trim_start_matches('<');
        let holds = |krate: &Crate| {
            name.starts_with(&format!("bundle::{}::{}::", self.container, krate.module))
        };
        let library = self.sources.crates.iter().find(|(_, krate)| holds(krate));
        library.map_or(self.sources.graph.solution, |(id, _)| id)
    }

    fn place_of(&self, function: &str) -> String {
        let krate = self.crate_of(function);
        let start_of = |name| {
            let kept = self.sources.items.iter().filter(|(id, _)| self.kept.contains(id));
            let mut named = kept.filter(|(_, item)| item.krate == krate && item.name == name);
            named.find_map(|(_, item)| Some(item.range.as_ref()?.start))
        };
        let start = function.rsplit("::").find_map(start_of);
        start.map_or(function.into(), |start| self.sources.crates[krate].text.place(start))
    }
}
