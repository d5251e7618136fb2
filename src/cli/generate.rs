//! `judge gen`.

use super::choice::choose;
use super::spec_notes::announce;
use super::{Status, note};
use crate::harness::{Overrides, Setup};
use crate::layout::names::Purpose;
use crate::process::Launcher;
use crate::spec::Draw;
use crate::stress::Generator;
use anyhow::Result;
use std::fs::File;
use std::io;
use std::path::PathBuf;

/// Print one random input, from the generator that `stress` would take
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge gen catch_cow --seed 1 --size 5")]
pub struct Generate {
    /// The problem, or its source [default: .]
    problem: Option<String>,
    /// The mode [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// The same seed and size give the same input [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// From 1 to 100. A spec keeps its lengths to it
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=100))]
    size: u8,
    /// A .spec file, or a program [default: the kit's, gen.*, or input.spec, which is guessed if it is missing]
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
}

impl Generate {
    pub fn perform(&self) -> Result<Status> {
        let problem = &choose(self.problem.as_deref(), Purpose::Run)?;
        let overrides = Overrides::default();
        let setup = Setup::new(problem, problem.mode(self.mode.as_deref())?, &overrides);
        let generator = Generator::find(setup, self.generator.as_deref())?;
        if let Some(file) = generator.spec() {
            announce(setup, file)?;
        }
        // Contestants' generators read the seed into an `int`.
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1 << 31));
        if self.seed.is_none() {
            note(format!("seed {seed}"));
        }
        let mut launcher = Launcher::start()?;
        let draw = Draw { seed, size: self.size.into(), has_small_values: false };
        io::copy(&mut File::open(generator.draw(&mut launcher, draw)?)?, &mut io::stdout())?;
        Ok(Status::Passed)
    }
}
