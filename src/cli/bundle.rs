//! `judge bundle`.

mod destination;

use super::output::{self, Format};
use super::{Status, complain, note, warn};
use crate::bundle::proof::Proof;
use crate::bundle::{Compiler, Order};
use crate::cargo::{Binary, CargoFailure, Features, Profile};
use crate::cases::{self, Case, PassedOver};
use crate::harness::{Overrides, Setup, Trial};
use crate::judges::Judges;
use crate::process::{Launcher, Program};
use crate::settings::Settings;
use crate::text::{counted, shown};
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use destination::Destination;
use std::path::{Path, PathBuf};

/// Make one file that a judge accepts, and check it on the cases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge bundle maze_path --for cses-1193 -o submit.rs\n  \
                        judge bundle src/bin/a.rs --cases tests/a --for atcoder --copy")]
pub struct Bundle {
    /// The problem, or the FILE.rs of a binary or an example in any cargo package [default: .]
    problem: Option<String>,
    /// A listing, which sets the mode too, or a judge (`list` shows the listings)
    /// [default: `judge` in problem.toml]
    #[arg(long = "for", value_name = "ID")]
    destination: Option<String>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Check it on the pairs of NAME.in and NAME.out in DIR [default: the mode's cases]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Bundle this .rs file in the place of main.rs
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
}

/// A solution on its way to a judge.
struct Submission<'a> {
    binary: Binary,
    /// The file with its `fn main`.
    source: PathBuf,
    label: String,
    /// The problem's name and the mode's.
    mode: Option<(&'a str, &'a str)>,
    destination: Destination,
    cases: Vec<Case>,
    /// The rules for the solution that cargo has built.
    trial: &'a dyn Fn(&Program) -> Result<Trial>,
}

impl Bundle {
    pub fn perform(&self) -> Result<Status> {
        let file = Path::new(self.problem.as_deref().unwrap_or_default());
        if !is_rust(file) {
            let workspace = &Workspace::find()?;
            return self
                .bundle_problem(workspace, super::full_name(workspace, self.problem.as_deref())?);
        }
        let binary = Binary::at(file)?;
        // A problem's own file has the problem's modes, settings and cases.
        match Workspace::open(&binary.workspace_root) {
            Ok(workspace) if binary.is_problem_of(&workspace) => {
                self.bundle_problem(&workspace, &binary.name)
            }
            _ => self.bundle_file(file, binary),
        }
    }

    fn bundle_problem(&self, workspace: &Workspace, name: &str) -> Result<Status> {
        let problem = &workspace.problem(name)?;
        let (id, mode) = (self.destination.as_deref(), self.mode.as_deref());
        let (destination, mode) = Destination::choose(&workspace.judges, problem, id, mode)?;
        let overrides = &Overrides { solution: self.solution.clone(), ..Overrides::default() };
        let setup = Setup { workspace, problem, mode, profile: Profile::Release, overrides };
        let binary = match &self.solution {
            Some(file) if is_rust(file) && file.is_file() => Binary::of_file(workspace, file)?,
            Some(file) => bail!("only a .rs file can be bundled, and {} is none", shown(file)),
            None => Binary::of_problem(workspace, name),
        };
        self.submit(Submission {
            binary,
            source: self.solution.clone().unwrap_or(workspace.folder_of(name).join("main.rs")),
            label: problem.label(mode),
            mode: Some((name, &mode.name)),
            destination,
            cases: self
                .given_cases()
                .unwrap_or_else(|| cases::of_mode(&workspace.testdata(), problem, mode))?,
            trial: &|built| {
                setup.trial(&if self.solution.is_some() {
                    setup.solution()?
                } else {
                    built.clone()
                })
            },
        })
    }

    fn bundle_file(&self, file: &Path, binary: Binary) -> Result<Status> {
        ensure!(
            self.mode.is_none() && self.solution.is_none(),
            "`--mode` and `--solution` are for a workspace's problem, and {} is none",
            shown(file)
        );
        let judges = Judges::load(&binary.workspace_root)?;
        self.submit(Submission {
            binary,
            source: file.to_owned(),
            label: shown(file),
            mode: None,
            destination: Destination::for_judge(&judges, self.destination.as_deref())?,
            cases: self.given_cases().transpose()?.unwrap_or_default(),
            trial: &|solution| Trial::standalone(solution.clone(), Settings::default()),
        })
    }

    fn given_cases(&self) -> Option<Result<Vec<Case>>> {
        let folder = self.cases.as_deref()?;
        let cases = cases::at_least_one(folder);
        if cases.is_ok()
            && let Some(passed_over) = PassedOver::below(folder).describe()
        {
            warn(passed_over);
        }
        Some(cases)
    }

    fn submit(&self, mut submission: Submission) -> Result<Status> {
        submission.binary.features = self.features.clone();
        let rustc = self
            .rustc
            .as_ref()
            .map(|path| Compiler::at(path, &submission.binary.folder))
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

fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
}

impl Submission<'_> {
    fn checked(&self, rustc: Option<Compiler>, flags: &Bundle) -> Result<String> {
        let Self { binary, label, mode, destination, cases, .. } = self;
        let title =
            &mode.map_or(label.clone(), |(problem, mode)| format!("{problem}, mode {mode}"));
        let judge = destination.judge();
        let bundle =
            Order { binary, mode: *mode, title, judge, rustc, is_compact: flags.compact }.make()?;
        destination.check_size(bundle.source.len())?;

        let mut trial = (self.trial)(&bundle.cargo_build)?;
        trial.settings = trial.settings.over(&destination.comparison(cases));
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
            let lack = if mode.is_some() {
                format!("in testdata/{label}")
            } else {
                "without `--cases DIR`".into()
            };
            warn(format!("there are no cases {lack}, so the bundle has never been run"));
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
        bundle.doubts.iter().cloned().for_each(warn);
        destination.advise(&bundle);
        Ok(bundle.source)
    }
}
