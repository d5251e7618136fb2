//! The programs of a hunt. A flag comes first, then the kit, then a file in the problem's folder.

use crate::files::{entries, is_executable, name_of, read_text};
use crate::harness::{Setup, Trial};
use crate::kit::EXIT_MISSING;
use crate::process::{End, Launcher, Limits, Program, tail};
use crate::programs::{runnable, source_extension};
use crate::scaffold::{KIT, UNWRITTEN_BRUTE};
use crate::text::shown;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Choices {
    /// Prints an input, when called as `FILE SEED SIZE` [default: the kit's, or gen.*]
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Prints the right answer [default: the kit's, or brute.*]
    #[arg(long, value_name = "FILE")]
    brute: Option<PathBuf>,
    /// Exits with 0 or 42 on a valid input, so that a shrunk one can become a case
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
}

pub struct Cast {
    pub trial: Trial,
    pub generator: Actor,
    pub brute: Option<Actor>,
    pub validator: Option<Actor>,
    /// The kit, if it is both the generator and the brute force.
    pub kit: Option<Program>,
}

pub struct Actor {
    pub program: Program,
    /// For messages: `the generator gen.py`.
    pub name: String,
    pub is_kit: bool,
}

impl Cast {
    pub fn gather(setup: Setup, choices: &Choices) -> Result<Self> {
        let problem = setup.problem;
        let folder = &problem.folder;
        let is_unedited = read_text(&folder.join("kit.rs")).is_ok_and(|text| text == KIT);
        let has_kit = problem.kit.is_some() && !is_unedited;
        let needs_kit = choices.generator.is_none() || choices.brute.is_none();
        let kit = (has_kit && needs_kit).then(|| setup.kit()).transpose()?;

        let of_file = |job: &str, file: &Path| -> Result<Actor> {
            std::fs::metadata(file).with_context(|| format!("cannot read {}", shown(file)))?;
            let program = runnable(file, problem.package.as_ref(), setup.profile.for_helpers())?;
            Ok(Actor { program, name: format!("the {job} {}", shown(file)), is_kit: false })
        };
        let mut launcher = Launcher::start()?;
        let mut find = |job: &str, flag: &Option<PathBuf>, call: &[&str]| match (flag, &kit) {
            (Some(file), _) => of_file(job, file).map(Some),
            (_, Some(kit)) if can_do(&mut launcher, &kit.with(call))? => Ok(Some(Actor {
                program: kit.with([call[0]]),
                name: format!("the kit's {job}"),
                is_kit: true,
            })),
            _ => script(folder, call[0])?.map(|file| of_file(job, &file)).transpose(),
        };
        let Some(generator) = find("generator", &choices.generator, &["gen", "1", "1"])? else {
            let mut advice = format!("put a gen.py and a brute.py in {}", shown(folder));
            if problem.kit.is_some() {
                let kit = shown(&folder.join("kit.rs"));
                advice += &format!(", or write the generator and the brute force in {kit}");
            }
            bail!("there is no generator: {advice}");
        };
        let brute = find("brute force", &choices.brute, &["brute"])?;
        Ok(Self {
            trial: setup.trial(&setup.solution()?)?,
            validator: choices
                .validator
                .as_ref()
                .map(|file| of_file("validator", file))
                .transpose()?,
            kit: kit.filter(|_| generator.is_kit && brute.as_ref().is_some_and(|it| it.is_kit)),
            generator,
            brute,
        })
    }

    /// Whether an input that the generator did not make can be known to be valid. An ordinary
    /// brute force takes anything, but a kit's must refuse what is invalid.
    pub fn can_vouch(&self) -> bool {
        self.validator.is_some() || self.brute.as_ref().is_some_and(|it| it.is_kit)
    }
}

/// A kit says at once if it lacks a function.
fn can_do(launcher: &mut Launcher, call: &Program) -> Result<bool> {
    let run = launcher.run("kit", call, None, Limits::new(1000, 2048))?;
    let is_unwritten = tail(&run.stderr).iter().any(|line| line.starts_with(UNWRITTEN_BRUTE));
    Ok(run.end != End::Exit(EXIT_MISSING.into()) && !is_unwritten)
}

/// `STEM.*` in `folder`. A source comes before an executable, which may be its stale build.
fn script(folder: &Path, stem: &str) -> Result<Option<PathBuf>> {
    let mut files = if folder.is_dir() { entries(folder)? } else { Vec::new() };
    files.retain(|file| file.is_file() && file.file_stem().is_some_and(|it| it == stem));
    // Without a `main`, it is a module of the kit.
    files.retain(|file| {
        source_extension(file) != Some("rs")
            || read_text(file).is_ok_and(|it| it.contains("fn main"))
    });
    let (sources, mut others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| source_extension(file).is_some());
    others.retain(|file| is_executable(file) && !name_of(file).ends_with('~'));
    match &(if sources.is_empty() { others } else { sources })[..] {
        [first, second, ..] => bail!(
            "there are both {} and {}: choose one with `--{stem}`",
            shown(first),
            shown(second)
        ),
        found => Ok(found.first().cloned()),
    }
}
