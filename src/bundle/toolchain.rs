//! Chooses the compilers for a bundle, and has cargo build the solution's crates.

use super::rustc::side_by_side;
use super::{Compiler, Order, editions};
use crate::cargo::Profile;
use crate::cargo::graph::Graph;
use crate::process::Program;
use anyhow::{Context, Result};

pub struct Toolchain {
    /// The bundler asks this compiler its questions.
    pub build: Build,
    /// The compiler that stands in for the judge's.
    pub for_proof: Compiler,
    /// What cargo makes of the solution with its own compiler, if it knows the solution.
    pub cargo_build: Option<Program>,
}

/// The solution's crates, and the compiler that has built them.
pub struct Build {
    pub graph: Graph,
    pub rustc: Compiler,
}

impl Order<'_> {
    pub(super) fn toolchain(&self) -> Result<Toolchain> {
        let (compilers, graph) = side_by_side(
            || self.compilers(),
            || Graph::of_binary(self.binary, Profile::Release, None),
        );
        let graph = graph?;
        let (cargos, preferred) = compilers?;
        let executable = graph[graph.solution].compiled.first();
        let cargo_build = executable.map(|path| Program::new(path).pinned()).transpose()?;
        let edition = editions::choices(&graph, self.judge)[0];
        if editions::is_known_to(&cargos.version, edition) {
            let for_proof = preferred.unwrap_or(cargos.clone());
            return Ok(Toolchain { build: Build { graph, rustc: cargos }, for_proof, cargo_build });
        }
        let newer = match preferred {
            Some(preferred) => preferred,
            None => self.stable_compiler(&cargos, edition)?,
        };
        Ok(Toolchain { build: self.build_with(&newer)?, for_proof: newer, cargo_build })
    }

    /// Cargo's compiler, and a better one for the proof: the user's choice, or else the judge's own
    /// if rustup has it.
    fn compilers(&self) -> Result<(Compiler, Option<Compiler>)> {
        let folder = &self.binary.package.folder;
        let cargos = Compiler::of_cargo(folder)?;
        let installed = || {
            let wanted =
                self.judge?.rustc.as_ref().filter(|&version| *version != cargos.version)?;
            Compiler::of_rustup(&format!("{}.{}", wanted.major, wanted.minor), folder)
        };
        let preferred = self.rustc.clone().or_else(installed);
        Ok((cargos, preferred))
    }

    /// For a package that is pinned to a compiler which is too old for the judge's edition.
    fn stable_compiler(&self, cargos: &Compiler, edition: u32) -> Result<Compiler> {
        let stable = Compiler::of_rustup("stable", &self.binary.package.folder);
        let judges = self.judge.and_then(|judge| judge.rustc.as_ref());
        stable.filter(|rustc| editions::is_known_to(&rustc.version, edition)).with_context(|| {
            format!(
                "cargo uses rustc {} here, which is too old for the judge's edition, {edition}: \
                 run `rustup toolchain install {}`, or name a newer compiler with `--rustc`",
                cargos.version,
                judges.map_or("stable".to_owned(), ToString::to_string)
            )
        })
    }

    /// Builds the crates again, with another compiler than cargo's.
    pub(super) fn build_with(&self, rustc: &Compiler) -> Result<Build> {
        let target = self.binary.package.own_target().join(format!("rustc-{}", rustc.version));
        let graph = Graph::of_binary(self.binary, Profile::Release, Some((&rustc.path, &target)))?;
        Ok(Build { graph, rustc: rustc.clone() })
    }
}
