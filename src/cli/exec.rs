//! `judge exec`, which runs a solution once and lets the user see all that it prints.

use super::find_problem::find_problem;
use super::{Status, help, note};
use crate::cases::{self, Case, Contents, Pair, encoding};
use crate::files::is_input_a_file;
use crate::harness::report::write_row;
use crate::harness::{Overrides, Setup, Trial, Verdict};
use crate::layout::names::Purpose;
use crate::process::{End, Job, Launcher, Limits, Recording, Stream, Usage};
use crate::text::{display_path, unknown_name};
use anyhow::Result;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

/// Run a solution once, and show all that it prints
///
/// The solution has the same stack and memory limit as under `judge test`, but no time limit. Its
/// output is not compared with an answer. The time and the memory that it used are shown at the
/// end.
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
#[command(after_help = help::footer(
    &["judge exec two_sum sample-1 --debug", "judge exec two_sum < big.txt"],
    &[help::PROBLEM, help::CASE, help::MODE],
))]
pub struct Exec {
    /// The problem whose solution to run [default: .]
    problem: Option<String>,
    /// The input: the name of one of the problem's cases, or a file [default: standard input]
    case: Option<PathBuf>,
    /// The mode to run [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Exec {
    pub fn execute(&self) -> Result<Status> {
        let problem = &find_problem(self.problem.as_deref(), Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        let setup = Setup::new(problem, mode, &self.overrides);
        let case = match &self.case {
            Some(typed) => Some(find_case(setup, typed)?),
            None => None,
        };
        let mut trial = setup.trial(&setup.solution()?)?;
        if let Some(case) = &case {
            trial = trial.for_case(case)?;
        }
        if self.overrides.debug {
            note(format!("for a debugger: {}", display_path(trial.program.path())));
        }

        let mut launcher = Launcher::attached()?;
        let files = input_files(&launcher, &trial, case)?;
        match &files {
            Some(files) if trial.interactor.is_some() => {
                run_with_interactor(&mut launcher, &trial, files, &problem.label(mode))
            }
            _ => run_alone(&mut launcher, &trial, files.as_ref()),
        }
    }
}

/// The input as a file, with the case's answer if there is one. `None` means that the solution is
/// to read the judge's own standard input, so that it can answer a pipe or a terminal as it goes.
fn input_files(launcher: &Launcher, trial: &Trial, case: Option<Case>) -> Result<Option<Pair>> {
    if let Some(case) = case {
        let pair = case.pair(launcher)?;
        encoding::check_readable(&pair.input, &display_path(&pair.input))?;
        return Ok(Some(pair));
    }
    // A file behind `<` is treated like a case's file, so that its encoding is checked too.
    let needs_file =
        is_input_a_file() || trial.interactor.is_some() || trial.settings.uses_named_files();
    if !needs_file {
        return Ok(None);
    }
    let input = save_standard_input(launcher, u64::MAX)?;
    encoding::check_readable(&input, "standard input")?;
    Ok(Some(Pair { input, answer: None }))
}

/// Shows the dialogue between the solution and the interactor, and then the verdict.
fn run_with_interactor(
    launcher: &mut Launcher,
    trial: &Trial,
    files: &Pair,
    label: &str,
) -> Result<Status> {
    let job = job_without_time_limit(launcher, trial);
    let mut outcome = trial.run_passes(launcher, &job, files, Recording::Printed)?.outcome;
    if let Some(remark) = remark_on_time_limit(trial, outcome.usage) {
        outcome.details.push(remark);
    }
    write_row(&mut anstream::stderr(), label, &outcome)?;
    Ok(Status::passed_if(outcome.verdict == Verdict::Accepted))
}

/// Shows the solution's output, and then a line with its time, its memory and any fault.
fn run_alone(launcher: &mut Launcher, trial: &Trial, files: Option<&Pair>) -> Result<Status> {
    let mut job = job_without_time_limit(launcher, trial);
    if let Some(files) = files {
        let input = encoding::without_mark(&files.input, launcher.scratch("unmarked.in"))?;
        job = trial.with_input(launcher, job, &input)?;
    } else {
        job.stdin = Stream::Inherited;
    }
    job.stdout = Stream::Inherited;
    let output_file = job.output_file.clone();
    let limits = job.limits;
    let run = launcher.run_job(job)?;

    let mut fault = None;
    if run.end != End::Exit(0) {
        fault = Some(format!("it {}", run.end.describe(limits)));
    }
    if let Some(path) = output_file {
        if let Ok(mut file) = File::open(path) {
            io::copy(&mut file, &mut io::stdout())?;
        } else if fault.is_none() {
            fault = Some("it wrote no output file".to_owned());
        }
    }

    let memory_mib = run.usage.memory_kib as f64 / 1024.0;
    let mut summary = format!("{} ms, {memory_mib:.1} MiB", run.usage.cpu.as_millis());
    if let Some(fault) = &fault {
        summary += &format!("; {fault}");
    }
    if let Some(remark) = remark_on_time_limit(trial, run.usage) {
        summary += &format!("; {remark}");
    }
    note(summary);
    Ok(Status::passed_if(fault.is_none()))
}

/// `exec` lets a slow run finish, so it has to say that an online judge would have stopped it.
fn remark_on_time_limit(trial: &Trial, usage: Usage) -> Option<String> {
    let limit = trial.limits.cpu;
    if usage.cpu <= limit {
        return None;
    }
    Some(format!("it took longer than the time limit of {} ms", limit.as_millis()))
}

/// A run of the solution that is limited only in memory, and writes to the judge's standard error.
pub fn job_without_time_limit(launcher: &Launcher, trial: &Trial) -> Job {
    let limits = Limits { memory_kib: trial.limits.memory_kib, ..Limits::NONE };
    Job { stderr: Stream::Inherited, ..launcher.job("solution", &trial.program, limits) }
}

/// Copies up to `max_bytes` of standard input to a file. The file is deleted when the launcher
/// ends, even on Ctrl-C.
pub fn save_standard_input(launcher: &Launcher, max_bytes: u64) -> Result<PathBuf> {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("type the input, then {keys}"));
    }
    let path = launcher.scratch("input");
    io::copy(&mut io::stdin().take(max_bytes), &mut File::create(&path)?)?;
    Ok(path)
}

/// The problem's case called `typed`, or else a case made of the input file at that path.
fn find_case(setup: Setup, typed: &Path) -> Result<Case> {
    let mut cases = setup.cases()?;
    if let Some(index) = cases.iter().position(|case| typed.as_os_str() == case.name.as_str()) {
        return Ok(cases.swap_remove(index));
    }
    if !typed.exists() || typed.is_dir() {
        let names = cases.iter().map(|case| case.name.as_str());
        return Err(unknown_name("case or file", &typed.to_string_lossy(), names));
    }

    // If an answer lies beside the input, an interactor needs it too.
    let input = std::path::absolute(typed)?;
    let folder = input.with_file_name("");
    for case in cases::in_folder(&folder).unwrap_or_default() {
        if matches!(&case.contents, Contents::Files(pair) if pair.input == input) {
            return Ok(case);
        }
    }
    Ok(Case::new(display_path(typed), Contents::Files(Pair { input, answer: None })))
}
