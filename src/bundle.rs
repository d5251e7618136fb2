//! Turns a solution and the crates it uses into one file that needs only what the judge has.
//!
//! | stage | job |
//! |---|---|
//! | [`Graph`] | takes the crates, their editions and their features from cargo's build |
//! | [`findings`] | asks the compiler for a crate's files, and how to respell it for the judge's edition |
//! | [`settle`] | turns a crate's files into its final text |
//! | [`index`] | lists the [`items`] in that text, and the names that each mentions |
//! | [`expand`] | finds what the macro calls among the items make |
//! | [`resolve`] | finds the items that a name can stand for |
//! | [`mark`] | follows the names from `main` |
//! | [`reach`] | drives the six above, and reads each library when `main` first leads into it |
//! | [`link`] | points paths at where the crates stand in a bundle |
//! | [`print`] | leaves out what is not reached, and joins the crates |
//! | [`oracle`] | has the compiler compare that text with the unpruned program |
//! | [`prune`] | drives the four above, and keeps more or less as the oracle says |
//! | [`proof`] | runs the result on the cases |
//!
//! All stages pass on a [`text::Text`], and all that they know of editions is in [`editions`]. None
//! knows types. Where a name could mean several things, all of them stay.

mod editions;
mod expand;
mod findings;
mod index;
mod items;
mod link;
mod mark;
mod oracle;
mod print;
pub mod proof;
mod prune;
mod reach;
mod resolve;
mod rustc;
mod settle;
mod system;
mod target;
#[cfg(test)]
mod tests;
mod text;

pub use rustc::Compiler;

use crate::judges::Judge;
use crate::process::Program;
use crate::tokens::names_in;
use crate::workspace::cargo::{Binary, Profile};
use crate::workspace::graph::{Graph, Package};
use anyhow::{Context, Result, bail};
use findings::Inspector;
use oracle::Oracle;
use prune::{Comparison, Pruned, Pruner};
use reach::Reader;
use settle::Settler;
use target::Target;
use tempfile::TempDir;

/// How every bundle starts.
pub const SIGNATURE: &str = "// Bundled by `judge bundle`";

/// What to bundle, and for whom.
pub struct Order<'a> {
    pub binary: &'a Binary,
    /// The problem and the mode that a `modes!` call is fixed to.
    pub mode: Option<(&'a str, &'a str)>,
    /// For the file's first line.
    pub title: &'a str,
    pub judge: Option<&'a Judge>,
    /// The compiler for the proof, if the user has chosen one.
    pub rustc: Option<Compiler>,
    /// Whether to compact the libraries even if the file would fit without that.
    pub is_compact: bool,
}

/// A file for a judge, compiled as the judge would.
pub struct Bundle {
    pub source: String,
    pub edition: u32,
    pub rustc: Compiler,
    pub executable: Program,
    /// What cargo made of the same solution, unless that is a file which it does not know.
    pub cargo_build: Program,
    /// The names of the libraries that are not printed as they were written.
    pub compacted: Vec<String>,
    /// How many functions have lost their bodies.
    pub emptied: usize,
    /// What could not be checked, or may go wrong on the judge.
    pub doubts: Vec<String>,
    _folder: TempDir,
}

/// The solution's crates, and the compiler that has built them.
struct Build {
    graph: Graph,
    rustc: Compiler,
}

impl Order<'_> {
    pub fn make(self) -> Result<Bundle> {
        let graph = Graph::of_binary(self.binary, Profile::Release, None)?;
        let cargo_build = Program::new(&graph[graph.solution].compiled[0]).pinned()?;
        let mut build = Build { graph, rustc: Compiler::of_cargo(&self.binary.folder)? };
        let editions = editions::choices(&build.graph, self.judge);
        let rustc = self.compiler_for_proof(&build.rustc, editions[0])?;
        if !editions::is_known_to(&build.rustc.version, editions[0]) {
            build = self.build_with(&rustc)?;
        }
        let (target, pruned) = self.prune_in_first_edition(&build, &editions)?;

        let names = names_in(pruned.text.tokens()?);
        let provided = target.provided(&build.graph).map(|(_, package)| package);
        let named: Vec<_> = provided.filter(|it| names.contains(&it.crate_name)).collect();
        let mut arguments = target.flags();
        arguments.push(format!("--edition={}", target.edition));
        // The judge's own crates must come from the compiler that will link them.
        if rustc.version == build.rustc.version {
            arguments.extend(target.externs(&build.graph));
        } else if !named.is_empty() {
            arguments.extend(target.externs(&self.build_with(&rustc)?.graph));
        }
        let scratch = tempfile::tempdir()?;
        let executable =
            rustc.build(&pruned.text, &arguments, scratch.path()).with_context(|| {
                format!(
                    "it does not compile with rustc {} in edition {}",
                    rustc.version, target.edition
                )
            })?;
        Ok(Bundle {
            source: pruned.text.to_string(),
            edition: target.edition,
            rustc,
            executable,
            cargo_build,
            compacted: pruned.compacted.iter().map(|&it| build.graph[it].name.clone()).collect(),
            emptied: pruned.emptied,
            doubts: self.doubts(&pruned, &target, &named)?,
            _folder: scratch,
        })
    }

    /// The user's choice, or else the judge's own if rustup has it, or else cargo's. But a package
    /// may be pinned to a compiler that is too old for the judge's edition.
    fn compiler_for_proof(&self, cargos: &Compiler, edition: u32) -> Result<Compiler> {
        let folder = &self.binary.folder;
        let judges = self.judge.and_then(|judge| judge.rustc.as_ref());
        let installed = || {
            let wanted = judges.filter(|&version| *version != cargos.version)?;
            Compiler::of_rustup(&format!("{}.{}", wanted.major, wanted.minor), folder)
        };
        let knows = |rustc: &Compiler| editions::is_known_to(&rustc.version, edition);
        if let Some(rustc) = self.rustc.clone().or_else(installed) {
            Ok(rustc)
        } else if knows(cargos) {
            Ok(cargos.clone())
        } else if let Some(stable) = Compiler::of_rustup("stable", folder).filter(knows) {
            Ok(stable)
        } else {
            bail!(
                "cargo uses rustc {} here, which is too old for the judge's edition, {edition}: \
                 run `rustup toolchain install {}`, or name a newer compiler with `--rustc`",
                cargos.version,
                judges.map_or("stable".to_owned(), ToString::to_string)
            )
        }
    }

    fn build_with(&self, rustc: &Compiler) -> Result<Build> {
        let target = self.binary.own_target.join(format!("rustc-{}", rustc.version));
        let graph = Graph::of_binary(self.binary, Profile::Release, Some((&rustc.path, &target)))?;
        Ok(Build { graph, rustc: rustc.clone() })
    }

    /// The first of `editions` in which the solution can be bundled. If there is none, the error is
    /// that of the first.
    fn prune_in_first_edition(&self, build: &Build, editions: &[u32]) -> Result<(Target, Pruned)> {
        let mut first_error = None;
        for &edition in editions {
            let target = Target::new(self.judge, edition);
            match self.prune(build, &target) {
                Ok(pruned) => return Ok((target, pruned)),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.expect("there is always an edition"))
    }

    fn prune(&self, Build { graph, rustc }: &Build, target: &Target) -> Result<Pruned> {
        let cache = &self.binary.own_target.join("findings");
        let inspector = Inspector { graph, target, rustc, cache };
        let settler = Settler { graph, krate: graph.solution, target, mode: self.mode };
        let arguments = [target.flags(), target.externs(graph)].concat();
        let pruner = Pruner {
            reader: Reader::new(settler, &inspector)?,
            oracle: Oracle { rustc, arguments, edition: target.edition },
            target,
            title: self.title,
            is_compact: self.is_compact,
        };
        pruner.prune()
    }

    /// `named` are the judge's crates that the bundle uses.
    fn doubts(&self, pruned: &Pruned, target: &Target, named: &[&Package]) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        if let Comparison::Impossible(errors) = &pruned.comparison {
            doubts.push(format!(
                "the unpruned program does not compile as one file, so only the cases have checked the pruning:\n{errors}"
            ));
        }
        let Some(judge) = self.judge else { return Ok(doubts) };
        for Package { name, version: ours, .. } in named {
            if let Some(theirs) = target.crates.get(name).filter(|&theirs| theirs < ours) {
                doubts.push(format!(
                    "{} has {name} {theirs}, and this was compiled with {ours}; `cargo update -p {name}@{ours} --precise {theirs}` takes the judge's",
                    judge.name
                ));
            }
        }
        doubts.extend(system::missing_module(&pruned.text, judge)?);
        Ok(doubts)
    }
}
