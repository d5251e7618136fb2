//! Turns a solution and the crates it uses into one file that needs only what the judge has.
//!
//! | stage | job |
//! |---|---|
//! | [`toolchain`] | takes the crates, their editions and their features from cargo's build |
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
mod toolchain;

pub use rustc::Compiler;

use crate::cargo::Binary;
use crate::cargo::graph::{Graph, Package};
use crate::judges::Judge;
use crate::process::Program;
use anyhow::{Context, Result};
use findings::Inspector;
use oracle::Oracle;
use prune::{Comparison, Pruned, Pruner};
use reach::Reader;
use rustc::side_by_side;
use settle::Settler;
use std::sync::mpsc;
use target::Target;
use tempfile::TempDir;
use text::Text;
use toolchain::{Build, Toolchain};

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
    pub cargo_build: Option<Program>,
    /// The names of the libraries that are not printed as they were written.
    pub compacted: Vec<String>,
    /// How many functions have lost their bodies.
    pub emptied: usize,
    /// What could not be checked, or may go wrong on the judge.
    pub doubts: Vec<String>,
    _folder: TempDir,
}

impl Order<'_> {
    pub fn make(self) -> Result<Bundle> {
        let toolchain = self.toolchain()?;
        let mut first_error = None;
        for edition in editions::choices(&toolchain.build.graph, self.judge) {
            match self.make_in(edition, &toolchain) {
                Ok(bundle) => return Ok(bundle),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.expect("there is always an edition to try"))
    }

    fn make_in(&self, edition: u32, toolchain: &Toolchain) -> Result<Bundle> {
        let Toolchain { build, for_proof: rustc, cargo_build } = toolchain;
        let target = &Target::new(self.judge, edition);
        let compile = |source: &str| self.compile(source, target, toolchain);
        // The first draft is nearly always the bundle, so it is compiled while the oracle checks it.
        let (sender, drafts) = mpsc::channel();
        let (first_draft, pruned) = side_by_side(
            move || drafts.recv().ok().map(|draft: String| (compile(&draft), draft)),
            move || self.prune(build, target, &|draft| drop(sender.send(draft.to_string()))),
        );
        let pruned = pruned?;
        let (executable, folder) = match first_draft {
            Some((compiled, draft)) if draft == *pruned.text => compiled?,
            _ => compile(&pruned.text)?,
        };
        Ok(Bundle {
            source: pruned.text.to_string(),
            edition,
            rustc: rustc.clone(),
            executable,
            cargo_build: cargo_build.clone(),
            compacted: pruned
                .compacted
                .iter()
                .map(|&it| build.graph[it].crate_name.clone())
                .collect(),
            emptied: pruned.emptied,
            doubts: self.doubts(&pruned, target, &build.graph)?,
            _folder: folder,
        })
    }

    /// The executable, and the folder that holds it.
    fn compile(
        &self,
        source: &str,
        target: &Target,
        toolchain: &Toolchain,
    ) -> Result<(Program, TempDir)> {
        let Toolchain { build, for_proof: rustc, .. } = toolchain;
        let mut arguments = target.flags();
        arguments.push(format!("--edition={}", target.edition));
        // The judge's own crates must come from the compiler that will link them.
        if rustc.version == build.rustc.version {
            arguments.extend(target.externs(&build.graph));
        } else if !target.named_in(source, &build.graph).is_empty() {
            arguments.extend(target.externs(&self.build_with(rustc)?.graph));
        }
        let folder = tempfile::tempdir()?;
        let executable = rustc.build(source, &arguments, folder.path()).with_context(|| {
            format!(
                "it does not compile with rustc {} in edition {}",
                rustc.version, target.edition
            )
        })?;
        Ok((executable, folder))
    }

    fn prune(&self, build: &Build, target: &Target, on_draft: &dyn Fn(&Text)) -> Result<Pruned> {
        let Build { graph, rustc } = build;
        let cache = &self.binary.package.own_target().join("findings");
        let inspector = Inspector { graph, target, rustc, cache };
        let settler = Settler { graph, krate: graph.solution, target, mode: self.mode };
        let arguments = [target.flags(), target.externs(graph)].concat();
        let pruner = Pruner {
            reader: Reader::new(settler, &inspector)?,
            oracle: Oracle { rustc, arguments, edition: target.edition },
            target,
            title: self.title,
            is_compact: self.is_compact,
            on_draft,
        };
        pruner.prune()
    }

    fn doubts(&self, pruned: &Pruned, target: &Target, graph: &Graph) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        if let Comparison::Impossible(errors) = &pruned.comparison {
            doubts.push(format!(
                "the unpruned program does not compile as one file, so only the cases have checked the pruning:\n{errors}"
            ));
        }
        let Some(judge) = self.judge else { return Ok(doubts) };
        for Package { name, version: ours, .. } in target.named_in(&pruned.text, graph) {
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
