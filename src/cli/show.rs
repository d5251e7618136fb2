//! `judge show`, which has a problem's kit draw the answer to an input, or the search for it.
//!
//! The solution is run on the input too, although its output is not used. Invalid input thus gets
//! the solution's own message, rather than whatever the kit makes of it.

use super::exec::{job_without_time_limit, save_standard_input};
use super::find_problem::find_problem;
use super::output::{self, DRAWING_MARK, Format};
use super::{Status, help};
use crate::cases::encoding;
use crate::harness::{Overrides, Setup, Trial};
use crate::kit::{EXIT_MISSING, EXIT_TOO_LARGE};
use crate::layout::names::Purpose;
use crate::process::{End, Job, Launcher, Limits, Program, Stream};
use crate::settings::MAX_INPUT_BYTES;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Draw a problem's answer, or play its search step by step (in a clone of Frontier only)
///
/// The input is read from standard input. The drawing is made by the problem's kit.
#[derive(clap::Args)]
#[command(after_help = help::footer(
    &["echo 5 17 | judge show catch_cow --steps cow.html"],
    &[help::KIT, help::PROBLEM, help::MODE],
))]
pub struct Show {
    /// The problem to draw [default: .]
    problem: Option<String>,
    /// The mode whose format the input has [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Write an SVG to FILE instead of drawing in the terminal
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a web page to FILE that plays the search step by step
    #[arg(long, value_name = "FILE", conflicts_with = "svg")]
    steps: Option<PathBuf>,
}

impl Show {
    pub fn execute(&self) -> Result<Status> {
        let problem = find_problem(self.problem.as_deref(), Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        if let Some(path) = self.svg.as_ref().or(self.steps.as_ref()) {
            output::check(path, Format::Drawing)?;
        }
        let overrides = &Overrides::default();
        let setup = Setup::new(&problem, mode, overrides);
        let trial = setup.trial_without_referees(&setup.solution()?)?;
        let kit = setup.kit()?;
        let launcher = Launcher::attached()?;
        // An endless input is cut one byte past the most that solutions take, so that the solution
        // itself refuses it as too large.
        let saved = save_standard_input(&launcher, MAX_INPUT_BYTES + 1)?;
        let input = encoding::without_mark(&saved, launcher.scratch("unmarked.in"))?;

        let mut drawing =
            Drawing { problem_name: &problem.name, launcher, trial, kit, input: &input };
        match &self.steps {
            Some(path) => drawing.write_page(path),
            None => drawing.draw_answer(self.svg.as_deref()),
        }
    }
}

/// A problem's solution and kit, both built, and the input to draw.
struct Drawing<'a> {
    problem_name: &'a str,
    launcher: Launcher,
    trial: Trial,
    kit: Program,
    input: &'a Path,
}

impl Drawing<'_> {
    /// Draws in the terminal, unless there is a file to write to.
    fn draw_answer(&mut self, svg: Option<&Path>) -> Result<Status> {
        if !self.solution_accepts_input()? {
            return Ok(Status::Error);
        }
        let mut job = self.kit_job("draw");
        job.stderr = Stream::Inherited;
        if svg.is_some() {
            job.program = job.program.with(["--svg"]);
        } else {
            if let Some((_rows, columns)) = console::Term::stdout().size_checked() {
                job.program = job.program.with([format!("--width={columns}")]);
            }
            job.stdout = Stream::Inherited;
        }
        let drawn = self.launcher.run_job(job)?;
        self.check_kit_succeeded(drawn.end)?;
        if let Some(path) = svg {
            write_drawing(path, &drawn.stdout)?;
        }
        Ok(Status::Passed)
    }

    /// Writes the web page that plays the search.
    fn write_page(&mut self, path: &Path) -> Result<Status> {
        // Here the kit goes first, because the solution may take minutes on an input that is too
        // large to draw. What the kit says is held back, so that bad input gets only the
        // solution's message.
        let recorded = self.launcher.run_job(self.kit_job("steps"))?;
        let message = fs::read(&recorded.stderr)?;
        if matches!(recorded.end, End::Exit(status) if kit_cannot_make_page(status)) {
            bail!("{}", String::from_utf8_lossy(&message).trim_end());
        }
        if !self.solution_accepts_input()? {
            return Ok(Status::Error);
        }
        io::stderr().write_all(&message)?;
        self.check_kit_succeeded(recorded.end)?;
        write_drawing(path, &recorded.stdout)?;
        Ok(Status::Passed)
    }

    /// Runs the solution on the input. A solution refuses an input by exiting with status 2, and
    /// has then said on standard error what is wrong.
    fn solution_accepts_input(&mut self) -> Result<bool> {
        let job = job_without_time_limit(&self.launcher, &self.trial);
        let job = self.trial.with_input(&self.launcher, job, self.input)?;
        let run = self.launcher.run_job(Job { stdout: Stream::Null, ..job })?;
        match run.end {
            End::Exit(0) => Ok(true),
            End::Exit(status) if status == Status::Error as i32 => Ok(false),
            end => bail!("the solution {}", end.describe(self.trial.limits)),
        }
    }

    fn kit_job(&self, command: &str) -> Job {
        let job = self.launcher.job(command, &self.kit.with([command]), Limits::NONE);
        Job { stdin: Stream::file(self.input), ..job }
    }

    fn check_kit_succeeded(&self, end: End) -> Result<()> {
        ensure!(
            end == End::Exit(0),
            "problems/{}/kit.rs drew nothing: it {}",
            self.problem_name,
            end.describe(Limits::NONE)
        );
        Ok(())
    }
}

/// Whether a kit's exit status says that there can be no page even if the input is valid, because
/// the input is too large or the kit has no `steps` function.
fn kit_cannot_make_page(status: i32) -> bool {
    status == i32::from(EXIT_TOO_LARGE) || status == i32::from(EXIT_MISSING)
}

/// Copies the file `printed`, which holds the kit's output, to the user's file. The mark goes
/// first, so that a later `judge show` may overwrite the file.
fn write_drawing(path: &Path, printed: &Path) -> Result<()> {
    let contents = [DRAWING_MARK.as_bytes(), b"\n", &fs::read(printed)?].concat();
    output::write(path, Format::Drawing, &contents)
}
