//! The data that the stages after settling share: each crate's final text, and the items in it.
//!
//! | term | meaning |
//! |---|---|
//! | settled text | A crate as one text that needs no other file, with its modules written inline. [`settle`](super::settle) makes it. All offsets here are byte offsets into it. |
//! | item | The smallest piece of code that is kept or dropped. Besides Rust's own items, an inherent method, one name of a `use` and a function's body each count as one. |
//! | mention | A path that an item's code contains, such as `grid::Grid`. |
//! | reached | Needed by `main`, directly or through other items. |
//! | unread | Said of a library whose source has not been loaded, because nothing has needed it yet. |
//! | refusal | The reason why an item cannot be bundled. It is an error only if the item is reached. |
//! | exported macro | A `macro_rules!` with `#[macro_export]`. |

pub use crate::cargo::graph::CrateId;

use super::text::{Origin, Text};
use crate::cargo::graph::{CrateGraph, CrateOrigin};
use la_arena::{Arena, ArenaMap, Idx};
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{Index, IndexMut, Range};

pub type ItemId = Idx<Item>;
pub type ItemSet = HashSet<ItemId>;

/// The solution and its libraries, with the items of all that have been read.
pub struct Sources {
    pub graph: CrateGraph,
    pub crates: ArenaMap<CrateId, Crate>,
    pub items: Arena<Item>,
}

impl Sources {
    /// The root module of the item's crate.
    pub fn root_of(&self, item: ItemId) -> ItemId {
        self.crates[self[item].krate].root
    }

    /// The settled text of the item's crate, which the item's offsets refer to.
    pub fn text_of(&self, item: ItemId) -> &Text {
        &self.crates[self[item].krate].text
    }

    /// The crate whose text holds `origin`, and the offset there.
    pub fn locate(&self, origin: &Origin) -> Option<(CrateId, usize)> {
        self.crates.iter().find_map(|(id, krate)| Some((id, krate.text.offset_of(origin)?)))
    }

    /// The smallest item that contains this byte of a crate's text.
    pub fn item_at(&self, krate: CrateId, offset: usize) -> Option<ItemId> {
        let in_crate = self.items.iter().filter(|(_, item)| item.krate == krate);
        let ranges = in_crate.filter_map(|(id, item)| Some((id, item.range.as_ref()?)));
        let enclosing = ranges.filter(|(_, range)| range.contains(&offset));
        enclosing.min_by_key(|(_, range)| range.len()).map(|(id, _)| id)
    }

    pub fn is_in_solution(&self, item: ItemId) -> bool {
        self[item].krate == self.graph.solution
    }

    /// Whether `krate` is a path or git crate, rather than a published one.
    pub fn is_user_crate(&self, krate: CrateId) -> bool {
        self.graph[krate].origin != CrateOrigin::Registry
    }

    pub fn is_exported_macro(&self, item: ItemId) -> bool {
        matches!(self[item].kind, Kind::Macro(Macro { is_exported: true, .. }))
    }

    /// Whether the item is an exported macro, or the body of a function inside one.
    pub fn is_in_exported_macro(&self, item: ItemId) -> bool {
        self.is_exported_macro(item) || self.is_exported_macro(self[item].parent)
    }

    /// `module` itself, and then each module around it, up to the crate's root.
    pub fn enclosing_modules(&self, module: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(Some(module), |&inner| {
            let outer = self[inner].module;
            (outer != inner).then_some(outer)
        })
    }

    /// The mentions of an item, and those of the bodies of its functions.
    pub fn mentions_with_bodies(&self, item: ItemId) -> impl Iterator<Item = &Mentions> {
        let bodies = self[item].parts.iter().filter(|&&part| self[part].is_body());
        [item].into_iter().chain(bodies.copied()).map(|id| &self[id].mentions)
    }
}

impl Index<ItemId> for Sources {
    type Output = Item;

    fn index(&self, item: ItemId) -> &Item {
        &self.items[item]
    }
}

impl IndexMut<ItemId> for Sources {
    fn index_mut(&mut self, item: ItemId) -> &mut Item {
        &mut self.items[item]
    }
}

/// The solution or one of its libraries.
pub struct Crate {
    /// The settled text, which is empty while the crate is unread.
    pub text: Text,
    /// The name of the crate's module in the bundle. Two versions of a crate get different names.
    pub module: String,
    pub root: ItemId,
    /// The other crates that a path in this one can start with, by the name that it uses for them.
    pub dependencies: BTreeMap<String, Dependency>,
    /// The crates that this one declares with `#[macro_use] extern crate`.
    pub macro_uses: Vec<Dependency>,
    /// The ranges of those `#[macro_use]` attributes that the bundle must drop.
    pub macro_use_attributes: Vec<Range<usize>>,
    /// The crate's `macro_rules!` items by name. They are listed apart from other items because a
    /// macro is in scope by its position in the text, and not as a member of a module.
    pub macros: HashMap<String, Vec<ItemId>>,
}

/// Where a bundle gets a crate from.
#[derive(Clone, PartialEq)]
pub enum Dependency {
    /// The crate is copied into the bundle.
    Bundled(CrateId),
    /// The online judge has the crate, under this name.
    Provided(String),
}

impl Dependency {
    pub fn is_standard_library(&self) -> bool {
        matches!(self, Self::Provided(name) if name == "std" || name == "core")
    }
}

/// The smallest piece of code that is kept or dropped.
#[derive(Clone)]
pub struct Item {
    pub kind: Kind,
    /// The name that the item defines or imports. It is empty for an `impl`, a glob and the like.
    pub name: String,
    pub visibility: Visibility,
    pub krate: CrateId,
    /// The module that contains the item. For a crate's root, this is the root itself.
    pub module: ItemId,
    /// The item that directly contains this one, and so must be kept with it: a module, trait,
    /// `impl`, `use` or macro call, or for a body the item that has the function.
    pub parent: ItemId,
    /// The items that are kept with this one: the bodies of its functions, or all that a macro call
    /// expands to.
    pub parts: Vec<ItemId>,
    /// Where the item is in the crate's text. It is `None` if the item has no text of its own to
    /// drop, because a macro generates it or because it is only dropped with its parent.
    pub range: Option<Range<usize>>,
    pub mentions: Mentions,
    pub refusal: Option<Refusal>,
    /// In a library's macro, the offset of a `cfg` or `env!` that was settled with the library's
    /// value. The macro would be wrong if the solution, which has another value, called it.
    pub caller_dependent: Option<usize>,
}

impl Item {
    pub fn is_body(&self) -> bool {
        matches!(self.kind, Kind::Body { .. })
    }

    /// Whether this is the root of an unread crate.
    pub fn is_unread(&self) -> bool {
        matches!(self.kind, Kind::Unread)
    }

    /// The offset at which the item starts, if it has text of its own.
    pub fn start(&self) -> Option<usize> {
        self.range.as_ref().map(|range| range.start)
    }
}

/// Why an item cannot be bundled.
#[derive(Clone)]
pub struct Refusal {
    /// The offset of the code that causes the refusal, if the item has any text.
    pub at: Option<usize>,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Public,
    /// Any restricted form, such as `pub(crate)` or `pub(super)`.
    Crate,
    Private,
}

#[derive(Clone)]
pub enum Kind {
    /// The root of an unread crate. Until the crate is read, it is assumed to contain every name.
    Unread,
    Module {
        /// The offset of the module's first item, if it has one in the text.
        start: Option<usize>,
    },
    /// A struct, enum or union.
    Type {
        variants: Vec<String>,
    },
    /// A `type` alias.
    Alias,
    Trait {
        /// The names of its functions and constants, or `None` if a macro generates some.
        members: Option<Vec<String>>,
    },
    /// A function, constant or static, or an `extern` block that declares some.
    Value,
    Macro(Macro),
    /// A whole `use` or `extern crate` statement, or a branch such as `b::{c, d}` inside a `use`.
    /// It binds no name itself, but is the parent of the imports that do. An import that the
    /// compiler reports as unused gets this kind too.
    Use,
    Import(Import),
    Impl(Impl),
    /// A trait's provided method, or a function or constant of an inherent `impl`. The trait or
    /// `impl` compiles without it.
    Member {
        takes_self: bool,
    },
    /// The body of a function, with its braces. Dropping it leaves `{panic!()}` after the signature.
    Body {
        /// The offset of the function's `fn` keyword.
        fn_offset: usize,
        /// The function's name, or `None` if a macro fills that in, as in `fn $name()`.
        name: Option<String>,
    },
    /// A macro call in the place of an item, which has yet to be expanded.
    Call(Call),
    /// A macro call that has been expanded. Its `parts` are the items that it generates.
    ExpandedCall,
    /// Code that can affect the program although nothing names it, such as a `#[global_allocator]`,
    /// a `const _`, or a call of a macro whose expansion is unknown.
    SideEffect,
}

/// The definition of a macro.
#[derive(Clone)]
pub struct Macro {
    pub is_exported: bool,
    /// Where the macro's name is written. It is `None` if the definition is not in the crate's text.
    pub name_range: Option<Range<usize>>,
    /// The outermost module that can call the macro without a path.
    pub scope: ItemId,
    pub rules: TokenStream,
}

/// A macro call in the place of an item.
#[derive(Clone)]
pub struct Call {
    pub path: Mention,
    pub arguments: TokenStream,
    /// How many nested expansions produced this call. It is 0 for a call in the crate's text.
    pub depth: usize,
    /// The [`Macro::scope`] of any macro that the call defines.
    pub macro_scope: ItemId,
}

/// One name or glob that a `use` or an `extern crate` brings in. An import inside a function or a
/// macro is treated as if it applied to the whole module.
#[derive(Clone)]
pub struct Import {
    pub path: Mention,
    pub is_glob: bool,
}

/// An `impl` block. No code names one, so it is kept when the types and traits in its header are.
#[derive(Clone)]
pub struct Impl {
    /// The types and traits that must all be reached before the block can be used: `Grid`, `Index`
    /// and `Point` in `impl Index<Point> for Grid`. Generic parameters are left out.
    pub subjects: Vec<Mention>,
    /// The type arguments of an inherent `impl`, such as `Unique` in `impl Pointer<Unique>`. They
    /// are not among the `subjects`.
    pub type_arguments: Vec<Mention>,
    /// Whether the block holds nothing but [`Kind::Member`]s. It is then kept only for their sake.
    pub has_only_members: bool,
    /// The trait that the block implements.
    pub trait_path: Option<Mention>,
}

/// The names that a piece of code uses.
#[derive(Clone, Default)]
pub struct Mentions {
    pub paths: Vec<Mention>,
    /// Names that may be members of a trait or type, such as `len` in `x.len()` or `new` in `T::new`.
    pub members: Vec<String>,
    /// The names of the functions that are defined inside the code.
    pub functions: Vec<String>,
}

impl Mentions {
    /// Every name that the code uses.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().flat_map(|path| &path.segments).chain(&self.members).map(String::as_str)
    }

    /// Each macro call's path, and the names among its arguments.
    pub fn calls(&self) -> impl Iterator<Item = (&Mention, &[String])> {
        self.paths.iter().filter_map(|path| match &path.role {
            Role::Call { argument_names, .. } => Some((path, &argument_names[..])),
            _ => None,
        })
    }
}

/// A path as it is written in the code.
#[derive(Clone, Default)]
pub struct Mention {
    pub segments: Vec<String>,
    /// Whether the path starts with `::`.
    pub is_absolute: bool,
    pub role: Role,
    /// The range of the first segment with any `::` before it, which is what linking rewrites.
    /// It is `None` if this mention has no such text of its own. In `a::{b, c}`, for example, the
    /// `a` belongs to the mention of the prefix, and not to `a::b` or `a::c`.
    pub head: Option<Range<usize>>,
}

impl Mention {
    /// A path of one segment, without a position in the text.
    pub fn named(name: &str, role: Role) -> Self {
        Self { segments: vec![name.to_owned()], role, ..Self::default() }
    }

    /// The last segment, or `""` if there is none.
    pub fn last(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }
}

/// How a path is used, which decides what kind of item it can refer to.
#[derive(Clone, Default, PartialEq)]
pub enum Role {
    /// A type or a value.
    #[default]
    Plain,
    /// The trait after `dyn`.
    TraitObject,
    /// The `crate` of `pub(crate)`.
    Visibility,
    /// A path that is followed by `::` but not by a name, such as `a::b` in `a::b::*` or `a::b::{c}`.
    Prefix,
    /// The macro of a macro call, with the range of the call's arguments and the names among them.
    Call { arguments: Range<usize>, argument_names: Vec<String> },
    /// A name that can only matter as a macro but has no arguments, such as `Foo` in `#[derive(Foo)]`.
    MacroName,
    /// The path of a `use` or an `extern crate`, which imports types, values and macros alike.
    Imported { is_renamed: bool, is_extern_crate: bool },
}
