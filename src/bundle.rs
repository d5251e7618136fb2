//! Turns a solution and the crates it uses into one file that needs only `std`.
//!
//! | stage | job |
//! |---|---|
//! | [`load`] | reads the crates' files, and lists their items and the names that each mentions |
//! | [`configure`] | settles what cargo and procedural macros would have, as each file is loaded |
//! | [`resolve`] | finds the items that a name can stand for |
//! | [`mark`] | follows the names from `main` |
//! | [`rewrite`] | drops the other items, and points paths at where the crates now stand |
//! | [`print`] | applies all edits: the solution as it was written, the libraries compactly |
//! | [`verify`] | compiles the result with `rustc` alone, and judges it |
//!
//! No stage knows types. Where a name could mean several things, all of them stay.

mod configure;
mod load;
mod mark;
mod print;
mod resolve;
mod rewrite;
mod sources;
pub mod verify;

pub use load::Packages;

use crate::workspace::{Workspace, cargo};
use anyhow::Result;
use sources::Sources;
use std::path::Path;

/// How every bundle starts.
pub const SIGNATURE: &str = "// Bundled by `judge bundle`";

/// Holds the libraries, so that any number of solutions can be bundled after one reading.
pub struct Bundler {
    libraries: Sources,
    packages: Packages,
}

impl Bundler {
    /// Reads the libraries, but for those that the judge has itself.
    pub(crate) fn new(packages: Packages, provided: &[String]) -> Result<Self> {
        Ok(Self { libraries: load::libraries(&packages, provided)?, packages })
    }

    /// For the libraries of the workspace at `root`, which has a problem of this name.
    pub fn for_workspace(root: &Path, problem: &str) -> Result<Self> {
        let built = cargo::build(&Workspace::open(root)?, cargo::Profile::Dev, &[problem], &[])?;
        Self::new(Packages::of(&built.artifacts)?, &[])
    }

    /// The source of one file that runs `mode` of the solution whose root is `main`.
    pub fn bundle(&self, main: &Path, problem: &str, mode: &str) -> Result<String> {
        let mut sources = self.libraries.clone();
        load::solution(&mut sources, &self.packages, main, (problem, mode))?;
        let resolver = resolve::Resolver::new(&sources);
        let reached = mark::from_main(&resolver);
        let rewritten = rewrite::rewrite(&resolver, &reached);
        print::bundle(&sources, &rewritten, &format!("{problem}, mode {mode}"))
    }
}
