//! What the stages share: crates, their files, and the items in them.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, Range};
use std::path::PathBuf;

pub type CrateId = usize;
pub type FileId = usize;
pub type ItemId = usize;

#[derive(Clone, Default)]
pub struct Sources {
    /// The solution is the last.
    pub crates: Vec<Crate>,
    pub files: Vec<File>,
    pub items: Vec<Item>,
    /// What any crate may call by name, if it depends on it.
    pub known: BTreeMap<String, Dependency>,
}

impl Sources {
    pub fn solution(&self) -> CrateId {
        self.crates.len() - 1
    }

    pub fn root_of(&self, item: ItemId) -> ItemId {
        self.crates[self[item].krate].root
    }
}

impl Index<ItemId> for Sources {
    type Output = Item;

    fn index(&self, item: ItemId) -> &Item {
        &self.items[item]
    }
}

#[derive(Clone)]
pub struct Crate {
    pub name: String,
    /// Its version, licence and origin, in a line.
    pub notice: String,
    pub features: Vec<String>,
    pub root: ItemId,
    pub dependencies: BTreeMap<String, Dependency>,
    /// The crates of its `#[macro_use] extern crate` items.
    pub macro_uses: Vec<CrateId>,
    /// Its `macro_rules!` items, which are in scope by position rather than by module.
    pub macros: HashMap<String, Vec<ItemId>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dependency {
    Bundled(CrateId),
    /// The judge has it.
    Provided,
    /// `alloc`, all of which `std` offers too.
    Alloc,
    /// It cannot be bundled.
    Foreign,
}

#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub text: String,
    pub edits: Vec<Edit>,
}

/// A change to a file's text. One that lies within another is void.
#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    pub change: Change,
}

#[derive(Clone)]
pub enum Change {
    Replace(String),
    /// Takes out an item or a statement, with the comments and the lines that were its own.
    Remove,
    /// Puts a module's file in braces.
    Inline(FileId),
    /// Stops the bundle with this message, unless the code is dropped anyway.
    Refuse(String),
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, change: Change::Replace(text.into()) }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self { range, change: Change::Remove }
    }

    pub fn refuse(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, change: Change::Refuse(message.into()) }
    }
}

/// The smallest piece of code that is kept or dropped.
#[derive(Clone)]
pub struct Item {
    pub kind: Kind,
    /// Empty if it binds none.
    pub name: String,
    pub visibility: Visibility,
    pub krate: CrateId,
    /// The module that it stands in. A crate's root stands in itself.
    pub module: ItemId,
    /// What must stay if it does: its module, trait, `impl` or `use`.
    pub parent: ItemId,
    pub file: FileId,
    pub range: Range<usize>,
    pub mentions: Mentions,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Public,
    Crate,
    Private,
}

#[derive(Clone)]
pub enum Kind {
    /// `body` is where a first item could be put.
    Module {
        body: (FileId, usize),
    },
    Type {
        variants: Vec<String>,
    },
    Trait {
        members: Vec<String>,
    },
    /// A type alias, function, constant or static.
    Value,
    Macro {
        is_exported: bool,
        name_range: Range<usize>,
    },
    /// A `use` or `extern crate` item. Its text from `keyword` on can be written anew.
    Use {
        keyword: usize,
        is_extern_crate: bool,
    },
    /// One name or glob of a `use`.
    Import(Import),
    /// It is needed once the trait and types that it is `about` are.
    Impl {
        about: Vec<Path>,
        is_whole: bool,
        trait_arguments: Vec<Path>,
    },
    /// A function or constant that its trait or `impl` can do without.
    Member,
    /// A macro call in the place of an item.
    Invocation,
    /// Something that takes effect without being named.
    Effect,
}

#[derive(Clone)]
pub struct Import {
    pub path: Path,
    pub is_glob: bool,
    pub scope: Scope,
}

/// Where a `use` stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Module,
    /// It is taken to serve the function's whole module.
    Function,
    /// It is taken to serve every module of its crate, since any may call the macro.
    Macro,
}

#[derive(Clone, Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    /// Names that may be methods, or other members of a trait or type.
    pub members: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Path {
    pub segments: Vec<String>,
    /// It starts with `::`.
    pub is_absolute: bool,
    /// It is followed by `!`.
    pub is_macro: bool,
    /// Its first segment, and any `::` before it. Empty for a lone name that is no macro.
    pub head: Range<usize>,
}
