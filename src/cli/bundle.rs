//! `judge bundle`.

mod destination;

use super::choice::choose;
use super::output::{self, Format};
use super::{Status, complain, note, warn};
use crate::bundle::proof::Proof;
use crate::bundle::{Compiler, Order};
use crate::cargo::{Binary, CargoFailure, Features};
use crate::cases::{self, Case};
use crate::harness::{Overrides, Setup, Trial};
use crate::layout::names::Purpose;
use crate::process::Launcher;
use crate::programs::{loose, source_extension};
use crate::settings::Settings;
use crate::text::{counted, printable, shown};
use anyhow::{Result, bail, ensure};
use destination::Destination;
use std::path::{Path, PathBuf};

/// Make one file that a judge accepts, and check it on the cases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge bundle maze_path --for cses-1193 -o submit.rs\n  \
                        judge bundle src/bin/a.rs --cases tests/a --for atcoder --copy")]
pub struct Bundle {
    /// The problem, or its .rs file [default: .]
    problem: Option<String>,
    /// A listing, which sets the mode too, or a judge (`list` shows the listings)
    /// [default: `judge` in problem.toml, or the one at the problem's address]
    #[arg(long = "for", value_name = "ID")]
    destination: Option<String>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Take the cases from DIR, which is laid out like testdata/ or holds the pairs itself
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Bundle this .rs file in the place of the problem's own
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Write it although cases fail, if it prints what cargo's build prints
    #[arg(long)]
    force: bool,
    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the source on the clipboard instead of standard output
    #[arg(long)]
    copy: bool,
    /// The compiler for the check [default: the judge's if rustup has it, or else cargo's]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Print the libraries with as little space as possible, even if the file would fit without
    #[arg(long)]
    compact: bool,
    #[command(flatten)]
    features: Features,
    #[command(flatten)]
    settings: Settings,
}

/// A solution on its way to a judge.
struct Submission<'a> {
    setup: Setup<'a>,
    binary: Binary,
    /// The file with its `fn main`.
    source: &'a Path,
    destination: Destination,
    cases: Vec<Case>,
}

impl Bundle {
    pub fn perform(&self) -> Result<Status> {
        let problem = &choose(self.problem.as_deref(), Purpose::Submit)?;
        let (destination, mode) =
            Destination::choose(problem, self.destination.as_deref(), self.mode.as_deref())?;
        let overrides = &Overrides {
            solution: self.solution.clone(),
            cases: self.cases.clone(),
            settings: self.settings.clone(),
            debug: false,
        };
        let setup = Setup::new(problem, mode, overrides);
        let source = self.solution.as_ref().unwrap_or(&problem.source);
        let mut binary = match &problem.binary {
            Some(binary) if self.solution.is_none() => binary.clone(),
            _ if source_extension(source) == Some("rs") && source.is_file() => {
                Binary::of_file(&problem.package.clone().map_or_else(loose::package, Ok)?, source)?
            }
            _ => bail!("only a .rs file can be bundled, and {} is none", shown(source)),
        };
        binary.features = self.features.clone();

        let cases = setup.cases()?;
        if let Some(folder) = &self.cases {
            if cases.is_empty() {
                // This tells what is wrong with the folder.
                cases::at_least_one(folder)?;
            }
            if let Some(passed_over) = setup.store().passed_over().describe() {
                warn(passed_over);
            }
        }
        if !cases.is_empty() {
            setup.check_rule()?;
        }
        self.submit(Submission { setup, binary, source, destination, cases })
    }

    fn submit(&self, submission: Submission) -> Result<Status> {
        let rustc = self
            .rustc
            .as_ref()
            .map(|path| Compiler::at(path, &submission.binary.package.folder))
            .transpose()?;
        if let Some(path) = &self.output {
            output::check(path, Format::Bundle)?;
            // A solution that was pasted back from a submission starts with our mark.
            let is_source = path.canonicalize().ok() == Some(submission.source.canonicalize()?);
            ensure!(!is_source, "{} is the solution itself, and would be overwritten", shown(path));
        }
        // A launcher deletes its folder however the judge ends, even on Ctrl-C or `kill -9`. So
        // all temporary files of the bundler go there.
        let launcher = Launcher::start()?;
        let _ = tempfile::env::override_temp_dir(&launcher.fresh_folder("bundle")?);
        let source = match submission.checked(rustc, self) {
            Ok(source) => source,
            Err(error) => {
                // Nothing is known of the solution if cargo has not even begun to build it.
                let status =
                    if error.is::<CargoFailure>() { Status::Unable } else { Status::Failed };
                complain(&error.context("no bundle was written"));
                if let Some(path) = &self.output {
                    output::warn_of_earlier_bundle(path);
                }
                return Ok(status);
            }
        };
        output::deliver(&source, self.output.as_deref(), self.copy)?;
        Ok(Status::Passed)
    }
}

/// The size of a bundle, and what was done to make it that small.
fn describe_size(bundle: &crate::bundle::Bundle) -> String {
    let mut words = format!("{} bytes", bundle.source.len());
    if !bundle.compacted.is_empty() {
        words += &format!(", with {} compacted", bundle.compacted.join(", "));
    }
    if bundle.emptied > 0 {
        words += &format!(" and {} emptied", counted(bundle.emptied, "unused function"));
    }
    words
}

fn name_cases(names: &[&str]) -> String {
    format!("{} {}", if names.len() == 1 { "case" } else { "cases" }, names.join(", "))
}

impl Submission<'_> {
    fn checked(&self, rustc: Option<Compiler>, flags: &Bundle) -> Result<String> {
        let Self { setup, binary, destination, cases, .. } = self;
        let problem = setup.problem;
        let label = &problem.label(setup.mode);
        // Only where the layout knows modes is a `modes!` call fixed to one of them.
        let mode = problem.mode_folders.is_some().then_some((&*problem.name, &*setup.mode.name));
        let title =
            &mode.map_or(label.clone(), |(problem, mode)| format!("{problem}, mode {mode}"));
        let title = &printable(title.as_bytes(), usize::MAX);
        let judge = destination.judge();
        let bundle =
            Order { binary, mode, title, judge, rustc, is_compact: flags.compact }.make()?;
        destination.check_size(bundle.source.len())?;

        let mut trial =
            setup.trial(&bundle.cargo_build.clone().map_or_else(|| setup.solution(), Ok)?)?;
        trial.settings = destination.compare_as_judge(&trial.settings, cases);
        let is_mute = trial.settings.lacks_interactor();
        let cases = if is_mute { &[] } else { &cases[..] };
        let cargo_build = trial.program.clone();
        let proof = Proof {
            trial: Trial { program: bundle.executable.clone(), ..trial },
            cases,
            cargo_build,
        };
        let failures = proof.failures(flags.force)?;
        note(format!(
            "{label}: {}; compiled by rustc {} in edition {}; passed {}",
            describe_size(&bundle),
            bundle.rustc.version,
            bundle.edition,
            counted(cases.len() - failures.count(), "case")
        ));
        if is_mute {
            warn(format!("{label} has no interactor, so the bundle has never been run"));
        } else if cases.is_empty() {
            let advice = setup.store().advice();
            warn(format!("there are no cases, so the bundle has never been run: {advice}"));
        }
        if !failures.with_same_output.is_empty() {
            let names = name_cases(&failures.with_same_output);
            warn(format!("it fails {names}, where it prints what cargo's build prints"));
        }
        if !failures.not_compared.is_empty() {
            warn(format!(
                "it fails {}, as cargo's build does; neither has a whole output there, so nothing was compared",
                name_cases(&failures.not_compared)
            ));
        }
        for doubt in &bundle.doubts {
            warn(doubt.clone());
        }
        destination.advise(&bundle);
        Ok(bundle.source)
    }
}
