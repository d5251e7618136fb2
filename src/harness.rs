//! Judges programs on cases. This one harness is behind `cargo test`, `judge test` and every other
//! command that gives a verdict.
//!
//! | term | meaning |
//! |---|---|
//! | [`Setup`] | A problem and one of its modes, together with the user's flags. |
//! | [`Trial`] | A built solution, with the limits and the rules by which it is judged. |
//! | [`Referee`] | A checker or an interactor. |
//! | [`Attempt`] | One judged run of a solution, with the files that the run has left. |
//! | [`Outcome`] | A [`Verdict`], with the time, the memory, and lines that explain a failure. |
//! | pass | One start of the solution. Only a multi-pass problem has several for one case. |
//!
//! A case goes through these steps:
//!
//! 1. `setup` builds the programs, and makes a trial of them.
//! 2. `pool` hands the cases out to the cores, and each core calls [`Trial::judge`].
//! 3. `passes` runs the solution once for each pass, by `single_run` or, if there is an interactor,
//!    by `interact`.
//! 4. A referee is called and understood by `protocol`. Without a referee, `compare` compares the
//!    output with the answer, and `explain` and `diff` describe the difference.
//! 5. `report` prints the outcome.

mod compare;
mod diff;
mod explain;
mod interact;
mod passes;
mod pool;
mod protocol;
mod repeat;
pub mod report;
mod setup;
mod single_run;
mod trial;
mod verdict;

pub use pool::judge_all;
pub use protocol::Referee;
pub use repeat::RepeatCommand;
pub use setup::{Overrides, Setup};
pub use trial::{Attempt, Trial};
pub use verdict::{Outcome, Verdict};
