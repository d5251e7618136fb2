//! What can become of a case.

use crate::process::{End, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// It ended well, and nothing can tell whether its output is another right one.
    Ran,
    Points,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// The case, its checker or its interactor is broken: no fault of the solution.
    Fail,
}

impl Verdict {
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

    pub fn passes(self) -> bool {
        matches!(self, Self::Accepted | Self::Ran)
    }

    /// What a solution gets for ending so, if that alone decides.
    pub fn of_end(end: &End) -> Option<Self> {
        match end {
            End::Exit(0) | End::Stopped => None,
            End::Exit(_) | End::Killed(_) => Some(Self::RuntimeError),
            End::CpuLimit | End::WallLimit | End::Deadlock | End::Lingered => Some(Self::TimeLimit),
            End::MemoryLimit => Some(Self::MemoryLimit),
            End::OutputLimit => Some(Self::OutputLimit),
        }
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub usage: Usage,
    /// What a checker or an interactor gave, if it gave a number.
    pub points: Option<f64>,
    /// Why it was not accepted, in printable lines.
    pub details: Vec<String>,
}

impl Outcome {
    pub fn new(verdict: Verdict, details: Vec<String>) -> Self {
        Self { verdict, usage: Usage::default(), points: None, details }
    }

    pub fn broken(reason: impl std::fmt::Display) -> Self {
        let reason = format!("{reason:#}");
        let details =
            reason.lines().take(20).map(|line| crate::text::printable(line.as_bytes(), 300));
        Self::new(Verdict::Fail, details.collect())
    }
}
