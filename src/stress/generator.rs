//! Finds a problem's generator, and draws inputs from it.

use super::helper::{Helper, describe_end, file_by_stem, resolve_flag_path};
use super::kit::KitProgram;
use super::spec_file::SpecFile;
use crate::harness::Setup;
use crate::process::{End, Launcher, Limits};
use crate::spec::{DrawRequest, Spec};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// What makes the inputs.
pub enum Generator {
    /// A program of its own, or a function of the kit.
    Program {
        helper: Helper,
        /// The problem's spec, if the user has confirmed one. It shrinks the program's inputs.
        spec_file: Option<SpecFile>,
    },
    Spec(SpecFile),
}

impl Generator {
    /// Finds and builds the generator. It is the first that exists of: `flag`, which is the value of
    /// `--gen`; the kit's generator; `gen.*`; and `input.spec`, which is guessed if it is missing.
    pub fn find(setup: Setup, flag: Option<&Path>) -> Result<Self> {
        let kit = if flag.is_none() { KitProgram::build(setup)? } else { None };
        Self::find_with_kit(setup, flag, kit.as_ref())
    }

    /// Like [`find`](Self::find), for a caller that has built the kit already.
    pub(super) fn find_with_kit(
        setup: Setup,
        flag: Option<&Path>,
        kit: Option<&KitProgram>,
    ) -> Result<Self> {
        let helper = if let Some(path) = flag {
            if SpecFile::has_spec_extension(path) {
                return Ok(Self::Spec(SpecFile::find(setup, flag)?));
            }
            Helper::build(setup, "generator", &resolve_flag_path(setup, path))?
        } else if let Some(kit) = kit
            && let Some(helper) = kit.generator()?
        {
            helper
        } else if let Some(file) = file_by_stem(&setup.problem.folder, "gen")? {
            Helper::build(setup, "generator", &file)?
        } else {
            return Ok(Self::Spec(SpecFile::find(setup, None)?));
        };
        Ok(Self::Program { helper, spec_file: SpecFile::find_confirmed(setup)? })
    }

    /// The spec, if that is what draws the inputs.
    pub fn spec(&self) -> Option<&SpecFile> {
        if let Self::Spec(file) = self { Some(file) } else { None }
    }

    pub(super) fn is_kit(&self) -> bool {
        matches!(self, Self::Program { helper, .. } if helper.is_kit)
    }

    /// What messages call the generator.
    pub fn name(&self) -> String {
        match self {
            Self::Program { helper, .. } => helper.name.clone(),
            Self::Spec(file) => file.name(),
        }
    }

    /// Draws one input, and returns its file. The next draw with this launcher overwrites that file.
    pub fn draw(&self, launcher: &mut Launcher, draw: DrawRequest) -> Result<PathBuf> {
        let helper = match self {
            Self::Program { helper, .. } => helper,
            Self::Spec(file) => return launcher.write_scratch("drawn.in", &file.draw(draw)?),
        };
        let DrawRequest { seed, size, .. } = draw;
        let command = helper.program.with([seed.to_string(), size.to_string()]);
        let run = launcher.run("generator", &command, None, Limits::HELPER)?;
        ensure!(
            run.end == End::Exit(0),
            "with seed {seed} and size {size}, {} {}",
            helper.name,
            describe_end(&run)
        );
        Ok(run.stdout)
    }

    /// The spec that can shrink `input`, if there is one and `input` is valid by it. Every input that
    /// this spec shrinks it to is valid too.
    pub(super) fn spec_that_accepts(&self, input: &[u8]) -> Option<&Spec> {
        let file = match self {
            Self::Program { spec_file, .. } => spec_file.as_ref()?,
            Self::Spec(file) => file,
        };
        file.spec.validate(input).is_ok().then_some(&file.spec)
    }
}
