//! `judge gen`, which prints one random input.

use super::find_problem::find_problem;
use super::spec_notes::announce_spec;
use super::{Status, help, note};
use crate::harness::{Overrides, Setup};
use crate::layout::names::Purpose;
use crate::process::Launcher;
use crate::spec::{DrawRequest, MAX_SIZE, SEED_LIMIT};
use crate::stress::Generator;
use anyhow::Result;
use std::fs::File;
use std::io;
use std::path::PathBuf;

/// Print one random input for a problem
///
/// The input comes from the same generator that `judge stress` uses.
#[derive(clap::Args)]
#[command(after_help = help::footer(
    &["judge gen two_sum --seed 1 --size 5"],
    &[help::PROBLEM, help::SPEC, help::MODE, help::KIT],
))]
pub struct Generate {
    /// The problem to make an input for [default: .]
    problem: Option<String>,
    /// The mode whose format the input has [default: the first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// The random seed. The same seed and size give the same input [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How large an input to ask for, from 1 to 100. A spec keeps its lengths to at most N, where
    /// its bounds allow
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=MAX_SIZE as i64))]
    size: u8,
    /// The generator: a .spec file, or a program that prints an input when it is called as
    /// `FILE SEED SIZE` [default: the kit's, or else gen.* or input.spec in the problem's folder]
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
}

impl Generate {
    pub fn execute(&self) -> Result<Status> {
        let problem = &find_problem(self.problem.as_deref(), Purpose::Run)?;
        let overrides = Overrides::default();
        let setup = Setup::new(problem, problem.mode(self.mode.as_deref())?, &overrides);
        let generator = Generator::find(setup, self.generator.as_deref())?;
        if let Some(file) = generator.spec() {
            announce_spec(setup, file)?;
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..SEED_LIMIT).into());
        if self.seed.is_none() {
            note(format!("seed {seed}"));
        }
        let mut launcher = Launcher::start()?;
        let draw = DrawRequest { seed, size: self.size.into(), has_small_values: false };
        let input_path = generator.draw(&mut launcher, draw)?;
        io::copy(&mut File::open(input_path)?, &mut io::stdout())?;
        Ok(Status::Passed)
    }
}
