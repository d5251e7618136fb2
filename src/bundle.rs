//! The bundler. It turns a solution and the crates that it uses into a *bundle*: one source file
//! that an online judge can compile with plain `rustc`.
//!
//! Pasting all the files together would not do. The result would be far over a judge's source
//! limit, its paths would name crates that are not there, and its parts would be written for
//! different editions and features. `docs/bundler.md` follows a small program through the
//! stages that solve this. In the code, start at [`BundleRequest::make`].
//!
//! # Terms
//!
//! - **The judge** always means the online judge here, never our own `judge` command.
//! - **The solution** is the crate with `main`. Every other crate is **a library**.
//! - **An item** is the smallest piece of code that can be kept or dropped, such as a function, an
//!   `impl`, or one name of a `use`. An item is **reached** if a chain of names leads to it from
//!   `main`.
//! - **To prune** is to drop the items that are not reached. **The unpruned program** is the same
//!   file with those items left in.
//! - **To refuse** code is to stop with an error that gives its file, its line and the reason.
//!   Most code that cannot be bundled is refused only if it is reached.
//!
//! # The five stages
//!
//! 1. **Settle** ([`settle`]) turns the files of one crate into a single text that needs neither
//!    cargo nor any other file. `mod a;` becomes `mod a { ... }`, code under a false `#[cfg]` is
//!    removed, `include!` is expanded, and the code is rewritten for the judge's edition.
//! 2. **Index** ([`index`]) lists the [`items`] of a settled text, and the names that each of them
//!    mentions. [`expand`] works out which items the macro calls make.
//! 3. **Mark** ([`mark`]) finds the reached items, as a garbage collector finds live objects. It
//!    starts at `main`, and asks [`resolve`] which items each name can stand for.
//! 4. **Link** ([`link`]) rewrites the paths that name a crate, because each library becomes a
//!    module of the bundle. `lib::double` becomes `crate::libs::lib::double`.
//! 5. **Print** ([`mod@print`]) leaves out the items that are not reached, and joins the crates.
//!
//! [`reach`] runs the first three stages in a loop, so that a library is read only when a name
//! first leads into it.
//!
//! # The checks
//!
//! No stage knows types. Where a name could mean several items, all of them are kept. Pruning can
//! still drop something that matters, so the result is checked:
//!
//! - The [`oracle`] compiles both the pruned and the unpruned program, and compares their code.
//!   [`prune`] runs the stages and the oracle, and tries again with more items if the two differ.
//! - [`BundleRequest::make`] compiles the bundle as the judge would, and [`system`] looks for code that the
//!   judge's operating system lacks.
//! - [`verify`] runs the compiled bundle on the problem's cases.
//!
//! # What the stages build on
//!
//! | module | job |
//! |---|---|
//! | [`text`] | source text that remembers the file and line of each byte, for messages |
//! | [`target`] | the judge's edition, flags, crates and size limit |
//! | [`toolchain`] | chooses the compilers, and has cargo build the solution to learn its crates |
//! | [`rustc`] | runs a compiler, and reads its messages |
//! | [`findings`] | asks the compiler for a crate's files, and how to move it to a later edition |
//! | [`editions`] | all that the bundler knows of the differences between editions |

mod editions;
mod expand;
mod findings;
mod index;
mod items;
mod link;
mod mark;
mod oracle;
mod print;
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
pub mod verify;

pub use rustc::Compiler;

use crate::cargo::Binary;
use crate::cargo::graph::{Crate, CrateGraph};
use crate::judges::OnlineJudge;
use crate::process::Program;
use anyhow::{Context, Result};
use findings::Inspector;
use oracle::Oracle;
use prune::{Comparison, PrunedProgram, Pruner};
use reach::CrateReader;
use rustc::in_parallel;
use settle::Settler;
use std::sync::mpsc;
use target::Target;
use tempfile::TempDir;
use text::Text;
use toolchain::{Build, Toolchain};

/// The start of every bundle's first line, by which a file can be recognised as a bundle.
pub const SIGNATURE: &str = "// Bundled by `judge bundle`";

/// What to bundle, and for which online judge.
pub struct BundleRequest<'a> {
    /// The solution, as cargo builds it.
    pub binary: &'a Binary,
    /// The name of the problem, and the name of the one mode that the bundle runs. With `None`, a
    /// `modes!` call stays as it is.
    pub mode: Option<(&'a str, &'a str)>,
    /// What the bundle's first line calls the solution.
    pub title: &'a str,
    /// `None` if no judge was named. The bundle then relies on no crates or flags of a judge.
    pub judge: Option<&'a OnlineJudge>,
    /// The compiler that must accept the bundle, if the user has chosen one with `--rustc`.
    pub rustc: Option<Compiler>,
    /// Whether to strip the libraries of white space even if the file would fit without that.
    pub is_compact: bool,
}

/// A file for an online judge, which has been compiled as that judge would compile it.
pub struct Bundle {
    pub source: String,
    pub edition: u32,
    /// The compiler that made `executable` from `source`.
    pub rustc: Compiler,
    pub executable: Program,
    /// Cargo's own build of the solution. `None` if the solution is a file that is none of cargo's
    /// targets.
    pub cargo_build: Option<Program>,
    /// The names of the libraries that were stripped of white space.
    pub compacted: Vec<String>,
    /// How many functions that can never run were given `panic!()` for a body, to save space.
    pub emptied: usize,
    /// Warnings for the user: what could not be checked, or may go wrong on the judge.
    pub warnings: Vec<String>,
    /// Holds `executable`, and is deleted when the bundle is dropped.
    _folder: TempDir,
}

/// A compiled bundle, with the temporary folder that holds it.
struct Executable {
    program: Program,
    folder: TempDir,
}

impl BundleRequest<'_> {
    /// Makes the bundle in the best edition that works. If none works, the error is that of the
    /// best edition.
    pub fn make(self) -> Result<Bundle> {
        let toolchain = self.toolchain()?;
        let mut first_error = None;
        for edition in editions::candidates(&toolchain.build.graph, self.judge) {
            match self.make_in_edition(edition, &toolchain) {
                Ok(bundle) => return Ok(bundle),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.expect("there is always an edition to try"))
    }

    fn make_in_edition(&self, edition: u32, toolchain: &Toolchain) -> Result<Bundle> {
        let target = Target::new(self.judge, edition);
        let (pruned, executable) = self.prune_and_compile(&target, toolchain)?;
        let graph = &toolchain.build.graph;
        let compacted = pruned.compacted.iter().map(|&library| graph[library].crate_name.clone());
        Ok(Bundle {
            source: pruned.text.to_string(),
            edition,
            rustc: toolchain.final_rustc.clone(),
            executable: executable.program,
            cargo_build: toolchain.cargo_build.clone(),
            compacted: compacted.collect(),
            emptied: pruned.emptied,
            warnings: self.collect_warnings(&pruned, &target, graph)?,
            _folder: executable.folder,
        })
    }

    /// Works out the bundle's text, and compiles it.
    ///
    /// A *draft* is a pruned text that the oracle has yet to check. The first draft nearly always
    /// passes, so a second thread compiles it during the check, which saves the time of one build.
    fn prune_and_compile(
        &self,
        target: &Target,
        toolchain: &Toolchain,
    ) -> Result<(PrunedProgram, Executable)> {
        let (sender, receiver) = mpsc::channel::<String>();
        let compile_first_draft = move || {
            let draft = receiver.recv().ok()?;
            let executable = self.compile(&draft, target, toolchain);
            Some((draft, executable))
        };
        // This closure owns the sender, so the other thread stops waiting if no draft ever comes.
        let prune = move || {
            let send_draft = |draft: &Text| {
                // Nobody reads the later drafts, so sending them may fail.
                let _ = sender.send(draft.to_string());
            };
            self.run_stages(&toolchain.build, target, &send_draft)
        };
        let (first_draft, pruned) = in_parallel(compile_first_draft, prune);
        let pruned = pruned?;
        let executable = match first_draft {
            Some((draft, executable)) if draft == *pruned.text => executable?,
            _ => self.compile(&pruned.text, target, toolchain)?,
        };
        Ok((pruned, executable))
    }

    /// Runs the five stages and the oracle. `on_draft` is called with each draft that is small
    /// enough for the judge.
    fn run_stages(
        &self,
        build: &Build,
        target: &Target,
        on_draft: &dyn Fn(&Text),
    ) -> Result<PrunedProgram> {
        let Build { graph, rustc } = build;
        let cache = &self.binary.package.scratch_folder().join("findings");
        let inspector = Inspector { graph, target, rustc, cache };
        let settler = Settler { graph, krate: graph.solution, target, mode: self.mode };
        let arguments = [target.cfg_arguments(), target.extern_arguments(graph)].concat();
        let pruner = Pruner {
            reader: CrateReader::new(settler, &inspector)?,
            oracle: Oracle { rustc, arguments, edition: target.edition },
            target,
            title: self.title,
            is_compact: self.is_compact,
            on_draft,
        };
        pruner.prune()
    }

    /// Compiles `source` as the judge would.
    fn compile(&self, source: &str, target: &Target, toolchain: &Toolchain) -> Result<Executable> {
        let Toolchain { build, final_rustc: rustc, .. } = toolchain;
        let mut arguments = target.cfg_arguments();
        arguments.push(format!("--edition={}", target.edition));
        // A compiler can link only crates that the same version has built. So the crates that the
        // judge provides may have to be built again, but only if the bundle uses one.
        if rustc.version == build.rustc.version {
            arguments.extend(target.extern_arguments(&build.graph));
        } else if !target.provided_crates_named_in(source, &build.graph).is_empty() {
            arguments.extend(target.extern_arguments(&self.rebuild_with(rustc)?.graph));
        }
        let folder = tempfile::tempdir()?;
        let program = rustc.build(source, &arguments, folder.path()).with_context(|| {
            format!(
                "the bundle does not compile with rustc {} in edition {}",
                rustc.version, target.edition
            )
        })?;
        Ok(Executable { program, folder })
    }

    fn collect_warnings(
        &self,
        pruned: &PrunedProgram,
        target: &Target,
        graph: &CrateGraph,
    ) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        if let Comparison::Impossible(errors) = &pruned.comparison {
            warnings.push(format!(
                "the unpruned program does not compile as one file, so only the cases have \
                 checked the pruning:\n{errors}"
            ));
        }
        let Some(judge) = self.judge else { return Ok(warnings) };
        for Crate { name, version, .. } in target.provided_crates_named_in(&pruned.text, graph) {
            if let Some(judge_version) = target.crates.get(name)
                && judge_version < version
            {
                warnings.push(format!(
                    "{} has {name} {judge_version}, and this was compiled with {version}; \
                     `cargo update -p {name}@{version} --precise {judge_version}` switches to the \
                     judge's version",
                    judge.name
                ));
            }
        }
        warnings.extend(system::missing_module_warning(&pruned.text, judge)?);
        Ok(warnings)
    }
}
