//! Turns a solution and the crates it uses into one file that needs only what the judge has.
//!
//! | stage | job |
//! |---|---|
//! | [`Graph`] | takes the crates, their editions and their features from cargo's build |
//! | [`lints`] | asks the compiler how to respell a crate for the judge's edition |
//! | [`load`] | reads a crate's files, and lists their items and the names that each mentions |
//! | [`configure`] | settles what cargo and `#[fastout]` would have, as each file is loaded |
//! | [`expand`] | finds what the macro calls among the items make |
//! | [`resolve`] | finds the items that a name can stand for |
//! | [`mark`] | follows the names from `main` |
//! | [`rewrite`] | points paths at where the crates now stand |
//! | [`print`] | applies all edits: the solution as it was written, the libraries compactly |
//! | [`oracle`] | has the compiler compare the pruned program with the unpruned |
//! | [`prune`] | drives the six above, and keeps more or less as the oracle says |
//! | [`proof`] | runs the result on the cases |
//!
//! No stage knows types. Where a name could mean several things, all of them stay.

mod configure;
mod expand;
mod lints;
mod load;
mod mark;
mod oracle;
mod print;
pub mod proof;
mod prune;
mod resolve;
mod rewrite;
mod rustc;
mod sources;
mod target;
#[cfg(test)]
mod tests;

pub use rustc::Compiler;

use crate::judges::{DEFAULT_EDITION, Judge};
use crate::process::Program;
use crate::tokens::names_in;
use crate::workspace::cargo::{Binary, Profile};
use crate::workspace::graph::{Graph, Source};
use anyhow::{Context, Result, ensure};
use lints::Findings;
use load::Reader;
use oracle::Oracle;
use prune::{Pruned, Pruner};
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
}

/// A file for a judge, compiled as the judge would.
pub struct Bundle {
    pub source: String,
    pub edition: u32,
    pub rustc: Compiler,
    pub executable: Program,
    /// What cargo made of the same solution, unless that is a file which it does not know.
    pub cargo_build: Program,
    /// What could not be checked.
    pub doubts: Vec<String>,
    _folder: TempDir,
}

impl Order<'_> {
    pub fn make(self) -> Result<Bundle> {
        let folder = &self.binary.folder;
        let graph = Graph::of_binary(self.binary, Profile::Release, None)?;
        let cargo_build = Program::new(&graph[graph.solution].compiled).pinned()?;
        let cargos = Compiler::of_cargo(folder)?;
        let (target, Pruned { source, doubt }) = self.in_first_edition(&graph, &cargos)?;

        let judges = self.judge.and_then(|judge| judge.rustc.as_ref());
        let installed = || Compiler::of_rustup(judges.filter(|&it| *it != cargos.version)?, folder);
        let rustc = self.rustc.clone().or_else(installed).unwrap_or(cargos.clone());
        let names = source.parse().map(names_in).unwrap_or_default();
        let named: Vec<_> = target
            .provided(&graph)
            .map(|it| it.1)
            .filter(|it| names.contains(&it.crate_name))
            .collect();
        let arguments = match (rustc.version == cargos.version, named.is_empty()) {
            (true, _) => target.arguments(&graph),
            (false, true) => {
                Target { crates: Default::default(), ..target.clone() }.arguments(&graph)
            }
            // The judge's own crates must come from the compiler that will link them.
            (false, false) => {
                let beside = graph[graph.solution]
                    .compiled
                    .with_file_name(format!("rustc-{}", rustc.version));
                target.arguments(&Graph::of_binary(
                    self.binary,
                    Profile::Release,
                    Some((&rustc.path, &beside)),
                )?)
            }
        };
        let scratch = tempfile::tempdir()?;
        let executable = rustc.build(&source, &arguments, scratch.path()).with_context(|| {
            format!(
                "it does not compile with rustc {} in edition {}",
                rustc.version, target.edition
            )
        })?;

        let mut doubts = Vec::from_iter(doubt.map(|errors| {
            format!("the unpruned program does not compile as one file, so only the cases have checked the pruning:\n{errors}")
        }));
        if let Some(judge) = self.judge {
            doubts.extend(named.iter().filter_map(|package| {
                let theirs = target.version_of(package).filter(|&it| *it < package.version)?;
                let (name, ours) = (&package.name, &package.version);
                Some(format!("{} has {name} {theirs}, and this was compiled with {ours}; `cargo update {name}@{ours} --precise {theirs}` takes the judge's", judge.name))
            }));
        }
        Ok(Bundle {
            source,
            edition: target.edition,
            rustc,
            executable,
            cargo_build,
            doubts,
            _folder: scratch,
        })
    }

    /// Tries the solution's own edition if the judge offers it, which changes least. Then come the
    /// judge's default, and any other that it offers and a library of the user's is written in.
    fn in_first_edition(&self, graph: &Graph, rustc: &Compiler) -> Result<(Target, Pruned)> {
        let default = self.judge.and_then(|judge| judge.edition).unwrap_or(DEFAULT_EDITION);
        let offered = self.judge.map_or(&[2024][..], |judge| &judge.editions);
        let own = graph.packages.values().filter(|it| it.origin != Source::Registry);
        let mut editions: Vec<_> =
            own.map(|it| it.edition).filter(|it| offered.contains(it)).chain([default]).collect();
        editions.sort_by_key(|&it| (it != graph[graph.solution].edition, it != default, it));
        editions.dedup();
        let mut attempts = editions.into_iter().map(|edition| {
            let target = Target::new(self.judge, edition);
            self.prune(graph, &target, rustc).map(|pruned| (target, pruned))
        });
        let first = attempts.next().expect("the default is there");
        first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)))
    }

    fn prune(&self, graph: &Graph, target: &Target, rustc: &Compiler) -> Result<Pruned> {
        let (edition, version) = (target.edition, &rustc.version);
        ensure!(
            rustc.knows(edition),
            "cargo uses rustc {version} here, which is too old for the judge's edition, {edition}"
        );
        let reader = Reader { target, rustc, mode: self.mode };
        let mut sources = load::unread(graph.clone(), target);
        reader.read_solution(&mut sources, &Findings::of_solution(graph, target, rustc)?)?;
        let oracle = Oracle { rustc, arguments: target.arguments(graph) };
        Pruner { sources, reader, oracle, title: self.title }.prune()
    }
}
