//! Finds the temporaries that edition 2024 drops at another time, where the lints miss them.
//!
//! Take `if let Some(x) = cell.borrow().first() { ... } else { cell.borrow_mut(); }`. In 2024 the
//! first borrow ends before the `else` block. In 2021 it lasts through that block, which panics.
//!
//! To find such code, the bundle is compiled both in 2024 and in an earlier edition. Dropping a
//! value is a call in the compiled code, so a drop that has moved shows as a different order of
//! some function's calls.

use crate::bundle::items::*;
use crate::bundle::oracle::Oracle;
use crate::bundle::text::Text;
use anyhow::{Result, bail};

/// The start of the compiler's name for the function that drops a value. The rest of the name
/// includes the value's type.
const DROP_FUNCTION: &str = "core::ptr::drop_";

/// Parts of the names of `std`'s *guards*: the values that hold a `RefCell`'s borrow or a lock
/// until they are dropped. A program can notice when that happens.
const GUARD_TYPES: [&str; 3] = ["cell::Ref<", "cell::RefMut<", "Guard<"];

/// The check of the order of drops in one bundle. It covers the user's own crates, which are those
/// that do not come from a registry.
pub struct DropOrderCheck<'a> {
    pub sources: &'a Sources,
    /// The items that are in the bundle.
    pub kept: &'a ItemSet,
    /// The name of the bundle's module that holds the libraries.
    pub container: &'a str,
    /// The bundle's edition.
    pub edition: u32,
}

impl DropOrderCheck<'_> {
    /// Fails if the bundle's edition moves a drop in a way that the program could notice. `bundle`
    /// is the text of the kept items. Nothing is checked unless it compiles in both editions.
    pub fn check(&self, bundle: &Text, oracle: &Oracle) -> Result<()> {
        let guards_matter = self.can_notice_guards();
        let has_crossing_crate =
            self.kept.iter().any(|&id| self.crosses_2024(self.sources[id].krate));
        if !has_crossing_crate || !(guards_matter || self.user_code_mentions(&["Drop"])) {
            return Ok(());
        }
        let Some(old_code) = oracle.code_in_edition(bundle, self.edition.min(2021))? else {
            return Ok(());
        };
        let Some(new_code) = oracle.code_in_edition(bundle, 2024)? else { return Ok(()) };
        let old_calls_by_function = old_code.calls_by_function();
        let new_calls_by_function = new_code.calls_by_function();

        let mut observable_types: Vec<&str> = old_calls_by_function
            .keys()
            .filter_map(|function| self.user_type_dropped_by(function))
            .collect();
        if guards_matter {
            observable_types.extend(GUARD_TYPES);
        }
        for (function, old_calls) in &old_calls_by_function {
            let is_in_bundle = function.trim_start_matches('<').starts_with("bundle::");
            if is_in_bundle
                && self.crosses_2024(self.crate_of(function))
                && let Some(new_calls) = new_calls_by_function.get(function)
                && has_moved_drop(old_calls, new_calls, &observable_types)
            {
                bail!(
                    "{}: the judge's edition, {}, drops a temporary of this function at another \
                     time: if an `if let` or a block's last expression borrows or locks a value, \
                     do that in a `let` of its own",
                    self.place_of(function),
                    self.edition
                );
            }
        }
        Ok(())
    }

    /// Whether the user's code could notice that the bundle's edition drops a guard at another
    /// time.
    fn can_notice_guards(&self) -> bool {
        if self.edition < 2024 {
            // Guards last longer than their author meant, which can make any later borrow panic.
            self.user_code_mentions(&["RefCell", "Mutex", "RwLock"])
        } else {
            // Guards end sooner, which shows only to code that asks whether one is still held.
            let queries = ["try_borrow", "try_borrow_mut", "try_lock", "try_read", "try_write"];
            self.user_code_mentions(&queries)
        }
    }

    /// Whether a kept item of the user's own crates mentions one of `names`.
    fn user_code_mentions(&self, names: &[&str]) -> bool {
        let kept_items = self.kept.iter().map(|&id| &self.sources[id]);
        let user_items = kept_items.filter(|item| self.sources.is_user_crate(item.krate));
        user_items.flat_map(|item| item.mentions.words()).any(|word| names.contains(&word))
    }

    /// Whether `krate` is one of the user's own, and exactly one of it and the bundle is of an
    /// edition before 2024.
    fn crosses_2024(&self, krate: CrateId) -> bool {
        let crate_edition = self.sources.graph[krate].edition;
        self.sources.is_user_crate(krate) && (crate_edition < 2024) != (self.edition < 2024)
    }

    /// If `function` is a destructor that the user has written, the name of its type. For
    /// `<bundle::Tree<T> as core::ops::drop::Drop>::drop`, that is `bundle::Tree`.
    fn user_type_dropped_by<'a>(&self, function: &'a str) -> Option<&'a str> {
        let self_type = function.strip_suffix(" as core::ops::drop::Drop>::drop")?;
        if self_type.starts_with("<bundle::")
            && self.sources.is_user_crate(self.crate_of(self_type))
        {
            self_type.split('<').nth(1)
        } else {
            None
        }
    }

    /// The crate that a name in the compiled bundle belongs to. For example,
    /// `<bundle::libs::mine::Tree as Debug>::fmt` belongs to the library `mine`.
    fn crate_of(&self, name: &str) -> CrateId {
        let name = name.trim_start_matches('<');
        for (id, krate) in self.sources.crates.iter() {
            if name.starts_with(&format!("bundle::{}::{}::", self.container, krate.module)) {
                return id;
            }
        }
        self.sources.graph.solution
    }

    /// `FILE:LINE` of a function in the compiled bundle, or else just its name.
    ///
    /// Not every function is an item with a name of its own. So the segments of its path are tried
    /// from the last to the first, and `bundle::solve::{{closure}}` gets the place of `solve`.
    fn place_of(&self, function: &str) -> String {
        let krate = self.crate_of(function);
        for segment in function.rsplit("::") {
            for (id, item) in self.sources.items.iter() {
                if self.kept.contains(&id)
                    && item.krate == krate
                    && item.name == segment
                    && let Some(range) = &item.range
                {
                    return self.sources.crates[krate].text.place(range.start);
                }
            }
        }
        function.to_owned()
    }
}

/// Whether a function drops a value of one of the `observable_types`, and makes its calls in a
/// different order in the two editions. The drops of all other types are ignored.
fn has_moved_drop(old_calls: &[&str], new_calls: &[&str], observable_types: &[&str]) -> bool {
    let is_drop = |call: &str| call.starts_with(DROP_FUNCTION);
    let is_observable_drop =
        |call: &str| is_drop(call) && observable_types.iter().any(|name| call.contains(name));
    if !old_calls.iter().any(|call| is_observable_drop(call)) {
        return false;
    }
    let matters = |call: &&str| !is_drop(call) || is_observable_drop(call);
    let old_order = old_calls.iter().copied().filter(matters);
    let new_order = new_calls.iter().copied().filter(matters);
    old_order.ne(new_order)
}
