//! Looks for an input on which a solution fails, and makes it small. It also tries the largest inputs.
//!
//! | module | job |
//! |---|---|
//! | [`programs`], [`helper`] | find the brute force and the validator |
//! | [`generator`] | draws, validates and shrinks inputs: by a program, a [`kit`] or a [`spec_file`] |
//! | [`worker`] | tries one input |
//! | [`run`] | shares the inputs among the cores |
//! | [`failure`] | an input that failed, and whether another fails alike |
//! | [`shrink`] | confirms a failure, and looks for a smaller one |
//! | [`cuts`] | proposes smaller inputs where their format is unknown |
//! | [`saving`] | makes a case of a failure |
//! | [`largest`] | runs the solution on the largest inputs of a spec |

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
pub use largest::{LargestRun, Row};
pub use programs::{Choices, StressPrograms};
pub use run::{StressRun, Tally};
pub use saving::{Saved, keep, save};
pub use shrink::{Progress, Shrunk, confirm_and_shrink};
pub use spec_file::SpecFile;
pub use worker::Worker;
