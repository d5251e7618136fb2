//! Finds and builds all the programs of a stress test.
//!
//! For the generator and the brute force, a flag comes first, then the kit, and then a file in the
//! problem's folder. A validator comes only from its flag.

use super::generator::Generator;
use super::helper::{Helper, file_by_stem, resolve_flag_path};
use super::kit::KitProgram;
use crate::cargo::Profile;
use crate::harness::{Setup, Trial};
use anyhow::Result;
use std::path::{Path, PathBuf};

// The flags that choose the programs. clap would show a doc comment here in `--help`.
#[derive(clap::Args)]
pub struct ProgramFlags {
    /// A .spec file, or a program that prints an input when called as `FILE SEED SIZE` [default:
    /// the kit's, gen.*, or input.spec, which is guessed if it is missing]
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A program that prints the right answer [default: the kit's, or brute.*]
    #[arg(long, value_name = "FILE")]
    brute: Option<PathBuf>,
    /// Compare no answers, and look only for crashes and overflows
    #[arg(long, conflicts_with = "brute")]
    no_brute: bool,
    /// A program that reads an input, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
}

/// The programs of a stress test, ready to run.
pub struct StressPrograms {
    /// The solution, and how it is judged.
    pub trial: Trial,
    pub generator: Generator,
    pub brute: Option<Helper>,
    pub validator: Option<Helper>,
    /// The kit, if it is both the generator and the brute force. It can then make many cases at once.
    pub(super) batch_kit: Option<KitProgram>,
}

impl StressPrograms {
    /// Finds and builds the programs. `announce` is called as soon as the generator is known, since the
    /// builds that follow may take long, or fail.
    pub fn build(
        mut setup: Setup,
        choices: &ProgramFlags,
        announce: impl FnOnce(&Generator) -> Result<()>,
    ) -> Result<Self> {
        let uses_default_brute = choices.brute.is_none() && !choices.no_brute;
        let needs_kit = choices.generator.is_none() || uses_default_brute;
        let kit = if needs_kit { KitProgram::build(setup)? } else { None };
        let generator =
            Generator::find_with_kit(setup, choices.generator.as_deref(), kit.as_ref())?;
        announce(&generator)?;

        let brute = if uses_default_brute {
            default_brute(setup, kit.as_ref())?
        } else {
            helper_from_flag(setup, "brute force", choices.brute.as_deref())?
        };
        let validator = helper_from_flag(setup, "validator", choices.validator.as_deref())?;

        // With no answer to differ from, an overflow would go unseen unless it ends the program.
        if brute.is_none() && setup.profile == Profile::Release {
            setup.profile = Profile::Checked;
        }
        let trial = setup.trial(&setup.solution()?)?;

        let kit_does_both = generator.is_kit() && brute.as_ref().is_some_and(|brute| brute.is_kit);
        let batch_kit = if kit_does_both { kit } else { None };
        Ok(Self { trial, generator, brute, validator, batch_kit })
    }

    /// Why no output is compared with an answer, or `None` if outputs are compared.
    pub fn why_no_comparison(&self) -> Option<&'static str> {
        if self.brute.is_none() {
            Some("there is no brute force")
        } else if self.trial.takes_any_output() {
            Some("any answer may be right")
        } else {
            None
        }
    }

    /// Whether one of the programs rejects an invalid input, such as shrinking may make. An ordinary
    /// brute force takes anything, but a kit's must refuse what is invalid.
    pub fn can_validate(&self) -> bool {
        self.validator.is_some() || self.brute.as_ref().is_some_and(|brute| brute.is_kit)
    }
}

/// The kit's brute force, or else `brute.*` in the problem's folder.
fn default_brute(setup: Setup, kit: Option<&KitProgram>) -> Result<Option<Helper>> {
    if let Some(kit) = kit
        && let Some(helper) = kit.brute_force()?
    {
        return Ok(Some(helper));
    }
    let Some(file) = file_by_stem(&setup.problem.folder, "brute")? else { return Ok(None) };
    Ok(Some(Helper::build(setup, "brute force", &file)?))
}

fn helper_from_flag(setup: Setup, role: &str, flag: Option<&Path>) -> Result<Option<Helper>> {
    let Some(path) = flag else { return Ok(None) };
    Ok(Some(Helper::build(setup, role, &resolve_flag_path(setup, path))?))
}
