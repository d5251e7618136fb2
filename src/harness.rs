//! Judges programs on cases: the one harness behind `cargo test`, `judge test` and the rest.

mod compare;
mod diff;
mod explain;
mod interact;
mod passes;
mod pool;
mod protocol;
pub mod report;
mod setup;
mod trial;
mod verdict;

pub use pool::judge_all;
pub use protocol::Referee;
pub use setup::{Overrides, Setup};
pub use trial::{Attempt, Repeat, Trial};
pub use verdict::{Outcome, Verdict};
