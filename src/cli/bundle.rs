//! `judge bundle`, which makes the *bundle*: the single source file to submit.
//!
//! The bundler itself is [`crate::bundle`]. This module reads the flags and delivers the result.
//! [`destination`] works out which online judge the bundle is for, [`submission`] has it made and
//! tested, and [`clipboard`] serves `--copy`.

mod clipboard;
mod destination;
mod submission;

use super::find_problem::find_problem;
use super::output::{self, Format};
use super::{Status, help, report_error, warn};
use crate::bundle::Compiler;
use crate::cargo::{Binary, CargoFailure, Features};
use crate::cases::{self, Case};
use crate::harness::{Overrides, Setup};
use crate::layout::names::Purpose;
use crate::problem::Problem;
use crate::process::Launcher;
use crate::programs::{loose, source_extension};
use crate::settings::Settings;
use crate::text::display_path;
use anyhow::{Context, Result, ensure};
use destination::Destination;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use submission::Submission;

/// Join a Rust solution and its libraries into one file to submit
///
/// That file is the bundle. It holds your solution, and those parts of its libraries that it uses.
/// It is written only once it has compiled on its own and passed the problem's cases.
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
#[command(after_help = help::footer(
    &[
        "judge bundle two_sum --for codeforces -o submit.rs",
        "judge bundle src/bin/a.rs --cases tests/a --for atcoder --copy",
    ],
    &[help::PROBLEM, help::CASE, help::MODE, help::LISTING],
))]
pub struct Bundle {
    /// The problem to bundle [default: .]
    problem: Option<String>,
    /// Where you will submit: an online judge such as `atcoder`, or a listing that `judge list`
    /// shows [default: `judge` in problem.toml, or the site that the problem came from]
    #[arg(long = "for", value_name = "ID")]
    destination: Option<String>,
    /// The mode that the bundle runs [default: the listing's, or else the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Test the bundle on the cases in DIR, or in DIR/PROBLEM/ if that exists
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Bundle this .rs file instead of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Write the bundle even if it fails cases, provided that it prints the same as the solution
    /// does when cargo builds it
    #[arg(long)]
    force: bool,
    /// Write the bundle to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the bundle on the clipboard instead of standard output
    #[arg(long)]
    copy: bool,
    /// The compiler to test the bundle with [default: the online judge's version if rustup has it,
    /// or else the one that cargo uses]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Strip the white space from the libraries, even if the bundle is small enough with it
    #[arg(long)]
    compact: bool,
    #[command(flatten)]
    features: Features,
    #[command(flatten)]
    settings: Settings,
}

impl Bundle {
    pub fn execute(&self) -> Result<Status> {
        let problem = &find_problem(self.problem.as_deref(), Purpose::Submit)?;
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
        let mut binary = self.binary(problem, source)?;
        binary.features = self.features.clone();
        let cases = self.load_cases(setup)?;
        let rustc = match &self.rustc {
            Some(path) => Some(Compiler::at(path, &binary.package.folder)?),
            None => None,
        };
        self.check_output_file(source)?;

        // A launcher deletes its folder however the judge ends, even on Ctrl-C or `kill -9`. So
        // all temporary files of the bundler go there.
        let launcher = Launcher::start()?;
        let _ = tempfile::env::override_temp_dir(&launcher.fresh_folder("bundle")?);

        let submission = Submission { setup, binary, destination, cases, flags: self };
        match submission.make_and_test(rustc) {
            Ok(bundle) => {
                self.deliver(&bundle)?;
                Ok(Status::Passed)
            }
            Err(error) => Ok(self.report_failure(error)),
        }
    }

    /// What cargo is to build, given the file with the solution's `fn main`.
    fn binary(&self, problem: &Problem, source: &Path) -> Result<Binary> {
        if let Some(binary) = &problem.binary
            && self.solution.is_none()
        {
            return Ok(binary.clone());
        }
        ensure!(
            source_extension(source) == Some("rs") && source.is_file(),
            "only a .rs file can be bundled, and {} is not one",
            display_path(source)
        );
        let package = match &problem.package {
            Some(package) => package.clone(),
            None => loose::package()?,
        };
        Binary::of_file(&package, source)
    }

    /// The cases to test the bundle on. A problem may have none, but a folder that `--cases` names
    /// must have some.
    fn load_cases(&self, setup: Setup) -> Result<Vec<Case>> {
        let cases = setup.cases()?;
        if let Some(folder) = &self.cases {
            if cases.is_empty() {
                // This is called for its error, which says what is wrong with the folder.
                cases::in_nonempty_folder(folder)?;
            }
            if let Some(skipped) = setup.store().skipped_cases().describe() {
                warn(skipped);
            }
        }
        if !cases.is_empty() {
            setup.check_comparison_is_supported()?;
        }
        Ok(cases)
    }

    /// Fails before the slow work if `-o` names a file that must not be overwritten.
    fn check_output_file(&self, source: &Path) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        output::check(path, Format::Bundle)?;
        // A solution that was pasted back from a submission starts with a bundle's mark, so the
        // check above does not protect it.
        let is_source = path.canonicalize().ok() == Some(source.canonicalize()?);
        ensure!(
            !is_source,
            "{} is the solution itself, and would be overwritten",
            display_path(path)
        );
        Ok(())
    }

    /// Sends the bundle to the file and the clipboard as asked, and prints it if neither has it.
    fn deliver(&self, bundle: &str) -> Result<()> {
        if let Some(path) = &self.output {
            output::write(path, Format::Bundle, bundle.as_bytes())?;
        }
        let copy_result = if self.copy { clipboard::copy(bundle) } else { Ok(()) };
        let is_on_clipboard = self.copy && copy_result.is_ok();
        if self.output.is_none() && !is_on_clipboard {
            io::stdout().write_all(bundle.as_bytes())?;
        }
        copy_result.with_context(|| {
            let place = self.output.as_deref().map_or("standard output".into(), display_path);
            format!("the bundle went only to {place}")
        })
    }

    fn report_failure(&self, error: anyhow::Error) -> Status {
        // If cargo has not even begun to build the solution, no fault of the solution is known.
        let status = if error.is::<CargoFailure>() { Status::Error } else { Status::Failed };
        report_error(&error.context("no bundle was written"));
        // What is left in the file could be submitted by mistake.
        if let Some(path) = &self.output
            && let Some(title) = output::title_of_bundle_in(path)
        {
            warn(format!("{} still holds an earlier bundle: {title}", display_path(path)));
        }
        status
    }
}
