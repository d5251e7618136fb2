//! `judge show`.

use super::Status;
use super::choice::choose;
use super::exec::{save_standard_input, unhurried};
use super::output::{self, Format, SVG_MARK};
use crate::cases::encoding;
use crate::harness::{Overrides, Setup};
use crate::layout::names::Purpose;
use crate::process::{End, Job, Launcher, Limits, Stream};
use crate::settings::MAX_INPUT_BYTES;
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;

/// Draw the answer to the input on standard input
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 5 17 | judge show catch_cow")]
pub struct Show {
    /// The problem [default: .]
    problem: Option<String>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Write an SVG to FILE instead of drawing in the terminal
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Show {
    pub fn perform(&self) -> Result<Status> {
        let problem = choose(self.problem.as_deref(), Purpose::Run)?;
        let mode = problem.mode(self.mode.as_deref())?;
        self.svg.iter().try_for_each(|path| output::check(path, Format::Svg))?;
        let overrides = &Overrides::default();
        let setup = Setup::new(&problem, mode, overrides);
        let trial = setup.unrefereed(&setup.solution()?)?;
        let draw = setup.kit()?.with(["draw"]);
        let mut launcher = Launcher::attached()?;
        // With one byte more than solutions take, they refuse an endless input themselves.
        let input = save_standard_input(&launcher, MAX_INPUT_BYTES + 1)?;

        // The solution has the first look, so that bad input gets its own message.
        let unmarked = encoding::without_mark(&input, launcher.scratch("unmarked.in"))?;
        let job = trial.with_input(&launcher, unhurried(&launcher, &trial), &unmarked)?;
        match launcher.perform(Job { stdout: Stream::Null, ..job })?.end {
            End::Exit(0) => {}
            // It has said what is wrong with the input, and its status is passed on.
            End::Exit(status) if status == Status::Unable as i32 => return Ok(Status::Unable),
            end => bail!("the solution {}", end.describe(trial.limits)),
        }

        let columns =
            console::Term::stdout().size_checked().map(|(_, columns)| format!("--width={columns}"));
        let draw = draw.with(if self.svg.is_some() { Some("--svg".into()) } else { columns });
        let job = Job {
            stdin: Stream::file(&input),
            stderr: Stream::Judges,
            ..launcher.job("draw", &draw, Limits::NONE)
        };
        let drawn = launcher.perform(if self.svg.is_some() {
            job
        } else {
            Job { stdout: Stream::Judges, ..job }
        })?;
        let end = drawn.end.describe(Limits::NONE);
        ensure!(
            drawn.end == End::Exit(0),
            "problems/{}/kit.rs drew nothing: it {end}",
            problem.name
        );
        if let Some(path) = &self.svg {
            let picture = std::fs::read(drawn.stdout)?;
            output::write(path, Format::Svg, &[SVG_MARK.as_bytes(), b"\n", &picture].concat())?;
        }
        Ok(Status::Passed)
    }
}
