//! The result of judging a case.
//!
//! # Adding a verdict
//!
//! 1. Add a variant to [`Verdict`], and its letters to [`Verdict::code`]. The table has room for four
//!    letters, and `--json` prints the same code.
//! 2. Return the verdict from the place that can detect it:
//!    - From the way a solution ends: [`Verdict::of_end`]. A new limit also needs a variant of
//!      [`End`], and a check in `exceeded_limit` in `src/process/launcher.rs`.
//!    - From comparing an output with its answer: `outcome` in `explain.rs`. Also see to
//!      `outcome_by_tool_comparison`, which passes on only a wrong answer from it.
//!    - From a checker or an interactor: add a variant of `CheckerResult` in `protocol.rs`, return it
//!      from the protocols in `protocol/`, and map it in `CheckerCall::outcome`. The `match` in
//!      `interact.rs` decides whether an interactor's verdict wins over a crash of the solution.
//! 3. A new verdict counts as failed and is printed in red, and the compiler will not ask about
//!    either. To change that, see [`Verdict::passes`], and `verdict_style` in `report.rs`. Some
//!    commands also single out a verdict, so search `src/` for `Verdict::`.
//! 4. Add a row to the table of verdicts in `docs/reference/cases.md`, and a test to `tests/cli/`.
//!    Users' scripts read the codes of `--json`. So if a case that had another verdict now gets the
//!    new one, say so in `CHANGELOG.md`. The sweeps on `tests/frozen/` point such cases out.

use crate::process::{End, Usage};
use crate::text::printable;

/// How much of an error's text is shown under `FAIL`. A compiler's messages can be very long.
const MAX_REASON_LINES: usize = 20;
const MAX_REASON_WIDTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// The solution ended normally, but its output could not be checked. Either several outputs are
    /// right and there is no checker, or the case has no answer.
    Ran,
    /// A checker or an interactor gave points instead of accepting.
    Points,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// The case, its checker or its interactor is broken. The solution is not at fault.
    Fail,
}

impl Verdict {
    /// The abbreviation in the table and in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Ran => "RAN",
            Self::Points => "PTS",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::Fail => "FAIL",
        }
    }

    /// Whether the case counts as passed, in the summary and for the exit status.
    pub fn passes(self) -> bool {
        matches!(self, Self::Accepted | Self::Ran)
    }

    /// The verdict on a solution that has crashed or passed a limit. `None` means that the output
    /// or the interactor decides.
    pub fn of_end(end: &End) -> Option<Self> {
        match end {
            End::Exit(0) | End::Stopped => None,
            End::Exit(_) | End::Killed(_) => Some(Self::RuntimeError),
            End::CpuLimit | End::WallLimit | End::Deadlock | End::OutlivedSolution => {
                Some(Self::TimeLimit)
            }
            End::MemoryLimit => Some(Self::MemoryLimit),
            End::OutputLimit => Some(Self::OutputLimit),
        }
    }
}

/// A verdict, with everything that a report shows beside it.
#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The solution's time and memory.
    pub usage: Usage,
    /// The score from a checker or an interactor, if it gave one.
    pub points: Option<f64>,
    /// Why the case was not accepted, in lines that are safe to print.
    pub details: Vec<String>,
}

impl Outcome {
    pub fn new(verdict: Verdict, details: Vec<String>) -> Self {
        Self { verdict, usage: Usage::default(), points: None, details }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, Vec::new())
    }

    /// The verdict `FAIL`, for a broken case, checker or interactor.
    pub fn broken(reason: impl std::fmt::Display) -> Self {
        let details = format!("{reason:#}")
            .lines()
            .take(MAX_REASON_LINES)
            .map(|line| printable(line.as_bytes(), MAX_REASON_WIDTH))
            .collect();
        Self::new(Verdict::Fail, details)
    }
}
