//! `judge exec`.

use super::choice::choose;
use super::{Status, note};
use crate::cases::{self, Case, Contents, Pair, encoding};
use crate::files::is_input_a_file;
use crate::harness::report::write_row;
use crate::harness::{Overrides, Setup, Trial, Verdict};
use crate::layout::names::Purpose;
use crate::process::{End, Job, Launcher, Limits, Record, Stream, Usage};
use crate::text::{shown, unknown};
use anyhow::Result;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// Run the solution once, with the judge's stack and memory limit and no time limit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge exec catch_cow sample --debug")]
pub struct Exec {
    /// The problem, or its source [default: .]
    problem: Option<String>,
    /// A case's name, or an input file [default: standard input]
    case: Option<PathBuf>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Exec {
    pub fn perform(&self) -> Result<Status> {
        let problem = &choose(self.problem.as_deref(), Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        let setup = Setup::new(problem, mode, &self.overrides);
        let case = self.case.as_deref().map(|case| find_case(setup, case)).transpose()?;
        let mut trial = setup.trial(&setup.solution()?)?;
        if let Some(case) = &case {
            trial = trial.for_case(case)?;
        }
        if self.overrides.debug {
            note(format!("for a debugger: {}", shown(trial.program.path())));
        }

        let mut launcher = Launcher::attached()?;
        let job = unhurried(&launcher, &trial);
        // A file behind `<` is read as a case's file is. A pipe or a terminal stays live.
        let needs_file =
            is_input_a_file() || trial.interactor.is_some() || trial.settings.has_files();
        let pair = match case {
            Some(case) => Some(case.pair(&launcher)?),
            None if needs_file => {
                Some(Pair { input: save_standard_input(&launcher, u64::MAX)?, answer: None })
            }
            None => None,
        };
        if let Some(pair) = &pair {
            let name = self.case.as_ref().map_or("standard input".into(), |_| shown(&pair.input));
            encoding::check(&pair.input, &name)?;
        }
        if let (Some(_), Some(pair)) = (&trial.interactor, &pair) {
            let mut outcome = trial.run_passes(&mut launcher, &job, pair, Record::Aloud)?.outcome;
            outcome.details.extend(overtime(&trial, outcome.usage));
            write_row(&mut anstream::stderr(), &problem.label(mode), &outcome)?;
            return Ok(Status::passed_if(outcome.verdict == Verdict::Accepted));
        }

        let job = match &pair {
            Some(pair) => {
                let input = encoding::without_mark(&pair.input, launcher.scratch("unmarked.in"))?;
                trial.with_input(&launcher, job, &input)?
            }
            None => Job { stdin: Stream::Judges, ..job },
        };
        let (output_file, limits) = (job.output_file.clone(), job.limits);
        let run = launcher.perform(Job { stdout: Stream::Judges, ..job })?;
        let mut fault = if run.end == End::Exit(0) {
            String::new()
        } else {
            format!("; it {}", run.end.describe(limits))
        };
        match output_file.map(File::open) {
            Some(Ok(mut file)) => drop(io::copy(&mut file, &mut io::stdout())?),
            Some(Err(_)) if run.end == End::Exit(0) => fault = "; it wrote no output file".into(),
            _ => {}
        }
        note(format!(
            "{} ms, {:.1} MiB{fault}{}",
            run.usage.cpu.as_millis(),
            run.usage.memory_kib as f64 / 1024.0,
            overtime(&trial, run.usage).map(|remark| format!("; {remark}")).unwrap_or_default()
        ));
        Ok(Status::passed_if(fault.is_empty()))
    }
}

/// `exec` lets a slow run finish, so it has to say that a judge would not have.
fn overtime(trial: &Trial, usage: Usage) -> Option<String> {
    let limit = trial.limits.cpu;
    (usage.cpu > limit)
        .then(|| format!("it took longer than the time limit of {} ms", limit.as_millis()))
}

/// The solution with no limit but on memory, and with the judge's standard error.
pub fn unhurried(launcher: &Launcher, trial: &Trial) -> Job {
    let limits = Limits { memory_kib: trial.limits.memory_kib, ..Limits::NONE };
    Job { stderr: Stream::Judges, ..launcher.job("solution", &trial.program, limits) }
}

/// Copies up to `limit` bytes to a file that goes with the launcher, even on Ctrl-C.
pub fn save_standard_input(launcher: &Launcher, limit: u64) -> Result<PathBuf> {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("type the input, then {keys}"));
    }
    let path = launcher.scratch("input");
    io::copy(&mut io::Read::take(io::stdin(), limit), &mut File::create(&path)?)?;
    Ok(path)
}

fn find_case(setup: Setup, case: &Path) -> Result<Case> {
    let mut all = setup.cases()?;
    if let Some(at) = all.iter().position(|it| case.as_os_str() == &*it.name) {
        return Ok(all.swap_remove(at));
    }
    if !case.exists() || case.is_dir() {
        return Err(unknown(
            "case or file",
            &case.to_string_lossy(),
            all.iter().map(|it| &*it.name),
        ));
    }
    // An interactor needs the answer that lies beside the input.
    let input = std::path::absolute(case)?;
    let beside = cases::in_folder(&input.with_file_name("")).unwrap_or_default();
    let is_it = |it: &Case| matches!(&it.contents, Contents::Files(pair) if pair.input == input);
    let alone =
        || Case::new(shown(case), Contents::Files(Pair { input: input.clone(), answer: None }));
    Ok(beside.into_iter().find(is_it).unwrap_or_else(alone))
}
