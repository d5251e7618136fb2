//! What draws, validates and shrinks inputs. A flag comes first, then the kit, then `gen.*`, and then
//! `input.spec`, which is guessed if there is none.

use super::cuts;
use super::helper::{Helper, file_by_stem, named_file, what_happened};
use super::kit::KitProgram;
use super::spec_file::SpecFile;
use crate::harness::Setup;
use crate::process::{End, Launcher, Limits};
use crate::spec::{Draw, Tester};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub enum Generator {
    /// A file or a kit. If the problem has a confirmed spec too, that shrinks the program's inputs.
    Program(Helper, Option<SpecFile>),
    Spec(SpecFile),
}

impl Generator {
    /// `flag` is the value of `--gen`.
    pub fn find(setup: Setup, flag: Option<&Path>) -> Result<Self> {
        let kit = if flag.is_none() { KitProgram::of(setup)? } else { None };
        Self::with_kit(setup, flag, kit.as_ref())
    }

    pub(super) fn with_kit(
        setup: Setup,
        flag: Option<&Path>,
        kit: Option<&KitProgram>,
    ) -> Result<Self> {
        let helper = if let Some(typed) = flag {
            if SpecFile::is_one(typed) {
                return Ok(Self::Spec(SpecFile::find(setup, flag)?));
            }
            Helper::of_file(setup, "generator", &named_file(setup, typed))?
        } else if let Some(helper) = kit.map(KitProgram::generator).transpose()?.flatten() {
            helper
        } else if let Some(file) = file_by_stem(&setup.problem.folder, "gen")? {
            Helper::of_file(setup, "generator", &file)?
        } else {
            return Ok(Self::Spec(SpecFile::find(setup, None)?));
        };
        Ok(Self::Program(helper, SpecFile::confirmed(setup)?))
    }

    /// The spec, if that is what draws the inputs.
    pub fn spec(&self) -> Option<&SpecFile> {
        if let Self::Spec(file) = self { Some(file) } else { None }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Program(helper, _) => helper.name.clone(),
            Self::Spec(file) => file.name(),
        }
    }

    /// The file of one input, which lasts until the launcher's next.
    pub fn draw(&self, launcher: &mut Launcher, draw: Draw) -> Result<PathBuf> {
        let Helper { program, name, .. } = match self {
            Self::Program(helper, _) => helper,
            Self::Spec(file) => return launcher.write_scratch("drawn.in", &file.draw(draw)?),
        };
        let Draw { seed, size, .. } = draw;
        let call = program.with([seed.to_string(), size.to_string()]);
        let run = launcher.run("generator", &call, None, Limits::HELPER)?;
        ensure!(
            run.end == End::Exit(0),
            "with seed {seed} and size {size}, {name} {}",
            what_happened(&run)
        );
        Ok(run.stdout)
    }

    /// Whether it knows `input` to be valid, and with it every input that it shrinks that to.
    pub fn validates(&self, input: &[u8]) -> bool {
        self.spec_of(input).is_some()
    }

    /// Offers `tester` ever smaller versions of `input`.
    pub fn shrink(&self, input: &[u8], tester: &mut dyn Tester) {
        match self.spec_of(input) {
            Some(file) => file.spec.shrink(input, tester),
            None => cuts::shrink(input, tester),
        }
    }

    fn spec_of(&self, input: &[u8]) -> Option<&SpecFile> {
        let (Self::Program(_, Some(file)) | Self::Spec(file)) = self else { return None };
        file.spec.validate(input).is_ok().then_some(file)
    }
}
