//! Chooses the compilers for a bundle, and has cargo build the solution.
//!
//! The build tells the bundler which crates the solution uses, with their editions and features.

use super::rustc::in_parallel;
use super::{BundleRequest, Compiler, editions};
use crate::cargo::graph::CrateGraph;
use crate::cargo::{OtherCompiler, Profile};
use crate::process::Program;
use anyhow::{Context, Result};

/// The compilers for one bundle, and what they have built.
pub struct Toolchain {
    /// The build that the stages and the oracle work with. Its compiler is cargo's own, unless that
    /// is too old for the bundle's edition.
    pub build: Build,
    /// The compiler that stands in for the online judge's, and compiles the finished bundle.
    pub final_rustc: Compiler,
    /// The solution as cargo built it with its own compiler. `None` if the solution is a file that
    /// is none of cargo's targets.
    pub cargo_build: Option<Program>,
}

/// The solution's crates, and the compiler that has built them.
pub struct Build {
    pub graph: CrateGraph,
    pub rustc: Compiler,
}

struct Compilers {
    /// The compiler that cargo uses for the solution's package.
    cargo_rustc: Compiler,
    /// A better stand-in for the judge's compiler: the user's choice, or else the judge's own
    /// version if rustup has it.
    preferred: Option<Compiler>,
}

impl BundleRequest<'_> {
    pub(super) fn toolchain(&self) -> Result<Toolchain> {
        let (compilers, graph) = in_parallel(
            || self.find_compilers(),
            || CrateGraph::of_binary(self.binary, Profile::Release, None),
        );
        let graph = graph?;
        let Compilers { cargo_rustc, preferred } = compilers?;
        let cargo_build = match graph[graph.solution].compiled_files.first() {
            Some(executable) => Some(Program::new(executable).pinned()?),
            None => None,
        };

        let best_edition = editions::candidates(&graph, self.judge)[0];
        if editions::is_supported_by(&cargo_rustc.version, best_edition) {
            let final_rustc = preferred.unwrap_or(cargo_rustc.clone());
            let build = Build { graph, rustc: cargo_rustc };
            return Ok(Toolchain { build, final_rustc, cargo_build });
        }
        let newer_rustc = match preferred {
            Some(preferred) => preferred,
            None => self.stable_compiler(&cargo_rustc, best_edition)?,
        };
        let build = self.rebuild_with(&newer_rustc)?;
        Ok(Toolchain { build, final_rustc: newer_rustc, cargo_build })
    }

    fn find_compilers(&self) -> Result<Compilers> {
        let folder = &self.binary.package.folder;
        let cargo_rustc = Compiler::of_cargo(folder)?;
        let preferred = if self.rustc.is_some() {
            self.rustc.clone()
        } else if let Some(judge) = self.judge
            && let Some(version) = &judge.rustc
            && *version != cargo_rustc.version
        {
            Compiler::of_rustup(&format!("{}.{}", version.major, version.minor), folder)
        } else {
            None
        };
        Ok(Compilers { cargo_rustc, preferred })
    }

    /// Rustup's stable compiler, which is the last resort when cargo's is too old for `edition`.
    fn stable_compiler(&self, cargo_rustc: &Compiler, edition: u32) -> Result<Compiler> {
        let stable = Compiler::of_rustup("stable", &self.binary.package.folder);
        let usable = stable.filter(|rustc| editions::is_supported_by(&rustc.version, edition));
        usable.with_context(|| {
            let judge_version = self.judge.and_then(|judge| judge.rustc.as_ref());
            format!(
                "cargo uses rustc {} here, which is too old for the judge's edition, {edition}: \
                 run `rustup toolchain install {}`, or name a newer compiler with `--rustc`",
                cargo_rustc.version,
                judge_version.map_or("stable".to_owned(), ToString::to_string)
            )
        })
    }

    /// Builds the solution's crates again with a compiler other than cargo's own. Each version has
    /// its own target folder, so that the user's build is not replaced.
    pub(super) fn rebuild_with(&self, rustc: &Compiler) -> Result<Build> {
        let folder = self.binary.package.scratch_folder().join(format!("rustc-{}", rustc.version));
        let compiler = OtherCompiler { rustc: &rustc.path, target_folder: &folder };
        let graph = CrateGraph::of_binary(self.binary, Profile::Release, Some(compiler))?;
        Ok(Build { graph, rustc: rustc.clone() })
    }
}
