//! An input on which the solution has failed, and whether another input fails in the same way.

use crate::cases::Pair;
use crate::harness::{Attempt, Outcome, Verdict};
use crate::process::{End, tail};
use anyhow::Result;
use std::fs;

/// A failed run of the solution. It is held in memory, since the next run overwrites its files.
#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    /// The brute force's answer, if there is a brute force.
    pub answer: Option<Vec<u8>>,
    /// What the solution printed.
    pub output: Vec<u8>,
    pub outcome: Outcome,
    pub end: End,
    /// Where the solution crashed, if its standard error says so.
    crash_location: Option<String>,
}

impl Failure {
    pub fn new(pair: &Pair, attempt: Attempt) -> Result<Self> {
        Ok(Self {
            input: fs::read(&pair.input)?,
            answer: pair.answer.as_ref().map(fs::read).transpose()?,
            output: fs::read(attempt.output).unwrap_or_default(),
            outcome: attempt.outcome,
            end: attempt.end,
            crash_location: crash_location(&tail(&attempt.stderr)),
        })
    }

    pub fn is_time_out(&self) -> bool {
        self.outcome.verdict == Verdict::TimeLimit
    }

    /// Whether this looks like the same fault as `original`, so that shrinking may go on from it.
    pub fn reproduces(&self, original: &Self) -> bool {
        if self.outcome.verdict != original.outcome.verdict {
            return false;
        }
        // A real difference must not shrink to one that a setting would fix, such as `0.0` in the
        // place of `0.000`.
        if self.has_hint() && !original.has_hint() {
            return false;
        }
        // A different crash most likely means that shrinking has made the input invalid.
        if self.outcome.verdict == Verdict::RuntimeError {
            return self.end == original.end && self.crash_location == original.crash_location;
        }
        true
    }

    /// Whether the verdict comes with a hint, as it does when a setting would accept the output.
    fn has_hint(&self) -> bool {
        self.outcome.details.iter().any(|line| line.starts_with("hint: "))
    }
}

/// The last location of a crash that these lines of standard error name. It leaves out the rest of the
/// message, whose values change as the input shrinks.
fn crash_location(stderr: &[String]) -> Option<String> {
    for line in stderr.iter().rev() {
        // Rust: `thread 'main' panicked at main.rs:8:9:`.
        if let Some((_, location)) = line.split_once(" panicked at ") {
            return Some(location.to_owned());
        }
        // Python: `File "a.py", line 3`, with the type of the exception from the last line.
        if line.trim_start().starts_with("File \"") {
            let exception = stderr.last()?.split(':').next()?;
            return Some(format!("{line} {exception}"));
        }
        // C's `assert`, or a sanitizer: `a.cpp:5:7: runtime error: ...`.
        for separator in [": Assertion ", ": runtime error: "] {
            if let Some((location, _)) = line.split_once(separator) {
                return Some(location.to_owned());
            }
        }
        // An uncaught C++ exception has no location, so its type stands in for one.
        if let Some(exception) = line.strip_prefix("terminate called after throwing") {
            return Some(exception.to_owned());
        }
    }
    None
}
