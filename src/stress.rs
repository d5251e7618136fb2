//! Looks for an input on which a solution fails, and shrinks it. This is the work behind `judge stress`,
//! `judge gen` and `judge largest`.
//!
//! A stress test goes through these stages:
//!
//! 1. [`programs`] finds and builds the solution and its [helpers](helper), which are the generator,
//!    the brute force and the validator. A [`generator`] is a program, a [`kit`] or a [`spec_file`].
//! 2. [`run`] tries input after input on all cores. On each core, a [`worker`] runs the programs.
//! 3. When the solution fails, [`shrink`] confirms that [`failure`], and looks for a smaller input that
//!    fails in the same way. A spec proposes the smaller inputs, or else [`cuts`] does.
//! 4. [`saving`] makes a case of the result.
//!
//! [`largest`] is separate from all that. It runs the solution on the largest inputs of a spec.
//!
//! To *draw* an input is to generate it, and a `DrawRequest` is the seed and the size that determine it. A
//! *round* draws one input and tries it. The brute force *refuses* an input if it gives no answer,
//! because it fails or exceeds a limit.

mod cuts;
mod failure;
mod generator;
mod helper;
mod kit;
mod largest;
mod programs;
mod run;
mod saving;
mod shrink;
mod spec_file;
mod worker;

pub use failure::Failure;
pub use generator::Generator;
pub use largest::{LargestRow, LargestRun};
pub use programs::{ProgramFlags, StressPrograms};
pub use run::{StressRun, StressSummary};
pub use saving::{SaveOutcome, keep_input, save_failure};
pub use shrink::{ShrinkProgress, ShrinkResult, confirm_and_shrink};
pub use spec_file::SpecFile;
pub use worker::Worker;
