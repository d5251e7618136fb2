//! The mark stage: finds the items that `main` *reaches*, which are those that the bundle keeps.
//!
//! As in a garbage collector, marking starts at `main` and follows references, here the names in
//! each item's code. Some items are needed although no path names them, such as an `impl`, or a
//! method that is called as `x.len()`. Each of those waits for a condition, like "the type is
//! reached, and reached code calls something named `len`". Marking alternates between following
//! names and checking conditions until neither adds an item.
//!
//! | module | job |
//! |---|---|
//! | [`marker`] | follows the names, and records what the conditions ask about |
//! | [`implicit`] | lists the items that can be needed without being named, with their conditions |
//! | [`unpruned`] | extends the reached items to the program that the pruned one is compared with |

mod implicit;
mod marker;
mod unpruned;

pub use unpruned::{UnreachedBodies, unpruned_items};

use super::items::*;
use super::resolve::Resolver;
use crate::cargo::graph::CrateOrigin;
use la_arena::ArenaMap;
use marker::Marker;

/// How much marking keeps.
#[derive(Clone, Copy)]
pub enum Pruning<'a> {
    /// Keeps all that the names in reached code can refer to.
    Normal,
    /// Also keeps every definition that has one of those names, whether or not it is in scope, and
    /// all that macro calls generate. This is the fallback if `Normal` drops too much.
    Conservative,
    /// Like `Normal`, but never reaches these items, and so drops what only they need.
    Excluding(&'a ItemSet),
}

impl Pruning<'_> {
    fn is_conservative(self) -> bool {
        matches!(self, Self::Conservative)
    }
}

/// The code that caused an item to be reached. Messages follow causes back to the solution.
#[derive(Clone, Copy)]
struct Cause {
    item: ItemId,
    /// The offset of the name in that item or, failing that, of the item itself. It is `None` if
    /// the item has no text of its own.
    offset: Option<usize>,
}

/// The result of marking.
#[derive(Default)]
pub struct Marks {
    /// Every reached item, with the first cause that was found for it.
    causes: ArenaMap<ItemId, Cause>,
    /// The first macro with [`Item::caller_dependent`] code that the solution calls, and that call.
    caller_dependent_call: Option<(ItemId, Cause)>,
}

const CALLER_DEPENDENT: &str = "this `cfg` or `env!` has one value in the library and another in \
    the solution, which calls the macro: move it into a function or a constant of the library";

impl Marks {
    /// The reached items.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.causes.iter().map(|(id, _)| id)
    }

    /// The error to report if some reached code cannot be bundled.
    pub fn refusal_message(&self, sources: &Sources) -> Option<String> {
        for (id, &cause) in self.causes.iter() {
            if let Some(refusal) = &sources[id].refusal {
                return Some(self.describe(sources, id, refusal, cause));
            }
        }
        let (id, call) = self.caller_dependent_call?;
        let refusal = Refusal { at: sources[id].caller_dependent, reason: CALLER_DEPENDENT.into() };
        Some(self.describe(sources, id, &refusal, call))
    }

    /// The message for a refusal of the item `id`. It always starts with a line of the solution.
    fn describe(&self, sources: &Sources, id: ItemId, refusal: &Refusal, cause: Cause) -> String {
        let reason = &refusal.reason;
        let refused_place = refusal.at.map(|at| sources.text_of(id).place(at));
        if let Some(place) = &refused_place
            && sources.is_in_solution(id)
        {
            return format!("{place}: {reason}");
        }
        let line = self.place_in_solution(sources, cause);
        let package = &sources.graph[sources[id].krate];
        let name = &package.name;
        // The place in the library helps only if the user can edit it.
        let in_library = match refused_place {
            Some(place) if package.origin == CrateOrigin::Path => format!(", at {place}"),
            _ => String::new(),
        };
        format!("{line}: this line needs code from the crate `{name}`{in_library}: {reason}")
    }

    /// `FILE:LINE` of the solution's code from which a chain of causes leads to `cause`.
    fn place_in_solution(&self, sources: &Sources, mut cause: Cause) -> String {
        // The loop ends because every chain starts at the solution's root.
        loop {
            let Cause { item, offset } = cause;
            let is_root = sources.root_of(item) == item;
            if sources.is_in_solution(item) && (offset.is_some() || is_root) {
                return sources.text_of(item).place(offset.unwrap_or(0));
            }
            cause = self.causes[item];
        }
    }
}

/// Marks all that the solution's `main` reaches. If that includes the root of an unread crate, the
/// result is incomplete: the caller must read that crate and mark again.
pub fn from_main(resolver: &Resolver, pruning: Pruning) -> Marks {
    let mut marker = Marker::at_main(resolver, pruning);
    let mut candidates = implicit::items(resolver, pruning);
    // The loop ends because each round but the last removes a candidate, and none is added twice.
    loop {
        marker.follow_names();
        for module in marker.take_new_modules() {
            candidates.extend(implicit::imports(resolver, module, pruning));
        }
        let count = candidates.len();
        candidates.retain(|candidate| !marker.reach_if_needed(candidate));
        if candidates.len() == count {
            return marker.into_marks();
        }
    }
}
