//! The programs of a stress test. A flag comes first, then the kit, then a file in the problem's folder.

use super::generator::Generator;
use super::helper::{Helper, file_by_stem, named_file};
use super::kit::KitProgram;
use crate::cargo::Profile;
use crate::harness::{Setup, Trial};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Choices {
    /// A .spec file, or a program that prints an input when called as `FILE SEED SIZE` [default:
    /// the kit's, gen.*, or input.spec, which is guessed if it is missing]
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Prints the right answer [default: the kit's, or brute.*]
    #[arg(long, value_name = "FILE")]
    brute: Option<PathBuf>,
    /// Compare no answers, and look only for crashes and overflows
    #[arg(long, conflicts_with = "brute")]
    no_brute: bool,
    /// Exits with 0 or 42 on a valid input
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
}

pub struct StressPrograms {
    pub trial: Trial,
    pub generator: Generator,
    pub brute: Option<Helper>,
    pub validator: Option<Helper>,
    /// The kit, if it is both the generator and the brute force. It can then make many cases at once.
    pub(super) batch_kit: Option<KitProgram>,
}

impl StressPrograms {
    /// `announce` is shown the generator first, since the builds that follow may take long, or fail.
    pub fn gather(
        setup: Setup,
        choices: &Choices,
        announce: impl FnOnce(&Generator) -> Result<()>,
    ) -> Result<Self> {
        let seeks_brute = choices.brute.is_none() && !choices.no_brute;
        let kit =
            if choices.generator.is_none() || seeks_brute { KitProgram::of(setup)? } else { None };
        let generator = Generator::with_kit(setup, choices.generator.as_deref(), kit.as_ref())?;
        announce(&generator)?;

        let of_flag = |job, flag: &Option<PathBuf>| {
            flag.as_ref()
                .map(|typed| Helper::of_file(setup, job, &named_file(setup, typed)))
                .transpose()
        };
        let brute = if seeks_brute {
            own_brute(setup, kit.as_ref())?
        } else {
            of_flag("brute force", &choices.brute)?
        };
        let validator = of_flag("validator", &choices.validator)?;

        // With no answer to differ from, an overflow would go unseen unless it ends the program.
        let wants_checks = brute.is_none() && setup.profile == Profile::Release;
        let setup = if wants_checks { Setup { profile: Profile::Checked, ..setup } } else { setup };
        let is_kit_both = matches!(&generator, Generator::Program(helper, _) if helper.is_kit)
            && brute.as_ref().is_some_and(|brute| brute.is_kit);
        let batch_kit = kit.filter(|_| is_kit_both);
        Ok(Self { trial: setup.trial(&setup.solution()?)?, generator, brute, validator, batch_kit })
    }

    /// Why no output is compared with an answer, if none is.
    pub fn lack_of_comparison(&self) -> Option<&'static str> {
        if self.brute.is_none() {
            return Some("there is no brute force");
        }
        self.trial.takes_any_output().then_some("any answer may be right")
    }

    /// Whether an input that nobody drew can be known to be valid. An ordinary brute force takes
    /// anything, but a kit's must refuse what is invalid.
    pub fn can_validate(&self) -> bool {
        self.validator.is_some() || self.brute.as_ref().is_some_and(|brute| brute.is_kit)
    }
}

fn own_brute(setup: Setup, kit: Option<&KitProgram>) -> Result<Option<Helper>> {
    if let Some(helper) = kit.map(KitProgram::brute_force).transpose()?.flatten() {
        return Ok(Some(helper));
    }
    let file = file_by_stem(&setup.problem.folder, "brute")?;
    file.map(|file| Helper::of_file(setup, "brute force", &file)).transpose()
}
